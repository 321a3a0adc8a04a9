"""How each kind of screen is drawn. What to show is decided elsewhere."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from companion.devices.port import HEIGHT, WIDTH
from companion.panel.draw.band import NO_BAND, Band, Room, fewest_lines
from companion.panel.draw.canvas import (
    LIT,
    Box,
    Canvas,
    first_that_fits,
    fits,
    shortened,
    small_lines,
    told_apart,
)
from companion.panel.draw.fonts import BODY, BOLD, LARGE, SMALL, Font
from companion.panel.draw.labels import BAR, Label, Labels, draw_bars, draw_cells, is_left, is_top

Painter = Callable[[Canvas, Box], None]

HEADER = 10
ABOVE_BAR = Box(0, 0, WIDTH, HEIGHT - BAR - 1)


class Screen(Protocol):
    """Anything that can draw a whole screen, given the labels of the keys."""

    def draw(self, canvas: Canvas, labels: Labels) -> None: ...


class Banded(Struct, frozen=True, kw_only=True):
    """A screen with a place for a band of orders and notes."""

    band: Band = NO_BAND

    def room(self, labels: Labels) -> Room:
        """Return the most room that the band may take."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        raise NotImplementedError


def draw_header(canvas: Canvas, title: str, corner: str = "") -> None:
    corner = canvas.say(corner)
    canvas.fill(Box(0, 0, WIDTH, HEADER))
    right = SMALL.width(corner)
    canvas.text(Box(WIDTH - 1 - right, 1, right, SMALL.height), corner, lit=False)
    canvas.text(Box(1, 0, WIDTH - 6 - right, HEADER), title, (BODY, SMALL), lit=False)


def draw_columns(canvas: Canvas, box: Box, rows: Sequence[tuple[str, str]]) -> None:
    """Draw names with a word beside each, in one column if they fit and in two if not."""
    rows = canvas.reader.read(rows)
    columns = 1 if len(rows) * SMALL.height <= box.height else 2
    per_column, width = max(1, -(-len(rows) // columns)), 112 if columns == 1 else 62
    height = min(12, box.height // per_column)
    top = box.y + (box.height - height * per_column) // 2
    for number, (name, word) in enumerate(rows):
        x = (WIDTH - width) // 2 if columns == 1 else (WIDTH - width) * (number // per_column)
        row = Box(x, top + height * (number % per_column), width, height)
        word = shortened(word, width // 2)
        room = width - SMALL.width(word) - 2
        roomy = columns == 1 and height >= BODY.height and BODY.width(f"{name}  {word}") <= width
        fonts = (BODY,) if roomy else (SMALL,)
        canvas.text(
            row, name if roomy else told_apart(name, (each for each, _ in rows), room), fonts
        )
        canvas.text(row, word, fonts, "right")
    if columns == 2:
        canvas.fill(Box(WIDTH // 2 - 1, top, 1, height * per_column))


class Choice(Banded, frozen=True):
    """A header, and the prompt between the two rows of keys."""

    title: str
    prompt: str = ""
    corner: str = ""

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_header(canvas, self.title, self.corner)
        rows, room = _rows_of(labels), self.room(labels)
        band = self.band.height(room)
        row = self._row_height(rows, band)
        draw_cells(canvas, labels, WIDTH // 2 - 1, row, HEADER)
        above, below = HEADER + row, HEIGHT - row - 1 if rows == 2 else HEIGHT
        if labels:
            for y, start in ((above, HEADER), (below, below + 1))[:rows]:
                canvas.dotted(y if self.prompt or band else above)
                canvas.fill(Box(WIDTH // 2 - 1, start, 1, row))
        middle = Box(0, above + 1, WIDTH, below - above - 1)
        top, prompt = middle.split(band if self.prompt else middle.height)
        self.band.draw(canvas, 0, top.y + (top.height - band) // 2, room)
        canvas.text(prompt, self.prompt, (BODY, SMALL), "centre")

    def room(self, labels: Labels) -> Room:
        keys = _rows_of(labels) * (max(map(_least_height, labels.values()), default=0) + 1)
        return Room.within(WIDTH, HEIGHT - HEADER - keys - _small_height(self.prompt))

    def making_room(self, labels: Labels) -> "Choice":
        """Return the screen without its prompt, if that would cost a key its note."""
        needed = max(map(_least_height, labels.values()), default=0)
        return self if needed <= self._row_height(_rows_of(labels), 0) else replace(self, prompt="")

    def _row_height(self, rows: int, band: int) -> int:
        """Return the height of a row of keys, which get what the prompt and the band leave."""
        needed, line = _small_height(self.prompt) + band, ABOVE_BAR._replace(height=BODY.height)
        if self.prompt and not band and fits(line, self.prompt, BODY):
            needed = BODY.height
        if not needed:
            return (HEIGHT - HEADER - 1) // 2
        most = 24 if band else 22
        return max(BODY.height, min(most, (HEIGHT - HEADER - needed - rows) // rows))


def _rows_of(labels: Labels) -> int:
    return 1 if all(map(is_top, labels)) else 2


def _least_height(label: Label) -> int:
    lines = len(small_lines(label.main, WIDTH // 2 - 3)) + bool(label.note or label.lead)
    return max(BODY.height, lines * SMALL.height)


def _small_height(text: str) -> int:
    return len(small_lines(text, WIDTH)) * SMALL.height


class Flanked(Banded, frozen=True):
    """A question round a picture: the pool, or the map."""

    title: str
    prompt: str
    middle: Painter

    SIDE, PROMPT = 36, 38

    def room(self, labels: Labels) -> Room:
        return Room(WIDTH - 2 * self.SIDE + 4, 3)

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        side, room = self.SIDE, self.room(labels)
        middle, band = Box(side, 0, WIDTH - 2 * side, HEIGHT).split(HEIGHT - self.band.height(room))
        self.middle(canvas, middle)
        self.band.draw(canvas, (WIDTH - room.width) // 2, band.y, room)
        draw_cells(canvas, labels, side, 20, 0)
        canvas.fill(Box(0, 27, side, 10))
        canvas.text(Box(0, 28, side, SMALL.height), self.title, align="centre", lit=False)
        canvas.text(Box(WIDTH - self.PROMPT, 20, self.PROMPT, 24), self.prompt, align="right")


class Banner(Banded, frozen=True):
    """A few words, as large as they will go."""

    text: str
    above: str = ""
    below: str = ""
    footer: tuple[str, ...] = ()
    inverted: bool = False

    def room(self, labels: Labels) -> Room:
        below = _small_height(self.below)
        words = max(BOLD.height, _small_height(self.text)) + (below and max(BODY.height, below))
        words += (BODY.height + 1) * bool(self.above)
        return Room.within(WIDTH, self._between_bars(labels).height - words)

    def _between_bars(self, labels: Labels) -> Box:
        top = BAR + 1 if any(map(is_top, labels)) else 0
        bottom = BAR + 1 if self.footer or not all(map(is_top, labels)) else 0
        return Box(0, top, WIDTH, HEIGHT - top - bottom)

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        box, room, lit = self._between_bars(labels), self.room(labels), not self.inverted
        box, band = box.split(box.height - self.band.height(room))
        self.band.draw(canvas, 0, band.y, room)
        canvas.fill(box, self.inverted)
        if self.above:
            line, box = box.split(BODY.height + 1)
            canvas.text(line, self.above, (BODY, SMALL), "centre", lit)
        rows = len(small_lines(self.below, WIDTH))
        box, line = box.split(box.height - (rows and max(BODY.height, rows * SMALL.height)))
        if self.text.isupper() and len(self.text) <= 5 and lit and box.height > 40:
            canvas.figure(box, self.text)
        else:
            canvas.text(box, self.text, (LARGE, BOLD, BODY, SMALL), "centre", lit)
        canvas.text(line, self.below, (BODY, SMALL), "centre", lit)
        draw_bars(canvas, labels, self.footer)


class Status(Banded, frozen=True):
    """A game's own drawing, over the bar."""

    body: Painter
    footer: tuple[str, ...] = ()

    LEAST_BODY = 37

    def room(self, labels: Labels) -> Room:
        return Room.within(WIDTH, ABOVE_BAR.height - self.LEAST_BODY)

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        room = self.room(labels)
        body, band = ABOVE_BAR.split(ABOVE_BAR.height - self.band.height(room))
        self.band.draw(canvas, 0, band.y, room)
        # A key that names what it takes back leaves the footer no room in the bar.
        crowded = any(label.note for label in labels.values())
        apart = self.footer and crowded and body.height >= self.LEAST_BODY + SMALL.height
        if apart:
            body, line = body.split(body.height - SMALL.height)
            canvas.text(line, first_that_fits(line, self.footer), align="centre")
        self.body(canvas, body)
        draw_bars(canvas, labels, () if apart else self.footer)


class Report(Banded, frozen=True):
    """One player's news: their orders or a word or two, and below as many lines as fit."""

    title: str
    corner: str
    gist: str = ""
    lines: Sequence[str] = ()
    footer: tuple[str, ...] = ()
    aside: str = ""  # beside the gist

    ROOM = Room.within(WIDTH, ABOVE_BAR.height - HEADER - 1)
    MOVE = 72  # pixels for the large half of an order
    BESIDE = WIDTH - MOVE - 2

    def room(self, labels: Labels) -> Room:
        return self.ROOM

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_header(canvas, self.title, self.corner)
        box = ABOVE_BAR.split(HEADER)[1]
        rows = [small_lines(line, WIDTH) for line in self.lines]
        spare = box.height - SMALL.height * sum(map(len, rows[:3]))
        lone = Box(2, box.y + 2, WIDTH - 4, spare - 4)
        large = self._large(spare)
        if large:
            top, box = box.split(LARGE.height)
            self._draw_large(canvas, top, *large)
        elif len(self.band.orders) == 1 and fits(lone, self.band.orders[0].whole, BODY):
            canvas.text(lone, self.band.orders[0].whole, (BOLD, BODY), "centre")
            box = box.split(spare)[1]
        else:
            self.band.draw(canvas, 0, box.y + 1, self.ROOM)
            box = box.split(self.band.height(self.ROOM) + 2)[1]
        for wrapped in rows:
            if len(wrapped) * SMALL.height <= box.height:
                place, box = box.split(len(wrapped) * SMALL.height)
                canvas.lines(place, wrapped)
        draw_bars(canvas, labels, self.footer)

    def _large(self, spare: int) -> tuple[str, tuple[str, ...]] | None:
        """Return the words to set large, and the lines to go beside them.

        They are the gist, if the lines leave room for it, or a lone short order with its total.
        """
        if not self.band.orders:
            has_room = self.gist and spare >= LARGE.height
            return (self.gist, small_lines(self.aside, self.BESIDE)) if has_room else None
        order, *others = self.band.orders
        move, total = order.move.upper(), fewest_lines(order.total, order.brief_total, self.BESIDE)
        is_short = 0 < LARGE.width(move) <= self.MOVE and 0 < len(total) <= 2
        return (move, total) if is_short and not others else None

    @classmethod
    def fits_aside(cls, text: str) -> bool:
        """Say whether finished words fit beside the gist."""
        return 0 < len(small_lines(text, cls.BESIDE)) <= 2

    def _draw_large(self, canvas: Canvas, box: Box, words: str, total: Sequence[str]) -> None:
        canvas.text(box._replace(width=self.MOVE if total else WIDTH), words, (LARGE, BOLD, BODY))
        beside = box._replace(x=self.MOVE + 2, width=self.BESIDE)
        canvas.text(beside, " ".join(total), align="right")


def draw_large(
    canvas: Canvas, box: Box, text: str, fonts: Sequence[Font] = (LARGE, BOLD, BODY, SMALL)
) -> None:
    """Draw a few finished words as large as they will go, and a number larger still."""
    if text.replace(":", "").isdigit() and 2 * LARGE.width(text) <= box.width:
        canvas.figure(box, text)
    else:
        canvas.text(box, text, fonts, "centre")


class Figure(Struct, frozen=True):
    """A roll, to be read across the table."""

    title: str
    figure: str
    below: str = ""

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_header(canvas, shortened(canvas.say(self.title), WIDTH - 6))
        draw_bars(canvas, labels)
        box = Box(0, HEADER + 1, WIDTH, HEIGHT - HEADER - BAR - 2)
        lines = min(2, len(small_lines(self.below, WIDTH)))
        box, below = box.split(box.height - (0, BODY.height + 2, 2 * SMALL.height)[lines])
        draw_large(canvas, box, canvas.say(self.figure))
        canvas.text(below, self.below, (BODY, SMALL), "centre")


class Reading(Struct, frozen=True):
    """One page of reading."""

    title: str
    lines: Sequence[str]
    corner: str = ""

    LINES = 5

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_header(canvas, self.title, self.corner)
        canvas.lines(Box(0, HEADER + 2, WIDTH, self.LINES * SMALL.height), self.lines)
        draw_bars(canvas, labels)


class Roster(Struct, frozen=True):
    """Who sits where."""

    rows: Sequence[tuple[str, str]]
    hint: str

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        body = Box(0, BAR + 2, WIDTH, 42)
        if len(self.rows) <= 8:  # or else the seats need the hint's line
            body, hint = body.split(body.height - SMALL.height)
            canvas.text(hint, self.hint, align="centre")
        draw_columns(canvas, body, self.rows)
        draw_bars(canvas, labels)


class Qr(Struct, frozen=True):
    """A QR code, with what it holds in words beside it for typing by hand."""

    content: str
    lines: tuple[str, ...]
    caption: str
    secret: str

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        code = _qr(self.content)
        canvas.fill(Box(0, 0, HEIGHT, HEIGHT))
        canvas.image.paste(code, ((HEIGHT - code.width) // 2,) * 2)
        x, width = HEIGHT + 2, WIDTH - HEIGHT - 2
        canvas.lines(
            Box(x, 0, width, 24), [row for each in self.lines for row in small_lines(each, width)]
        )
        canvas.text(Box(x, 25, width, SMALL.height), self.caption)
        canvas.text(Box(x, 33, width, 21), self.secret, (LARGE, BOLD, BODY, SMALL))
        for label in labels.values():
            canvas.fill(Box(x, HEIGHT - BAR, width, BAR))
            canvas.text(
                Box(x, HEIGHT - SMALL.height, width - 1, SMALL.height),
                f"{label.text} >",
                align="right",
                lit=False,
            )


@lru_cache(maxsize=2)
def _qr(content: str) -> Image.Image:
    import segno  # which is slow to load, and the first picture needs none

    matrix = segno.make_qr(content, error="l").matrix
    size, scale = len(matrix), 2 if len(matrix) <= 29 else 1
    image = Image.frombytes(
        "L", (size, size), bytes(LIT * (not dark) for row in matrix for dark in row)
    )
    return image.convert("1").resize((size * scale, size * scale))


class Bordered(Struct, frozen=True):
    """The test picture. The wrong controller loses one side of the border."""

    text: str

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        canvas.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=LIT)
        canvas.text(Box(4, 14, WIDTH - 8, 36), self.text, (BOLD, BODY, SMALL), "centre")
        for key, label in labels.items():
            box = Box(3 if is_left(key) else 65, 3 if is_top(key) else 51, 60, 10)
            canvas.text(box, label.text, (BODY,), "left" if is_left(key) else "right")
