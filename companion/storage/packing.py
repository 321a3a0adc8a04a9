"""A backup is a database in gzip, whose checksum shows any harm that it meets on its travels."""

import gzip
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO

from companion.errors import MalformedError
from companion.storage import database, durable, folder, soundness, tables
from companion.storage.folder import MIB
from companion.text.messages import msg

LARGEST = 1024 * MIB  # unpacked, which is some ten thousand games
NO_ROOM = msg("The card has no room for this backup; make room first.")

_GZIP, _SQLITE = b"\x1f\x8b", b"SQLite format 3\0"
_NOT_GZIP = (EOFError, zlib.error, gzip.BadGzipFile)
_HARMED = msg("This backup is damaged or cut short; copy it again, or use another.")
_SENSELESS = msg("Part of this backup cannot be read; use another.")
_NOT_OURS = msg("This is not a Table Companion backup; check that it is the right file.")


def packed(file: IO[bytes]) -> Iterator[bytes]:
    """Yield a database's file as a backup, a piece at a time, and then close it."""
    packer = zlib.compressobj(3, wbits=31)
    with file:
        while piece := file.read(MIB):
            yield packer.compress(piece)
    yield packer.flush()


def may_replace(path: Path) -> bool:
    """Say whether the path is free, or has only an earlier backup or an empty file."""
    try:
        if path.exists() and not path.is_file():
            return False
        with path.open("rb") as file:
            return not file.peek() or gzip.GzipFile(fileobj=file).read(len(_SQLITE)) == _SQLITE
    except _NOT_GZIP:
        return False
    except OSError:  # which the writing will explain
        return True


def unpack(path: Path, draft: Path, edit: tables.Edit) -> None:
    """Pour a backup, or a bare database, into a draft of today's version, and read it through."""
    with durable.scratch(draft.parent) as theirs:
        try:
            _inflate(path, theirs)
            with closing(database.draft(theirs)) as saved:
                if {"settings", "tokens", "games"} - set(tables.names(saved)):
                    raise MalformedError(_NOT_OURS)
                database.known_version(saved, msg("This backup"))
                if not (soundness.of_database(saved) and tables.are_well_typed(saved)):
                    raise MalformedError(_HARMED)
                database.migrate(saved)
                with closing(database.draft(draft)) as ours, ours:
                    database.create(ours)
                    tables.pour(saved, ours, edit)
                    if not soundness.makes_sense(ours):
                        raise MalformedError(_SENSELESS)
        except (*tables.UNREADABLE, *_NOT_GZIP):
            raise MalformedError(_HARMED) from None


def _inflate(path: Path, target: Path) -> None:
    """Write out the database. It is measured first, so that a refusal wears no card."""
    try:
        with path.open("rb") as file:
            is_packed = file.read(len(_GZIP)) == _GZIP
    except OSError as error:
        refusal = msg("This cannot be read ({why}); check the path.", why=str(error.strerror))
        raise MalformedError(refusal) from None
    with gzip.open(path) if is_packed else path.open("rb") as file:
        if file.read(len(_SQLITE)) != _SQLITE:
            raise MalformedError(_NOT_OURS)
        room = folder.room(target.parent) - folder.RESERVE
        while file.read(MIB):
            if file.tell() > LARGEST:
                raise MalformedError(
                    msg("This holds over {n} MiB; check the file.", n=LARGEST // MIB)
                )
            if 2 * file.tell() > room:
                raise MalformedError(NO_ROOM)
        if is_packed:
            file.seek(0)
            with target.open("wb") as inflated:
                shutil.copyfileobj(file, inflated, MIB)
            return
    database.copy_file(path, target)
