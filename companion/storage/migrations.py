"""Each step takes a database from one version to the next. Never edit a released one."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress

Step = Callable[[sqlite3.Connection], None]


def _run(database: sqlite3.Connection, script: str) -> None:
    """One statement at a time, since `executescript` would commit half a step."""
    for statement in script.split(";"):
        database.execute(statement)


def _to_version_1(database: sqlite3.Connection) -> None:
    _run(
        database,
        """
        CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE tokens (holder TEXT PRIMARY KEY, is_table INTEGER NOT NULL);
        CREATE TABLE games (
            id INTEGER PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL, seed TEXT NOT NULL
        );
        CREATE TABLE changes (
            version INTEGER PRIMARY KEY,
            game_id INTEGER REFERENCES games,
            kind TEXT NOT NULL,
            keep INTEGER NOT NULL,
            added TEXT NOT NULL,
            holders TEXT NOT NULL,
            note TEXT NOT NULL,
            winner TEXT
        );
        CREATE INDEX changes_by_game ON changes (game_id);
        """,
    )


def _to_version_2(database: sqlite3.Connection) -> None:
    """A game is now its events alone, and `games` is only an index of them."""
    from companion.storage import version_1

    _run(
        database,
        """
        ALTER TABLE games RENAME TO old_games;
        CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            title TEXT NOT NULL,
            winner TEXT,
            people TEXT NOT NULL DEFAULT '{}',
            started TEXT,
            seconds REAL NOT NULL DEFAULT 0,
            touched INTEGER NOT NULL,
            billing TEXT NOT NULL DEFAULT '{}'
        );
        CREATE TABLE events (
            seq INTEGER PRIMARY KEY,
            version INTEGER NOT NULL,
            game_id INTEGER,
            at REAL NOT NULL DEFAULT 0,
            event TEXT,
            receipt TEXT
        );
        CREATE INDEX events_by_game ON events (game_id);
        CREATE TABLE library (
            kind TEXT NOT NULL,
            id TEXT NOT NULL,
            title TEXT NOT NULL,
            about TEXT NOT NULL,
            revision INTEGER NOT NULL,
            removed INTEGER NOT NULL,
            text TEXT NOT NULL,
            earlier TEXT NOT NULL,
            PRIMARY KEY (kind, id)
        );
        UPDATE tokens SET holder = replace(holder, 'phone:', '');
        """,
    )
    version_1.convert(database)
    _run(database, "DROP TABLE changes; DROP TABLE old_games")


def _to_version_3(database: sqlite3.Connection) -> None:
    """Turn stored sentences into messages, and mark the moves that are no longer secret."""
    from companion.storage import old_trackers, version_2

    database.execute("ALTER TABLE games RENAME COLUMN billing TO summary")
    version_2.convert(database)
    old_trackers.convert(database)
    _mark_published(database)


def _mark_published(database: sqlite3.Connection) -> None:
    """Mark the moves that earlier releases gave out in a record, though they were secret.

    They gave out all of a decided game, and 0.1.0 all of any game that was off the table.
    """
    (version,) = database.execute("SELECT coalesce(max(version), 0) FROM events").fetchone()
    current = database.execute("SELECT value FROM settings WHERE key = 'current'").fetchone()
    for id_, winner in database.execute("SELECT id, winner FROM games").fetchall():
        moves = None if winner else _published_moves(database, id_, current == (str(id_),))
        if moves != 0:
            database.execute(
                "INSERT INTO events (version, game_id, at, event) "
                " SELECT ?, game_id, at, ? FROM events WHERE game_id = ? ORDER BY seq DESC LIMIT 1",
                (version, json.dumps({"type": "Published", "moves": moves}), id_),
            )


def _published_moves(database: sqlite3.Connection, game_id: int, on_table: bool) -> int | None:
    """Return how many moves of an undecided game have been out, or None for all of them."""
    published, was_shelved = 0, False
    rows = database.execute("SELECT event FROM events WHERE game_id = ? ORDER BY seq", (game_id,))
    for (text,) in rows:
        with suppress(ValueError, TypeError, KeyError):  # damage is for the mending to find
            event = json.loads(text)
            was_shelved |= event["type"] == "Shelved"
            published = min(published, event["keep"])
            if event["added"] and event["added"][-1].get("winner"):
                published = event["keep"] + len(event["added"])
    return published if on_table or was_shelved else None


MIGRATIONS: list[Step] = [_to_version_1, _to_version_2, _to_version_3]
