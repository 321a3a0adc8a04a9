"""Measuring, cutting and setting text."""

import pytest

from companion.panel.draw.canvas import (
    Box,
    Canvas,
    first_that_fits,
    fits,
    shortened,
    small_lines,
    told_apart,
)
from companion.panel.draw.fonts import BODY, BOLD, LARGE, SMALL, rendered, wrap
from tests.panel.draw.specimens import painted, tall, texts, wide
from tests.support.pictures import assert_as_drawn

FONTS = (SMALL, BODY, BOLD, LARGE)


def changes(cut, widths):
    """Return each form that a text takes, by the least width at which it does."""
    found = {}
    for width in widths:
        found.setdefault(cut(width), width)
    return {width: form for form, width in found.items()}


def test_a_box_splits_into_an_upper_part_and_the_rest():
    assert Box(3, 5, 20, 30).split(7) == ((3, 5, 20, 7), (3, 12, 20, 23))


@pytest.mark.parametrize(
    ("width", "height", "fit"), [(30, 16, True), (31, 17, True), (29, 64, False), (30, 15, False)]
)
def test_words_fit_a_box_to_the_pixel(width, height, fit):
    assert fits(Box(0, 0, width, height), tall(2, 30), SMALL) is fit


def test_the_first_form_that_fits_is_chosen_or_none():
    assert first_that_fits(Box(0, 0, 30, 8), [wide(31), wide(30), "A"]) == wide(30)
    assert first_that_fits(Box(0, 0, 30, 8), [wide(31)]) == ""


def test_cut_words_end_in_a_full_stop_and_keep_a_number():
    assert changes(lambda width: shortened("Red fox", width), range(40)) == {
        0: "",
        6: "R.",
        11: "Re.",
        16: "Red.",
        24: "Red f.",
        29: "Red fo.",
        32: "Red fox",
    }
    assert changes(lambda width: shortened("Player 12", width), range(50)) == {
        0: "",
        18: "P. 12",
        22: "Pl. 12",
        27: "Pla. 12",
        32: "Play. 12",
        37: "Playe. 12",
        40: "Player 12",
    }


def test_a_cut_name_keeps_the_word_that_tells_it_from_its_likest():
    def forms(name, *others):
        return changes(lambda width: told_apart(name, (name, *others), width), range(20, 70))

    assert forms("Old orc archer", "Old orc axeman", "Old elf") == {
        20: "ar.",
        21: "O. ar.",
        23: "arc.",
        25: "O. arc.",
        29: "Ol. arc.",
        30: "O. arch.",
        34: "Ol. arch.",
        38: "O. arche.",
        39: "Ol. arche.",
        42: "Ol. archer",
        45: "Old orc ar.",
        49: "Old orc arc.",
        54: "Old orc arch.",
        59: "Old orc arche.",
        62: "Old orc archer",
    }
    assert forms("Goblin swordsman", "Goblin spearman") == {
        20: "sw.",
        21: "G. sw.",
        24: "swo.",
        26: "G. swo.",
        31: "Go. swo.",
        32: "G. swor.",
        36: "Go. swor.",
        39: "G. sword.",
        41: "Go. sword.",
        42: "Goblin sw.",
        47: "Goblin swo.",
        52: "Goblin swor.",
        57: "Goblin sword.",
        61: "Goblin swords.",
        67: "Goblin swordsm.",
    }


@pytest.mark.parametrize(
    "others",
    [(), ("Elf",), ("Troll",), ("Rangers north",), ("Ranger of the north gate",)],
)
def test_a_name_is_cut_plainly_if_no_later_word_tells_it_apart(others):
    assert told_apart("Ranger of the north", others, 26) == "Range."


def test_a_name_that_fits_is_left_whole():
    assert told_apart("Orc with axe", ["Orc with axe too", "Orc with bow"], 60) == "Orc with axe"


def test_lines_break_at_spaces_and_within_a_word_only_if_allowed():
    assert changes(lambda width: small_lines("to a town", width), range(45)) == {
        0: ("t", "o", "a", "t", "o", "w", "n"),
        9: ("to", "a", "to", "w", "n"),
        10: ("to", "a", "to", "wn"),
        15: ("to", "a", "tow", "n"),
        17: ("to a", "tow", "n"),
        20: ("to a", "town"),
        41: ("to a town",),
    }
    assert changes(lambda width: wrap(SMALL, "to a town", width), range(45)) == {
        0: None,
        20: ("to a", "town"),
        41: ("to a town",),
    }
    assert wrap(SMALL, "W", 1) == ("W",)
    assert wrap(SMALL, "Wo", 1) is None
    assert small_lines("", 10) == ()
    assert small_lines("a b\xa0?", 16) == ("a", "b\xa0?")


def test_each_font_has_its_own_spacing():
    def widths(font):
        return [font.width(text) for text in ("", " ", ".", "i", "ii", "i i", "\xa0")]

    assert [widths(font) for font in FONTS] == [
        [0, 2, 1, 3, 7, 10, 2],
        [0, 2, 1, 3, 7, 10, 2],
        [0, 3, 2, 6, 13, 17, 3],
        [0, 4, 3, 8, 18, 24, 4],
    ]


def test_a_line_is_cropped_to_its_ink():
    def ink(*line):
        mask, top = rendered(*line)
        return *mask.size, top

    assert [ink(SMALL, text) for text in ("", " ", "x", "Ty", ".", ":")] == [
        (0, 1, 0),
        (2, 1, 0),
        (4, 4, 3),
        (8, 7, 1),
        (1, 1, 6),
        (1, 4, 3),
    ]
    assert [ink(LARGE, "8"), ink(LARGE, "8", 2)] == [(8, 13, 3), (16, 26, 3)]


@pytest.mark.parametrize(
    ("text", "height", "lines", "abridged", "clipped", "split"),
    [
        ("one two", 16, ["one", "two"], False, False, []),
        ("one two", 15, ["one."], True, False, []),
        ("one two", 8, ["one."], True, False, []),
        ("one two", 7, [], False, True, []),
        ("one two", -9, [], False, True, []),
        ("", -9, [], False, False, []),
        ("one two six ten", 24, ["one", "two", "six."], True, False, []),
        ("a seventh", 24, ["a", "seve", "nth"], False, False, ["seventh"]),
        ("a seventh", 16, ["a", "seve."], True, False, []),
    ],
)
def test_a_canvas_remembers_what_did_not_fit(text, height, lines, abridged, clipped, split):
    canvas = painted(lambda canvas: canvas.text(Box(0, 0, 20, height), text))
    assert (texts(canvas), canvas.split) == (lines, split)
    assert (canvas.abridged, canvas.clipped) == ([text] * abridged, [text] * clipped)


@pytest.mark.parametrize(
    ("width", "height", "clipped"), [(16, 26, []), (17, 27, []), (15, 26, ["8"]), (16, 25, ["8"])]
)
def test_a_figure_too_large_for_its_place_is_noted(width, height, clipped):
    assert painted(lambda canvas: canvas.figure(Box(0, 0, width, height), 8)).clipped == clipped


@pytest.mark.parametrize(
    ("x", "y", "at", "byte"), [(0, 0, 0, 1), (1, 7, 1, 128), (0, 8, 128, 1), (127, 63, 1023, 128)]
)
def test_pixels_go_out_in_pages_of_eight_rows(x, y, at, byte):
    pixels = painted(lambda canvas: canvas.fill(Box(x, y, 1, 1))).pixels()
    assert pixels == bytes(at) + bytes([byte]) + bytes(1023 - at)


def test_text_is_drawn_as_it_was_when_somebody_looked():
    sheet = [Canvas() for _ in range(6)]
    for font, canvas in zip(FONTS, sheet, strict=False):
        canvas.text(Box(1, 1, 126, 61), "Gyp: 1.5 ä\xa0? Wi, xx", (font,))
    for at, align in enumerate(("left", "centre", "right")):
        sheet[4].text(Box(3, at * 11, 41 + at, 11), "Gyp", (BOLD, BODY), align)
        sheet[4].figure(Box(at * 42, 35, 41, 29), 8, align)
    sheet[4].figure(Box(70, 0, 50, 30), 12)
    sheet[5].fill(Box(2, 3, 60, 40))
    sheet[5].fill(Box(40, 5, 9, 7), lit=False)
    sheet[5].lines(Box(4, 5, 30, 23), ["One", "Two", "Lost"], lit=False)
    sheet[5].lines(Box(70, 5, 30, 24), ["One", "Two", "Six"])
    sheet[5].dotted(50)
    sheet[5].dotted(55, 3, 9)
    assert_as_drawn("canvas", sheet)


def test_words_that_every_panel_draws_are_laid_out_only_once():
    first, second = (painted(lambda c: c.text(Box(0, 0, 99, 9), "Round 1")) for _ in range(2))
    assert first.placed[0] is second.placed[0]
    assert rendered(SMALL, "Round 1") is rendered(SMALL, "Round 1")
    assert wrap(SMALL, "Round 1", 30) is wrap(SMALL, "Round 1", 30)
