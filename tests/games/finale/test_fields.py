"""The values that the host is offered to correct, and the limits of the house rules."""

import msgspec
import pytest

from companion.engine.questions import Option
from companion.games.finale.cards import Card
from companion.games.finale.game import GAME
from companion.games.finale.rules import Erratum, Rules
from tests.games.finale.states import finale, tally
from tests.games.listings import offered

HURT = finale(remainder=0).with_hero("hero1", cards=11, rest=5, damage=9, spent=4)


def field(state, path):
    return next(each for each in GAME.correctable(state) if each.path == path)


def test_a_combat_offers_every_number_with_its_range():
    fields = [(each.path, each.value, offered(each.options)) for each in GAME.correctable(HURT)]
    statuses = "<fighting | Fighting> <exhausted | Exhausted>"
    assert fields == [
        ("shadow", 12, "0 to 40"),
        ("remainder", 0, "0 to 99"),
        ("heroes.hero1.cards", 11, "0 to 99"),
        ("heroes.hero1.to_rest", 5, "0 to 16"),
        ("heroes.hero1.to_damage", 9, "0 to 20"),
        ("heroes.hero1.spent", 4, "0 to 99"),
        ("heroes.hero1.fortitude", 6, "0 to 99"),
        ("heroes.hero1.strength", 5, "0 to 99"),
        ("heroes.hero1.agility", 3, "0 to 99"),
        ("heroes.hero1.wisdom", 2, "0 to 99"),
        (
            "heroes.hero1.status",
            "fighting",
            f"{statuses} <withdrawn | Withdrawn> <defeated | Defeated>",
        ),
        ("heroes.hero1.rest", 5, "0 to 99"),
        ("heroes.hero1.damage", 9, "0 to 99"),
        ("sauron.hand", 7, "0 to 99"),
        ("sauron.spent", 0, "0 to 99"),
        ("sauron.strength", 8, "0 to 99"),
        ("sauron.status", "fighting", statuses),
    ]


@pytest.mark.parametrize(
    ("key", "value", "piles"),
    [("to_rest", 7, (9, 7, 9)), ("to_damage", 3, (17, 5, 3)), ("rest", 7, (11, 7, 9))],
)
def test_a_corrected_pool_takes_its_cards_from_the_hero_unless_only_it_is_set(key, value, piles):
    hero = GAME.correct(HURT, f"heroes.hero1.{key}", value).heroes["hero1"]
    assert (hero.cards, hero.rest, hero.damage) == piles


@pytest.mark.parametrize(
    ("state", "status", "held", "doubt", "statuses"),
    [
        (finale(2), "defeated", 2, "Eleanor has 2 cards, but is still defeated.", 4),
        (finale(2), "defeated", 0, "", 1),
        (finale(2), "exhausted", 2, "", 4),
        (tally(2), "defeated", 25, "", 4),
    ],
)
def test_a_defeated_hero_with_cards_is_doubted(state, status, held, doubt, statuses):
    found = field(state.with_hero("hero1", status=status, cards=held), "heroes.hero1.status")
    assert (found.doubt, found.remedy) == (
        doubt,
        Option("fighting", "Bring back") if doubt else None,
    )
    assert (len(found.options), found.options[-1].value) == (statuses, "defeated")


@pytest.mark.parametrize(
    ("path", "value", "pool", "sums"),
    [
        ("remainder", 2, (12, 2), ()),
        ("remainder", 3, (11, 0), ("At 3 a counter, 3 damage is 1 counter.",)),
        ("remainder", 7, (10, 1), ("At 3 a counter, 7 damage is 2 counters and 1 left over.",)),
        ("shadow", 0, (0, 0), ("No damage to Sauron.",)),
    ],
)
def test_a_corrected_pool_is_settled_at_once(path, value, pool, sums):
    after = GAME.correct(tally(3, remainder=1), path, value)
    assert ((after.shadow, after.remainder), after.sums[-1:]) == (pool, sums)


def is_sound(rules):
    try:
        return bool(msgspec.convert(rules, Rules))
    except msgspec.ValidationError:
        return False


@pytest.mark.parametrize(
    ("rules", "least", "most"),
    [
        (lambda n: {"shadow_pool": n}, 1, 40),
        (lambda n: {"execute_damage": n}, 0, 120),
        (lambda n: {"cards": {"hack": {"cost": n}}}, 0, 20),
        (lambda n: {"decks": {"thalin": ["hack"] * n}}, 1, 100),
    ],
    ids=["pool", "execute", "printed", "deck"],
)
def test_each_house_rule_has_its_range(rules, least, most):
    tried = (least - 1, least, most, most + 1)
    assert [is_sound(rules(n)) for n in tried] == [False, True, True, False]


def test_an_erratum_is_stored_with_only_what_it_changes():
    assert msgspec.to_builtins(Erratum(cost=0)) == {"cost": 0}


def test_a_panel_calls_the_two_ways_of_playing_cards_secret_and_open():
    assert [each.settings for each in GAME.switches] == [{True: "secret", False: "open"}]


@pytest.mark.parametrize("slip", [{"atack": 1}, {"effects": [{"do": "bonus", "atack": 1}]}])
def test_a_misspelt_key_in_the_list_of_cards_is_refused(slip):
    with pytest.raises(msgspec.ValidationError, match="unknown field `atack`"):
        msgspec.convert({"type": "melee", "attack": 1, "defence": 0, "cost": 0} | slip, Card)
