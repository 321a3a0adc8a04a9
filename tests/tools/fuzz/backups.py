"""Backups: harmed on their travels, or with a row changed and the checksums made good."""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.errors import RefusedError
from companion.games.tracker.commands import Add
from companion.server.view_json import view_json
from companion.storage import seal, tables
from companion.storage.restores import restore
from tests.support.games import GAMES, back_up
from tests.support.programs import ROOT
from tests.support.rig import TABLE, Rig
from tests.tools.fuzz.running import MIB, Target
from tests.tools.fuzz.spoiling import WORDS, Spoiler, spoilt_bytes

CELLS = [None, 0, 1, -1, 2, 99, 2**63 - 1, 1.5, 1e308, b"\xff", "{}", "[]", "null", *WORDS[:12]]
SECONDS = 4.0  # since each input is a whole restore, and a start


@contextmanager
def backups():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        released = sorted(ROOT.glob("tests/released/*/table.sqlite3"))
        seeds = [_todays(folder), *(path.read_bytes() for path in released)]
        yield Target(seeds, lambda *given: _spoilt(folder, *given), _restore_and_open, SECONDS)


def _todays(folder):
    with Rig(folder / "data") as rig:
        rig.start("duel", "table=own")
        rig.start("life", "table=2")
        rig.do(Add("players.p1.life", -3))
        rig.undo()
    back_up(folder / "data", GAMES, folder / "backup")
    return gzip.decompress((folder / "backup").read_bytes())


def _spoilt(folder, rng, file):
    luck = rng.random()
    if luck < 0.1:
        return spoilt_bytes(rng, gzip.compress(file, 1, mtime=0), MIB)
    if luck < 0.3:
        at = rng.randrange(rng.choice([100, 4096, len(file)]))
        return file[:at] + rng.randbytes(2) + file[at + 2 :]
    (folder / "spoilt").write_bytes(file)
    with suppress(*tables.UNREADABLE), closing(sqlite3.connect(folder / "spoilt")) as saved, saved:
        saved.execute("PRAGMA journal_mode = OFF")
        _spoil_a_row(rng, saved)
        if seal.read(saved):
            seal.afresh(saved, "backup")
    return (folder / "spoilt").read_bytes()


def _spoil_a_row(rng, saved):
    filled = [table for table in tables.names(saved) if list(tables.rows(saved, table))]
    table = rng.choice([*filled, "events"])
    names = [column[0] for column in tables.columns(saved, table)]
    rows = list(tables.rows(saved, table))
    if not rows:
        return
    row, at = rng.choice(rows), rng.choice([rng.randrange(len(names)), -1])
    where = " AND ".join(f'"{name}" IS ?' for name in names)
    if rng.random() < 0.1:
        saved.execute(f"DELETE FROM {table} WHERE {where}", row)
        return
    value = rng.choice(CELLS)
    if isinstance(row[at], str) and row[at].startswith(("{", "[")) and rng.random() < 0.9:
        with suppress(ValueError, IndexError):
            json.loads(row[at])
            seed = row[at].encode()
            value = Spoiler([seed], "JSON", MIB // 16)(rng, seed).decode(errors="replace")
    saved.execute(f'UPDATE {table} SET "{names[at]}" = ? WHERE {where}', [value, *row])


def _restore_and_open(file):
    """Restore a backup. Once it has been taken, the box must start, and list its games."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "sent").write_bytes(file)
        restore(folder / "data", folder / "sent", GAMES)
        try:
            with Rig(folder / "data") as rig:
                assert view_json(rig.table.view(TABLE))
                history = rig.table.history
                history.careers(), history.leagues()
                for game in history.played():
                    with suppress(RefusedError):
                        history.told(game.id)
        except RefusedError as refusal:
            raise AssertionError(f"It was restored, and then: {refusal}") from refusal
