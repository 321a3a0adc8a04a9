"""The editor's routes and the form of armies, apart from their templates."""

import pytest
from PIL import Image

from companion.games.tracker import preview
from companion.games.tracker.routes import armies, library
from tests.games.tracker.documents.test_keeping import PLAIN, WAR_FILE
from tests.games.tracker.library.support import refusal, save
from tests.server.support import CONFIRMED, given_to_templates

DIALS = """picks.bid.fields.n = [0, 1]
picks.speed = { fields.n = [0, 1], reveal = "later", each = "piece" }
"""


@pytest.fixture
def given(web):
    web.join("table")
    with given_to_templates(library) as given:
        yield given


def send(web, route, text):
    return web.client.post(f"/trackers/{route}", data=text, **web._as("table", {}))


def test_the_editor_opens_a_starter_a_copy_or_a_kept_tracker(web, given):
    web.get("/trackers/edit")
    assert given["text"].startswith('title = "Our game"') and given["saved"] is None
    text = f'  Title = "{"é" * 80}"\n[decks.bag.cards]\ntitle = 1\n'
    save(web, text)
    (saved,) = web.rig.table.offers.library.saved("tracker")
    web.get(f"/trackers/edit?from={saved.id}")
    assert given["text"] == f'title = "{"é" * 70} (ours)"\n[decks.bag.cards]\ntitle = 1\n'
    web.get(f"/trackers/edit?id={saved.id}", "table")
    assert (given["text"], given["saved"], given["is_host"]) == (text, saved, True)
    assert web.get(f"/trackers/{saved.id}.toml").text == text
    web.get("/trackers/rules?id=life")
    assert (given["template"], given["rules"].title) == ("tracker/rules.html", "Life totals")


def test_an_example_goes_near_the_line_that_is_given_or_else_the_first(web, given):
    text = "[counters.a]\n[counters.b]\n"
    for query, line in (("", 2), ("&line=2", 3)):
        assert send(web, f"example?kind=counters&key=max{query}", text).json["line"] == line
    for query in ("kind=nope&key=max", "kind=counters&key=nope"):
        said = refusal(send(web, f"example?{query}", text))
        assert said == "There is no such key; pick one from the list."


def test_a_preview_gives_the_mistake_with_its_line_or_else_the_lit_pixels(web, given, monkeypatch):
    assert send(web, "preview", PLAIN + "jump = 0").json["line"] == 3
    assert send(web, "preview", "").json == {
        "text": "",
        "mistake": "'title' is missing; add it, like this: title = \"My game\"",
        "line": None,
    }
    picture = Image.frombytes("L", (5, 3), bytes([1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1]))
    monkeypatch.setattr(preview, "preview", lambda _: [("Pad", picture)])
    assert send(web, "preview", PLAIN).json == {"text": PLAIN, "preview": ""}
    assert given["screens"] == [("Pad", "M0 0h2M4 0h1M0 1h1M1 2h4")]


def test_why_says_so_when_its_figure_has_gone(web):
    gone = {"lines": ["That figure has gone, since the game has changed."]}
    assert web.get("/why?about=p1").json == gone
    web.start("tracker", rules={"title": "T", "players": 1, "counters": {"a": {"value": "1 + 1"}}})
    assert web.get("/why?about=p1").json == {"lines": ["A: 2"]}
    assert web.get("/why?about=p2").json == gone


def test_the_form_of_armies_is_only_for_a_tracker_with_pieces_that_has_not_begun(web):
    assert refusal(web.get("/army?seat=p1")) == "No tracker is on the table; start one first."
    assert (
        refusal(web.get("/army?tracker=life"))
        == 'Life totals has no pieces; give a counter each = "piece".'
    )
    web.join("table")
    save(web, WAR_FILE)
    web.start("war")
    web.ok("add", {"path": "players.p1.gold", "by": 1}, "p1")
    assert (
        refusal(web.get("/army?seat=p1"))
        == "Play has begun, so the pieces are fixed; undo to the start first."
    )


def test_the_form_shows_a_seats_pieces_a_kept_army_or_its_earlier_self(web):
    def form(query):
        assert web.get(f"/army?{query}").status_code == 200
        return [model.label for model in given["army"]], given["has_earlier"]

    def keep(name, label):
        army = [{"label": label, "start": {"moved": 1}}]
        body = {"name": name, "pieces": army} | CONFIRMED
        reply = web.post("/army/save", body, "table")
        assert reply.status_code == 200, reply.text

    web.join("table")
    save(web, WAR_FILE + DIALS)
    web.start("war", seated=False)
    with given_to_templates(armies) as given:
        assert form("seat=p2") == (["Orc"], False)
        assert (given["page"], given["here"], given["dials"]) == (
            "play",
            "/army?seat=p2",
            ["Speed"],
        )
        assert form("tracker=war") == ([], False)
        assert (given["page"], given["here"]) == ("new", "/army?tracker=war")
        for name, label in (("Ants", "Ant"), ("Ents", "Oak"), ("Ents", "Ash"), ("Wolves", "Wolf")):
            keep(name, label)
        assert form("seat=p2&army=ents") == (["Ash"], True)
        assert form("seat=p2&army=ents&earlier") == (["Oak"], False)
        assert form("seat=p2&army=wolves&earlier") == (["Wolf"], False)
        web.post("/trackers/remove", {"kind": "army", "id": "ents"}, "table")
        assert form("seat=p2&army=ents") == (["Orc"], False)
        assert sorted(saved.id for saved in given["kept"]) == ["ants", "wolves"]
