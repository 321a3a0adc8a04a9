"""Every limit on a tracker, at its boundary and one past it."""

import pytest

from companion.games.tracker.validation import work
from tests.games.tracker.validation.support import verdict

GO = {"name": "Go"}


def many(number, each, stem="x"):
    return {f"{stem}{at}": each for at in range(number)}


def counter(**keys):
    return {"counters": {"b": keys}}


def field(*values):
    return {"picks": {"k": {"fields": {"n": list(values)}}}}


def steps(**keys):
    return {"steps": [GO, GO | keys], "decks": {"d": {"cards": ["A"]}}}


def teams(number):
    return {"teams": {f"t{at}": [f"p{at % 10 + 1}"] for at in range(number)}}


def linked(number):
    """Return counters of which the last sets off so many additions, from 189 up."""
    counters = {"c0": {}} | {f"c{at}": {"also": {f"c{at - 1}": 1}} for at in range(1, 19)}
    also = {f"c{at}": 1 for at in range(19)} | many(number - 190, 1)
    return {"counters": counters | many(11, {}) | {"last": {"also": also}}}


def cells(number):
    """Return ten players' counters, with so many cells in all."""
    counters = many(22, {"each": "rival"}) | many(number - 1990, {"each": "table"}, "y")
    return {"players": 10, "counters": counters}


def dealt(number):
    decks = many(5, {"cards": ["A"], "each": "player"}) | {"d": {"cards": ["A"]}}
    deals = [GO | {"deal": many(5, 99)}, GO | {"deal": {"d": number - 4950}}]
    return {"players": 10, "decks": decks, "steps": deals}


SHAPE = "must be"
LIMITS = {
    "title": (80, lambda n: {"title": "a" * n}, SHAPE),
    "shortest title": (-1, lambda n: {"title": "a" * -n}, SHAPE),
    "about": (400, lambda n: {"about": "a" * n}, SHAPE),
    "like": (80, lambda n: {"like": "a" * n}, SHAPE),
    "name": (60, lambda n: counter(label="a" * n), SHAPE),
    "shortest name": (-1, lambda n: counter(label="a" * -n), SHAPE),
    "players": (10, lambda n: {"players": n}, SHAPE),
    "fewest players": (-1, lambda n: {"players": -n}, SHAPE),
    "long range of players": (2, lambda n: {"players": [2] * n}, SHAPE),
    "short range of players": (-2, lambda n: {"players": [2] * -n}, SHAPE),
    "least players": (3, lambda n: {"players": [n, 3]}, "smaller number first"),
    "sides": (10, lambda n: {"sides": ["a"] * n}, SHAPE),
    "score": (64, lambda n: {"score": [1] * n}, SHAPE),
    "sum": (200, lambda n: {"score": "1" * n}, SHAPE),
    "shortest sum": (-1, lambda n: {"score": "1" * -n}, SHAPE),
    "number": (999_999, lambda n: counter(max=n), SHAPE),
    "lowest number": (999_999, lambda n: counter(min=-n), SHAPE),
    "jump": (-1, lambda n: counter(jump=-n), SHAPE),
    "marks": (20, lambda n: counter(marks=[{"say": "A", "below": 1}] * n), SHAPE),
    "phases": (64, lambda n: steps(turns=["a"] * n), SHAPE),
    "fewest phases": (-1, lambda n: steps(turns=["a"] * -n), SHAPE),
    "die": (1000, lambda n: steps(roll=n), SHAPE),
    "smallest die": (-2, lambda n: steps(roll=-n), SHAPE),
    "deal": (99, lambda n: steps(deal={"d": n}), SHAPE),
    "smallest deal": (-1, lambda n: steps(deal={"d": -n}), SHAPE),
    "ending": (400, lambda n: {"endings": [{"when": 1, "say": "a" * n}]}, SHAPE),
    "shortest ending": (-1, lambda n: {"endings": [{"when": 1, "say": "a" * -n}]}, SHAPE),
    "counters": (63, lambda n: {"counters": many(n, {})}, "64 counters at most, not 65"),
    "pieces": (200, lambda n: {"pieces": many(n, {"seat": "p1"})}, "200 pieces at most"),
    "picks": (32, lambda n: {"picks": many(n, {"fields": {"n": "players"}})}, "32 picks at most"),
    "actions": (64, lambda n: {"actions": many(n, {"reset": ["a"]})}, "64 actions at most"),
    "teams": (10, teams, "10 teams at most"),
    "steps": (64, lambda n: {"steps": [GO] * n}, "64 steps at most"),
    "endings": (32, lambda n: {"endings": [{"when": 1, "say": "A"}] * n}, "32 endings at most"),
    "decks": (32, lambda n: {"decks": many(n, {"cards": ["A"]})}, "32 decks at most"),
    "roles": (64, lambda n: {"roles": many(n, {})}, "64 roles at most"),
    "fewest roles": (-8, lambda n: {"roles": many(-n, {})}, "come to 7 for 8 players; add some"),
    "fields": (6, lambda n: {"picks": {"k": {"fields": many(n, "players")}}}, "7 fields; give 1"),
    "fewest fields": (-1, lambda n: {"picks": {"k": {"fields": many(-n, "players")}}}, "0 fields"),
    "range": (1000, lambda n: field(1, n), "make it cover 1 to 1000 numbers"),
    "shortest range": (5, lambda n: field(n, 5), "make it cover 1 to 1000 numbers"),
    "words": (64, lambda n: field(*many(n, 0)), "or 2 to 64 words"),
    "fewest words": (-2, lambda n: field(*many(-n, 0)), "or 2 to 64 words"),
    "word": (60, lambda n: field("b", "a" * n), "a word of over 60 letters"),
    "cards": (200, lambda n: {"decks": {"d": {"cards": many(n, 1)}}}, "1 to 200 words"),
    "fewest cards": (-1, lambda n: {"decks": {"d": {"cards": many(-n, 1)}}}, "1 to 200 words"),
    "ask": (20_000, lambda n: counter(start="ask", min=1, max=n), "over 20000 numbers"),
    "usual ask": (999, lambda n: counter(start="ask", min=n), "above the max of 999;"),
    "min": (5, lambda n: counter(min=n, max=5, start=5), "above the max of 5;"),
    "start": (5, lambda n: counter(max=5, start=n), "is 6, outside 0 to 5"),
    "track": (40, lambda n: counter(show="track", max=n), "40 at most"),
    "track from 5": (45, lambda n: counter(show="track", min=5, start=5, max=n), "40 at most"),
    "carried track": (41, lambda n: counter(show="track", carry={"every": n, "to": "a"}), "40 at"),
    "started track": (40, lambda n: counter(show="track", max="start", start=n), "40 at most"),
    "seats' track": (40, lambda n: counter(show="track", max="start", start={"p2": n}), "40 at"),
    "asked track": (-959, lambda n: counter(show="track", max="start", start="ask", min=-n), "40"),
    "summed track": (40, lambda n: counter(show="track", max="start", start="1", min=-n), "40 at"),
    "cells": (2000, cells, "come to 2001 in all, and 2000 fit"),
    "links": (200, linked, "'counters.last' sets off over 200 additions"),
    "draws": (5000, dealt, "'steps' deal over 5000 cards a round"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_can_be_reached_but_not_passed(name):
    most, file, said = LIMITS[name]
    assert verdict(file(most)) == ""
    assert said in verdict(file(most + 1))


# 5 seats, 2 teams and 3 pieces, of which two have `w`. The sum "a + 1" has 3 parts.
WORLD = (
    'players = [2, 5]; teams = { n = ["p1"], s = ["p2"] }; counters.w.each = "piece"; '
    'pieces.x = { seat = "p1", start.w = 1 }; pieces.y = { seat = "p1", start.w = 1 }; '
    'pieces.z.seat = "p2"; '
)
GATHERS = '"total(players, a + 1) + 1"'  # 3 parts of its own, and 3 for each of 5 players
PLAN = 'picks.k = { fields.n = [0, 1], reveal = "later"'
SHOW = f'steps = [{{ name = "A" }}, {{ name = "B", show = "k", by = {GATHERS} }}]'
HAND = 'steps = [{ name = "A", deal.d = 3 }]; decks.d = { hand = "open", cards = '
LINK = "counters.b.also = { a = 1 }; "


@pytest.mark.parametrize(
    ("limit", "cost", "text"),
    [
        ("VALUES", 7 + 1 + 2, 'counters.b.each = "table"; counters.c.each = "team"'),
        ("VALUES", 7 + 20, 'counters.b.each = "rival"'),
        ("VALUES", 7 + 3, 'counters.b = { each = "piece", value = 1 }'),
        ("ADDS", 5 * 2 + 2, LINK + 'steps = [{ name = "A", add = { b = 1, w = 1 } }]'),
        ("ADDS", 5 * 3, LINK + "picks.k = { fields.n = [0, 1], add = { a = 1, b = 1 } }"),
        ("DRAWS", 3, 'decks.d.cards = ["A"]; steps = [{ name = "A", deal.d = 3 }]'),
        ("DRAWS", 2, HAND + '["A", "B"] }'),
        ("DRAWS", 2 * 5, HAND + '["A", "B"], each = "player" }'),
        ("DRAWS", 7 + 1, HAND + '{ A = "9 - players", B = 1 } }'),
        ("DRAWS", 3 * 5, HAND + "{ A = 99 } }"),
        ("PARTS_A_STATE", 5 * 3 + 15, f"counters.b.value = {GATHERS}"),
        ("PARTS_A_STATE", 5 * 3 + 15, f"score = {GATHERS}"),
        ("PARTS_A_STATE", 5 * 2, 'score = ["a", 7]'),
        ("PARTS_A_STATE", 5 + 3 * 2, 'score = "most(pieces, -w)"'),
        ("PARTS_A_STATE", 5 * 3 + 15, f'decks.d = {{ each = "player", cards.A = {GATHERS} }}'),
        ("PARTS_A_STATE", 3 + 15, f'endings = [{{ when = {GATHERS}, say = "A" }}]'),
        ("PARTS_A_ROUND", 3 * 3 + 15 + 2 * 3, f'{PLAN}, each = "piece", when = {GATHERS} }}'),
        ("PARTS_A_ROUND", 5 * 3 + 15, f"{PLAN} }}; {SHOW}"),
        ("PARTS_A_ROUND", 2 * 3 + 15, f'steps = [{{ name = "A", add.w = {GATHERS} }}]'),
        (
            "PARTS_A_ROUND",
            3 + 15,
            f'steps = [{{ name = "A" }}, {{ name = "B", when = {GATHERS} }}]',
        ),
        ("PARTS_A_ROUND", 5 + 2 * 5, 'score = 1; steps = [{name = "A", reset = ["a"], add.a = 1}]'),
    ],
)
def test_work_is_counted_exactly(monkeypatch, limit, cost, text):
    monkeypatch.setattr(work, f"MOST_{limit}", cost)
    assert verdict(WORLD + text) == ""
    monkeypatch.setattr(work, f"MOST_{limit}", cost - 1)
    assert verdict(WORLD + text)


def parts(number):
    """Return a sum with so many parts."""
    return "+" * (number - 1) + "1"


def test_a_state_may_have_25_000_parts_and_a_round_400_000():
    file = {
        "players": 1,
        "pieces": many(200, {"seat": "p1"}),
        "counters": {"b": {"each": "piece", "value": parts(125)}},
        "steps": [GO | {"reset": ["a"]}] * 16,
    }
    assert verdict(file) == ""
    assert verdict(file | {"score": 1}) == (
        "'counters.b.value' is the longest of more sums than a press has time for; shorten some."
    )
    assert verdict(file | {"steps": [*file["steps"], GO | {"when": 1}]}) == (
        "'steps' set off more sums than a press has time for; shorten some."
    )


def test_a_round_may_add_20_000_times():
    file = linked(199) | {"players": 10, "steps": [GO | {"add": {"last": 1}}] * 10}
    file["counters"]["one"] = {"each": "table"}
    assert verdict(file) == ""
    file["steps"].append(GO | {"add": {"one": 1}})
    assert verdict(file) == "'steps' add to counters over 20000 times; add to fewer."
