"""Adding, with its bounds, links and marks, and the words that tell of it."""

import pytest

from companion.engine.orders import Instruction
from companion.games.tracker import log
from companion.games.tracker.game import GAME
from tests.games.tracker.mechanics.support import WAIT, Scripted
from tests.games.tracker.players import LIFE

LINKED = """
[counters]
life = { start = 10, min = -2, max = 12 }
might = { start = 3, max = "start" }
pool = { each = "table", start = 20 }
chip = { carry = { every = 3, to = "pool", by = -2 }, also = { life = 1 } }
share = { each = "table", carry = { every = "players", to = "pool" } }
burn = { max = 4, also = { life = -3 } }
hit = { each = "rival", also = { life = -1 } }
crown = { flag = true, only = true }
seen = { flag = true }
twice = { value = "life * 2" }
"""


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("add players.p1.life 2", "The host: Ann's Life 10 +2 = 12."),
        ("p1: add PLAYERS.p1.LIFE -12", "Ann: Life 10 -12 = -2."),
        ("p1: add players.p1.life 3", "Ann: Life 10 +2 = 12. Cut short: Life stops at 12."),
        (
            "p1: add players.p2.life -13",
            "Ann: Bob's Life 10 -12 = -2. Cut short: Bob's Life stops at -2.",
        ),
        ("p1: add players.p1.might 1", "Ann: Might unchanged. Cut short: Might stops at 3."),
        ("p1: add players.p1.chip 2", "Ann: Chip 0 +2 = 2; Life 10 +2 = 12."),
        (
            "p1: add players.p1.chip -4",
            "Ann: Chip 0 -4 leaves 2; Pool 20 +4 = 24; Ann's Life 10 -4 = 6.",
        ),
        ("add table.share 7", "The host: Share 0 +7 leaves 1; Pool 20 +2 = 22."),
        (
            "add players.p1.burn 1; p1: add players.p1.burn 9",
            "Ann: Burn 1 +3 = 4; Life 7 -9 = -2. Cut short: Burn stops at 4.",
        ),
        ("p2: add players.p2.hit.p1 4", "Bob: Hit from Ann 0 +4 = 4; Life 10 -4 = 6."),
        ("p1: add players.p1.seen 5", "Ann: Seen turned on."),
        ("p1: add players.p1.seen -1", "Ann: Seen was already off."),
        ("add players.p1.seen 1; p1: add players.p1.seen 1", "Ann: Seen was already on."),
        ("add players.p1.seen 1; p1: add players.p1.seen -1", "Ann: Seen turned off."),
        ("add players.p1.seen 1; p2: add players.p2.seen 1", "Bob: Seen turned on."),
        (
            "add players.p1.crown 1; p2: add players.p2.crown 1",
            "Bob: Crown turned on; Ann's Crown turned off.",
        ),
        (
            "add players.p3.crown 1; p2: add players.p2.crown 1",
            "Bob: Crown turned on; Cy's Crown turned off.",
        ),
        ("add players.p1.crown 1; p2: add players.p2.crown -1", "Bob: Crown was already off."),
        (
            "correct players.p1.crown 1; correct players.p2.crown 1; p2: add players.p2.crown -1",
            "Bob: Crown turned off.",
        ),
        (
            "p1: add table.pool -1000000000",
            "Ann: Pool 20 -20 = 0. Cut short: Pool stops at 0.",
        ),
        ("p1: add table.pool 300", "Ann: Pool 20 +300 = 320."),
    ],
)
def test_an_add_is_told_with_all_that_follows_from_it(script, line):
    assert Scripted(LINKED, script, players=3).told == [line]


def test_a_comma_keeps_a_rivals_number_out_of_the_sum():
    match = Scripted('sides = ["Ann", "Unit 9"]\n' + LINKED, players=3)
    assert [match.do(f"p1: add players.p1.hit.{seat} 1").told[0] for seat in ("p2", "p3")] == [
        "Ann: Hit from Unit 9, 0 +1 = 1; Life 10 -1 = 9.",
        "Ann: Hit from Player 3, 0 +1 = 1; Life 9 -1 = 8.",
    ]


BY = "'by' must not be 0, nor beyond 1000000000; give the change."


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("add table.pool 0", BY),
        ("add table.pool 1000000001", BY),
        ("add table.pool -1000000001", BY),
        ("add players.p1.twice 1", "Ann's Twice is worked out; change the counters in its sum."),
        ("do jump p1", "'jump' is not an action of this game; it has none."),
        ("call_off false", "'call_off' can only be true; send that, or nothing."),
    ],
)
def test_an_entry_that_means_nothing_is_refused(script, refusal):
    assert Scripted(LINKED).refusal(script) == refusal


def test_a_correction_is_offered_within_each_range_and_moves_no_link():
    match = Scripted(LINKED, players=3)
    paths = "players.p1.life players.p1.might players.p1.chip table.share players.p1.seen"
    offered = [match.play.field(path).options.values for path in paths.split()]
    assert offered == [range(-2, 13), range(4), range(3), range(3), range(2)]
    assert match.do("correct players.p1.burn 2").players["p1"]["life"] == 10
    assert match.do("correct players.p1.life 4").players["p1"]["twice"] == 8
    assert "players.p1.twice" not in [each.path for each in match.play.correctable]


@pytest.mark.parametrize(
    ("mark", "marked"),
    [
        ("below = 4", [0, 1, 2, 3]),
        ("at_most = 1", [0, 1]),
        ("at_least = 6", [6, 7]),
        ('below = "50%"', [0, 1, 2]),
        ('at_most = "50%"', [0, 1, 2, 3]),
        ('at_least = "75%"', [5, 6, 7]),
    ],
)
def test_a_mark_holds_exactly_up_to_its_limit(mark, marked):
    match = Scripted(f'[counters.n]\nstart = 6\nmarks = [{{ {mark}, say = "M" }}]', players=1)
    assert [n for n in range(8) if match.do(f"correct players.p1.n {n}").public.marks] == marked


def test_the_last_mark_that_holds_is_told_once_and_so_is_going_out_and_coming_back():
    marks = '{ below = 5, say = "Hurt" }, { below = 3, say = "Down", out = true }, '
    marks += '{ below = 2, say = "Gone" }'
    match = Scripted(f"[counters.n]\nstart = 5\nmarks = [{marks}]", players=3)
    told = [match.do(f"add players.p2.n {by}").told[1:] for by in (-1, -1, -1, -1, 2, 2)]
    assert told == [
        ["Bob's N: Hurt."],
        [],
        ["Bob's N: Down.", "Bob is out."],
        ["Bob's N: Gone."],
        ["Bob's N: Hurt.", "Bob is back in."],
        [],
    ]


def test_a_teams_mark_puts_all_its_players_out():
    text = f'[teams]\nreds = ["p1", "p3"]\n{LIFE}each = "team"'
    match = Scripted(text, "p1: add teams.reds.life -10", players=3)
    assert match.told == [
        "Ann: Reds Life 10 -10 = 0.",
        "Reds Life: Dead.",
        "Ann is out.",
        "Cy is out.",
    ]
    assert (GAME.out(match.public), match.scene.teams[0].out) == (("p1", "p3"), True)


def test_values_follow_each_other_and_the_round():
    text = '[counters]\nc = { value = "b + 1" }\nb = { value = "a * round" }\na = { start = 3 }\n'
    match = Scripted(f'score = ["c", "a"]\n{text}{WAIT}')
    assert match.players["p1"] == {"c": 4, "b": 3, "a": 3}
    assert match.do("add players.p1.a -2").players["p1"] == {"c": 2, "b": 1, "a": 1}
    assert match.do("p1=next").players["p2"] == {"c": 7, "b": 6, "a": 3}
    assert match.scores == {"p1": 4, "p2": 10}


def test_a_value_is_worked_out_beside_others_that_did_not_change():
    text = (
        '[counters]\na = {}\nb = {}\nx = { value = "a" }\ny = { value = "b" }\nz = { value = "a" }'
    )
    match = Scripted(text, "add players.p1.a 1; add players.p1.b 2")
    assert match.players["p1"] == {"a": 1, "b": 2, "x": 1, "y": 2, "z": 1}


def test_the_first_ending_that_holds_is_told_as_it_comes():
    text = '[counters.n]\neach = "table"\n[[endings]]\nwhen = "n > 2"\nsay = "Far"\n'
    match = Scripted(text + '[[endings]]\nwhen = "n > 0"\nsay = "Near"')
    steps = [(match.do(f"add table.n {by}").told[1:], match.ending) for by in (1, 1, 1, -3)]
    assert steps == [(["Near"], "Near"), ([], "Near"), (["Far"], "Far"), ([], None)]


@pytest.mark.parametrize(("players", "rest"), [(8, ""), (9, "; and 1 more"), (10, "; and 2 more")])
def test_a_line_tells_of_eight_counters_and_counts_the_rest(players, rest):
    text = f"sides = []\n[counters.n]\nmax = 1\n{WAIT}{WAIT}add = {{ n = 2 }}"
    changes = "; ".join(f"Player {n}'s N 0 +1 = 1" for n in range(1, 9))
    stops = "; ".join(f"Player {n}'s N stops at 1" for n in range(1, 9))
    match = Scripted(text, "p1=next", players)
    assert match.told[-1] == f"Wait: {changes}{rest}. Cut short: {stops}{rest}."
    assert match.do("p1=next p1=next").told[-1] == f"Wait: no change. Cut short: {stops}{rest}."


def test_a_flag_that_a_step_gives_to_everyone_ends_with_the_last():
    text = f"[counters.crown]\nflag = true\nonly = true\n{WAIT}add = {{ crown = 1 }}"
    assert [each["crown"] for each in Scripted(text, players=3).players.values()] == [0, 0, 1]


def test_a_seats_last_add_is_found_in_the_log_with_where_it_stopped():
    script = (
        "p2: add table.pool 1; p2: add players.p2.life 9; p1: add table.pool 1; correct lead p2"
    )
    story = [*Scripted(LINKED, script).story, "Somebody's own words"]
    assert [log.latest_add(story, seat) for seat in ("p1", "p2", "table")] == [
        ("Ann: Pool 21 +1 = 22.", ""),
        ("Bob: Life 10 +2 = 12. Cut short: Life stops at 12.", "Life stops at 12"),
        ("", ""),
    ]


REAL = """
[teams]
reds = ["p2", "p3"]
[counters]
power = { real = true, start = 3, max = 5, for = "p1" }
fame = { real = true, each = "team" }
coins = {}
"""


def test_a_real_counter_is_a_piece_that_its_keeper_moves():
    pieces = Scripted(REAL, players=3).play.pieces.values()
    assert [(each.path, each.seat, each.value, each.set_out, each.step(1)) for each in pieces] == [
        ("teams.reds.fame", "p2", 0, "Set Reds Fame to 0", "Move Reds Fame from 1 to 0"),
        ("players.p1.power", "p1", 3, "Set Power to 3", "Move Power from 1 to 3"),
    ]
    assert [(each.in_state, each.usual) for each in pieces] == [(True, True)] * 2
    assert Scripted(REAL, players=[2, 3]).play.pieces == {}


@pytest.mark.parametrize(
    ("script", "moved"),
    [
        ("add players.p1.power 9", (Instruction("p1", "players.p1.power", by=2, implied=True),)),
        ("add players.p1.power 2; add players.p1.power 1", ()),
        ("add players.p1.coins 1", ()),
    ],
)
def test_whoever_adds_to_a_real_counter_has_moved_it_already(script, moved):
    assert Scripted(REAL, script).play.moves[-1].instructions == moved


def test_a_link_to_a_counter_that_its_owner_lacks_does_nothing():
    text = '[counters]\nspy = { for = "p2" }\nn = { also = { spy = 1 } }'
    assert Scripted(text, "p1: add players.p1.n 2").told == ["Ann: N 0 +2 = 2."]


def test_a_large_value_that_stays_as_it_was_is_no_change():
    text = "[counters]\npot = { start = 500, max = 500 }\nn = { also = { pot = 1 } }"
    match = Scripted(text, "p1: add players.p1.n 2")
    assert match.told == ["Ann: N 0 +2 = 2. Cut short: Pot stops at 500."]
