"""What one panel remembers between presses. It is a value: a press gives another in its place."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from companion.devices.port import Key
from companion.engine.questions import Answers, Option, Question
from companion.table.orders.commands import READING_SECONDS
from companion.table.snapshot import Notice, Urgency
from companion.table.view import View

FOREVER = float("inf")
JUST_TAKEN_SECONDS = 3.0  # for which somebody else may still be reaching for a seat
ORDERS_REMEMBERED = 64


class Permit(NamedTuple):
    """Leave to see one seat's secrets, for one purpose."""

    seat: str
    matter: Hashable  # a question, or whatever else they have taken the panel for
    game_id: int | None


class Gate(NamedTuple):
    """Who may see secrets on a panel that is passed round."""

    open_for: Permit | None = None
    last_seat: str | None = None  # who may still have the panel in their hands
    shared_in: int | None = None  # the game in which the panel is being passed round

    def opened(self, permit: Permit, for_good: bool) -> "Gate":
        """Return the gate with that seat let through, for good if nobody else is left to ask."""
        return Gate(permit, permit.seat, None if for_good else permit.game_id)

    def after_showing(self, needs: Permit | None, asks: Permit | None) -> "Gate":
        """Return the gate after a page that `needs` a permit, `asks` for one, or is for all."""
        if needs:
            return self if needs == self.open_for else Gate(shared_in=self.shared_in)
        if asks:
            return Gate(None, self.last_seat, asks.game_id)
        return Gate(shared_in=self.shared_in)


class Topic(NamedTuple):
    """Something to be shown once. A newer one of the same kind takes the place of the last."""

    kind: Hashable
    about: Hashable = None
    seconds: float = FOREVER  # for which it stays up, unless it is dismissed


class Chosen(NamedTuple):
    """An answer that has just been picked."""

    question_id: str
    question: Question
    option: Option
    until: float  # when it is sent, or stops being shown
    seen: int  # the version whose orders had been shown by then


class Entered(NamedTuple):
    """The latest answers to a question that is asked again at once, and so shows none of them."""

    seat: str
    options: tuple[Option, ...]
    until: float


class Trail(NamedTuple):
    """The presses made so far on a way that takes several."""

    about: Hashable = None
    pressed: tuple[Key, ...] = ()


class News(NamedTuple):
    """What the panel knows of the latest result."""

    game_id: int | None = None
    result: int = 0
    fresh: bool = False  # that result came while the panel was watching
    serial: int = 0  # goes up with each change of game or result
    at: float = 0  # when it came, which is the same moment on every panel
    order: int = 0  # the id of the newest order by the time that it was settled
    settled: bool = True  # it has no more questions to ask


class GameMemory(Protocol):
    """What a game's own pages remember, while that game is on the table."""

    @property
    def deadlines(self) -> tuple[float, ...]:
        """Return the moments at which those pages change by themselves."""


class Memory(Struct, frozen=True):
    now: float
    salt: str | None  # the secret from which private keys are shuffled; None leaves them in order
    places: tuple[Callable[[Any], Any], ...] = ()  # the open menus, each a `Place`
    trail: Trail = field(default_factory=Trail)
    gate: Gate = field(default_factory=Gate)
    focus: str | None = None  # the seat to ask first
    pencilled: Mapping[str, tuple[str, Answers]] = field(default_factory=dict)  # sheets, by seat
    sealed: Chosen | None = None
    unsent: Chosen | None = None  # it waits for second thoughts
    entered: Entered | None = None
    free_until: Mapping[str, float] = field(default_factory=dict)  # by seat, and a moment after
    peeking: str | None = None  # the seat whose secrets are on show
    peeked_at: Hashable = None  # what Peek last uncovered on its own page, if anything
    peek_first: str = ""  # the noun of the secret that Peek begins with
    complaint: Topic | None = None  # about a sentence
    asked_at_complaint: frozenset[str] = frozenset()  # the ids of the questions beneath it
    reminder: Notice | None = (
        None  # a notice that lasts or has had to wait, and outlives the view's own
    )
    news: News = field(default_factory=News)
    shown: Mapping[Hashable, tuple[Hashable, float]] = field(default_factory=dict)  # until when
    turning: tuple[Hashable, float] = (None, 0)  # what takes turns on the screen, and since when
    orders: Mapping[tuple[int, int], float] = field(
        default_factory=dict
    )  # when each counts as read
    of_game: GameMemory | None = None
    testing: bool = False

    def unread(self, topic: Topic) -> bool:
        """Say whether the topic has neither been on show for its time nor been dismissed."""
        about, until = self.shown.get(topic.kind, (topic.about, FOREVER))
        return about != topic.about or self.now < until

    def was_dismissed(self, topic: Topic) -> bool:
        return self.shown.get(topic.kind) == (topic.about, -FOREVER)

    def showing(self, topic: Topic) -> "Memory":
        """Return the memory with the topic's time started, if this is its first showing."""
        if topic.kind in self.shown and self.shown[topic.kind][0] == topic.about:
            return self
        return replace(
            self, shown={**self.shown, topic.kind: (topic.about, self.now + topic.seconds)}
        )

    def showing_orders(self, marks: Iterable[tuple[int, int]], late: bool) -> "Memory":
        """Return the memory with these orders on show, each marked by its id and version.

        One that comes `late`, to a page that was already up, takes a moment to be noticed.
        """
        read_at = self.now + READING_SECONDS * late
        new = [(mark, read_at) for mark in marks if mark not in self.orders]
        if not new:
            return self
        return replace(self, orders=dict([*self.orders.items(), *new][-ORDERS_REMEMBERED:]))

    def orders_read(self) -> set[tuple[int, int]]:
        return {mark for mark, read_at in self.orders.items() if read_at <= self.now}

    def turning_since(self, what: Hashable) -> float:
        """Return when this began to take turns, so that it always starts at its first page."""
        return self.turning[1] if self.turning[0] == what else self.now

    def pressed(self, about: Hashable) -> tuple[Key, ...]:
        """Return the presses made so far on the way through that list or question."""
        return self.trail.pressed if self.trail.about == about else ()

    def deadlines(self) -> Iterator[float]:
        yield from (until for _, until in self.shown.values())
        yield from (chosen.until for chosen in (self.sealed, self.unsent, self.entered) if chosen)
        yield from self.free_until.values()
        yield from self.of_game.deadlines if self.of_game else ()

    def caught_up(self, view: View, now: float) -> "Memory":
        """Return the memory brought up to date with the clock and the table."""
        memory = replace(self, now=now)._with_news(view)._with_seats(view)._with_complaint(view)
        told, entered = view.notice, memory.entered
        if told and told != memory.reminder:
            lasting = told.urgency is Urgency.LASTING and view.caller.is_host
            memory = replace(memory, reminder=told if lasting else None)
        if (
            told
            and entered
            and told.urgency is Urgency.REWIND
            and told.seat in (None, entered.seat)
        ):
            memory = replace(memory, entered=None)
        if all(asked.question.seat != memory.focus for asked in view.questions):
            memory = replace(memory, focus=None)
        return memory

    def _with_complaint(self, view: View) -> "Memory":
        """Drop a refusal that has been left standing, once it would hide a new question."""
        if not self.complaint:
            return self
        assert isinstance(self.complaint.about, tuple)
        asked = frozenset(each.id for each in view.questions if view.holds(each.question.seat))
        if self.now < self.complaint.about[1] + self.complaint.seconds:
            return replace(self, asked_at_complaint=asked)
        return self if asked <= self.asked_at_complaint else replace(self, complaint=None)

    def _with_seats(self, view: View) -> "Memory":
        free_until, soon = {}, self.now + JUST_TAKEN_SECONDS
        for seat in view.seats:
            if not seat.holder:
                free_until[seat.id] = FOREVER
            elif self.now < self.free_until.get(seat.id, 0):
                free_until[seat.id] = min(soon, self.free_until[seat.id])
        return replace(self, free_until=free_until)

    def _with_news(self, view: View) -> "Memory":
        old, result = self.news, view.state.scene.result if view.state else 0
        order = view.orders[-1].id if view.orders else 0
        settled = not (view.state and view.state.scene.resolving)
        if (old.game_id, old.result) == (view.game_id, result):
            grown = old._replace(order=order, settled=settled)
            return self if old.settled and settled else replace(self, news=grown)
        same_game = old.game_id == view.game_id
        # A new game may open with a roll of the companion's dice.
        fresh = old.result < result if same_game else bool(result and view.way_back)
        news = News(view.game_id, result, fresh, old.serial + 1, self.now, order, settled)
        memory = replace(self, news=news, sealed=None, focus=None)
        if same_game:
            # A swap that was told to all whom it concerns is old news by the next result.
            is_old = fresh and self.reminder and self.reminder.concerns is not None
            return replace(memory, reminder=None) if is_old else memory
        return replace(memory, places=(), reminder=None, of_game=None, entered=None, free_until={})


Edit = Callable[[Memory], Memory]


def remember(**changes: Any) -> Edit:
    return lambda memory: replace(memory, **changes)


def dismiss(topic: Topic) -> Edit:
    return lambda memory: replace(
        memory, shown={**memory.shown, topic.kind: (topic.about, -FOREVER)}
    )


def complain(sentence: str, seconds: float = 8.0) -> Edit:
    """Return an edit that shows why something was not done."""
    return lambda memory: replace(
        memory, complaint=Topic("complaint", (sentence, memory.now), seconds)
    )


def go(place: Callable[[Any], Any]) -> Edit:
    """Return an edit that opens a place on top of the open menus."""
    return lambda memory: replace(memory, places=(*memory.places, place), trail=Trail())


def leave(memory: Memory) -> Memory:
    """Close the topmost menu."""
    return replace(memory, places=memory.places[:-1], trail=Trail())


def leave_menus(memory: Memory) -> Memory:
    return replace(memory, places=(), trail=Trail())


def trail_to(about: Hashable, pressed: tuple[Key, ...]) -> Edit:
    return remember(trail=Trail(about, pressed))
