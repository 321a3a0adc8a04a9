import configparser
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from companion.appliance.build import shipped
from companion.appliance.machine import HOTSPOT_ADDRESS, read_hotspot
from tests.appliance.scratch import CONFIG, SYSTEMD, ScratchPi
from tests.support.games import read_house_rules
from tests.support.programs import ROOT, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The installer needs GNU tools.")

PROFILE = "etc/NetworkManager/system-connections/table-companion-hotspot.nmconnection"
UNITS = "table-companion.service table-companion-hotspot.service"
I2C = "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n"


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


def test_one_command_makes_an_appliance(pi):
    assert "sudo reboot" in pi.install()
    assert pi.config.read_text() == f"{CONFIG}# BEGIN table-companion\n{I2C}# END table-companion\n"
    files, calls = pi.files(), pi.programs.calls
    assert files["boot/firmware/config.txt.backup-1"][0].decode() == CONFIG
    assert files["etc/modules-load.d/table-companion.conf"][0] == b"i2c-dev\n"
    assert files["etc/table-companion/build.toml"][0] == shipped()["one-panel"].read_bytes()
    assert files["etc/NetworkManager/conf.d/table-companion.conf"][0].endswith(b"powersave=2\n")
    assert files["usr/local/bin/companion"][1] == 0o755
    assert {
        "opt/table-companion/venv/bin/python",
        "etc/systemd/system/table-companion.service",
        "etc/udev/rules.d/70-table-companion.rules",
        "etc/polkit-1/rules.d/50-table-companion.rules",
    } < files.keys()
    assert (pi.etc / "trackers").is_dir()
    assert read_house_rules(pi.etc / "rules.toml") == {"duel": {}, "finale": {}}
    assert any(call.startswith("apt-get install") and "python3-lgpio" in call for call in calls)
    assert any(call.startswith("python3 -m venv --system-site-packages") for call in calls)
    assert "usermod --append --groups gpio,i2c,dialout table-companion" in calls
    assert f"systemctl enable --quiet {UNITS}" in calls
    assert calls[-1] == f"systemctl restart {UNITS}"


def test_the_hotspot_stays_off_once_it_has_been_refused(pi):
    pi.install("--no-hotspot")
    pi.install()
    assert not any("nmcli" in call or "hotspot.service" in call for call in pi.programs.calls)


def test_the_journal_is_kept_and_cloud_init_retired_until_an_uninstall(pi):
    off = pi.root / "etc/cloud/cloud-init.disabled"
    off.parent.mkdir(parents=True)
    assert "cloud-init has not finished" in pi.install()
    assert not off.exists()
    finished = pi.root / "var/lib/cloud/instance/boot-finished"
    finished.parent.mkdir(parents=True)
    finished.touch()
    pi.install()
    journal = configparser.ConfigParser()
    (path,) = map(Path, journal.read(pi.root.glob("etc/systemd/journald.conf.d/*.conf")))
    assert dict(journal["Journal"]) == {"storage": "persistent", "systemmaxuse": "32M"}
    assert path.name > "80-raspi-config-journal-storage.conf"
    assert off.exists()
    pi.install("--uninstall")
    assert not off.exists() and not path.exists()
    off.touch()  # by the owner, this time
    pi.install()
    pi.install("--uninstall")
    assert off.exists()


@pytest.mark.parametrize("library", ["waitress", "mpremote", "luma.oled"])
def test_a_library_whose_internals_we_use_is_capped_and_tried_before_the_switch(pi, library):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert any(re.fullmatch(rf"{library}>=[\d.]+,<[\d.]+", each) for each in needs)
    spoilt = f"import sys; sys.modules['{library}'] = None"
    python = f'{{ echo "{spoilt}"; cat; }} | "{sys.executable}" "$@"'
    pi.programs.add("python", f'[ "$3" != pip ] || exit 0\n{python}')
    before = pi.files()
    (said,) = pi.install(status=1).splitlines()
    assert "will not load" in said and library in said
    assert pi.files() == before


def test_an_archive_made_on_windows_has_scripts_that_run(tmp_path):
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    shutil.copytree(SYSTEMD, tmp_path / "systemd")
    git = [need("git", "install git"), "-c", "core.autocrlf=true", "-c", "commit.gpgsign=false"]
    git += ["-c", "user.name=A builder", "-c", "user.email=builder@example.com"]
    (archive,) = {
        re.search(r"^git (archive .*)", (ROOT / "docs" / page).read_text(), re.M)[1]
        for page in ("building/build-guide.md", "building/install.md")
    }
    assert "|" not in archive  # PowerShell 5 would spoil it
    for command in ("init", "add .", "commit -m all", archive):
        subprocess.run([*git, *command.split()], cwd=tmp_path, check=True, capture_output=True)
    packed = (tmp_path / "table-companion.tar").read_bytes()
    assert b"#!/usr/bin/env bash\n" in packed and b"\r" not in packed


def test_twice_gives_the_same_result(pi):
    pi.install("--build", "duel-box", "--hotspot")
    first = pi.files()
    assert "dtoverlay=i2c-mux,pca9548,base=40\n" in pi.config.read_text()
    assert "reboot" not in pi.install("--build", "duel-box", "--hotspot")
    assert pi.files() == first
    pi.install()
    assert pi.files() == first
    assert sum(call.startswith("useradd") for call in pi.programs.calls) == 1


def test_an_upgrade_keeps_every_edit(pi):
    pi.install("--build", "full-table")
    for path in (pi.etc / "build.toml", pi.etc / "rules.toml", pi.etc / "settings", pi.config):
        path.write_text(path.read_text() + "# mine\n")
    edited = pi.files()
    pi.install("--build=full-table")
    assert pi.files() == edited


def name_bus(pi, bus, name):
    folder = pi.root / f"sys/bus/i2c/devices/i2c-{bus}"
    folder.mkdir(parents=True)
    (folder / "name").write_text(f"{name}\n")


@pytest.mark.parametrize("base", [13, 20])
def test_a_multiplexer_on_a_bus_that_is_taken_is_refused_with_the_remedy(pi, base):
    pi.install()
    (pi.etc / "build.toml").write_text(f"mux_base = {base}\n")
    name_bus(pi, 20, "fef04500.i2c")
    before = pi.files()
    pi.programs.forget()
    (said,) = pi.install(status=1).splitlines()
    assert said.startswith("I2C bus 20 is fef04500.i2c's")
    assert f"in {pi.etc / 'build.toml'}, move mux_base and the buses to 40 and up" in said
    assert pi.files() == before
    assert not any(call.startswith("systemctl") for call in pi.programs.calls)


def test_a_multiplexer_keeps_the_buses_that_it_has(pi):
    pi.install()
    (pi.etc / "build.toml").write_text("mux_base = 20\n")
    name_bus(pi, 20, "i2c-1-mux (chan_id 0)")
    name_bus(pi, 28, "another")
    pi.install()
    assert (pi.etc / "build.toml").read_text() == "mux_base = 20\n"
    assert "base=20\n" in pi.config.read_text()


def test_another_build_changes_the_overlay_and_backs_up_the_last(pi, tmp_path):
    pi.install("--build", "duel-box")
    mine = tmp_path / "my box.toml"
    mine.write_text("\ufeff# mux_base = 50\r\n  mux_base = 0x1E  # thirty\r\n")
    pi.install("--build", mine)
    assert pi.config.read_text().count("dtoverlay") == pi.config.read_text().count("base=30") == 1
    assert (pi.etc / "build.toml.backup-1").read_bytes() == shipped()["duel-box"].read_bytes()
    assert pi.config.with_suffix(".txt.backup-1").read_text() == CONFIG
    assert "base=40" in pi.config.with_suffix(".txt.backup-2").read_text()


def test_uninstalling_keeps_the_games_and_settings(pi):
    pi.install("--hotspot")
    games = pi.root / "var/lib/table-companion/table.sqlite3"
    games.parent.mkdir(parents=True)
    games.write_text("a long campaign")
    for _ in range(2):
        pi.install("--uninstall")
    assert games.read_text() == "a long campaign"
    assert pi.config.read_text() == CONFIG
    left = {name for name in pi.files() if not name.startswith(("boot/", "var/"))}
    kept = ("build.toml", ".build-as-given", "rules.toml", "settings")
    assert left == {f"etc/table-companion/{name}" for name in kept}
    assert "systemctl disable --now table-companion.service" in pi.programs.calls
    assert "systemctl disable --now table-companion-hotspot.service" in pi.programs.calls


def test_a_dry_run_tells_all_and_changes_nothing(pi):
    def dry(*arguments):
        before = pi.files()
        pi.programs.forget()
        said = pi.install("--dry-run", *arguments)
        assert pi.files() == before
        assert {call.split()[0] for call in pi.programs.calls} <= {"dpkg", "id"}
        return said

    said = dry("--build", "duel-box", "--hotspot")
    assert "Would run: apt-get install" in said
    assert "> dtoverlay=i2c-mux,pca9548,base=40" in said
    pi.install("--hotspot")
    assert read_hotspot(pi.etc).password not in dry()
    assert "< dtparam=i2c_arm=on" in dry("--uninstall")


def test_the_hotspot_has_a_password_of_its_own_until_it_is_removed(pi):
    assert "do_wifi_country" in pi.install("--hotspot")
    name, password = read_hotspot(pi.etc)
    assert len(password) == 10
    assert len(f"WIFI:T:WPA;S:{name};P:{password};;") <= 53
    profile = configparser.ConfigParser()
    profile.read(pi.root / PROFILE)
    assert (profile["wifi"]["ssid"], profile["wifi-security"]["psk"]) == (name, password)
    assert profile["ipv4"]["address1"] == f"{HOTSPOT_ADDRESS}/24"
    holders = {path: mode for path, (data, mode) in pi.files().items() if password.encode() in data}
    assert holders == {PROFILE: 0o600, "etc/table-companion/hotspot.toml": 0o640}
    assert password not in "".join(pi.programs.calls)
    assert "nmcli connection reload" in pi.programs.calls
    assert pi.programs.calls[-1].endswith("table-companion-hotspot.service")

    pi.install("--no-hotspot")
    assert [path for path in pi.files() if "hotspot" in path] == ["etc/table-companion/.no-hotspot"]
    pi.install("--hotspot")
    assert read_hotspot(pi.etc).password != password


@pytest.mark.parametrize("cause", ["apt", "pip", "GPIO2 is taken"])
def test_a_failed_upgrade_leaves_the_table_running(pi, tmp_path, cause):
    pi.install()
    before = pi.files()
    build = tmp_path / "mine.toml"
    build.write_text(shipped()["one-panel"].read_text().replace("back = 26", "back = 2"))
    pi.programs.add("apt-get", f"exit {int(cause == 'apt')}")
    pi.programs.add("pip", f"exit {int(cause == 'pip')}")
    pi.programs.forget()
    (said,) = pi.install("--build", build, status=1).splitlines()
    assert cause in said
    assert pi.files() == before
    assert not any(call.startswith("systemctl") for call in pi.programs.calls)


def test_a_service_that_will_not_start_is_reported(pi):
    pi.programs.add("systemctl", '[ "$1" != restart ]')
    assert "companion doctor" in pi.install(status=1)


@pytest.mark.parametrize(
    ("arguments", "spoil", "cause"),
    [
        (["--biuld"], None, "no option '--biuld'"),
        (["--build"], None, "no build ''"),
        (["--build", "duelbox"], None, "duel-box, full-table"),
        ([], lambda pi: pi.programs.add("id", "echo 1000"), "sudo"),
        ([], lambda pi: pi.programs.add("dpkg", "echo armhf"), "64-bit"),
        ([], lambda pi: shutil.rmtree(pi.root / "boot"), "Raspberry Pi OS"),
        ([], lambda pi: pi.config.write_text("# BEGIN table-companion\nmine=1\n"), "only one of"),
    ],
)
def test_a_mistake_gets_one_sentence_before_anything_changes(pi, arguments, spoil, cause):
    if spoil:
        spoil(pi)
    before = pi.files()
    (said,) = pi.install(*arguments, status=1).splitlines()
    assert cause in said
    assert pi.files() == before
    assert not any(call.startswith("apt-get") for call in pi.programs.calls)
