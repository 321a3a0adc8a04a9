"""The seal: a row that says what all the other rows add up to, so that any file proves itself.

A table's checksum is the sum of its rows' own, so a change updates it without reading the rest.
"""

import secrets
import sqlite3
import zlib
from contextlib import suppress

import msgspec
from msgspec import Struct

from companion.storage import tables
from companion.storage.tables import Step, Values


class Seal(Struct, frozen=True, array_like=True):
    origin: str  # new with each migration, restore or mend, since changes do not carry over those
    number: int  # of the latest change; at 0 the tables are empty
    version: int  # of the database
    schema: int  # its checksum
    sums: dict[str, int]  # by table
    live: tuple[int, int]  # the game on the table and its events' sum, for a quick start


def checksum(row: Values) -> int:
    return zlib.crc32(msgspec.msgpack.encode(row))


def sum_of(database: sqlite3.Connection, table: str, where: str = "") -> int:
    return sum(map(checksum, tables.rows(database, table, where)))


def schema_of(database: sqlite3.Connection) -> int:
    listing = database.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return sum(map(checksum, listing))


def current_game(database: sqlite3.Connection) -> int:
    statement = "SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'current'"
    return int((database.execute(statement).fetchone() or [0])[0])


def live_of(database: sqlite3.Connection) -> tuple[int, int]:
    game_id = current_game(database)
    return game_id, sum_of(database, "events", f"WHERE game_id = {game_id}")


def after(database: sqlite3.Connection, old: Seal, steps: list[Step]) -> Seal:
    """Return the seal as one more change leaves it, without reading the rows that it left alone."""
    sums, (game_id, live_sum) = dict(old.sums), old.live
    is_another_game = False
    for table, sign, row in steps:
        difference = sign * checksum(row)
        sums[table] += difference
        if table == "events" and row[2] == game_id:
            live_sum += difference
        elif table == "settings" and row[0] == "current":
            is_another_game = True
    live = live_of(database) if is_another_game else (game_id, live_sum)
    return Seal(old.origin, old.number + 1, old.version, old.schema, sums, live)


def read(database: sqlite3.Connection) -> Seal | None:
    """Return a file's seal, unless it is damaged or from a release that had none."""
    with suppress(*tables.UNREADABLE, TypeError, msgspec.DecodeError):
        data, check = database.execute("SELECT * FROM seal").fetchone()
        if zlib.crc32(data) == check:
            return msgspec.msgpack.decode(data, type=Seal)
    return None


def write(database: sqlite3.Connection, seal: Seal) -> None:
    data = msgspec.msgpack.encode(seal)
    database.execute(
        "REPLACE INTO seal (rowid, data, crc) VALUES (1, ?, ?)", (data, zlib.crc32(data))
    )


def afresh(database: sqlite3.Connection, origin: str | None = None) -> None:
    """Seal the rows as they are, at the start of a new line of changes."""
    database.execute("CREATE TABLE IF NOT EXISTS seal (data BLOB, crc INTEGER)")
    sums = {table: sum_of(database, table) for table in tables.names(database)}
    (version,) = database.execute("PRAGMA user_version").fetchone()
    origin, number = origin or secrets.token_urlsafe(6), int(any(sums.values()))
    write(database, Seal(origin, number, version, schema_of(database), sums, live_of(database)))
