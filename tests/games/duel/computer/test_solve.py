"""`make solve`, on games small enough to work out by hand.

SciPy is not installed for the tests, so our own simplex stands in for the two calls to it.
"""

import sys
from array import array
from copy import copy
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace

import pytest

from companion.games.duel.computer import matrix, values
from companion.games.duel.computer.position import Position
from companion.games.duel.rules import Attack, Defence, Rules

RACE = Rules(
    wounds=3,
    radius=2,
    attacks=(Attack(0, 1, "Tap"), Attack(0, 2, "Rap")),
    defences=(Defence("none", 0, 0),),
)


def block_diag(blocks):
    shape = sum(map(len, blocks)), sum(len(block[0]) for block in blocks)
    return SimpleNamespace(blocks=blocks, shape=shape)


def linprog(costs, limits, bounds, options):
    """Solve only what is meant to be asked: the greatest sum of y, where each block * y <= 1."""
    height, width = limits.shape
    assert (costs, bounds, options) == ([-1] * width, [1] * height, {"presolve": False})
    assert all(cell >= 1 for block in limits.blocks for row in block for cell in row)
    totals = [1 / matrix.solve(block).value for block in limits.blocks]

    def reshape(rows, columns):
        assert (rows, columns) == (len(totals), -1)
        return SimpleNamespace(sum=lambda axis: {1: totals}[axis])

    return SimpleNamespace(x=SimpleNamespace(reshape=reshape))


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Run the script as if it lay in an empty folder, since it writes beside itself."""
    for name in ("scipy", "scipy.optimize", "scipy.sparse"):
        stand_in = SimpleNamespace(linprog=linprog, block_diag=block_diag)
        monkeypatch.setitem(sys.modules, name, stand_in)

    def run(name="solve"):
        spec = find_spec("companion.games.duel.computer.solve")
        script = module_from_spec(spec)
        script.__name__, script.__file__ = name, str(tmp_path / "solve.py")
        exec(spec.loader.get_code(spec.name), vars(script))
        return script

    return run


def test_a_plain_race_is_solved_and_written_out(load, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(values, "SOLVED", RACE)
    load()
    assert not list(tmp_path.iterdir())
    load("__main__")
    solution = values.Solution()
    solution.load((tmp_path / "values.bin").read_bytes())
    pairs = [(own, foes) for own in (1, 2, 3) for foes in (1, 2, 3)]
    for placing in solution.placings:
        chances = [solution.after_step(Position(*placing, *pair)) for pair in pairs]
        assert chances == pytest.approx([1, 1, 0, 1, 1, 0, 1, 1, 15 / 36], abs=0.0001)
    assert capsys.readouterr().out.splitlines() == [
        "1 against 1 wounds: 2 sweeps",
        "1 against 2 wounds: 1 sweeps",
        "1 against 3 wounds: 2 sweeps",
        "2 against 2 wounds: 1 sweeps",
        "2 against 3 wounds: 2 sweeps",
        "3 against 3 wounds: 2 sweeps",
    ]


@pytest.fixture
def solved():
    solution = copy(values.shipped())
    solution.chances = array("d", solution.chances)
    return solution


def test_a_sweep_finds_the_shipped_values_again_whoever_is_the_seer(load, solved):
    placings = [((0, 3), (1, -2)), ((0, 1), (1, -3)), ((0, 3), (0, -1))]
    positions = [Position(*placing, 7, 5) for placing in placings]
    shipped = [solved.after_step(each) for each in positions]
    solved.chances[solved.index(positions[1])] -= 0.002
    assert load()._sweep(solved, positions) == pytest.approx(0.002, abs=0.0003)
    assert [solved.after_step(each) for each in positions] == pytest.approx(shipped, abs=0.0003)


@pytest.mark.parametrize(("wounds", "near"), [((7, 4), (6, 3)), ((1, 6), (1, 5)), ((4, 1), (3, 1))])
def test_a_position_starts_from_its_value_at_a_wound_fewer_each(load, solved, wounds, near):
    position = Position((0, 2), (0, -2), *wounds)
    load()._guess(solved, [position])
    assert solved.after_step(position) == solved.after_step(Position((0, 2), (0, -2), *near))


def test_each_game_of_a_batch_gets_its_own_value(load):
    assert load()._values([[[5, 2], [3, 4]], [[9, 7], [3, 5]]]) == pytest.approx([3.5, 7])
