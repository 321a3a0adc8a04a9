"""The scoreboard, for one to ten players, for teams and for the table's own counters."""

import pytest
from msgspec.structs import replace

from companion.games.tracker.panel import FACE
from companion.games.tracker.panel.scoreboard import (
    cells,
    draw_board,
    fitted_name,
    labelled,
    seats_by_team,
)
from companion.panel.draw.canvas import Box
from companion.text.messages import ENGLISH
from tests.games.tracker.panel.viewing import begin, has_room_for, with_scene
from tests.panel.draw.specimens import painted, texts, wide
from tests.support.pictures import assert_as_drawn

LIFE = {"life": {"start": 20}}
STEPS = [{"name": "Move"}]
TEAMS = {"red": ["p1", "p3"], "blue": ["p2", "p4"]}


def state_of(rig, players=2, **file):
    return begin(rig, players, 0, **{"counters": LIFE, **file})[0].state


def board(state, clocks=None, timer="", awaited=(), height=45):
    box = Box(0, 10, 128, height)
    return painted(lambda canvas: draw_board(state, clocks or {}, timer, awaited, canvas, box))


def words(*given, **more):
    return " | ".join(filter(None, texts(board(*given, **more))))


def standing(state, *changes):
    """Return the state with the first players' standings changed."""
    old = state.scene.standings
    new = [replace(each, **change) for each, change in zip(old, changes, strict=False)]
    return with_scene(state, standings=(*new, *old[len(new) :]))


def named(state, *names):
    return with_scene(state, names=state.scene.names | dict(zip(state.order, names, strict=False)))


def dialled(state, **by_name):
    """Return the state with some counters changed, each given by its id."""
    dials = state.scene.dials
    changed = dials.mapped(lambda dial: replace(dial, **by_name.get(dial.path.split(".")[-1], {})))
    return with_scene(state, dials=changed)


def shared(count, **more):
    return {f"c{at}": {"each": "table", "start": at, **more} for at in range(count)}


def columns(rig):
    for players in (1, 3, 2):
        state = state_of(rig, players, steps=STEPS)
        yield board(state, awaited=["p2"])
    yield board(state, {"p1": "9:59", "p2": "+0:01"}, "0:30", ["p1"])
    yield board(state, height=44)
    yield board(state, height=43)
    yield board(replace(state, round=0))
    yield board(replace(state, order=("p2", "p1")))
    yield board(standing(state, {"value": None, "initiative": 0}, {"value": -999999}))
    marked = standing(state, {"marks": ("Old", "Low"), "flags": ("King",)}, {"flags": (wide(63),)})
    yield board(marked)
    yield board(marked, {"p2": "9:59"})
    for more in (0, 1):
        yield board(named(state, wide(55 + more), wide(60 + more)))


def rows(rig):
    changes = {"marks": ("Low",)}, {"flags": ("King",)}, {"out": True}, {"value": None}
    for players in (4, 5, 8, 9, 10):
        state = state_of(rig, players, steps=STEPS)
        yield board(state, awaited=["p1", "p4"])
        yield board(standing(state, *changes), dict.fromkeys(state.order, "9:59"))
        if players in (4, 8, 9):
            first = {4: 107, 8: 41, 9: 19}[players]
            yield board(named(state, *map(wide, range(first, first + 4))))
        if players == 4:
            yield board(standing(state, {"marks": (wide(40),)}, {"marks": (wide(41),)}))
    values = ({"value": value} for value in (-999999, 999999, 1111111, 8888888, -111111, -888811))
    yield board(standing(state, *values))
    clocks = {"p1": wide(33), "p2": wide(34), "p3": wide(32)}
    yield board(standing(state, *[{"value": None}] * 3), clocks)


def teams(rig):
    state = state_of(rig, 4, teams=TEAMS)
    yield board(state, awaited=["p3"])
    yield board(state_of(rig, 3, teams={"red": ["p1", "p3"], "blue": ["p2"]}))
    state = state_of(rig, 4, teams=TEAMS, counters={"gold": {"each": "team", "start": 7}})
    yield board(state)
    yield board(state, {"p1": "9:59"})
    yield board(with_scene(state, turn="p1"))
    yield board(standing(state, {"initiative": 0}))
    yield board(standing(state, {"flags": ("King",)}))


def the_tables(rig):
    for count in (3, 4, 5, 8, 10, 9):
        state = state_of(rig, counters=shared(count))
        yield board(state)
    yield board(dialled(state, c4={"mark": "Doomed"}, c1={"flag": True}))
    for left, right in ((46, 20), (47, 20), (60, 20), (60, 40), (20, 47), (40, 60), (70, 70)):
        yield board(dialled(state, c0={"label": wide(left)}, c7={"label": wide(right)}))
    five = dialled(state, **{f"c{at}": {"show": "hidden"} for at in range(5, 9)})
    for id_ in ("c2", "c3"):
        yield board(dialled(five, **{id_: {"label": wide(60)}}))
    state = state_of(rig, counters=shared(3), steps=STEPS)
    yield board(dialled(state, c0={"label": wide(120)}, c1={"label": wide(121), "value": 0}))
    yield board(dialled(state, c0={"label": wide(118)}, c1={"label": wide(119), "value": 0}))
    for more in (0, 1):
        marked = dialled(state, c2={"mark": wide(85 + more)})
        yield board(replace(marked, step=wide(39)))
        yield board(replace(dialled(state, c2={"mark": wide(20)}), step=wide(104 + more)))
    yield board(state, height=44)
    yield board(state, height=43)


@pytest.mark.parametrize("sheet", [columns, rows, teams, the_tables])
def test_the_board_is_drawn_as_it_was_when_somebody_looked(rig, sheet):
    assert_as_drawn(f"scoreboard-{sheet.__name__}", sheet(rig))


def test_the_tables_counters_fill_the_screen_only_while_players_have_nothing_to_show(rig):
    state = state_of(rig, counters=shared(3), steps=STEPS)
    assert words(state) == "Ann leads | Move | C0 | 0 | C1 | 1 | C2 | 2"
    assert words(with_scene(state, turn="p2")) == "Bo | Move | C0 | 0 | C1 | 1 | C2 | 2"
    assert (
        words(dialled(with_scene(state, turn="p2"), c1={"mark": "Doom"}))
        == "Doom | Bo | C0 | 0 | C2 | 2"
    )
    assert (
        words(replace(with_scene(state, steps=()), step=None)) == "Trial | C0 | 0 | C1 | 1 | C2 | 2"
    )
    assert words(state, timer="0:30") == "0:30 (3 others) | Round 1: Move | Ann | Bo"
    assert words(dialled(state, c0={"flag": True})) == "C1 1 (1 other) | Round 1: Move | Ann | Bo"
    assert (
        words(dialled(state, c2={"show": "hidden"})) == "C0 0 (1 other) | Round 1: Move | Ann | Bo"
    )
    others = [with_scene(state, clock=5), with_scene(state, ballot=True)]
    for change in ({"value": 0}, {"marks": ("Low",)}, {"flags": ("King",)}, {"initiative": 0}):
        others.append(standing(state, {}, change))
    assert ["C2" in words(other) for other in others] == [False] * 6


def heading(state, timer=""):
    """Return the heading's left and right."""
    right, left = texts(board(state, timer=timer))[:2]
    return (right, "") if left == "Ann" else (left, right)


def test_the_heading_has_the_step_and_the_tables_counters_and_counts_the_rest(rig):
    state = state_of(rig, counters=LIFE | shared(3), steps=STEPS, rounds=5)
    plain = with_scene(state, steps=())
    assert heading(state) == ("R1/5: Move", "C0 0 (2 others)")
    assert heading(state, "0:30") == ("R1/5: Move", "0:30 (3 others)")
    assert heading(replace(state, phase="Go")) == ("Round 1/5: Go", "C0 0 (2 others)")
    assert heading(replace(state, step=None)) == ("R1/5: over", "C0 0 (2 others)")
    assert heading(plain) == ("C0 0", "C1 1 (1 other)")
    assert heading(plain, "0:30") == ("C0 0", "0:30 (2 others)")
    assert heading(dialled(plain, c2={"show": "hidden"})) == ("C0 0", "C1 1")
    assert heading(dialled(plain, c2={"mark": "Doom"}, c0={"flag": True, "value": 1})) == (
        "Doom 2",
        "C0 (1 other)",
    )
    assert has_room_for(52, lambda w: heading(dialled(plain, c1={"flag": 1, "label": w}))[1])
    assert has_room_for(62, lambda w: heading(dialled(plain, c1={"flag": 1, "mark": w}))[0])


def test_a_heading_gives_up_its_count_before_its_words(rig):
    state = state_of(rig, counters={**LIFE, "gold": {}})
    assert heading(state) == ("Life", "(1 other)")
    assert heading(with_scene(state, main="")) == ("Trial", "(1 other)")
    assert [heading(with_scene(state, main=wide(w)))[1] for w in range(76, 86)] == [
        "(1 other)",
        "(1 other)",
        "(1 other)",
        "(1 other)",
        "(1 other)",
        "(1 other)",
        "...",
        "...",
        "...",
        "...",
    ]
    assert has_room_for(119, lambda word: heading(with_scene(state, main=word))[0])


def test_each_counter_without_a_figure_is_counted_once(rig):
    counters = {
        **LIFE,
        "gold": {},
        "quiet": {"show": "hidden"},
        "king": {"flag": True},
        "fame": {"each": "team"},
        "hull": {"each": "piece"},
    }
    pieces = {id_: {"seat": "p1", "start": {"hull": 2}} for id_ in ("ship", "boat")}
    state = state_of(rig, 4, counters=counters, teams=TEAMS, pieces=pieces)
    assert heading(state) == ("Life", "(3 others)")
    assert words(dialled(state, fame={"show": "big"})) == "(2 others) | Fame | Red | 0 | Blue | 0"


def test_teams_show_their_first_counter_unless_another_is_big(rig):
    counters = {id_: {"each": "team", "start": at} for at, id_ in enumerate(("a", "b", "c"))}
    state = state_of(rig, 4, counters=counters, teams=TEAMS)
    assert words(state) == "(2 others) | A | Red | 0 | Blue | 0"
    assert words(dialled(state, c={"show": "big"})) == "(2 others) | C | Red | 2 | Blue | 2"
    assert words(dialled(state, a={"show": "hidden"}, b={"flag": True})) == "C | Red | 2 | Blue | 2"
    assert words(dialled(state, a={"show": "track"})) == "(2 others) | A | Red | 0 | Blue | 0"
    assert seats_by_team(state) == ["p1", "p3", "p2", "p4"]
    assert seats_by_team(state, ("p4", "p3", "p2", "p1")) == ["p4", "p2", "p3", "p1"]


@pytest.mark.parametrize(("players", "size"), [(3, "2 cards"), (4, "2 cards"), (5, "[2]")])
def test_a_hands_size_is_spelt_out_for_up_to_four(rig, players, size):
    state = state_of(rig, players, counters=shared(1))
    hands = {deck: dict.fromkeys(state.order, (None,)) for deck in "ab"}
    assert words(replace(state, hands=hands)).count(size) == players


def test_more_than_two_players_are_listed_in_the_order_of_play(rig):
    state = replace(state_of(rig, 3), order=("p3", "p1", "p2"))
    assert words(state) == "Life | Cy | 20 | Ann | 20 | Bo | 20"
    assert texts(painted(lambda canvas: FACE.table(state, canvas, Box(0, 0, 128, 45))))[1] == "Cy"


def test_a_headline_is_the_seats_figure_or_else_the_round(rig):
    state = standing(state_of(rig, steps=STEPS), {"value": 0}, {"value": 7})

    def headline(state, seat):
        return ENGLISH.say(FACE.headline(state, seat))

    assert [headline(state, seat) for seat in ("p1", "p2", "table")] == [
        "Life 0",
        "Life 7",
        "Round 1",
    ]
    assert headline(standing(state, {"value": None}), "p1") == "Round 1"
    assert headline(with_scene(state, steps=()), "table") == ""
    assert headline(replace(state, round=0), "table") == ""
    assert has_room_for(54, lambda word: headline(with_scene(state, main=word), "p2"))


def test_a_margin_puts_the_winner_of_two_first(rig):
    def margins(players):
        state = standing(state_of(rig, players), {"value": 0}, {"value": 7})
        won = (replace(state, winner=winner) for winner in ("p1", "p2", "draw"))
        return [ENGLISH.say(FACE.margin(each)) for each in won]

    assert margins(2) == ["Life 0 to 7", "Life 7 to 0", ""]
    assert margins(3) == ["Life 0", "Life 7", ""]
    assert margins(1) == ["Life 0", "", ""]


def test_a_label_gives_way_to_its_value():
    forms = {ENGLISH.say(labelled("Life", 20, width)): width for width in range(40, 10, -1)}
    assert forms == {"Life 20": 30, "Lif. 20": 27, "Li. 20": 22, "L. 20": 18, "20": 11}


def test_a_name_keeps_a_last_number_of_one_or_two_digits():
    assert [fitted_name("Player 10", width) for width in (6, 7, 8, 11, 12, 38, 39)] == [
        "1.",
        "10",
        "10",
        "10",
        "P10",
        "P10",
        "Player 10",
    ]
    assert [fitted_name(name, 24) for name in ("Old orc 7", "Player 100", "Old orcs")] == [
        "O7",
        "P. 100",
        "Old o.",
    ]
    assert fitted_name("12", 7) == "1."


def test_places_run_down_each_column_in_turn():
    assert list(cells(Box(0, 0, 99, 9), 1, 1)) == [(0, 0, 99, 9)]
    assert list(cells(Box(2, 5, 100, 31), 3, 2)) == [
        (2, 5, 48, 15),
        (2, 20, 48, 15),
        (53, 5, 48, 15),
        (53, 20, 48, 15),
    ]
