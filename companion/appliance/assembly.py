"""Giving each panel of a build its device and its loop."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.appliance.build import TABLE_PANEL, Build
from companion.devices.port import Port
from companion.devices.turning import as_seen
from companion.devices.virtual import VirtualPanels
from companion.engine.actors import Caller, Person
from companion.panel.loop import PanelLoop
from companion.panel.page import Surroundings
from companion.table.controls import Controls
from companion.table.table import Table
from companion.text import languages

FIRST_PICTURE_SECONDS = 2.0  # after which a screen that hangs holds up nothing else

log = logging.getLogger(__name__)


def caller_of(name: str) -> Caller:
    """Return the caller that a panel acts as. Only the main panel is the host."""
    is_host = name == TABLE_PANEL
    return Caller(Person("panel" if is_host else "pad", name), is_host, language=languages.AS_SET)


def wired_ports(build: Build) -> dict[str, Port]:
    """Return a port for each panel that the build wires to the Pi, by name."""
    if not build.panels:
        return {}
    # Imported here, so that a laptop spends neither time nor memory on them.
    from companion.appliance.wiring import wired_port
    from companion.devices.gpio import Chip

    chip = Chip(build.gpio_chip)
    return {name: wired_port(name, panel, chip) for name, panel in build.panels.items()}


@contextmanager
def usb_ports(
    build: Build,
    add: Callable[[str, Port], None],
    report: Callable[[str, str | None], None] = lambda device, fault: None,
) -> Iterator[None]:
    """Serve the build's USB pads while the block lasts.

    `add` is called once for each pad, from another thread. `report` is told what is wrong with a
    port that has no working pad.
    """
    if not build.usb.find and not build.usb.ports:
        yield
        return
    from companion.devices.pads import Pads

    def found(pad_id: str, port: Port) -> None:
        add(f"usb-{pad_id}", as_seen(port, build.usb.turns(pad_id)))

    def complain(path: str, fault: str | None) -> None:
        if fault:
            log.warning("%s", fault)
        report(f"usb:{path}", fault)

    with Pads(build.usb.ports, build.usb.find, found, complain, sound=build.usb.sound):
        yield


@contextmanager
def running_panels(
    build: Build, table: Table, surroundings: Surroundings, virtual: VirtualPanels
) -> Iterator[list[PanelLoop]]:
    """Run a loop for every panel while the block lasts. The list grows as pads are plugged in."""
    loops: list[PanelLoop] = []

    def add(name: str, port: Port) -> None:
        loop = PanelLoop(Controls(table, caller_of(name)), port, surroundings)
        loops.append(loop)
        loop.start()

    try:
        for name, port in (wired_ports(build) | virtual.ports).items():
            add(name, port)
        for loop in loops:  # Python runs one thread at a time, and much has yet to be loaded.
            loop.has_drawn.wait(FIRST_PICTURE_SECONDS)
        with usb_ports(build, add, table.report):
            yield loops
    finally:
        for loop in loops:
            loop.stop()
        for loop in loops:
            loop.join()
