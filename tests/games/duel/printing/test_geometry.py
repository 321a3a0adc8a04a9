"""Where each line and word of the board, its sheets and the charts is put."""

import pytest

from companion.games.duel.printing import art, sheets, spell_charts
from companion.games.duel.printing.pdf import Box
from companion.games.duel.rules import Attack, Defence, Rules
from tests.games.duel.printing.tracing import Tracing
from tests.games.listings import assert_as_listed

A4, LETTER = (210.0, 297.0), (215.9, 279.4)


def test_the_usual_board_is_drawn_as_it_was_seen():
    art.draw(page := Tracing(), Rules())
    assert_as_listed("print-board", page.lines)


@pytest.mark.parametrize(
    ("radius", "size"),
    [(2, (180, 177)), (3, (182.82, 233)), (4, (231.32, 289)), (5, (279.82, 345))],
)
def test_the_drawing_holds_the_hexes_the_wall_and_both_seats(radius, size):
    assert art.size(radius) == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(
    ("name", "paper", "wounds", "spells"),
    [
        ("usual-charts", A4, 16, {}),
        (
            "house-charts",
            LETTER,
            35,
            {
                "attacks": (Attack(4, 1, "Naur"), Attack(0, 0, "Dum")),
                "defences": (Defence("ward", 1, "all"), Defence("root", "all", 0)),
            },
        ),
    ],
)
def test_the_charts_are_drawn_as_they_were_seen(name, paper, wounds, spells):
    spell_charts.draw(page := Tracing(*paper), Rules(wounds=wounds, **spells))
    halves = [at for at, line in enumerate(page.lines) if line.startswith("moved")]
    gandalfs, sarumans = page.lines[halves[0] + 1 : halves[1]], page.lines[halves[1] + 1 :]
    assert sarumans == [line.replace("Gandalf's", "Saruman's") for line in gandalfs]
    assert_as_listed(f"print-{name}", page.lines[: halves[1] + 1])


@pytest.fixture
def laid_out(monkeypatch):
    """List the sheets without the board, which is the same on each."""
    monkeypatch.setattr(art, "draw", lambda page, rules: page.lines.append("    the board"))

    def lay_out(radius, paper):
        count = sheets.add(document := Tracing(), Rules(radius=radius), paper)
        return count, document.lines

    return lay_out


def test_a_single_sheet_has_a_ruler_and_no_seams(laid_out):
    count, lines = laid_out(3, A4)
    assert count == 1
    assert_as_listed("print-one-sheet", lines)


@pytest.mark.parametrize(("name", "radius", "count"), [("two-sheets", 4, 2), ("four-sheets", 5, 4)])
def test_sheets_to_be_joined_have_seams_crosses_and_their_places(laid_out, name, radius, count):
    made, lines = laid_out(radius, LETTER)
    ruler = {line for line in laid_out(3, A4)[1] if line.startswith("    ")} - {"    the board"}
    assert made == count
    assert_as_listed(f"print-{name}", [line for line in lines if line not in ruler])


@pytest.mark.parametrize(
    ("paper", "count"),
    [
        ((200, 212), 1),  # The board is 180 by 177, and the margins and the footer take the rest.
        ((201, 213), 1),
        ((212, 200), 1),
        ((199.9, 212), 2),
        ((200, 211.9), 2),
        ((122, 212), 2),  # Half of the board, and 6 mm beyond each of its sides.
        ((121.9, 212), 3),
        ((92, 212), 3),
        ((91.9, 212), 4),
    ],
)
def test_the_board_takes_as_few_sheets_as_will_hold_it(laid_out, paper, count):
    assert laid_out(2, paper)[0] == count


def test_three_sheets_each_way_are_numbered_row_by_row_with_two_seams_each_way(laid_out):
    _, lines = laid_out(2, (100, 110))
    assert [line.split("'")[1] for line in lines if "'Sheet" in line][2:6] == [
        "Sheet 3 of 9: row 1, column 3",
        "Sheet 4 of 9: row 2, column 1",
        "Sheet 5 of 9: row 2, column 2",
        "Sheet 6 of 9: row 2, column 3",
    ]
    assert {line.partition(" ((110")[0].strip() for line in lines if line.endswith(" 0.2 2)")} == {
        "line (-30 -88.5) (-30 88.5)",
        "line (30 -88.5) (30 88.5)",
        "line (-90 -29.5) (90 -29.5)",
        "line (-90 29.5) (90 29.5)",
    }


def test_a_box_knows_its_corners_and_its_centre():
    box = Box(3, 5, 7, 11)
    assert box.corners == ((3, 5), (10, 5), (10, 16), (3, 16))
    assert box.centre == (6.5, 10.5)
