"""The companion's draws and rolls, and the computer's answers."""

import pytest
from msgspec.structs import replace

from companion.engine import chance
from companion.engine.actors import DICE, Action, Computer, Person
from companion.engine.entries import Answered, Drawn
from companion.engine.events import Setup
from companion.engine.game import Sealed
from companion.engine.match import Match
from companion.engine.questions import Draw, Option, Question, numbers
from tests.engine.toys import DIGITS, Log, asking, noted, played, refusal, toy

EASY, HARD, PHONE = Computer("easy"), Computer("hard"), Person("phone", "x")
ACE = Draw("a", "tiles", "tile", (Option("ace", "Ace"),))


def seated(seed="seed", **holders):
    return Match(1, Setup("toy", "Toy", {}, seed), holders=holders)


def computing(choose, **more):
    return toy(computer_levels=lambda public: ("easy",), computer_answer=choose, **more)


@pytest.mark.parametrize(
    ("cards", "copies", "lots"),
    [("x", (), "x"), ("xyzx", (), "xyzx"), ("xyz", (2, 1, 3), "xxyzzz"), ("xyz", (0, 2, 0), "yy")],
)
def test_each_copy_of_a_card_is_one_lot_in_a_draw(monkeypatch, cards, copies, lots):
    offered = []

    def choice(options):
        offered.extend(option.value for option in options)
        return options[-1]

    monkeypatch.setattr(chance.randomness, "choice", choice)
    draw = Draw("a", "tiles", "tile", tuple(Option(card, "") for card in cards), copies)
    assert chance.drawn(draw) == Drawn("tiles", "a", lots[-1])
    assert "".join(offered) == lots


def test_a_deal_is_made_whole_however_long_it_is(monkeypatch):
    monkeypatch.setattr(chance, "MOST_MOVES", 1)
    play = toy(owed_draw=lambda state: ACE if len(state.done) < 3 else None, draw=noted)
    dealt = [move.action for move in chance.played_on(play, seated()).moves]
    assert dealt == [Action(Drawn("tiles", "a", "ace"), DICE)] * 3


def test_nothing_is_drawn_for_a_decided_game():
    play = toy(start=lambda rules: Log(winner="a"), owed_draw=lambda state: ACE)
    assert chance.next_move(play, seated()) is None


def test_a_draw_comes_before_a_roll_and_a_roll_before_the_computer():
    asked = (Question("a", "digit", "", DIGITS), Question("b", "die", "", numbers(6, 6), die=0))
    match, more = seated(a=EASY), {"questions": lambda state: asked}
    owing = computing(lambda *_: 1, owed_draw=lambda state: ACE, **more)
    assert chance.next_move(owing, match).entry == Drawn("tiles", "a", "ace")
    rolled = chance.next_move(computing(lambda *_: 1, **more), match)
    assert rolled == Action(Answered("b", "die", 6), DICE)


def test_a_roll_is_fixed_by_the_seed_its_number_and_its_seat():
    def rolls(seed, seat):
        plays = (asking(Question(seat, "die", "", numbers(1, 6), die=die)) for die in range(8))
        return "".join(str(play.next_roll(seed).entry.answer) for play in plays)

    assert [rolls("x", "a"), rolls("x", "b"), rolls("y", "a")] == [
        "31411125",
        "34262135",
        "42111536",
    ]
    assert toy().next_roll("x") is None


@pytest.mark.parametrize(
    ("holders", "action"),
    [
        ({}, None),
        ({"a": PHONE}, None),
        ({"a": EASY, "b": HARD}, Action(Answered("a", "digit", 0), EASY)),
        ({"a": PHONE, "b": HARD}, Action(Answered("b", "digit", 7), HARD)),
        ({"a": Computer("waiting"), "b": EASY}, Action(Answered("b", "digit", 0), EASY)),
    ],
)
def test_the_computer_answers_for_the_first_of_its_seats_that_is_ready(holders, action):
    play = computing(lambda level, *_: {"easy": 0, "hard": 7}.get(level))
    assert chance.next_move(play, seated(**holders)) == action


def test_the_computer_sits_still_where_it_cannot_play():
    assert chance.next_move(toy(computer_answer=lambda *_: 1), seated(a=EASY)) is None


def test_the_computers_answer_belongs_to_the_rounds_present_attempt():
    match = replace(seated(a=EASY), exposures={(1,): 2})
    assert chance.next_move(computing(lambda *_: 1, round=lambda state: (1,)), match).attempt == 2


@pytest.mark.parametrize(
    ("seat", "by", "own"),
    [
        ("b", HARD, {"digit": 4}),
        ("b", PHONE, {}),
        ("b", EASY, {}),
        ("a", HARD, {}),
        ("c", HARD, {}),
    ],
)
def test_the_computer_sees_no_secret_but_those_that_it_chose_for_that_seat(seat, by, own):
    seen = []
    play = computing(
        lambda level, rules, public, question, own: seen.append(own),
        questions=lambda state: [Question(each, "digit", "", DIGITS) for each in "abc"],
        sealed=lambda state: [Sealed(seat, "digit")],
    )
    play = played(play, Action(Answered(seat, "digit", 4), replace(by)))
    chance.next_move(play, seated(b=HARD))
    assert seen == [own]


def test_the_computer_plays_on_but_not_for_a_thousand_moves():
    def for_(moves):
        return computing(
            lambda level, rules, public, *_: 1 if public.done[0] < moves else None,
            start=lambda rules: Log((0,)),
            questions=lambda state: (Question("a", "digit", "", DIGITS),),
            answer=lambda state, *_: Log((state.done[0] + 1,)),
        )

    assert len(chance.played_on(for_(999), seated(a=EASY)).moves) == 999
    said = refusal(chance.played_on, for_(1000), seated(a=EASY))
    assert said == "The computer would play itself for too long; leave a seat to a person."
