"""The manual's trackers are played, and do what it says of them."""

import re

import pytest
from msgspec.structs import fields

from companion.games.tracker import rules, shipped
from companion.games.tracker.validation import checks
from tests.games.tracker.players import Tracked
from tests.games.tracker.table import file_of
from tests.support.programs import ROOT


def page(name):
    return (ROOT / "docs/playing" / f"{name}.md").read_text("utf-8")


def examples(text):
    return re.findall(r"(?s)```toml\n(.*?)```", text)


LESSON, RECIPES = map(
    examples, page("own-trackers").split("## Changing and")[0].split("### Recipes")
)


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


def test_the_recipes_work_together_at_the_end_of_the_lesson():
    game = pirates(LESSON[0], *RECIPES)
    game.answer(p1=8, p2=9, p3=7)
    game.add("players.p1.crew", 1)
    game.add("table.storm", 5)
    game.call("mutiny", "p1", "p3")
    game.answer(p1="Aye", p3="Nay")
    game.next("p1", "p2", "p3")
    assert (game.players["p1"]["crew"], game.marks) == (8, {"table.storm": "Gale"})
    assert game.revealed == {"pick": "mutiny", "totals": {"Aye": 1, "Nay": 1}}
    assert (game.pieces, game.waiting["p2"]) == ({"first-mate": {"wounds": 3}}, "roll")


def test_the_readmes_example_plays():
    (example,) = examples(page("../../README"))
    assert pirates(example).waiting == {"p1": "pick", "p2": "pick", "p3": "pick"}


def test_the_references_example_plays():
    (example,) = examples(page("tracker-files"))
    game = Tracked(example)
    game.call("combat", "p1", "p2")
    game.answer(p1=(3, 0), p2=(1, 1))
    assert (game.scores, game.players["p1"]["power"]) == ({"p1": 2, "p2": 0}, 0)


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
    )
    keys = {field.encode_name for part in parts for field in fields(part)}
    assert keys <= set(re.findall(r"`\[*(\w+)", text))
    assert all(f"| {kind.capitalize()} | {most}" in text for kind, most in checks.MOST.items())
