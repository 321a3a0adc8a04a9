"""Secret counters, decks, roles and kept picks, as players meet them."""

import random
from collections import Counter

import pytest

from companion.engine import chance
from companion.engine.play import Play
from companion.errors import ForbiddenError, IllegalError, MalformedError, UnsureError
from companion.games.tracker.commands import Add, Call
from companion.games.tracker.documents.files import check_tracker
from companion.games.tracker.game import GAME
from companion.storage.restores import restore
from companion.table.answers import SHOW_ALL, Correct, Enter
from companion.table.seats import ClaimSeat, Free, Settle, Sit
from tests.support.games import back_up
from tests.support.rig import TABLE, Rig

SPICE = {"secret": True, "start": 5}
FILE = {
    "title": "Houses",
    "players": 3,
    "teams": {"north": ["p1", "p3"]},
    "counters": {"gold": {}, "spice": SPICE, "hoard": {"secret": True, "each": "team"}},
    "decks": {
        "plots": {"hand": "secret", "cards": {"Duke": 9}},
        "bag": {"cards": ["Red", "Grey"]},
    },
    "picks": {"plan": {"fields": {"speed": [0, 3]}, "reveal": "later"}},
}
BID = {"fields": {"bid": [0, 3]}}
SEEN = "everyone would see what follows"


def counter(**keys):
    return {"counters": FILE["counters"] | {"tried": keys}}


def pick(**keys):
    return {"picks": {"tried": BID | keys}}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (counter(secret=True, marks=[{"at_most": 0, "say": "Out", "out": True}]), "show everyone"),
        (counter(secret=True, flag=True, only=True), "show everyone"),
        (counter(secret=True, real=True), "show everyone"),
        (counter(secret=True, each="table"), "a player's or a team's"),
        (counter(secret=True, also={"gold": 1}), "which everyone sees"),
        (counter(secret=True, carry={"every": 3, "to": "gold"}), "which everyone sees"),
        (counter(secret=True, also={"hoard": 1}), "show the team"),
        (counter(value="spice"), SEEN),
        (counter(secret=True, value="p2.spice"), "with a seat"),
        ({"score": "total(players, spice)"}, "inside total"),
        ({"endings": [{"when": "p1.spice > 9", "say": "Rich"}]}, "with a seat"),
        (pick(rank="bid + spice"), SEEN),
        (pick(add={"gold": "spice"}), SEEN),
        (pick(add={"hoard": "spice"}), "show the team"),
        (pick(fields={"bid": ["spice", 9]}), SEEN),
        (pick(reveal="later", each="piece", when="spice"), SEEN),
        (pick(reveal="later", rank="bid"), "kept answer"),
        (pick(reveal="later", fields={"card": {"hand": "plots"}}), 'must be "all"'),
        ({"actions": {"buy": {"when": "spice", "add": {"gold": 1}}}}, SEEN),
        ({"steps": [{"name": "Show", "show": "plan", "by": "spice"}, {"name": "Go"}]}, SEEN),
        ({"decks": {"own": {"each": "player", "cards": {"Hit": "spice"}}}}, SEEN),
        ({"decks": {"own": {"hand": "open", "cards": {"Hit": "round"}}}}, "only players"),
        ({"decks": {"roles": {"cards": ["Hit"]}}}, "rename the deck"),
        ({"roles": {"Spy": {"count": 2}}}, "come to 2 for 3 players"),
        ({"roles": {"Spy": {"count": "rest", "team": "evil"}}}, "does not go with"),
    ],
)
def test_a_file_that_would_leak_or_means_nothing_is_refused(change, reason):
    with pytest.raises(MalformedError, match=reason):
        check_tracker(FILE | change)


def test_a_draw_is_even_among_the_copies(monkeypatch):
    monkeypatch.setattr(chance, "randomness", random.Random(1))
    rules = check_tracker(FILE | {"decks": {"bag": {"cards": {"Red": 1, "None": 0, "Grey": 3}}}})
    draw = GAME.asked_draw(Play.start(GAME, rules).state, "bag", "table")
    drawn = Counter(chance.drawn(draw).card for _ in range(4000))
    assert drawn.keys() == {"Red", "Grey"} and 900 < drawn["Red"] < 1100


def test_every_seat_is_as_likely_to_get_a_role(monkeypatch):
    monkeypatch.setattr(chance, "randomness", random.Random(1))
    rules = check_tracker(FILE | {"roles": {"Spy": {}, "Farmer": {"count": "rest"}}})
    start, spies = Play.start(GAME, rules), Counter()
    for _ in range(900):
        state = start.state
        while owed := GAME.owed_draw(state):
            state = GAME.draw(state, chance.drawn(owed))
        spies.update(seat for seat, role in state.roles.items() if role == "Spy")
    assert spies.total() == 900 and all(255 < spies[seat] < 345 for seat in ("p1", "p2", "p3"))


def private(rig, seat):
    return rig.table.view(rig.phone(seat)).private[seat]


def story(rig):
    return " ".join(rig.inside.match.story())


def test_a_rematch_deals_afresh_and_asks_a_secret_start_again(rig, monkeypatch):
    monkeypatch.setattr(chance, "randomness", random.Random(1))
    counters = {"life": {"start": "ask"}, "spice": {"start": "ask", "secret": True}}
    file = {"title": "Masks", "players": 2, "counters": counters}
    rig.start("tracker", "p1=20 p2=20", file | {"roles": {f"Role {n}": {} for n in range(30)}})
    dealt = set()
    for _ in range(3):
        assert all(rig.asked(seat)[1].question.private for seat in ("p1", "p2"))
        rig.play("p1=4 p2=7")
        dealt.add((private(rig, "p1").role, private(rig, "p2").role))
        rig.rematch()
    assert len(dealt) == 3


def test_only_its_owners_change_a_secret_counter(rig):
    rig.start("tracker", rules=FILE)
    for command in (Add("teams.north.hoard", 2), Correct("teams.north.hoard", 6)):
        for stranger in (TABLE, rig.phone("p2")):
            with pytest.raises(ForbiddenError, match="only its owner"):
                rig.do(command, stranger)
        rig.do(command, rig.phone("p3"))
    assert private(rig, "p1").counters["teams.north.hoard"] == 6
    rig.take_back("p3")
    assert private(rig, "p1").counters["teams.north.hoard"] == 2
    rig.correct("winner", "p2")
    assert rig.state.teams == {"north": {"hoard": None}}
    rig.do(SHOW_ALL)
    assert rig.state.teams == {"north": {"hoard": 2}}


def test_only_a_card_that_is_turned_up_may_be_named(rig):
    rig.start("tracker", rules=FILE)
    rig.do(Enter({"draw": "bag", "seat": "table", "card": "grey"}), rig.phone("p2"))
    assert rig.state.drawn.card == "Grey"
    with pytest.raises(IllegalError, match="leave 'card' out"):
        rig.do(Enter({"draw": "plots", "seat": "p1", "card": "Duke"}), rig.phone("p1"))
    with pytest.raises(ForbiddenError):
        rig.do(Enter({"draw": "plots", "seat": "p1"}))
    with pytest.raises(IllegalError, match="drawn since"):
        rig.take_back("p2")


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        ({"draw": "plots", "seat": "p1"}, "draw from Plots was seen by Player 1."),
        ({"play": "plots", "seat": "p1", "card": "Duke"}, "Plots was seen by everyone."),
        ({"give": "plots", "seat": "p1", "card": "Duke", "to": "p2"}, "was seen by Player 2."),
        ({"show": "plan", "for": "p1"}, "Player 1's Plan was seen by everyone."),
    ],
)
def test_undoing_what_showed_a_secret_is_told_for_good(rig, entry, line):
    steps = [{"name": "Plans", "deal": {"plots": 2}, "pick": "plan"}, {"name": "Talk"}]
    rig.start("tracker", "p1=1 p2=2 p3=3", FILE | {"steps": steps})
    rig.do(Enter(entry), rig.phone("p1"))
    after = private(rig, "p1")
    rig.undo()
    rig.redo()
    assert line in story(rig) and private(rig, "p1") == after


def test_undoing_the_last_answer_of_a_kept_pick_leaves_the_others(rig):
    steps = [{"name": "Plans", "pick": "plan"}, {"name": "Talk"}]
    rig.start("tracker", "p1=1 p2=2 p3=3", FILE | {"steps": steps})
    rig.undo()
    assert [seat for seat, _ in rig.waiting] == ["p3"]


def test_a_seat_with_secrets_needs_another_devices_leave(rig):
    rig.start("tracker", rules=FILE)
    rig.do(ClaimSeat("p1"))
    for own_leave in (Settle("p1", True), Free("p1")):
        with pytest.raises(ForbiddenError, match="another device"):
            rig.do(own_leave)
    assert not rig.table.view(TABLE).private
    rig.do(Settle("p1", True), rig.phone("p2"))
    assert rig.table.view(TABLE).private["p1"].counters["players.p1.spice"] == 5
    assert "can now see Player 1's secrets" in story(rig)
    assert "can now see" in rig.table.view().notice.text


def test_so_does_a_free_one_whose_secrets_redo_could_return(rig):
    rig.start("tracker", rules={"title": "Plots", "players": 2, "decks": FILE["decks"]})
    rig.do(Enter({"draw": "plots", "seat": "p1"}), rig.phone("p1"))
    rig.undo()
    rig.free("p1")
    assert not rig.do(Sit(("p1",))).own_seats


def test_with_no_other_device_there_the_taker_confirms(rig):
    rig.start("tracker", rules=FILE | {"roles": {"Spy": {"count": 3}}}, seated=False)
    with pytest.raises(UnsureError, match="everyone is told"):
        rig.do(Sit(("p1",)), confirmed=False)
    assert rig.do(Sit(("p1",))).private["p1"].role == "Spy"


def test_a_score_that_names_a_secret_is_hidden_even_if_nobody_here_has_that_counter(rig):
    counters = {"gold": {}, "spice": SPICE | {"for": "p4"}}
    rig.start("tracker", rules=FILE | {"counters": counters, "score": "gold + spice"})
    assert rig.state.scores is None
    rig.correct("winner", "shared")
    rig.do(SHOW_ALL)
    assert rig.state.scores == {"p1": 0, "p2": 0, "p3": 0}


def test_the_limit_on_deals_counts_only_cards_that_a_deck_has():
    file = FILE | {"players": 10, "steps": [{"name": "Refill", "deal": {"plots": 99}}] * 6}
    check_tracker(file)
    with pytest.raises(MalformedError, match="deal fewer"):
        check_tracker(file | {"decks": {"plots": {"hand": "open", "cards": {"Duke": 999}}}})


def test_show_all_is_refused_a_second_time_even_after_more_play(rig):
    ending = {"when": "p1.gold", "say": "Rich"}
    rig.start("tracker", rules=FILE | {"picks": {"bid": BID}, "endings": [ending]})
    rig.do(Add("players.p1.gold", 1))
    rig.do(SHOW_ALL)
    rig.do(Call("bid", ("p1", "p2")))
    rig.play("p1=2")
    rig.do(Enter({"call_off": True}))
    assert not rig.table.view(TABLE).has_more_to_show
    with pytest.raises(IllegalError, match="already"):
        rig.do(SHOW_ALL)


@pytest.mark.parametrize("restored", ["old", "old old", "old new"])
def test_a_draw_that_a_restore_undoes_is_told_once_and_for_good(tmp_path, restored):
    data = tmp_path / "data"
    data.mkdir()
    with Rig(data) as rig:
        rig.start("tracker", rules=FILE)
        rig.do(Enter({"draw": "plots", "seat": "p1"}), rig.phone("p1"))
        back_up(data, rig.games, tmp_path / "old")
        for _ in range(3):
            rig.do(Add("players.p1.gold", 1))
        back_up(data, rig.games, tmp_path / "new")
        rig.do(Enter({"draw": "plots", "seat": "p2"}), rig.phone("p2"))
        rig.do(Enter({"draw": "bag", "seat": "table"}))
    for name in restored.split():
        restore(data, tmp_path / name, rig.games)
    with Rig(data) as rig:
        assert rig.state.hands["plots"] == {"p1": (None,), "p2": (), "p3": ()}
        assert [line for line in rig.inside.match.story() if "undone" in line] == [
            "An undone draw from Plots was seen by Player 2.",
            "An undone draw from Bag was seen by everyone.",
        ]
