"""Gathering a damaged folder's rows from the newest sound copy, the witness and the file."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.storage import database, folder, seal, soundness, tables, witness
from companion.storage.roll import Roll
from companion.storage.seal import Seal


@dataclass
class Salvage:
    unproven: set[str] = field(default_factory=set)  # the tables that may not be as they were
    hurt: set[int] = field(default_factory=set)  # the games that lack an event
    lost: int = 0  # events
    knows_the_end: bool = True  # so nothing later than the last event can be missing


def gather(data: Path, path: Path) -> Salvage:
    """Write all that can be found to a draft, in the version that the folder had."""
    main, copies, heard = data / database.FILE_NAME, folder.copies(data), witness.last(data)
    own, roll = folder.seal_of(main), Roll(data)
    seals = [each for each in (heard and heard.seal, own, *map(folder.seal_of, copies)) if each]
    if not seals or (roll.last and not own):  # 0.2.0 was the last to run here
        unsealed = [each for each in copies if not folder.seal_of(each)]
        return _gather_unsealed([main, *unsealed], roll, path)
    related = [each for each in seals if each.origin == seals[0].origin]
    latest = max(related, key=lambda each: each.number)
    ours = [each for each in copies if _may_be_of(each, latest)]
    found = Salvage(knows_the_end=bool(heard or own))
    with closing(database.draft(path)) as into, into:
        database.create(into, latest.version)
        reached = _pour_a_sound_copy(ours, into)
        (copied,) = into.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()
        for commit in witness.since(data, latest.origin, reached):
            witness.redo(into, commit)
            reached += commit.seal.number == reached + 1
        if reached < latest.number:
            for table, total in latest.sums.items():
                if not _fill(into, table, total, [main, *ours]):
                    found.unproven.add(table)
        if not own and "events" not in found.unproven:  # the file may be ahead of the rest
            _add_readable(into, "events", main, Roll(None))
            if seal.sum_of(into, "events") != latest.sums["events"]:
                found.unproven.update(latest.sums)
        if "events" in found.unproven:
            _stop_at_gaps(into, copied, Roll(None), found)
    return found


def _may_be_of(copy: Path, latest: Seal) -> bool:
    sealed = folder.seal_of(copy)
    return sealed.origin == latest.origin if sealed else _version(copy) == latest.version


def _version(path: Path) -> int:
    with suppress(*tables.UNREADABLE), closing(database.look(path)) as saved:
        saved.execute("PRAGMA writable_schema = ON")
        return database.known_version(saved, str(path))
    return 0


def _pour_a_sound_copy(copies: list[Path], into: sqlite3.Connection) -> int:
    """Start from the newest sound copy, and return the number of its last change."""
    for copy in copies:
        sealed = folder.seal_of(copy)
        if sealed and soundness.of_file(copy):
            with closing(database.look(copy)) as saved:
                tables.pour(saved, into)
            return sealed.number
    return 0


def _fill(into: sqlite3.Connection, table: str, total: int, sources: list[Path]) -> bool:
    """Add to a table from each file in turn, and say whether it came to its checksum."""
    for path in sources:
        if seal.sum_of(into, table) == total:
            return True
        with suppress(*tables.UNREADABLE), closing(database.look(path)) as source:
            if seal.sum_of(source, table) == total:
                into.execute(f'DELETE FROM "{table}"')
        _add_readable(into, table, path, Roll(None))
    return seal.sum_of(into, table) == total


def _add_readable(into: sqlite3.Connection, table: str, path: Path, roll: Roll) -> None:
    width = len(tables.columns(into, table))
    with suppress(*tables.UNREADABLE), closing(database.look(path)) as source:
        source.execute("PRAGMA writable_schema = ON")  # or none of a shortened file would be read
        source.execute("PRAGMA cell_size_check = ON")
        for row in tables.readable(source, table):
            fits = len(row) == width and tables.looks_right(table, row)
            if fits and (table != "events" or roll.bears_out(row)):
                with suppress(sqlite3.IntegrityError):
                    tables.insert(into, table, [row], "IGNORE")


def _gather_unsealed(sources: list[Path], roll: Roll, path: Path) -> Salvage:
    """Gather the files of a release that had no seal, or of which no seal is left."""
    versions = [version for version in map(_version, sources) if version > 0]
    with closing(database.draft(path)) as into, into:
        database.create(into, *versions[-1:])  # as the oldest that says, or else today's
        found = Salvage(set(tables.names(into)), knows_the_end=False)
        for table in found.unproven:
            for source in sources:
                _add_readable(into, table, source, roll)
        if "events" in found.unproven:
            (last,) = into.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()
            if roll.last and roll.last >= last:
                found.knows_the_end = True
                found.unproven.remove("events")
            _stop_at_gaps(into, 0, roll, found)
            into.execute(  # so that a migration passes over no game
                "INSERT OR IGNORE INTO games (id, game, title, touched)"
                " SELECT DISTINCT game_id, '', '', 1 FROM events WHERE game_id NOT NULL"
            )
    return found


def _stop_at_gaps(into: sqlite3.Connection, after: int, roll: Roll, found: Salvage) -> None:
    """End each game before the first event that it lacks.

    If no roll says whose a lost event was, it is taken for that of the games on either side.
    """
    gaps, before, playing = [], after, None
    for seq, game_id in into.execute("SELECT seq, game_id FROM events ORDER BY seq"):
        if missing := range(before + 1, min(seq, before + tables.LONGEST_GAP)):
            gaps.append((missing, playing))
        before, playing = max(before, seq), game_id or playing
    gaps.append((range(before + 1, roll.last + 1), playing))
    following = "SELECT game_id FROM events WHERE seq > ? AND game_id NOT NULL ORDER BY seq"
    for missing, playing in gaps:
        neighbours = [playing, *(into.execute(following, [missing.start]).fetchone() or ())]
        for seq in missing:
            line = roll.line(seq)
            found.lost += 1
            for game_id in set(filter(None, [line[0]] if line else neighbours)) - found.hurt:
                found.hurt.add(game_id)
                found.lost += drop_events(into, game_id, seq)
            into.execute("INSERT INTO events (seq, version) VALUES (?, 0)", [seq])


def drop_events(into: sqlite3.Connection, game_id: int, first: int) -> int:
    """Empty a game's events from that one on, and count them. Their rows stay, to leave no gap."""
    statement = "UPDATE events SET game_id = NULL, event = NULL WHERE game_id = ? AND seq >= ?"
    return into.execute(statement, (game_id, first)).rowcount
