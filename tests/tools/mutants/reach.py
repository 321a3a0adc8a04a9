"""Which tests reach which lines, from one run of the tests under coverage."""

import json
import subprocess
import sys
from collections import Counter
from itertools import accumulate

from coverage import CoverageData

from tests.tools.mutants.sample import ROOMS
from tests.tools.mutants.trial import FIRST_TESTS

# These are slow, and are about other code.
LEFT_OUT = ("appliance", "hardware", "devices/pads", "server/webkit", "cli/test_installed.py")
# Coverage cannot tell that these bear on a line: one only looks at classes, and the other is too
# slow to be picked, though it sees every pixel.
OF_EVERY_CLASS = "tests/table/test_values.py::"
OF_EVERY_PANEL = "tests/panel/test_gallery.py::test_the_manual_has_the_screens_as_they_are_drawn"


def measure(tree, folder):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-n",
        "auto",
        "-p",
        "tests.tools.mutants.reporting",
    ]
    command += [f"--cov=companion/{room}" for room in ROOMS] + ["--cov-context=test"]
    command += ["--cov-report=", *(f"--ignore=tests/{each}" for each in LEFT_OUT)]
    subprocess.run([*command, f"--outcomes={folder / 'outcomes.json'}"], cwd=tree, check=False)
    (tree / ".coverage").replace(folder / "coverage")


class Reach:
    def __init__(self, folder):
        self._data = CoverageData(folder / "coverage")
        self._data.read()
        outcomes = json.loads((folder / "outcomes.json").read_text())
        # A test that fails anyway would seem to kill every mutant.
        self.seconds = {test: seconds for test, (passed, seconds) in outcomes.items() if passed}

    def plan(self, path, line, budget):
        """Return the tests to run against a mutant of that line, in order."""
        likely = self._likely(path, line)
        spent = accumulate(self.seconds[test] for test in likely)
        affordable = [test for test, total in zip(likely, spent, strict=True) if total <= budget]
        frozen = [test for test in self.seconds if test.startswith(OF_EVERY_CLASS)]
        is_a_panel = "/panel/" in path or path.endswith("/panel.py")
        gallery = [OF_EVERY_PANEL] if is_a_panel and OF_EVERY_PANEL in self.seconds else []
        return [*affordable[:FIRST_TESTS], *frozen, *gallery, *affordable[FIRST_TESTS:]]

    def _likely(self, path, line):
        """Return the tests that reach a line: first the quick ones, and one case of each test."""
        measured = next(each for each in self._data.measured_files() if each.endswith(path))
        contexts = self._data.contexts_by_lineno(measured)
        by_line = {at: self._tests(each) for at, each in contexts.items()}
        # A line that runs at import, such as a constant's, may matter to any use of its module,
        # and to any test of its package that only looks at a class.
        room = next(room for room in ROOMS if path.startswith(f"companion/{room}/"))
        beside = {test for test in self.seconds if test.startswith(f"tests/{room}/")}
        tests = by_line.get(line) or beside.union(*by_line.values())
        cases, costs = Counter(), {}
        for test in sorted(tests, key=lambda test: (self.seconds[test], test)):
            cases[test.partition("[")[0]] += 1
            costs[test] = self.seconds[test] * cases[test.partition("[")[0]] ** 2
        return sorted(costs, key=costs.get)

    def _tests(self, contexts):
        return {each.rpartition("|")[0] for each in contexts} & self.seconds.keys()
