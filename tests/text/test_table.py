"""What the table says stays data until a caller's view says it."""

import json

import pytest
from msgspec.structs import replace

from companion.engine.actors import Caller, Person
from companion.errors import StaleError
from companion.server.view_json import view_json
from companion.table.clock import CountDown
from companion.table.dice import RollDice
from companion.table.people import NameSeat
from tests.support import language
from tests.support.rig import TABLE

FOREIGN = replace(TABLE, language=language.MADE_UP)
NEWCOMER = Caller(Person("phone", "newcomer"))


@pytest.fixture(autouse=True)
def made_up(monkeypatch):
    language.install(monkeypatch)


def test_the_tables_own_lines_are_translated_after_a_restart(rig):
    rig.start("duel", "table=own")
    rig.do(CountDown(90))
    rig.do(RollDice("coin"))
    rig.free("gandalf")
    rig.sit(NEWCOMER, ["gandalf"])
    rig.undo()
    rig.redo()
    rig.restart()
    view = rig.table.view(FOREIGN)
    assert any("Redid" in line for line in view.log)
    for line in (*view.log, view.undo.whole, view.name("table")):
        assert set(language.bare_words(line)) <= {"Gandalf", "Saruman"}, line
    assert "«" not in "".join(rig.table.view(TABLE).log)


def test_a_refusal_names_the_player_and_the_json_log_their_side(rig):
    rig.start("life", "table=2")
    rig.do(NameSeat("p1", "Ann"))
    with pytest.raises(StaleError) as refusal:
        rig.sit(NEWCOMER, ["p1"])
    said = rig.table.view(FOREIGN).reader.say(refusal.value.message)
    assert said == "«Ann's seat is taken; the host can free it.»"
    rig.free("p1")
    rig.do(NameSeat("p1", "Ann"))
    view = rig.table.view(TABLE)
    assert view.log[-1] == "Ann's seat is free."
    assert json.loads(view_json(view))["log"][-1] == "Player 1's seat is free."
