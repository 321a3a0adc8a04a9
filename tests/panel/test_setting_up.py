"""From the box to the first card, on the panels."""

import random

import pytest

from companion.devices.port import Key
from companion.engine.questions import Option
from companion.games.finale.cards import HEROES, SKILLS
from companion.panel import keytree
from companion.table.seats import ClaimSeat
from companion.table.set_up import FillSheet
from tests.support import scripts
from tests.support.rig import routes
from tests.support.scripts import OWN_BOARD
from tests.support.sheets import LEVELLED, TO_THE_SHEETS, fill_on_panel, set_number

SEATS = (*LEVELLED, "sauron")


def prepare(hands):
    """With Sauron's two answers among the furthest from his fingers."""
    for seat, (hero, changes) in LEVELLED.items():
        press_on_to(hands[seat], "ask hero")
        fill_on_panel(hands[seat], hero, **changes)
        assert "Shuffle all your cards, and draw" in hands[seat].text
        press_on_to(hands[seat], "ask agility_cards")
        hands[seat].choose(1)
    press_on_to(hands["sauron"], "ask avatar")
    hands["sauron"].choose("witch-king")
    press_on_to(hands["sauron"], "ask shadow")
    hands["sauron"].choose(7)


def press_on_to(hand, page):
    """As one who waits for nothing to give way by itself."""
    for _ in range(4):
        if hand.page.name == page:
            return
        hand.press(hand.page.keys[Key.BOTTOM_RIGHT].label.text)
    raise AssertionError(f"No '{page}' came: {hand.text}")


def check_heroes(rig):
    assert [
        (hero.fortitude, hero.strength, hero.agility, hero.wisdom, hero.damage, hero.cards)
        for hero in rig.state.heroes.values()
    ] == [(6, 6, 3, 3, 2, 26), (6, 7, 2, 2, 1, 26), (7, 6, 3, 2, 3, 26)]


def wait_for(hand, page):
    for _ in range(80):
        if hand.page.name == page:
            return
        hand.rig.wait(0.5)
    raise AssertionError(f"No '{page}' came: {hand.text}")


def test_three_levelled_heroes_reach_the_first_card_in_46_presses_on_four_pads(rig):
    table, pads = rig.panel("table"), {seat: rig.panel(seat) for seat in SEATS}
    table.press("The Finale", "Cards", "3", "Straight to the fight")
    for seat, pad in pads.items():
        pad.press(f"I am {rig.table.view().name(seat)}")
    prepare(pads)
    for pad in pads.values():
        wait_for(pad, "ask card")  # while its player draws and loses what it says
    check_heroes(rig)
    print(f"Presses: {(presses := sum(hand.presses for hand in rig.hands))}")
    assert presses <= 46


def test_they_reach_it_in_48_on_one_panel(rig):
    table = rig.panel("table")
    table.press("The Finale", "Cards", "3", "Straight to the fight", "Play here")
    prepare(dict.fromkeys(SEATS, table))
    press_on_to(table, "ask card")
    check_heroes(rig)
    print(f"Presses: {table.presses}")
    assert table.presses <= 48


@pytest.fixture
def pads(rig):
    rig.start("finale", TO_THE_SHEETS, seated=False)
    return rig.seat_pads(*SEATS)


def test_three_heroes_press_different_names_at_once(rig, pads):
    rig.wait(1)
    keys = [
        pad.labels[name] for pad, name in zip(pads, ("Argalad", "Eleanor", "Beravor"), strict=False)
    ]
    for pad, key in zip(pads, keys, strict=False):
        pad.tap(key)
    assert [hero.hero for hero in rig.state.heroes.values()] == ["argalad", "eleanor", "beravor"]


def test_a_name_keeps_its_key_while_the_one_beside_it_is_taken(rig, pads):
    for pad in pads[:2]:
        pad.press("Eometh, Thálin")
    rig.wait(1)
    key = pads[1].labels["Thálin"]
    pads[0].tap(pads[0].labels["Eometh"])
    assert pads[2].labels["Thálin"] == Key.BOTTOM_RIGHT
    pads[1].tap(key)
    assert rig.state.heroes["hero2"].hero == "thalin"


def test_a_hero_mends_a_wrong_stat_on_his_pad_after_everybody_has_gone_on(rig, pads):
    for pad, (hero, changes) in zip(pads, LEVELLED.values(), strict=False):
        fill_on_panel(pad, hero, **changes)
        pad.choose(0)
    pads[3].choose("gothmog")
    wait_for(pads[0], "sheet")
    pads[0].press("Set one", "Strength", "7")
    assert (rig.state.heroes["hero1"].strength, rig.waiting) == (7, [("sauron", "shadow")])
    assert "STR 7" in pads[0].text


def test_on_one_panel_a_sheet_is_under_correct(rig):
    table = rig.panel("table")
    table.press("The Finale", "Cards", "1", "Straight to the fight", "Play here")
    fill_on_panel(table, "thalin")
    table.choose(0)
    table.menu("Fix", "Correct", "Thálin", "Set one", "More", "Skills")
    set_number(table, 5)
    table.press("Done")
    assert rig.state.heroes["hero1"].cards == 30


def test_back_goes_to_the_number_before_and_then_to_the_sheet_as_it_was(rig, pads):
    pad = pads[0]
    pad.press("Eleanor", "Set all", "8", "7")
    pad.back()
    assert pad.text.startswith("Strength?") and "FOR 8" in pad.text
    pad.back()
    pad.back()
    assert "FOR 6 STR 5" in pad.text
    pad.press("Not Eleanor", "Beravor")
    assert pad.text.startswith("Beravor")


def test_after_a_rematch_a_sheet_takes_one_press(rig, pads):
    fill_on_panel(pads[0], "eleanor", strength=7, skills=4)
    rig.rematch()
    rig.wait(3)
    pads[3].press("Straight to the fight")
    pads[0].press("Ready")
    hero = rig.state.heroes["hero1"]
    assert (hero.hero, hero.strength, hero.cards) == ("eleanor", 7, 29)


def screens_of(keys):
    yield keys
    for node in keys.values():
        yield from screens_of(node.children) if node.children else ()


@pytest.mark.parametrize("asides", range(4))
def test_no_screen_of_any_list_of_names_has_one_option(asides):
    for count in range(2, 40):
        options = [Option(f"n{at}", f"Name {at:02}") for at in range(count)]
        options += [Option(f"a{at}", f"Aside{at}", aside=True) for at in range(asides)]
        secret = keytree.private(options, random.Random(count))
        assert len({len(route) for route in routes(secret).values()}) == 1
        for keys in (secret, keytree.public(options)):
            assert len(routes(keys)) == len(options)
            assert min(map(len, screens_of(keys))) > 1


@pytest.mark.parametrize("hero", HEROES)
def test_every_card_is_two_presses_away_under_the_names_of_cards(rig, hero):
    rig.start("finale", scripts.finale(hero, skills=["later"]))
    options = rig.asked("hero1")[1].question.options
    keys, words = keytree.private(options, None), " ".join(each.label for each in options).split()
    assert {len(route) for route in routes(keys).values()} == {2}
    for node in keys.values():
        assert {word.strip(",") for word in node.label.text.split()} <= {*words, "to"}


def test_a_skill_is_named_after_the_reveal_and_has_a_key_of_its_own_next_time(rig):
    rig.start("finale", seated=False)
    hero, _ = rig.seat_pads("hero1", "sauron")
    rig.play(f"{scripts.finale('thalin', skills=['later'])} hero1=skill sauron=parry")
    wait_for(hero, "ask which_skill")
    assert "Brutal to Endure" in hero.labels
    assert max(len(hero.route(skill)) for skill in SKILLS) == 3
    hero.choose("crushing-blow")
    rig.play("hero1=skill sauron=parry")
    assert hero.choose("crushing-blow") == 1


def test_a_pad_takes_a_seat_over_after_play_here(rig):
    table, pad = rig.panel("table"), rig.panel("north")
    table.press("Wizards' Duel", "Our own", "Play here")
    rig.wait(3)
    pad.press("I am Saruman")
    assert "Saruman has moved to a pad" in table.text
    pad.choose("neither")


def test_a_seat_with_a_sealed_choice_moves_only_if_the_table_agrees(rig):
    table, pad = rig.panel("table"), rig.panel("north")
    table.press("Wizards' Duel", "Our own", "Play here", "Neither", "I am Gandalf", "2/1")
    pad.press("That's me: Gandalf")
    assert "sealed choice must be made again" in table.text
    table.press("No")
    assert ("gandalf", "defence") in rig.waiting


def test_the_table_agrees_to_a_new_phone_with_one_press(rig):
    rig.start("duel", OWN_BOARD)
    table = rig.panel("table")
    rig.table.report(rig.phone("gandalf").who, "")
    assert "say That's me on another" in table.text
    rig.do(ClaimSeat("gandalf"), rig.phone("p1"))
    table.press("Move the seat")
    assert rig.table.view(rig.phone("p1")).own_seats == ("gandalf",)


def test_seats_keep_their_keys_as_others_are_taken(rig):
    rig.start("finale", "table=cards table=3", seated=False)
    first, second = rig.panel("north"), rig.panel("south")
    key = second.labels["I am Hero 2"]
    first.press("I am Hero 1")
    rig.wait(0.6)
    second.tap(key)
    assert rig.table.view(second.caller).own_seats == ("hero2",)


def test_back_on_which_board_gives_the_list_of_games(rig):
    table = rig.panel("table")
    table.press("Wizards' Duel")
    table.back()
    assert "The Finale" in table.labels


def test_any_pad_sets_the_game_up_and_a_hero_who_is_left_out_is_told(rig):
    rig.start("finale", seated=False)
    first, third = rig.seat_pads("hero1", "hero3")
    first.press("Cards", "2")
    assert "not in this game" not in first.text
    assert "Hero 3 is not in this game" in third.text
    rig.wait(60)
    assert "Your seat is not in this game" in third.text
    third.press("I am Hero 2", "Straight to the fight")
    assert rig.waiting == [("hero1", "hero"), ("hero2", "hero")]


def test_a_notice_never_times_out_from_a_key_into_a_question(rig):
    rig.start("duel", scripts.OWN_BOARD, seated=False)
    pad, _ = rig.seat_pads("gandalf", "saruman")
    rig.free("saruman")
    assert "seat is free" in pad.text and not pad.labels
    rig.wait(3)
    assert pad.page.name == "ask attack"


@pytest.mark.parametrize("usual", range(13))
def test_a_likely_number_takes_one_press_and_the_one_beyond_it_two(usual):
    options = [Option(n, str(n), likely=0 <= n - usual < 3) for n in range(13)]
    keys = keytree.public(options)
    presses = {n: len(route) for n, route in routes(keys).items()}
    assert presses[usual] == 1 and max(presses.get(usual + by, 0) for by in (-1, 3)) == 2
    assert len(presses) == 13 and max(presses.values()) <= 4
    assert min(map(len, screens_of(keys))) > 1


def test_what_must_be_put_back_is_said_before_a_sheet_comes_again(rig):
    rig.start("finale", seated=False)
    hero, _ = rig.seat_pads("hero1", "sauron")
    rig.play(f"table=cards table=1 table=heroes hero1=no {scripts.preparation('hero1', 'thalin')}")
    rig.wait(2)
    rig.do(FillSheet("hero1", {"hero": "eleanor"}), hero.caller)
    assert "huffle back the 2 drawn for agility" in hero.text
    hero.press("Done", "Ready")


def test_a_trackers_players_are_counted_on_any_pad(rig):
    rig.start("life", seated=False)
    pad = rig.panel("north")
    pad.find("I am Player 2")
    pad.choose(3)
    assert len(rig.table.view().seats) == 3
    pad.back()
    assert rig.waiting == [("table", "players")]


def test_the_duel_says_which_board_the_computer_needs_and_names_its_first_question(rig):
    table = rig.panel("table")
    table.press("Wizards' Duel")
    assert "The computer needs the printed one." in table.text
    table.press("Our own", "Play here")
    assert "Palantír?" in table.text and "Put Saruman" in table.text
