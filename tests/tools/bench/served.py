"""Measures of the real command, from outside its process. They read /proc, so they need Linux."""

import os
import re
import statistics
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.appliance.build import shipped
from companion.table.shelf import Import
from tests.devices.pads.board import Board, until
from tests.support.process import Running
from tests.support.rig import Rig
from tests.tools.bench import baseline
from tests.tools.bench.baseline import WARM_UP
from tests.tools.bench.clients import Player, Watchers, time_answers
from tests.tools.bench.figures import milliseconds

FAKE_PI = (sys.executable, "-P", str(Path(__file__).with_name("fake_pi.py")))


def run(data, *arguments, **variables):
    return Running(data, *arguments, command=FAKE_PI, env=os.environ | variables)


def run_full_table(data, *arguments, **variables):
    build = data.with_suffix(".toml")  # which leaves this machine's own USB ports alone
    build.write_text(shipped()["full-table"].read_text().replace("find = true", ""))
    return run(data, "--build", build, *arguments, **variables)


@contextmanager
def phones_only(folder):
    with run(folder, "--build", "phones") as server:
        player = Player(server)
        with closing(Watchers(server, "/api/events", [None])) as watcher:
            yield server, player, watcher


@contextmanager
def full_table(folder, phones):
    """Run the Pi's panel, four pads on the real firmware, and phones that join and watch."""
    with ExitStack() as stack:
        boards = [Board(folder, f"e661400{n}").plug(folder / f"ttyACM{n}") for n in range(4)]
        for board in boards:
            stack.callback(board.unplug)
        pads = [argument for board in boards for argument in ("--pad", board.path)]
        server = stack.enter_context(run_full_table(folder / "data", *pads))
        until(lambda: all(any(board.pixels) for board in boards))
        player = Player(server)
        tokens = [server.join("table") if number < 4 else None for number in range(phones)]
        yield server, player, stack.enter_context(closing(Watchers(server, "/live", tokens)))


def answer(folder, pause=0.005):
    with baseline.running(folder) as bare, phones_only(folder / "data") as (_, player, watcher):
        time_answers(player, watcher, WARM_UP, pause)
        times = []
        for _ in range(30):
            times += time_answers(player, watcher, 50, pause)
            bare.take(50, pause)
    yield bare.beside(times)


def crowd(folder):
    with full_table(folder, phones=20) as (_, player, watchers):
        times = time_answers(player, watchers, WARM_UP + 1000, pause=0.03)
    yield milliseconds(times[WARM_UP:])


def memory(folder):
    with full_table(folder, phones=12) as (server, player, watchers):
        for count in range(1, 10_001):
            player.post("answer", player.next_answer())
            watchers.drain()
            if count in (1000, 2500, 5000, 7500, 10_000):
                status = Path(f"/proc/{server.process.pid}/status").read_text()
                resident = int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024
                yield f"{resident:.1f} MiB resident after {count} answers"


def processor_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle(folder, seconds=30):
    with full_table(folder, phones=12) as (server, player, watchers):
        time_answers(player, watchers, 40, pause=0)
        time.sleep(10)  # until the last timed screen has gone
        before = processor_seconds(server)
        time.sleep(seconds)
        share = (processor_seconds(server) - before) / seconds
        yield f"{share:.2%} of a core, with 4 pads and 12 phones"


def fill(data, games):
    """Play one real game, and import it over and over. The last is the game to be resumed."""
    with run(data, "--build", "phones") as server:
        player = Player(server)
        while player.view["questions"]:
            player.post("answer", player.next_answer())
    with Rig(data) as rig:
        record = rig.table.history.record(rig.table.view().game_id)
        for _ in range(games - 1):
            rig.do(Import(record))
        assert rig.table.view().game_id == games


def start(folder):
    """Time each start to its first picture. The first is left out, since it makes the folder."""
    fill(folder / "full", games=1000)
    note = folder / "first-picture"
    for name, words in ("empty", "no games"), ("full", "1,000 games"):
        times = []
        for _ in range(21):
            began = time.monotonic()
            with run_full_table(folder / name, FIRST_PICTURE=str(note)):
                until(note.exists)
            times.append(float(note.read_text()) - began)
            note.unlink()
        yield f"{words}: {statistics.median(times[1:]):.3f} s"
