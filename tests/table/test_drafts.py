"""What every change goes through: its question ids, its notice, its clock and its shelving."""

import pytest
from msgspec.structs import replace

from companion.engine.actors import Caller
from companion.engine.game import Catalogue
from companion.engine.questions import Option, Question, numbers
from companion.errors import StaleError, UnsureError
from companion.table.clock import CountDown
from companion.table.draft import Command
from companion.table.seats import ClaimSeat
from companion.table.set_up import FillSheet
from companion.table.shelf import Start
from companion.table.snapshot import Snapshot, Urgency
from companion.table.view import View
from companion.text.messages import msg
from tests.support.process import CODE
from tests.support.rig import TABLE, Rig
from tests.table.orders.piles import PilesGame
from tests.table.support import notice

A, B = Option("a", "A"), Option("b", "B")


class Rewrite(Command, frozen=True):
    cost: str = ""
    is_seen: bool = False
    is_told: bool = True

    def carry_out(self, draft):
        draft.costs += filter(None, [self.cost])
        draft.asks_again = self.is_seen
        if self.is_told:
            draft.tell_of_rewrite("Mended.", Urgency.REWIND, draft.play, "gandalf")


@pytest.mark.parametrize(
    ("before", "after", "is_kept"),
    [
        ({}, {"prompt": "Reworded?"}, True),
        ({}, {"options": (A,)}, False),
        ({}, {"ask": "other"}, False),
        ({}, {"stake": 2}, False),
        ({"among": (A, B)}, {"among": (A, B), "options": (A,)}, True),
    ],
)
def test_anothers_answer_renews_a_question_only_if_it_changes_what_is_asked(
    tmp_path, before, after, is_kept
):
    class Changing(PilesGame):
        def questions(self, state):
            changes = before if state.values["pile"] == 5 else after
            own = replace(Question("p1", "deed", "Which?", (A, B)), **changes)
            return own, super().questions(state)[1]

    with Rig(tmp_path, games=Catalogue([Changing()])) as rig:
        rig.do(Start("piles"))
        old = rig.inside.question_ids
        rig.play("p2=slip")
        new = rig.inside.question_ids
        assert (new["p1"] == old["p1"], new["p2"] == old["p2"]) == (is_kept, False)


@pytest.mark.parametrize(
    ("command", "text", "concerns"),
    [
        (Rewrite(), "Mended.", {"gandalf"}),
        (Rewrite("It costs."), "Mended.", None),
        (Rewrite(is_seen=True), "Mended. Everyone chooses again.", None),
        (
            Rewrite(is_seen=True, is_told=False),
            "The sealed choices have been seen. Everyone chooses again.",
            None,
        ),
    ],
)
def test_a_rewrite_is_news_to_all_if_it_has_a_cost_or_asks_again(rig, command, text, concerns):
    rig.do(Start("duel"))
    told = rig.do(command).notice
    assert (told.text, told.concerns) == (text, concerns)


def test_a_cost_is_not_confirmed_and_a_taken_seat_not_claimed_unless_the_caller_says_so(rig):
    rig.do(Start("duel"))
    with pytest.raises(UnsureError, match="It costs"):
        rig.table.do(TABLE, Rewrite("It costs."))
    rig.do(ClaimSeat("gandalf"))
    with pytest.raises(StaleError):
        rig.opened.access.join(CODE, "gandalf")


def test_a_new_game_says_that_the_last_was_shelved(rig):
    rig.start("duel", "table=own", seated=False)
    rig.do(Start("duel"))
    assert notice(rig) == "Shelved, with nothing lost: Wizards' Duel."


def test_the_time_is_noted_while_a_countdown_runs(rig):
    rig.do(Start("duel"))
    rig.do(CountDown(60))
    rig.wait(7)
    rig.table.note_the_time()
    assert rig.opened.journal.setting("time") == [1, 7]


def test_dice_that_were_read_back_are_still_nobodys_play(rig):
    steps = [{"name": "Roll", "roll": 6}, {"name": "Play"}]
    rig.start("tracker", rules={"title": "Dice", "players": 2, "steps": steps})
    rig.restart()
    assert rig.inside.play.moves and not rig.table.view().begun


def test_a_single_word_after_a_long_run_is_the_only_option_that_is_said():
    options = (*numbers(0, 59), Option(60, msg("No")), Option("yes", msg("Yes")))
    said = View(Snapshot(), Caller(language="de"))._said(Question("p1", "bid", "", options))
    assert [option.label for option in said.options[59:]] == ["59", "No", "Ja"]


@pytest.mark.parametrize(("seat", "other"), [("hero1", "hero2"), ("hero2", "hero1")])
def test_a_changed_sheet_keeps_every_answer_of_the_other_heros(rig, seat, other):
    def answers():
        moves = rig.inside.play.moves
        return [move.entry for move in moves if move.question and move.question.seat == other]

    rig.start("finale", "table=cards table=2 table=heroes hero1=no", seated=False)
    rig.play(f"{seat}=thalin {other}=eleanor {other}=6")
    for each in (seat, other):
        rig.do(FillSheet(each, {"wisdom": 4}))
    before = answers()
    rig.do(FillSheet(seat, {"hero": "eometh"}), confirmed=False)
    assert (answers(), rig.table.view().sheet(seat).title) == (before, "Eometh")


def test_a_rewind_is_news_to_a_seat_whether_its_question_comes_or_goes(tmp_path):
    with Rig(tmp_path, games=Catalogue([PilesGame()])) as rig:
        rig.start("piles", "p2=hand-over", seated=False)
        for rewind in (rig.undo, rig.redo):
            rewind()
            assert rig.table.view().notice.concerns == {"p1", "p2"}


def test_a_line_that_is_left_out_of_a_sheet_stays_as_it_is(rig):
    rig.start("finale", "table=cards table=1 table=heroes hero1=no hero1=thalin", seated=False)
    for answers in ({"wisdom": 4}, {"corruption": 1}, {"hero": "thalin", "strength": 3}):
        rig.do(FillSheet("hero1", answers))
    answers = rig.table.view().sheet("hero1").answers
    assert [answers[ask] for ask in ("wisdom", "corruption", "strength")] == [4, 1, 3]


def test_a_sheet_names_its_undo_and_is_carried_into_a_rematch(rig):
    rig.start("finale", "table=cards table=1 table=heroes hero1=no hero1=thalin", seated=False)
    assert rig.do(FillSheet("hero1", {"wisdom": 4})).undo.whole == "Thálin's sheet"
    rig.rematch()
    assert rig.inside.match.sheets["hero1"]["wisdom"] == 4
