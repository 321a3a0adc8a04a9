"""The keys that take something back. Each says what, and counts only for that."""

from msgspec.structs import replace

from companion.engine.past.labels import ActionName
from companion.engine.questions import TABLE
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.labels import Label
from companion.panel.memory import complain
from companion.panel.page import Act, Sight, SoftKey, back
from companion.table.controls import Command
from companion.table.undo import Redo, TakeBack, Undo
from companion.text.messages import joined, msg

IN_A_BAR, IN_A_CELL = 70, 61  # pixels for the name of what is taken back


def undo_key(sight: Sight, *first: Act, room: int = IN_A_BAR) -> SoftKey:
    return _rewind_key(sight, msg("Undo"), sight.view.undo, Undo(), first, room)


def redo_key(sight: Sight, *first: Act, room: int = IN_A_BAR) -> SoftKey:
    return _rewind_key(sight, msg("Redo"), sight.view.redo, Redo(), first, room)


def _rewind_key(
    sight: Sight,
    text: str,
    name: ActionName | None,
    command: Command,
    first: tuple[Act, ...],
    room: int,
) -> SoftKey:
    forms = (name.whole, *name.briefer) if name else ()
    note, *others = [form for form in map(sight.say, forms) if SMALL.width(form) <= room] or [""]
    label = Label(text, note, briefer=(*(joined(" ", (text, form)) for form in others), text))
    version = sight.view.version
    return SoftKey(
        label, (*first, replace(command, version=version)), version, series=type(command)
    )


def back_key(sight: Sight, seat: str | None) -> SoftKey:
    """Return Back for a seat. With no seat, it explains how to choose one."""
    if seat == TABLE and sight.view.way_back:
        return undo_key(sight)
    if not seat:
        return back(
            complain(msg("Back takes back your own answer. Choose your seat under My choice."))
        )
    if seat == TABLE and not sight.solo:  # whoever has the panel means its last press
        seat = sight.view.latest_seat
    mark = sight.view.back_mark(seat)
    return back(TakeBack(seat, was=mark), about=(seat, mark))
