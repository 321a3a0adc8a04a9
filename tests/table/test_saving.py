"""A change is saved whole and once, or not at all, and is found again after a restart."""

import re
import threading

import pytest
from msgspec.structs import replace

from companion.engine import events
from companion.engine.actors import Caller, Person
from companion.errors import StorageError
from companion.games.tracker.commands import Add
from companion.storage import database, index, matches
from companion.storage.caretaker import Progress
from companion.storage.store import Store
from companion.table.clock import CountDown, PauseClock
from companion.table.draft import Command, require_unchanged, sentences
from companion.table.shelf import Flip, Import, Shelve, Start
from companion.table.sounds import SetQuiet
from companion.table.table import Receipts
from tests.support.games import GAMES
from tests.support.rig import TABLE, Rig
from tests.table.support import CHESS, GOLD, PAD, SEALED, changes_nothing, notice, refusal, win
from tests.table.test_archive import battle

ADD = Add("players.p1.gold", 1)


class Nothing(Command, frozen=True):
    def carry_out(self, draft):
        pass


def failing(error):
    def save(*_):
        raise error

    return save


def rows(rig):
    return rig.opened.journal.run("SELECT count(*) FROM events")[0][0]


def stored_events(rig, game_id=1):
    return [matches.read_event(each) for _, _, each in rig.opened.journal.events(game_id)]


def test_sentences_leave_out_what_is_empty_and_only_none_skips_a_check():
    assert sentences("", "One.", "", "Two.") == "One. Two."
    require_unchanged(None, 1, "Stale.")
    require_unchanged([1], [1], "Stale.")
    for seen in (0, 2, ""):
        with pytest.raises(Exception, match="Stale"):
            require_unchanged(seen, 1, "Stale.")


def test_each_change_is_one_version_and_is_told_once(rig):
    told = []
    rig.table.listen(lambda: told.append(rig.table.progress()))
    assert rig.table.progress() == Progress(1, None, None)
    rig.do(Start("duel"))
    before = rows(rig)
    assert changes_nothing(rig, Nothing()) and rows(rig) == before
    rig.play("table=own")
    win(rig)
    assert told == [Progress(2, 1, None), Progress(3, 1, None), Progress(4, 1, "gandalf")]
    assert rig.opened.journal.version() == 4
    for version in (3, 5):
        assert refusal(rig, Shelve(version=version)) == (
            "Stale: The game has just changed; look again, then try once more."
        )
    assert rig.do(Shelve(version=4)).notice.version == 5
    assert refusal(rig, Shelve()) == "Illegal: No game has started; the host must start one first."


def test_a_request_counts_once_for_each_caller_and_key_even_after_a_restart(rig):
    rig.start("tracker", rules=GOLD)
    for _ in range(2):
        for caller, key in [(TABLE, "a"), (TABLE, "a"), (TABLE, "b"), (rig.phone("p1"), "a")]:
            rig.do(ADD, caller, key=key)
        rig.restart()
    assert len(rig.inside.play.moves) == 3
    rig.do(Nothing(), key="idle")
    rig.restart()
    rig.do(ADD, key="idle")
    assert len(rig.inside.play.moves) == 3
    assert rig.do(Shelve(), replace(TABLE, is_host=False), key="a").game_id == 1


def test_the_latest_4000_receipts_are_remembered(rig):
    receipts = Receipts(rig.opened.journal)
    for number in range(4000):
        receipts.add(str(number))
    receipts.add(None)
    assert "0" in receipts and None not in receipts
    receipts.add("4000")
    assert [each in receipts for each in ("0", "1", "4000")] == [False, True, True]
    assert re.fullmatch("[0-9a-f]{24}", Receipts.of(TABLE, "é"))


def test_a_change_that_cannot_be_saved_is_not_made_and_may_be_sent_again(rig, monkeypatch):
    rig.start("tracker", rules=GOLD)
    version = rig.inside.version
    with monkeypatch.context() as patch:
        patch.setattr(Store, "save", failing(StorageError("The card is full.")))
        with pytest.raises(StorageError):
            rig.do(ADD, key="a")
    view = rig.table.view()
    assert (view.trouble, view.version, view.begun) == ("The card is full.", version, False)
    view = rig.do(ADD, key="a")
    assert (view.trouble, view.version, view.begun) == ("", version + 1, True)


def test_a_full_card_at_the_start_still_shows_the_game_and_says_why(rig, monkeypatch):
    rig.start("duel", SEALED)
    rig.do(CountDown(60))
    version = rig.inside.version
    monkeypatch.setattr(Store, "save", failing(StorageError("The card is full.")))
    assert rig.table.history.told(1).story
    rig.table.history.archive.keep_accounts([1], even_in_play=True)
    rig.restart()
    view = rig.table.view()
    assert (view.trouble, view.version, view.game_id) == ("The card is full.", version + 1, 1)


def test_damage_that_shows_only_on_the_first_save_is_mended(rig, monkeypatch):
    rig.start("duel", SEALED)

    def once(*_):
        monkeypatch.undo()
        raise database.DamagedError

    monkeypatch.setattr(Store, "save", once)
    rig.restart()
    assert (rig.table.view().trouble, len(rig.waiting), rig.opened.must_reopen) == ("", 2, False)


def test_a_restart_moves_the_version_on_and_keeps_the_ids_of_open_questions(rig):
    rig.start("duel", SEALED)
    version, ids = rig.inside.version, rig.inside.question_ids
    assert [len(each) for each in ids.values()] == [12, 12]
    rig.restart()
    assert (rig.inside.version, rig.inside.question_ids, notice(rig)) == (version + 1, ids, None)


@pytest.mark.parametrize("off_by", [-1, 1])
def test_question_ids_that_were_saved_with_another_version_are_not_trusted(rig, off_by):
    rig.start("duel", SEALED)
    ids = rig.inside.question_ids
    with rig.opened.journal.transaction():
        rig.opened.journal.set("question ids", (rig.inside.version + off_by, ids))
    rig.restart()
    assert not {*ids.values()} & {*rig.inside.question_ids.values()}


def test_a_question_keeps_its_id_only_while_it_is_the_same_question_of_the_same_game(rig):
    rig.start("duel", SEALED)
    old = rig.inside.question_ids
    rig.play("gandalf=both")
    assert rig.inside.question_ids == {"saruman": old["saruman"]}
    rig.start("duel")
    old = rig.inside.question_ids
    rig.do(Start("duel"))
    assert rig.inside.question_ids["table"] != old["table"]
    assert re.fullmatch("[0-9a-f]{32}", rig.inside.match.setup.seed)


def test_the_index_is_not_written_for_a_change_of_time_alone(rig):
    def listed():
        return index.page(rig.opened.journal, None, True)[0].seconds

    rig.start("tracker", rules=GOLD)
    for _ in range(2):
        rig.wait(1.23456)
        rig.do(ADD)
    assert (listed(), rig.table.history.games()[0].seconds) == (1.235, 2.47)
    rig.correct("winner", "p1")
    rig.wait(5)
    assert listed() == rig.inside.seconds(rig.now) == 2.47


@pytest.mark.parametrize(
    ("entries", "sizes"), [(100, [100]), (101, [100, 1]), (201, [100, 100, 1])]
)
def test_an_import_is_stored_a_hundred_moves_to_a_row(rig, entries, sizes):
    rig.do(Import(battle(entries, models=2)))
    played = [each for each in stored_events(rig) if isinstance(each, events.Played)]
    assert [(each.keep, len(each.added)) for each in played] == [
        *zip((0, 100, 200), sizes, strict=False)
    ]


def test_a_running_clock_loses_nothing_to_a_restart_and_a_standing_one_is_not_saved(rig):
    rig.start("tracker", rules=CHESS)
    rig.wait(7)
    rig.table.note_the_time()
    assert rig.opened.journal.setting("time") is None
    rig.do(PauseClock(False))
    rig.wait(30.25)
    rig.restart()
    assert rig.table.view().timers(rig.now).used == {"p1": 30.75}
    rig.do(PauseClock())
    rig.restart()
    assert rig.inside.seconds(rig.now) == 38.25
    rig.do(Start("tracker", CHESS))
    rig.restart()
    assert rig.inside.seconds(rig.now) == 0.5


def test_a_fault_is_shown_once_and_changes_no_version(rig):
    told = []
    rig.table.listen(lambda: told.append(rig.table.view().faults))
    for fault in (None, None, "Loose.", "".join(["Loo", "se."]), "", "Worse."):
        rig.table.report("piezo", fault)
    rig.table.report("screen", "Dark.")
    assert told == [(), ("Loose.",), (), ("Worse.",), ("Worse.", "Dark.")]
    assert rig.inside.version == 1


def test_the_table_does_not_respond_while_a_change_is_under_way(rig):
    answers = []

    def ask():
        thread = threading.Thread(target=lambda: answers.append(rig.table.responds(0)))
        thread.start()
        thread.join()

    assert rig.table.responds(0)
    ask()
    rig.table.listen(ask)
    rig.do(SetQuiet(True))
    assert answers == [True, False]


def test_a_panel_is_silenced_by_itself_or_by_the_host_and_stays_so(rig):
    def quiet():
        callers = (PAD, Caller(Person("pad", "other")), Caller())
        return [rig.table.view(each).quiet for each in callers]

    rig.do(SetQuiet(True), PAD)
    assert quiet() == [True, False, False]
    rig.do(SetQuiet(True))
    rig.do(SetQuiet(False), PAD)
    rig.restart()
    assert quiet() == [False, True, True]
    rig.do(SetQuiet(True))
    assert quiet() == [True, True, True]


def test_usual_rules_that_clash_with_a_new_rules_file_are_dropped_with_a_notice(tmp_path):
    with Rig(tmp_path) as rig:
        rig.do(Flip("finale", GAMES.find("finale").switches[0]))
        with rig.opened.journal.transaction():
            rig.opened.journal.set("switched", rig.inside.switched | {"duel": {"wounds": 0}})
        rig.restart()
        assert rig.inside.switched == {"finale": {"secret_cards": False}}
        assert notice(rig).startswith("Wizards' Duel is back to the rules file, since ")


def test_games_are_dated_once_the_date_is_known_each_by_its_own_start(rig):
    for _ in range(3):
        rig.start("duel", "table=own", seated=False)
        rig.wait(60)
    rig.table.clock.hear("2026-03-07T21:00:00+01:00")
    rig.do(Start("duel"))
    rig.do(Start("duel"))
    rig.play("table=own")
    dates = [game.started[11:16] for game in rig.table.history.games()]
    assert dates == ["21:00", "21:00", "20:59", "20:58", "20:57"]
    for game_id in range(1, 6):
        assert sum(isinstance(each, events.Dated) for each in stored_events(rig, game_id)) == 1
