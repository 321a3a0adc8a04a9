"""Which of the Finale's answers are sealed, when each is locked, and who may see it."""

import pytest
from msgspec.structs import replace

from companion.engine.game import Glimpse, Sealed
from companion.engine.plots import Gauge
from companion.engine.questions import Option
from companion.games.finale.cards import SKILLS
from companion.games.finale.game import GAME
from companion.games.finale.rules import Rules
from tests.games.finale.states import finale, tally

OPEN = Rules(secret_cards=False)
WAVES = {
    "waves": (("hero1",), ("hero2",), ("sauron",), ("hero3",)),
    "face_up": ("hero2", "sauron"),
}


@pytest.mark.parametrize(
    ("choices", "sealed", "shown"),
    [
        ({"hero1": "rest"}, {"hero1": False}, {}),
        ({"hero1": "charge"}, {"hero1": False}, {}),
        ({"hero1": "pass"}, {}, {}),
        ({"hero1": "rest", "hero2": "rush"}, {"hero1": True}, {"hero2": "Rush"}),
        ({"hero1": "rest", "hero2": "pass"}, {"hero1": True}, {}),
        ({"hero1": "rest", "sauron": "hack"}, {"hero1": True}, {"sauron": "Hack"}),
        ({"sauron": "other", "hero3": "skill"}, {"hero3": False}, {"sauron": "an unlisted card"}),
    ],
)
def test_a_card_face_down_is_sealed_and_locks_once_a_later_wave_chooses(choices, sealed, shown):
    state = finale(3).with_round(choices=choices, **WAVES)
    assert GAME.sealed(state) == tuple(Sealed(seat, "card", sealed[seat]) for seat in sealed)
    assert GAME.public(state).scene.shown == shown


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        (finale(), {}),
        (finale(rules=OPEN), {"hero1": "Rest"}),
        (finale(step="describe"), {"hero1": "Rest"}),
        (finale(step="skirmish"), {"hero1": "Rest"}),
        (finale(step="recover"), {}),
        (finale(step="skirmish", winner="sauron"), {}),
    ],
)
def test_a_card_is_shown_from_the_reveal_or_at_once_if_cards_are_open(state, shown):
    assert GAME.public(state.with_round(choices={"hero1": "rest"})).scene.shown == shown


@pytest.mark.parametrize(
    ("rules", "round_", "asked"),
    [
        (None, {}, [(True, False)] * 4),
        (None, {"choices": {"hero1": "pass", "hero2": "rush"}}, [(True, False)] * 2),
        (None, {"choices": dict.fromkeys(("hero1", "hero2", "hero3"), "parry")}, [(True, True)]),
        (None, WAVES, [(True, False)]),
        (None, WAVES | {"choices": {"hero1": "rest"}}, [(True, True)]),
        (OPEN, WAVES | {"choices": {"hero1": "rest"}}, [(False, False)]),
    ],
)
def test_a_player_is_warned_when_their_card_will_be_seen_at_once(rules, round_, asked):
    questions = GAME.questions(finale(3, rules).with_round(**round_))
    assert [(each.private, each.reveals) for each in questions] == asked


@pytest.mark.parametrize(
    ("choices", "cues"),
    [
        ({}, {"hero2": "WAIT", "sauron": "WAIT", "hero3": "WAIT"}),
        ({"hero1": "rest"}, {"hero2": "FACE UP NOW", "sauron": "WAIT", "hero3": "WAIT"}),
    ],
)
def test_later_waves_are_told_to_wait_until_the_game_is_decided(choices, cues):
    state = finale(3).with_round(choices=choices, **WAVES)
    assert GAME.public(state).scene.cues == cues
    for changes in ({"winner": "heroes"}, {"step": "recover"}, {"step": "avatar"}):
        assert GAME.public(replace(state, **changes)).scene.cues == {}


@pytest.mark.parametrize(
    ("rules", "skills", "offered", "secret"),
    [
        (None, ("ready",), {"ready"}, {"ready"}),
        (None, (), set(), set()),
        (OPEN, ("ready",), set(SKILLS), set()),
        (OPEN, (), set(), set()),
    ],
)
def test_the_cards_on_offer_never_give_a_heros_skills_away(rules, skills, offered, secret):
    options = GAME.questions(finale(1, rules).with_hero("hero1", skills=skills))[0].options
    assert {each.value for each in options if each.value in SKILLS} == offered
    assert {each.value for each in options if each.secret} == secret


@pytest.mark.parametrize(
    ("step", "to_answer", "locked"),
    [
        ("prepare", ("agility_cards",), False),
        ("prepare", (), True),
        ("recover", ("agility_cards",), True),
        ("choose", ("agility_cards",), True),
    ],
)
def test_each_named_skill_stays_sealed_and_locks_once_its_hero_is_ready(step, to_answer, locked):
    state = finale(2, step=step).with_hero("hero2", skills=("ready", "endure"), to_answer=to_answer)
    assert GAME.sealed(state) == (Sealed("hero2", "skill", locked, needed=True),) * 2


def test_only_their_own_hero_sees_named_skills():
    state = finale(2).with_hero("hero2", skills=("set-trap",))
    assert [GAME.private(state, seat) for seat in ("hero1", "sauron", "table")] == [None] * 3
    own = GAME.private(state, "hero2")
    assert own.skills == ("set-trap",)
    assert own.glimpses == (Glimpse("skill", "skill", Option("set-trap", "Set Trap")),)
    assert GAME.public(state) == GAME.public(finale(2))


def test_the_missions_are_the_round_that_counts_as_setting_up():
    asking = GAME.answer(replace(GAME.start(OPEN), step="dominant"), "table", "dominant", "neither")
    assert GAME.round(asking) == GAME.prelude


def test_history_charts_the_pool_and_the_damage_but_never_halfway_through_a_round():
    def gauges(state):
        return list(GAME.gauges(Rules(), GAME.public(state)))

    state = finale(shadow=5, rounds_fought=3).with_hero("hero1", damage=4)
    assert gauges(state) == [
        Gauge("The shadow pool", "Round", 3, {"Counters": 5}, 12),
        Gauge("Damage pools", "Round", 3, {"Eleanor": 4}),
    ]
    assert gauges(tally()) == [Gauge("The shadow pool", "Change", None, {"Counters": 12}, 12)]
    assert gauges(replace(state.with_round(choices={"hero1": "rest"}), step="describe")) == []
    assert gauges(finale(combat=0, step="prepare")) == []
