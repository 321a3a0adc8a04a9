"""How many of each role are dealt, and what each player then knows."""

import pytest

from companion.engine.questions import Draw, Option
from companion.games.tracker.game import GAME
from tests.games.tracker.mechanics.support import Scripted

ROLES = """
score = "fame"
[counters.fame]
[roles]
seer = { team = "good", sees = { evil = "Evil", boss = "Boss" }, say = "Keep quiet." }
folk = { team = "Good", count = "rest" }
spy = { team = "evil", count = "players - 3", sees = { evil = "Friend" } }
boss = { team = "evil" }
"""
DEAL = "; ".join(
    f"draw roles p{at} {role}" for at, role in enumerate(["spy", "seer", "boss", "folk", "spy"], 1)
)


@pytest.mark.parametrize(
    ("players", "roles"),
    [
        (1, {"Seer": 1, "Boss": 1}),
        (2, {"Seer": 1, "Boss": 1}),
        (3, {"Seer": 1, "Folk": 1, "Boss": 1}),
        (5, {"Seer": 1, "Folk": 1, "Spy": 2, "Boss": 1}),
    ],
)
def test_the_rest_make_up_the_seats_and_no_count_is_below_0(players, roles):
    assert Scripted(ROLES, players=players).scene.roles == roles


@pytest.mark.parametrize(("count", "dealt"), [(998, 998), (1000, 999), ('"players * 3"', 6)])
def test_there_are_at_most_999_of_a_role(count, dealt):
    assert Scripted(f"[counters.a]\n[roles.spy]\ncount = {count}").scene.roles == {"Spy": dealt}


def test_the_rest_are_all_the_seats_that_no_other_role_takes():
    text = '[counters.a]\n[roles]\nfolk = { count = "rest" }\nspy = {}'
    assert Scripted(text, players=5).scene.roles == {"Folk": 4, "Spy": 1}


def test_each_role_is_drawn_in_seat_order_from_those_that_are_left():
    match = Scripted(ROLES, "draw roles p1 seer", players=5)
    cards = Option("folk", "Folk"), Option("spy", "Spy"), Option("boss", "Boss")
    assert GAME.owed_draw(match.state) == Draw("p2", "roles", "role", cards, (1, 2, 1))
    assert (match.told, match.seen) == (["[p1] Ann's role is Seer."], [("role", ("p1",), None)])
    assert (match.waiting, match.round) == ({}, 0)
    match.do("draw roles p2 spy")
    assert GAME.owed_draw(match.state).copies == (1, 1, 1)
    nothing = match.private("p3")
    assert (nothing.role, nothing.role_label, nothing.team, nothing.say) == (None, "", None, "")
    assert (nothing.sees, nothing.glimpses) == ({}, ())


def test_a_player_knows_their_role_and_sees_only_whom_it_sees():
    match = Scripted(ROLES, DEAL, players=5)
    assert match.told == ["The roles are dealt.", "[p5] Ed's role is Spy."]
    assert (match.round, match.hidden) == (1, [0, 1, 2, 3, 4])
    assert match.roles == {"p1": None, "p2": None, "p3": None, "p4": None, "p5": None}
    seer = match.private("p2")
    assert (seer.role, seer.role_label, seer.team) == ("seer", "Seer", "good")
    assert (seer.say, seer.sees) == ("Keep quiet.", {"p1": "Evil", "p3": "Boss", "p5": "Evil"})
    peeks = [match.private(seat).glimpses[0].option for seat in ("p1", "p2", "p4", "p5")]
    assert peeks == [
        Option("spy", "Spy", "Friend: Cy, Ed. Team: Evil."),
        Option("seer", "Seer", "Evil: Ann, Ed. Boss: Cy. Team: Good. Keep quiet."),
        Option("folk", "Folk", "You know nobody's role. Team: Good."),
        Option("spy", "Spy", "Friend: Ann, Cy. Team: Evil."),
    ]


@pytest.mark.parametrize(
    ("team", "winners", "names"),
    [("good", ["p2", "p4"], "Bob, Di"), ("evil", ["p1", "p3", "p5"], "Ann, Cy, Ed")],
)
def test_who_won_with_a_team_of_roles_is_secret_until_show_all(team, winners, names):
    match = Scripted(ROLES, f"{DEAL}; correct winner {team}", players=5)
    assert match.told == [f"Victory for {team.title()}!"]
    assert (match.winners, GAME.places(match.public)) == (None, {})
    match.do("show all")
    assert match.told[-2:] == ["Ed's role is Spy.", f"The win goes to {names}."]
    assert (match.winners, match.roles["p3"]) == (winners, "boss")


def test_show_all_names_no_winner_for_a_team_that_nobody_was_dealt():
    match = Scripted(ROLES, "draw roles p1 seer; correct winner evil; show all", players=1)
    assert (match.told, match.winners) == (["Ann's role is Seer."], [])
