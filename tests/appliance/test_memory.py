import gc
import subprocess
import sys
from weakref import ref

from tests.support import scripts

EVERY_LIBRARY = """
import sys
from companion.appliance.memory import leave_out_the_unused
leave_out_the_unused()
import companion.appliance.wiring, companion.cli.run, companion.server.app, hashlib
print(hashlib.sha256(b"").hexdigest()[:8], *filter(sys.modules.get, ["_ssl", "PIL._imagingft"]))
"""


def test_the_libraries_do_without_what_we_never_use():
    said = subprocess.check_output([sys.executable, "-c", EVERY_LIBRARY], text=True, timeout=60)
    assert said.split() == ["e3b0c442"]


def test_a_game_that_leaves_the_table_is_freed_without_waiting_for_the_collector(rig):
    rig.start("duel", f"{scripts.OWN_BOARD} {scripts.HARMLESS_TURN}")
    first = ref(rig.inside.play.moves[0])
    gc.collect()
    gc.disable()
    try:
        rig.start("finale")
        assert first() is None
    finally:
        gc.enable()
