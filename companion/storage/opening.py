"""Getting a data folder ready for play: checking it, and mending or upgrading it if need be.

An upgrade drops the voters from every vote, so it must reach the files that were set aside too.
Spare copies, the roll, SQLite's logs and all unused pages are simply deleted.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.engine.game import Catalogue
from companion.errors import StorageError
from companion.storage import database, durable, folder, reports, roll, seal, soundness, tables
from companion.storage.store import Store
from companion.text.messages import msg

_NEEDS_CLEANING = "needs-cleaning"
_FAILURES = (*tables.UNREADABLE, OSError, ValueError, LookupError, TypeError, AttributeError)


def sound_store(data: Path, quickly: bool) -> Store:
    """Open the store of a folder that the caller has locked, or raise DamagedError."""
    with database.using(data):
        folder.take_in(data)
    older = _older_version(data)
    if older or (data / roll.FILE_NAME).exists():
        # The mark comes before anything replaces the file, so that no crash skips the cleaning.
        with suppress(OSError):  # nor can it be upgraded, then
            (data / _NEEDS_CLEANING).touch()
            durable.sync(data)
    if not soundness.of_folder(data, quickly):
        raise database.DamagedError
    if older:
        _upgrade(data, older)
    return _cleaned(Store(data))


def mended_store(data: Path, games: Catalogue) -> Store:
    """Mend a folder that `sound_store` has been tried on, and open its store."""
    from companion.storage import recovery

    recovery.mend(data, games)
    return _cleaned(Store(data))


def _older_version(data: Path) -> int:
    """Return the version of the folder's database if an older release wrote it, or else 0."""
    version = 0
    with suppress(*tables.UNREADABLE), closing(database.look(data / database.FILE_NAME)) as saved:
        sealed = seal.read(saved)
        version = sealed.version if sealed else database.version_of(saved)
    return version if 0 < version < database.latest_version() else 0


def _upgrade(data: Path, version: int) -> None:
    """Put a migrated copy in the file's place, and set the file aside for going back."""
    aside = data / f"{folder.UPGRADED}-v{version}.sqlite3"
    with database.using(data):
        database.log_of(aside).unlink(missing_ok=True)  # of an earlier upgrade's
        with folder.staging(aside) as draft:
            database.copy_file(data / database.FILE_NAME, draft)
            with database.editing(draft) as saved:
                database.migrate(saved)
        folder.take_in(data)


def _cleaned(store: Store) -> Store:
    """Clean a marked folder's older files. Without room for that, the next start tries again."""
    data = store.folder
    if not (data / _NEEDS_CLEANING).exists():
        return store
    with suppress(StorageError, sqlite3.Error, OSError):
        unsealed = [copy for copy in folder.copies(data) if not folder.seal_of(copy)]
        for path in (*unsealed, data / roll.FILE_NAME):  # if today's file was put here by hand
            path.unlink(missing_ok=True)
        for why in folder.SET_ASIDE:
            for path in folder.numbered(data, why):
                if not _forget_voters(path):
                    folder.move(path, folder.next_file(data, folder.UNCLEANED))
        for log in data.glob("*-*.sqlite3-wal"):
            if not log.with_suffix(".sqlite3").exists():  # SQLite can read none without its file
                log.unlink()
        if folder.numbered(data, folder.UNCLEANED):
            reports.add(store, msg("An older file may hold secrets. Delete it on the Box page."))
        (data / _NEEDS_CLEANING).unlink()
    return store


def _forget_voters(path: Path) -> bool:
    """Rewrite a file in the version that it has, and say whether that could be done."""
    from companion.storage import old_votes

    if not soundness.of_file(path):
        return False
    try:
        with durable.replacing(path) as draft:
            database.copy_file(path, draft)
            with closing(database.draft(draft)) as saved:
                old_votes.forget_voters(saved)
                saved.executescript("VACUUM")
            durable.sync(draft)
            database.log_of(path).unlink(missing_ok=True)
    except _FAILURES:
        return False
    return True
