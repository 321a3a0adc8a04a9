"""Corners in which a warning, a Redo or a deal might give a secret away."""

import pytest
from msgspec.structs import replace

from companion.engine.entries import Corrected
from companion.engine.game import Catalogue
from companion.engine.past import swaps
from companion.table.answers import SayLooked, rework
from companion.table.draft import Command
from companion.table.seats import Sit
from tests.support.rig import Rig
from tests.table.orders.piles import PilesGame
from tests.table.support import HANDS, PAD, TURN, notice, refusal


class EndEarly(Command, frozen=True):
    """Decide a Duel before its first turn, so that the turn's answers no longer fit."""

    has_new_secret: bool

    def carry_out(self, draft):
        play = draft.play
        held = swaps.hold(play, list(play.moves.since(2)), None)
        held = replace(held, has_new_secret=self.has_new_secret)
        ended = play.until(2).after(Corrected("wizards.gandalf.wounds_left", 0))
        rework(draft, ended, held, "the end", "table", "swap", "Ended.")


def test_a_swap_warns_beforehand_only_while_that_cannot_tell_of_a_new_secret(rig):
    warning = "4 later answers no longer fit: Gandalf's attack, Saruman's attack and more."
    rig.start("duel", TURN)
    assert refusal(rig, EndEarly(False)) == f"Unsure: {warning}"
    rig.do(EndEarly(True), confirmed=False)
    assert notice(rig).startswith(f"Ended. {warning}")


@pytest.mark.parametrize(
    ("secret_at", "is_guarded"),
    [(1, False), (2, True), (3, True), (4, True), (5, True), (6, False)],
)
def test_a_seat_is_guarded_if_it_has_a_secret_after_any_move_that_redo_would_bring_back(
    tmp_path, secret_at, is_guarded
):
    class Fleeting(PilesGame):
        def keeps_secrets(self, state, seat):
            return state.values["pile"] - 5 == secret_at

    with Rig(tmp_path, games=Catalogue([Fleeting()])) as rig:
        rig.start("piles", "p2=slip " * 5)
        for _ in range(3):
            rig.undo()
        rig.free("p1")
        assert rig.do(Sit(("p1",)), PAD).holds("p1") is not is_guarded


def test_a_card_that_is_dealt_face_up_neither_needs_a_look_nor_stands_for_one(rig):
    decks = HANDS["decks"] | {"sites": {"hand": "open", "cards": {"Mill": 9}}}
    face_up = {"name": "Build", "once": True, "deal": {"sites": 1}, "wait": False}
    steps = [*HANDS["steps"][:2], {"name": "Think", "once": True}, face_up, {"name": "Play"}]
    rig.start("tracker", "p1=next", HANDS | {"decks": decks, "steps": steps})
    dealt = rig.table.view().yet_to_look["p2"]
    rig.play("p1=next")
    assert rig.table.view().yet_to_look == {"p2": dealt}
    assert rig.do(SayLooked("p2"), rig.phone("p2")).yet_to_look == {}
