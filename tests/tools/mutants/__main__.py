"""`make mutants`: how many small changes to the source make a test fail.

What it learns is kept in .tools/mutants, so that a second run tries each mutant's killer first.
"""

import argparse
import json
import os
import queue
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.programs import ROOT
from tests.tools.mutants import reach, trial
from tests.tools.mutants.sample import ROOMS, sample

KEPT = ROOT / ".tools" / "mutants"
KILLERS = KEPT / "killers.json"
AIM = 0.9


def arguments():
    parser = argparse.ArgumentParser(prog="make mutants ARGS=", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=60, help="of tests, for each mutant")
    parser.add_argument("--quick", action="store_true", help="reuse the last run's coverage")
    return parser.parse_args()


def run(options, folder):
    trees = [trial.copy_project(folder / str(number)) for number in range(os.cpu_count())]
    pristine = trial.copy_project(folder / "pristine")
    if not (options.quick and (KEPT / "coverage").exists()):
        reach.measure(trees[0], KEPT)
    reached, free = reach.Reach(KEPT), queue.SimpleQueue()
    for tree in trees:
        free.put(tree)
    killers = json.loads(KILLERS.read_text()) if KILLERS.exists() else {}
    mutants, places = sample(pristine, options.seed, options.size)
    print(f"{len(mutants)} mutants, from {places} places", flush=True)
    plans = [reached.plan(mutant.path, mutant.line, options.seconds) for mutant in mutants]

    def try_one(mutant, tests):
        last = killers.get(mutant.id) or ""
        known = [last] if "::" in last else []
        tree = free.get()
        try:
            return trial.killer(tree, mutant, known, tests, reached.seconds)
        finally:
            free.put(tree)

    with ThreadPoolExecutor(len(trees)) as pool:
        for mutant, killer in zip(mutants, pool.map(try_one, mutants, plans), strict=True):
            killers[mutant.id] = killer
            KILLERS.write_text(json.dumps(killers, indent=0))
            if not killer:
                print(mutant.described((pristine / mutant.path).read_text()), flush=True)
    return {mutant: killers[mutant.id] for mutant in mutants}


def report(results):
    for room in ROOMS:
        own = [
            killer for each, killer in results.items() if each.path.startswith(f"companion/{room}/")
        ]
        print(f"{room}: {sum(map(bool, own))} of {len(own)} killed")
    ways = Counter("a test" if "::" in each else each for each in results.values() if each)
    share = ways.total() / len(results)
    print(f"{share:.1%} killed:", ", ".join(f"{count} by {way}" for way, count in ways.items()))
    return share


KEPT.mkdir(parents=True, exist_ok=True)
with tempfile.TemporaryDirectory() as temporary:
    sys.exit(report(run(arguments(), Path(temporary))) < AIM)
