"""One sum by itself: its result, its cost, its working and its refusals."""

import pytest

from companion.errors import MalformedError
from companion.games.tracker.aids.wording import Wording
from companion.games.tracker.documents.files import check_tracker
from companion.games.tracker.sheet import lay_out
from companion.games.tracker.sums.building import counter_alone, parse
from companion.games.tracker.sums.reckoning import ROUND, Reckoning
from companion.text.messages import Reader
from tests.games.tracker.validation.support import file_of

RULES = check_tracker(
    file_of(
        'teams.n = ["p1", "p2"]; counters.w.each = "piece"; counters.hits.each = "rival"; '
        'counters.pool.each = "table"; counters.war-points = {}; counters."\u00e9" = {}; '
        'pieces.x = { seat = "p1", start.w = 0 }; pieces.y = { seat = "p2", start.w = 0 }'
    )
)
CAST = lay_out(RULES, 3).cast
P1, _, P3 = CAST.players.values()
VALUES = {"players.p1.a": 7, "players.p2.a": 2, "pieces.x.w": 3, "pieces.y.w": 5}


def now():
    reckoning = Reckoning(CAST, dict(VALUES), 4)
    reckoning.given = {"bid": 6, "pool": 9}
    return reckoning


def formula(text, kind="player"):
    return parse(text, RULES.counters, kind, ("bid", "pool", "unsaid"))


@pytest.mark.parametrize(
    ("text", "for_p1", "for_p3"),
    [
        ("+a - 1", 6, -1),
        ("15 / a", 2, 0),
        ("15 % a", 1, 0),
        ("(a <= 0) + 2 * (a >= 7) + 4 * (a == 7) + 8 * (a != 7)", 6, 9),
        ("(a < 7) + 2 * (a > 0)", 2, 1),
        ("1 < a < 5", 0, 0),
        ("max(a, 3)", 7, 3),
        ("abs(3 - a)", 4, 3),
        ("Players + 10 * ROUND", 43, 43),
        ("bid + pool + unsaid", 15, 15),
        ("total(players, pool)", 0, 0),
        ("P2.a + p4.a", 2, 2),
        ("count(players, a)", 2, 2),
        ("count(members, 1) + a", 9, 0),
        ("least(members, a)", 2, 0),
        ("most(pieces, -w)", -3, 0),
        ("a\u202f*\u30002", 14, 0),
    ],
)
def test_a_sum_gives_each_owner_their_own_result(text, for_p1, for_p3):
    built, moment = formula(text), now()
    assert (built.of(moment, P1), built.of(moment, P3)) == (for_p1, for_p3)


def test_a_total_is_worked_out_once_for_all_who_share_it():
    built, moment = formula("total(players, a) + total(members, a)"), now()
    assert built.of(moment, P1) == 18
    moment.values = {}
    assert [built.of(moment, each) for each in CAST.players.values()] == [18, 18, 9]


def test_a_sum_knows_what_it_names_and_what_it_costs():
    built = formula("round + p2.pool + most(pieces, w * 2) + a")
    assert (built.names, built.of_others) == ({ROUND, "pool", "w", "a"}, {"pool", "w"})
    assert (built.size, built.gathered) == (7, (("piece", 3),))
    assert built == formula(built.text)


@pytest.mark.parametrize(
    ("built", "working"),
    [
        (formula(5), "5"),
        (formula("2 + 3"), "5"),
        (counter_alone("a"), "a is 7"),
        (formula("\u00e9\u3000+ a"), "\u00e9\u3000+ a = 7, as \u00e9 is 0, a is 7"),
        (formula("total(players, a * 999999)"), "total(players, a * 999999) is 999999"),
        (formula("total(players, a * -999999)"), "total(players, a * -999999) is -999999"),
    ],
    ids=range(6),
)
def test_the_working_gives_the_number_behind_each_name(built, working):
    assert built.working(now(), P1) == working


@pytest.mark.parametrize(
    ("kind", "text", "said"),
    [
        ("table", "a", "a player's counter, which is out of reach here; did you mean 'total(pl"),
        ("team", "a", "did you mean 'total(members, a)'?"),
        ("team", "w", "did you mean 'total(pieces, w)'?"),
        ("player", "hits", "use one of a, pool, war_points, \u00e9, bid, unsaid, players, round."),
        ("player", "total(players, w)", "use one of a, pool, war_points, \u00e9, players, round."),
        ("player", "total(pieces, w) + w", "names 'w', a piece's counter"),
        ("player", "war-points", "names 'war', which is not a counter; did you mean 'war_points'?"),
        ("player", "war - 1", "names 'war', which is not a counter; use one of"),
        ("player", "total(players, bid)", "names 'bid' inside total or its like, which cannot see"),
        ("table", "count(members, 1)", "names members, but the table is in no team; use players."),
        ("player", "abs()", "gives abs the wrong things; write it like abs(gold - 5)."),
        ("player", "abs(1, 2)", "gives abs the wrong things"),
        ("player", "max(1)", "gives max the wrong things; write it like max(gold, 5)."),
        ("player", "most()", "gives most the wrong things; write it like most(players, gold)."),
        ("player", "most(players)", "gives most the wrong things"),
        ("player", "most(players, 1, 2)", "gives most the wrong things"),
        ("player", "most(1, a)", "gives most the wrong things"),
        ("player", "1 + a ** 2 + 1", "has 'a ** 2', which a sum cannot; use whole numbers"),
        ("player", "1_0if a else 2", "has '1_0if', which a sum cannot"),
        ("player", "a \u2013 1", "has '\u2013', which a sum cannot"),
        ("player", "\u00e9\u3000+", "which is no sum; write one like"),
        ("player", "[" * 200, "which is no sum"),
        ("player", "a : 2", "is 'a : 2', but times is * and divided by is /; type 'a / 2'."),
    ],
    ids=lambda text: text[:24],
)
def test_a_sum_that_means_nothing_is_told_what_would(kind, text, said):
    with pytest.raises(MalformedError) as refusal:
        formula(text, kind)
    assert said in str(refusal.value)


@pytest.mark.parametrize("sign", "/%")
def test_the_deepest_sum_can_be_put_into_words(sign):
    words = Reader({"p1": "Ann"}).say(Wording(RULES).number("a" + f"{sign}a" * 99))
    assert words.count("\N{DIVISION SIGN}") == 17
    assert words.count(sign) == 99 - 17
