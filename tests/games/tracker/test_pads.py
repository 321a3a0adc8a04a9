"""Trackers with each player on their own pad, and the main panel in the middle."""

import pytest

from companion.games.tracker.commands import Add
from companion.games.tracker.mechanics.decks import counted
from companion.table.answers import Enter
from tests.games.tracker.keyed import as_shipped
from tests.games.tracker.table import count, seated

VOTE = {
    "title": "Votes",
    "players": 2,
    "picks": {"vote": {"fields": {"vote": ["Yes", "No"]}}},
    "steps": [{"name": "Talk", "turns": True}, {"name": "Vote", "pick": "vote"}],
}


@pytest.fixture
def hidden_roles(rig):
    table, *pads = seated(rig, "hidden-roles", "table=5")
    rig.wait(10)
    for hand in (table, *pads):
        if "OK" in hand.labels:
            hand.press("OK")
    for pad in pads:
        pad.press("Peek", "I have looked")
    return table, *pads


def test_back_leads_home_from_a_counter_or_the_board_and_only_there_takes_back(rig):
    _, pad, _ = seated(rig, "hunt-bag")
    pad.press("Table")
    pad.back()
    assert "Draw" in pad.labels
    pad.press("Table", "Corruption")
    count(pad, 2)
    pad.back()
    assert "Draw" in pad.labels and rig.state.table["corruption"] == 2
    pad.back()
    assert rig.state.table["corruption"] == 0


def test_a_refusal_that_is_left_standing_gives_way_to_a_new_question(rig):
    _, pad, _ = seated(rig, VOTE)
    pad.back()
    rig.wait(20)
    assert "Not done" in pad.text
    rig.play("p1=next p2=next")
    assert "Yes" in pad.labels


def test_the_main_panel_says_why_the_game_is_over_before_anything_is_shown(rig, hidden_roles):
    table = hidden_roles[0]
    rig.do(Add("table.succeeded", 3))
    assert "Show all" in table.labels and "Assassin" in table.text
    table.press("Not yet")
    assert {"Good", "Evil"} <= set(table.labels)


def test_the_team_that_is_not_suggested_has_its_own_key_too(rig, hidden_roles):
    rig.do(Add("table.failed", 3))
    hidden_roles[0].press("Not yet")
    assert "Evil has won" in hidden_roles[0].text
    hidden_roles[0].press("Good")
    assert rig.state.winner == "good"


def test_the_pick_that_players_must_call_is_named_first_among_the_tools(hidden_roles):
    hidden_roles[1].press("Tools", "Quest")
    assert "Who plays?" in hidden_roles[1].text


def test_a_reminder_comes_only_with_the_first_phase_of_a_turn(rig):
    seated(rig, as_shipped("wargame"))
    told = []
    for _ in range(10):
        ((seat, _),) = rig.waiting
        told.append((bool(rig.state.scene.say), "add 1" in rig.asked(seat)[1].question.prompt))
        rig.answer(seat, "next")
    assert told == [(True, True), *[(False, False)] * 4] * 2


@pytest.mark.parametrize(("coins", "is_tied"), [(4, True), (6, False)])
def test_pads_count_no_more_once_the_scores_are_in_and_a_tie_shows_the_coins(rig, coins, is_tied):
    table, pad, _ = seated(rig, "categories", "table=2")
    rig.do(Add("players.p1.coins", 3))
    rig.do(Add("players.p2.coins", coins))
    rig.play("p1=next p2=next")
    assert "+1" not in pad.labels
    assert ("richest" in table.text, "Coins 3 4" in pad.text) == (is_tied, is_tied)


def test_cards_with_commas_and_figures_in_their_names_can_be_told_apart(rig):
    assert counted(["2", "2, reveal", "2"]) == "2 (x2); 2, reveal"
    bag = {"title": "Bag", "players": 2, "decks": {"bag": {"cards": {"1, stop": 3}}}}
    table, *_ = seated(rig, bag)
    rig.do(Enter({"draw": "bag", "seat": "table"}))
    assert "Left: 1, stop (x2)" in table.text


def test_a_counter_of_the_table_is_undone_by_its_name_and_has_no_empty_grid(rig):
    table, *_ = seated(rig, "hunt-bag")
    rig.do(Add("table.corruption", 10))
    assert "Table +10" not in table.text
    table.press("Table", "Tools")
    for _ in range(4):
        assert "All counters" not in table.labels
        table.press("More")


def test_a_word_that_is_just_too_wide_for_its_key_is_shortened_and_not_split(rig):
    file = {"title": "Long", "players": 2, "counters": {"orders": {}}}
    file["actions"] = {"order": {"label": "Commandement", "add": {"orders": 1}}}
    _, pad, _ = seated(rig, file)
    assert "Commandem" in pad.text and not pad.canvas.split
