"""What is known of a round, and of each card on offer, before any is turned over."""

import pytest
from msgspec.structs import replace

from companion.games.finale import foresight
from companion.games.finale.cards import CARDS
from companion.games.finale.foresight import CardFacts, Meeting, Waiting
from tests.games.finale.states import cards, carry, finale

CARRIED = {
    "hero1": (carry("dodge", "anticipate"), carry("rush")),
    "hero2": (carry("set-trap"), carry()),
}
TWO = finale(2).with_round(carried=CARRIED)
DODGE, RUSH = Waiting("hero", "Dodge", "+2 defence"), Waiting("sauron", "Rush", "cancels ranged")
TRAP = Waiting("hero", "Set Trap", "2 damage to melee")


def meeting(own=(), foes=(), stack=(), against=""):
    return Meeting(against, carry(*own).effects, carry(*foes).effects, cards(*stack))


@pytest.mark.parametrize(
    ("state", "waiting"),
    [
        (TWO, {"hero1": (DODGE, RUSH), "hero2": (TRAP,)}),
        (
            TWO.with_round(choices={"hero1": "rest", "sauron": "hack"}),
            {"hero1": (DODGE, RUSH), "hero2": (TRAP,)},
        ),
        (TWO.with_round(choices={"sauron": "pass", "hero2": "pass"}), {"hero1": (DODGE,)}),
        (TWO.with_round(waves=(("hero2",), ("sauron",))), {"hero1": (RUSH,), "hero2": (TRAP,)}),
        (TWO.with_hero("hero1", status="defeated"), {"hero2": (TRAP,)}),
        (replace(TWO, step="skirmish"), {}),
        (replace(TWO, step="avatar"), {}),
        (replace(TWO, winner="heroes"), {}),
    ],
)
def test_an_effect_waits_while_its_owner_may_still_play_a_card(state, waiting):
    assert foresight.waiting(state) == waiting


def test_sauron_meets_each_hero_and_names_them_only_if_there_are_several():
    state = TWO.with_sauron(stack=cards("hack")).with_hero("hero1", stack=cards("rest"))
    assert foresight.meetings(state, "hero1") == (meeting(["dodge"], ["rush"], ["rest"]),)
    assert foresight.meetings(state, "sauron") == (
        meeting(["rush"], ["dodge"], ["hack"], "Eleanor"),
        meeting([], ["set-trap"], ["hack"], "Thálin"),
    )
    alone = state.with_round(foes=("hero2",))
    assert foresight.meetings(alone, "sauron") == (meeting([], ["set-trap"], ["hack"]),)


@pytest.mark.parametrize(
    ("card", "met", "bonuses"),
    [
        ("crush", [], (0, 0)),
        ("crush", [meeting()], (0, 0)),
        ("crush", [meeting(["concentrate", "overpower"])], (4, 2)),
        ("volley", [meeting(["concentrate", "dodge"])], (2, 4)),
        ("crush", [meeting(["concentrate"]), meeting(["dodge"])], (0, 2)),
        ("crush", [meeting(["concentrate"]), meeting(["overpower"])], (2, 0)),
        ("focused-assault", [meeting(stack=["hack", "volley", "rush", "crush"])], (3, 3)),
    ],
)
def test_a_card_is_credited_only_with_what_it_gains_in_every_skirmish(card, met, bonuses):
    card = CARDS[card]
    printed = card.type, card.attack, card.defence, card.ability
    assert foresight.facts(card, tuple(met)) == CardFacts(*printed, *bonuses)


@pytest.mark.parametrize(
    ("card", "foes", "threats"),
    [
        ("hack", ["rush", "set-trap"], ("Set Trap deals you 2",)),
        ("volley", ["set-trap", "rush"], ("Rush cancels it",)),
        ("quick-shot", ["rush", "flaming-arrow"], ("Flaming Arrow ignores defence",)),
        ("hack", ["concentrate", "anticipate"], ()),
        ("parry", ["concussive-shot", "shield-smash"], ()),
        ("volley", ["concussive-shot"], ("Concussive Shot cancels it",)),
        ("smash", ["shield-smash"], ("Shield Smash cancels it",)),
    ],
)
def test_a_card_warns_of_each_waiting_effect_that_will_hit_it(card, foes, threats):
    assert foresight.facts(CARDS[card], (meeting(foes=foes),)).threats == threats


def test_a_warning_names_the_hero_where_there_are_several():
    met = meeting(against="Eleanor"), meeting(foes=["rush"], against="Thálin")
    assert foresight.facts(CARDS["volley"], met).threats == ("Against Thálin: Rush cancels it",)
