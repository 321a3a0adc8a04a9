"""The solved Duel: the chance of the wizard with priority, wherever they have just stepped."""

import math
import struct
from array import array
from collections.abc import Iterator, MutableSequence
from functools import cache
from importlib.resources import files
from itertools import permutations
from typing import Protocol

from companion.games.duel import board
from companion.games.duel.computer.position import Placing, Position
from companion.games.duel.rules import Rules

SOLVED = Rules()
FILE = "values.bin"
# The file holds log-odds in 16 bits. Plain chances would round a long lead up to a sure win,
# and a wizard who cannot lose has no reason to finish.
STEPS_PER_UNIT = 2000


class Values(Protocol):
    """The chance of winning, for the wizard with priority."""

    def before_step(self, position: Position) -> float: ...

    def after_step(self, position: Position) -> float: ...


def plays_as_solved(rules: Rules) -> bool:
    """Say whether the shipped values hold under these rules.

    The words, the dice, the starting hexes and the starting wounds change no position's value.
    """
    return _essence(rules) == _essence(SOLVED)


def _essence(rules: Rules) -> object:
    attacks = {(each.push, each.crush) for each in rules.attacks}
    return rules.radius, attacks, {(each.push, each.crush) for each in rules.defences}


class Solution:
    """A value for each placing up to symmetry, and each pair of wounds."""

    def __init__(self) -> None:
        self.placings: list[Placing] = []
        self._starts: dict[Placing, int] = {}
        self._reaches: dict[Placing, tuple[int, ...]] = {}
        floor = [each for each in board.hexes(SOLVED.radius) if each != board.STAND]
        for placing in permutations(floor, 2):
            if placing not in self._starts:
                start = len(self.placings) * SOLVED.wounds**2
                self._starts |= dict.fromkeys(_likenesses(placing), start)
                self.placings.append(placing)
        self.chances: MutableSequence[float] = array("d", [0.5])
        self.chances *= len(self.placings) * SOLVED.wounds**2

    @staticmethod
    def holds(position: Position) -> bool:
        """Say whether both wizards' wounds are within those that were solved."""
        return max(position.wounds, position.foe_wounds) <= SOLVED.wounds

    def index(self, position: Position) -> int:
        return self._starts[position.placing] + _offset(position)

    def after_step(self, position: Position) -> float:
        return self.chances[self.index(position)]

    def before_step(self, position: Position) -> float:
        offset = _offset(position)
        return max([self.chances[start + offset] for start in self._reach(position)])

    def _reach(self, position: Position) -> tuple[int, ...]:
        placing = position.placing
        if placing not in self._reaches:
            steps = position.steps(SOLVED.radius).values()
            self._reaches[placing] = tuple(self._starts[each.placing] for each in steps)
        return self._reaches[placing]

    def dump(self) -> bytes:
        return struct.pack(f"<{len(self.chances)}h", *map(_pack, self.chances))

    def load(self, data: bytes) -> None:
        self.chances = array("d", map(_unpack, struct.unpack(f"<{len(self.chances)}h", data)))


@cache
def shipped() -> Solution:
    """Return the solution that comes with the package."""
    solution = Solution()
    solution.load((files("companion.games.duel.computer") / FILE).read_bytes())
    return solution


def _offset(position: Position) -> int:
    return (position.wounds - 1) * SOLVED.wounds + position.foe_wounds - 1


def _likenesses(placing: Placing) -> Iterator[Placing]:
    """Yield the placing under the board's six turns, each also mirrored."""
    (q, r), (foe_q, foe_r) = placing
    for _ in board.STEPS:
        q, r, foe_q, foe_r = -r, q + r, -foe_r, foe_q + foe_r
        yield (q, r), (foe_q, foe_r)
        yield (r, q), (foe_r, foe_q)


def _pack(chance: float) -> int:
    chance = min(max(chance, 1e-7), 1 - 1e-7)
    return round(math.log(chance / (1 - chance)) * STEPS_PER_UNIT)


def _unpack(steps: int) -> float:
    return 1 / (1 + math.exp(-steps / STEPS_PER_UNIT))
