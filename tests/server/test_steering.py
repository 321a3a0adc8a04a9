"""The routes of the virtual panels and of the demo, with no browser."""

from unittest.mock import Mock, call

import pytest

from companion.devices.port import Key, KeyEvent
from companion.devices.virtual import VirtualPanels
from companion.server.app import create_app
from companion.server.site import Site
from companion.server.virtual import DemoStatus, VirtualTable
from tests.server.support import event_data

PRESS = {"panel": "pad-1", "key": Key.BACK.value, "down": True, "layout": 3}


class Visit:
    def __init__(self, rig, has_demo=True, names=("table", "pad-1")):
        self.keys, self.duels, self.demo = Mock(), [], Mock()
        self.demo.status = DemoStatus("Duel", "Casting", "Spells", False, [], {})
        panels, self.site = VirtualPanels(names), Site(rig.opened.access)
        for port in panels.ports.values():
            port.open(self.keys)
        table = VirtualTable(panels, self.duels.append, self.demo if has_demo else None)
        self.client = create_app(self.site, [], table).test_client()

    def post(self, route, body, receipt=""):
        headers = {"Idempotency-Key": receipt}
        return self.client.post(f"/virtual/{route}", json=body, headers=headers).status_code

    def first_event(self):
        with self.client.get("/virtual/events") as stream:
            return event_data(next(stream.response))


@pytest.fixture
def visit(rig):
    return Visit(rig)


def test_a_visitor_steers_the_demo_and_takes_a_panel_over_by_pressing_its_key(visit):
    assert visit.post("pause", {"paused": True}) == 200
    assert visit.post("take-over", {"panel": "Pad 1", "taken": False}) == 200
    assert visit.post("take-over", {"panel": "pad-9", "taken": True}) == 400
    assert visit.post("next-game", {}) == 200
    assert visit.post("key", PRESS | {"down": False}) == 200
    assert visit.post("key", PRESS) == 200
    assert visit.demo.method_calls == [
        call.subscribe(visit.site.streams.wake),
        call.pause(True),
        call.take_over("pad-1", False),
        call.next_game(),
        call.take_over("pad-1", True),
    ]


def test_a_request_that_is_sent_again_counts_once_while_it_is_among_the_last_64(visit):
    for receipt in ("a", "a", "", ""):
        visit.post("key", PRESS, receipt)
    assert visit.keys.key.call_args_list == [call(KeyEvent(Key.BACK, True, 3))] * 3
    for others, counted in ((63, 1), (64, 2)):
        visit.duels.clear()
        visit.post("duel", {"panel": "table"}, f"after {others}")
        for _ in range(others):
            visit.post("duel", {"panel": "pad-1"})
        visit.post("duel", {"panel": "table"}, f"after {others}")
        assert visit.duels.count("table") == counted


def test_the_stream_has_every_panel_and_what_the_demo_is_doing(visit, rig):
    news = visit.first_event()
    assert (list(news["frames"]), news["idle"]) == (["table", "pad-1"], True)
    assert news["demo"]["happening"] == "Casting" and visit.demo.watched.call_count == 1
    assert (
        isinstance(news["frames"]["table"]["pixels"], str) and "layout" in news["frames"]["table"]
    )
    rig.start("duel")
    assert visit.first_event()["idle"] is False


def test_without_a_demo_there_is_nothing_to_steer_and_without_panels_no_page(rig):
    visit = Visit(rig, has_demo=False)
    assert (visit.post("next-game", {}), visit.post("key", PRESS)) == (404, 200)
    assert visit.first_event()["demo"] is None
    assert Visit(rig, names=()).post("key", PRESS) == 404
