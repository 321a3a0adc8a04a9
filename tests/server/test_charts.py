"""Where a chart's points and ticks fall."""

import pytest

from companion.engine.plots import Plot
from companion.server.charts import Chart


def chart(*lines, **more):
    return Chart(Plot("Life", "Turn", dict(zip("ABC", lines, strict=False)), **more))


def test_a_small_chart_fills_its_frame():
    drawn = chart([0, 3, 1, 2], [1, 1], first=2)
    assert drawn.frame == {"width": 340, "height": 170, "top": 8, "right": 330, "bottom": 150}
    assert drawn.left == 14.5
    assert drawn.up == [(150.0, "0"), (102.7, "1"), (55.3, "2"), (8.0, "3")]
    assert drawn.along == [(14.5, "2"), (119.7, "3"), (224.8, "4"), (330.0, "5")]
    assert drawn.points([0, 3, 1, 2]) == [
        (14.5, 150.0),
        (119.7, 8.0),
        (224.8, 102.7),
        (330.0, 55.3),
    ]


def test_a_chart_below_zero_leaves_room_for_its_longest_label():
    drawn = chart([-11, 14], unit="%", first=7)
    assert drawn.left == 34
    assert drawn.up == [
        (150.0, "-15%"),
        (126.3, "-10%"),
        (102.7, "-5%"),
        (79.0, "0%"),
        (55.3, "5%"),
        (31.7, "10%"),
        (8.0, "15%"),
    ]
    assert drawn.points([-11, 14]) == [(34.0, 131.1), (330.0, 12.7)]


def test_one_point_at_zero_still_has_a_scale():
    drawn = chart([0])
    assert (drawn.up, drawn.along, drawn.points([0])) == (
        [(150.0, "0"), (8.0, "1")],
        [(14.5, "0"), (330.0, "1")],
        [(14.5, 150.0)],
    )


@pytest.mark.parametrize(
    ("values", "top", "labels"),
    [
        ([1], 0, "0 1"),
        ([5], 0, "0 1 2 3 4 5"),
        ([6], 0, "0 2 4 6"),
        ([10], 0, "0 2 4 6 8 10"),
        ([11], 0, "0 5 10 15"),
        ([25], 0, "0 5 10 15 20 25"),
        ([26], 0, "0 10 20 30"),
        ([51], 0, "0 20 40 60"),
        ([1001], 0, "0 500 1000 1500"),
        ([1], 3, "0 1 2 3"),
        ([-1], 0, "-1 0"),
        ([-2], 0, "-2 -1 0"),
        ([-3, 3], 0, "-4 -2 0 2 4"),
        ([-7], 0, "-8 -6 -4 -2 0"),
        ([2], 2, "0 1 2"),
        ([0.5], 0, "0 1"),
    ],
)
def test_the_scale_has_round_levels_and_always_zero(values, top, labels):
    assert " ".join(tick.label for tick in chart(values, top=top).up) == labels


@pytest.mark.parametrize(
    ("first", "steps", "labels"),
    [
        (0, 10, "0 1 2 3 4 5 6 7 8 9 10"),
        (0, 11, "0 2 4 6 8 10"),
        (3, 11, "4 6 8 10 12 14"),
        (0, 99, "0 10 20 30 40 50 60 70 80 90"),
        (0, 100, "0 20 40 60 80 100"),
        (0, 120, "0 20 40 60 80 100 120"),
        (0, 121, "0 50 100"),
        (0, 300, "0 50 100 150 200 250 300"),
    ],
)
def test_steps_are_numbered_only_as_often_as_there_is_room_for(first, steps, labels):
    assert " ".join(tick.label for tick in chart([0] * (steps + 1), first=first).along) == labels


@pytest.mark.parametrize(
    ("values", "kept"),
    [
        ([1, 1, 1, 1], [0, 3]),
        ([1, 1, 1, 2, 2, 2, 2, 0], [0, 2, 3, 6, 7]),
        ([1, 1, 2, 2, 2, 3], [0, 1, 2, 4, 5]),
        ([1, 2, 3, 2, 1], [0, 1, 2, 3, 4]),
        ([3, 2, 2, 1, 1, 2], [0, 1, 2, 3, 4, 5]),
        ([1000.0, 1000, float("1e3")], [0, 2]),
    ],
)
def test_a_level_stretch_keeps_only_its_ends(values, kept):
    drawn = chart(values)
    assert [x for x, _ in drawn.points(values)] == [drawn.x(step) for step in kept]
