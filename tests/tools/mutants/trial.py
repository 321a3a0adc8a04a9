"""Running the tests against one mutant, in a copy of the project."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tomllib
from importlib.util import cache_from_source
from pathlib import Path

from tests.support.programs import ROOT

FIRST_TESTS = 40  # most mutants die here, before the other tests' files have been loaded
SPARE_SECONDS = 60


def copy_project(tree):
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, tree / name)
    (tree / ".tools").symlink_to(ROOT / ".tools")
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    for package, folder in packages["package-dir"].items():  # or they would be the original's
        if "." in package:
            (tree / package.replace(".", "/")).symlink_to(tree / folder)
    return tree


def killer(tree, mutant, known, tests, seconds):
    """Return the test that the mutant fails, or what else went wrong, or None if it survives."""
    path = tree / mutant.path
    source = path.read_text()
    _write(path, mutant.applied_to(source))
    try:
        batches = filter(None, (known, tests[:FIRST_TESTS], tests[FIRST_TESTS:]))
        return next(filter(None, (_failure(tree, each, seconds) for each in batches)), None)
    finally:
        _write(path, source)


def _write(path, source):
    path.write_text(source)
    Path(cache_from_source(path)).unlink(missing_ok=True)  # which goes by size and whole seconds


def _failure(tree, tests, seconds):
    listed, outcomes = tree / "listed.json", tree / "outcomes.json"
    listed.write_text(json.dumps(tests))
    outcomes.unlink(missing_ok=True)
    files = sorted({test.partition("::")[0] for test in tests})
    options = [
        "-x",
        "-p",
        "tests.tools.mutants.reporting",
        f"--only={listed}",
        f"--outcomes={outcomes}",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "pytest", *options, f"--basetemp={tree / 'tmp'}", *files],
        cwd=tree,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as run:
        try:
            if run.wait(SPARE_SECONDS + 3 * sum(seconds.get(test, 0) for test in tests)) == 0:
                return None
        except subprocess.TimeoutExpired:
            os.killpg(run.pid, signal.SIGKILL)
            return "a hang"
    results = json.loads(outcomes.read_text()) if outcomes.exists() else {}
    return next((test for test, (passed, _) in results.items() if not passed), "an import")
