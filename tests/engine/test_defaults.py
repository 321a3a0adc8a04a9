"""What a game must declare, and what it gets where it declares nothing."""

import msgspec
import pytest
from msgspec.structs import asdict

from companion.engine.actors import ANYONE
from companion.engine.game import (
    Game,
    Private,
    Public,
    Scene,
    Sealed,
    State,
)
from companion.engine.orders import Piece
from companion.engine.plots import Gauge, Plot
from companion.engine.questions import Draw, Option, Question
from tests.engine.toys import Toy


def test_a_plain_game_is_listed_with_no_board_and_no_count_in():
    assert (Toy.listed, Toy.printable, Toy.counts_in) == (True, False, False)


@pytest.mark.parametrize("lacking", ["start", "questions", "answer", "public"])
def test_a_game_must_have_its_four_methods(lacking):
    methods = {name: each for name, each in vars(Toy).items() if callable(each) and name != lacking}
    with pytest.raises(TypeError, match=lacking):
        type("Lacking", (Game,), methods)()


@pytest.mark.parametrize(
    "bare",
    [
        Sealed("", ""),
        Scene(names={}),
        Public(game="", winner=None, scene=None),
        State(),
        Option("", ""),
        Question("", "", "", ()),
        Draw("", "", "", ()),
        Piece("", "", 0, None),
        ANYONE,
    ],
    ids=lambda bare: type(bare).__name__,
)
def test_nothing_is_switched_on_or_granted_unless_it_is_asked_for(bare):
    assert [name for name, value in asdict(bare).items() if value] == []


def test_a_chart_starts_from_nothing_unless_told_otherwise():
    assert Gauge("T", "S", None, {})[4:] == (0, False)
    assert Plot("T", "S", {})[3:] == (0, 0, "", None)


@pytest.mark.parametrize("base", [State, Private, Public, Scene])
def test_a_games_own_fields_come_before_those_that_every_game_has(base):
    own = type("Own", (base,), {"__annotations__": {"mine": int}})
    assert own.__struct_fields__[0] == "mine"


def test_a_seat_with_nothing_to_glimpse_is_sent_no_word_of_glimpses():
    assert msgspec.json.encode(Private()) == b"{}"
