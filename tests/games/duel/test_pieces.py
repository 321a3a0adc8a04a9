"""The models, the hexes that they stand on, and what the host may correct."""

import pytest

from companion.engine.plots import Gauge
from companion.games.duel import board
from companion.games.duel.game import GAME
from companion.games.duel.pieces import starting_places
from companion.games.duel.rules import Rules, Start
from tests.games.duel.states import duel, public
from tests.games.listings import offered


def test_each_model_is_a_piece_that_everybody_chooses_by():
    gandalf, saruman = GAME.pieces(duel((-1, 2), (3, -2)))
    assert (saruman.path, saruman.seat, saruman.value) == (
        "wizards.saruman.hex",
        "saruman",
        (3, -2),
    )
    assert (gandalf.set_out, gandalf.ends((2, -3))) == ("Put Gandalf on hex -1,2", "From 2,-3")
    assert gandalf.in_state and gandalf.model
    assert not list(GAME.pieces(duel()))


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ((-1, 3), "Move Gandalf 1 N, to -1,2"),
        ((-3, 2), "Move Gandalf 2 SE, to -1,2"),
        ((2, -1), "Move Gandalf 3 SW, to -1,2"),
        ((-1, -2), "Move Gandalf 4 S, to -1,2"),
        ((1, 1), "Put Gandalf on hex -1,2"),
    ],
)
def test_a_model_is_moved_in_a_straight_line_or_else_put_down(start, words):
    assert next(GAME.pieces(duel((-1, 2), (3, -2)))).step(start) == words


@pytest.mark.parametrize(
    ("hex_", "words"),
    [
        ((0, -1), "1 hex north"),
        ((3, -3), "3 hexes north-east"),
        ((-2, 0), "2 hexes north-west"),
        ((1, 1), "1 hex south then 1 hex south-east"),
        ((-3, 1), "1 hex south-west then 2 hexes north-west"),
        ((2, -5), "2 hexes north-east then 3 hexes north"),
        ((1, -4), "1 hex north-east then 3 hexes north"),
        ((-2, 4), "2 hexes south-west then 2 hexes south"),
    ],
)
def test_a_start_on_the_groups_own_board_is_at_most_two_straight_lines_away(hex_, words):
    order = starting_places(duel(rules=Rules(radius=5, start=Start(saruman=hex_))))
    assert order.text == f"Put Saruman {words} of the Palantír, and Gandalf 2 hexes south of it"


@pytest.mark.parametrize(("radius", "count"), [(1, 7), (2, 19), (3, 37), (5, 91)])
def test_a_board_has_every_hex_within_its_radius(radius, count):
    assert len(set(board.hexes(radius))) == count


@pytest.mark.parametrize(
    ("target", "steps"),
    [
        ((1, -3), ["n", "ne", "nw"]),
        ((3, -1), ["ne", "se", "s"]),
        ((2, 0), ["se", "s"]),
        ((-1, 0), ["sw", "nw"]),
        ((2, -3), ["n", "ne"]),
        ((-2, 3), ["s", "sw", "nw"]),
    ],
)
def test_a_push_goes_any_way_that_leads_further_from_the_attacker(target, steps):
    assert board.steps_behind((1, -1), target) == steps


def test_the_host_may_correct_wounds_hexes_and_priority():
    fields = GAME.correctable(duel((1, 1), (1, 0), wounds=(3, 7), rules=Rules(radius=2)))
    assert [(each.path, each.owner, each.value, each.seat) for each in fields] == [
        ("wizards.gandalf.wounds_left", "Gandalf", 3, "gandalf"),
        ("wizards.saruman.wounds_left", "Saruman", 7, "saruman"),
        ("wizards.gandalf.hex", "Gandalf", (1, 1), "gandalf"),
        ("wizards.saruman.hex", "Saruman", (1, 0), "saruman"),
        ("priority", "Turn", "saruman", "table"),
    ]
    hexes = fields[3].options
    assert (offered(fields[0].options), len(hexes)) == ("0 to 99", 17)
    bearings = {each.label: each.bearing for each in hexes if each.bearing is not None}
    assert bearings == {"1,-1": 0, "2,-1": 60, "2,0": 120, "0,1": 240}


@pytest.mark.parametrize(("left", "winner"), [(2, None), (1, None), (0, "gandalf")])
def test_wounds_corrected_to_nothing_decide_the_duel(left, winner):
    after = GAME.correct(duel(), "wizards.saruman.wounds_left", left)
    assert (after.wounds_left, after.winner) == ({"gandalf": 16, "saruman": left}, winner)


def test_history_charts_both_wizards_wounds_by_the_turn():
    assert list(GAME.gauges(Rules(), public(wounds=(3, 7), reveals=4))) == [
        Gauge("Wounds left", "Turn", 4, {"Gandalf": 3, "Saruman": 7}, 16)
    ]


def test_earlier_rounds_are_called_turns():
    assert [GAME.ago(n) for n in (0, 1, 2)] == ["0 turns ago", "Last turn", "2 turns ago"]
