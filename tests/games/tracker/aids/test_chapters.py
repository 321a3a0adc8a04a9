"""What an aid says of the end, the players, the round and the actions."""

import pytest

from tests.games.tracker.aids.support import (
    BID,
    DECKS,
    ENDING,
    LIFE,
    OUT,
    PLAN,
    ROLES,
    SUPPLY,
    TEAMS,
    aid_of,
    chapter,
)


def test_chapters_come_in_order_and_only_the_round_is_numbered():
    file = f'{ROLES}{BID}{DECKS}actions.buy.add.gold = 1\nsteps = [{{ name = "Act" }}]'
    assert [(each.title, each.is_numbered) for each in aid_of(file)] == [
        ("How it ends", False),
        ("Each round", True),
        ("Actions, at any time", False),
        ("Secret choices", False),
        ("Each player counts", False),
        ("Each piece counts", False),
        ("The table counts", False),
        ("Cards and dice", False),
        ("Roles", False),
        ("What is secret", False),
        ("Who plays", False),
    ]
    assert [each.title for each in aid_of("")] == [
        "How it ends",
        "Each player counts",
        "Each piece counts",
        "The table counts",
        "What is secret",
        "Who plays",
    ]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("", ["When your game is over, choose End the game and say who won."]),
        (
            'rounds = 1\nsteps = [{ name = "Act" }]\nscore = "gold"',
            [
                "The game lasts 1 round.",
                "The highest score wins at the end: Gold. A tie is shared.",
                "The box then asks who won, so the last word is yours.",
            ],
        ),
        (
            'score = "gold + pool"\nlowest = true',
            [
                "The lowest score wins at the end: Gold + Pool. A tie is shared.",
                "When your game is over, choose End the game and say who won.",
            ],
        ),
        (
            'score = ["gold", "gold / 2"]\ntogether = true',
            [
                "You all win or lose together.",
                "Your score is Gold + (Gold ÷ 2, rounded down).",
                "When your game is over, choose End the game and say who won.",
            ],
        ),
        (
            "together = true\n" + LIFE,
            [
                "You are out while your Life is 0 or less.",
                "The game ends when everybody is out.",
                "You all win or lose together.",
                "The box then asks who won, so the last word is yours.",
            ],
        ),
        (
            "players = 1\n" + LIFE,
            [
                "You are out while your Life is 0 or less.",
                "The game ends when everybody is out.",
                "The box then asks who won, so the last word is yours.",
            ],
        ),
        (
            "players = [1, 2]\n" + LIFE,
            [
                "You are out while your Life is 0 or less.",
                "The last player left in wins.",
                "The box then asks who won, so the last word is yours.",
            ],
        ),
        (
            "players = 2\n" + LIFE,
            [
                "You are out while your Life is 0 or less.",
                "The last player left in wins.",
                "The box then asks who won, so the last word is yours.",
            ],
        ),
        (
            TEAMS + f'counters.base = {{ each = "team", start = 5, {OUT} }}',
            [
                "You are out while your team's Base is 0 or less.",
                "The last side left in wins.",
                "The box then asks who won, so the last word is yours.",
            ],
        ),
        (
            LIFE + f'counters.hits = {{ each = "rival", start = 5, {OUT} }}',
            [
                (
                    "You are out while your Life is 0 or less or your Hits from any one player is"
                    " 0 or less."
                ),
                "The last player left in wins.",
                "The box then asks who won, so the last word is yours.",
            ],
        ),
        (
            'counters.life = { marks = [{ at_most = 0, say = "Low" }] }',
            ["When your game is over, choose End the game and say who won."],
        ),
    ],
)
def test_it_says_how_the_game_ends_and_who_wins(file, said):
    assert chapter("How it ends", file) == said


@pytest.mark.parametrize(
    ("file", "wins", "said"),
    [
        ("", "", "It ends when the total Wounds of all pieces is above 9 (“Rout”)."),
        (
            "",
            ', wins = "Draw"',
            "It ends when the total Wounds of all pieces is above 9 (“Rout”). That is a draw.",
        ),
        (
            'score = "gold"\n',
            ', wins = "shared"',
            (
                "It ends when the total Wounds of all pieces is above 9 (“Rout”). The best "
                "score then wins."
            ),
        ),
        (
            "together = true\n",
            ', wins = "won"',
            (
                "It ends when the total Wounds of all pieces is above 9 (“Rout”). That is a "
                "win for you all."
            ),
        ),
        (
            "together = true\n",
            ', wins = "lost"',
            (
                "It ends when the total Wounds of all pieces is above 9 (“Rout”). That is a "
                "loss for you all."
            ),
        ),
        (
            TEAMS,
            ', wins = "orcs"',
            (
                "It ends when the total Wounds of all pieces is above 9 (“Rout”). That is a "
                "win for Orcs."
            ),
        ),
    ],
)
def test_an_ending_says_whose_win_it_is(file, wins, said):
    assert chapter("How it ends", file + ENDING.format(wins))[0] == said


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("players = 1", ["It is for 1 player."]),
        (
            "players = [2, 3]\nclock = 1\nsteps = [{ name = 'Act', turns = true }]",
            [
                "It is for 2 to 3 players.",
                "Each player has 1 minute for all their turns. Running over ends nothing.",
            ],
        ),
        (
            TEAMS,
            [
                "It is for 4 players.",
                "Elves: Player 1 and Player 3.",
                "Orcs: Player 2 and Player 4.",
            ],
        ),
        (
            "players = [2, 4]\npieces = { a.seat = 'p1', b.seat = 'p2', c.seat = 'p2' }",
            ["It is for 2 to 4 players.", "Player 1 brings A.", "Player 2 brings B and C."],
        ),
    ],
)
def test_it_says_who_plays_and_what_they_bring(file, said):
    assert chapter("Who plays", file) == said


@pytest.mark.parametrize(
    ("file", "step", "said"),
    [
        ("", "once = false", "A: The first player presses Next when all are ready."),
        ("", "wait = false, add.pool = 1", "A: Pool goes up by 1."),
        ("", "say = 'Draw.'", "A: “Draw.”"),
        (
            "",
            "once = true, when = 'count(pieces, 1) > 1', turns = true, for = ['p1', 'p2']",
            (
                "A: In round 1 only. Only if the number of all pieces is above 1. Only for "
                "Player 1 and Player 2. Take a turn each."
            ),
        ),
        (
            "",
            "turns = ['Move', 'Fight'], reset = ['gold', 'pool']",
            (
                "A: Gold goes back to its start. Pool goes back to its start. Take a turn "
                "each: Move, then Fight."
            ),
        ),
        (
            TEAMS + SUPPLY,
            "add = { gold = 1, wounds = -1, supply = 2, pool = 3 }, wait = false",
            (
                "A: For each player, Gold goes up by 1. For each piece, Wounds goes down by "
                "1. For each team, Supply goes up by 2. Pool goes up by 3."
            ),
        ),
        ("", "enter = ['gold', 'pool']", "A: Everybody fills in the score pad: Gold and Pool."),
        (
            "",
            "roll = 6",
            "A: The box rolls a d6 each, and the highest goes first. A tie is rolled again.",
        ),
        (
            "dice = 'real'\n",
            "roll = 20, tie = 'pass'",
            (
                "A: Everybody rolls a d20, and the highest goes first. A tie is rolled again "
                "in round 1. After that, it passes the lead on."
            ),
        ),
        (BID, "pick = 'Bid'", "A: Choose Bid in secret."),
        (
            BID,
            "pick = 'bid', sort = 'low'",
            "A: Choose Bid in secret. Play then goes from the lowest number up.",
        ),
        (
            BID,
            "pick = 'bid', sort = 'high'",
            "A: Choose Bid in secret. Play then goes from the highest number down.",
        ),
        (PLAN, "show = 'plan'", "A: Every Order is shown."),
        (
            PLAN,
            "show = 'plan', by = 'gold + 1'",
            "A: Each Order is shown in turn, lowest (Gold + 1) first.",
        ),
        (
            PLAN,
            "show = 'plan', by = 'gold', sort = 'low'",
            "A: Each Order is shown in turn, lowest Gold first.",
        ),
        (
            PLAN,
            "show = 'plan', by = 'gold', sort = 'high'",
            "A: Each Order is shown in turn, highest Gold first.",
        ),
        ("", "rotate = true", "A: The next player now goes first."),
        (
            DECKS,
            "shuffle = ['bag'], deal = { bag = 1, own = 2, spells = 3 }, wait = false",
            (
                "A: The discards of Bag go back in. The box turns up 1 from Bag. The box "
                "turns up 2 from each player's Own. You draw Spells cards until you hold 3."
            ),
        ),
    ],
)
def test_a_step_says_all_that_happens_in_it(file, step, said):
    steps = f"steps = [{{ name = 'A', {step} }}, {{ name = 'B' }}]"
    assert chapter("Each round", file + steps)[0] == said


def test_an_action_says_who_may_do_it_and_what_it_costs():
    file = """counters.spice = { secret = true }
actions.buy = { label = "Shop", for = "p1", when = "gold >= 3", add = { gold = -3, pool = 1 } }
actions.heal = { each = "piece", reset = ["wounds"] }
actions.tax = { each = "table", add.pool = "count(pieces, 1)" }
actions.mine = { add.spice = 1 }"""
    assert chapter("Actions, at any time", file) == [
        (
            "Shop: Only for Player 1. Only if Gold is at least 3. Gold goes down by 3. "
            "Pool goes up by 1."
        ),
        "Heal: For one piece. Wounds goes back to its start.",
        "Tax: Pool goes up by the number of all pieces.",
        "Mine: Spice goes up by 1. Nobody else can do it for you.",
    ]
