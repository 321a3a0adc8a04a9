"""A move, and the few states that a game keeps in memory. Any other is replayed on demand."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator
from weakref import ref

from msgspec import Struct

from companion.engine.actors import Action, Actor
from companion.engine.chain import Chain
from companion.engine.entries import Entry
from companion.engine.game import PrivateLine, Round, Sealed, Sighting, State, woven
from companion.engine.orders import Instruction
from companion.engine.questions import Option, Question

# A stretch of play: the choosing of one round, or what follows until the next. Later is greater.
Period = tuple[int, ...]

CHECKPOINT_EVERY = 128  # moves
RECENT = 192  # results: those of a whole stretch between checkpoints, and the log's as well


class Result(Struct, frozen=True):
    """The part of what a move led to that is too large to keep for every move."""

    state: State
    story: tuple[str, ...]


class Move(Struct, frozen=True, eq=False, weakref=True):
    """An action, with all that it led to."""

    index: int
    action: Action
    question: Question | None  # None unless it is an answer
    option: Option | None  # what was answered or drawn
    noun: str  # what players call that
    round: Round | None  # in which it was made
    ends_round: bool
    period: Period
    private_story: tuple[PrivateLine, ...]
    instructions: tuple[Instruction, ...]
    sightings: tuple[Sighting, ...]
    rests_on_a_secret: bool  # which made it legal
    secrets: dict[int, Sealed]  # the moves, by index, that are secret after this one
    earlier: "Chain[Move]"
    earlier_choices: "Chain[Move]"  # the draws before it, and the answers made in a round
    checkpoint: Result | None
    results: "Results"

    @property
    def entry(self) -> Entry:
        return self.action.entry

    @property
    def by(self) -> Actor:
        return self.action.by

    @property
    def chosen(self) -> Option:
        assert self.option
        return self.option

    @property
    def state(self) -> State:
        return self.results.of(self).state

    @property
    def story(self) -> tuple[str, ...]:
        return self.results.of(self).story

    def lines_for(self, seats: Collection[str]) -> tuple[str, ...]:
        """Return the lines of its story that somebody who holds those seats may read."""
        if not self.private_story:
            return self.story
        own = [line for line in self.private_story if set(line.audience) & set(seats)]
        return woven(self.story, own)


class Results:
    """The results that were last used, among all the moves that follow from one start."""

    def __init__(self, first_state: State, replay: Callable[[Move, State], Result]) -> None:
        self.first_state, self._replay = first_state, replay
        # Each move refers to us, so with strong keys a finished game would linger as garbage.
        self._recent: OrderedDict[ref[Move], Result] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, move: Move, result: Result) -> None:
        with self._lock:
            self._recent[ref(move)] = result
            if len(self._recent) > RECENT:
                self._recent.popitem(last=False)

    def of(self, move: Move) -> Result:
        """Return a move's result, replaying from the nearest earlier one that is at hand."""
        result = self._at_hand(move)
        if result:
            return result
        missing, state = [move], self.first_state
        for earlier in reversed(move.earlier):
            known = self._at_hand(earlier)
            if known:
                state = known.state
                break
            missing.append(earlier)
        for each in reversed(missing):
            result = self._replay(each, state)
            self.keep(each, result)
            state = result.state
        assert result
        return result

    def in_turn(self, moves: Chain[Move], start: int) -> Iterator[tuple[Move, Result]]:
        """Yield the moves from `start` on with their results, and push out none that play needs."""
        state = moves[start - 1].state if start else self.first_state
        for move in moves.since(start):
            result = move.checkpoint or self._recent.get(ref(move)) or self._replay(move, state)
            yield move, result
            state = result.state

    def _at_hand(self, move: Move) -> Result | None:
        key = ref(move)
        with self._lock:
            if key in self._recent:
                self._recent.move_to_end(key)
            return self._recent.get(key, move.checkpoint)
