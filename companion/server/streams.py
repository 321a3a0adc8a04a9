"""Server-sent events. Each stream gets the newest of what it follows, and skips the rest."""

import threading
import time
from collections.abc import Callable, Iterator

from flask import Response, request
from werkzeug.exceptions import ServiceUnavailable

MAX_STREAMS = 24  # each holds one of the server's threads
LOOK_SECONDS = 2.0  # between looks at whether the client is still there
PING_SECONDS = 4.0  # the page takes a much longer silence for a lost link


class Streams:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._open: set[threading.Event] = set()
        self._lock = threading.Lock()
        self._closing = False

    def wake(self) -> None:
        for changed in tuple(self._open):
            changed.set()

    def close(self) -> None:
        self._closing = True
        self.wake()

    def follow(self, render: Callable[[], bytes]) -> Response:
        """`render` gives one line. It is called at every look, outside the request."""
        changed = threading.Event()
        with self._lock:
            if len(self._open) >= MAX_STREAMS:
                self.wake()  # any whose client has gone will now notice
                raise ServiceUnavailable("Too many are watching live; poll /api/state instead.")
            self._open.add(changed)
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(self._events(changed, render, gone), mimetype="text/event-stream")
        response.call_on_close(lambda: self._open.discard(changed))
        return response

    def _events(
        self, changed: threading.Event, render: Callable[[], bytes], gone: Callable[[], bool]
    ) -> Iterator[bytes]:
        sent, sent_at = None, self._clock()
        while not self._closing and not gone():
            changed.clear()
            if (data := render()) != sent:
                sent, sent_at = data, self._clock()
                yield b"data: %s\n\n" % data
            elif self._clock() - sent_at >= PING_SECONDS:
                sent_at = self._clock()
                yield b"event: ping\ndata: {}\n\n"
            changed.wait(LOOK_SECONDS)
