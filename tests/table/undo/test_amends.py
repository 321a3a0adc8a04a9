"""An amend keeps later play, warns before it drops any, and can be undone."""

import pytest

from companion.devices.port import Key
from companion.errors import StaleError, UnsureError
from companion.panel.memory import go
from companion.panel.pages.lists import are_you_sure
from companion.server.view_json import view_json
from companion.table.answers import unfit
from companion.table.undo import Amend
from companion.text.messages import msg
from tests.support import scripts
from tests.support.rig import TABLE
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD

QUIET_TURN = "gandalf=0/3 gandalf=both saruman=1/2 saruman=both"


def entry_of(rig, seat, ask):
    """That of the first round."""
    listed = reversed(rig.table.view(TABLE).amendable)
    return next(e.entry for e in listed if (e.question.seat, e.question.ask) == (seat, ask))


def entries(rig):
    return [move.entry for move in rig.inside.play.moves]


def wounds(rig):
    return [wizard.wounds_left for wizard in rig.state.wizards.values()]


@pytest.fixture
def five_turns(rig):
    rig.start("duel", "table=own")
    for _ in range(5):
        rig.play(f"{rig.state.priority}=neither {QUIET_TURN}")
    return entries(rig)


def test_a_swap_asks_its_one_new_question_and_then_carries_on(rig, five_turns):
    rig.amend(entry_of(rig, "saruman", "attack"), "2/1")
    assert rig.waiting == [("saruman", "blocked")]
    rig.restart()
    rig.play("saruman=no")
    assert (rig.state.turn, len(entries(rig))) == (6, len(five_turns) + 1)
    assert not rig.table.view().held


@pytest.mark.parametrize("answered", [False, True])
def test_undo_reverses_a_swap_even_after_a_restart(rig, five_turns, answered):
    rig.amend(entry_of(rig, "saruman", "attack"), "2/1")
    if answered:
        rig.play("saruman=yes")
    rig.restart()
    assert "swap of Saruman's attack" in rig.table.view(TABLE).undo.whole
    rig.undo()
    assert entries(rig) == five_turns


def test_a_longer_push_asks_about_the_wall_again(rig):
    turn = "gandalf=0/3 gandalf=no-crush saruman=1/2 saruman=no-crush saruman=no"
    rig.start("duel", f"{OWN_BOARD} {turn}")
    rig.amend(entry_of(rig, "saruman", "attack"), "3/0")
    assert rig.waiting == [("saruman", "blocked")]
    assert [each.text for each in rig.table.view().orders] == ["Push Gandalf 2 more: 3 in all."]


def test_a_later_correction_carries_the_difference_that_the_swap_made(rig):
    rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    rig.play(f"{rig.state.priority}=neither gandalf=0/3 gandalf=no-crush")
    rig.play("saruman=0/3 saruman=no-push")
    rig.correct("wizards.saruman.wounds_left", 12)
    rig.amend(entry_of(rig, "saruman", "defence"), "no-push")
    assert wounds(rig) == [16, 9]


def test_a_correction_that_hides_the_swap_is_warned_of(rig):
    rig.start("duel", "table=tracked saruman=stay gandalf=0/3 gandalf=no-crush")
    rig.play("saruman=0/3 saruman=no-crush")
    rig.correct("wizards.saruman.hex", (1, 1))
    rig.amend(entry_of(rig, "gandalf", "attack"), "3/0")
    rig.answer("gandalf", rig.asked("gandalf")[1].question.options[0].value)
    assert "overrides the swap" in " ".join(rig.table.view().log)


@pytest.fixture
def costly(rig):
    """A swap that ends the game in its first turn."""
    rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}", {"wounds": 3})
    rig.play(f"{rig.state.priority}=neither {HARMLESS_TURN}")
    return Amend(entry_of(rig, "saruman", "defence"), "no-push")


def test_a_caller_is_told_how_much_would_be_dropped_and_nothing_is(rig, costly):
    before = entries(rig)
    with pytest.raises(
        UnsureError, match=r"5 later answers no longer fit: .*Palantír, .*'s attack and more"
    ):
        rig.do(costly, confirmed=False)
    assert entries(rig) == before


def test_the_panel_asks_before_it_drops_play_and_can_still_undo(rig, costly):
    table, before = rig.panel("table"), entries(rig)
    table.menu("Fix", rig.table.view().slip, "2 turns ago")
    rig.wait(1)
    table.tap(Key.BOTTOM_RIGHT)  # Saruman's defence
    table.choose("no-push")
    assert "5 later answers" in table.text and entries(rig) == before
    table.press("Go on")
    assert rig.state.winner == "gandalf"
    table.press("Undo")
    assert entries(rig) == before


def test_a_swap_of_an_answer_that_has_just_changed_is_refused(rig, five_turns):
    with pytest.raises(StaleError):
        rig.do(Amend(entry_of(rig, "gandalf", "attack"), "1/2", was="3/0"))


def test_a_kept_swap_never_turns_a_sealed_card_face_up(rig):
    rig.start("finale", f"{scripts.finale('eleanor')} hero1=parry sauron=hack sauron=eviscerate")
    rig.amend(entry_of(rig, "hero1", "card"), "anticipate")
    rig.restart()
    assert b"viscerate" not in view_json(rig.table.view()) + rig.table.history.record(1)
    rig.undo()
    assert [each.option.value for each in rig.table.view(rig.phone("sauron")).secrets] == [
        "eviscerate"
    ]


def test_undo_names_a_swap_only_until_somebody_plays_on(rig):
    rig.start("finale", f"{scripts.finale('eleanor')} hero1=charge sauron=hack")
    rig.amend(rig.table.view(TABLE).amendable[1].entry, "dodge")
    assert rig.table.view(TABLE).undo.briefer == ("the swap",)
    rig.correct("shadow", 5)
    assert "swap" not in str(rig.table.view(TABLE).undo)


def test_undo_the_swap_takes_its_new_answer_too_and_redo_brings_both(rig, five_turns):
    table = rig.panel("table")
    rig.amend(entry_of(rig, "saruman", "attack"), "2/1")
    rig.play("saruman=yes")
    swapped = entries(rig)
    assert table.page.keys[table.labels["Undo"]].label.note == "the swap"
    table.press("Undo")
    assert entries(rig) == five_turns and not rig.table.view().held
    rig.restart()
    assert rig.table.view(TABLE).redo.whole == "the swap of Saruman's attack"
    rig.redo()
    assert entries(rig) == swapped and not rig.table.view().held


def test_back_takes_only_the_answer_to_a_swaps_question(rig, five_turns):
    rig.amend(entry_of(rig, "saruman", "attack"), "2/1")
    rig.play("saruman=yes")
    rig.take_back("saruman")
    assert rig.waiting == [("saruman", "blocked")]
    rig.play("saruman=no")
    rig.undo()
    assert entries(rig) == five_turns


def test_a_correction_in_the_middle_of_a_swap_is_undone_alone_and_says_so(rig, five_turns):
    rig.amend(entry_of(rig, "saruman", "attack"), "2/1")
    rig.correct("wizards.saruman.wounds_left", 9)
    undo = rig.table.view(TABLE).undo
    assert undo.whole == "the correction (Saruman, wounds left)" and "swap" not in str(undo)
    rig.undo()
    assert rig.waiting == [("saruman", "blocked")]


@pytest.mark.parametrize("players", [2, 4, 5, 10])
def test_a_panel_has_room_to_say_whose_answers_no_longer_fit(rig, players):
    owners = [(f"Bartholomew {number}", "card") for number in range(players)]
    table = rig.panel("table")
    prompt = msg("{cost} Go on?", cost=unfit(owners))
    table.loop.panel._do([go(are_you_sure(prompt, "Go on"))])
    read = table.text
    while "Go on" not in table.labels:
        table.press("More" if "More" in table.labels else "OK")
        read += table.text
    assert all(f"{number}'s" in read for number in range(players))
