"""The pages' styles, scripts and icon, served as they are written, and gzip for every page.

A file's address has a digest of the whole folder in it. So a browser may keep the file for good,
and scripts can import each other by relative paths.
"""

import gzip
import hashlib
import mimetypes
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, request
from werkzeug.exceptions import NotFound

FOLDER = Path(str(files("companion.web") / "static"))
TOGETHER = {  # styles that are smaller when they are sent as one file
    "all.css": ("page.css", "pad.css", "games.css"),
    "forms.css": ("files.css", "forms.css"),
    "history.css": ("files.css", "history.css"),
    "library.css": ("files.css", "library.css"),
    "games/duel.css": ("compass.css", "games/combat.css", "games/duel.css"),
    "games/finale.css": ("games/combat.css", "games/finale.css"),
    "games/tracker-hands.css": ("games/tracker-secrets.css", "games/tracker-hands.css"),
    "games/plain.css": ("compass.css", "games/plain.css"),
    "games/tracker.css": ("games/tracker.css", "games/tracker-sums.css"),
}
YEAR = 365 * 24 * 60 * 60  # seconds
SMALLEST = 400  # bytes; gzip gains nothing on less than this


def add_route(app: Flask) -> None:
    """Serve the files, and let templates ask for a file's address with `static(name)`."""
    app.add_template_global(url, "static")

    @app.get("/static/<digest>/<path:name>")
    def static(digest: str, name: str) -> Response:
        if not exists(name):
            raise NotFound
        response = Response(_contents()[name], mimetype=mimetypes.guess_type(name)[0])
        if digest == _digest():  # A page left open across an upgrade asks with another.
            response.headers["Cache-Control"] = f"max-age={YEAR}, immutable"
        if name.endswith(".svg"):  # which a browser can also open as a page
            response.headers["Content-Security-Policy"] = "default-src 'none'"
        response.set_etag(_digest())
        response.make_conditional(request)
        return response


def url(name: str) -> str:
    """Return the address of a file, which changes whenever any file does."""
    return f"/static/{_digest()}/{name}"


def exists(name: str) -> bool:
    return name in _contents()


def scripts() -> Iterator[tuple[str, str]]:
    """Yield each script's name and source."""
    for name, source in _contents().items():
        if name.endswith(".js"):
            yield name, source.decode()


@cache
def _contents() -> dict[str, bytes]:
    """Read every file once, so that what is served always matches the digest."""
    paths = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    joined = {name: b"".join(found[each] for each in parts) for name, parts in TOGETHER.items()}
    return found | joined


@cache
def _digest() -> str:
    return hashlib.blake2s(repr(_contents()).encode(), digest_size=5).hexdigest()


def compress(response: Response) -> Response:
    """Gzip a page or a file, if the browser accepts that. Streams and the API stay as they are."""
    is_stream = response.mimetype == "text/event-stream"
    if response.status_code != 200 or is_stream or request.path.startswith("/api/"):
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and (response.content_length or 0) >= SMALLEST:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
        response.content_encoding = "gzip"
        tag, _ = response.get_etag()
        if tag:
            response.set_etag(tag, weak=True)
    return response
