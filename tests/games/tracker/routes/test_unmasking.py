"""What is shown of each player's secrets at the end, and the order of a secret choice."""

import pytest

from companion.games.tracker.documents.files import read_tracker
from companion.games.tracker.routes import fanning
from companion.games.tracker.routes.unmasking import has_cards, has_hands, unmasked
from companion.table.answers import Enter
from tests.games.tracker.routes.test_board import start

PURSE = "counters.spice = { secret = true, start = 4, for = 'p1', label = 'Melange' }\n"


@pytest.mark.parametrize(
    ("file", "cards", "hands"),
    [
        ("picks.bid.fields.n = [0, 1]", False, False),
        ("roles.spy.count = 'rest'", True, False),
        ("decks.bag.cards = ['Red']", True, True),
        ("counters.spice.secret = true", True, True),
        ("picks.plan = { fields.n = [0, 1], reveal = 'later' }", True, True),
    ],
)
def test_only_a_game_with_cards_or_secrets_needs_their_styles(file, cards, hands):
    rules = read_tracker(f'title = "T"\ncounters.gold = {{}}\n{file}'.encode())
    assert (has_cards(rules), has_hands(rules)) == (cards, hands)


@pytest.mark.parametrize(
    ("file", "script", "cards"),
    [
        ("", "", []),
        (PURSE, "", [("p1", "", "", [("Melange", 4)], [], [], False)]),
        (
            PURSE + "score = 'gold + spice'",
            "",
            [("p1", "", "", [("Melange", 4), ("Score", 5)], [], [], False)],
        ),
        (PURSE + "score = 'spice'", "", [("p1", "", "", [("Melange", 4)], [], [], False)]),
        (
            "teams = { a = ['p1'], b = ['p2'] }\n"
            "counters.loot = { each = 'team', secret = true, start = 2 }",
            "",
            [
                ("p1", "", "", [("Loot", 2)], [], [], False),
                ("p2", "", "", [("Loot", 2)], [], [], True),
            ],
        ),
        (
            "roles.spy = { count = 'rest', team = 'evil' }",
            "",
            [("p1", "Spy", "Evil", [], [], [], True), ("p2", "Spy", "Evil", [], [], [], True)],
        ),
        (
            "decks.spells = { cards = { Zap = 9 }, hand = 'secret' }\n"
            "decks.loot = { cards = { Gem = 9 }, hand = 'open' }\n"
            "decks.unused = { cards = { Gem = 9 }, hand = 'secret' }\n"
            "steps = [{ name = 'Deal', deal = { spells = 2, loot = 1 } }]",
            "",
            [
                ("p1", "", "", [], [("Spells", ("Zap", "Zap"))], [], False),
                ("p2", "", "", [], [("Spells", ("Zap", "Zap"))], [], True),
            ],
        ),
        (
            "picks.plan = { fields.n = [0, 5], reveal = 'later' }\n"
            "steps = [{ name = 'Plan', pick = 'plan' }, { name = 'Act' }]",
            "p1=3 p2=4",
            [("p1", "", "", [], [], ["3"], False), ("p2", "", "", [], [], ["4"], True)],
        ),
    ],
)
def test_show_all_gives_a_card_to_each_player_who_had_a_secret(rig, file, script, cards):
    start(rig, f"players = 2\ncounters.gold.start = 1\n{file}", script)
    assert not any(card.role or card.counters for card in unmasked(rig.table.view()))
    rig.correct("winner", "evil" if "evil" in file else "b" if "teams" in file else "p2")
    if file:
        rig.do(Enter({"show": "all"}))
    found = unmasked(rig.table.view())
    assert [
        (card.seat, *card[2:6], [plan.words for plan in card.plans], card.won) for card in found
    ] == cards


def test_choices_keep_their_order_for_one_occasion_and_no_other(monkeypatch):
    monkeypatch.setattr(fanning, "_SALT", "one start")
    order = fanning.fanned(range(20), "p1", 3)
    assert sorted(order) == list(range(20)) != order == fanning.fanned(range(20), "p1", 3)
    assert fanning.fanned(range(20), "p2", 3) != order != fanning.fanned(range(20), "p1", 4)
    monkeypatch.setattr(fanning, "_SALT", "the next start")
    assert fanning.fanned(range(20), "p1", 3) != order


def test_the_order_rests_on_128_bits_that_nobody_knows():
    assert len(bytes.fromhex(fanning._SALT)) == 16
