"""The life of an installed Pi, under QEMU: install, play, upgrade, power cut, power off."""

import io
import os
import sys
import tarfile
import tempfile
import tomllib

import click

from tests.support.programs import RELEASE, ROOT
from tests.tools.virtual_pi import disk, packages
from tests.tools.virtual_pi.cache import making, open_cache
from tests.tools.virtual_pi.machine import PATIENCE, Pi, wait_for
from tests.tools.virtual_pi.player import Player
from tests.tools.virtual_pi.tools import FailedError, check_programs, run, stage

MUXED_BUILD = """
mux_base = 40
[panels.table]
controller = "sh1106"
bus = 40
keys = { top-left = 5, top-right = 6, bottom-left = 13, bottom-right = 19, back = 26 }
"""


def expect(holds, otherwise):
    if not holds:
        raise FailedError(otherwise)


def make_debian(card):
    with making(card) as new:
        with stage("Fetching Debian for arm64, and writing the card"):
            disk.make_card(card.parent, new)
        with stage("First boot, which sets the packages up"), Pi(new) as pi:
            finished = pi.is_off(within=3 * PATIENCE) and "boot is done" in pi.console.read_text()
            expect(finished, "The first boot failed.")


def make_released(debian, card):
    with making(card) as new:
        disk.overlay(debian, new)
        with stage("Installing 0.2.0"), Pi(new) as pi:
            pi.wait_for_login()
            install(pi, run("git", "archive", RELEASE, cwd=ROOT), "--build one-panel --hotspot")
            pi.shell("sudo systemd-run --on-active=2 systemctl poweroff")
            expect(pi.is_off(within=PATIENCE), "It would not shut down.")


def this_version():
    """Return an archive of the working tree, including what is not committed yet."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    return archive(ROOT, [name for name in names.decode().split("\0") if (ROOT / name).is_file()])


def archive(folder, names):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as tar:
        for name in names:
            tar.add(f"{folder}/{name}", name)
    return packed.getvalue()


def install(pi, source, options=""):
    with tarfile.open(fileobj=io.BytesIO(source)) as tar:
        project = tomllib.load(tar.extractfile("pyproject.toml"))
    with tempfile.TemporaryDirectory() as wheels:
        needs = project["build-system"]["requires"] + project["project"]["dependencies"]
        packages.fetch_wheels(needs, wheels)
        pi.shell("tar -x -m -C /srv/wheels", archive(wheels, os.listdir(wheels)))  # noqa: PTH208
    pi.shell("rm -rf project && mkdir project && tar -x -m -C project", source)
    pi.shell(f"cd project && sudo systemd/install.sh {options}")


def upgrade_in_mid_game(pi):
    with stage("Booting 0.2.0"):
        pi.wait_for_login()
        player = Player(pi)
    with stage("A turn of a Duel, by the keys"):
        player.join()
        player.start_duel(wounds=40)
        player.play_to_a_sealed_choice()
    with stage("Upgrading to this version"):
        before = player.game()
        install(pi, this_version())
        expect(player.game() == before, f"The upgrade changed {before} to {player.game()}.")
    return player


def check_with_the_doctor(pi):
    """Run the doctor from the user's home, which the service's user may not enter."""
    report = pi.shell("cd project && companion doctor")
    for subject in ("GPIO chip", "Screen table", "Port"):
        expect(subject in report, f"The doctor did not check '{subject}':\n{report}")
    pi.shell(
        "cat >/tmp/muxed.toml && companion doctor --build /tmp/muxed.toml", MUXED_BUILD.encode()
    )


def check_a_backup(pi, player):
    """Check a backup, though neither the user nor the service may enter the other's folder."""
    before = player.game()
    pi.shell("companion backup evening.backup && test -O evening.backup")
    player.wound("gandalf", leaving=7)
    pi.shell("companion restore evening.backup")
    expect(player.game() == before, f"The restore gave {player.game()}, and not {before}.")


def check_wifi(pi):
    """Check that the hotspot stays off beside the cable, and starts once there is no network."""

    def is_on():
        active = pi.shell("nmcli --terse --fields NAME connection show --active")
        return "table-companion-hotspot" in active

    def starts():
        pi.pull_the_cable(seconds=75)
        return is_on()

    expect(not is_on(), "The hotspot started, though there was a wired network.")
    wait_for("the hotspot", starts)
    settings = pi.shell("sudo NetworkManager --print-config")
    expect("wifi.powersave=2" in settings, "Wi-Fi power saving is still on.")


def live(card):
    with Pi(card) as pi:
        player = upgrade_in_mid_game(pi)
        with stage("The doctor"):
            check_with_the_doctor(pi)
        with stage("A backup, and restoring it"):
            check_a_backup(pi, player)
        with stage("Another turn, and then the plug is pulled"):
            player.play_to_a_sealed_choice()
            before = player.game()
    with Pi(card) as pi:
        with stage("Booting again, into the same game"):
            pi.wait_for_login()
            player = Player(pi, player.token)
            expect(player.game() == before, f"The cut changed {before} to {player.game()}.")
        with stage("Playing it to the end"):
            player.play_to_the_end()
        with stage("The hotspot"):
            check_wifi(pi)
        with stage("Power off, from the menu"):
            # Under emulation its first start outlasts the ten seconds that the companion waits.
            pi.shell("sudo systemctl start polkit")
            player.power_off()
            expect(pi.is_off(within=PATIENCE / 4), "Power off left it running.")


@click.command(help=__doc__)
@click.option("--afresh", is_flag=True, help="Make the cached cards again.")
def main(afresh):
    cache = open_cache(afresh)
    debian, released, card = (cache / f"{name}.qcow2" for name in ("debian", "released", "card"))
    print(f"The cards, and the Pi's console.log, are in {cache}")
    try:
        check_programs()
        if not debian.exists():
            make_debian(debian)
        if not released.exists():
            make_released(debian, released)
        disk.overlay(released, card)
        live(card)
    except (FailedError, OSError) as failure:
        sys.exit(f"\nFailed. {failure}")
    print("Passed.")


if __name__ == "__main__":
    main()
