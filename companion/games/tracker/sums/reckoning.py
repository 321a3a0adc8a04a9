"""Working a sum out: whom it is for, the numbers that it reads, and its working."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.tracker.rules import LARGEST
from companion.text.messages import joined, msg

ROUND = "."  # stands for the round among the ids that a sum depends on, and is no counter's


class Owner(NamedTuple):
    """A piece, a player, a team or the table: whoever a sum is worked out for."""

    id: str
    name: str
    seat: str  # a player's, or a piece's player's; otherwise `table`
    team: str | None
    paths: dict[str, str]  # of the counters that it reaches, by id


class Cast(NamedTuple):
    """Every owner in one game."""

    table: Owner
    teams: dict[str, Owner]
    players: dict[str, Owner]
    pieces: dict[str, Owner]


class Reckoning:
    """The numbers from which sums are worked out at one moment."""

    def __init__(self, cast: Cast, values: Mapping[str, int], round_: int) -> None:
        self.cast, self.values, self.round = cast, values, round_
        self.given: Mapping[str, int] = {}  # a pick's answers, and the like
        self.gathered: dict[object, int] = {}  # so that 200 pieces count their army only once


Part = Callable[[Reckoning, Owner], int]


@dataclass(frozen=True)
class Formula:
    """A sum that is ready to be worked out."""

    text: str
    names: frozenset[str]  # the counters that it depends on, and `ROUND`
    size: int  # its parts, outside `total` and its like
    gathered: tuple[tuple[str, int], ...]  # for each of those, whom it goes over and its size
    whole: Part = field(compare=False)
    terms: Mapping[str, Part] = field(compare=False)  # what it names, as that is written
    of_others: frozenset[str] = frozenset()  # the counters named with a seat, or inside `total`

    def of(self, now: Reckoning, owner: Owner) -> int:
        """Work it out for that owner."""
        return max(-LARGEST, min(LARGEST, self.whole(now, owner)))

    def working(self, now: Reckoning, owner: Owner) -> str:
        """Return the sum with its result, and the number behind each name in it."""
        result, terms = self.of(now, owner), self.readings(now, owner)
        if not terms or self.text in self.terms:
            return terms or str(result)
        return msg("{sum} = {result}, as {terms}", sum=self.text, result=result, terms=terms)

    def readings(self, now: Reckoning, owner: Owner) -> str:
        """Return the number behind each name, or "" if it has no names."""
        said = []
        for name, part in self.terms.items():
            value = max(-LARGEST, min(LARGEST, part(now, owner)))
            said.append(msg("{name} is {value}", name=name, value=value))
        return joined(", ", said)
