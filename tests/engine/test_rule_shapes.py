"""Each shape of rule has its fields on the form, and its place among the layers."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct, defstruct

from companion.engine import house_rules, rule_form
from companion.engine.game import Catalogue, Switch
from companion.engine.rule_form import Field, FormRow, Section
from companion.errors import MalformedError
from companion.text.messages import Reader
from tests.engine.toys import read_back, refusal, toy

Digit = Annotated[int, Meta(ge=1, le=9)]
Card = Annotated[str, Meta(extra={"one_of": ("big-axe", "bow")})]


class Spell(Struct, frozen=True):
    id: Annotated[str, Meta(title="Name", extra={"id": True, "spelt": "typed"})]
    power: Digit | None = None
    typed: str = ""


class Rules(Struct, frozen=True):
    hit_points: Annotated[int, Meta(ge=1, le=9, title="Life", description="At the start.")] = 3
    open_hands: bool = False
    dice: Literal["real", "made-up"] = "real"
    reach: Annotated[int, Meta(ge=2, le=4)] | Literal["all"] = 2
    motto: Annotated[str, Meta(extra={"names": {"no-way": "Never"}})] = "No way"
    deck: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=5)] = ("big-axe", "bow")
    start: tuple[Annotated[Digit, Meta(title="Across")], Digit, Digit, Digit] = (4, 5, 6, 7)
    costs: Annotated[dict[str, Digit], Meta(extra={"printed": {"big-axe": 2, "bow": 1}})] = {}
    spells: Annotated[tuple[Spell, ...], Meta(min_length=2, max_length=3)] = (
        Spell("ice-wall", 2),
        Spell("zap", typed="ZAP"),
    )
    extras: Annotated[tuple[Spell, ...], Meta(max_length=1)] = ()


SWITCHES = (
    Switch("aim", "", {True: "wrong"}),
    Switch(read_back("open_hands"), "", {True: "open", False: "hidden"}),
    Switch("zeal", "", {True: "wrong"}),
)
GAME = toy(rules=Rules, switches=SWITCHES).game


def form():
    return {section.rule: section for section in rule_form.sections(GAME, Rules())}


@pytest.mark.parametrize(
    ("rule", "field", "shown"),
    [
        ("hit_points", ("Life", "number", "3", {}, 1, 9), "3"),
        (
            "open_hands",
            ("Open hands", "choice", "false", {"true": "Open", "false": "Hidden"}),
            "Hidden",
        ),
        ("dice", ("Dice", "choice", "real", {"made-up": "Made up", "real": "Real"}), "Real"),
        ("reach", ("Reach", "choice", "2", {"2": "2", "3": "3", "4": "4", "all": "All"}), "2"),
        ("motto", ("Motto", "text", "No way", {"No way": "Never"}), "Never"),
        (
            "deck",
            ("Deck", "list", "Big axe, Bow", {"big-axe": "Big axe", "bow": "Bow"}, 1, 5),
            "Big axe, Bow",
        ),
    ],
)
def test_a_plain_rule_is_one_field(rule, field, shown):
    section = form()[rule]
    assert section.rows == (FormRow("", (Field((rule,), *field),)),)
    assert (section.plain, section.is_list, section.rows[0].shown) == (True, False, shown)


def test_a_section_has_its_title_its_hint_and_the_fewest_rows_that_a_list_needs():
    assert [(each.title, each.hint, each.fewest) for each in form().values()] == [
        ("Life", "At the start.", 0),
        *((title, "", 0) for title in ("Open hands", "Dice", "Reach", "Motto")),
        ("Deck", "", 1),
        ("Start", "", 0),
        ("Costs", "", 0),
        ("Spells", "", 2),
        ("Extras", "", 0),
    ]
    assert Section("x", "X", "", ()).fewest == 0


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        ("start", {"Across": "4", "2": "5", "3": "6", "4": "7"}),
        ("costs", {"Big axe": "2", "Bow": "1"}),
        ("spells", {"1": "name Ice wall, power 2", "2": "name ZAP", "3": "none"}),
        ("extras", {"1": "none"}),
    ],
)
def test_a_rule_of_several_parts_has_a_row_for_each(rule, rows):
    assert {row.label: row.shown for row in form()[rule].rows} == rows
    assert not form()[rule].plain


def test_a_list_is_told_from_a_table_and_each_field_is_named_by_its_place():
    assert [form()[rule].is_list for rule in ("costs", "spells", "extras")] == [False, True, True]
    assert [field.name for field in rule_form.fields(GAME, Rules())][9:16] == [
        *("start.3", "costs.big-axe", "costs.bow"),
        *("spells.0.id", "spells.0.power", "spells.1.id", "spells.1.power"),
    ]


def test_a_switch_that_the_panel_lacks_is_true_or_false():
    (field,) = rule_form.fields(*only(bool, True))
    assert (field.text, field.choices) == ("true", {"true": "True", "false": "False"})


def only(type_, default):
    rules = defstruct("Only", [("rule", type_, default)])
    return toy(rules=rules).game, rules()


def test_a_rule_that_no_field_can_edit_fails_loudly():
    with pytest.raises(TypeError, match="No field can edit"):
        rule_form.fields(*only(float, 0.5))


def test_each_changed_row_is_a_line_unless_the_game_came_from_a_file():
    rules = Rules(hit_points=5, costs={"bow": 4})
    assert rule_form.differences(GAME, rules) == ("Life: 5", "Costs, Bow: 4")
    assert rule_form.differences(GAME, Rules()) == ()
    assert rule_form.differences(toy(rules=Rules, listed=False).game, rules) == ()


@pytest.mark.parametrize(
    ("under", "over", "merged", "difference"),
    [
        ({"a": 1}, {"b": 2}, {"a": 1, "b": 2}, {"b": 2}),
        ({"a": [1], "b": 2}, {"a": [1], "b": 1}, {"a": [1], "b": 1}, {"b": 1}),
        ({"a": [1]}, {"a": [2]}, {"a": [2]}, {"a": [2]}),
        ({"a": 1}, {"a": {"x": 1}}, {"a": {"x": 1}}, {"a": {"x": 1}}),
        ({"a": {"x": 1}}, {"a": 0}, {"a": 0}, {"a": 0}),
        ({"a": {"x": 1}}, {"a": {"x": 1, "y": 2}}, {"a": {"x": 1, "y": 2}}, {"a": {"y": 2}}),
        ({"a": {"x": 1, "y": 2}}, {"a": {"y": 2}}, {"a": {"x": 1, "y": 2}}, {}),
    ],
)
def test_tables_are_merged_and_all_else_is_replaced(under, over, merged, difference):
    assert house_rules.merge(under, over) == merged
    assert house_rules.difference(under, over) == difference


def test_the_layer_between_two_sets_of_rules_puts_an_exception_back_as_printed():
    old, new = Rules(costs={"bow": 4}), Rules(hit_points=5, costs={"big-axe": 2})
    assert house_rules.between(old, new) == {"hit_points": 5, "costs": {"bow": 1}}


def test_later_layers_win_and_an_empty_one_need_not_say_what_a_file_must():
    layers = ({"Hit Points": 4, "dice": "made-up"}, {}, {"hit_points": 5})
    assert house_rules.rules_of(GAME, *layers) == Rules(hit_points=5, dice="made-up")
    assert house_rules.rules_of(toy(rules=Spell).game, {}, {"id": "zap"}).id == "zap"
    assert refusal(house_rules.rules_of, GAME, [], kind=MalformedError)


def test_two_spellings_of_a_heading_are_one():
    data = {"toy": {"Dice": "real"}, "TOY": {"hit-points": 2}}
    assert house_rules.check(data, Catalogue([GAME])) == {"toy": {"dice": "real", "hit_points": 2}}


def refuse(rules):
    raise MalformedError("These cannot be played.")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"Dice": "real"}, "'Dice' has no heading; put [toy] above it."),
        ({"file": {}}, "'file' is not a game's heading; use one of toy."),
        ({"toy": {}}, "These cannot be played."),
    ],
)
def test_house_rules_need_a_listed_games_heading_and_its_consent(data, said):
    games = Catalogue([toy(rules=Rules, check=refuse).game, toy(id="file", listed=False).game])
    assert refusal(house_rules.check, data, games, kind=MalformedError) == said


def test_a_choice_of_numbers_includes_both_of_its_ends():
    (field,) = rule_form.fields(*only(Annotated[int, Meta(ge=0, le=3)] | bool, 0))
    assert list(field.choices) == ["0", "1", "2", "3", "true", "false"]


def test_a_title_and_a_hint_are_translated():
    (section,) = rule_form.sections(
        *only(Annotated[bool, Meta(title="Heads", description="Yes")], True)
    )
    assert Reader(language="de").read([section.title, section.hint]) == ["Kopf", "Ja"]
