"""The JSON routes, which are a public interface."""

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct

from companion.server.requests import (
    Plain,
    add_command,
    before_argument,
    carry_out,
    idempotency_key,
    json_response,
    read_body,
    request_json,
)
from companion.server.site import Site
from companion.server.view_json import view_json
from companion.table.answers import Correct, Enter, GiveAnswer, SayLooked
from companion.table.clock import CountDown, PauseClock, SetClock
from companion.table.controls import Command
from companion.table.dice import RollDice
from companion.table.orders.commands import Done
from companion.table.people import AddName, NameSeat, RemoveName, Rename, SeatComputer
from companion.table.seats import Free, Settle
from companion.table.set_up import FillSheet, SetUp
from companion.table.shelf import Import, Rematch, Resume, Shelve, Start
from companion.table.undo import Amend, Redo, TakeBack, Undo
from companion.text import languages

COOKIE_SECONDS = 365 * 24 * 3600
COMMANDS: dict[str, type[Command]] = {
    "/answer": GiveAnswer,
    "/set-up": SetUp,
    "/sheet": FillSheet,
    "/done": Done,
    "/looked": SayLooked,
    "/correct": Correct,
    "/back": TakeBack,
    "/amend": Amend,
    "/undo": Undo,
    "/redo": Redo,
    "/settle": Settle,
    "/free": Free,
    "/games": Start,
    "/games/<int:game_id>/resume": Resume,
    "/shelve": Shelve,
    "/rematch": Rematch,
    "/name": NameSeat,
    "/people/add": AddName,
    "/people/rename": Rename,
    "/people/remove": RemoveName,
    "/computer": SeatComputer,
    "/roll": RollDice,
    "/countdown": CountDown,
    "/pause": PauseClock,
    "/clock/set": SetClock,
}
NEEDED = {"/undo": "version", "/redo": "version", "/name": "name"}


class Join(Struct, frozen=True):
    """A request for a seat, from somebody who may have no token yet."""

    seat: str
    code: str | int | None = None
    version: int | None = None
    confirmed: bool = False


def blueprint(site: Site) -> Blueprint:
    """Return the routes under /api."""
    api = Blueprint("api", __name__, url_prefix="/api")
    for path, command in COMMANDS.items():
        add_command(api, site, path, command, NEEDED.get(path, ""))

    @api.post("/enter")
    def enter() -> Response:
        controls, plain = site.member(), read_body(Plain)
        entry = {k: v for k, v in request_json().items() if k not in Plain.__struct_fields__}
        command = Enter(entry, version=plain.version, was=plain.was, confirmed=plain.confirmed)
        return carry_out(site, controls, command)

    @api.post("/import")
    def import_record() -> Response:
        return carry_out(site, site.host(), Import(request.get_data()))

    @api.get("/state")
    def state() -> Response:
        return json_response(view_json(site.controls().view))

    @api.get("/events")
    def events() -> Response:
        return site.follow(site.token(), lambda controls: view_json(controls.view), site.language())

    @api.post("/join", defaults={"claim": False})
    @api.post("/claim", defaults={"claim": True})
    def join(claim: bool) -> Response:
        known, body, address = site.token(), read_body(Join), request.remote_addr or ""
        code = None if body.code is None else str(body.code)
        with site.code_guard.attempt(address):
            token = site.access.join(
                code,
                body.seat,
                known,
                body.version,
                idempotency_key(),
                address,
                claim,
                body.confirmed,
            )
        site.streams.wake()
        view = msgspec.json.decode(view_json(site.heard_from(token).reading(site.language()).view))
        response = json_response({"token": token, **view})
        response.set_cookie(site.cookie, token, COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    @api.get("/games")
    def games() -> Response:
        listed = site.controls().history.games(before_argument())
        return json_response({"games": [game.for_the_api for game in listed]})

    @api.get("/games/<int:game_id>/record")
    def record(game_id: int) -> Response:
        site.token()
        return json_response(site.public.history.record(game_id))

    @api.get("/people")
    def people() -> Response:
        site.token()
        careers = site.public.reading(languages.ENGLISH).history.careers().items()
        rows = [{"name": name, "played": each.played, "won": each.won} for name, each in careers]
        return json_response({"people": rows})

    @api.get("/clock")
    def clock() -> Response:
        """Give the timers, which are not in the view since that changes only with the version."""
        site.token()
        return json_response(site.public.timers)

    return api
