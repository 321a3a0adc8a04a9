"""How many requests are served at once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from flask import Flask

from companion.appliance import network
from companion.server import app


def test_two_slow_requests_hold_up_no_third(web):
    slow, together = Flask(__name__), threading.Barrier(3, timeout=10)
    slow.config.update(web.app.config)
    slow.add_url_rule("/", "wait", lambda: str(together.wait()))

    def get(address):
        with closing(HTTPConnection(*address, timeout=20)) as line:
            line.request("GET", "/")
            return line.getresponse().status

    with (
        network.listen("127.0.0.1", 0) as listener,
        app.serving(slow, web.site, listener),
        ThreadPoolExecutor(3) as phones,
    ):
        assert list(phones.map(get, [listener.getsockname()] * 3)) == [200] * 3
