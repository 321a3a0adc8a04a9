"""Actions, flags, reveals, score pads, teams and armies, on panels."""

import random
import re
import tomllib
from pathlib import Path

import pytest

from companion.devices.port import SOFT_KEYS, Key
from companion.engine.questions import Option
from companion.games.tracker import shipped
from companion.games.tracker.commands import Add, Call
from companion.panel import keytree
from companion.storage.names import LONGEST
from companion.table.people import NameSeat
from tests.games.tracker.keyed import (
    BORDER_WAR,
    as_shipped,
    counter_routes,
    follow,
    turn_to,
    with_armies,
    write,
)
from tests.games.tracker.table import PLUS, file_of, seated

BUILDS = Path(__file__).parents[3] / "hardware" / "builds"
CROWN = {"title": "Crown", "counters": {"life": {}, "monarch": {"flag": True, "only": True}}}


def armies(rig):
    hands = seated(rig, with_armies(as_shipped("skirmish")), "p1=20 p2=30")
    rig.wait(12)
    return hands


def paths_of(rig, seat):
    return {dial.path for dial in rig.state.scene.dials.of_seats(seat)}


def test_every_build_has_the_keys_for_which_presses_are_counted():
    for build in BUILDS.glob("*.toml"):
        for keys in re.findall(r"^keys = .*", build.read_text(), re.MULTILINE):
            assert len(tomllib.loads(keys)["keys"]) == len(SOFT_KEYS) + 1


def test_any_counter_of_twelve_models_is_within_four_presses_on_any_panel(rig):
    table, *pads = armies(rig)
    assert {pad.page.name for pad in pads} == {"counter", "scoreboard"}  # one has the turn
    for hand, seats in ((table, ("p1", "p2")), (pads[0], ("p1",)), (pads[1], ("p2",))):
        routes = counter_routes(hand, most=4)
        for seat in seats:
            assert len(paths_of(rig, seat)) > 48 and paths_of(rig, seat) <= routes.keys()
        follow(hand, routes[f"pieces.{'good' if seats[0] == 'p1' else 'evil'}-11.fate"])
        assert paths_of(rig, seats[0]) <= counter_routes(hand, most=4).keys()


def test_the_last_counter_used_is_within_one_press_on_any_panel(rig):
    table, good, evil = armies(rig)
    for hand, piece in ((table, "evil-3"), (good, "good-7"), (evil, "evil-9")):
        first, second = f"pieces.{piece}.might", f"pieces.{piece}.will"
        for path in (first, second):
            turn_to(hand, path)
            follow(hand, [PLUS])
        assert rig.state.pieces[piece] | {"might": 3, "will": 2} == rig.state.pieces[piece]
        assert first in counter_routes(hand, most=1)
        rig.wait(10)
        resting = hand.page.name == "counter" and hand.page.screen.dial.path == second
        assert resting or second in counter_routes(hand, most=1)


def test_an_action_is_one_press_and_a_closed_one_says_what_it_needs(rig):
    _, pad, _ = seated(rig, BORDER_WAR, "table=2")
    pad.press("Bolster")
    assert "Power 5, Coins 0" in pad.text and "not now" in pad.text
    pad.back()
    assert rig.state.players["p1"]["power"] == 3
    pad.press("OK", "Bolster", "Bolster")
    assert "needs coins >= 1" in pad.text and rig.state.players["p1"]["power"] == 5


def test_the_main_panel_asks_whom_an_action_is_for(rig):
    table, *_ = seated(rig, BORDER_WAR, "table=3")
    table.find("Tools", "Actions", "Trade", "Player 3")
    assert [each["coins"] for each in rig.state.players.values()] == [1, 1, 3]


def test_a_flag_is_turned_in_the_list_and_shows_only_while_it_is_on(rig):
    table, *_ = seated(rig, CROWN, "table=2")
    assert "Monarch" not in table.text
    for name, values in (("Player 1", [1, 0]), ("Player 2", [0, 1]), ("Player 2", [0, 0])):
        table.press("Counters", name, "Monarch")
        assert [each["monarch"] for each in rig.state.players.values()] == values
        assert table.text.partition("Undo")[0].count("Monarch") == sum(values)


def test_a_reveal_says_who_won_what_it_cost_and_why(rig):
    table, *_ = seated(rig, BORDER_WAR, "table=3")
    rig.do(Call("combat", ("p1", "p3")))
    rig.play("p1=3 p1=4 p3=1 p3=2")
    assert "Player 1 wins with 7" in table.text
    assert "Power -3 Regions +1 Player 3 Dial 1 Cards 2 Power -1" in table.text
    table.press("Why")
    assert "dial + cards" in table.text


def test_a_worked_out_counter_has_why_in_place_of_plus(rig):
    table, *_ = seated(rig, BORDER_WAR, "table=2")
    turn_to(table, "players.p2.worth")
    assert "+1" not in table.labels
    table.press("Why")
    assert "coins + power" in table.text


@pytest.mark.parametrize(("number", "presses"), [(0, 1), (7, 3), (43, 4), (-5, 5), (88, 5)])
def test_a_score_takes_few_presses(rig, number, presses):
    _, pad, _ = seated(rig, "low-score", "table=2")
    assert write(pad, number) <= presses and rig.state.scores["p1"] == number


def test_one_panel_fills_a_pad_in_row_by_row_and_mends_slips(rig):
    table = rig.panel("table")
    rig.start("tracker", "table=2", file_of("categories"), seated=False)
    table.press("Play here")
    write(table, 5)
    write(table, 9)
    assert "Player 1" in table.text and "Coins?" in table.text
    table.back()
    for number in (-2, 12, 3, *[0] * 14):
        write(table, number)
    assert "Military 5 -2 Coins 12 3" in table.text
    table.press("Change")
    follow(table, [Key.TOP_LEFT])
    write(table, 6)
    table.press("Done")
    assert rig.state.scores == {"p1": 10, "p2": -1} and rig.waiting == [("table", "winner")]


def test_the_scoreboard_says_how_many_counters_it_leaves_out(rig):
    table, *_ = seated(rig, "life", "table=3")
    assert "(2 others)" in table.text
    rig.do(Add("players.p2.poison", 4))
    table.find("Tools", "All counters")
    assert "Poison 0 4 0" in table.text


def test_teams_stand_together(rig):
    teams = {"odd": ["p1", "p3"], "even": ["p2", "p4"]}
    table, *_ = seated(rig, file_of("toolbox") | {"players": 4, "teams": teams})
    assert re.findall(r"Player (\d)", table.text) == ["1", "3", "2", "4"]
    rig.start("tracker", rules=file_of("team-life"), seated=False)
    rig.do(Add("teams.south.life", -4))
    assert "North 30 South 26" in table.text


def test_ten_seats_fit_from_the_roster_to_the_places(rig):
    table = rig.panel("table")
    rig.start("tracker", "table=10", file_of("low-score"), seated=False)
    assert table.text.count("free") == 10
    table.press("Play here")
    for number, name in enumerate(["Al", "Bo", "Cy", "Di", "Ed", "Fy", "Gu", "Hi", "Io", "Jo"], 1):
        rig.do(NameSeat(f"p{number}", name))
        rig.do(Add(f"players.p{number}.points", max(12, 21 - number)))
    rig.correct("winner", "shared")
    rig.wait(9)
    assert "1. Io 12 1. Jo 12 3. Hi 13" in table.text and "Al 20" in table.text


@pytest.mark.parametrize("players", [3, 4, 7, 10])
def test_the_longest_names_and_scores_fit_every_screen(rig, players):
    rig.wordy = True
    file = BORDER_WAR | {"steps": [{"name": "Count", "enter": ["coins"]}]}
    table, pad, *others = seated(rig, file, f"table={players}")
    seats = [f"p{number}" for number in range(1, len(others) + 2)]
    for seat in seats:
        rig.do(NameSeat(seat, "W" * (LONGEST - len(seat)) + seat))
        rig.do(Add(f"players.{seat}.regions", 400_000))
    assert (table.page.name, pad.page.name) == ("grid", "score pad")
    rig.do(Call("combat", tuple(seats)))
    assert table.page.name == "scoreboard"
    rig.play(" ".join(f"{seat}=1 {seat}={seat[1:]}" for seat in seats))
    assert "wins" in table.text or table.page.name == "revealed"
    rig.correct("winner", "shared")
    assert table.text.count("80000") == players


def test_a_pad_with_actions_shows_the_reminder_and_ends_the_turn(rig):
    steps = [{"name": "Act", "say": "Take two actions.", "turns": True}]
    _, pad, other = seated(rig, BORDER_WAR | {"steps": steps}, "table=2")
    assert "Take two actions." in pad.text
    rig.wait(5)
    pad.press("Trade")
    assert "Coins 3" in pad.text
    pad.press("End turn")
    assert "End turn" in other.labels and pad.labels["Trade"] == other.labels["Trade"]


def test_a_pick_goes_on_without_somebody_or_is_called_off(rig):
    table, *_ = seated(rig, "toolbox", "table=3")
    rig.free("p3")
    table.press("OK", "Later", "Secret pick", "Secret bid", "Start with 2")
    table.press("Stop waiting", "Call it off")
    assert not rig.waiting
    rig.do(Call("bid", ("p1", "p2", "p3")))
    rig.play("p1=4 p2=9")
    table.press("Stop waiting", "Go on without Player 3")
    assert "Player 2 wins with 9" in table.text


def test_the_host_fills_in_for_a_player_who_has_left(rig):
    table, pad, _ = seated(rig, "high-score", "table=2")
    write(pad, 4)
    pad.press("Done")
    table.press("Fill in for", "Player 2")
    write(table, 11)
    table.press("Done")
    assert (rig.state.round, rig.state.scores) == (2, {"p1": 4, "p2": 11})


def play_a_little(hand, rng):
    """Do what the panel asks for, as somebody who has never seen this tracker would."""
    hand.rig.now += 3
    hand.rig.wait(1.1)
    page, labels = hand.page, hand.labels
    onward = [each for each in ("Start clock", "End turn", "Next", "Done", "OK") if each in labels]
    if page.name == "score pad" or (page.name.startswith("ask") and page.name != "ask winner"):
        hand.tap(rng.choice(list(labels.values())[:2]))
    elif onward:
        hand.tap(labels[onward[0]])
    elif page.name == "counter" and "+1" in labels and rng.random() < 0.1:
        hand.tap(PLUS)


def keeps_secrets(id_):
    """Say whether a tracker has roles, decks or secret counters, whose screens are their own."""
    file = as_shipped(id_)
    counters = file.get("counters", {}).values()
    return bool({"roles", "decks"} & file.keys()) or any("secret" in each for each in counters)


@pytest.mark.parametrize("id_", [id_ for id_ in shipped.IDS if not keeps_secrets(id_)])
def test_any_shipped_tracker_is_played_to_its_end_by_keys(rig, id_):
    rng, table = random.Random(id_), rig.panel("table")
    table.find("More", as_shipped(id_)["title"])
    while table.page.name == "ask players":
        table.press(next(iter(table.labels)))
    pads = []
    for seat in rig.table.view().seats:
        pads.append(rig.panel(seat.id))
        pads[-1].find(f"I am {seat.name}")
    for _ in range(150):
        if ("table", "winner") in rig.waiting or rig.state.round > (1 if rig.waiting else 0):
            break
        for pad in pads:
            play_a_little(pad, rng)
    else:
        raise AssertionError(f"It is stuck at: {[(pad.page.name, *pad.labels) for pad in pads]}")
    rig.wait(25)
    if ("table", "winner") not in rig.waiting:
        table.menu("Game")
        table.find("Tools", "End the game")
    while not rig.state.winner:
        table.press(next(iter(table.labels)))
    assert all(pad.page.name in ("verdict", "chores") for pad in pads)


def test_a_column_of_long_names_has_the_room_that_the_other_can_spare(rig):
    table, *_ = seated(rig, "quest")
    rig.play("p1=next")
    rig.wait(9)
    table.press("Go on")
    assert "Heroes need 18 Sauron needs 18" in table.text


def test_the_press_that_only_keeps_the_count_even_says_that_it_confirms():
    keys = keytree.private([Option(n, str(n)) for n in range(6)], None)
    lasts = [list(node.children.values()) for node in keys.values()]
    notes = {(len(last), node.label.note) for last in lasts for node in last}
    assert notes == {(1, "confirm"), (2, "")}
