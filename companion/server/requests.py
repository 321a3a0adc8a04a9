"""From a POST to a command, and from the table's answer to the reply."""

from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct

from companion.errors import MalformedError
from companion.formats import parsing, schema
from companion.server.site import Site
from companion.server.view_json import view_json
from companion.table.controls import Command, Controls
from companion.text import ids
from companion.text.messages import msg


def attachment(data: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype=f"application/{kind}", headers=headers)


B = TypeVar("B", bound=Struct)


class Plain(Command, frozen=True):
    """The keys that any POST may carry, for a route that builds its command itself."""


def json_response(data: object, status: int = 200) -> Response:
    encoded = data if isinstance(data, bytes) else msgspec.json.encode(data, enc_hook=str)
    return Response(encoded, status, mimetype="application/json")


def request_json() -> dict[str, Any]:
    """Return the request's body, which must be a JSON object."""
    try:
        return msgspec.json.decode(request.get_data() or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        refusal = msg(
            "The request cannot be read ({cause}); send a JSON object in UTF-8.", cause=str(error)
        )
        raise MalformedError(refusal) from None


def read_body(type_: type[B], needs: str = "", **from_the_path: object) -> B:
    """Return the body as that type, passing over the keys that this release does not know.

    It must have the key that it `needs`, even though the type has a default for it.
    """
    given = request_json() | from_the_path
    with parsing.at(msg("The request")):
        if needs and needs not in given:
            raise MalformedError(msg("'{key}' is missing; add it.", key=needs))
        known = {key: value for key, value in given.items() if key in type_.__struct_fields__}
        return schema.convert(known, type_)


def carry_out(site: Site, controls: Controls, command: Command) -> Response:
    """Carry a command out, and reply with the view that it leaves."""
    with site.changing():
        view = controls.do(command, idempotency_key())
    return json_response(view_json(view))


def add_command(
    routes: Blueprint, site: Site, path: str, type_: type[Command], needs: str = ""
) -> None:
    """Add a POST route whose body is decoded straight into that command."""

    def route(**from_the_path: object) -> Response:
        controls = site.host() if type_.for_host else site.member()
        return carry_out(site, controls, read_body(type_, needs, **from_the_path))

    routes.add_url_rule(path, path, route, methods=["POST"])


def idempotency_key() -> str | None:
    return request.headers.get("Idempotency-Key") or None


def before_argument() -> int | None:
    """Return the id below which a page of games starts, if the request gives one."""
    before = request.args.get("before")
    if before is not None and not (before.isascii() and before.isdigit() and len(before) < 20):
        raise MalformedError(
            msg("'before' must be a game's id, not {given}.", given=ids.quote(before))
        )
    return None if before is None else int(before)
