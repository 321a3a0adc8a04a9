"""What a tracker's file means where it says nothing, and what follows from what it says."""

from fractions import Fraction

import msgspec
import pytest

from companion.games.tracker import rules
from companion.games.tracker.documents.files import check_tracker
from tests.games.tracker.validation.support import file_of

BARE = """
counters.b = { carry = { every = 2, to = "a" }, marks = [{ below = 1, say = "A" }] }
decks.d.cards = ["A"]
roles.r = {}
roles.q.count = "rest"
steps = [{ name = "A" }]
"""
SPELT_OUT = """
players = [2, 8]; lowest = false; together = false
counters.b.carry = { every = 2, to = "a", by = 1 }
counters.b.marks = [{ below = 1, say = "A", out = false }]
counters.a = { jump = 5, flag = false, only = false, real = false, secret = false }
decks.d = { cards = ["A"], replace = false }
roles.r.count = 1
roles.q.count = "rest"
steps = [{ name = "A", once = false, wait = true, turns = false, rotate = false }]
"""


def read(text):
    return check_tracker(file_of(text))


def test_a_key_that_is_left_out_means_what_the_manual_says_and_stays_left_out():
    assert read(BARE) == read(SPELT_OUT)
    assert msgspec.json.decode(msgspec.json.encode(read(BARE))) == file_of(BARE)


@pytest.mark.parametrize(
    ("keys", "is_scored", "low", "high"),
    [
        ("", False, 0, 999_999),
        ("", True, -999_999, 999_999),
        ("min = 0, max = 7", True, 0, 7),
        ("min = -2", False, -2, 999_999),
        ("flag = true", True, 0, 1),
        ('start = "ask"', True, 0, 999_999),
        ('carry = { every = 2, to = "a" }', True, 0, 999_999),
        ('each = "table"', True, 0, 999_999),
        ("value = 0", False, -999_999, 999_999),
    ],
)
def test_a_counters_range(keys, is_scored, low, high):
    file = f'score = "{"B" if is_scored else "-b"}"; counters.b = {{ {keys} }}'
    assert read(file).ranges()["b"] == range(low, high + 1)


def test_a_counters_starts():
    assert rules.Counter().starts == range(1_000_000)
    assert rules.Counter(start="Ask").starts == range(1000)
    assert rules.Counter(start="ask", min=2, max=7).starts == range(2, 8)


def test_a_vote_needs_two_seats_and_any_other_pick_one():
    picks = read(
        'teams.n = ["p3", "p2"]; picks.k = { fields.n = [0, 1], for = "n" }; '
        'picks.v = { fields.n = [0, 1], for = ["N", "p9"], reveal = "totals" }'
    )
    assert [picks.callable_picks(seats) for seats in (1, 2, 3, 4)] == [
        {},
        {"k": 1},
        {"k": 1, "v": 2},
        {"k": 1, "v": 2},
    ]
    assert picks.seats_for("n", 4) == ("p2", "p3")
    assert picks.seats_for(None, 2) == ("p1", "p2")


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ((2, 4), [2, 3, 4]),
        (("a", "b"), ["a", "b"]),
        ("players", [f"p{number}" for number in range(1, 11)]),
        (rules.FromHand("d"), []),
    ],
)
def test_what_a_field_offers(field, values):
    assert list(rules.values_of(field)) == values


def test_a_label_is_made_from_an_id():
    assert rules.label_of("war-points_VP") == "War points VP"
    assert rules.label_of("a", "gold") == "gold"


def test_a_percentage_is_exact():
    assert rules.share("33.5 %") == Fraction(67, 200)
