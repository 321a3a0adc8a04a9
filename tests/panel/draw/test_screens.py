"""Each kind of screen, with its words at, under and over the room that they have."""

import pytest

from companion.panel.draw.band import Band, OrderText
from companion.panel.draw.canvas import Box
from companion.panel.draw.fonts import BODY, BOLD, LARGE
from companion.panel.draw.labels import Label
from companion.panel.draw.screens import (
    Banded,
    Banner,
    Bordered,
    Choice,
    Figure,
    Flanked,
    Qr,
    Reading,
    Report,
    Roster,
    Status,
    draw_columns,
    draw_header,
    draw_large,
)
from tests.panel.draw.specimens import drawn, frame, keys, notes, orders, painted, tall, wide
from tests.support.pictures import assert_as_drawn

FOUR = ("Yes", "No", "Later", "Never")
NOTED = (Label("Yes", "a note"), "No", "Later", "Never")
LINES = tuple(f"Line {number}, gyp" for number in range(6))


def headers():
    for title, corner in (
        *((wide(width, BODY), "") for width in (122, 123)),
        *((wide(width), wide(20)) for width in (102, 103)),
        ("Gypsy", "1/2"),
    ):
        yield painted(lambda canvas, both=(title, corner): draw_header(canvas, *both))


def _columns(rows, height=40):
    return painted(lambda canvas: draw_columns(canvas, Box(0, 5, 128, height), rows))


def columns():
    for count, height in ((0, 40), (1, 41), (3, 40), (4, 40), (4, 39), (5, 40), (5, 39), (6, 43)):
        yield _columns([(f"Player {at}", str(at * 7)) for at in range(count)], height)
    yield _columns([(f"Player {at}", "Red") for at in range(9)], 43)
    yield _columns([(wide(width, BODY), "No") for width in range(92, 96)])
    yield _columns(
        [("Ann", wide(56)), ("Bo", wide(57)), (wide(90), wide(20)), (wide(91), wide(20))]
    )
    rows = [("Ann", wide(31)), ("Bo", wide(32)), (wide(40), wide(20)), (wide(41), wide(20))]
    yield _columns([*rows, ("Rider of the north", "1"), ("Rider of the south", "2")])


def choices():
    for labels in ((), FOUR[:2], FOUR):
        for prompt in ("", "Which?", wide(128, BODY), wide(129, BODY), *map(tall, (2, 3, 4, 5))):
            yield drawn(Choice("Title", prompt, "1/2"), *labels)


def choices_with_a_band():
    for labels in (FOUR[:2], FOUR, NOTED):
        for prompt, count in (
            ("", 1),
            ("", 2),
            ("", 9),
            ("Which?", 1),
            ("Which?", 9),
            (tall(2), 1),
        ):
            yield drawn(Choice("Title", prompt, band=notes(count)), *labels)


def flanked():
    yield drawn(Flanked("Ann", "How many of them?", frame), *FOUR)
    yield drawn(Flanked(wide(36), tall(3, 38), frame, band=notes(1)), *[tall(2, 34)] * 4)
    yield drawn(Flanked(wide(37), wide(39), frame, band=notes(4)), Label("Yes", suggested=True))
    yield drawn(Flanked("Bo", tall(4, 38), frame, band=orders("Lose 3 power")), wide(35))


def banners():
    for text in ("WIN", "FIRST", "FIRSTS", "Win", "Time is up now", tall(2), tall(9)):
        yield drawn(Banner(text))
    for labels in ((), ("Up",), (None, None, None, "OK"), FOUR):
        yield drawn(Banner("WIN", inverted=True), *labels)
        yield drawn(Banner("WIN", "Above", "Below", inverted=True), *labels)
        yield drawn(Banner("WIN", "Above", tall(2), band=notes(9)), *labels)
    yield drawn(Banner("WIN", footer=("Footer",), inverted=True))
    yield drawn(Banner("WIN", below=tall(3)))  # 40 pixels are left
    yield drawn(Banner("WIN", below=tall(2)))
    yield drawn(Banner("WIN", "Above"), "Up")
    yield drawn(Banner("WIN", "Above", "Below"))


def statuses():
    undo = Label("Undo", "Ann's 3")
    for count in (0, 1, 2, 3):
        for label in ("Undo", undo):
            yield drawn(Status(frame, (wide(129), "Footer"), band=notes(count)), None, None, label)
    yield drawn(Status(frame), None, None, undo)


def reports():
    for count in (0, 2, 3, 4, 6):
        yield drawn(Report("Ann", "1/2", "Gist", LINES[:count], ("Footer",)), None, None, "OK")
    yield drawn(Report("Ann", "", "Gist", (*LINES[:2], tall(2), "Last")))
    yield drawn(Report("Ann", "", "Gist", (*LINES[:2], tall(4), "Last")))
    yield drawn(Report("Ann", "", "", LINES))
    yield drawn(Report("Ann", "", "Gist", LINES, band=notes(1)))
    yield drawn(Report("Ann", "", "", LINES, band=notes(2)))
    for width in (72, 73):
        yield drawn(Report("Ann", "", wide(width, LARGE), aside=tall(2, width - 18)))
    yield drawn(Report("Ann", "", wide(128, LARGE)))


def reports_of_orders():
    def report(band, lines=2):
        return drawn(Report("Ann", "", "Gist", LINES[:lines], band=band))

    for total in ("", "7 left", tall(2, 54), tall(3, 54), tall(2, 55)):
        yield report(orders("Lose 3 power.", move="Lose 3", total=total), 4)
    for move in ("", "I", "Lose 33", "Lose 3!!", "Lose 111", "Lose 333"):
        yield report(orders("Lose it.", move=move, total=tall(3, 54), brief_total="7 left"))
    yield report(orders("Lose 3.", "Gain 2.", move="Lose 3", total="7 left"), 4)
    for lines in (0, 1, 2, 3, 4):
        yield report(orders(f"{wide(100, BODY)} {wide(100, BODY)}"), lines)
    for font in (BODY, BOLD):
        for width in (124, 125):
            yield report(orders(wide(width, font)), 3)
    yield report(Band((OrderText("Lose 3."),) * 7), 1)


def figures():
    for figure in ("7", "12:34", "-7", "123456", "1234567", "Heads", tall(2)):
        yield drawn(Figure("Roll", figure), None, None, "Again", "OK")
    for title, below in ((wide(122), "3 + 4"), (wide(123), tall(2)), ("Roll", tall(3))):
        yield drawn(Figure(title, "7", below))
        yield drawn(Figure(title, tall(3), below))
    for width in (35, 36, 37):
        yield painted(lambda canvas, w=width: draw_large(canvas, Box(3, 3, w, 40), "88"))


def readings_and_rosters():
    yield drawn(Reading("Story", LINES, "1/2"), None, None, "Previous", "More")
    yield drawn(Reading("Story", [wide(128), wide(129)]))
    for count in (1, 3, 4, 5, 8, 9, 10):
        yield drawn(Roster([(f"Seat {at}", "pad") for at in range(count)], "A hint"), *FOUR)


def codes_and_borders():
    for length in (10, 53, 54):
        yield drawn(Qr("x" * length, ("Join at", "pi.local"), "Code", "1234"), None, "Next")
    yield drawn(Qr("x", (wide(62), wide(63), "Lost"), wide(62), tall(2, 62)), wide(55))
    yield drawn(Qr("x", (), wide(63), "Secret!"))
    yield drawn(Qr("x", (), "", "Two words"))
    yield drawn(Bordered("Is the border whole?"), *FOUR)
    for width in (120, 121):
        yield drawn(Bordered(wide(width, BOLD)), *[wide(width - 60, BODY)] * 4)
    yield drawn(Bordered(tall(4)))
    yield drawn(Bordered("Hello"))


@pytest.mark.parametrize(
    "sheet",
    [
        headers,
        columns,
        choices,
        choices_with_a_band,
        flanked,
        banners,
        statuses,
        reports,
        reports_of_orders,
        figures,
        readings_and_rosters,
        codes_and_borders,
    ],
)
def test_a_screen_is_drawn_as_it_was_when_somebody_looked(sheet):
    assert_as_drawn(f"screens-{sheet.__name__}", sheet())


def test_a_choice_leaves_a_band_what_its_keys_and_prompt_do_not_need():
    def rows(*labels):
        return [Choice("", tall(lines)).room(keys(*labels)).rows for lines in range(4)]

    assert Choice("").room({}) == (128, 6)
    assert rows() == [6, 5, 4, 3]
    assert rows("Yes") == [5, 4, 3, 2]
    assert rows(*FOUR) == [3, 2, 1, 0]
    assert rows(*NOTED) == [2, 1, 0, 0]
    assert rows(Label.led_by("I am", "Ann")) == [4, 3, 2, 1]
    assert rows(tall(3, 61)) == [3, 2, 1, 0]
    assert rows(tall(3, 62)) == [0, 0, 0, 0]


def test_a_prompt_goes_only_if_it_would_cost_a_key_its_note():
    def kept(*labels):
        choices = [Choice("", tall(lines)) for lines in range(1, 6)]
        return [each.making_room(keys(*labels)).prompt == each.prompt for each in choices]

    assert kept() == kept(*FOUR) == [True] * 5
    assert kept(*NOTED) == [True, True, False, False, False]
    assert kept(*NOTED[:2]) == [True, True, True, True, False]
    assert kept(tall(3, 61)) == [False] * 5


def test_a_banner_leaves_a_band_what_its_words_do_not_need():
    def rows(*words):
        bars = ({}, keys("Up"), keys(*FOUR))
        return [Banner(*words).room(labels).rows for labels in bars]

    assert rows("Win") == [6, 5, 3]
    assert rows(tall(3)) == [4, 3, 2]
    assert rows("Win", "Above") == [4, 3, 2]
    assert rows("Win", "", "Below") == [5, 3, 2]
    assert rows("Win", "Above", "Below") == [3, 2, 1]
    assert rows(tall(2), "Above", tall(2)) == [2, 1, 0]
    assert rows(tall(2), "Above", "Below") == [3, 2, 0]


def test_other_screens_leave_a_band_the_same_room_whatever_they_show():
    assert Flanked("", "", frame).room({}) == (60, 3)
    assert Status(frame).room({}) == (128, 2)
    assert Report("", "").room({}) == (128, 5)


@pytest.mark.parametrize(
    ("text", "fits"),
    [("", False), ("7", True), (tall(2, 54), True), (tall(2, 55), False), (tall(3, 54), False)],
)
def test_two_lines_fit_beside_a_gist(text, fits):
    assert Report.fits_aside(text) is fits


@pytest.mark.parametrize(
    "screen",
    [
        Banded(),
        Choice(""),
        Flanked("", "", frame),
        Banner(""),
        Status(frame),
        Report("", ""),
        Figure("", ""),
        Reading("", ()),
        Roster((), ""),
        Qr("", (), "", ""),
        Bordered(""),
    ],
    ids=lambda screen: type(screen).__name__,
)
def test_a_screen_cannot_change_once_a_panel_has_kept_its_picture(screen):
    with pytest.raises(AttributeError):
        setattr(screen, screen.__struct_fields__[0], None)
