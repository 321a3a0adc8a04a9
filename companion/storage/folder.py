"""The data folder: its lock, its spare copies, and putting another database in the file's place."""

import fcntl
import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from companion.errors import StorageError
from companion.storage import ballots, database, durable, roll, seal, tables, witness

MIB = 1024 * 1024
COPIES = 2
RESERVE = 32 * MIB  # for play itself, which no copy or backup may take

# Why a file was set aside. The last is an older release's that could not be cleaned.
DAMAGED, BEFORE_RESTORE, UPGRADED, UNCLEANED = "damaged", "before-restore", "backup", "uncleaned"
SET_ASIDE = (BEFORE_RESTORE, DAMAGED, UPGRADED)
MARK = "needs-mending"

_INCOMING = ".incoming"


class BusyError(StorageError):
    """A companion is running there."""


@contextmanager
def locked(data: Path) -> Iterator[None]:
    """Keeps other companions out until the block ends, or the process dies."""
    with database.using(data):
        data.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(data, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BusyError(
                f"Another companion is using {data}; stop it, or choose another folder with --data."
            ) from None
        yield
    finally:
        os.close(descriptor)


def has_games(data: Path) -> bool:
    """Say whether any database is there, sound or not."""
    return any(data.glob(f"{database.FILE_NAME}*")) or bool(copies(data))


def room(data: Path) -> int:
    return shutil.disk_usage(data).free


def size(path: Path) -> int:
    """Return the bytes that a database takes, with its log."""
    return sum(each.stat().st_size for each in (path, database.log_of(path)) if each.exists())


def numbered(data: Path, name: str) -> list[Path]:
    """Return the copies, or the files that were set aside for one reason, the newest first."""
    return sorted(filter(number_of, data.glob(f"{name}-*.sqlite3")), key=number_of, reverse=True)


def copies(data: Path) -> list[Path]:
    return numbered(data, "copy")


def next_file(data: Path, name: str) -> Path:
    last = max(map(number_of, numbered(data, name)), default=0)
    paths = (data / f"{name}-{number}.sqlite3" for number in itertools.count(last + 1))
    return next(path for path in paths if not database.log_of(path).exists())


def seal_of(path: Path) -> seal.Seal | None:
    with suppress(*tables.UNREADABLE), closing(database.look(path)) as saved:
        return seal.read(saved)
    return None


def keep_copies(data: Path, count: int) -> None:
    """Delete all but the newest so many copies, and the changes that none of those needs."""
    for old in copies(data)[count:]:
        delete(old)
    needed = min((each.number if each else 0 for each in map(seal_of, copies(data))), default=0)
    for path in witness.spent(witness.files(data), needed):
        delete(path)


def move(old: Path, new: Path) -> None:
    for one, other in ((database.log_of(old), database.log_of(new)), (old, new)):
        if one.exists():
            one.rename(other)


def delete(path: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def staging(aside: Path) -> AbstractContextManager[Path]:
    """Give a draft that is certain to take over once the block ends, even if the plug is pulled.

    This is how a restore, a mend and an upgrade all replace the database, which becomes `aside`.
    """
    return durable.replacing(aside.with_suffix(_INCOMING))


def take_in(data: Path) -> None:
    """Put a staged database in place, and set the old one aside. Each step can be done again."""
    path = data / database.FILE_NAME
    for incoming in sorted(data.glob(f"*{_INCOMING}")):
        move(path, incoming.with_suffix(path.suffix))
        outdated = [data / name for name in (f"{path.name}-shm", roll.FILE_NAME, MARK)]
        for each in (*outdated, *copies(data), *witness.files(data)):
            each.unlink(missing_ok=True)
        with suppress(OSError), durable.replacing(next_file(data, "copy")) as draft:
            shutil.copyfile(incoming, draft)  # if there is room
        if not incoming.name.startswith(UPGRADED):
            ballots.destroy(data)
        incoming.rename(path)
        durable.sync(data)


def sweep(data: Path) -> None:
    """Delete what a job that was cut short has left."""
    for path in data.glob("*.draft"):
        with suppress(OSError):
            path.unlink()


def number_of(path: Path) -> int:
    digits = path.stem.rpartition("-")[2].removeprefix("v")
    return int(digits) if digits.isdecimal() else 0
