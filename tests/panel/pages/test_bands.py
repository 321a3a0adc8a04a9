"""Where a panel puts the orders, and which it counts as seen."""

import pytest

from companion.panel.draw.screens import Banner, Choice, Reading
from companion.panel.memory import (
    News,
    leave,
)
from companion.panel.page import Page, back, soft
from companion.panel.pages import orders
from tests.panel.staging import (
    BL,
    TL,
    TR,
    alone,
    asked,
    brief,
    does,
    labels,
    lines,
    main,
    order,
    pad,
    page_of,
    recalling,
    shared,
    told,
)


def todo(count, seat="a", first=1):
    return [order(at, seat, f"Do {at}.") for at in range(first, first + count)]


def ids(listed):
    return [each.id for each in listed]


def asking(question=None, under_way=False, keys=(TL, TR, BL), **facts):
    question = (question or asked()).question
    page = Page("ask", Choice("Ann", question.prompt), dict.fromkeys(keys, soft("A")), back(leave))
    return orders.with_question(pad(**facts), page, question, under_way)


MIXED = [order(1, "a"), order(2, "b"), order(3, "table"), order(4, "a", model=True)]


def test_a_panel_tends_its_own_seats_and_shares_what_is_nobodys():
    assert ids(orders.tended(pad(orders=MIXED))) == [1, 4]
    assert ids(orders.everybodys(pad(orders=MIXED))) == []
    assert ids(orders.everybodys(shared(orders=MIXED))) == [3, 4]
    assert ids(orders.everybodys(alone(orders=MIXED))) == [2, 3]


def test_orders_that_no_question_brings_along_are_told_apart():
    def unasked(stage=shared, **facts):
        return ids(orders.of_the_unasked(stage(orders=MIXED, **facts)))

    assert unasked() == [1, 2]
    assert unasked(questions=[asked("a")]) == [2]
    assert unasked(questions=[asked("a")], face={"resting_asks": ("throw",)}) == [1, 2]
    for focus, left in (None, [1, 2]), ("A", [1, 2]), ("c", [1, 2]), ("b", [1]):
        assert unasked(main, holders={}, questions=[asked("b")], focus=focus) == left


def test_an_order_says_whose_it_is_unless_that_is_plain():
    assert [each.whole for each in orders.worded(shared(), MIXED, "b")] == [
        "Ann: Lose 3.",
        "Lose 3.",
        "Lose 3.",
        "Lose 3.",
    ]


@pytest.mark.parametrize(
    ("versions", "read", "seen"),
    [
        ((10,), {}, 9),
        ((10,), {(1, 10): 100}, 20),
        ((10,), {(1, 10): 100.01}, 9),
        ((10,), {(1, 10): 99}, 20),
        ((1, 5), {}, 0),
        ((0, 5), {}, 4),
        ((8, 12, 15), {(1, 8): 0}, 11),
        ((8, 12, 15), {(1, 12): 0}, 14),
        ((8, 1000), {(9, 2000): 0}, 20),
        ((8, 12), {(9, 14): 0}, 11),
        ((8, 12), {(9, 12): 0}, 11),
        ((30,), {}, 20),
    ],
)
def test_an_answer_settles_only_the_orders_that_have_been_read(versions, read, seen):
    others = [order(2, "p1", versions=(2,)), order(3, "p3", versions=(2,))]
    sight = main(holders={}, orders=[order(1, "p2", versions=versions), *others])
    assert orders.seen_version(recalling(sight, orders=read), "".join(["p", "2"])) == seen


def test_done_is_for_each_seat_up_to_the_newest_order_on_show():
    key = orders.done_key([order(1, "b", versions=(12,)), order(2), order(3, "b")], leave)
    assert (does(pad(), key), key.about) == ("Done > Done(b, seen=12), Done(a, seen=12), leave", 3)


def test_only_a_screen_with_a_band_shows_orders():
    reading, banner = Page("r", Reading("", ())), Page("b", Banner("Hi"))
    sight = pad(orders=[order(versions=(0,))])
    assert orders.room_on(sight, reading) == (0, 0)
    assert orders.with_all(sight, reading) == reading
    assert orders.with_all(pad(), banner) is banner
    assert orders.marks_on(reading) == orders.marks_on(banner) == ()
    assert orders.marks_on(orders.with_all(sight, banner)) == ((1, 0),)


@pytest.mark.parametrize(
    ("now", "turn", "until"),
    [(100, 0, 103), (102.99, 0, 103), (102.9999999, 1, 106), (106, 2, 109), (109.5, 3, 111)],
)
def test_a_band_that_is_too_long_turns_every_three_seconds(now, turn, until):
    page = Page("b", Banner("Hi"), until=111)
    band = orders.with_all(pad(orders=todo(9)), page).turning
    page = orders.with_all(pad(orders=todo(9), now=now, turning=(band, 100)), page)
    assert (page.screen.band.turn, page.until) == (turn, until)


def test_orders_take_the_prompts_place_and_many_are_listed_first():
    assert [brief(asking(orders=todo(count)).screen) for count in range(5)] == [
        "Choice(Ann, prompt=Which?)",
        "Choice(Ann, prompt=Which?, band=[Do 1.]@0)",
        "Choice(Ann, prompt=Which?, band=[Do 1.; Do 2.]@0)",
        "Report(Ann, '', band=[Do 1.; Do 2.; Do 3.]@0)",
        "Report(Ann, '', band=[Do 1.; Do 2.; Do 3.; Do 4.]@0)",
    ]
    assert asking(orders=todo(4)).topic.seconds == 8
    plain = {"plain_asks": ("throw",)}
    assert [brief(asking(orders=todo(count), face=plain).screen) for count in (2, 3)] == [
        "Choice(Ann, prompt=Which?, band=[Do 1.; Do 2.]@0)",
        "Choice(Ann, band=[Do 1.; Do 2.; Do 3.]@0)",
    ]


def test_a_question_brings_its_own_seats_orders_and_everybodys():
    sight = main(
        holders={},
        orders=[order(1, "p1"), order(2, "p2"), order(3, "p3"), order(4, "table")],
        names=dict.fromkeys(["p1", "p2", "p3"], "P"),
    )
    page = orders.with_question(sight, Page("b", Banner("Hi")), asked("".join(["p", "2"])).question)
    assert orders.marks_on(page) == ((2, 10), (4, 10))


def test_a_long_prompt_is_cut_down_or_takes_turns_with_the_orders():
    def shown(rows, count, **face):
        return brief(asking(asked(prompt=lines(rows)), orders=todo(count), face=face).screen)

    short = {"brief_prompts": {"throw": "Go?"}}
    assert (
        shown(2, 1, **short)
        == shown(2, 1)
        == "Choice(Ann, prompt=aaaaaaaaaaaaaaaaaaaa bbbbbbbbbbbbbbbbbbbb, band=[Do 1.]@0)"
    )
    assert shown(2, 2, **short) == "Choice(Ann, prompt=Go?, band=[Do 1.; Do 2.]@0)"
    assert shown(2, 0, notes=("Note",), **short) == "Choice(Ann, prompt=Go?, band=[Note]@0)"
    assert (
        shown(2, 1, notes=("Note",))
        == "Choice(Ann, band=[Do 1.; Note; aaaaaaaaaaaaaaaaaaaa bbbbbbbbbbbbbbbbbbbb]@0)"
    )
    assert (
        shown(1, 2, notes=("Note",))
        == "Choice(Ann, prompt=aaaaaaaaaaaaaaaaaaaa, band=[Do 1.; Do 2.; Note]@0)"
    )
    wide = asking(keys=(TL,), orders=todo(3), face={"notes": ("One", "Two")})
    assert wide.screen.prompt == "Which?"


def test_no_list_breaks_into_an_answer_or_a_question_that_repeats():
    face = {"notes": ("Note",)}
    assert brief(asking(under_way=True, face=face).screen) == "Choice(Ann, prompt=Which?)"
    assert (
        brief(asking(under_way=True, face=face, orders=todo(4)).screen)
        == "Choice(Ann, band=[Do 1.; Do 2.; Do 3.; Do 4.]@0)"
    )
    assert asking(asked(repeats=True), orders=todo(4)).name == "ask"


def test_orders_come_with_a_pads_result_if_all_were_there_by_then_and_fit():
    facts = {"news": News(fresh=True, order=3), "face": {"result": ("Hit",)}}
    assert orders.came_with_the_result(pad(**facts), todo(3))
    assert not orders.came_with_the_result(pad(**facts), todo(4))
    assert not orders.came_with_the_result(pad(**facts), [order(text=lines(6))])
    assert not orders.came_with_the_result(shared(**facts), todo(3))
    for fact in {"state": None}, {"news": News(order=3)}, {"face": {}}, {"resolving": True}:
        assert not orders.came_with_the_result(pad(**facts | fact), todo(3))
    assert asking(**facts | {"news": News(fresh=True, order=4)}, orders=todo(4)).name == "ask"


def test_a_list_ends_in_done_only_if_somebody_turned_each_page():
    def place(sight):
        return orders.listing(sight, todo(11), "a", back(leave), 8)

    assert told(pad(cues={"a": "Duck"}), place) == [
        (
            "chores: Report(Ann, Duck, band=[Do 1.; Do 2.; Do 3.; Do 4.; Do 5.; Do 6.; Do 7.; "
            "Do 8.; Do 9.; Do 10.; Do 11.]@0)"
        ),
        "BR More > dismiss",
        "Back > leave",
        "for 8 s",
    ]
    assert labels(page_of(pad(), place, "More")) == "- | - | - | More"
    assert told(pad(), place, "More", "More")[1] == "BR Done > Done(a, seen=10)"
    unattended = recalling(pad(), shown=pad().memory.showing(place(pad()).topic).shown, now=108)
    assert labels(page_of(unattended, place, "More")) == "- | - | - | Next"
    assert page_of(unattended, place, "More", "Next") is None
    shown = orders.listing(
        shared(face={"headline": lambda _, seat: seat}), todo(1), None, None
    ).screen
    assert (shown.title, shown.corner) == ("To do", "table")
    assert orders.listing(pad(cues={"a": "Duck"}), todo(1), "a", None).screen.corner == "Duck"
