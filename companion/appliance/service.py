"""The running companion: the table, its panels and its pages, until it is told to stop."""

import itertools
import random
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion import games
from companion.appliance import memory
from companion.appliance.assembly import running_panels
from companion.appliance.build import Build
from companion.appliance.flags import Flags
from companion.appliance.machine import Reach, Supervisor, power_off, read_hotspot
from companion.appliance.watch import Watch
from companion.devices.virtual import VirtualPanels
from companion.panel.loop import PanelLoop
from companion.panel.page import Surroundings
from companion.table.startup import OpenTable
from companion.table.table import Table

if TYPE_CHECKING:
    from companion.server.virtual import Demo

UPKEEP_SECONDS = 2.0
BEATS_A_NOTE = 5  # rounds of upkeep between saves of a running clock, to spare the card

Directing = Callable[[Table, VirtualPanels, list[PanelLoop]], AbstractContextManager["Demo | None"]]


class Service(NamedTuple):
    build: Build
    flags: Flags
    listener: socket.socket
    appliance: Path | None  # the folder of its settings, on an installed Pi
    stop: threading.Event
    ready: Callable[[OpenTable, str | None], None]  # given the phones' address, once all is up
    directing: Directing = lambda *_: nullcontext()  # runs the demo's players, if this is the demo

    def serve(self, open_table: Callable[[], AbstractContextManager[OpenTable]]) -> None:
        """Be the host until `stop` is set.

        After a restore or a mend, the table is opened again and everything but the listening socket
        starts afresh.
        """
        with Supervisor() as supervisor:
            while not self.stop.is_set():
                with open_table() as opened:
                    self._serve(opened, supervisor)

    def _serve(self, opened: OpenTable, supervisor: Supervisor) -> None:
        reach = Reach(self.listener, read_hotspot(self.appliance) if self.appliance else None)
        surroundings = Surroundings(
            opened.access.code,
            lambda: reach.network,
            power_off if self.appliance else None,
            shuffle=random.SystemRandom() if self.build.shuffle else None,
            face=games.face,
        )
        virtual, watch = VirtualPanels(self.build.virtual), Watch(opened.table)
        with (
            watch.over_every_thread(),
            running_panels(self.build, opened.table, surroundings, virtual) as panels,
            self.directing(opened.table, virtual, panels) as demo,
            self._pages(opened, surroundings, virtual, demo) as sweep,
            opened.caretaker.tending(),
            opened.table.history.archive.keeping(),
        ):
            memory.sweep()
            supervisor.ready(opened.access.code)
            self.ready(opened, reach.network.url)
            period = min(UPKEEP_SECONDS, supervisor.feed_every)
            beats = itertools.count()
            while not (self.stop.wait(period) or opened.must_reopen):
                reach.look()
                trouble = watch.trouble(panels, period)
                if trouble:
                    supervisor.starve(trouble)
                else:
                    supervisor.feed()
                    sweep()
                    if next(beats) % BEATS_A_NOTE == 0:
                        opened.table.note_the_time()

    @contextmanager
    def _pages(
        self,
        opened: OpenTable,
        surroundings: Surroundings,
        virtual: VirtualPanels,
        demo: "Demo | None",
    ) -> Iterator[Callable[[], None]]:
        """Serve the web pages while the block lasts. Yield a function that notices gone phones."""
        # Flask is slow to load, and the first picture need not wait for it.
        with memory.loading():
            from companion.appliance.box import make_box
            from companion.appliance.sparring import duel_the_computer
            from companion.server.app import create_app, serving
            from companion.server.site import Site
            from companion.server.virtual import VirtualTable

        site = Site(opened.access, lambda: surroundings.network().url)
        box = make_box(opened.backups, self.flags, surroundings.power_off)
        shown = VirtualTable(virtual, partial(duel_the_computer, opened.table), demo)
        with serving(create_app(site, games.blueprints(), shown, box), site, self.listener):
            yield site.presence.sweep
