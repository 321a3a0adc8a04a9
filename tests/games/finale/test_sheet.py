"""A hero's sheet: when it is open, what it proposes, and what it marks as likely."""

import pytest
from msgspec.structs import replace

from companion.games.finale import preparation
from companion.games.finale.game import GAME
from tests.games.finale.states import finale

BLANK = preparation.begin(finale(3, combat=0, step="prepare"))
PRINTED = {"fortitude": 5, "strength": 7, "agility": 2, "wisdom": 1, "corruption": 0, "skills": 0}


def answered(*answers, seat="hero2", state=BLANK):
    for given in answers:
        state = GAME.answer(state, seat, state.heroes[seat].to_answer[0], given)
    return state


@pytest.mark.parametrize(
    ("changes", "seat", "is_open"),
    [
        ({}, "hero1", True),
        ({"step": "avatar"}, "hero1", True),
        ({"step": "shadow"}, "hero1", True),
        ({"step": "choose"}, "hero1", False),
        ({"step": "mission"}, "hero1", False),
        ({"winner": "sauron"}, "hero1", False),
        ({}, "sauron", False),
    ],
)
def test_only_a_hero_has_a_sheet_and_only_until_the_first_combat(changes, seat, is_open):
    assert bool(GAME.sheet(replace(BLANK, **changes), seat, {})) == is_open


def test_a_sheet_has_no_lines_until_it_has_a_hero_and_offers_none_that_is_taken():
    state = answered("eometh", seat="hero3", state=answered("argalad", seat="hero1"))
    for last_time in ("argalad", "eometh", None):
        sheet = GAME.sheet(state, "hero2", {"hero2": {"hero": last_time}})
        assert (sheet.heading.value, sheet.lines) == (None, ())
    assert [each.value for each in sheet.heading.options] == ["beravor", "eleanor", "thalin"]
    assert GAME.sheet(state, "hero1", {}).title == "Argalad"


def test_each_line_starts_as_printed_with_the_next_two_numbers_likely():
    sheet = GAME.sheet(answered("thalin"), "hero2", {})
    assert (sheet.answers, sheet.tacit) == ({"hero": "thalin"} | PRINTED, (("skill", "later"),))
    assert [
        (line.short, line.hint, {each.value: each.note for each in line.options if each.likely})
        for line in sheet.lines
    ] == [
        ("FOR", "printed 5", {5: "(printed)", 6: "(+1)", 7: "(+2)"}),
        ("STR", "printed 7", {7: "(printed)", 8: "(+1)", 9: "(+2)"}),
        ("AGI", "printed 2", {2: "(printed)", 3: "(+1)", 4: "(+2)"}),
        ("WIS", "printed 1", {1: "(printed)", 2: "(+1)", 3: "(+2)"}),
        ("COR", "cards", {0: "(none)", 1: "", 2: ""}),
        ("SKI", "cards", {0: "(none)", 1: "", 2: ""}),
    ]


@pytest.mark.parametrize(
    ("earlier", "changes"),
    [
        ({"hero2": {"hero": "thalin", "wisdom": 0}}, {"wisdom": 0}),
        ({"hero1": {"hero": "thalin", "skills": 4}}, {"skills": 4}),
        ({"hero2": {"hero": "eleanor", "wisdom": 9}, "hero3": {"hero": "ulmo", "skills": 1}}, {}),
        (
            {"hero1": {"hero": "thalin", "skills": 4}, "hero2": {"hero": "thalin", "skills": 2}},
            {"skills": 2},
        ),
        ({"hero2": {"hero": "thalin", "fortitude": 9, "strength": 9}}, {"strength": 9}),
    ],
)
def test_the_same_heros_earlier_numbers_are_proposed_where_none_has_been_given(earlier, changes):
    sheet = GAME.sheet(answered("thalin", 6), "hero2", earlier)
    assert sheet.answers == {"hero": "thalin"} | PRINTED | {"fortitude": 6} | changes


def test_last_times_hero_is_proposed_until_another_is_chosen():
    earlier = {"hero2": {"hero": "beravor"}}
    assert GAME.sheet(BLANK, "hero2", earlier).title == "Beravor"
    assert GAME.sheet(answered("thalin"), "hero2", earlier).title == "Thálin"


@pytest.mark.parametrize(
    ("agility", "more", "is_in", "drawn"),
    [
        (5, (), False, None),
        (5, (1,), False, None),
        (5, (1, "later"), True, None),
        (5, (0, 3), True, 3),
        (5, (0, 0), True, 0),
        (0, (0,), True, None),
    ],
)
def test_a_sheet_is_in_before_agility_is_used_and_lists_that_afterwards(
    agility, more, is_in, drawn
):
    sheet = GAME.sheet(answered("thalin", 6, 8, agility, 4, 2, *more), "hero2", {})
    assert (sheet.is_in, sheet.sequels[0].value) == (is_in, drawn)
    assert [line.value for line in sheet.lines] == [6, 8, agility, 4, 2, *(more or (0,))[:1]]
