"""What one player does never changes what another's typing or pressing means."""

import pytest

from companion.errors import MalformedError, StaleError
from companion.games.tracker.commands import Add
from companion.games.tracker.sums.grammar import tree_of
from companion.panel.draw.canvas import told_apart
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.labels import CELL
from companion.table.dice import RollDice
from companion.table.seats import Sit
from tests.games.tracker.library.scenes import add, call, end_steps, start
from tests.games.tracker.table import count, seated
from tests.server.support import Web


def test_a_typed_number_replaces_only_what_its_typist_saw(rig):
    seated(rig, "categories", "table=2")
    rig.do(Add("players.p1.coins", 9, before=0))
    with pytest.raises(StaleError, match="just changed to 9"):
        rig.do(Add("players.p1.coins", 8, before=0))
    rig.do(Add("players.p1.coins", 9, before=0))
    assert rig.state.players["p1"]["coins"] == 9


def test_anothers_roll_takes_no_keys_of_a_pad(rig):
    _, pad, _ = seated(rig, "life", "table=2")
    count(pad, -1)
    rig.do(RollDice("d20"))
    rig.wait(1)
    count(pad, -1)
    assert rig.state.players["p1"]["life"] == 38


def test_an_undo_of_anothers_damage_swallows_no_press(rig):
    table, pad, other = seated(rig, "life", "table=2")
    count(other, -3)
    rig.undo()
    rig.wait(0.5)
    assert "Undid" in table.text and "Undid" not in pad.text
    count(pad, -2)
    assert [each["life"] for each in rig.state.players.values()] == [38, 40]


def test_a_flag_is_told_in_words(rig):
    web = Web(rig)
    start(web, "life", players=2)
    add(web, "players.p1.monarch=1 players.p2.monarch=-1")
    on, off = web.view()["log"][-2:]
    assert on.endswith("Monarch turned on.") and off.endswith("Monarch was already off.")


def test_a_next_that_is_held_up_keeps_its_room_and_a_score_equal_to_power_is_a_score(rig):
    web = Web(rig)
    start(web, "power-dial", "p1=0 p1=0 p2=2 p2=3 p3=2 p3=3", players=3)
    call(web, "combat", "p2", "p3")
    assert "disabled><b>Next</b>" in web.get("/", "p1").text
    web.play("p2=1 p2=0 p3=0 p3=0")
    end_steps(web, 1)
    assert web.get("/table").text.count("<b>0</b> <small>Score</small></p>") == 3


def test_a_head_count_names_the_pieces_that_it_leaves_out(rig):
    web = Web(rig)
    web.start("skirmish", "")
    assert web.question("p2")["prompt"] == "Warriors brought, besides your piece Orc chief?"


@pytest.mark.parametrize("ends", [("Tirith 1", "Tirith 10"), ("Tirith", "Morgul")])
def test_cut_names_keep_what_tells_them_apart(ends):
    names = [f"Warrior of Minas {end}" for end in ends]
    for name in names:
        cut = told_apart(name, names, CELL)
        assert cut.split()[-1] == name.split()[-1] and SMALL.width(cut) <= CELL


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("eggs x 2", "eggs * 2"), ("eggs \u00d7 2 \u00f7 3", "eggs * 2 / 3"), ("2x3", "2*3")],
)
def test_a_sum_with_school_signs_is_told_what_to_type(typed, meant):
    with pytest.raises(MalformedError) as refusal:
        tree_of(typed)
    assert meant in str(refusal.value)


def test_a_roster_of_five_keeps_its_names_whole(rig):
    table = rig.panel("table")
    rig.start("life", "table=5", seated=False)
    rig.do(Sit(("p2",)), rig.phone("p2"))
    rig.wait(1)
    assert "Player 2 phone" in table.text
