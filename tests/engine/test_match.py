"""What each stored event means. People's databases are read back through this."""

import pytest
from msgspec.structs import replace

from companion.engine import events as e
from companion.engine.actors import Action, Computer, Person
from companion.engine.dice import Toss
from companion.engine.entries import Answered, Balloted
from companion.engine.match import Aside, after, begun, renamed_people
from companion.engine.orders import Order, Orders
from companion.engine.timers import Timers
from companion.text.messages import Reader
from tests.engine.toys import read_back

SETUP = e.Setup("toy", "Toy", {}, "seed")
NEW = begun(7, e.Opened(SETUP))
ANN, BOB, EASY = Person("phone", "ann"), Person("phone", "bob"), Computer("easy")
HELD, STILL_HELD = e.Held((), ()), e.Held((), (), has_new_secret=True)
BALLOT = e.StoredMove(Action(Balloted("a", "vote")))
WIN = e.StoredMove(Action(Answered("a", "letter", "!")), winner="a")


def moves(letters):
    return tuple(e.StoredMove(Action(Answered("a", "letter", each)), (each,)) for each in letters)


def happened(*events, to=NEW, at=0):
    for event in events:
        to = after(to, event, at)
    return to


def playing(letters, *events):
    return happened(e.Played(0, moves(letters)), *events)


def told(match):
    return "".join(match.story())


def redoable(match):
    return [each.names for each in match.undone]


def swap(keep, letters, what="swap", held=None, kind="swap"):
    return e.Reworked(keep, moves(letters), what, "a", held, kind)


def test_a_new_match_has_nothing_in_it():
    assert (NEW.id, NEW.setup, NEW.came_from, NEW.winner, told(NEW)) == (7, SETUP, None, None, "")
    assert (NEW.prepared, NEW.published, NEW.seconds, NEW.flipped) == (0, 0, 0, frozenset())
    again = playing("ab", e.Opened(SETUP, 3))
    assert (again.id, again.came_from, told(again)) == (7, 3, "")


@pytest.mark.parametrize(
    ("event", "changes"),
    [
        (e.Equipped({"n": 1}), {"setup": e.Setup("toy", "Toy", {"n": 1}, "seed")}),
        (e.Seated({"a": ANN}), {"holders": {"a": ANN}, "last_holders": {"a": ANN}}),
        (e.Claimed({"a": e.Claim(ANN, 1)}), {"claims": {"a": e.Claim(ANN, 1)}}),
        (e.Pencilled({"a": {"hero": 1}}), {"sheets": {"a": {"hero": 1}}}),
        (e.Named({"a": "Ann"}), {"people": {"a": "Ann"}}),
        (e.Billed(e.Summary(result="Won")), {"summary": e.Summary(result="Won")}),
        (e.Continued(e.Evening(2)), {"evening": e.Evening(2)}),
        (e.Dated("2025-01-02"), {"started": "2025-01-02"}),
        (e.Noted("Hi"), {"notes": ((0, "Hi"),)}),
        (e.Tasked(Orders((Order("a", "x", ()),))), {"orders": Orders((Order("a", "x", ()),))}),
        (e.Timed(Timers(turn="a")), {"timers": Timers(turn="a")}),
        (e.Flipped(("dice",)), {"flipped": {"dice"}}),
        (e.Flipped(), {"flipped": None}),
        (e.Exposed(((1,), (2,))), {"exposures": {(1,): 1, (2,): 1}}),
        (e.Published(3), {"published": 3}),
        (e.Shelved(2), {"first_secret": 2}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_event_changes_its_own_part_and_the_time_of_play(event, changes):
    assert after(NEW, event, 5) == replace(NEW, seconds=5, **changes)


def test_switched_rules_add_up_until_one_is_not_known():
    assert happened(e.Flipped(("a",)), e.Flipped(("b",)), e.Flipped(())).flipped == {"a", "b"}
    assert happened(e.Flipped(("a",)), e.Flipped(), e.Flipped(("b",))).flipped is None


def test_each_exposure_of_a_round_begins_another_attempt():
    match = happened(e.Exposed(((3,),)), *[e.Exposed(((1,),))] * 3, e.Exposed(((2,), (3,))))
    assert [match.attempt_at(each) for each in ((1,), (2,), (3,), (4,), None)] == [3, 1, 2, 0, 0]


def test_only_publishing_every_move_leaves_no_first_secret():
    whole, part = (playing("abc", e.Shelved(2), e.Published(count)) for count in (None, 0))
    assert (whole.published, whole.first_secret) == (3, None)
    assert (part.published, part.first_secret) == (0, 2)


def test_the_latest_24_notes_are_kept_and_none_stands_after_an_undone_move():
    match = happened(*(e.Noted(str(number)) for number in range(26)))
    assert [text for _, text in match.notes] == [str(number) for number in range(2, 26)]
    match = playing("a", e.Noted("x"), e.Played(1, moves("bc")), e.Noted("y"), e.Undid(2, ()))
    assert match.notes == ((1, "x"), (2, "y"))


def test_a_remark_is_an_aside_and_a_note():
    coin = Toss("coin", "Heads")
    match = after(playing("ab"), e.Remarked("Flip", coin, lasting=True), 9)
    assert list(match.asides) == [Aside(9, 2, "Flip", coin, True)]
    assert (match.notes, match.seconds) == (((2, "Flip"),), 9)
    assert not Aside(9, 2, "Flip", None).lasting


def test_the_story_has_each_aside_where_it_fell():
    match = happened(e.Remarked("0"), e.Played(0, moves("a")), e.Remarked("1"))
    match = happened(e.Played(1, moves("b")), e.Remarked("2"), to=match)
    assert told(match) == "0a1b2"
    assert told(happened(e.Undid(0, ()), e.Played(0, moves("c")), to=match, at=4)) == "012c"


def test_the_story_is_told_in_full_as_far_as_an_account_goes_and_then_in_brief():
    last = e.StoredMove(WIN.action, ("{p1|Player 1} wins!",))
    story = playing("abc", e.Played(3, (last,))).story([["A", "A"], []])
    assert Reader({"p1": "Ann"}).read(list(story)) == ["A", "A", "c", "Ann wins!"]


def test_a_move_without_a_time_gets_its_events():
    added = (WIN, *(replace(WIN, at=at) for at in (0, 0.5, 20)))
    assert [move.at for move in after(NEW, e.Played(0, added), 9).moves] == [9, 0, 0.5, 20]


def test_the_winner_is_the_last_moves():
    assert playing("ab", e.Played(2, (WIN,))).winner == "a"
    assert playing("ab", e.Played(2, (WIN,)), e.Played(3, moves("c"))).winner is None


def test_a_seat_that_changes_hands_loses_its_claim_and_remembers_its_last_holder():
    claims = dict.fromkeys("abcd", e.Claim(BOB, 1))
    first, then = {"a": ANN, "b": BOB, "c": ANN}, {"a": ANN, "b": EASY, "d": ANN}
    match = happened(e.Seated(first), e.Claimed(claims), e.Seated(then))
    assert (match.holders, list(match.claims), match.vacated) == (then, ["a"], set())
    assert match.last_holders == {"a": ANN, "b": EASY, "c": ANN, "d": ANN}


def test_seats_that_change_hands_after_the_verdict_stay_vacated_until_it_is_undone():
    match = happened(e.Seated({"a": ANN, "b": BOB}), e.Played(0, (WIN,)), e.Seated({"a": ANN}))
    match = happened(e.Seated({"a": ANN, "c": BOB}), e.Seated({"a": ANN}), to=match)
    assert match.vacated == {"b", "c"}
    assert happened(e.Undid(0, ()), e.Seated({}), to=match).vacated == set()


@pytest.mark.parametrize(
    ("new", "people", "wins"),
    [
        ("Di", {"a": "Ann", "b": "Di", "c": "Cy"}, {"Ann": 3, "Di": 5, "Cy": 0}),
        ("Ann", {"a": "Ann", "b": "Ann", "c": "Cy"}, {"Ann": 8, "Cy": 0}),
        ("", {"a": "Ann", "c": "Cy"}, {"Ann": 3, "Cy": 0}),
    ],
)
def test_a_new_name_takes_over_the_old_ones_seat_and_wins(new, people, wins):
    before = {"a": "Ann", "b": "Bob", "c": "Cy"}
    evening = e.Evening(wins={"Ann": 3, "Bob": 5, "Cy": 0})
    old = read_back("Bob")
    match = happened(e.Named(before), e.Continued(evening), e.Renamed(old, new))
    assert (match.people, match.evening.wins) == (people, wins)
    assert renamed_people(before, old, new) == people


def test_the_players_are_the_people_whose_seats_are_in_the_game():
    billed = e.Billed(e.Summary({"a": "A", "b": "B"}))
    assert happened(billed, e.Named({"a": "Ann", "c": "Cy"})).players == {"a": "Ann"}


@pytest.mark.parametrize(
    ("event", "stands"),
    [
        (e.Undid(1, ()), False),
        (e.Undid(2, ()), True),
        (e.Played(3, moves("d")), True),
        (e.Equipped({}), False),
    ],
)
def test_an_account_stands_while_all_of_its_moves_do(event, stands):
    account = e.Recounted(2, b"")
    match = after(playing("abc"), account, 9)
    assert (match.account, match.seconds) == (account, 0)
    assert after(match, event, 0).account == (account if stands else None)


READY = e.Prepared(0, moves("ab"))


@pytest.mark.parametrize(
    ("events", "prepared", "at_its_start", "touched"),
    [
        ([], 0, True, False),
        ([READY], 2, True, False),
        ([e.Prepared(0, moves("a" * 300))], 300, True, False),
        ([READY, e.Played(2, moves("c"))], 2, False, True),
        ([READY, e.Played(2, moves("cd")), e.Undid(3, ())], 2, False, True),
        ([READY, e.Played(2, moves("c")), e.Undid(2, ())], 2, True, True),
        ([READY, e.Cut(1, ())], 1, True, False),
        ([READY, e.Cut(1, moves("x"))], 1, False, True),
        ([READY, swap(2, "")], 2, False, True),
        ([READY, e.Remarked("Flip")], 2, True, True),
        ([e.Prepared(0, (WIN,))], 1, True, True),
    ],
)
def test_a_match_is_worth_keeping_once_anything_has_happened(
    events, prepared, at_its_start, touched
):
    match = happened(*events)
    assert (match.prepared, match.at_its_start, match.touched) == (prepared, at_its_start, touched)


def test_redo_brings_back_the_very_timelines_that_were_undone_in_turn():
    whole = playing("abcd")
    undone = happened(e.Undid(3, (), "d"), e.Undid(2, (), "c"), to=whole)
    match = happened(e.Undid(1, (), "b", ("B", "b")), to=undone)
    assert (told(match), redoable(match)) == ("a", [("d",), ("c",), ("B", "b")])
    match = happened(e.Redid(1, moves("b")), to=match, at=5)
    assert (match.timeline, redoable(match)) == (undone.timeline, [("d",), ("c",)])
    match = happened(e.Redid(2, moves("c")), e.Redid(3, moves("d")), to=match)
    assert (match.timeline, redoable(match)) == (whole.timeline, [])


@pytest.mark.parametrize(
    ("undo", "redo", "story"),
    [
        (e.Undid(1, ()), e.Redid(1, moves("x")), "ax"),
        (e.Undid(1, ()), e.Redid(1, moves("bc")), "abc"),
        (e.Undid(0, moves("x")), e.Redid(1, moves("b")), "xb"),
    ],
)
def test_a_redo_has_the_moves_that_were_stored_with_it(undo, redo, story):
    assert told(playing("ab", undo, redo)) == story


def test_a_redo_that_repeats_moves_which_still_stand_shares_the_old_ones():
    whole = playing("abc")
    assert happened(e.Undid(2, ()), e.Redid(2, moves("c")), to=whole).moves is whole.moves
    assert happened(e.Undid(2, ()), e.Redid(0, moves("abc")), to=whole).moves is whole.moves


@pytest.mark.parametrize("event", [e.Played(1, moves("x")), e.Cut(1, ()), swap(0, "x")])
def test_anything_new_leaves_nothing_to_redo(event):
    assert redoable(playing("ab", e.Undid(1, ()), event)) == []


@pytest.mark.parametrize("kind", [e.Redid, e.Returned])
def test_a_redo_or_a_return_with_nothing_to_go_to_only_sets_the_moves(kind):
    match = playing("ab", kind(1, moves("x")))
    assert (told(match), redoable(match), match.held_after(kind(0, ()))) == ("ax", [], None)


@pytest.mark.parametrize(
    ("keep", "added", "redos"),
    [(0, (), 0), (1, (), 0), (0, (BALLOT,), 0), (1, (BALLOT,), 2), (2, (), 2), (2, (BALLOT,), 2)],
)
def test_a_withdrawn_ballot_cannot_be_redone_and_nor_can_what_followed_it(keep, added, redos):
    match = happened(e.Played(0, (BALLOT, BALLOT, *moves("ab"))), e.Undid(3, ()))
    assert len(happened(e.Undid(keep, added), to=match).undone) == redos


def test_a_rework_remembers_the_timeline_that_it_replaced():
    before = playing("abc")
    match = happened(swap(1, "x", held=HELD), to=before)
    rework = match.timeline.rework
    assert (told(match), match.timeline.held, rework.before) == ("ax", HELD, before.timeline)
    assert (rework.length, rework.what, rework.seat, rework.kind) == (2, "swap", "a", "swap")
    back = happened(e.Returned(1, moves("bc")), to=match)
    assert (back.timeline, redoable(back)) == (before.timeline, [("swap",)])
    cut = happened(e.Cut(2, ()), to=match).timeline
    assert (cut.held, cut.rework) == (None, None)


@pytest.mark.parametrize(("keep", "length"), [(4, 3), (3, 3), (2, 2), (0, 0)])
def test_a_reworks_own_moves_end_where_the_game_was_cut_back_to(keep, length):
    match = playing("abc", swap(1, "xy", held=HELD), e.Played(3, moves("de")), e.Undid(keep, ()))
    assert (match.timeline.rework.length, match.timeline.held) == (length, HELD)
    assert len(match.moves) == keep


@pytest.mark.parametrize(
    ("last", "whole", "what", "held"),
    [
        ("answer", False, "third", STILL_HELD),
        ("answer", True, "swap", None),
        ("other", True, "third", STILL_HELD),
        ("swap", True, "third", STILL_HELD),
    ],
)
def test_the_whole_of_an_answer_to_a_swap_goes_with_that_swap(last, whole, what, held):
    match = playing("a", swap(0, "b", "earlier"), swap(0, "c", held=HELD))
    second = swap(1, "d", "second", STILL_HELD, "answer")
    match = happened(second, swap(2, "e", "third", kind=read_back(last)), to=match)
    event = e.Returned(0, moves("b"), whole)
    back = happened(event, to=match)
    assert (redoable(back), back.timeline.held, match.held_after(event)) == ([(what,)], held, held)


def test_an_answer_with_no_swap_before_it_is_taken_back_alone():
    match = playing("a", swap(0, "b", "only", kind="answer"), e.Returned(0, moves("a"), whole=True))
    assert redoable(match) == [("only",)]


def test_what_will_be_held_is_known_before_the_event():
    match = playing("a", swap(0, "b", held=HELD))
    assert match.held_after(e.Noted("Hi")) == HELD
    assert match.held_after(swap(0, "c", held=STILL_HELD)) == STILL_HELD
    match = happened(swap(0, "c", held=STILL_HELD), e.Returned(0, moves("b")), to=match)
    assert match.held_after(e.Redid(0, moves("c"))) == STILL_HELD
    match = happened(e.Returned(0, moves("a")), to=match)
    assert match.held_after(e.Redid(0, moves("b"))) == HELD
    assert happened(e.Redid(0, moves("b")), to=match).timeline.held == HELD
