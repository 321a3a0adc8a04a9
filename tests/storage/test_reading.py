"""Reading games, the index, the library and the reports back from a journal."""

import pytest
from msgspec.structs import replace

from companion.engine import votes
from companion.engine.events import Opened
from companion.engine.match import begun
from companion.errors import MissingError, StorageError
from companion.games.tracker.commands import Call
from companion.storage import index, journal, library, matches, reports
from companion.storage.index import Listing
from companion.storage.journal import Row, as_json
from companion.storage.library import Saved
from tests.games.tracker.test_votes import COUNCIL
from tests.storage.support import add_game, moved_event, opened_event
from tests.support.games import GAMES

LISTING = Listing(1, "duel", "Duel", None, {}, None, 0, True)


def test_an_empty_journal_starts_from_nothing(store):
    assert (store.version(), store.last_event(1), index.next_id(store)) == (0, (0, ""), 1)
    assert (matches.revision(store, 1), matches.is_recounted(store, 1)) == (0, False)


def test_a_long_game_is_read_a_few_events_at_a_time(store, monkeypatch):
    monkeypatch.setattr(journal, "AT_ONCE", 2)
    add_game(store, 1, moves=4)
    pauses = []
    assert len(matches.load(store, 1, lambda: pauses.append(1)).moves) == 4
    assert len(pauses) == matches.revision(store, 1) == 5


@pytest.mark.parametrize("game_id", [-(2**70), 0, 2, 2**63])
def test_no_id_is_too_wild_to_look_for(store, game_id):
    add_game(store, 1, moves=0)
    with pytest.raises(MissingError):
        matches.load(store, game_id)
    assert matches.revision(store, game_id) == 0
    assert len(index.page(store, game_id, untouched_too=True)) == (game_id > 1)


def test_an_unknown_entry_is_damage(store):
    add_game(store, 1, moves=0)
    store.append([Row(2, 1, 0, moved_event(0).replace("Answered", "Unheard of"))])
    with pytest.raises(StorageError, match="damaged"):
        matches.load(store, 1)


def test_an_account_lasts_until_the_next_move(store):
    add_game(store, 1)
    account = as_json({"type": "Recounted", "moves": 2, "account": ""})
    for event, is_recounted in ((account, True), (opened_event(), True), (moved_event(2), False)):
        store.append([Row(9, 1, 0, event)])
        assert matches.is_recounted(store, 1) is is_recounted


@pytest.mark.parametrize(("published", "first"), [(0, 0), (1, 1), (2, None)])
def test_any_unpublished_move_that_the_rules_cannot_follow_may_be_secret(store, published, first):
    add_game(store, 1)
    assert (
        matches.first_secret(replace(matches.load(store, 1), published=published), GAMES) == first
    )


def test_the_index_is_read_by_the_page_and_by_whole_names(store):
    with store.transaction():
        for game_id in range(1, 54):
            people = {"p1": "Ann" if game_id == 2 else "Anna"}
            index.save(store, replace(LISTING, id=game_id, people=people, touched=game_id < 53))
    ids = [each.id for each in index.page(store, None, untouched_too=False)]
    assert ids == list(range(52, 2, -1))
    assert [each.id for each in index.page(store, 3, untouched_too=False)] == [2, 1]
    assert index.page(store, None, untouched_too=True)[0].id == 53
    ann = [replace(LISTING, id=2, people={"p1": "Ann"})]
    assert index.page(store, None, False, "Ann") == index.with_person(store, "Ann") == ann
    assert (index.next_id(store), library.titles_played(store)) == (54, ["Duel"])


def test_a_document_keeps_its_text_from_before_the_latest_edit(store):
    saved = Saved("tracker", "ours", "Ours", "")
    for text in ("first", "second", "second"):
        library.save(store, saved, text)
    assert library.texts(store, saved) == ("second", "first")
    assert library.listed(store, "tracker") == [("tracker", "ours", "Ours", "", 1, False)]


def test_only_the_latest_reports_are_kept(store):
    for report in "abcdef":
        reports.add(store, report)
    assert (reports.latest(store), reports.unread(store)) == (list("fedcb"), list("bcdef"))


def test_the_largest_id_is_still_found(store):
    add_game(store, 2**63 - 1, moves=0)
    assert matches.revision(store, 2**63 - 1) == 1


def test_stored_moves_get_back_only_the_ballots_of_their_own_vote(rig):
    def made_again(moves):
        empty = begun(1, Opened(rig.inside.match.setup))
        return matches.restored(rig.inside.play, empty, moves)

    rig.start("tracker", rules=COUNCIL)
    rig.do(Call("vote", ("p1", "p2", "p3")))
    rig.play("p1=Aye")
    first, ballots = rig.inside.match.moves, {"p1": "Aye"}
    assert votes.open_ballots(matches.replayed(rig.inside.match, GAMES, ballots)) == ballots
    assert votes.open_ballots(made_again(first)) == ballots
    assert not made_again(first.until(0).extended([first[-1], *first])).moves
    rig.play("p2=Aye p3=Aye")
    rig.do(Call("vote", ("p1", "p2", "p3")))
    rig.play("p1=Nay")
    assert not votes.open_ballots(made_again(first))
