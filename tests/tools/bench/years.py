"""What a box with 5,000 games needs of memory and of its card. Each job runs alone."""

import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from companion.storage import database, folder, restores, seal, witness
from companion.storage.caretaker import COPY_BYTES, COPY_BYTES_FOR_EACH_CHANGED
from companion.storage.store import Store
from companion.table.restoring import Confirm, Propose
from tests.storage.support import finish_a_duel
from tests.support.games import GAMES, back_up
from tests.support.rig import AT_THE_MACHINE, Rig

STORED, TURNS, MORE = 5000, 8, 20


def jobs(root):
    data = root / "data"
    _fill(data)
    yield f"{STORED} Duels of {TURNS} turns: {_mib(folder.size(data / database.FILE_NAME))}"
    yield _one_more(data)
    for job in (start, terminal_backup, phone_backup, terminal_restore, phone_restore, mending):
        began, command = time.perf_counter(), [sys.executable, "-m", __name__, job.__name__, root]
        peak = subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()
        yield f"{job.__name__}: {peak} at most, in {time.perf_counter() - began:.1f} s"
    yield f"a phone's backup: {_mib((root / 'phone').stat().st_size)}"


def start(root):
    with Rig(root / "data") as rig:
        assert not rig.opened.backups.reports


def terminal_backup(root):
    back_up(root / "data", GAMES, root / "terminal")


def phone_backup(root):
    with Rig(root / "data") as rig, (root / "phone").open("wb") as file:
        file.writelines(rig.opened.backups.hand_out(rig.opened.backups.prepare()))


def terminal_restore(root):
    restores.restore(root / "data", root / "terminal", GAMES)


def phone_restore(root):
    with Rig(root / "data") as rig, (root / "phone").open("rb") as file:
        offer = rig.opened.backups.offer(file)
        rig.do(Propose(offer))
        rig.do(Confirm(offer.id), AT_THE_MACHINE)
        rig.restart()
        finish_a_duel(rig)


def mending(root):
    path = root / "data" / database.FILE_NAME
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 8192 * 4096 + 3584)
        file.write(bytes(512))
    with Rig(root / "data") as rig:
        rig.opened.caretaker.tend()
        rig.restart()
        assert "No play was lost" in rig.opened.backups.reports[0]


def _fill(data):
    """Play one Duel, and store its rows again for each of the others."""
    with Rig(data) as rig:
        finish_a_duel(rig, TURNS)
        rig.table.history.told(1)
    with closing(database.connect(data)) as saved, saved:
        rest = ", ".join(each[1] for each in saved.execute("PRAGMA table_info(games)") if each[0])
        for id_ in range(2, STORED + 1):
            saved.execute(f"INSERT INTO games SELECT ?, {rest} FROM games WHERE id = 1", [id_])
            saved.execute(
                "INSERT INTO events SELECT NULL, version, ?, at, event, hex(randomblob(12))"
                " FROM events WHERE game_id = 1",
                [id_],
            )
        seal.afresh(saved)
    with closing(Store(data)) as store:
        store.keep_copy()


def _one_more(data):
    """Count the bytes that some Duels write, and add their share of the next spare copy."""
    with Rig(data) as rig:
        rig.opened.caretaker.tend()
        before, heard = _status("io", "write_bytes"), rig.opened.journal.uncopied
        for _ in range(MORE):
            finish_a_duel(rig, TURNS)
            rig.opened.caretaker.tend()
        written = (_status("io", "write_bytes") - before) / MORE
        size, heard = rig.opened.journal.path.stat().st_size, rig.opened.journal.uncopied - heard
    assert len(folder.copies(data)) == 1 and witness.files(data)
    games = (size - COPY_BYTES) / COPY_BYTES_FOR_EACH_CHANGED / (heard / MORE)
    return (
        f"one more Duel writes {_mib(written)}, and {_mib(size / games)} of a copy in {games:.0f}"
    )


def _status(file, key):
    return int(re.search(rf"{key}:\s+(\d+)", Path("/proc/self", file).read_text())[1])


def _mib(size):
    return f"{size / folder.MIB:.2f} MiB"


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
    print(_mib(_status("status", "VmHWM") * 1024))
