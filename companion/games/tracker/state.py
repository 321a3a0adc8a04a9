"""All that is known of a tracked game: its counters, its round and its secrets."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.engine.entries import Answer
from companion.engine.game import Sealed, State
from companion.games.tracker.rules import Ending, Rules, Step, worded_like
from companion.games.tracker.sheet import Sheet
from companion.games.tracker.sums.reckoning import Reckoning
from companion.text.messages import msg


class Ballot(Struct, frozen=True):
    """A pick while it is being made."""

    number: int  # among this game's
    pick: str
    seats: tuple[str, ...]  # who may take part, less those whom it has gone on without
    called: bool  # or else a step opened it, and only those who are in take part
    offers: dict[str, tuple[Sequence[Answer], ...]]  # each seat's options, question by question
    owners: dict[str, tuple[str, ...]]  # whom each seat answers for: itself, or its pieces in turn
    answers: dict[str, tuple[Answer, ...]] = {}


class Plan(Struct, frozen=True):
    """The kept answers of one seat or piece."""

    seat: str  # that made it
    number: int  # of its ballot
    answers: dict[str, Answer]
    shown: bool = False


class Deal(Struct, frozen=True):
    """The draws that a step still owes one seat from one deck."""

    deck: str
    seat: str
    draws: int


class TurnedUp(Struct, frozen=True):
    """A card that was drawn for all to see."""

    deck: str
    seat: str
    card: str


class Answers(Struct, frozen=True, omit_defaults=True):
    """A revealed pick, with each seat's answer to each field."""

    pick: str
    answers: dict[str, dict[str, Answer]]
    ranks: dict[str, int] | None = None


class Totals(Struct, frozen=True):
    """A revealed vote, with only the number of votes for each option."""

    pick: str
    totals: dict[str, int]


class Change(Struct, frozen=True):
    """What a reveal did to one counter."""

    path: str
    seat: str
    title: str
    before: int
    after: int


class Outcome(Struct, frozen=True):
    """A reveal, or a roll for the lead, in words."""

    title: str
    rows: tuple[tuple[str, str], ...]  # each player and their answer, or each option and its votes
    seats: tuple[str, ...] = ()  # whose each row is, unless the rows are options
    rolled: bool = False
    ranks: dict[str, int] = {}
    best: str | None = None  # the seat whose rank is above every other's
    changes: tuple[Change, ...] = ()  # what it cost, and what it won
    workings: tuple[str, ...] = ()  # of its ranks and amounts

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(msg("{name}: {words}", name=name, words=words) for name, words in self.rows)


class Tracker(State, frozen=True, kw_only=True):
    """The whole state of a tracked match."""

    rules: Rules
    sheet: Sheet
    stage: Literal["players", "starts", "roles", "play", "over"]
    starts: dict[str, int] = {}  # by path; one that is asked for is missing until it is answered
    values: dict[str, int] = {}
    marks: dict[str, str] = {}  # the one that each counter shows
    fatal: frozenset[str] = frozenset()  # the counters with a mark that puts somebody out
    out: tuple[str, ...] = ()
    scores: dict[str, int] = {}
    ending: Ending | None = None  # the first that holds
    order: tuple[str, ...] = ()
    initiatives: dict[str, int] = {}  # the numbers by which a pick has sorted it this round
    round: int = 0
    at: int = 0  # the open step's place
    done: tuple[str, ...] = ()  # who has answered `next` in it, once for each phase
    rolls: dict[str, int] = {}  # kept until the next roll begins
    tied: tuple[str, ...] = ()
    throws: int = 0  # how many rolls have begun, so that each has dice of its own
    ballot: Ballot | None = None
    ballots: int = 0
    uncounted: tuple[Sealed, ...] = ()  # answers that never counted, and plans that were replaced
    revealed: Answers | Totals | None = None
    results: int = 0  # reveals and settled rolls
    outcome: Outcome | None = None  # the latest of them
    just_revealed: Outcome | None = None  # until somebody plays on from it
    changing: str = ""  # the secret counter that the last entry added to
    cut_short: dict[str, int] = {}  # what a secret counter was before an add that met its bound
    roles: dict[str, str] = {}  # by seat
    hands: dict[tuple[str, str], tuple[str, ...]] = {}  # by deck and seat
    discards: dict[tuple[str, str], tuple[str, ...]] = {}  # by deck and its owner, oldest first
    traded: frozenset[tuple[str, str]] = (
        frozenset()
    )  # the hands that a card has been given by or to
    deals: tuple[Deal, ...] = ()  # the first has a draw to make now
    drawn: TurnedUp | None = None  # the latest
    kept: dict[str, dict[str, Plan]] = {}  # by pick and owner
    sequence: tuple[str, ...] = ()  # the owners whose plans the open step shows one at a time
    turned: tuple[tuple[str, str], ...] = ()  # the pick and owner of the plans last turned over
    played: TurnedUp | None = None  # from a hand, unless a card has been turned up since
    turns_up: int = 0  # how often a card or a plan has been turned up

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.sheet.names)

    @property
    def standing(self) -> tuple[str, ...]:
        """Return the seats that are not out."""
        return tuple(seat for seat in self.sheet.names if seat not in self.out)

    @property
    def step(self) -> Step | None:
        return self.rules.steps[self.at] if self.stage == "play" and self.rules.steps else None

    @property
    def at_an_end(self) -> bool:
        """Say whether the last round is over, an ending holds, or too few sides are left."""
        is_alone = self.rules.together or len(set(self.sheet.sides.values())) == 1
        return self.stage == "over" or bool(self.ending) or len(self.sides_in) < 2 - is_alone

    @property
    def sides_in(self) -> set[str]:
        """Return the teams, and the seats without one, that still have somebody in."""
        return {self.sheet.sides[seat] for seat in self.standing}

    @property
    def taking_part(self) -> tuple[str, ...]:
        """Return the seats that are in, and that the open step is for."""
        return tuple(seat for seat in self.sheet.step_seats[self.at] if seat not in self.out)

    def reckoning(self) -> Reckoning:
        """Return the numbers for working sums out now."""
        return Reckoning(self.sheet.cast, self.values, self.round)

    def name(self, seat: str) -> str:
        return self.sheet.names[seat]

    def worded(self, text: str) -> str:
        """Return a card's name or an id's label to be shown. A shipped tracker's is a message."""
        return worded_like(self.rules.title, text)

    def actor(self, seat: str) -> str:
        """Return the name under which the story tells what a seat, or the table, does."""
        return self.sheet.names.get(seat) or msg("The host")

    def is_hidden(self, path: str) -> bool:
        """Say whether only its owners may see that counter now."""
        return bool(self.sheet.cells[path].audience) and not self.all_shown

    @property
    def open_scores(self) -> dict[str, int]:
        """Return the scores, or none while they are secret."""
        return {} if self.sheet.has_secret_score and not self.all_shown else self.scores

    def round_from(self, seat: str) -> tuple[str, ...]:
        """Return the seats in order round the table, starting at that one."""
        at = self.seats.index(seat)
        return self.seats[at:] + self.seats[:at]
