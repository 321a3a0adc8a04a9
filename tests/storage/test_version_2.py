"""The sentences that 0.2.0 stored, once they have become messages."""

import json
import shutil
import sqlite3
import struct
import zlib
from contextlib import closing

import pytest

from companion.engine.digests import digest
from companion.engine.match import Undone
from companion.engine.past import labels
from companion.errors import StorageError
from companion.storage import (
    backups,
    database,
    folder,
    index,
    matches,
    old_trackers,
    old_votes,
    opening,
    recovery,
    reports,
    restores,
    roll,
    salvage,
    seal,
    soundness,
    version_2,
)
from companion.storage.journal import Journal, Row
from companion.storage.store import Store
from companion.text.messages import Reader
from tests.storage.support import execute, refuse
from tests.support.programs import ROOT
from tests.support.rig import GAMES, Rig

RELEASE = ROOT / "tests/released/0.2.0"
GOLD_RUSH = 3  # its one tracker game
ANN = Reader({"p1": "Ann", "p2": "Bo"})


@pytest.fixture
def data(tmp_path):
    """Return a data folder as 0.2.0 left it, with its roll."""
    shutil.copyfile(RELEASE / database.FILE_NAME, tmp_path / database.FILE_NAME)
    with closing(database.look(tmp_path / database.FILE_NAME)) as saved:
        lines = b""
        for event in saved.execute("SELECT * FROM events"):
            line = event[2] or 0, seal.checksum(event)
            lines += struct.pack("<III", *line, zlib.crc32(struct.pack("<QII", event[0], *line)))
    (tmp_path / roll.FILE_NAME).write_bytes(lines)
    return tmp_path


def assert_ann_is_named(data):
    with closing(opening.sound_store(data, quickly=False)) as store:
        match = matches.load(store, GOLD_RUSH)
        (listing,) = [each for each in index.page(store, None, False) if each.id == GOLD_RUSH]
    assert list(match.story())[::2] == ["The table: Player 1's Gold 5 +3 = 8.", "Player 1 wins!"]
    assert ANN.read(list(match.story())[::2]) == ["The table: Ann's Gold 5 +3 = 8.", "Ann wins!"]
    assert ANN.read(listing.summary) == ANN.read(match.summary)
    assert ANN.read(listing.summary.sides) == {"p1": "Ann", "p2": "Bo"}
    assert (listing.title, ANN.say(listing.summary.result)) == ("Gold rush", "Ann wins!")


def mend(data):
    recovery.mend(data, GAMES)
    with closing(Store(data)) as store:
        return reports.latest(store)[0]


def test_an_upgraded_folder_names_its_people(data):
    assert soundness.of_folder(data)
    assert_ann_is_named(data)
    with closing(Store(data)) as store:
        store.append([Row(store.version())])
    assert soundness.of_folder(data)


def test_a_restored_backup_names_its_people(tmp_path):
    restores.restore(tmp_path, RELEASE / "games.backup", GAMES)
    assert_ann_is_named(tmp_path)


def test_the_old_roll_still_notices_a_changed_event(data):
    with closing(sqlite3.connect(data / database.FILE_NAME)) as saved, saved:
        saved.execute("UPDATE events SET event = replace(event, '5 +3', '5 +4')")
    assert not soundness.of_folder(data)
    assert "Game 3 (Gold rush) stops after 0 entries" in mend(data)


@pytest.mark.parametrize("migrates", [True, False])
def test_a_folder_that_is_mended_before_its_upgrade_loses_no_play(data, migrates):
    if not migrates:
        with closing(sqlite3.connect(data / database.FILE_NAME)) as saved:
            saved.execute("DROP TABLE games")
    assert "No play was lost." in mend(data)
    assert_ann_is_named(data)


def test_an_old_folder_is_mended_from_its_spare_copy(data):
    (data / database.FILE_NAME).rename(data / "copy-1.sqlite3")
    assert "No play was lost." in mend(data)
    assert_ann_is_named(data)


def test_older_files_are_cleaned_once_or_listed_for_deleting(data, monkeypatch):
    def forget(saved):
        cleaned.append(database.version_of(saved))
        saved.execute("DELETE FROM settings WHERE key = 'voter'")

    cleaned, main = [], data / database.FILE_NAME
    with closing(sqlite3.connect(main)) as saved, saved:
        saved.execute("""INSERT INTO settings VALUES ('voter', '"Ann chose No"')""")
    for name in ("copy-1", "copy-2", "before-restore-1", "damaged-1"):
        shutil.copyfile(main, data / f"{name}.sqlite3")
    (data / "damaged-2.sqlite3").write_bytes(b"x" + main.read_bytes())
    *earlier, last = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", [*earlier, lambda db: (last(db), forget(db))])
    monkeypatch.setattr(old_votes, "forget_voters", forget)
    with Rig(data) as rig:
        telling = [path.name for path in data.iterdir() if b"Ann chose" in path.read_bytes()]
        assert telling == [rig.opened.backups.asides()[0].name] == ["uncleaned-1.sqlite3"]
        assert "Delete it on the Box page" in rig.table.view().notice.text
        rig.restart()
    assert cleaned == [2, 2, 2, 2] and not (data / roll.FILE_NAME).exists()
    assert restores.restore(data, data / "backup-v2.sqlite3", GAMES).holds.startswith("4 games")


def converted(event, **rules):
    opened = {"type": "Opened", "setup": {"game": "tracker", "rules": rules}}
    seats = version_2.numbered_seats(json.dumps(opened))
    return matches.read_event(version_2.converted(json.dumps(event), seats))


def test_a_file_may_number_its_sides_in_its_own_order():
    note = {"type": "Noted", "text": "Player 2, Player 1, Player 12."}
    assert ANN.say(converted(note, sides=["Player 2", "Evil"]).text) == "Ann, Player 1, Player 12."


@pytest.mark.parametrize(
    ("what", "names"),
    [
        ("Player 1's bid (3)", ("Ann's bid (3)", "Ann's bid")),
        ("the reveal, so everyone chooses again", ("the reveal", "the reveal")),
    ],
)
def test_a_redo_is_called_what_it_was(what, names):
    undid = converted({"type": "Undid", "keep": 0, "added": [], "what": what})
    name = ANN.read(labels.of_redo(Undone(None, undid.again)))
    assert (name.whole, *name.briefer) == names


def test_a_held_instruction_can_still_be_adjusted():
    push = {
        "seat": "gandalf",
        "path": "push",
        "text": "Push",
        "more": "Push {} more",
        "fewer": "Bring {} back",
    }
    tasked = converted({"type": "Tasked", "chores": {"pause": {"pieces": {}, "errands": [push]}}})
    (instruction,) = tasked.orders.withheld[0].undone
    assert [instruction.adjustment(by) for by in (2, -1)] == ["Push 2 more", "Bring 1 back"]


def test_a_keys_label_is_still_known_as_one():
    entry = {"type": "Answered", "seat": "table", "ask": "board", "answer": "own"}
    move = {"deed": {"entry": entry, "called": '"As last time"'}, "story": [], "facts": {}}
    (stored,) = converted({"type": "Played", "keep": 0, "added": [move]}).added
    assert (stored.action.called, stored.action.quoted) == ("As last time", True)


@pytest.mark.parametrize(
    ("english", "id_"),
    [
        (
            "Deal the Mouth's corruption card, and correct any stat that it changes",
            "mouth.corruption",
        ),
        ("Put your deck's top card on your stack", "hamstring"),
        ("Say how many melee and ranged cards you hold", "scouted"),
        ("Shuffle all your cards", "shuffle.all"),
        ("Shuffle your stack into your deck", "shuffle.stack"),
        ("Draw up to 2 from your life pool", "rest.life.2"),
    ],
)
def test_an_instruction_that_was_known_by_its_english_gets_its_id(english, id_):
    order = {"id": 1, "seat": "sauron", "text": f"{english}.", "about": english, "way": 1}
    pause = {"pieces": {}, "errands": [{"seat": "sauron", "text": english}]}
    orders = converted({"type": "Tasked", "chores": {"open": [order], "pause": pause}}).orders
    assert (orders.open[0].about, orders.open[0].shown().text) == (id_, f"{english}.")
    assert orders.withheld[0].about == orders.withheld[0].undone[0].path == id_


def test_the_open_orders_of_one_piece_become_its_steps():
    lose = {"seat": "hero1", "about": "heroes.hero1.damage", "counted": True, "way": 1}
    first = lose | {"id": 1, "text": "Lose 1: 1 in all.", "move": [0, 1], "version": 5}
    second = lose | {"id": 2, "text": "Lose 4: 5 in all.", "move": [1, 5], "version": 6}
    (order,) = converted({"type": "Tasked", "chores": {"open": [first, second]}}).orders.open
    assert order.shown().text == "Lose 1: 1 in all, then lose 4: 5 in all."
    assert (order.steps[0].was, order.to, order.after(6)) == (0, 5, None)
    assert order.after(5).shown().text == "Lose 4: 5 in all."


def test_an_upgrade_that_is_cut_short_leaves_the_old_file_as_it_was(data, monkeypatch):
    before = (data / database.FILE_NAME).read_bytes()
    with monkeypatch.context() as patch, pytest.raises(StorageError, match="Input/output"):
        patch.setattr(old_trackers, "convert", refuse)
        opening.sound_store(data, quickly=False)
    assert (data / database.FILE_NAME).read_bytes() == before
    (data / "backup-v2.sqlite3-wal").write_text("of an earlier upgrade")
    (data / "damaged-7.sqlite3-wal").write_text("without its file")
    assert_ann_is_named(data)
    assert sorted(path.stem for path in data.iterdir()) == ["backup-v2", "copy-1", "table"]


def test_an_older_releases_files_are_cleaned_though_todays_is_put_among_them(data):
    (data / database.FILE_NAME).rename(data / "copy-1.sqlite3")
    with closing(Store(data)) as store:
        store.keep_copy()
    opening.sound_store(data, quickly=False).close()
    assert sorted(path.stem for path in data.iterdir()) == ["copy-2", "table"]


@pytest.mark.parametrize(
    ("harm", "is_sound"),
    [
        ("UPDATE events SET at = at + 1 WHERE seq < 4", False),
        ("UPDATE events SET at = at + 1", True),  # somebody has put another file in its place
        ("DELETE FROM events WHERE seq = 5", False),
        ("DELETE FROM events WHERE seq = (SELECT max(seq) FROM events)", False),
        ("INSERT INTO events (version) VALUES (1)", True),  # since the roll may lag
        ("DELETE FROM games WHERE id = 1", False),
        ("UPDATE settings SET value = '{'", False),
        ("PRAGMA user_version = 3", False),
        ("PRAGMA user_version = -1", False),
    ],
)
def test_an_older_file_is_checked_against_its_roll(data, harm, is_sound):
    execute(data / database.FILE_NAME, harm)
    assert soundness.of_folder(data) is is_sound


def test_a_spoilt_line_of_the_roll_proves_nothing(data):
    lines = (data / roll.FILE_NAME).read_bytes()
    (data / roll.FILE_NAME).write_bytes(lines[:12] + bytes(12) + lines[24:36] + bytes(20))
    read = roll.Roll(data)
    assert [bool(read.line(seq)) for seq in range(6)] == [False, True, False, True, False, False]
    assert read.last == 3 and soundness.of_folder(data)
    (data / roll.FILE_NAME).write_bytes(lines[:12])
    assert (roll.Roll(data).last, roll.Roll(None).last) == (1, 0)


@pytest.mark.parametrize(
    ("wrong", "lines", "is_sound"), [(2, 3, False), (3, 5, True), (3, 6, False)]
)
def test_a_roll_is_another_files_if_it_disagrees_more_than_twice_and_mostly(
    data, wrong, lines, is_sound
):
    (data / roll.FILE_NAME).write_bytes((data / roll.FILE_NAME).read_bytes()[: 12 * lines])
    execute(data / database.FILE_NAME, f"UPDATE events SET at = at + 1 WHERE seq <= {wrong}")
    assert soundness.of_folder(data) is is_sound


def test_the_first_releases_file_has_nothing_to_do_with_a_roll(data):
    shutil.copyfile(RELEASE.with_name("0.1.0") / database.FILE_NAME, data / database.FILE_NAME)
    assert soundness.of_folder(data)
    with closing(database.look(data / database.FILE_NAME)) as saved:
        assert backups.contents(saved) == "5 games"


def test_an_older_file_with_a_spoilt_index_is_not_sound(data):
    before, _, after = (data / database.FILE_NAME).read_bytes().rpartition(b"token salt")
    (data / database.FILE_NAME).write_bytes(before + b"token malt" + after)
    assert not soundness.of_folder(data)


@pytest.mark.parametrize("lost", ["min", "max"])
def test_the_roll_says_whose_a_lost_event_was(data, lost):
    (data / "copy-1.sqlite3").write_text("oops")
    with closing(sqlite3.connect(data / database.FILE_NAME)) as saved, saved:
        going = f"DELETE FROM events WHERE seq = (SELECT {lost}(seq) FROM events) RETURNING game_id"
        ((game_id,),) = saved.execute(going).fetchall()
    found = salvage.gather(data, data / "draft")
    with closing(database.look(data / "draft")) as gathered:
        assert database.version_of(gathered) == 2
    assert (found.hurt, found.knows_the_end) == ({game_id} - {None}, True)
    assert found.lost == 1 or (game_id and lost == "min")


@pytest.mark.parametrize(
    ("events", "is_on_table", "published"),
    [
        ([], True, []),
        ([], False, [None]),
        ([{"type": "Shelved"}], False, []),
        ([{"type": "Played", "keep": 2, "added": [{}, {"winner": "p1"}]}], True, [4]),
        ([{"type": "Played", "keep": 0, "added": [{"winner": "p1"}, {}]}], True, []),
        (
            [
                {"type": "Played", "keep": 2, "added": [{"winner": "p1"}]},
                {"type": "Undid", "keep": 1, "added": []},
            ],
            True,
            [1],
        ),
    ],
)
def test_what_an_earlier_release_gave_out_is_marked(events, is_on_table, published):
    with closing(sqlite3.connect(":memory:")) as saved:
        database.create(saved, 2)
        saved.execute("INSERT INTO games (id, game, title, touched) VALUES (1, '', '', 1)")
        journal = Journal(saved)
        journal.set("current", 1 if is_on_table else 2)
        journal.append(Row(1, 1, 0, json.dumps(each)) for each in [{"type": "Flipped"}, *events])
        database.migrate(saved)
        added = [json.loads(text) for _, _, text in journal.events(1)][1 + len(events) :]
    assert added == [{"type": "Published", "moves": moves} for moves in published]


def plainly_converted(event, seats=None):
    return json.loads(version_2.converted(json.dumps(event), seats or {}))


def test_an_order_keeps_its_way_or_its_count_and_only_the_tables_awaits_anybody():
    bare = {"id": 1, "seat": "table", "about": "shadow", "text": "Take."}
    counted = bare | {"seat": "gandalf", "counted": True, "way": 1}
    step = {"text": "Take", "version": 0, "was": None}
    tasked = plainly_converted({"type": "Tasked", "chores": {"open": [bare, counted]}})
    assert tasked["chores"] == {
        "open": [
            {"id": 1, "seat": "table", "about": "shadow", "steps": [step | {"way": 0}]}
            | {"awaits": []},
            {"id": 1, "seat": "gandalf", "about": "shadow", "steps": [step]}
            | {"to": 0, "in_state": False, "model": False},
        ],
        "issued": 0,
        "withheld": [],
    }


def test_the_pieces_that_a_swap_held_are_each_their_seats():
    pieces = {"shadow": 9, "sauron.hand": 4, "heroes.hero2.damage": 1}
    pause = {
        "pieces": pieces,
        "in_doubt": ["sauron.hand"],
        "errands": [{"seat": "p", "text": "Go"}],
    }
    withheld = converted({"type": "Tasked", "chores": {"pause": pause}}).orders.withheld
    assert [(each.seat, each.was, each.rewound) for each in withheld[:3]] == [
        ("table", 9, True),
        ("sauron", None, True),
        ("hero2", 1, True),
    ]
    assert withheld[3].rewound


def test_a_moves_state_becomes_a_digest_and_its_story_names_seats():
    seats = version_2.numbered_seats(json.dumps({"setup": {"game": "tracker", "rules": {}}}))
    story = ["Player 8 {beats} Player 9."]
    moves = [{"deed": {}, "story": story, "facts": {"game": "duel", "turn": 1}}, {"deed": {}}]
    assert plainly_converted({"type": "Played", "added": moves}, seats)["added"] == [
        {
            "deed": {},
            "story": ["{p8|Player 8} {{beats} Player 9."],
            "digest": digest({"turn": 1}),
            "at": 0,
        },
        {"deed": {}},
    ]
    plain = '{"type": "Noted", "text": "Łucja, Player 9"}'
    assert version_2.converted(plain, seats) == plain
    assert "Łucja" in version_2.converted(plain.replace("9", "1"), seats)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_folder_is_marked_for_cleaning_before_it_is_mended(tmp_path, release):
    shutil.copyfile(RELEASE.with_name(release) / database.FILE_NAME, tmp_path / database.FILE_NAME)
    (tmp_path / folder.MARK).touch()
    with pytest.raises(database.DamagedError):
        opening.sound_store(tmp_path, quickly=False)
    assert (tmp_path / "needs-cleaning").exists()


def test_a_damaged_file_of_todays_is_no_older_one(tmp_path):
    (tmp_path / "damaged-1.sqlite3").write_text("oops")
    for _ in range(2):
        opening.sound_store(tmp_path, quickly=False).close()
    assert (tmp_path / "damaged-1.sqlite3").exists()


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_with_no_roll_the_version_is_the_oldest_copys_and_the_end_is_unknown(tmp_path, release):
    for name in (database.FILE_NAME, "copy-1.sqlite3"):
        shutil.copyfile(RELEASE.with_name(release) / database.FILE_NAME, tmp_path / name)
    execute(tmp_path / database.FILE_NAME, "PRAGMA user_version = 3; DELETE FROM games")
    assert not salvage.gather(tmp_path, tmp_path / "draft").knows_the_end
    with closing(database.look(tmp_path / "draft")) as gathered:
        assert database.version_of(gathered) == int(release[2])


def test_a_roll_that_lags_does_not_know_the_end(data):
    (data / roll.FILE_NAME).write_bytes((data / roll.FILE_NAME).read_bytes()[:-12])
    assert not salvage.gather(data, data / "draft").knows_the_end
