"""What a mend brings back from each kind of remains, and exactly what it says is missing.

In `data`, changes and events 1 to 3 are game 1, 4 to 6 are game 2, and 7 to 9 are game 3.
"""

import json
import shutil
from contextlib import closing

import pytest

from companion.storage import database, folder, matches, recovery, reports, soundness, tables
from companion.storage.journal import Row
from companion.storage.store import Store
from tests.storage.support import add_game, execute, forget, moved_event
from tests.support.games import GAMES

MAIN = database.FILE_NAME
WHOLE = {1: 2, 2: 2, 3: 2}
NOTHING_LOST = "No play was lost."
MAY_LACK = "Presets, names, trackers and armies may lack their latest changes."
UNCHECKED = "Some play could not be checked, so look over the latest games."


@pytest.fixture
def data(store):
    for game_id in (1, 2, 3):
        add_game(store, game_id)
    store.close()
    return store.folder


def mend(data):
    """Return each game's length, and the report without its first sentence."""
    recovery.mend(data, GAMES)
    assert soundness.of_folder(data)
    with closing(Store(data)) as store:
        ids = [game_id for (game_id,) in store.run("SELECT id FROM games")]
        lengths = {game_id: len(matches.load(store, game_id).moves) for game_id in ids}
        return lengths, reports.latest(store)[0].partition("mended. ")[2]


def read(data, statement):
    with closing(database.look(data / MAIN)) as saved:
        return saved.execute(statement).fetchall()


def lose(data, *numbers):
    forget(data, *numbers)
    for number in numbers:
        execute(data / MAIN, f"DELETE FROM events WHERE seq = {number}")


def keep_copy(data, number, spoilt_by=""):
    execute(shutil.copyfile(data / MAIN, data / f"copy-{number}.sqlite3"), spoilt_by)


def test_the_witness_alone_is_enough(data):
    before = read(data, "SELECT * FROM events")
    folder.delete(data / MAIN)
    assert mend(data) == (WHOLE, NOTHING_LOST)
    assert read(data, "SELECT * FROM events") == before


def test_the_newest_sound_copy_is_the_start(data):
    keep_copy(data, 1)
    keep_copy(data, 2, "UPDATE events SET event = replace(event, 'what', 'whet')")
    with closing(Store(data)) as store:
        add_game(store, 4, moves=1)
    forget(data, *range(1, 9))
    folder.delete(data / MAIN)
    assert mend(data) == (WHOLE | {4: 1}, NOTHING_LOST)
    assert b"whet" not in (data / MAIN).read_bytes()


@pytest.mark.parametrize(
    ("harm", "is_used"),
    [("DELETE FROM seal", True), ("DELETE FROM seal; PRAGMA user_version = 2", False), ("", False)],
)
def test_a_damaged_copy_fills_a_gap_unless_it_is_another_files(data, harm, is_used):
    keep_copy(data, 1, harm)
    if not harm:
        with database.editing(data / "copy-1.sqlite3"):
            pass
    lose(data, 5)
    assert (mend(data) == (WHOLE, NOTHING_LOST)) == is_used


def test_a_table_that_the_file_has_whole_replaces_one_with_a_stale_row(data):
    with closing(Store(data)) as store:
        store.set("quiet", {"p1": True})
        store.set("quiet", {"p1": False})
    forget(data, 11)
    execute(data / MAIN, "DELETE FROM events")
    assert mend(data) == (WHOLE, NOTHING_LOST)
    assert read(data, "SELECT value FROM settings WHERE key = 'quiet'") == [('{"p1":false}',)]


@pytest.mark.parametrize(
    ("lost", "lengths", "said"),
    [
        ([5], {2: 0}, "Game 2 (Duel) stops after 0 entries. 2 changes are lost."),
        ([9], {3: 1}, UNCHECKED),
        (
            [3],
            {1: 1, 2: None},
            "Lost whole: game 2. Game 1 (Duel) stops after 1 entry. 4 changes are lost.",
        ),
    ],
)
def test_a_game_ends_before_the_first_event_that_it_lacks(data, lost, lengths, said):
    lose(data, *lost)
    found, report = mend(data)
    assert found == {id_: n for id_, n in (WHOLE | lengths).items() if n is not None}
    assert report.removesuffix(f" {UNCHECKED}") == said


def test_a_game_that_has_left_no_trace_is_known_by_its_number(data):
    lose(data, 1, 2, 3)
    execute(data / MAIN, "DELETE FROM games WHERE id = 1")
    assert mend(data) == ({3: 2}, f"Lost whole: games 1, 2. 6 changes are lost. {UNCHECKED}")


def test_after_a_loss_no_version_comes_twice_and_each_hurt_game_keeps_its_secrets(data):
    lose(data, 5)
    mend(data)
    added = read(data, "SELECT version, game_id, event FROM events WHERE seq > 9")
    assert [row[:2] for row in added] == [(1009, 2), (1009, 3), (1009, None)]
    assert json.loads(added[1][2]) == {"type": "Shelved", "first_secret": 0}
    assert read(data, "SELECT seq, version FROM events WHERE seq IN (5, 6) AND event ISNULL") == [
        (5, 0),
        (6, 6),
    ]


@pytest.mark.parametrize("event", ['{"type":"Nonsense"}', moved_event(4), None])
def test_a_game_that_was_written_senseless_ends_there(data, event):
    with closing(Store(data)) as store:
        texts = (moved_event(2, winner="gandalf"), event, moved_event(0))
        store.append(Row(10, 3, 0, text) for text in texts)
    assert mend(data) == (
        WHOLE | {3: 3},
        "Game 3 (Duel) is whole up to its result. 2 changes are lost.",
    )


def test_a_lost_game_leaves_the_table(data):
    with closing(Store(data)) as store:
        store.run("UPDATE events SET event = ? WHERE seq = 7", [moved_event(0)])
    assert mend(data) == ({1: 2, 2: 2}, "Lost whole: game 3. 3 changes are lost.")
    assert read(data, "SELECT value FROM settings WHERE key = 'current'") == [("null",)]


def test_a_file_that_has_lost_its_seal_gives_what_the_witness_never_heard(data):
    forget(data, 9)
    execute(data / MAIN, "DELETE FROM seal")
    assert mend(data) == (WHOLE, f"{UNCHECKED} {MAY_LACK}")


@pytest.mark.parametrize("has_a_copy", [False, True])
def test_with_no_witness_and_no_seal_the_end_is_unknown(data, has_a_copy):
    if has_a_copy:
        keep_copy(data, 1)
    forget(data, *range(1, 10))
    execute(data / MAIN, "DELETE FROM seal")
    said = "3 games could be read, and any later play is lost."
    assert mend(data) == (WHOLE, said if has_a_copy else f"{said} {MAY_LACK}")


def test_a_row_with_a_wild_number_costs_no_more_than_a_long_gap(data, monkeypatch):
    monkeypatch.setattr(tables, "LONGEST_GAP", 5)
    forget(data, 9)
    execute(data / MAIN, f"UPDATE events SET seq = {2**40} WHERE seq = 9")
    assert mend(data)[1].startswith("Game 3 (Duel) stops after 1 entry. 5 changes are lost.")


def test_rows_are_read_beyond_a_bad_page(store, monkeypatch):
    store.append(Row(number, event=f'"{number:_>3000}"') for number in range(1, 9))
    store.close()
    image = bytearray(store.path.read_bytes())
    for number in (2, 4, 5, 7):
        image[image.index(b'_%d"' % number) // 4096 * 4096] = 0xFF
    store.path.write_bytes(image)
    for gap, found in ((1, {1}), (2, {1, 3}), (3, {1, 3, 6, 8})):
        monkeypatch.setattr(tables, "LONGEST_GAP", gap)
        with closing(database.look(store.path)) as saved:
            assert {row[0] for row in tables.readable(saved, "events")} == found


@pytest.mark.parametrize(
    ("table", "row", "is_right"),
    [
        ("settings", ("code", '"A"'), True),
        ("settings", ("code", '"A'), False),
        ("settings", ("code",), False),
        ("settings", ("code", 5), False),
        ("tokens", ("a\0", 1), False),
        ("events", (1, 1, None, 0, None, "receipt"), True),
        ("events", (1, 1, 1, 0, "{", None), False),
    ],
)
def test_a_row_with_no_checksum_is_judged_by_its_looks(table, row, is_right):
    assert tables.looks_right(table, row) is is_right


def test_a_witness_with_no_gap_is_trusted_though_a_spoilt_row_has_upset_the_sums(data):
    with closing(Store(data)) as store:
        execute(store.path, "UPDATE settings SET value = '7' WHERE key = 'current'")
        store.set("current", 2)
    assert mend(data) == (WHOLE, NOTHING_LOST)


def test_a_sealed_file_adds_nothing_to_what_the_witness_proves(data):
    execute(data / MAIN, "INSERT INTO events SELECT 10, 9, 1, 0, event, 0 FROM events LIMIT 1")
    assert mend(data) == (WHOLE, NOTHING_LOST)


@pytest.mark.parametrize(
    "harm", ["UPDATE events SET receipt = char(0) WHERE seq = 8", "ALTER TABLE events ADD more"]
)
def test_a_row_that_looks_wrong_fills_no_gap(data, harm):
    forget(data, 8)
    execute(data / MAIN, harm)
    assert mend(data)[0] == WHOLE | {3: 0}


def test_a_folder_may_lose_its_only_game(data):
    with closing(Store(data)) as store:
        store.run("UPDATE events SET event = '{}' WHERE seq < 4")
        store.run("DELETE FROM games WHERE id > 1")
        store.run("DELETE FROM events WHERE seq > 3")
    assert mend(data) == ({}, "Lost whole: game 1. 3 changes are lost.")
