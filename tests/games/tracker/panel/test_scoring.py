"""The score pad, the grid of counters, and the places at the end."""

from msgspec.structs import replace

from companion.games.tracker.commands import Add
from companion.games.tracker.panel import grid, places
from companion.panel.draw.screens import Banner
from companion.panel.page import back
from companion.text.messages import ENGLISH
from tests.games.tracker.keyed import _covers
from tests.games.tracker.panel.viewing import begin, has_room_for, with_scene
from tests.panel.draw.specimens import wide


def pad(rig, players=2, pads=1, say="", ids=("birds", "eggs"), **first):
    counters = {id_: {} for id_ in ids} | {ids[0]: first}
    steps = [{"name": "Count", "enter": list(ids), "say": say}]
    return begin(rig, players, pads, counters=counters, steps=steps, score=list(ids))


def write(viewer, *numbers):
    for number in numbers:
        about = viewer.page.about
        while viewer.page.about == about:
            labels = viewer.keys.split(" | ")
            named = [label for label in labels if _covers(label, number)]
            viewer.press(*named[-1:] or ["Other" if "Other" in labels else "Below 0"])
    return viewer


def test_a_pad_asks_for_each_number_and_then_shows_the_grid(rig):
    _, ann = pad(rig, say="Count up.")
    assert ann.seen == ("score pad", "1/2 | Ann | Count up. Birds?", "0-9 | 10-49 | Other | Keep 0")
    assert ann.commands("Keep 0") == []
    assert write(ann, 7).seen == (
        "score pad",
        "2/2 | Ann | Birds: 7 entered. Eggs?",
        "0-9 | 10-49 | Other | Keep 0",
    )
    assert write(ann, 12).seen == (
        "grid",
        "Ann | Bo | Birds | 7 | 0 | Eggs | 12 | 0 | Total | 19 | 0",
        "Done | Change | Tools | -",
    )
    assert ann.back().keys.endswith("Keep 12")
    assert write(ann, 5).state.players["p1"] == {"birds": 7, "eggs": 5}
    assert ann.press("Change").seen == ("branches", "Change which?", "Birds (7) | Eggs (5) | - | -")
    assert ann.press("Birds").seen == (
        "score pad",
        "1/2 | Ann | Eggs: 5 entered. Birds?",
        "0-9 | 10-49 | Other | Keep 7",
    )
    assert write(ann, 7).press("Done").seen == (
        "grid",
        "Ann | Bo | Birds | 7 | 0 | Eggs | 5 | 0 | Total | 12 | 0",
        "- | Counters | Tools | -",
    )


def test_a_number_is_written_only_over_the_one_that_was_shown(rig):
    _, ann = pad(rig, start=3, min=0, max=10)
    assert ann.keys == "0-9 | 10 | - | Keep 3"
    assert ann.commands("10") == [Add("players.p1.birds", 7, before=3)]


def test_the_keys_offer_only_numbers_that_the_counter_can_hold(rig):
    _, ann = pad(rig)
    assert ann.press("Other").keys == "50-99 | 100-9999 | Below 0 | -"
    assert ann.press("Below 0").keys == "-9 to -1 | -49 to -10 | -99 to -50 | -9999 to -100"
    assert ann.back().press(1).keys == "100-199 | 200-499 | 500-999 | 1000-9999"
    assert ann.back().back().press(0).keys == "0-2 | 3-4 | 5-7 | 8-9"
    assert ann.back().press(1).keys == "10-19 | 20-29 | 30-39 | 40-49"
    assert pad(rig, min=-10, max=100)[1].press("Other").keys == "50-99 | 100 | Below 0 | -"
    assert pad(rig, min=-9, max=49)[1].keys == "0-9 | 10-49 | -9 to -1 | Keep 0"
    assert pad(rig, min=5, start=5, max=99)[1].keys == "5-9 | 10-49 | 50-99 | Keep 5"


def test_the_host_fills_in_the_free_seats_row_by_row_and_then_for_the_absent(rig):
    table, _ = pad(rig, 3)
    assert table.words == "1/2 | Bo | Birds?"
    assert write(table, 1).words == "1/2 | Cy | Bo: 1 entered. Birds?"
    assert write(table, 2).words == "2/2 | Bo | Cy: 2 entered. Eggs?"
    assert write(table, 3, 4).seen == (
        "grid",
        "Ann | Bo | Cy | Birds | 0 | 1 | 2 | Eggs | 0 | 3 | 4 | Total | 0 | 4 | 6",
        "Done | Change | Tools | -",
    )
    assert (
        table.press("Change").keys == "Bo: Birds (1) | Cy: Birds (2) | Bo: Eggs (3) | Cy: Eggs (4)"
    )
    assert table.back().press("Done").seen == (
        "grid",
        "Ann | Bo | Cy | Birds | 0 | 1 | 2 | Eggs | 0 | 3 | 4 | Total | 0 | 4 | 6",
        "Fill in for | Tools | Undo (Cy's Count) | -",
    )
    assert table.press("Fill in for").keys == "Ann | - | - | -"
    assert table.press("Ann").words == "1/2 | Ann | Cy: 4 entered. Birds?"
    assert write(table, 1, 1).press("Done").state.round == 2


def test_back_gives_up_filling_in_for_another(rig):
    table, *_ = pad(rig, pads=2, ids=("birds",))
    assert table.press("Fill in for", "Bo").words == "R1 | Bo | Birds?"
    assert table.back().page.name == "grid"


def test_a_pad_with_many_rows_checks_only_its_own_column(rig):
    def names(ids):
        return write(pad(rig, ids=ids)[1], *[0] * len(ids)).page.screen.names

    assert (names("abc"), names("abcd")) == (["Ann", "Bo"], ["Ann"])


def test_secret_rows_are_filled_in_apart(rig):
    _, ann = pad(rig, secret=True)
    assert write(ann, 0).seen == (
        "grid",
        "Ann | Bo | Eggs | 0 | 0",
        "Done | Change | Secrets (to fill in) | -",
    )
    assert pad(rig, ids=("birds",), secret=True)[1].keys == "Done | - | Secrets (to fill in) | -"


def test_long_names_are_cut_on_a_score_pad(rig):
    def changes(label="A", side="Ann"):
        steps = [{"name": "Count", "enter": ["a"]}]
        file = {"counters": {"a": {"label": label}}, "sides": [side, "Bo"], "steps": steps}
        return write(begin(rig, pads=0, **file)[0], 0, 0).press("Change").keys

    assert has_room_for(120, lambda word: pad(rig, label=word)[1].page.screen.prompt)
    assert has_room_for(30, changes)
    assert has_room_for(26, lambda word: changes(side=word))


def test_the_grid_has_a_row_for_each_counter_that_somebody_has(rig):
    counters = {
        "life": {"start": 5},
        "king": {"flag": True},
        "spy": {"flag": True},
        "fame": {"each": "team", "start": 2},
        "doom": {"each": "table"},
        "damage": {"each": "rival"},
    }
    teams = {"red": ["p1"], "blue": ["p2"]}
    (table,) = begin(rig, pads=0, counters=counters, teams=teams, score="life + 1")
    table.add("teams.blue.fame", 1).add("players.p2.spy", 1)
    assert [tuple(row) for row in ENGLISH.read(grid.of_everybody(table.state))] == [
        ("Life", {"p1": 5, "p2": 5}, None),
        ("Damage from Bo", {"p1": 0}, "p2"),
        ("Fame", {"p1": 2, "p2": 3}, None),
        ("Spy", {"p2": 1}, None),
        ("Damage from Ann", {"p2": 0}, "p1"),
        ("Total", {"p1": 6, "p2": 6}, None),
    ]


def test_each_rivals_counter_has_rows_of_its_own(rig):
    (table,) = begin(rig, 3, 0, counters={id_: {"each": "rival"} for id_ in "ab"})
    rows = ENGLISH.read(grid.of_everybody(table.state))
    assert [(row.label, *row.values) for row in rows] == [
        ("A from Bo", "p1", "p3"),
        ("A from Cy", "p1", "p2"),
        ("B from Bo", "p1", "p3"),
        ("B from Cy", "p1", "p2"),
        ("A from Ann", "p2", "p3"),
        ("B from Ann", "p2", "p3"),
    ]


def leafed(table, rows):
    """Return each page of a grid of those rows."""
    screens = []
    while True:
        page = grid.page(table.sight, table.state, rows, {}, back())
        if page.screen in screens:
            return screens
        screens.append(page.screen)
        table.do(*(act for key in page.keys.values() for act in key.acts))


def test_a_grid_leafs_down_and_then_across(rig):
    (table,) = begin(rig, 10, 0, counters={"life": {}})

    def pages(players, count, value=1):
        values = {f"p{n + 1}": value for n in range(players)}
        shown = leafed(table, [grid.Row(str(at), values) for at in range(count)])
        return [
            (s.corner, " ".join(s.names), "".join(r for r, _ in s.rows), s.column) for s in shown
        ]

    assert pages(0, 0) == [("", "", "", 66)]
    assert pages(2, 4) == [("", "Ann Bo", "0123", 33)]
    assert pages(5, 9) == [
        ("1/3", "Ann Bo Cy Dee Ed", "0123", 17),
        ("2/3", "Ann Bo Cy Dee Ed", "4567", 17),
        ("3/3", "Ann Bo Cy Dee Ed", "8", 17),
    ]
    assert pages(7, 5) == [
        ("1/4", "Ann Bo Cy Dee", "0123", 17),
        ("2/4", "Ann Bo Cy Dee", "4", 17),
        ("3/4", "Ed Flo Gus", "0123", 17),
        ("4/4", "Ed Flo Gus", "4", 17),
    ]
    assert pages(10, 1) == [
        ("1/2", "Ann Bo Cy Dee Ed", "0", 17),
        ("2/2", "Flo Gus Hal Ivy Jo", "0", 17),
    ]
    assert pages(5, 1, 888) == [("", "Ann Bo Cy Dee Ed", "0", 18)]
    assert pages(5, 1, -888) == [("1/2", "Ann Bo Cy", "0", 23), ("2/2", "Dee Ed", "0", 23)]
    assert pages(7, 1, 111111) == [
        ("1/3", "Ann Bo Cy", "0", 27),
        ("2/3", "Dee Ed Flo", "0", 27),
        ("3/3", "Gus", "0", 27),
    ]
    assert pages(3, 1, 111888) == [("", "Ann Bo Cy", "0", 30)]
    assert pages(4, 1, 8888) == [("1/2", "Ann Bo", "0", 33), ("2/2", "Cy Dee", "0", 33)]
    assert pages(7, 1, -888888) == [
        ("1/4", "Ann Bo", "0", 38),
        ("2/4", "Cy Dee", "0", 38),
        ("3/4", "Ed Flo", "0", 38),
        ("4/4", "Gus", "0", 38),
    ]


def test_a_rivals_row_keeps_the_rival(rig):
    (table,) = begin(rig, pads=0, counters={"life": {}}, sides=[wide(50), "Bo"])

    def label(text, rival):
        (screen,) = leafed(table, [grid.Row(text, {"p1": 1, "p2": 2}, rival)])
        return table.sight.say(screen.rows[0][0])

    assert [label(wide(width), "p2") for width in (60, 61)] == [wide(60), "From Bo"]
    assert label(wide(61), None) == wide(61)
    assert label(wide(61), "p1") == "From Nim"


def test_a_rivals_row_falls_back_on_initials_however_narrow_it_is(rig):
    (table,) = begin(rig, 5, 0, counters={"life": {}}, sides=["Wimmer", "Bo", "Cy", "Dee", "Ed"])
    (screen,) = leafed(table, [grid.Row(wide(61), dict.fromkeys(table.state.order, 888), "p1")])
    assert table.sight.say(screen.rows[0][0]) == "From Wim"


def test_the_places_are_given_once_the_game_is_won(rig):
    (table,) = begin(
        rig, 3, 0, counters={"gold": {"start": {"p1": 0, "p2": 7, "p3": 7}}}, score="gold"
    )
    state = table.state
    won = replace(state, winner="p2")
    assert ENGLISH.read(places.notes(won, "p1", None)) == ("1. Bo: 7", "1. Cy: 7", "3. Ann: 0")
    assert places.notes(state, "p1", "next") == places.notes(state, "p1", "winner") == ()
    tied = replace(with_scene(state, say="Most gold wins."), ending="Time!")
    assert places.notes(tied, "p1", "winner") == ("Time!", "Most gold wins.")
    assert places.notes(replace(tied, step="Move"), "p1", "winner") == ("Time!",)
    banner = Banner("Bo wins", "Above", "Below")
    assert places.ending(won, banner).placings == [(1, "Bo", 7), (1, "Cy", 7), (3, "Ann", 0)]
    for change in ({"score": None}, {"place": None}):
        standings = tuple(replace(each, **change) for each in state.scene.standings)
        assert places.ending(with_scene(won, standings=standings), banner) is banner
