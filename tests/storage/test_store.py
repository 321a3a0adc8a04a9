"""What a commit costs, and what the store knows of its spare copies."""

import math
import re
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.errors import StorageError
from companion.storage import (
    database,
    durable,
    folder,
    library,
    seal,
    soundness,
    witness,
)
from companion.storage.journal import Row
from companion.storage.store import Change, Store
from tests.storage.support import add_game, execute, forget, moved_event, refuse


def answer(store, number):
    rows = [Row(number, 1, 0, moved_event(0), "receipt")]
    store.save(Change(rows, settings={"question ids": (number, {"p1": "id"})}))


def sealed(store):
    with store.transaction() as connection:
        return seal.read(connection)


def test_an_answer_reads_nothing_and_writes_four_pages(store):
    add_game(store, 1)
    answer(store, 1)
    log, statements = database.log_of(store.path), []
    before = log.stat().st_size
    store._connection.set_trace_callback(statements.append)
    answer(store, 2)
    assert {each.split()[0] for each in statements} == {"BEGIN", "INSERT", "REPLACE", "COMMIT"}
    assert (log.stat().st_size - before) // 4096 == 4  # the events, their index, settings and seal


def test_the_seal_counts_changes_and_follows_the_game_on_the_table(store):
    assert (sealed(store).number, sealed(store).live) == (0, (0, 0))
    add_game(store, 1)
    add_game(store, 2)
    store.append([Row(9, 1, 0, moved_event(0))])
    store.run("DELETE FROM events WHERE seq = 6")
    store.run("DELETE FROM events WHERE 0")
    with store.transaction() as connection:
        assert sealed(store).live == (2, seal.sum_of(connection, "events", "WHERE game_id = 2"))
        assert soundness.of_database(connection)
    assert sealed(store).number == 8


def test_a_transaction_that_fails_leaves_no_trace_in_the_next(store):
    with pytest.raises(KeyError), store.transaction():
        store.set("first", 1)
        store.set("second", 2)
        raise KeyError
    store.set("third", 3)
    assert witness.last(store.folder).steps == [("settings", 1, ("third", "3"))]
    assert store.setting("first") is None
    store.check()


def test_folding_empties_the_log_into_the_file_and_syncs_the_latest_of_the_witness(store, synced):
    add_game(store, 1)
    store.fold()
    assert b"Opened" in shutil.copyfile(store.path, store.folder / "alone").read_bytes()
    latest = (*witness.files(store.folder)[1:], store.folder)
    assert synced == [path.stat().st_ino for path in latest]


def test_reading_sees_one_moment_while_play_goes_on(store):
    with store.reading() as saved:
        assert not saved.execute("SELECT * FROM events").fetchall()
        add_game(store, 1)
        assert not saved.execute("SELECT * FROM events").fetchall()


def uncopied_at_a_start(store):
    store.close()
    with closing(Store(store.folder)) as again:
        again.check()
        return again.uncopied


def bytes_heard(store, first):
    return sum(path.stat().st_size for path in witness.files(store.folder)[first:])


def test_what_no_copy_has_is_counted_in_play_and_at_a_start(store):
    assert store.uncopied == 0
    add_game(store, 1)
    store.check()
    assert store.uncopied == bytes_heard(store, 0)
    store.keep_copy()
    store.check()
    assert store.uncopied == 0
    add_game(store, 2)
    assert store.uncopied == bytes_heard(store, -3) == uncopied_at_a_start(store)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_gap_in_the_witness_calls_for_a_copy_at_any_cost(store, number):
    add_game(store, 1)
    forget(store.folder, number)
    assert uncopied_at_a_start(store) == math.inf


@pytest.mark.parametrize("is_witnessed", [True, False])
def test_a_copy_that_is_damaged_or_another_files_is_not_relied_on(store, is_witnessed):
    add_game(store, 1)
    store.keep_copy()
    (copy,) = folder.copies(store.folder)
    if is_witnessed:
        execute(copy, "DELETE FROM events")
    else:
        with database.editing(copy) as other:
            other.execute("SELECT 1")
    assert uncopied_at_a_start(store) == math.inf


def test_a_witness_that_fails_costs_no_answer(store, monkeypatch):
    monkeypatch.setattr(witness, "FileIO", refuse)
    add_game(store, 1)
    assert (store.version(), store.uncopied) == (3, math.inf)


def test_a_damaged_copy_never_pushes_out_a_good_one(store):
    for game_id in (1, 2, 3):
        add_game(store, game_id)
        store.keep_copy()
    kept = sorted(store.folder.glob("c*"))
    assert [path.stem for path in kept] == [
        *(f"changes-000000000{number}" for number in (7, 8, 9)),
        *("copy-2", "copy-3"),
    ]
    execute(store.path, "DELETE FROM events")
    for job in (store.check, store.keep_copy):
        with pytest.raises(database.DamagedError):
            job()
    assert (sorted(store.folder.glob("c*")), store.uncopied) == (kept, math.inf)


def test_the_witness_of_another_file_is_dropped(store):
    add_game(store, 1)
    store.close()
    folder.delete(store.path)
    with closing(Store(store.folder)) as other:
        other.set("a", 1)
        assert not other.version()
    assert [path.name for path in witness.files(store.folder)] == ["changes-0000000001"]
    assert witness.last(store.folder).seal.number == 1


def test_a_file_with_no_seal_is_not_opened(store):
    store.close()
    execute(store.path, "UPDATE seal SET crc = crc + 1")
    with pytest.raises(database.DamagedError):
        Store(store.folder)


@pytest.mark.parametrize(
    ("code", "said", "is_damage"),
    [
        (sqlite3.SQLITE_FULL, "disk is full", False),
        (sqlite3.SQLITE_READONLY_DBMOVED, "read-only", False),
        (sqlite3.SQLITE_IOERR_WRITE, r"Not saved \(why\)", False),
        (sqlite3.SQLITE_CORRUPT_INDEX, "damaged", True),
    ],
)
def test_only_damage_is_reported_as_damage(store, code, said, is_damage):
    error, reported = sqlite3.OperationalError("why"), []
    error.sqlite_errorcode, store.on_damage = code, lambda: reported.append(code)
    with pytest.raises(StorageError, match=said), store.transaction():
        raise error
    assert bool(reported) == is_damage


def test_a_file_is_synced_before_it_takes_anothers_place_and_its_folder_after(tmp_path, synced):
    path = tmp_path / "file"
    (tmp_path / "file.draft").write_text("left by a pulled plug")
    with durable.replacing(path) as draft:
        assert not draft.read_text() and not path.exists()
    assert synced == [path.stat().st_ino, tmp_path.stat().st_ino]
    assert path.stat().st_mode & 0o777 == 0o600
    with pytest.raises(KeyError), durable.replacing(path) as draft:
        draft.write_text("half")
        raise KeyError
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "")


def test_a_torn_last_commit_is_made_again_with_all_that_it_held(store):
    store.keep_copy()
    saved = library.Saved("army", "ours", "Ours", "")
    store.save(Change([Row(4)], tokens={"phone": True}, documents=[(saved, "text")]))
    store.close()
    (store.folder / "copy-1.sqlite3").replace(store.path)
    with closing(Store(store.folder)) as again:
        assert (again.version(), again.tokens()) == (4, {"phone": True})
        assert library.texts(again, saved) == ("text", "")


def test_a_store_that_opened_read_only_reads_and_later_witnesses(store, monkeypatch):
    store.close()
    with monkeypatch.context() as patch:
        patch.setattr(database, "is_read_only", lambda _: True)
        again = Store(store.folder)
        again.check()
        with pytest.raises(StorageError, match="read-only"):
            again.set("a", 1)
    with closing(again):
        again.set("a", 2)
    assert witness.last(store.folder).steps == [("settings", 1, ("a", "2"))]


def test_any_thread_may_save(store):
    with ThreadPoolExecutor(1) as other:
        other.submit(store.set, "a", 1).result()
    assert store.setting("a") == 1


def test_a_start_loads_nothing_that_only_a_mend_or_an_upgrade_needs():
    command = [sys.executable, "-c", "import sys, companion.table.startup; print(*sys.modules)"]
    loaded = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert not re.search(r"storage\.(recovery|salvage|version_|old_)", loaded)
