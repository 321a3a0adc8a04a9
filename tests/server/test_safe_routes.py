"""A script that follows the HTTP reference gets the same safe ways as the pages."""

import io
import re

import pytest

from companion.table.presets import MakeUsual
from companion.table.restoring import Confirm, Propose
from tests.support.games import download
from tests.support.programs import ROOT
from tests.support.rig import AT_THE_MACHINE
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD


def undo(web):
    return web.ok("undo", {"version": web.view()["version"]}, "table")


def entries(web):
    return web.get("/api/games/1/record").json["entries"]


@pytest.mark.parametrize("extra", [{}, {"keep": False}])
def test_a_plain_amend_keeps_nine_rounds_of_play_and_can_be_undone(web, extra):
    web.start("dungeon", "table=2")
    while web.view()["state"]["round"] < 9:
        seat = web.view()["waiting"][0]["seat"]
        asked = web.question(seat)
        answer = asked["options"][-1 if seat == "p2" else len(asked["options"]) // 2]
        web.ok("answer", {"question": asked["id"], "answer": answer}, seat)
    before, first = entries(web), web.view("p2")["amendable"][0]
    web.ok("amend", {"entry": first["entry"], "answer": first["options"][0]} | extra, "p2")
    assert len(entries(web)) == len(before) and entries(web) != before
    undo(web)
    assert entries(web) == before


def test_what_would_drop_play_is_refused_with_its_cost_until_it_is_confirmed(web):
    web.start("duel", f"{OWN_BOARD} gandalf=3/0")
    before = web.everything()
    reply = web.post("/api/free", {"seat": "gandalf", "careful": False}, "table")
    assert reply.status_code == 428 and "must be made again" in reply.json["error"]
    assert web.everything() == before
    view = web.ok("free", {"seat": "gandalf", "confirmed": True}, "table")
    assert not view["seats"]["gandalf"]["taken"]


def test_back_takes_a_public_answer_back_and_only_the_one_that_was_seen(web):
    web.start("finale", "table=tally table=1 hero1=3")
    seen = web.view("hero1")["latest"]["hero1"]
    web.play("hero1=2")
    assert web.post("/api/back", {"seat": "hero1", "was": seen}, "hero1").status_code == 409
    assert web.ok("back", {"seat": "hero1"}, "hero1")["state"]["shadow"] == 9


def test_undo_in_an_untouched_game_returns_to_the_one_before(web):
    web.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    web.start("finale", seated=False)
    assert undo(web)["state"]["turn"] == 2


def test_play_is_refused_once_a_restore_is_confirmed(web, rig):
    web.start("finale", "table=tally table=1")
    offer = Propose(rig.opened.backups.offer(io.BytesIO(download(rig))))
    rig.do(offer)
    rig.do(Confirm(offer.restore.id), AT_THE_MACHINE)
    reply = web.post("/api/answer", {"question": web.question("hero1")["id"], "answer": 1}, "hero1")
    assert reply.status_code == 409 and "being restored" in reply.json["error"]


@pytest.mark.parametrize(
    ("game", "own", "usual"),
    [
        ("duel", {"dice": "real"}, {"wounds": 9}),
        ("finale", {"secret_cards": False}, {"shadow_pool": 9}),
    ],
)
@pytest.mark.parametrize("also", [False, True])
def test_a_rematch_keeps_its_own_rule_when_others_are_made_usual(rig, game, own, usual, also):
    rig.start(game, rules=own)
    rig.do(MakeUsual(game, usual | own if also else usual))
    rig.rematch()
    ((rule, value),) = own.items()
    assert getattr(rig.table.view().rules, rule) == value


def test_the_old_cookies_name_is_no_token(web):
    web.start("duel")
    cookie = {"Cookie": f"companion_token={web.tokens['table']}"}
    assert not web.get("/api/state", headers=cookie).json["questions"]


def test_every_key_that_a_page_sends_to_a_documented_route_is_documented():
    manual = (ROOT / "docs/developing/http.md").read_text()
    rows = [line for line in manual.splitlines() if line.startswith("| `POST")]
    checked = 0
    for template in (ROOT / "web/templates").rglob("*.html"):
        for route, fixed in re.findall(r'"(/api/\w+)", (\{.*?\})', template.read_text()):
            for row in (row for row in rows if f"{route}`" in row.split("|")[1]):
                keys = set(re.findall(r'"(\w+)":', fixed)) - {"version", "confirmed"}
                assert keys <= set(re.findall(r"`(\w+)`", row)), template.name
                checked += 1
    assert checked > 8
