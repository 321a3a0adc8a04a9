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
from tests.tools.keep_release import resumed

RELEASES = sorted(path.parent for path in ROOT.glob("tests/released/*/games.backup"))
WITH_SECRETS = [release for release in RELEASES if (release / "resumed.json").exists()]
from_each_source = pytest.mark.parametrize("source", [database.FILE_NAME, "games.backup"])


def opened(file, data):
    if file.name == database.FILE_NAME:
        shutil.copy(file, data)
    else:
        restores.restore(data, file, GAMES)
    return Rig(data)


@from_each_source
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_people_trackers_and_armies_are_all_there(tmp_path, release, source):
    expect = json.loads((release / "expect.json").read_text())
    with opened(release / source, tmp_path) as rig:
        web = Web(rig)
        for path, then in expect["replies"].items():
            reply = web.get(path)
            if release.name == "0.2.0" and path.endswith(".toml"):
                # A saved tracker shows the defaults that it was written for.
                then = then.replace("[counters.gold]\n", "[counters.gold]\nmin = 0\nmax = 999\n")
            assert not list(differences(then, reply.json or reply.text))
        assert [army.title for army in rig.table.offers.library.saved("army")] == expect["armies"]


@from_each_source
@pytest.mark.parametrize("release", WITH_SECRETS, ids=lambda path: path.name)
def test_its_shelved_games_resume_with_their_secrets(tmp_path, release, source):
    then = json.loads((release / "resumed.json").read_text())
    with opened(release / source, tmp_path) as rig:
        assert not list(differences(then, resumed(rig)))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_tracker_files_are_still_sound(release):
    assert {check_file(path, GAMES).kind for path in release.glob("tracker*.toml")} == {"a tracker"}
