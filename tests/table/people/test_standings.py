"""Careers, leagues and History's list."""

import json

from msgspec.structs import replace

from companion.engine.events import Summary
from companion.games.tracker.commands import Add
from companion.storage.index import Listing
from companion.table.history import Career, Form, League, Listed, Part, careers
from companion.table.people import NameSeat
from companion.table.shelf import Shelve
from companion.text.messages import seat_name
from tests.table.support import GOLD, SEALED, TURN, win


def decided(names, *victors, **more):
    people = dict(zip("abcd", names.split(), strict=False))
    summary = Summary(victors=victors, **more)
    return Listing(1, "any", "Any", "somebody", people, None, 0, True, summary)


def test_careers_rank_by_wins_then_by_fewer_games_and_two_seats_are_one_game():
    games = [decided("Cy Cy Ben", "a", "b"), decided("Ben Di Al", "b"), decided("Cy Ben", "a")]
    found = careers([*games, decided("Ed", "b", computers={"b": "easy"})])
    assert [(name, each.won, each.played) for name, each in found.items()] == [
        ("Cy", 2, 2),
        ("Di", 1, 1),
        ("Al", 0, 1),
        ("Ed", 0, 1),
        ("Ben", 0, 3),
    ]
    assert found["Ben"].rivals == [("Cy", 0, 2), ("Di", 0, 1)]
    assert found["Di"].rivals == [("Al", 1, 0), ("Ben", 1, 0)]
    assert found["Ed"].rivals == [("Computer (easy)", 0, 1)]


def test_rivals_rank_by_wins_and_losses_together():
    career = Career()
    career.beat.update(Zed=2, Al=3)
    career.lost_to.update(Zed=2)
    assert career.rivals == [("Zed", 2, 2), ("Al", 3, 0)]


def test_a_league_counts_a_person_once_a_game_but_every_score_of_theirs():
    league = League("Any")
    league.count(decided("Ann Ben", "b"), "")
    assert not league.has_scores
    marks = {"scores": {"a": 9, "b": 4, "c": 1}, "places": {"a": 1, "b": 2, "c": 3}}
    league.count(decided("Ann Ann Ben Cy", "a", **marks), "")
    assert (league.played, league.has_scores) == (2, True)
    assert league.ranking == [
        ("Ann", Form(2, 1, [9, 4], [1, 2])),
        ("Ben", Form(2, 1, [1], [3])),
        ("Cy", Form(1, 0)),
    ]
    means = [(form.mean_score, form.mean_place) for _, form in league.ranking]
    assert means == [(6.5, 1.5), (1, 3), (0, 0)]


def test_a_league_ranks_by_wins_then_places_then_fewer_games():
    forms = {"a": Form(2), "b": Form(1), "c": Form(9, 0, [], [3]), "d": Form(9, 0, [], [2])}
    ranking = League("Any", 9, forms | {"e": Form(9, 1), "f": Form(9, 2)}).ranking
    assert [name for name, _ in ranking] == list("fedcba")


def test_a_listed_game_tells_its_cast_its_ranking_and_what_programs_get():
    sides = {f"p{n}": seat_name(f"p{n}", f"Player {n}", numbered=True) for n in (1, 2, 3)}
    summary = Summary(
        sides, {"p3": "easy"}, False, "Done.", ("p2",), ("Short",), {"p2": 8}, {"p1": 2, "p2": 1}
    )
    game = Listed(4, "any", "red", "finished", "Any", {"p2": "Ann"}, None, 5, summary)
    assert game.ranking == [
        Part("Player 3", "Computer (easy)", False, "Player 3", None, None),
        Part("Player 2", "Ann", True, "Ann", 8, 1),
        Part("Player 1", "", False, "Player 1", None, 2),
    ]
    assert (game.result, game.house_rules) == ("Done.", ("Short",))
    assert (game.for_the_api["winners"], game.for_the_api["scores"]) == (("p2",), {"p2": 8})
    bare = replace(game, summary=Summary())
    assert (bare.result, replace(bare, winner=None).result) == ("Red won", "")
    assert (
        " ".join(bare.for_the_api) == "id game winner status title people started seconds winners"
    )


def test_history_lists_every_game_but_counts_only_the_decided_ones_with_names(rig):
    for title, name, is_won in [("A", "Ann", 1), ("B", "Ann", 1), ("A", "Ben", 1), ("A", "Cy", 0)]:
        rig.start("tracker", rules=GOLD | {"title": title}, seated=False)
        rig.do(NameSeat("p1", name))
        rig.do(Add("players.p1.gold", 3))
        if is_won:
            rig.correct("winner", "p1")
    rig.start("duel", "table=own", seated=False)
    win(rig)
    rig.start("duel", rules={"wounds": 7}, seated=False)
    rig.resume(2)
    history = rig.table.history
    statuses = ["shelved", "finished", "shelved", "finished", "current", "finished"]
    assert [game.status for game in history.games()] == statuses
    assert [game.id for game in history.played()] == [1, 2, 3, 4, 5]
    assert [(each.title, each.played) for each in history.leagues()] == [("A", 2), ("B", 1)]
    assert list(history.careers()) == ["Ann", "Ben"]
    assert history.games()[-1].summary.scores == {"p1": 3, "p2": 0}
    assert history.games()[-1].summary.places == {"p1": 1, "p2": 2}
    assert history.games()[2].summary.scores == history.games()[2].summary.places == {}
    assert (history.rules(6)[1].wounds, history.games()[0].house_rules != ()) == (7, True)


def test_a_record_stops_before_its_first_secret_on_the_table_or_off_it(rig):
    history = rig.table.history
    rig.start("duel", SEALED)
    for _ in range(2):
        assert len(json.loads(history.record(1))["entries"]) == 2
        assert not history.told(1).has_whole_record
        assert "2/1" not in str(history.told(1))
        rig.start("duel", TURN)
    rig.do(Shelve())
    assert len(json.loads(history.record(2))["entries"]) == 8
    assert history.told(2).has_whole_record and history.told(2).plots
