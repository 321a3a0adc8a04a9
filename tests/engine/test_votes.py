"""Nothing that is kept says who voted for what."""

import pytest

from companion.engine import votes
from companion.engine.actors import Action, Person
from companion.engine.entries import Answered, Balloted, Shown, Voted
from companion.engine.game import Sealed
from companion.engine.questions import NO_YES, Option, Question, numbers
from tests.engine.toys import Motioned, asking, entries, no, played, poll, refusal, toy, yes

PHONE = Person("phone", "x")
TOO_FEW = "Fewer than three voters are left, so they vote again."
LOST = "The open vote was not kept, so everyone votes again."
ALONE = "One player's vote would be no secret, so it is not counted."
ABC, OFF, IDLE = ("a", "b", "c"), Motioned("off"), Motioned("nothing")
WON = Answered("table", "winner", "yes")
TWO_TO_ONE = Voted(ABC, {"no": 1, "yes": 2})
ALL_NO = Voted(ABC, {"no": 3})


def leaves(seat):
    return Motioned(seat)


def lost(seat):
    return Balloted(seat, "vote")


@pytest.mark.parametrize(
    ("seats", "made", "kept", "news"),
    [
        ("abc", [], [], ""),
        ("abc", [yes("a")], [yes("a")], ""),
        ("abc", [yes("a"), IDLE, no("b")], [yes("a"), IDLE, no("b")], ""),
        ("abc", [yes("a"), no("b"), yes("c")], [TWO_TO_ONE], ""),
        ("abc", [IDLE, yes("c"), IDLE, no("b"), yes("a")], [IDLE, IDLE, TWO_TO_ONE], ""),
        ("abc", [yes("a"), no("b"), yes("c"), no("b")], [TWO_TO_ONE, no("b")], ""),
        ("abc", [yes("a"), no("b"), yes("c"), *map(no, "abc")], [TWO_TO_ONE, ALL_NO], ""),
        ("abc", [IDLE, *map(no, "abc"), IDLE, OFF], [IDLE, ALL_NO, IDLE, OFF], ""),
        ("abc", [IDLE, IDLE, *map(no, "abc"), IDLE], [IDLE, IDLE, ALL_NO, IDLE], ""),
        ("abc", [yes("a"), OFF], [OFF], ""),
        ("abc", [OFF], [OFF], ""),
        ("abc", [IDLE, yes("a"), no("b"), OFF, yes("c")], [IDLE, OFF, yes("c")], ""),
        ("abc", [yes("a"), WON], [WON], ""),
        ("abc", [yes("a"), Shown("all")], [Shown("all")], ""),
        ("abcd", [yes("a"), leaves("d")], [yes("a"), leaves("d")], ""),
        ("abcd", [yes("a"), no("b"), yes("c"), leaves("d")], [leaves("d"), TWO_TO_ONE], ""),
        ("abcd", [yes("d"), leaves("d"), *map(no, "abc")], [leaves("d"), ALL_NO], ""),
        ("abc", [yes("a"), leaves("c")], [leaves("c")], TOO_FEW),
        ("abc", [yes("c"), leaves("c"), leaves("b")], [leaves("c"), leaves("b")], TOO_FEW),
        ("abc", [yes("a"), no("b"), leaves("c")], [leaves("c")], TOO_FEW),
        ("abc", [yes("a"), no("b"), leaves("c"), yes("a"), OFF], [leaves("c"), OFF], TOO_FEW),
        ("abc", [leaves("c"), yes("a")], [leaves("c"), yes("a")], ""),
        ("ab", [yes("a"), yes("b")], [Voted(("a", "b"), {"yes": 2})], ""),
        ("ab", [yes("a"), leaves("b")], [leaves("b")], TOO_FEW),
        ("a", [yes("a")], [OFF], ALONE),
        ("abc", [yes("a"), lost("b")], [], LOST),
        ("abc", [IDLE, lost("a"), IDLE], [IDLE, IDLE], LOST),
        ("abc", [lost("a"), yes("b"), yes("c")], [], LOST),
        ("abc", [yes("a"), yes("b"), lost("c")], [], LOST),
        ("abc", [lost("a"), OFF], [OFF], ""),
    ],
)
def test_the_table_keeps_no_ballot_that_could_give_a_voter_away(seats, made, kept, news):
    settled = votes.settled(poll(seats, *made), 0)
    assert (entries(settled.play), settled.news) == (kept, news)


def test_moves_that_were_settled_before_are_left_alone():
    play = poll("abc", *map(no, "abc"), IDLE)
    assert votes.settled(play, 3).play is play
    assert entries(votes.settled(play, 2).play) == [ALL_NO, IDLE]


def test_a_count_belongs_to_whoever_caused_it_and_is_undone_with_what_they_did():
    by_ballot = poll("abc", no("a"), no("b"), Action(no("c"), PHONE))
    assert votes.settled(by_ballot, 2).play.moves[-1].action == Action(ALL_NO, PHONE)
    by_leaving = poll("abcd", *map(no, "abc"), Action(leaves("d"), PHONE))
    assert votes.settled(by_leaving, 3).play.moves[-1].action == Action(ALL_NO, PHONE, joined=True)
    alone = poll("a", Action(no("a"), PHONE))
    assert votes.settled(alone, 0).play.moves[-1].action == Action(OFF, PHONE, "a")


@pytest.mark.parametrize(
    ("seats", "made", "kept"),
    [
        ("abc", [yes("a")], [yes("a")]),
        ("abc", [*map(no, "abc")], [ALL_NO]),
        ("abc", [yes("a"), OFF], [OFF]),
        ("a", [yes("a")], [Voted(("a",), {"yes": 1})]),
        ("abc", [no("a"), no("b"), leaves("c")], [leaves("c"), Voted(("a", "b"), {"no": 2})]),
    ],
)
def test_a_records_vote_is_counted_as_it_was_however_few_voted(seats, made, kept):
    assert entries(votes.counted(poll(seats, *made))) == kept


def test_a_ballot_is_stored_without_its_choice_and_any_other_move_as_it_is():
    play = poll("abc", Action(yes("a"), PHONE), lost("b"), IDLE, WON)
    assert [votes.as_stored(move) for move in play.moves] == [
        Action(lost("a"), PHONE),
        *map(Action, [lost("b"), IDLE, WON]),
    ]
    assert [votes.is_ballot(move) for move in play.moves] == [True, True, False, False]


def test_only_the_known_choices_of_an_open_vote_wait_for_the_count():
    assert votes.open_ballots(poll("abcd", yes("a"), lost("b"), no("c"))) == {"a": "yes", "c": "no"}
    assert votes.open_ballots(poll("abc", *map(yes, "abc"))) == {}


def test_a_sealed_answer_is_no_ballot():
    play = toy(sealed=lambda state: (Sealed("a", "digit"),), round=lambda state: (len(state.done),))
    play = played(play, 1, 2)
    assert votes.open_ballots(play) == {}
    assert votes.settled(play, 0) == (play, "")
    assert votes.counted(play) is play


@pytest.mark.parametrize(
    ("stored", "kept", "made"),
    [
        (lost("b"), {"a": "no", "b": "yes"}, yes("b")),
        (lost("c"), {"c": "no"}, no("c")),
        (lost("b"), {"a": "yes"}, lost("b")),
        (lost("b"), {"b": "maybe"}, lost("b")),
        (lost("a"), {"a": "yes"}, lost("a")),
        (lost("d"), {"d": "yes"}, lost("d")),
        (lost("table"), {"table": "yes"}, lost("table")),
        (no("b"), {"b": "yes"}, no("b")),
        (IDLE, {"b": "yes"}, IDLE),
    ],
)
def test_a_kept_choice_goes_back_only_into_a_ballot_that_could_have_it(stored, kept, made):
    assert votes.as_cast(Action(stored, PHONE), poll("abc", no("a")), kept) == Action(made, PHONE)


def test_a_ballot_whose_choice_is_lost_shows_none():
    play = poll("abc", lost("b"))
    assert (play.moves[0].option, play.moves[0].noun) == (Option("", "?"), "vote")
    assert play.state.cast == {"b": "no"}


def test_totals_are_dealt_in_the_order_of_the_options_and_spelt_properly():
    play = poll("abc", Voted(("C", "a", "b"), {"YES": 2, "no": 1}))
    move = play.moves[0]
    assert (move.entry, move.story, move.noun) == (TWO_TO_ONE, ("no yes yes",), "vote")
    assert list(play.choices) == [move]
    assert entries(poll("abc", Voted(ABC, {"yes": 0, "no": 3}))) == [ALL_NO]
    play = poll("abc", Voted(ABC, {"2": 1, "1": 2}), options=numbers(1, 2))
    assert play.moves[0].story == ("1 1 2",)
    assert entries(poll("a", Voted(("a",), {"NO": 1}))) == [Voted(("a",), {"no": 1})]


LISTED = "'voted' must list a, b, c, with no answer of theirs before it."
SUMMED = "'totals' must come to 3, with one vote for each voter."


@pytest.mark.parametrize(
    ("before", "voted", "totals", "said"),
    [
        ([], "ab", {"no": 3}, LISTED),
        ([], "bc", {"no": 3}, LISTED),
        ([], "abz", {"no": 3}, LISTED),
        ([], "abcc", {"no": 3}, LISTED),
        ([no("a")], "bc", {"no": 2}, LISTED),
        ([no("a"), no("b")], "c", {"no": 1}, LISTED),
        ([no("a")], "abc", {"no": 3}, LISTED),
        ([], "abc", {}, SUMMED),
        ([], "abc", {"no": 2}, SUMMED),
        ([], "abc", {"no": 4}, SUMMED),
        ([], "abc", {"no": 4, "yes": -1}, SUMMED),
        ([], "abc", {"maybe": 3}, "'maybe' is not legal for a vote; use no, yes."),
    ],
)
def test_a_count_that_cannot_be_right_is_refused(before, voted, totals, said):
    assert refusal(poll("abc", *before).after, Voted(tuple(voted), totals)) == said


def test_there_is_no_count_without_a_vote():
    said = refusal(asking(Question("a", "vote", "", NO_YES)).after, Voted(("a",), {"no": 1}))
    assert said == "No vote is open here; check the entries before this one."


def test_show_all_tells_nobodys_vote():
    assert poll("abc", yes("a"), Shown("all")).moves[-1].story == ("Nothing was left to show.",)


def test_a_ballot_stands_while_something_else_is_asked_in_the_middle_of_a_vote():
    vote = Question("a", "vote", "", NO_YES, anonymous=True, voters=ABC)
    play = toy(
        questions=lambda state: [Question("b", "go", "", NO_YES) if state.done else vote],
        sealed=lambda state: [Sealed("a", "vote")],
    )
    play = play.after(yes("a"))
    assert votes.settled(play, 0) == (play, "")
