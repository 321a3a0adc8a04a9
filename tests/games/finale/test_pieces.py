"""The Finale's real pieces, and the words for moving each."""

import pytest
from msgspec.structs import replace

from companion.games.finale import pieces
from companion.games.finale.game import GAME
from companion.games.finale.state import Skirmish
from tests.games.finale.states import cards, finale, side, tally

PILED = finale().with_hero("hero1", stack=cards("rush", "hack"), rest=5, damage=7, cards=11)


def by_path(state):
    return {piece.path: piece for piece in GAME.pieces(state)}


def test_each_piece_has_its_keeper_its_value_and_its_flags():
    flags = ("in_state", "usual", "implied")
    assert [
        (each.path, each.seat, each.value, *(flag for flag in flags if getattr(each, flag)))
        for each in GAME.pieces(PILED)
    ] == [
        ("shadow", "table", 12, "in_state"),
        ("heroes.hero1.stack", "hero1", 2),
        ("heroes.hero1.rest", "hero1", 5),
        ("heroes.hero1.damage", "hero1", 7, "in_state"),
        ("heroes.hero1.deck", "hero1", 25, "usual"),
        ("sauron.hand", "sauron", 7),
        ("hero1.chosen", "hero1", 0, "implied"),
        ("sauron.chosen", "sauron", 0, "implied"),
    ]


@pytest.mark.parametrize(
    ("path", "was", "step", "ends"),
    [
        ("shadow", 17, "Take 5", "Pool 17 to 12"),
        ("shadow", 29, "Take 17", "Pool 29 to 12"),
        ("shadow", 12, "Put back 0", "Pool 12 to 12"),
        ("shadow", 5, "Put back 7", "Pool 5 to 12"),
        ("heroes.hero1.stack", 3, "Take 1 back", "Stack 3 to 2"),
        ("heroes.hero1.rest", 2, "Add 3 more", "Rest pool 2 to 5"),
        ("heroes.hero1.rest", 5, "Add 0 more", "Rest pool 5 to 5"),
        ("heroes.hero1.damage", 6, "Lose 1 card", "Damage pool 6 to 7"),
        ("heroes.hero1.damage", 7, "Lose 0 cards", "Damage pool 7 to 7"),
        ("heroes.hero1.damage", 8, "Take 1 back", "Damage pool 8 to 7"),
        ("sauron.hand", 3, "Take 4 more", "Hand 3 to 7"),
        ("sauron.hand", 7, "Take 0 more", "Hand 7 to 7"),
        ("sauron.hand", 8, "Put 1 away", "Hand 8 to 7"),
    ],
)
def test_a_piece_says_how_to_get_it_here_from_any_number(path, was, step, ends):
    piece = by_path(PILED)[path]
    assert (piece.step(was), piece.ends(was)) == (step, ends)


@pytest.mark.parametrize(
    ("path", "total", "brief"),
    [
        ("shadow", "12 in the pool", ""),
        ("heroes.hero1.stack", "2 on your stack", "2 on stack"),
        ("heroes.hero1.rest", "5 in your rest pool", "5 in rest pool"),
        ("heroes.hero1.damage", "7 in your damage pool", "7 in damage pool"),
        ("sauron.hand", "7 in your hand", "7 in hand"),
    ],
)
def test_a_piece_can_be_counted_out_afresh(path, total, brief):
    piece = by_path(PILED)[path]
    assert (piece.set_out, piece.total, piece.brief_total) == (f"Count out {total}", total, brief)


def test_the_tally_has_only_the_pool():
    assert [each.set_out for each in GAME.pieces(tally())] == ["Count out 12 in the pool"]
    assert [each.set_out for each in GAME.pieces(tally(mode=None, step="mode"))] == [""]


def test_before_the_first_combat_only_a_pile_with_cards_needs_setting_out():
    found = by_path(finale(combat=0, step="shadow"))
    assert (found["shadow"].set_out, "heroes.hero1.deck" in found) == ("", False)
    assert (found["heroes.hero1.rest"].usual, found["sauron.hand"].usual) == (True, False)
    assert not by_path(finale())["heroes.hero1.rest"].usual


@pytest.mark.parametrize(("held", "usual"), [(27, False), (28, True), (29, False)])
def test_a_deck_is_as_usual_with_25_cards_and_the_heros_skills(held, usual):
    deck = by_path(finale().with_hero("hero1", skill_count=3, cards=held))["heroes.hero1.deck"]
    assert (deck.usual, deck.step(0)) == (usual, f"Count your cards: {held} in all your piles")


@pytest.mark.parametrize(
    ("step", "choice", "lies"),
    [("choose", "rush", 1), ("choose", "hack", 1), ("choose", "pass", 0), ("describe", "rush", 0)],
)
def test_a_chosen_card_lies_out_until_the_reveal_and_is_never_named(step, choice, lies):
    card = by_path(finale(step=step).with_round(choices={"hero1": choice}))["hero1.chosen"]
    words = (
        ("Pick up the card you chose", "") if not lies else ("Lay out the card that you chose",) * 2
    )
    assert (card.value, card.step(0), card.set_out) == (lies, *words)


@pytest.mark.parametrize(
    ("step", "met", "stacks", "hand"),
    [
        ("choose", (), [0, 0, 0], 7),
        ("describe", (), [1, 1, 0], 6),
        ("skirmish", (), [1, 1, 0], 7),
        ("skirmish", ("hero1",), [0, 1, 0], 7),
        ("skirmish", ("hero2",), [1, 0, 0], 7),
        ("recover", (), [0, 0, 0], 7),
        ("tally", (), [0, 0, 0], 7),
    ],
)
def test_a_revealed_card_is_on_the_stack_before_the_rules_come_to_it(step, met, stacks, hand):
    state = finale(3, step=step).with_round(
        choices={"hero1": "rush", "hero2": "hack", "hero3": "pass", "sauron": "parry"},
        skirmishes=tuple(Skirmish(seat, side(), side()) for seat in met),
    )
    found = by_path(state)
    assert [found[f"heroes.{seat}.stack"].value for seat in state.heroes] == stacks
    assert found["sauron.hand"].value == hand


def test_saurons_hand_is_never_less_than_empty():
    state = finale(step="describe").with_sauron(hand=0).with_round(choices={"sauron": "hack"})
    assert by_path(state)["sauron.hand"].value == 0


def test_a_swap_that_changes_the_filling_or_a_draw_orders_only_the_difference():
    filling, draw = (
        pieces.filling(replace(PILED, shadow=13), 6),
        pieces.draw(PILED, "hero1", 3, "agility"),
    )
    assert filling.undo == "Take out 6 counters: 7 in the pool"
    assert [each.adjustment(by) for each in (filling, draw) for by in (2, -1)] == [
        "Add 2 more to the pool",
        "Take 1 out of the pool",
        "Draw 2 more: 3 for agility",
        "Shuffle 1 back: 3 for agility",
    ]
