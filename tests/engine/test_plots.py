"""A game's readings become charts with one point for each step."""

import pytest

from companion.engine.plots import Gauge, Plot, plots


def readings(*pairs, **more):
    return [Gauge("Gold", "Turn", step, {"Ann": value}, **more) for step, value in pairs]


@pytest.mark.parametrize(
    ("pairs", "first", "line"),
    [
        ([(0, 5), (1, 6), (2, 4)], 0, [5, 6, 4]),
        ([(0, 5), (0, 7), (1, 6), (1, 8)], 0, [7, 8]),
        ([(1, 5)], 0, [5, 5]),
        ([(1, 5), (1, 6), (2, 7)], 0, [5, 6, 7]),
        ([(4, 5), (4, 6), (5, 7)], 3, [5, 6, 7]),
        ([(0, 5), (1, 6), (2, 7), (5, 9)], 0, [5, 6, 7, 7, 7, 9]),
        ([(0, 5), (1, 6), (2, 7), (1, 9)], 0, [5, 9]),
        ([(4, 5), (1, 6), (2, 7)], 1, [6, 7]),
        ([(None, 5), (None, 5), (None, 6), (None, 6), (None, 5), (None, 6)], 0, [5, 6, 5, 6]),
        ([(None, 5), (2, 6)], 0, [5, 5, 6]),
    ],
)
def test_each_step_has_its_last_reading(pairs, first, line):
    assert plots(readings(*pairs, top=9)) == [Plot("Gold", "Turn", {"Ann": line}, first, 9)]


@pytest.mark.parametrize(
    ("pairs", "only_if_moved", "charts"),
    [
        ([], False, 0),
        ([(0, 5), (0, 6)], False, 0),
        ([(None, 5), (None, 5)], False, 0),
        ([(0, 5), (1, 5)], False, 1),
        ([(0, 5), (1, 5)], True, 0),
        ([(0, 5), (1, 6), (2, 5)], True, 1),
    ],
)
def test_one_point_makes_no_chart_and_level_lines_need_not(pairs, only_if_moved, charts):
    assert len(plots(readings(*pairs, only_if_moved=only_if_moved))) == charts


def test_each_title_is_a_chart_with_the_lines_and_the_scale_that_it_ended_with():
    gauges = [
        Gauge("Gold", "Turn", 0, {"Ann": 1, "Cy": 4}, 5),
        Gauge("Life", "Turn", 1, {"Ann": 9}),
        Gauge("Gold", "Turn", 1, {"Ann": 2}, 6),
        Gauge("Gold", "Round", 2, {"Ann": 3, "Bob": 7}, 8),
    ]
    assert plots(gauges) == [
        Plot("Gold", "Round", {"Ann": [1, 2, 3], "Bob": [0, 0, 7]}, 0, 8),
        Plot("Life", "Turn", {"Ann": [9, 9]}),
    ]
