"""What each kind of entry does to a game, and when it is refused."""

import pytest
from msgspec.structs import replace

from companion.engine import play as play_module
from companion.engine.actors import Action, Person
from companion.engine.entries import Answered, Corrected, Drawn, Shown, Unasked
from companion.engine.game import Sighting, disclose, instruct, tell, tell_only
from companion.engine.orders import Instruction, Piece
from companion.engine.questions import NO_YES, Correctable, Draw, Option, Question
from tests.engine.toys import (
    DIGITS,
    Log,
    Motioned,
    asking,
    entries,
    noted,
    played,
    poll,
    refusal,
    toy,
)
from tests.support.masks import Whispered

PHONE = Person("phone", "x")
FIELDS = [
    Correctable("a.gold", "Ann", "gold", 0, DIGITS),
    Correctable("a.odd", "Ann", "odd", 0, DIGITS, wanted="a digit", called="Spend"),
]
HIDDEN = Correctable("b.plan", "Bob", "plan", "no", NO_YES, audience=("b",))


def correcting(**more):
    return toy(
        correctable=lambda state: FIELDS,
        secret_correctable=lambda state: [HIDDEN],
        correct=lambda state, path, value: noted(state, (path, value)),
        **more,
    )


def drawing(*cards, **more):
    draw = Draw("a", "tiles", "tile", tuple(Option(card, f"<{card}>") for card in cards))
    return toy(
        owed_draw=lambda state: None if state.done else draw,
        draw=lambda state, entry: noted(state, entry),
        **more,
    )


def test_an_answer_is_kept_properly_spelt_with_all_that_it_led_to():
    question = Question("a", "go_on", "", NO_YES)
    start = asking(question)
    play = start.after(Action(Answered("A", "Go-On", "YES"), PHONE))
    (move,) = play.moves
    assert move.action == Action(Answered("a", "go_on", "yes"), PHONE)
    assert (move.index, move.by, move.question, move.noun) == (0, PHONE, question, "go on")
    assert (move.chosen, move.story) == (Option("yes", "Yes"), ("a says yes.",))
    assert (play.state, start.state, play.until(0).state) == (Log(("yes",)), Log(), Log())


def test_what_a_move_told_is_the_moves_and_no_part_of_the_next_state():
    order, seen = Instruction("a", "deck"), Sighting("card")

    def answer(state, *_):
        return disclose(instruct(tell_only(tell(state, "All."), "a", "Hush."), order), seen)

    play = played(toy(answer=answer), 1, 2)
    move = play.moves[-1]
    assert (move.story, move.instructions, move.sightings) == (("All.",), (order,), (seen,))
    assert play.state == Log()


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (Answered("a", "digit", 10), "10 is not legal for a's digit; use a number from 0 to 9."),
        (
            Answered("c", "digit", 1),
            "'c' is not being asked 'digit'; the game waits for a's digit, b's digit.",
        ),
        (
            Answered("a", "word", 1),
            "'a' is not being asked 'word'; the game waits for a's digit, b's digit.",
        ),
        (Corrected("gold", 1), "'gold' cannot be corrected; use undo until play begins."),
        (Drawn("tiles", "a", 1), "'a' has no such draw to make now."),
        (Motioned("x"), "This game has no counters or picks; answer its questions."),
        (Shown("some"), "'some' cannot be shown; use 'all'."),
        (Shown("all"), "Show all is for a game that is over; finish this one first."),
    ],
)
def test_an_entry_that_the_game_has_no_place_for_is_refused(entry, said):
    assert refusal(toy().after, entry) == said


def test_a_game_that_asks_nothing_waits_for_nobody():
    said = refusal(played, asking(), 1)
    assert said == "'a' is not being asked 'digit'; the game waits for nobody."


def test_a_decided_game_takes_no_answer_and_offers_no_correction():
    play = correcting(answer=lambda state, *_: replace(state, winner="a"))
    assert (play.correctable, play.secret_correctable, play.is_over) == (FIELDS, [HIDDEN], False)
    play = played(play, 1)
    assert (play.correctable, play.secret_correctable, play.is_over) == ((), (), True)
    assert refusal(played, play, 1) == "The game is decided; undo, or start another."


@pytest.mark.parametrize(("ask", "over"), [("winner", True), ("vote", False), ("word", False)])
def test_a_game_that_only_asks_who_won_is_over(ask, over):
    assert asking(Question("table", ask, "", NO_YES)).is_over is over


def test_seats_are_named_and_pieces_are_found_by_their_paths():
    piece = Piece("a.gold", "a", 3, str)
    play = toy(pieces=lambda state: [piece])
    assert [play.name(seat) for seat in ("a", "table", "z")] == ["Ann", "the host", "z"]
    assert play.pieces == {"a.gold": piece}


@pytest.mark.parametrize(
    ("given", "kept", "for_all", "for_bob"),
    [
        (("A.Gold", 3), ("a.gold", 3), ("Corrected: Ann, gold is now 3.",), ()),
        (("a.odd", 3), ("a.odd", 3), (), ()),
        (
            ("b.plan", "YES"),
            ("b.plan", "yes"),
            ("Corrected: Bob, plan.",),
            ("Corrected: Bob, plan is now Yes.",),
        ),
    ],
)
def test_a_correction_is_told_to_those_who_may_know_it(given, kept, for_all, for_bob):
    play = correcting().after(Corrected(*given))
    (move,) = play.moves
    assert (move.entry, play.state.done) == (Corrected(*kept), (kept,))
    assert move.story == move.lines_for(["a"]) == move.lines_for([]) == for_all
    assert move.lines_for(["b"]) == move.lines_for(["a", "b"]) == for_bob + for_all


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("a.gold", "10 is not legal for a.gold; use a number from 0 to 9."),
        ("a.odd", "10 is not legal for a.odd; use a digit."),
        ("a.golf", "'a.golf' cannot be corrected; did you mean 'a.gold'?"),
    ],
)
def test_a_wrong_correction_gets_its_remedy(path, said):
    assert refusal(correcting().after, Corrected(path, 10)) == said


@pytest.mark.parametrize(
    ("cards", "given", "kept"),
    [(["ace"], "ACE", "ace"), (["7"], 7, "7"), ([7, "ace"], 7, 7), ([(1, 2)], (1, 2), (1, 2))],
)
def test_a_draw_is_kept_as_the_deck_spells_it(cards, given, kept):
    play = drawing(*cards).after(Drawn("Tiles", "A", given))
    (move,) = play.moves
    assert play.state.done == (move.entry,) == (Drawn("tiles", "a", kept),)
    assert (move.noun, move.chosen.label, move.question) == ("tile", f"<{kept}>", None)
    assert list(play.choices) == [move]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (Answered("a", "digit", 1), "'tiles' must be drawn from first."),
        (Drawn("tiles", "b", "ace"), "'b' has no such draw to make now."),
        (Drawn("cards", "a", "ace"), "'a' has no such draw to make now."),
        (Drawn("tiles", "a", "two"), "'two' is not legal for a draw from tiles; use ace."),
        (Drawn("tiles", "a", (1,)), "[1] is not legal for a draw from tiles; use ace."),
    ],
)
def test_nothing_but_the_draw_that_is_owed_can_be_made(entry, said):
    assert refusal(drawing("ace").after, entry) == said


def test_a_seat_may_ask_for_a_draw_when_none_is_owed():
    play = drawing("ace", asked_draw=lambda state, deck, seat: Draw(seat, deck, "", DIGITS))
    play = played(play, Drawn("tiles", "a", "ace"), Drawn("dice", "b", 4))
    assert play.state.done[-1] == Drawn("dice", "b", 4)


def test_a_games_own_entry_is_made_in_a_seats_name_or_else_the_hosts():
    play = toy(
        entries={"motion": Motioned},
        enter=lambda state, entry, seat: (Motioned(entry.motion.lower()), noted(state, seat)),
    )
    play = played(play, Action(Motioned("X"), seat="b"), Motioned("Y"))
    assert (entries(play), play.state.done) == ([Motioned("x"), Motioned("y")], ("b", "table"))
    for other in (Whispered("psst", "a", "b"), Unasked()):
        assert refusal(play.after, other).startswith("This game has no counters")


def test_each_move_falls_in_a_round_or_in_the_stretch_after_one():
    rounds = [None, (1, 5), (1, 5), None, None, (2, 0), (1, 9), (1, 9)]
    play = played(toy(round=lambda state: rounds[len(state.done)]), *range(7))
    assert [(move.round, move.period, move.ends_round) for move in play.moves] == [
        (None, (), False),
        ((1, 5), (1, 5, 0), False),
        ((1, 5), (1, 5, 0), True),
        (None, (1, 5, 1), False),
        (None, (1, 5, 1), False),
        ((2, 0), (2, 0, 0), True),
        ((1, 9), (1, 9, 0), False),
    ]
    assert [move.index for move in play.choices] == [1, 2, 5, 6]


def test_outside_a_round_an_answer_is_a_choice_if_it_spells_one_out_or_rests_on_a_secret():
    assert not toy().choices
    assert len(played(asking(Question("a", "digit", "", DIGITS, spells_out=True)), 1).choices) == 1
    play = played(toy(rests_on_a_secret=lambda state, entry: entry.answer == 7), 1, 7, 2)
    assert [move.index for move in play.choices] == [1]
    assert not correcting(round=lambda state: (1,)).after(Corrected("a.gold", 1)).choices


def test_old_actions_are_made_again_up_to_the_first_that_is_not_legal():
    actions = [Action(Answered("a", "digit", digit)) for digit in (1, 2, 10, 3)]
    assert toy().extended(actions).state.done == (1, 2)


def test_a_game_is_asked_only_once_about_each_state():
    asked = []
    names = ("questions", "round", "correctable", "secret_correctable", "pieces", "public")
    play = toy(**{name: lambda state, name=name: asked.append(name) or () for name in names})
    for name in names * 2:
        getattr(play, name)
    assert tuple(asked) == names


def test_two_games_that_went_alike_are_still_two_games():
    play = played(toy(), 1)
    assert play.until(1) != play
    assert replace(play.moves[0]) != play.moves[0]


FULL = "A game holds 3 entries at most; end it, and start another."


def test_a_full_game_takes_no_more_play(monkeypatch):
    monkeypatch.setattr(play_module, "MAX_ENTRIES", 3)
    assert refusal(played, played(toy(), 1, 2, 3), 4) == FULL
    idle = Motioned("nothing")
    assert refusal(poll("abc", idle, idle, idle).after, idle) == FULL
    won = Answered("table", "winner", "no")
    assert poll("abc", idle, idle, idle, won).state.winner == "no"
    assert refusal(poll("abc", idle, idle, Answered("a", "vote", "no")).after, idle) == FULL


def test_a_full_game_takes_four_entries_to_end_it(monkeypatch):
    monkeypatch.setattr(play_module, "MAX_ENTRIES", 3)
    play = correcting(questions=lambda state: (Question("table", "winner", "", NO_YES),))
    answer = Answered("table", "winner", "no")
    play = played(play, *[answer] * 4, Corrected("a.gold", 1), Shown("all"), answer)
    assert refusal(play.after, answer) == FULL
