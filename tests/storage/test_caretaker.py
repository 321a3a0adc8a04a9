"""When the caretaker folds, copies, warns and asks for mending."""

import math
import threading

import pytest

from companion.storage import caretaker, database, folder, reports
from companion.storage.caretaker import NEARLY_FULL, NO_COPY, Caretaker, Progress
from tests.storage.support import add_game, execute, refuse

MIB = 2**20


class Scene:
    """A caretaker, with a table that only says how far it has come, and a note of each job."""

    def __init__(self, store, monkeypatch):
        self.store, self.now, self.room = store, Progress(1000, 1, None), 999 * MIB
        self.faults, self.jobs = [], []
        monkeypatch.setattr(folder, "room", lambda _: self.room)
        for job in ("check", "fold", "keep_copy"):
            monkeypatch.setattr(store, job, lambda job=job: self.jobs.append(job))
        self.begin()

    def begin(self, may_mend=True):
        self.caretaker = Caretaker(self.store, self, may_mend, errand=lambda: None)

    def progress(self):
        return self.now

    def listen(self, listener):
        self.listener = listener

    def report(self, _, fault):
        self.faults.append(fault)

    def tend(self, changes=0, **news):
        self.now = self.now._replace(version=self.now.version + changes, **news)
        self.jobs.clear()
        self.caretaker.tend()
        return list(self.jobs)

    @property
    def size(self):
        return self.store.path.stat().st_size


@pytest.fixture
def scene(store, monkeypatch):
    add_game(store, 1)
    return Scene(store, monkeypatch)


def test_it_checks_once_folds_often_and_copies_at_landmarks(scene):
    assert scene.tend() == ["check", "fold", "keep_copy"]
    assert [scene.tend(49), scene.tend(1), scene.tend(1)] == [[], ["fold"], []]
    assert [scene.tend(448), scene.tend(1)] == [["fold"], ["fold", "keep_copy"]]
    assert scene.tend(winner="p1") == scene.tend(game_id=2) == ["fold", "keep_copy"]
    scene.store.uncopied = 0
    assert scene.tend(game_id=3) == ["fold"]
    assert not scene.faults and not scene.caretaker.found_damage


def test_a_large_file_is_copied_once_a_quarter_as_much_has_changed(scene):
    with scene.store.path.open("ab") as file:
        file.truncate(MIB + 4000)
    for game_id, uncopied, is_copied in ((2, 999, False), (3, 1000, True), (4, math.inf, True)):
        scene.store.uncopied = uncopied
        assert ("keep_copy" in scene.tend(game_id=game_id)) == is_copied


def test_it_warns_in_good_time_and_copies_once_there_is_room(scene):
    scene.room = scene.size + 200 * MIB
    assert "keep_copy" in scene.tend() and not scene.faults
    scene.room -= 1
    assert "keep_copy" in scene.tend(game_id=2) and scene.faults == [NEARLY_FULL]
    scene.room = scene.size + 32 * MIB + 1
    assert "keep_copy" in scene.tend(game_id=3)
    scene.room -= 1
    assert "keep_copy" not in scene.tend(game_id=4)
    scene.room = 999 * MIB
    assert "keep_copy" in scene.tend() and scene.faults == [NEARLY_FULL, None]


def test_a_copy_that_fails_is_told_until_one_is_made(scene, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(scene.store, "keep_copy", refuse)
        scene.tend()
        scene.tend(game_id=2)
    scene.tend()
    assert scene.faults == [NO_COPY]
    scene.tend(game_id=3)
    assert scene.faults == [NO_COPY, None]


def test_a_read_only_folder_is_left_alone(scene, monkeypatch):
    monkeypatch.setattr(database, "is_read_only", lambda _: True)
    assert not scene.tend()


def test_a_report_is_read_once_play_has_gone_on_but_not_one_that_came_later(scene):
    reports.add(scene.store, "Mended.")
    scene.tend(1)
    scene.begin()
    scene.tend()
    assert reports.unread(scene.store) == ["Mended."]
    scene.tend(1)
    assert (reports.unread(scene.store), reports.latest(scene.store)) == ([], ["Mended."])
    reports.add(scene.store, "Restored.")
    scene.tend(1)
    assert reports.unread(scene.store) == ["Restored."]


def test_a_false_alarm_is_checked_once(scene):
    scene.tend()
    scene.store.on_damage()
    assert (scene.tend(), scene.tend(), scene.caretaker.found_damage) == (["check"], [], False)


@pytest.mark.parametrize("why_not", [None, "it has just been mended", "it cannot be marked"])
def test_damage_is_mended_or_else_told(scene, why_not):
    scene.begin(may_mend=why_not != "it has just been mended")
    mark = scene.store.folder / folder.MARK
    if why_not == "it cannot be marked":
        mark.symlink_to("nowhere/at/all")
    execute(scene.store.path, "UPDATE events SET event = '{}'")
    scene.tend()
    assert not mark.exists()  # since only a sign of harm has every game read
    scene.store.on_damage()
    scene.tend()
    assert scene.caretaker.found_damage == (not why_not) == (not scene.faults)
    assert mark.exists() == (why_not != "it cannot be marked")
    assert not scene.tend()


def test_only_a_change_that_makes_a_job_due_wakes_the_thread(scene, monkeypatch):
    scene.tend()
    wakings, has_begun = [], threading.Event()
    monkeypatch.setattr(caretaker, "LOOK_EVERY", 60)
    monkeypatch.setattr(scene.caretaker, "tend", has_begun.set)
    with scene.caretaker.tending(), monkeypatch.context() as patch:
        assert has_begun.wait(20)
        assert all(each.daemon for each in threading.enumerate() if each.name == "caretaker")
        patch.setattr(scene.caretaker._wake, "set", lambda: wakings.append(scene.now))
        due = [Progress(1050, 1, None), Progress(1001, 1, "p1")]
        for scene.now in (Progress(1049, 1, None), *due):
            scene.listener()
    assert wakings == due
