"""How often the computer gives each answer, at each level."""

import random

import pytest

from companion.games.duel import computer
from companion.games.duel.computer import player
from companion.games.duel.computer.player import best_mix, choose
from companion.games.duel.game import GAME
from tests.games.duel.computer.bouts import seen
from tests.games.duel.states import duel, public

PLACES = {"neither": ((0, 3), (1, -2)), "saruman": ((0, 3), (0, -1)), "gandalf": ((0, 1), (1, -3))}


@pytest.fixture(autouse=True)
def nothing_kept():
    player._solve.cache_clear()


def view(state, seat):
    return seen(state, next(each for each in GAME.questions(state) if each.seat == seat))


def choosing(seer, seat, *chosen):
    """Whoever is not the seer, or else the seat itself, has chosen that attack and hint."""
    chooser = {"neither": seat, "saruman": "gandalf", "gandalf": "saruman"}[seer]
    choices = {
        (chooser, ask): spell for ask, spell in zip(("attack", "hint"), chosen, strict=False)
    }
    state = duel(*PLACES[seer], wounds=(7, 5), step="select", palantir=seer, choices=choices)
    return view(state, seat)


class Loaded(random.Random):
    """Dice that show one number, and keep the mix that they were asked to choose from."""

    def __init__(self, number):
        self.number = number

    def random(self):
        return self.number

    def choices(self, answers, shares):
        self.mix = dict(zip(answers, shares, strict=True))
        return answers[-1:]


@pytest.mark.parametrize(
    ("seer", "seat", "chosen", "mix"),
    [
        ("neither", "gandalf", (), {"3/0": 0.2503, "2/1": 0.3207, "0/3": 0.429}),
        ("neither", "saruman", (), {"3/0": 0.5, "0/3": 0.5}),
        ("neither", "gandalf", ("2/1",), {"no-push": 0.5, "no-crush": 0.5}),
        ("neither", "saruman", ("0/3",), {"no-push": 0.4818, "no-crush": 0.4279, "both": 0.0903}),
        ("saruman", "gandalf", (), {"3/0": 0.4009, "0/3": 0.5991}),
        ("gandalf", "saruman", (), {"3/0": 0.3119, "0/3": 0.6881}),
        ("gandalf", "saruman", ("1/2",), {"2/1": 1}),
        ("gandalf", "saruman", ("2/1",), {"1/2": 1}),
        ("gandalf", "gandalf", ("1/2", "3/0"), {"3/0": 0.0887, "2/1": 0.6088, "0/3": 0.3025}),
        ("gandalf", "gandalf", ("1/2", "0/3"), {"3/0": 0.0962, "2/1": 0.5944, "0/3": 0.3093}),
        ("gandalf", "saruman", ("1/2", "3/0"), {"no-push": 1}),
    ],
)
def test_the_best_spells_are_mixed_by_what_the_seat_knows(seer, seat, chosen, mix):
    found = best_mix(choosing(seer, seat, *chosen))
    assert {each: found[each] for each in found if found[each]} == pytest.approx(mix, abs=0.0002)


def test_an_attack_that_the_plan_never_makes_gets_the_defence_that_suits_it():
    assert best_mix(choosing("neither", "saruman", "2/1")) == {"no-push": 1}


def test_a_die_is_rolled_evenly():
    rolling = view(duel(*PLACES["neither"], step="roll"), "gandalf")
    assert best_mix(rolling) == dict.fromkeys(range(1, 7), 1 / 6)


@pytest.mark.parametrize(
    ("level", "number", "thinks"),
    [
        ("easy", 0.699, False),
        ("easy", 0.7, True),
        ("fair", 0.299, False),
        ("fair", 0.3, True),
        ("best", 0.0, True),
        ("best", 0.999, True),
    ],
)
def test_each_level_answers_without_thinking_so_often(level, number, thinks):
    dice, steps = Loaded(number), ["stay", "n", "ne", "se", "s", "sw", "nw"]
    given = choose(view(duel((0, 2), (0, -2)), "saruman"), level, dice)
    assert (given, dice.mix) == (("s", {"s": 1}) if thinks else ("nw", dict.fromkeys(steps, 1 / 7)))


def test_only_the_seer_waits_for_the_hint():
    for seer, foe in (("gandalf", "saruman"), ("saruman", "gandalf")):
        assert choose(choosing(seer, seer), "easy", Loaded(0)) is None
        assert choose(choosing(seer, foe), "easy", Loaded(0)) == "0/3"


@pytest.mark.parametrize(("sealed", "defences"), [({"attack": "2/1"}, 1), ({}, 3)])
def test_it_defends_by_its_own_sealed_attack_if_it_may_see_one(monkeypatch, sealed, defences):
    monkeypatch.setattr(computer, "randomness", dice := Loaded(0))
    rules, state, question, _ = choosing("neither", "saruman", "2/1")
    GAME.computer_answer("best", rules, state, question, sealed)
    assert len(dice.mix) == defences


def test_it_plays_only_a_duel_on_the_tracked_board():
    assert GAME.computer_levels(public(*PLACES["neither"])) == ("easy", "fair", "best")
    assert GAME.computer_levels(public()) == GAME.computer_levels(None) == ()


def test_a_turn_is_solved_only_once_for_each_wizard(monkeypatch):
    solved, solve = [], player.matrix.solve
    monkeypatch.setattr(player.matrix, "solve", lambda game: solved.append(game) or solve(game))
    for chosen in ((), ("3/0",)):
        for seat in ("gandalf", "saruman"):
            best_mix(choosing("neither", seat, *chosen))
    assert len(solved) == 2
