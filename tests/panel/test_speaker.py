"""Which tune a panel plays, and when."""

import pytest

from companion.engine.timers import Timers
from companion.panel.memory import (
    FOREVER,
)
from companion.panel.sounds import Speaker, quiet_key
from companion.table.sounds import TUNES
from tests.panel.staging import (
    asked,
    does,
    main,
    order,
    pad,
)

ASKED = {"questions": [asked()]}


def playing(speaker, now, **facts):
    tune = speaker.tune(pad(**{"counts_in": True} | facts).view, now)
    return tune and (tune.serial, next(str(name) for name in TUNES if TUNES[name] == tune.notes))


def speaker(**facts):
    return Speaker(pad(**facts).view)


def test_only_what_is_new_sounds_and_it_sounds_once():
    assert playing(speaker(**ASKED), 100, **ASKED) is None
    piezo = speaker()
    assert piezo.deadlines == (FOREVER, FOREVER)
    assert playing(piezo, 0, **ASKED) == playing(piezo, 0.45, **ASKED) == (1, "turn")
    assert piezo.deadlines == (0.46, FOREVER)
    assert playing(piezo, 0.46, **ASKED) is playing(piezo, 9, **ASKED) is None
    assert playing(piezo, 10, **ASKED, orders=[order(versions=(5,))]) == (2, "order")
    assert playing(piezo, 20, **ASKED, orders=[order(versions=(4,))]) is None


@pytest.mark.parametrize(
    ("now", "facts", "tune"),
    [
        (102.99, ASKED, None),
        (103, ASKED, (1, "turn")),
        (104, ASKED, (1, "turn")),
        (100, {"winner": "a"}, (1, "victory")),
    ],
)
def test_nobody_is_called_within_three_seconds_of_their_own_press(now, facts, tune):
    piezo = speaker()
    piezo.pressed(100)
    assert playing(piezo, now, **facts) == tune


def test_the_most_pressing_sound_is_played_and_a_countdown_keeps_the_rest_for_after():
    piezo, both = speaker(), ASKED | {"orders": [order()]}
    assert [playing(piezo, now, **both) for now in (100, 110)] == [(1, "order"), None]
    piezo = speaker()
    assert [playing(piezo, now, **both, result=1) for now in (100, 105, 106, 110)] == [
        (1, "countdown"),
        (1, "countdown"),
        (2, "order"),
        None,
    ]


def test_a_call_that_is_answered_during_a_tune_may_be_made_again():
    piezo = speaker()
    playing(piezo, 100, **ASKED)
    playing(piezo, 100.1)
    assert playing(piezo, 101, **ASKED) == (2, "turn")


def test_quiet_cuts_a_tune_short_and_nothing_is_saved_up():
    piezo = speaker()
    playing(piezo, 100, **ASKED)
    news = {"result": 1, "orders": [order()]}
    assert playing(piezo, 100.1, **news, quiet=True) is playing(piezo, 101, **news) is None


@pytest.mark.parametrize(
    ("played", "tune"),
    [(29.98, None), (29.99, (1, "time-up")), (30, (1, "time-up")), (31, (1, "time-up"))],
)
def test_time_is_up_when_the_awaited_alarm_has_passed(played, tune):
    piezo, timers = speaker(), {"timers_as_set": Timers(countdown=30)}
    assert playing(piezo, 100, **timers, timers=Timers(12)) is None
    assert piezo.deadlines == (FOREVER, 118)
    assert playing(piezo, 118, **timers, timers=Timers(played)) == tune
    assert tune is None or playing(piezo, 130, **timers, timers=Timers(42)) is None


@pytest.mark.parametrize(
    ("moved_to", "sounds"),
    [(30.005, True), (29.995, True), (30.02, False), (20, False), (60, False)],
)
def test_an_alarm_that_was_never_awaited_is_silent(moved_to, sounds):
    piezo = speaker()
    playing(piezo, 100, timers_as_set=Timers(countdown=30), timers=Timers(12))
    assert (
        bool(playing(piezo, 101, timers_as_set=Timers(countdown=moved_to), timers=Timers(70)))
        is sounds
    )


def test_the_quiet_key_turns_the_sounds_off_or_on():
    assert does(pad(), quiet_key(pad())) == "Quiet > SetQuiet(True), leave_menus"
    assert (
        does(main(), quiet_key(main(quiet=True)))
        == "Sound (every panel) > SetQuiet(False), leave_menus"
    )


def test_an_alarm_that_is_stopped_is_no_longer_awaited():
    piezo, timers = speaker(), {"timers_as_set": Timers(countdown=30)}
    playing(piezo, 100, **timers, timers=Timers(12))
    assert (playing(piezo, 101), piezo.deadlines) == (None, (FOREVER, FOREVER))
    assert playing(piezo, 130, **timers, timers=Timers(42)) is None
