"""When History's account of a game is worked out, and when it is kept."""

import threading

import pytest
from msgspec.structs import replace

from companion.engine import events
from companion.errors import StorageError
from companion.games.tracker.commands import Add
from companion.storage import index, matches
from companion.storage.restores import Restore
from companion.table.restoring import Propose
from companion.table.shelf import Shelve
from tests.table.support import GOLD


def kept(rig):
    return [id_ for id_ in (1, 2, 3) if matches.is_recounted(rig.opened.journal, id_)]


def accounts(rig, game_id):
    return sum("Recounted" in event for *_, event in rig.opened.journal.events(game_id))


@pytest.fixture
def archive(rig):
    """Three games under way, with the second on the table."""
    for gold in (1, 2, 3):
        rig.start("tracker", rules=GOLD, seated=False)
        rig.do(Add("players.p1.gold", gold))
    rig.resume(2)
    return rig.table.history.archive


def test_an_account_is_kept_once_and_of_a_game_in_play_only_if_asked(rig, archive):
    version = rig.inside.version
    assert archive.recounted(2)[2] is archive.recounted(2)[2]
    for _ in range(2):
        archive.keep_accounts([1, 2, 3])
        archive.recounted(1)
    assert (kept(rig), accounts(rig, 1), rig.inside.match.account) == ([1, 3], 1, None)
    archive.keep_accounts([2], even_in_play=True)
    assert (kept(rig), rig.inside.match.account.moves) == ([1, 2, 3], 1)
    assert rig.inside.version == rig.opened.journal.version() == version


def test_an_account_that_play_has_left_behind_is_made_again(rig, archive):
    archive.recounted(2, even_in_play=True)
    for moves in (2, 3):
        rig.do(Add("players.p1.gold", 1))
        assert len(archive.recounted(2)[2].story) == moves
    assert accounts(rig, 2) == 1
    rig.correct("winner", "p1")
    archive.keep_accounts([2])
    assert (accounts(rig, 2), rig.inside.match.account.moves) == (2, 4)


def test_an_account_is_dropped_if_the_game_has_moved_on_or_a_restore_waits(rig, archive):
    match, account = rig.inside.match, events.Recounted(1, b"")
    revision = matches.revision(rig.opened.journal, 2)
    for other in (revision - 1, revision + 1):
        rig.table.keep_account(match, other, account, match.summary)
    rig.do(Propose(Restore("a", "")))
    rig.table.keep_account(match, revision, account, match.summary)
    assert kept(rig) == []


def test_a_summary_is_stored_with_an_account_only_if_it_is_new(rig, archive):
    journal, match, account = rig.opened.journal, rig.inside.match, events.Recounted(1, b"")
    revision = matches.revision(journal, 2)
    rig.table.keep_account(match, revision, account, replace(match.summary))
    assert "Recounted" in journal.last_event(2)[1]
    summary = replace(match.summary, scores={"p1": 2})
    rig.table.keep_account(match, matches.revision(journal, 2), account, summary)
    assert matches.load(journal, 2).summary == rig.inside.match.summary == summary
    assert index.page(journal, None, True)[1].summary == summary


def test_a_shelved_game_is_read_again_only_once_it_has_changed(rig, archive):
    assert archive.match(1)[0] is archive.match(1)[0]
    assert [archive.match(id_)[0].id for id_ in (3, 2, 1)] == [3, 2, 1]
    rig.resume(1)
    rig.do(Add("players.p1.gold", 1))
    rig.do(Shelve())
    assert len(archive.match(1)[0].moves) == 2


def test_a_game_that_the_rules_cannot_follow_is_tried_once_and_told_in_brief(
    rig, archive, monkeypatch
):
    tries = []
    monkeypatch.setattr(matches, "replayed", lambda match, *_, **__: tries.append(match.id))
    for _ in range(2):
        told = rig.table.history.told(1)
    assert (tries, told.plots, told.has_whole_record) == ([1], [], True)
    assert told.story == ["The host: Player 1's Gold 0 +1 = 1."]


def test_a_game_that_cannot_be_read_is_logged_and_the_rest_are_kept(rig, archive, caplog):
    archive.keep_accounts([9, 1])
    assert kept(rig) == [1]
    assert caplog.messages[0].startswith("Game 9 could not be read for History: ")


def test_the_game_on_the_table_is_kept_at_closing_though_the_list_cannot_be_read(
    rig, archive, monkeypatch
):
    def page(*_, **__):
        raise StorageError("The card has gone.")

    crashes = []
    monkeypatch.setattr("threading.excepthook", crashes.append)
    monkeypatch.setattr(index, "page", page)
    with archive.keeping():
        pass
    assert (2 in kept(rig), 1 in kept(rig), crashes) == (True, False, [])


def test_every_played_game_is_found_page_by_page_and_no_untouched_one(rig, archive, monkeypatch):
    monkeypatch.setattr(index, "PAGE", 2)
    for script in ("", "table=own", "table=own", ""):
        rig.start("duel", script, seated=False)
    assert [game.id for game in archive.played()] == [6, 5, 3, 2, 1]


def test_no_game_is_read_whose_account_is_kept_or_not_yet_due(archive, monkeypatch):
    archive.keep_accounts([1])
    monkeypatch.setattr(archive, "recounted", None)
    archive.keep_accounts([1, 2])
    archive.keep_accounts([1], even_in_play=True)


def test_the_archives_thread_never_keeps_the_program_from_ending(rig):
    with rig.table.history.archive.keeping():
        assert {each.daemon for each in threading.enumerate() if each.name == "archive"} == {True}
