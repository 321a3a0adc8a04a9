"""The limits on a request, and the headers of its reply."""

import gzip

import pytest
from flask import Flask, Response
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge

from companion.errors import MalformedError
from companion.server import assets, guards
from companion.server.requests import before_argument, request_json

APP = Flask(__name__)
APP.config[guards.LIMITS] = guards.LARGE_BODIES
GZIP = {"Accept-Encoding": "gzip"}


def test_a_page_of_games_starts_below_an_id_of_at_most_19_digits():
    for query, id_ in (("", None), ("before=0", 0), ("before=" + "9" * 19, 10**19 - 1)):
        with APP.test_request_context(query_string=query):
            assert before_argument() == id_
    for given in ("", "-1", "x", "²", "1" * 20, "1" * 21):
        with APP.test_request_context(f"/?before={given}"), pytest.raises(MalformedError):
            before_argument()


@pytest.mark.parametrize(
    "body", [b"[]", b"{", b'{"a": "\xff"}', b'{"a":' + b"[" * 100_000], ids=len
)
def test_a_body_that_is_no_json_object_is_refused_in_words(body):
    with APP.test_request_context(data=body), pytest.raises(MalformedError, match="send a JSON"):
        request_json()


def test_each_route_takes_a_body_up_to_its_own_limit(web):
    for path, kib in (
        ("/api/join", 64),
        ("/box/restore", 262_144),
        ("/trackers/preview", 128),
        ("/trackers/example", 128),
        ("/trackers/save", 256),
        ("/army/save", 256),
    ):
        fits, over = ({"CONTENT_LENGTH": str(kib * 1024 + more)} for more in (0, 1))
        with web.app.test_request_context(path, environ_overrides=fits):
            guards.refuse_large_body()
        with (
            web.app.test_request_context(path, environ_overrides=over),
            pytest.raises(RequestEntityTooLarge, match=f"That is over {kib} KiB; send less"),
        ):
            guards.refuse_large_body()


def test_only_a_post_is_refused_for_coming_from_another_site():
    headers = {"Sec-Fetch-Site": "cross-site"}
    for method in ("GET", "PUT"):
        with APP.test_request_context(method=method, headers=headers):
            guards.refuse_cross_origin()
    with APP.test_request_context(method="POST", headers=headers), pytest.raises(Forbidden):
        guards.refuse_cross_origin()


@pytest.mark.parametrize(
    ("peer", "host", "is_ours"),
    [
        ("127.0.0.1", "localhost:80", True),
        ("::1", "127.0.0.1", True),
        ("127.0.0.1", "192.0.2.1", False),
        ("127.0.0.1", "box.test", False),
        ("127.0.0.1", "table.test", False),
        ("127.0.0.1", "[", False),
        ("192.0.2.1", "localhost", False),
        ("", "localhost", False),
    ],
)
def test_the_same_machine_is_loopback_by_both_address_and_name(peer, host, is_ours):
    # These are only written into the request. Nothing is sent to them.
    with APP.test_request_context(environ_overrides={"REMOTE_ADDR": peer, "HTTP_HOST": host}):
        assert guards.is_same_machine() is is_ours


def test_only_our_own_files_go_without_the_policy_of_a_page():
    for path, status, has_policy in (
        ("/static/a.css", 200, False),
        ("/static/a.css", 399, False),
        ("/static/a.css", 400, True),
        ("/static/a.css", 404, True),
        ("/page", 200, True),
    ):
        with APP.test_request_context(path):
            assert ("Referrer-Policy" in guards.add_headers(Response("", status)).headers) is (
                has_policy
            )


@pytest.mark.parametrize(
    ("path", "size", "options", "headers", "is_zipped"),
    [
        ("/", 399, {}, GZIP, False),
        ("/", 400, {}, GZIP, True),
        ("/", 401, {"mimetype": "text/css"}, GZIP, True),
        ("/", 400, {}, {}, False),
        ("/", 400, {"status": 404}, GZIP, False),
        ("/", 400, {"mimetype": "text/event-stream"}, GZIP, False),
        ("/api/state", 400, {}, GZIP, False),
    ],
)
def test_a_page_of_400_bytes_or_more_is_zipped_for_those_who_ask(
    path, size, options, headers, is_zipped
):
    with APP.test_request_context(path, headers=headers):
        sent = assets.compress(Response(b"x" * size, **options))
    assert (sent.content_encoding == "gzip", sent.get_etag()) == (is_zipped, (None, None))
    assert (gzip.decompress(sent.data) if is_zipped else sent.data) == b"x" * size


def test_a_zipped_file_has_a_weak_tag_and_no_date_so_it_is_the_same_each_time():
    response = Response(b"x" * 400, direct_passthrough=True)
    response.set_etag("tag")
    with APP.test_request_context(headers=GZIP):
        sent = assets.compress(response)
    assert (sent.get_etag(), sent.data[4:8], sent.direct_passthrough) == (
        ("tag", True),
        bytes(4),
        False,
    )


def test_only_this_releases_files_may_be_kept_and_a_picture_may_run_nothing(web):
    assert len(assets.url("a").split("/")[2]) == 10
    for digest in ("0", "z"):
        assert web.get(f"/static/{digest}/page.js").headers["Cache-Control"] == "no-store"
    script, icon = (web.get(assets.url(name)).headers for name in ("page.js", "icon.svg"))
    assert script["Cache-Control"] == "max-age=31536000, immutable"
    assert "Content-Security-Policy" not in script
    assert icon["Content-Security-Policy"] == "default-src 'none'"
