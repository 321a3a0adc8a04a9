"""Server-sent events. Each stream gets the newest of what it follows, and skips the rest."""

import threading
from collections.abc import Callable, Iterator

from flask import Response, request
from werkzeug.exceptions import ServiceUnavailable

MAX_STREAMS = 24  # each holds one of the server's threads
LOOK_SECONDS = 2.0  # between looks at whether the client is still there
LOOKS_A_PING = 4


class Streams:
    def __init__(self) -> None:
        self._open: set[threading.Event] = set()
        self._lock = threading.Lock()
        self._closing = False

    def wake(self) -> None:
        for changed in tuple(self._open):
            changed.set()

    def close(self) -> None:
        self._closing = True
        self.wake()

    def follow(
        self, render: Callable[[], bytes], alive: Callable[[], None] = lambda: None
    ) -> Response:
        """`render` gives one line, and is called outside the request. So is `alive`."""
        changed = threading.Event()
        with self._lock:
            if len(self._open) >= MAX_STREAMS:
                self.wake()  # any whose client has gone will now notice
                raise ServiceUnavailable("Too many are watching live; poll /api/state instead.")
            self._open.add(changed)
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(
            self._events(changed, render, alive, gone), mimetype="text/event-stream"
        )
        response.call_on_close(lambda: self._open.discard(changed))
        return response

    def _events(
        self,
        changed: threading.Event,
        render: Callable[[], bytes],
        alive: Callable[[], None],
        gone: Callable[[], bool],
    ) -> Iterator[bytes]:
        sent, quiet = None, 0
        while not self._closing and not gone():
            changed.clear()
            alive()
            if (data := render()) != sent:
                sent, quiet = data, 0
                yield b"data: %s\n\n" % data
            elif quiet >= LOOKS_A_PING:
                quiet = 0
                yield b"event: ping\ndata: {}\n\n"
            quiet += not changed.wait(LOOK_SECONDS)
