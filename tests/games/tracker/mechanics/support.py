"""A tracked match that is played from a script, with no table round it."""

import shlex

import pytest

from companion.engine.actors import Action
from companion.engine.entries import Answered, Corrected, Drawn, Shown
from companion.errors import IllegalError
from companion.games.tracker.entries import Called, CalledOff
from companion.games.tracker.game import GAME
from tests.games.tracker.players import Tracked

WAIT = '[[steps]]\nname = "Wait"\n'


def _value(word):
    return int(word) if word.lstrip("-").isdigit() else word


def entry_of(line):
    """Return the entry for words such as "add players.p1.life -3" or "draw bag p1 Red"."""
    kind, *words = shlex.split(line)
    match kind:
        case "add":
            return GAME.entries[kind](words[0], int(words[1]))
        case "correct":
            return Corrected(words[0], _value(words[1]))
        case "call":
            return Called(words[0], tuple(words[1:]))
        case "call_off":
            return CalledOff(not words)
        case "show" if words == ["all"]:
            return Shown("all")
    return (GAME.entries | {"draw": Drawn})[kind](*words)


class Scripted(Tracked):
    """A match between Ann, Bob, Cy, Di and Ed, or as many of them as play."""

    def __init__(self, text, script="", players=2):
        sides = ["Ann", "Bob", "Cy", "Di", "Ed"][: players if isinstance(players, int) else 5]
        head = "" if "sides =" in text else f"sides = {sides}\n"
        super().__init__(head + text, players)
        self.do(script)

    def do(self, script):
        """Make entries, parted by ";". "p1=3" is an answer, and "p1: add ..." names a maker."""
        for line in filter(None, map(str.strip, script.split(";"))):
            if "=" in line:
                for seat, _, given in (each.partition("=") for each in line.split()):
                    self.play = self.play.after(Answered(seat, self.waiting[seat], _value(given)))
            else:
                seat, _, words = line.rpartition(": ")
                self.play = self.play.after(Action(entry_of(words), seat=seat))
        return self

    def refusal(self, script):
        with pytest.raises(IllegalError) as refused:
            self.do(script)
        return str(refused.value)

    @property
    def state(self):
        return self.play.state

    @property
    def public(self):
        return self.play.public

    @property
    def scene(self):
        return self.play.public.scene

    def private(self, seat):
        return GAME.private(self.state, seat)

    @property
    def told(self):
        """Return the last move's public lines, and then each private one after its readers."""
        move = self.play.moves[-1]
        own = [f"[{' '.join(line.audience)}] {line.text}" for line in move.private_story]
        return [*move.story, *own]

    @property
    def seen(self):
        """Return what the last move let people see."""
        return [(each.noun, each.audience, each.round) for each in self.play.moves[-1].sightings]

    @property
    def hidden(self):
        """Return the places of the moves that are secret."""
        return list(self.play.secrets)
