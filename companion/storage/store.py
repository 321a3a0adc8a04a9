"""The journal of a data folder: it seals and witnesses each commit, and makes spare copies."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.errors import StorageError
from companion.storage import database, durable, folder, index, library, seal, soundness, witness
from companion.storage.index import Listing
from companion.storage.journal import APPEND, SET, Journal, Row, as_json
from companion.storage.library import Saved
from companion.storage.tables import Step


@dataclass
class Change:
    """All that one command stores. It is saved whole or not at all."""

    rows: list[Row] = field(default_factory=list)
    listings: dict[int, Listing] = field(default_factory=dict)  # by game
    settings: dict[str, object] = field(default_factory=dict)
    tokens: dict[str, bool] = field(default_factory=dict)  # whether each has the host's rights
    documents: list[tuple[Saved, str]] = field(default_factory=list)  # each with its text


class Store(Journal):
    def __init__(self, data: Path) -> None:
        self.folder, self.path = data, data / database.FILE_NAME
        # The bytes that the witness has taken since the newest copy. They are endless if that
        # copy and the witness together fall short of the database.
        self.uncopied: float = 0
        self._steps: list[Step] = []  # of the transaction that is under way
        self._witness = witness.Writer(data)
        super().__init__(self._connect())
        try:
            sealed = seal.read(self._connection)
            if not sealed:
                raise database.DamagedError
            self._seal = sealed
            self._meet_the_witness()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._witness.close()
            super().close()

    def save(self, change: Change) -> None:
        """Write a change to the card, and sync it."""
        with self.transaction() as connection:
            for listing in change.listings.values():
                index.save(self, listing)
            for key, value in change.settings.items():
                connection.execute(SET, (key, as_json(value)))
            for holder, is_host in change.tokens.items():
                self.add_token(holder, is_host)
            for saved, text in change.documents:
                library.save(self, saved, text)
            connection.executemany(APPEND, change.rows)

    def stop_syncing(self) -> None:
        """Never wait for the card. This is for a scratch folder, whose games nobody keeps."""
        self.run("PRAGMA synchronous = OFF")

    def fold(self) -> None:
        """Move SQLite's log into its file, and sync the witness, so that no answer has to."""
        self.run("PRAGMA wal_checkpoint(PASSIVE)")
        for path in (*witness.files(self.folder)[-2:], self.folder):
            durable.sync(path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Give one moment of the database, to be read at length while play goes on."""
        with self.transaction() as own:
            if self._is_hampered:  # so there is no play to hold up
                yield own
                return
        with closing(database.reader(self.folder)) as other:
            yield other

    def check(self) -> None:
        """Read everything through, and find how much a mend could bring back."""
        with self._lock:  # so that the witness has heard of all that is in the database
            now = self._seal
        with self.reading() as saved:
            if not soundness.of_database(saved):
                raise database.DamagedError
        newest = next(iter(folder.copies(self.folder)), None)
        copied = folder.seal_of(newest) if newest and soundness.of_file(newest) else None
        reached = number = copied.number if copied and copied.origin == now.origin else 0
        for commit in witness.since(self.folder, now.origin, number):
            reached += commit.seal.number == reached + 1
        if reached < now.number or (newest and not copied):
            self.uncopied = math.inf
        elif reached > number:
            paths = witness.files(self.folder)
            later = paths[len(witness.spent(paths, number)) :]
            self.uncopied = max(self.uncopied, sum(path.stat().st_size for path in later))

    def keep_copy(self) -> None:
        """Make a spare copy. Raise DamagedError rather than let a bad one push out a good one."""
        self.uncopied = 0
        try:
            with durable.replacing(folder.next_file(self.folder, "copy")) as draft:
                with self.reading() as saved:
                    database.write_copy(saved, draft)
                if not soundness.of_file(draft):
                    raise database.DamagedError
        except BaseException:
            self.uncopied = math.inf
            raise
        folder.keep_copies(self.folder, folder.COPIES)

    def _connect(self) -> sqlite3.Connection:
        """Connect as fully as the card allows. A read-only or full one hampers the store."""
        self._is_hampered = True
        with database.using(self.folder):
            if database.is_read_only(self.folder):
                return database.look(self.path)
            connection = database.connect(self.folder)
            witness.watch(connection, self._steps.append)
            locking = connection.execute("PRAGMA main.locking_mode").fetchone()
        self._is_hampered = locking != ("normal",)
        return connection

    def _meet_the_witness(self) -> None:
        """Drop a witness of some other file, or take from it a last commit that was torn."""
        heard, now = witness.last(self.folder), self._seal
        if heard and heard.seal.origin != now.origin:
            self._witness.close()
            for path in witness.files(self.folder):
                with suppress(OSError):
                    path.unlink()
        elif heard and heard.seal.number == now.number + 1:
            with suppress(StorageError), self.transaction() as connection:
                witness.redo(connection, heard)

    def _begin(self) -> None:
        self._steps.clear()
        if self._is_hampered and not database.is_read_only(self.folder):
            self._connection.close()
            self._connection = self._connect()

    def _commit(self) -> None:
        """Seal what the transaction has changed, commit it, and only then tell the witness."""
        if not self._steps:
            return
        sealed = seal.after(self._connection, self._seal, self._steps)
        seal.write(self._connection, sealed)
        self._connection.commit()
        self._seal = sealed
        self.uncopied += self._witness.append(witness.Commit(sealed, self._steps)) or math.inf
