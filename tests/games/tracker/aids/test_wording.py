"""Sums, conditions and changes in a player's words."""

import pytest

from companion.games.tracker.aids.wording import Wording, all_of, one_of
from companion.games.tracker.documents.files import read_tracker

RULES = read_tracker(b"""title = "T"
players = 4
sides = ["Good", "Evil"]
teams = { free-folk = ["p1", "p3"], orcs = ["p2", "p4"] }
counters.gold = {}
counters.war-points = { label = "Glory" }
counters.crown = { flag = true }
counters.ring = { flag = true }
counters.wounds = { each = "piece" }
""")
SIGNS = str.maketrans("\N{MINUS SIGN}\N{MULTIPLICATION SIGN}", "~x")
SAY = Wording(RULES, given={"best": "", "bid": "your bid"})


@pytest.mark.parametrize(
    ("sum_", "said"),
    [
        (7, "7"),
        (-7, "~7"),
        ("+gold", "Gold"),
        ("--gold", "Gold"),
        ("-(gold + 1)", "~(Gold + 1)"),
        ("Players", "the number of players"),
        ("ROUND", "the round number"),
        ("bid", "your bid"),
        ("score", "Score"),
        ("best", "1 if you alone rank highest"),
        ("p3.war_points", "Player 3's Glory"),
        ("gold + 1 - 2 + 3", "Gold + 1 ~ 2 + 3"),
        ("gold * 2 * 3", "Gold x 2 x 3"),
        ("gold * 2 + 3", "(Gold x 2) + 3"),
        ("(gold + 2) * 3", "(Gold + 2) x 3"),
        ("(gold + 2) / 3", "(Gold + 2) ÷ 3, rounded down"),
        ("(gold - 2) % 3", "the remainder of (Gold ~ 2) ÷ 3"),
        ("gold / 2 + 1", "(Gold ÷ 2, rounded down) + 1"),
        ("gold * crown * 2", "(Gold if Crown is on) x 2"),
        ("gold * 2 * crown", "(Gold x 2) if Crown is on"),
        ("crown * ring", "1 if Crown is on and Ring is on"),
        ("2 * crown * (gold > 1) * ring", "2 if Crown is on, Gold is above 1 and Ring is on"),
        ("-(gold > 1)", "~1 if Gold is above 1"),
        ("-crown * 2", "~Crown x 2"),
        ("1 + (gold > 1)", "1 + (1 if Gold is above 1)"),
        ("1 + best", "1 + (1 if you alone rank highest)"),
        ("1 + -gold", "1 + ~Gold"),
        ("1 + p1.gold", "1 + Good's Gold"),
        ("1 + (not gold)", "1 + (1 if Gold is 0)"),
        ("3 if gold else 0", "3 if Gold is not 0"),
        ("3 if gold else 1", "3 if Gold is not 0, and otherwise 1"),
        ("3 if gold else -1", "3 if Gold is not 0, and otherwise ~1"),
        (
            "gold + 1 if crown or ring else gold + 2",
            "(Gold + 1) if (Crown is on or Ring is on), and otherwise Gold + 2",
        ),
        ("abs(gold - 1)", "(Gold ~ 1), without any minus"),
        ("MAX(gold, 0)", "Gold, but never below 0"),
        ("max(0, gold - 1)", "Gold ~ 1, but never below 0"),
        ("min(abs(gold), 3)", "(Gold, without any minus), but never above 3"),
        ("min(1, 2)", "the lowest of 1 and 2"),
        ("min(gold, round)", "the lowest of Gold and the round number"),
        ("min(gold, round, 3)", "the lowest of Gold, the round number and 3"),
        ("max(gold, 2, 3)", "the highest of Gold, 2 and 3"),
        ("count(players, 1)", "the number of all players"),
        ("total(members, 1)", "the number of your team's players"),
        ("count(players, gold)", "the number of all players whose Gold is not 0"),
        (
            "total(players, gold > 1 and crown)",
            "the number of all players whose (Gold is above 1 and Crown is on)",
        ),
        ("total(pieces, wounds)", "the total Wounds of your pieces"),
        ("total(players, 2)", "the total 2 of all players"),
        ("most(players, 1)", "the highest 1 among all players"),
        ("most(players, gold > 1)", "the highest (1 if Gold is above 1) among all players"),
        ("most(members, gold + 1)", "the highest (Gold + 1) among your team's players"),
        ("least(players, 1)", "the lowest 1 among all players"),
        ("least(pieces, wounds)", "the lowest Wounds among your pieces"),
    ],
)
def test_an_amount_is_bracketed_only_where_it_could_be_misread(sum_, said):
    assert SAY.number(sum_).translate(SIGNS) == said


@pytest.mark.parametrize(
    ("sum_", "said"),
    [
        ("gold", "Gold is not 0"),
        ("not gold", "Gold is 0"),
        ("not not gold", "Gold is not 0"),
        ("crown", "Crown is on"),
        ("not crown", "Crown is off"),
        ("p2.crown", "Evil's Crown is on"),
        ("not p2.crown", "Evil's Crown is off"),
        ("best", "you alone rank highest"),
        ("not best", "you do not win outright"),
        ("bid", "your bid is not 0"),
        ("gold < 1", "Gold is below 1"),
        ("gold <= 1", "Gold is at most 1"),
        ("gold > 1", "Gold is above 1"),
        ("gold >= 1", "Gold is at least 1"),
        ("gold == 1", "Gold is 1"),
        ("gold != 1", "Gold is not 1"),
        ("not gold > 1", "it is not so that Gold is above 1"),
        ("not (crown and ring)", "it is not so that (Crown is on and Ring is on)"),
        ("not not (crown and ring)", "(Crown is on and Ring is on)"),
        ("crown and ring and gold", "Crown is on, Ring is on and Gold is not 0"),
        ("crown or (ring and gold)", "Crown is on or (Ring is on and Gold is not 0)"),
        (
            "1 < gold <= 4 != round",
            "1 is below Gold, which is at most 4, which is not the round number",
        ),
        ("most(players, gold) > 3", "any player's Gold is above 3"),
        ("most(players, gold + 1) >= 3", "any player's (Gold + 1) is at least 3"),
        ("most(players, gold) < 3", "the highest Gold among all players is below 3"),
        ("most(pieces, wounds) > 3", "the highest Wounds among your pieces is above 3"),
        ("gold + 1 > round * 2", "Gold + 1 is above the round number x 2"),
        ("gold + (round > 1) > 2", "(Gold + (1 if the round number is above 1)) is above 2"),
        (
            "MIN(gold, 3) == max(gold, round)",
            "(Gold, but never above 3) is (the highest of Gold and the round number)",
        ),
        ("abs(gold) > 2", "Gold, without any minus is above 2"),
    ],
)
def test_a_condition_is_said_as_something_true_or_not(sum_, said):
    assert SAY.condition(sum_).translate(SIGNS) == said


@pytest.mark.parametrize(
    ("name", "sum_", "said"),
    [
        ("gold", 2, "Gold goes up by 2"),
        ("gold", -2, "Gold goes down by 2"),
        ("gold", "gold", "Gold goes up by Gold"),
        ("gold", "-gold", "Gold goes to 0"),
        ("war-points", "-war_points", "Glory goes to 0"),
        ("gold", "-war_points", "Gold goes down by Glory"),
        ("gold", "-2 * gold", "Gold goes down by 2 x Gold"),
        ("gold", "2 * gold", "Gold goes up by 2 x Gold"),
        ("gold", "-gold * best", "Gold goes to 0 if you alone rank highest"),
        ("gold", "-(round > 1)", "Gold goes down by 1 if the round number is above 1"),
        ("gold", "crown * ring", "Gold goes up by 1 if Crown is on and Ring is on"),
        (
            "gold",
            "2 * (crown or ring) * best",
            "Gold goes up by 2 if (Crown is on or Ring is on) and you alone rank highest",
        ),
        ("crown", 1, "Crown is set"),
        ("crown", -1, "Crown is cleared"),
        ("crown", 0, "Crown goes up by 0"),
        ("crown", "gold", "Crown goes up by Gold"),
        ("crown", "gold > 3", "Crown is set if Gold is above 3"),
        ("bid", "-bid", "Bid goes down by your bid"),
        ("round", "-round", "Round goes down by the round number"),
    ],
)
def test_a_change_says_which_way_the_counter_goes(name, sum_, said):
    assert SAY.change(name, sum_).translate(SIGNS) == said


def test_a_picks_own_name_hides_a_flag_of_that_name():
    assert Wording(RULES, given={"crown": "your bid"}).condition("crown") == "your bid is not 0"


def test_pieces_are_those_of_whoever_has_the_sum():
    kinds = ("table", "team", "player", "piece")
    assert [Wording(RULES, kind).number("count(pieces, 1)") for kind in kinds] == [
        "the number of all pieces",
        "the number of your team's pieces",
        "the number of your pieces",
        "the number of your pieces",
    ]


def test_a_side_is_called_by_its_name_or_else_its_number():
    names = ("p1", "P2", "p3", "p10", "Free Folk", "nobody")
    assert [SAY.side(name) for name in names] == [
        "Good",
        "Evil",
        "Player 3",
        "Player 10",
        "Free folk",
        "Nobody",
    ]


def test_a_list_has_commas_and_one_conjunction():
    assert [all_of("ABC"[:n]) for n in (1, 2, 3)] == ["A", "A and B", "A, B and C"]
    assert [one_of("ABC"[:n]) for n in (1, 2, 3)] == ["A", "A or B", "A, B or C"]


def test_beyond_sixteen_brackets_a_sum_stays_as_it_was_written():
    say = Wording(RULES)
    for depth, innermost in ((16, "(1 + Gold)"), (17, "(1 + gold)"), (16, "(1 + Gold)")):
        sum_ = "1+(" * depth + "1+gold" + ")" * depth
        assert say.number(sum_) == "1 + (" * (depth - 1) + "1 + " + innermost + ")" * (depth - 1)
