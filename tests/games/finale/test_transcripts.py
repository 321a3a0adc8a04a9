"""Short Finales, with every word, order, question and seal as it was read."""

import pytest
from msgspec.structs import replace

from companion.games.finale.game import GAME
from companion.games.finale.rules import Rules
from companion.games.finale.state import Hero
from tests.games.finale.states import cards, finale
from tests.games.listings import assert_as_listed, transcript

SETTING_UP = """table=cards table=2 table=neither sauron=no hero1=no
hero2=thalin hero1=eleanor hero1=0 hero1=5 hero1=0 hero1=3 hero1=0 hero1=0
hero2=5 hero2=7 hero2=3 hero2=1 hero2=3 hero2=3 hero2=ready hero2=later hero2=2
sauron=mouth-of-sauron sauron=7"""
TALLY = """table=tally table=3 hero1=2 hero2=4 sauron=5 hero1=defeated hero3=defeated
hero2=defeated hero2=0"""
DECKS = {
    "eleanor": ("rest", "retreat", "anticipate", "trample"),
    "thalin": ("strategize", "crush", "wear-down", "hamstring", "ready"),
    "ravager": ("parry", "strategize", "reckless"),
}


def play(name, state, script):
    assert_as_listed(name, transcript(GAME, state, script))


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("finale-setting-up", SETTING_UP),
        ("finale-tally", TALLY),
        ("finale-mission", "table=cards table=1 table=sauron sauron=yes"),
    ],
    ids=["setting-up", "tally", "mission"],
)
def test_a_finale_opens_as_it_was_read(name, script):
    rules = Rules(decks={id_: deck[:1] for id_, deck in DECKS.items()} | {"zealot": ("hack",)})
    play(name, GAME.start(rules), script)


def test_a_combat_and_the_recovery_after_it_go_as_they_were_read():
    state = finale(2, Rules(decks=DECKS, shadow_pool=30), results=5, rounds_fought=1)
    state = state.with_hero("hero1", rest=5, damage=3, cards=17).with_sauron(hand=9)
    script = """hero1=rest sauron=reckless hero2=wear-down hero1=1 sauron=3
    hero1=anticipate hero2=hamstring sauron=reckless sauron=2
    hero2=crush sauron=strategize hero1=retreat hero1=yes
    sauron=pass hero1=2 hero2=0 hero1=3 hero2=1"""
    play("finale-combat", state, script)


def test_skills_that_are_named_late_and_unlisted_cards_go_as_they_were_read():
    hero = Hero("thalin", strength=14, cards=13, names_later=True, stack=cards("rush", "crush"))
    decks = {"thalin": ("ready", "volley", "strategize"), "ravager": ("hack",)}
    state = replace(finale(1, Rules(decks=decks)), heroes={"hero1": hero}).with_hero(
        "hero1", spent=5
    )
    script = """hero1=skill sauron=other sauron=ranged sauron=3 sauron=1 sauron=2
    hero1=shrewd-planning hero1=rush
    hero1=ready sauron=hack hero1=strategize sauron=hack
    hero1=skill sauron=hack hero1=heightened-senses sauron=ranged
    hero1=skill sauron=other hero1=overhead-swing sauron=ranged sauron=9 sauron=0 sauron=9"""
    play("finale-skills", state, script)
