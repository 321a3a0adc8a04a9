"""What an aid says of choices, counters, decks, roles and secrets."""

import pytest

from companion.games.tracker.aids.aid import aid
from companion.games.tracker.documents.files import read_tracker
from tests.games.tracker.aids.support import (
    BID,
    DECKS,
    PLAN,
    ROLES,
    SUPPLY,
    TEAMS,
    chapter,
)


@pytest.mark.parametrize(
    ("pick", "said"),
    [
        (
            "fields.n = [1, 'gold + 1'], for = ['p1', 'p2']",
            [
                (
                    "X: Call it at any time, for any players. Only for Player 1 and Player 2. "
                    "Choose from 1 to Gold + 1."
                )
            ],
        ),
        (
            "fields = { n = ['gold - 1', 9], way = ['Up', 'Down'], foe = 'players' }",
            [
                (
                    "X: Call it at any time, for any players. N: choose from (Gold ~ 1) to 9. "
                    "Way: choose Up or Down. Foe: choose a player."
                )
            ],
        ),
        (
            "fields.card = { hand = 'spells' }",
            ["X: Call it at any time, for any players. Choose a card from your hand of Spells."],
        ),
        (
            "fields.n = [0, 5], rank = 'n + count(pieces, 1)', add.gold = '-n * best'",
            [
                (
                    "X: Call it at any time, for any players. Choose from 0 to 5. The highest "
                    "wins: the N that you chose + (the number of your pieces). Gold goes down by "
                    "the N that you chose if you alone rank highest."
                )
            ],
        ),
        (
            "fields.n = [0, 5], add.gold = 'n'",
            [
                (
                    "X: Call it at any time, for any players. Choose from 0 to 5. Gold goes up by"
                    " the N that you chose."
                )
            ],
        ),
        (
            "fields.v = ['Aye', 'Nay'], reveal = 'totals', add.pool = 'aye - count(pieces, 1)'",
            [
                (
                    "X: Call it at any time, for any players. Choose Aye or Nay. Pool goes up by "
                    "the number of votes for Aye ~ (the number of all pieces)."
                )
            ],
        ),
        (
            "fields.n = [0, 2], reveal = 'totals', add.pool = 1",
            ["X: Call it at any time, for any players. Choose from 0 to 2. Pool goes up by 1."],
        ),
        (
            "fields.v = 'players', reveal = 'totals'",
            ["X: Call it at any time, for any players. Choose a player."],
        ),
        (
            "fields.v = ['Gold', 'Nay'], add.pool = 'gold'",
            ["X: Call it at any time, for any players. Choose Gold or Nay. Pool goes up by Gold."],
        ),
        (
            "fields.n = [0, 5], reveal = 'later', each = 'piece'",
            [
                (
                    "X: Call it at any time, for any players. Answer for each of your pieces. "
                    "Choose from 0 to 5."
                )
            ],
        ),
        (
            "fields.n = [0, 5], reveal = 'later', each = 'piece', when = 'wounds > 0'",
            [
                (
                    "X: Call it at any time, for any players. Answer for each of your pieces, if "
                    "Wounds is above 0. Choose from 0 to 5."
                )
            ],
        ),
    ],
)
def test_a_secret_choice_says_what_is_chosen_and_what_comes_of_it(pick, said):
    assert chapter("Secret choices", f"{DECKS}picks.x = {{ {pick} }}") == said


def test_only_a_choice_that_is_in_no_step_is_said_to_be_called():
    steps = "steps = [{ name = 'A', pick = 'bid' }, { name = 'B' }]"
    assert chapter("Secret choices", BID + PLAN + steps) == [
        "Bid: Choose from 0 to 5.",
        "Order: Call it at any time, for any players. Choose from 1 to 3.",
    ]


@pytest.mark.parametrize(
    ("counter", "said"),
    [
        ("start = 0, min = 0, max = 0", "X: It starts at 0. It can go up to 0."),
        (
            "start = 'ask', max = 'start', real = true",
            (
                "X: You say at set-up where it starts. It never goes above its start. The box"
                " says when to move its real piece."
            ),
        ),
        (
            "start = 'players * 2', min = 1, max = 30",
            ("X: It starts at the number of players x 2. It can go down to 1. It can go up to 30."),
        ),
        (
            "start = { p1 = 3, p2 = 'players + 1' }, for = ['p1', 'p2']",
            (
                "X: Only for Player 1 and Player 2. It starts at 3 for Player 1 and (the "
                "number of players + 1) for Player 2, and at 0 for any other."
            ),
        ),
        ("min = -999999", "X: It can go below 0."),
        ("min = -999998", "X: It can go down to ~999998."),
        ("flag = true", "X: It is on or off."),
        ("flag = true, only = true", "X: Only one can have it at a time."),
        ("value = 'gold * 2'", "X: The box works it out: Gold x 2."),
        (
            "carry = { every = 3, to = 'pool', by = -1 }",
            "X: Each time it reaches 3, Pool goes down by 1. Only what is left over stays here.",
        ),
        (
            "carry = { every = 'players', to = 'pool' }",
            (
                "X: Each time it reaches the number of players, Pool goes up by 1. Only what "
                "is left over stays here."
            ),
        ),
        (
            "also = { gold = -1, pool = 2 }",
            "X: For each point added here, Gold goes down by 1 and Pool goes up by 2.",
        ),
        (
            "start = 8, marks = [{ below = '50%', say = 'Hurt' }, { at_most = 0, say = 'Down' }]",
            (
                "X: It starts at 8. It shows “Hurt” when it is below 50% of its start. It "
                "shows “Down” when it is 0 or less."
            ),
        ),
        ("marks = [{ at_least = 9, say = 'Rich' }]", "X: It shows “Rich” when it is 9 or more."),
    ],
)
def test_a_counter_says_where_it_starts_how_far_it_goes_and_what_it_moves(counter, said):
    assert chapter("Each player counts", f"counters.x = {{ {counter} }}")[0] == said


def test_counters_that_work_alike_share_a_topic():
    file = "counters = { a.start = 1, b = {}, c.start = 1 }"
    topics = aid(read_tracker(f'title = "T"\n{file}'.encode()))[1].topics
    assert topics == [("A and C", "It starts at 1."), ("B", "")]


def test_a_deck_says_what_it_holds_and_where_its_cards_go():
    assert chapter("Cards and dice", DECKS) == [
        (
            "Bag: It holds “Red”; “Blue”. What is drawn is shown to all, and discarded. "
            "When it runs out, the discards go back in."
        ),
        (
            "Own: Each player has their own. It holds “Hit” x 2; “Miss”; “Wild” x (the "
            "number of players + 1). What is drawn is shown to all, and discarded. When "
            "it runs out, the discards go back in."
        ),
        (
            "Spells: It holds “Zap” x 30. What you draw goes to your hand, until you play"
            " it. When it runs out, the discards go back in."
        ),
        (
            "Loot: It holds “Gem” x 30. What you draw goes to your hand, until you play "
            "it. When it runs out, the discards go back in."
        ),
        "Die: It is a die, whose faces are “Skull” x 2; “Blank”.",
    ]


def test_a_role_says_how_many_there_are_and_whom_they_see():
    assert chapter("Roles", ROLES) == [
        ("Spy: There are 2. They play for Evil. They see “Ally” beside others of Evil. “Hide.”"),
        "Seer: There is 1. They see “Suspect” beside any other Spy.",
        "Guard: Their number is the number of players ÷ 4, rounded down.",
        "Villager: Enough of these make up the number of players.",
    ]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("", ["Nothing: everybody sees every number."]),
        (
            BID + "picks.vote = { fields.v = ['Aye', 'Nay'], reveal = 'totals' }",
            [
                "Bid is hidden until all have chosen.",
                "Vote shows only totals, and never who chose what.",
            ],
        ),
        (
            BID + PLAN,
            [
                "Order is hidden until you or a step shows it.",
                "At the end, Show all lets everybody see these.",
                "Bid is hidden until all have chosen.",
            ],
        ),
        (
            DECKS,
            [
                "Only you see your Spells cards; others see how many.",
                "At the end, Show all lets everybody see these.",
            ],
        ),
        (
            ROLES,
            [
                "Only you see your role, and whatever it tells you about the others.",
                "At the end, Show all lets everybody see these.",
            ],
        ),
        (
            TEAMS
            + SUPPLY
            + "counters.a.secret = true\ncounters.b = { each = 'team', secret = true }",
            [
                "Only you see your A.",
                "Only your team sees its B.",
                "At the end, Show all lets everybody see these.",
            ],
        ),
    ],
)
def test_it_says_all_that_is_secret_and_nothing_that_is_not(file, said):
    assert chapter("What is secret", file) == said
