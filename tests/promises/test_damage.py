"""A worn card. `DAMAGES=2000 make test` runs the long version."""

import json
import os
import random
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from typing import NamedTuple

import pytest

from companion.errors import StorageError
from companion.storage import caretaker, database, folder, soundness, tables, witness
from companion.storage.caretaker import FOLD_EVERY
from companion.storage.folder import DAMAGED, copies, numbered
from companion.table.shelf import Start
from companion.table.startup import open_table
from tests.storage.support import (
    as_if_killed,
    execute,
    finish_a_duel,
    records,
    stock,
    stock_the_box,
    until,
)
from tests.support.games import GAMES
from tests.support.process import CODE, Running
from tests.support.programs import ROOT
from tests.support.rig import TABLE, Rig
from tests.support.scripts import OWN_BOARD

DAMAGES = int(os.environ.get("DAMAGES", 60))  # to each file of each folder
MAIN, LOG = database.FILE_NAME, f"{database.FILE_NAME}-wal"
SECTOR = 512


class Killed(NamedTuple):
    folder: object
    records: dict
    stock: tuple
    copied: int  # the last game that the caretaker had time for


def evening(root, tended):
    """Four games with a kill after each. The caretaker has time for the first so many."""
    data = root / "0"
    for number in range(1, 5):
        with Rig(data) as rig:
            if number == 1:
                stock_the_box(rig)
            finish_a_duel(rig)
            if number <= tended:
                rig.opened.caretaker.tend()
            data = as_if_killed(rig, root / str(number))
            killed = Killed(data, records(rig.table), stock(rig.table), tended)
    return killed


@pytest.fixture(scope="module", params=[0, 3], ids=["all in the log", "tended"])
def killed(request, tmp_path_factory):
    return evening(tmp_path_factory.mktemp("evening"), request.param)


def spoil(path, rng):
    """Gives what it did."""
    data = bytearray(path.read_bytes())
    how = rng.choice(["zeros", "noise", "noise", "ones", "stray", "bit", "cut", "cut", "missing"])
    at = rng.randrange(0, len(data), SECTOR) if rng.random() < 0.9 else 0
    size = min(len(data) - at, SECTOR * rng.choice([1, 1, 1, 8, 64]))
    if how == "missing":
        path.unlink()
        return how
    if how == "cut":
        del data[at + rng.choice([0, 100]) :]
    elif how == "bit":
        data[at + rng.randrange(size)] ^= 1 << rng.randrange(8)
    else:
        stray = data[rng.randrange(0, len(data) - size + 1, SECTOR) :][:size]
        fills = {"zeros": bytes(size), "ones": b"\xff" * size, "stray": stray}
        data[at : at + size] = fills.get(how) or rng.randbytes(size)
    path.write_bytes(data)
    return f"{how} at {at}+{size}"


def forget_the_witness(data):
    for path in witness.files(data):
        path.unlink()


def told_lost(report):
    whole = re.search(r"Lost whole: games? ([\d, ]+)", report)
    in_part = re.findall(r"Game (\d+) \([^)]*\) stops", report)
    return {int(each) for each in (*(whole[1].split(",") if whole else ()), *in_part)}


def reopen(killed, data):
    """Gives the games that are not as they were, and the report."""
    with open_table(data, GAMES, code=CODE) as opened:
        table = opened.table
        report, found = table.view().notice.text if table.view().notice else "", records(table)
        harmed = {id_ for id_, record in killed.records.items() if found.get(id_) != record}
        listed = {game.id for game in table.history.games() if game.winner}
        assert listed >= killed.records.keys() - harmed
        assert stock(table) == killed.stock or "may lack their latest changes" in report
        table.do(TABLE, Start("duel"))
    return harmed, report


@pytest.mark.parametrize("name", [MAIN, LOG])
def test_harm_to_the_database_or_its_log_loses_nothing(killed, name, tmp_path):
    rng, mended = random.Random(name), 0
    for _ in range(DAMAGES):
        data = shutil.copytree(killed.folder, tmp_path / "data")
        print(spoil(data / name, rng))
        harmed, report = reopen(killed, data)
        assert not harmed and "may lack" not in report, report
        assert not report or "No play was lost" in report
        mended += bool(report)
        shutil.rmtree(data)
    assert mended >= DAMAGES / 10


def test_harm_to_the_other_files_loses_nothing(killed, tmp_path):
    rng = random.Random(1)
    others = sorted({path.name for path in killed.folder.iterdir()} - {MAIN, LOG})
    for number, name in enumerate(others * 6):
        data = shutil.copytree(killed.folder, tmp_path / str(number))
        print(name, spoil(data / name, rng))
        assert reopen(killed, data) == (set(), "")


def test_without_the_witness_it_says_that_it_cannot_tell_what_is_lost(killed, tmp_path):
    data = shutil.copytree(killed.folder, tmp_path / "data")
    for name in (MAIN, LOG):
        (data / name).write_bytes(b"x" * 5000)
    forget_the_witness(data)
    harmed, report = reopen(killed, data)
    assert harmed == set(range(killed.copied + 1, 5))
    assert "could be read, and any later play is lost" in report
    assert (data / "damaged-1.sqlite3").read_bytes() == b"x" * 5000


def test_the_running_companion_moves_a_finished_game_out_of_the_log(tmp_path):
    data, record = tmp_path / "data", ROOT / "tests/records/duel-own-knockout.json"
    with Running(data, "--build", "phones") as server:
        server.api("import", json.loads(record.read_text()), server.join("table"))
        until(lambda: any(map(has_a_winner, copies(data))))
        server.process.kill()
    assert has_a_winner(data / MAIN)


def test_the_end_of_even_a_short_game_wakes_the_caretaker(rig):
    with rig.opened.caretaker.tending():
        until(lambda: copies(rig.folder))
        finish_a_duel(rig)
        assert rig.table.view().version < FOLD_EVERY
        until(lambda: any(map(has_a_winner, copies(rig.folder))))


def has_a_winner(path):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as saved,
    ):
        return bool(saved.execute("SELECT 1 FROM games WHERE winner NOT NULL").fetchone())
    return False


def test_only_a_few_copies_are_kept(rig):
    for _ in range(5):
        finish_a_duel(rig)
        rig.opened.caretaker.tend()
    assert [path.stem for path in copies(rig.folder)] == ["copy-5", "copy-4"]


def test_mending_keeps_a_shelved_games_secret(rig, tmp_path):
    rig.start("duel", f"{OWN_BOARD} gandalf=3/0")
    rig.opened.caretaker.tend()
    rig.start("finale")
    (as_if_killed(rig, tmp_path / "killed") / LOG).unlink()
    forget_the_witness(tmp_path / "killed")
    (tmp_path / "killed" / MAIN).unlink()
    with Rig(tmp_path / "killed") as again:
        again.start("finale")
        assert b"attack" not in again.table.history.record(1).partition(b"entries")[2]


BAD_JSON = "UPDATE events SET event = '{\"type\": ' WHERE game_id = 1 AND event LIKE '%Corrected%'"


@pytest.mark.parametrize("copied", [False, True])
def test_bad_json_in_an_old_game_is_mended_as_the_table_opens(tmp_path, copied):
    killed = evening(tmp_path, tended=3 * copied)
    execute(killed.folder / MAIN, BAD_JSON)
    harmed, report = reopen(killed, killed.folder)
    assert harmed == told_lost(report) == set()
    assert reopen(killed, killed.folder)[0] == harmed
    assert len(numbered(killed.folder, DAMAGED)) == 1


def test_damage_that_is_met_in_play_is_mended_with_no_help(rig):
    finish_a_duel(rig)
    rig.start("duel", f"{OWN_BOARD} gandalf=3/0")
    rig.opened.caretaker.tend()
    execute(rig.folder / MAIN, BAD_JSON)
    with pytest.raises(StorageError, match="being mended"):
        rig.table.history.record(1)
    rig.opened.caretaker.tend()
    assert rig.opened.must_reopen
    rig.restart()
    assert "No play was lost" in rig.table.view().notice.text
    assert rig.table.history.told(1).game.winner == "gandalf"
    assert ("gandalf", "defence") in rig.waiting


def test_a_large_file_is_checked_while_play_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(soundness, "CHECKED_BYTES", 0)
    monkeypatch.setattr(soundness, "FEW_ROWS", 9)
    killed = evening(tmp_path, tended=3)
    execute(killed.folder / MAIN, BAD_JSON)
    with Rig(killed.folder) as rig:
        assert not rig.table.view().notice
        rig.opened.caretaker.tend()
        assert rig.opened.must_reopen
    assert reopen(killed, killed.folder)[0] == set()


@pytest.mark.parametrize("key", ["code", "current", "time", "switched", "presets", "reports"])
def test_a_setting_that_makes_no_sense_cannot_stop_the_table(tmp_path, key):
    with Rig(tmp_path) as rig:
        finish_a_duel(rig)
        rig.opened.journal.set(key, {"what": 5})
    with open_table(tmp_path, GAMES) as opened:
        assert "may lack their latest changes" in opened.table.view().notice.text
        assert opened.table.history.games()[0].winner


def test_the_last_releases_folder_is_mended_too(tmp_path):
    released, rng = ROOT / "tests/released/0.1.0" / MAIN, random.Random(2)

    def opened(data):
        with open_table(data, GAMES) as opened:
            history, notice = opened.table.history, opened.table.view().notice
            stories = {game.id: history.told(game.id).story for game in history.games()}
            return stories, notice

    def copy(name):
        (tmp_path / name).mkdir()
        return shutil.copyfile(released, tmp_path / name / MAIN)

    whole, _ = opened(copy("whole").parent)
    for number in range(12):
        with copy(str(number)).open("r+b") as file:
            file.seek(rng.randrange(0, released.stat().st_size, SECTOR))
            file.write(rng.randbytes(SECTOR))
        stories, notice = opened(tmp_path / str(number))
        assert stories == whole or "damaged" in notice.text


def test_harm_to_the_database_and_the_witness_at_once_is_told_truly(killed, tmp_path):
    rng = random.Random(3)
    for _ in range(DAMAGES // 2):
        data = shutil.copytree(killed.folder, tmp_path / "data")
        print(spoil(data / rng.choice([MAIN, LOG]), rng), spoil(witness.files(data)[0], rng))
        with open_table(data, GAMES, code=CODE) as opened:
            report, found = "".join(opened.backups.reports), records(opened.table)
        harmed = {id_ for id_, record in killed.records.items() if found.get(id_) != record}
        assert all(id_ > killed.copied for id_ in harmed), report
        # What is gone from the end of both files has left no trace.
        untold = harmed - told_lost(report)
        assert all(id_ >= max(found, default=0) for id_ in untold), report
        shutil.rmtree(data)


def test_the_file_itself_fills_a_gap_in_the_witness(tmp_path):
    killed = evening(tmp_path, tended=0)
    execute(killed.folder / MAIN, BAD_JSON)
    (path,) = witness.files(killed.folder)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2] + bytes(9000) + whole[len(whole) // 2 + 9000 :])
    harmed, report = reopen(killed, killed.folder)
    assert not harmed and "No play was lost" in report


def contents(data):
    with closing(database.look(data / MAIN)) as saved:
        return {table: set(tables.rows(saved, table)) for table in tables.names(saved)}


def test_a_flipped_bit_in_any_table_index_or_the_header_is_mended(tmp_path):
    with Rig(whole := tmp_path / "whole") as rig:
        stock_the_box(rig)
        rig.opened.access.join(rig.opened.access.code, "table")
        finish_a_duel(rig)
    execute(whole / MAIN, "VACUUM")  # so that no page has a gap
    stored, image, rng = contents(whole), (whole / MAIN).read_bytes(), random.Random(4)
    with closing(database.look(whole / MAIN)) as saved:
        roots = saved.execute("SELECT rootpage FROM sqlite_master").fetchall()
    # A page is filled from its end, so these bytes are in the rows of every table and index.
    in_rows = [page * 4096 - rng.randint(1, 4) for (page,) in roots for _ in range(3)]
    in_rows.append(image.index(b"revision INTEGER"))
    noticed = 0
    for at in (*in_rows, *range(14, 100), 63, 63, 63, 18, 18):
        data, flipped = shutil.copytree(whole, tmp_path / "data"), bytearray(image)
        flipped[at] ^= 1 << rng.randrange(8)
        (data / MAIN).write_bytes(flipped)
        print(at, flipped[at])
        with open_table(data, GAMES, code=CODE) as opened:
            noticed += bool(opened.backups.reports) and at > 100
            assert not opened.table.view().trouble
        for table, rows in contents(data).items():
            assert {row[0] for row in stored[table] - rows} <= {"question ids", "reports"}
        shutil.rmtree(data)
    assert noticed >= len(in_rows) - 2  # since SQLite has two ways to write some values


@pytest.mark.parametrize("witnessed", [False, True])
def test_a_torn_last_commit_raises_no_alarm(rig, tmp_path, witnessed):
    rig.start("duel", OWN_BOARD)
    before = as_if_killed(rig, tmp_path / "before")
    rig.play("gandalf=3/0")
    old, new = (before / LOG).read_bytes(), (rig.folder / LOG).read_bytes()
    blocks, rng = range(len(old) // 4096 * 4096, len(new), 4096), random.Random(5)
    for number in range(12):
        data = shutil.copytree(rig.folder if witnessed else before, tmp_path / str(number))
        torn = bytearray(new)
        for at in rng.sample(blocks, rng.randint(1, 2)):
            torn[at : at + 4096] = old[at : at + 4096].ljust(4096, b"\0")
        (data / LOG).write_bytes(torn)
        with Rig(data) as again:
            assert not again.opened.backups.reports
            assert ("gandalf", "defence" if witnessed else "attack") in again.waiting
        assert soundness.of_folder(data)


def test_a_bad_bit_in_the_live_game_of_a_large_file_leaves_it_on_the_table(tmp_path, monkeypatch):
    monkeypatch.setattr(soundness, "CHECKED_BYTES", 0)
    monkeypatch.setattr(soundness, "FEW_ROWS", 0)
    with Rig(tmp_path) as rig:
        rig.start("duel", f"{OWN_BOARD} gandalf=3/0")
    (tmp_path / MAIN).write_bytes((tmp_path / MAIN).read_bytes().replace(b'"3/0"', b'"7/0"', 1))
    with Rig(tmp_path) as rig:
        assert "No play was lost" in rig.table.view().notice.text
        assert ("gandalf", "defence") in rig.waiting


def test_a_loss_is_told_at_each_start_until_play_goes_on(tmp_path):
    killed = evening(tmp_path, tended=3)
    execute(killed.folder / MAIN, "DELETE FROM events WHERE game_id = 4")
    forget_the_witness(killed.folder)
    with Rig(killed.folder) as rig:
        rig.opened.caretaker.tend()
        rig.restart()
        assert "Lost whole: game 4" in rig.table.view().notice.text
        rig.start("duel")
        rig.opened.caretaker.tend()
        rig.restart()
        assert not rig.table.view().notice
        assert "Lost whole: game 4" in rig.opened.backups.reports[0]


def test_copies_grow_rarer_and_the_witness_reaches_back_to_the_oldest(rig, tmp_path, monkeypatch):
    monkeypatch.setattr(caretaker, "COPY_BYTES", 0)
    monkeypatch.setattr(caretaker, "COPY_BYTES_FOR_EACH_CHANGED", 2)
    monkeypatch.setattr(witness, "FILE_BYTES", 4000)
    for _ in range(30):
        finish_a_duel(rig)
        rig.opened.caretaker.tend()
    newest, _ = copies(rig.folder)
    assert 3 <= int(newest.stem[5:]) <= 12 and witness.files(rig.folder)[0].name[-3:] != "001"
    data = as_if_killed(rig, tmp_path / "killed")
    for name in (MAIN, newest.name):
        folder.delete(data / name)
    with Rig(data) as again:
        assert records(again.table) == records(rig.table)
