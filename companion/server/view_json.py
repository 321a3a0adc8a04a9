"""A view as the API gives it, with each seat called by its side."""

from itertools import islice
from weakref import WeakKeyDictionary

import msgspec

from companion.engine.game import Public
from companion.engine.orders import Order
from companion.engine.past import swaps
from companion.engine.past.swaps import Amendable
from companion.table.view import LISTED_AMENDS, Asked, View
from companion.text.lazy import Lazy

_written: WeakKeyDictionary[View, bytes] = WeakKeyDictionary()


def view_json(view: View) -> bytes:
    """Return the whole of a view. It is written once, however many replies and streams give it."""
    return _written.get(view) or _written.setdefault(view, _json(view))


def _json(view: View) -> bytes:
    amendable = list(islice(swaps.with_parts(view.unsaid_amendable), LISTED_AMENDS))
    private: dict[str, object] = {
        seat: view.unsaid_private.get(seat, {}) for seat in view.own_seats
    }
    return msgspec.json.encode(
        {
            "version": view.version,
            "state": _in_english(_state(view.unsaid_state)),
            "waiting": [{"seat": seat, "ask": ask} for seat, ask in view.waiting],
            "log": view.lines,
            "private": _in_english(private),
            "questions": [_question(asked) for asked in view.questions],
            "amendable": [_amendable(view, each) for each in reversed(amendable)],
            "held": view.held,
            "chores": [_order(order) for order in view.chores],
            "people": view.company.people,
            "seats": {
                seat: {"taken": view.is_taken(seat), "yours": view.holds(seat)}
                for seat in view.sides
            },
            "latest": {seat: view.back_mark(seat) for seat in view.own_seats},
        },
        enc_hook=view.nameless.say,
    )


def _state(state: Public | None) -> dict[str, object] | None:
    """Return the public state without its scene, which is for our own screens alone."""
    if not state:
        return None
    fields = msgspec.structs.asdict(state)
    del fields["scene"]
    return fields


def _in_english(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value, enc_hook=_english))


def _english(value: str | Lazy[object]) -> str | None:
    """Return a message as programs read it. A long list is for our own screens alone."""
    return None if isinstance(value, Lazy) else str(value)


def _question(asked: Asked) -> dict[str, object]:
    question = asked.question
    return {
        "id": asked.id,
        "seat": question.seat,
        "ask": question.ask,
        "options": [option.value for option in question.options],
        "prompt": question.prompt,
        "private": question.private,
        "suggested": question.suggested,
    }


def _amendable(view: View, past: Amendable) -> dict[str, object]:
    return {
        "entry": past.entry,
        "seat": past.question.seat,
        "ask": past.question.ask,
        "answer": past.given.value,
        "options": [option.value for option in view.amend_options(past.question)],
    }


def _order(order: Order) -> dict[str, object]:
    said: dict[str, object] = {"id": order.id, "seat": order.seat, "text": order.text}
    if not order.in_state:
        return said
    return said | {"path": order.about, "from": order.steps[0].was, "to": order.to}
