"""A rough chance of winning, for house rules that have not been solved.

A duel is a race, so a lead in wounds counts for less the more wounds are still to be dealt.
Priority and a good place count as a little more lead. The weights were fitted to the solved game.
"""

import math
from functools import cache
from statistics import mean

from companion.games.duel import board
from companion.games.duel.board import Hex
from companion.games.duel.computer.position import Placing, Position
from companion.games.duel.rules import Rules

STEEPNESS = 1.9
PRIORITY = 0.4  # of an average hit
SLAMS = 1.5  # of the wounds that slams add to one strike


class Estimate:
    def __init__(self, rules: Rules) -> None:
        self._radius = rules.radius
        self._hits = [defence.against(each) for each in rules.attacks for defence in rules.defences]
        self._average_hit = max(0.5, mean(crush + push / 2 for push, crush in self._hits))
        self._edges: dict[Placing, float] = {}
        self._best_edges: dict[Placing, float] = {}

    def after_step(self, position: Position) -> float:
        return self._chance(position, self._edge(position))

    def before_step(self, position: Position) -> float:
        placing = position.placing
        if placing not in self._best_edges:
            self._best_edges[placing] = max(map(self._edge, position.steps(self._radius).values()))
        return self._chance(position, self._best_edges[placing])

    def _chance(self, position: Position, edge: float) -> float:
        lead = position.wounds - position.foe_wounds + edge
        luck = math.sqrt(self._average_hit * (position.wounds + position.foe_wounds))
        return 1 / (1 + math.exp(-STEEPNESS * lead / luck))

    def _edge(self, position: Position) -> float:
        """Return what the wizard's priority and place are worth, in wounds."""
        placing = position.placing
        if placing not in self._edges:
            slams = self._slams(position) - self._slams(position.for_foe())
            self._edges[placing] = PRIORITY * self._average_hit + SLAMS * slams
        return self._edges[placing]

    def _slams(self, position: Position) -> float:
        """Return the wounds that the wall and the stand add to the wizard's average strike."""
        steps = board.steps_behind(position.hex, position.foe_hex)
        room = min(_room(position.foe_hex, step, self._radius) for step in steps)
        return sum(push for push, _ in self._hits if push > room) / len(self._hits)


@cache
def _room(start: Hex, step: str, radius: int) -> int:
    """Count the free hexes in a line, up to the wall or the stand."""
    following = board.beside(start, step)
    return 1 + _room(following, step, radius) if board.is_floor(following, radius) else 0
