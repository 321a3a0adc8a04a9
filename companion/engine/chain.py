"""A list that never changes, and shares its start with every list that was made from it.

A move costs the same however long the game is, and a thousand undone games cost no more memory
than their differences.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class Chain(Generic[T]):
    __slots__ = ("_before", "_last", "_leap", "_length")
    _last: T

    def __init__(self) -> None:
        self._length = 0
        self._before: Chain[T] = self
        self._leap: Chain[T] = self  # a link far back, so that any is found in a few steps

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, at: int) -> T:
        if not -self._length <= at < self._length:
            raise IndexError(at)
        return self._last if at == -1 else self.until(at % self._length + 1)._last

    def __iter__(self) -> Iterator[T]:
        return iter(self.since(0))

    def __reversed__(self) -> Iterator[T]:
        link = self
        while link._length:
            yield link._last
            link = link._before

    def plus(self, item: T) -> "Chain[T]":
        """Return the chain with one more item at its end."""
        longer, leap = object.__new__(type(self)), self._leap
        longer._length, longer._before, longer._last = self._length + 1, self, item
        # Two leaps of one length join into a longer one, as digits carry in counting.
        alike = self._length - leap._length == leap._length - leap._leap._length
        longer._leap = leap._leap if alike else self
        return longer

    def extended(self, items: Iterable[T]) -> "Chain[T]":
        longer = self
        for item in items:
            longer = longer.plus(item)
        return longer

    def until(self, length: int) -> "Chain[T]":
        """Return the chain's first so many items, as the chain that they once were."""
        link = self
        while link._length > length and link._length:
            link = link._leap if link._leap._length >= length else link._before
        return link

    def since(self, length: int) -> list[T]:
        """Return the items that follow the first so many."""
        return list(islice(reversed(self), max(0, self._length - length)))[::-1]

    def shared(self, other: "Chain[T]") -> int:
        """Count the links at the start that are the very same objects in both chains."""
        mine, theirs = self.until(len(other)), other.until(len(self))
        while mine and mine is not theirs:
            mine, theirs = mine._before, theirs._before
        return len(mine)
