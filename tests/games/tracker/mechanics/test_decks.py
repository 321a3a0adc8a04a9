"""What a deck has left, what a draw is among, and who learns of each card."""

import pytest

from companion.engine.questions import Draw, Option
from companion.games.tracker.game import GAME
from companion.games.tracker.mechanics import decks
from companion.games.tracker.private import DeckMoves
from companion.games.tracker.scene import Pile
from companion.games.tracker.state import TurnedUp
from tests.games.tracker.mechanics.support import WAIT, Scripted
from tests.games.tracker.players import LIFE

DECKS = """
[decks]
bag = { cards = { Red = 3, Blue = 1 } }
die = { cards = ["Hit", "Miss"], replace = true }
spies = { cards = { Duke = 3, Abbot = 1 }, hand = "secret" }
goods = { cards = ["Silk", "Iron"], hand = "open" }
own = { cards = ["Sun", "Moon"], hand = "secret", each = "player" }
tiles = { cards = ["One", "Two"], each = "player" }
[picks.trick]
fields = { card = { hand = "spies" } }
[counters.gold]
"""
ENDED = "correct winner p1"


def left(match, deck, pile="table"):
    return decks.left(match.state, deck, pile)


def pile(match, deck, owner="table"):
    return next(each for each in match.scene.piles if (each.deck, each.owner) == (deck, owner))


def dealing(step, cards="{ A = 5, B = 1 }", deck='hand = "secret"', players=2):
    text = f'{LIFE}[decks.d]\ncards = {cards}\n{deck}\n[[steps]]\nname = "Deal"\n{step}\n{WAIT}'
    return Scripted(text, players=players)


def deal(match):
    """Make the draws that are owed, always of the first card, and return whose they were."""
    seats = []
    while owed := GAME.owed_draw(match.state):
        assert match.waiting == {}
        match.do(f"draw {owed.deck} {owed.seat} {owed.cards[0].value}")
        seats.append(owed.seat)
    return seats


@pytest.mark.parametrize(
    ("script", "deck", "owner", "cards"),
    [
        ("", "bag", "table", {"Red": 3, "Blue": 1}),
        ("draw bag p1 Red", "bag", "table", {"Red": 2, "Blue": 1}),
        ("draw bag p1 Red; draw bag table Red; draw bag p2 Blue", "bag", "table", {"Red": 1}),
        ("draw bag p1 Blue; shuffle bag table", "bag", "table", {"Red": 3, "Blue": 1}),
        ("draw die p1 Hit", "die", "table", {"Hit": 1, "Miss": 1}),
        ("draw spies p1 Duke; draw spies p2 Duke", "spies", "table", {"Duke": 1, "Abbot": 1}),
        ("draw goods p1 Silk; play goods p1 Silk", "goods", "table", {"Iron": 1}),
        ("draw goods p1 Silk; give goods p1 Silk p2", "goods", "table", {"Iron": 1}),
        ("draw goods p1 Silk; give goods p1 Silk deck", "goods", "table", {"Silk": 1, "Iron": 1}),
        ("draw own p1 Sun; draw own p2 Moon", "own", "p1", {"Moon": 1}),
        ("draw own p1 Sun; draw own p2 Moon", "own", "p2", {"Sun": 1}),
        ("draw tiles p1 One; draw tiles p2 Two; shuffle tiles p2", "tiles", "p1", {"Two": 1}),
        (
            "draw tiles p1 One; shuffle tiles p1; shuffle tiles p1",
            "tiles",
            "p1",
            {"One": 1, "Two": 1},
        ),
    ],
)
def test_what_is_left_is_neither_discarded_nor_held(script, deck, owner, cards):
    assert left(Scripted(DECKS, script), deck, owner) == cards


@pytest.mark.parametrize(
    ("gold", "cards"), [(1, {}), (2, {}), (3, {"A": 1}), (1001, {"A": 999}), (1002, {"A": 999})]
)
def test_a_number_of_cards_follows_its_owners_counter_from_0_to_999(gold, cards):
    text = '[counters.gold]\n[decks.d]\neach = "player"\ncards = { A = "gold - 2" }'
    match = Scripted(text, f"add players.p2.gold {gold}")
    assert (left(match, "d", "p1"), left(match, "d", "p2")) == ({}, cards)


def test_a_draw_is_weighted_by_what_is_left_and_only_a_face_up_one_may_be_named():
    match = Scripted(DECKS, "draw bag p1 Blue")
    red, duke, abbot = Option("Red", "Red"), Option("Duke", "Duke"), Option("Abbot", "Abbot")
    assert GAME.asked_draw(match.state, "BAG", "P2") == Draw(
        "p2", "bag", "draw from Bag", (red,), (3,), True, ("Blue",)
    )
    assert GAME.asked_draw(match.state, "spies", "p1") == Draw(
        "p1", "spies", "draw from Spies", (duke, abbot), (3, 1), False, ()
    )
    assert GAME.owed_draw(match.state) is None


def test_an_empty_deck_takes_its_discards_back_before_the_draw():
    match = Scripted(DECKS, "draw tiles p2 One; draw tiles p1 One; draw tiles p1 Two")
    assert match.told == ["Ann draws Two from Tiles."]
    assert pile(match, "tiles", "p1").nameable == ("One", "Two")
    match.do("draw tiles p1 Two")
    assert match.told == [
        "Tiles has run out, so its discards go back.",
        "Ann draws Two from Tiles.",
    ]
    assert match.decks["tiles"] == {
        "p1": {"left": 1, "discards": ["Two"]},
        "p2": {"left": 1, "discards": ["One"]},
    }


@pytest.mark.parametrize(
    ("script", "told", "seen"),
    [
        ("draw bag table Red", ["The host draws Red from Bag."], [("draw from Bag", ())]),
        ("draw goods p2 Silk", ["Bob draws Silk from Goods."], [("draw from Goods", ())]),
        (
            "draw spies p2 Duke; draw spies p2 Abbot",
            ["Bob draws from Spies.", "[p2] Bob draws Abbot from Spies."],
            [("draw from Spies", ("p2",))],
        ),
        ("draw goods p1 Silk; play goods p1 silk", ["Ann plays Silk."], []),
        (
            "draw spies p1 Duke; play spies p1 duke",
            ["Ann plays Duke."],
            [("play of Ann's from Spies", ())],
        ),
        ("draw goods p1 Silk; give goods p1 Silk p2", ["Ann gives Silk to Bob."], []),
        ("draw goods p2 Silk; give goods p2 Silk DECK", ["Bob puts Silk back in Goods."], []),
        (
            "draw spies p2 Duke; give spies p2 Duke p1",
            ["Bob gives a card of Spies to Ann.", "[p2 p1] Bob gives Duke to Ann."],
            [("gift of Bob's from Spies", ("p1",))],
        ),
        (
            "draw own p1 Sun; give own p1 Sun deck",
            ["Ann puts a card back in Own.", "[p1] Ann puts Sun back in Own."],
            [],
        ),
        ("shuffle spies table", ["The host shuffles Spies."], []),
        ("shuffle own p2", ["Bob shuffles Own."], []),
    ],
)
def test_a_secret_card_is_named_only_to_those_who_hold_it(script, told, seen):
    match = Scripted(DECKS, script)
    assert match.told == told
    assert match.seen == [(*each, None) for each in seen]


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("draw goods table Silk", "That is for a player with Goods; name a seat."),
        ("draw tiles table One", "That is for a player with Tiles; name a seat."),
        ("shuffle tiles table", "That is for a player with Tiles; name a seat."),
        ("play goods table Silk", "That is for a player with Goods; name a seat."),
        ("draw spies p2 Abbot; play spies p1 Abbot", "Ann does not hold Abbot; look again."),
        (
            "draw goods p1 Silk; draw goods p2 Iron; draw goods p1 Iron",
            "Nothing is left in Goods; put a card back.",
        ),
        (
            "draw goods p1 Silk; give goods p1 Silk p1",
            "A card cannot be given to its holder; name another seat.",
        ),
        (
            "draw own p1 Sun; give own p1 Sun p2",
            "Everyone has their own Own; play it, or put it back.",
        ),
    ],
)
def test_what_cannot_be_done_with_a_card_is_refused_with_a_remedy(script, refusal):
    assert Scripted(DECKS).refusal(script) == refusal


def test_only_the_deck_that_is_being_picked_from_stands_still():
    match = Scripted(DECKS, "draw spies p1 Duke; draw spies p1 Abbot; play spies p1 Abbot")
    assert match.private("p1").decks["spies"] == DeckMoves(
        "Spies", ("Duke",), True, True, ("p2", "deck"), True, 1
    )
    match.do("call trick p1; draw bag p1 Red; draw tiles p1 One")
    for entry in ("draw spies p2 Duke", "play spies p1 Duke", "shuffle spies p1"):
        assert match.refusal(entry) == "A card of Spies is being picked; finish that first."
    assert match.private("p1").decks["spies"] == DeckMoves(
        "Spies", ("Duke",), False, False, (), False, 1
    )
    assert [each.deck for each in match.scene.piles if each.stands_still] == ["spies"]
    assert [each.deck for each in match.scene.piles if not each.may_draw] == ["spies"]


def test_a_seat_is_offered_only_the_moves_that_it_has():
    match = Scripted(DECKS, "draw own p2 Moon; draw own p2 Sun; draw goods p2 Iron", players=3)
    ann, bob = match.private("p1").decks, match.private("p2").decks
    assert ann["own"] == DeckMoves("Own", (), True, False, (), False, 0)
    assert bob["own"] == DeckMoves("Own", ("Sun", "Moon"), False, True, ("deck",), False, 2)
    assert bob["goods"] == DeckMoves("Goods", ("Iron",), True, True, ("p1", "p3", "deck"), False, 0)
    match.do(ENDED)
    assert match.private("p2").decks["goods"] == DeckMoves(
        "Goods", ("Iron",), False, False, (), False, 0
    )
    assert not any(each.may_draw for each in match.scene.piles)


def test_others_see_only_the_size_of_a_secret_hand_until_show_all():
    script = "draw spies p1 Abbot; draw spies p1 Duke; draw spies p1 Duke; draw goods p2 Iron"
    match = Scripted(DECKS, script)
    assert match.hands == {
        "spies": {"p1": [None, None, None], "p2": []},
        "goods": {"p1": [], "p2": ["Iron"]},
        "own": {"p1": [], "p2": []},
    }
    assert match.private("p1").hands == {"spies": ("Duke", "Duke", "Abbot"), "own": ()}
    assert match.private("p2").hands == {"spies": (), "own": ()}
    assert match.private("p1").decks["spies"].veiled == 2
    held, both = {"p1": 3, "p2": 0}, ("p1", "p2")
    assert pile(match, "spies") == Pile(
        "spies", "table", "Spies", "secret", False, 1, None, (), held, False, True, both, ()
    )
    match.do(f"{ENDED}; show all")
    assert match.told == ["Ann holds, of Spies: Duke (x2), Abbot."]
    assert match.hands["spies"] == {"p1": ["Duke", "Duke", "Abbot"], "p2": []}
    assert pile(match, "spies").cards == {"Duke": 1}


def test_a_pile_shows_what_a_screen_needs():
    match = Scripted(DECKS, "draw bag p1 Red; draw bag p1 Blue; draw own p2 Sun; draw own p2 Moon")
    gone = ("Red", "Blue")
    assert pile(match, "bag") == Pile(
        "bag", "table", "Bag", None, False, 2, {"Red": 2}, gone, {}, False, True, (), ("Red",)
    )
    assert pile(match, "own", "p2") == Pile(
        "own", "p2", "Own", "secret", False, 0, None, (), {"p2": 2}, False, False, ("p2",), ()
    )
    assert [each.deck for each in match.scene.piles if each.is_die] == ["die"]


def test_no_deck_is_shown_or_drawn_from_during_set_up():
    match = Scripted(DECKS, players=[2, 3])
    assert (match.decks, match.hands, match.private("p1").decks) == ({}, {}, {})
    for entry in ("draw bag p1 Red", "shuffle bag p1"):
        assert match.refusal(entry) == "The game is still being set up; answer its questions first."


def test_each_card_that_is_turned_up_or_played_is_news():
    match, hit = Scripted(DECKS, "draw goods p1 Silk"), TurnedUp("die", "p2", "Hit")
    news = []
    for entry in (
        "",
        "draw die p2 Hit",
        "play goods p1 Silk",
        "draw die p2 Hit",
        "draw die p2 Hit",
    ):
        scene = match.do(entry).scene
        news.append((scene.turns_up, scene.drawn, scene.played))
    silk = TurnedUp("goods", "p1", "Silk")
    assert news == [(0, None, None), (1, hit, None), (2, hit, silk), (3, hit, None), (4, hit, None)]


@pytest.mark.parametrize(
    ("step", "cards", "deck", "seats"),
    [
        ("deal = { d = 3 }", "{ A = 9 }", 'hand = "open"', "p1 p1 p1 p2 p2 p2"),
        ("deal = { d = 3 }", "{ A = 4 }", 'hand = "open"', "p1 p1 p1 p2"),
        ('deal = { d = 1 }\nfor = "p2"', "{ A = 9 }", 'hand = "secret"', "p2"),
        ("deal = { d = 2 }", "{ A = 9 }", "", "table table"),
        ("deal = { d = 2 }", "{ A = 1 }", 'each = "player"', "p1 p1 p2 p2"),
        ("deal = { d = 2 }", "{ A = 1 }", 'each = "player"\nhand = "open"', "p1 p2"),
    ],
)
def test_a_deal_goes_in_seat_order_and_passes_over_what_cannot_be_drawn(step, cards, deck, seats):
    assert deal(dealing(step, cards, deck)) == seats.split()


def test_a_later_deal_only_fills_the_hands_of_those_who_are_in():
    match = dealing("deal = { d = 3 }", "{ A = 20 }", players=4)
    deal(match)
    match.do("give d p2 A p1; play d p2 A; play d p3 A; add players.p3.life -10; play d p4 A")
    assert deal(match.do("p1=next p1=next")) == ["p2", "p2", "p4"]


def test_a_secret_deal_is_told_once_for_each_hand_at_its_last_card():
    match = dealing("deal = { d = 3 }", "{ A = 4, B = 1 }")
    told = [match.do(f"draw d {each}").told for each in ("p1 B", "p1 A", "p1 A", "p2 A", "p2 A")]
    assert told == [
        ["Round 1."],
        [],
        ["Ann draws from D, and holds 3.", "[p1] Ann holds, of D: A, A, B."],
        [],
        ["Bob draws from D, and holds 2.", "[p2] Bob holds, of D: A, A."],
    ]


def test_a_deal_of_one_secret_card_is_told_as_a_draw():
    match = dealing("deal = { d = 1 }").do("draw d p1 B")
    assert match.told == ["Round 1.", "Ann draws from D.", "[p1] Ann draws B from D."]


def test_a_step_shuffles_every_players_discards_and_says_so_only_if_there_were_any():
    match = dealing('shuffle = ["D"]', deck='each = "player"').do("p1=next p1=next")
    assert match.told == ["Wait: done.", "Round 2."]
    match.do("draw d p2 B; p1=next p1=next")
    assert match.told == ["Wait: done.", "Round 3.", "Deal: D is shuffled."]
    assert left(match, "d", "p2") == {"A": 5, "B": 1}


MISSION = 'once = true\nfor = ["p1", "p2"]\ndeal = { d = 1 }'
OWN = 'hand = "secret"\neach = "player"'


@pytest.mark.parametrize(
    ("step", "deck", "script", "offered"),
    [
        ("", 'hand = "open"', "", "p1 p2 p3"),
        ("once = true\ndeal = { d = 1 }", 'hand = "open"', "", "p1 p2 p3"),
        ('for = "p2"\ndeal = { d = 1 }', 'hand = "open"', "", "p2"),
        ('once = true\nfor = "p2"\ndeal = { d = 2 }', 'hand = "open"', "", "p2"),
        (MISSION, "", "", "p1 p2 p3"),
        (MISSION, 'hand = "secret"', "", ""),
        (MISSION, 'hand = "secret"', "play d p1 A", ""),
        (MISSION, 'hand = "secret"', "give d p1 A p3", ""),
        (MISSION, 'hand = "secret"', "draw d p2 A; give d p1 A p3", ""),
        (MISSION, 'hand = "secret"', "give d p1 A deck", "p1"),
        (MISSION, 'hand = "secret"', "give d p1 A deck; play d p2 A", "p1 p2"),
        (MISSION, 'hand = "secret"', "play d p1 A; play d p2 A", ""),
        (MISSION, OWN, "give d p2 A deck", "p2"),
        (MISSION, OWN, "play d p2 A", ""),
    ],
)
def test_a_draw_is_offered_only_to_a_side_that_could_hold_the_card(step, deck, script, offered):
    match = dealing(step, deck=deck, players=3)
    deal(match)
    match.do(script)
    seats = [seat for seat in ("p1", "p2", "p3") if match.private(seat).decks["d"].draw]
    assert seats == offered.split()


def test_one_decks_deal_does_not_decide_who_is_offered_another():
    match = Scripted(f'{DECKS}{WAIT}for = "p1"\ndeal = {{ own = 1 }}\n{WAIT}', "draw own p1 Sun")
    drawers = [pile(match, "goods"), pile(match, "spies"), pile(match, "own", "p2")]
    assert [each.drawers for each in drawers] == [("p1", "p2"), ("p1", "p2"), ()]


@pytest.mark.parametrize(
    ("cards", "words"),
    [([], ""), (["A", "B", "A"], "A (x2), B"), (["Run, hide", "B", "B", "B"], "Run, hide; B (x3)")],
)
def test_cards_are_counted_by_kind(cards, words):
    assert decks.counted(cards) == words
