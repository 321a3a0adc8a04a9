"""Digests and brief stories are in people's databases, so none of these values may change."""

import pytest
from msgspec import Struct

from companion.engine.digests import digest, from_brief, in_brief, picked
from companion.text.messages import Reader, initials, joined, msg, seat_name
from tests.support.games import replay_file
from tests.support.programs import ROOT

ONE = seat_name("p1", "Player 1", numbered=True)


@pytest.mark.parametrize(
    ("record", "digests"),
    [
        ("duel-own-knockout", {0: "1DR6ck/oa", 6: "1qjS66iTY"}),
        ("duel-tracked-wall", {0: "1Tp3bV3am", 3: "19mignu3a", 7: "1w2K0Wz0g"}),
        ("finale-cards-corruption", {0: "1IXNZHzD8", 7: "1O7seoPzs", 14: "1vfzdJd43"}),
        ("finale-tally-remainder", {2: "1xTa/UpQp", 5: "1EknBoI8q"}),
        ("tracker-random-01", {0: "14dWxqA5w", 45: "1RHn+qhnc", 90: "1IEOy9KPr"}),
        ("secrets-random-01", {60: "1tVOdJo1q", 120: "1siDF7qxV"}),
        ("sums-random-01", {0: "1HFOAY3ET", 50: "1sbQc78ZM", 101: "1An+5lA5k"}),
    ],
)
def test_each_games_states_have_the_digests_that_were_stored(record, digests):
    play = replay_file(ROOT / f"tests/records/{record}.json")
    assert {at: digest(play.game.checked_facts(play.until(at).state)) for at in digests} == digests


def test_a_digest_heeds_neither_the_order_of_keys_nor_whether_words_are_a_message():
    assert digest({"a": 1, "b": "Yes"}) == digest({"b": msg("Yes"), "a": 1}) == "1qvKBUwHn"
    assert digest({"a": 2, "b": "Yes"}) != "1qvKBUwHn"


class Spot(Struct):
    x: int
    y: int
    z: int = 0


class Board(Struct):
    turn: int
    king: Spot | None
    pawns: dict[str, Spot]


@pytest.mark.parametrize(
    ("paths", "facts"),
    [
        ((), {}),
        (("turn", "lacking", "lacking.x"), {"turn": 3}),
        (("king",), {"king": Spot(1, 2)}),
        (("king.x", "turn", "king.y"), {"king": {"x": 1, "y": 2}, "turn": 3}),
        (("pawns.y",), {"pawns": {"a": {"y": 5}}}),
        (("pawns",), {"pawns": {"a": Spot(4, 5)}}),
    ],
)
def test_only_the_named_fields_are_picked(paths, facts):
    assert picked(Board(3, Spot(1, 2), {"a": Spot(4, 5)}), paths) == facts


def test_nothing_is_picked_from_inside_a_field_that_is_empty():
    assert picked(Board(3, None, {}), ("king.x",)) == {"king": None}


@pytest.mark.parametrize(
    ("line", "brief", "named"),
    [
        ("Plain.", "Plain.", "Plain."),
        (msg("{who} wins!", who=ONE), "{p1|Player 1} wins!", "Annabel wins!"),
        (
            joined(", ", [2, ONE, ONE, 3]),
            "2, {p1|Player 1}, {p1|Player 1}, 3",
            "2, Annabel, Annabel, 3",
        ),
        ("So {p1|x} {", "So {{p1|x} {{", "So {p1|x} {"),
        (seat_name("p1", "Gandalf"), "Gandalf", "Gandalf"),
        (seat_name("p1", "a{", numbered=True), "a{{", "a{"),
        (seat_name("p1", "a}", numbered=True), "a}", "a}"),
        (seat_name("p1", "", numbered=True), "{p1|}", "Annabel"),
        (initials(ONE), "P1", "P1"),
    ],
)
def test_a_line_in_brief_can_still_be_given_its_players_names(line, brief, named):
    assert in_brief(line) == brief
    assert from_brief(brief) == line
    assert Reader({"p1": "Annabel"}).say(from_brief(brief)) == named
