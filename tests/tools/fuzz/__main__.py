"""`make fuzz`: feed spoilt sums and files to their readers, under limits on memory and time.

A reader must give a result or one of our own refusals. Whatever else happens is printed, and its
input is kept in .tools/fuzz.
"""

import argparse
import faulthandler
import resource
import sys
import warnings
from pathlib import Path

from tests.support.programs import ROOT
from tests.tools.fuzz.running import MIB, Campaign
from tests.tools.fuzz.targets import TARGETS

KEPT = ROOT / ".tools" / "fuzz"


def arguments():
    parser = argparse.ArgumentParser(prog="make fuzz ARGS=", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=30, help="of processor, for each target")
    parser.add_argument("--memory", type=int, default=512, help="the cap, in MiB")
    parser.add_argument("--again", nargs="+", type=Path, help="try only these kept inputs")
    return parser.parse_args()


def main(options):
    resource.setrlimit(resource.RLIMIT_AS, (options.memory * MIB,) * 2)
    faulthandler.enable()
    warnings.simplefilter("error", SyntaxWarning)
    KEPT.mkdir(parents=True, exist_ok=True)
    faults = 0
    for name in options.only:
        kept = [path for path in options.again or () if path.name.startswith(f"{name}-")]
        if options.again and not kept:
            continue
        with TARGETS[name]() as target:
            campaign = Campaign(name, target, KEPT)
            for path in kept:
                campaign.attempt(path.read_bytes())
            if not kept:
                campaign.run(options.seed, options.seconds)
        print(campaign.summary(), flush=True)
        faults += len(campaign.faults)
    return faults


sys.exit(bool(main(arguments())))
