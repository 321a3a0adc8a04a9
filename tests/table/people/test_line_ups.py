"""Who plays the next game, and the evening's score, worked out from a match alone."""

import pytest
from msgspec.structs import replace

from companion.engine.actors import Action, Computer, Person
from companion.engine.chain import Chain
from companion.engine.entries import Shown
from companion.engine.events import Evening, Setup, StoredMove, Summary
from companion.engine.match import Match, Timeline
from companion.engine.questions import Option, Question
from companion.errors import IllegalError
from companion.storage.names import Names
from companion.table import evening
from companion.table.company import Company, Standing, names_by_seat, worded
from companion.table.evening import LineUp
from companion.table.snapshot import Snapshot
from companion.text.messages import Reader

A, B, C = (Person("phone", each) for each in "abc")
PAD = Person("pad", "left")
TWO = {"p1": "Red", "p2": "Blue"}
THREE = TWO | {"p3": "Green"}
ANN_AND_BEN = {"p1": "Ann", "p2": "Ben"}
NOBODY = Names()


def game(victors=None, sides=TWO, together=False, computers=None, **more):
    """Return a match, which is decided if it has victors, even none."""
    summary = Summary(sides, computers or {}, together, victors=victors or ())
    last = StoredMove(Action(Shown("all")), winner=None if victors is None else "somebody")
    timeline = Timeline(Chain().plus(last))
    return Match(1, Setup("any", "Any", {}, ""), timeline=timeline, summary=summary, **more)


def company(match, names=NOBODY):
    return Company(Snapshot(match=match, names=names), Reader())


@pytest.mark.parametrize(
    ("score", "line"),
    [
        ([("Ann", 3)], "Ann 3"),
        ([("Ann", 1), ("Ben", 2)], "Ann 1-2 Ben"),
        ([("Ann", 1), ("Ben", 0), ("Cy", 2)], "Cy 2, Ann 1, Ben 0"),
    ],
)
def test_a_score_of_two_is_one_pair_and_any_other_a_ranking(score, line):
    assert worded([Standing(*each) for each in score]) == line


@pytest.mark.parametrize(
    ("people", "names"),
    [
        ({"p1": "Ann", "p9": "Ann"}, {"p1": "Ann"}),
        ({"p1": "Ann", "p2": "Ann"}, {"p1": "Ann 1", "p2": "Ann 2"}),
        ({"p1": "Ann", "king": "Ann"}, {"p1": "Ann 1", "king": "Ann"}),
        ({"p1": "Blue", "p2": "美"}, {"p2": "美"}),
    ],
)
def test_no_two_seats_read_alike(people, names):
    assert names_by_seat(TWO | {"king": "King"}, people) == names


def test_the_score_counts_this_game_once_for_each_person_with_the_waiting_first():
    before = Evening(9, 7, {"Ann": 3, "Cy": 1}, {"p1": 5, "p2": 1, "p3": 3}, swapped=True)
    match = game(("p2", "p3"), THREE, people={"p1": "Ann", "p2": "Ann"}, evening=before)
    assert evening.so_far(match) == Evening(10, 8, {"Cy": 1, "Ann": 9}, {"p3": 4}, swapped=True)
    assert list(evening.so_far(match).wins) == ["Cy", "Ann"]
    assert evening.so_far(game((), people={"p1": "Ann"})) == Evening(1, 0, {"Ann": 0}, {"p2": 0})
    assert evening.so_far(game()) == Evening(0, 0, {}, {"p1": 0, "p2": 0})


def test_whoever_sits_down_after_the_verdict_plays_next():
    names = Names(phones={"c": "Cy"}, successors={"p3": "Di"})
    seats = {"people": ANN_AND_BEN, "holders": {"p1": C}, "vacated": frozenset({"p1", "p2"})}
    assert evening.next_players(game(None, THREE, **seats), names) == ANN_AND_BEN
    decided = game(("p3",), THREE, **seats)
    assert evening.for_a_rematch(decided, names) == LineUp(
        {"p1": C}, {"p1": "Cy", "p3": "Di"}, Evening(1, 1, {"Ann": 0, "Ben": 0})
    )


def test_another_game_keeps_the_people_but_not_the_computer_or_the_score():
    match = game(("p1",), holders={"p1": A, "p2": Computer("easy")}, people={"p1": "Ann"})
    assert evening.for_another_game(match, NOBODY) == LineUp({"p1": A}, {"p1": "Ann"})
    assert evening.for_another_game(None, NOBODY) == LineUp()


def test_a_swap_crosses_everything_and_a_second_brings_it_back():
    line_up = LineUp({"p1": A}, {"p1": "Ann"}, Evening(nameless={"p2": 4}))
    once = evening.swapped(replace(line_up, holders={"p1": A, "p3": B}), game())
    assert once == LineUp({"p2": A}, {"p2": "Ann"}, Evening(nameless={"p1": 4}, swapped=True))
    assert evening.swapped(once, game()) == line_up
    for match in (game(sides=THREE), game(sides={"p1": "Red"}), game(together=True)):
        with pytest.raises(IllegalError, match="one against one"):
            evening.swapped(line_up, match)


@pytest.mark.parametrize(
    ("holders", "phones", "device"),
    [
        ({"p1": A, "p2": B}, {"c": "Cy"}, C),
        ({"p1": A, "p2": B}, {}, B),
        ({"p1": A, "p2": B}, {"a": "Cy"}, B),
        ({"p1": A, "p2": A}, {"c": "Cy"}, A),
        ({"p1": A, "p2": PAD}, {"c": "Cy"}, PAD),
        ({"p1": A, "p2": Person("record")}, {"c": "Cy"}, Person("record")),
        ({"p1": A, "p2": Computer("easy")}, {"c": "Cy"}, C),
        ({"p1": A, "p2": Computer("easy")}, {}, None),
    ],
)
def test_a_challenger_plays_on_their_own_phone_or_the_losers_device(holders, phones, device):
    match = game(("p1",), holders=holders)
    line_up = LineUp(holders, ANN_AND_BEN, Evening(nameless={"p1": 2, "p2": 3}))
    assert evening.challenged(line_up, match, "Cy", Names(phones=phones)) == LineUp(
        {"p1": A, "p2": device} if device else {"p1": A},
        {"p1": "Ann", "p2": "Cy"},
        Evening(nameless={"p1": 2}),
    )


def test_a_challenge_needs_one_loser_and_somebody_other_than_the_winner():
    line_up = LineUp({"p1": A, "p2": B}, ANN_AND_BEN, Evening(nameless={"p1": 2, "p2": 3}))
    for victors in (None, (), ("p1", "p2")):
        with pytest.raises(IllegalError, match="only once a game for two has been won"):
            evening.challenged(line_up, game(victors), "Cy", NOBODY)
    with pytest.raises(IllegalError, match="Ben has just won"):
        evening.challenged(line_up, game(("p2",)), "".join("Ben"), NOBODY)
    assert evening.challenged(line_up, game(("p2",)), "Al", NOBODY) == LineUp(
        {"p2": B}, {"p1": "Al", "p2": "Ben"}, Evening(nameless={"p2": 3})
    )


def test_an_empty_table_has_no_company():
    nobody = company(None, Names(("Ann",)))
    assert (nobody.swapped, nobody.alone, nobody.has_a_loser) == (False, False, False)
    assert (nobody.levels, nobody.seats_for_the_computer, nobody.winners) == ([], [], [])
    assert (nobody.score, nobody.next_players, nobody.next_up) == ((), {}, None)
    assert (nobody.has_passed_on("p1"), nobody.takes_a_successor("p1")) == (False, False)
    assert (nobody.unseated, nobody.owner(A)) == (["Ann"], "")


@pytest.mark.parametrize(
    ("seats", "machines", "alone"),
    [(1, 0, False), (2, 0, False), (2, 1, True), (2, 2, False), (3, 1, False), (3, 2, True)],
)
def test_a_player_is_alone_when_the_computer_has_every_other_seat(seats, machines, alone):
    sides = dict(list(THREE.items())[:seats])
    holders = dict.fromkeys(list(sides)[:machines], Computer("easy"))
    assert company(game(sides=sides, holders=holders)).alone is alone


def test_directions_are_turned_round_for_players_who_have_swapped_sides():
    options = tuple(Option(str(each), "", bearing=each) for each in (None, 0, 60, 180, 300))
    question, swapped = Question("p1", "go", "", options), Evening(swapped=True)
    faced = company(game(evening=swapped)).faced(question)
    assert [option.bearing for option in faced.options] == [None, 180, 240, 0, 120]
    for match in (game(), game(sides=THREE, evening=swapped)):
        assert company(match).faced(question) == question


@pytest.mark.parametrize(
    ("match", "line"),
    [
        (game(("p1",), people=ANN_AND_BEN), ""),
        (game(("p1",), evening=Evening(2, 2, {"Ann": 2}), people={"p1": "Ann"}), "Ann 3-0 Blue"),
        (game(evening=Evening(1, 1, {}, {"p1": 1}, swapped=True)), "Blue 0-1 Red"),
        (game(computers={"p2": "easy"}, evening=Evening(1, 1, {}, {"p2": 1})), "Red 0-1 Computer"),
        (game(computers={"p2": "easy"}, evening=Evening(1), people=ANN_AND_BEN), "Ann 0-0 Ben"),
        (game((), together=True, evening=Evening(6, 2)), "Players 2-5 Game"),
        (game(evening=Evening(2, 2, {"Cy": 2, "Gone": 1})), "Cy 2, Red 0, Blue 0"),
    ],
)
def test_the_score_begins_with_the_first_rematch_and_keeps_to_the_chairs(match, line):
    assert company(match, Names(("Ann", "Cy"))).score_line == line


def test_whoever_has_waited_longest_is_next_up_once_there_is_a_loser():
    names = Names(("Ed", "Cy", "Ann", "Di"), {"a": "Ann"})
    seats = {"people": {"p1": "Ann"}, "evening": Evening(3, 3, {"Di": 1, "Ann": 1, "Cy": 1})}
    decided = company(game(("p1",), **seats), names)
    assert (decided.next_up, decided.unseated) == ("Di", ["Di", "Cy", "Ed"])
    assert (decided.winners, decided.has_a_loser, decided.owner(A)) == (["Ann"], True, "Ann")
    assert company(game(**seats), names).next_up is None
    assert company(game(("p2",), **seats), names).winners == []


@pytest.mark.parametrize(
    ("victors", "seat", "successors", "passed_on", "for_the_next"),
    [
        (None, "p1", {"p1": "Cy"}, False, False),
        (None, "p3", {}, False, False),
        ((), "p1", {}, False, True),
        ((), "p1", {"p1": "".join("Ann")}, False, True),
        ((), "p1", {"p1": "Cy"}, True, True),
        ((), "p2", {}, False, False),
        ((), "p3", {}, True, True),
    ],
)
def test_a_seat_passes_on_only_after_the_verdict(
    victors, seat, successors, passed_on, for_the_next
):
    match = game(victors, THREE, people={"p1": "Ann"}, vacated=frozenset({"p3"}))
    seated = company(match, Names(successors=successors))
    assert (seated.has_passed_on(seat), seated.takes_a_successor(seat)) == (passed_on, for_the_next)
