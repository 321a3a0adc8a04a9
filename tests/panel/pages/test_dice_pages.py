"""Choosing dice, and showing how they fell."""

import pytest

from companion.engine.dice import Toss
from companion.engine.match import Aside
from companion.engine.timers import Timers
from companion.panel.draw.screens import Figure
from companion.panel.pages import dice
from companion.text.messages import msg
from tests.panel.staging import (
    BR,
    doing,
    labels,
    main,
    pad,
    page_of,
    told,
    top,
    walked,
)


def opened(*keys):
    return doing(pad(), *dice.KEY.acts), top, *keys


def offered(sight, place, *keys):
    """Every label that ends the choice, with the presses that lead to it."""
    sight, page = walked(sight, place, *keys)
    found = []
    for key, each in page.keys.items():
        found += [each.label.text] if each.acts[1:] else offered(sight, place, key)
    return sorted(found, key=lambda label: int(label.rstrip("+")))


def tossed(what="1d6", result="4", faces=(4,), stage=pad, at=50, **facts):
    aside = Aside(50, 0, "", Toss(what, result, faces))
    return stage(**{"aside": aside, "rolled_last": True, "timers": Timers(at)} | facts)


def test_dice_are_offered_to_whoever_plays_an_undecided_game():
    assert dice.menu_keys(pad()) == dice.menu_keys(main()) == [dice.KEY]
    for fact in {"state": None}, {"winner": "a"}, {"holders": {}}:
        assert dice.menu_keys(pad(**fact)) == []


def test_the_likeliest_dice_come_first():
    assert [labels(page_of(*opened(*[BR] * more))) for more in range(3)] == [
        "d6 | d20 | d10 | More",
        "d4 | d8 | d12 | More",
        "d3 | d100 | - | More",
    ]


def test_one_to_fifty_dice_are_rolled_and_added_up():
    assert told(*opened("d6")) == [
        "dice: Choice(Roll d6, prompt=How many?)",
        "TL 1 > open roll",
        "TR 2 > open roll",
        "BL 3 > open roll",
        "BR 4-50 > trail BR",
        "Back > leave",
    ]
    assert offered(*opened("d6")) == [str(n) for n in range(1, 51)]
    assert told(*opened("d20", "2")) == [
        "roll: Choice(Roll 2d20, corner=Back leaves)",
        "TL Roll (add up) > leave_menus, RollDice(2d20)",
        "TR Count hits > open dice",
        "BL Modifier > open dice",
        "Back > leave",
    ]
    assert told(*opened("d6", BR))[-1] == "Back > trail ends"


def test_a_modifier_runs_from_minus_twenty_to_twenty():
    assert told(*opened("d6", "2", "Modifier")) == [
        "dice: Choice(Roll 2d6, prompt=Add what?)",
        "TL -1 > leave, leave, open roll",
        "TR +1 > leave, leave, open roll",
        "BL +2 > leave, leave, open roll",
        "BR More > trail BR",
        "Back > leave",
    ]
    assert offered(*opened("d6", "2", "Modifier")) == [f"{n:+}" for n in range(-20, 21)]
    assert (
        told(*opened("d6", "2", "Modifier", "-1"))[1]
        == "TL Roll (add up) > leave_menus, RollDice(2d6-1)"
    )


def test_hits_are_counted_on_any_target_that_a_die_can_reach():
    assert told(*opened("d6", "3", "Count hits")) == [
        "dice: Choice(Roll 3d6, prompt=What hits?)",
        "TL 3+ > leave_menus, RollDice(3d6 on 3+)",
        "TR 4+ > leave_menus, RollDice(3d6 on 4+)",
        "BL 5+ > leave_menus, RollDice(3d6 on 5+)",
        "BR More > trail BR",
        "Back > leave",
    ]
    assert labels(page_of(*opened("d10", "3", "Count hits"))) == "2+ | 3+ | 4+ | 5+-10"
    assert labels(page_of(*opened(BR, "d4", "3", "Count hits"))) == "2+ | 3+ | 4+ | -"
    for modifier, highest in ("-1", 6), ("+1", 7), ("+2", 8):
        keys = "d6", "3", "Modifier", modifier, "Count hits"
        assert offered(*opened(*keys)) == [f"{n}+" for n in range(2, highest + 1)]
    assert (
        labels(page_of(*opened(BR, "d4", "3", "Modifier", "+2", "Count hits")))
        == "2+ | 3+ | 4+ | 5+-6"
    )


def test_whoever_rolled_may_roll_again_and_the_main_panel_only_shows_it():
    assert told(tossed(), dice.toss_page) == [
        "toss: Figure('', 4)",
        "BL Again once > RollDice(1d6)",
        "BR OK > dismiss",
        "Back > dismiss",
        "for 5 s",
    ]
    assert told(tossed(stage=main, rolled_last=False), dice.toss_page) == [
        "toss: Figure('', 4)",
        "BR OK > dismiss",
        "Back > dismiss",
        "yields, for 5 s",
    ]


def test_a_roll_is_no_news_on_anothers_pad_nor_after_ten_seconds_nor_once_dismissed():
    assert dice.toss_page(tossed(at=59)) and dice.toss_page(tossed(at=60))
    for fact in (
        {"at": 60.01},
        {"rolled_last": False},
        {"aside": None},
        {"aside": Aside(50, 0, "", None)},
    ):
        assert dice.toss_page(tossed(**fact)) is None
    assert page_of(tossed(), dice.toss_page, "OK") is None


@pytest.mark.parametrize(
    ("toss", "figure", "below"),
    [
        (("1d6", "4", (4,)), "4", ""),
        (("2d6", "7", (4, 3)), "7", "4, 3"),
        (("1d6+1", "5", (4,)), "5", "4"),
        (("1d6 on 3+", "1 of 1", (4,)), "1 of 1 on 3+", "4"),
        (("coin", "Heads", ()), "Heads", ""),
    ],
)
def test_the_faces_show_wherever_the_result_does_not_tell_them(toss, figure, below):
    assert dice.toss_page(tossed(*toss)).screen == Figure("", figure, below)


def test_the_caption_is_the_latest_toss_in_the_story():
    story = (msg("{toss}.", toss="Ben rolls"), msg("{toss}.", toss="Ann rolls"), msg("Hit."), "Own")
    assert dice.toss_page(tossed(lines=story)).screen.title == "Ann rolls"
