"""The one SQLite file: the ways to open it or a draft of it, and what its errors mean."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.errors import StorageError
from companion.storage import durable, seal, tables
from companion.storage.migrations import MIGRATIONS
from companion.text.messages import msg

FILE_NAME = "table.sqlite3"
BUSY_SECONDS = 1  # that a connection waits for another
NO_ROOM_TO_SHARE = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)
SMALL_CACHE = "cache_size = -128"  # KiB: play only appends, and a check or a copy reads straight on
SMALL = (SMALL_CACHE, "journal_size_limit = 1048576")


class DamagedError(StorageError):
    """The file is not a sound database of ours."""

    def __init__(self) -> None:
        super().__init__(
            msg("The saved games are damaged, and are being mended; try again shortly.")
        )


def explain(error: Exception) -> StorageError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        return StorageError(msg("Not saved: the disk is full. Make room, then try again."))
    if code == sqlite3.SQLITE_READONLY:
        return StorageError(
            msg("Not saved: the data folder is read-only. Make it writable, and retry.")
        )
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return DamagedError()
    return StorageError(msg("Not saved ({why}). Check the disk, then try again.", why=str(error)))


@contextmanager
def using(folder: Path) -> Iterator[None]:
    """Turn any failure of the card, or of SQLite, into a refusal."""
    try:
        yield
    except OSError as error:
        refusal = msg(
            "Cannot keep games in {folder} ({why}); choose another folder with --data.",
            folder=str(folder),
            why=str(error.strerror),
        )
        raise StorageError(refusal) from None
    except sqlite3.Error as error:
        raise explain(error) from None


def is_read_only(folder: Path) -> bool:
    parts = (folder, *(folder / (FILE_NAME + suffix) for suffix in ("", "-wal", "-shm")))
    return any(each.exists() and not os.access(each, os.W_OK, effective_ids=True) for each in parts)


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def look(path: Path) -> sqlite3.Connection:
    """Open a file that nobody has open, without folding its log in or writing beside it."""
    mode = "mode=ro&vfs=unix-none" if log_of(path).exists() else "mode=ro&immutable=1"
    return _open(path, mode, "locking_mode = EXCLUSIVE")


def reader(folder: Path) -> sqlite3.Connection:
    """Open a running companion's file, to read one moment of it and hold up no answer."""
    database = _open(folder / FILE_NAME, "mode=ro")
    database.execute("BEGIN")
    return database


def draft(path: Path) -> sqlite3.Connection:
    """Open a file that is thrown away if anything fails. Whoever keeps it syncs it."""
    path.touch(durable.PRIVATE)
    return _open(path, "mode=rw", "journal_mode = OFF", "synchronous = OFF")


@contextmanager
def editing(path: Path, origin: str | None = None) -> Iterator[sqlite3.Connection]:
    """Open a draft, and seal it as the block leaves it."""
    with closing(draft(path)) as database, database:
        yield database
        seal.afresh(database, origin)


def write_copy(database: sqlite3.Connection, path: Path) -> None:
    with closing(draft(path)) as copy:
        for each in (database, copy):
            each.execute(f"PRAGMA {SMALL_CACHE}")
        database.backup(copy)


def copy_file(source: Path, path: Path) -> None:
    """Copy a database that nobody has open, with whatever is in its log."""
    with closing(look(source)) as database:
        write_copy(database, path)


def connect(folder: Path) -> sqlite3.Connection:
    """Open the folder's database for play, making it if need be."""
    with using(folder):
        try:
            return _connect(folder / FILE_NAME, "NORMAL")
        except sqlite3.OperationalError as error:
            code = getattr(error, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_READONLY:
                raise DamagedError from None  # the folder is writable, so its header is wrong
            if code not in NO_ROOM_TO_SHARE:
                raise
        # The log's index then stays in memory, so that a full disk can still be read.
        return _connect(folder / FILE_NAME, "EXCLUSIVE")


def create(database: sqlite3.Connection, version: int = 0) -> None:
    """Make the empty tables of that version, or of today's."""
    version = version or len(MIGRATIONS)
    for step in MIGRATIONS[:version]:
        step(database)
    for table in tables.names(database):
        database.execute(f'DELETE FROM "{table}"')
    database.execute(f"PRAGMA user_version = {version}")


def migrate(draft: sqlite3.Connection) -> None:
    """Bring a draft to today's version, leaving nothing of the old one in its unused pages."""
    steps = MIGRATIONS[version_of(draft) :]
    for step in steps:
        step(draft)
    if steps:
        draft.executescript(f"PRAGMA user_version = {len(MIGRATIONS)}; VACUUM")


def latest_version() -> int:
    return len(MIGRATIONS)


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def known_version(database: sqlite3.Connection, name: str) -> int:
    """Return the version, and refuse a newer release's. One bit off its seal's is only damage."""
    version, sealed = version_of(database), seal.read(database)
    if version > len(MIGRATIONS) and not (sealed and (sealed.version ^ version).bit_count() == 1):
        raise StorageError(
            msg("{file} is from a newer Table Companion; upgrade this one.", file=name)
        )
    return version


def _open(path: Path, mode: str, *pragmas: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{mode}"
    database = sqlite3.connect(address, uri=True, check_same_thread=False, timeout=BUSY_SECONDS)
    for pragma in pragmas:
        database.execute(f"PRAGMA {pragma}")
    return database


def _connect(path: Path, locking: str) -> sqlite3.Connection:
    if not path.exists():
        path.touch(durable.PRIVATE)
    database = _open(path, "mode=rw", f"locking_mode = {locking}")
    with ExitStack() as on_failure:
        on_failure.callback(database.close)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", *SMALL):
            database.execute(f"PRAGMA {pragma}")
        if not version_of(database):
            with database:
                database.execute("BEGIN")
                create(database)
                seal.afresh(database)
        database.executescript("BEGIN; DELETE FROM seal WHERE 0; ROLLBACK")  # can it be written?
        on_failure.pop_all()
    return database
