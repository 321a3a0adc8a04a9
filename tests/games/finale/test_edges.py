"""The Finale's rules where something has run out, is just enough, or has been corrected."""

from operator import is_

import pytest
from msgspec.structs import replace

from companion.games.finale import preparation
from companion.games.finale.game import GAME
from companion.games.finale.public import PublicHero, PublicSauron
from companion.games.finale.rules import Erratum, Rules
from tests.games.finale.states import cards, finale
from tests.games.listings import offered


def played(state, script):
    for step in script.split():
        seat, given = step.split("=")
        ask = next(each.ask for each in GAME.questions(state) if each.seat == seat)
        state = GAME.answer(state, seat, ask, int(given) if given.isdigit() else given)
    return state


def orders(state):
    return [(each.seat, each.text) for each in state.instructions if not each.implied]


@pytest.mark.parametrize(
    ("rest", "drawn", "told"),
    [
        (0, "", [("rest.life.2", "Draw up to 2 from your life pool")]),
        (3, "hero1=2", [("heroes.hero1.rest", "Draw 2 for Rest")]),
    ],
)
def test_rest_orders_only_the_draws_that_are_made(rest, drawn, told):
    state = played(finale().with_hero("hero1", rest=rest), f"hero1=rest sauron=hide {drawn}")
    assert [(each.path, each.text) for each in state.instructions[2:]] == told
    assert state.heroes["hero1"].rest == rest // 2


@pytest.mark.parametrize(("spent", "left"), [(11, 7), (4, 0), (3, 0)])
def test_the_latest_copy_of_a_card_is_taken_back_with_no_more_than_was_spent(spent, left):
    stack = cards("crush", "hack", "rush", "crush", "volley")
    state = finale().with_hero("hero1", stack=stack, spent=spent, strength=12)
    hero = played(state, "hero1=shrewd-planning sauron=hide hero1=crush").heroes["hero1"]
    assert hero.stack == cards("crush", "hack", "rush", "volley", "shrewd-planning")
    assert (hero.spent, hero.cards) == (left, 25)


@pytest.mark.parametrize(
    ("spent", "paid", "strain", "warned"),
    [(4, 0, 0, False), (5, 0, 0, False), (6, 0, 1, True), (11, 3, 3, True), (7, 3, 0, False)],
)
def test_sauron_is_warned_of_and_pays_for_only_the_points_that_he_has_not_paid_for(
    spent, paid, strain, warned
):
    state = finale().with_sauron(spent=spent, paid=paid)
    options = {each.value: each for each in GAME.questions(state)[-1].options}
    assert options["aimed-shot"].warning == warned
    after = played(state, "hero1=pass sauron=aimed-shot")
    assert (after.sauron.spent, after.sauron.paid) == (spent + 3, paid + strain)
    assert after.shadow == 12 - strain


def test_nobody_whose_cards_were_corrected_away_goes_below_none():
    state = played(finale(2), "hero1=crush")
    state = GAME.correct(state.with_hero("hero1", spent=5), "heroes.hero1.cards", 0)
    after = played(state.with_sauron(hand=0), "hero2=parry sauron=hide")
    hero = after.heroes["hero1"]
    assert (hero.cards, hero.status, after.sauron.hand, hero.stack) == (
        0,
        "defeated",
        0,
        cards("crush"),
    )
    assert [each.seat for each in after.instructions] == ["hero1", "hero2"]


def test_a_hero_who_is_defeated_before_choosing_has_no_skirmish():
    state = GAME.correct(finale(3), "heroes.hero2.status", "defeated")
    after = played(state, "hero1=parry hero3=parry sauron=hack")
    assert list(GAME.public(after).scene.exchanges) == ["hero1", "hero3"]


@pytest.mark.parametrize(("held", "asked"), [(2, ["retreat"]), (1, [])])
def test_a_hero_who_has_played_their_last_card_cannot_retreat(held, asked):
    state = played(finale().with_hero("hero1", cards=held), "hero1=retreat sauron=hide")
    assert [each.ask for each in GAME.questions(state)] == asked


def test_a_hero_who_does_not_retreat_fights_on():
    state = played(finale(), "hero1=retreat sauron=hide hero1=no")
    assert (state.heroes["hero1"].status, state.round.number) == ("fighting", 3)


def test_a_discards_attack_may_be_as_high_as_any_in_saurons_deck():
    rules = Rules(cards={"hack": Erratum(attack=7)})
    state = played(finale(1, rules), "hero1=wear-down sauron=hide")
    assert offered(GAME.questions(state)[0].options) == "0 to 7"


@pytest.mark.parametrize(
    ("sauron", "told"),
    [
        ({"hand": 0}, []),
        ({"hand": 1}, ["Discard your last 1 card"]),
        ({"hand": 0, "hamstrung": True}, ["Shuffle your stack into your deck"]),
        ({"hand": 0, "stack": cards("hack")}, ["Shuffle your stack into your deck"]),
    ],
)
def test_sauron_gathers_only_the_cards_that_he_has_and_starts_afresh(sauron, told):
    ended = preparation.end_combat(finale().with_sauron(spent=9, paid=1, **sauron))
    assert [text for _, text in orders(ended)] == told
    assert ended.sauron == replace(finale().sauron, hand=0)


def test_hamstring_leaves_sauron_a_card_to_gather_only_after_a_hit():
    for card, hamstrung in (("hack", True), ("hide", False)):
        assert played(finale(), f"hero1=hamstring sauron={card}").sauron.hamstrung == hamstrung


def test_a_hero_with_nothing_to_heal_or_use_is_told_nothing_and_the_result_stays():
    state = finale(2, step="recover", sums=("Kept",)).with_hero("hero1", agility=0)
    state = state.with_hero("hero1", to_answer=("wisdom_cards", "agility_cards"))
    after = played(state.with_hero("hero2", status="defeated"), "hero1=0")
    assert (after.story, after.sums) == (("Combat 2 opens.",), ("Kept",))
    assert (orders(after), after.sauron.hand) == ([("sauron", "Draw 4 cards")], 11)


def test_agility_that_is_all_kept_as_strength_is_told_with_no_order_to_draw():
    state = finale(step="recover", sums=("Old",)).with_hero("hero1", to_answer=("agility_cards",))
    after = played(state, "hero1=0")
    assert (after.story[0], after.sums) == ("Eleanor's agility: draw 0, +3 strength.", ())
    assert orders(after) == [("sauron", "Draw 4 cards")]


def test_corruption_adds_to_the_damage_pool_no_more_cards_than_a_hero_has():
    state = finale(combat=0, step="shadow").with_hero("hero1", corruption=9, cards=7, damage=3)
    after = played(state, "sauron=12")
    assert (after.heroes["hero1"].cards, after.heroes["hero1"].damage) == (0, 10)
    assert orders(after) == [("hero1", "Lose 7 cards to corruption")]


def test_the_heroes_mission_wins_when_it_alone_is_met():
    after = played(GAME.start(Rules()), "table=cards table=1 table=neither hero1=yes sauron=no")
    assert after.story[1:] == (
        "The heroes' mission is met.",
        "Sauron's mission is not met.",
        "The heroes win!",
    )


def test_a_hero_reads_only_their_own_skirmish_and_sauron_reads_them_all():
    why = GAME.public(played(finale(2), "hero1=pass hero2=hack sauron=evade")).scene.why
    evade, total = ("Sauron: Evade 0/2", "- 0 against 0: deals 0"), "No damage to Sauron."
    first = ("Eleanor: no card", *evade)
    second = ("Thálin: Hack 1/0", "- Evade: cancels it", "- cancelled: deals 0", *evade)
    assert why == {
        "hero1": (*first, total),
        "hero2": (*second, total),
        "sauron": (*first, *second, total),
        "table": (*first, *second, total),
    }


def test_a_pool_that_was_corrected_upwards_is_shown_as_full():
    assert GAME.public(finale(shadow=15)).scene.full_pool == 15


def test_saurons_card_counts_the_stack_beneath_it_and_not_itself():
    state = finale().with_sauron(stack=cards("hack", "hack", "hack"))
    after = played(state, "hero1=pass sauron=brutal-finisher")
    assert after.heroes["hero1"].damage == 6


def test_a_finished_round_is_one_new_result():
    after = played(finale(results=5, rounds_fought=3), "hero1=parry sauron=parry")
    assert (after.results, after.rounds_fought, after.round.number) == (6, 4, 3)


def test_a_hero_who_has_yet_to_be_chosen_has_a_whole_deck_and_nothing_else():
    state = GAME.public(played(GAME.start(Rules()), "table=cards table=1"))
    assert state.heroes == {"hero1": PublicHero("fighting", None, 25, 0, 0, 0, 0, 0, 0, 0, 0)}
    assert (state.sauron, state.remainder) == (PublicSauron("fighting", 0, 0, 0), 0)
    assert (state.scene.taken, state.scene.result, state.scene.rounds_fought) == (0, 0, 0)


def test_what_an_answer_leaves_unchanged_is_not_made_again():
    def made(state):
        *piles, _, saurons_card = GAME.pieces(state)
        exchange = GAME.public(state).scene.exchanges["hero1"]
        return *piles, saurons_card, exchange, GAME.questions(state)[-1].options[0]

    before = played(finale(), "hero1=parry sauron=parry")
    assert all(map(is_, made(before), made(played(before, "hero1=parry"))))


def test_a_named_type_cancels_before_this_rounds_cards_can():
    state = played(finale().with_hero("hero1", strength=12), "hero1=outmaneuver sauron=hide")
    after = played(state, "hero1=ranged hero1=volley sauron=charge")
    fought = GAME.public(after).scene.exchanges["hero1"]
    assert (fought.hero.cancelled, fought.sauron.why) == (
        False,
        ("Outmaneuver (last round): cancels it",),
    )


def test_a_hero_with_no_cards_falls_only_once_their_blow_has_been_settled():
    state = played(finale(2).with_hero("hero1", cards=2), "hero1=hamstring hero2=pass sauron=sweep")
    assert (state.heroes["hero1"].cards, state.heroes["hero1"].status) == (0, "fighting")
    assert played(state, "sauron=1").heroes["hero1"].status == "defeated"
