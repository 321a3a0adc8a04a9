"""The labels of the four soft keys, each drawn in the corner beside its key."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from companion.devices.port import HEIGHT, WIDTH, Key
from companion.engine.questions import Option
from companion.panel.draw.canvas import (
    LIT,
    Align,
    Box,
    Canvas,
    first_that_fits,
    fits,
    shortened,
    told_apart,
)
from companion.panel.draw.fonts import BODY, BOLD, LARGE, SMALL, Font
from companion.text.messages import Reader, joined, msg

BAR = 9
ARROW = 13
CELL = WIDTH // 2 - 3  # the room for a line in a quarter of the screen
# Translators: not a phrase, but a list of the words on which a shortened name should not end.
LOOSE_ENDS = msg("of the")


class Label(NamedTuple):
    """What is written beside a key."""

    text: str
    note: str = ""
    warning: bool = False
    suggested: bool = False
    arrows: tuple[int, ...] = ()  # bearings
    lead: str = ""  # a few words that a cell sets small, above `subject`
    subject: str = ""
    rows: tuple[str, ...] = ()  # `text` as it must be broken, for a key that has several names
    briefer: tuple[str, ...] = ()  # `text` and `note` in ever fewer letters, for a crowded bar

    @classmethod
    def led_by(cls, lead: str, subject: str) -> "Label":
        """Return a label in two parts, such as "I am" and a name."""
        return cls(joined(" ", (lead, subject)), lead=lead, subject=subject)

    @property
    def main(self) -> str:
        """Return the words that a cell sets large."""
        return self.subject or self.text


Labels = Mapping[Key, Label]


def naming(options: Sequence[Option], language: str = "") -> Label:
    """Label a key that leads to several options, by all their names or by the first and the last.

    The names are cut to fit, so the options must be in finished words.
    """
    say = Reader(language=language).say

    def row(name: str, frame: Callable[[str], str] = str) -> str:
        room = CELL - SMALL.width(say(frame(""))) - 1
        brief, among = _brief(name, room, say(LOOSE_ENDS).split()), [o.label for o in options]
        if name in among and any(each != name and each.startswith(brief) for each in among):
            brief = told_apart(name, among, room)
        return say(frame(brief))

    names = [option.label for option in options if not option.aside]
    asides = [option.label for option in options if option.aside]
    if len(options) == 2:
        rows = row(options[0].label, "{},".format), row(options[1].label)
    elif not names:
        rows = row(", ".join(asides[:-1]), "{},".format), row(asides[-1])
    elif not asides:
        rows = row(names[0]), row(names[-1], lambda name: msg("to {name}", name=name))
    else:
        start = row(names[0], (lambda name: msg("{name} on", name=name)) if names[1:] else str)
        rows = start, row(", ".join(asides[::-1]))
    return Label(" ".join(rows), rows=rows)


def _brief(name: str, room: int, loose_ends: Sequence[str]) -> str:
    """Return as many of a name's words as fit in so many pixels, ending on none of `loose_ends`."""
    words = name.split()
    while words[1:] and (SMALL.width(" ".join(words)) > room or words[-1] in loose_ends):
        words.pop()
    return shortened(" ".join(words).rstrip(","), room)


def is_left(key: Key) -> bool:
    return key in (Key.TOP_LEFT, Key.BOTTOM_LEFT)


def is_top(key: Key) -> bool:
    return key in (Key.TOP_LEFT, Key.TOP_RIGHT)


def draw_bars(canvas: Canvas, labels: Labels, middle: Sequence[str] = ()) -> None:
    """Draw the labels in thin bars at the top and bottom of the screen.

    The first of `middle` that fits goes between the labels of the lower bar.
    """
    for top, y in ((True, 0), (False, HEIGHT - BAR)):
        row = {key: label for key, label in labels.items() if is_top(key) == top}
        if not row and (top or not middle):
            continue
        canvas.fill(Box(0, y, WIDTH, BAR))
        start, end = 1, WIDTH - 1
        for key, label in row.items():
            words = _in_a_bar(label, _room(key, row))
            width = SMALL.width(words)
            x, tip, back = (6, 0, 3) if is_left(key) else (WIDTH - 6 - width, WIDTH - 1, WIDTH - 4)
            canvas.pen.polygon([(tip, y + 4), (back, y + 1), (back, y + 7)], fill=0)
            canvas.text(Box(x, y + 1, width, SMALL.height), words, lit=False)
            start, end = (x + width + 5, end) if is_left(key) else (start, x - 5)
        box = Box(start, y + 1, end - start, SMALL.height)
        footer = "" if top else first_that_fits(box, map(canvas.say, middle))
        if footer:
            canvas.text(box, footer, align="centre", lit=False)


def _in_a_bar(label: Label, room: int) -> str:
    """Return the fullest form of a label that fits, and cut one only if none does."""
    forms = (f"{label.text} {label.note}".strip(), *label.briefer)
    return next((form for form in forms if SMALL.width(form) <= room), shortened(forms[-1], room))


def _room(key: Key, row: Labels) -> int:
    """Return a label's room in a bar. Of two, the shorter is whole and the longer has the rest.

    One that has briefer forms gives way to one that has none, rather than have that cut.
    """
    room, own = WIDTH - 16, row[key]
    for other, label in row.items():
        if other != key:
            rigid, yielding = (label, own) if own.briefer else (own, label)
            needed = SMALL.width(f"{rigid.text} {rigid.note}".strip())
            fits = any(needed + SMALL.width(form) <= room for form in yielding.briefer)
            if fits and not rigid.briefer:
                return needed if rigid is own else room - needed
            return room - min(SMALL.width(f"{label.text} {label.note}".strip()), room // 2)
    return room


def draw_cells(canvas: Canvas, labels: Labels, width: int, height: int, top: int) -> None:
    """Draw each label in a cell in its corner. The upper two cells start at `top`."""
    cells = {
        key: Box(
            0 if is_left(key) else WIDTH - width,
            top if is_top(key) else HEIGHT - height,
            width,
            height,
        )
        for key in labels
    }
    fonts = _common_fonts(labels, cells)
    rows = (row for label in labels.values() for row in label.rows)
    lines = max([2, *(len(label.rows) for label in labels.values())])
    roomy = height >= lines * BODY.height and all(BODY.width(row) <= width - 2 for row in rows)
    row_font = BODY if roomy else SMALL
    for key, label in labels.items():
        if label.arrows:
            _draw_arrows(canvas, cells[key], label, is_left(key))
        elif label.rows and height >= len(label.rows) * SMALL.height:
            _draw_rows(
                canvas, cells[key], label.rows, row_font, "left" if is_left(key) else "right"
            )
        else:
            _draw_cell(canvas, cells[key], label, fonts, "left" if is_left(key) else "right")


def _common_fonts(labels: Labels, cells: Mapping[Key, Box]) -> tuple[Font, ...]:
    """Return the fonts to try for these labels. A big font is used for every label or for none."""

    def fits_in(font: Font, label: Label, cell: Box) -> bool:
        small_line = SMALL.height if label.note or label.lead else 0
        inside = cell._replace(width=cell.width - 2, height=cell.height - small_line)
        return fits(inside, label.main, font)

    are_short = all(len(label.text) <= 5 for label in labels.values())
    for font in (LARGE, BOLD) if are_short else (BOLD,):
        if all(fits_in(font, label, cells[key]) for key, label in labels.items()):
            return (font,)
    return BODY, SMALL


def _draw_cell(
    canvas: Canvas, cell: Box, label: Label, fonts: Sequence[Font], align: Align
) -> None:
    if label.suggested:
        canvas.fill(
            Box(cell.x, cell.y + 1, cell.width, cell.height - 2) if cell.height > 20 else cell
        )
    lit = not label.suggested
    box = Box(cell.x + 1, cell.y, cell.width - 2, cell.height)
    if label.lead:
        lead, box = box.split(SMALL.height)
        canvas.text(lead, label.lead, align=align, lit=lit)
    above, below = box.split(box.height - SMALL.height)
    if label.note and fits(above, label.main, SMALL) and fits(below, label.note, SMALL):
        box = above
        if label.warning:
            canvas.fill(below._replace(x=cell.x, width=cell.width), lit)
        canvas.text(below, label.note, align=align, lit=lit != label.warning)
    main = label.main
    if " " not in main and SMALL.width(main[:-2]) <= box.width < SMALL.width(main):
        main = shortened(main, box.width)  # or else a letter or two would have a line to themselves
    canvas.text(box, main, fonts, align, lit)


def _draw_rows(canvas: Canvas, cell: Box, rows: Sequence[str], font: Font, align: Align) -> None:
    top = cell.y + (cell.height - len(rows) * font.height) // 2
    for number, row in enumerate(rows):
        box = Box(cell.x + 1, top + number * font.height, cell.width - 2, font.height)
        canvas.text(box, row, (font,), align)


def _draw_arrows(canvas: Canvas, cell: Box, label: Label, left: bool) -> None:
    for number, bearing in enumerate(label.arrows):
        inset = ARROW // 2 + number * (ARROW + 2)
        x = cell.x + inset if left else cell.x + cell.width - 1 - inset
        _arrow(canvas, x, cell.y + cell.height // 2, bearing)
    if len(label.arrows) == 1:
        box = Box(cell.x + (ARROW + 2) * left, cell.y, cell.width - ARROW - 2, cell.height)
        canvas.text(box, f"{label.text} {label.note}", align="left" if left else "right")


def _arrow(canvas: Canvas, x: int, y: int, bearing: int) -> None:
    """Draw an arrow. A slanted one is at 45 degrees, the only slant that stays crisp."""
    right = (0 < bearing < 180) - (bearing > 180)
    down = 1 if 90 < bearing < 270 else -1
    tip = x + 5 * right, y + 5 * down
    head = [(tip[0] - 6 * right, tip[1]), (tip[0], tip[1] - 6 * down)]
    if not right:
        head = [(x + side, tip[1] - 4 * down) for side in (-4, 4)]
    canvas.pen.line([(x - 5 * right, y - 5 * down), tip], fill=LIT)
    canvas.pen.polygon([tip, *head], fill=LIT)
