"""The baseline for an answer and a press. It is timed by turns with them, as machines drift."""

import statistics
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.tools.bench.clients import Client, Watchers, time_answers
from tests.tools.bench.figures import milliseconds

BARE_SERVER = (sys.executable, "-P", str(Path(__file__).with_name("bare_server.py")))
WARM_UP = 100  # answers that are not counted


class Answerer(Client):
    def next_answer(self):
        return {"question": "Jx3k9TQ1mZpa", "answer": "hack"}


class Baseline:
    def __init__(self, player, watcher):
        self._player, self._watcher = player, watcher
        self.times = []

    def take(self, count, pause):
        """Time some more answers. The pause should be the measure's own, since it cools caches."""
        self.times += time_answers(self._player, self._watcher, count, pause)

    def beside(self, times):
        """Return a measure's figures, with its median as a multiple of the baseline's."""
        bare = statistics.median(self.times)
        ratio = statistics.median(times) / bare
        return f"{milliseconds(times)}: {ratio:.2f} times the baseline's {bare * 1000:.2f} ms"


@contextmanager
def running(folder):
    with subprocess.Popen([*BARE_SERVER, folder], stdout=subprocess.PIPE) as process:
        try:
            server = SimpleNamespace(port=int(process.stdout.readline()))
            with closing(Watchers(server, "/api/events", [None])) as watcher:
                player = Answerer(server, token="none")
                time_answers(player, watcher, WARM_UP, pause=0)
                yield Baseline(player, watcher)
        finally:
            process.terminate()
