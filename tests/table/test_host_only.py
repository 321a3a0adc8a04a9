"""What only the host may do is refused to anybody else, before anything in it is looked at."""

import pytest
from msgspec.structs import fields

from companion.table import clock, language, people, presets, restoring, shelf, undo
from tests.table.support import GUEST, PAD, SEALED, refusal

HOST_ONLY = [
    clock.SetClock,
    language.SetLanguage,
    people.Rename,
    people.RemoveName,
    people.SeatComputer,
    presets.StartWith,
    presets.SavePreset,
    presets.DeletePreset,
    presets.MakeUsual,
    restoring.Propose,
    restoring.Decline,
    restoring.Confirm,
    restoring.AskForBackup,
    restoring.AllowBackup,
    restoring.DropBackup,
    shelf.Start,
    shelf.Rematch,
    shelf.Import,
    shelf.Resume,
    shelf.Shelve,
    shelf.Flip,
    undo.Undo,
    undo.Redo,
]


@pytest.mark.parametrize("kind", HOST_ONLY)
def test_neither_a_player_nor_a_guest_may_do_what_is_for_the_host(rig, kind):
    rig.start("duel", SEALED)
    command = kind(**{field.name: "x" for field in fields(kind) if field.required})
    for caller in (rig.phone("gandalf"), PAD, GUEST):
        assert refusal(rig, command, caller) == (
            "Forbidden: That is for the host; join as the host first."
        )
