"""The pages on the games keep up with the rules."""

import re

import pytest

from companion.games.finale.cards import AVATARS, CARDS, DECKS, HEROES
from tests.engine.test_records import RECORDS
from tests.games.players import Duel, combat
from tests.support.games import replay_file
from tests.support.programs import ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def reference(game):
    _, duel, finale, _ = page("developing/game-reference").split("\n## ")
    return duel if game == "duel" else finale


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def test_the_finales_page_has_every_printed_number():
    manual = page("playing/finale")
    for id_, card in CARDS.items():
        decks = ", ".join(deck for deck, cards in DECKS.items() if id_ in cards)
        cells = (card.name, card.type, card.attack, card.defence, card.cost, card.ability)
        assert (row(*cells, decks) if decks else row(*cells)) in manual
    for id_, hero in HEROES.items():
        assert row(f"`{id_}`", hero.fortitude, hero.strength, hero.agility, hero.wisdom) in manual
    for id_, avatar in AVATARS.items():
        assert row(f"`{id_}`", avatar.fortitude, avatar.strength, f"`{avatar.deck}`") in manual


@pytest.mark.parametrize("game", ["duel", "finale"])
def test_every_ask_in_the_records_is_in_the_reference(game):
    plays = (replay_file(path) for path in RECORDS if path.name.startswith(game))
    asks = {move.question.ask for play in plays for move in play.moves if move.question}
    assert asks <= set(re.findall(r"`(\w+)`", reference(game)))


def test_every_correctable_path_is_in_the_reference():
    for game in (Duel("tracked"), combat("thalin")):
        for field in game.play.correctable:
            path = re.sub(r"hero1|gandalf|saruman", "SEAT", field.path)
            assert f"`{path}`" in reference(game.game)
