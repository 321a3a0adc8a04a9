"""The room that backups and restores take, and the files that they leave."""

import gzip
import io
import math
import tempfile
from contextlib import closing

import pytest

from companion.errors import MalformedError, MissingError, RefusedError, StaleError
from companion.storage import backups, database, folder, packing, reports, restores, soundness
from companion.storage.box import Backups
from companion.storage.journal import Journal, Row
from companion.storage.store import Store
from tests.storage.support import add_game, execute
from tests.support.games import GAMES

MIB = 2**20


@pytest.fixture
def box(store):
    add_game(store, 1, moves=0)
    return Backups(store, GAMES, pack=lambda _: None)


def download(box):
    return b"".join(box.hand_out(box.prepare()))


def test_a_backup_with_a_secret_waits_for_leave_and_stays_until_it_is_dropped(box):
    plain = box.prepare()
    secret = backups.Backup(plain.path, (1,))
    with pytest.raises(StaleError, match="holds secrets"):
        box.hand_out(secret)
    allowed = b"".join(box.hand_out(backups.Backup(plain.path, (1,), line="Ann took it.")))
    assert b"".join(box.hand_out(plain)) == allowed
    assert not plain.path.exists() and len(plain.id) == 16


@pytest.mark.parametrize("card", ["just roomy", "full", "read-only"])
def test_a_backup_is_drafted_elsewhere_if_the_card_cannot_take_it(box, store, monkeypatch, card):
    (elsewhere := box.folder / "elsewhere").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(elsewhere))
    monkeypatch.setattr(folder, "room", lambda _: folder.size(store.path) - (card == "full"))
    monkeypatch.setattr(database, "is_read_only", lambda _: card == "read-only")
    assert box.prepare().path.parent == (box.folder if card == "just roomy" else elsewhere)


def test_a_phone_gets_no_backup_of_a_damaged_file(box, store):
    reported = []
    store.on_damage = lambda: reported.append(True)
    execute(store.path, "UPDATE games SET seconds = 1")
    with pytest.raises(database.DamagedError):
        box.prepare()
    assert reported


def test_a_terminal_rebuilds_a_running_tables_damaged_file(box, store):
    execute(store.path, "DELETE FROM games")
    with folder.locked(box.folder):
        saved = backups.back_up(box.folder, GAMES, box.folder / "file", lambda _: None)
    assert saved.holds == "1 game" and "No play was lost" in saved.losses


def test_a_terminal_is_told_of_a_full_disk_and_of_a_folder_with_no_games(box, store, monkeypatch):
    store.run("PRAGMA locking_mode = EXCLUSIVE")
    store.set("a", 1)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    with folder.locked(box.folder), pytest.raises(RefusedError, match="is full"):
        backups.back_up(box.folder, GAMES, box.folder / "file", lambda _: None)
    with pytest.raises(MissingError, match="no saved games"):
        backups.back_up(box.folder / "other", GAMES, box.folder / "file", lambda _: None)


def test_a_line_is_added_to_a_backup_once_and_for_good(box):
    path = box.prepare().path
    for _ in range(2):
        backups.tell_in(path, (1,), "Taken.")
    with closing(database.look(path)) as saved:
        _, (_, _, told) = Journal(saved).events(1)
    assert '"Taken.","lasting":true' in told


def test_a_backup_is_named_and_counted_by_the_games_that_were_played(box, store):
    add_game(store, 2, moves=0)
    store.run("UPDATE games SET touched = 0, started = '2030-01-01' WHERE id = 2")
    assert box.file_name() == "table-companion.backup"
    store.run("UPDATE games SET started = '2026-05-02T20:00' WHERE id = 1")
    assert box.offer(io.BytesIO(download(box))).holds == "1 game, up to 2026-05-02"


def test_only_the_latest_offer_waits_and_the_same_file_has_the_same_id(box, store):
    backup = download(box)
    first, again = (box.offer(io.BytesIO(backup)) for _ in range(2))
    assert first == again and len(first.id) == 16 and not first.was_set_aside
    (box.folder / "damaged-1.sqlite3").write_bytes(gzip.decompress(backup))
    assert box.offer_aside("damaged-1.sqlite3").was_set_aside
    with pytest.raises(StaleError, match="no longer waiting"):
        restores.stage(store, first, GAMES, [])


def test_a_restore_keeps_the_phones_and_their_receipts_and_uses_no_version_twice(box, store):
    store.add_token("gone", True)
    store.set("question ids", (1, {"p1": "id"}))
    reports.add(store, "Mended long ago.")
    store.keep_copy()
    offer = box.offer(io.BytesIO((box.folder / "copy-1.sqlite3").read_bytes()))
    store.end_tokens()
    store.add_token("new", False)
    store.set("code", "HERE")
    store.append([Row(7)])
    restores.stage(store, offer, GAMES, ["a", "b"])
    store.close()
    for name in ("ballots.json", "table.roll", folder.MARK):
        (box.folder / name).touch()
    folder.take_in(box.folder)
    left = sorted(path.stem for path in box.folder.iterdir())
    assert left == ["before-restore-1", "copy-1", "table"]
    with closing(Store(box.folder)) as new:
        assert (new.tokens(), new.setting("code")) == ({"new": False}, "HERE")
        assert (new.receipts(9), new.setting("question ids")) == (["a", "b"], None)
        assert new.run("SELECT version FROM events") == [(1,), (8,), (9,), (9,), (9,)]
        assert '"adrift":true' in new.last_event(1)[1]
        assert [each[:8] for each in reports.unread(new)] == ["Restored"]


@pytest.mark.parametrize("salt", [None, "theirs"])
def test_a_terminal_keeps_the_code_unless_the_backup_has_its_own(box, store, monkeypatch, salt):
    monkeypatch.setattr(soundness, "CHECKED_BYTES", 0)  # so that only a full check finds the harm
    monkeypatch.setattr(soundness, "FEW_ROWS", 0)
    store.set("token salt", salt)
    store.keep_copy()
    file = box.folder / "copy-1.sqlite3"
    store.set("token salt", "ours")
    store.close()
    execute(store.path, "UPDATE games SET touched = 0")
    restored = restores.restore(box.folder, file, GAMES)
    assert restored == ("1 game", box.folder / "before-restore-1.sqlite3")
    assert [(each.why, each.holds) for each in box.asides()] == [
        ("before-restore", "1 game"),
        ("damaged", "0 games"),
    ]
    with closing(Store(box.folder)) as new:
        assert new.setting("token salt") == (salt or "ours")


@pytest.mark.parametrize("is_newer", [False, True])
def test_a_terminal_restores_into_an_empty_folder_or_a_newer_releases(box, is_newer):
    (file := box.folder / "file").write_bytes(download(box))
    (data := box.folder / "other").mkdir()
    if is_newer:
        execute(data / database.FILE_NAME, "PRAGMA user_version = 99")
    assert bool(restores.restore(data, file, GAMES).aside) == is_newer


def test_a_backup_needs_room_for_two_of_it_beside_the_reserve(box, monkeypatch):
    backup = download(box)
    size = len(gzip.decompress(backup))
    monkeypatch.setattr(packing, "LARGEST", size)
    monkeypatch.setattr(folder, "room", lambda _: 32 * MIB + 2 * size)
    assert box.offer(io.BytesIO(backup)) and box.most_sent() == size // 2
    monkeypatch.setattr(folder, "room", lambda _: 32 * MIB + 2 * size - 1)
    with pytest.raises(MalformedError, match="no room"):
        box.offer(io.BytesIO(backup))
    monkeypatch.setattr(folder, "room", lambda _: 0)
    assert box.most_sent() == 0


def test_making_room_deletes_the_older_copy_and_the_changes_that_only_it_needs(box, store):
    for number in range(2):
        store.keep_copy()
        store.set("a", number)
    assert box.spare() == (box.folder / "copy-1.sqlite3").stat().st_size
    box.make_room()
    assert sorted(path.stem for path in box.folder.glob("c*")) == ["changes-0000000003", "copy-2"]
    store.check()
    assert store.uncopied < math.inf


def test_every_change_is_kept_while_a_copy_cannot_be_read_or_there_is_none(box, store):
    store.set("a", 1)
    box.make_room()
    (box.folder / "copy-1.sqlite3").write_text("oops")
    store.keep_copy()
    assert len(list(box.folder.glob("changes-*"))) == 2


def test_a_file_is_set_aside_under_a_new_number_with_its_log(tmp_path):
    assert folder.next_file(tmp_path, "damaged").name == "damaged-1.sqlite3"
    for name in ("damaged-9.sqlite3", "damaged-10.sqlite3", "damaged-11.sqlite3-wal"):
        (tmp_path / name).write_text("x")
    for name in ("damaged-mine.sqlite3", "one", "one-wal", "left.draft"):
        (tmp_path / name).write_text("x")
    folder.move(tmp_path / "one", folder.next_file(tmp_path, "damaged"))
    newest, *others = folder.numbered(tmp_path, "damaged")
    assert list(map(folder.number_of, (newest, *others))) == [12, 10, 9]
    assert folder.size(newest) == 2
    folder.delete(newest)
    folder.sweep(tmp_path)
    assert len(list(tmp_path.iterdir())) == 4


def test_a_folder_is_made_with_its_parents_and_kept_to_one_companion(tmp_path):
    data = tmp_path / "not/there/yet"
    with folder.locked(data), pytest.raises(folder.BusyError), folder.locked(data):
        pass
