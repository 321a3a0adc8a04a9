"""Asking the server for the printed board."""

from types import SimpleNamespace

import pytest

from companion.games.duel.printing.printout import printout
from companion.games.duel.rules import Rules
from companion.server import house_rules
from tests.server.support import Web


@pytest.fixture
def host(rig):
    web = Web(rig)
    web.join("table")
    return web


def test_the_board_is_on_a4_unless_another_paper_is_asked_for(host):
    assert host.get("/box/board.pdf", "table").data == printout(Rules(), "A4").pdf


def test_only_a_duel_has_a_board(host, rig):
    rig.start("finale", seated=False)
    refused = host.get("/box/board.pdf?game=1", "table")
    assert refused.status_code == 404 and "has anything to print." in refused.text


def test_the_box_page_warns_of_a_misprint_once_and_passes_over_faulty_presets(host, monkeypatch):
    odd = {
        "attacks": [{"push": 1, "crush": 0, "word": "Łőw"}, {"push": 0, "crush": 1, "word": "A"}]
    }
    layers = {"faulty": {"radius": 9}, "odd": odd, "also": odd | {"wounds": 3}}
    monkeypatch.setattr(house_rules, "layer_of", lambda view, game, name: layers[name])
    ways = [SimpleNamespace(name=name, fault=name == "faulty") for name in layers]
    monkeypatch.setattr(house_rules, "choices", lambda *_: ways)
    with host.app.test_request_context("/box", **host._as("table", {})):
        (warning,) = host.app.jinja_env.globals["misprints"]()
    assert "'Łőw', so it prints as 'Łow'" in warning


def test_the_box_page_offers_the_board(host):
    assert "/box/board.pdf" in host.get("/box", "table").text


@pytest.mark.parametrize(("game", "is_offered"), [("duel", True), ("finale", False)])
def test_the_rules_page_offers_to_print_only_the_duels_board(host, game, is_offered):
    host.start(game, seated=False)
    page = host.get("/rules", "table")
    assert (page.status_code, "Print the board and charts" in page.text) == (200, is_offered)
