"""Positions, one turn's contest, and the values that a turn leads to."""

import struct

import pytest

from companion.games.duel.computer import prospects
from companion.games.duel.computer.estimate import Estimate, _room
from companion.games.duel.computer.matrix import extent, solve
from companion.games.duel.computer.position import Position, _pushes
from companion.games.duel.computer.turn import Contest, Spells, Turn
from companion.games.duel.computer.values import Solution, plays_as_solved, shipped
from companion.games.duel.rules import Attack, Defence, Rules
from tests.games.duel.states import public, strike

START = (0, 2), (0, -2)


@pytest.fixture(autouse=True)
def nothing_kept():
    _pushes.cache_clear()
    _room.cache_clear()


class ByWounds:
    """Values by which a wizard has a tenth of a chance for each of their wounds."""

    def before_step(self, position):
        return position.wounds / 10


@pytest.mark.parametrize(
    ("own", "foe", "sight"),
    [((0, 1), (0, 2), 1), ((0, 3), (1, -1), -1), ((0, 1), (1, 0), 0), ((0, 2), (3, 0), 0)],
)
def test_the_seer_is_whoever_alone_is_by_the_stand(own, foe, sight):
    assert Position(own, foe, 1, 1).sight == sight


def test_a_strike_crushes_and_a_slam_adds_its_whole_push():
    position = Position((0, 2), (1, 1), 4, 9)
    assert position.strikes((0, 3), 3) == {"": Position((0, 2), (1, 1), 4, 6)}
    assert position.strikes((2, 3), 3) == {
        "n": Position((0, 2), (1, -1), 4, 6),
        "ne": Position((0, 2), (3, -1), 4, 6),
        "se": Position((0, 2), (2, 1), 4, 4),
    }


@pytest.mark.parametrize(
    ("wounds", "foes", "chance"),
    [
        (9, 1, 1),
        (9, 2, 1),
        (1, 2, 1),
        (2, 3, 0),
        (3, 3, 0),
        (4, 3, 15 / 36 * 0.1 + 21 / 36 * 0.9),
        (9, 5, 15 / 36 * 0.6 + 21 / 36 * 0.7),
    ],
)
def test_the_first_to_fall_loses_and_otherwise_the_dice_decide_who_steps(wounds, foes, chance):
    pushes = Turn(Rules(), ByWounds()).first_pushes(Position(*START, wounds, foes), (0, 2), (0, 3))
    assert pushes == {"": pytest.approx(chance)}


def test_a_contest_sets_each_attack_against_the_others_defence():
    rules = Rules(
        attacks=(Attack(0, 1, "Tap"), Attack(0, 2, "Rap")),
        defences=(Defence("none", 0, 0), Defence("some", 0, 1)),
    )
    contest = Turn(rules, ByWounds(), keeps=1).contest(Position(*START, 5, 2))
    spells = [("0/1", "none"), ("0/1", "some"), ("0/2", "none"), ("0/2", "some")]
    assert contest.rows == contest.columns == spells
    assert contest.cells == [
        [0.4, 0.4, 0.3, 0.3],
        [0.5, 0.5, 0.4, 0.4],
        [1, 0.4, 1, 0.3],
        [1, 0.5, 1, 0.4],
    ]


def test_the_foe_sees_a_contest_turned_round_and_a_hint_rules_out_one_attack():
    a, b, c = (Spells(attack, "ward") for attack in "abc")
    contest = Contest([a, b, c], [a], [[0.25], [0.5], [1]])
    assert contest.for_foe() == Contest([a], [a, b, c], [[0.75, 0.5, 0]])
    assert contest.after_hints() == {
        "a": Contest([b, c], [a], [[0.5], [1]]),
        "b": Contest([a, c], [a], [[0.25], [1]]),
        "c": Contest([a, b], [a], [[0.25], [0.5]]),
    }


@pytest.mark.parametrize(
    ("matrix", "value", "rows", "columns"),
    [
        ([[7]], 7, [1], [1]),
        ([[5, 2], [3, 4]], 3.5, [0.25, 0.75], [0.5, 0.5]),
        ([[4, -1, 9], [-2, 3, 9]], 1, [0.5, 0.5], [0.4, 0.6, 0]),
        ([[0, 0], [3, 0], [0, 1]], 0.75, [0, 0.25, 0.75], [0.25, 0.75]),
        ([[2, 2], [2, 2]], 2, [1, 0], [1, 0]),
    ],
)
def test_small_games_have_the_solutions_that_are_found_by_hand(matrix, value, rows, columns):
    assert solve(matrix) == tuple(map(pytest.approx, (value, rows, columns)))


def test_a_level_game_is_not_rescaled():
    assert (extent([[3, 8], [5, 4]]), extent([[3, 3]])) == ((3, 5), (3, 1))


@pytest.mark.parametrize(
    ("position", "after", "before"),
    [
        ((*START, 16, 16), 0.5356, 0.5746),
        ((*START, 20, 17), 0.7342, 0.7619),
        ((*START, 3, 5), 0.2726, 0.3396),
        (((0, 2), (0, 3), 9, 9), 0.5734, 0.624),
        (((0, 3), (0, 2), 9, 9), 0.5211, 0.5211),
        (((2, -1), (1, 0), 7, 4), 0.8806, 0.8806),
        (((-3, 1), (0, 2), 7, 4), 0.8492, 0.8657),
    ],
)
def test_the_estimate_weighs_the_lead_priority_and_the_wall(position, after, before):
    estimate, position = Estimate(Rules()), Position(*position)
    estimate.before_step(Position((0, 2), (1, -3), 1, 1))  # which it must not take for this one
    for _ in range(2):
        found = estimate.after_step(position), estimate.before_step(position)
        assert found == pytest.approx((after, before), abs=0.00006)


def test_spells_that_never_hurt_still_have_an_estimate():
    rules = Rules(defences=(Defence("a", "all", "all"), Defence("b", "all", "all")))
    assert Estimate(rules).after_step(Position(*START, 4, 4)) == pytest.approx(0.5474, abs=0.0001)


@pytest.mark.parametrize(
    ("wounds", "radius", "solved"),
    [((16, 15), 3, True), ((17, 1), 3, False), ((1, 17), 3, False), ((9, 9), 2, False)],
)
def test_the_solution_is_used_only_where_it_holds(wounds, radius, solved):
    values = prospects.values_for(Rules(radius=radius), Position(*START, *wounds))
    assert type(values) is (Solution if solved else Estimate)


def test_other_defences_make_another_game():
    assert not plays_as_solved(Rules(defences=Rules().defences[1:]))


def test_a_new_solution_is_even_and_has_a_place_for_each_position():
    solution = Solution()
    assert (len(solution.chances), set(solution.chances)) == (113 * 16 * 16, {0.5})
    first, second = solution.placings[:2]
    asked = [(*first, 1, 1), (*first, 1, 2), (*first, 3, 6), (*first, 16, 16), (*second, 2, 1)]
    assert [solution.index(Position(*each)) for each in asked] == [0, 1, 37, 255, 272]
    alike = [((1, 2), (-2, 0)), ((2, 1), (0, -2)), ((-1, -2), (2, 0)), ((-2, 3), (0, -2))]
    assert len({solution.index(Position(*each, 5, 4)) for each in alike}) == 1


def test_the_file_holds_log_odds_and_never_a_certainty():
    solution = Solution()
    solution.chances = [0.5, 0.75, 0.1, 0, 1]
    assert solution.dump() == struct.pack("<5h", 0, 2197, -4394, -32236, 32236)
    solution.load(solution.dump())
    assert list(solution.chances) == pytest.approx([0.5, 0.75, 0.1, 0, 1], abs=0.00003)


def test_the_shipped_file_is_read_once():
    assert shipped() is shipped()


def test_the_first_step_is_best_taken_towards_the_stand():
    beside, back = 0.4965, 0.4804
    assert prospects.of_steps(Rules(), public(*START)) == pytest.approx(
        {"stay": 0.4964, "s": 0.523, "se": beside, "sw": beside, "n": back, "ne": back, "nw": back},
        abs=0.0001,
    )


@pytest.mark.parametrize(
    ("first", "priority", "chances"),
    [
        ("saruman", "saruman", [0.4178, 0.4161, 0.1707]),
        ("saruman", "gandalf", [0.4212, 0.4198, 0.1818]),
        ("gandalf", "gandalf", [0.5505, 0.5605, 0.2946]),
        ("gandalf", "saruman", [0.5417, 0.5465, 0.2776]),
    ],
)
def test_a_push_is_weighed_by_what_is_still_to_come_and_by_who_has_priority_now(
    first, priority, chances
):
    pushing = strike("saruman", "2/1", "no-crush", "pushing")
    strikes = {
        "saruman": (pushing, strike("gandalf", "1/2", "both", "waiting")),
        "gandalf": (strike("gandalf", "1/2", "both"), pushing),
    }[first]
    state = public(
        (0, 2), (1, 1), wounds=(7, 5), step="execute", strikes=strikes, priority=priority
    )
    expected = dict(zip(("s", "sw", "nw"), chances, strict=True))
    assert prospects.of_pushes(Rules(), state) == pytest.approx(expected, abs=0.0001)
