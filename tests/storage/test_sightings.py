"""Which games in a backup hold a secret, and how a game is known again after a restore."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.storage import sightings
from companion.storage.journal import Journal, Row, as_json
from tests.storage.support import add_game, moved_event, opened_event
from tests.support.games import GAMES
from tests.support.rig import Rig
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD

SHELVED = as_json({"type": "Shelved", "first_secret": 0})


def with_secrets(store):
    with store.transaction() as saved:
        return sightings.games_with_secrets(saved, GAMES)


@pytest.mark.parametrize(
    ("then", "found"), [(moved_event(2), [2]), (moved_event(1), [1, 2]), (SHELVED, [1, 2])]
)
def test_a_game_that_cannot_be_replayed_is_secret_if_live_undone_or_shelved_so(store, then, found):
    add_game(store, 1)
    add_game(store, 2)
    store.append([Row(9, 1, 0, then)])
    assert with_secrets(store) == found


def test_a_choice_is_a_secret_until_it_is_revealed_and_again_if_it_was_withdrawn(rig):
    rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    assert not with_secrets(rig.opened.journal)
    rig.play(f"{rig.state.priority}=neither gandalf=3/0")
    assert with_secrets(rig.opened.journal) == [1]
    rig.take_back("gandalf")
    rig.play(HARMLESS_TURN)
    assert with_secrets(rig.opened.journal) == [1]


@pytest.mark.parametrize(
    "row", [("tokens", "id"), *(("settings", key) for key in ("code in use", "question ids"))]
)
def test_a_phone_is_given_nothing_that_lets_it_in(row):
    assert sightings.for_a_phone(row[0], (row[1], 1)) is None
    assert sightings.for_a_phone("library", (row[1], 1)) == (row[1], 1)


@pytest.mark.parametrize("text", ['{"type":"Noted","text":"seed"}', '"seed', None])
def test_only_an_opening_has_its_seed_replaced(text):
    row = (1, 2, 3, 4.0, opened_event(), "receipt")
    for table, kept in (("library", row), ("events", (*row[:4], text, "receipt"))):
        assert sightings.from_a_backup(table, kept) == kept
    *before, event, receipt = sightings.from_a_backup("events", row)
    stem, luck = json.loads(event)["setup"]["seed"].split("/")
    assert (*before, receipt, stem, len(luck)) == (1, 2, 3, 4.0, "receipt", "seed", 32)


@pytest.fixture(scope="module")
def revealed(tmp_path_factory):
    """Return a journal whose sealed choice has been revealed, and its file from before that."""
    with Rig(tmp_path_factory.mktemp("revealed")) as rig:
        rig.start("duel", f"{OWN_BOARD} saruman=1/2")
        with rig.opened.journal.transaction() as saved:
            earlier = "\n".join(saved.iterdump())
        rig.play("saruman=both gandalf=0/3 gandalf=both")
        yield rig.opened.journal, earlier


@pytest.mark.parametrize(("generations", "is_known"), [(0, True), (8, True), (9, False)])
def test_a_game_is_known_through_some_phones_backups(revealed, generations, is_known):
    here, earlier = revealed
    with closing(sqlite3.connect(":memory:")) as saved:
        saved.executescript(earlier)
        backup = Journal(saved)
        (row,) = backup.run("SELECT * FROM events WHERE event LIKE '%Opened%'")
        for _ in range(generations):
            row = sightings.from_a_backup("events", sightings.for_a_phone("events", row))
        backup.run("REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?)", row)
        sightings.carry_over_sightings(here, backup, GAMES)
        assert ("Exposed" in backup.last_event(1)[1]) == is_known
        assert backup.version() == here.version() + 1


def test_a_phones_seed_is_the_same_in_every_release():
    """Otherwise a game in an earlier backup would not be known again."""
    event = sightings.for_a_phone("events", (1, 2, 3, 4.0, opened_event(), None))[4]
    assert json.loads(event)["setup"]["seed"] == "19b25856e1c150ca834cffc8b59b23ad"
