"""Answers, corrections and draws: whose they are, and who is told when they are taken back."""

import pytest

from companion.engine.actors import DICE
from companion.games.tracker.commands import Add, Call
from companion.table.answers import Correct, Enter, GiveAnswer, unfit
from companion.table.set_up import FillSheet, SetUp
from companion.table.snapshot import Urgency
from companion.table.undo import Amend, Redo, TakeBack, Undo
from tests.games.tracker.table import file_of
from tests.support.rig import TABLE
from tests.support.scripts import OWN_BOARD
from tests.table.support import (
    GOLD,
    GUEST,
    HANDS,
    PURSES,
    SEALED,
    TURN,
    changes_nothing,
    last_line,
    notice,
    refusal,
)

NOT_YOURS = "Forbidden: That entry is not yours to make here; see the HTTP reference."
CLOSED = "Stale: That question is no longer open; look again."
QUIET = "gandalf=0/3 gandalf=both saruman=1/2 saruman=both"


def told(rig):
    news = rig.table.view().notice
    return news and (news.text, news.urgency.name, news.concerns and sorted(news.concerns))


def last(rig):
    return rig.inside.play.moves[-1].action


def first(rig, seat, ask):
    listed = reversed(rig.table.view(TABLE).amendable)
    return next(e.entry for e in listed if (e.question.seat, e.question.ask) == (seat, ask))


@pytest.mark.parametrize(
    ("dropped", "words"),
    [
        ([("Ann", "bid")], "1 later answer no longer fits: Ann's bid."),
        (
            [("Ann", "bid"), ("Ben", "card")],
            "2 later answers no longer fit: Ann's bid, Ben's card.",
        ),
        ([("Ann", "bid"), ("Ann", "card")], "2 later answers no longer fit: Ann's bid and more."),
    ],
)
def test_the_warning_names_each_players_first_answer_that_would_go(dropped, words):
    assert unfit(dropped) == words


def test_an_answer_needs_an_open_question_of_the_callers_own(rig):
    rig.start("duel", OWN_BOARD)
    assert refusal(rig, GiveAnswer("old", "2/1")) == CLOSED
    assert refusal(rig, GiveAnswer(rig.asked("gandalf")[1].id, "2/1"), rig.phone("saruman")) == (
        "Forbidden: That question is for another seat; take the seat first."
    )
    assert refusal(rig, SetUp("old", "own")) == CLOSED
    assert {refusal(rig, each, GUEST)[:31] for each in (Undo(), Redo(), Correct("turn", 2))} == {
        "Forbidden: That is for the host"
    }


def test_the_set_up_is_answered_in_the_name_of_whoever_answers(rig):
    rig.start("finale", seated=False)
    rig.sit(TABLE, ["hero1"])
    rig.sit(GUEST, ["sauron"])
    assert {refusal(rig, SetUp(id_, "cards")) for id_ in ("", "~")} == {CLOSED}
    for caller, answer in [(TABLE, "cards"), (rig.phone("p1"), 2), (GUEST, "fight")]:
        rig.do(SetUp("".join(rig.table.view(caller).set_up.id), answer), caller)
    made = [(m.action.seat, m.action.joined, m.action.quoted) for m in rig.inside.play.moves]
    assert made == [
        *[("table", False, False)] * 2,
        ("sauron", False, True),
        ("sauron", True, True),
    ]


def test_a_sheet_is_one_action_and_handing_it_in_again_changes_nothing(rig):
    rig.start("finale", "table=cards table=1 table=heroes hero1=no")
    rig.do(FillSheet("hero1", {"hero": "thalin"}))
    assert (last(rig).called, rig.inside.match.sheets) == ("", {})
    mark = rig.table.view().sheet_mark("hero1")
    assert mark == "1-thalin-5-7-2-1-0-0"
    rig.do(FillSheet("hero1", {"wisdom": 4}, was=mark))
    joined = [move.action.joined for move in rig.inside.play.moves.since(4)]
    assert (joined[:4], last(rig).called) == ([False, False, True, True], "Thálin's sheet")
    assert changes_nothing(rig, FillSheet("hero1", {"hero": "thalin", "wisdom": 4}))
    rig.do(FillSheet("hero1", {"strength": 2}))
    assert (last_line(rig), rig.inside.match.sheets["hero1"]["wisdom"]) == (
        "Thálin's sheet has changed.",
        4,
    )
    rig.do(FillSheet("hero1", {"hero": "eleanor", "strength": 2}))
    assert rig.inside.match.sheets["hero1"] == {"hero": "eleanor", "strength": 2}


def test_a_secret_value_is_corrected_by_its_owner_alone_who_is_not_told_it_otherwise(rig):
    rig.start("tracker", rules=PURSES)
    for caller in (TABLE, rig.phone("p2")):
        assert refusal(rig, Correct("players.p1.coins", 5, was=9), caller) == (
            "Forbidden: That value is secret, so only its owner can correct it."
        )
    rig.do(Correct("Players.p1.coins", 5, was=0), rig.phone("p1"))
    assert last(rig).seat == "p1"
    assert refusal(rig, Correct("players.p1.coins", 6, was=0), rig.phone("p1")) == (
        "Stale: Player 1, Coins has just changed; look again."
    )


def test_a_secret_card_is_drawn_only_by_its_seat_and_chosen_only_by_chance(rig):
    rig.start("tracker", "p1=next", HANDS)
    draw = {"draw": "plots", "seat": "p1"}
    assert {refusal(rig, Enter(draw), each) for each in (TABLE, GUEST, rig.phone("p2"))} == {
        NOT_YOURS
    }
    assert refusal(rig, Enter(draw | {"card": "Duke"}), rig.phone("p1")) == (
        "Illegal: The companion chooses this card; leave 'card' out."
    )
    assert refusal(rig, Enter(draw, was=2), rig.phone("p1")) == (
        "Stale: That was meant for the game before, so it did not count; look again."
    )
    rig.do(Enter(draw, was=1), rig.phone("p1"))
    assert (last(rig).entry.card, last(rig).seat) == ("Duke", "p1")
    play = Enter({"play": "plots", "seat": "p1", "card": "Duke"})
    assert refusal(rig, play, rig.phone("p2")) == refusal(rig, play) == NOT_YOURS
    rig.do(play, rig.phone("p1"))


def test_a_real_tile_may_be_named_while_one_is_left(rig):
    rig.start("tracker", rules=GOLD | {"decks": {"bag": {"cards": {"Eye": 1, "Sun": 99}}}})
    draw = {"draw": "bag", "seat": "table"}
    assert refusal(rig, Enter(draw), GUEST) == NOT_YOURS
    rig.do(Enter(draw | {"card": "Eye"}))
    assert (last(rig).entry.card, last(rig).seat) == ("Eye", "table")
    assert refusal(rig, Enter(draw | {"card": "Eye"})) == "Illegal: No 'Eye' is left; name another."
    rig.do(Enter(draw), rig.phone("p2"))
    assert (last(rig).entry.card, last(rig).seat) == ("Sun", "p2")


def test_dice_are_rolled_up_to_somebodys_turn(rig):
    rig.start("duel", TURN)
    assert [move.by == DICE for move in rig.inside.play.moves][-3:] == [False, True, True]


def test_a_votes_totals_are_told_and_its_ballots_are_gone_once_it_has_ended(rig):
    rig.start("tracker", "table=2", file_of("toolbox"))
    rig.do(Call("vote", ("p1", "p2")))
    rig.play("p1=No")
    rig.restart()
    assert (
        rig.opened.journal.run('SELECT 1 FROM events WHERE instr(event, \'"answer":"No"\')') == []
    )
    rig.play("p2=Yes")
    assert last(rig).entry.totals == {"Yes": 1, "No": 1}
    assert not rig.inside.play.secrets


def test_an_undo_is_news_to_its_maker_and_to_those_whose_questions_it_changes(rig):
    rig.start("duel", SEALED)
    rig.undo()
    assert told(rig) == ("Undid Gandalf's attack.", "REWIND", ["gandalf"])
    rig.redo()
    assert told(rig) == ("Redid Gandalf's attack.", "REWIND", ["gandalf"])
    rig.undo()
    rig.undo()
    assert told(rig)[1:] == ("REWIND", ["gandalf", "saruman"])
    rig.start("tracker", rules=GOLD)
    rig.do(Add("players.p2.gold", 1), rig.phone("p1"))
    rig.undo()
    assert told(rig)[2] == ["p1"]
    rig.redo()
    assert told(rig)[2] == ["p1"]
    rig.start("finale", "table=tally table=2 hero2=1")
    rig.undo()
    assert told(rig)[2] == ["hero2"]


def test_a_reveal_that_is_undone_is_news_to_all_and_cannot_be_played_on_from_the_middle(rig):
    rig.start("duel", TURN)
    rig.undo()
    assert told(rig) == ("Undid the reveal, so everyone chooses again.", "REWIND", None)
    rig.play("gandalf=2/1")
    assert last(rig).attempt == 1


def test_back_is_silent_for_a_secret_noted_for_an_answer_and_told_if_no_question_returns(rig):
    rig.start("duel", SEALED)
    log, marks = rig.table.view().log, rig.table.view().back_mark("gandalf")
    assert refusal(rig, TakeBack("gandalf")) == (
        "Forbidden: Only a seat's holder can take its answer back."
    )
    assert refusal(rig, TakeBack("gandalf", was="old"), rig.phone("gandalf")) == (
        "Stale: Your last answer has just changed; look again."
    )
    rig.do(TakeBack("gandalf", was=marks), rig.phone("gandalf"))
    assert (rig.table.view().log, notice(rig)) == (log, None)
    rig.take_back("saruman")
    assert (last_line(rig)[:27], notice(rig)) == ("Took back Saruman's answer ", None)
    rig.start("finale", "table=tally table=1 hero1=1")
    rig.take_back("hero1")
    news = rig.table.view().notice
    assert (news.urgency, news.seat, news.by) == (Urgency.REWIND, "hero1", rig.phone("hero1").who)
    rig.correct("shadow", 3)
    rig.do(TakeBack("Table"))
    assert (notice(rig)[:10], rig.table.view().notice.seat) == ("Took back ", "table")


@pytest.fixture
def two_turns(rig):
    rig.start("duel", "table=own")
    for _ in range(2):
        rig.play(f"{rig.state.priority}=neither {QUIET}")
    return rig


def test_a_swap_says_what_changed_and_one_that_changes_nothing_is_passed_over(two_turns):
    rig, entry = two_turns, first(two_turns, "saruman", "attack")
    assert changes_nothing(rig, Amend(entry, "1/2"))
    assert refusal(rig, Amend(entry, "0/3"), rig.phone("gandalf")) == (
        "Forbidden: Only the host or that seat's holder can amend its answer."
    )
    assert refusal(rig, Amend(entry, "0/3", was="3/0")) == (
        "Stale: That answer has just changed; look again."
    )
    assert {refusal(rig, Amend(at, "0/3")) for at in (0, 99)} == {
        "Illegal: Only a revealed answer of a finished round can be amended."
    }
    rig.do(Amend(entry, "0/3", was="1/2"), confirmed=False)
    assert told(rig) == ("Saruman's attack was 0/3, not 1/2.", "LASTING", ["saruman"])
    assert (rig.table.view().reworked, rig.inside.match.timeline.rework.seat) == (True, "table")
    rig.undo()
    assert told(rig) == ("Undid the swap of Saruman's attack.", "REWIND", None)
    assert not rig.table.view().reworked


def test_back_takes_back_only_a_swaps_answer_and_undo_the_swap_with_it(two_turns):
    rig, before = two_turns, two_turns.state
    rig.amend(first(rig, "saruman", "attack"), "2/1", rig.phone("saruman"))
    assert told(rig)[:2] == (
        "Saruman's attack was 2/1, not 1/2. Later play is kept. First, one more question.",
        "PASSING",
    )
    held = rig.table.view().held
    assert (held, rig.inside.match.timeline.rework.seat) == (9, "saruman")
    rig.play("saruman=no")
    assert told(rig)[:2] == ("Play has caught up.", "LASTING")
    rig.take_back("saruman")
    assert (rig.waiting, rig.table.view().held) == ([("saruman", "blocked")], 9)
    rig.play("saruman=no")
    rig.undo()
    assert (rig.state, rig.table.view().held) == (before, 0)


def test_a_correction_while_a_swap_waits_parts_it_from_the_answer_after_it(two_turns):
    def latest():
        rework = rig.inside.match.timeline.rework
        return rework.kind, rework.seat

    rig = two_turns
    rig.amend(first(rig, "saruman", "attack"), "2/1")
    assert latest() == ("swap", "table")
    rig.correct("wizards.saruman.wounds_left", 9)
    assert latest() == ("other", "table")
    rig.play("saruman=no")
    assert latest() == ("other", "saruman")
