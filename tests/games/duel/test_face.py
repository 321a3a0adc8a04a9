"""What the Duel draws and says on a panel."""

from functools import partial

import pytest

from companion.games.duel.panel import FACE, Shout, draw_map
from companion.games.duel.rules import Rules
from companion.panel.draw.canvas import Box, Canvas
from companion.text.messages import Reader
from tests.games.duel.states import public, strike, swapped
from tests.support.pictures import assert_as_drawn
from tests.support.scripts import HARMLESS_TURN

HEXES = (1, 1), (-3, 1)
SLAM = strike("saruman", "2/1", "no-crush", slammed=True)
CRUSH = strike("gandalf", "1/2", "both")
MISS = strike("gandalf", "3/0", "no-push")
PUSHING = strike("saruman", "2/1", "both", "pushing")
WAITING = strike("gandalf", "0/3", "no-push", "waiting")
HINTED = {("saruman", "attack"): "3/0", ("saruman", "hint"): "1/2"}
MOMENTS = [
    {"step": "board"},
    {"wounds": (99, 1)},
    {"step": "select", "priority": "gandalf"},
    {"step": "select", "palantir": "gandalf", "strikes": (SLAM, CRUSH)},
    {"step": "select", "palantir": "gandalf", "choices": HINTED},
    {"step": "select", "strikes": (SLAM, CRUSH), "rolls": {"gandalf": 1, "saruman": 2}},
    {"step": "execute", "strikes": (PUSHING, WAITING), "rolls": {"gandalf": 3, "saruman": 4}},
    {"step": "roll", "strikes": (SLAM, CRUSH), "turn": 12},
    {"step": "roll", "strikes": (MISS, SLAM), "rolls": {"saruman": 5}},
    {"strikes": (SLAM, MISS), "rolls": {"gandalf": 6, "saruman": 6}, "priority": "gandalf"},
    {"step": "execute", "strikes": (SLAM, WAITING), "wounds": (0, 7), "winner": "saruman"},
    {"step": "select", "choices": {("gandalf", "attack"): "3/0", ("gandalf", "defence"): "both"}},
]


def drawn(paint, box, language=""):
    paint(canvas := Canvas(Reader(language=language)), box)
    return canvas


def table(state, height=54, language=""):
    canvas = drawn(partial(FACE.table, state), Box(0, 0, 128, height), language)
    assert not canvas.clipped
    return canvas


@pytest.mark.parametrize(("name", "hexes"), [("duel-own-board", ()), ("duel-tracked", HEXES)])
def test_each_moment_of_a_turn_is_drawn_with_as_much_as_there_is_room_for(name, hexes):
    screens = [table(public(*hexes, **moment)) for moment in MOMENTS]
    busy = public(*hexes, **MOMENTS[7])
    screens += [table(busy, height) for height in (38, 44, 45, 46, 52, 53, 64)]
    screens += [table(public(*hexes, **MOMENTS[at]), 54, "de") for at in (1, 4, 6, 7, 9)]
    assert_as_drawn(name, screens)


def test_the_map_fits_any_board_into_any_box_from_either_chair():
    boxes = [
        Box(38, 0, 52, 54),
        Box(31, 11, 67, 47),
        Box(31, 11, 66, 46),
        Box(3, 1, 120, 63),
        Box(45, 3, 39, 60),
        Box(45, 3, 38, 55),
        Box(45, 3, 33, 54),
        Box(21, 15, 75, 33),
        Box(0, 0, 128, 75),
    ]
    screens = []
    for radius in (2, 3, 4, 5):
        state = public((1, 1), (-radius, 1), rules=Rules(radius=radius))
        for at, box in enumerate(boxes):
            screens.append(drawn(partial(draw_map, state, ("gandalf", "saruman")[at % 2]), box))
    assert_as_drawn("duel-maps", screens)


@pytest.mark.parametrize(
    ("seat", "ask", "is_swapped", "chair"),
    [
        ("gandalf", "move", False, "gandalf"),
        ("saruman", "push", False, "saruman"),
        ("saruman", "move", True, "gandalf"),
        ("saruman", "hex", False, "gandalf"),
        ("gandalf", "hex", True, "gandalf"),
    ],
)
def test_a_step_is_chosen_as_seen_from_the_chair_and_corrected_as_the_table_sees_it(
    seat, ask, is_swapped, chair
):
    state, box = public(*HEXES), Box(38, 0, 52, 54)
    picture = FACE.picture(swapped(state) if is_swapped else state, seat, ask)
    assert drawn(picture, box).pixels() == drawn(partial(draw_map, state, chair), box).pixels()


@pytest.mark.parametrize("ask", ["attack", "hint", "roll", "wounds_left"])
def test_no_other_question_has_a_map(ask):
    assert FACE.picture(public(*HEXES), "gandalf", ask) is None


def test_the_main_panel_keeps_north_at_the_top_after_a_swap():
    assert table(swapped(public(*HEXES))).pixels() == table(public(*HEXES)).pixels()


def test_the_count_shows_each_pad_its_own_word_and_the_table_both():
    state = public(strikes=(SLAM, CRUSH))
    both = ("Gandalf", "Malleon"), ("Saruman", "Turbinor")
    assert FACE.flourish(state, None, 3) == Shout(3, both)
    own = Shout(0, (("", "Turbinor"),), ("Push 2, Crush 1", "2/1"))
    assert FACE.flourish(state, "saruman", 0) == own


def test_a_shouted_word_is_as_large_as_will_fit():
    shouts = [Shout(count, (("", "Ventara"),), ("Push 3, Crush 0", "3/0")) for count in (3, 0)]
    for length in (11, 12, 17, 20):
        word = "Abcdefghijklmnopqrst"[:length]
        shouts += [Shout(1, (("", word),)), Shout(0, (("Gandalf", word), ("Saruman", word[:8])))]
    assert_as_drawn("duel-shouts", [drawn(shout.draw, {}) for shout in shouts])


@pytest.mark.parametrize(
    ("each", "line"),
    [
        (SLAM, "Sar 2/1 v No crush: slam 2"),
        (CRUSH, "You 1/2 v Both: 1 wound"),
        (MISS, "You 3/0 v No push: nothing"),
        (WAITING, "You 0/3 v No push: 3 wounds"),
        (PUSHING, "Sar 2/1 v Both: push 1"),
    ],
)
def test_a_pad_says_what_each_strike_did(each, line):
    assert FACE.result(public(strikes=(each,)), "gandalf") == (line,)


def test_the_other_pad_reads_the_same_strikes_from_its_own_side():
    assert FACE.result(public(strikes=(SLAM, CRUSH), rolls={"gandalf": 1}), "saruman") == (
        "You 2/1 v No crush: slam 2",
        "Gan 1/2 v Both: 1 wound",
    )


@pytest.mark.parametrize(
    ("gandalf", "saruman", "priority", "lines"),
    [
        (5, 2, "gandalf", ["Dice 5 v 2: you go", "Dice 2 v 5: Gandalf goes"]),
        (1, 6, "saruman", ["Dice 1 v 6: Saruman goes", "Dice 6 v 1: you go"]),
        (4, 4, "gandalf", ["Tie at 4: passes to you", "Tie at 4: passes to Gandalf"]),
    ],
)
def test_once_both_dice_are_in_each_pad_says_who_goes(gandalf, saruman, priority, lines):
    state = public(rolls={"gandalf": gandalf, "saruman": saruman}, priority=priority)
    assert [*FACE.result(state, "gandalf"), *FACE.result(state, "saruman")] == lines


def test_a_fallen_wizards_strike_and_the_old_dice_are_left_out():
    state = public(**MOMENTS[10], rolls={"gandalf": 1, "saruman": 2})
    assert FACE.result(state, "gandalf") == ("Sar 2/1 v No crush: slam 2",)
    assert (FACE.gist(state, "gandalf"), FACE.gist(state, "saruman")) == ("Hurt for 2", "Unhurt")


def test_each_wizard_is_told_only_their_own_hurt():
    state = public(strikes=(SLAM, CRUSH))
    assert [FACE.gist(state, seat) for seat in state.wizards] == ["Hurt for 2", "Hurt for 1"]


def test_the_headline_has_both_wizards_and_the_margin_the_winner():
    assert FACE.headline(public(wounds=(3, 12)), "table") == "Gan 3 Sar 12"
    assert FACE.margin(public(wounds=(0, 1))) == "with 1 wound left"
    assert FACE.margin(public(wounds=(7, 0))) == "with 7 wounds left"


def test_a_result_is_old_once_spells_are_being_chosen():
    assert [FACE.has_moved_on(public(step=step)) for step in ("move", "select")] == [False, True]


@pytest.mark.parametrize(
    ("seer", "choices", "seat", "ask", "notes"),
    [
        ("both", {}, "gandalf", "attack", ()),
        ("gandalf", {}, "gandalf", "attack", ("You are the seer.",)),
        ("gandalf", {}, "saruman", None, ("Gandalf is the seer.",)),
        ("saruman", {}, "gandalf", None, ("Saruman is the seer.",)),
        ("gandalf", {}, "saruman", "hint", ()),
        ("gandalf", HINTED, "gandalf", "attack", ("Saruman is not casting 1/2.",)),
        ("gandalf", HINTED, "gandalf", "defence", ()),
        ("gandalf", HINTED, "gandalf", None, ("You are the seer.", "Saruman is not casting 1/2.")),
    ],
)
def test_the_notes_name_the_seer_and_the_hint(seer, choices, seat, ask, notes):
    assert FACE.notes(public(step="select", palantir=seer, choices=choices), seat, ask) == notes


def test_the_main_panel_does_not_tell_of_a_strike_whose_caster_fell_first():
    said = [line.text for line in table(public(**MOMENTS[10])).placed]
    assert [line for line in said if " v " in line] == ["Sar 2/1 v No crush: slam 2"]


@pytest.mark.parametrize("language", ["", "de", "es", "fr"])
def test_the_hint_beside_the_map_is_never_cut_short(language):
    said = [line.text for line in table(public(*HEXES, **MOMENTS[4]), 54, language).placed]
    assert any(line.endswith(" 1/2") for line in said)


def test_a_pad_counts_in_and_then_holds_its_result_for_five_seconds(rig):
    rig.start("duel", seated=False, rules={"dice": "real"})
    main, (pad, _) = rig.panel("table"), rig.seat_pads("gandalf", "saruman")
    rig.play("table=tracked saruman=stay")
    rig.wait(10)
    assert rig.table.view().counts_in and "wait:" not in main.text
    rig.play(HARMLESS_TURN)
    pages = []
    for seconds in (0, 5, 4.9, 0.2):
        rig.wait(seconds)
        pages.append(pad.page.name)
    assert pages[:3] == ["flourish", "result", "result"] and pages[3] != "result"
