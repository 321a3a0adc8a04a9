"""The witness's files, as a worn or full card leaves them."""

import sqlite3
from contextlib import closing

import pytest

from companion.storage import witness
from companion.storage.seal import Seal
from tests.storage.support import no_room


def commit(number, origin="here", text="x"):
    return witness.Commit(Seal(origin, number, 3, 0, {}, (0, 0)), [("notes", 1, (text,))])


def write(data, *commits):
    with closing(witness.Writer(data)) as writer:
        return [writer.append(each) for each in commits]


def numbers(data, after=0):
    return [each.seal.number for each in witness.since(data, "here", after)]


def names(paths):
    return [int(path.name.removeprefix("changes-")) for path in paths]


def test_a_file_is_carried_on_until_it_is_full_and_is_private(tmp_path, monkeypatch):
    (size,) = write(tmp_path, commit(1))
    monkeypatch.setattr(witness, "FILE_BYTES", 3 * size)
    assert write(tmp_path, *map(commit, range(2, 8))) == [size] * 6
    paths = witness.files(tmp_path)
    assert names(paths) == [1, 4, 7]
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o600}
    assert (numbers(tmp_path), numbers(tmp_path, 5)) == ([1, 2, 3, 4, 5, 6, 7], [6, 7])
    assert witness.last(tmp_path) == commit(7)
    assert [names(witness.spent(paths, each)) for each in (2, 3, 5, 6)] == [[], [1], [1], [1, 4]]


def test_a_commit_that_the_card_cuts_short_or_refuses_is_owned_up_to(tmp_path):
    with closing(witness.Writer(tmp_path)) as writer:
        with no_room():
            assert writer.append(commit(1)) == 0
        assert writer.append(commit(2))
    assert (names(witness.files(tmp_path)), numbers(tmp_path)) == ([1, 2], [2])
    assert write(tmp_path / "gone", commit(3)) == [0]


def test_harm_to_any_byte_loses_only_its_own_commit(tmp_path):
    size, *_ = write(tmp_path, commit(1), commit(2), commit(3))
    (path,) = witness.files(tmp_path)
    whole = path.read_bytes()
    for at in range(size):
        path.write_bytes(whole[: size + at] + b"\x07" + whole[size + at + 1 :])
        assert numbers(tmp_path) == [1, 3]
        path.write_bytes(whole[: 2 * size + at])
        assert numbers(tmp_path) == [1, 2]


def test_zeros_after_a_mark_are_no_commit(tmp_path):
    write(tmp_path, commit(1))
    (path,) = witness.files(tmp_path)
    path.write_bytes(path.read_bytes() + path.read_bytes()[:4] + bytes(40))
    assert numbers(tmp_path) == [1]


def test_a_commit_that_is_made_again_counts_once_and_another_files_not_at_all(tmp_path):
    write(tmp_path, commit(1, text="torn"), commit(1), commit(2, "elsewhere"))
    (tmp_path / "changes-0000000009").mkdir()  # which cannot be read
    assert list(witness.since(tmp_path, "here", 0)) == [commit(1)]
    assert witness.last(tmp_path) == commit(2, "elsewhere")


@pytest.mark.parametrize("key", ["", "PRIMARY KEY"])
def test_the_steps_make_the_same_rows_again(key):
    steps, both = [], [sqlite3.connect(":memory:") for _ in range(2)]
    for each in both:
        each.execute(f"CREATE TABLE notes (id INTEGER {key}, at REAL)")
    witness.watch(both[0], steps.append)
    both[0].executescript(
        "INSERT INTO notes VALUES (1, 1), (2, 2), (3, NULL); REPLACE INTO notes VALUES (1, 5);"
        "UPDATE notes SET at = 6 WHERE id = 2; DELETE FROM notes WHERE id = 3"
    )
    assert repr(steps[0]) == "('notes', 1, (1, 1.0))"
    assert steps[-1] == ("notes", -1, (3, None))
    witness.redo(both[1], witness.Commit(commit(1).seal, steps))
    first, second = (each.execute("SELECT * FROM notes ORDER BY 1, 2").fetchall() for each in both)
    assert first == second


def test_a_row_goes_by_its_key_though_an_earlier_change_to_it_is_lost():
    database = sqlite3.connect(":memory:")
    database.executescript("CREATE TABLE t (id PRIMARY KEY, at); INSERT INTO t VALUES (1, 'old')")
    witness.redo(database, witness.Commit(commit(1).seal, [("t", -1, (1, "newer"))]))
    assert not database.execute("SELECT * FROM t").fetchall()
