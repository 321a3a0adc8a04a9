"""Games that are made to order, to try one part of the engine at a time."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entries import Answered, Unasked
from companion.engine.game import Game, Public, Scene, Sealed, State, tell
from companion.engine.play import Play
from companion.engine.questions import NO_YES, Question, numbers
from companion.errors import IllegalError

NAMES = {"a": "Ann", "b": "Bob", "c": "Cy", "d": "Di"}
DIGITS = numbers(0, 9)


class NoRules(Struct, frozen=True):
    pass


class Log(State, frozen=True):
    done: tuple = ()


class PublicLog(Public, frozen=True):
    done: tuple


class Toy(Game):
    """Ann and Bob may always give a digit, and each is noted down."""

    id, title, rules = "toy", "Toy", NoRules

    def start(self, rules):
        return Log()

    def questions(self, state):
        return tuple(Question(seat, "digit", "", DIGITS) for seat in "ab")

    def answer(self, state, seat, ask, given):
        return tell(noted(state, given), f"{seat} says {given}.")

    def public(self, state):
        done = tuple(state.done)
        return PublicLog(done, game="toy", winner=state.winner, scene=Scene(names=NAMES))


def noted(state, what):
    return replace(state, done=(*state.done, what))


def toy(**methods):
    """Return the start of a toy game that has these functions in place of its own."""
    game = Toy()
    vars(game).update(methods)
    return Play.start(game, NoRules())


def asking(*questions, **methods):
    return toy(questions=lambda state: questions, **methods)


def played(play, *entries):
    """Make the entries. A bare number is Ann's digit."""
    for entry in entries:
        play = play.after(Answered("a", "digit", entry) if isinstance(entry, int) else entry)
    return play


def entries(play):
    return [move.entry for move in play.moves]


def read_back(text):
    """Return the text as a database would: equal to it, but not the same object."""
    return text.encode().decode()


def refusal(call, *given, kind=IllegalError):
    with pytest.raises(kind) as refused:
        call(*given)
    return str(refused.value)


class Motioned(Unasked, frozen=True):
    """A seat leaves, or the vote is called off, or the game is won, or nothing happens."""

    motion: str


class Poll(State, frozen=True):
    seats: tuple[str, ...]
    number: int = 1
    cast: dict[str, str] = {}


class PollGame(Game):
    """The seats vote again and again. A vote is counted once all who are left have voted."""

    id, title, rules, entries = "poll", "Poll", NoRules, {"motion": Motioned}

    def __init__(self, seats="abc", options=NO_YES):
        self.seats, self.options = tuple(seats), options

    def start(self, rules):
        return Poll(self.seats)

    def round(self, state):
        return (state.number,)

    def questions(self, state):
        vote = Question("", "vote", "", self.options, anonymous=True, voters=state.seats)
        votes = tuple(replace(vote, seat=seat) for seat in state.seats if seat not in state.cast)
        return *votes, Question("table", "winner", "", NO_YES)

    def answer(self, state, seat, ask, given):
        if ask == "winner":
            return replace(state, winner=given)
        return self._counted(replace(state, cast=state.cast | {seat: given}))

    def enter(self, state, entry, seat):
        if entry.motion == "off":
            return entry, Poll(state.seats, state.number + 1)
        left = tuple(each for each in state.seats if each != entry.motion)
        return entry, self._counted(replace(state, seats=left))

    def _counted(self, state):
        if not state.cast.keys() >= set(state.seats):
            return state
        votes = " ".join(str(state.cast[seat]) for seat in state.seats)
        return tell(Poll(state.seats, state.number + 1), votes)

    def calling_off(self, state):
        return Motioned("off")

    def sealed(self, state):
        return tuple(Sealed(seat, "vote") for seat in state.cast)

    def public(self, state):
        return Public(game="poll", winner=state.winner, scene=Scene(names=NAMES))


def poll(seats="abc", *made, options=NO_YES):
    return played(Play.start(PollGame(seats, options), NoRules()), *made)


def yes(seat):
    return Answered(seat, "vote", "yes")


def no(seat):
    return Answered(seat, "vote", "no")
