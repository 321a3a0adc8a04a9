"""Whether a game's length, or a long run of undos, makes anything slower."""

import http.client
import re
import statistics
import threading
import time
import tracemalloc
from contextlib import closing
from pathlib import Path

from companion.engine.play import MAX_ENTRIES
from companion.server.view_json import view_json
from tests.support.process import Running
from tests.support.rig import TABLE, Rig
from tests.table.test_archive import battle, stored_for_adds
from tests.table.undo.test_long_games import long_tally
from tests.tools.bench.figures import milliseconds


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def answers(folder):
    """Time answers from command to view, in a short match and a long one by turns."""
    with Rig(folder / "short") as short, Rig(folder / "long") as long:
        times = {short: [], long: []}
        long_tally(short, 100)
        long_tally(long, 10_000)
        for _ in range(20):
            for rig, own in times.items():
                own += [timed(lambda rig=rig: answer(rig)) for _ in range(9)]
                rig.correct("shadow", 12)
        yield f"from entry 100: {milliseconds(times[short])}"
        yield f"from entry 10,000: {milliseconds(times[long])}"
        yield f"{statistics.median(times[long]) / statistics.median(times[short]):.2f} times"


def answer(rig):
    rig.play("hero1=1")
    assert view_json(rig.table.view(TABLE))


def undos(folder):
    for length in (500, 1000, 2000):
        with Rig(folder / str(length)) as rig:
            long_tally(rig, length)
            for _ in range(length):
                rig.undo()
            seconds = timed(rig.restart)
            tracemalloc.start()
            rig.restart()
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
        yield f"a restart after {length} undos: {seconds * 1000:.0f} ms, {peak:.1f} MiB at most"


def stored_for_an_add(folder):
    with Rig(folder) as rig:
        yield f"{stored_for_adds(rig, 500):.0f} bytes of the database for each, with 200 models"


def patiently(server, path, body, token):
    """Make a request that may take minutes."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        headers = {"Authorization": f"Bearer {token}"}
        connection.request("POST" if body else "GET", path, body, headers)
        connection.getresponse().read()


def importing(folder):
    """Import the longest record into the real command, and look at it, while a player presses."""
    with Running(folder, "--build", "phones") as server:
        host = server.join("table")
        server.api("import", battle(0), host)

        def meanwhile(path, body=None):
            job = threading.Thread(target=patiently, args=(server, path, body, host))
            times, start = [], time.perf_counter()
            job.start()
            while job.is_alive():
                add = {"path": "pieces.model-1.wounds", "by": 1 if len(times) % 2 else -1}
                times.append(timed(lambda add=add: server.request("/api/add", add, host)))
                job.join(0.25)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
            seconds = time.perf_counter() - start
            return f"{seconds:.2f} s, {peak:.0f} MiB at most; presses: {milliseconds(times)}"

        yield f"20,000 entries: {meanwhile('/api/import', battle(MAX_ENTRIES))}"
        server.api("correct", {"path": "winner", "value": "p1"}, host)
        server.api("games/1/resume", {}, host)
        for visit in ("first", "second"):
            yield f"its {visit} visit in History: {meanwhile('/history/2')}"
        yield f"refusing 20,001: {meanwhile('/api/import', battle(MAX_ENTRIES + 1))}"
