"""A page is what a panel shows and what its keys would do. Choosing one changes nothing."""

import random
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from companion.devices.port import Key
from companion.engine.game import Public
from companion.panel.draw.labels import Label
from companion.panel.draw.screens import Screen
from companion.panel.memory import FOREVER, Edit, Memory, Permit, Topic
from companion.table.controls import Command
from companion.table.history import History
from companion.table.offers import Offers
from companion.table.view import View
from companion.text.messages import Reader

Act = Command | Edit


class Hotspot(NamedTuple):
    name: str
    password: str


class Network(NamedTuple):
    url: str | None = None  # None while there is no network
    hotspot: Hotspot | None = None


class Surroundings(Struct, frozen=True):
    """What a panel needs from outside the table."""

    code: str = ""
    network: Callable[[], Network] = Network  # must answer at once
    power_off: Callable[[], str | None] | None = None  # gives the reason if it cannot
    shuffle: random.Random | None = field(default_factory=random.SystemRandom)
    face: Callable[[str], object] = lambda _: None  # gives a game's `Face`, by its id


class SoftKey(NamedTuple):
    """What a key says, and what it does."""

    label: Label
    acts: tuple[Act, ...]  # done in turn, up to the first that is refused
    about: Hashable = None  # whatever else decides what this one key means
    repeats: bool = False  # again and again, for as long as it is held
    once: bool = False  # a double press counts as one, though the key stays as it is
    series: Hashable = None  # it is pressed again and again, though each press changes its meaning


def soft(text: str, *acts: Act, note: str = "", about: Hashable = None) -> SoftKey:
    return SoftKey(Label(text, note), acts, about)


def back(*acts: Act, about: Hashable = None) -> SoftKey:
    """Return a meaning for the Back key, which has no label."""
    return soft("", *acts, about=about)


class Page(Struct, frozen=True):
    name: str
    screen: Screen
    keys: Mapping[Key, SoftKey] = field(default_factory=dict)
    back: SoftKey | None = None
    about: Hashable = None  # whatever else, beside their labels, decides what all the keys mean
    topic: Topic | None = None  # which it shows, once
    until: float = FOREVER  # when it must be chosen again, though nothing has happened
    turning: Hashable = None  # what takes turns on it, from its first showing
    yields: bool = False  # it is another's news, which never covers keys that count
    final: bool = False  # a game has ended, and even its last player may still be pressing
    wakes: bool = False  # it must be seen, even on a screen that has gone dark
    needs: Permit | None = None  # it can show that seat's secrets
    asks: Permit | None = None  # it is the gate

    @property
    def labels(self) -> dict[Key, Label]:
        return {key: soft.label for key, soft in self.keys.items()}

    def said(self, reader: Reader) -> "Page":
        """Return the page with its screen and its keys' labels in finished words."""
        keys = {
            key: soft._replace(label=reader.read(soft.label)) for key, soft in self.keys.items()
        }
        return replace(self, screen=reader.read(self.screen), keys=keys)

    def key(self, key: Key) -> SoftKey | None:
        return self.back if key is Key.BACK else self.keys.get(key)


class Sight(Struct, frozen=True):
    """All that a page is chosen from. None of it can change the table."""

    view: View
    memory: Memory
    surroundings: Surroundings
    offers: Offers
    history: History

    @property
    def state(self) -> Public:
        assert self.view.state, "The welcome page comes first while there is no game."
        return self.view.state

    def say(self, text: str) -> str:
        """Return a message in its finished words, as they must be before they are measured."""
        return self.view.reader.say(text)

    @property
    def is_host(self) -> bool:
        return self.view.caller.is_host

    @property
    def solo(self) -> str | None:
        """Return the seat, if this is one player's own pad or they play only the computer."""
        seats = self.view.own_seats
        own = not self.is_host or self.view.company.alone
        return seats[0] if len(seats) == 1 and own else None


Place = Callable[[Sight], Page | None]  # None where there is nothing to show
