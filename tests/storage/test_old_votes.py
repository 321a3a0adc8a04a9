"""Votes that 0.2.0 stored by seat.

That release played the games in `data/` at random: votes called and in steps, undone, redone and
cut short, with players going out. The last has a vote open, in which p1 and p3 have said Aye.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.storage import ballots, matches, old_votes
from companion.storage.restores import restore
from tests.games.tracker.test_votes import COUNCIL, asked, files_with_choices
from tests.support.games import GAMES
from tests.support.rig import Rig

DATA = Path(__file__).with_name("data")
PACKED = DATA / "votes-0.2.0.sqlite3.gz"
STORIES = json.loads((DATA / "votes-0.2.0.json").read_text())


def old_file(path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress(PACKED.read_bytes()))
    return path


def assert_every_game_goes_as_it_went(rig):
    for game_id, story in STORIES.items():
        match = matches.load(rig.opened.journal, int(game_id))
        assert list(match.story()) == story
        assert matches.replayed(match, GAMES)


def ballots_in(path):
    with closing(sqlite3.connect(path)) as saved:
        events = [json.loads(text) for (text,) in saved.execute("SELECT event FROM events") if text]
    entries = [move["deed"]["entry"] for event in events for move in event.get("added", ())]
    return [(each["seat"], each["answer"]) for each in entries if each.get("ask") == "pick"]


def test_an_upgrade_keeps_every_total_and_the_open_vote_and_loses_the_voters(tmp_path):
    old_file(tmp_path / "table.sqlite3")
    with Rig(tmp_path) as rig:
        assert_every_game_goes_as_it_went(rig)
        assert files_with_choices(tmp_path) == {ballots.FILE_NAME, "backup-v2.sqlite3"}
        rig.play("p2=Nay")
        assert rig.state.revealed.totals == {"Aye": 2, "Nay": 1}
        for game_id in STORIES:  # some were shelved with a vote open
            rig.resume(int(game_id))
            if not rig.state.winner:
                rig.correct("winner", "p1")
        assert files_with_choices(tmp_path) == {"backup-v2.sqlite3"}


@pytest.mark.parametrize("cleaned", [False, True])
def test_an_old_backup_loses_its_voters_and_its_open_vote_is_made_again(tmp_path, cleaned):
    backup = old_file(tmp_path / "old")
    if cleaned:
        with closing(sqlite3.connect(backup)) as saved, saved:
            old_votes.forget_voters(saved)
    restore(tmp_path / "data", backup, GAMES)
    with Rig(tmp_path / "data") as rig:
        assert_every_game_goes_as_it_went(rig)
        assert asked(rig) == ["p1", "p2", "p3"]
        assert not files_with_choices(rig.folder)


def test_a_file_that_stays_at_version_2_is_the_same_whoever_chose_what(tmp_path):
    one, other = old_file(tmp_path / "one"), old_file(tmp_path / "other")
    with closing(sqlite3.connect(other)) as saved, saved:  # every ballot, but no total
        saved.execute(
            """UPDATE events SET event = replace(event, '"answer":"Aye"', '"answer":"Nay"')"""
        )
    assert ballots_in(one) != ballots_in(other)
    for path in (one, other):
        with closing(sqlite3.connect(path)) as saved, saved:
            old_votes.forget_voters(saved)
    assert ballots_in(one) == ballots_in(other)


def test_the_copies_that_an_upgrade_leaves_lose_their_voters_too(tmp_path):
    data, cleaned = tmp_path / "data", old_file(tmp_path / "cleaned")
    for name in ("table", "copy-1", "before-restore-1"):
        voters = ballots_in(old_file(data / f"{name}.sqlite3"))
    with closing(sqlite3.connect(cleaned)) as saved, saved:
        old_votes.forget_voters(saved)
    with Rig(data):
        assert "copy-1.sqlite3" not in files_with_choices(data)
        for name in ("backup-v2", "before-restore-1"):
            assert ballots_in(data / f"{name}.sqlite3") == ballots_in(cleaned) != voters


def test_a_damaged_file_that_cannot_be_cleaned_is_listed_for_deleting(tmp_path):
    old_file(tmp_path / "table.sqlite3")
    spoilt = old_file(tmp_path / "damaged-1.sqlite3")
    spoilt.write_bytes(bytes(4096) + spoilt.read_bytes()[4096:])
    with Rig(tmp_path) as rig:
        assert "Delete it on the Box page" in rig.table.view().notice.text
    assert (tmp_path / "uncleaned-1.sqlite3").exists()


def test_a_held_ballot_is_dropped_and_any_other_held_pick_stays():
    picks = {"bid": {"fields": {"n": [0, 3]}}, "vote": COUNCIL["picks"]["vote"]}
    bid, ballot = (
        {"deed": {"entry": {"seat": "p1", "ask": "pick", "answer": answer}}, "stake": stake}
        for stake, answer in enumerate((2, "Aye"))
    )
    event = {"type": "Reworked", "keep": 0, "added": [], "held": {"moves": [bid, ballot]}}
    old_votes.Recount({"picks": picks}).rewrite(event, [])
    assert event["held"]["moves"] == [bid]
