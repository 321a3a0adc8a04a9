import json

import pytest

from companion.errors import ForbiddenError, IllegalError, StaleError
from companion.server.view_json import view_json
from companion.table.answers import GiveAnswer
from tests.support import scripts
from tests.support.rig import TABLE
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD

BOTH_ATTACK = [("gandalf", "attack"), ("saruman", "attack")]


def entries(rig):
    return json.loads(rig.table.history.record(rig.table.view().game_id))["entries"]


def test_undo_takes_back_the_latest_answer_and_says_which(rig):
    rig.start("duel", OWN_BOARD)
    rig.undo()
    assert rig.waiting == [("saruman", "palantir")]
    assert rig.table.view().log[-1] == "Undid Saruman's answer about the Palantír (Neither)."


def test_undoing_a_secret_does_not_name_it(rig):
    rig.start("duel", f"{OWN_BOARD} gandalf=2/1")
    rig.undo()
    assert rig.table.view().log[-1] == "Undid Gandalf's attack."


def test_undoing_a_reveal_removes_the_whole_round_with_its_hint_and_dice(rig):
    turn = "gandalf=0/3 gandalf=3/0 gandalf=no-push saruman=0/3 saruman=no-push"
    rig.start("duel", f"table=own saruman=saruman {turn}")
    assert rig.state.turn == 2
    rig.undo()
    assert (rig.waiting, rig.state.turn, len(entries(rig))) == (BOTH_ATTACK, 1, 2)


def test_undoing_a_reveal_removes_passes_but_keeps_a_correction(rig):
    rig.start("finale", f"{scripts.finale('thalin', 'eometh')} hero1=pass")
    rig.correct("shadow", 7)
    rig.play("hero2=hack sauron=parry")
    rig.undo()
    assert (rig.state.heroes["hero1"].status, rig.state.shadow) == ("fighting", 7)
    assert len(rig.waiting) == 3


def test_open_cards_are_undone_one_at_a_time(rig):
    rig.start(
        "finale", f"{scripts.finale('thalin')} hero1=sweep sauron=hack", {"secret_cards": False}
    )
    rig.undo()
    assert rig.waiting == [("sauron", "card")]


def test_the_dice_fall_the_same_after_an_undo_and_a_restart(rig):
    rig.start("duel", "table=own")
    for _ in range(6):
        rig.play(f"{rig.state.priority}=neither {HARMLESS_TURN}")
        rolls = rig.state.scene.rolls
        rig.undo()
        rig.restart()
        rig.play(HARMLESS_TURN)
        assert rig.state.scene.rolls == rolls
    assert len({each["answer"] for each in entries(rig) if each["ask"] == "roll"}) > 1


def test_the_two_wizards_dice_fall_apart(rig):
    rig.start("duel", "table=own")
    for _ in range(20):
        rig.play(f"{rig.state.priority}=neither {HARMLESS_TURN}")
    rolls = [each["answer"] for each in entries(rig) if each["ask"] == "roll"]
    assert len(rolls) == 40 and rolls[::2] != rolls[1::2]


def test_undo_works_after_a_win_and_stops_at_the_start(rig):
    rig.start("finale", "table=tally table=1 hero1=12")
    with pytest.raises(IllegalError, match="decided"):
        rig.correct("shadow", 3)
    for _ in range(3):
        rig.undo()
    with pytest.raises(IllegalError, match="nothing to undo"):
        rig.undo()
    assert rig.waiting == [("table", "mode")]


def test_redo_reverses_each_undo_even_after_a_restart(rig):
    rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    before = entries(rig)
    rig.undo()
    rig.undo()
    rig.restart()
    rig.redo()
    rig.redo()
    assert entries(rig) == before


def test_any_other_change_forgets_the_redo(rig):
    rig.start("duel", OWN_BOARD)
    rig.undo()
    rig.play("saruman=both")
    for _ in range(2):
        with pytest.raises(IllegalError, match="nothing to redo"):
            rig.redo()
        rig.restart()


def test_a_take_back_leaves_the_other_seat_alone(rig):
    rig.start("duel", f"{OWN_BOARD} gandalf=2/1 saruman=3/0")
    defence = rig.asked("saruman")[1].id
    rig.take_back("gandalf")
    assert rig.waiting == [("gandalf", "attack"), ("saruman", "defence")]
    assert rig.asked("saruman")[1].id == defence


@pytest.mark.parametrize(
    ("game", "script", "seat"),
    [
        ("duel", "table=own saruman=saruman gandalf=2/1 gandalf=3/0 saruman=3/0", "gandalf"),
        ("duel", f"{OWN_BOARD} {HARMLESS_TURN}", "gandalf"),
        ("finale", scripts.finale("thalin", skills=["ready"]), "hero1"),
        ("finale", f"{scripts.finale('thalin')} hero1=pass sauron=hack", "hero1"),
    ],
    ids=["hinted", "revealed", "skill", "pass"],
)
def test_what_is_locked_or_built_on_cannot_be_taken_back(rig, game, script, seat):
    rig.start(game, script)
    with pytest.raises(IllegalError):
        rig.take_back(seat)


def test_a_correction_ends_the_chance_to_take_back(rig):
    rig.start("duel", f"{OWN_BOARD} gandalf=2/1")
    rig.correct("priority", "gandalf")
    with pytest.raises(IllegalError):
        rig.take_back("gandalf")


def test_an_answer_counts_once_and_undo_renews_every_id(rig):
    rig.start("finale", "table=tally table=2")
    caller, asked = rig.asked("hero1")
    other = rig.asked("hero2")[1].id
    rig.do(GiveAnswer(asked.id, 1), caller)
    with pytest.raises(StaleError):
        rig.do(GiveAnswer(asked.id, 1), caller)
    assert rig.asked("hero2")[1].id == other
    rig.undo()
    assert rig.asked("hero2")[1].id != other


def test_a_card_meant_for_one_round_never_counts_for_another(rig):
    rig.start("finale", f"{scripts.finale('eleanor')} hero1=parry sauron=parry")
    caller, asked = rig.asked("sauron")
    rig.undo()
    assert rig.asked("sauron")[1].question.options == asked.question.options
    with pytest.raises(StaleError):
        rig.do(GiveAnswer(asked.id, "parry"), caller)


def test_a_rematch_keeps_the_set_up_the_rules_and_the_seats(rig):
    rig.start("finale", "table=tally table=1 hero1=5", {"shadow_pool": 5})
    rig.rematch()
    assert (rig.state.shadow, rig.waiting) == (5, [("hero1", "damage"), ("sauron", "damage")])
    assert rig.table.view(rig.phone("hero1")).own_seats == ("hero1",)
    assert [game.winner for game in rig.table.history.games()] == [None, "heroes"]


def first_card_of(rig, seat):
    listed = reversed(rig.table.view(TABLE).amendable)
    return next(e.entry for e in listed if (e.question.seat, e.question.ask) == (seat, "card"))


THREE_ROUNDS = "hero1=charge sauron=poison-arrow" + " hero1=concentrate sauron=concentrate" * 2


def test_a_card_found_wrong_two_rounds_later_is_fixed_and_the_table_told(rig):
    rig.start("finale", f"{scripts.finale('eleanor')} {THREE_ROUNDS} hero1=dodge")
    rig.wait(2)
    rig.amend(first_card_of(rig, "sauron"), "eviscerate")
    assert rig.table.view().orders[-1].text == "Lose 4 cards: 4 in your damage pool."
    rig.wait(2)
    rig.amend(first_card_of(rig, "sauron"), "parry")
    assert [each.text for each in rig.table.view().orders] == [
        "Pool 10 to 12: put back 2.",
        "Make it 1 in your damage pool: take 3 back, if you had moved them.",
    ]
    assert rig.waiting == [("sauron", "card")]
    assert [each.option.value for each in rig.table.view(rig.phone("hero1")).secrets] == ["dodge"]


def test_an_amend_never_turns_a_sealed_card_face_up(rig):
    rig.start("finale", f"{scripts.finale('eleanor')} hero1=parry sauron=hack sauron=eviscerate")
    rig.amend(first_card_of(rig, "hero1"), "anticipate")
    assert rig.waiting == [("sauron", "card")]
    assert b"viscerate" not in view_json(rig.table.view())


def test_only_the_holder_may_swap_in_a_skill_and_a_refusal_hides_which_he_has(rig):
    rig.start("finale", f"{scripts.finale('eleanor', skills=['ready'])} hero1=parry sauron=hack")
    entry, refusals = first_card_of(rig, "hero1"), set()
    for skill in ("ready", "endure"):
        with pytest.raises(IllegalError) as refusal:
            rig.amend(entry, skill)
        refusals.add(str(refusal.value).replace(skill, ""))
    assert len(refusals) == 1
    with pytest.raises(ForbiddenError):
        rig.amend(entry, "charge", rig.phone("sauron"))
    rig.amend(entry, "ready", rig.phone("hero1"))
    assert rig.state.scene.exchanges["hero1"].hero.card == "Ready"


def test_a_sealed_answer_cannot_be_amended_or_exported(rig):
    rig.start("duel", f"{OWN_BOARD} gandalf=2/1")
    with pytest.raises(IllegalError, match="finished round"):
        rig.amend(2, "3/0", rig.phone("gandalf"))
    rig.correct("wizards.saruman.wounds_left", 1)
    assert len(entries(rig)) == 2


def test_an_amend_that_reopens_its_round_can_be_undone(rig):
    rig.start(
        "duel",
        "table=own saruman=saruman gandalf=0/3 gandalf=3/0 gandalf=both saruman=0/3 saruman=both",
    )
    before = entries(rig)
    rig.amend(2, "3/0")
    assert ("gandalf", "hint") in rig.waiting
    rig.undo()
    assert entries(rig) == before


def test_the_seers_question_keeps_its_id_though_the_hint_rewords_it(rig):
    rig.start("duel", "table=own saruman=gandalf")
    attack = rig.asked("gandalf")[1].id
    rig.play("saruman=3/0 saruman=0/3")
    assert rig.asked("gandalf")[1].id == attack
