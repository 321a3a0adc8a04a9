"""What a page does where its caller leaves something unsaid."""

from companion.engine.past.labels import ActionName
from companion.panel.draw.screens import Choice
from companion.panel.page import Page, soft
from companion.panel.pages import orders, undo
from tests.panel.staging import TL, asked, main, pad, pixels


def test_redo_has_70_pixels_in_a_bar_for_the_name_of_its_action():
    name = ActionName(pixels(71), (pixels(70), "it"))
    assert undo.redo_key(main(redo=name)).label.note == pixels(70)


def test_a_question_shows_the_games_notes_until_its_answer_is_under_way():
    sight, question = pad(face={"notes": ("Mind the gap.",)}), asked().question
    page = Page("ask", Choice("Ann", "Which?"), {TL: soft("A")})
    assert orders.with_question(sight, page, question).screen.band.notes == ("Mind the gap.",)
    assert orders.with_question(sight, page, question, under_way=True).screen.band.notes == ()
