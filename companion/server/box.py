"""The Box page: backups, presets, printing, the doctor and the power, for the host alone."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, Response, redirect, render_template, request
from werkzeug import Response as BaseResponse
from werkzeug.exceptions import RequestEntityTooLarge

from companion.errors import IllegalError, MissingError, UnsureError
from companion.server import guards, uploads
from companion.server.requests import (
    Plain,
    add_command,
    carry_out,
    json_response,
    read_body,
)
from companion.server.site import Site
from companion.storage.box import NO_ROOM, Backup, Backups
from companion.table.controls import Controls
from companion.table.language import SetLanguage
from companion.table.restoring import (
    AllowBackup,
    AskForBackup,
    Confirm,
    Decline,
    DropBackup,
    Propose,
)
from companion.text.messages import msg


@dataclass(frozen=True)
class Machine:
    """What the machine does for the page. Each job loads its code only when it is asked for."""

    backups: Backups
    version: Callable[[], str]
    examine: Callable[[], Sequence[object]]  # the doctor's findings
    power_off: Callable[[], str | None] | None = None  # gives the reason if it cannot


class _OfAside(Plain, frozen=True):
    name: str


def blueprint(site: Site, box: Machine) -> Blueprint:
    pages = Blueprint("box", __name__, url_prefix="/box")
    for add in (_add_backups, _add_restores, _add_room):
        add(pages, site, box.backups)

    @pages.get("")
    def page() -> str:
        view, examined = site.controls().view, request.args.get("examine", 0, type=int)
        return render_template(
            "box.html",
            page="box",
            view=view,
            at_the_machine=guards.is_same_machine(),
            reports=box.backups.reports,
            backups=box.backups,
            most_sent=min(guards.MAX_BACKUP, box.backups.most_sent()),
            examined=examined,  # which counts up, so that the link to check again is a new one
            findings=box.examine() if examined and view.caller.is_host else (),
            can_power_off=bool(box.power_off),
            version=box.version(),
        )

    add_command(pages, site, "/language", SetLanguage)

    @pages.post("/power-off")
    def power_off() -> Response:
        site.host()
        if not box.power_off:
            raise MissingError(msg("Only an installed Pi is powered off from here."))
        if not read_body(Plain).confirmed:
            raise UnsureError(msg("This powers the box off. The game is saved."))
        reason = box.power_off()
        if reason:
            raise IllegalError(reason)
        return json_response({})

    return pages


def _add_backups(pages: Blueprint, site: Site, backups: Backups) -> None:
    @pages.get("/backup")
    def download() -> BaseResponse:
        host = site.host()
        backup = backups.prepare()
        if not backup.with_secrets:
            return send(backup)
        with site.changing():
            host.do(AskForBackup(backup))
        if "text/html" in request.accept_mimetypes.values():
            return redirect("/box", 303)
        asking = msg("This backup holds secrets; allow it on the main panel, then download it.")
        reply = json_response({"error": host.view.reader.say(asking), "id": backup.id}, 428)
        reply.headers["Location"] = f"/box/backup/{backup.id}"
        return reply

    @pages.get("/backup/<id_>")
    def download_allowed(id_: str) -> Response:
        host = site.host()
        backup = host.view.backup
        if not backup or (backup.id, backup.by) != (id_, host.caller.who):
            raise MissingError(msg("That backup is no longer waiting; ask for another."))
        return send(backup)

    def send(backup: Backup) -> Response:
        headers = {"Content-Disposition": f'attachment; filename="{backups.file_name()}"'}
        return Response(backups.hand_out(backup), 200, headers, "application/octet-stream")

    @pages.post("/backup/allow")
    def allow() -> Response:
        return carry_out(site, _host_where_it_is(site), read_body(AllowBackup))

    add_command(pages, site, "/backup/drop", DropBackup)


def _add_restores(pages: Blueprint, site: Site, backups: Backups) -> None:
    spool = ("/box/restore", str(backups.folder), backups.most_sent)
    pages.record(lambda state: state.app.config.update({uploads.SPOOL: spool}))

    @pages.post("/restore")
    def upload() -> Response:
        host = site.host()
        if (request.content_length or 0) > backups.most_sent():
            raise RequestEntityTooLarge(NO_ROOM)
        return carry_out(site, host, Propose(backups.offer(request.stream)))

    @pages.post("/restore/confirm")
    def confirm() -> Response:
        return carry_out(site, _host_where_it_is(site), read_body(Confirm))

    add_command(pages, site, "/restore/decline", Decline)


def _add_room(pages: Blueprint, site: Site, backups: Backups) -> None:
    @pages.post("/aside/restore")
    def bring_back() -> Response:
        return carry_out(site, site.host(), Propose(backups.offer_aside(read_body(_OfAside).name)))

    @pages.post("/aside/delete")
    def delete() -> Response:
        site.host()
        asked = read_body(_OfAside)
        if not asked.confirmed:
            what = backups.aside(asked.name).holds or msg("a file that cannot be read")
            raise UnsureError(msg("This deletes what was set aside, for good: {what}.", what=what))
        with suppress(MissingError):  # as when a request is sent again
            backups.delete_aside(asked.name)
        return json_response({})

    @pages.post("/make-room")
    def make_room() -> Response:
        site.host()
        backups.make_room()
        return json_response({})


def _host_where_it_is(site: Site) -> Controls:
    return site.host().at_the_machine() if guards.is_same_machine() else site.host()
