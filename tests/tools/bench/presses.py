"""A key press, saved, to its new picture. Every panel runs on its own thread, as on a Pi."""

import queue
import random
import time
from contextlib import contextmanager

from companion.appliance.assembly import caller_of
from companion.devices.port import SOFT_KEYS, Key
from companion.devices.virtual import VirtualPort
from companion.panel.loop import PanelLoop
from companion.panel.presses import MOST_REPEATS, REPEAT_SECONDS, SETTLE_SECONDS
from companion.table.controls import Controls
from tests.support.rig import Rig
from tests.tools.bench import baseline

PAUSE = 0.02  # seconds, in which the other panels finish drawing
PRESSES = 400


class Pad(PanelLoop):
    """A panel that notes when each new picture reaches its device."""

    def __init__(self, rig, name):
        self.shown = queue.SimpleQueue()
        self.port = VirtualPort(lambda: self.shown.put(time.perf_counter()))
        if name != "table":
            rig.sit(caller_of(name), [name])
        self.skipped = 0.0  # seconds, so that a quick tap is not taken for half of a double one
        controls = Controls(rig.table, caller_of(name))
        super().__init__(controls, self.port, rig.surroundings, self.now)

    def now(self):
        return time.monotonic() + self.skipped

    def push(self, key, down):
        self.port.press(key, down, self.port.frame.layout)

    def time_a_tap(self, key):
        time.sleep(PAUSE)
        while not self.shown.empty():
            self.shown.get()
        self.skipped += SETTLE_SECONDS
        start = time.perf_counter()
        self.push(key, True)
        seconds = self.shown.get(timeout=5) - start
        self.push(key, False)
        return seconds


class HeldPad(Pad):
    """Notes how long after each repeat was due its picture reached the device."""

    def __init__(self, rig, seat):
        self.times, self._rig = [], rig
        super().__init__(rig, seat)

    @property
    def score(self):
        return self._rig.inside.play.public.players[self.name]["score"]

    def step(self):
        due, score = self.panel.wake_at, self.score
        super().step()
        now = time.monotonic()
        if self.score != score:
            self.times.append(now - due)


@contextmanager
def running(pads):
    for pad in pads:
        pad.start()
    time.sleep(2)  # until the keys have settled
    try:
        yield
    finally:
        for pad in pads:
            pad.stop()


def taps(rig, seats, key, reset):
    """Time the first seat's taps. `reset` keeps the key's counter from running out."""
    pads, times = [Pad(rig, name) for name in (*seats, "table")], []
    with baseline.running(rig.folder.parent) as bare, running(pads):
        for _ in range(PRESSES // 20):
            reset()
            bare.take(20, PAUSE)
            for _ in range(20):
                before, seconds = rig.inside.play, pads[0].time_a_tap(key)
                if rig.inside.play is not before:  # or it only put a notice away
                    times.append(seconds)
    yield bare.beside(times)


def in_a_finale(folder):
    """Enter damage in a tally, with five panels."""
    with Rig(folder / "data") as rig:
        rig.start("finale", "table=tally table=3", {"shadow_pool": 40}, seated=False)
        seats = "hero1", "hero2", "hero3", "sauron"
        yield from taps(rig, seats, SOFT_KEYS[0], lambda: rig.correct("shadow", 40))


def in_the_largest_shipped(folder):
    """Count losses in Skirmish, which of the shipped trackers has the most counters and sums."""
    with Rig(folder / "data") as rig:
        rig.start("skirmish", "p1=30 p2=30", seated=False)
        seats = sorted(["p1", "p2"], key=rig.table.view().waits_for)  # the other's pad has Done
        lost = f"players.{seats[0]}.lost"
        yield from taps(rig, seats, Key.BOTTOM_RIGHT, lambda: rig.correct(lost, 0))


def holding_plus(folder, players=10):
    """Have ten pads start to hold plus within a second, until their keys stop repeating."""
    rules = {"title": "Race", "players": players, "counters": {"score": {}}}
    with baseline.running(folder) as bare, Rig(folder / "data") as rig:
        rig.start("tracker", "", rules, seated=False)
        pads = [HeldPad(rig, f"p{number + 1}") for number in range(players)]
        rng, between_presses = random.Random(1), REPEAT_SECONDS / players
        with running([*pads, Pad(rig, "table")]):
            bare.take(200, between_presses)
            for pad in pads:
                time.sleep(rng.uniform(0, 1 / players))
                pad.push(Key.BOTTOM_RIGHT, True)
            time.sleep(20)
            bare.take(200, between_presses)
        yield f"{sum(pad.score for pad in pads)} counted, of {players * (1 + MOST_REPEATS)}"
    yield bare.beside([each for pad in pads for each in pad.times[1:]])
