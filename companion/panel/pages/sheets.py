"""A player's sheet: all their numbers on one screen, with Ready on a key."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.port import HEIGHT, WIDTH, Key
from companion.engine.entries import Answer
from companion.engine.questions import Answers, Option, Sheet, SheetLine
from companion.panel.draw.canvas import Box, Canvas, shortened
from companion.panel.draw.fonts import BODY, BOLD, SMALL
from companion.panel.draw.labels import BAR, Labels, draw_bars
from companion.panel.draw.screens import Choice, Screen
from companion.panel.memory import Edit, Memory, go, leave, leave_menus
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages import undo
from companion.panel.pages.lists import Acts, listing, picker, public_keys, reading
from companion.panel.pages.orders import seen_version
from companion.table.set_up import FillSheet
from companion.text.messages import msg


class Columns(Struct, frozen=True):
    """A column for each line, between the bars. The one that is being set is lit."""

    title: str
    lines: Sequence[SheetLine]
    corner: str = ""
    lit: SheetLine | None = None

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        head = Box(0, BAR + 2, WIDTH, BOLD.height)
        room = WIDTH - SMALL.width(self.corner) - 4
        title = shortened(self.title, room)
        canvas.text(head._replace(width=room), title, (BOLD, SMALL))
        canvas.text(head, self.corner, align="right")
        width, top = WIDTH // len(self.lines), head.y + head.height + 2
        for at, line in enumerate(self.lines):
            column = Box(1 + at * width, top, width - 1, HEIGHT - BAR - 2 - top)
            canvas.fill(column, line is self.lit)
            name, number = column.split(SMALL.height + 3)
            canvas.text(name, line.short, align="centre", lit=line is not self.lit)
            canvas.text(number, str(line.value), (BOLD, BODY), "centre", line is not self.lit)
        draw_bars(canvas, labels)


def wanted(sight: Sight, seat: str, way_back: SoftKey) -> Page | None:
    """Show the seat's sheet, if it takes the place of the questions that it answers."""
    sheet = sight.view.sheet(seat)
    return _page(sight, sheet, way_back) if sheet and sheet.is_wanted else None


def while_waiting(sight: Sight, waits: Sequence[str]) -> Page | None:
    """Show a player's finished sheet on their own pad, while the others get ready."""
    sheet = sight.view.sheet(sight.solo) if sight.solo else None
    if not (sheet and sheet.is_in):
        return None
    return _page(sight, sheet, undo.back_key(sight, sheet.seat), waits)


def keys(sight: Sight) -> list[SoftKey]:
    """Return a key to each sheet that this panel may change."""
    sheets = (sight.view.sheet(s.id) for s in sight.view.seats if s.yours or sight.is_host)
    return [
        soft(sheet.title, go(partial(_opened, seat=sheet.seat)), note=msg("sheet"))
        for sheet in sheets
        if sheet and sheet.lines
    ]


def _opened(sight: Sight, seat: str) -> Page | None:
    sheet = sight.view.sheet(seat)
    if not sheet:
        return _closed(sight)
    return _page(sight, sheet, back(leave)) if sheet.lines else None


def _closed(sight: Sight) -> Page | None:
    """Tell somebody who was changing a sheet that play has closed it, and how to mend it."""
    if not sight.view.begun:  # the set-up has gone back instead, and the sheet will come again
        return None
    lines = [
        msg("Play began before your change was in."),
        msg("To make it, ask the host to press Undo: the sheet then opens again."),
    ]
    return reading(sight, msg("Sheet closed"), lines, leave_menus)


def _page(sight: Sight, sheet: Sheet, way_back: SoftKey, waits: Sequence[str] = ()) -> Page:
    seat, mark = sheet.seat, sight.view.sheet_mark(sheet.seat)
    answers, pen = _pencilled(sight, sheet), _Pen(seat, mark, len(sight.memory.places))
    keys = {
        Key.TOP_LEFT: soft(msg("Set all"), pen.to(answers, *sheet.lines)),
        Key.TOP_RIGHT: soft(msg("Set one"), go(pen.which_line)),
        Key.BOTTOM_LEFT: soft(msg("Not {name}", name=sheet.title), pen.to({}, sheet.heading)),
    }
    if not sheet.is_in:
        ready = FillSheet(seat, answers, was=mark, seen=seen_version(sight, seat))
        keys[Key.BOTTOM_RIGHT] = soft(msg("Ready"), ready, leave_menus, _rub_out(seat))
    elif sight.memory.places:
        keys[Key.BOTTOM_RIGHT] = soft(msg("Done"), leave_menus)
    room = WIDTH - BOLD.width(sight.say(sheet.title)) - 4
    corner = next((each for each in waits if SMALL.width(each) <= room), "")
    screen = Columns(sheet.title, _showing(sheet, answers), corner)
    return Page("sheet", screen, keys, way_back, (seat, mark, *answers.values()))


class _Pen(Struct, frozen=True):
    """Sets some of a sheet's lines in turn, a press for each. Back goes to the line before."""

    seat: str
    mark: str  # of the sheet as it was taken up
    depth: int  # of the menus that were open then

    def to(self, answers: Answers, *lines: SheetLine) -> Edit:
        return go(partial(self._page, answers=answers, lines=lines))

    def which_line(self, sight: Sight) -> Page | None:
        sheet = self._sheet(sight)
        if not sheet:
            return self._gone(sight)
        answers = _pencilled(sight, sheet)
        items = [
            soft(line.label, self.to(answers, line), note=str(answers[line.ask]))
            for line in (*sheet.lines, *sheet.sequels)
            if line.ask in answers
        ]
        return listing(sight, "sheet lines", sheet.title, "", items, leave)

    def _gone(self, sight: Sight) -> Page | None:
        return None if sight.view.sheet(self.seat) else _closed(sight)

    def _sheet(self, sight: Sight) -> Sheet | None:
        unchanged = sight.view.sheet_mark(self.seat) == self.mark
        return sight.view.sheet(self.seat) if unchanged else None

    def _page(self, sight: Sight, answers: Answers, lines: Sequence[SheetLine]) -> Page | None:
        sheet = self._sheet(sight)
        if not sheet:
            return self._gone(sight)
        line = next(each for each in sheet.all_lines if each.ask == lines[0].ask)

        def pick(option: Option) -> Acts:
            assert not isinstance(option.value, tuple)
            newer = {**answers, line.ask: option.value}
            return (self.to(newer, *lines[1:]),) if lines[1:] else self._done(sheet, newer)

        options = [each for each in line.options if line in sheet.lines or each != line.chosen]
        keys, step_back = picker(sight, (self, line), public_keys(sight, options), pick)
        screen: Screen = Choice(sheet.title, line.prompt)
        if line in sheet.lines:
            shown = _showing(sheet, answers)
            screen = Columns(
                msg("{what}?", what=line.label), shown, sheet.title, shown[sheet.lines.index(line)]
            )
        return Page("sheet line", screen, keys, step_back or back(leave), (self, line.ask))

    def _done(self, sheet: Sheet, answers: Answers) -> Acts:
        """Keep the new answers. A sheet that is in is changed at once, so what shows is saved."""

        def put_down(memory: Memory) -> Memory:
            return replace(memory, places=memory.places[: self.depth])

        if sheet.is_in or answers[sheet.heading.ask] != sheet.heading.value:
            return put_down, FillSheet(self.seat, dict(answers), was=self.mark)
        return put_down, _pencil(self.seat, (self.mark, answers))


def _pencilled(sight: Sight, sheet: Sheet) -> dict[str, Answer]:
    """Return the sheet's answers, with any that were set here and are not yet handed in."""
    mark, answers = sight.memory.pencilled.get(sheet.seat, (None, {}))
    return {**answers} if mark == sight.view.sheet_mark(sheet.seat) else sheet.answers


def _pencil(seat: str, marks: tuple[str, Answers]) -> Edit:
    return lambda memory: replace(memory, pencilled={**memory.pencilled, seat: marks})


def _rub_out(seat: str) -> Edit:
    return _pencil(seat, ("", {}))


def _showing(sheet: Sheet, answers: Answers) -> list[SheetLine]:
    return [replace(line, value=answers[line.ask]) for line in sheet.lines]
