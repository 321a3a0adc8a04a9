"""The data folder as the Box page has it: its backups, the files set aside, and the room left."""

import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from typing import IO, NamedTuple

from companion.engine.game import Catalogue
from companion.errors import MissingError, StaleError
from companion.storage import backups, database, durable, folder, packing, reports, restores, tables
from companion.storage.backups import Backup as Backup
from companion.storage.packing import NO_ROOM as NO_ROOM
from companion.storage.restores import Restore
from companion.storage.store import Store
from companion.text.messages import msg


class SetAside(NamedTuple):
    name: str
    why: str
    number: int  # a later one has a higher number, whatever the machine's clock said
    written: str  # the date and time
    holds: str  # empty if it cannot be read
    size: int


class Backups:
    """All that the server may do with the data folder, which does not include reading a game."""

    def __init__(self, store: Store, games: Catalogue, pack: backups.Packer) -> None:
        self._store, self._games, self._pack = store, games, pack
        self.folder = store.folder

    @property
    def reports(self) -> list[str]:
        return reports.latest(self._store)

    def prepare(self) -> Backup:
        return backups.for_a_phone(self._store, self._games, self._pack)

    def hand_out(self, backup: Backup) -> Iterator[bytes]:
        """Return a backup's bytes in pieces, unless it holds a secret and nobody has agreed."""
        if backup.with_secrets and not backup.line:
            raise StaleError(msg("This backup holds secrets; agree to it on the main panel first."))
        with database.using(self.folder):
            file = backup.path.open("rb")
            if not backup.with_secrets:  # an agreed one stays, in case its download fails
                backup.path.unlink()
        return packing.packed(file)

    def file_name(self) -> str:
        """Name a backup for the last game's date, since the machine may not know today's."""
        with self._store.transaction() as saved:
            date = backups.last_date(saved)
        return f"table-companion-{date}.backup" if date else "table-companion.backup"

    def offer(self, file: IO[bytes]) -> Restore:
        with database.using(self.folder), durable.scratch(self.folder) as sent:
            with sent.open("wb") as copy:
                shutil.copyfileobj(file, copy)
            return restores.offer(sent, was_set_aside=False)

    def offer_aside(self, name: str) -> Restore:
        with database.using(self.folder):
            return restores.offer(self.folder / self.aside(name).name, was_set_aside=True)

    def asides(self) -> list[SetAside]:
        found = []
        for why in (folder.UNCLEANED, *folder.SET_ASIDE):
            for path in folder.numbered(self.folder, why):
                saved_at = datetime.fromtimestamp(path.stat().st_mtime)
                holds, written = "", saved_at.isoformat(" ", "minutes")
                with suppress(*tables.UNREADABLE), closing(database.look(path)) as saved:
                    holds = backups.contents(saved)
                number, size = folder.number_of(path), folder.size(path)
                found.append(SetAside(path.name, why, number, written, holds, size))
        return found

    def aside(self, name: str) -> SetAside:
        for aside in self.asides():
            if aside.name == name:
                return aside
        raise MissingError(msg("That is no longer set aside; look again."))

    def delete_aside(self, name: str) -> None:
        with database.using(self.folder):
            folder.delete(self.folder / self.aside(name).name)

    def room(self) -> int:
        """Return the bytes that are free on the card."""
        return folder.room(self.folder)

    def most_sent(self) -> int:
        """Return the bytes of the largest backup that the card has room to take in."""
        return max(0, (self.room() - folder.RESERVE) // 4)

    def spare(self) -> int:
        """Return the bytes of the older spare copies, which `make_room` deletes."""
        return sum(map(folder.size, folder.copies(self.folder)[1:]))

    def make_room(self) -> None:
        with database.using(self.folder):
            folder.keep_copies(self.folder, 1)
