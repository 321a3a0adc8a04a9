"""What interrupts a panel: a refusal, a notice to everyone, or a device that has gone."""

from dataclasses import replace
from functools import partial

from companion.devices.port import Key
from companion.panel.desk import Desk, Page, Topic, soft
from companion.panel.lists import reading
from companion.panel.screens import Banner
from companion.table.view import Seat

GLANCE, READ = 2.5, 8.0  # seconds


def complaint(desk: Desk) -> Page | None:
    def done() -> None:
        desk.complaint = ""
        desk.forget("complaint")
        desk.dismiss(("trouble", desk.view.trouble))

    if desk.complaint and not desk.showing(("complaint", desk.complaint), READ):
        done()
    return reading(desk, "Not done", [desk.complaint], done) if desk.complaint else None


def notice(desk: Desk) -> Page | None:
    if not (told := desk.view.notice or desk.reminder):
        return None
    topic: Topic = ("notice", told.version)
    desk.forget("notice", but=[topic])
    done = partial(desk.dismiss, topic)
    lasting = told.kind in ("amend", "restart")  # these say what to do, so the table keeps them up
    desk.reminder = told if lasting and desk.caller.is_table else None
    if lasting:
        if not desk.showing(topic, float("inf") if desk.reminder else READ):
            return None
        page = reading(desk, "Wrong card" if told.kind == "amend" else "Notice", [told.text], done)
        cancel = soft("Cancel it", partial(desk.table.cancel_amend, desk.caller))
        extra = {Key.BOTTOM_LEFT: cancel} if desk.view.can_cancel_amend else {}
        return replace(page, keys={**extra, **page.keys})
    rewinding = desk.caller.is_table and told.kind in ("undo", "redo")
    if not desk.showing(topic, 2 * GLANCE if rewinding else GLANCE):
        return None
    keys = {Key.BOTTOM_RIGHT: soft("OK", done)}
    if rewinding and desk.view.can_undo:
        keys[Key.BOTTOM_LEFT] = soft("Undo", desk.undo())
    if rewinding and desk.view.can_redo:
        keys[Key.TOP_LEFT] = soft("Redo", partial(desk.table.redo, desk.caller))
    return Page("notice", Banner(told.text), keys, done, told.version)


def fault(desk: Desk) -> Page | None:
    """For the table's panel. Each is shown until it is dismissed or mended."""
    view = desk.view
    offline = {("offline", seat.id): seat for seat in view.seats if seat.offline}
    named = {seat.fault for seat in offline.values()}
    others = [("fault", text) for text in view.faults if text not in named]
    trouble = [("trouble", view.trouble)] if view.trouble else []
    for kind in ("offline", "fault", "trouble"):
        desk.forget(kind, but=[*offline, *others, *trouble])
    for topic, seat in offline.items():
        # A phone sleeps whenever its player is idle, so it matters only once he is wanted.
        if (seat.waited_for or seat.holder != "phone") and desk.showing(topic):
            return _offline(desk, seat, topic)
    for topic in trouble + others:
        if desk.showing(topic):
            return reading(desk, "Fault", [topic[1]], partial(desk.dismiss, topic))
    return None


def _offline(desk: Desk, seat: Seat, topic: Topic) -> Page:
    wait = partial(desk.dismiss, topic)
    keys = {
        Key.BOTTOM_LEFT: soft("Move seat", partial(desk.table.free, desk.caller, seat.id)),
        Key.BOTTOM_RIGHT: soft("Wait", wait),
    }
    screen = Banner(f"{seat.name}'s {seat.holder} is offline", below="It rejoins by itself.")
    return Page("offline", screen, keys, wait, seat.id)
