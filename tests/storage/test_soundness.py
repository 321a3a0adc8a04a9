"""What counts as damage, and what does not."""

from contextlib import closing

import pytest

from companion.errors import StorageError
from companion.storage import database, folder, soundness
from companion.storage.journal import Row
from tests.storage.support import add_game, execute, forget


@pytest.mark.parametrize("is_empty_file", [False, True])
@pytest.mark.parametrize("trace", ["nothing", "witness", "copy"])
def test_a_folder_with_no_games_is_new_unless_they_have_left_a_trace(store, trace, is_empty_file):
    if trace == "witness":
        store.set("a", 1)
    if trace == "copy":
        store.keep_copy()
    store.close()
    folder.delete(store.path)
    if is_empty_file:
        store.path.touch()
    assert soundness.of_folder(store.folder) is (trace == "nothing")


def test_a_log_without_its_file_and_tables_without_a_version_are_damage(tmp_path):
    (log := database.log_of(tmp_path / database.FILE_NAME)).write_text("log")
    assert soundness.of_folder(tmp_path) is False
    log.unlink()
    execute(tmp_path / database.FILE_NAME, "CREATE TABLE games (id)")
    assert soundness.of_folder(tmp_path) is False


@pytest.mark.parametrize(
    ("behind", "known_by", "is_sound"),
    [(1, "witness", True), (2, "witness", False), (0, "copy", True), (1, "copy", False)],
)
def test_a_file_may_lack_only_a_torn_last_commit(store, behind, known_by, is_sound):
    store.keep_copy()
    earlier = (store.folder / "copy-1.sqlite3").read_bytes()
    for number in range(behind):
        store.set("a", number)
    if known_by == "copy":
        store.keep_copy()
        forget(store.folder, *range(1, behind + 1))
    store.close()
    store.path.write_bytes(earlier)
    assert soundness.of_folder(store.folder) is is_sound
    with database.editing(store.path):  # as if somebody had put another file here
        pass
    assert soundness.of_folder(store.folder)


@pytest.mark.parametrize(
    ("harm", "shows_at_a_glance"),
    [
        ("UPDATE events SET at = 1 WHERE game_id = 1", False),
        ("UPDATE events SET at = 1 WHERE game_id = 2", True),
        ("UPDATE games SET seconds = 1", True),
        ("INSERT INTO library VALUES (1, 1, 1, 1, 1, 1, 1, 1)", True),
        ("CREATE INDEX more ON games (game)", True),
        ("PRAGMA user_version = 2", True),
        ("DELETE FROM seal", True),
    ],
)
def test_a_glance_takes_in_small_tables_and_the_game_on_the_table(
    store, monkeypatch, harm, shows_at_a_glance
):
    add_game(store, 1)
    add_game(store, 2)
    store.close()
    monkeypatch.setattr(soundness, "FEW_ROWS", 2)
    monkeypatch.setattr(soundness, "CHECKED_BYTES", 0)
    assert soundness.of_folder(store.folder, quickly=True)
    execute(store.path, harm)
    assert soundness.of_folder(store.folder, quickly=True) is not shows_at_a_glance
    assert not soundness.of_folder(store.folder)
    monkeypatch.setattr(soundness, "CHECKED_BYTES", store.path.stat().st_size)
    assert not soundness.of_folder(store.folder, quickly=True)


@pytest.mark.parametrize("glance", [False, True])
def test_an_index_that_disagrees_with_its_table_is_damage(store, glance):
    store.set("Xanadu", 1)
    store.close()
    before, _, after = store.path.read_bytes().rpartition(b"Xanadu")
    store.path.write_bytes(before + b"Xanadv" + after)
    with closing(database.look(store.path)) as saved:
        assert not soundness.of_database(saved, glance=glance)


def test_what_is_no_database_is_not_sound(tmp_path):
    (path := tmp_path / database.FILE_NAME).write_text("x" * 5000)
    assert not soundness.of_file(path) and not soundness.of_folder(tmp_path)
    assert not soundness.of_file(tmp_path / "missing")


def test_a_marked_folder_is_not_sound(store):
    store.close()
    (store.folder / folder.MARK).touch()
    assert not soundness.of_folder(store.folder)


@pytest.mark.parametrize(("version", "is_newer"), [(3, False), (7, False), (4, True), (15, True)])
def test_a_version_that_is_one_bit_off_its_seals_is_no_newer_release(store, version, is_newer):
    store.run(f"PRAGMA user_version = {version}")
    with store.transaction() as saved:
        if is_newer:
            with pytest.raises(StorageError, match="newer"):
                database.known_version(saved, "This")
        else:
            assert database.known_version(saved, "This") == version


@pytest.mark.parametrize("senseless", [None, 1, 2])
def test_every_game_must_make_sense(store, monkeypatch, senseless):
    monkeypatch.setattr("companion.storage.index.PAGE", 2)
    for game_id in (1, 2, 3):
        add_game(store, game_id, moves=0)
    store.run("UPDATE games SET touched = 0")
    store.append([Row(9, senseless, 0, "{}")])
    with store.reading() as saved:
        assert soundness.makes_sense(saved) is (not senseless)


def test_a_file_that_cannot_be_opened_is_refused_and_not_mended(tmp_path):
    (tmp_path / database.FILE_NAME).mkdir()
    with pytest.raises(StorageError, match="Cannot keep games"):
        soundness.of_folder(tmp_path)
