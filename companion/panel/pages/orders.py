"""Orders on a panel. They ride on the next question, so that they cost no press."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.devices.port import Key
from companion.engine.orders import ShownOrder
from companion.engine.questions import TABLE, Question
from companion.panel.draw.band import Band, Mark, OrderText, Room
from companion.panel.draw.screens import Banded, Choice, Report
from companion.panel.face import face_of
from companion.panel.memory import FOREVER, Topic, dismiss
from companion.panel.page import Act, Page, Sight, SoftKey, soft
from companion.table.orders.commands import Done
from companion.text.messages import msg

TURN_SECONDS = 3.0  # for each page of a band that has several
LIST_SECONDS = 8.0  # for each page of a list, before the question that it has held back


def tended(sight: Sight) -> list[ShownOrder]:
    """Return every order that this panel must show."""
    return [order for order in sight.view.orders if sight.view.tends(order.seat)]


def everybodys(sight: Sight) -> list[ShownOrder]:
    """Return the orders that belong to no player, or that all who share this panel choose by."""
    players = {seat.id for seat in sight.view.seats if seat.holder != "computer"}
    orders = tended(sight)
    return [each for each in orders if each.seat not in players or (each.model and not sight.solo)]


def of_the_unasked(sight: Sight) -> list[ShownOrder]:
    """Return the orders that no question on this panel would bring along."""
    resting = face_of(sight).resting_asks
    asked = {
        each.question.seat for each in sight.view.questions if each.question.ask not in resting
    }
    coming = {seat for seat in asked if sight.view.holds(seat) or seat == sight.memory.focus}
    shared = everybodys(sight)
    return [order for order in tended(sight) if order.seat not in coming and order not in shared]


def worded(
    sight: Sight, orders: Sequence[ShownOrder], for_seat: str | None
) -> tuple[OrderText, ...]:
    """Return the orders as a band takes them. Each says whose it is, unless that is plain."""
    texts = []
    for order in orders:
        mark = order.id, order.version
        if order.seat in (for_seat, TABLE) or order.model:
            forms = order.text, order.brief, order.move, order.total, order.brief_total
            texts.append(OrderText(*forms, mark))
        else:
            who = sight.view.name(order.seat)
            whole = msg("{who}: {order}", who=who, order=order.text)
            brief = msg("{who}: {order}", who=who, order=order.brief)
            texts.append(OrderText(sight.say(whole), sight.say(brief), mark=mark))
    return tuple(texts)


def seen_version(sight: Sight, seat: str) -> int:
    """Return the version up to which this panel has shown a seat's orders, for its answer."""
    read = sight.memory.orders_read()
    known = max((version for _, version in read), default=0)
    seen = sight.view.version
    for order in tended(sight):
        if order.seat == seat and (order.id, order.version) not in read:
            unread = min(each for each in order.versions if each > known or each == order.version)
            seen = min(seen, unread - 1)
    return seen


def done_key(orders: Sequence[ShownOrder], *then: Act) -> SoftKey:
    """Return the key that marks these orders as done."""
    newest, seats = orders[-1].id, tuple(dict.fromkeys(each.seat for each in orders))
    seen = max(each.version for each in orders)
    return soft(msg("Done"), *(Done(seat, seen=seen) for seat in seats), *then, about=newest)


def room_on(sight: Sight, page: Page) -> Room:
    """Return the room that a page has for a band."""
    page = page.said(sight.view.reader)
    return page.screen.room(page.labels) if isinstance(page.screen, Banded) else Room(0, 0)


def marks_on(page: Page) -> tuple[Mark, ...]:
    """Return the marks of the orders that a finished page shows."""
    screen = page.screen
    return (
        screen.band.marks(screen.room(page.labels))
        if isinstance(screen, Banded) and screen.band.orders
        else ()
    )


def with_band(
    sight: Sight, page: Page, lines: Sequence[OrderText], notes: Sequence[str] = ()
) -> Page:
    """Return the page with these orders and notes in its band, taking turns if they must."""
    if not (lines or notes) or not isinstance(page.screen, Banded):
        return page
    band = Band(tuple(lines), tuple(map(sight.say, notes)))
    if band.fits(room_on(sight, page)):
        return replace(page, screen=replace(page.screen, band=band))
    since = sight.memory.turning_since(band)
    turn = int((sight.memory.now - since) / TURN_SECONDS + 1e-6)  # however the floats round
    screen = replace(page.screen, band=band._replace(turn=turn))
    until = min(page.until, since + (turn + 1) * TURN_SECONDS)
    return replace(page, screen=screen, until=until, turning=band)


def with_all(sight: Sight, page: Page, since: int = 0) -> Page:
    """Add the orders that this panel tends, to a page that may stay up while pieces move.

    A notice takes only those `since` its own version, or an old order would seem to be its news.
    """
    orders = [order for order in tended(sight) if order.version >= since]
    return with_band(sight, page, worded(sight, orders, sight.solo))


def with_question(sight: Sight, page: Page, question: Question, under_way: bool = False) -> Page:
    """Add a seat's orders to its question's page, or first list them if they are many.

    They stay in sight while an answer is `under_way`, but no list breaks into it.
    """
    state, seat, shared = sight.state, question.seat, everybodys(sight)
    orders = [order for order in tended(sight) if order.seat == seat or order in shared]
    face = face_of(sight)
    lines = worded(sight, orders, seat)
    if under_way and not lines:
        return page
    notes = () if under_way else tuple(map(sight.say, face.notes(state, seat, question.ask)))
    brief = face.brief_prompts.get(question.ask)
    if (
        brief
        and isinstance(page.screen, Choice)
        and (notes or not Band(lines).fits(room_on(sight, page)))
    ):
        page = replace(page, screen=replace(page.screen, prompt=brief))
    if isinstance(page.screen, Choice) and not Band(lines, notes).fits(room_on(sight, page)):
        # The prompt gives up its place, and takes its turn if the keys need explaining.
        is_plain = under_way or question.ask in face.plain_asks
        prompt = () if is_plain else (page.screen.prompt,)
        if not prompt or room_on(sight, page).rows < 2:
            page, notes = replace(page, screen=replace(page.screen, prompt="")), (*notes, *prompt)
    crowded = not Band(lines).fits(room_on(sight, page)) and not came_with_the_result(sight, orders)
    # The keys of a question that repeats must stay under the finger.
    holds_back = crowded and not (question.repeats or under_way)
    listed = listing(sight, orders, seat, page.back, LIST_SECONDS) if holds_back else None
    return listed or with_band(sight, page, lines, notes)


def came_with_the_result(sight: Sight, orders: Sequence[ShownOrder]) -> bool:
    """Say whether a pad's own page for the result shows all of these orders."""
    news, state, seat = sight.memory.news, sight.view.state, sight.solo
    if not (state and seat and news.fresh and face_of(sight).result(state, seat)):
        return False
    fit = Band(worded(sight, orders, seat)).fits(Report.ROOM)
    return fit and not state.scene.resolving and all(each.id <= news.order for each in orders)


def corner(sight: Sight, seat: str) -> str:
    """Return the corner of a report's header: the seat's cue, or else the headline."""
    state = sight.state
    return state.scene.cues.get(seat) or face_of(sight).headline(state, seat)


def listing(
    sight: Sight,
    orders: Sequence[ShownOrder],
    seat: str | None,
    way_back: SoftKey | None,
    seconds: float = FOREVER,
    footer: tuple[str, ...] = (),
) -> Page | None:
    """Return a whole screen of orders. Each page of it gives way after so many seconds."""
    band, ids = Band(worded(sight, orders, seat)), tuple(each.id for each in orders)
    pages = range(len(band.pages(Report.ROOM)))
    attended = True  # a page that gave way by itself may have had no reader, so Done is not offered
    for at in pages:
        topic = Topic(("chores", seat, seconds, at), ids, seconds)
        if sight.memory.unread(topic):
            onward = soft(msg("Next") if at == pages[-1] else msg("More"), dismiss(topic))
            if at == pages[-1] and attended:
                onward = done_key(orders)
            title = sight.view.name(seat) if seat else msg("To do")
            screen = Report(
                title, corner(sight, seat or TABLE), band=band._replace(turn=at), footer=footer
            )
            return Page("chores", screen, {Key.BOTTOM_RIGHT: onward}, way_back, (ids, at), topic)
        attended &= sight.memory.was_dismissed(topic)
    return None
