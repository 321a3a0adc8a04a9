"""How open orders grow, wait, lapse and are acknowledged as play goes on."""

import pytest

from companion.table.answers import GiveAnswer
from companion.table.orders import shifts
from companion.table.orders.commands import Done
from companion.table.shelf import Start
from tests.support import scripts
from tests.table.support import GUEST, changes_nothing, refusal

DAMAGE = "heroes.hero1.damage"


def orders(rig, seat=None):
    return [each.text for each in rig.table.view().orders if seat in (None, each.seat)]


def versions(rig, about):
    found = (order for order in rig.inside.match.orders.open if order.about == about)
    return [step.version for order in found for step in order.steps]


def clear(rig):
    rig.wait(2)
    for seat in {order.seat for order in rig.table.view().orders}:
        rig.do(Done(seat))


@pytest.fixture
def tally(rig):
    rig.start("finale", "table=tally table=2")
    clear(rig)
    return rig


@pytest.fixture
def cards(rig):
    rig.start("finale", scripts.finale("eleanor"))
    clear(rig)
    return rig


@pytest.mark.parametrize(("waited", "left"), [(1.99, []), (2, ["Make it 12 in the pool."])])
def test_an_order_goes_with_its_cause_only_for_two_seconds(tally, waited, left):
    tally.correct("shadow", 8)
    tally.wait(waited)
    tally.undo()
    assert orders(tally) == left


def test_an_order_that_is_acknowledged_at_once_has_been_seen(tally):
    tally.correct("shadow", 8)
    tally.do(Done("TABLE"))
    tally.undo()
    assert orders(tally) == ["Pool 8 to 12: put back 4."]


def test_done_clears_one_seats_steps_as_far_as_they_were_seen(cards):
    rig = cards
    rig.play("hero1=pass sauron=hack")
    seen = rig.inside.version
    assert refusal(rig, Done("hero1"), GUEST) == (
        "Forbidden: Only the host or a seat's holder can say that its orders are done."
    )
    assert changes_nothing(rig, Done("hero1", seen=seen - 1))
    rig.wait(2)
    rig.correct("shadow", 5)
    rig.correct(DAMAGE, 9)
    assert versions(rig, DAMAGE) == [seen, seen + 2]
    rig.do(Done("hero1", seen=seen), rig.phone("hero1"))
    assert (versions(rig, "shadow"), versions(rig, DAMAGE)) == ([seen + 1], [seen + 2])
    rig.do(Done("table"))
    assert (versions(rig, "shadow"), versions(rig, DAMAGE)) == ([], [seen + 2])


def test_each_order_gets_the_next_id_and_keeps_it_until_it_grows(cards):
    def ids():
        return [(each.seat, each.id - issued) for each in cards.table.view().orders]

    issued = cards.inside.match.orders.issued
    cards.correct("shadow", 5)
    cards.correct(DAMAGE, 2)
    assert ids() == [("table", 1), ("hero1", 2), ("hero1", 3)]
    cards.correct("shadow", 6)
    assert ids() == [("hero1", 2), ("hero1", 3), ("table", 4)]


@pytest.mark.parametrize(("behind", "stays"), [(None, False), (0, False), (-9, False), (1, True)])
def test_an_answer_acknowledges_the_orders_that_its_maker_had_seen(cards, behind, stays):
    rig = cards
    rig.correct("shadow", 5)
    rig.correct(DAMAGE, 2)
    seen = None if behind is None else rig.inside.version - behind
    rig.play("sauron=parry")
    assert len(orders(rig)) == 3
    rig.do(GiveAnswer(rig.asked("hero1")[1].id, "concentrate", seen=seen), rig.phone("hero1"))
    assert ("Count your cards: 27 in all your piles." in orders(rig)) is stays


def test_nobodys_order_stays_until_everyone_who_was_asked_has_answered_after_it(rig):
    def answer(seat, seen):
        rig.do(GiveAnswer(rig.asked(seat)[1].id, "parry", seen=seen), rig.phone(seat))
        awaited = [order.awaits for order in rig.inside.match.orders.open if order.awaits]
        rig.take_back(seat)
        return awaited

    rig.start("finale", scripts.finale("eleanor"))
    clear(rig)
    rig.correct("shadow", 8)
    given = rig.inside.version
    assert answer("sauron", given - 1) == [("hero1", "sauron")]
    assert answer("sauron", given) == [("hero1",)]
    assert answer("hero1", None) == []


def test_a_game_opened_by_mistake_moves_nothing_but_one_that_was_played_does(tally):
    tally.do(Start("duel"))
    tally.undo()
    assert orders(tally) == []
    tally.start("duel", "table=own")
    tally.resume(1)
    assert orders(tally) == ["Count out 12 in the pool."]


def test_a_swap_that_holds_later_play_withholds_its_totals_from_programs_too(rig):
    rig.start("duel", "table=own")
    for _ in range(2):
        rig.play(f"{rig.state.priority}=neither gandalf=0/3 gandalf=both saruman=1/2 saruman=both")
    before = orders(rig)
    rig.wait(2)
    rig.amend(4, "2/1")
    view = rig.table.view()
    assert (view.waiting, set(before) <= set(orders(rig))) == ((("saruman", "blocked"),), True)
    assert [each.text for each in view.chores if each.to is not None] == []


def test_a_changes_shifts_say_what_moved_and_how(cards):
    old = cards.inside.play
    cards.play("hero1=pass sauron=hack")
    cards.correct("shadow", 5)
    new = cards.inside.play
    ahead, behind = shifts.between(old, new, False, False), shifts.between(new, old, True, True)
    assert [(s.about, s.was, len(s.done), s.corrected) for s in ahead.values()] == [
        ("sauron.hand", 8, 1, True),
        (DAMAGE, 0, 1, True),
        ("shadow", 12, 0, True),
    ]
    assert [(s.about, len(s.undone), s.corrected, s.redone) for s in behind.values()] == [
        ("shadow", 0, False, True),
        (DAMAGE, 1, False, True),
        ("sauron.hand", 1, False, True),
    ]
    assert shifts.between(new, new, False, False) == {}
