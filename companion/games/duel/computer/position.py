"""A tracked Duel as one wizard sees it: where both stand, and the wounds that each has left."""

from functools import lru_cache
from typing import NamedTuple

from companion.games.duel import board
from companion.games.duel.board import Hex
from companion.games.duel.public import PublicDuel
from companion.games.duel.rules import opponent

Hit = tuple[int, int]  # the Push and Crush that get through a defence
Placing = tuple[Hex, Hex]


class Position(NamedTuple):
    hex: Hex
    foe_hex: Hex
    wounds: int
    foe_wounds: int

    @classmethod
    def of(cls, wizard: str, duel: PublicDuel) -> "Position":
        own, foe = duel.wizards[wizard], duel.wizards[opponent(wizard)]
        assert own.hex and foe.hex, "the board is not tracked"
        return cls(own.hex, foe.hex, own.wounds_left, foe.wounds_left)

    def for_foe(self) -> "Position":
        return Position(self.foe_hex, self.hex, self.foe_wounds, self.wounds)

    @property
    def placing(self) -> Placing:
        return self.hex, self.foe_hex

    @property
    def sight(self) -> int:
        """Return 1 if this wizard would be the seer here, -1 if their foe would, or else 0."""
        return (board.distance(self.hex) == 1) - (board.distance(self.foe_hex) == 1)

    def steps(self, radius: int) -> dict[str, "Position"]:
        """Return the position after each answer to this wizard's `move`."""
        steps = board.moves(self.hex, self.foe_hex, radius)
        return {"stay": self} | {
            step: self._replace(hex=board.beside(self.hex, step)) for step in steps
        }

    def strikes(self, hit: Hit, radius: int) -> dict[str, "Position"]:
        """Return the positions that this wizard's strike can lead to, by the way of its push."""
        push, crush = hit
        return {
            step: Position(self.hex, end, self.wounds, self.foe_wounds - crush - slam)
            for step, end, slam in _pushes(self.hex, self.foe_hex, push, radius)
        }


@lru_cache(maxsize=1024)
def _pushes(attacker: Hex, target: Hex, push: int, radius: int) -> list[tuple[str, Hex, int]]:
    """Return each direction, with the hex where the target stops and the wounds of a slam."""
    if not push:
        return [("", target, 0)]
    steps = board.steps_behind(attacker, target)
    slides = {step: board.slide(target, step, push, radius) for step in steps}
    return [(step, end, push * slammed) for step, (end, slammed) in slides.items()]
