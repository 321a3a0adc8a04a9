"""Making a backup, which is the same for a phone and a terminal but for what a phone leaves out."""

import secrets
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from companion.engine import events
from companion.engine.actors import Holder
from companion.engine.game import Catalogue
from companion.errors import MissingError, RefusedError
from companion.storage import database, durable, folder, packing, sightings, soundness, tables
from companion.storage.journal import Journal, Row, as_json
from companion.storage.store import Store
from companion.text.messages import msg, plural

AT_A_TERMINAL = msg("A backup with this game's secrets was made at the machine itself.")
NOTES = "secrets-taken-*.json"  # a terminal leaves the games' ids there, for the table to tell

Packer = Callable[[Journal], None]  # adds to a backup the files that lie outside the database


class Backup(Struct, frozen=True):
    """A backup for a phone. If it holds secrets, somebody at the table itself must agree to it."""

    path: Path
    with_secrets: tuple[int, ...]  # games
    by: Holder | None = None
    taker: str = ""  # in words
    line: str = ""  # what those games have been told, once it is agreed

    @property
    def id(self) -> str:
        return self.path.stem


class BackedUp(NamedTuple):
    holds: str
    losses: str  # if the folder is damaged
    with_secrets: int  # games


def for_a_phone(store: Store, games: Catalogue, pack: Packer) -> Backup:
    """Write a phone's backup to a draft, which goes elsewhere if the card cannot take it."""
    place = store.folder
    if folder.room(place) < folder.size(store.path) or database.is_read_only(place):
        place = Path(tempfile.gettempdir())
    with database.using(place), durable.scratch(place) as draft, store.reading() as saved:
        if not soundness.of_database(saved):
            store.on_damage()
            raise database.DamagedError
        secret = _write(saved, draft, games, pack, sightings.for_a_phone)
        return Backup(draft.rename(place / f"{secrets.token_urlsafe(12)}.draft"), secret)


def back_up(data: Path, games: Catalogue, path: Path, pack: Packer) -> BackedUp:
    """Write a whole backup, whether a companion runs in the folder or has crashed there."""
    if not folder.has_games(data):
        raise MissingError(f"There are no saved games in {data}; name their folder with --data.")
    try:
        with durable.scratch(path.parent) as source, durable.scratch(path.parent) as draft:
            losses = _copy_everything(data, games, source)
            with closing(database.draft(source)) as saved:
                database.migrate(saved)
                holds, secret = contents(saved), _write(saved, draft, games, pack, None)
            if secret:
                tell_in(draft, secret, AT_A_TERMINAL)
                note = data / NOTES.replace("*", secrets.token_urlsafe(6))
                # A card that takes no more writes is just when the games must be got off it.
                with suppress(OSError), durable.replacing(note) as written:
                    written.write_bytes(msgspec.json.encode(secret))
            with durable.replacing(path) as written, written.open("wb") as file:
                file.writelines(packing.packed(draft.open("rb")))
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", error)
        raise RefusedError(f"{path} cannot be written ({why}); choose another file.") from None
    return BackedUp(holds, losses, len(secret))


def tell_in(backup: Path, game_ids: tuple[int, ...], line: str) -> None:
    """Add a lasting line to some games of a backup, so that no restore of it unsays the line."""
    event = as_json(events.Remarked(line, lasting=True))
    with database.using(backup.parent), database.editing(backup, "backup") as saved:
        journal = Journal(saved)
        for game_id in game_ids:
            at, last = journal.last_event(game_id)
            if last != event:
                journal.append([Row(journal.version(), game_id, at, event)])


def contents(saved: sqlite3.Connection) -> str:
    """Say how many games a database of any version holds, and up to what date."""
    played = "" if database.version_of(saved) == 1 else "WHERE touched"
    (games,) = saved.execute(f"SELECT count(*) FROM games {played}").fetchone()
    latest = last_date(saved) if played else ""
    if not latest:
        return plural("{n} game", "{n} games", games)
    return plural("{n} game, up to {date}", "{n} games, up to {date}", games, date=latest)


def last_date(saved: sqlite3.Connection) -> str:
    """Return the date of the last game that has one. The greatest may be a wrong clock's."""
    dated = "SELECT started FROM games WHERE touched AND started NOT NULL ORDER BY id DESC LIMIT 1"
    with suppress(TypeError, ValueError):
        return date.fromisoformat(saved.execute(dated).fetchone()[0][:10]).isoformat()
    return ""


def _write(
    saved: sqlite3.Connection, draft: Path, games: Catalogue, pack: Packer, edit: tables.Edit | None
) -> tuple[int, ...]:
    """Write the one kind of backup, and return its games that hold a secret."""
    with database.editing(draft, "backup") as backup:
        database.create(backup)
        tables.pour(saved, backup, edit)
        pack(Journal(backup))
        return tuple(sightings.games_with_secrets(backup, games))


def _copy_everything(data: Path, games: Catalogue, draft: Path) -> str:
    """Copy a folder's database, or else rebuild it and return an account of what it lacks."""
    with ExitStack() as stack:
        try:
            stack.enter_context(folder.locked(data))
        except folder.BusyError:
            saved = stack.enter_context(closing(database.reader(data)))
            if _is_locked(saved):
                raise RefusedError(
                    f"The disk of {data} is full; make room, then try again."
                ) from None
            if soundness.of_database(saved):
                database.write_copy(saved, draft)
                return ""
        else:
            if soundness.of_folder(data):
                database.copy_file(data / database.FILE_NAME, draft)
                return ""
        from companion.storage import recovery

        return recovery.rebuild(data, games, draft)


def _is_locked(saved: sqlite3.Connection) -> bool:
    """Say whether a companion has the file to itself, as it does while the disk is full."""
    try:
        database.version_of(saved)
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
