"""The emulated Pi: its power, its five keys, a login, and its port for phones."""

import json
import re
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from companion.devices.port import Key
from tests.tools.virtual_pi.tools import GUEST, FailedError, run

QEMU = ("qemu-system-aarch64", "-cpu", "cortex-a53", "-m", "512", "-nodefaults", "-display", "none")
LINES = dict(zip(Key, range(2, 7), strict=True))  # as in guest/lgpio.py
PATIENCE = 1200  # seconds; emulation on a busy machine is very slow
BETWEEN_PRESSES = 0.6


def wait_for(what, look, seconds=PATIENCE):
    """Return the first true value that `look` gives. Until then it may fail."""
    deadline, last = time.monotonic() + seconds, ""
    while time.monotonic() < deadline:
        try:
            if found := look():
                return found
        except (OSError, FailedError) as error:
            last = f" The last try said: {error}"
        time.sleep(2)
    raise FailedError(f"Waited {seconds} s in vain for {what}.{last}")


def device_tree(folder):
    run(*QEMU, "-machine", f"virt,dumpdtb={folder}/virt.dtb")
    source = run("dtc", "-O", "dts", folder / "virt.dtb") + (GUEST / "board.dts").read_bytes()
    run("dtc", "-I", "dts", "-O", "dtb", "-o", folder / "board.dtb", input=source)
    return folder / "board.dtb"


class Pi:
    """The emulated Pi, which is on while its `with` block lasts. Leaving that pulls the plug."""

    def __init__(self, card):
        self.card, self.cache, self.console = card, card.parent, card.parent / "console.log"

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.process = stack.enter_context(subprocess.Popen(self._command(folder)))
            stack.callback(self.process.kill)
            self._monitor = stack.enter_context(_connect(folder / "monitor"))
            self._wires = stack.enter_context(_connect(folder / "wires"))
            self._find_ports_and_chip()
            for key in Key:
                self._set(key, down=False)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _command(self, folder):
        forwards = "hostfwd=tcp:127.0.0.1:0-:22,hostfwd=tcp:127.0.0.1:0-:8080"
        return [
            *(*QEMU, "-machine", "virt", "-accel", "tcg", "-no-reboot"),
            *("-kernel", self.cache / "kernel", "-initrd", self.cache / "initrd"),
            *("-dtb", device_tree(folder), "-append", "console=ttyAMA0 panic=-1 quiet"),
            *("-drive", f"if=none,id=card,file={self.card}"),
            *("-device", "virtio-blk-device,drive=card"),
            *("-netdev", f"user,id=cable,restrict=on,{forwards}"),  # nothing gets out
            *("-device", "virtio-net-device,netdev=cable", "-serial", f"file:{self.console}"),
            *("-qmp", f"unix:{folder}/monitor,server=on,wait=off"),
            *("-qtest", f"unix:{folder}/wires,server=on,wait=off", "-qtest-log", "none"),
        ]

    def _find_ports_and_chip(self):
        self._ask("qmp_capabilities")
        table = self._ask("human-monitor-command", {"command-line": "info usernet"})
        pairs = re.findall(r"127\.0\.0\.1 +(\d+) +\S+ +(\d+)", table)
        self.ports = {int(inside): int(outside) for outside, inside in pairs}
        devices = self._ask("qom-list", {"path": "/machine/unattached"})
        self._chip = next(each["name"] for each in devices if "pl061" in each["type"])

    def _ask(self, command, arguments=None):
        request = {"execute": command, "arguments": arguments or {}}
        print(json.dumps(request), file=self._monitor, flush=True)
        return next(
            reply["return"] for reply in map(json.loads, self._monitor) if "return" in reply
        )

    def _set(self, key, down):
        line = f"/machine/unattached/{self._chip} unnamed-gpio-in {LINES[key]}"
        print(f"set_irq_in {line} {int(not down)}", file=self._wires, flush=True)
        self._wires.readline()

    def press(self, key, seconds=0.2, pause=BETWEEN_PRESSES):
        for down, wait in ((True, seconds), (False, pause)):
            self._set(key, down)
            time.sleep(wait)

    def pull_the_cable(self, seconds):
        """Take the wired network away for so long."""
        self._ask("set_link", {"name": "cable", "up": False})
        time.sleep(seconds)
        self._ask("set_link", {"name": "cable", "up": True})
        self.wait_for_login()

    def shell(self, command, input=b""):
        """Run a command over SSH, as the user `pi`."""
        options = ("BatchMode=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null")
        options += ("IdentitiesOnly=yes", "ConnectTimeout=60", "LogLevel=error")
        login = ["-F", "none", "-i", self.cache / "key", "-p", self.ports[22], "pi@127.0.0.1"]
        return run("ssh", *(f"-o{each}" for each in options), *login, command, input=input).decode()

    def wait_for_login(self):
        wait_for("a login", lambda: self.shell("echo in"))

    def is_off(self, within):
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(within) == 0
        return False


def _connect(path):
    with socket.socket(socket.AF_UNIX) as line:
        wait_for("QEMU to start", lambda: line.connect_ex(str(path)) == 0, 60)
        return line.makefile("rw")
