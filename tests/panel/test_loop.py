"""The thread that joins a panel to its device, and how it survives errors."""

import threading
from contextlib import nullcontext

import pytest

from companion.devices.port import Frame, KeyEvent
from companion.engine.actors import Caller
from companion.panel import choosing
from companion.panel.draw.screens import Banner
from companion.panel.loop import PanelLoop
from companion.panel.page import Page, Surroundings
from tests.panel.staging import (
    ANN,
    BACK,
    pad,
    stub,
)

FAILED = "Panel 'ann' has failed, and is trying again."


class Desk:
    """Stands for both the table and the device, and notes what each is told."""

    def __init__(self, monkeypatch):
        self.view, self.caller, self.offers, self.history = pad().view, Caller(ANN), None, None
        self.listeners = stub(add=lambda _: None, after_this=nullcontext)
        self.now, self.reports, self.frames, self.sent = 100, [], [], []
        self.page, self.closed = Page("page", Banner("Hi")), None
        monkeypatch.setattr(choosing, "PLACES", (self._place,))
        self.report, self.show = self.reports.append, self.frames.append
        self.loop = PanelLoop(self, self, Surroundings(), lambda: self.now)

    def _place(self, _):
        if not self.page:
            raise ValueError("broken")
        return self.page

    def open(self, listener):
        listener.fault(None)

    def close(self):
        self.closed = threading.current_thread()


@pytest.fixture
def desk(monkeypatch):
    return Desk(monkeypatch)


def test_a_turn_shows_a_picture_and_sleeps_until_it_changes_or_for_an_hour(desk):
    assert desk.loop.woken
    assert (desk.loop.turn(), desk.loop.woken, desk.reports) == (300, False, [None])
    assert any(desk.frames[0].pixels)
    desk.now = 2000
    assert desk.loop.turn() == 3600


def test_a_fault_is_reported_once_and_the_device_is_tried_every_two_seconds(desk, caplog):
    for fault in "Dark.", "".join(["Dark", "."]), "Cold.":
        desk.loop.fault(fault)
    assert desk.loop.turn() == 2
    assert (desk.reports, caplog.messages) == ([None, "Dark.", "Cold."], ["Dark.", "Cold."])


def test_an_error_blanks_the_screen_and_the_panel_starts_afresh_without_its_old_presses(
    desk, caplog
):
    desk.loop.turn()
    old, page, desk.page = desk.loop.panel, desk.page, None
    assert [desk.loop.turn() for _ in range(3)] == [2, 2, 2]
    assert desk.frames[1:] == [Frame()] * 3
    assert caplog.messages == ["Panel 'ann' starts afresh after an error."]
    desk.page = page
    desk.loop.key(KeyEvent(BACK, True, 0))
    assert desk.loop.turn() == 300
    new = desk.loop.panel
    desk.loop.turn()
    assert desk.loop.panel is new is not old
    assert desk.reports == [None, FAILED, FAILED, FAILED, None]


def test_a_panel_is_stuck_after_twenty_seconds_without_a_picture(desk):
    page, desk.page, stuck = desk.page, None, []
    assert not desk.loop.is_stuck
    for desk.now in 100, 119, 120, 120.01, 200:
        desk.loop.turn()
        stuck.append(desk.loop.is_stuck)
    assert stuck == [False, False, False, True, True]
    desk.page = page
    desk.loop.turn()
    assert not desk.loop.is_stuck


def test_its_thread_draws_until_it_is_stopped_and_then_closes_the_device(desk):
    desk.page = Page("page", Banner("Hi"), until=100.05)
    desk.loop.start()
    try:
        assert desk.loop.has_drawn.wait(5)
    finally:
        desk.loop.stop()
        desk.loop.join(5)
    assert (desk.closed.name, desk.closed.daemon) == ("panel ann", True)


@pytest.mark.parametrize(("due", "slept"), [(5, 5), (-1, 0)])
def test_its_thread_sleeps_between_turns_but_not_after_the_last(desk, monkeypatch, due, slept):
    waits, turns = [], iter([lambda: None, lambda: None, desk.loop.stop])
    monkeypatch.setattr(desk.loop, "turn", lambda: next(turns)() or due)
    monkeypatch.setattr(desk.loop._wake, "wait", waits.append)
    desk.loop.start()
    desk.loop.join(5)
    assert waits == [slept, slept]


def test_a_thread_that_hangs_is_waited_for_only_two_seconds(desk, monkeypatch):
    waits = []
    monkeypatch.setattr(threading.Thread, "join", lambda _, timeout: waits.append(timeout))
    desk.loop.join()
    assert waits == [2]
