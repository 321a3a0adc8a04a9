"""What the table does where its caller leaves something unsaid."""

from companion.engine.actors import ANYONE
from companion.table.company import names_by_seat
from companion.table.snapshot import Snapshot
from companion.table.view import View


def test_a_name_that_no_panel_can_draw_gets_its_seats_number_only_on_a_panel():
    sides, people = {"p1": "Player 1"}, {"p1": "李"}
    assert names_by_seat(sides, people) == {"p1": "李"}
    assert names_by_seat(sides, people, on_a_panel=True) == {"p1": "李 1"}


def test_a_table_at_which_nothing_has_happened_is_at_version_0():
    assert View(Snapshot(), ANYONE).version == 0
