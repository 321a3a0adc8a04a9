"""The trackers that keep secrets, each played to its end by keys."""

import random

import pytest

from companion.devices.port import Key
from companion.errors import ForbiddenError
from companion.games.tracker.commands import Muster
from companion.games.tracker.documents.armies import Model
from companion.table.answers import SayLooked
from tests.games.tracker.hiding import enter_gate, look, narrow, peek, peeking
from tests.games.tracker.keyed import as_shipped, turn_to
from tests.games.tracker.table import count, seated
from tests.games.tracker.test_random_screens import fiddle
from tests.promises.secret_files import PARTS, invent

CARDS = {
    "title": "Cards",
    "players": 3,
    "decks": {"plots": {"hand": "secret", "cards": ["Duke", "Baron", "Count", "Spy", "Monk"]}},
}


def sat(rig, id_, opening=""):
    """Seat a pad for each player, and let the news of who can see which secrets pass."""
    hands = seated(rig, as_shipped(id_), opening)
    rig.wait(12)
    return hands


def dealt(rig, id_):
    """Seat the pads, and end the step in which they sit down."""
    hands = sat(rig, id_)
    hands[1].press("Next")
    return hands


def private(hand):
    (own,) = hand.rig.table.view(hand.caller).private.values()
    return own


def settle(*hands):
    """Let what is shown for a moment pass, and close what waits to be read."""
    hands[0].rig.wait(25)
    for hand in hands:
        while hand.page.topic and hand.labels.keys() & {"OK", "More"}:
            hand.press("OK" if "OK" in hand.labels else "More")


def add(hand, path, by):
    if hand.page.name == "bag":
        hand.press("Table")
    turn_to(hand, path)
    count(hand, by)
    hand.rig.wait(9)


def show_all(table):
    """Press Show all, and return all that the main panel then tells."""
    table.press("Show all")
    assert "3" in table.text
    told = []
    while table.page.name == "telling":
        told.append(table.text)
        table.rig.wait(3)
    assert table.page.name == "All is shown"
    table.find("OK")
    return " ".join(told)


def test_quest(rig):
    table, sauron, heroes = dealt(rig, "quest")
    (mission,) = private(heroes).hands["hero-mission"]
    assert mission not in heroes.text and mission in look(heroes)
    assert "Sauron" in table.text and "Heroes" not in table.text
    look(sauron)
    sauron.press("End turn")
    add(table, "table.heroes", 7)
    assert "Heroes dominant" in table.text and "Pool holds 8" in table.text
    add(table, "table.heroes", 11)
    assert mission in show_all(table)
    table.choose("p2")
    assert rig.state.winner == "p2"


def play_quests(rig, table, answer):
    for _ in range(3):
        table.press("Next")
        for seat in rig.state.scene.names:
            answer(seat, "Approve")
        settle(table)
        table.find("Tools", "Secret pick", "Quest", "Player 1", "Player 2", "Start with 2")
        answer("p1", "Success")
        answer("p2", "Fail")
        settle(*rig.hands)
        if rig.state.table["failed"] < 3:
            assert "Party" in table.text
            table.press("Next")
    told = show_all(table)
    table.choose("evil")
    assert rig.state.winner == "evil" and "Merlin" in told and len(rig.state.winners) == 2


def test_hidden_roles_on_pads(rig):
    table, *pads = sat(rig, "hidden-roles", "table=5")
    assert len({tuple(pad.labels) for pad in pads}) == 1
    for pad in pads:
        assert table.page.name == "dealt" and "I have looked" not in pad.labels
        seen, own = look(pad), private(pad)
        assert own.role_label in seen and own.role_label not in pad.text
        assert all(f"Player {seat[1]}" in seen for seat in own.sees)
    play_quests(rig, table, lambda seat, value: pads[int(seat[1]) - 1].choose(value))


def test_hidden_roles_on_one_panel(rig):
    table = rig.panel("table")
    rig.start("tracker", "table=5", as_shipped("hidden-roles"), seated=False)
    table.find("Play here", "Go on")
    settle(table)
    for own in rig.table.view(table.caller).private.values():
        assert table.page.name == "pass" and "Peek" not in table.labels
        assert own.role_label in look(table)

    def answer(seat, value):
        enter_gate(table)
        table.choose(value)
        rig.wait(2)

    play_quests(rig, table, answer)


def test_secret_purse(rig):
    table, rich, poor = sat(rig, "secret-purse", "table=2")
    rich.choose(137)
    poor.choose(1)
    settle(table)
    poor.find("Charity")
    table.find("Tools", "Auction", "Everyone")
    assert rich.text.replace("Player 1", "Player 2") == poor.text
    assert narrow(rich, 90) == narrow(poor, 2)
    settle(table, rich, poor)
    rich.press("Spice")
    assert narrow(rich, -7) == narrow(rich, 1)
    assert "41" not in rich.text and "Now 41" in peek(rich)
    rig.wait(6)
    rich.back()
    add(table, "players.p1.strongholds", 3)
    while table.page.name == "scoreboard":
        table.press("Next")
    assert "41" in show_all(table)
    table.choose("p1")
    assert rig.state.winner == "p1"


def test_a_purse_is_changed_under_peek_and_mended_by_back(rig):
    _, pad, _ = sat(rig, "secret-purse", "table=2")
    rig.play("p1=20 p2=5")
    pad.press("Spice")
    with peeking(pad):
        narrow(pad, 12)
        assert "Now 32" in pad.text
    assert "32" not in pad.text
    pad.back()
    assert "Now 20" in peek(pad)
    pad.back()
    pad.press("OK")
    pad.find("Charity")
    assert "not open to you" in pad.text and "20" not in pad.text


def set_dials(pad, *dials):
    for speed, bearing in dials:
        pad.choose(speed)
        pad.choose(bearing)


def test_dials(rig):
    table, red, raiders = sat(rig, "dials")
    set_dials(red, (3, "Bank left"))
    set_dials(raiders, (1, "K-turn"), (4, "Straight"))
    rig.wait(3)
    assert "Bank left" in peek(red)
    for pad, words in ((raiders, "K-turn"), (raiders, "Straight"), (red, "Bank left")):
        assert all(words in hand.text for hand in (table, red, raiders))
        assert words == "Bank left" or "Bank left" not in table.text + red.text
        pad.press("Next")
    assert table.page.name == "scoreboard"
    add(red, "pieces.red-leader.hull", -4)
    table.choose("p2")
    assert rig.state.winner == "p2"


def test_an_army_s_dials_reach_its_pad(rig):
    table, pad, other = sat(rig, "dials")
    squad = Model("Gold", {"hull": 2, "initiative": 6}), Model("Grey", {"hull": 2, "initiative": 4})
    rig.do(Muster(squad, seat="p1"), pad.caller)
    rig.wait(9)
    assert "Gold" in pad.text
    set_dials(pad, (2, "Straight"), (5, "Reverse"))
    set_dials(other, (1, "K-turn"), (4, "Straight"))
    rig.wait(3)
    assert all(word in peek(pad) for word in ("Gold", "Grey", "Reverse"))
    pad.find("Tools", "Secrets", "Show a plan", "Grey", "Show it")
    assert "Grey" in table.text and "Reverse" in table.text


def test_command_cards(rig):
    table, blue, red = dealt(rig, "command-cards")
    assert "4 pips (x6)" in look(blue)
    look(red)
    for card in ("1 pip A", "1 pip B", "2 pips A", "2 pips B", "3 pips A", "3 pips B"):
        assert "pip" not in blue.text
        assert narrow(blue, card) == narrow(red, "4 pips")
        rig.wait(2)
        assert card in table.text
        settle(table, blue, red)
        assert f"{len(private(blue).hands['command'])} cards" in table.text
        table.press("Next")
    assert "holds" in show_all(table)
    table.choose("p1")
    assert rig.state.winner == "p1"


def test_order_dice(rig):
    table, allies, axis = sat(rig, "order-dice")
    allies.choose(2)
    axis.choose(1)
    assert "Allies: 2, Axis: 1" in table.text
    for left, hand in zip((2, 1, 0), (table, allies, axis), strict=True):
        hand.press("Draw")
        for each in (table, allies, axis):
            assert f"{left} left" in each.text and rig.state.drawn.card in each.text
    settle(table)
    axis.find("Lost, with die")
    table.choose("p1")
    assert rig.state.winner == "p1"


def test_hunt_bag(rig):
    table, free, shadow = sat(rig, "hunt-bag")
    shadow.press("Draw")
    assert "15 left" in table.text and rig.state.drawn.card in table.text
    settle(table)
    shadow.back()
    assert "host" in shadow.text
    table.press("Undo")
    settle(table)
    table.find("Table", "Tools", "Hunt", "Name a real one")
    while table.page.name == "branches":
        rig.wait(1.1)
        table.tap(Key.TOP_LEFT)
    assert rig.state.decks["hunt"]["table"].discards == ("3",)
    settle(table)
    add(free, "table.corruption", 12)
    table.choose("p2")
    assert rig.state.winner == "p2"


def test_a_hand_is_drawn_given_put_back_and_played(rig):
    table, pad, other, _ = seated(rig, CARDS)
    pad.press("Plots", "Draw", "Draw", "Draw")
    cards = private(pad).hands["plots"]
    assert "3 cards" in table.text and all(card in peek(pad) for card in cards)
    for card, verb, last in zip(
        cards, ("Give", "Put back", "Play"), ("To Player 2", "Put it back", "Play it"), strict=True
    ):
        pad.find(*["Plots"] * (pad.page.name != "hand"), verb)
        assert card not in pad.text
        narrow(pad, card)
        assert card not in pad.text and card in peek(pad)
        pad.press(last)
        rig.wait(1)
    assert private(other).hands["plots"] == cards[:1] and not private(pad).hands["plots"]
    assert rig.state.decks["plots"]["table"].discards == cards[2:]
    assert cards[2] in table.text and cards[2] in other.text


def test_a_shared_panel_has_a_hand_only_behind_the_gate(rig):
    table = rig.panel("table")
    rig.start("tracker", "", CARDS, seated=False)
    table.press("Play here")
    table.find("Tools", "Plots", "Player 2's hand")
    enter_gate(table)
    table.press("Draw")
    (card,) = rig.table.view(table.caller).private["p2"].hands["plots"]
    assert card in peek(table)
    table.press("Play")
    narrow(table, card)
    table.press("Play it")
    assert not table.loop.panel.sight.memory.gate.open_for


def test_a_deal_is_looked_at_afresh_but_not_after_playing_on(rig):
    _, blue, _ = dealt(rig, "command-cards")
    with pytest.raises(ForbiddenError):
        rig.do(SayLooked("p2"), blue.caller)
    look(blue)
    assert list(rig.table.view().yet_to_look) == ["p2"]
    narrow(blue, "4 pips")
    rig.restart()
    assert list(rig.table.view().yet_to_look) == ["p2"]
    rig.correct("winner", "p1")
    rig.rematch()
    rig.play("p1=next")
    assert list(rig.table.view().yet_to_look) == ["p1", "p2"]


def lengthened(file):
    """Return a file with secrets in the longest words that are allowed."""
    wide = "W" * 28
    file["counters"]["spice"]["label"] = f"{wide} {wide}"
    file["decks"]["plots"]["cards"] = {f"{n} {wide} {wide}": 2 for n in range(30)}
    file["decks"]["bag"]["cards"] = {f"{n} {wide} {wide}": 2 for n in range(3)}
    file["roles"]["Spy"] |= {"say": f"{wide} " * 4, "sees": {"Spy": f"{wide} {wide}"}}
    return file


@pytest.mark.parametrize("seed", range(2))
def test_no_screen_has_a_flaw_whatever_is_pressed_or_peeked_at(rig, seed):
    rng, rig.wordy, seen = random.Random(seed), True, set()
    file = invent(rng, PARTS)
    table = rig.panel("table")
    rig.start("tracker", rules=lengthened(file) if seed % 2 else file, seated=False)
    (pad,) = rig.seat_pads("p1")
    table.press("Play here")
    for _ in range(60):
        hand = rng.choice((table, pad))
        rig.now += rng.choice((0.5, 1.2, 6))
        if "Peek" in hand.labels and rng.random() < 0.5:
            with peeking(hand):
                seen.add(hand.page.name)
        fiddle(hand, rng)
        seen.add(hand.page.name)
        if rig.waiting and rng.random() < 0.3:
            seat, _ = rng.choice(rig.waiting)
            rig.answer(seat, rng.choice(rig.asked(seat)[1].question.options).value)
    assert {"peek", "pass"} <= seen
