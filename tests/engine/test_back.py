"""How far Back looks for a seat's latest answer."""

import pytest

from companion.engine.actors import Action, Person
from companion.engine.entries import Answered
from companion.engine.events import Setup
from companion.engine.match import Match
from companion.engine.past import back
from tests.engine.toys import entries, played, refusal, toy

ANN, BOB = Person("pad", "ann"), Person("pad", "bob")
MATCH = Match(1, Setup("toy", "Toy", {}, "seed"))
BOBS = Answered("b", "digit", 2)


def anns_answer_and(later):
    return played(toy(), Action(Answered("a", "digit", 1), ANN), *[Action(BOBS, BOB)] * later)


def test_back_reaches_an_answer_among_the_last_forty_moves_and_no_further():
    assert entries(back.step_back(anns_answer_and(39), MATCH, "a", ANN).play) == [BOBS] * 39
    said = refusal(back.step_back, anns_answer_and(40), MATCH, "a", ANN)
    assert said == "You have no answer to take back."


@pytest.mark.parametrize(("later", "seat"), [(39, "a"), (40, "table")])
def test_a_device_is_known_by_its_last_seat_for_forty_moves(later, seat):
    assert back.latest_seat(anns_answer_and(later), ANN) == seat
