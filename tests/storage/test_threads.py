"""No part stops unseen. A crowd, a lost phone or a read-only folder does not stop the table."""

import ctypes
import os
import socket
import struct
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from companion.appliance.watch import Watch
from companion.errors import StorageError
from companion.panel import choosing
from companion.panel.loop import STUCK_SECONDS
from companion.server import connections
from companion.server.connections import Outlet
from companion.table.startup import open_table
from companion.table.undo import Undo
from tests.storage.support import as_if_killed, until
from tests.support.games import GAMES
from tests.support.process import CODE
from tests.support.rig import TABLE
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD

NOBODY = 65534
SO_ATTACH_FILTER = 26


def fail(*_):
    raise RuntimeError("planted")


def test_a_panel_that_cannot_draw_goes_dark_and_comes_back(rig, monkeypatch, caplog):
    rig.start("duel", OWN_BOARD, seated=True)
    table, watch = rig.panel("table"), Watch(rig.table)
    with monkeypatch.context() as patch:
        patch.setattr(choosing, "choose", fail)
        for _ in range(3):
            assert table.loop.turn() > 0
        assert not any(table.port.frame.pixels)
        assert "Panel 'table' has failed" in rig.table.view().faults[0]
        assert caplog.text.count("starts afresh") == 1
        assert not watch.trouble([table.loop], 1)
        rig.now += STUCK_SECONDS + 1
        table.loop.turn()
        assert watch.trouble([table.loop], 1) == "A panel does not respond: table"
    table.loop.turn()
    assert any(table.port.frame.pixels) and not rig.table.view().faults
    assert not watch.trouble([table.loop], 1)


def test_any_thread_that_dies_is_shown_and_starves_the_watchdog(rig, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", lambda _: None)
    monkeypatch.setattr(rig.opened.journal, "fold", fail)
    table, watch = rig.panel("table"), Watch(rig.table)
    with watch.over_every_thread(), rig.opened.caretaker.tending():
        until(lambda: rig.table.view().faults)
    assert watch.trouble([], 1) == "A thread has died: caretaker"
    assert "has stopped" in table.text


def test_a_stream_that_fails_gives_its_place_back(served, monkeypatch):
    monkeypatch.setattr("companion.server.streams.MAX_STREAMS", 1)
    with monkeypatch.context() as patch:
        patch.setattr("companion.server.api.view_json", fail)
        with stream(served) as broken:
            assert b"data:" not in broken.recv(4096)

    def first_line():
        with stream(served) as line:
            return line.recv(15)

    until(lambda: first_line() == b"HTTP/1.1 200 OK")


def connect(served):
    return socket.create_connection(("127.0.0.1", served.port), timeout=20)


def stream(served, seat=None):
    line = connect(served)
    bearer = f"Authorization: Bearer {served.tokens[seat]}\r\n" if seat else ""
    line.sendall(f"GET /api/events HTTP/1.1\r\nHost: table.test\r\n{bearer}\r\n".encode())
    return line


def test_idle_connections_make_way_for_a_newcomer_and_a_stream_stays(served):
    served.start("duel")
    with ExitStack() as stack:
        watching = stack.enter_context(stream(served)).makefile("rb")
        for _ in range(connections.LIMIT + 10):
            idle = stack.enter_context(connect(served))
            idle.sendall(b"GET /static/0/icon.svg HTTP/1.1\r\nHost: table.test\r\n\r\n")
            assert idle.recv(4096).startswith(b"HTTP/1.1 200")
        assert served.over_http("/api/games", {"game": "finale"}, "table")[0] == 200
        assert any(b'"finale"' in line for line in watching)
        watching.close()


def test_a_phone_that_leaves_the_wifi_is_offline_in_20_seconds(served, rig, monkeypatch, caplog):
    served.start("duel")
    left, heard = rig.now, []
    monkeypatch.setattr("companion.server.streams.LOOK_SECONDS", 0.01)
    monkeypatch.setattr(Outlet, "silence", lambda _: heard.append(rig.now) or rig.now - left)
    with stream(served, "saruman"):
        until(lambda: heard)
        for seconds, offline in ((19, False), (21, True)):
            rig.now = left + seconds
            until(lambda: heard.count(rig.now) > 1)
            served.site.presence.sweep()
            assert rig.table.view().seats[1].offline == offline
    assert not caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells.")
def test_a_line_is_silent_since_the_last_that_its_phone_acknowledged():
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()) as phone,
        closing(Outlet(listener.accept()[0], chunked=False)) as line,
    ):
        until(lambda: line.silence() > 0.2)
        until(lambda: line.send(b"ping") or line.silence() < 0.2)
        walk_off(phone)
        until(lambda: line.send(b"ping") or line.silence() > 0.4)
        assert not line.has_gone()


def walk_off(phone):
    """The kernel drops all that comes for this socket, unacknowledged: a filter of `ret #0`."""
    program = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
    address = ctypes.addressof(program)
    phone.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, struct.pack("HP", 1, address))


@contextmanager
def as_an_ordinary_user():
    """Root may write anywhere."""
    was = os.geteuid()
    os.seteuid(was or NOBODY)
    try:
        yield
    finally:
        os.seteuid(was)


def allow(data, folder_mode, file_mode):
    for path in data.iterdir():
        path.chmod(file_mode)
    data.chmod(folder_mode)


@pytest.mark.parametrize("killed", [False, True])
def test_a_read_only_folder_shows_its_game_and_plays_once_it_is_writable(rig, killed):
    rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    with tempfile.TemporaryDirectory() as scratch:  # pytest's own is closed to other users
        Path(scratch).chmod(0o755)
        if not killed:
            rig.__exit__()
        data = as_if_killed(rig, Path(scratch) / "data")
        for path in (data, *data.iterdir()):
            os.chown(path, os.geteuid() or NOBODY, -1)
        allow(data, 0o500, 0o400)
        with as_an_ordinary_user(), open_table(data, GAMES, code=CODE) as opened:
            opened.caretaker.tend()
            assert opened.table.view().state.turn == 2
            with pytest.raises(StorageError, match="Make it writable"):
                opened.table.do(TABLE, Undo())
            allow(data, 0o700, 0o600)
            assert opened.table.do(TABLE, Undo()).state.turn == 1
        with open_table(data, GAMES, code=CODE) as opened:
            assert opened.table.view().state.turn == 1
