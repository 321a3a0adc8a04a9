"""Bags, dice, decks and plans, as everybody sees them."""

from msgspec.structs import replace

from companion.games.tracker.panel import decks
from companion.games.tracker.scene import PlanCard
from companion.table.answers import Enter
from tests.games.tracker.panel.viewing import begin, has_room_for, with_scene
from tests.panel.draw.specimens import drawn, tall, wide
from tests.support.pictures import assert_as_drawn

BAG = {"cards": {"Red": 2, "Blue": 1}}
DIE = {"cards": ["Hit", "Miss"], "replace": True}
HAND = {"cards": ["Duke", "Spy"], "hand": "secret"}


def draw(viewer, *cards, deck="bag", seat="table"):
    return viewer.do(*(Enter({"draw": deck, "seat": seat, "card": card}) for card in cards))


def menu(viewer):
    return viewer.do(*decks.menu_key(viewer.sight).acts)


def test_the_main_panel_rests_on_the_bag_and_shows_each_draw(rig):
    table, *_ = begin(rig, decks={"bag": BAG})
    assert table.seen == (
        "bag",
        "3 left | Bag | Nothing drawn yet | Red: 2, Blue: 1",
        "- | Draw [once] | - | Table",
    )
    assert table.commands("Draw") == [Enter({"draw": "bag", "seat": "table"})]
    assert draw(table, "Red").seen == (
        "bag",
        "2 left | Bag | Red | Red: 1, Blue: 1",
        "- | Draw [once] | Undo (draw from Bag) | Table",
    )
    assert draw(table, "Blue").words == "1 left | Bag | Blue | Red: 1"
    assert draw(table, "Red").words == "0 left | Bag | Red | Empty. A draw refills it."
    assert table.press("Table").page.name == "scoreboard"


def test_a_pad_is_shown_a_draw_for_five_seconds_and_may_draw_again(rig):
    table, ann, bo = begin(rig, decks={"bag": BAG, "cup": BAG})
    assert ann.keys == "Draw: Bag [once] | Draw: Cup [once] | Table | More"
    assert ann.commands("Draw: Cup") == [Enter({"draw": "cup", "seat": "p1"})]
    draw(table, "Blue", deck="cup")
    assert ann.seen == ("turned up", "2 left | Cup | Blue | Red: 2", "Draw [once] | - | - | OK")
    assert "Cup" in table.words and table.page.name == "bag"
    assert bo.press("OK").page.name == "actions"
    assert [ann.at(time).page.name for time in (4.99, 5)] == ["turned up", "actions"]


def test_a_die_counts_its_draws_and_is_never_rested_on(rig):
    table, *_ = begin(rig, decks={"die": DIE})
    assert table.page.name == "scoreboard"
    assert draw(table, "Hit", deck="die").seen == (
        "turned up",
        "draw 1 | Die | Hit",
        "Draw [once] | - | - | OK",
    )
    assert draw(table, "Hit", deck="die").words == "draw 2 | Die | Hit"
    assert menu(table).seen == (
        "deck",
        "Back leaves | Die",
        "Draw [once] | What is left | Name a real one | -",
    )
    assert table.press("What is left").words == "Die | Hit: 1 | Miss: 1"


def test_a_players_own_pile_is_drawn_only_by_whoever_holds_the_seat(rig):
    table, ann, bo = begin(rig, decks={"bag": {**BAG, "each": "player"}})
    assert table.page.name == "scoreboard"
    assert ann.listed([decks.menu_key(ann.sight), *decks.draw_keys(ann.sight)]) == [
        "Bag",
        "Draw [once]",
    ]
    assert menu(table).keys == "Ann: Bag | Bo: Bag | - | -"
    assert table.press("Bo: Bag").seen == (
        "deck",
        "Back leaves | Bo: Bag | 3 left",
        "What is left | - | - | -",
    )
    draw(bo, "Blue", seat="p2")
    assert ann.seen == ("turned up", "2 left | Bo: Bag | Blue | Red: 2", "- | - | - | OK")
    assert bo.seen == ("turned up", "2 left | Bag | Blue | Red: 2", "Draw [once] | - | - | OK")
    assert table.keys == "What is left | - | - | -"


def test_a_pile_can_be_looked_through_shuffled_and_drawn_from_by_name(rig):
    table, *_ = begin(rig, decks={"bag": BAG})
    assert menu(table).seen == (
        "deck",
        "Back leaves | Bag | 3 left",
        "Draw [once] | What is left | Name a real one | -",
    )
    assert table.press("Name a real one").seen == (
        "branches",
        "Which came up?",
        "Red | Blue | - | -",
    )
    assert table.commands("Blue") == [Enter({"draw": "bag", "seat": "table", "card": "Blue"})]
    assert menu(table.press("Blue")).seen == (
        "deck",
        "Back leaves | Bag | 2 left",
        "Draw [once] | What is left | Shuffle (discards in) | Name a real one",
    )
    assert table.commands("Shuffle") == [Enter({"shuffle": "bag", "seat": "table"})]
    assert table.press("What is left").words == "Bag | 2 left | Red: 2 | Discards: Blue"
    rig.correct("winner", "p1")
    assert (table.words, decks.menu_key(table.sight)) == ("Bag | Nothing yet.", None)


def test_a_deck_of_hands_shows_secret_ones_only_by_size(rig):
    table, ann, _ = begin(rig, decks={"plots": HAND})
    ann.do(Enter({"draw": "plots", "seat": "p1"}))
    assert menu(table).seen == ("deck", "Back leaves | Plots | 1 left", "What is left | - | - | -")
    assert table.press("What is left").words == "Plots | 1 left | Ann: 1 card | Bo: 0 cards"
    assert menu(ann).keys == "What is left | Hand | - | -"
    assert decks.draw_keys(ann.sight) == []
    (table,) = begin(rig, pads=0, decks={"plots": {"cards": {"Spy": 3}, "hand": "open"}})
    rig.sit(table.caller, ["p1", "p2"])
    table.do(*[Enter({"draw": "plots", "seat": "p1"})] * 2)
    assert menu(table).keys == "What is left | Ann's hand | Bo's hand | -"
    assert (
        table.press("What is left").words == "Plots | 1 left | Spy: 1 | Ann: Spy (x2) | Bo: 0 cards"
    )


def test_a_deck_that_a_step_deals_from_is_no_bag(rig):
    steps = [{"name": "Wait"}, {"name": "Event", "deal": {"bag": 1}}]
    table, *_ = begin(rig, decks={"bag": {"cards": {"Red": 3}}}, steps=steps)
    assert (decks.bags(table.sight), table.page.name) == ([], "scoreboard")
    assert table.press("Next").seen == (
        "turned up",
        "2 left | Bag | Red | Red: 2",
        "- | - | - | OK",
    )


def test_a_draw_is_no_news_once_it_has_been_shuffled_back(rig):
    table, ann, _ = begin(rig, decks={"bag": BAG})
    draw(table, "Red").do(Enter({"shuffle": "bag", "seat": "table"}))
    assert ann.page.name == "actions"


def test_cards_with_figures_are_listed_only_up_to_twelve(rig):
    def foot(count):
        return begin(rig, pads=0, decks={"bag": {"cards": {"+1": count - 1, "Big hit": 1}}})[
            0
        ].words

    assert foot(12) == "12 left | Bag | Nothing drawn yet | Left: +1 (x11), Big hit"
    assert foot(13) == "13 left | Bag | Nothing drawn yet"


def test_a_piles_long_name_is_cut(rig):
    assert has_room_for(64, lambda word: menu(begin(rig, pads=0, decks={word: BAG})[0]).words)


def planned(rig, *steps, label="Dial"):
    picks = {"dial": {"fields": {"speed": [1, 3]}, "reveal": "later", "label": label}}
    steps = [{"name": "Plan", "pick": "dial"}, *steps]
    viewers = begin(rig, picks=picks, steps=steps, counters={"life": {}})
    rig.play("p1=1 p2=3")
    return viewers


def test_plans_are_shown_one_at_a_time_with_next_only_for_whoever_may_go_on(rig):
    table, ann, bo = planned(rig, {"name": "Fly", "show": "dial", "by": "life"}, {"name": "End"})
    assert ann.seen == ("plan", "1/2 | Ann | 1", "Next | Life | - | Tools")
    assert bo.seen == ("plan", "1/2 | Ann | 1", "- | Life | Peek | Tools")
    assert table.seen == ("plan", "1/2 | Ann | 1", "Next | Counters | Undo (the reveal) | Tools")
    assert ann.press("Next").seen == ("plan", "2/2 | Bo | 3", "- | Life | - | Tools")
    assert bo.page.topic.seconds == 0
    assert bo.press("Next").page.name == "counter"


def test_a_plan_that_is_shown_by_hand_is_news(rig):
    def shown(label="Dial"):
        table, ann, _ = planned(rig, {"name": "Wait"}, label=label)
        ann.do(Enter({"show": "dial", "for": "p1"}))
        return table

    assert shown().seen == ("turned up", "Dial | Ann | 1", "- | - | - | OK")
    assert has_room_for(64, lambda word: shown(word).words)


def test_plans_that_are_turned_over_together_stay_until_they_are_read(rig):
    def shown(label="Dial"):
        return planned(rig, {"name": "Fly", "show": "dial"}, {"name": "End"}, label=label)[0]

    table = shown()
    assert table.seen == ("Dial", "Dial | Ann: 1 | Bo: 3", "- | - | - | OK")
    assert table.at(600).press("OK").page.name == "scoreboard"
    assert has_room_for(98, lambda word: shown(word).page.screen.title)


def test_a_card_is_drawn_as_it_was_when_somebody_looked(rig):
    (table,) = begin(rig, pads=0, decks={"bag": BAG})
    sight, state = table.sight, table.state

    def plans(count, at=0, name="Ann", words="Bank left"):
        cards = [PlanCard("dial", "p1", "p1", "Dial", name, n <= at, words) for n in range(count)]
        return decks.sequence_screen(with_scene(state, sequence=tuple(cards), showing=at))

    assert plans(2, 2) is plans(2, 3) is decks.sequence_screen(state) is None
    screens = [plans(1), plans(3, 1), plans(18, 4), plans(19), plans(2, words=tall(3))]

    screens += [plans(2, name=wide(width)) for width in (110, 111, 112)]
    pile = replace(state.scene.piles[0], discards=("7", "8", "12"))
    screens += [
        decks.pile_screen(sight, state, replace(pile, cards={wide(w): 1})) for w in (20, 140)
    ]
    screens.append(decks.pile_screen(sight, state, replace(pile, discards=("8", "9"), cards={})))
    assert_as_drawn("tracker-cards", [drawn(screen, "Next", None, "Undo") for screen in screens])


def test_the_bag_on_show_is_the_one_that_was_last_drawn_from(rig):
    table, ann, _ = begin(rig, decks={"cup": BAG, "bag": BAG, "urn": BAG})
    for deck in ("bag", "urn", "cup"):
        draw(table, "Blue", deck=deck)
        assert table.words == ann.words == f"2 left | {deck.title()} | Blue | Red: 2"


def test_a_pad_without_a_seat_draws_nothing(rig):
    _, ann, _ = begin(rig, decks={"bag": BAG})
    rig.free("p1")
    assert (decks.draw_keys(ann.sight), menu(ann).keys) == ([], "What is left | - | - | -")


def test_a_plan_shown_out_of_turn_is_news_over_the_one_whose_turn_it_is(rig):
    table, _, bo = planned(rig, {"name": "Fly", "show": "dial", "by": "life"}, {"name": "End"})
    bo.do(Enter({"show": "dial", "for": "p2"}))
    assert (table.page.name, table.words) == ("turned up", "Dial | Bo | 3")
    assert (table.at(5).page.name, table.page.topic, table.words) == ("plan", None, "1/2 | Ann | 1")
