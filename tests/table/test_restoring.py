"""A backup is restored, or handed out with its secrets, only once the table itself agrees."""

import io

import pytest

from companion.storage import matches
from companion.storage.backups import Backup
from companion.storage.restores import Restore
from companion.table.people import NameSeat
from companion.table.restoring import (
    AllowBackup,
    AskForBackup,
    Confirm,
    Decline,
    DropBackup,
    Propose,
    tell_of_backups,
)
from companion.table.shelf import Shelve, Start
from tests.support.games import download
from tests.support.rig import AT_THE_MACHINE, TABLE, Caller, Person
from tests.table.support import PAD, PANEL, SEALED, changes_nothing, notice, refusal

GONE = "Stale: That backup is no longer waiting; look again."
NOT_HERE = "Forbidden: Agree to it on the main panel, or on the machine itself."
AT_A_TERMINAL = "A backup with this game's secrets was made at the machine itself."


def remarks(rig, game_id):
    return [(a.text, a.lasting) for a in matches.load(rig.opened.journal, game_id).asides]


def test_every_step_is_the_hosts(rig, tmp_path):
    first = [Propose(Restore("a", "")), AskForBackup(Backup(tmp_path / "a", ()))]
    for command in (*first, Decline("a"), Confirm("a"), AllowBackup("a"), DropBackup("a")):
        assert refusal(rig, command, PAD).startswith("Forbidden: That is for the host")


def test_only_the_backup_on_offer_can_be_declined_or_confirmed(rig):
    assert refusal(rig, Decline("m")) == GONE
    rig.do(Propose(Restore("mm", "1 game")))
    for command in (Decline("a"), Decline("z"), Confirm("a"), Confirm("z")):
        assert refusal(rig, command, PANEL) == GONE
    for caller in (TABLE, Caller(Person("pad", "left"), is_host=True)):
        assert refusal(rig, Confirm("mm"), caller) == NOT_HERE
    assert not rig.opened.must_reopen
    assert rig.do(Decline("".join("mm"))).restore is None


def test_nothing_changes_between_a_confirmed_restore_and_the_reopening(rig):
    restore = rig.opened.backups.offer(io.BytesIO(download(rig)))
    rig.do(Propose(restore))
    rig.do(Start("duel"), key="start")
    rig.do(Confirm(restore.id), PANEL, key="yes")
    assert rig.opened.must_reopen
    assert refusal(rig, Shelve()) == (
        "Stale: A backup is being restored; wait a moment, then look again."
    )
    rig.restart()
    rig.do(Confirm(restore.id), PANEL, key="yes")
    assert rig.do(Start("duel"), key="start").game_id is None


def test_a_second_request_for_a_backup_deletes_the_first_and_names_its_taker(rig, tmp_path):
    first, second = Backup(tmp_path / "b1", (1,)), Backup(tmp_path / "b2", (1,))
    first.path.touch()
    assert refusal(rig, DropBackup("b1")) == GONE
    assert rig.do(AskForBackup(first)).backup.taker == "The host's phone"
    rig.do(NameSeat(name="Ann"))
    for _ in range(2):
        backup = rig.do(AskForBackup(second)).backup
    assert (backup.taker, backup.by, first.path.exists()) == ("Ann", TABLE.who, False)
    assert refusal(rig, DropBackup("b1")) == refusal(rig, AllowBackup("b3"), PANEL) == GONE
    assert rig.do(DropBackup("b2")).backup is None
    first.path.touch()
    rig.do(AskForBackup(first))
    rig.do(DropBackup("b1"))
    assert not first.path.exists()


@pytest.mark.parametrize("agreer", [PANEL, AT_THE_MACHINE])
def test_an_allowed_backup_is_told_of_for_good_in_each_game_with_a_secret(rig, agreer):
    for script in (SEALED, "table=own", SEALED):
        rig.start("duel", script)
    backup = rig.opened.backups.prepare()
    rig.do(AskForBackup(backup))
    assert refusal(rig, AllowBackup(backup.id)) == NOT_HERE
    line = "The host's phone took a backup with this game's secrets."
    assert rig.do(AllowBackup(backup.id), agreer).backup.line == notice(rig) == line
    assert changes_nothing(rig, AllowBackup(backup.id), agreer)
    assert [remarks(rig, each) for each in (1, 2, 3)] == [[(line, True)], [], [(line, True)]]


def test_a_terminals_note_is_told_once_in_each_game_that_it_names_and_then_deleted(rig):
    def leave(text):
        note = rig.folder / "secrets-taken-1.json"
        note.write_text(text)
        tell_of_backups(rig.table, rig.opened.journal)
        assert not note.exists()

    for _ in range(3):
        rig.start("duel", seated=False)
    rig.resume(2)
    version = rig.inside.version
    leave("torn")
    leave("[1, 3, 7]")
    assert (rig.inside.version, notice(rig)) == (version + 1, "Resumed: Wizards' Duel.")
    assert (remarks(rig, 2), list(rig.opened.journal.events(7))) == ([], [])
    leave("[1, 2]")
    leave("[2]")
    assert notice(rig) == AT_A_TERMINAL
    assert [remarks(rig, each) for each in (1, 2, 3)] == [[(AT_A_TERMINAL, True)]] * 3


def test_a_note_stays_while_it_cannot_be_read_or_saved(rig):
    rig.do(Propose(Restore("a", "", confirmed=True)))
    (rig.folder / "secrets-taken-1.json").write_text("[1]")
    (rig.folder / "secrets-taken-2.json").mkdir()
    tell_of_backups(rig.table, rig.opened.journal)
    assert len(list(rig.folder.glob("secrets-taken-*"))) == 2
