"""Options, ranges and sheets, and choosing among them."""

import pytest
from msgspec.structs import replace

from companion.engine.questions import (
    COUNTS,
    NO_YES,
    Numbers,
    Option,
    Question,
    Sheet,
    SheetLine,
    choose,
    numbers,
    option_for,
    outline,
    spelt_out,
    unmarked,
)
from companion.text.messages import Reader
from tests.engine.toys import read_back, refusal

RANGE = Numbers(range(-2, 1000))


def options(*values):
    return [Option(value, "") for value in values]


def test_a_range_reads_as_a_list_of_its_numbers():
    few = Numbers(range(2, 5))
    assert tuple(few) == numbers(2, 4) == (Option(2, "2"), Option(3, "3"), Option(4, "4"))
    assert (len(few), few[0], few[-1]) == (3, Option(2, "2"), Option(4, "4"))
    assert (few[1:], repr(few)) == (Numbers(range(3, 5)), "Numbers(range(2, 5))")
    assert len({few, Numbers(range(2, 5)), Numbers(range(2, 6))}) == 2
    assert few != Numbers(range(2, 6)) and few != range(2, 5)
    assert [option.value for option in numbers(-1, 1)] == [-1, 0, 1]


def test_a_count_is_from_0_to_99():
    assert refusal(choose, COUNTS, 100, "x") == "100 is not legal for x; use a number from 0 to 99."


@pytest.mark.parametrize(
    ("option", "inside"),
    [
        (Option(-2, "-2"), True),
        (Option(999, "999"), True),
        (Option(1000, "1000"), False),
        (Option(1, "one"), False),
        (Option("1", "1"), False),
        (1, False),
    ],
)
def test_a_range_holds_only_its_own_options(option, inside):
    assert (option in RANGE) is inside


def test_an_option_is_found_by_its_exact_value():
    among = options(1, 500, 900)
    found = [option_for(among, value) for value in (0, int("500"), 600, "500")]
    assert found == [None, Option(500, ""), None, None]
    assert [option_for(RANGE, value) for value in (0, -3, 1.0)] == [Option(0, "0"), None, None]


def test_a_range_is_outlined_by_its_ends_and_a_list_by_all_of_it():
    assert outline(RANGE) == (Option(-2, "-2"), Option(999, "999"))
    assert outline(options(1, 2, 3)) == options(1, 2, 3)


@pytest.mark.parametrize(
    ("values", "typed", "chosen"),
    [
        (["aimed-shot", 3], "Aimed Shot", "aimed-shot"),
        (["1", "-1"], " -1", "-1"),
        (["-1", "1"], " 1", "1"),
        ([0, (1, 2)], (1, 2), (1, 2)),
        ([0, 1], 0, 0),
    ],
)
def test_an_option_is_chosen_however_it_is_typed(values, typed, chosen):
    assert choose(options(*values), typed, "x") == Option(chosen, "")


@pytest.mark.parametrize(
    ("among", "typed", "said"),
    [
        (options("1"), "-1", "'-1' is not legal for x; use 1."),
        (options("-1"), "1", "'1' is not legal for x; use -1."),
        (NO_YES, 1, "1 is not legal for x; use no, yes."),
        (RANGE, "5", "'5' is not legal for x; use a number from -2 to 999."),
        (options("all", 3, 1), 7, "7 is not legal for x; use a number from 1 to 3, all."),
    ],
)
def test_a_wrong_answer_is_told_what_is_legal(among, typed, said):
    assert refusal(choose, among, typed, "x") == said


def test_a_remedy_that_is_given_takes_the_lists_place():
    assert refusal(choose, NO_YES, 1, "x", "a word") == "1 is not legal for x; use a word."


def test_an_answer_is_called_by_its_topic_or_else_its_ask():
    question = Question("a", "first_move", "", NO_YES)
    assert (question.noun, replace(question, topic="opening").noun) == ("first move", "opening")


def test_declared_words_are_translated_unless_they_have_a_brace():
    said = [unmarked("Heads"), unmarked("d{sides}"), spelt_out("Last_round")]
    assert Reader(language="de").read(said) == ["Kopf", "d{sides}", "Vorige Runde"]


def line(ask, value):
    return SheetLine(ask, "", numbers(0, 2), value)


def test_a_sheet_gives_the_answers_that_it_has():
    sheet = Sheet("a", line("hero", 1), (line("x", 0), line("y", None)), sequels=(line("z", 2),))
    assert [each.ask for each in sheet.all_lines] == ["hero", "x", "y", "z"]
    assert (sheet.title, sheet.answers) == ("1", {"hero": 1, "x": 0, "z": 2})
    assert (sheet.is_wanted, replace(sheet, is_in=True).is_wanted) == (True, False)
    assert SheetLine("x", "", NO_YES, read_back("yes")).chosen == Option("yes", "Yes")


def test_a_sheet_with_no_heading_chosen_is_not_shown_yet():
    sheet = Sheet("a", line("hero", None))
    assert (sheet.title, sheet.answers, sheet.is_wanted) == ("", {}, False)
