import json
import sqlite3
import tomllib

import pytest

from companion.engine.format_1 import with_old_meaning
from companion.games.tracker.documents.files import read_tracker
from companion.storage import old_trackers, version_2
from companion.storage.migrations import MIGRATIONS

OLD = """title = "Debts" # ours
score = ["gold", "-debt"]

[counters.gold] # coins
MAX = 20

[counters.debt]

[counters.dealt]
carry = { every = 2, to = "debt" }

[[steps]]
name = "Go"

[[steps]]
name = "Pass"
rotate = true
"""
NEW = (
    OLD.replace("-debt", "debt")
    .replace("# coins", "# coins\nmin = 0")
    .replace("[counters.debt]", "[counters.debt]\nmin = 0\nmax = 999")
    .replace("true", '"seats"')
)


def test_saved_and_packed_trackers_show_their_old_meaning_in_their_own_lines():
    database = sqlite3.connect(":memory:")
    for step in MIGRATIONS[:2]:
        step(database)
    for kind in ("tracker", "packed"):
        database.execute(
            "INSERT INTO library VALUES (?, 'a', '', '', 1, 0, ?, ?)", (kind, OLD, OLD)
        )
    MIGRATIONS[2](database)
    assert database.execute("SELECT text, earlier FROM library").fetchall() == [(NEW, NEW)] * 2
    database.close()


@pytest.mark.parametrize(
    "text",
    [
        'title = "T" # ours\nscore = "-1 x"\ncounters = { "-1 x" = {}, y.also."-1x" = 2 }',
        'title = "T" # ours\ncounters.a = { start = "-ask", max = "-start" }\ncounters.b.jump = 2',
    ],
)
def test_any_other_layout_is_written_afresh_and_passes_as_new(text):
    new = old_trackers.rewritten(text)
    assert new.startswith("# ours\n") and tomllib.loads(new) == with_old_meaning(
        tomllib.loads(text)
    )
    rules = read_tracker(new.encode())
    assert all(map(rules.counter_scored, rules.scored))
    assert all(each.max in (999, "start") for each in rules.counters.values())


def test_a_stored_game_and_its_armies_keep_their_old_meaning():
    old, new = tomllib.loads(OLD), tomllib.loads(NEW)
    opened = {"type": "Opened", "setup": {"game": "tracker", "rules": old}}
    assert json.loads(version_2.converted(json.dumps(opened), {}))["setup"]["rules"] == new
    equipped = {"type": "Equipped", "rules": old}
    assert json.loads(version_2.converted(json.dumps(equipped), {}))["rules"] == new


def test_a_name_that_needs_no_change_keeps_its_own_quotes():
    def in_single_quotes(text):
        return text.replace('["gold",', "['gold',")

    assert old_trackers.rewritten(in_single_quotes(OLD)) == in_single_quotes(NEW)


def test_only_the_scores_own_line_is_renamed_and_a_spoilt_text_is_left():
    def with_a_namesake(text):
        return text.replace('name = "Go"', 'name = "-debt"')

    assert old_trackers.rewritten(with_a_namesake(OLD)) == with_a_namesake(NEW)
    assert [old_trackers.rewritten(text) for text in ("", "[oops")] == ["", "[oops"]


def test_a_text_that_is_written_afresh_keeps_its_lists_and_its_letters():
    text = 'sides = ["Łucja", "Bo"]\ncounters.a.jump = 2\nsteps = [{ name = "Go" }]'
    new = old_trackers.rewritten(text)
    assert new.startswith('sides = ["Łucja", "Bo"]\n')
    assert new.endswith('\n[[steps]]\nname = "Go"\n')
