"""What a tracker does where nobody has said otherwise."""

import pytest
from msgspec.structs import replace

from companion.errors import ForbiddenError
from companion.games.tracker.documents.files import read_tracker
from companion.games.tracker.documents.hiding import Hide
from companion.games.tracker.game import GAME
from companion.games.tracker.mechanics.counters import put
from companion.games.tracker.sums.building import parse
from companion.panel.draw.fonts import SMALL
from tests.games.tracker.mechanics.support import Scripted
from tests.games.tracker.panel.viewing import begin
from tests.panel.draw.specimens import wide


def test_a_file_that_names_no_players_seats_two_to_eight():
    rules = read_tracker(b'title = "T"\n[counters.a]')
    assert list(rules.seat_counts) == [2, 3, 4, 5, 6, 7, 8]


def test_picks_are_numbered_from_one_as_stored_sightings_have_them():
    match = Scripted('title = "T"\npicks.bid.fields.n = [0, 3]', "call bid p1 p2")
    assert GAME.round(match.state) == (1,)
    assert GAME.round(match.do("p1=0 p2=0; call bid p1 p2").state) == (2,)


def test_a_sum_that_is_read_twice_is_the_same_sum():
    counters = read_tracker(b'title = "T"\n[counters.a]').counters
    first, again, other = (parse(text, counters, "player") for text in ("a + 1", "a + 1", "a + 2"))
    assert first == again != other


def test_a_player_cannot_hide_a_game_from_the_list(rig):
    rig.start("duel")
    with pytest.raises(ForbiddenError, match="That is for the host"):
        rig.do(Hide("life"), rig.phone("gandalf"))
    assert "life" in [each.id for each in rig.table.offers.listed()]


def test_undo_beside_tools_names_an_add_in_up_to_62_pixels(rig):
    def note(label):
        table, *_ = begin(rig, counters={"life": {"label": label}})
        return table.add("players.p2.life", 1).key("Undo").label.note

    frame = SMALL.width("Bo's N +1") - SMALL.width("N")
    fits, over = wide(62 - frame), wide(63 - frame)
    assert SMALL.width(f"Bo's {fits} +1") == 62
    assert note(fits) == f"Bo's {fits} +1"
    assert note(over) != f"Bo's {over} +1"


def test_setting_nothing_works_no_sum_out_again_unless_a_round_has_begun():
    state = Scripted('title = "T"\ncounters.a.value = "round"').state
    later = replace(state, round=5)
    assert put(later, {}) is later
    assert put(later, {}, new_round=True).values["players.p1.a"] == 5
