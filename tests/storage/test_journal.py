"""Nothing is lost: failed writes, a full disk, damage, and other releases' files."""

import itertools
import json
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress

import pytest

from companion.errors import StorageError
from companion.storage import database
from companion.storage.folder import copies
from companion.storage.store import Store
from companion.table.shelf import Start
from companion.table.startup import open_table
from companion.table.undo import Undo
from tests.storage.support import execute, no_room
from tests.support.games import GAMES, back_up, replay_file
from tests.support.process import CODE
from tests.support.programs import ROOT
from tests.support.rig import TABLE, Rig
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD

WITHOUT_SHM = shutil.ignore_patterns("*-shm")
SHORT_GAME = [
    lambda rig: rig.table.do(TABLE, Start("duel", {"wounds": 3})),
    lambda rig: rig.opened.access.join(rig.opened.access.code, "gandalf"),
    lambda rig: rig.free("gandalf"),
    *(lambda rig, s=seat: rig.sit(rig.phone(s), [s]) for seat in ("gandalf", "saruman")),
    *(lambda rig, s=step: rig.play(s) for step in f"{OWN_BOARD} gandalf=3/0".split()),
    lambda rig: rig.take_back("gandalf"),
    *(lambda rig, s=step: rig.play(s) for step in HARMLESS_TURN.split()),
    lambda rig: rig.undo(),
    lambda rig: rig.redo(),
    lambda rig: rig.amend(2, "1/2"),
    lambda rig: rig.correct("wizards.saruman.wounds_left", 0),
]


def shown(table):
    view = table.view(TABLE)
    return view.state, view.waiting, view.log, [(seat.id, seat.holder) for seat in view.seats]


def stored(rig, copy):
    shutil.copytree(rig.folder, copy)
    with Rig(copy) as other:
        return shown(other.table)


def fail_write(rig, number):
    """SQLite itself refuses the Nth insert or commit."""
    writes = itertools.count(1)

    def authorize(action, what, *_):
        writing = action == sqlite3.SQLITE_INSERT or (action, what) == (
            sqlite3.SQLITE_TRANSACTION,
            "COMMIT",
        )
        return sqlite3.SQLITE_DENY if writing and next(writes) == number else sqlite3.SQLITE_OK

    return authorize


def test_whichever_write_fails_the_change_is_refused_and_play_goes_on(tmp_path):
    for number in itertools.count(1):
        with Rig(tmp_path / str(number)) as rig:
            authorize, refused = fail_write(rig, number), 0
            for act in SHORT_GAME:
                # Setting it again drops the prepared statements, so that each write is asked about.
                rig.opened.journal._connection.set_authorizer(authorize)
                before, version = shown(rig.table), rig.table.view().version
                try:
                    act(rig)
                except StorageError:
                    refused += 1
                    assert rig.table.view().trouble.startswith("Not saved")
                    assert rig.table.view().version == version
                    assert shown(rig.table) == before == stored(rig, tmp_path / f"{number}-copy")
                    act(rig)
                assert not rig.table.view().trouble
            assert rig.state.winner == "gandalf"
        if not refused:
            break
    assert number > 2 * len(SHORT_GAME)


def test_a_full_disk_refuses_the_answer_on_the_panels_until_there_is_room(rig, tmp_path):
    rig.start("finale", "table=tally table=3", {"shadow_pool": 40}, seated=False)
    table, (pad, *_) = rig.panel("table"), rig.seat_pads("hero1", "hero2", "hero3", "sauron")
    connection = rig.opened.journal._connection
    connection.execute("PRAGMA max_page_count = 1")
    with suppress(StorageError):
        while True:
            rig.play("hero1=1")
    before = shown(rig.table)
    pad.press("1")
    assert "the disk is full" in pad.text
    assert "the disk is full" in table.text
    assert shown(rig.table) == before == stored(rig, tmp_path / "copy")
    connection.execute("PRAGMA max_page_count = 10000")
    pad.press("OK", "3")
    assert rig.state.shadow == before[0].shadow - 1
    assert "full" not in table.text


def played(folder):
    with Rig(folder) as rig:
        rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    return folder / database.FILE_NAME


def killed_with_only_its_log(folder, statement):
    """A copy of the folder as a crash leaves it, the statement being in the log alone."""
    with closing(sqlite3.connect(played(folder / "live"))) as connection:
        connection.executescript(f"PRAGMA locking_mode = EXCLUSIVE; {statement}")
        return shutil.copytree(folder / "live", folder / "killed")


@pytest.mark.parametrize("killed", [False, True])
def test_the_table_starts_on_a_disk_that_filled_while_it_was_off(tmp_path, killed):
    if killed:
        with closing(Store(played(tmp_path / "live").parent)) as store:
            store.set("a", 1)
            folder = shutil.copytree(store.folder, tmp_path / "killed", ignore=WITHOUT_SHM)
    else:
        folder = played(tmp_path).parent
    with ExitStack() as stack:
        with no_room():
            opened = stack.enter_context(open_table(folder, GAMES, code=CODE))
            with pytest.raises(StorageError):
                opened.table.do(TABLE, Undo())
        assert opened.table.view().state.turn == 2
        assert opened.table.view().trouble.startswith("Not saved")
        assert opened.journal.setting("a") == (1 if killed else None)
        opened.table.do(TABLE, Undo())
        opened.caretaker.tend()
        assert copies(folder)
        assert not back_up(folder, GAMES, tmp_path / "file").losses
    with Rig(folder) as rig:
        assert rig.state.turn == 1


def test_a_newer_log_is_refused_on_a_full_disk_too(tmp_path):
    folder = killed_with_only_its_log(tmp_path, "PRAGMA user_version = 99")
    with (
        no_room(),
        pytest.raises(StorageError, match="newer Table Companion"),
        open_table(folder, GAMES),
    ):
        pass


def test_a_newer_database_is_refused_untouched(tmp_path):
    execute(played(tmp_path), "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(StorageError, match="newer Table Companion"), open_table(tmp_path, GAMES):
        pass
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_older_database_is_backed_up_and_migrated(tmp_path, monkeypatch):
    played(tmp_path)
    later = [lambda connection: connection.execute("CREATE TABLE later (x)")]
    monkeypatch.setattr(database, "MIGRATIONS", database.MIGRATIONS + later)
    with Rig(tmp_path) as rig:
        assert rig.state.turn == 2
        rig.opened.journal.run("INSERT INTO later VALUES (x'00'), (1.5), ('gone')")
        rig.opened.journal.run("DELETE FROM later WHERE x = 'gone'")
    (tmp_path / database.FILE_NAME).unlink()
    with Rig(tmp_path) as rig:  # since the witness covers any table
        assert rig.opened.journal.run("SELECT * FROM later") == [(b"\0",), (1.5,)]
    with closing(sqlite3.connect(tmp_path / "backup-v3.sqlite3")) as backup:
        assert backup.execute("PRAGMA user_version").fetchone() == (3,)
        assert backup.execute("SELECT count(*) FROM games").fetchone() == (1,)


def test_a_game_whose_replay_no_longer_agrees_is_kept_read_only(tmp_path):
    changed = "json_replace(event, '$.setup.rules.wounds', 9)"
    with closing(Store(played(tmp_path).parent)) as store:
        store.run(f"UPDATE events SET event = {changed}")
    with Rig(tmp_path) as rig:
        assert rig.state is None
        assert "read-only" in rig.table.view().notice.text
        assert "Turn 1: Saruman has priority." in rig.table.history.told(1).story
        assert len(json.loads(rig.table.history.record(1))["entries"]) == 8


RELEASED = sorted((ROOT / "tests/released").glob("*/"))


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
def test_what_a_release_stored_opens_whole(tmp_path, release):
    expect = json.loads((release / "expect.json").read_text())
    shutil.copy(release / database.FILE_NAME, tmp_path)
    with open_table(tmp_path, GAMES) as opened:
        table, holder = opened.table, opened.access.caller(expect["token"])
        assert opened.access.code == expect["code"]
        assert [[game.id, game.game, game.winner] for game in table.history.games()] == expect[
            "games"
        ]
        assert [secret.option.value for secret in table.view(holder).secrets] == expect["secrets"]
        assert sorted(map(list, table.view().waiting)) == expect["waiting"]
        assert table.view().redo
        for game in table.history.games()[1:]:
            path = release / f"record-{game.id}.json"
            record = json.loads(path.read_text()) | {"format": 2}
            if (release.name, game.game) == ("0.2.0", "tracker"):  # whose defaults are spelt out
                record["rules"]["counters"]["gold"] |= {"min": 0, "max": 999}
            assert json.loads(table.history.record(game.id)) == record
            assert replay_file(path).state.winner == game.winner
            assert table.history.told(game.id).story[-1] == expect["endings"][str(game.id)]
