"""Deciding what a panel shows: the first of these pages that has something to say."""

from collections.abc import Callable
from functools import partial

from companion.devices.port import SOFT_KEYS, Key
from companion.games.game import TABLE, Public
from companion.panel import alerts, asking, fixes, menus
from companion.panel.desk import Action, Desk, Page, SoftKey, soft
from companion.panel.faces import face_of
from companion.panel.lists import reading
from companion.panel.screens import Banner, Choice, Roster, Status
from companion.table.view import Asked

SHOUT_SECONDS = 4.0
RESULT_SECONDS = 8.0
ORDER_SECONDS = 2.5


def page(desk: Desk) -> Page:
    for candidate in (_in_progress, alerts.complaint, _menu, alerts.notice, asking.sealed_page):
        if found := candidate(desk):
            return found
    if desk.caller.is_table and (found := alerts.fault(desk)):
        return found
    if not (state := desk.view.state):
        return _welcome(desk)
    steps: tuple[Callable[[Desk, Public], Page | None], ...]
    steps = (_shout, _verdict, _seating, _result, _order, _question)
    return next(filter(None, (step(desk, state) for step in steps)), None) or _status(desk, state)


def _in_progress(desk: Desk) -> Page | None:
    if desk.waiting_to_send:
        return asking.second_thoughts_page(desk, desk.waiting_to_send)
    return asking.peek_page(desk, desk.peeking) if desk.peeking else None


def _menu(desk: Desk) -> Page | None:
    while desk.places:
        if found := desk.places[-1](desk):
            return found
        desk.leave()
    return None


def _welcome(desk: Desk) -> Page:
    if not desk.caller.is_table:
        return Page("no game", Banner("Ready", below="Choose a game on the table's panel."))
    keys = [*menus.games(desk), menus.self_test_key(desk), soft("Join phone", desk.go(menus.join))]
    screen = Choice("Table Companion", "Which game? Hold Back for the menu.")
    return Page("welcome", screen, dict(zip(SOFT_KEYS, keys, strict=False)))


def _shout(desk: Desk, state: Public) -> Page | None:
    topic = ("result", "shout")
    if not desk.fresh or not (screen := face_of(state).shout(state, desk.solo)):
        return None
    if not desk.showing(topic, SHOUT_SECONDS):
        return None
    done = partial(desk.dismiss, topic)
    return Page("shout", screen, {Key.BOTTOM_RIGHT: soft("Done", done)}, done)


def _verdict(desk: Desk, state: Public) -> Page | None:
    if not state.winner:
        return None
    keys = {Key.BOTTOM_RIGHT: soft("Why", desk.go(menus.WHY))}
    if desk.caller.is_table:
        keys[Key.TOP_LEFT] = soft("New game", desk.go(menus.NEW_GAME))
        keys[Key.TOP_RIGHT] = soft("Rematch", partial(desk.table.rematch, desk.caller))
        keys[Key.BOTTOM_LEFT] = soft("Undo", desk.undo())
    screen = Banner(state.scene.verdict, below=face_of(state).headline(state, TABLE))
    return Page("verdict", screen, keys, about=desk.view.version, final=True)


def _seating(desk: Desk, _: Public) -> Page | None:
    view = desk.view
    free = [seat.id for seat in view.seats if not seat.holder]
    if not desk.caller.is_table:
        if view.own_seats or not free:
            return None
        keys = dict(zip(SOFT_KEYS, menus.free_seats(desk), strict=False))
        return Page("take a seat", Choice("Take a seat", "Who are you?"), keys)
    topic = ("seating", view.game_id, *free)
    desk.forget("seating", but=[topic])
    if not free or any(seat == TABLE for seat, _ in view.waiting) or not desk.showing(topic):
        return None
    keys = {
        Key.TOP_LEFT: soft("Join phone", desk.go(menus.join)),
        Key.TOP_RIGHT: soft("Play here", partial(desk.table.sit, desk.caller, free)),
        Key.BOTTOM_LEFT: soft("Undo", desk.undo()),
        Key.BOTTOM_RIGHT: soft("Later", partial(desk.dismiss, topic)),
    }
    rows = [(seat.name, "here" if seat.yours else seat.holder or "- free -") for seat in view.seats]
    return Page(
        "seating", Roster(rows, "Take seats on pads or phones"), keys, about=(*free, view.can_undo)
    )


def _result(desk: Desk, state: Public) -> Page | None:
    """Hold the next question back until the last result has been seen."""
    if not desk.fresh or state.scene.resolving:
        return None
    topic = ("result", "seen")
    next_key = {Key.BOTTOM_RIGHT: soft("Next", partial(desk.dismiss, topic))}
    if seat := desk.solo:
        wanted = _next_asked(desk) or seat in state.scene.orders
        if (
            not face_of(state).has_own_result
            or not wanted
            or not desk.showing(topic, RESULT_SECONDS)
        ):
            return None
        screen = Status(partial(face_of(state).own, state, seat))
        return Page("result", screen, _wrong_card_key(desk) | next_key)
    if not _next_asked(desk):
        return None
    if desk.showing(topic):
        return _status(desk, state, next_key)
    todo = [
        f"{desk.view.name(seat)}: {' '.join(lines)}"
        for seat in desk.view.own_seats
        if (lines := state.scene.todo.get(seat))
    ]
    topic = ("result", "todo")
    if todo and desk.showing(topic):
        return reading(desk, "With the cards", todo, partial(desk.dismiss, topic))
    desk.dismiss(topic)
    return None


def _order(desk: Desk, state: Public) -> Page | None:
    if not (seat := desk.solo) or not (order := state.scene.orders.get(seat)):
        return None
    if not _next_asked(desk):
        keys = {Key.BOTTOM_RIGHT: soft("Why", desk.go(menus.WHY))}
        return Page("order", Banner(order, footer=_waiting_for(desk)), keys)
    topic = ("result", "order", order)
    if not desk.showing(topic, ORDER_SECONDS):
        return None
    keys = {Key.BOTTOM_RIGHT: soft("Choose", partial(desk.dismiss, topic))}
    return Page("order now", Banner(order, inverted=True), keys)


def _own_questions(desk: Desk) -> list[Asked]:
    view = desk.view
    return [
        asked
        for asked in view.questions
        if view.holds(asked.question.seat) or asked.question.seat == desk.focus
    ]


def _next_asked(desk: Desk) -> Asked | None:
    asked = {each.question.seat: each for each in _own_questions(desk)}
    return next((asked[seat] for seat in (desk.focus, desk.in_hand, *asked) if seat in asked), None)


def _question(desk: Desk, _: Public) -> Page | None:
    asked = _next_asked(desk)
    if not asked or asked.question.seat != desk.focus:
        desk.focus = None
    if not asked:
        return None
    seat = asked.question.seat
    if not asked.question.private:
        desk.in_hand = None
    elif not desk.solo and desk.in_hand != seat:
        return asking.pass_page(desk, seat, _undo(desk))
    seats = [each.question.seat for each in _own_questions(desk)]
    at = seats.index(seat)
    return asking.question_page(desk, asked, _step_back(desk, seat), seats[at + 1 :] + seats[:at])


def _step_back(desk: Desk, seat: str) -> Action | None:
    def stand_down() -> None:
        desk.focus = None

    if not desk.view.holds(seat):
        return stand_down
    return asking.take_back(desk, desk.solo or desk.in_hand) or _undo(desk)


def _undo(desk: Desk) -> Action | None:
    """The table's soft keys are all taken by a question, so there Back is its undo."""
    return desk.undo() if desk.caller.is_table and desk.view.can_undo else None


def _status(desk: Desk, state: Public, keys: dict[Key, SoftKey] | None = None) -> Page:
    desk.in_hand = None  # a shared panel is back in sight of everyone
    face, seat = face_of(state), desk.solo
    keys = {Key.BOTTOM_RIGHT: soft("Why", desk.go(menus.WHY))} | (keys or {})
    if desk.caller.is_table:
        keys[Key.BOTTOM_LEFT] = soft("Undo", desk.undo())
    elif seat and desk.view.secrets:
        keys[Key.BOTTOM_LEFT] = soft("Peek", partial(asking.peek, desk, seat))
    elif desk.view.secrets:
        keys[Key.BOTTOM_LEFT] = soft("My choice", desk.go(menus.OWN_CHOICE))
    body = partial(face.own, state, seat) if seat else partial(face.table, state)
    about = desk.view.version if desk.caller.is_table else None
    screen = Status(body, _waiting_for(desk))
    return Page("status", screen, keys, asking.take_back(desk, seat), about)


def _wrong_card_key(desk: Desk) -> dict[Key, SoftKey]:
    if not desk.view.amendable:
        return {}
    return {Key.BOTTOM_LEFT: soft("Wrong card", desk.go(fixes.WRONG_CARD))}


def _waiting_for(desk: Desk) -> tuple[str, ...]:
    """The same in ever fewer letters."""
    names = [desk.view.name(seat) for seat, _ in desk.view.waiting]
    short = [name[0] + name[-1] if name[-1].isdigit() else name[:3] for name in names]
    return f"wait: {', '.join(names)}", f"wait: {' '.join(short)}", f"wait: {len(names)} seats"
