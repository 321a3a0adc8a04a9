"""The dice, the countdown and the players' clocks, and the sounds that tell of them."""

import secrets
from datetime import datetime

import pytest

from companion.table.answers import SHOW_ALL
from companion.table.clock import Clock, CountDown, PauseClock, SetClock
from companion.table.dice import DiceForm, RollDice
from companion.table.sounds import TUNES, Cue, Signal, Sound, signal
from tests.support.rig import TABLE
from tests.table.support import (
    CHESS,
    GOLD,
    GUEST,
    SKILLED,
    TURN,
    changes_nothing,
    last_line,
    refusal,
    win,
)


def timers(rig):
    return rig.table.view().timers(rig.now)


def heard(rig, seat):
    cues = signal(rig.table.view(rig.phone(seat))).cues
    return [(cue.sound.value, cue.about, cue.count, cue.start) for cue in cues]


def alarms(rig):
    return [signal(rig.table.view(rig.phone(seat))).alarms for seat in ("table", "p1", "p2")]


@pytest.fixture
def chess(rig):
    rig.start("tracker", rules=CHESS)
    return rig


def test_a_form_of_dice_is_written_as_they_would_be_typed():
    forms = [DiceForm(2, 6), DiceForm(1, 20, -1), DiceForm(3, 8, None, 4), DiceForm(3, 8, 2, 4)]
    assert [form.written for form in forms] == ["2d6", "1d20-1", "3d8 on 4+", "3d8+2 on 4+"]


def test_each_roll_is_fresh_and_comes_from_the_games_own_seed(rig, monkeypatch):
    rolls = []
    for seed in "aab":
        monkeypatch.setattr(secrets, "token_hex", lambda _, seed=seed: seed)
        rig.start("duel", seated=False)
        dice = (DiceForm(9, 1000), "9d1000")
        rolls.append([rig.do(RollDice(what)).aside.toss.faces for what in dice])
    assert rolls[0] == rolls[1]
    assert len({*rolls[0], *rolls[2]}) == 4


def test_the_tools_are_for_players_and_the_host_while_the_game_goes_on(rig):
    rig.start("duel", "table=own")
    assert rig.do(RollDice("coin")).aside.text.startswith("The host flips a coin: ")
    assert rig.do(RollDice("coin"), rig.phone("gandalf")).aside.text.startswith("Gandalf flips")
    tools = (RollDice("coin"), CountDown(5), PauseClock())
    assert {refusal(rig, tool, GUEST) for tool in tools} == {
        "Forbidden: That is for the players and the host; take a seat first."
    }
    assert refusal(rig, SetClock("gandalf", 1)) == (
        "Illegal: This game has no clocks; start a countdown instead."
    )
    win(rig)
    assert {refusal(rig, tool) for tool in tools} == {
        "Illegal: The game is decided; undo, or start another."
    }


def test_a_countdown_lasts_from_a_second_to_a_day_and_is_told_in_its_own_unit(chess):
    for seconds, words in [
        (1, "1 second"),
        (59, "59 seconds"),
        (60, "1 minute"),
        (61, "61 seconds"),
        (120, "2 minutes"),
        (86_400, "1440 minutes"),
    ]:
        chess.do(CountDown(seconds))
        assert (timers(chess).countdown, last_line(chess)) == (
            seconds,
            f"The host counts down {words}.",
        )
    assert {refusal(chess, CountDown(seconds)) for seconds in (-1, 86_401)} == {
        "Malformed: A countdown cannot be that; give 0 to 86400."
    }


def test_stopping_a_countdown_is_told_only_if_it_had_time_left(chess):
    assert changes_nothing(chess, CountDown(0))
    for waited, words in [(4.5, "stops the countdown"), (5, "counts down"), (6, "counts down")]:
        chess.do(CountDown(5))
        chess.wait(waited)
        chess.do(CountDown(0))
        assert (timers(chess).countdown, timers(chess).through_pause) == (None, False)
        assert last_line(chess).startswith(f"The host {words}")


def test_a_new_countdown_ends_a_pause_only_where_there_are_no_clocks(rig):
    for rules, paused in [(GOLD, False), (CHESS, True)]:
        rig.start("tracker", rules=rules)
        rig.do(PauseClock())
        rig.do(CountDown(9))
        rig.wait(2)
        assert (timers(rig).paused, timers(rig).countdown) == (paused, 7)
    rig.do(PauseClock())
    rig.wait(2)
    assert (timers(rig).countdown, alarms(rig)) == (7, [(), (), ()])
    rig.do(PauseClock(False))
    assert changes_nothing(rig, PauseClock(False))
    rig.do(CountDown(9))
    assert not timers(rig).paused


def test_a_clock_is_started_paused_and_resumed_once_each(chess):
    assert changes_nothing(chess, PauseClock())
    for paused, verb in [(False, "starts"), (True, "pauses"), (False, "resumes")]:
        chess.do(PauseClock(paused), chess.phone("p2"))
        assert (timers(chess).paused, last_line(chess)) == (paused, f"Player 2 {verb} the clock.")
        assert changes_nothing(chess, PauseClock(paused))


def test_ending_a_turn_starts_the_clock_and_undo_and_redo_hand_the_time_over(chess):
    chess.wait(3)
    chess.play("p1=next")
    chess.wait(10)
    assert (timers(chess).turn, timers(chess).used) == ("p2", {"p1": 0, "p2": 10})
    chess.do(PauseClock())
    chess.undo()
    assert (timers(chess).turn, timers(chess).used) == ("p1", {"p1": 10, "p2": 0})
    chess.redo()
    assert (timers(chess).used, timers(chess).paused) == ({"p1": 0, "p2": 10}, True)
    chess.undo()
    chess.correct("winner", "p1")
    assert (timers(chess).undone, timers(chess).paused) == ((), True)
    assert (chess.table.view().clock_seconds, alarms(chess)) == (0, [(), (), ()])


def test_the_host_sets_a_clock_to_anything_up_to_a_day(chess):
    for minutes, seconds, used, change in [
        (2, 7, 173, "5:00 to 2:07"),
        (None, 45, 255, "2:07 to 0:45"),
        (1440, None, -86_100, "0:45 to 1440:00"),
        (0, 0, 300, "1440:00 to +0:00"),
    ]:
        chess.do(SetClock("p2", minutes, seconds))
        assert timers(chess).used["p2"] == used
        assert last_line(chess) == f"The host sets Player 2's clock from {change}."
    slips = [(None, None), (-1, 90), (2, -1), (1440, 1)]
    assert {refusal(chess, SetClock("p2", *slip)) for slip in slips} == {
        "Malformed: A clock cannot be set to that; give 0 to 1440 minutes."
    }
    assert refusal(chess, SetClock("p1", 9), chess.phone("p1")).startswith("Forbidden")


def test_a_countdown_rings_for_all_and_a_clock_for_its_player_and_the_host(chess):
    assert alarms(chess) == [(), (), ()]
    chess.wait(1.125)
    chess.do(PauseClock(False))
    assert alarms(chess) == [(301.125,), (301.125,), ()]
    chess.wait(7.5)
    chess.do(CountDown(30))
    assert alarms(chess) == [(38.625, 301.125), (38.625, 301.125), (38.625,)]
    chess.do(CountDown(0))
    chess.play("p1=next")
    assert alarms(chess) == [(308.625,), (), (308.625,)]


def test_a_player_hears_their_own_turn_and_orders_and_a_watcher_nothing(rig):
    assert signal(rig.table.view(TABLE)) == Signal((), ())
    rig.start("duel", "table=own")
    quiet = [("countdown", "1 all shown", 0, 0), ("countdown", "1 reveals", 0, 0)]
    quiet.append(("victory", "1 won", 0, 0))
    assert heard(rig, "table") == [*quiet, ("order", "1 order 1", 6, 0)]
    assert heard(rig, "gandalf") == quiet
    assert heard(rig, "saruman") == [*quiet, ("turn", "1 asks saruman palantir", 1, 0)]
    assert heard(rig, "p9") == []
    rig.start("finale", SKILLED)
    (order,) = rig.table.view().orders
    assert heard(rig, "hero1")[3] == ("order", "2 order 2", order.version + 1, 0)
    assert [sound for sound, *_ in heard(rig, "sauron")[3:]] == ["turn"]
    rig.start("finale", "table=tally table=1")
    assert heard(rig, "hero1")[3:] == []


def test_reveals_the_verdict_and_show_all_are_counted_from_where_they_stand(rig):
    rig.start("duel", TURN)
    rig.play(f"{rig.state.priority}=neither gandalf=2/1")
    win(rig)
    rig.do(SHOW_ALL)
    assert signal(rig.table.view(TABLE)).cues[:3] == (
        Cue(Sound.COUNTDOWN, "1 all shown", 1, 1),
        Cue(Sound.COUNTDOWN, "1 reveals", 1, 1),
        Cue(Sound.VICTORY, "1 won", 1, 1),
    )


@pytest.mark.parametrize(
    ("sound", "score"),
    [
        ("countdown", "C7/80 -/920 C7/80 -/920 C7/80 -/920 G7/400 -/1600"),
        ("victory", "C7/120 E7/120 G7/120 C8/240 G7/120 C8/480"),
        ("time-up", "A7/300 -/100 A7/300 -/100 A7/300"),
        ("order", "G7/50 -/50 G7/50 -/50 D7/90"),
        ("turn", "C7/100 G7/160"),
    ],
)
def test_each_tune_is_in_concert_pitch_and_keeps_its_rhythm(sound, score):
    semitones = {"C7": 27, "D7": 29, "E7": 31, "G7": 34, "A7": 36, "C8": 39}
    names = {round(440 * 2 ** (above / 12)): name for name, above in semitones.items()} | {0: "-"}
    assert " ".join(f"{names[hertz]}/{length}" for hertz, length in TUNES[Sound(sound)]) == score


@pytest.mark.parametrize(("year", "heeded"), [(2024, 0), (2025, 1), (2199, 1), (2200, 0)])
def test_a_phones_date_is_heeded_only_in_a_plausible_year(year, heeded):
    clock = Clock(lambda: 100)
    clock.hear(f"{year}-03-07T21:00:00+01:00")
    assert clock.date_at(30.5) == (f"{year}-03-07T20:58:50+01:00" if heeded else None)


def test_the_machines_date_is_counted_back_to_the_moment_that_is_asked_for():
    clock = Clock(lambda: 100, lambda: datetime.fromisoformat("2026-03-07T21:00:00+00:00"))
    assert clock.date_at(40) == "2026-03-07T20:59:00+00:00"


def test_a_player_who_is_out_is_never_among_those_drawn_from(rig, monkeypatch):
    drawn_from = []
    monkeypatch.setattr("random.Random.choice", lambda _, among: drawn_from.extend(among) or "")
    life = {"start": 1, "marks": [{"at_most": 0, "say": "Dead", "out": True}]}
    rig.start("tracker", rules={"title": "Life", "players": 3, "counters": {"life": life}})
    rig.correct("players.p2.life", 0)
    rig.do(RollDice("player"))
    assert drawn_from == ["Player 1", "Player 3"]
