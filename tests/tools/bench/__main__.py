"""`make bench`. Name some measures to run only those: `make bench ARGS="answer idle"`."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.tools.bench import (
    computer,
    devices,
    history,
    large_tracker,
    long_games,
    pad_link,
    presses,
    served,
    years,
)

MEASURES = {
    "disk": devices.disk,
    "answer": served.answer,
    "crowd": served.crowd,
    "press": presses.in_a_finale,
    "plus": presses.holding_plus,
    "shipped": presses.in_the_largest_shipped,
    "largest": large_tracker.presses,
    "bus": devices.bus,
    "pad": pad_link.pictures,
    "memory": served.memory,
    "idle": served.idle,
    "start": served.start,
    "long": long_games.answers,
    "undos": long_games.undos,
    "add": long_games.stored_for_an_add,
    "import": long_games.importing,
    "history": history.pages,
    "years": years.jobs,
    "choose": computer.choosing,
    "levels": computer.levels,
}

if unknown := set(sys.argv[1:]) - set(MEASURES):
    sys.exit(f"There is no measure {unknown.pop()}; use some of {', '.join(MEASURES)}.")
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or MEASURES:
    with tempfile.TemporaryDirectory() as folder:
        for line in MEASURES[name](Path(folder)):
            print(f"{name:7} {line}", flush=True)
