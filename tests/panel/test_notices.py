"""How long a notice stays."""

from companion.panel.pages.alerts import READ
from companion.table.draft import Command
from companion.table.snapshot import Urgency
from tests.games.tracker.table import seated


class Announce(Command, frozen=True):
    def carry_out(self, draft):
        draft.tell("Mind the board.", Urgency.LASTING)


def test_a_lasting_notice_leaves_a_pad_by_itself_but_waits_for_the_host(rig):
    table, pad, _ = seated(rig, "life", "table=2")
    rig.do(Announce())
    rig.wait(READ - 1)
    assert "Mind the board." in pad.text
    rig.wait(2)
    assert "Mind the board." not in pad.text
    rig.wait(60)
    assert "Mind the board." in table.text
    table.press("OK")
    assert "Mind the board." not in table.text
