"""The pictures of a tracker's own pages, with words at and over the room that they have."""

import pytest
from msgspec.structs import replace

from companion.games.tracker.panel.grid import Grid
from companion.games.tracker.panel.places import Places, Placing
from companion.games.tracker.panel.screens import Barred, Counter, Plans, Results, draw_step
from companion.games.tracker.scene import Dial
from companion.panel.draw.canvas import Box
from companion.panel.draw.fonts import BODY, BOLD, LARGE
from tests.games.tracker.panel.viewing import NAMES
from tests.panel.draw.specimens import drawn, frame, notes, painted, tall, wide
from tests.support.pictures import assert_as_drawn

LIFE = Dial(
    *("life", "p1", None, None, None, "Ann", "Life", "Life", True),
    *(20, 20, 0, 99, 5, None, False, False, None, range(0), ""),
)
STEPS = ("By 5", "Go to", "-1", "+1")


def counter(title="Life", notes=("Note",), flags=(), brief="", keys=STEPS, **dial):
    return drawn(Counter(title, replace(LIFE, **dial), (), notes, flags, brief), *keys)


def counters():
    for value in (0, -7, 123456, -123456, -12345, 1234567, 888888):
        yield counter(value=value)
    yield counter(flag=True, value=0, keys=(None, None, "Off", "On"))
    yield counter(flag=True, value=1, keys=(None, None, None, "Why"))
    yield counter(notes=(wide(69), wide(68)), keys=(None, None, wide(26, BOLD), wide(27, BOLD)))
    yield counter(notes=(wide(69),), keys=(None, None, wide(26), wide(27)))
    for width in (68, 69):
        yield counter(notes=(wide(width, BODY),))
    for last in (0, 1, 2, 10, 11, 20, 41, 61, 62):
        yield counter(value=min(last, 3), track=range(last + 1))
    yield counter(value=-2, track=range(5))


def titles():
    for width in (128, 129):
        yield counter(wide(width))
        yield counter(wide(width), brief="Brief")
    for width in (60, 61):
        yield counter(mark=wide(width))
    for width in (101, 102):
        yield counter(wide(width), mark=wide(20))
    yield counter(flags=("Monarch", "Gyp"))
    yield counter(flags=("Monarch",), mark="Out")


def pieces():
    def piece(at, *changes):
        dials = [replace(LIFE, path=str(n), **each) for n, each in enumerate(changes)]
        return drawn(Counter("Orc", dials[at], dials, ()), *STEPS)

    nine = [{"label": f"C{value}", "value": value} for value in range(9)]
    for at, count in ((0, 1), (1, 2), (0, 3), (3, 5), (4, 5), (5, 9), (8, 9)):
        yield piece(at, *nine[:count])
    yield piece(0, {"label": wide(62)}, {"label": wide(63), "mark": "Fled"})
    yield piece(0, {"flag": True, "value": 0}, {"flag": True, "value": 1})
    yield piece(0, *({"value": value} for value in (888, -888, 88888, -888888)))
    yield piece(2, *({"value": value} for value in (8888, -8888, 88888)))
    yield piece(0, {"value": 888888}, {"value": 8888888})


def steps():
    def step(titles=("Round 1",), name="Move", say="", timer=""):
        return painted(
            lambda canvas: draw_step(titles, name, say, timer, canvas, Box(0, 9, 128, 45))
        )

    yield step()
    yield step(timer="1:30")
    yield step(say="Move each of your ships, and then turn it.", timer="1:30")
    for more in (0, 1):
        yield step(name=wide(64 + more), timer="1:30")
        yield step(name=wide(128 + more), say=tall(3))
        yield step((wide(124 + more), "R1", "Third"))
        yield step((wide(140), wide(130), wide(104 + more)), wide(20), timer="Paused")
    yield drawn(Barred(frame, ("Footer",)), "Up")


def results():
    for words in (("7",), ("7", "12"), ("Rock", "Paper"), ("Rock", "Scissors"), "ABC", "ABCDEF"):
        yield drawn(Results("Duel", list(zip(NAMES, words, strict=False))), None, None, None, "OK")
    for more in (0, 1):
        yield drawn(Results("Duel", [(wide(62 + more), wide(62 + more, LARGE)), ("Bo", "No")]))
    yield drawn(Results("Duel", [("Ann", tall(3, 60)), ("Bo", tall(4, 60))]))


def plans():
    answers = ("Left", "Gyp 2", "Fast", "Coins -3")
    for count, best in ((1, None), (2, 0), (3, 1), (4, None)):
        columns = [("Ann", *answers[:count]), ("Bo", *answers[:2])]
        yield drawn(Plans("Dials", columns, best), None, None, None, "OK")
    yield drawn(Plans("Dials", [("Ann", "Left")]))
    for more in (0, 1):
        yield drawn(Plans("Dials", [(wide(62 + more), wide(62 + more, BODY), "A"), ("Bo", "No")]))


def grids():
    rows = [
        (wide(66), ("1", "-20", "300")),
        (wide(67), ("", "0", "5")),
        ("Gyp", "123"),
        ("Z", "456"),
    ]
    yield drawn(Grid("1/2", (wide(18), wide(19), "Player 10"), rows, 20), *STEPS)
    yield drawn(Grid("", ("Ann",), [("Life", ("20",))], 66))


def places():
    def ending(count, text="Ann wins", above="Game over", keys=STEPS, name=None, score=9, **more):
        placings = [Placing(at + 1, name or NAMES[at], score - at) for at in range(count)]
        return drawn(Places(text, above, placings=placings, **more), *keys)

    for count in (1, 2, 3, 4, 5, 7, 8, 9, 10):
        yield ending(count)
    for count in (3, 7, 10):
        yield ending(count, keys=(None, None, "OK"))
        yield ending(count, keys=(), above="", footer=("Footer",))
    yield ending(10, keys=())
    for count, keys in ((3, STEPS), (8, STEPS), (10, STEPS[:1]), (9, STEPS), (7, STEPS[:1])):
        yield ending(count, f"{wide(100)} {wide(90)}", keys=keys)
    for width in (128, 129):
        yield ending(8, wide(width))
    for score in (99, 111, 999, 1111, 9999, -999, 99999):
        yield ending(10, name="Player 10", score=score)
    for width in (83, 84, 85, 86):
        yield ending(2, name=wide(width))
    yield ending(2, name=wide(90), score=120)
    yield ending(2, band=notes(1))


@pytest.mark.parametrize("sheet", [counters, titles, pieces, steps, results, plans, grids, places])
def test_a_page_is_drawn_as_it_was_when_somebody_looked(sheet):
    assert_as_drawn(f"tracker-{sheet.__name__}", sheet())


@pytest.mark.parametrize(("rows", "room"), [(1, 56), (5, 56), (6, 30), (10, 30)])
def test_results_fit_one_screen_while_every_answer_is_whole(rows, room):
    fit = [Results("", [("Ann", wide(room + more))] * rows).fits for more in (-1, 0, 1)]
    assert fit == [True, True, False]


@pytest.mark.parametrize(
    ("players", "answers", "width", "fits"),
    [
        (1, 1, 125, True),
        (1, 1, 126, False),
        (2, 4, 61, True),
        (2, 4, 62, False),
        (2, 5, 20, False),
        (3, 1, 20, False),
    ],
)
def test_plans_fit_one_screen_for_two_players_with_four_answers(players, answers, width, fits):
    assert Plans("", [("Ann", *[wide(width)] * answers)] * players).fits is fits


@pytest.mark.parametrize(
    "screen",
    [
        Places(""),
        Barred(frame),
        Counter("", LIFE, (), ()),
        Results("", ()),
        Plans("", ()),
        Grid("", (), (), 0),
    ],
    ids=lambda screen: type(screen).__name__,
)
def test_a_screen_cannot_change_once_a_panel_has_kept_its_picture(screen):
    with pytest.raises(AttributeError):
        setattr(screen, screen.__struct_fields__[0], None)
