"""The manual's trackers are played, and do what it says of them."""

import re

import pytest
from msgspec.structs import fields

from companion.errors import IllegalError
from companion.games.tracker import rules, shipped
from companion.games.tracker.entries import Did
from companion.games.tracker.validation import checks
from tests.games.tracker.players import Tracked
from tests.games.tracker.table import file_of
from tests.support.programs import ROOT


def page(name):
    return (ROOT / "docs/playing" / f"{name}.md").read_text("utf-8")


def examples(text):
    return re.findall(r"(?s)```toml\n(.*?)```", text)


LESSON, RECIPES = map(examples, page("own-trackers").split("## Recipes"))


def pirates(*parts):
    game = Tracked("\n".join(parts))
    game.answer(table=3)
    return game


def test_the_first_example_is_a_whole_tracker():
    game = pirates(LESSON[0])
    game.add("players.p2.gold", 1)
    game.next(*["p1", "p2", "p3"] * 3)
    assert (game.players["p1"], game.question("table").suggested) == ({"gold": 5}, "p2")


def test_a_ship_leaks_from_4_down_and_is_passed_over_once_sunk():
    game = pirates(*LESSON[:2])
    for seat, by in (("p1", -10), ("p2", -6), ("p3", -5)):
        game.add(f"players.{seat}.hull", by)
    assert game.marks == {"players.p1.hull": "Sunk", "players.p2.hull": "Leaking"}
    assert game.waiting == {"p2": "next"}


def test_the_finished_lesson_raids_in_secret_and_then_pays():
    game = pirates(*LESSON)
    game.next("p1", "p2", "p3")
    game.answer(p1=("Port", 0), p2=("Fort", 10))
    assert not game.revealed
    game.answer(p3=("Convoy", 4))
    assert game.revealed["answers"]["p2"] == {"target": "Fort", "crew": 10}
    assert (game.step, game.players["p3"]["gold"]) == ("Pay day", 7)


def test_a_port_costs_4_gold_and_lowers_the_rank():
    game = pirates(LESSON[0], *RECIPES)
    game.play = game.play.after(Did("build", "p1"))
    assert game.players["p1"] == {"gold": 1, "ports": 1, "rank": 1}
    assert game.players["p2"] == {"gold": 5, "ports": 0, "rank": 3}
    with pytest.raises(IllegalError):
        game.play.after(Did("build", "p1"))


@pytest.mark.parametrize(("bids", "gold"), [((4, 2), [1, 5]), ((3, 3), [5, 5])])
def test_only_an_outright_winner_of_the_auction_pays(bids, gold):
    game = pirates(LESSON[0], *RECIPES)
    game.call("auction", "p1", "p2")
    game.answer(p1=bids[0], p2=bids[1])
    assert [game.players[seat]["gold"] for seat in ("p1", "p2")] == gold


def test_a_fortune_ends_the_finished_lesson():
    game = pirates(*LESSON, *RECIPES)
    game.add("players.p2.gold", 15)
    assert game.question("table").suggested == "p2"


def test_the_readmes_example_plays():
    (example,) = examples(page("../../README"))
    assert pirates(example).waiting == {"p1": "pick", "p2": "pick", "p3": "pick"}


@pytest.mark.parametrize("id_", shipped.IDS)
def test_each_shipped_tracker_is_listed(id_):
    assert f"| {file_of(id_)['title']} | `{id_}` |" in page("trackers")


def test_the_reference_has_every_key_and_limit():
    text = page("tracker-files")
    parts = (
        rules.Rules,
        rules.Counter,
        rules.Carry,
        rules.Mark,
        rules.Piece,
        rules.Pick,
        rules.Step,
        rules.Action,
        rules.Ending,
        rules.Deck,
        rules.Role,
    )
    keys = {field.encode_name for part in parts for field in fields(part)}
    assert keys <= set(re.findall(r"`\[*(\w+)", text))
    assert all(f"| {kind.capitalize()} | {most}" in text for kind, most in checks.MOST.items())
