"""Callers, small games and a way to read a refusal, for tests of single commands."""

import pytest

from companion.engine.actors import Caller, Person
from companion.errors import RefusedError
from tests.support import scripts
from tests.support.rig import TABLE

PANEL = Caller(Person("panel", "main"), is_host=True)
PAD = Caller(Person("pad", "left"))
OTHER_PAD = Caller(Person("pad", "right"))
GUEST = Caller(Person("phone", "p9"))

SEALED = f"{scripts.OWN_BOARD} gandalf=2/1"
SKILLED = scripts.finale("thalin", skills=["ready"])
TURN = f"{scripts.OWN_BOARD} {scripts.HARMLESS_TURN}"

GOLD = {"title": "Gold", "players": 2, "score": "gold", "counters": {"gold": {"max": 99}}}
CHESS = {"title": "Chess", "players": 2, "clock": 5, "steps": [{"name": "Move", "turns": True}]}
PURSES = {
    "title": "Purses",
    "players": 3,
    "counters": {"coins": {"max": 99, "secret": True}, "gold": {"max": 99}},
}
HANDS = {
    "title": "Hands",
    "players": 2,
    "counters": {"gold": {}},
    "decks": {"plots": {"hand": "secret", "cards": {"Duke": 9}}},
    "steps": [
        {"name": "Sit down", "once": True},
        {"name": "Deal", "once": True, "deal": {"plots": 1}, "wait": False},
        {"name": "Play"},
    ],
}


def refusal(rig, command, caller=TABLE):
    """Return the kind and the words of a refusal, or of a warning. It must change nothing."""
    before = rig.inside
    with pytest.raises(RefusedError) as refused:
        rig.do(command, caller, confirmed=False)
    assert rig.inside is before
    return f"{type(refused.value).__name__.removesuffix('Error')}: {refused.value}"


def changes_nothing(rig, command, caller=TABLE):
    before = rig.inside
    rig.do(command, caller, confirmed=False)
    return rig.inside is before


def last_line(rig):
    return rig.table.view().log[-1]


def notice(rig):
    told = rig.table.view(TABLE).notice
    return told and told.text


def win(rig, wizard="gandalf"):
    foe = "saruman" if wizard == "gandalf" else "gandalf"
    rig.correct(f"wizards.{foe}.wounds_left", 0)
