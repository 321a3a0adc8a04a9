"""Each turn that a vote could take in 0.2.0, in events cut down to what a recount reads."""

import copy
import json
import sqlite3
from contextlib import closing

import pytest

from companion.storage import database, old_votes
from companion.storage.journal import Journal, Row

PICKS = {
    "bid": {"fields": {"n": [0, 3]}},
    "Our vote": {"reveal": "totals", "fields": {"side": ["Aye", "Nay"]}},
}
STEPS = [{"name": "Talk"}, {"name": "Vote", "pick": "our_vote"}, {"name": "Bid", "pick": "bid"}]
RULES = {"picks": PICKS, "steps": STEPS}
TOLD = "Our vote revealed. So much."


def move(entry, story=(), out=(), step="Vote", totals=None, **more):
    revealed = totals and {"pick": "Our vote", "totals": totals}
    facts = {"out": list(out), "step": step, "revealed": revealed}
    told = [*story, TOLD] if totals else list(story)
    return {"deed": {"entry": entry, "by": "Ann"}, "story": told, "facts": facts, **more}


def pick(seat, answer="Aye", **more):
    return move({"seat": seat, "ask": "pick", "answer": answer}, **more)


def add(seat="p1", **more):
    return move({"add": f"players.{seat}.lives"}, **more)


CALL = move({"call": "our-vote"})


def feed(recount, keep, *moves):
    """Return the event that keeps so many moves and adds these, as it is stored now."""
    event = {"keep": keep, "added": copy.deepcopy(list(moves))}
    recount.rewrite(event, [each.pop("facts") for each in event["added"]])
    return event


def in_short(event):
    entries = [each["deed"]["entry"] for each in event["added"]]
    return event["keep"], [each.get("type") or next(iter(each)) for each in entries]


@pytest.fixture
def recount():
    return old_votes.Recount(RULES)


def test_ballots_lose_their_choices_and_then_give_way_to_their_count(recount):
    assert in_short(feed(recount, 0, CALL, pick("p2"))) == (0, ["call", "Balloted"])
    assert in_short(feed(recount, 1, pick("p2", "Nay"))) == (1, ["Balloted"])
    assert in_short(feed(recount, 2, add(), add())) == (2, ["add", "add"])
    assert (recount.open_ballots, recount.uncounted_from) == ({"p2": "Nay"}, 1)
    assert recount.dealt == {1: "Aye"}
    counted = feed(recount, 4, pick("p1", "Nay", totals={"Aye": 0, "Nay": 2}))
    assert in_short(counted) == (1, ["add", "add", "Voted"])
    assert counted["added"][-1]["deed"] == {
        "entry": {"type": "Voted", "voted": ["p1", "p2"], "totals": {"Aye": 0, "Nay": 2}},
        "by": "Ann",
    }
    assert (recount.open_ballots, recount.uncounted_from) == ({}, 5)
    assert in_short(feed(recount, 5, add())) == (4, ["add"])
    for old, new in ((0, 0), (4, 3), (5, 4), (6, None)):
        recount.rewrite(shelved := {"first_secret": old}, [])
        assert shelved == {"first_secret": new}
    assert in_short(feed(recount, 4)) == (1, ["Balloted", "add", "add"])


def test_a_count_follows_the_move_that_put_out_the_last_who_had_not_voted(recount):
    last = add("p3", story=["Out."], out=["p3"], totals={"Aye": 2}, digest="after the count")
    _, _, cause, count = feed(recount, 0, CALL, pick("p1"), pick("p2"), add(), last)["added"]
    assert (cause["story"], cause["digest"], cause["deed"]) == (["Out."], "", last["deed"])
    assert (count["story"], count["digest"]) == ([TOLD], "after the count")
    assert count["deed"]["joined"] is True and count["deed"]["entry"]["voted"] == ["p1", "p2"]


def test_words_that_only_look_like_a_reveal_count_nothing(recount):
    moves = pick("p1"), add("p3", out=["p3"]), add(story=[TOLD], out=["p3"], totals={"Aye": 1})
    assert in_short(feed(recount, 0, CALL, *moves))[1] == ["call", "Balloted", "add", "add"]


@pytest.mark.parametrize(
    ("before", "last", "voted"),
    [
        (["p1"], pick("p4", out=["p2"], totals={"Aye": 1, "Nay": 2}), "p2 p3 p4"),
        ([], pick("p4", out=["p2"], totals={"Aye": 1, "Nay": 2}), "p1 p3 p4"),
        (["p1"], add("p4", out=["p2", "p4"], totals={"Aye": 1, "Nay": 1}), "p1 p3"),
        ([], add("p2", out=["p1", "p2"], totals={"Aye": 1, "Nay": 1}), "p1 p3"),
    ],
)
def test_a_steps_voters_are_those_who_were_in_and_are_dealt_its_totals(
    recount, before, last, voted
):
    moves = [pick("p1", "Nay"), pick("p2", "Nay"), pick("p3", "Nay", out=before), last]
    assert feed(recount, 0, *moves)["added"][-1]["deed"]["entry"]["voted"] == voted.split()
    dealt = {f"p{at + 1}": answer for at, answer in recount.dealt.items()}
    assert dealt == {seat: "Nay" if seat in voted.split()[1:] else "Aye" for seat in dealt}


@pytest.mark.parametrize(
    ("steps", "earlier", "is_a_vote"),
    [
        (STEPS, [], True),
        (STEPS[::-1], [], False),
        (STEPS[::-1], [add(step="Bid"), add(step="Vote")], True),
        (STEPS, [add(step="Vote"), add(step="Bid")], False),
        (STEPS, [move({"call": "bid"})], False),
    ],
)
def test_only_a_votes_open_answers_are_taken_out(steps, earlier, is_a_vote):
    recount = old_votes.Recount({"picks": PICKS, "steps": steps})
    event = feed(recount, 0, *earlier, pick("p1"))
    assert ("Aye" in json.dumps(event)) != is_a_vote == bool(recount.open_ballots)


def test_a_vote_that_the_games_end_cut_short_is_gone_and_its_story_is_not(recount):
    moves = pick("p1", story=["Round 1."]), pick("p2"), add(story=["Won."], winner="p1")
    (won,) = feed(recount, 0, *moves)["added"]
    assert won["story"] == ["Round 1.", "Won."] and not recount.open_ballots


def cleaned(*events):
    opened = {"setup": {"game": "tracker", "rules": RULES}}
    with closing(sqlite3.connect(":memory:")) as saved:
        database.create(saved, 2)
        saved.execute("INSERT INTO games (id, game, title, touched) VALUES (1, 'tracker', '', 1)")
        rows = [Row(5, 1, at, json.dumps(each)) for at, each in enumerate((opened, *events))]
        Journal(saved).append(rows)
        old_votes.forget_voters(saved)
        return [json.loads(text) | {"at": at} for _, at, text in Journal(saved).events(1)][1:]


def test_a_file_for_going_back_has_its_votes_dealt_afresh_and_an_open_one_cut():
    counted = [pick("p1", "Nay"), pick("p2", "Aye", totals={"Aye": 1, "Nay": 1})]
    held = {"moves": [pick("p3", "Nay", stake=1)]}
    first, second, _, cut = cleaned(
        {"keep": 0, "added": counted},
        {"keep": 2, "added": [pick("p1", "Nay"), add()], "held": held},
        {"type": "Flipped"},
    )
    answers = [each["deed"]["entry"].get("answer") for each in first["added"] + second["added"]]
    assert (answers, second["held"]) == (["Aye", "Nay", "Aye", None], {"moves": []})
    assert cut == {"type": "Cut", "keep": 2, "added": [add()], "at": 3}


def test_a_game_in_which_nobody_has_voted_is_left_as_it_is():
    assert cleaned({"keep": 0, "added": [add()]}) == [{"keep": 0, "added": [add()], "at": 1}]


@pytest.mark.parametrize("game", ["tracker", "duel"])
def test_a_game_that_can_have_no_votes_is_not_recounted(game):
    assert old_votes.recount_for(json.dumps({"setup": {"game": game, "rules": {}}})) is None


def test_totals_that_no_guess_at_the_voters_fits_still_lose_their_choices(recount):
    feed(recount, 0, pick("p1", "Nay"), pick("p2", "Nay", totals={"Nay": 1}))
    assert recount.dealt == {0: "Nay", 1: "Aye"}
