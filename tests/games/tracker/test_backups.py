"""A vote in records and backups."""

import secrets

import pytest

from companion.games.tracker.commands import Add, Call
from companion.storage.restores import restore
from companion.table.dice import RollDice
from tests.games.tracker.table import file_of
from tests.support.games import back_up
from tests.support.rig import Rig

SEATS = ("p1", "p2", "p3", "p4")
FILE = file_of("toolbox") | {"players": 4}


def exports(folder, votes, ending):
    """Return the record of a vote, as bytes."""
    folder.mkdir()
    with Rig(folder) as rig:
        rig.start("tracker", rules=FILE)
        rig.do(Call("vote", SEATS))
        rig.play(f"{votes} p3=No p4=Abstain")
        ending(rig)
        return [rig.table.history.record(1)]


@pytest.mark.parametrize(
    "ending",
    [lambda rig: None, Rig.undo, lambda rig: rig.correct("winner", "p3")],
    ids=["under way", "undone", "decided"],
)
def test_no_record_tells_who_voted_for_what(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(secrets, "token_hex", lambda _: "seed")
    one = exports(tmp_path / "a", "p1=Yes p2=No", ending)
    assert one == exports(tmp_path / "b", "p1=No p2=Yes", ending)
    assert all("vote" in str(each) for each in one)


def test_a_whole_backup_of_a_vote_keeps_the_log_and_what_has_counted(rig, tmp_path_factory):
    rig.start("tracker", "table=2", file_of("toolbox"))
    rig.rematch()
    rig.do(RollDice("coin"))
    rig.do(Call("vote", SEATS[:2]))
    rig.play("p1=No p2=Yes")
    rig.do(Add("players.p2.score", 1))
    rig.do(RollDice("d6"))
    rig.undo()
    rig.wait(1)
    rig.do(point := Add("players.p1.score", 1), key="once")
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    back_up(rig.folder, rig.games, rig.folder / "whole")
    restore(elsewhere, rig.folder / "whole", rig.games)
    with Rig(elsewhere) as restored:
        restored.do(point, key="once")
        assert restored.state == rig.state
        assert restored.table.view().log == rig.table.view().log
        assert restored.table.history.told(2).story == rig.table.history.told(2).story
