import re

import pytest

from companion.engine.house_rules import rules_of
from companion.errors import MalformedError
from tests.support.games import GAMES, read_house_rules
from tests.support.programs import ROOT

DOCS = ROOT / "docs/playing"
EXAMPLE = DOCS / "house-rules.example.toml"
MANUAL = (DOCS / "house-rules.md").read_text("utf-8")


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "house-rules.toml"
        path.write_text(text, "utf-8")
        return read_house_rules(path)

    return read


@pytest.fixture
def complaint(read, tmp_path):
    def complaint(text):
        with pytest.raises(MalformedError) as refusal:
            read(text)
        return str(refusal.value).removeprefix(f"{tmp_path}/")

    return complaint


@pytest.mark.parametrize("game", list(GAMES), ids=lambda game: game.id)
def test_the_example_file_changes_nothing_as_it_stands(game):
    assert rules_of(game, read_house_rules(EXAMPLE)[game.id]) == game.rules()


@pytest.mark.parametrize("game", list(GAMES), ids=lambda game: game.id)
def test_the_example_file_with_everything_switched_on_sets_every_rule(game, read):
    house = read(re.sub(r"(?m)^#(?=\S|    [\"])", "", EXAMPLE.read_text("utf-8")))
    assert set(house[game.id]) == set(game.rules.__struct_fields__)


def test_the_manual_lists_every_rule_and_its_example_loads(read):
    for game in GAMES:
        assert all(f"| `{key}` |" in MANUAL for key in game.rules.__struct_fields__)
    house = read(re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1])
    assert rules_of(GAMES.find("finale"), house["finale"]).card("aimed-shot").attack == 2


def test_a_number_out_of_range_is_told_its_range(complaint):
    said = "house-rules.toml: 'duel.radius' must be a whole number from 2 to 5, not 9."
    assert complaint("duel.radius = 9") == said


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("[dual]", "duel"),
        ("duel.wound = 3", "wounds"),
        ("duel.defenses = []", "defences"),
        ("duel.start.gandolf = [0, 1]", "gandalf"),
        ("duel.dice = 'reel'", "real"),
        ("finale.shadow = 3", "shadow_pool"),
        ("finale.cards.aimd-shot.cost = 1", "aimed-shot"),
        ("finale.cards.hack.defense = 1", "defence"),
        ("finale.decks.ravenger = ['hack']", "ravager"),
        ("finale.decks.thalin = ['outmanoeuvre']", "outmaneuver"),
    ],
)
def test_an_unknown_key_gets_the_nearest_known_one(complaint, text, nearest):
    assert complaint(text).endswith(f"did you mean '{nearest}'?")


def test_a_key_like_no_other_gets_the_whole_list(complaint):
    assert "use one of wounds, attacks, defences, radius, start, dice" in complaint("duel.xyz = 1")


@pytest.mark.parametrize(
    ("key", "low", "high"),
    [
        ("duel.wounds", 1, 99),
        ("duel.radius", 2, 5),
        ("finale.shadow_pool", 1, 40),
        ("finale.execute_damage", 0, 120),
        ("finale.cards.hack.cost", 0, 20),
    ],
)
def test_a_value_out_of_range_gets_the_range(read, complaint, key, low, high):
    for value in (low, high):
        assert read(f"{key} = {value}")
    for value in (low - 1, high + 1, 2.5):
        wanted = f"'{key}' must be a whole number from {low} to {high}, not {value}."
        assert complaint(f"{key} = {value}") == f"house-rules.toml: {wanted}"


ATTACK = "{push = 1, crush = 1, word = 'Zap'}"
DEFENCE = "{id = 'ward', push = 1, crush = 'all'}"


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (f"duel.attacks = [{ATTACK}]", "a list of 2 to 4"),
        (f"duel.attacks = [{ATTACK}, {ATTACK}]", "make them differ"),
        (f"duel.defences = [{DEFENCE}, {DEFENCE}]", "rename one"),
        (f"duel.defences = [{DEFENCE}, {{id = 'b', push = 'some', crush = 0}}]", "20 or 'all'"),
        ("duel.start.gandalf = [0, 0]", "must start 1 to 3 hexes from the stand"),
        ("duel.start.gandalf = [0, 4]", "must start 1 to 3 hexes from the stand"),
        ("duel.start.gandalf = [0, -2]", "start on the same hex"),
        ("finale.secret_cards = 'no'", "true or false"),
        ("finale.decks.thalin = []", "a list of 1 to 100"),
    ],
)
def test_rules_that_cannot_be_played_get_a_remedy(complaint, text, remedy):
    assert remedy in complaint(text)


def test_spelling_that_a_typist_may_vary_is_forgiven(read):
    house = read('[Finale]\nShadow-Pool = 9\ndecks."Thálin" = ["Aimed Shot"]')
    assert house == {"finale": {"shadow_pool": 9, "decks": {"thalin": ["aimed-shot"]}}}


def test_layers_merge_tables_and_replace_lists():
    under = {"cards": {"hack": {"attack": 4, "cost": 1}}, "decks": {"thalin": ["hack", "dodge"]}}
    over = {"cards": {"hack": {"cost": 2}}, "decks": {"thalin": ["parry"]}}
    rules = rules_of(GAMES.find("finale"), under, over)
    assert (rules.card("hack").attack, rules.card("hack").cost) == (4, 2)
    assert rules.deck("thalin") == ("parry",)
