"""Whether the saved games are all there, and as they were written."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.errors import MissingError
from companion.storage import database, folder, index, matches, seal, settings, tables, witness
from companion.storage.journal import Journal
from companion.storage.roll import Roll

CHECKED_BYTES = 4 * folder.MIB  # reading all of a larger file would hold up the first picture
FEW_ROWS = 300  # a table of no more is checked even so
UNSEALED, ROLLED = (1, 2), 2  # the versions that had no seal, and the one that had a roll


def of_folder(data: Path, quickly: bool = False) -> bool:
    """Check a folder that is not in use, and refuse a newer release's. Nothing is changed."""
    path, heard = data / database.FILE_NAME, witness.last(data)
    is_new = not (heard or folder.copies(data) or Roll(data).last)
    if not path.exists():
        return is_new and not folder.size(path)
    with database.using(data):  # since a forbidden file is not a damaged one
        path.open("rb").close()
    try:
        with closing(database.look(path)) as saved:
            if not database.known_version(saved, str(path)):
                return is_new and not tables.names(saved)
            sealed = seal.read(saved)
            if sealed and _is_behind(sealed, heard, folder.copies(data)):
                return False
            glance = quickly and path.stat().st_size > CHECKED_BYTES
            return not (data / folder.MARK).exists() and of_database(saved, Roll(data), glance)
    except tables.UNREADABLE:
        return False


def _is_behind(sealed: seal.Seal, heard: witness.Commit | None, copies: list[Path]) -> bool:
    """Say whether commits are missing, but for a torn last one, which the store makes again."""
    if heard and heard.seal.origin == sealed.origin and heard.seal.number > sealed.number + 1:
        return True
    copied = folder.seal_of(copies[0]) if copies else None
    return bool(copied and copied.origin == sealed.origin and copied.number > sealed.number)


def of_file(path: Path) -> bool:
    try:
        with closing(database.look(path)) as saved:
            return of_database(saved)
    except tables.UNREADABLE:
        return False


def of_database(saved: sqlite3.Connection, roll: Roll | None = None, glance: bool = False) -> bool:
    """Check a database against its seal. A `glance` takes in only what play starts from."""
    try:
        saved.execute(f"PRAGMA {database.SMALL_CACHE}")
        sealed, version = seal.read(saved), database.version_of(saved)
        if not sealed:
            return version in UNSEALED and _of_unsealed(saved, roll if version == ROLLED else None)
        if (version, seal.schema_of(saved)) != (sealed.version, sealed.schema):
            return False
        for table, total in sealed.sums.items():
            if glance and any(tables.rows(saved, table, f"LIMIT 1 OFFSET {FEW_ROWS}")):
                continue
            if seal.sum_of(saved, table) != total or (glance and not _is_intact(saved, table)):
                return False
        return seal.live_of(saved) == sealed.live if glance else _is_intact(saved)
    except tables.UNREADABLE:
        return False


def makes_sense(saved: sqlite3.Connection) -> bool:
    """Say whether every game and every setting can be read, which no checksum shows."""
    journal, before = Journal(saved), None
    try:
        if settings.unreadable(journal):
            return False
        if journal.setting("current"):
            matches.load(journal, journal.setting("current"))
        while page := index.page(journal, before, untouched_too=True):
            for game in page:
                matches.load(journal, game.id)
            before = page[-1].id
    except (database.DamagedError, MissingError):
        return False
    return True


def _is_intact(saved: sqlite3.Connection, table: str = "") -> bool:
    """Say whether SQLite finds a table and its indexes in order, or else the whole file."""
    only = f"({table!r})" if table else ""
    return bool(saved.execute(f"PRAGMA integrity_check{only}").fetchone() == ("ok",))


def _of_unsealed(saved: sqlite3.Connection, roll: Roll | None) -> bool:
    if not _is_intact(saved):
        return False
    for table in tables.names(saved):
        if not all(tables.looks_right(table, row) for row in tables.rows(saved, table)):
            return False
    if not roll:
        return True
    count, last = saved.execute("SELECT count(*), coalesce(max(seq), 0) FROM events").fetchone()
    wrong = sum(not roll.bears_out(row) for row in tables.rows(saved, "events"))
    if wrong > max(2, min(last, roll.last) / 2):  # somebody has put another file in this place
        return True
    stray = "SELECT 1 FROM events WHERE game_id NOT NULL AND game_id NOT IN (SELECT id FROM games)"
    return not wrong and count == last >= roll.last and not saved.execute(stray).fetchone()
