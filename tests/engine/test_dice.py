"""Dice as people write them, and as they are told."""

import pytest

from companion.engine.dice import Handful, Toss, toss
from companion.errors import MalformedError
from tests.engine.toys import read_back, refusal


class Loaded:
    """Gives these faces in turn, and notes what it was asked for."""

    def __init__(self, *faces):
        self.faces, self.asked = list(faces), []

    def randint(self, low, high):
        self.asked.append((low, high))
        return self.faces.pop(0)

    def choice(self, among):
        self.asked.append(tuple(among))
        return among[-1]


@pytest.mark.parametrize(
    ("typed", "dice", "written"),
    [
        ("d6", (1, 6, 0, None), "1d6"),
        ("1d2", (1, 2, 0, None), "1d2"),
        (" 2 D 6 ", (2, 6, 0, None), "2d6"),
        ("50d1000", (50, 1000, 0, None), "50d1000"),
        ("d20+3", (1, 20, 3, None), "1d20+3"),
        ("d20+0", (1, 20, 0, None), "1d20"),
        ("d20 - 3", (1, 20, -3, None), "1d20-3"),
        ("d20\N{MINUS SIGN}999", (1, 20, -999, None), "1d20-999"),
        ("d20+999", (1, 20, 999, None), "1d20+999"),
        ("9d6 on 1", (9, 6, 0, 1), "9d6 on 1+"),
        ("9d6 on 6+", (9, 6, 0, 6), "9d6 on 6+"),
        ("9d6+2 on 8+", (9, 6, 2, 8), "9d6+2 on 8+"),
        ("9d6-2 on 6+", (9, 6, -2, 6), "9d6-2 on 6+"),
    ],
)
def test_dice_are_read_however_they_are_typed(typed, dice, written):
    read = Handful.read(typed)
    assert (read, read.what, read.name) == (dice, written, written)


SIZES = "1 to 50 dice of 2 to 1000 sides"


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        *((each, SIZES) for each in ("0d6", "51d6", "1d1", "1d0", "1d1001")),
        ("1d6+1000", "a modifier of at most 999 either way"),
        ("1d6-1000", "a modifier of at most 999 either way"),
        ("1d6 on 0+", "a target from 1 to 6"),
        ("1d6 on 7+", "a target from 1 to 6"),
        ("1d6-2 on 7+", "a target from 1 to 6"),
        ("1d6+2 on 9+", "a target from 1 to 8"),
    ],
)
def test_dice_beyond_a_limit_are_told_the_limit(typed, remedy):
    said = refusal(Handful.read, typed, kind=MalformedError)
    assert said == f"{typed} cannot be rolled; use {remedy}."


@pytest.mark.parametrize("typed", ["", "6", "d", "2d6+", "-2d6", "2d6 on", "d12345"])
def test_what_is_no_dice_gets_examples(typed):
    assert refusal(Handful.read, typed, kind=MalformedError) == (
        f"'{typed}' cannot be rolled; use coin, player, or like 2d6, d20+3 or 10d6 on 4+."
    )


@pytest.mark.parametrize(
    ("dice", "hits"),
    [
        (Handful(1, 6), []),
        (Handful(1, 6, target=4), [4, 5, 6]),
        (Handful(1, 6, 2, 4), [2, 3, 4, 5, 6]),
        (Handful(1, 6, -1, 4), [5, 6]),
    ],
)
def test_a_die_hits_if_it_reaches_the_target_with_its_modifier(dice, hits):
    assert [face for face in range(1, 7) if dice.hits(face)] == hits


@pytest.mark.parametrize(
    ("what", "faces", "result", "line"),
    [
        ("1d6", [4], "4", "Ann rolls 1d6: 4."),
        ("1d6+1", [5], "6", "Ann rolls 1d6+1: 5 + 1 = 6."),
        ("1d6-1", [1], "0", "Ann rolls 1d6-1: 1 - 1 = 0."),
        ("2d6", [1, 4], "5", "Ann rolls 2d6: 4 + 1 = 5."),
        ("3d6-9", [2, 3, 1], "-3", "Ann rolls 3d6-9: 3 + 2 + 1 - 9 = -3."),
        ("2d6+3", [6, 5], "14", "Ann rolls 2d6+3: 6 + 5 + 3 = 14."),
        ("3d6 on 4+", [3, 4, 6], "2 of 3", "Ann rolls 3d6: 2 of 3 on 4+ (6, 4, 3)."),
        ("1d6-1 on 4+", [4], "0 of 1", "Ann rolls 1d6-1: 0 of 1 on 4+ (4)."),
    ],
)
def test_a_roll_is_told_with_its_working(what, faces, result, line):
    luck = Loaded(*faces)
    rolled = toss(what, [], luck)
    assert luck.asked == [(1, 6)] * len(faces)
    assert (rolled.what, rolled.result, rolled.line("Ann")) == (what, result, line)
    assert rolled.caption("Ann") == f"Ann rolls {what}"


@pytest.mark.parametrize(
    ("typed", "among", "tossed", "line"),
    [
        ("Coin", ("Heads", "Tails"), Toss("coin", "Tails"), "Ann flips a coin: Tails."),
        ("PLAYER", ("Ann", "Bob"), Toss("player", "Bob"), "Ann draws a player: Bob."),
    ],
)
def test_a_coin_has_two_sides_and_any_player_may_be_drawn(typed, among, tossed, line):
    luck = Loaded()
    assert (toss(typed, ["Ann", "Bob"], luck), luck.asked) == (tossed, [among])
    assert (tossed.line("Ann"), tossed.dice) == (line, None)


def test_a_coin_that_was_read_back_is_still_a_coin():
    assert Toss(read_back("coin"), "Heads").caption("Ann") == "Ann flips a coin"
