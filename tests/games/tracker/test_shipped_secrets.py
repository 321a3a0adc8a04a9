"""Each shipped tracker that keeps a secret, played to its verdict by commands over HTTP."""

from collections import Counter

import pytest

from tests.games.tracker.library.scenes import add, call, end_steps, start
from tests.games.tracker.test_shipped_rules import accept, each, state
from tests.server.support import Web


@pytest.fixture
def web(rig):
    return Web(rig)


def private(web, seat):
    return web.view(seat)["private"][seat]


def left(web, deck):
    return state(web)["decks"][deck]["table"]["left"]


def draw(web, deck, times):
    cards = Counter()
    for _ in range(times):
        cards[web.ok("enter", {"draw": deck, "seat": "p1"}, "p1")["state"]["drawn"]["card"]] += 1
    return cards


@pytest.mark.parametrize(
    ("markers", "stage", "needs", "dominant"),
    [
        ((0, 0, 0, 0), 1, (18, 18), None),
        ((6, 5, 0, 0), 1, (12, 13), "Heroes dominant"),
        ((6, 0, 7, 0), 2, (12, 11), "Sauron dominant"),
        ((12, 8, 8, 8), 2, (6, 6), None),
        ((13, 12, 9, 7), 3, (5, 4), "Sauron dominant"),  # a marker past 10 helps no other
    ],
)
def test_quest(web, markers, stage, needs, dominant):
    start(web, "quest", "p1=next")
    for marker, by in zip(("heroes", "yellow", "red", "black"), markers, strict=True):
        add(web, f"table.{marker}={by}" if by else "")
    table = state(web)["table"]
    assert (table["stage"], table["pool"]) == (stage, {1: 4, 2: 8, 3: 12}[stage])
    assert (table["heroes-need"], table["sauron-needs"]) == needs
    assert state(web)["marks"].get("table.dominance") == dominant
    (mission,) = private(web, "p1")["hands"]["sauron-mission"]
    assert len(private(web, "p2")["hands"]["hero-mission"]) == 1
    assert mission not in web.get("/api/state", "p2").text
    add(web, "table.heroes=18")
    web.ok("enter", {"show": "all"}, "table")
    assert state(web)["hands"]["sauron-mission"] == {"p1": [mission], "p2": []}
    web.play("table=p2")
    assert state(web)["winners"] == ["p2"]


def test_dials(web):
    start(web, "dials", "p1=3 p1=K-turn p2=2 p2=Straight p2=4 p2=Straight")
    for ships in (["raider-one"], ["raider-one", "raider-two"]):
        assert sorted(ship for ship, dial in state(web)["kept"]["dial"].items() if dial) == ships
        end_steps(web, 1)
    assert state(web)["kept"]["dial"]["red-leader"] == {"speed": 3, "bearing": "K-turn"}
    add(web, "pieces.raider-one.hull=-3")
    end_steps(web, 2)
    web.play("p1=1 p1=Straight p2=1 p2=Straight")
    assert state(web)["step"] == "Move"  # the wreck was not asked
    add(web, "pieces.raider-two.hull=-3")
    assert accept(web) == ["p1"]


def test_order_dice(web):
    start(web, "order-dice", "p1=4 p2=3")
    web.ok("enter", {"do": "lost-unordered", "for": "p1"}, "p1")
    web.ok("enter", {"draw": "bag", "seat": "p2", "card": "Axis"}, "p2")
    web.ok("enter", {"do": "lost-ordered", "for": "p2"}, "p2")
    assert (left(web, "bag"), draw(web, "bag", 5)) == (5, {"Allies": 3, "Axis": 2})
    end_steps(web, 1)
    add(web, "players.p1.kept=1")
    end_steps(web, 2)
    assert (left(web, "bag"), draw(web, "bag", 4)) == (4, {"Allies": 2, "Axis": 2})
    add(web, "players.p2.units=-2")
    assert accept(web) == ["p1"]


def test_command_cards(web):
    start(web, "command-cards", "p1=next")
    for cards_left in range(7, 1, -1):
        assert [len(web.question(seat)["options"]) for seat in ("p1", "p2")] == [cards_left, 7]
        for seat, at in (("p1", 0), ("p2", -1)):
            asked = web.question(seat)
            web.ok("answer", {"question": asked["id"], "answer": asked["options"][at]}, seat)
        end_steps(web, 1)
    add(web, "players.p2.points=2")
    assert accept(web) == ["p2"]


def test_hunt_bag(web):
    start(web, "hunt-bag")
    add(web, "table.red-3=1 table.blue-0=2")
    assert left(web, "hunt") == 16
    tiles = draw(web, "hunt", 16)
    assert (tiles["Eye, reveal"], tiles["3"], tiles["0, reveal"]) == (4, 3, 2)
    add(web, "table.mordor=1 table.eyes-back=4")
    assert draw(web, "hunt", 7) == {"Eye, reveal": 4, "Blue 0": 2, "3, stop": 1}
    add(web, "table.corruption=12")
    assert accept(web) == ["p2"]


@pytest.mark.parametrize(
    ("players", "evil", "parties"),
    [
        (5, 2, "23233"),
        (6, 2, "23434"),
        (7, 3, "23344"),
        (8, 3, "34455"),
        (9, 3, "34455"),
        (10, 4, "34455"),
    ],
)
def test_hidden_roles(web, players, evil, parties):
    start(web, "hidden-roles", players=players)
    seats = list(state(web)["players"])
    roles = {seat: private(web, seat)["role"] for seat in seats}
    wicked = [seat for seat in seats if roles[seat] in ("Assassin", "Minion")]
    (merlin,) = (seat for seat in seats if roles[seat] == "Merlin")
    assert (len(wicked), set(private(web, merlin)["sees"])) == (evil, set(wicked))
    end_steps(web, 1)
    web.play(" ".join(f"{seat}=Reject" for seat in seats))
    add(web, "table.rejected=1")
    end_steps(web, 1)
    assert state(web)["order"][0] == "p2"
    for size, fails in zip(parties, (1, 0, 1, 1 if players >= 7 else 0, 1), strict=True):
        assert state(web)["table"]["party"] == int(size)
        party = seats[: int(size)]
        call(web, "quest", *party)
        for at, seat in enumerate(party):
            web.play(f"{seat}={'Fail' if at < fails else 'Success'}")
    assert [state(web)["table"][key] for key in ("succeeded", "failed", "rejected")] == [2, 3, 0]
    assert accept(web) is None and not web.get("/api/games").json["games"][0]["winners"]
    web.ok("enter", {"show": "all"}, "table")
    assert state(web)["winners"] == web.get("/api/games").json["games"][0]["winners"] == wicked


def test_secret_purse(web):
    start(web, "secret-purse", "p1=10 p2=5 p3=1", players=3)
    web.ok("enter", {"do": "charity", "for": "p3"}, "p3")
    call(web, "auction", "p1", "p2", "p3")
    assert [web.question(seat)["options"][-1] for seat in ("p1", "p2", "p3")] == [10, 5, 2]
    web.play("p1=4 p2=3 p3=2")
    purses = [private(web, seat)["counters"][f"players.{seat}.spice"] for seat in ("p1", "p2")]
    assert (purses, each(web, "spice"), each(web, "cards")) == ([6, 5], [None] * 3, [1, 0, 0])
    add(web, "players.p2.strongholds=3")
    end_steps(web, 30)
    assert accept(web) == ["p2"]
