"""Trying one input after another on a target, and telling a refusal from a fault."""

import hashlib
import random
import resource
import signal
import time
import traceback
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from companion.errors import RefusedError
from companion.text.messages import Message

MIB = 1024 * 1024
SECONDS_A_MIB = 10.0  # of processor, on top of the target's own
GROWTH, GROWTH_A_BYTE = 48 * MIB, 100  # by which one input may raise the peak of memory
LONGEST_REFUSAL = 1200
LARGEST_SEED = 16 * 1024


class Target(NamedTuple):
    seeds: list[bytes]
    spoil: Callable[[random.Random, bytes], bytes]
    read: Callable[[bytes], object]
    seconds: float = 1.0  # of processor, that one small input may take


class TooSlow(BaseException):
    """An input has had its time. No reader's `except` can take this for something else."""


class Campaign:
    """Spoils the seeds. An input that is read, or gets a new refusal, may be spoilt further."""

    def __init__(self, name, target, folder):
        self.name, self.target, self.folder = name, target, folder
        self.outcomes, self.faults = Counter(), {}
        self.seconds = self.slowest = 0.0

    def run(self, seed, seconds):
        rng, found = random.Random(f"{self.name} {seed}"), []
        end = time.process_time() + seconds
        while time.process_time() < end:
            pool = found if found and rng.random() < 0.5 else self.target.seeds
            data = self.target.spoil(rng, rng.choice(pool))
            outcome = self.attempt(data)
            is_promising = self.outcomes[outcome] == 1 or (outcome == "read" and rng.random() < 0.3)
            if is_promising and outcome != "fault" and len(data) <= LARGEST_SEED:
                found.append(data)

    def attempt(self, data):
        latest = self.folder / f"{self.name}-latest"  # which is left if the interpreter dies
        latest.write_bytes(data)
        started, peak = time.process_time(), _peak()
        try:
            allowed = self.target.seconds + SECONDS_A_MIB * len(data) / MIB
            outcome = _within(allowed, self.target.read, data)
            assert _peak() - peak <= GROWTH + GROWTH_A_BYTE * len(data), "too much memory"
        except (Exception, TooSlow) as fault:
            outcome = "fault"
            self._keep(data, fault)
        latest.unlink()
        seconds = time.process_time() - started
        self.seconds, self.slowest = self.seconds + seconds, max(self.slowest, seconds)
        self.outcomes[outcome] += 1
        return outcome

    def summary(self):
        tried, read = self.outcomes.total(), self.outcomes["read"]
        refusals = len(self.outcomes.keys() - {"read", "fault"})
        return (
            f"{self.name}: {tried} inputs in {self.seconds:.0f} s (slowest {self.slowest:.2f} s), "
            f"{read} read, {refusals} kinds of refusal, {len(self.faults)} kinds of fault"
        )

    def _keep(self, data, fault):
        """Print and keep the first input that fails in each way."""
        frames = traceback.extract_tb(fault.__traceback__)
        ours = [frame for frame in frames if "/companion/" in frame.filename] or frames
        is_anywhere = isinstance(fault, TooSlow | RecursionError | MemoryError)
        where = ours[: 5 if is_anywhere else None][-1]
        kind = type(fault).__name__, where.name, where.lineno
        if kind not in self.faults:
            path = self.folder / f"{self.name}-{hashlib.sha256(data).hexdigest()[:8]}"
            path.write_bytes(data)
            self.faults[kind] = path
            trail = " > ".join(dict.fromkeys(f"{each.name}:{each.lineno}" for each in ours))
            print(f"{path} ({len(data)} bytes): {fault!r:.300}\n    {trail:.600}", flush=True)


def _within(seconds, read, data):
    """Return "read", or the kind of refusal."""

    def stop(*_):
        raise TooSlow(f"over {seconds:.1f} s")

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        read(data)
    except RefusedError as refusal:
        said = refusal.message
        assert said.replace("\u200c", "").replace("\u200d", "").isprintable(), said
        assert len(said) <= LONGEST_REFUSAL, f"a refusal of {len(said)} letters: {said}"
        return tuple(_templates(said)) or said.split()[-1]
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def _templates(part):
    """Yield the sentences that a message is made from, without what was put into them."""
    if isinstance(part, Message) and part.parts[0] != "joined":
        yield part.parts[1]
        for value in part.parts[-1].values() if isinstance(part.parts[-1], dict) else ():
            yield from _templates(value)


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
