import pytest

from companion.errors import MalformedError
from tests.games.tracker.players import Tracked

COUNTERS = """
teams = { north = ["p1", "p2"] }
counters.gold.start = { p1 = 7, p2 = 2 }
counters.war-points.start = "players + 1"
counters.yield.start = 5
counters.pool = { each = "table", start = 9 }
counters.favor = { each = "team", start = 6 }
counters.hits.each = "rival"
counters.wounds.each = "piece"
pieces.a = { seat = "p1", start = { wounds = 2 } }
pieces.b = { seat = "p1" }
pieces.c = { seat = "p3", start = { wounds = 4 } }
"""


def worked_out(sum_, each="player"):
    return Tracked(f"counters.x = {{ each = '{each}', value = '{sum_}' }}{COUNTERS}", players=3)


@pytest.mark.parametrize(
    ("sum_", "values"),
    [
        ("-gold / 2", [-4, -1, 0]),
        ("pool / gold + pool % gold", [3, 5, 0]),
        ("0 < gold < 5", [0, 1, 0]),
        ("(gold or 3) + (gold and 3) + (not gold)", [2, 2, 2]),
        ("WAR_points if gold > 2 else yield", [4, 5, 5]),
        ("min(gold, 5, pool) + abs(-round)", [6, 3, 1]),
        ("favor + p2.gold + p4.pool", [8, 8, 2]),
        ("total(members, gold)", [9, 9, 0]),
        ("count(pieces, wounds < 3) + 10 * most(pieces, wounds)", [22, 0, 40]),
        ("least(players, gold + favor + 1)", [1, 1, 1]),
        ("999999 * 999999 * (gold - 2)", [999_999, 0, -999_999]),
        ("-" * 199 + "1", [-1, -1, -1]),
    ],
)
def test_a_sum_is_worked_out_for_each_player(sum_, values):
    assert [each["x"] for each in worked_out(sum_).players.values()] == values


def test_pieces_are_those_of_whoever_asks():
    assert worked_out("total(pieces, wounds)", "table").table["x"] == 6
    assert worked_out("total(pieces, wounds)", "team").teams["north"]["x"] == 2
    assert [each["x"] for each in worked_out("count(pieces, 1)", "piece").pieces.values()] == [
        2,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("sum_", "said"),
    [
        ("glod + 1", "'glod', which is not a counter; did you mean 'gold'"),
        ("war-points", "did you mean 'war_points'"),
        ("wounds", r"out of reach here; did you mean 'total\(pieces, wounds\)'"),
        ("hits", "a rival's counter, which is out of reach"),
        ("x + 1", "circle, x to x"),
        ("total(players, most(pieces, 1))", "inside another"),
        ("total(gold)", r"like total\(players, gold\)"),
        ("min(gold)", r"like min\(gold, 5\)"),
        ("sum(gold, 1)", "takes no brackets"),
        ("north.favor", "not a seat"),
        ("count", "keep for themselves"),
        ("gold +", "is no sum"),
        ("gold = 1", "is no sum"),
        ("True", "not a counter"),
        *((each, "a sum cannot") for each in ("2 ** 9", "7 // 2", "1.5", "2d6", "[1]", "1 # 2")),
    ],
)
def test_a_mistake_in_a_sum_gets_its_line_and_a_remedy(sum_, said):
    with pytest.raises(MalformedError, match=f"line 4: 'counters.x.value' .*{said}"):
        worked_out(sum_)


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ('teams.draw = ["p3"]', "rename the team"),
        ('teams.south = ["p1"]', "in a team already"),
        ('counters.x = { each = "team", start = "ask" }', '"ask" only'),
        ('counters.x = { start = "ask", max = 20000 }', "over 20000"),
        ('counters.x = { start = "gold" }', "only players"),
        ('counters.x = { each = "table", for = "p1" }', "not for a table's"),
        ('counters.x = { for = "nroth" }', "did you mean 'north'"),
        ("counters.x = { value = 0, max = 3 }", "does not go with value"),
        ('counters.x = { value = 1, marks = [{ below = "5%", say = "Low" }] }', "give a number"),
        ("counters.x = { flag = true, max = 3 }", "does not go with flag"),
        ("counters.x = { only = true }", "is for a flag"),
        ('counters.x = { show = "track", max = 41 }', "40 at most"),
        ("counters.x.value = 1\ncounters.y.also = { x = 1 }", "always its value"),
        ('picks.x = { fields.n = [0, "gold"], reveal = "totals" }', "cannot have a sum"),
        ('picks.x = { fields.n = [0, 3], reveal = "totals", rank = "n" }', "who chose what"),
        ('picks.x = { fields.n = [0, 3], add.gold = "best" }', "not a counter"),
        ('picks.x = { fields.n = [0, 3], rank = "total(players, n)" }', "move it outside"),
        ("actions.x = {}", "does nothing"),
        ('actions.x = { each = "table", add.gold = 1 }', "name a table's"),
        ('steps = [{ name = "S", when = 1 }]', "none that waits"),
        ('steps = [{ name = "S", turns = true, wait = false }]', "does not go with turns"),
        ('steps = [{ name = "S", rotate = true, for = "p1" }]', "moves everybody"),
        ('endings = [{ when = 1, say = "S", wins = "shared" }]', "no answer to who won"),
        ("lowest = true", "needs a score"),
    ],
)
def test_what_means_nothing_is_refused(part, said):
    with pytest.raises(MalformedError, match=said):
        Tracked(COUNTERS.replace('teams = { north = ["p1", "p2"] }', 'teams.north = ["p1"]') + part)


def test_sums_that_would_make_a_press_slow_are_refused():
    pieces = "".join(f'pieces.m{at}.seat = "p1"\n' for at in range(200))
    long = 'counters.x{} = {{ each = "piece", value = "' + "1+" * 99 + '1" }}\n'
    with pytest.raises(MalformedError, match="than a press has time for"):
        Tracked(pieces + long.format(1))
    assert Tracked(pieces + 'counters.x = { each = "piece", value = "count(pieces, round)" }', 2)


def test_why_gives_the_working():
    why = worked_out("gold + 2 * p2.gold").play.public.scene.why["table"]
    assert "Player 1's X: gold + 2 * p2.gold = 11, as gold is 7, p2.gold is 2." in why
