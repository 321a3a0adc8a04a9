"""Dice, a coin and a random player. They belong to no rules, and whoever calls brings the luck."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from companion.errors import MalformedError
from companion.text import ids
from companion.text.messages import Words, joined, msg

COIN, PLAYER = "coin", "player"
MOST_DICE, MOST_SIDES, MOST_MODIFIER = 50, 1000, 999

_MINUS = "\N{MINUS SIGN}"  # which survives folding, as a hyphen does not
_DICE = re.compile(
    r"(\d{0,4})d(\d{1,4})(?:([+\N{MINUS SIGN}])(\d{1,4}))?(?:on(\d{1,4})\+?)?", re.ASCII
)


class Handful(NamedTuple):
    """A handful of dice. They are added up, or with a `target` their hits are counted."""

    number: int
    sides: int
    modifier: int = 0  # of the total, or of each die when hits are counted
    target: int | None = None  # the least that hits

    @classmethod
    def read(cls, what: str) -> "Handful":
        """Return the dice that are written like "2d6", "d20-1" or "20d6 on 4+"."""
        found = _DICE.fullmatch(ids.fold(what.replace("-", _MINUS)))
        if not found:
            raise MalformedError(
                msg(
                    "{dice} cannot be rolled; use coin, player, or like 2d6, d20+3 or 10d6 on 4+.",
                    dice=ids.quote(what),
                )
            )
        number, sides, sign, size, target = found.groups()
        modifier = int(size or 0) * (-1 if sign == _MINUS else 1)
        dice = cls(int(number or 1), int(sides), modifier, int(target) if target else None)
        remedy = dice._remedy()
        if remedy:
            raise MalformedError(
                msg("{dice} cannot be rolled; use {remedy}.", dice=dice.name, remedy=remedy)
            )
        return dice

    @property
    def what(self) -> str:
        """Return them as they are asked for, in any language."""
        thrown = f"{self.number}d{self.sides}{self._added}"
        return thrown if self.target is None else f"{thrown} on {self.target}+"

    @property
    def name(self) -> str:
        """Return them as a player reads them."""
        thrown = joined("", [self.number, msg("d{sides}", sides=self.sides), self._added])
        if self.target is None:
            return thrown
        return msg("{dice} on {target}+", dice=thrown, target=self.target)

    def hits(self, face: int) -> bool:
        """Say whether a die that shows this face is a hit."""
        return self.target is not None and face + self.modifier >= self.target

    @property
    def _added(self) -> str:
        return f"{self.modifier:+}" if self.modifier else ""

    def _remedy(self) -> str:
        if not (1 <= self.number <= MOST_DICE and 2 <= self.sides <= MOST_SIDES):
            return msg("1 to {most} dice of 2 to {sides} sides", most=MOST_DICE, sides=MOST_SIDES)
        if abs(self.modifier) > MOST_MODIFIER:
            return msg("a modifier of at most {most} either way", most=MOST_MODIFIER)
        highest = self.sides + max(0, self.modifier)
        if self.target is not None and not 1 <= self.target <= highest:
            return msg("a target from 1 to {most}", most=highest)
        return ""


class Toss(Struct, frozen=True):
    """A roll, a flip or a draw of a player, with how it came out."""

    what: str  # as it could be asked for again: "2d6+1", "20d6 on 4+", "coin" or "player"
    result: Words  # a total, "10 of 20", a side of the coin or a player
    faces: tuple[int, ...] = ()  # as they fell, the highest first

    @property
    def dice(self) -> Handful | None:
        """Return the dice that were rolled, if any were."""
        return Handful.read(self.what) if self.faces else None

    def caption(self, who: str) -> str:
        """Return who tossed what, without the result: "Ann rolls 2d6"."""
        if self.dice:
            return msg("{who} rolls {dice}", who=who, dice=self.dice.name)
        if self.what == COIN:
            return msg("{who} flips a coin", who=who)
        return msg("{who} draws a player", who=who)

    def line(self, who: str) -> str:
        """Return the line for the story, such as "Ann rolls 2d6: 4 + 1 = 5", with a full stop."""
        dice = self.dice
        if dice and dice.target is not None:  # the outcome has the target
            caption = msg("{who} rolls {dice}", who=who, dice=dice._replace(target=None).name)
        else:
            caption = self.caption(who)
        return msg("{toss}: {outcome}.", toss=caption, outcome=self.outcome)

    @property
    def outcome(self) -> str:
        """Return the result with its working: "4 + 1 = 5", or "1 of 2 on 4+ (4, 1)"."""
        dice = self.dice
        if dice and dice.target is not None:
            return msg(
                "{hits} on {target}+ ({faces})",
                hits=self.result,
                target=dice.target,
                faces=joined(", ", self.faces),
            )
        if not dice or (dice.number == 1 and not dice.modifier):
            return self.result
        working = joined(" + ", self.faces)
        if dice.modifier:
            working = joined(" + " if dice.modifier > 0 else " - ", [working, abs(dice.modifier)])
        return joined(" = ", [working, self.result])


def toss(what: str, players: Sequence[str], luck: random.Random) -> Toss:
    """Flip a coin, draw one of the players, or roll dice."""
    kind = ids.find(what, (COIN, PLAYER))
    if kind:
        return Toss(kind, luck.choice((msg("Heads"), msg("Tails")) if kind == COIN else players))
    dice = Handful.read(what)
    faces = tuple(sorted((luck.randint(1, dice.sides) for _ in range(dice.number)), reverse=True))
    if dice.target is None:
        return Toss(dice.what, str(sum(faces) + dice.modifier), faces)
    hits = sum(map(dice.hits, faces))
    return Toss(dice.what, msg("{hits} of {number}", hits=hits, number=dice.number), faces)
