"""A scratch Pi: a folder for its root, and a PATH on which nothing can change this machine."""

import shutil
import subprocess
import sys

from tests.support.programs import ROOT

SYSTEMD = ROOT / "systemd"
CONFIG = "dtparam=audio=on\n#dtparam=i2c_arm=on\n\n[cm4]\notg_mode=1\n"
HARMLESS = "awk basename bash cat cmp cp cut diff dirname grep head install ln mkdir mv paste rm"
HARMLESS += " sed touch tr"
SILENT = "apt-get chgrp groupadd nmcli sync systemctl udevadm usermod"


class Programs:
    """Stand-ins that log their calls, beside a few harmless real programs."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self._log = folder / "calls"
        self._log.touch()
        for name in HARMLESS.split():
            (folder / name).symlink_to(shutil.which(name))

    def add(self, name, script=""):
        path = self.folder / name
        path.unlink(missing_ok=True)
        path.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self._log}"\n{script}\n')
        path.chmod(0o755)
        return path

    @property
    def calls(self):
        return self._log.read_text().splitlines()

    def forget(self):
        self._log.write_text("")


class ScratchPi:
    def __init__(self, folder):
        self.root = folder / "root"
        self.config = self.root / "boot/firmware/config.txt"
        self.config.parent.mkdir(parents=True)
        self.config.write_text(CONFIG)
        self.etc = self.root / "etc/table-companion"
        self.programs = programs = Programs(folder / "bin")
        for name in SILENT.split():
            programs.add(name)
        programs.add("dpkg", "echo arm64")
        programs.add("useradd", f'touch "{folder}/user"')
        programs.add("id", f'if [ "$1" = -u ]; then echo 0; else [ -e "{folder}/user" ]; fi')
        programs.add("pip")
        # The venv's Python is this one, which has the companion already.
        python = programs.add(
            "python", f'[ "$3" != pip ] || exec pip\nexec "{sys.executable}" "$@"'
        )
        programs.add("python3", f'mkdir -p "$4/bin" && ln -s "{python}" "$4/bin/python"')

    def install(self, *arguments, status=0):
        result = subprocess.run(
            [SYSTEMD / "install.sh", *arguments],
            env={"PATH": str(self.programs.folder), "COMPANION_TEST_ROOT": str(self.root)},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert result.returncode == status, result.stderr
        return result.stderr if status else result.stdout

    def files(self):
        return {
            str(path.relative_to(self.root)): (path.read_bytes(), path.stat().st_mode & 0o777)
            for path in self.root.rglob("*")
            if path.is_file()
        }
