"""Short Duels, with every word, order, question and seal as it was read."""

import pytest

from companion.games.duel.game import GAME
from companion.games.duel.rules import Rules
from tests.games.listings import assert_as_listed, transcript

OWN = """table=own saruman=gandalf gandalf=2/1 saruman=3/0 saruman=1/2 gandalf=both
saruman=no-crush saruman=no gandalf=yes gandalf=4 saruman=4 gandalf=both gandalf=0/3
saruman=1/2 saruman=no-push gandalf=no-push"""
TRACKED = """table=tracked saruman=s gandalf=3/0 gandalf=0/3 saruman=2/1 gandalf=no-crush
saruman=both saruman=se gandalf=nw saruman=2 gandalf=5 gandalf=stay gandalf=1/2 saruman=3/0
gandalf=no-crush saruman=no-crush gandalf=nw saruman=se"""


@pytest.mark.parametrize(
    ("name", "rules", "script"),
    [("duel-own", Rules(wounds=5, dice="real"), OWN), ("duel-tracked", Rules(wounds=9), TRACKED)],
    ids=["own", "tracked"],
)
def test_a_duel_goes_as_it_was_read(name, rules, script):
    assert_as_listed(name, transcript(GAME, GAME.start(rules), script))
