"""Backups whose checksums are right, and whose rows no release would have written."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.engine.chain import Chain
from companion.errors import MalformedError
from companion.storage.restores import restore
from tests.support.games import GAMES
from tests.support.programs import ROOT


@pytest.mark.parametrize(
    ("release", "change"),
    [
        ("0.1.0", "UPDATE games SET seed = x'ff'"),
        ("0.2.0", "UPDATE events SET version = 'all'"),
        ("0.2.0", f"UPDATE events SET version = {2**53 + 1}"),
        ("0.2.0", "UPDATE events SET event = NULL WHERE event LIKE '%\"Played\"%'"),
        ("0.2.0", "UPDATE events SET event = NULL WHERE event LIKE '%\"Opened\"%'"),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused(tmp_path, release, change):
    file = shutil.copy(ROOT / "tests/released" / release / "table.sqlite3", tmp_path / "sent")
    with closing(sqlite3.connect(file)) as saved, saved:
        assert saved.execute(change).rowcount
    with pytest.raises(MalformedError, match="use another"):
        restore(tmp_path / "data", file, GAMES)


def test_keeping_fewer_moves_than_none_keeps_none():
    assert list(Chain().plus("move").until(-1)) == []
