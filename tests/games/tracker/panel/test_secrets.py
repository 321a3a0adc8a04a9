"""The pages for a seat's secret counters, secret actions, plans and hands."""

import pytest

from companion.games.tracker.commands import Add
from companion.games.tracker.panel import hands, play, secrets
from companion.panel.memory import remember
from companion.table.answers import SHOW_ALL, Enter
from tests.games.tracker.panel.viewing import begin, has_room_for

GOLD = {"gold": {"secret": True, "start": 20, "marks": [{"at_least": 25, "say": "Rich"}]}}
ACTIONS = {"earn": {"add": {"gold": 1}}, "buy": {"when": "gold > 50", "add": {"gold": -50}}}
CARDS = ["Duke", "Spy", "Monk", "Count"]


def own(viewer, seat="p1"):
    return viewer.listed(play.own_keys(viewer.sight, seat))


def opened(viewer, at=0, seat="p1"):
    return viewer.do(*play.own_keys(viewer.sight, seat)[at].acts)


def test_only_its_owner_has_the_key_to_a_secret_that_can_be_changed(rig):
    counters = {"worth": {"secret": True, "value": "gold + 1"}, **GOLD, "life": {}}
    table, ann, bo = begin(rig, counters=counters, actions=ACTIONS)
    assert (own(ann), own(bo), own(table)) == (["Gold", "Secret action"], [], [])
    assert opened(ann).page.needs.seat == "p1"
    rig.correct("winner", "p1")
    assert (own(ann), ann.page.name) == ([], "scoreboard")


def test_a_secret_counter_shows_its_value_only_under_peek(rig):
    _, ann, _ = begin(rig, counters=GOLD)
    assert opened(ann).seen == (
        "secret counter",
        "1/3 | Gold | Add or take how much?",
        "-13 to -5 | -4 to +4 | Peek (hold) | +5 to +13",
    )
    assert ann.press("Peek").seen == (
        "secret counter",
        "1/3 | Gold | Now 20",
        "-13 to -5 | -4 to +4 | - | +5 to +13",
    )
    assert ann.press(3).seen == (
        "secret counter",
        "2/3 | Gold | Now 20",
        "+5 to +7 | +8 to +10 | - | +11 to +13",
    )
    assert ann.press(3).seen == ("secret counter", "3/3 | Gold | Now 20", "+11 | +12 | - | +13")
    assert ann.commands("+13") == [Add("players.p1.gold", 13)]
    assert ann.press("+13").words == "1/3 | Gold | Now 33, Rich"
    ann.do(remember(peeking=None))
    assert ann.at(4.99).words == "1/3 | Gold | Changed. Back undoes it."
    assert ann.at(5).words == "1/3 | Gold | Add or take how much?"
    assert ann.at(6).back().page.name == "actions"


def test_adding_nothing_takes_the_same_presses_and_changes_nothing(rig):
    _, ann, _ = begin(rig, counters=GOLD)
    assert opened(ann).press(1, 1).commands("0") == []
    assert ann.back().words.startswith("2/3")
    assert ann.press(1, "0").words == "1/3 | Gold | Add or take how much?"


def test_a_shared_panel_asks_for_the_seat_and_shows_no_receipt_of_anothers(rig):
    (table,) = begin(rig, pads=0, counters=GOLD)
    rig.sit(table.caller, ["p1", "p2"])
    assert opened(table).page.name == "pass"
    assert "Changed" in table.press("I am Ann", 3, 3, 3).words
    assert opened(table, seat="p2").press("I am Bo").words == "1/3 | Gold | Add or take how much?"


@pytest.mark.parametrize(
    ("jump", "most", "presses"),
    [(1, 13, 3), (5, 13, 3), (6, 40, 4), (20, 40, 4), (21, 364, 6), (100, 364, 6), (101, 3280, 8)],
)
def test_a_larger_jump_reaches_further_in_more_presses(rig, jump, most, presses):
    _, ann = begin(rig, pads=1, counters={"gold": {"secret": True, "jump": jump}})
    page = opened(ann).page
    first, _, last, _ = (key.label.text for key in page.keys.values())
    assert (first.split()[0], last.split()[-1]) == (f"-{most}", f"+{most}")
    assert page.screen.corner == f"1/{presses}"


def test_a_secret_flag_is_turned_on_and_off(rig):
    _, ann, _ = begin(rig, counters={"gold": GOLD["gold"], "spy": {"secret": True, "flag": True}})
    assert opened(ann, 1).press("Peek").seen == (
        "secret counter",
        "Spy | Now Off",
        "Off | On | - | -",
    )
    assert ann.commands("Off") == [Add("players.p1.spy", -1)]
    assert ann.commands("On") == [Add("players.p1.spy", 1)]
    assert ann.press("On").words == "Spy | Now On"


def test_a_secret_counters_long_words_are_cut(rig):
    def pad(label="Gold", say="Rich"):
        gold = {"secret": True, "label": label, "marks": [{"at_least": 0, "say": say}]}
        return begin(rig, pads=1, counters={"gold": gold})[1]

    assert has_room_for(112, lambda word: own(pad(word))[0])
    assert has_room_for(98, lambda word: opened(pad(word)).page.screen.title)
    assert has_room_for(64, lambda word: opened(pad(say=word)).press("Peek").page.screen.prompt)


def test_a_secret_page_gives_way_to_a_new_secret_question_of_its_own_seat(rig):
    picks = {"bid": {"fields": {"bid": [0, 3]}}}
    table, ann, bo = begin(rig, counters=GOLD, picks=picks)
    opened(ann), opened(bo, seat="p2")
    table.press("Bid", "Ann", "Start with 1")
    assert (ann.page, bo.page.name) == (None, "secret counter")
    assert opened(ann).page.name == "secret counter"
    rig.answer("p1", 1)
    assert ann.page.name == "secret counter"


def test_secret_actions_share_a_key_and_a_closed_one_keeps_its_reason(rig):
    _, ann, _ = begin(rig, counters=GOLD, actions=ACTIONS)
    assert opened(ann, 1).seen == ("secret actions", "Secret action", "Earn | Buy | - | -")
    assert ann.commands("Earn") == [Enter({"do": "earn", "for": "p1"})]
    assert ann.commands("Buy") == []
    said = ann.press("Buy").memory.complaint.about[0]
    assert said == "That action is not open to you now; hold Peek to check."
    assert ann.back().page.name == "actions"
    assert opened(ann, 1).press("Earn").page.name == "actions"


def test_a_lone_secret_action_is_one_press_and_a_pieces_names_the_piece(rig):
    _, ann, _ = begin(rig, counters=GOLD, actions={"earn": ACTIONS["earn"]})
    assert own(ann) == ["Gold", "Earn [once]"]
    pieces = {"ship": {"seat": "p1"}, "boat": {"seat": "p1"}}
    actions = {"sell": {"each": "piece", "add": {"gold": 1}}}
    _, ann, _ = begin(rig, counters=GOLD, actions=actions, pieces=pieces)
    assert opened(ann, 1).keys == "Sell (Ship) | Sell (Boat) | - | -"


def test_a_plan_is_shown_only_after_a_second_press_and_only_once(rig):
    picks = {
        "dial": {"fields": {"speed": [1, 3]}, "reveal": "later", "each": "piece"},
        "plot": {"fields": {"aim": ["Up", "Down"]}, "reveal": "later"},
    }
    pieces = {"ship": {"seat": "p1"}, "boat": {"seat": "p2"}}
    steps = [{"name": "A", "pick": "dial"}, {"name": "B", "pick": "plot"}, {"name": "C"}]
    _, ann, _ = begin(rig, picks=picks, pieces=pieces, steps=steps)
    assert own(ann) == []
    rig.play("p1=1 p2=2 p1=Up p2=Down")
    assert opened(ann).seen == ("branches", "Show which?", "Ship (Dial) | Plot | - | -")
    assert ann.press("Ship").seen == (
        "are you sure",
        "Are you sure? | Show Ship's Dial to | everyone?",
        "No | - | - | Show it",
    )
    assert ann.commands("Show it") == [Enter({"show": "dial", "for": "ship"})]
    assert ann.press("Show it").seen == ("turned up", "Dial | Ship | 1", "- | - | - | OK")
    assert opened(ann).keys == "Plot | - | - | -"
    ann.press("Plot", "Show it")
    assert own(ann) == []


def test_once_all_is_shown_only_the_secret_actions_are_left(rig):
    ending = [{"when": "round > 0", "say": "Over"}]
    table, ann, _ = begin(rig, counters=GOLD, actions=ACTIONS, endings=ending)
    assert opened(ann).page.name == "secret counter"
    table.do(SHOW_ALL)
    assert (own(ann), own(table), ann.page.name) == (["Secret action"], [], "scoreboard")


def dealt(rig, hand="secret", cards=2, players=3, **deck):
    decks = {"plots": {"hand": hand, "cards": CARDS, **deck}, "bag": {"cards": CARDS}}
    viewers = begin(rig, players, decks=decks)
    for _ in range(cards):
        viewers[1].do(Enter({"draw": "plots", "seat": "p1"}))
    return viewers


def held(viewer):
    return secrets.private_of(viewer.sight, "p1").decks["plots"].cards


def test_an_empty_hand_offers_only_a_draw_and_comes_last(rig):
    _, ann, bo = dealt(rig, cards=0)
    assert [ann.listed(hands.keys(ann.sight, "p1", full)) for full in (True, False)] == [
        [],
        ["Plots"],
    ]
    assert hands.keys(bo.sight, "p1", False) == []
    assert opened(ann).seen == (
        "hand",
        "Back leaves | Plots | You hold 0 cards.",
        "- | Draw [once] | - | -",
    )
    assert ann.commands("Draw") == [Enter({"draw": "plots", "seat": "p1"})]
    ann.press("Draw")
    assert [len(hands.keys(ann.sight, "p1", full)) for full in (True, False)] == [1, 0]


def test_a_hand_is_listed_before_secret_counters_only_while_it_has_cards(rig):
    _, ann, _ = begin(rig, counters=GOLD, decks={"plots": {"hand": "open", "cards": CARDS}})
    assert own(ann) == ["Gold", "Plots"]
    assert own(ann.do(Enter({"draw": "plots", "seat": "p1"}))) == ["Plots", "Gold"]


def test_a_secret_hand_names_no_card_unless_peek_is_held(rig):
    _, ann, _ = dealt(rig)
    assert opened(ann).page.needs.seat == "p1"
    assert (ann.words, ann.every_key()) == (
        "1/2 | Plots | You hold 2 cards.",
        ["Play | Draw [once] | Peek (hold) | More", "Give | Put back | - | More"],
    )
    assert ann.press("Play").seen == ("cards", "Play | Which card?", "- | - | Peek (hold) | -")
    card = held(ann)[0]
    assert ann.press("Peek", card).seen == (
        "card",
        "Back leaves | Play | The card that you chose",
        "Play it | - | Peek (hold) | -",
    )
    assert ann.press("Peek").words == f"Back leaves | Play | {card}"
    assert ann.commands("Play it") == [Enter({"play": "plots", "seat": "p1", "card": card})]
    assert ann.press("Play it").words == f"Ann plays | {card}"
    assert opened(ann).every_key() == [
        "Play | Draw [once] | Peek (hold) | More",
        "Give | Put back | Shuffle (discards in) | More",
    ]
    assert ann.find("Shuffle").every_key() == [
        "Give | Put back | - | More",
        "Play | Draw [once] | Peek (hold) | More",
    ]


def test_a_secret_card_is_given_to_another_player_or_put_back(rig):
    _, ann, _ = dealt(rig)
    card = held(ann)[0]
    assert opened(ann).find("Give").press("Peek", card).keys == "To Bo | To Cy | Peek (hold) | -"
    given = {"give": "plots", "seat": "p1", "card": card}
    assert ann.commands("To Cy") == [Enter({**given, "to": "p3"})]
    assert (
        opened(ann).find("Put back").press("Peek", card).keys == "Put it back | - | Peek (hold) | -"
    )
    assert ann.commands("Put it back") == [Enter({**given, "to": "deck"})]
    ann.do(*ann.commands("Put it back"))
    assert ann.page.name == "cards"


def test_peek_keeps_its_corner_among_many_players(rig):
    _, ann, _ = dealt(rig, players=5)
    assert opened(ann).find("Give").press("Peek", held(ann)[0]).every_key() == [
        "To Bo | To Cy | Peek (hold) | More",
        "To Dee | To Ed | - | More",
    ]


def test_an_open_hand_names_its_cards_and_needs_no_gate(rig):
    _, ann, _ = dealt(rig, "open", players=2, cards=2)
    first, second = held(ann)
    page = opened(ann).page
    assert (page.needs, page.screen.prompt) == (None, f"{first}, {second}")
    assert ann.keys == "Play | Draw [once] | Give | Put back"
    assert ann.press("Play").keys == f"{first} | {second} | - | -"
    assert ann.press(second).seen[1:] == (f"Back leaves | Play | {second}", "Play it | - | - | -")
    assert ann.back().back().page.name == "hand"
    ann.press("Play").do(*(Enter({"play": "plots", "seat": "p1", "card": c}) for c in held(ann)))
    assert ann.page.name == "hand"


def test_a_card_of_ones_own_deck_cannot_be_given_away(rig):
    _, ann, _ = dealt(rig, "open", cards=4, each="player")
    assert opened(ann).keys == "Play | - | - | Put back"


def test_a_hands_long_name_is_cut(rig):
    def title(name):
        _, ann = begin(rig, pads=1, decks={name: {"hand": "open", "cards": CARDS}})
        return opened(ann).page.screen.title

    assert has_room_for(64, title)
