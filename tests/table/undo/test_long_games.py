"""A long game costs no more than a short one. The benchmark has the times."""

import pytest

from companion.engine.entries import Answered, Corrected
from companion.engine.records import write_record
from companion.server.view_json import view_json
from companion.table.shelf import Import
from tests.support.rig import TABLE, Rig
from tests.support.work import calls, peak_bytes


def long_tally(rig, length):
    """The pool is filled again after every nine blows, so that it never ends."""
    opening = [Answered("table", "mode", "tally"), Answered("table", "heroes", 3)]
    blows = ([Answered("hero1", "damage", 1)] * 9 + [Corrected("shadow", 12)]) * (length // 10)
    rig.do(Import(write_record("finale", {}, opening + blows)))
    rig.sit(rig.phone("hero1"), ["hero1"])


def test_an_answer_at_entry_10000_takes_no_more_work_than_one_at_entry_100(tmp_path):
    def answer():
        rig.play("hero1=1")
        assert view_json(rig.table.view(TABLE))
        rig.wait()

    work = []
    for length in (100, 10_000):
        with Rig(tmp_path / str(length)) as rig:
            long_tally(rig, length)
            rig.panel("table")
            rig.seat_pads("hero2", "hero3", "sauron")
            answer()
            work.append((calls(answer), peak_bytes(answer)))
    assert work[1][0] < 1.5 * work[0][0] and work[1][1] < 1.5 * work[0][1]


@pytest.fixture(scope="module")
def undone(tmp_path_factory):
    """What a restart costs after a run of undos, by its length."""
    costs = {}
    for length in (500, 2000):
        with Rig(tmp_path_factory.mktemp("undone")) as rig:
            long_tally(rig, length)
            rig.opened.journal.run("PRAGMA synchronous = OFF")
            for _ in range(length):
                rig.undo()
            costs[length] = calls(rig.restart), peak_bytes(rig.restart)
            assert len(rig.inside.match.undone) == length
    return costs


@pytest.mark.parametrize("measure", [0, 1], ids=["calls", "bytes"])
def test_a_restart_after_2000_undos_costs_in_proportion(undone, measure):
    """In proportion is 4 times, and by the square would be 16."""
    assert undone[2000][measure] < 5 * undone[500][measure]
