"""The changes that 0.1.0 stored, retold as events."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.storage import database, version_1

MOVE = {"entry": {"seat": "p1"}, "by": "dice", "story": [], "state": {"winner": None}}


def retold(*changes):
    """Return the kinds of a game's events, its row in the index, and the journal's version."""
    with closing(sqlite3.connect(":memory:")) as saved:
        database.create(saved, 1)
        saved.execute("INSERT INTO games VALUES (1, 'duel', '{}', 'seed')")
        for kind, keep, added, holders, note, winner in changes:
            row = kind, keep, json.dumps(added), holders, note, winner
            saved.execute("INSERT INTO changes VALUES (NULL, 1, ?, ?, ?, ?, ?, ?)", row)
        database.MIGRATIONS[1](saved)
        rows = saved.execute("SELECT version, event FROM events").fetchall()
        listed = saved.execute("SELECT winner, touched FROM games").fetchone()
    events = [json.loads(event) for _, event in rows[1:-1]]
    return [each.get("text", each["type"]) for each in events], listed, rows[-1][0]


@pytest.mark.parametrize(
    ("change", "kinds"),
    [
        (("seat", 0, [], '{"p1": "phone:a"}', "", None), ["Seated"]),
        (("new", 0, [], "{}", "", None), ["Prepared"]),
        (("switch", 0, [], "{}", "A note.", None), ["Flipped", "A note."]),
        (("answer", 0, [{}], "{}", "", None), [version_1.UNREADABLE]),
    ],
)
def test_a_change_with_no_play_leaves_a_game_untouched(change, kinds):
    assert retold(change) == (kinds, (None, 0), 1)


def test_a_change_moves_a_game_only_if_it_adds_or_takes_back():
    assert retold() == ([], (None, 0), 0)
    assert retold(
        ("answer", 0, [MOVE, MOVE], "{}", "", None),
        ("answer", 2, [MOVE], "{}", "", None),
        ("take back", 2, [], "{}", "", None),
        ("seat", 2, [], "{}", "", "p1"),
    ) == (["Played"] * 3, ("p1", 1), 4)
