"""Duels at any moment, made directly, with no play to lead up to them."""

from msgspec.structs import replace

from companion.games.duel.game import GAME
from companion.games.duel.rules import Rules
from companion.games.duel.state import Strike


def duel(gandalf=None, saruman=None, wounds=(16, 16), rules=None, **changes):
    """With hexes the board is tracked. Unless told otherwise, Saruman is about to move."""
    hexes = {"gandalf": gandalf, "saruman": saruman} if gandalf else {}
    left = dict(zip(("gandalf", "saruman"), wounds, strict=True))
    start = GAME.start(rules or Rules())
    return replace(start, **{"step": "move", "hexes": hexes, "wounds_left": left} | changes)


def public(*hexes, **changes):
    return GAME.public(duel(*hexes, **changes))


def strike(attacker, attack, defence, stage="done", **changes):
    attack, defence = Rules().attack(attack), Rules().defence(defence)
    return Strike(attacker, attack, defence, *defence.against(attack), stage, **changes)


def swapped(state):
    """The two players have changed sides, and kept their chairs."""
    chairs = {"gandalf": "saruman", "saruman": "gandalf"}
    return replace(state, scene=replace(state.scene, chairs=chairs))
