"""Buttons, and what players call each kind of entry."""

import pytest

from companion.games.tracker.game import GAME
from companion.games.tracker.scene import Button
from tests.games.tracker.mechanics.support import Scripted, entry_of

BUTTONS = """
[counters]
coins = { start = 2, max = 9 }
mana = { start = 1, for = "p1" }
doom = { each = "table" }
wounds = { each = "piece" }
crown = { flag = true }
gold = { secret = true }
[pieces]
troll = { seat = "p2", start = { wounds = 3 } }
[actions]
buy = { when = "coins >= 2", add = { coins = -2 } }
rest = { reset = ["mana"], add = { coins = "mana" }, label = "Take a rest" }
tick = { each = "table", add = { doom = 1 } }
heal = { each = "piece", add = { wounds = 1 } }
never = { when = "0", for = "p1", add = { coins = 1 } }
mine = { add = { gold = 1 } }
[decks]
goods = { cards = ["Silk"], hand = "open" }
[picks]
plan = { fields = { n = [0, 3] }, reveal = "later" }
"""


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("p1: do BUY P1", "Ann: Buy: Ann's Coins 2 -2 = 0."),
        ("p2: do buy p1", "Bob: Buy for Ann: Ann's Coins 2 -2 = 0."),
        ("p1: do buy p2", "Ann: Buy for Bob: Bob's Coins 2 -2 = 0."),
        ("p1: do tick table", "Ann: Tick: Doom 0 +1 = 1."),
        ("do heal troll", "The host: Heal for Troll: Troll's Wounds 3 +1 = 4."),
        ("p2: do rest p2", "Bob: Take a rest: no change."),
        (
            "add players.p1.mana 4; p1: do rest p1",
            "Ann: Take a rest: Ann's Mana 5 -4 = 1; Ann's Coins 2 +1 = 3.",
        ),
    ],
)
def test_an_action_resets_and_then_adds_for_its_owner(script, line):
    assert Scripted(BUTTONS, script).told == [line]


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("do buy p1; do buy p1", "Buy needs coins >= 2, but coins is 0; change that first."),
        ("do never p1", "Never needs 0; change that first."),
        ("do never p2", "Never is not for 'p2'; use one of p1."),
    ],
)
def test_an_action_that_is_not_open_says_why(script, refusal):
    assert Scripted(BUTTONS).refusal(script) == refusal


def test_an_action_for_a_seat_that_is_empty_is_nobodys():
    match = Scripted(BUTTONS, "table=1", players=[1, 2])
    assert match.refusal("do heal troll") == "Heal is not for 'troll'; nobody in this game has it."


def test_a_button_says_what_it_would_do_or_why_it_cannot():
    match = Scripted(BUTTONS, "do buy p2; add players.p1.mana 4")
    rest = "Mana 5 -4 = 1; Ann's Coins 2 +1 = 3"
    assert list(match.scene.buttons) == [
        Button("buy", "p1", "p1", None, "Buy", "Ann", "", "Coins 2 -2 = 0"),
        Button("buy", "p2", "p2", None, "Buy", "Bob", "needs coins >= 2, but coins is 0", ""),
        Button("rest", "p1", "p1", None, "Take a rest", "Ann", "", rest),
        Button("rest", "p2", "p2", None, "Take a rest", "Bob", "", ""),
        Button("tick", "table", "table", None, "Tick", "Table", "", "Doom 0 +1 = 1"),
        Button("heal", "troll", "p2", "troll", "Heal", "Troll", "", "Troll's Wounds 3 +1 = 4"),
        Button("never", "p1", "p1", None, "Never", "Ann", "needs 0", ""),
    ]
    assert list(match.do("correct winner draw").scene.buttons) == []


@pytest.mark.parametrize(
    ("entry", "names"),
    [
        ("add players.p1.coins -1", ("Ann's Coins -1", "Ann -1", "Coins -1", "-1")),
        ("add players.p1.coins 20", ("Ann's Coins +7", "Ann +7", "Coins +7", "+7")),
        ("add pieces.troll.wounds 2", ("Troll's Wounds +2", "Troll +2", "Wounds +2", "+2")),
        ("add table.doom 3", ("Doom +3", "Doom +3", "+3")),
        (
            "add players.p1.crown 1",
            ("Ann's Crown turned on", "Ann's Crown", "Crown"),
        ),
        (
            "add players.p2.crown -1",
            ("Bob's Crown turned off", "Bob's Crown", "Crown"),
        ),
        ("add players.p2.crown 1", ("Bob's Crown +0", "Bob +0", "Crown +0", "+0")),
        ("add players.p1.gold 4", ("the change of Ann's Gold", "Gold", "change")),
        ("do mine p2", ("Bob's change of Gold", "Gold", "change")),
        ("do heal troll", ("Heal for Troll", "Heal", "action")),
        ("call plan p1", ("the call of Plan", "Plan", "the call")),
        ("play goods p1 Silk", ("Ann's play of Silk", "Silk", "play")),
        ("give goods p1 Silk p2", ("the card that Ann gave", "gift")),
        ("give goods p1 Silk deck", ("the card that Ann put back", "put back")),
        ("shuffle goods p1", ("the shuffle of Goods", "shuffle")),
        ("show plan p2", ("the showing of Bob's Plan", "Bob's Plan", "showing")),
        ("without p2", ("going on without Bob", "going on")),
        ("call_off", ("calling the pick off", "call-off")),
    ],
)
def test_an_entry_has_ever_shorter_names_that_tell_no_secret(entry, names):
    state = Scripted(BUTTONS, "add players.p2.crown 1").state
    assert GAME.name_of(state, entry_of(entry)) == names
