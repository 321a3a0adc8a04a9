"""The real MicroPython interpreter. Run as a module, it gets one if it can."""

import shutil
import subprocess
from pathlib import Path

import pytest

PREFIX = Path(__file__).parents[2] / ".tools" / "micropython"
PACKAGE = "micropython=1.29"
REMEDY = (
    "MicroPython is missing: put `micropython` on the PATH, "
    "or install micromamba, mamba or conda and run `make test` again."
)


def find():
    return shutil.which("micropython") or shutil.which("micropython", path=PREFIX / "bin")


def need_micropython():
    return find() or pytest.skip(REMEDY)


def get():
    for installer in filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))):
        if find():
            return
        shutil.rmtree(PREFIX, ignore_errors=True)  # what an interrupted attempt left
        channel = ["--override-channels", "--channel", "conda-forge"]
        command = [installer, "create", "--yes", "--quiet", "--prefix", PREFIX, *channel, PACKAGE]
        try:
            subprocess.run(command, check=False, timeout=300, stdin=subprocess.DEVNULL)
        except (OSError, subprocess.TimeoutExpired) as error:
            print(error)


if __name__ == "__main__":
    get()
    if not find():
        print(REMEDY)
