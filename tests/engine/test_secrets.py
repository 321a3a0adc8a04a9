"""Which moves are secret, who may read them, and what opens them."""

import pytest
from msgspec.structs import replace

from companion.engine.actors import Action
from companion.engine.entries import Answered, Balloted, Corrected, Drawn, Shown
from companion.engine.game import PrivateLine, Sealed, tell, tell_only, woven
from companion.engine.questions import NO_YES, Option, Question
from tests.engine.toys import DIGITS, Log, asking, entries, played, refusal, toy

ANNS, BOBS = Sealed("a", "digit"), Sealed("b", "digit")
WHO_WON = Question("table", "winner", "", NO_YES)


def sealing(*after_each, **more):
    """Return a game in which these are the secrets after each move."""
    return toy(sealed=lambda state: after_each[len(state.done) - 1], **more)


def bob(digit):
    return Answered("b", "digit", digit)


def test_a_secret_stays_with_its_move_until_the_game_opens_it():
    play = sealing([ANNS], [BOBS, ANNS], [BOBS], [])
    assert play.secrets == {}
    play = played(play, 1, bob(2), Answered("a", "digit", 3), 4)
    kept = [list(move.secrets.items()) for move in play.moves]
    assert kept == [[(0, ANNS)], [(0, ANNS), (1, BOBS)], [(1, BOBS)], []]


def test_secrets_on_one_topic_are_matched_with_its_moves_from_the_latest_back():
    locked = replace(ANNS, locked=True)
    play = played(sealing([ANNS], [ANNS, locked], [ANNS, ANNS, locked], [ANNS]), 1, 2, 3, 4)
    assert [move.secrets for move in play.moves][1:] == [
        {0: locked, 1: ANNS},
        {0: locked, 1: ANNS, 2: ANNS},
        {3: ANNS},
    ]


def test_a_running_secret_stays_with_its_first_move():
    running = replace(ANNS, running=True)
    assert played(sealing(*[[running]] * 3), 1, 2, 3).secrets == {0: running}


def test_secrets_that_have_not_changed_take_no_more_memory():
    play = played(sealing([ANNS], [ANNS]), 1, bob(2))
    assert play.moves[0].secrets is play.moves[1].secrets


@pytest.mark.parametrize(("since", "at"), [((0,), [0]), ((1,), [1]), ((2,), [])])
def test_a_void_secret_is_the_one_of_its_own_round(since, at):
    play = sealing([ANNS], [replace(ANNS, void_since=since)], round=lambda s: (len(s.done),))
    assert list(played(play, 1, 2).secrets) == at


@pytest.mark.parametrize(("announced", "secrets"), [(True, {}), (False, {0: ANNS})])
def test_an_announced_answer_is_no_secret(announced, secrets):
    question = Question("a", "digit", "", [Option(1, "1", announced=announced)])
    assert played(asking(question, sealed=lambda state: [ANNS]), 1).secrets == secrets


def test_each_kind_of_entry_says_what_it_could_be_sealed_as():
    made = [Answered("a", "x", 1), Balloted("a", "x"), Drawn("x", "a", 1), Corrected("x", 1)]
    assert [entry.subject for entry in made] == [("a", "x")] * 3 + [None]


def ending(sealed, **more):
    questions = (Question("a", "digit", "", DIGITS), Question("b", "digit", "", DIGITS), WHO_WON)
    return asking(*questions, sealed=lambda state: sealed, **more)


def test_show_all_tells_each_secret_once_after_the_games_own_lines():
    play = played(ending([ANNS, BOBS], show_all=lambda state: tell(state, "Look.")), 4, bob(5))
    assert (play.public.all_shown, play.public.scene.opened) == (False, ())
    play = play.after(Shown("ALL"))
    told = ("Look.", "Ann's digit was 4.", "Bob's digit was 5.")
    assert (play.moves[-1].entry, play.moves[-1].story, play.secrets) == (Shown("all"), told, {})
    assert (play.public.all_shown, play.public.scene.opened) == (True, told)
    said = refusal(play.after, Shown("all"))
    assert said == "Everything has been shown already; it is in the story."
    later = play.after(Answered("table", "winner", "no")).public
    assert (later.all_shown, later.scene.opened) == (True, ())


def test_show_all_leaves_a_running_secret_for_the_game_to_tell():
    play = played(ending([replace(ANNS, running=True)]), 4, Shown("all"))
    assert play.moves[-1].story == ("Nothing was left to show.",)


def hiding_until_nine():
    """Return a game in which Ann's latest digit is secret, unless anybody has said nine."""
    return toy(sealed=lambda state: () if 9 in state.done else (ANNS,))


@pytest.mark.parametrize(
    ("entry", "hidden", "allowed"),
    [
        (bob(1), {0}, True),
        (bob(1), set(), True),
        (bob(9), set(), True),
        (bob(9), {0}, False),
        (bob(1), {1}, False),
        (bob(1), {0, 1}, False),
        (bob(10), set(), False),
    ],
)
def test_an_action_is_made_again_only_if_it_is_legal_and_shows_nothing(entry, hidden, allowed):
    again = played(hiding_until_nine(), 1).again(Action(entry), hidden)
    assert (again is not None) is allowed


def test_a_rewritten_past_stops_before_a_secret_move_that_would_be_seen():
    start = hiding_until_nine()
    play = played(start, bob(1), bob(2), 3, bob(4))
    later = play.moves.since(1)
    assert play.rewritten(start.after(bob(5)), later).state.done == (5, 2, 3, 4)
    assert play.rewritten(start, later).state.done == (2, 3, 4)
    assert play.rewritten(start.after(bob(9)), later).state.done == (9, 2)


def test_a_rewritten_past_keeps_the_secrets_that_came_before_the_change():
    play = played(
        toy(sealed=lambda s: () if s.done[1:] == (7, 3) else (ANNS,)), 1, *map(bob, (2, 3, 4))
    )
    assert play.rewritten(play.until(1).after(bob(7)), play.moves.since(2)).state.done == (1, 7)
    assert play.rewritten(play.until(1).after(bob(6)), play.moves.since(2)).state.done == (
        1,
        6,
        3,
        4,
    )


def test_a_secret_that_was_itself_replaced_holds_nothing_up():
    play = played(hiding_until_nine(), 1, bob(2))
    rewritten = play.rewritten(play.until(0).after(bob(9)), play.moves.since(1))
    assert entries(rewritten) == [bob(9), bob(2)]


@pytest.mark.parametrize(
    ("secret", "all_shown", "keepers"),
    [
        (Sealed("a", "x"), False, ""),
        (Sealed("a", "x", needed=True), False, "a"),
        (Sealed("a", "x", needed=True, shared_with=("c",)), False, "ac"),
        (Sealed("a", "x", needed=True), True, ""),
    ],
)
def test_a_seat_keeps_secrets_while_its_next_holder_would_have_to_see_one(
    secret, all_shown, keepers
):
    game, state = toy(sealed=lambda state: [secret]).game, Log(all_shown=all_shown)
    assert "".join(seat for seat in "abc" if game.keeps_secrets(state, seat)) == keepers


def test_private_lines_are_woven_in_where_they_were_told():
    state = tell(tell_only(Log(), "a", "1"), "2", "3")
    state = tell(tell_only(tell_only(state, "ab", "4"), "b", "5"), "6")
    state = tell(tell_only(state, "a", "7"), "8")
    assert state.story == ("2", "3", "6", "8")
    assert state.private_story[1] == PrivateLine("4", ("a", "b"), 2)
    assert "".join(woven(state.story, state.private_story)) == "12345678"
    move = played(toy(answer=lambda *_: state), 1).moves[0]
    read = ["".join(move.lines_for(seats)) for seats in ("", "a", "b", "c", "bc")]
    assert read == ["2368", "1234678", "234568", "2368", "234568"]
