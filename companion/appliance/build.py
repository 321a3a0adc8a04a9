"""Build files: which panels a table has, and where they are wired."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from companion.devices.port import Controller, Key
from companion.engine import house_rules
from companion.errors import MalformedError
from companion.formats import parsing, schema
from companion.games import shipped_games
from companion.text import ids

TABLE_PANEL = "table"  # any other panel is a pad
I2C_PINS = (0, 1, 2, 3)  # the first two are the bus of a HAT's id
ADDRESSES = (0x3C, 0x3D)
MAIN_BUS = 1
MUX_CHANNELS = 8
PAD_NAME = re.compile("[0-9a-fA-F]{4}")  # the end of its id

Pin = Annotated[int, Meta(ge=0, le=27)]
Bus = Annotated[int, Meta(ge=0, le=255)]
Name = Annotated[str, Meta(min_length=1, max_length=16, extra={"id": True})]


class Pins(Struct, frozen=True, rename="kebab"):
    """The GPIO number of each of a panel's keys."""

    top_left: Pin
    top_right: Pin
    bottom_left: Pin
    bottom_right: Pin
    back: Pin

    def by_key(self) -> dict[Key, int]:
        return dict(zip(Key, astuple(self), strict=True))


class WiredPanel(Struct, frozen=True):
    controller: Controller
    keys: Pins
    bus: Bus = MAIN_BUS
    address: int = ADDRESSES[0]
    turned: bool = False  # by 180 degrees
    buzzer: Pin | None = None  # the GPIO of a piezo

    def pins(self) -> dict[str, int]:
        """Return every GPIO that the panel uses, by what is on it."""
        pins = {f"{key} key": pin for key, pin in self.keys.by_key().items()}
        return pins if self.buzzer is None else pins | {"buzzer": self.buzzer}


class Usb(Struct, frozen=True):
    """Where to look for USB pads, which of them are seen upside down, and whether they sound."""

    find: bool = False  # look for pads as they are plugged in
    ports: Annotated[tuple[str, ...], Meta(max_length=16)] = ()
    turned: Annotated[tuple[str, ...], Meta(max_length=16)] = ()  # by the names on their screens
    sound: bool = True

    def turns(self, pad_id: str) -> bool:
        """Return whether the pad with this id is seen upside down."""
        return any(pad_id.endswith(name.lower()) for name in self.turned)


class Build(Struct, frozen=True):
    """The contents of a build file."""

    panels: dict[Name, WiredPanel] = {}
    virtual: Annotated[tuple[Name, ...], Meta(max_length=5)] = ()
    usb: Usb = Usb()
    mux_base: Bus | None = None  # the bus of a TCA9548A's first channel
    gpio_chip: Bus | None = None
    shuffle: bool = True
    rules: dict[str, Any] = {}

    def with_pads(self, pads: tuple[str, ...]) -> "Build":
        """Return the build with the ports of `--pad` added. "auto" turns on finding pads."""
        ports = tuple(pad for pad in pads if pad != "auto")
        find = self.usb.find or "auto" in pads
        return replace(self, usb=replace(self.usb, find=find, ports=self.usb.ports + ports))


def shipped() -> dict[str, Path]:
    """Return the path of each build that comes with the companion, by name."""
    paths = Path(str(files("companion.builds"))).glob("*.toml")
    return {path.stem: path for path in sorted(paths)}


def read_build(name_or_file: str) -> Build:
    """Read a shipped build by its name, or a build file by its path."""
    builds, path = shipped(), Path(name_or_file)
    name = ids.find(name_or_file, builds)
    if name:
        path = builds[name]
    elif not path.suffix and len(path.parts) == 1 and not path.is_file():
        raise MalformedError(
            f"There is no build {ids.quote(name_or_file)}; {ids.suggest(name_or_file, builds)}"
        )
    with parsing.at(path):
        return parsing.read_toml(parsing.read_file(path), check_build)


def check_build(data: dict[str, Any]) -> Build:
    """Return the build that the data describes, or refuse it with its first mistake."""
    build = schema.convert(data, Build)
    for mistake in _mistakes(build):
        raise MalformedError(mistake)
    return replace(build, rules=house_rules.check(build.rules, shipped_games()))


def _mistakes(build: Build) -> Iterator[str]:
    """Yield a sentence for each mistake that the fields' types do not catch."""
    for name, uses in Counter([*build.panels, *build.virtual]).items():
        if uses > 1:
            yield f"two panels are named '{name}'; rename one."
    for name in build.usb.turned:
        if not PAD_NAME.fullmatch(name):
            yield f'{ids.quote(name)} is no pad; give the name on its screen, such as "477A".'
    pins: dict[int, str] = {}
    screens: dict[tuple[int, int], str] = {}
    for name, panel in build.panels.items():
        for part, pin in panel.pins().items():
            user = f"{name}'s {part}"
            if pin in I2C_PINS:
                yield f"GPIO{pin} is taken by I2C; move {user} to a pin from 4 to 27."
            if pins.setdefault(pin, user) != user:
                yield f"GPIO{pin} is used twice, by {pins[pin]} and {user}; move one."
        if panel.address not in ADDRESSES:
            yield f"{name}'s address {panel.address:#x} is no screen's; use 0x3C or 0x3D."
        other = screens.setdefault((panel.bus, panel.address), name)
        if other != name:
            yield f"{other} and {name} share a bus and an address; change one."
