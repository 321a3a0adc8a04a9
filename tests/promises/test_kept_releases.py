"""What later releases added to their folders in tests/released: replies, trackers and backups."""

import json
import shutil

import pytest

from companion.appliance.checking import check_file
from companion.storage import database, restores
from tests.promises.test_released_scripts import differences
from tests.server.support import Web
from tests.support.programs import ROOT
from tests.support.rig import GAMES, Rig

RELEASES = sorted(path.parent for path in ROOT.glob("tests/released/*/games.backup"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.mark.parametrize("source", [database.FILE_NAME, "games.backup"])
def test_its_people_trackers_and_armies_are_all_there(tmp_path, release, source):
    expect = json.loads((release / "expect.json").read_text())
    if source == database.FILE_NAME:
        shutil.copy(release / source, tmp_path)
    else:
        restores.restore(tmp_path, release / source, GAMES)
    with Rig(tmp_path) as rig:
        web = Web(rig)
        for path, then in expect["replies"].items():
            reply = web.get(path)
            if path.endswith(".toml"):  # a saved tracker shows the defaults that it was written for
                then = then.replace("[counters.gold]\n", "[counters.gold]\nmin = 0\nmax = 999\n")
            assert not list(differences(then, reply.json or reply.text))
        assert [army.title for army in rig.table.offers.library.saved("army")] == expect["armies"]


def test_its_tracker_file_is_still_sound(release):
    assert check_file(release / "tracker.toml", GAMES).kind == "a tracker"
