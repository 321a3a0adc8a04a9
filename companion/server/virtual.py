"""`/virtual`: the panels in a browser, for this machine alone since they show secrets."""

import base64
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

import msgspec
from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.devices.virtual import VirtualPanels
from companion.server import guards
from companion.server.requests import idempotency_key, json_response, read_body
from companion.server.site import Site
from companion.text import ids
from companion.text.messages import msg


class Press(Struct, frozen=True):
    panel: str
    key: str
    down: bool
    layout: int


class OnPanel(Struct, frozen=True):
    panel: str


class TakeOver(OnPanel, frozen=True):
    taken: bool


class Pause(Struct, frozen=True):
    paused: bool


class DemoStatus(Struct, frozen=True):
    """All that the page shows of the demo."""

    title: str
    happening: str
    hidden: str  # what is kept from whom
    paused: bool
    visited: list[str]  # the panels that a visitor has taken over
    fingers: dict[str, str]  # by panel, the key that its simulated player is pressing


class Demo(Protocol):
    """Simulated players, as far as a visitor can steer them."""

    status: DemoStatus

    def subscribe(self, watcher: Callable[[], None]) -> None: ...
    def watched(self) -> None: ...
    def pause(self, paused: bool) -> None: ...
    def take_over(self, panel: str, taken: bool) -> None: ...
    def next_game(self) -> None: ...


class VirtualTable(NamedTuple):
    """What the page shows and offers."""

    panels: VirtualPanels
    duel_the_computer: Callable[[str], None]  # given the player's panel
    demo: Demo | None = None


def blueprint(table: VirtualTable, site: Site) -> Blueprint:
    """Return the page, its stream of pictures, and the routes for its keys and buttons."""
    panels, demo = table.panels, table.demo
    virtual = Blueprint("virtual", __name__, url_prefix="/virtual")
    virtual.before_request(guards.require_same_machine)
    panels.subscribe(site.streams.wake)

    counting = threading.Lock()
    latest: deque[str | None] = deque(maxlen=64)  # the keys of the requests last heard

    @contextmanager
    def counted_once() -> Iterator[bool]:
        """Say whether the request is new, and remember it once it has been carried out."""
        receipt = idempotency_key()
        with counting:
            yield not receipt or receipt not in latest
            latest.append(receipt)

    def known(panel: str) -> str:
        return ids.known(panel, panels.ports, msg("a panel"))

    def frames() -> dict[str, object]:
        shown = {name: port.frame for name, port in panels.ports.items()}
        return {
            name: frame._asdict() | {"pixels": base64.b64encode(frame.pixels).decode()}
            for name, frame in shown.items()
        }

    @virtual.get("")
    def page() -> str:
        panels.let_go()
        return render_template("virtual.html", panels=panels.ports, demo=bool(demo))

    @virtual.get("/events")
    def events() -> Response:
        panels.let_go()
        reader = site.reader()
        if demo:
            demo.watched()

        def news() -> bytes:
            status = reader.read(demo.status) if demo else None
            idle = not site.public.view.game_id
            said = {"frames": frames(), "idle": idle, "demo": status}
            return msgspec.json.encode(said, enc_hook=str)

        return site.streams.follow(news)

    @virtual.post("/key")
    def key() -> Response:
        press = read_body(Press)
        panel = known(press.panel)
        pressed = ids.known(press.key, panels.KEYS, msg("a key"))
        with counted_once() as is_new:
            if is_new:
                if demo and press.down:
                    demo.take_over(panel, True)
                panels.ports[panel].press(pressed, press.down, press.layout)
        return json_response({})

    @virtual.post("/duel")
    def duel() -> Response:
        panel = known(read_body(OnPanel).panel)
        with counted_once() as is_new:
            if is_new:
                table.duel_the_computer(panel)
        return json_response({})

    if demo:
        demo.subscribe(site.streams.wake)
        _add_steering(virtual, demo, known)
    return virtual


def _add_steering(virtual: Blueprint, demo: Demo, known: Callable[[str], str]) -> None:
    @virtual.post("/pause")
    def pause() -> Response:
        demo.pause(read_body(Pause).paused)
        return json_response({})

    @virtual.post("/take-over")
    def take_over() -> Response:
        body = read_body(TakeOver)
        demo.take_over(known(body.panel), body.taken)
        return json_response({})

    @virtual.post("/next-game")
    def next_game() -> Response:
        demo.next_game()
        return json_response({})
