"""Open ballots outlast a crash, and nothing else."""

import pytest

from companion.errors import StorageError
from companion.storage import ballots, durable
from companion.storage.ballots import BallotBox
from tests.storage.support import refuse

AYE, BOTH = {"p1": "Aye"}, {"p1": "Aye", "p2": "Nay"}


@pytest.fixture
def box(tmp_path, synced):
    box = BallotBox(tmp_path, 5)
    box.put("seed", AYE, 5)
    return box


def on_disk(data):
    return b"".join(path.read_bytes() for path in data.iterdir())


@pytest.mark.parametrize(("version", "kept"), [(3, {}), (4, AYE), (9, AYE)])
def test_a_vote_is_made_again_if_the_journal_has_lost_its_moves(box, tmp_path, version, kept):
    assert BallotBox(tmp_path, version).of("seed") == kept
    assert bool(on_disk(tmp_path)) == bool(kept)


@pytest.mark.parametrize("spoilt", [b"Axe", b'"', b"\xff"])
def test_a_spoilt_choice_is_never_counted(box, tmp_path, spoilt):
    (tmp_path / ballots.FILE_NAME).write_bytes(on_disk(tmp_path).replace(b"Aye", spoilt))
    assert not BallotBox(tmp_path, 5).of("seed") and not on_disk(tmp_path)


def test_a_choice_is_written_before_its_move_and_destroyed_after_the_count(box, tmp_path):
    box.put("other", {"p9": "Maybe"}, 5)
    with box.changing("seed", {"p2": "Nay"}, 6):
        assert BallotBox(tmp_path, 5).of("seed") == BOTH
    assert b"Aye" not in on_disk(tmp_path)
    with box.changing("seed", {}, 7):
        assert b"Nay" in on_disk(tmp_path)
    assert b"Nay" not in on_disk(tmp_path) and b"seed" not in on_disk(tmp_path)
    assert BallotBox(tmp_path, 7).of("other") == {"p9": "Maybe"}


def test_a_choice_whose_move_is_not_saved_is_destroyed(box, tmp_path):
    with pytest.raises(KeyError), box.changing("seed", BOTH, 6):
        raise KeyError
    assert box.of("seed") == AYE and b"Nay" not in on_disk(tmp_path)


def test_only_a_new_choice_needs_the_card(box, monkeypatch):
    monkeypatch.setattr(durable, "replacing", refuse)
    with box.changing("seed", AYE, 6):
        pass
    with pytest.raises(StorageError, match="Not saved"), box.changing("seed", BOTH, 7):
        pytest.fail("Its move must not be saved.")


def test_destroying_takes_any_draft_too_and_is_synced(box, tmp_path, synced):
    (tmp_path / f"{ballots.FILE_NAME}.draft").write_text("Aye")
    synced.clear()
    ballots.destroy(tmp_path)
    assert not on_disk(tmp_path) and tmp_path.stat().st_ino in synced
