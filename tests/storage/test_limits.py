"""What happens at each of the store's limits, and just past it."""

import gzip
import io
import sqlite3
import threading
from contextlib import closing

import pytest

from companion.errors import MalformedError
from companion.storage import database, folder, index, library, packing, soundness, tables, witness
from companion.storage.caretaker import Caretaker, Progress
from companion.storage.index import Listing
from companion.storage.journal import Row
from companion.storage.seal import Seal
from companion.storage.store import Change
from tests.storage.support import execute

MIB = 2**20


def list_games(store, count):
    ids = range(1, count + 1)
    games = {id_: Listing(id_, "duel", f"Game {id_}", None, {}, None, 0, True) for id_ in ids}
    store.save(Change([Row(1)], games))


@pytest.mark.parametrize(("size", "files"), [(262_143, 1), (262_144, 2)])
def test_the_witness_begins_another_file_at_256_kib(tmp_path, size, files):
    def commit(number, letters):
        seal = Seal("here", number, 3, 0, {}, (0, 0))
        return witness.Commit(seal, [("notes", 1, ("x" * letters,))])

    with closing(witness.Writer(tmp_path)) as writer:
        first = writer.append(commit(1, 100_000))
        wrapping = first - 100_000
        assert first + writer.append(commit(2, size - first - wrapping)) == size
        writer.append(commit(3, 1))
    assert len(witness.files(tmp_path)) == files


def test_no_more_than_200_events_are_held_in_memory_at_once(store):
    store.append(Row(number, 1, event="{}") for number in range(1, 203))
    events = store.events(1)
    assert next(events) == (1, 0, "{}")
    store.run("DELETE FROM events")
    assert [number for number, _, _ in events] == list(range(2, 201))


def test_an_idle_caretaker_runs_its_errand_every_two_seconds(store, monkeypatch):
    class Idle:
        def progress(self):
            return Progress(0, None, None)

        def listen(self, _):
            pass

        report = print

    class Sleep(threading.Event):
        def wait(self, timeout=None):
            slept.append(timeout)
            if len(slept) == 2:
                has_looked_twice.set()
                super().wait(20)

    slept, errands, has_looked_twice = [], [], threading.Event()
    caretaker = Caretaker(store, Idle(), True, errand=lambda: errands.append(sum(slept)))
    monkeypatch.setattr(caretaker, "_wake", Sleep())
    with caretaker.tending():
        assert has_looked_twice.wait(20)
    assert errands == [0, 2]


@pytest.mark.parametrize(
    ("size", "rows", "is_found"),
    [(4 * MIB, 301, True), (4 * MIB + 1, 301, False), (4 * MIB + 1, 300, True)],
)
def test_a_start_reads_all_of_a_4_mib_file_and_of_any_table_of_300_rows(
    store, size, rows, is_found
):
    store.append(Row(number) for number in range(rows))
    store.close()
    execute(store.path, "UPDATE events SET at = 7 WHERE seq = 5")
    with store.path.open("ab") as file:
        file.truncate(size)
    assert soundness.of_folder(store.folder, quickly=True) is not is_found
    assert not soundness.of_folder(store.folder)
    assert not soundness.of_file(store.path)


@pytest.mark.parametrize(("beyond", "found"), [(2001, [1, 2001]), (2002, [1])])
def test_a_table_is_given_up_after_2000_unreadable_rows_running(beyond, found):
    class Worn:
        def execute(self, statement):
            number = statement.partition("rowid = ")[2]
            if number not in ("1", str(beyond)):
                raise sqlite3.DatabaseError
            return [(int(number),)]

    assert [number for (number,) in tables.readable(Worn(), "events")] == found


@pytest.mark.parametrize(
    ("size", "refusal"),
    [
        (2**30, "The card has no room for this backup; make room first."),
        (2**30 + 1, "This holds over 1024 MiB; check the file."),
    ],
)
def test_a_backup_of_over_a_gib_is_refused_whatever_room_there_is(
    tmp_path, monkeypatch, size, refusal
):
    class Huge(io.BytesIO):
        def tell(self):
            return size

    (path := tmp_path / "backup").write_bytes(gzip.compress(b""))
    monkeypatch.setattr(gzip, "open", lambda _: Huge(b"SQLite format 3\0 and so on"))
    monkeypatch.setattr(folder, "room", lambda _: 0)
    with pytest.raises(MalformedError) as raised:
        packing.unpack(path, tmp_path / "draft", lambda _, row: row)
    assert str(raised.value) == refusal


def test_titles_are_recalled_from_the_latest_300_games(store):
    list_games(store, 302)
    assert library.titles_played(store) == [f"Game {id_}" for id_ in range(302, 2, -1)]


def test_a_page_of_the_index_has_50_games(store):
    list_games(store, 52)
    assert [game.id for game in index.page(store, None, False)] == list(range(52, 2, -1))
    assert [game.id for game in index.page(store, 3, False)] == [2, 1]


def test_a_connection_waits_one_second_for_another(store):
    assert store.run("PRAGMA busy_timeout") == [(1000,)]
    with closing(database.look(store.path)) as other:
        assert other.execute("PRAGMA busy_timeout").fetchall() == [(1000,)]


@pytest.mark.parametrize(
    ("number", "is_sane"), [(2**53, True), (-(2**53), True), (2**53 + 1, False)]
)
def test_a_stored_number_is_sane_while_a_pages_script_can_hold_it(number, is_sane):
    with closing(sqlite3.connect(":memory:")) as saved:
        saved.executescript(f"CREATE TABLE t (n INTEGER); INSERT INTO t VALUES ({number})")
        assert tables.are_well_typed(saved) is is_sane


def test_a_new_document_is_listed_as_its_first_revision(store):
    store.save(Change([Row(1)], documents=[(library.Saved("army", "ours", "Ours", ""), "text")]))
    assert library.listed(store, "army") == [("army", "ours", "Ours", "", 1, False)]
