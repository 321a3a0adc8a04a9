"""The clocks and the countdown, and how they follow an undo."""

import pytest
from msgspec.structs import replace

from companion.engine.timers import Stint, Timers, written
from tests.engine.toys import read_back


def turns(*each):
    """Return the timers after turns 1, 2 and so on, each a seat and the seconds that it took."""
    timers = Timers()
    for number, (seat, seconds) in enumerate(each, start=1):
        timers = timers.passed_to((number,), seat).when(timers.at + seconds)
    return timers


THREE = turns(("a", 10), ("b", 7), ("c", 3))


@pytest.mark.parametrize(
    ("timers", "countdown_paused", "counting_down", "running", "holds_up"),
    [
        (Timers(), False, False, False, False),
        (Timers(turn="a"), False, False, True, False),
        (Timers(turn="a", paused=True), True, False, False, True),
        (Timers(paused=True), True, False, False, False),
        (Timers(countdown=0.5), False, True, True, False),
        (Timers(countdown=0), False, False, False, False),
        (Timers(countdown=-0.5), False, False, False, False),
        (Timers(countdown=5, paused=True), True, False, False, False),
        (Timers(countdown=5, paused=True, through_pause=True), False, True, True, False),
        (Timers(countdown=5, through_pause=True), False, True, True, False),
    ],
)
def test_what_runs_and_what_stands(timers, countdown_paused, counting_down, running, holds_up):
    assert (timers.countdown_paused, timers.counting_down) == (countdown_paused, counting_down)
    assert (timers.running, timers.holds_up_a_turn) == (running, holds_up)


@pytest.mark.parametrize(
    ("changes", "seconds", "used", "left"),
    [
        ({}, 13, 8, 57),
        ({}, 10, 5, 60),
        ({}, 4, 5, 60),
        ({}, 10.12341, 5.123, 59.877),
        ({}, 100, 95, -30),
        ({"paused": True}, 13, 5, 60),
        ({"paused": True, "through_pause": True}, 13, 5, 57),
        ({"countdown": None}, 13, 8, None),
        ({"countdown": 0}, 13, 8, -3),
    ],
)
def test_time_passes_by_the_millisecond_for_whatever_runs(changes, seconds, used, left):
    timers = Timers(10, "a", {"a": 5, "b": 2}, 60, stints=(Stint((1,), "a", 5),))
    timers = replace(timers, **changes)
    now = {"used": {"a": used, "b": 2}, "countdown": left, "stints": (Stint((1,), "a", used),)}
    assert timers.when(seconds) == replace(timers, at=seconds, **now)


def test_resuming_ends_every_kind_of_pause():
    held = Timers(turn="a", paused=True, through_pause=True, started=False)
    assert held.resumed() == Timers(turn="a")


def test_each_turn_is_charged_to_its_own_seat_or_to_nobody():
    timers = turns(("a", 10), (None, 4), ("b", 7), ("a", 3))
    assert (timers.turn, timers.used) == ("a", {"a": 13, "b": 7})
    assert [each.seconds for each in timers.stints] == [10, 4, 7, 3]


@pytest.mark.parametrize(
    ("moment", "seat", "new"), [(3, "c", 0), (3, "a", 1), (3, "d", 1), (2, "c", 1), (4, "c", 1)]
)
def test_a_turn_is_new_if_its_moment_or_its_seat_is(moment, seat, new):
    passed = THREE.passed_to((moment,), seat)
    assert (passed.turn, passed.stints) == (seat, THREE.stints + (Stint((moment,), seat),) * new)


def test_only_the_last_sixteen_turns_are_kept_either_way():
    timers = turns(*[("a", 1)] * 18)
    assert [each.moment for each in timers.stints] == [(number,) for number in range(3, 19)]
    timers = timers.rewound_to((2,), "a").rewound_to((1,), "a")
    assert [each.moment for each in timers.undone] == [(number,) for number in range(17, 1, -1)]


@pytest.mark.parametrize(
    ("moment", "seat", "used", "stints", "undone"),
    [
        (3, "c", (10, 7, 3), [10, 7, 3], []),
        (2, "b", (10, 10, 0), [10, 10], [3]),
        (1, "a", (20, 0, 0), [20], [3, 7]),
        (2, "a", (13, 7, 0), [10, 7, 3], [3]),
        (0, "b", (0, 20, 0), [20], [3, 7, 10]),
        (4, "a", (10, 7, 3), [10, 7, 3, 0], []),
    ],
)
def test_an_undo_gives_the_later_turns_time_to_the_turn_that_goes_on(
    moment, seat, used, stints, undone
):
    timers = THREE.rewound_to((moment,), seat)
    assert (timers.turn, tuple(timers.used.values())) == (seat, used)
    assert [each.seconds for each in timers.stints] == stints
    assert [each.seconds for each in timers.undone] == undone


def test_a_redo_hands_each_turn_its_time_back():
    undone = THREE.rewound_to((1,), "a")
    assert undone.redone_to((3,), "c") == THREE
    assert undone.redone_to((1,), "a") == undone
    halfway = undone.redone_to((2,), "b")
    assert (halfway.used, halfway.undone) == ({"a": 13, "b": 7, "c": 0}, (Stint((3,), "c", 3),))
    beyond = undone.redone_to((4,), "a")
    assert (beyond.turn, beyond.used, beyond.undone) == ("a", THREE.used, ())


def test_a_clock_that_was_set_by_hand_is_moved_by_no_undo_or_redo():
    timers = turns(("a", 1), ("bb", 7), ("c", 3), ("d", 2)).rewound_to((3,), "c")
    timers = timers.set_to(read_back("bb"), 60)
    assert [each.seconds for each in timers.stints] == [1, 0, 5]
    assert timers.undone == ()
    assert timers.rewound_to((1,), "a").used == {"a": 6, "bb": 60, "c": 0, "d": 0}


@pytest.mark.parametrize(
    ("left", "shown"),
    [
        (3600, "60:00"),
        (61, "1:01"),
        (59.1, "1:00"),
        (59, "0:59"),
        (0.1, "0:01"),
        (0, "+0:00"),
        (-0.9, "+0:00"),
        (-1, "+0:01"),
        (-75, "+1:15"),
    ],
)
def test_a_clock_rounds_up_and_shows_overtime_after_a_plus(left, shown):
    assert written(left) == shown
