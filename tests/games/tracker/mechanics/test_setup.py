"""How many play, the starts that are asked for, correcting them, and a rematch's."""

import pytest

from companion.engine.entries import Answered
from companion.engine.questions import Correctable, Numbers, Option, Question
from companion.games.tracker.game import GAME
from tests.games.tracker.mechanics.support import Scripted

ASKS = """
[counters]
models = { start = "ask", min = 1, max = 30 }
might = { start = "ask", max = "start" }
doom = { each = "table", start = "ask" }
coins = { start = "players * 2" }
"""
STARTS = "p1=10 p2=20 table=3 p1=5 p2=6"


def test_the_table_says_how_many_play_and_then_each_start_is_asked_side_by_side():
    match = Scripted(ASKS, players=[2, 4])
    assert match.play.questions == (
        Question("table", "players", "How many players?", Numbers(range(2, 5)), rematch=True),
    )
    assert (match.round, list(match.scene.names)) == (0, ["p1", "p2", "p3", "p4"])
    assert match.do("table=2").told == ["2 players."]
    assert match.waiting == {"table": "start", "p1": "start", "p2": "start"}
    options = Numbers(range(1, 31))
    assert match.question("p2") == Question(
        "p2", "start", "Models at the start?", options, rematch=True, topic="starting Models"
    )
    assert (match.players, list(match.scene.dials), match.play.correctable) == ({}, [], ())
    assert match.do(STARTS).told == ["Bob's Might starts at 6."]
    assert (match.round, match.waiting, match.table) == (1, {}, {"doom": 3})
    assert match.players["p2"] == {"models": 20, "might": 6, "coins": 4}


@pytest.mark.parametrize(
    ("value", "prompts"),
    [
        (
            "models + count(pieces, 1)",
            ["Models, besides your piece A?", "Models, besides your 2 pieces?"],
        ),
        ("models + 1", ["Models at the start?"] * 2),
        ("count(pieces, 1)", ["Models at the start?"] * 2),
        ("models + other + count(pieces, 1)", ["Models at the start?"] * 2),
        ("models + count(players, 1)", ["Models at the start?"] * 2),
        ("p1.models + count(pieces, 1)", ["Models at the start?"] * 2),
    ],
)
def test_a_count_that_a_sum_adds_the_pieces_to_is_asked_without_them(value, prompts):
    text = (
        f'[counters]\nmodels = {{ start = "ask" }}\nother = {{}}\nall = {{ value = "{value}" }}\n'
    )
    text += '[pieces]\na = { seat = "p1" }\nb = { seat = "p2" }\nc = { seat = "p2" }'
    asked = [each.prompt for each in Scripted(text, players=3).play.questions]
    assert asked == [*prompts, "Models at the start?"]


def test_the_host_may_correct_each_counter_each_asked_start_the_lead_and_the_winner():
    match = Scripted(ASKS, f"{STARTS}; add players.p2.models -3; correct lead p2")
    paths = [each.path for each in match.play.correctable]
    assert paths[6:9] == ["players.p2.coins", "start.table.doom", "start.players.p1.models"]
    assert (len(paths), paths[-2:], match.order) == (14, ["lead", "winner"], ["p2", "p1"])
    options, seats = Numbers(range(1, 31)), (Option("p1", "Ann"), Option("p2", "Bob"))
    field = match.play.field
    assert field("players.p2.models") == Correctable(
        "players.p2.models", "Bob", "Models", 17, options, "p2"
    )
    assert field("start.players.p2.models") == Correctable(
        "start.players.p2.models", "Bob", "starting Models", 20, options, "p2"
    )
    assert field("lead") == Correctable("lead", "Game", "lead", "p2", seats)
    assert (field("winner").value, field("winner").called) == ("", "the verdict")


@pytest.mark.parametrize(
    ("script", "counter", "value"),
    [
        ("add players.p1.models -3; correct start.players.p1.models 12", "models", 9),
        ("add players.p1.models -3; correct start.players.p1.models 2", "models", 1),
        ("add players.p1.models 3; correct start.players.p1.models 29", "models", 30),
        ("correct start.players.p1.might 8; add players.p1.might 5", "might", 8),
    ],
)
def test_a_corrected_start_moves_its_counter_by_as_much_within_its_range(script, counter, value):
    assert Scripted(ASKS, f"{STARTS}; {script}").players["p1"][counter] == value


def again(match, entries):
    mended, offer = GAME.set_up_again(match.state, match.entries[:entries])
    return [(each.seat, each.answer) for each in mended], offer


def test_a_rematch_begins_with_each_start_as_it_was_last_corrected():
    script = "table=2 p2=20 p1=10 table=3 p1=5 p2=6; correct start.players.p1.might 8"
    match = Scripted(ASKS, script, players=[2, 3])
    assert again(match, 6) == (
        [("table", 2), ("p2", 20), ("p1", 10), ("table", 3), ("p1", 8), ("p2", 6)],
        "Counters start as they did last time. The host can correct a start under Fix.",
    )
    assert again(match, 2) == ([("table", 2), ("p2", 20)], "")


def test_a_rematch_asks_a_secret_start_again_and_all_that_seats_later_ones():
    secret = ASKS.replace("min = 1,", 'secret = true, for = "p1",')
    match = Scripted(secret, "p1=10 p1=5 p2=6 table=3")
    assert again(match, 4) == ([("p2", 6), ("table", 3)], "")


def test_a_rematch_says_nothing_of_starts_where_none_is_asked():
    match = Scripted("[counters.n]", "table=2", players=[2, 3])
    assert GAME.set_up_again(match.state, match.entries) == ([Answered("table", "players", 2)], "")
