"""What is refused before it reaches the table, and the headers that pages and replies carry."""

import ipaddress
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from flask import Response, current_app, request
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, TooManyRequests

from companion.formats import parsing
from companion.table.access import WrongCodeError
from companion.text.messages import msg

MAX_BODY = 64 * 1024
MAX_BACKUP = 256 * 1024 * 1024
LIMITS = "LARGE_BODIES"  # in the app's config, where a game adds its own routes
LARGE_BODIES = {  # the routes that take a whole file
    "/api/import": parsing.MAX_BYTES,
    "/box/restore": MAX_BACKUP,
}
WRONG_CODES, WRONG_CODE_SECONDS = 5, 60

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-src 'self'; frame-ancestors 'self'"  # for the phone beside the virtual panels
    ),
    "Referrer-Policy": "same-origin",
}


def add_headers(response: Response) -> Response:
    # Our own styles, scripts and icon are governed by the policy of the page that asks for them.
    if request.endpoint != "static" or response.status_code >= 400:
        response.headers.update(HEADERS)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def refuse_large_body() -> None:
    most = request.max_content_length = current_app.config[LIMITS].get(request.path, MAX_BODY)
    if (request.content_length or 0) > most:
        raise RequestEntityTooLarge(msg("That is over {size} KiB; send less.", size=most // 1024))


def refuse_cross_origin() -> None:
    if request.method != "POST":
        return
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    ours = f"{request.scheme}://{request.headers.get('Host')}"
    if origin not in (None, ours) or site in ("cross-site", "same-site"):
        raise Forbidden(msg("That came from another site; use the companion's own page."))


def is_same_machine() -> bool:
    """Say whether the request came from the companion's own machine.

    The Host header counts too, or a name that resolves to loopback would let any site in.
    """
    try:
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
        names = [request.remote_addr or "", "127.0.0.1" if host == "localhost" else host]
        return all(ipaddress.ip_address(name).is_loopback for name in names)
    except ValueError:
        return False


def require_same_machine() -> None:
    if not is_same_machine():
        raise Forbidden(
            msg("This page is only for the companion's own machine; open it at localhost.")
        )


class CodeGuard:
    """Slows down guessing at the table code, address by address."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._wrong: list[tuple[float, str]] = []
        self._lock = threading.Lock()

    @contextmanager
    def attempt(self, address: str) -> Iterator[None]:
        """Count a wrong code in the block, and refuse an address that has given too many."""
        with self._lock:
            now = self._clock()
            self._wrong = [each for each in self._wrong if now - each[0] < WRONG_CODE_SECONDS]
            if sum(whose == address for _, whose in self._wrong) >= WRONG_CODES:
                raise TooManyRequests(
                    msg("Too many wrong codes; wait a minute, then try again."),
                    retry_after=WRONG_CODE_SECONDS,
                )
            try:
                yield
            except WrongCodeError:
                self._wrong.append((now, address))
                raise
