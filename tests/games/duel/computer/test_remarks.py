"""A review's turns, its chart and its sentences."""

import pytest

from companion.engine.entries import Answered, Corrected
from companion.engine.plots import Plot
from companion.games.duel import computer
from companion.games.duel.computer import prospects, remarks
from companion.games.duel.computer.review import Miss, Review, Reviewed, review
from companion.games.duel.game import GAME
from companion.games.duel.rules import Rules
from tests.games.duel.states import duel, public, strike

START = (0, 2), (0, -2)
STEP = Miss("saruman", "move", "stay", "ne", 0.0512)
PUSH = Miss("gandalf", "push", "s", "sw", 0.25)
STEPPED = "For Saruman, stepping NE was better than staying, by 5.1 points in a hundred."
PUSHED = "For Gandalf, pushing SW was better than pushing S, by 25.0 points in a hundred."
SWUNG = "It swung on turn 2: Gandalf went from 25% to 88%."
NO_BETTER = "No better step or push was there."


def odds(chance):
    return {"gandalf": chance, "saruman": 1 - chance}


def three_turns(first=(), second=(), third=(), corrected=False):
    turns = [
        Reviewed(1, odds(0.5), odds(0.25), first, False),
        Reviewed(2, odds(0.25), odds(0.875), second, corrected),
        Reviewed(3, odds(0.875), odds(1), third, False),
    ]
    return Review("gandalf", turns)


def step(way, seat="saruman", **changes):
    return public(*START, **changes), Answered(seat, "move", way)


def test_the_chart_has_both_wizards_chances_and_marks_the_swing():
    lines = {"Gandalf": [50, 25, 87.5, 100], "Saruman": [50, 75, 12.5, 0]}
    assert remarks.plot(three_turns()) == Plot("Chance of winning", "Turn", lines, 0, 100, "%", 1)


def test_the_swing_is_the_greatest_gain_and_not_the_greatest_ratio():
    chances = [(0.01, 0.2), (0.2, 0.3), (0.3, 0.7), (0.7, 1)]
    turns = [Reviewed(n, odds(a), odds(b), (), False) for n, (a, b) in enumerate(chances, 1)]
    assert Review("gandalf", turns).swing.turn == 3


@pytest.mark.parametrize(
    ("found", "lines"),
    [
        (three_turns(), [NO_BETTER]),
        (three_turns(corrected=True), [NO_BETTER, "A correction was made in that turn."]),
        (three_turns(second=(STEP, PUSH)), [STEPPED, PUSHED]),
        (three_turns((STEP,), (PUSH,)), [PUSHED]),
        (three_turns((PUSH,), (STEP,)), [STEPPED, f"The costliest slip was on turn 1. {PUSHED}"]),
        (three_turns(third=(STEP,)), [NO_BETTER, f"The costliest slip was on turn 3. {STEPPED}"]),
    ],
)
def test_the_remarks_tell_of_the_swing_and_of_a_costlier_slip_elsewhere(found, lines):
    assert remarks.on(found) == [SWUNG, *lines]


@pytest.mark.parametrize(
    ("before", "after", "words"), [(0, 0.9999, "1% to 99%"), (0.016, 1, "2% to victory")]
)
def test_only_the_end_is_certain(before, after, words):
    found = Review("gandalf", [Reviewed(7, odds(before), odds(after), (), False)])
    assert remarks.on(found)[0] == f"It swung on turn 7: Gandalf went from {words}."


def test_each_turn_runs_from_one_step_to_the_next():
    moves = [
        (public(step="board"), Answered("table", "board", "tracked")),
        step("n"),
        (public(*START, wounds=(17, 17)), Answered("gandalf", "attack", "3/0")),
        (public(*START), Answered("gandalf", "roll", 3)),
        step("n", "gandalf", turn=2, priority="gandalf"),
        (public(*START), Corrected("priority", "saruman")),
    ]
    first, second = review(Rules(), moves, "saruman").turns
    near = pytest.approx
    miss = Miss("saruman", "move", "n", "s", near(0.0426, abs=0.0002))
    level = [near(odds(chance), abs=0.0002) for chance in (0.477, 0.523)]
    assert first == Reviewed(1, *level, (miss,), False)
    assert second == Reviewed(2, level[1], odds(0), (), True)


def test_a_push_is_judged_as_a_step_is():
    strikes = strike("gandalf", "1/2", "both"), strike("saruman", "2/1", "no-crush", "pushing")
    pushing = public((0, 2), (1, 1), wounds=(7, 5), strikes=strikes, priority="gandalf")
    moves = [step("s"), (pushing, Answered("saruman", "push", "nw"))]
    (turn,) = review(Rules(), moves, "gandalf").turns
    assert turn.misses == (Miss("saruman", "push", "nw", "sw", pytest.approx(0.2659, abs=0.0002)),)


@pytest.mark.parametrize(("cost", "told"), [(0.0049, 0), (0.005, 1), (0.0051, 1)])
def test_a_slip_is_told_from_half_a_point_in_a_hundred(monkeypatch, cost, told):
    monkeypatch.setattr(prospects, "of_steps", lambda *_: {"n": 0.0, "s": cost})
    assert len(review(Rules(), [step("n")], "gandalf").turns[0].misses) == told


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (Rules(), []),
        (Rules(), [step("s"), step("s", wounds=(17, 1))]),
        (Rules(wounds=17), [step("s")]),
        (Rules(radius=4), [step("s")]),
    ],
)
def test_a_duel_with_no_step_or_an_unsolved_one_has_no_review(rules, moves):
    assert GAME.hindsight(rules, moves, public(*START, winner="gandalf")) is None


def test_only_a_decided_duel_on_the_tracked_board_is_reviewed():
    moves = [(public(step="board"), Answered("saruman", "move", "n")), step("s")]
    assert GAME.hindsight(Rules(), moves, public(*START)) is None
    assert GAME.hindsight(Rules(), moves, public(winner="gandalf")) is None
    found = GAME.hindsight(Rules(wounds=15), moves, public(*START, winner="gandalf"))
    assert found.remarks == ["It swung on turn 1: Gandalf went from 48% to victory.", NO_BETTER]


@pytest.mark.parametrize(("moment", "given"), [("move", True), ("roll", False), ("select", False)])
def test_there_are_odds_only_while_a_step_is_asked_for(moment, given):
    state = duel(*START, step=moment)
    assert bool(computer.odds(Rules(), GAME.public(state), GAME.questions(state))) == given
