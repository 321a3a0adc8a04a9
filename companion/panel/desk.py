"""What one panel remembers between presses, and the pages that it shows."""

import random
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.devices.port import Key
from companion.games.game import Option, Question
from companion.panel.keytree import Keys
from companion.panel.labels import Label
from companion.panel.screens import Screen
from companion.panel.selftest import SelfTest
from companion.table.snapshot import Notice
from companion.table.table import Table
from companion.table.view import Caller, View

Action = Callable[[], object]
Topic = tuple[Hashable, ...]  # something to be shown once; the first item is its kind


class SoftKey(NamedTuple):
    label: Label
    act: Action


def soft(text: str, act: Action, note: str = "") -> SoftKey:
    return SoftKey(Label(text, note), act)


@dataclass(frozen=True)
class Page:
    name: str
    screen: Screen
    keys: Mapping[Key, SoftKey] = field(default_factory=dict)
    back: Action | None = None
    about: Hashable = None  # whatever else, beside their labels, decides what the keys mean
    final: bool = False  # even the player who caused it may still be pressing


Place = Callable[["Desk"], Page | None]  # None once there is nothing left to show there


class Hotspot(NamedTuple):
    name: str
    password: str


class Network(NamedTuple):
    url: str | None = None  # None while there is no network
    hotspot: Hotspot | None = None


@dataclass(frozen=True)
class Surroundings:
    code: str = ""
    network: Callable[[], Network] = Network  # must answer at once
    power_off: Callable[[], str | None] | None = None  # gives the reason if it cannot
    shuffle: random.Random | None = field(default_factory=random.SystemRandom)


class Chosen(NamedTuple):
    question_id: str
    question: Question
    option: Option
    at: float


@dataclass
class Trail:
    """The presses made so far towards one answer."""

    about: Hashable = None
    keys: Keys = field(default_factory=dict)
    pressed: list[Key] = field(default_factory=list)


class Desk:
    def __init__(self, table: Table, caller: Caller, surroundings: Surroundings) -> None:
        self.table, self.caller, self.surroundings = table, caller, surroundings
        self.view: View = table.view(caller)
        self.now = 0.0
        self.wake_at = float("inf")
        self.held: dict[Key, float] = {}  # since when
        self.places: list[Place] = []  # the open menus
        self.trail = Trail()
        self.bookmark: tuple[Hashable, int] = None, 0  # what is being read, and the page
        self.in_hand: str | None = None  # the seat whose player has the panel
        self.focus: str | None = None  # the seat to ask first
        self.sealed: Chosen | None = None
        self.waiting_to_send: Chosen | None = None
        self.peeking: str | None = None  # the seat whose secrets are on show
        self.complaint = ""
        self.reminder: Notice | None = None  # what to do with the pieces, until it is dismissed
        self.self_test: SelfTest | None = None
        self.news: tuple[int | None, int] | None = None  # the game and result last seen
        self.fresh = False  # that result came while the panel was watching
        self._shown: dict[Topic, float] = {}

    def look(self, now: float) -> None:
        """Catch up with the clock and the table."""
        self.now, self.wake_at, self.view = now, float("inf"), self.table.view(self.caller)
        news = self.view.game_id, self.view.state.scene.result if self.view.state else 0
        if self.news and self.news[0] != news[0]:
            self.places.clear()
            self.focus = self.reminder = None
        if news != self.news:
            self.fresh = bool(self.news and self.news[0] == news[0] and self.news[1] < news[1])
            self.news, self.in_hand, self.sealed = news, None, None
            self.forget("result")

    @property
    def solo(self) -> str | None:
        """The seat, if this is one player's own pad."""
        seats = self.view.own_seats
        return seats[0] if len(seats) == 1 and not self.caller.is_table else None

    def before(self, deadline: float) -> bool:
        if self.now < deadline:
            self.wake_at = min(self.wake_at, deadline)
        return self.now < deadline

    def showing(self, topic: Topic, seconds: float = float("inf")) -> bool:
        """True from the first time of asking until the time is up or the topic is dismissed."""
        return self.before(self._shown.setdefault(topic, self.now + seconds))

    def dismiss(self, topic: Topic) -> None:
        self._shown[topic] = float("-inf")

    def forget(self, kind: str, but: Collection[Topic] = ()) -> None:
        """Let the topics of this kind show again."""
        shown = self._shown.items()
        self._shown = {topic: until for topic, until in shown if topic[0] != kind or topic in but}

    def go(self, place: Place) -> Action:
        return lambda: self.places.append(place)

    def leave(self) -> None:
        del self.places[-1:]

    def finish(self, act: Action) -> Action:
        """Do it, and close the menus."""

        def acted() -> None:
            self.places.clear()
            act()

        return acted

    def undo(self) -> Action:
        """Of the table as it is now seen, and of no later one."""
        version = self.view.version

        def undone() -> None:
            with self.table.at(version):
                self.table.undo(self.caller)

        return undone
