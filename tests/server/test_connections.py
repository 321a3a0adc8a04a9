"""Connections, their outlets and the bodies that they take in."""

import socket
import struct
import tempfile
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from waitress.adjustments import Adjustments
from waitress.server import create_server

from companion.appliance import network
from companion.server import app, connections, guards, uploads
from companion.server.connections import Channel, Outlet, make_room


class Wire:
    """A socket that takes only so many bytes."""

    def __init__(self, room=1000, quiet_ms=0):
        self.room, self.sent, self.options, self.is_closed = room, b"", {}, False
        self.info, self.incoming = bytes(56) + struct.pack("I", quiet_ms), BlockingIOError()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.is_closed = True

    def setblocking(self, blocks):
        self.blocks = blocks

    def setsockopt(self, _level, option, value):
        self.options[option] = value

    def getsockopt(self, _level, option, size=0):
        return self.info[:size] if option == socket.TCP_INFO else 1000

    def fileno(self):
        return 99

    def send(self, data):
        if not self.room:
            raise BlockingIOError
        taken = data[: self.room]
        self.sent, self.room = self.sent + taken, self.room - len(taken)
        return len(taken)

    def recv(self, _most):
        if isinstance(self.incoming, Exception):
            raise self.incoming
        return self.incoming


def test_an_outlet_never_waits_and_sends_the_rest_when_there_is_room():
    wire = Wire(room=4)
    outlet = Outlet(wire, chunked=True)
    assert (wire.blocks, wire.options) == (False, {socket.SO_SNDBUF: 32768})
    outlet.send(b"hello world")
    assert (wire.sent, outlet.is_behind, outlet.catch_up()) == (b"B\r\nh", True, False)
    wire.room = 100
    assert (outlet.catch_up(), outlet.is_behind) == (True, False)
    outlet.close()
    assert (wire.sent, wire.is_closed) == (b"B\r\nhello world\r\n0\r\n\r\n", True)


def test_a_client_has_gone_only_once_it_has_closed_its_end():
    wire = Wire()
    outlet = Outlet(wire, chunked=False)
    for wire.incoming, has_gone in ((BlockingIOError(), False), (b"x", False), (b"", True)):
        assert outlet.has_gone() is has_gone


@pytest.mark.parametrize(("platform", "seconds"), [("linux", 2.5), ("darwin", 0), ("win32", 0)])
def test_only_linux_tells_how_long_a_phone_has_been_silent(monkeypatch, platform, seconds):
    monkeypatch.setattr(connections, "sys", SimpleNamespace(platform=platform))
    wire = Wire(quiet_ms=2500)
    Channel(Mock(active_channels={}), wire, None, Adjustments(), map={})
    assert wire.options == ({socket.TCP_USER_TIMEOUT: 30_000} if seconds else {})
    assert Outlet(wire, chunked=False).silence() == seconds
    wire.info = b"short"
    assert Outlet(wire, chunked=False).silence() == 0


@pytest.mark.parametrize(("open_", "closed"), [(179, []), (180, []), (181, [2]), (183, [2, 3, 4])])
def test_past_180_connections_the_idlest_are_closed_but_never_a_busy_one(open_, closed):
    channels, gone = [], []
    for number in range(open_):
        channel = Channel.__new__(Channel)
        channel.requests, channel.total_outbufs_len = [1] * (number == 0), int(number == 1)
        channel.last_activity, channel.handle_close = number, lambda n=number: gone.append(n)
        channels.append(channel)
    make_room(["the listener", *reversed(channels)])
    assert gone == closed


def posted(path, length, header="", spool=None):
    config = {guards.LIMITS: {"/big": 10, "/a": 2000, "/kept": 2000, "/z": 2000}}
    config |= {uploads.SPOOL: spool} if spool else {}
    parser = uploads.channel_class(config).parser_class(Adjustments())
    parser.received(f"POST {path} HTTP/1.1\r\nContent-Length: {length}\r\n{header}\r\n".encode())
    return parser


def body_of(parser, *pieces):
    for piece in pieces:
        parser.received(piece)
    body = parser.get_body_stream().read()
    parser.close()
    return body


@pytest.mark.parametrize(
    ("path", "length", "kept"),
    [
        ("/big", 0, 0),
        ("/big", 9, 9),
        ("/big", 10, 10),
        ("/big", 11, 0),
        ("/other", 65536, 65536),
        ("/other", 65537, 0),
        ("/kept", 500, 500),
        ("/kept", 501, 0),
        ("/a", 501, 501),
        ("/z", 501, 501),
    ],
)
def test_a_body_is_kept_whole_within_its_routes_limit_and_not_at_all_beyond(path, length, kept):
    parser = posted(path, length, spool=("/kept", None, lambda: 500))
    assert body_of(parser, b"x"[:length], b"x" * (length - 1)) == b"x" * kept


def test_a_body_of_unknown_length_is_counted_to_its_end_but_kept_only_to_the_limit():
    parser = posted("/big", 0, "Transfer-Encoding: chunked\r\n")
    assert body_of(parser, b"A\r\n0123456789\r\n", b"2\r\nab\r\n0\r\n\r\n") == b"0123456789"
    assert parser.headers["CONTENT_LENGTH"] == "12"


@pytest.mark.parametrize(("length", "is_invited"), [(10, True), (11, False)])
def test_a_client_that_asks_first_is_not_invited_to_send_too_much(length, is_invited):
    parser = posted("/big", length, "Expect: 100-continue\r\n")
    assert (parser.expect_continue, parser.completed) == (is_invited, not is_invited)
    assert parser.headers.get("CONNECTION") == (None if is_invited else "close")
    parser.close()


def test_a_backup_is_spooled_in_its_own_folder_and_no_further_once_the_card_is_full(monkeypatch):
    spooled = Mock()
    file = spooled.return_value
    file.write.side_effect = file.seek.side_effect = file.close.side_effect = OSError
    monkeypatch.setattr(tempfile, "SpooledTemporaryFile", spooled)
    body_of(posted("/kept", 3, spool=("/kept", "data", lambda: 500)), b"a", b"b", b"c")
    spooled.assert_called_once_with(524288, dir="data")
    file.write.assert_called_once_with(b"a")


def test_a_body_of_up_to_4_gib_is_heard_out_so_that_our_own_refusal_is_read(web, monkeypatch):
    made = []

    def create(*arguments, **options):
        made.append(create_server(*arguments, **options))
        return made[0]

    monkeypatch.setattr(app, "create_server", create)
    with network.listen("127.0.0.1", 0) as listener, app.serving(web.app, web.site, listener):
        ours = [each for each in threading.enumerate() if each.name in ("server", "streams")]
        assert [each.daemon for each in ours] == [True, True]
    assert not any(each.is_alive() for each in ours)
    limits = made[0].adj
    assert (limits.max_request_body_size, limits.connection_limit) == (4_294_967_296, 200)
