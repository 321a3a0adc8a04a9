"""What a panel remembers, and when it forgets."""

import pytest
from msgspec.structs import replace

from companion.engine.questions import (
    Option,
)
from companion.panel.draw.labels import Label
from companion.panel.draw.screens import Banner
from companion.panel.keytree import Node
from companion.panel.memory import (
    FOREVER,
    Chosen,
    Entered,
    Gate,
    Memory,
    News,
    Permit,
    Topic,
    Trail,
    complain,
    dismiss,
    go,
    leave,
    leave_menus,
)
from companion.panel.page import Page
from companion.panel.pages.sheets import Columns
from companion.table.snapshot import Notice, Urgency
from tests.panel.staging import (
    ANN,
    TL,
    asked,
    main,
    order,
    pad,
    stub,
    top,
)

HERS, HIS = Permit("a", "q", 7), Permit("b", "q", 7)
ROCK = Option("rock", "Rock")
CHOSEN = Chosen("q-a", asked().question, ROCK, 102, 20)
KNOWN = News(7, 0, False, 1, 50)


def caught_up(stage=pad, at=100, **facts):
    sight = stage(**{"news": KNOWN} | facts)
    return sight.memory.caught_up(sight.view, at)


@pytest.mark.parametrize(
    ("needs", "asks", "after"),
    [
        (Permit("a", "q", 7), None, Gate(HERS, "a", 6)),
        (HIS, None, Gate(None, None, 6)),
        (Permit("a", "p", 7), None, Gate(None, None, 6)),
        (None, HIS, Gate(None, "a", 7)),
        (None, None, Gate(None, None, 6)),
    ],
)
def test_the_gate_stays_open_only_for_the_page_that_it_was_opened_for(needs, asks, after):
    assert Gate(HERS, "a", 6).after_showing(needs, asks) == after


def test_a_new_memory_knows_of_no_game_and_is_not_testing():
    memory = Memory(100, None)
    assert (memory.news, memory.testing) == ((None, 0, False, 0, 0, 0, True), False)
    assert list(memory.deadlines()) == []


def test_what_another_thread_may_read_cannot_be_changed():
    sight = pad()
    for value in (
        sight,
        sight.memory,
        sight.surroundings,
        Page("", Banner("")),
        Node(Label("")),
        Columns("", ()),
    ):
        with pytest.raises(AttributeError):
            setattr(value, value.__struct_fields__[0], None)


def test_a_topic_is_unread_until_its_time_is_up_counted_from_its_first_showing():
    topic = Topic("kind", (5,), 3)
    memory = replace(Memory(100, None).showing(topic), now=102)
    memory = memory.showing(Topic("kind", tuple(range(5, 6)), 3))
    again = Topic("kind", tuple(range(5, 6)), 3)
    assert [replace(memory, now=now).unread(again) for now in (102.99, 103, 104)] == [
        True,
        False,
        False,
    ]
    for about in (4,), (6,):
        assert replace(memory, now=104).unread(Topic("kind", about))
        assert memory.showing(Topic("kind", about, 3)).shown == {"kind": (about, 105)}
    assert not memory.was_dismissed(topic)
    assert dismiss(topic)(memory).was_dismissed(topic)
    assert not dismiss(topic)(memory).unread(topic)


def test_an_order_that_comes_late_counts_as_read_after_two_seconds():
    memory = (
        Memory(100, None)
        .showing_orders([(1, 1)], late=False)
        .showing_orders([(1, 1), (2, 1)], late=True)
    )
    assert memory.orders == {(1, 1): 100, (2, 1): 102}
    assert [len(replace(memory, now=now).orders_read()) for now in (99, 100, 101.99, 102, 103)] == [
        0,
        1,
        1,
        2,
        2,
    ]
    assert list(memory.showing_orders([(at, 2) for at in range(70)], False).orders) == [
        (at, 2) for at in range(6, 70)
    ]


def test_turns_and_presses_belong_to_one_subject():
    memory = Memory(100, None, turning=((5,), 90), trail=Trail((5,), (TL,)))
    subjects = [tuple(range(n, n + 1)) for n in (4, 5, 6)]
    assert [memory.turning_since(each) for each in subjects] == [100, 90, 100]
    assert [memory.pressed(each) for each in subjects] == [(), (TL,), ()]


def test_everything_that_ends_by_itself_is_a_deadline():
    memory = Memory(
        0,
        None,
        shown={"k": (None, 1)},
        sealed=CHOSEN._replace(until=2),
        unsent=CHOSEN._replace(until=3),
        entered=Entered("a", (), 4),
        free_until={"a": 5},
        of_game=stub(deadlines=(6, 7)),
    )
    assert sorted(memory.deadlines()) == [1, 2, 3, 4, 5, 6, 7]


def test_only_the_host_is_reminded_and_only_of_a_lasting_notice():
    passing, rewind, stays = (Notice(20, "News.", urgency) for urgency in Urgency)
    old = Notice(9, "Old.", Urgency.LASTING)
    assert caught_up(main, notice=stays, reminder=old).reminder == stays
    assert caught_up(main, reminder=old).reminder == old
    assert caught_up(notice=passing, reminder=replace(passing)).reminder == passing
    for stage, notice in (pad, stays), (main, passing), (main, rewind):
        assert caught_up(stage, notice=notice, reminder=old).reminder is None


@pytest.mark.parametrize(
    ("urgency", "seat", "is_kept"),
    [
        (Urgency.REWIND, None, False),
        (Urgency.REWIND, "a", False),
        (Urgency.REWIND, "b", True),
        (Urgency.PASSING, "a", True),
        (Urgency.LASTING, None, True),
    ],
)
def test_a_receipt_goes_when_its_answer_may_have_been_taken_back(urgency, seat, is_kept):
    notice = Notice(20, "News.", urgency, seat=seat)
    assert bool(caught_up(entered=Entered("a", (), 105), notice=notice).entered) is is_kept


def test_the_focus_lasts_while_its_seat_is_asked():
    focus = "".join(["p", "2"])
    assert caught_up(focus=focus, questions=[asked("p1"), asked("p2")]).focus == "p2"
    assert caught_up(focus=focus, questions=[asked("p1"), asked("p3")]).focus is None


def test_a_refusal_that_has_had_its_time_gives_way_to_a_new_question():
    refusal = complain("No.")(Memory(100, None)).complaint

    def after(at, beneath, *seats):
        questions = [asked(seat) for seat in seats]
        return caught_up(
            at=at, complaint=refusal, asked_at_complaint=frozenset(beneath), questions=questions
        )

    assert after(107.99, [], "a", "b").asked_at_complaint == {"q-a"}
    assert after(108, [], "a").complaint is after(109, ["q-z"], "a").complaint is None
    assert after(108, ["q-a"], "a").complaint == after(108, ["q-a"]).complaint == refusal


def test_a_seat_counts_as_free_for_three_seconds_after_it_is_taken():
    assert caught_up(holders={"a": ANN}).free_until == {"b": FOREVER}
    assert caught_up(at=0.5).free_until == {}
    assert caught_up(free_until={"a": FOREVER, "b": 100.5}).free_until == {"a": 103, "b": 100.5}
    assert caught_up(free_until={"a": 100, "b": 99}).free_until == {}


@pytest.mark.parametrize(
    ("old", "facts", "new"),
    [
        (
            News(7, 2, True, 1, 50, 3),
            {"result": 2, "orders": [order(9)]},
            (7, 2, True, 1, 50, 3, True),
        ),
        (
            News(7, 2, True, 1, 50, 3, False),
            {"result": 2, "orders": [order(7), order(8), order(9)]},
            (7, 2, True, 1, 50, 9, True),
        ),
        (
            News(7, 2, True, 1, 50, 3),
            {"result": 2, "resolving": True},
            (7, 2, True, 1, 50, 0, False),
        ),
        (News(7, 2, False, 5, 50), {"result": 3}, (7, 3, True, 6, 100, 0, True)),
        (News(7, 2, True, 5, 50), {"result": 1}, (7, 1, False, 6, 100, 0, True)),
        (News(6, 2, True, 5), {"result": 3}, (7, 3, False, 6, 100, 0, True)),
        (News(8, 2, True, 5), {"result": 3}, (7, 3, False, 6, 100, 0, True)),
        (News(6, 2, False, 5), {"result": 1, "way_back": 6}, (7, 1, True, 6, 100, 0, True)),
        (News(6, 2, False, 5), {"way_back": 6}, (7, 0, False, 6, 100, 0, True)),
        (News(7, 2, True, 5), {"state": None, "game_id": None}, (None, 0, False, 6, 100, 0, True)),
        (News(int("1000"), 2), {"result": 3, "game_id": 1000}, (1000, 3, True, 1, 100, 0, True)),
    ],
)
def test_a_result_is_fresh_only_if_it_came_while_the_panel_watched(old, facts, new):
    assert caught_up(news=old, **facts).news == new


def test_a_result_ends_what_was_sealed_and_another_game_ends_the_rest():
    notice = Notice(9, "Old.", Urgency.LASTING)
    facts = {"sealed": CHOSEN, "places": (top,), "reminder": notice, "of_game": 1, "entered": 2}

    def kept(**more):
        memory = caught_up(**facts | more)
        return [name for name in facts if getattr(memory, name)]

    assert kept() == ["sealed", "places", "reminder", "of_game", "entered"]
    assert kept(result=1) == ["places", "reminder", "of_game", "entered"]
    assert kept(game_id=8) == []
    swap = replace(notice, concerns=frozenset())
    assert "reminder" not in kept(result=1, reminder=swap)
    assert "reminder" in kept(news=News(7, 2), result=1, reminder=swap)


def test_menus_open_and_close_one_at_a_time():
    memory = go(3)(Memory(0, None, places=(1, 2), trail=Trail("x", (TL,))))
    assert (memory.places, memory.trail) == ((1, 2, 3), (None, ()))
    assert (leave(memory).places, leave_menus(memory).places) == ((1, 2), ())
