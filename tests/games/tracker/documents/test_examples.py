"""Where a key's example goes in a file that is being written."""

import pytest

from companion.games.tracker.documents.examples import insert

TOP = 'title = "T"\n'
TWO = TOP + "[counters.a]\nmin = 0\n[counters.b]\n"


@pytest.mark.parametrize(
    ("text", "kind", "key", "cursor", "inserted"),
    [
        (
            TWO,
            "",
            "players",
            4,
            ('title = "T"\nplayers = [2, 4]\n[counters.a]\nmin = 0\n[counters.b]\n', 2, True),
        ),
        ("[counters.a]", "", "title", 1, ('title = "My game"\n[counters.a]\n', 1, True)),
        (
            "# Ours\nTitle = 'T'\n[counters.a]",
            "",
            "title",
            1,
            ("# Ours\nTitle = 'T'\n[counters.a]\n", 2, False),
        ),
        (
            TWO,
            "",
            "lowest",
            1,
            (
                (
                    'title = "T"\n'
                    'score = "points"\n'
                    "lowest = true\n"
                    "[counters.a]\n"
                    "min = 0\n"
                    "[counters.b]\n"
                    "\n"
                    "[counters.points]\n"
                ),
                3,
                True,
            ),
        ),
        (
            TWO + "[teams]\nx = ['p1']",
            "teams",
            "",
            1,
            ("title = \"T\"\n[counters.a]\nmin = 0\n[counters.b]\n[teams]\nx = ['p1']\n", 5, False),
        ),
        (
            TWO,
            "counters",
            "max",
            1,
            (
                'title = "T"\n[counters.a]\nmin = 0\n[counters.b]\n\n[counters.gold]\nmax = 99\n',
                7,
                True,
            ),
        ),
        (
            TWO,
            "counters",
            "max",
            2,
            ('title = "T"\n[counters.a]\nmin = 0\nmax = 99\n[counters.b]\n', 4, True),
        ),
        (
            TWO,
            "counters",
            "max",
            3,
            ('title = "T"\n[counters.a]\nmin = 0\nmax = 99\n[counters.b]\n', 4, True),
        ),
        (
            TWO,
            "counters",
            "max",
            4,
            ('title = "T"\n[counters.a]\nmin = 0\n[counters.b]\nmax = 99\n', 5, True),
        ),
        (
            TWO,
            "counters",
            "min",
            2,
            (
                'title = "T"\n[counters.a]\nmin = 0\n[counters.b]\n\n[counters.gold]\nmin = -10\n',
                7,
                True,
            ),
        ),
        (
            TWO,
            "counters",
            "start",
            2,
            ('title = "T"\n[counters.a]\nmin = 0\nstart = 20\n[counters.b]\n', 4, True),
        ),
        (
            TWO,
            "counters",
            "also",
            2,
            (
                (
                    'title = "T"\n'
                    "[counters.a]\n"
                    "min = 0\n"
                    "also = { coins = -1 }\n"
                    "[counters.b]\n"
                    "\n"
                    "[counters.coins]\n"
                    "start = 5\n"
                ),
                4,
                True,
            ),
        ),
        (
            TWO,
            "counters",
            "",
            2,
            (
                'title = "T"\n[counters.a]\nmin = 0\n[counters.b]\n\n[counters.life]\nstart = 20\n',
                6,
                True,
            ),
        ),
        (
            TOP + "[counters.max]",
            "counters",
            "max",
            2,
            ('title = "T"\n[counters.max]\nmax = 99\n', 3, True),
        ),
        (
            TOP + "[counters.a]\nmax = 5\nmin = 0",
            "counters",
            "max",
            2,
            ('title = "T"\n[counters.a]\nmax = 5\nmin = 0\n\n[counters.gold]\nmax = 99\n', 7, True),
        ),
        (
            TOP + "[counters.life]\n[counters.life2]",
            "counters",
            "",
            1,
            (
                'title = "T"\n[counters.life]\n[counters.life2]\n\n[counters.life3]\nstart = 20\n',
                5,
                True,
            ),
        ),
        (
            TOP + "[counters.life]",
            "counters",
            "",
            1,
            ('title = "T"\n[counters.life]\n\n[counters.life2]\nstart = 20\n', 4, True),
        ),
        (
            TOP + "[counters.a]",
            "counters",
            "start",
            1,
            ('title = "T"\n[counters.a]\n\n[counters.gold]\nstart = 20\n', 5, True),
        ),
        (
            TOP + "[counters.a]",
            "counters",
            "only",
            2,
            ('title = "T"\n[counters.a]\n\n[counters.crown]\nflag = true\nonly = true\n', 6, True),
        ),
        (
            TWO + "[counters.b.also]\na = 1",
            "counters",
            "max",
            5,
            (
                (
                    'title = "T"\n'
                    "[counters.a]\n"
                    "min = 0\n"
                    "[counters.b]\n"
                    "[counters.b.also]\n"
                    "a = 1\n"
                    "\n"
                    "[counters.gold]\n"
                    "max = 99\n"
                ),
                9,
                True,
            ),
        ),
        (
            TWO,
            "steps",
            "say",
            2,
            (
                (
                    'title = "T"\n'
                    "[counters.a]\n"
                    "min = 0\n"
                    "[counters.b]\n"
                    "\n"
                    "[[steps]]\n"
                    'name = "Upkeep"\n'
                    'say = "Draw a card."\n'
                ),
                8,
                True,
            ),
        ),
        (
            TWO + "[[steps]]\nname = 'A'",
            "steps",
            "say",
            5,
            (
                (
                    'title = "T"\n'
                    "[counters.a]\n"
                    "min = 0\n"
                    "[counters.b]\n"
                    "[[steps]]\n"
                    "name = 'A'\n"
                    'say = "Draw a card."\n'
                ),
                7,
                True,
            ),
        ),
        (
            TWO + "[[steps]]\nname = 'A'",
            "steps",
            "name",
            5,
            (
                (
                    'title = "T"\n'
                    "[counters.a]\n"
                    "min = 0\n"
                    "[counters.b]\n"
                    "[[steps]]\n"
                    "name = 'A'\n"
                    "\n"
                    "[[steps]]\n"
                    'name = "Move"\n'
                ),
                9,
                True,
            ),
        ),
        (
            TWO + "[[steps]]\nname = 'A'\n[steps.add]\na = 1",
            "steps",
            "say",
            7,
            (
                (
                    'title = "T"\n'
                    "[counters.a]\n"
                    "min = 0\n"
                    "[counters.b]\n"
                    "[[steps]]\n"
                    "name = 'A'\n"
                    "[steps.add]\n"
                    "a = 1\n"
                    "\n"
                    "[[steps]]\n"
                    'name = "Upkeep"\n'
                    'say = "Draw a card."\n'
                ),
                12,
                True,
            ),
        ),
        ("[counters.a]", "counters", "also", 1, ("[counters.a]\nalso = { coins = -1 }\n", 2, True)),
        (
            "[counters.a]\n[counters.b.also]",
            "counters",
            "max",
            2,
            ("[counters.a]\n[counters.b.also]\n\n[counters.gold]\nmax = 99\n", 5, True),
        ),
        (
            "[[steps]]\n[steps.add]",
            "steps",
            "say",
            2,
            (
                '[[steps]]\n[steps.add]\n\n[[steps]]\nname = "Upkeep"\nsay = "Draw a card."\n',
                6,
                True,
            ),
        ),
        ("[[steps]]", "counters", "max", 1, ("[[steps]]\n\n[counters.gold]\nmax = 99\n", 4, True)),
        (
            "[counters.a]\nmax = 5",
            "counters",
            "max",
            1,
            ("[counters.a]\nmax = 5\n\n[counters.gold]\nmax = 99\n", 5, True),
        ),
        (
            "[counters.max]\nmin = 0",
            "counters",
            "max",
            1,
            ("[counters.max]\nmin = 0\nmax = 99\n", 3, True),
        ),
        (
            "[counters.a]\nstart = 5",
            "counters",
            "max",
            1,
            ("[counters.a]\nstart = 5\nmax = 99\n", 3, True),
        ),
        (
            "[picks.bid]",
            "picks",
            "",
            1,
            ("[picks.bid]\n\n[picks.bid2]\nfields = { bid = [0, 10] }\n", 3, True),
        ),
        (
            "[counters.a]\n[roles.x]\n[[steps]]",
            "",
            "players",
            1,
            ("players = [2, 4]\n[counters.a]\n[roles.x]\n[[steps]]\n", 1, True),
        ),
    ],
)
def test_an_example_goes_in_by_the_smallest_change_that_works(text, kind, key, cursor, inserted):
    assert insert(text, kind, key, cursor) == inserted
