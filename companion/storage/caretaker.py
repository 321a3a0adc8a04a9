"""Looking after the saved games while play goes on, on a thread that no answer waits for."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from companion.errors import StorageError
from companion.storage import database, folder, reports, soundness
from companion.storage.store import Store
from companion.text.messages import msg

FOLD_EVERY = 50  # changes, so that SQLite never has to fold the log in during an answer
COPY_EVERY = 500  # changes, in a game that goes on and on
LOOK_EVERY = 2.0  # seconds, at the room on the card and for a backup from a terminal
# A copy waits until it costs no more than this, so what a game writes does not grow with History.
COPY_BYTES, COPY_BYTES_FOR_EACH_CHANGED = folder.MIB, 4
LOW_ROOM = 200 * folder.MIB  # beyond what a mend would need

NEARLY_FULL = msg("The card is nearly full. Make room on the Box page.")
NO_COPY = msg("No spare copy of the games could be made. Download a backup, and check the card.")

log = logging.getLogger(__name__)


class Progress(NamedTuple):
    """How far play has come."""

    version: int
    game_id: int | None
    winner: str | None


class Watched(Protocol):
    """What the caretaker needs of the live table."""

    def progress(self) -> Progress: ...

    def listen(self, listener: Callable[[], None]) -> None: ...

    def report(self, device: Hashable, fault: str | None) -> None: ...


class Caretaker:
    def __init__(
        self, store: Store, table: Watched, may_mend: bool, errand: Callable[[], None]
    ) -> None:
        self._store, self._table, self._errand = store, table, errand
        self._may_mend = may_mend  # not twice running, or a failing card would fill with copies
        self._opened_at = self._folded_at = self._copied_at = table.progress().version
        self._landmark: object = None  # at which a copy was last considered
        self._has_reports = bool(reports.unread(store))
        self._is_checked = self._suspicious = False
        self._warning: str | None = None
        self._wake = threading.Event()
        self.found_damage = False
        store.on_damage = self._suspect

    def tend(self) -> None:
        """Do whatever is due: at the start, as a game ends or is shelved, and now and then."""
        try:
            if not database.is_read_only(self._store.folder):
                self._tend()
        except database.DamagedError:
            self._ask_for_mending()
        except (StorageError, sqlite3.Error, OSError) as error:
            if self._warning not in (NO_COPY, NEARLY_FULL):
                log.warning("No spare copy of the games could be made (%s); check the disk.", error)
                self._warn(NO_COPY)

    @contextmanager
    def tending(self) -> Iterator[None]:
        stop = threading.Event()

        def run() -> None:
            while not stop.is_set():
                self.tend()
                self._wake.wait(LOOK_EVERY)
                self._wake.clear()

        self._table.listen(self._wake_if_due)
        thread = threading.Thread(target=run, name="caretaker", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            self._wake.set()
            thread.join()

    def _tend(self) -> None:
        store, progress = self._store, self._table.progress()
        size, room = store.path.stat().st_size, folder.room(store.folder)
        if room < size + LOW_ROOM:
            self._warn(NEARLY_FULL)
        elif self._warning == NEARLY_FULL:
            self._warn(None)
            self._landmark = None  # to make the copy that there was no room for
        self._errand()
        self._check()
        if self._has_been_told(progress):
            self._has_reports = False
            reports.mark_read(store)
        is_landmark = self._is_landmark(progress)
        if is_landmark:
            self._landmark, self._copied_at = _landmark(progress), progress.version
        if is_landmark or progress.version >= self._folded_at + FOLD_EVERY:
            self._folded_at = progress.version
            store.fold()
        is_cheap = size <= COPY_BYTES + COPY_BYTES_FOR_EACH_CHANGED * store.uncopied
        if is_landmark and store.uncopied and is_cheap and room > size + folder.RESERVE:
            store.keep_copy()
            if self._warning == NO_COPY:
                self._warn(None)

    def _check(self) -> None:
        """Read everything through once play has begun, and again after any sign of harm."""
        if self._suspicious or not self._is_checked:
            was_suspicious, self._suspicious, self._is_checked = self._suspicious, False, True
            self._store.check()
            if was_suspicious:
                with self._store.reading() as saved:
                    if not soundness.makes_sense(saved):
                        raise database.DamagedError

    def _warn(self, warning: str | None) -> None:
        if warning != self._warning:
            self._warning = warning
            self._table.report("card", warning)

    def _has_been_told(self, progress: Progress) -> bool:
        """Say whether a report has been up since the start, and somebody has carried on."""
        return self._has_reports and progress.version > self._opened_at

    def _is_landmark(self, progress: Progress) -> bool:
        is_long = progress.version >= self._copied_at + COPY_EVERY
        return is_long or _landmark(progress) != self._landmark

    def _wake_if_due(self) -> None:
        progress = self._table.progress()
        if self._is_landmark(progress) or progress.version >= self._folded_at + FOLD_EVERY:
            self._wake.set()

    def _suspect(self) -> None:
        self._suspicious = True
        self._wake.set()

    def _ask_for_mending(self) -> None:
        self._suspicious = False
        try:
            (self._store.folder / folder.MARK).touch()
            self.found_damage = self._may_mend
        except OSError as error:
            log.warning("The saved games cannot be mended (%s); check the disk.", error.strerror)
        if not self.found_damage:
            fault = msg(
                "The saved games are damaged, and the card may be failing. Download a backup. "
                "Then restart the companion to mend them."
            )
            self._table.report("caretaker", fault)


def _landmark(progress: Progress) -> object:
    """Which game is on the table, and its result."""
    return progress.game_id, progress.winner
