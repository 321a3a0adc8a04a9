"""What the server writes of sums, teams and actions, and the guard on a tap that comes late."""

import random
import re
from contextlib import suppress

import pytest

from companion.errors import IllegalError
from tests.games.tracker.inventor import invent, with_sums
from tests.games.tracker.library import scenes, sums_scenes
from tests.games.tracker.library.test_pages import Tags
from tests.games.tracker.test_random_screens import play_on


def why(web, about):
    return web.get(f"/why?about={about}").json["lines"]


def test_any_sum_can_be_asked_why_and_none_is_sent_unasked(web):
    sums_scenes.border_war(web)
    might = "Might: power + regions = 1, as power is 0, regions is 1"
    assert why(web, "players.p1.might") == [might]
    assert why(web, "p1")[0].startswith("Player 1 scores 3: coins + 2 * regions = 3")
    assert why(web, "p1")[1:] == [might]
    assert "Player 1: dial + cards = 7, as dial is 3, cards is 4" in why(web, "reveal")
    assert "has gone" in why(web, "players.p9.might")[0]
    assert "power + regions" not in web.get("/", "p1").text


def test_a_reveal_shows_who_won_and_what_it_cost(web):
    sums_scenes.border_war(web)
    won, lost = re.findall(r'<li class="card.*?</li>', web.get("/table").text, re.DOTALL)
    assert "Highest, with 7" in won and "Power: 3 to 0" in won and "Regions: 0 to 1" in won
    assert "Comes to 3" in lost and "Power: 3 to 2" in lost and "Highest" not in lost


def test_teams_stand_together_and_ones_own_team_is_at_hand(web):
    sums_scenes.ten_in_teams(web)
    seats = re.findall(r'<li class="(p\d+)', web.get("/table").text)
    assert " ".join(seats) == "p1 p3 p5 p7 p2 p4 p6 p8 p9 p10"
    assert re.findall(r'id="side-([\w-]+)"', web.get("/", "p4").text)[:2] == ["p4", "team-south"]


def test_a_scoreboard_says_what_it_leaves_out(web):
    counters = {f"c{n:02}": {} for n in range(12)} | {"hurt": {"each": "rival"}}
    scenes.start(web, "tracker", rules={"title": "Many", "players": 2, "counters": counters})
    page = web.get("/table").text
    assert "and 3 more counters" in page and "0 from rivals" in page


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("add", {"path": "players.p1.coins", "by": 1, "burst": True}),
        ("call", {"pick": "combat", "seats": ["p1", "p2"]}),
        ("enter", {"do": "bolster", "for": "p1"}),
    ],
)
def test_a_tap_that_was_made_in_the_game_before_does_not_count(web, route, body):
    for _ in range(2):
        sums_scenes.border_war(web)
    before = web.view()["version"]
    assert web.post(f"/api/{route}", body | {"was": 1}, "p1").status_code == 409
    assert web.view()["version"] == before
    web.ok(route, body | {"was": 2}, "p1")


@pytest.mark.parametrize("seed", range(6))
def test_the_pages_of_a_random_file_are_drawn_from_its_start_to_its_end(web, rig, seed):
    rng = random.Random(seed)
    rig.start("tracker", rules=with_sums(rng, invent(rng, seed == 1)), seated=False)
    web.join("table")
    for turn in range(40):
        for seat in (seat.id for seat in rig.table.view().seats if not seat.holder):
            rig.sit(rig.phone(seat), [seat])
        if turn == 39 and rig.state.round and not rig.state.winner:
            rig.correct("winner", rig.state.scene.verdicts[-1].value)
        if not rig.state.winner:
            with suppress(IllegalError):  # as a vote for one player is
                play_on(rig, rng)
        if turn % 8 == 7:
            page = web.get("/", "table")
            assert page.status_code == 200
            Tags().feed(page.text)
            for about in re.findall(r'data-why="([\w.-]+)"', page.text)[:3]:
                assert "has gone" not in why(web, about)[0], about


def test_nobody_is_marked_as_leading_on_a_bare_score_pad(web):
    scenes.start(web, "categories", players=3)
    assert "Leads:" not in web.get("/table").text
    scenes.start(web, "wargame")
    assert "Leads:" in web.get("/table").text


def test_a_counter_has_no_larger_step_that_would_cross_its_whole_range(web):
    scenes.start(web, "hidden-roles", players=5)
    assert 'class="jump"' not in web.get("/", "p1").text
    scenes.start(web, "life", players=2)
    assert 'class="jump"' in web.get("/", "p1").text


def test_undo_names_a_flag_as_turned_on_and_not_as_added_to(web):
    scenes.start(web, "life", players=2)
    scenes.add(web, "players.p2.monarch=1")
    assert "Monarch turned on" in web.get("/", "table").text.partition("/api/undo")[2][:1000]
