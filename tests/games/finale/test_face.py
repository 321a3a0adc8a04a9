"""What the Finale draws and says on a panel."""

import pytest
from msgspec.structs import replace

from companion.games.finale.game import GAME
from companion.games.finale.panel import FACE
from companion.games.finale.state import Round
from companion.panel.draw.canvas import Box, Canvas
from tests.games.finale.states import carry, finale, fought, side, tally
from tests.support import scripts
from tests.support.pictures import assert_as_drawn

HIT = side("smash", attack=5, defence=1, dealt=3), side("parry", attack=1, defence=2), 0
HURT = side(), side("parry", attack=4, dealt=4), 4
CANCELLED = side("volley", cancelled=True), side("charge", attack=2, dealt=2), 2
HUGE = side("execute", attack=1, dealt=121), side("attack-of-opportunity", dealt=12), 12
IDLE = side(), side(), 0


def table(state, height=54):
    FACE.table(GAME.public(state), canvas := Canvas(), Box(0, 0, 128, height))
    return canvas


def showing(**choices):
    return finale(3).with_round(choices=choices, face_up=tuple(choices))


def test_the_pool_has_a_pip_for_each_heros_share_beside_how_things_stand():
    fallen = tally(3, shadow=7, remainder=2).with_hero("hero2", status="defeated")
    screens = [table(each) for each in (tally(1, shadow=40), tally(2, remainder=1), fallen)]
    screens += [table(fallen, height) for height in (37, 45, 64)]
    screens += [table(finale(combat=0, step="prepare")), table(finale(2, combat=12))]
    screens += [table(finale(step="recover")), table(finale().with_round(number=1), 37)]
    for box in (Box(41, 11, 46, 43), Box(30, 7, 67, 50)):
        FACE.picture(GAME.public(fallen), "hero1", "damage")(canvas := Canvas(), box)
        screens.append(canvas)
    assert_as_drawn("finale-pool", screens)


def test_cards_that_are_face_up_lose_their_names_and_then_their_title_as_room_runs_short():
    one, two = showing(sauron="parry"), showing(hero2="rush", sauron="attack-of-opportunity")
    four = showing(hero1="attack-of-opportunity", hero2="skill", hero3="other", sauron="parry")
    screens = [table(one, height) for height in (16, 17)]
    screens += [table(two, height) for height in (24, 25, 32, 33, 40, 41)]
    screens += [table(four, height) for height in (37, 40, 41, 64)]
    assert_as_drawn("finale-face-up", screens)


def test_the_last_round_is_a_table_with_a_line_beneath_if_there_is_room():
    three = fought(finale(3), hero1=HIT, hero2=HURT).with_hero("hero3", status="defeated")
    two = fought(finale(2), hero1=HUGE, hero2=CANCELLED).with_hero("hero2", status="withdrawn")
    screens = [table(three, height) for height in (37, 42, 43, 45, 46, 54)]
    screens += [table(replace(three, step="recover"), height) for height in (42, 43, 54)]
    screens += [table(two, height) for height in (33, 34, 43, 44, 54, 64)]
    screens += [table(fought(finale(), hero1=IDLE), height) for height in (24, 25, 54)]
    assert_as_drawn("finale-last-round", screens)


@pytest.mark.parametrize("ask", ["card", "last_blow"])
def test_only_damage_is_asked_round_the_pool(ask):
    assert FACE.picture(GAME.public(tally()), "hero1", ask) is None


@pytest.mark.parametrize(
    ("state", "seat", "headline"),
    [
        (finale().with_hero("hero1", bonus=3, spent=2), "hero1", "str 6 pool 12"),
        (finale().with_hero("hero1", spent=6), "hero1", "str 0 pool 12"),
        (finale(shadow=4).with_sauron(spent=3), "sauron", "str 5 pool 4"),
        (finale().with_sauron(spent=9), "sauron", "str 0 pool 12"),
        (finale(), "table", "pool 12"),
        (finale(step="recover", combat=2), "hero1", "combat 2 over"),
        (finale(step="prepare", combat=0), "hero1", ""),
        (tally(), "hero1", "pool 12"),
        (tally(mode=None, step="mode"), "table", ""),
    ],
)
def test_the_headline_has_a_fighters_strength_and_the_pool(state, seat, headline):
    assert FACE.headline(GAME.public(state), seat) == headline


@pytest.mark.parametrize(
    ("state", "margin"),
    [
        (finale(combat=0, step="prepare"), "The mission is met."),
        (finale(shadow=0), "The pool is empty."),
        (finale(shadow=1), "with 1 counter left"),
        (tally(), "with 12 counters left"),
    ],
)
def test_the_margin_says_how_the_game_was_won(state, margin):
    assert FACE.margin(GAME.public(state)) == margin


@pytest.mark.parametrize(
    ("skirmish", "heros", "saurons"),
    [
        (HIT, ("Smash: 5 v 2, deals 3", "Parry: 1 v 1, deals 0"), ("Eleanor: 5 v 2, deals 3",)),
        (HURT, ("You: no card", "Parry: 4 v 0, deals 4"), ("Eleanor: no card",)),
        (CANCELLED, ("Volley: cancelled", "Charge: 2 v 0, deals 2"), ("Eleanor: cancelled",)),
        ((side("rest"), side(), 0), ("Rest: 0 v 0, deals 0",), ("Eleanor: 0 v 0, deals 0",)),
        ((side(dealt=2), side(), 0), (), ("Eleanor: no card, deals 2",)),
        (IDLE, (), ()),
    ],
)
def test_a_hero_reads_both_cards_and_sauron_each_hero(skirmish, heros, saurons):
    state = GAME.public(fought(finale(2), hero1=skirmish))
    results = [FACE.result(state, seat) for seat in ("hero1", "sauron", "hero2", "table")]
    assert results == [heros, saurons, (), ()]


@pytest.mark.parametrize(
    ("step", "combat", "number", "lines"),
    [
        ("recover", 1, 3, ("Combat 1 is over.", "Eleanor: no card")),
        ("choose", 1, 1, ("Eleanor: no card",)),
        ("choose", 2, 1, ("Eleanor: no card", "Combat 2 opens.")),
        ("choose", 3, 1, ("Eleanor: no card", "Combat 3 opens.")),
        ("choose", 2, 2, ("Eleanor: no card",)),
    ],
)
def test_a_combats_end_comes_before_the_sums_and_a_later_ones_opening_after(
    step, combat, number, lines
):
    state = fought(finale(step=step, combat=combat, round=Round(number)), hero1=HURT)
    assert FACE.result(GAME.public(state), "sauron") == lines


@pytest.mark.parametrize(
    ("state", "seat", "gist"),
    [
        (tally(), "hero1", ""),
        (finale(), "sauron", "Hand 7"),
        (finale().with_sauron(status="exhausted"), "sauron", "Exhausted"),
        (finale().with_hero("hero1", status="withdrawn"), "hero1", "Withdrawn"),
        (finale().with_hero("hero1", cards=1), "hero1", "1 card"),
        (fought(finale(), hero1=HIT), "hero1", "Unhurt"),
        (fought(finale(), hero1=HURT), "hero1", "25 cards"),
        (fought(finale(step="recover"), hero1=HIT), "hero1", "25 cards"),
    ],
)
def test_the_gist_is_a_status_or_what_is_left(state, seat, gist):
    assert FACE.gist(GAME.public(state), seat) == gist


@pytest.mark.parametrize(
    ("seat", "notes"),
    [
        ("hero1", ("Sauron shows Parry",)),
        ("sauron", ("Thálin shows Rush",)),
        ("table", ("Thálin shows Rush", "Sauron shows Parry")),
    ],
)
def test_each_side_is_told_the_others_cards_that_are_face_up(seat, notes):
    state = GAME.public(showing(hero2="rush", sauron="parry"))
    assert FACE.notes(state, seat, "card") == FACE.notes(state, seat, None) == notes
    assert FACE.notes(state, seat, "retreat") == ()


def test_only_a_seat_that_is_asked_for_a_card_face_up_is_told_so():
    state = GAME.public(finale().with_round(face_up=("hero1",)))
    assert FACE.notes(state, "hero1", "card") == ("Play this one FACE UP.",)
    assert FACE.notes(state, "hero1", None) == FACE.notes(state, "sauron", "card") == ()


@pytest.mark.parametrize(
    ("third", "seat", "notes"),
    [
        ("fighting", "hero1", ("You: +2 defence", "Sauron: cancels ranged")),
        ("fighting", "hero3", ()),
        ("fighting", "sauron", ("Ele: +2 defence", "You v Ele Thá: cancels ranged")),
        ("exhausted", "table", ("Ele: +2 defence", "Sauron v Ele Thá: cancels ranged")),
        ("withdrawn", "table", ("Ele: +2 defence", "Sauron: cancels ranged")),
        ("defeated", "sauron", ("Ele: +2 defence", "You: cancels ranged")),
    ],
)
def test_saurons_waiting_effect_names_its_targets_unless_it_is_against_all(third, seat, notes):
    carried = {"hero1": (carry("dodge"), carry("rush")), "hero2": (carry(), carry("rush"))}
    state = finale(3).with_round(carried=carried).with_hero("hero3", status=third)
    assert FACE.notes(GAME.public(state), seat, None) == notes


def test_a_sealed_card_is_laid_face_down():
    said = [FACE.sealing(ask) for ask in ("card", "agility_cards", "mission")]
    assert said == ["Lay your card face down", "Sealed", "Sealed"]


def test_a_pad_with_nothing_to_do_gives_its_heros_gist(rig):
    rig.start("finale", seated=False)
    pad = rig.panel("pad")
    rig.play("table=cards table=1")
    rig.sit(pad.caller, ["hero1"])
    rig.sit(rig.phone("sauron"), ["sauron"])
    rig.play(scripts.finale("eleanor").split(maxsplit=2)[2] + " hero1=pass")
    while "Done" in pad.labels:
        pad.press("Done")
    rig.wait(30)
    assert (pad.page.name, "Exhausted" in pad.text) == ("status", True)
