"""Trackers with every seat on the main panel, which is passed round."""

import pytest

from companion.errors import IllegalError, UnsureError
from companion.table.answers import Enter
from companion.table.seats import Sit
from tests.games.tracker.keyed import as_shipped
from tests.games.tracker.table import seated


def passed_round(rig, id_, opening=""):
    table = rig.panel("table")
    rig.start("tracker", opening, as_shipped(id_), seated=False)
    table.press("Play here")
    return table


def power_dial(rig):
    table = passed_round(rig, "power-dial", "table=2")
    rig.play("p1=2 p1=7 p2=4 p2=3")
    return table


def call_combat(table):
    table.find("Tools", "Combat", "Everyone")


def test_the_player_whose_step_it_is_is_told_to_move_their_piece(rig):
    table = power_dial(rig)
    call_combat(table)
    rig.play("p1=2 p1=0 p2=3 p2=0")
    table.press("OK")
    assert "2 to 0" in table.text and "4 to 1" in table.text
    table.press("Done")
    assert not rig.table.view().orders


def test_a_pad_whose_step_it_is_is_told_to_move_its_piece(rig):
    table, pad, _ = seated(rig, as_shipped("power-dial"), "table=2")
    rig.play("p1=2 p1=7 p2=4 p2=3")
    call_combat(table)
    rig.play("p1=2 p1=0 p2=3 p2=0")
    pad.press("OK")
    assert "2 to 0" in pad.text


def test_the_gate_names_its_player_beside_another_players_choice(rig):
    table = power_dial(rig)
    call_combat(table)
    rig.play("p1=2 p1=0")
    assert "P1's choice" in table.text and "I am Player 2" in table.text


def test_back_takes_back_the_step_that_the_panel_ended_for_a_player(rig):
    table = power_dial(rig)
    table.press("Next")
    assert table.page.name == "score pad"
    table.back()
    assert rig.state.step == "Play" and table.page.name == "scoreboard"


def test_the_score_pad_says_whose_number_was_entered(rig):
    table = power_dial(rig)
    table.press("Next", "Keep 7", "Keep 3")
    assert "Player 2: 3 entered. Stars?" in table.text


def test_taking_every_seat_after_a_deal_is_confirmed_in_one_sentence(rig):
    rig.start("tracker", "table=7", as_shipped("hidden-roles"), seated=False)
    with pytest.raises(UnsureError, match=r"^You will see 7 seats' secrets, [^.]*\.$"):
        rig.do(Sit(tuple(rig.state.scene.names)), confirmed=False)


@pytest.mark.parametrize("id_", ["quest", "command-cards"])
def test_nobody_must_be_let_in_to_a_game_that_has_just_started(rig, id_):
    table = passed_round(rig, id_)
    assert "Next deals" in table.text
    table.press("Next", f"I am {rig.state.scene.names['p1']}")
    assert table.page.name == "look"


def test_a_large_vote_is_counted(rig):
    table = rig.panel("table")
    rig.start("tracker", "table=5 p1=next", as_shipped("hidden-roles"))
    table.press("Go on")
    rig.play("p1=Reject p2=Approve p3=Approve p4=Reject p5=Approve")
    assert "Approve: 3, Reject: 2" in table.text


def test_rivals_can_be_told_apart_in_the_grid_and_beside_a_mark(rig):
    table = passed_round(rig, "life", "table=3")
    table.find("Tools", "All counters")
    assert "From Player 2" in table.text and "From Player 3" in table.text
    table.press("OK")
    table.press("Counters", "Player 2", "From Player 1", "By 5", *["+5"] * 5)
    assert "Slain P2: From P1" in table.text


def test_no_seat_is_offered_to_a_panel_that_has_them_all(rig):
    table = passed_round(rig, "life", "table=2")
    table.menu("Seats")
    assert "Free a seat" in table.labels and "Take a seat" not in table.labels


def test_naming_a_card_that_has_run_out_does_not_draw_one_spelt_alike(rig):
    rules = {"title": "Tiles", "players": 2, "decks": {"bag": {"cards": ["1-2", "12"]}}}
    rig.start("tracker", rules=rules)
    draw = Enter({"draw": "bag", "seat": "table", "card": "1-2"})
    rig.do(draw)
    with pytest.raises(IllegalError, match="No '1-2' is left"):
        rig.do(draw)
