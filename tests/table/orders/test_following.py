"""Which orders are merged, withheld and withdrawn, in a toy game that has every kind."""

import pytest
from msgspec.structs import replace

from companion.engine.events import Held
from companion.engine.orders import Order, Orders, Shift, Step
from companion.table.answers import GiveAnswer
from companion.table.draft import Draft, Services
from companion.table.orders.commands import Book, Done, keep_up
from companion.table.view import View
from tests.support.rig import TABLE, Rig
from tests.table.orders.piles import GAIN, PILES, PUSH

PILE = Order("p1", "pile", (Step("Gain 2", 1),), 1, to=5, total="pile 5")
DOOR = Order("p1", "door", (Step("Push", 1),), 2)
DECK = replace(PILE, about="deck", id=3)


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, games=PILES) as rig:
        rig.start("piles")
        yield rig


def follow(rig, script):
    """Let the second player do these deeds, as the first reads their orders or obeys them."""
    steps = {
        "read": lambda: rig.wait(2),
        "done": lambda: rig.do(Done("p1")),
        "undo": rig.undo,
        "redo": rig.redo,
        "leave": lambda: rig.do(Done("p1")) and rig.free("p1"),
    }
    for step in script.split():
        steps[step]() if step in steps else rig.answer("p2", step)
    return " | ".join(order.text for order in rig.table.view().orders)


def drafted(rig, orders, is_held=False):
    match = rig.inside.match
    timeline = replace(match.timeline, held=Held((), ()) if is_held else None)
    now = replace(rig.inside, match=replace(match, orders=orders, timeline=timeline))
    return Draft(now, View(now, TABLE), Services(None, PILES, {}, None, None), rig.now, None)


def test_an_unseen_order_is_made_afresh_unless_that_would_net_play(rig):
    assert follow(rig, "gain undo") == ""
    assert follow(rig, "slip slip") == "Move +2: pile 7."
    assert follow(rig, "done gain slip") == "Gain 2, then move +1: pile 10."


def test_nobodys_unseen_order_is_always_made_afresh(rig):
    assert follow(rig, "leave gain slip") == "Move +3: pile 8."


def test_a_seen_order_grows_and_its_new_step_alone_goes_with_its_cause(rig):
    assert follow(rig, "slip read slip") == "Move +1, then move +1: pile 7."
    assert follow(rig, "undo") == "Move +1: pile 6."


def test_acknowledging_the_step_before_an_unseen_one_does_not_let_it_come_back(rig):
    follow(rig, "slip read")
    seen = rig.inside.version
    follow(rig, "gain")
    rig.do(Done("p1", seen=seen))
    assert follow(rig, "undo") == "Make it pile 6: return 2, if you had moved them."


def test_what_a_player_has_moved_untold_is_never_taken_as_unseen(rig):
    assert follow(rig, "spend undo") == "Move +1: pile 5."
    assert follow(rig, "done gain spend") == "Make it pile 6."
    assert follow(rig, "undo") == "Make it pile 7: move +1, if you had moved them."


def test_a_piece_that_an_order_also_moved_is_recounted_once_that_order_is_withdrawn(rig):
    assert follow(rig, "draw wait") == "Draw 1: pile 6."
    assert follow(rig, "undo undo") == (
        "Make it pile 5: put 1 back, if you had moved them. | Make it deck 5."
    )


def test_an_order_goes_with_its_piece_and_no_other_does(rig):
    assert follow(rig, "gain push walk drop") == "Push. | Move +1: pawn 6."


@pytest.mark.parametrize(
    ("script", "at_once", "in_the_end"),
    [
        ("reveal gain", "", "Return 2: pile 5."),
        ("reveal slip", "", "Move -1: pile 5."),
        ("reveal push", "", "Pull."),
        ("reveal walk", "Move -1: pawn 5.", "Move -1: pawn 5."),
        ("reveal shove", "Pull.", "Pull."),
        ("reveal-to-both gain", "Return 2: pile 5.", "Return 2: pile 5."),
        ("hand-over gain", "Return 2: pile 5.", "Return 2: pile 5."),
    ],
)
def test_a_reversal_waits_for_anothers_answer_in_its_round_unless_it_moves_a_model(
    rig, script, at_once, in_the_end
):
    assert follow(rig, f"{script} done undo") == at_once
    assert follow(rig, "wait") == in_the_end


def test_a_reversal_that_waited_is_never_given_if_play_comes_back(rig):
    assert follow(rig, "reveal gain done undo gain") == ""
    assert follow(rig, "gain-and-reveal") == "Gain 2: pile 9."
    assert follow(rig, "done undo done redo") == "Gain 2: pile 9."


def test_a_players_answer_leaves_the_tables_order_which_goes_with_the_last_who_is_asked(rig):
    assert follow(rig, "ring wait wait") == "Ring."
    assert follow(rig, "hand-over") == ""
    assert follow(rig, "ring") == "Ring."
    given = rig.inside.version
    rig.do(GiveAnswer(rig.asked("p1")[1].id, "wait", seen=given - 2), rig.phone("p1"))
    assert rig.inside.match.orders.open[0].awaits == ("p1", "p2")


def test_a_redo_acknowledges_nothing(rig):
    rig.answer("p1", "wait")
    follow(rig, "undo gain read")
    rig.do(GiveAnswer(rig.asked("p1")[1].id, "wait", seen=0), rig.phone("p1"))
    assert follow(rig, "undo redo") == "Gain 2: pile 7."
    rig.answer("p1", "wait")
    assert follow(rig, "") == ""


def test_a_swap_that_holds_play_withholds_pieces_and_whatever_it_takes_back(rig):
    for shift, is_withheld in [
        (Shift("p1", "pile", 3, done=(GAIN,)), True),
        (Shift("p1", "door", undone=(PUSH,)), True),
        (Shift("p1", "door", undone=(replace(PUSH, by=1),), done=(PUSH,)), False),
        (Shift("p1", "door", done=(PUSH,)), False),
    ]:
        draft = drafted(rig, Orders(), is_held=True)
        book = Book(draft)
        book.follow({shift.subject: shift})
        book.save()
        assert draft.match.orders.withheld == (shift,) * is_withheld


def test_a_program_neither_sees_nor_acknowledges_a_total_that_is_out_of_date(rig):
    for is_held, withheld, hidden in [
        (False, (), []),
        (False, (Shift("p1", "pile", 3), Shift("p1", "door")), [PILE]),
        (True, (), [PILE, DECK]),
    ]:
        orders = Orders((PILE, DOOR, DECK), 3, withheld)
        chores = drafted(rig, orders, is_held).view.chores
        assert [each for each in orders.open if each not in chores] == hidden
        for seen, left in [(None, hidden), (1, [])]:
            draft = drafted(rig, orders, is_held)
            Done("p1", seen=seen).carry_out(draft)
            assert list(draft.match.orders.open) == left


def test_after_a_restore_every_piece_is_set_out_and_each_instruction_is_in_doubt(rig):
    withheld = (Shift("p1", "pile", 3), Shift("p1", "gate", undone=(PUSH,)))
    draft = drafted(rig, Orders((PILE, DOOR), 2, withheld, adrift=True))
    keep_up(draft, None)
    assert [order.text for order in draft.match.orders.open] == [
        "If not done yet: push.",
        "Pull.",
        "Set out the pile.",
        "Set out the deck.",
        "Set out the pawn.",
    ]
    assert not draft.match.orders.adrift


def test_only_a_resumed_game_has_its_usual_pieces_set_out_and_its_instructions_stand(rig):
    follow(rig, "push")
    rig.start("piles")
    assert follow(rig, "wait") == ""
    rig.resume(1)
    assert follow(rig, "") == "Push. | Set out the pile. | Set out the deck. | Set out the pawn."


def test_the_hosts_answer_does_not_clear_the_tables_order_before_the_others_have_answered(rig):
    follow(rig, "summon")
    rig.answer("table", "wait")
    assert [order.awaits for order in rig.inside.match.orders.open] == [("p1",)]
