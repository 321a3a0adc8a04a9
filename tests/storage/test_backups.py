"""What a backup brings back, from a phone and from the command line."""

import gzip
import itertools
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from companion.errors import MalformedError
from companion.games.tracker.commands import Add, Call, Muster
from companion.games.tracker.documents.armies import Model
from companion.storage import backups, database, folder, packing, restores, seal
from companion.storage.journal import Journal
from companion.table.answers import SHOW_ALL
from companion.table.clock import CountDown
from companion.table.dice import RollDice
from companion.table.people import NameSeat, SeatComputer
from companion.table.presets import MakeUsual
from companion.table.set_up import FillSheet
from companion.table.shelf import Start
from companion.table.startup import open_table
from tests.games.tracker.table import file_of
from tests.storage.support import OURS, as_if_killed, finish_a_duel, records, stock, stock_the_box
from tests.support import scripts
from tests.support.games import GAMES, back_up, download
from tests.support.process import Running, companion
from tests.support.programs import ROOT
from tests.support.rig import TABLE, Rig
from tests.table.undo.test_amends import QUIET_TURN, entry_of

VOTERS = ("p1", "p2", "p3")


def a_season(rig):
    """Something of everything, with no secret left open. A clock is running at the end."""
    stock_the_box(rig)
    rig.do(MakeUsual("duel", {"wounds": 12}))
    finish_a_duel(rig, turns=2)
    rig.do(NameSeat("gandalf", "Łucja"))
    rig.rematch()
    rig.free("saruman")
    rig.start("duel", "table=tracked", seated=False)
    rig.do(SeatComputer("saruman", "easy"))
    rig.correct("wizards.gandalf.wounds_left", 0)
    rig.do(SHOW_ALL)
    rig.start("finale", "table=cards table=2 table=heroes hero1=no")
    for answers in ({"hero": "thalin"}, {"strength": 7}):
        rig.do(FillSheet("hero1", answers))
    rig.start("tracker", rules=file_of("skirmish"))
    rig.do(Muster((Model("Captain"),), seat="p1"))
    rig.start("tracker", "table=3", file_of("toolbox"))
    rig.do(Add("players.p1.score", 4))
    rig.wait(5)
    rig.do(RollDice("2d6"))
    rig.do(Call("vote", VOTERS))
    rig.play("p1=No p2=Yes p3=No")
    rig.start("tracker", rules=file_of("wargame"))
    rig.do(CountDown(600))
    rig.wait(30)
    rig.table.note_the_time()


def all_that_shows(rig):
    table, view = rig.table, rig.table.view(TABLE)
    history = table.history
    return {
        "games": [history.told(game.id).story for game in history.games()],
        "listed": [(game.id, game.people, game.summary, game.started) for game in history.games()],
        "records": records(table),
        "people": (history.careers(), rig.inside.names),
        "stock": (stock(table), table.offers.rules(GAMES.find("duel"))),
        "table": (view.game_id, view.state, view.waiting, view.orders),
        "clocks": view.timers(rig.now),
    }


def restored(backup, data):
    data.parent.mkdir(exist_ok=True)
    (file := data.with_suffix(".backup")).write_bytes(backup)
    restores.restore(data, file, GAMES)
    return Rig(data)


def from_a_phone(rig):
    return download(rig)


def from_the_machine(rig):
    """Of a copy, since SQLite's locks would not keep this process from itself."""
    killed = as_if_killed(rig, rig.folder.with_name("killed"))
    back_up(killed, GAMES, file := rig.folder.with_name("whole"))
    return file.read_bytes()


both_kinds = pytest.mark.parametrize("backup_of", [from_a_phone, from_the_machine])


@both_kinds
def test_everything_comes_back(rig, tmp_path, backup_of):
    a_season(rig)
    before = all_that_shows(rig)
    assert before["clocks"].countdown == 570
    with restored(backup_of(rig), tmp_path / "new") as new:
        assert all_that_shows(new) == before
        for game in new.table.history.games():
            new.resume(game.id)


@both_kinds
def test_a_backup_has_the_sealed_choices_and_the_redo(rig, tmp_path, backup_of):
    rig.start("finale", scripts.finale("eleanor", skills=["crossbow-shot"]) + " hero1=hide")
    rig.undo()
    with restored(backup_of(rig), as_if_killed(rig, tmp_path / "the same box")) as new:
        new.redo()
        held = new.table.view(new.phone("hero1")).secrets
        assert {each.option.value for each in held} == {"crossbow-shot", "hide"}


def test_a_phones_backup_has_no_code_token_or_seed(rig):
    access = rig.opened.access
    rig.start("duel", scripts.OWN_BOARD)
    phone = access.caller(access.join(access.code, "table")).who
    salt, plain = rig.opened.journal.setting("token salt"), gzip.decompress(from_a_phone(rig))
    assert b"palantir" in plain
    for private in (access.code, salt, phone.id, rig.inside.match.setup.seed):
        assert private.encode() not in plain


@both_kinds
def test_a_tracker_in_the_folder_comes_back_once(rig, tmp_path, backup_of):
    (rig.folder / "trackers").mkdir()
    (rig.folder / "trackers/club night.toml").write_text(OURS)
    backup = backup_of(rig)
    shutil.copytree(rig.folder / "trackers", tmp_path / "same/trackers")
    for name, origin in (("new", "saved"), ("same", "folder")):
        with restored(backup, tmp_path / name) as new:
            trackers, troubles = new.table.offers.library.contents()
            assert (trackers["club-night"].origin, troubles) == (origin, [])
            new.do(Start("club-night"))


@pytest.mark.parametrize("upgraded", [False, True])
def test_the_last_releases_games_come_back(tmp_path, upgraded):
    old = shutil.copytree(ROOT / "tests/released/0.1.0/evening-finale", tmp_path / "old")
    with Rig(shutil.copytree(old, tmp_path / "opened")) as rig:
        wanted = records(rig.table)
    back_up(tmp_path / "opened" if upgraded else old, GAMES, tmp_path / "file")
    with restored((tmp_path / "file").read_bytes(), tmp_path / "new") as new:
        assert records(new.table) == wanted


def another_programs(_):
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("CREATE TABLE recipes (name)")
        return other.serialize()


def with_a_setting(backup, key, value):
    with closing(sqlite3.connect(":memory:")) as saved:
        saved.deserialize(gzip.decompress(backup))
        Journal(saved).set(key, value)
        with saved:
            seal.afresh(saved)
        return gzip.compress(saved.serialize())


SPOILT = {
    "a flipped bit": (
        lambda good: gzip.compress(gzip.decompress(good).replace(b"gandalf", b"gandalg", 1)),
        "damaged or cut short",
    ),
    "empty": (lambda _: b"", "not a Table Companion backup"),
    "a record": (lambda _: b'{"format": 1}', "not a Table Companion backup"),
    "another database": (another_programs, "not a Table Companion backup"),
    "cut": (lambda good: good[:-20], "damaged or cut short"),
    "changed": (lambda good: good[:200] + b"oops" + good[204:], "damaged or cut short"),
    "nonsense": (lambda good: with_a_setting(good, "presets", 5), "cannot be read"),
    "no such game": (lambda good: with_a_setting(good, "current", 9), "cannot be read"),
}


@pytest.mark.parametrize("kind", SPOILT)
def test_a_bad_backup_is_refused_and_nothing_changes(tmp_path, kind):
    spoil, complaint = SPOILT[kind]
    with Rig(data := tmp_path / "data") as rig:
        finish_a_duel(rig)
        (tmp_path / "file").write_bytes(spoil(from_a_phone(rig)))
    before = {path: path.read_bytes() for path in data.iterdir()}
    with pytest.raises(MalformedError, match=complaint):
        restores.restore(data, tmp_path / "file", GAMES)
    assert {path: path.read_bytes() for path in data.iterdir()} == before


def test_a_damaged_folder_is_backed_up_as_far_as_it_reads(rig, tmp_path):
    finish_a_duel(rig)
    rig.opened.caretaker.tend()
    for path in as_if_killed(rig, tmp_path / "killed").glob(f"{database.FILE_NAME}*"):
        path.write_bytes(b"oops")
    saved = back_up(tmp_path / "killed", GAMES, tmp_path / "file")
    assert saved.holds == "1 game" and "No play was lost" in saved.losses


@pytest.mark.parametrize("renames", range(7))
def test_a_plug_pulled_in_a_restore_leaves_the_old_games_or_the_new(
    rig, tmp_path, monkeypatch, renames
):
    finish_a_duel(rig)
    (tmp_path / "file").write_bytes(from_a_phone(rig))
    finish_a_duel(rig)
    data = as_if_killed(rig, tmp_path / "killed")
    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        done = itertools.count()
        for name in ("rename", "replace"):
            patch.setattr(os, name, stopping(getattr(os, name), lambda: next(done) == renames))
        restores.restore(data, tmp_path / "file", GAMES)
    is_staged = renames > 1
    with open_table(data, GAMES) as opened:
        assert len(opened.table.history.games()) == (1 if is_staged else 2)
    if is_staged:
        (aside,) = folder.numbered(data, folder.BEFORE_RESTORE)
        assert restores.restore(data, aside, GAMES).holds == "2 games"


def stopping(real, is_time):
    def call(*arguments):
        if is_time():
            raise KeyboardInterrupt
        real(*arguments)

    return call


def test_the_commands_back_up_a_running_table_and_restore_over_a_crashed_one(tmp_path):
    data, file = tmp_path / "data", tmp_path / "games.backup"
    with Running(data, "--build", "phones") as server:
        token = server.join("table")
        server.api("games", {"game": "duel", "rules": {"wounds": 5}}, token)
        assert companion("backup", file, "--data", data).returncode == 0
        server.api("games", {"game": "finale"}, token)
        refused = companion("restore", file, "--data", data)
        assert refused.returncode == 1 and "stop it first" in refused.stderr
        server.process.kill()
    said = companion("restore", file, "--data", data).stdout
    with Rig(data) as rig:
        assert rig.state.wizards["gandalf"].wounds_left == 5
    restores.restore(data, Path(said.split()[-1]), GAMES)
    with Rig(data) as rig:
        assert rig.state.game == "finale"


@pytest.mark.parametrize("name", ["folder/..", "folder", "pipe"])
def test_a_backup_takes_the_place_of_nothing_but_a_file(tmp_path, name):
    with Rig(data := tmp_path / "data") as rig:
        finish_a_duel(rig)
    (tmp_path / "folder").mkdir()
    os.mkfifo(tmp_path / "pipe")
    refused = companion("backup", tmp_path / name, "--data", data)
    assert refused.returncode == 1
    assert refused.stderr.endswith("is not a backup; choose another name.\n")


def test_a_backup_takes_the_place_of_an_earlier_one_or_an_empty_file_and_no_other(rig, tmp_path):
    file = tmp_path / "games.backup"
    assert packing.may_replace(file) and not packing.may_replace(tmp_path)
    for held, may in (
        (b"", True),
        (download(rig), True),
        (gzip.compress(b"Notes"), False),
        (b"Notes", False),
    ):
        file.write_bytes(held)
        assert packing.may_replace(file) is may


def told(rig, game_id=1):
    return [line for line in rig.table.history.told(game_id).story if "backup" in line]


@both_kinds
def test_play_that_a_swap_has_set_aside_comes_back(rig, tmp_path, backup_of):
    rig.start("duel", "table=own")
    for _ in range(3):
        rig.play(f"{rig.state.priority}=neither {QUIET_TURN}")
    rig.amend(entry_of(rig, "saruman", "attack"), "2/1")
    before = rig.inside.match.timeline.held
    with restored(backup_of(rig), tmp_path / "new") as new:
        assert before and new.inside.match.timeline.held == before


@pytest.mark.parametrize("then", [lambda rig: None, Rig.undo, lambda rig: rig.take_back("gandalf")])
def test_a_terminals_backup_of_a_secret_is_told_for_good(rig, tmp_path, then):
    finish_a_duel(rig)
    rig.start("duel", f"{scripts.OWN_BOARD} gandalf=3/0")
    then(rig)
    rig.start("finale")
    for _ in range(2):
        assert back_up(rig.folder, GAMES, tmp_path / "file").with_secrets == 1
        rig.opened.caretaker.tend()
    assert (told(rig, 1), told(rig, 2)) == ([], [backups.AT_A_TERMINAL])
    with restored((tmp_path / "file").read_bytes(), tmp_path / "new") as new:
        assert told(new, 2) == [backups.AT_A_TERMINAL]


def test_a_vote_that_was_never_counted_is_not_falsely_counted_after_a_restore(rig, tmp_path):
    rig.start("tracker", "table=3", file_of("toolbox"))
    rig.do(Call("vote", VOTERS))
    rig.play("p1=No p2=No")
    rig.correct("winner", "p3")
    with restored(from_the_machine(rig), tmp_path / "new") as new:
        new.undo()
        new.play(" ".join(f"{seat}=No" for seat, _ in new.waiting))
        assert new.state.revealed.totals["No"] == 3


def test_no_backup_foretells_the_dice_even_once_it_is_restored(rig, tmp_path):
    rig.start("duel", scripts.OWN_BOARD)
    backup = from_a_phone(rig)
    with restored(backup, tmp_path / "new") as new:
        assert new.inside.match.setup.seed.encode() not in gzip.decompress(backup)


def test_a_game_with_a_wrong_date_does_not_name_later_backups(rig):
    for game_id, day in enumerate(("2046-01-01", "2026-05-02"), start=1):
        finish_a_duel(rig)
        rig.opened.journal.run("UPDATE games SET started = ? WHERE id = ?", (day, game_id))
    assert rig.opened.backups.file_name() == "table-companion-2026-05-02.backup"


def test_a_file_that_inflates_too_far_is_refused_before_any_of_it_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "LARGEST", 4 * folder.MIB)
    monkeypatch.setattr(shutil, "copyfileobj", None)
    (tmp_path / "file").write_bytes(gzip.compress(b"SQLite format 3\0" + bytes(9 * folder.MIB)))
    with pytest.raises(MalformedError, match="over 4 MiB"):
        restores.restore(tmp_path / "data", tmp_path / "file", GAMES)
