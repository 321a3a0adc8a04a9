"""What the writer of a tracker is told about a mistake, word for word."""

import pytest

from companion.errors import MalformedError
from companion.games.tracker.documents.files import read_saved_tracker, read_tracker
from companion.games.tracker.documents.key_help import help_at

TOP = 'title = "T"\n'
LIFE = TOP + "[counters.life]\n"


def complaint(text):
    with pytest.raises(MalformedError) as refusal:
        read_tracker(text.encode())
    return getattr(refusal.value, "line", None), refusal.value.message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "title = My game\n",
            (
                1,
                (
                    "line 1 has a word that needs quotes ('title' takes the game's name, in "
                    'quotes); type: title = "My game"'
                ),
            ),
        ),
        (
            TOP + "colour = dark red\n",
            (2, 'line 2 has a word that needs quotes; type: colour = "dark red"'),
        ),
        (
            TOP + "[counters.life\nstart = 1",
            (2, "line 2 lacks its closing ]; type: [counters.life]"),
        ),
        (
            TOP + "[counters.my life]\n",
            (2, 'line 2 has a name that needs quotes; type: [counters."my life"]'),
        ),
        (
            LIFE + "start = 1\nstart = 2\nmax = = 3",
            (4, "line 4 repeats a name above it; remove or rename one."),
        ),
        (
            LIFE + "start = = 3",
            (
                3,
                (
                    "line 3 cannot be read (start = = 3); 'start' takes a whole number, \"ask\", a "
                    "sum of players in quotes, or a number for each seat, like this: start = 20"
                ),
            ),
        ),
        (
            LIFE + "just some words",
            (
                3,
                (
                    "line 3 cannot be read (just some words); write a key and its value, like "
                    "start = 20, a heading, like [counters.life], or a note that starts with #."
                ),
            ),
        ),
        (
            TOP + "counters = = 3",
            (
                2,
                (
                    "line 2 cannot be read (counters = = 3); 'counters' takes a heading for each "
                    "number to keep, like this: [counters.life], with start = 20 on the next line"
                ),
            ),
        ),
        (
            TOP + "[steps]\nname = 'A'\n[steps]\nname = 'B'",
            (
                2,
                (
                    "line 2 cannot be read ([steps]); 'steps' takes a heading in double brackets "
                    'for each step of the round, like this: [[steps]], with name = "Take turns" '
                    "on the next line"
                ),
            ),
        ),
        (
            TOP + "colour = dark red\n[steps]",
            (2, 'line 2 has a word that needs quotes; type: colour = "dark red"'),
        ),
        (
            LIFE + "[counters.life]\n[steps]",
            (3, "line 3 repeats a name above it; remove or rename one."),
        ),
        (TOP + "[teams]\n[teams]\n", (3, "line 3 repeats a name above it; remove or rename one.")),
        (
            TOP + "[[steps]]\nname = 'A'\n[steps.add]\n[steps.add]",
            (5, "line 5 repeats a name above it; remove or rename one."),
        ),
        (
            TOP + "\n\nsides = [\n'A',\n= =,\n'B',\n]\n",
            (
                6,
                (
                    "line 6 cannot be read (= =,); 'sides' takes a list of names for the seats, "
                    'each in quotes, like this: sides = ["Good", "Evil"]'
                ),
            ),
        ),
        (
            TOP + "sides = [\n= =]\n",
            (
                3,
                (
                    "line 3 cannot be read (= =]); 'sides' takes a list of names for the seats, "
                    'each in quotes, like this: sides = ["Good", "Evil"]'
                ),
            ),
        ),
        (
            TOP + "sides = [\n'A',\n= =,\n",
            (
                2,
                (
                    "line 2 cannot be read (sides = [); 'sides' takes a list of names for the "
                    'seats, each in quotes, like this: sides = ["Good", "Evil"]'
                ),
            ),
        ),
        (
            LIFE + "start = 2.000",
            (
                3,
                (
                    "line 3 cannot be read (start = 2.000); 'start' takes a whole number, \"ask\", "
                    "a sum of players in quotes, or a number for each seat, like this: start = 20"
                ),
            ),
        ),
        (
            LIFE + "start = 01:30:00",
            (
                3,
                (
                    "line 3 cannot be read (start = 01:30:00); 'start' takes a whole number, "
                    '"ask", a sum of players in quotes, or a number for each seat, like this: '
                    "start = 20"
                ),
            ),
        ),
        (
            TOP + "clock = 2026-01-02\nrounds = 1",
            (
                2,
                (
                    "line 2 cannot be read (clock = 2026-01-02); 'clock' takes a whole number of "
                    "minutes for each player, like this: clock = 90"
                ),
            ),
        ),
        (
            TOP + "sides = [\n'A',\n2.5,\n]",
            (
                4,
                (
                    "line 4 cannot be read (2.5,); 'sides' takes a list of names for the seats, "
                    'each in quotes, like this: sides = ["Good", "Evil"]'
                ),
            ),
        ),
        (
            LIFE + 'label = "Win\\tie"',
            (
                3,
                (
                    'line 3 cannot be read (label = "Win\\tie", where \\ changes the next letter); '
                    "'label' takes the name that screens show, in quotes, like this: label = "
                    '"Gold pieces"'
                ),
            ),
        ),
        (
            LIFE + 'label = "Win\tie"',
            (3, "line 3: 'counters.life.label' has an unseen character, U+0009; retype it."),
        ),
        (
            LIFE + "jump = 'a\\b'",
            (
                3,
                (
                    "line 3: 'counters.life.jump' must be a whole number from 1 to 999999, not "
                    "'a\\\\b'; write it like this: jump = 10"
                ),
            ),
        ),
    ],
)
def test_a_line_that_cannot_be_read_is_shown_with_what_its_key_takes(text, said):
    assert complaint(text) == said


@pytest.mark.parametrize(
    ("length", "shown"),
    [(59, "=" * 59), (60, "=" * 60), (61, "=" * 57 + "..."), (300, "=" * 57 + "...")],
)
def test_a_faulty_line_is_cut_to_sixty_letters(length, shown):
    assert complaint(TOP + "=" * length)[1].startswith(f"line 2 cannot be read ({shown}); write")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", (None, "'title' is missing; add it, like this: title = \"My game\"")),
        (
            TOP + "players = ['Good', 'Evil']",
            (
                2,
                (
                    "line 2: 'players' says how many; to name the sides, write sides = [\"Good\", "
                    '"Evil"]'
                ),
            ),
        ),
        (
            TOP + "players = ['Good', 2]",
            (
                2,
                (
                    "line 2: item 1 of 'players' must be a whole number from 1 to 10, not 'Good';"
                    " write it like this: players = [2, 4]"
                ),
            ),
        ),
        (
            TOP + "players = ['2', '4', '6']",
            (
                2,
                (
                    "line 2: 'players' must be a whole number from 1 to 10 or a list of 2, not a "
                    "list of 3; write it like this: players = [2, 4]"
                ),
            ),
        ),
        (
            TOP + "players = []",
            (
                2,
                (
                    "line 2: 'players' must be a whole number from 1 to 10 or a list of 2, not a "
                    "list of 0; write it like this: players = [2, 4]"
                ),
            ),
        ),
        (
            TOP + "players = 'many'",
            (
                2,
                (
                    "line 2: 'players' must be a whole number from 1 to 10 or a list of 2, not "
                    "'many'; write it like this: players = [2, 4]"
                ),
            ),
        ),
        (
            TOP + "clock = 0\nplayers = ['Good', 'Evil']",
            (
                2,
                (
                    "line 2: 'clock' must be a whole number from 1 to 999999, not 0; write it "
                    "like this: clock = 90"
                ),
            ),
        ),
        (
            TOP + "rounds = 0\nplayers = ['Good', 'Evil']",
            (
                2,
                (
                    "line 2: 'rounds' must be a whole number from 1 to 999999, not 0; write it "
                    "like this: rounds = 5"
                ),
            ),
        ),
        (
            LIFE + "jump = 0",
            (
                3,
                (
                    "line 3: 'counters.life.jump' must be a whole number from 1 to 999999, not 0;"
                    " write it like this: jump = 10"
                ),
            ),
        ),
        (
            LIFE + "rounds = 3",
            (
                3,
                (
                    "line 3: 'rounds' is about the whole game; move it above the first heading in"
                    " [brackets]."
                ),
            ),
        ),
        (
            LIFE + "strat = 3",
            (3, "line 3: 'strat' is not a key of 'counters.life'; did you mean 'start'?"),
        ),
        (
            LIFE + "each = 'players'",
            (
                3,
                "line 3: 'players' is not a setting of 'counters.life.each'; "
                "did you mean 'player'?",
            ),
        ),
        (
            LIFE + "show = 'title'",
            (
                3,
                (
                    "line 3: 'title' is not a setting of 'counters.life.show'; use one of big, "
                    "hidden, track."
                ),
            ),
        ),
        (
            TOP + "[life]\nstart = 3",
            (
                2,
                (
                    "line 2: 'life' does not say what it is; write it like [counters.life] or "
                    "[picks.bid]."
                ),
            ),
        ),
        (TOP + "[countrs.life]", (2, "line 2: 'countrs' is not a key; did you mean 'counters'?")),
        (
            TOP + "[teams]\nrounds = 3",
            (
                3,
                (
                    "line 3: 'teams.rounds' must be a list, not 3; write it like this: [teams], "
                    'with heroes = ["p1", "p2"] on the next line'
                ),
            ),
        ),
        (
            LIFE + "[counters.life.carry]\nto = 'a'\nevery = 1\nrounds = 3",
            (
                6,
                (
                    "line 6: 'rounds' is about the whole game; move it above the first heading in"
                    " [brackets]."
                ),
            ),
        ),
        (
            TOP + "[[steps]]\nname = 'A'\ndice = 'real'",
            (
                4,
                (
                    "line 4: 'dice' is about the whole game; move it above the first heading in "
                    "[brackets]."
                ),
            ),
        ),
        (
            LIFE + "show = 'dice'",
            (
                3,
                (
                    "line 3: 'dice' is not a setting of 'counters.life.show'; use one of big, "
                    "hidden, track."
                ),
            ),
        ),
        (TOP + "life = 3", (2, "line 2: 'life' is not a key; did you mean 'like'?")),
        (
            TOP + "steps = 3",
            (
                2,
                (
                    "line 2: 'steps' must be a list, not 3; write it like this: [[steps]], with "
                    'name = "Take turns" on the next line'
                ),
            ),
        ),
    ],
)
def test_a_wrong_value_or_a_stray_key_gets_the_remedy_that_suits_it(text, said):
    assert complaint(text) == said


def test_a_new_file_holds_128_kib_at_most():
    full = (LIFE + "#").ljust(131_072, "x")
    assert read_tracker(full.encode()).title == "T"
    assert complaint(full + "x") == (None, "a tracker holds 128 KiB at most; shorten this one.")
    assert read_saved_tracker(f"{full}x".encode()).title == "T"


@pytest.mark.parametrize(
    ("place", "key"),
    [
        ((), None),
        ((0,), None),
        (("Title",), "title"),
        (("colour",), None),
        (("counters",), "counters"),
        (("counters", "start"), "counters"),
        (("counters", "life", "Start", "p1"), "start"),
        (("counters", "life", "colour"), None),
        (("steps", 0), "steps"),
        (("steps", 0, "add", "say"), "add"),
    ],
)
def test_a_place_in_a_file_comes_under_one_key(place, key):
    assert (help_at(place) or [None])[0] == key
