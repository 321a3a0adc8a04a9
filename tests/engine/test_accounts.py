"""History's account of a game: its story, charts and review, and how it is kept."""

import zlib

import pytest

from companion.engine import accounts
from companion.engine.accounts import StoredPlot, Teller, pack, unpack
from companion.engine.entries import Answered, Shown
from companion.engine.events import Summary
from companion.engine.game import Public, Scene, tell, tell_only
from companion.engine.plots import Gauge, Hindsight, Plot
from companion.engine.questions import NO_YES, Question
from companion.text.messages import Reader, msg, seat_name
from tests.engine.toys import DIGITS, Log, asking, noted, played, toy

SUMMARY = Summary(result="Ann wins!")
ODDS = Plot("Odds", "Turn", {"Ann": [50, 62.5]}, 1, 100, "%", 0)


def summing(step=lambda made: None, read=None, **more):
    """Return a game whose chart is the sum of its digits. It notes each state that is read."""

    def gauges(rules, public):
        made = len(public.done)
        if read is not None:
            read.append(made)
        return [Gauge("Sum", "Turn", step(made), {"Ann": sum(public.done)})]

    return toy(gauges=gauges, **more)


def account_of(play, teller=None):
    return (teller or Teller(tuple)).account(play, SUMMARY)


def line(account):
    return account.plots[0].plot.lines["Ann"]


def test_an_account_has_each_moves_lines_and_the_charts():
    account = account_of(played(summing(), 1, 2))
    assert list(account.lines()) == [("a says 1.",), ("a says 2.",)]
    assert [each.plot for each in account.plots] == [Plot("Sum", "Turn", {"Ann": [0, 1, 3]})]
    assert (account.summary, account.hindsight, account.opened) == (SUMMARY, None, ())


def test_a_review_is_given_each_entry_with_the_state_before_it():
    def hindsight(rules, moves, end):
        remarks = [f"{before.done} {entry.answer}" for before, entry in moves]
        return Hindsight(ODDS, [*remarks, str(end.done)])

    account = account_of(played(toy(hindsight=hindsight), 4, 5))
    assert account.hindsight == Hindsight(ODDS, ["() 4", "(4,) 5", "(4, 5)"])
    assert unpack(pack(account)).hindsight == account.hindsight
    assert StoredPlot.of(ODDS).plot == ODDS


def test_a_kept_story_can_still_be_given_its_players_names():
    said = msg("{who} wins!", who=seat_name("a", "Player 1", numbered=True))
    account = unpack(pack(account_of(played(toy(answer=lambda state, *_: tell(state, said)), 1))))
    assert Reader({"a": "Ann"}).read(list(account.lines())) == [("Ann wins!",)]


@pytest.mark.parametrize("packed", [b"", b"junk", zlib.compress(b"{"), zlib.compress(b"{}")])
def test_an_unreadable_account_is_none(packed):
    assert unpack(packed) is None


def test_a_teller_reads_only_the_moves_that_are_new_to_it():
    read, teller = [], Teller(tuple)
    play = played(summing(read=read), 1, 2, 3)
    assert (line(account_of(play, teller)), read) == ([0, 1, 3, 6], [0, 1, 2, 3])
    read.clear()
    assert (line(account_of(played(play, 4), teller)), read) == ([0, 1, 3, 6, 10], [0, 4])
    read.clear()
    account = account_of(played(play.until(1), 7), teller)
    assert (line(account), read) == ([0, 1, 8], [0, 2])
    assert list(account.lines()) == [("a says 1.",), ("a says 7.",)]
    another = summing(start=lambda rules: Log((2,)))
    assert line(account_of(played(another, 5), teller)) == [2, 7]


def test_a_teller_pauses_for_each_move_and_each_reading():
    pauses = []
    play = played(toy(hindsight=lambda rules, moves, end: list(moves) and None), 1, 2)
    account_of(play, Teller(lambda: pauses.append(1)))
    assert len(pauses) == 7


@pytest.mark.parametrize(
    ("moves", "step", "states"),
    [
        (3, lambda made: None, [0, 1, 2, 3]),
        (4, lambda made: None, [0, 2, 4]),
        (7, lambda made: None, [0, 2, 4, 6, 7]),
        (8, lambda made: None, [0, 3, 6, 8]),
        (12, lambda made: None, [0, 4, 8, 12]),
        (11, lambda made: int(made >= 5), [0, 3, 6, 4, 5, 9, 11]),
        (11, lambda made: int(made < 5), [0, 3, 6, 4, 5, 9, 11]),
    ],
)
def test_a_long_game_is_read_in_strides_but_closely_where_a_step_ends(
    monkeypatch, moves, step, states
):
    monkeypatch.setattr(accounts, "MOST_READINGS", 4)
    read = []
    account_of(played(summing(step, read), *[1] * moves))
    assert read == states


def test_each_step_of_a_long_game_is_charted_as_it_ended(monkeypatch):
    monkeypatch.setattr(accounts, "MOST_READINGS", 4)
    assert line(account_of(played(summing(lambda made: made // 5), *[1] * 11))) == [4, 9, 11]


@pytest.mark.parametrize(("moves", "readings"), [(1023, 1024), (1024, 513)])
def test_every_state_is_read_until_a_game_has_1024_moves(moves, readings):
    read = []
    play = toy(answer=lambda state, *_: state, gauges=lambda *_: read.append(1) or ())
    account_of(played(play, *[1] * moves))
    assert len(read) == readings


class Hoard(Public, frozen=True):
    gold: int


def test_private_lines_and_secret_figures_are_in_an_account_only_while_all_is_shown():
    def public(state):
        gold = sum(state.done) if state.all_shown else 0
        return Hoard(gold, game="toy", winner=None, scene=Scene(names={}))

    play = asking(
        Question("a", "digit", "", DIGITS),
        Question("table", "winner", "", NO_YES),
        answer=lambda state, seat, ask, n: tell(tell_only(noted(state, n), "a", f"{n}!"), "Hm."),
        show_all=lambda state: tell(state, "Look."),
        public=public,
        gauges=lambda rules, public: [Gauge("Gold", "Turn", None, {"Ann": public.gold})],
    )
    hidden, teller = played(play, 1, 2), Teller(tuple)
    before = account_of(hidden, teller)
    assert (list(before.lines()), before.plots, before.opened) == ([("Hm.",)] * 2, (), ())
    shown = played(hidden, Shown("all"), Answered("a", "digit", 3))
    for _ in range(2):
        after = account_of(shown, teller)
        assert list(after.lines()) == [("1!", "Hm."), ("2!", "Hm."), ("Look.",), ("3!", "Hm.")]
        assert (line(after), after.opened) == ([0, 1, 3, 6], ("Look.",))
    assert account_of(hidden, teller) == before
