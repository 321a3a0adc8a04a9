"""When a stream is pinged and looked at, and when a phone counts as away."""

import threading
from types import SimpleNamespace

import pytest
from flask import Flask
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

from companion.server import streams
from companion.server.connections import TAKE_OVER, Outlet
from companion.server.guards import CodeGuard
from companion.server.site import Presence
from companion.server.streams import Stream, Streams
from companion.table.access import WrongCodeError
from tests.server.test_connections import Wire

APP = Flask(__name__)
PING = b"event: ping\ndata: {}\n\n"


class Time:
    now = 100.0

    def __call__(self):
        return self.now


def phone(who, reports):
    return SimpleNamespace(caller=SimpleNamespace(who=who), report=reports.append)


def test_a_phone_is_away_after_twenty_seconds_and_each_change_is_reported_once():
    time, reports = Time(), []
    ann = phone("ann", reports)
    presence = Presence([ann], time)
    for time.now, expected in (
        (119, [None]),
        (120, [None]),
        (120.5, [None, ""]),
        (999, [None, ""]),
    ):
        presence.sweep()
        assert reports == expected
    presence.seen(ann)
    presence.seen(ann)
    assert reports == [None, "", None]


def test_a_phone_is_counted_from_when_it_was_last_there_and_old_news_changes_nothing():
    time, reports = Time(), []
    ann, presence = phone("ann", reports), Presence([], time)
    presence.seen(ann, 20.5)
    assert reports == []
    presence.seen(ann, 20)
    presence.seen(ann, 5)
    presence.seen(ann, 19)
    for time.now, expected in ((115, [None]), (115.5, [None, ""])):
        presence.sweep()
        assert reports == expected


def test_wrong_codes_count_for_sixty_seconds_and_only_against_their_own_address():
    time = Time()
    guard = CodeGuard(time)
    for _ in range(5):
        with guard.attempt("b"):
            pass
        with pytest.raises(WrongCodeError), guard.attempt("b"):
            raise WrongCodeError("")
    time.now = 159.5
    with pytest.raises(TooManyRequests), guard.attempt("".join(["b", ""])):
        pass
    for time.now, address in ((159.5, "a"), (159.5, "c"), (161, "b")):
        with guard.attempt(address):
            pass


def test_a_stream_sends_each_change_once_and_a_ping_after_four_quiet_seconds():
    time, heard, shown = Time(), [], bytearray(b"bb")
    stream = Stream(lambda: bytes(shown), heard.append, time)
    for time.now, shown[:], event in (
        (101, b"bb", b"data: bb\n\n"),
        (104.5, b"bb", b""),
        (105, b"bb", PING),
        (108.5, b"bb", b""),
        (212, b"bb", PING),
        (213, b"aa", b"data: aa\n\n"),
        (216.5, b"aa", b""),
    ):
        assert stream.news() == event
    stream.look()
    stream.line = Outlet(Wire(quiet_ms=3000), chunked=False)
    stream.look()
    assert heard == [0, 3]


def follow(open_, wire, render=lambda: b"news", heard=lambda _: None):
    with APP.test_request_context(environ_base={TAKE_OVER: lambda: Outlet(wire, chunked=False)}):
        response = open_.follow(render, heard)
    assert list(response.response) == []
    response.close()
    return wire


def test_the_twenty_fifth_stream_is_let_in_only_once_another_has_gone():
    open_ = Streams()
    wires = [follow(open_, Wire()) for _ in range(24)]
    with pytest.raises(ServiceUnavailable):
        follow(open_, Wire())
    wires[3].incoming = b""
    follow(open_, Wire())
    assert [at for at, wire in enumerate(wires) if wire.is_closed] == [3]


def test_a_broken_line_is_closed_quietly_and_a_fault_of_ours_is_logged(caplog):
    def failing(error):
        def render():
            raise error

        return render

    for error, logged in ((BrokenPipeError(), 0), (KeyError(), 1)):
        open_ = Streams()
        broken, sound = follow(open_, Wire(), failing(error)), follow(open_, Wire())
        open_.send()
        open_.send()
        assert (broken.is_closed, sound.sent) == (True, b"data: news\n\n")
        assert len(caplog.records) == logged


def test_the_sender_looks_every_two_seconds_and_hurries_only_for_a_phone_that_is_behind(
    monkeypatch,
):
    time, waits, looks, done = Time(), [], [], threading.Event()

    class Alarm:
        """Lets time pass in place of waiting, with a wake-up or a delay now and then."""

        def __init__(self):
            self.set = self.clear = lambda: None

        def wait(self, seconds):
            waits.append(round(seconds, 2))
            time.now += {3: 0.5, 4: 1.5, 5: 3}.get(len(waits), 0)
            wire.room = 1000 if len(waits) > 1 else wire.room
            if len(waits) >= 6:
                done.set()

    monkeypatch.setattr(streams, "time", SimpleNamespace(monotonic=time))
    monkeypatch.setattr(
        streams,
        "threading",
        SimpleNamespace(Event=Alarm, RLock=threading.RLock, Thread=threading.Thread),
    )
    open_ = Streams(lambda: 0)
    wire = follow(open_, Wire(room=3), heard=lambda _: looks.append(time.now))
    with open_.sending():
        assert done.wait(20)
    assert waits[:6] == [0, 0.05, 2, 1.5, 2, 2]
    assert looks == [100, 100, 102, 105]
    assert (wire.sent, wire.is_closed) == (b"data: news\n\n", True)
