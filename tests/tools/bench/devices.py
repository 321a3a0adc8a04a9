"""What the devices are asked to do: a sync of the disk, and bytes on the I2C bus."""

import os
import random
import statistics
import time
from unittest import mock

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1309
from PIL import Image

from tests.devices.conftest import Wiring
from tests.support import scripts
from tests.support.i2c import Buses
from tests.support.rig import Rig
from tests.tools.bench.figures import milliseconds


def disk(folder):
    """Time a synced write, which every saved answer must pay whatever the code does."""
    times = []
    with (folder / "file").open("wb", buffering=0) as file:
        for _ in range(500):
            time.sleep(0.005)
            start = time.perf_counter()
            file.write(bytes(8192))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    yield f"append 8 KiB and fsync: {milliseconds(times)}"


def bus(folder):
    """Count I2C bytes for a random press every two seconds, in a Duel and in both Finales."""
    openings = {"duel": "table=own", "finale": "table=tally table=3"}.items()
    buses, rng = Buses(), random.Random(1)
    with mock.patch("smbus2.SMBus", buses), Rig(folder, {"finale": {"secret_cards": False}}) as rig:
        (table,) = Wiring(rig, buses).build("one-panel")
        received = table.glass.received
        for game, opening in (*openings, ("finale", scripts.finale("thalin", "eleanor"))):
            sizes = []
            while len(sizes) < 300:
                rig.start(game, opening)
                for seat in rig.table.view().seats:
                    rig.free(seat.id)
                    rig.sit(table.caller, [seat.id])
                while not rig.state.winner and len(sizes) < 300:
                    rig.wait(2)
                    keys = [key for label, key in table.labels.items() if label != "Undo"]
                    received.clear()
                    if keys:
                        table.tap(rng.choice(keys))
                        sizes.append(len(received))
            mode = getattr(rig.state, "mode", game)
            yield f"{mode}: mean {statistics.mean(sizes):.0f} bytes a press"
        rig.wait(20)
        received.clear()
        rig.wait(200)
        yield f"{len(received)} bytes in 200 s of an unchanged screen"
        full = ssd1309(i2c(port=1, address=0x3C))
        full.persist = True
        received.clear()
        full.display(Image.new("1", (128, 64)))
        yield f"luma's full frame: {len(received)} bytes"
