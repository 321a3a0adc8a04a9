"""A counter's page, and how long a panel stays turned to it."""

import pytest

from companion.games.tracker.commands import Add
from companion.games.tracker.panel import counters
from companion.games.tracker.panel.dialling import (
    Burst,
    Dialling,
    dialled,
    dialling_in,
    let_go,
    to_the_board,
    turn_to,
)
from companion.panel.memory import Memory
from tests.games.tracker.panel.viewing import begin, has_room_for
from tests.panel.draw.specimens import CORNERS

LIFE = {"life": {"start": 20, "max": 22}, "gold": {"jump": 1}}
FIVE = {id_: {"jump": 1} for id_ in "abcde"}


def turned(viewer, path):
    return viewer.do(turn_to(path))


def test_a_panel_remembers_the_counter_before_this_one():
    memory = turn_to("a", larger=True)(Memory(100, None))
    assert dialling_in(memory)[:6] == ("a", None, 108, True, True, None)
    memory = turn_to("b")(turn_to("b")(dialled(memory, burst=Burst("a", 0, 1, 102))))
    assert dialling_in(memory)[:6] == ("b", "a", 108, True, False, None)
    assert dialling_in(to_the_board(memory))[:6] == ("b", "a", 108, False, False, None)
    assert dialling_in(let_go(turn_to("b", True)(memory)))[:6] == ("b", "a", 0, False, False, None)
    assert dialling_in(Memory(0, None))[:6] == (None, None, 0, False, False, None)


def test_a_burst_ends_at_its_moment_and_wakes_the_panel():
    dialling = Dialling(until=9, burst=Burst("a", 0, 1, 5))
    assert [bool(dialling.burst_at(now)) for now in (4.9, 5, 5.1)] == [True, False, False]
    assert (dialling.deadlines, Dialling(until=9).deadlines) == ((9, 5), (9,))


def test_a_pad_rests_on_its_first_plain_counter(rig):
    odd = {"king": {"flag": True}, "sum": {"value": "1 + 1"}, "quiet": {"show": "hidden"}}
    table, ann, _ = begin(rig, counters=odd | LIFE)
    assert counters.dial_on_show(table.sight, table.state) is None
    assert ann.page.screen.dial.path == "players.p1.life"
    assert turned(ann, "players.p1.gold").at(60).page.screen.dial.path == "players.p1.gold"
    assert begin(rig, counters=odd)[1].seen == (
        "counter",
        "King | Off | Ann",
        "Go to | Sum | Off [repeats] | On [repeats]",
    )


def test_a_pad_steps_through_a_few_counters_and_then_to_the_board(rig):
    table, ann, _ = begin(rig, counters={**LIFE, "doom": {"each": "table"}})
    assert ann.seen == ("counter", "Life | 20 | Ann", "By 5 | Gold | -1 [repeats] | +1 [repeats]")
    assert ann.press("Gold").seen == (
        "counter",
        "Gold | 0 | Ann",
        "Go to | Doom | -1 [repeats] | +1 [repeats]",
    )
    assert ann.press("Doom").seen == (
        "counter",
        "Doom | 0 | Ann",
        "By 5 | Table | -1 [repeats] | +1 [repeats]",
    )
    assert ann.press("Table").page.name == "scoreboard"
    assert turned(ann, "players.p2.life").seen == (
        "counter",
        "Bo: Life | 20 | Ann",
        "By 5 | Gold | -1 [repeats] | +1 [repeats]",
    )
    assert turned(table, "players.p2.gold").seen == (
        "counter",
        "Bo: Gold | 0",
        "Go to | Table | -1 [repeats] | +1 [repeats]",
    )
    assert turned(table, "table.doom").seen == (
        "counter",
        "Doom | 0",
        "By 5 | Table | -1 [repeats] | +1 [repeats]",
    )
    assert table.back().page.name == "scoreboard"
    assert turned(ann, "players.p1.gold").press("Go to").words == "Ann"


def test_a_shared_counters_list_is_the_pads_own_and_anothers_is_theirs(rig):
    table, ann, _ = begin(rig, counters={"gold": {"jump": 1}, "doom": {"each": "table", "jump": 1}})
    assert turned(ann, "table.doom").press("Go to").words == "Ann"
    assert turned(ann.back(), "players.p2.gold").press("Go to").words == "Bo"
    assert turned(table, "table.doom").press("Go to").words == "Table"


def test_more_than_four_counters_have_a_list_and_a_key_to_the_one_before(rig):
    assert begin(rig, counters=dict(list(FIVE.items())[:4]))[1].keys.startswith("Go to | B |")
    _, ann, _ = begin(rig, counters=FIVE)
    assert ann.keys.startswith("Table | Go to |")
    assert turned(turned(ann, "players.p1.b"), "players.p1.c").keys.startswith("B | Go to |")
    assert ann.press("B").keys.startswith("C | Go to |")


def test_the_larger_step_lasts_while_it_is_used(rig):
    _, ann, _ = begin(rig, counters=LIFE)
    assert ann.commands("-1") == [Add("players.p1.life", -1, burst=True)]
    assert ann.press("By 5").keys == "By 1 | Go to | -5 [repeats] | +5 [repeats]"
    assert ann.at(7.9).press("-5").words == "Life | 15 | 20 -5 = 15"
    assert ann.at(12.89).keys.startswith("By 1")
    assert ann.at(12.9).keys.startswith("By 5")
    assert ann.at(13).keys.startswith("By 5")
    assert ann.press("By 5", "By 1", "-1").keys.startswith("By 5")
    _, ann, _ = begin(rig, counters={"life": {"jump": 2}})
    assert ann.press("By 2", "+2").keys.startswith("By 1")


def test_quick_presses_are_summed_until_a_pause(rig):
    _, ann, _ = begin(rig, counters=LIFE)
    assert ann.press("-1", "-1", "-1", "+1").page.screen.notes == ("20 -2 = 18", "-2")
    assert dialling_in(ann.memory).burst == ("players.p1.life", 20, -2, 1003.0)
    assert ann.at(1).press("+1", "+1").page.screen.notes == ("Ann", "Ann")
    assert ann.at(9).press("+1").page.screen.notes == ("20 +1 = 21", "+1")
    assert ann.press("+1", "+1").words == "Life stops at 22 | 22 | Cut short"
    assert ann.press("Gold").words == "Gold | 0 | Ann"
    assert ann.press("+1").page.screen.notes == ("0 +1 = 1", "+1")
    assert ann.at(20).page.screen.notes == ("Ann", "Ann")


def test_a_burst_on_one_counter_says_nothing_on_another(rig):
    _, ann, _ = begin(rig, counters=LIFE)
    ann.press("+1", "+1", "+1")
    for path in ("players.p1.gold", "players.p2.life"):
        page = counters.page(ann.sight, ann.state, ann.state.scene.dials.at(path))
        assert page.screen.notes == ("Ann", "Ann")
        _, pressed = page.keys[CORNERS[3]].acts
        assert dialling_in(pressed(ann.memory)).burst[:3] == (path, page.screen.dial.value, 1)


def test_a_remainder_counts_its_presses_and_a_flag_counts_none(rig):
    file = {"bits": {"carry": {"every": 3, "to": "gold"}}, "gold": {}, "king": {"flag": True}}
    _, ann, _ = begin(rig, counters=file)
    assert ann.press("+1", "+1", "+1", "+1").page.screen.notes[1] == "+4"
    assert turned(ann, "players.p1.king").press("On", "On").seen == (
        "counter",
        "King | On | Ann",
        "Go to | Table | Off [repeats] | On [repeats]",
    )
    assert ann.commands("Off") == [Add("players.p1.king", -1, burst=True)]
    assert turned(ann, "players.p1.gold").page.screen.flags == ("King",)
    assert turned(ann, "players.p2.gold").page.screen.flags == ()


def test_a_sum_has_why_instead_of_steps(rig):
    _, ann, _ = begin(rig, counters={**LIFE, "worth": {"value": "life + gold"}})
    assert turned(ann, "players.p1.worth").keys == "Go to | Table | - | Why"
    assert ann.press("Why").words == "Why | Worth: life + gold = 20, as | life is 20, gold is 0."


def test_the_note_is_the_time_or_else_the_step(rig):
    table, *_ = begin(rig, counters=LIFE, steps=[{"name": "Move"}])
    assert turned(table, "players.p1.life").page.screen.notes == ("R1: Move", "Round 1")
    table, *_ = begin(rig, counters=LIFE, clock=2, steps=[{"name": "Move", "turns": True}])
    table.press("Start clock")
    assert turned(table, "players.p1.life").page.screen.notes == ("2:00",)
    assert turned(table, "players.p2.life").page.screen.notes == ("R1: Move", "Round 1")


def army(rig, **start):
    counters = {id_: {"each": "piece"} for id_ in start} | {"hit": {"each": "piece", "flag": True}}
    pieces = {id_: {"seat": "p1", "start": {**start, "hit": 0}} for id_ in ("orc", "elf")}
    table, ann = begin(rig, pads=1, counters=counters | {"king": {"flag": True}}, pieces=pieces)
    return table.add("players.p1.king", 1), ann


def test_a_pieces_counters_are_side_by_side_but_for_flags_that_are_off(rig):
    _, ann = army(rig, hull=9, fuel=0)
    assert turned(ann, "pieces.orc.hull").seen == (
        "counter",
        "Orc | Hull | 9 | Fuel | 0 | Ann",
        "Table | Go to | -1 [repeats] | +1 [repeats]",
    )
    assert turned(ann, "pieces.orc.hit").words == "Orc | Hull | 9 | Fuel | 0 | Hit | Off | Ann"
    assert (
        turned(ann.press("On"), "pieces.orc.fuel").words
        == "Orc | Hull | 9 | Fuel | 0 | Hit | On | Ann"
    )
    _, ann = army(rig, hull=9)
    assert turned(ann, "pieces.orc.hull").words == "Orc: Hull | 9 | Ann"
    assert turned(ann, "pieces.orc.hit").words == "Orc | Hull | 9 | Hit | Off | Ann"


@pytest.mark.parametrize(
    ("start", "by", "offered"), [(9, 0, False), (10, 0, True), (9, 1, True), (10, -9, True)]
)
def test_a_piece_has_a_larger_step_only_from_twice_its_size(rig, start, by, offered):
    _, ann = army(rig, hull=start)
    if by:
        ann.add("pieces.orc.hull", by)
    assert turned(ann, "pieces.orc.hull").keys.startswith("By 5") is offered


def test_the_onward_key_names_the_next_piece_or_the_next_counter_of_this_one(rig):
    counters = {id_: {"each": "piece"} for id_ in ("hull", "fuel")}
    pieces = {id_: {"seat": "p1", "start": {"hull": 1, "fuel": 1}} for id_ in ("orc", "elf")}
    _, ann = begin(rig, pads=1, counters=counters, pieces=pieces)
    assert [ann.keys.split(" | ")[1], *(ann.press(1).keys.split(" | ")[1] for _ in "abc")] == [
        "Fuel",
        "Elf",
        "Fuel",
        "Table",
    ]


def test_a_rivals_counter_has_a_title_that_keeps_both_players(rig):
    table, ann = begin(rig, pads=1, counters={"damage": {"each": "rival"}, **LIFE})
    screen = turned(table, ann.page.screen.dial.path).page.screen
    assert (screen.title, screen.brief) == ("Ann: Damage from Bo", "Ann: From Bo")
    assert turned(table, "players.p1.life").page.screen.brief == ""


def test_long_names_are_cut_on_a_counters_page(rig):
    def page(label="B", side="Ann", count=2, viewer=1, at="a"):
        file = {id_: {"jump": 1} for id_ in "abcde"[:count]} | {"b": {"label": label, "jump": 1}}
        shown = begin(rig, pads=1, counters=file, sides=[side, "Bo"])[viewer]
        return turned(turned(shown, "players.p1.b"), f"players.p1.{at}")

    assert has_room_for(84, lambda word: page(word).keys)
    assert has_room_for(84, lambda word: page(word, count=5).keys)
    assert has_room_for(48, lambda word: page(side=word, viewer=0).page.screen.title)
    assert has_room_for(108, lambda word: page(word, viewer=0, at="b").page.screen.title)
