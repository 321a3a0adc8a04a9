"""The journal: every event of every game, only ever appended to, and the table's settings."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from companion.engine.entries import Entry
from companion.storage import database
from companion.text import messages

AT_ONCE = 200  # events that are read while the connection is held

APPEND = "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)"
# Unlike REPLACE, this leaves the index alone, which is one page less to write.
SET = "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"

_ENCODER = msgspec.json.Encoder(enc_hook=messages.to_data)


class Row(NamedTuple):
    version: int  # of the table, once this was saved
    game_id: int | None = None
    at: float = 0  # seconds of play in that game
    event: str | None = None  # as JSON
    receipt: str | None = None  # of the request that caused it


class Journal:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.RLock()
        self._is_in_transaction = False
        self.on_damage: Callable[[], None] = lambda: None

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Save all that the block writes, or none of it. One inside another is part of that."""
        with self._lock:
            if self._is_in_transaction:
                yield self._connection
                return
            self._is_in_transaction = True
            try:
                self._begin()
                with self._connection:  # which rolls back if anything fails
                    yield self._connection
                    self._commit()
            except (sqlite3.Error, msgspec.DecodeError, UnicodeError) as error:
                refusal = database.explain(error)
                if isinstance(refusal, database.DamagedError):
                    self.on_damage()
                raise refusal from None
            finally:
                self._is_in_transaction = False

    def _begin(self) -> None:
        """Get ready for a transaction."""

    def _commit(self) -> None:
        self._connection.commit()

    def run(self, statement: str, values: Any = ()) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(statement, values).fetchall()

    def append(self, rows: Iterable[Row]) -> None:
        with self.transaction() as connection:
            connection.executemany(APPEND, rows)

    def events(self, game_id: int) -> Iterator[tuple[int, float, str]]:
        """Yield a game's events with their numbers and times, reading only a few at once."""
        after = "SELECT seq, at, event FROM events WHERE game_id = ? AND seq > ? ORDER BY 1 LIMIT ?"
        last = 0
        while rows := self.run(after, (game_id, last, AT_ONCE)):
            yield from rows
            last = rows[-1][0]

    def last_event(self, game_id: int) -> tuple[float, str]:
        """Return a game's latest event with its time, or an empty one if there is no such game."""
        statement = "SELECT at, event FROM events WHERE game_id = ? ORDER BY seq DESC LIMIT 1"
        return next(iter(self.run(statement, (game_id,))), (0, ""))

    def version(self) -> int:
        rows = self.run("SELECT version FROM events ORDER BY seq DESC LIMIT 1")
        return int(rows[0][0]) if rows else 0

    def receipts(self, rows: int) -> list[str]:
        """Those among the latest so many rows, oldest first."""
        latest = self.run("SELECT receipt FROM events ORDER BY seq DESC LIMIT ?", (rows,))
        return [receipt for (receipt,) in reversed(latest) if receipt]

    def setting(self, key: str) -> Any:
        with self.transaction():
            rows = self.run("SELECT value FROM settings WHERE key = ?", (key,))
            return msgspec.json.decode(rows[0][0]) if rows else None

    def set(self, key: str, value: object) -> None:
        self.run(SET, (key, as_json(value)))

    def tokens(self) -> dict[str, bool]:
        """By its hash, whether each has the table's rights."""
        return {holder: bool(is_host) for holder, is_host in self.run("SELECT * FROM tokens")}

    def add_token(self, holder: str, is_host: bool) -> None:
        self.run("INSERT OR REPLACE INTO tokens VALUES (?, ?)", (holder, is_host))

    def end_tokens(self) -> None:
        self.run("DELETE FROM tokens")


def as_json(value: object) -> str:
    return _ENCODER.encode(value).decode()


def revive(type_: type, data: Any) -> Entry | messages.Message:
    """Return a stored message or entry. Games add kinds of entry, so no union could list them."""
    if type_ is messages.Message:
        return messages.from_data(data)
    try:
        return msgspec.convert(data, Entry.kinds[data["type"]])
    except (KeyError, TypeError) as error:
        raise ValueError(f"unknown entry: {error}") from None
