"""The form of house rules: its complaints, its presets, and what each page is given."""

import pytest

from companion.engine import rule_form
from companion.engine.house_rules import rules_of
from companion.errors import FieldError
from companion.server import house_rules, rule_fields
from companion.text.messages import Reader
from tests.server.support import CONFIRMED, given_to_templates
from tests.support.games import GAMES

DUEL, FINALE = GAMES.find("duel"), GAMES.find("finale")


def blank(*rows):
    return {f"attacks.{row}.{key}": "" for row in rows for key in ("push", "crush", "word")}


def read(game, form, more=""):
    try:
        return rule_fields.read(game, game.rules(), form, rule_fields.read_more(game, GAMES, more))
    except FieldError as error:
        return error.field, error.message


@pytest.mark.parametrize(
    ("game", "form", "more", "outcome"),
    [
        (DUEL, {"wounds": " 12 "}, "", {"wounds": 12}),
        (DUEL, {"wounds": 12}, "", {"wounds": 12}),
        (DUEL, {"wounds": ""}, "", ("wounds", "Wounds each is empty; fill it in.")),
        (
            DUEL,
            {"wounds": "100"},
            "",
            ("wounds", "Wounds each must be a whole number from 1 to 99, not 100."),
        ),
        (
            DUEL,
            {"wounds": "true"},
            "",
            ("wounds", "Wounds each must be a whole number from 1 to 99, not 'true'."),
        ),
        (DUEL, {"dice": "loaded"}, "", ("dice", "Dice must be one of these: Automatic, Real.")),
        (
            DUEL,
            {"attacks.2.crush": "x"},
            "",
            ("attacks.2.crush", "Crush must be a whole number from 0 to 20, not 'x'."),
        ),
        (
            DUEL,
            blank(0) | {"attacks.2.crush": "21"},
            "",
            ("attacks.2.crush", "Crush must be a whole number from 0 to 20, not 21."),
        ),
        (
            DUEL,
            blank(0, 1) | {"attacks.2.word": "12", "attacks.3.word": "true"},
            "",
            {
                "attacks": [
                    {"push": 1, "crush": 2, "word": "12"},
                    {"push": 0, "crush": 3, "word": "true"},
                ]
            },
        ),
        (
            DUEL,
            blank(0, 2, 3),
            "",
            ("attacks.0.push", "Attacks needs at least 2 rows; fill this one in."),
        ),
        (
            DUEL,
            blank(0, 1, 2, 3),
            "",
            ("attacks.0.push", "Attacks needs at least 2 rows; fill this one in."),
        ),
        (
            DUEL,
            {"attacks.1.push": "3", "attacks.1.crush": "0"},
            "",
            ("attacks.1.push", "Two attacks have the same push and crush; make them differ."),
        ),
        (
            DUEL,
            {"start.saruman.1": "x"},
            "",
            ("start.saruman.1", "r must be a whole number, not 'x'."),
        ),
        (
            DUEL,
            {"start.saruman.1": "9"},
            "",
            (
                "start.saruman.0",
                "Saruman must start 1 to 3 hexes from the stand; choose another hex.",
            ),
        ),
        (
            DUEL,
            {"start.saruman.1": "2"},
            "",
            ("start.saruman.0", "Both wizards start on the same hex; move one."),
        ),
        (
            DUEL,
            {},
            "start.saruman = [0, 9]",
            (
                "more",
                "More rules: Saruman must start 1 to 3 hexes from the stand; choose another hex.",
            ),
        ),
        (DUEL, {"wounds": "5"}, "wounds = 6\n[duel]\nradius = 4", {"wounds": 6, "radius": 4}),
        (DUEL, {}, "[duel]\nradius = 4\n[finale]\nshadow_pool = 5", {"radius": 4}),
        (DUEL, {}, "radius = 4\n[finale]\nshadow_pool = 5", {"radius": 4}),
        (
            DUEL,
            {},
            "[finale]\nshadow_pool = 5",
            ("more", "More rules: these are another game's; put this one's under [duel]."),
        ),
        (
            DUEL,
            {},
            "wounds = 0",
            ("more", "More rules: 'wounds' must be a whole number from 1 to 99, not 0."),
        ),
        (FINALE, {"secret_cards": "true"}, "", {}),
        (FINALE, {"secret_cards": "false"}, "", {"secret_cards": False}),
        (FINALE, {"decks.thalin": " , "}, "", ("decks.thalin", "Thalin is empty; fill it in.")),
        (
            FINALE,
            {"decks.thalin": "hack;" * 200},
            "",
            ("decks.thalin", "Thalin must have 1 to 100 names, with commas between."),
        ),
        (
            FINALE,
            {"decks.thalin": "hack, parri"},
            "",
            ("decks.thalin", "Thalin has 'parri', which is not known; did you mean Parry?"),
        ),
        (
            FINALE,
            {"decks.thalin": "hack, zzzzzz"},
            "",
            ("decks.thalin", "Thalin has 'zzzzzz', which is not known; check it."),
        ),
    ],
)
def test_a_form_gives_what_it_changes_or_a_complaint_beside_the_field(game, form, more, outcome):
    assert read(game, form, more) == outcome


def test_a_usual_name_in_the_readers_language_is_no_change():
    german, usual = Reader(language="de"), DUEL.rules()
    names = rule_form.fields(DUEL, usual)
    both = german.say(next(each for each in names if each.name == "defences.2.id").shown)
    real = german.say(next(each for each in names if each.name == "dice").choices["real"])
    form = {"defences.0.id": both, "defences.1.id": "Zauber", "defences.2.id": both, "dice": real}
    meant = form | {"defences.0.id": "Both", "defences.2.id": "Both"}
    assert rule_fields.in_english(DUEL, usual, form, german) == meant


@pytest.fixture
def given():
    with given_to_templates(house_rules) as given:
        yield given


def changed(given):
    return [section.rule for section, _ in given["changed"]]


def post(web, path, **body):
    reply = web.post(path, {"game": "duel"} | body, "table")
    return reply.status_code if reply.status_code == 200 else (reply.status_code, reply.json)


def test_a_preset_needs_a_name_of_1_to_24_letters(web):
    web.join("table")
    replies = [post(web, "/presets", name=name) for name in ("", "x", "x" * 24, "x" * 25)]
    assert replies == [
        (400, {"error": "Give the preset a name first.", "field": "name"}),
        200,
        200,
        (
            400,
            {
                "error": "The name must be text of 1 to 24 characters, "
                "not 'xxxxxxxxxxxxxxxxxxxxxxxxx'.",
                "field": "name",
            },
        ),
    ]
    assert post(web, "/new", name="Nope") == (
        404,
        {"error": "There is no preset 'Nope'; choose another."},
    )


def test_the_form_opens_on_the_rules_last_used_under_their_own_name(web, given):
    def form(query=""):
        assert web.get(f"/new/duel{query}").status_code == 200
        ways = [way.label for way in given["choices"]]
        return ways, given["chosen"], given["name"], changed(given), given["fault"]

    web.join("table")
    assert form() == ([""], "", "", [], "")
    post(web, "/presets", name="Quick", rules={"wounds": "5"})
    post(web, "/presets", name="Pool", game="finale", rules={"shadow_pool": "5"})
    post(web, "/new", name="Quick")
    assert form() == (["Quick", ""], "Quick", "Quick", ["wounds"], "")
    assert form("?preset=") == (["Quick", ""], "", "", [], "")
    assert form("?standard") == (["Quick", ""], None, "", [], "")
    post(web, "/new", more="radius = 4", **CONFIRMED)
    assert form() == (["Last used", "", "Quick"], "Last used", "", ["radius"], "")
    assert form("?preset=Quick") == (["Last used", "", "Quick"], "Quick", "Quick", ["wounds"], "")
    post(web, "/presets/delete", name="Quick", **CONFIRMED)
    post(web, "/presets", game="finale", name="Other")
    assert form()[0] == ["Last used", ""]


def test_a_preset_that_no_longer_fits_the_usual_rules_says_why(web, given):
    web.join("table")
    post(web, "/presets", name="Far", rules={"start.saruman.1": "-3"})
    post(web, "/new/usual", rules={"radius": "2"}, **CONFIRMED)
    web.get("/new/duel?preset=Far")
    assert [tuple(way) for way in given["choices"]] == [
        ("", "", ("Board's radius: 2",), ""),
        ("Far", "Far", (), "Saruman must start 1 to 2 hexes from the stand; choose another hex."),
    ]
    assert given["fault"] == given["choices"][1].fault


def test_the_rules_page_shows_the_game_on_the_table_or_a_past_one(web, given):
    assert web.get("/rules").status_code == 404
    web.start("duel", rules={"wounds": 5}, seated=False)
    web.ok("games", {"game": "life"} | CONFIRMED, "table")
    web.get("/rules")
    assert (given["game_id"], given["sections"], given["changed"]) == (2, [], [])
    web.get("/rules/1")
    assert given["rules"] == rules_of(DUEL, {"wounds": 5})
    assert (given["sections"][0].title, changed(given)) == ("Wounds each", ["wounds"])
