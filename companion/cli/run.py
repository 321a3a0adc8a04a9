"""`companion run`."""

import ctypes
import logging
import random
import signal
import socket
import threading
from contextlib import suppress
from pathlib import Path

import click
import segno

from companion.cli import network
from companion.cli.build import Build, read_build
from companion.cli.options import table_options
from companion.devices.virtual import VirtualPanels
from companion.table import house_rules
from companion.table.errors import MalformedError
from companion.table.opening import Opened, open_table

CHORE_SECONDS = 2.0
M_ARENA_MAX = -8


@click.command()
@table_options
@click.option("--code", help="A fixed table code, instead of six random digits.")
@click.option("--appliance", type=Path, hidden=True, help="The service's settings folder.")
def run(
    build: str,
    rules: Path | None,
    data: Path,
    host: str,
    port: int,
    code: str | None,
    pads: tuple[str, ...],
    appliance: Path | None,
) -> None:
    """Run the table, and resume the game that was being played."""
    _share_one_heap()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    parts = read_build(build).with_pads(pads)
    house = house_rules.merge(parts.rules, house_rules.read_house_rules(rules) if rules else {})
    house = house_rules.check(house)  # each may be sound, and the two clash
    if code is not None and not (code.isascii() and code.isalnum() and len(code) <= 16):
        raise MalformedError("--code must be 1 to 16 letters or digits; choose another.")
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    with network.listen(host, port) as listener, open_table(data.absolute(), house, code) as opened:
        _serve(parts, opened, listener, appliance, stop)


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, which only grow. Ours take turns anyway."""
    with suppress(AttributeError):  # another C library
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _serve(
    build: Build,
    opened: Opened,
    listener: socket.socket,
    appliance: Path | None,
    stop: threading.Event,
) -> None:
    from companion.cli.appliance import Reach, Supervisor, power_off, read_hotspot
    from companion.cli.panels import running_panels
    from companion.panel.desk import Surroundings

    reach = Reach(listener, read_hotspot(appliance) if appliance else None)
    surroundings = Surroundings(
        opened.access.code,
        lambda: reach.network,
        power_off if appliance else None,
        shuffle=random.SystemRandom() if build.shuffle else None,
    )
    virtual = VirtualPanels(build.virtual)
    with running_panels(build, opened.table, surroundings, virtual):
        # Flask is slow to load, and the first picture need not wait for it.
        from companion.server.app import create_app, serving
        from companion.server.site import Site

        site = Site(opened.table, opened.access, lambda: reach.network.url)
        with serving(create_app(site, virtual), site, listener), Supervisor() as supervisor:
            if not appliance:  # whose output is a log
                _draw_qr(reach.network.url)
            _greet(build, opened, reach.network.url, listener.getsockname()[1])
            period = min(CHORE_SECONDS, supervisor.feed_every)
            while not stop.wait(period):
                reach.look()
                if opened.table.responds(period):
                    supervisor.feed()
                    site.presence.sweep()
                else:
                    supervisor.starve()


def _draw_qr(url: str | None) -> None:
    if url:
        with suppress(UnicodeEncodeError):  # a terminal without block characters
            segno.make_qr(url).terminal(compact=True, border=2)


def _greet(build: Build, opened: Opened, url: str | None, port: int) -> None:
    if notice := opened.table.view().notice:
        click.echo(notice.text)
    click.echo(f"Phones:     {url or network.url('localhost', port) + ' (no network yet)'}")
    if build.virtual:
        click.echo(f"Panels:     {network.url('localhost', port)}virtual")
    click.echo(f"Table code: {opened.access.code}")
