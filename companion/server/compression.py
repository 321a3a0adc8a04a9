"""Gzip for pages and their files, since the Pi's Wi-Fi is slower than its processor."""

import gzip

from flask import Response, request

SMALLEST = 400  # bytes; less than this gains nothing


def compress(response: Response) -> Response:
    is_stream = response.mimetype == "text/event-stream"
    if response.status_code != 200 or is_stream or request.blueprint == "api":
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and (response.content_length or 0) >= SMALLEST:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)
    return response
