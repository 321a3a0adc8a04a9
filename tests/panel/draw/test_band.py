"""Orders and notes that take turns on another screen."""

import pytest

from companion.panel.draw.band import Band, OrderText, Room, fewest_lines
from tests.panel.draw.specimens import notes, orders, painted, tall, wide
from tests.support.pictures import assert_as_drawn


def pages(band, width, rows):
    return [[row.text for row in page] for page in band.pages(Room(width, rows))]


@pytest.mark.parametrize(("height", "rows"), [(-9, 0), (0, 0), (8, 0), (9, 1), (16, 1), (17, 2)])
def test_a_room_holds_whole_lines_under_a_pixel_of_margin(height, rows):
    assert Room.within(70, height) == (70, rows)


@pytest.mark.parametrize(
    ("count", "rows", "height", "fits"),
    [
        (0, 0, 0, True),
        (0, 2, 0, True),
        (1, 0, 0, False),
        (1, 2, 9, True),
        (2, 2, 17, True),
        (3, 2, 17, False),
        (3, 3, 25, True),
    ],
)
def test_a_band_is_as_high_as_its_fullest_turn(count, rows, height, fits):
    room = Room(128, rows)
    assert (notes(count).height(room), notes(count).fits(room)) == (height, fits)


def test_a_sentence_is_split_between_turns_only_if_no_turn_could_hold_it():
    word = wide(100)
    assert pages(Band(notes=("A", tall(2), "B")), 128, 2) == [["A"], [word, word], ["B"]]
    assert pages(Band(notes=("A", tall(3), "B")), 128, 2) == [["A"], [word, word], [word, "B"]]
    assert pages(Band(notes=("A", tall(2), "B")), 128, 3) == [["A", word, word], ["B"]]


@pytest.mark.parametrize(
    ("width", "others", "room"), [(128, 0, 126), (128, 2, 111), (65, 2, 48), (64, 2, 62)]
)
def test_lines_leave_room_for_the_mark_only_where_one_is_drawn(width, others, room):
    for pixels, is_whole in ((room, True), (room + 1, False)):
        band = Band(notes=(wide(pixels), *"A" * others))
        assert (pages(band, width, 2)[0][0] == wide(pixels)) is is_whole


def test_an_order_counts_as_shown_on_the_turn_that_has_its_last_line():
    given = (OrderText(tall(3), mark=(1, 0)), OrderText("B", mark=(2, 5)), OrderText("C"))
    shown = [Band(given, ("Note",), turn).marks(Room(128, 2)) for turn in range(5)]
    assert shown == [(), ((1, 0), (2, 5)), ((0, 0),), (), ((1, 0), (2, 5))]
    assert Band(given).marks(Room(128, 2)) == Band(given).marks(Room(128, 0)) == ()


def test_brief_words_are_used_only_if_they_save_a_line():
    assert fewest_lines("Lose three", "Lose 3", 128) == ("Lose three",)
    assert fewest_lines("Lose three", "Lose 3", 30) == ("Lose 3",)
    assert fewest_lines("Lose three", "", 30) == ("Lose", "three")


def test_a_band_is_drawn_as_it_was_when_somebody_looked():
    def band(shown, width=120, rows=2):
        return painted(lambda canvas: shown.draw(canvas, 3, 5, Room(width, rows)))

    mixed = orders("Lose 3, gyp.", "Gain 2.", "Move.")._replace(notes=("A note", "Another"))
    sheet = [band(mixed._replace(turn=turn)) for turn in range(4)]
    sheet += [band(mixed, 64), band(mixed, 65), band(mixed, rows=5), band(mixed, rows=0)]
    sheet += [band(orders(wide(118))), band(orders(wide(119))), band(orders("A", "B"), rows=1)]
    sheet += [band(notes(count)._replace(turn=3), rows=1) for count in (4, 9, 10, 11)]
    assert_as_drawn("band", sheet)
