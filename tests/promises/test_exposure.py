"""Deciding a game reveals nothing, Show all opens the rest, and undo cannot unsee."""

import io
import json
import sqlite3
from contextlib import closing

import pytest

from companion.engine import records
from companion.errors import IllegalError
from companion.games.tracker.commands import Add, Call
from companion.server.view_json import view_json
from companion.storage import database, restores
from companion.table.answers import SHOW_ALL
from companion.table.restoring import Confirm, Propose
from companion.table.shelf import Import
from tests.games.tracker.table import file_of
from tests.server.support import Web
from tests.support import scripts
from tests.support.games import back_up
from tests.support.rig import AT_THE_MACHINE, TABLE, Rig
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD

WOUNDS = "wizards.gandalf.wounds_left"
SEEN = "Everyone has seen Saruman's attack."
BOTH_CHOOSE = [("gandalf", "attack"), ("saruman", "attack")]
BIDDING = file_of("toolbox") | {
    "players": 3,
    "counters": {"score": {"marks": [{"at_least": 1, "say": "Gone", "out": True}]}},
    "steps": [{"name": "Bid", "pick": "bid"}, {"name": "Talk"}],
}


def record(rig, game_id=1):
    return json.loads(rig.table.history.record(game_id))["entries"]


def story(rig):
    return rig.table.history.told(1).story


@pytest.fixture
def ended(rig):
    rig.start("duel", f"{OWN_BOARD} saruman=1/2")
    rig.correct(WOUNDS, 0)
    return rig


def test_ending_a_game_keeps_its_choice_secret_and_binding(ended):
    assert len(record(ended)) == 2
    ended.rematch()
    assert len(record(ended)) == 2
    ended.resume(1)
    ended.undo()
    assert ended.waiting == [("gandalf", "attack"), ("saruman", "defence")]


def test_show_all_is_the_tables_once_and_only_when_the_game_is_over(rig):
    web = Web(rig)
    web.start("duel", f"{OWN_BOARD} saruman=1/2")
    show = {"show": "all"}
    assert web.post("/api/enter", show, "table").status_code == 400
    web.ok("correct", {"path": WOUNDS, "value": 0}, "table")
    assert "Show all" in web.get("/", "table").text
    assert web.post("/api/enter", show, "gandalf").status_code == 403
    assert web.post("/api/enter", {"show": "some"}, "table").status_code == 400
    assert web.ok("enter", show, "table")["state"]["all_shown"]
    assert web.post("/api/enter", show, "table").status_code == 400
    for page in ("/", "/table", "/history/1"):
        assert "attack was 1/2" in web.get(page).text
    assert record(rig)[2:] == [
        {"seat": "saruman", "ask": "attack", "answer": "1/2"},
        {"correct": WOUNDS, "value": 0},
        show,
    ]
    assert records.replay_record(rig.table.history.record(1), rig.games).state.all_shown


def test_show_all_is_one_press_and_comes_up_on_every_panel(rig):
    rig.start("duel", seated=False)
    table, pads = rig.panel("table"), rig.seat_pads("gandalf", "saruman")
    rig.play(f"{OWN_BOARD} saruman=1/2")
    rig.correct(WOUNDS, 0)
    table.press("Show all")
    rig.wait(4)  # for the count
    for panel in (table, *pads):
        assert "Saruman's attack was 1/2." in panel.text
    table.press("List", "OK")
    assert "Saruman wins" in table.text and "Show all" not in table.labels


def test_a_choice_that_show_all_opened_is_made_again_and_the_story_says_so_for_good(ended):
    ended.do(SHOW_ALL)
    ended.undo()
    ended.restart()
    ended.undo()
    assert ended.waiting == BOTH_CHOOSE
    assert "Everyone chooses again" in ended.table.view().notice.text
    ended.undo()
    assert SEEN in story(ended) and "1/2" not in " ".join(story(ended))
    for _ in range(3):
        ended.redo()
    assert "Saruman's attack was 1/2." in story(ended)


def test_a_choice_that_is_made_again_stays_sealed(ended):
    ended.do(SHOW_ALL)
    ended.undo()
    ended.undo()
    ended.play("saruman=1/2")
    ended.restart()
    assert ("saruman", "defence") in ended.waiting and len(record(ended)) == 2


def test_skills_stay_secret_past_the_verdict_and_outlast_being_seen(rig):
    opening = scripts.finale("eleanor", shadow=1, skills=["crossbow-shot", "ready"])
    rig.start("finale", f"{opening} hero1=crossbow-shot sauron=concentrate", {"shadow_pool": 1})
    assert rig.state.winner and "ready" not in str(record(rig))
    rig.do(SHOW_ALL)
    assert len(record(rig)) == len(rig.inside.play.moves)
    rig.undo()
    rig.undo()
    assert len(rig.table.view(rig.phone("hero1")).secrets) == 2
    assert "Everyone has seen Eleanor's skill." in story(rig)


def test_undoing_a_swap_never_brings_back_a_choice_that_was_revealed_since(rig):
    rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    rig.play(f"{rig.state.priority}=neither saruman=0/3")
    rig.amend(
        next(e.entry for e in rig.table.view(TABLE).amendable if e.given.value == "no-crush"),
        "both",
    )
    rig.play("gandalf=0/3 gandalf=no-crush saruman=no-crush")
    rig.undo()
    rig.undo()
    assert rig.waiting == BOTH_CHOOSE


def test_the_pick_of_a_player_who_went_out_stays_secret_until_show_all(rig):
    rig.start("tracker", "p1=77", BIDDING)
    rig.do(Add("players.p1.score", 1))
    rig.play("p2=5 p3=6")
    rig.do(Add("players.p1.score", -1))
    rig.play("p1=next p1=8 p2=9 p3=10")
    assert not record(rig) and b"77" not in view_json(rig.table.view(TABLE)).replace(b",77,", b"")
    assert not rig.table.view(rig.phone("p1")).secrets
    rig.correct("winner", "p2")
    rig.do(SHOW_ALL)
    assert rig.state.scene.opened == ("Player 1's Secret bid was 77.",)


def test_a_pick_that_is_shown_while_the_winner_is_asked_is_made_again_if_play_goes_on(rig):
    rig.start("tracker", "p1=77", BIDDING)
    for seat in ("p2", "p3"):
        rig.do(Add(f"players.{seat}.score", 1))
    rig.do(SHOW_ALL)
    with pytest.raises(IllegalError, match="already"):
        rig.do(SHOW_ALL)
    rig.do(Add("players.p2.score", -1))
    assert rig.waiting == [("p1", "pick"), ("p2", "pick")]


def test_show_all_never_tells_a_vote(rig):
    rig.start("tracker", "table=3", file_of("toolbox"))
    rig.do(Call("vote", ("p1", "p2", "p3")))
    rig.play("p1=No")
    rig.correct("winner", "p2")
    rig.do(SHOW_ALL)
    assert "No" not in [entry.get("answer") for entry in record(rig)]
    assert rig.state.scene.opened == ("Nothing was left to show.",)


def test_a_decided_record_with_a_secret_keeps_it_when_imported(ended):
    ended.do(SHOW_ALL)
    whole = json.loads(ended.table.history.record(1))
    ended.do(Import(json.dumps(whole | {"entries": whole["entries"][:-1]}).encode()))
    assert ended.state.winner and len(record(ended, 2)) == 2


@pytest.mark.parametrize("shown_by", ["a reveal", "show all"])
@pytest.mark.parametrize("from_the_box", [False, True])
def test_a_restore_cannot_unsee(tmp_path, shown_by, from_the_box):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with Rig(data) as rig:
        rig.start("duel", f"{OWN_BOARD} saruman=1/2")
        back_up(data, rig.games, backup)
        if shown_by == "a reveal":
            rig.play("saruman=both gandalf=0/3 gandalf=both")
        else:
            rig.correct(WOUNDS, 0)
            rig.do(SHOW_ALL)
        if from_the_box:
            offer = Propose(rig.opened.backups.offer(io.BytesIO(backup.read_bytes())))
            rig.do(offer)
            rig.do(Confirm(offer.restore.id), AT_THE_MACHINE)
    if not from_the_box:
        restores.restore(data, backup, rig.games)
    with Rig(data) as rig:
        assert rig.waiting == BOTH_CHOOSE
        assert (SEEN in story(rig)) == (shown_by == "show all")


def as_version_2(folder, *statements):
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as saved, saved:
        for statement in (
            *statements,
            "ALTER TABLE games RENAME summary TO billing",
            "PRAGMA user_version = 2",
            "DROP TABLE seal",
        ):
            saved.execute(statement)


@pytest.mark.parametrize("undone", [False, True])
def test_a_game_that_the_last_release_finished_stays_whole_and_its_choice_is_made_again(
    tmp_path, undone
):
    with Rig(tmp_path) as rig:
        rig.start("duel", f"{OWN_BOARD} saruman=1/2")
        rig.correct(WOUNDS, 0)
        if undone:
            rig.undo()
    as_version_2(tmp_path)
    with Rig(tmp_path) as rig:
        if not undone:
            assert len(record(rig)) == 4
            rig.rematch()
            assert len(record(rig)) == 4
            rig.resume(1)
            rig.undo()
        assert rig.waiting == BOTH_CHOOSE and SEEN in story(rig)


def test_a_duel_that_the_first_release_abandoned_has_its_choice_made_again(tmp_path):
    with Rig(tmp_path) as rig:
        rig.start("duel", f"{OWN_BOARD} saruman=1/2")
        rig.start("finale")
    emptied = "UPDATE events SET game_id = NULL, event = NULL WHERE event LIKE '%Shelved%'"
    as_version_2(tmp_path, emptied)  # 0.1.0 had no such event
    with Rig(tmp_path) as rig:
        assert record(rig)[-1]["answer"] == "1/2"
        rig.resume(1)
        assert rig.waiting == BOTH_CHOOSE and SEEN in story(rig)
