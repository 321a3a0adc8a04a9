"""The PDF's own operators for each kind of shape, and the words that the font cannot print."""

import re

import pytest
from reportlab import rl_config

from companion.games.duel.printing.pdf import Box, Document, Font, Pen, printable
from companion.games.duel.printing.printout import printout, warnings
from companion.games.duel.rules import Attack, Defence, Rules
from companion.text.messages import Reader, msg
from tests.games.listings import assert_as_listed

TRIANGLE = ((1, 2), (30, 4), (5, 60))


@pytest.fixture(autouse=True)
def readable(monkeypatch):
    monkeypatch.setattr(rl_config, "pageCompression", 0)


def operators(pdf):
    streams = re.findall(r"stream\n(.*?)endstream", pdf.decode("latin-1"), re.S)
    return next(each for each in streams if " cm" in each[:40]).strip().splitlines()


def test_shapes_and_words_become_these_operators():
    document = Document("Shapes")
    with document.page(100, 150) as page:
        page.line((1, 2), (3, 4), Pen())
        page.line((1, 2), (3, 4), Pen((255, 51, 102), 0.5, dash=2))
        page.polygon(TRIANGLE, Pen(), None)
        page.polygon(TRIANGLE, None, (255, 51, 102))
        page.circle((20, 30), 10, Pen(), (0, 0, 0))
        with page.moved((7, 9)):
            page.text((10, 20), "Centred", Font(5))
        with page.moved((70, 90), turned=True), page.clipped(Box(3, 5, 40, 50)):
            page.text((10, 20), "Bold", Font(5, bold=True, colour=(51, 0, 0)), align=0)
        page.text((90, 40), "Roomy", Font(5), align=1, room=50)
        page.text((90, 50), "Much too long", Font(5), align=1, room=12)
    assert_as_listed("print-operators", [line.strip() for line in operators(document.finish())])


def test_a_document_has_its_title_and_size_no_date_and_asks_not_to_be_scaled():
    document = Document(msg("Wizards' Duel"), Reader(language="de"))
    with document.page(25.4, 50.8):
        pass
    pdf = document.finish()
    for part in (
        b"/Title (Duell der Zauberer)",
        b"[ 0 0 72 144 ]",
        b"/PrintScaling /None",
        b"D:20000101",
    ):
        assert part in pdf
    assert b"Helvetica" not in pdf


@pytest.mark.parametrize(
    ("text", "printed"),
    [("Palantír", "Palantír"), ("Łőw", "Łow"), ("Ħa", "Ha"), ("火 Й", "? ?"), ("\ue000", "?")],
)
def test_a_letter_that_the_font_lacks_loses_its_accents_or_is_a_question_mark(text, printed):
    assert printable(text) == printed


def test_each_attack_and_defence_that_will_be_misprinted_is_warned_of():
    rules = Rules(
        attacks=(Attack(1, 0, "火"), Attack(0, 1, "Dúm"), Attack(1, 1, "\t")),
        defences=(Defence("a", 0, 0, "ħalt"), Defence("b", 1, 1)),
    )
    first, _, last = warnings(rules)
    assert first == (
        "The charts' font lacks letters of '火', so it prints as '?'; "
        "respell it, or write it in by hand."
    )
    assert "of 'Ħalt', so it prints as 'Halt';" in last


@pytest.mark.parametrize(
    ("paper", "points"), [("A4", b"[ 0 0 595.2756 841.8898 ]"), ("Letter", b"[ 0 0 612 792 ]")]
)
def test_the_usual_printout_is_two_pages_of_exactly_that_paper(paper, points):
    pdf, sheets, warned = printout(Rules(), paper)
    assert (pdf.count(points), sheets, warned) == (2, 1, [])
