"""The witness: every change to every table, kept outside the database, back to the oldest copy.

A database that has lost its newest commits looks perfectly sound, so only a witness can tell, and
bring them back. A change is written here after its commit, so the witness may lag but never leads.
"""

import os
import re
import sqlite3
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.storage import durable, tables
from companion.storage.seal import Seal
from companion.storage.tables import Step

FILE_BYTES = 256 * 1024  # after which the next file is begun, so that old ones can be deleted

_MARK = b"\xff\xfeTC"  # no text holds it, so reading can go on beyond damage
_HEAD = struct.Struct("<4sII")  # the mark, and the length and checksum of what follows


class Commit(Struct, frozen=True, array_like=True):
    seal: Seal  # as it left it
    steps: list[Step]


def watch(database: sqlite3.Connection, note: Callable[[Step], None]) -> None:
    """Have SQLite tell of each row that this connection adds or removes, in any table."""
    database.create_function("witness", -1, lambda table, sign, *row: note((table, sign, row)))
    database.execute("PRAGMA temp_store = MEMORY")
    database.execute("PRAGMA recursive_triggers = ON")  # or REPLACE would remove rows unseen
    for table in tables.names(database):
        values = []
        for name, type_, _ in tables.columns(database, table):
            values.append(f'CAST(@."{name}" AS REAL)' if type_ == "REAL" else f'@."{name}"')
        row = ", ".join(values)
        went = f"SELECT witness('{table}', -1, {row.replace('@', 'old')});"
        came = f"SELECT witness('{table}', 1, {row.replace('@', 'new')});"
        for verb, body in (("INSERT", came), ("DELETE", went), ("UPDATE", went + came)):
            database.execute(
                f'CREATE TEMP TRIGGER "{table} {verb}" AFTER {verb} ON "{table}" BEGIN {body} END'
            )


def redo(database: sqlite3.Connection, commit: Commit) -> None:
    for table, sign, row in commit.steps:
        if sign == 1:
            tables.insert(database, table, [row], "REPLACE")
            continue
        cells = list(zip(tables.columns(database, table), row, strict=True))
        key = {name: value for (name, _, in_key), value in cells if in_key}
        key = key or {name: value for (name, _, _), value in cells}
        where = " AND ".join(f'"{name}" IS ?' for name in key)
        database.execute(f'DELETE FROM "{table}" WHERE {where}', list(key.values()))


def files(data: Path) -> list[Path]:
    """Return the witness's files, the oldest first. Each is named for its first change."""
    return sorted(data.glob("changes-" + "[0-9]" * 10))


class Writer:
    """Writes commits to the witness without waiting for the card, each with one system call."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._path = next(reversed(files(data)), None)  # or None to begin a new file
        self._file: FileIO | None = None

    def append(self, commit: Commit) -> int:
        """Write a commit, and return the bytes that it took, which are 0 if it failed."""
        body = msgspec.msgpack.encode(commit)
        record = _HEAD.pack(_MARK, len(body), zlib.crc32(body)) + body
        with suppress(OSError):
            if not self._file:
                path = self._path or self._data / f"changes-{commit.seal.number:010}"
                self._file = FileIO(path, "a", opener=_privately)
                self._size = self._file.tell()
            if self._file.write(record) == len(record):
                self._size += len(record)
                if self._size >= FILE_BYTES:
                    self.close()
                return len(record)
        self.close()
        return 0

    def close(self) -> None:
        """Close the file. A later commit begins another."""
        if self._file:
            with suppress(OSError):
                self._file.close()
        self._file = self._path = None


def since(data: Path, origin: str, number: int) -> Iterator[Commit]:
    """Yield in order each sound commit after that one."""
    paths = files(data)
    for path in paths[len(spent(paths, number)) :]:
        for commit in _read(path):
            if commit.seal.origin == origin and commit.seal.number > number:
                number = commit.seal.number
                yield commit


def last(data: Path) -> Commit | None:
    for path in reversed(files(data)):
        for commit in reversed(_read(path)):
            return commit
    return None


def spent(paths: list[Path], number: int) -> list[Path]:
    """Return the files that hold nothing after that change."""
    begun = [path for path in paths if int(path.name[-10:]) <= number + 1]
    return begun[:-1]


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, durable.PRIVATE)


def _read(path: Path) -> list[Commit]:
    commits, data = {}, b""
    with suppress(OSError):  # as a worn card answers
        data = path.read_bytes()
    for mark in re.finditer(_MARK, data):
        with suppress(struct.error):  # if the file ends there
            _, length, check = _HEAD.unpack_from(data, mark.start())
            body = memoryview(data)[mark.start() + _HEAD.size :][:length]
            if length and zlib.crc32(body) == check:
                commit = msgspec.msgpack.decode(body, type=Commit)
                commits[commit.seal.number] = commit  # in the place of any that was torn
    return [commits[number] for number in sorted(commits)]
