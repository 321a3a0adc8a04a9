"""The machine's side of the Box page. The doctor and the printer are loaded only when used."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, partial

from companion.appliance.flags import Flags
from companion.server.box import Machine
from companion.storage.box import Backups

_examining = threading.Lock()  # two doctors at once would each slow the other's trial saves


def make_box(backups: Backups, flags: Flags, power_off: Callable[[], str | None] | None) -> Machine:
    """Return what the Box page may do to this machine."""
    examine = partial(_examine, flags)
    return Machine(backups, _version, examine, power_off)


@cache
def _version() -> str:
    from importlib.metadata import version

    return version("table-companion")


def _examine(flags: Flags) -> Sequence[object]:
    """Run the doctor without its key test, and return the findings with the failures first."""
    from companion.appliance.doctor import examine

    with _examining:
        return sorted(examine(flags, keys=False), key=lambda finding: finding.verdict != "FAIL")
