"""The Tools menu, and the clocks as a panel writes them."""

from types import SimpleNamespace

import pytest

from companion.engine.timers import Timers
from companion.games.tracker.commands import Call
from companion.games.tracker.panel import timing, tools
from companion.table.answers import Correct, Enter
from companion.table.clock import CountDown, PauseClock
from companion.text.messages import ENGLISH
from tests.games.tracker.panel.viewing import begin

LIFE = {"life": {"start": 20}}
BID = {"fields": {"bid": [0, 3]}}
VOTE = {"fields": {"vote": ["Yes", "No"]}, "reveal": "totals"}
TURNS = [{"name": "Move", "turns": True, "say": "Go on."}]


def opened(viewer):
    return viewer.do(*tools.TOOLS.acts)


def test_the_menu_has_only_what_the_file_and_the_device_can_use(rig):
    table, ann, _ = begin(rig, counters=LIFE)
    assert opened(table).every_key() == [
        "Dice | Countdown | Coin | More",
        "Random player | Counters | All counters (as a grid) | More",
        "Look up (step, sums) | End the game | - | More",
    ]
    assert opened(ann).every_key() == [
        "Dice | Countdown | Coin | More",
        "Random player | Counters | All counters (as a grid) | More",
        "Look up (step, sums) | - | - | More",
    ]
    assert tools.menu_keys(table.sight) == tools.menu_keys(ann.sight) == [tools.TOOLS]
    rig.free("p1")
    assert tools.menu_keys(ann.sight) == []
    rig.correct("winner", "p1")
    assert (tools.menu_keys(table.sight), table.keys) == ([], "- | - | - | -")
    _, ann, _ = begin(rig, counters={"gold": {"secret": True}}, picks={"bid": BID})
    assert opened(ann).every_key() == [
        "Secrets | Dice | Countdown | More",
        "Bid | Coin | Random player | More",
        "Look up (step, sums) | - | - | More",
    ]


def test_there_are_no_tools_while_the_game_is_being_set_up(rig):
    (table,) = begin(rig, pads=0, counters={"life": {"start": "ask"}})
    assert (tools.menu_keys(table.sight), table.page) == ([], None)


def test_the_host_ends_the_game(rig):
    table, *_ = begin(rig, counters=LIFE)
    assert opened(table).find("End the game").seen == (
        "Who won?",
        "Back leaves | Who won?",
        "Ann | Bo | A draw | -",
    )
    assert table.commands("Bo") == [Correct("winner", "p2")]


def test_look_up_and_why_give_the_step(rig):
    table, *_ = begin(rig, counters=LIFE, steps=TURNS)
    assert opened(table).find("Look up").words == "Look up | Move. Go on."
    assert opened(table).find("All counters").keys == "OK | Why | - | -"
    assert table.press("Why").words == "Why | Move. Go on."


def test_each_countdown_runs_for_as_long_as_it_says(rig):
    table, *_ = begin(rig, counters=LIFE)
    assert opened(table).find("Countdown").every_key() == [
        "0:30 | 1:00 | 3:00 | More",
        "0:10 | 2:00 | 5:00 | More",
        "10:00 | 30:00 | 60:00 | More",
    ]
    assert table.commands("3:00") == [CountDown(180)]
    table.press("0:30")
    assert opened(table).commands("Pause clock") == [PauseClock(True)]
    assert table.at(29.5).find("Countdown").commands("Stop") == [CountDown(0)]
    assert [table.at(time).keys[:4] for time in (30, 31)] == ["0:30"] * 2


def test_a_clock_is_started_paused_and_resumed(rig):
    table, ann, _ = begin(rig, counters=LIFE, steps=TURNS, clock=2)
    assert (
        opened(table).commands("Start clock") == ann.commands("Start clock") == [PauseClock(False)]
    )
    table.press("Start clock")
    assert timing.clocks(table.at(61).sight, table.state) == {"p1": "0:59", "p2": "2:00"}
    assert ann.keys.startswith("End turn")
    assert opened(table).press("Pause clock").keys.startswith("Resume clock")


def timed(**timers):
    """Return as much of a sight and a state as the clocks are read from."""
    view = SimpleNamespace(timers=lambda now: Timers(**{"used": {"p1": 10.25}, **timers}))
    scene = SimpleNamespace(clock=1, names={"p1": "Ann", "p2": "Bo"})
    return SimpleNamespace(view=view, memory=SimpleNamespace(now=100)), SimpleNamespace(scene=scene)


@pytest.mark.parametrize(
    ("timers", "seat", "shown"),
    [
        ({"turn": "p1"}, "p1", "0:50"),
        ({"turn": "p1"}, "p2", ""),
        ({"turn": "p2"}, "p1", ""),
        ({}, None, ""),
        ({"turn": "p1", "countdown": 5}, "p2", "0:05"),
        ({"turn": "p1", "countdown": 0}, "p1", "0:50"),
        ({"countdown": 5, "paused": True}, "p1", "Paused"),
        ({"countdown": 5, "paused": True, "through_pause": True}, "p1", "Pause 0:05"),
        ({"countdown": 5, "paused": True, "through_pause": True, "started": False}, "p1", "0:05"),
        ({"turn": "p1", "paused": True, "started": False}, "p1", ""),
    ],
)
def test_a_seat_is_shown_the_time_that_matters_most(timers, seat, shown):
    assert ENGLISH.say(timing.pressing(*timed(**timers), seat)) == shown


@pytest.mark.parametrize(
    ("timers", "tick"),
    [
        ({}, float("inf")),
        ({"turn": "p1", "paused": True}, float("inf")),
        ({"turn": "p1"}, 100.751),
        ({"turn": "p1", "countdown": -3.5}, 100.751),
        ({"turn": "p1", "countdown": 0}, 100.751),
        ({"countdown": 0.4}, 100.401),
        ({"countdown": 7.1234}, 100.124),
        ({"countdown": 7}, 101.001),
    ],
)
def test_a_panel_wakes_just_after_the_second_changes(timers, tick):
    assert round(timing.next_tick(timed(**timers)[0]), 6) == tick


def test_a_pick_is_called_for_everyone_or_for_those_who_are_ticked(rig):
    table, *_ = begin(rig, 3, 3, picks={"vote": VOTE})
    assert table.press("Vote").seen == (
        "who picks",
        "Back leaves | Who plays? | Vote",
        "Everyone | Ann | Bo | Cy",
    )
    assert table.commands("Everyone") == [Call("vote", ("p1", "p2", "p3"))]
    assert table.press("Cy").seen == (
        "who picks",
        "Back leaves | Who plays? | Choose 2 or more",
        "- | Ann | Bo | Cy (takes part)",
    )
    assert table.press("Ann").seen == (
        "who picks",
        "Back leaves | Who plays? | Vote",
        "Start with 2 | Ann (takes part) | Bo | Cy (takes part)",
    )
    assert table.commands("Start with 2") == [Call("vote", ("p1", "p3"))]
    assert table.press("Bo").keys.startswith("Start with 3")
    assert table.press("Ann", "Bo", "Cy").keys == "Everyone | Ann | Bo | Cy"


def test_a_pick_starts_without_empty_seats_and_players_who_are_out(rig):
    life = {"life": {"start": 1, "marks": [{"at_most": 0, "say": "Dead", "out": True}]}}
    table, *_ = begin(rig, 3, 2, picks={"bid": BID}, counters=life)
    assert table.press("Bid").commands("Start with 2") == [Call("bid", ("p1", "p2"))]
    table.add("players.p1.life", -1)
    assert table.commands("Start with 1") == [Call("bid", ("p2",))]
    rig.free("p2")
    assert table.commands("Everyone") == [Call("bid", ("p2", "p3"))]


def test_the_one_pick_that_no_step_opens_has_a_key_of_its_own(rig):
    def first(*ids, step="a"):
        steps = [{"name": "Wait"}, {"name": "Pick", "pick": step}][: 1 + bool(step)]
        (table,) = begin(rig, pads=0, picks=dict.fromkeys(ids, BID), steps=steps)
        return opened(table).keys.split(" | ")[0], table.written(tools.pick_key(table.sight))

    assert first("a", "b") == ("B", "Secret pick")
    assert first("a", "b", "c") == first("a", "b", step=None) == ("Dice", "Secret pick")
    assert first("a") == first("a", step=None) == ("Dice", "A")
    assert first("a", "b", "c", step="b")[0] == "Dice"


def test_a_pick_is_called_off_or_goes_on_without_somebody(rig):
    table, ann, *_ = begin(rig, 3, 3, picks={"bid": BID})
    assert tools.waiting_key(table.sight) is None
    ann.press("Bid")
    table.press("Bid", "Everyone")
    assert (tools.pick_key(table.sight), ann.page) == (None, None)
    rig.answer("p2", 1)
    assert table.press("Stop waiting").seen == (
        "stop waiting",
        "Back leaves | Stop waiting",
        "Call it off (no reveal) | Go on without Ann | - | Go on without Cy",
    )
    assert table.commands("Go on without Cy") == [Enter({"without": "p3"})]
    assert table.commands("Call it off") == [Enter({"call_off": True})]
    table.do(Enter({"call_off": True}))
    assert table.page.name == "scoreboard"
