"""Ten presses at three a second all count for what they were aimed at, whatever others do."""

from collections.abc import Callable
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from companion.devices.port import SOFT_KEYS, Key
from companion.games.tracker.commands import Add, Call
from companion.panel import bursts, choosing
from companion.panel.draw.screens import Banner
from companion.panel.memory import Permit
from companion.panel.page import Page, soft
from companion.table.answers import GiveAnswer
from companion.table.clock import CountDown, PauseClock
from companion.table.dice import RollDice
from companion.table.orders.commands import Done
from companion.table.people import NameSeat
from companion.table.seats import ClaimSeat, Settle
from companion.table.shelf import Shelve
from tests.games.tracker.table import file_of
from tests.support.rig import TABLE

PRESSES, APART = 10, 1 / 3
TRACKER = file_of("toolbox") | {
    "players": 3,
    "clock": 30,
    "counters": {"score": {"start": 100, "max": 999}},
    "steps": [{"name": "Fight", "turns": True}],
}
ALL = ("p1", "p2", "p3")


def seat(rig, name, mine):
    """Give my seat to a panel of that name, and every other to a phone."""
    hand = rig.panel(name)
    for each in rig.table.view().seats:
        caller = hand.caller if each.id == mine else rig.phone(each.id)
        rig.table.report(caller.who, None)
        rig.sit(caller, [each.id])
    rig.wait(1.1)
    return hand


def tracker(rig, name):
    rig.start("tracker", rules=TRACKER, seated=False)
    return seat(rig, name, "p2")


def tally(rig, name):
    rig.start("finale", "table=tally table=3", {"shadow_pool": 40}, seated=False)
    return seat(rig, name, "hero1")


def add(rig):
    rig.do(Add("players.p1.score", 1), rig.phone("p1"))


def blow(rig):
    rig.play("hero2=2")


def bid(rig):
    rig.do(Call("bid", ("p1", "p3")), rig.phone("p1"))


def claim(rig, wanted):
    rig.do(ClaimSeat(wanted), rig.phone("p9"))


def last_entry(rig):
    return len(rig.inside.play.moves) - 1


def in_any_game(mine, other, act):
    """Return what others can do, by name. Each is some deeds, done between two presses."""
    return {
        "plays": [act],
        "takes back": [act, lambda rig: rig.take_back(other)],
        "undoes": [act, lambda rig: rig.undo()],
        "redoes": [act, lambda rig: rig.undo(), lambda rig: rig.redo()],
        "says done": [act, lambda rig: rig.do(Done(other), rig.phone(other))],
        "takes a name": [lambda rig: rig.do(NameSeat(other, "Bob"), rig.phone(other))],
        "names me": [lambda rig: rig.do(NameSeat(mine, "Ann"))],
        "leaves": [lambda rig: rig.free(other)],
        "asks for my seat": [lambda rig: claim(rig, mine)],
        "is refused a seat": [
            lambda rig: claim(rig, other),
            lambda rig: rig.do(Settle(other, False)),
        ],
        "moves seat": [lambda rig: claim(rig, other), lambda rig: rig.do(Settle(other, True))],
        "has a fault": [lambda rig: rig.table.report(rig.phone(other).who, "The cable is out.")],
        "rolls": [lambda rig: rig.do(RollDice("d20"), rig.phone(other))],
    }


IN_A_TRACKER = in_any_game("p2", "p1", add) | {
    "ends a turn": [lambda rig: rig.play("p1=next")],
    "corrects": [lambda rig: rig.correct("players.p1.score", 5)],
    "calls a vote": [lambda rig: rig.do(Call("vote", ALL), rig.phone("p1"))],
    "reveals": [bid, lambda rig: rig.play("p1=3 p3=4")],
    "swaps": [bid, lambda rig: rig.play("p1=3 p3=4"), lambda rig: rig.amend(last_entry(rig), 2)],
    "counts down": [lambda rig: rig.do(CountDown(1))],
    "pauses": [lambda rig: rig.do(PauseClock())],
}
IN_A_TALLY = in_any_game("hero1", "hero2", blow) | {
    "falls": [lambda rig: rig.play("hero2=defeated")],
    "goes over his strength": [lambda rig: rig.play("sauron=3")],
    "corrects": [lambda rig: rig.correct("shadow", 30)],
}


class Control(NamedTuple):
    game: Callable
    panel: str
    way_in: tuple[str, ...]
    label: str
    each: object  # what every press must do


MINUS = Control(tracker, "north", (), "-1", Add("players.p2.score", -1, True))
CONTROLS = {
    "minus": MINUS,
    "jump": Control(tracker, "north", ("By 5",), "+5", Add("players.p2.score", 5, True)),
    "main plus": Control(
        tracker, "table", ("Counters", "Player 2"), "+1", replace(MINUS.each, by=1)
    ),
    "again": Control(tracker, "north", ("Table", "Tools", "Coin"), "Again", RollDice("coin")),
    "tally": Control(tally, "north", (), "3", GiveAnswer("", 3)),
    "main tally": Control(tally, "table", (), "1", GiveAnswer("", 1)),
}
DEEDS = {tracker: IN_A_TRACKER, tally: IN_A_TALLY}
CASES = [(name, deed) for name, control in CONTROLS.items() for deed in DEEDS[control.game]]
CASES.remove(("main tally", "asks for my seat"))  # the main panel only minds it, and lets it go


def ten_presses(rig, hand, key, deeds):
    """Press a key without looking, and return every command of that panel's that was done."""
    done, do = [], rig.table.do

    def watched(caller, command, key=None):
        view = do(caller, command, key)
        if caller == hand.caller:
            done.append(GiveAnswer("", command.answer) if type(command) is GiveAnswer else command)
        return view

    rig.table.do = watched
    for press in range(PRESSES):
        hand.push(key, True)
        rig.wait(0.05)
        hand.push(key, False)
        rig.wait(0.1)
        for deed in deeds if press == 1 else ():
            deed(rig)
            rig.wait()
        rig.wait(APART - 0.15)
    rig.table.do = do
    return done


def pressed(rig, control, deeds):
    hand = control.game(rig, control.panel)
    hand.find(*control.way_in)
    rig.wait(1.1)
    return hand, ten_presses(rig, hand, hand.labels[control.label], deeds)


@pytest.mark.parametrize(("name", "deed"), CASES)
def test_ten_presses_all_count_and_nothing_else_happens(rig, name, deed):
    control = CONTROLS[name]
    hand, done = pressed(rig, control, DEEDS[control.game][deed])
    assert done == [control.each] * PRESSES
    assert control.label in hand.labels


@pytest.mark.parametrize("deed", ["plays", "takes back", "rolls"])
@pytest.mark.parametrize(("way_in", "score"), [((), 101), (("Table",), 102)])
def test_ten_backs_take_back_one_change_or_else_only_leave_a_page(rig, way_in, score, deed):
    hand = tracker(rig, "north")
    for _ in range(2):
        hand.press("+1")
        rig.wait(6)
    hand.find(*way_in)
    rig.wait(1.1)
    ten_presses(rig, hand, Key.BACK, IN_A_TRACKER[deed])
    assert rig.state.players["p2"]["score"] == score


def planted(sight):
    """A notice of a kind that no panel has met, with another command under every finger."""
    if "Bob" not in sight.view.company.people.values():
        return None
    return Page("planted", Banner("Hello"), dict.fromkeys(SOFT_KEYS, soft("Roll", RollDice("d6"))))


@pytest.mark.parametrize("name", CONTROLS)
@pytest.mark.parametrize("waits", [True, False])
def test_a_planted_notice_is_caught_unless_it_waits(rig, monkeypatch, name, waits):
    control = CONTROLS[name]
    plant(monkeypatch)
    if not waits:
        monkeypatch.setattr(bursts, "PAUSE_SECONDS", 0)
    hand, done = pressed(rig, control, DEEDS[control.game]["takes a name"])
    assert (done == [control.each] * PRESSES) == waits
    rig.wait(1)
    assert hand.page.name == "planted"


def test_the_number_follows_the_presses_while_something_waits(rig):
    hand, _ = pressed(rig, MINUS, IN_A_TRACKER["asks for my seat"])
    assert "90" in hand.text


def test_what_has_waited_is_shown_and_ignores_a_press_on_its_way(rig):
    hand, _ = pressed(rig, MINUS, IN_A_TRACKER["reveals"])
    rig.wait(bursts.PAUSE_SECONDS - APART + 0.1)
    hand.tap(hand.labels["OK"])
    assert hand.page.name == "revealed"
    hand.press("OK")
    assert hand.page.name == "counter"


@pytest.mark.parametrize("name", ["minus", "main plus", "tally", "main tally"])
@pytest.mark.parametrize("ending", ["shelves", "starts another", "decides"])
def test_presses_for_a_game_that_has_gone_do_nothing_else(rig, name, ending):
    control = CONTROLS[name]
    verdict = ("winner", "p1") if control.game is tracker else ("shadow", 0)
    deed = {
        "shelves": lambda rig: rig.do(Shelve()),
        "starts another": lambda rig: rig.rematch(),
        "decides": lambda rig: rig.correct(*verdict),
    }
    deeds = [deed["decides"]] * (ending == "starts another") + [deed[ending]]
    hand, done = pressed(rig, control, deeds)
    assert done == [control.each] * 2
    assert not hand.loop.panel._memory.places


def test_presses_that_run_on_past_my_own_winning_blow_start_no_rematch(rig):
    hand = tally(rig, "table")
    rig.correct("shadow", 2)
    rig.wait(2)
    assert len(ten_presses(rig, hand, hand.labels["2"], [])) == 3
    assert rig.state.winner == "heroes"


@pytest.mark.parametrize("secret", [False, True])
def test_a_games_own_page_is_kept_without_its_knowing_unless_it_is_secret(rig, monkeypatch, secret):
    def own_page(sight):
        if sight.state.scene.picking or not sight.solo:
            return None
        needs = Permit("p2", "hand", sight.view.game_id) if secret else None
        return Page("hand", Banner("Ace"), {Key.TOP_LEFT: soft("Take", MINUS.each)}, needs=needs)

    monkeypatch.setattr(choosing, "PLACES", (own_page, *choosing.PLACES))
    hand, done = pressed(rig, MINUS._replace(label="Take"), IN_A_TRACKER["calls a vote"])
    assert done == [MINUS.each] * (2 if secret else PRESSES)
    assert ("Ace" in hand.text) != secret


def test_more_leafs_on_through_the_story_while_others_add_to_it(rig):
    hand = tally(rig, "table")
    for _ in range(24):
        rig.do(GiveAnswer(rig.asked("sauron")[1].id, 1), TABLE)
    hand.menu("Game")
    hand.find("Story", "More", "More")
    blow(rig)
    assert hand.page.screen.corner.startswith("3/")


def plant(monkeypatch):
    monkeypatch.setattr(choosing, "PLACES", (planted, *choosing.PLACES))


def test_nothing_comes_under_a_finger_that_is_leafing(rig, monkeypatch):
    plant(monkeypatch)
    hand = tracker(rig, "table")
    hand.press("Tools")
    rig.wait(1.1)
    pages = int(hand.page.screen.corner.partition("/")[2])
    assert ten_presses(rig, hand, hand.labels["More"], IN_A_TRACKER["takes a name"]) == []
    assert hand.page.screen.corner == f"{PRESSES % pages + 1}/{pages}"


@pytest.mark.parametrize("label", ["Undo", "Redo"])
def test_nothing_comes_under_a_finger_that_is_rewinding(rig, label):
    tally(rig, "north")
    table = rig.panel("table")
    rig.play("hero2=1 " * 12)
    for _ in range(12 * (label == "Redo")):
        rig.undo()
    rig.wait(1.1)
    done = ten_presses(rig, table, table.labels[label], IN_A_TALLY["asks for my seat"])
    # The press just after any change is ignored, since it might have taken that change back.
    assert [type(each).__name__ for each in done] == [label] * (PRESSES - 1)
    rig.wait(1)
    assert table.page.name == "claim"


@pytest.mark.parametrize("name", ["north", "table"])
def test_another_players_slip_does_not_cover_an_idle_pad(rig, name):
    hand = tally(rig, name)
    blow(rig)
    rig.take_back("hero2")
    assert hand.page.name == "ask damage"


def test_a_panel_that_only_watches_tells_of_a_slip(rig):
    tally(rig, "north")
    table = rig.panel("table")
    blow(rig)
    rig.take_back("hero2")
    assert "Took back" in table.text


def test_a_double_press_in_a_tally_counts_once_and_the_pad_shows_it(rig):
    hand = tally(rig, "north")
    hand.tap(hand.labels["3"])
    rig.wait(0.13)
    hand.tap(hand.labels["3"])
    assert rig.state.shadow + rig.state.remainder == 39 and "Entered 3" in hand.text
    hand.press("2")
    assert "Sum 5, last 2" in hand.text
    hand.back()
    hand.press("OK")
    assert "Sum" not in hand.text and "Damage" in hand.text
