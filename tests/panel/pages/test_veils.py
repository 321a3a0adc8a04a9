"""Choosing among options that are themselves a secret."""

import pytest

from companion.engine.questions import (
    Option,
    numbers,
)
from companion.panel.draw.screens import Banner
from companion.panel.memory import (
    Trail,
)
from companion.panel.page import Page
from companion.panel.pages import veils
from companion.table.answers import GiveAnswer
from tests.panel.staging import (
    BL,
    BR,
    TL,
    TR,
    labels,
    options,
    pad,
    page_of,
    told,
)


def pick(option):
    return (GiveAnswer("q", option.value),)


def veil(listed, most):
    def place(sight):
        level = veils.veiled(sight, "a", "v", listed, most, pick)
        return Page("veil", Banner(level.progress), level.keys, level.step_back)

    return place


def looking(**facts):
    return pad(peeking="a", peeked_at="v", **facts)


def test_there_is_only_peek_until_the_first_look():
    for earlier in None, "u", "w":
        assert told(pad(peeked_at=earlier), veil(options("A", "B"), 3)) == [
            "veil: Banner('')",
            "BL Peek (hold) > peeking a, peeked_at v",
        ]


def test_labels_show_only_while_their_owner_holds_this_peek():
    place = veil((Option("b", "b", "note"), Option("A", "A")), 3)
    assert told(looking(), place) == [
        "veil: Banner('')",
        "TL A > GiveAnswer(q, A)",
        "TR b (note) > GiveAnswer(q, b)",
    ]
    assert told(pad(peeked_at="v"), place) == [
        "veil: Banner('')",
        "TL ? > GiveAnswer(q, A)",
        "TR ? > GiveAnswer(q, b)",
        "BL Peek (hold) > peeking a",
        "BR ? >",
    ]
    for seat, at in ("b", "v"), ("A", "v"), ("a", "u"), ("a", "w"):
        assert not veils.is_peeking(pad(peeking=seat, peeked_at=at), "a", "v")
    assert veils.peek_keys(looking(), "a", "v") == {}


def test_covered_keys_work_for_a_subject_that_is_made_afresh():
    level = veils.veiled(pad(peeked_at=("q", 1)), "a", tuple(iter(["q", 1])), options("A"), 3, pick)
    assert set(level.keys) == {TL, TR, BL, BR}


@pytest.mark.parametrize(
    ("most", "progress"),
    [(1, ""), (2, ""), (3, ""), (4, "1/2"), (9, "1/2"), (10, "1/3"), (27, "1/3"), (28, "1/4")],
)
def test_the_number_of_presses_follows_from_what_others_know(most, progress):
    assert veils.level(pad(), "v", options("A"), most, pick).progress == progress


def test_a_lone_option_takes_as_many_presses_as_many_would():
    place = veil(options("A"), 10)
    assert told(looking(), place) == ["veil: Banner(1/3)", "TL A > trail TL"]
    assert told(looking(), place, TL) == [
        "veil: Banner(2/3)",
        "TL A (confirm) > trail TL TL",
        "Back > trail ends",
    ]
    assert told(looking(), place, TL, TL) == [
        "veil: Banner(3/3)",
        "TL A (confirm) > trail ends, GiveAnswer(q, a)",
        "Back > trail TL",
    ]


def test_options_are_shared_out_evenly_and_numbers_keep_their_order():
    assert [labels(veil(numbers(8, high), 27)(looking())) for high in range(9, 16)] == [
        "8 | 9 | - | -",
        "8 | 9 | - | 10",
        "8 | 9 | - | 10 to 11",
        "8 | 9 to 10 | - | 11 to 12",
        "8 to 9 | 10 to 11 | - | 12 to 13",
        "8 to 9 | 10 to 11 | - | 12 to 14",
        "8 to 9 | 10 to 12 | - | 13 to 15",
    ]
    assert labels(veil(options(*"GFEDCBA"), 9)(looking())) == "A, B | C, D | - | E to G"
    assert told(looking(), veil(numbers(8, 14), 9), BR) == [
        "veil: Banner(2/2)",
        "TL 12 > trail ends, GiveAnswer(q, 12)",
        "TR 13 > trail ends, GiveAnswer(q, 13)",
        "BR 14 > trail ends, GiveAnswer(q, 14)",
        "Back > trail ends",
    ]
    assert labels(page_of(looking(), veil(numbers(1, 27), 27), TR, BR)) == "16 | 17 | - | 18"


def test_presses_that_no_longer_lead_anywhere_are_dropped():
    assert veil(options("A"), 27)(looking(trail=Trail("v", (BR, TL)))).screen.text == "1/3"
    assert veil(options("A"), 27)(looking(trail=Trail("v", (TL,) * 4))).screen.text == "3/3"
    assert veil(options("A"), 81)(looking(trail=Trail("v", (TL,) * 5))).screen.text == "4/4"


def test_each_press_has_its_own_shuffle_from_the_panels_secret():
    place = veil(numbers(1, 9), 9)
    assert [labels(place(looking(salt=salt))) for salt in "stuvw"] == [
        "7 to 9 | 4 to 6 | - | 1 to 3",
        "7 to 9 | 1 to 3 | - | 4 to 6",
        "7 to 9 | 4 to 6 | - | 1 to 3",
        "4 to 6 | 7 to 9 | - | 1 to 3",
        "4 to 6 | 1 to 3 | - | 7 to 9",
    ]
    assert [labels(page_of(looking(salt=salt), place, TL)) for salt in "stuvw"] == [
        "9 | 7 | - | 8",
        "7 | 9 | - | 8",
        "9 | 7 | - | 8",
        "5 | 4 | - | 6",
        "6 | 5 | - | 4",
    ]
