"""Runs one panel on a thread of its own, so that a slow screen holds up nobody else."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from functools import partial

from companion.devices.port import Frame, KeyEvent, Port
from companion.panel.page import Surroundings
from companion.panel.panel import Panel
from companion.table.controls import Controls
from companion.text.messages import msg

RETRY_SECONDS = 2.0
STUCK_SECONDS = 20.0  # with no picture drawn, after which only a restart is left to try

log = logging.getLogger(__name__)


class PanelLoop:
    """Joins a panel to its device: it passes presses in and pictures out."""

    def __init__(
        self,
        controls: Controls,
        port: Port,
        surroundings: Surroundings,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._controls, self._port, self._clock = controls, port, clock
        self._new_panel = partial(Panel, controls, surroundings)
        self.panel = self._new_panel(clock())
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._wake = threading.Event()
        self.has_drawn = threading.Event()  # or has tried to, since its thread began
        self._fault: str | None = ""  # until the device first reports
        self._stopping = False
        self._failed = False  # and nothing has been drawn since
        self._trying_since: float | None = None
        self.name = getattr(controls.caller.who, "id", "")
        self._thread = threading.Thread(target=self._run, name=f"panel {self.name}", daemon=True)
        controls.listeners.add(self._wake.set)
        port.open(self)

    def key(self, event: KeyEvent) -> None:
        now = self._clock()
        self._later(lambda: self.panel.key(event, now))

    def fault(self, fault: str | None) -> None:
        if fault != self._fault:
            self._fault = fault
            self._later(partial(self._report, fault))

    @property
    def woken(self) -> bool:
        return self._wake.is_set()

    def step(self) -> None:
        """Handle all that has happened, then show the newest picture."""
        self._wake.clear()
        with self._controls.listeners.after_this():
            while not self._jobs.empty():
                self._jobs.get()()
            frame = self.panel.frame(self._clock())
        self._port.show(frame)

    def turn(self) -> float:
        """Take a step, surviving any error, and return the seconds until the next is due."""
        self._trying_since = self._trying_since or self._clock()
        try:
            if self._failed:
                self._start_afresh()
            self.step()
            wait = min(self.panel.wake_at - self._clock(), RETRY_SECONDS if self._fault else 3600)
        except Exception:
            if not self._failed:
                log.exception("Panel '%s' starts afresh after an error.", self.name)
            self.report_failure()
            self._port.show(Frame())  # or a secret might stay up
            return RETRY_SECONDS
        if self._failed:
            self._failed = False
            self._controls.report(self._fault)
        self._trying_since = None
        return wait

    @property
    def is_stuck(self) -> bool:
        since = self._trying_since
        return since is not None and self._clock() - since > STUCK_SECONDS

    def report_failure(self) -> None:
        self._failed = True
        self._controls.report(
            msg("Panel '{name}' has failed, and is trying again.", name=self.name)
        )

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Ask the thread to end. It blanks the screen on its way out, which `join` waits for."""
        self._stopping = True
        self._wake.set()

    def join(self, timeout: float = 2.0) -> None:
        self._thread.join(timeout)

    def _later(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        self._wake.set()

    def _report(self, fault: str | None) -> None:
        if fault:
            log.warning("%s", fault)
            self.panel.let_go()
        self._controls.report(fault)

    def _start_afresh(self) -> None:
        """Make a new panel, and drop the presses that were meant for the old one's picture."""
        self._wake.clear()
        while not self._jobs.empty():
            self._jobs.get()
        self.panel = self._new_panel(self._clock())

    def _run(self) -> None:
        while not self._stopping:
            wait = self.turn()
            self.has_drawn.set()
            if not self._stopping:
                self._wake.wait(max(0.0, wait))
        self._port.close()
