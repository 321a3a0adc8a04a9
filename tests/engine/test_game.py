"""What a game gets when it says nothing, and the helpers that every game shares."""

import pytest
from msgspec.structs import replace

from companion.engine.actors import ANYONE, Caller, Computer, Person, device_of
from companion.engine.entries import Answered, Drawn, Unasked
from companion.engine.game import (
    Catalogue,
    Public,
    Scene,
    Sighting,
    disclose,
    facts,
    instruct,
    listed_facts,
)
from companion.engine.orders import Instruction
from companion.errors import ForbiddenError, MalformedError
from tests.engine.toys import NAMES, Log, NoRules, Toy, refusal, toy

GAME, STATE, RULES, ENTRY = Toy(), Log(), NoRules(), Answered("a", "digit", 1)
SCENE = Scene(names=NAMES)
PUBLIC = Public(game="toy", winner=None, scene=SCENE)


@pytest.mark.parametrize(
    ("method", "given", "answer"),
    [
        ("ago", [1], "Last round"),
        ("ago", [2], "2 rounds ago"),
        ("ago", [0], "0 rounds ago"),
        ("check", [RULES], None),
        ("title_under", [RULES], "Toy"),
        ("round", [STATE], None),
        ("sheet", [STATE, "a", {}], None),
        ("set_up_again", [STATE, [ENTRY]], ([ENTRY], "")),
        ("correctable", [STATE], ()),
        ("secret_correctable", [STATE], ()),
        ("pieces", [STATE], ()),
        ("on_the_clock", [STATE], None),
        ("moment", [STATE], ()),
        ("clock_seconds", [RULES], 0),
        ("owed_draw", [STATE], None),
        ("may_enter", [STATE, Unasked(), "a"], False),
        ("name_of", [STATE, Unasked()], ("the last change",)),
        ("private", [STATE, "a"], None),
        ("sealed", [STATE], ()),
        ("subject", [STATE, ENTRY], ("a", "digit")),
        ("rests_on_a_secret", [STATE, ENTRY], False),
        ("show_all", [STATE], STATE),
        ("checked_facts", [Log((1,), winner="a")], {"winner": "a"}),
        ("teams", [PUBLIC], {}),
        ("out", [PUBLIC], ()),
        ("scores", [PUBLIC], {}),
        ("places", [PUBLIC], {}),
        ("together", [RULES], False),
        ("gauges", [RULES, PUBLIC], ()),
        ("hindsight", [RULES, [], PUBLIC], None),
        ("computer_levels", [PUBLIC], ()),
        ("computer_answer", ["easy", RULES, PUBLIC, None, {}], None),
    ],
)
def test_a_game_has_no_feature_that_it_does_not_ask_for(method, given, answer):
    assert getattr(GAME, method)(*given) == answer


@pytest.mark.parametrize(
    ("method", "given"),
    [
        ("correct", ["x", 1]),
        ("draw", [Drawn("x", "a", 1)]),
        ("enter", [Unasked(), "a"]),
        ("calling_off", []),
    ],
)
def test_a_feature_that_was_left_half_made_fails_loudly(method, given):
    with pytest.raises(NotImplementedError):
        getattr(GAME, method)(STATE, *given)


@pytest.mark.parametrize(
    ("winner", "seats"), [("b", ("b",)), ("spies", ("a", "c")), ("draw", ()), (None, ())]
)
def test_the_winners_are_a_seat_or_a_team_or_nobody(winner, seats):
    game = toy(teams=lambda public: {"spies": ["a", "c"]}).game
    assert game.winners(replace(PUBLIC, winner=winner)) == seats


def test_a_player_has_their_own_chair_until_sides_are_swapped():
    scene = replace(SCENE, chairs={"a": "b", "b": "a"})
    assert [scene.chair(seat) for seat in "abc"] == ["b", "a", "c"]


def test_a_game_that_is_not_listed_is_still_found_by_its_id():
    hidden = toy(id="from-file", listed=False).game
    games = Catalogue([GAME, hidden])
    assert (games.ids, list(games)) == (("toy", "from-file"), [GAME])
    assert games.find("From File") is hidden
    said = refusal(games.find, "toys", kind=MalformedError)
    assert said == "'toys' is not a game; did you mean 'toy'?"


def test_instructions_and_sightings_add_up_in_their_order():
    first, second = Instruction("a", "x"), Instruction("a", "y")
    assert instruct(instruct(STATE, first), second, first).instructions == (first, second, first)
    seen = disclose(disclose(STATE, Sighting("card")), Sighting("role")).sightings
    assert [each.noun for each in seen] == ["card", "role"]


class Standing(Public, frozen=True):
    turn_number: int
    leader: str
    heroes: dict
    hexes: tuple = (1, 2)


def test_the_facts_are_listed_by_their_paths_from_the_seat_on():
    heroes = {"a": {"hit_points": 3}, "bank": {"gold": 0}, "b": None}
    public = Standing(2, "b", heroes, game="toy", winner="a", scene=SCENE)
    assert list(facts(public)) == ["turn_number", "leader", "heroes", "hexes", "game", "winner"]
    assert listed_facts(public) == [
        ("turn number", "2"),
        ("leader", "Bob"),
        ("Ann hit points", "3"),
        ("heroes bank gold", "0"),
    ]


def test_only_the_host_passes_as_the_host():
    Caller(is_host=True).require_host()
    said = refusal(ANYONE.require_host, kind=ForbiddenError)
    assert said == "That is for the host; join as the host first."


def test_a_holder_plays_on_their_device_or_is_the_computer():
    assert [device_of(Person("pad")), device_of(Computer("easy"))] == ["pad", "computer"]
