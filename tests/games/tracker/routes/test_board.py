"""A tracker's state as its pages group it."""

import tomllib

import pytest

from companion.games.tracker.commands import Add, Call
from companion.games.tracker.routes.board import Board
from companion.table.people import NameSeat

RICH = """players = 4
teams = { elves = ["p1", "p3"], orcs = ["p2", "p4"] }
counters.hits = { each = "rival" }
counters.path = { show = "track", max = 9 }
counters.gold = { start = 3, max = 5 }
counters.life = { start = 20, show = "big" }
counters.memo = { show = "hidden" }
counters.crown = { flag = true }
counters.ring = { flag = true }
counters.quiet = { flag = true, show = "hidden" }
counters.worth = { value = "2 * gold" }
counters.doom = { each = "table", start = 7, marks = [{ at_least = 5, say = "Near" }] }
counters.wind = { each = "table", start = 1 }
counters.food = { each = "team", start = 2 }
counters.wounds = { each = "piece" }
counters.might = { each = "piece" }
pieces.elf = { seat = "p1", start = { might = 1, wounds = 2 } }
pieces.orc = { seat = "p2", start = { wounds = 3 } }
pieces.ent = { seat = "p1", start = { might = 4 } }
actions.buy = { add.gold = -1 }
actions.storm = { each = "table", add.wind = 1 }
actions.rally = { each = "piece", add.gold = 1 }
"""
GOLD = "players = 3\ncounters.gold = { start = 5 }\n"
BID = "picks.bid = { fields.n = [0, 5], rank = 'n', add.gold = '-n * best' }\n"
VOTE = "picks.vote = { fields.v = ['Aye', 'Nay'], reveal = 'totals' }\n"


def start(rig, file, script=""):
    rig.start("tracker", script, tomllib.loads(f'title = "T"\n{file}'))


def board(rig, seat="table"):
    return Board(rig.table.view(rig.phone(seat)))


def names(dials):
    return [dial and dial.label for dial in dials]


def figures(rig):
    return [(side.id, side.value, side.label, bool(side.main)) for side in board(rig).sides]


def news(rig):
    return [
        (each.title, [(*card[:5], [*map(tuple, card.costs)]) for card in each.cards], *each[2:])
        for each in board(rig).news
    ]


def test_the_table_and_each_team_stand_before_their_players(rig):
    start(rig, RICH)
    assert figures(rig) == [
        ("table", 7, "Doom", True),
        ("team-elves", 2, "Food", True),
        ("p1", 20, "Life", True),
        ("p3", 20, "Life", True),
        ("team-orcs", 2, "Food", True),
        ("p2", 20, "Life", True),
        ("p4", 20, "Life", True),
    ]
    table, elves, ann, *_ = board(rig).sides
    assert [(side.standing.marks, side.standing.out) for side in (table, elves)] == [
        (("Near",), False),
        ((), False),
    ]
    assert [[each.label for each in side.own.buttons] for side in (table, elves, ann)] == [
        ["Storm"],
        [],
        ["Buy"],
    ]
    assert [side.id for side in board(rig, "p2").near] == ["p2", "team-orcs", "table"]
    assert len(board(rig).near) == 7


def test_a_players_counters_are_sorted_by_how_they_are_used(rig):
    start(rig, RICH)
    for flag in ("crown", "quiet"):
        rig.do(Add(f"players.p1.{flag}", 1))
    ann = board(rig).sides[2]
    assert names(ann.own.steppers) == [
        "Life",
        "Path",
        "Gold",
        "Memo",
        "Hits from Player 2",
        "Hits from Player 3",
        "Hits from Player 4",
    ]
    assert names(ann.own.switches) == ["Crown", "Ring", "Quiet"]
    assert (names(ann.own.sums), names(ann.own.flags)) == (["Worth"], ["Crown"])
    assert (names(ann.minors), ann.has_idle_rivals) == (["Gold", "Worth", "Path"], True)
    for dial in ann.own.dials:
        if dial.rival:
            rig.do(Add(dial.path, 1))
    ann = board(rig).sides[2]
    assert (names(ann.minors), ann.has_idle_rivals) == (
        ["Gold", "Worth", "Path", "Hits from Player 2", "Hits from Player 3", "Hits from Player 4"],
        False,
    )


def test_an_army_is_a_table_of_its_own_seats_pieces(rig):
    start(rig, RICH)
    ann = board(rig).sides[2]
    columns, rows = ann.army
    assert columns == ["Wounds", "Might"]
    assert [(piece.name, [dial and dial.value for dial in row]) for piece, row in rows] == [
        ("Elf", [2, 1]),
        ("Ent", [None, 4]),
    ]
    held = {side.id: side.pieces for side in board(rig).sides if side.pieces}
    assert {seat: [(each.piece, len(each.buttons)) for each in held[seat]] for seat in held} == {
        "p1": [("elf", 1), ("ent", 1)],
        "p2": [("orc", 1)],
    }


def test_a_piece_with_only_an_action_is_still_shown(rig):
    start(rig, GOLD + "pieces.elf.seat = 'p2'\nactions.mine = { each = 'piece', add.gold = 1 }")
    assert [[piece.name for piece in side.pieces] for side in board(rig).sides] == [[], ["Elf"], []]


def test_a_table_whose_counters_are_hidden_has_no_figure(rig):
    start(rig, RICH.replace('each = "table", start', 'each = "table", show = "hidden", start'))
    assert figures(rig)[0] == ("table", None, "", False)


def test_an_add_that_a_bound_stopped_is_told_to_its_maker(rig):
    start(rig, RICH)
    assert board(rig, "p1").cut_short == ""
    rig.do(Add("players.p1.gold", 9), rig.phone("p1"))
    assert (board(rig, "p1").cut_short, board(rig, "p2").cut_short) == (
        "Cut short: Gold stops at 5.",
        "",
    )


@pytest.mark.parametrize(
    ("more", "is_a_sum", "playing", "decided"),
    [
        ("", False, ("p1", 5, "Gold", True), ("p1", 5, "Gold", True)),
        ("score = 'gold'", False, ("p1", 5, "Gold", True), ("p2", 7, "Gold", True)),
        ("score = 'gold * 2'", True, ("p1", 10, "Score", False), ("p2", 14, "Score", False)),
        (
            "score = 'gold'\ncounters.life.show = 'big'",
            False,
            ("p1", 0, "Life", True),
            ("p2", 7, "Score", False),
        ),
        (
            "score = ['gold', 'life']\ncounters.life = { start = 1, show = 'big' }",
            True,
            ("p1", 1, "Life", True),
            ("p2", 8, "Score", False),
        ),
    ],
)
def test_a_decided_game_shows_the_scores_with_the_best_first(rig, more, is_a_sum, playing, decided):
    start(rig, GOLD + more)
    rig.do(Add("players.p2.gold", 2))
    assert (board(rig).score_is_a_sum, figures(rig)[0]) == (is_a_sum, playing)
    rig.correct("winner", "p2")
    assert figures(rig)[0] == decided


@pytest.mark.parametrize(
    ("show", "shown"),
    [
        ("big", [("team-a", 9, "Life", True), ("p1", None, "Score", False)]),
        ("track", [("team-a", 9, "Life", True), ("p1", None, "", False)]),
        ("hidden", [("team-a", None, "", False), ("p1", None, "", False)]),
    ],
)
def test_a_teams_big_figure_is_shown_once_above_its_players(rig, show, shown):
    teams = 'players = 2\nteams = { a = ["p1"], b = ["p2"] }\n'
    start(rig, teams + f"counters.life = {{ each = 'team', start = 9, max = 9, show = '{show}' }}")
    assert figures(rig)[:2] == shown


def test_why_gives_the_workings_of_a_counter_a_side_or_a_reveal(rig):
    start(rig, GOLD + BID + "counters.worth.value = '2 * gold'\nscore = 'worth + 1'")
    rig.do(Add("players.p2.gold", 2))
    rig.do(Call("bid", ("p1", "p2")))
    rig.play("p1=1 p2=2")
    asked = ("players.p1.worth", "players.p1.gold", "p2", "reveal", "nothing", "table")
    assert {about: board(rig).why(about) for about in asked} == {
        "players.p1.worth": ["Worth: 2 * gold = 10, as gold is 5"],
        "players.p1.gold": [],
        "p2": [
            "Player 2 scores 11: worth + 1 = 11, as worth is 10.",
            "Worth: 2 * gold = 10, as gold is 5",
        ],
        "reveal": [
            "Player 1: n is 1",
            "Player 2: n is 2",
            "Player 2's Gold: -n * best = -2, as n is 2, best is 1",
        ],
        "nothing": [],
        "table": [],
    }


def test_a_shared_cell_of_the_score_pad_is_in_the_first_column_that_has_it(rig):
    counters = "counters.own.for = 'p2'\ncounters.pool.each = 'table'\n"
    start(rig, GOLD + counters + "steps = [{ name = 'Score', enter = ['own', 'gold', 'pool'] }]")
    seen = board(rig, "p2")
    assert [(row.label, [dial and dial.path for dial in row.dials]) for row in seen.pad] == [
        ("Own", [None, "players.p2.own", None]),
        ("Gold", ["players.p1.gold", "players.p2.gold", "players.p3.gold"]),
        ("Pool", ["table.pool", None, None]),
    ]
    assert (seen.tended, seen.has_a_leader) == (["p2"], False)
    gold = next(row for row in seen.pad if row.label == "Gold")
    assert [seen.fills_in(dial) for dial in gold.dials] == [False, True, False]


def test_a_reveal_has_a_card_for_each_player_with_what_it_cost_them(rig):
    start(
        rig,
        GOLD + BID.replace("add.gold", "add.pool = 1, add.gold") + "counters.pool.each = 'table'",
    )
    assert news(rig) == []
    rig.do(Call("bid", ("p1", "p2", "p3")))
    rig.play("p1=1 p2=3 p3=2")
    assert news(rig) == [
        (
            "Bid",
            [
                ("p1", "Player 1", "1", 1, False, []),
                ("p2", "Player 2", "3", 3, True, [("Gold", 5, 2)]),
                ("p3", "Player 3", "2", 2, False, []),
            ],
            False,
            (("Pool", 0, 3),),
            True,
        )
    ]
    rig.do(Call("bid", ("p1", "p3")))
    assert news(rig) == []
    rig.play("p1=2 p3=2")
    assert news(rig) == [
        (
            "Bid",
            [("p1", "Player 1", "2", 2, False, []), ("p3", "Player 3", "2", 2, False, [])],
            True,
            (("Pool", 3, 5),),
            True,
        )
    ]
    rig.do(Call("bid", ("p3",)))
    rig.play("p3=1")
    assert news(rig) == [
        (
            "Bid",
            [("p3", "Player 3", "1", 1, False, [("Gold", 5, 4)])],
            False,
            (("Pool", 5, 6),),
            True,
        )
    ]


def test_a_vote_has_a_card_for_each_option_and_names_nobody(rig):
    start(rig, GOLD + VOTE)
    rig.do(Call("vote", ("p1", "p2", "p3")))
    rig.play("p1=Aye p2=Nay p3=Aye")
    assert news(rig) == [
        (
            "Vote",
            [("", "2 votes", "Aye", None, False, []), ("", "1 vote", "Nay", None, False, [])],
            False,
            (),
            False,
        )
    ]


def test_a_reveal_stays_up_only_beside_a_pick_that_began_in_the_same_moment(rig):
    steps = """steps = [
        { name = "Deal", once = true },
        { name = "Bid", pick = "bid", sort = "high" },
        { name = "Pay", add.gold = 1, wait = false },
        { name = "Vote", pick = "vote" },
        { name = "Act" },
    ]"""

    def shown():
        return [each.title for each in board(rig).news], board(rig).places

    start(rig, GOLD + BID + VOTE + steps, "p1=next")
    for _ in range(2):
        assert shown() == ([], {})
        rig.play("p1=1 p2=3 p3=2")
        assert shown() == (["Just revealed: Bid"], {})
        rig.play("p1=Aye p2=Nay p3=Aye")
        assert shown() == (["Vote"], {"p2": 1, "p3": 2, "p1": 3})
        rig.do(Call("bid", ("p1",)))
        assert shown() == ([], {})
        rig.play("p1=0")
        rig.play("p2=next")
    rig.play("p1=1 p2=3 p3=2 p1=Aye p2=Nay p3=Aye")
    rig.correct("winner", "p1")
    assert (board(rig).places, board(rig).has_a_leader) == ({}, True)


@pytest.mark.parametrize(("once", "later"), [("true", 0), ("false", 1)])
def test_a_roll_that_is_made_once_is_news_only_in_the_first_round(rig, once, later):
    steps = f"steps = [{{ name = 'Lead', roll = 6, once = {once} }}, {{ name = 'Act' }}]"
    start(rig, f"dice = 'real'\n{GOLD}{steps}", "p1=6 p2=1 p3=2")
    assert (news(rig), board(rig).places) == (
        [
            (
                "Dice: Player 1 leads",
                [
                    ("p1", "Player 1", "6", None, False, []),
                    ("p2", "Player 2", "1", None, False, []),
                    ("p3", "Player 3", "2", None, False, []),
                ],
                False,
                (),
                False,
            )
        ],
        {},
    )
    rig.play("p1=next" + " p1=6 p2=1 p3=2" * later)
    assert len(news(rig)) == later


def test_a_players_name_stands_beside_their_side_only_if_that_has_a_name_of_its_own(rig):
    start(rig, GOLD + "sides = ['Good', 'Evil', 'Orcs']")
    for seat, name in (("p1", "Ann"), ("p2", "Zoe")):
        rig.do(NameSeat(seat=seat, name=name))
    assert [(side.own.name, side.player) for side in board(rig).sides] == [
        ("Good", "Ann"),
        ("Evil", "Zoe"),
        ("Orcs", ""),
    ]
    start(rig, GOLD)
    for seat, name in (("p1", "Ann"), ("p2", "Zoe")):
        rig.do(NameSeat(seat=seat, name=name))
    assert [(side.own.name, side.player) for side in board(rig).sides] == [
        ("Ann", ""),
        ("Zoe", ""),
        ("Player 3", ""),
    ]


def test_the_scored_counter_comes_first_and_a_score_pad_shows_the_score(rig):
    start(rig, GOLD + "counters.fame = {}\nscore = 'fame'")
    assert names(board(rig).sides[0].own.dials) == ["Fame", "Gold"]
    pad = "steps = [{ name = 'Act' }, { name = 'Score', enter = ['gold'] }]"
    start(rig, GOLD + f"counters.life.show = 'big'\nscore = 'gold'\nrounds = 1\n{pad}")
    assert figures(rig)[0] == ("p1", 0, "Life", True)
    rig.play("p1=next")
    assert figures(rig)[0] == ("p1", 5, "Score", False)
    rig.play("p1=next p2=next p3=next")
    assert (rig.waiting, figures(rig)[0]) == ([("table", "winner")], ("p1", 5, "Score", False))


def test_a_table_with_only_a_flag_is_shown_with_no_figure(rig):
    start(rig, GOLD + "counters.night = { each = 'table', flag = true }")
    assert figures(rig)[0] == ("table", None, "", False)
