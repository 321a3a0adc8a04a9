"""A few lines that ride on another screen: orders, which are lit, and then things to know."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.panel.draw.canvas import Box, Canvas, small_lines
from companion.panel.draw.fonts import SMALL

MARK = 15  # pixels for "1/2"
NARROW = 64  # a band this narrow has no room for that mark

Mark = tuple[int, int]  # an order's id and its version


class Room(NamedTuple):
    """The space that a band may take: a width in pixels, and a number of small lines."""

    width: int
    rows: int

    @classmethod
    def within(cls, width: int, height: int) -> "Room":
        return cls(width, max(0, (height - 1) // SMALL.height))


class OrderText(NamedTuple):
    """An order in finished words, in each form that a screen may have room for."""

    whole: str
    brief: str = ""  # the same in fewer words
    move: str = ""  # its step, if it has only one: "Lose 3"
    total: str = ""  # what follows that: "7 in your damage pool."
    brief_total: str = ""
    mark: Mark = (0, 0)


class BandRow(NamedTuple):
    text: str
    is_order: bool
    ends: Mark | None = None  # the order whose last row it is


class Band(NamedTuple):
    """Orders and notes. What does not fit at once takes turns, so no key is needed to see it."""

    orders: tuple[OrderText, ...] = ()
    notes: tuple[str, ...] = ()
    turn: int = 0

    def pages(self, room: Room) -> list[list[BandRow]]:
        """Return the rows of each turn. If there are several, leave room for a mark like "1/2"."""
        if not room.rows:
            return []
        pages = self._pages(room)
        marked = len(pages) > 1 and room.width > NARROW
        return self._pages(room._replace(width=room.width - MARK)) if marked else pages

    def fits(self, room: Room) -> bool:
        """Say whether all of it can be seen at once."""
        return len(self.pages(room)) == bool(self.orders or self.notes)

    def marks(self, room: Room) -> tuple[Mark, ...]:
        """Return the marks of the orders that this turn shows to their end."""
        pages = self.pages(room)
        rows = pages[self.turn % len(pages)] if pages else []
        return tuple(row.ends for row in rows if row.ends)

    def height(self, room: Room) -> int:
        rows = max(map(len, self.pages(room)), default=0)
        return rows and rows * SMALL.height + 1

    def draw(self, canvas: Canvas, x: int, y: int, room: Room) -> None:
        pages = self.pages(room)
        if not pages:
            return
        at = self.turn % len(pages)
        mark = f"{at + 1}/{len(pages)}" if len(pages) > 1 and room.width > NARROW else ""
        width = room.width - MARK * bool(mark)
        lit = sum(row.is_order for row in pages[at])
        canvas.fill(Box(x, y, width, lit and lit * SMALL.height + 1))
        for number, row in enumerate(pages[at]):
            box = Box(x + 1, y + 1 + number * SMALL.height, width - 2, SMALL.height)
            canvas.text(box, row.text, lit=not row.is_order)
        if SMALL.width(mark) <= MARK:
            canvas.text(Box(x + width, y + 1, MARK, SMALL.height), mark, align="right")

    def _pages(self, room: Room) -> list[list[BandRow]]:
        """Share the sentences out between pages, splitting one only if no page could hold it."""
        pages: list[list[BandRow]] = []
        for rows in self._sentences(room.width - 2):
            if pages and len(pages[-1]) + len(rows) <= room.rows:
                pages[-1] += rows
            else:
                pages += [rows[at : at + room.rows] for at in range(0, len(rows), room.rows)]
        return pages

    def _sentences(self, width: int) -> Iterator[list[BandRow]]:
        for order in self.orders:
            *lines, last = fewest_lines(order.whole, order.brief, width)
            yield [*(BandRow(line, True) for line in lines), BandRow(last, True, order.mark)]
        for text in self.notes:
            yield [BandRow(line, False) for line in small_lines(text, width)]


def fewest_lines(whole: str, brief: str, width: int) -> tuple[str, ...]:
    """Wrap the whole words, or the brief ones if they save a line."""
    return min(small_lines(whole, width), small_lines(brief or whole, width), key=len)


NO_BAND = Band()
