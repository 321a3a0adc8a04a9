"""What Sauron does not do: strain himself when he passes, or corrupt as another avatar."""

import pytest

from companion.games.finale.cards import AVATARS
from companion.games.finale.combat import open_combat
from companion.games.finale.game import GAME
from tests.games.finale.states import finale
from tests.games.finale.test_edges import played


def test_sauron_takes_no_strain_in_a_round_in_which_he_passes():
    after = played(finale(), "hero1=hack sauron=pass")
    scene = GAME.public(after).scene
    assert (scene.strain, scene.exchanges["hero1"].hero.dealt, after.shadow) == (0, 1, 11)


@pytest.mark.parametrize("avatar", AVATARS)
def test_only_the_mouth_of_sauron_gives_corruption_as_a_combat_opens(avatar):
    opened = open_combat(finale().with_sauron(avatar=AVATARS[avatar]))
    is_told = "The Mouth of Sauron gives a corruption card." in opened.story
    assert is_told == (avatar == "mouth-of-sauron")
