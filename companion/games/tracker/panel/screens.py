"""The pictures of a tracker's own pages."""

from collections.abc import Sequence

from msgspec import Struct

from companion.devices.port import HEIGHT, WIDTH, Key
from companion.games.tracker.scene import Dial
from companion.panel.draw.canvas import LIT, Box, Canvas, fits, shortened
from companion.panel.draw.fonts import BODY, BOLD, LARGE, SMALL
from companion.panel.draw.labels import BAR, Labels, draw_bars, is_left, is_top
from companion.panel.draw.screens import HEADER, Painter, draw_columns, draw_header, draw_large
from companion.text.messages import msg

BETWEEN_BARS = Box(0, BAR + 1, WIDTH, HEIGHT - 2 * BAR - 1)
STEP_WIDTH, STEP_HEIGHT = 28, 13
FONTS = (LARGE, BOLD, BODY, SMALL)
ABREAST = 4  # of a piece's counters
MOST_ANSWERS = 4  # under one name


class Barred(Struct, frozen=True):
    """A drawing between two bars of keys."""

    body: Painter
    footer: tuple[str, ...] = ()

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        self.body(canvas, BETWEEN_BARS)
        draw_bars(canvas, labels, self.footer)


class Counter(Struct, frozen=True):
    """One counter in big figures, or a piece's side by side, over minus and plus."""

    title: str
    dial: Dial
    beside: Sequence[Dial]  # all of its piece's
    notes: tuple[str, ...]  # the first that fits goes between minus and plus
    flags: Sequence[str] = ()  # its owner's that are on
    brief: str = ""  # for a title that a mark leaves too little room

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_bars(canvas, {key: label for key, label in labels.items() if is_top(key)})
        title, body = Box(0, BAR + 1, WIDTH, HEIGHT - BAR - STEP_HEIGHT - 2).split(BODY.height)
        self._draw_title(canvas, title)
        if len(self.beside) > 1:
            self._draw_piece(canvas, body)
        elif self.dial.flag:
            canvas.text(body, _figure(self.dial), FONTS, "centre")
        elif self.dial.track:
            _draw_track(canvas, body, self.dial)
        elif 2 * LARGE.width(str(self.dial.value)) <= WIDTH:
            canvas.figure(body, self.dial.value)
        else:
            canvas.text(body, str(self.dial.value), FONTS, "centre")
        for key in (Key.BOTTOM_LEFT, Key.BOTTOM_RIGHT):
            if key in labels:
                _draw_step(canvas, key, labels[key].text)
        between = Box(STEP_WIDTH + 2, HEIGHT - 12, WIDTH - 2 * STEP_WIDTH - 4, 12)
        notes = map(canvas.say, self.notes)
        note = next((note for note in notes if SMALL.width(note) <= between.width), "")
        canvas.text(between, note, (BODY, SMALL), "centre")

    def _draw_title(self, canvas: Canvas, box: Box) -> None:
        marks = (each.mark for each in (self.dial, *self.beside) if each.mark)
        mark = shortened(next(marks, "") or ", ".join(self.flags), WIDTH // 2 - 4)
        if mark:
            width = SMALL.width(mark) + 4
            canvas.fill(Box(WIDTH - width, box.y + 1, width, box.height - 1))
            canvas.text(
                Box(WIDTH - width, box.y + 2, width, SMALL.height), mark, align="centre", lit=False
            )
            box = box._replace(width=WIDTH - width - 3)
        title = canvas.say(self.title)
        if self.brief and SMALL.width(title) > box.width:
            title = canvas.say(self.brief)
        title = shortened(title, box.width)
        canvas.text(box, title, (BODY, SMALL), "left" if mark else "centre")

    def _draw_piece(self, canvas: Canvas, box: Box) -> None:
        first = self.beside.index(self.dial) // ABREAST * ABREAST
        shown = self.beside[first : first + ABREAST]
        width = WIDTH // len(shown)
        for at, dial in enumerate(shown):
            cell, lit = Box(at * width, box.y + 1, width, box.height - 2), dial != self.dial
            label, value = cell._replace(y=cell.y + 1).split(SMALL.height)
            canvas.fill(cell, not lit)
            canvas.text(label, shortened(dial.label, width - 2), align="centre", lit=lit)
            figure = canvas.say(_figure(dial))
            font = next((font for font in FONTS if font.width(figure) <= width), SMALL)
            canvas.text(value, figure, (font,), "centre", lit)


def _figure(dial: Dial) -> str:
    if dial.flag:
        return msg("On") if dial.value else msg("Off")
    return str(dial.value)


def _draw_track(canvas: Canvas, box: Box, dial: Dial) -> None:
    """Draw a counter's value over a line of its spaces, with a marker on its own."""
    figure, line = box.split(LARGE.height + 1)
    canvas.text(figure, str(dial.value), FONTS, "centre")
    gap = min(12, (WIDTH - 6) // max(1, len(dial.track) - 1))
    left = (WIDTH - gap * (len(dial.track) - 1)) // 2
    for at, space in enumerate(dial.track):
        x = left + at * gap
        marker = space == dial.value
        canvas.fill(Box(x - 1, line.y, 3, 7) if marker else Box(x, line.y + 2, 1, 3))


def _draw_step(canvas: Canvas, key: Key, text: str) -> None:
    x, y = 0 if is_left(key) else WIDTH - STEP_WIDTH, HEIGHT - STEP_HEIGHT
    canvas.pen.rounded_rectangle((x, y, x + STEP_WIDTH - 1, HEIGHT - 1), 2, fill=LIT)
    box = Box(x + 1, y, STEP_WIDTH - 2, STEP_HEIGHT)
    canvas.text(box, text, (BOLD, BODY, SMALL), "centre", lit=False)


def draw_step(
    titles: Sequence[str], name: str, say: str, timer: str, canvas: Canvas, box: Box
) -> None:
    """Draw the open step for whoever must play it. Without a reminder, the time is largest."""
    titles, timer = [canvas.say(title) for title in titles], canvas.say(timer)
    top, body = box.split(SMALL.height + 2)
    canvas.dotted(body.y - 2)
    large = timer if not say else ""
    corner = shortened(name, WIDTH // 2) if large else timer
    canvas.lines(top, [corner], align="right")
    room = WIDTH - SMALL.width(corner) - 4
    title = next((each for each in titles if SMALL.width(each) <= room), titles[-1])
    canvas.lines(top, [shortened(title, room)])
    if not say:
        return draw_large(canvas, body, large or name)
    head, body = body.split(BODY.height + 1)
    canvas.text(head, shortened(name, WIDTH), (BODY, SMALL), "centre")
    return canvas.text(body, say, (SMALL,), "centre")


class Results(Struct, frozen=True):
    """Who chose or rolled what."""

    title: str
    rows: Sequence[tuple[str, str]]

    @property
    def fits(self) -> bool:
        most = 56 if len(self.rows) <= 5 else 30
        return all(SMALL.width(word) <= most for _, word in self.rows)

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_header(canvas, self.title)
        draw_bars(canvas, labels)
        box = Box(0, HEADER + 1, WIDTH, HEIGHT - HEADER - BAR - 2)
        if len(self.rows) > 2:
            return draw_columns(canvas, box, self.rows)
        width = WIDTH // len(self.rows)
        for at, (name, word) in enumerate(self.rows):
            head, rest = Box(at * width + 1, box.y + 2, width - 2, box.height - 2).split(
                BODY.height
            )
            canvas.text(head, shortened(name, head.width), (BODY, SMALL), "centre")
            roomy = all(fits(rest, each, LARGE) for _, each in self.rows)
            draw_large(canvas, rest, word, FONTS if roomy else FONTS[1:])
        return None


class Plans(Struct, frozen=True):
    """What one or two players chose for a pick of several fields, side by side."""

    title: str
    columns: Sequence[Sequence[str]]  # a name, and then their answers
    best: int | None = None  # the column that has won

    @property
    def fits(self) -> bool:
        room = WIDTH // len(self.columns) - 3
        return len(self.columns) <= 2 and all(
            len(answers) <= MOST_ANSWERS and all(SMALL.width(each) <= room for each in answers)
            for _, *answers in self.columns
        )

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_header(canvas, self.title)
        draw_bars(canvas, labels)
        width, height = WIDTH // len(self.columns), HEIGHT - HEADER - BAR - 2
        for at, (name, *answers) in enumerate(self.columns):
            head, body = Box(at * width + 1, HEADER + 1, width - 2, height).split(SMALL.height + 1)
            canvas.dotted(head.y + SMALL.height, head.x + 2, head.x + head.width - 2)
            if at == self.best:
                canvas.fill(head)
            line = head._replace(y=head.y + (at == self.best), height=SMALL.height)
            canvas.lines(line, [shortened(name, head.width)], at != self.best, "centre")
            row = body.height // (max(map(len, self.columns)) - 1)
            roomy = all(fits(body._replace(height=row), each, BODY) for each in self._answers)
            for number, answer in enumerate(answers):
                box = Box(body.x, body.y + number * row, body.width, row)
                canvas.text(box, answer, (BODY if roomy else SMALL,), "centre")

    @property
    def _answers(self) -> list[str]:
        return [each for _, *answers in self.columns for each in answers]
