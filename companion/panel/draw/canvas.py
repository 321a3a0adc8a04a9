"""A 128x64 picture that sets text in the largest font that fits, and remembers where."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, takewhile
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from companion.devices.port import HEIGHT, PAGES, WIDTH
from companion.panel.draw.fonts import LARGE, SMALL, Font, rendered, wrap
from companion.text.messages import ENGLISH, Reader

Align = Literal["left", "centre", "right"]

LIT = 255  # the ink of a pixel that is on


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def split(self, top_height: int) -> tuple["Box", "Box"]:
        """Cut the box into an upper part of that height, and the rest."""
        rest = Box(self.x, self.y + top_height, self.width, self.height - top_height)
        return self._replace(height=top_height), rest


class Placed(NamedTuple):
    """A line of text as it was drawn, by which tests read a screen."""

    text: str
    x: int
    y: int
    mask: Image.Image  # cropped to the ink
    lit: bool


def fits(box: Box, text: str, font: Font) -> bool:
    """Say whether finished words fit the box in that font, with no word split."""
    lines = wrap(font, text, box.width)
    return lines is not None and len(lines) * font.height <= box.height


def first_that_fits(box: Box, forms: Iterable[str]) -> str:
    """Return the first of some finished words that fits the box in the small font, if any does."""
    return next((form for form in forms if fits(box, form, SMALL)), "")


def small_lines(text: str, width: int) -> tuple[str, ...]:
    """Wrap finished words in the small font, splitting any word that is too long."""
    return wrap(SMALL, text, width, split_words=True) or ()


def shortened(text: str, width: int) -> str:
    """Cut finished words to one small line, with a full stop where they were cut.

    A name such as "Player 2" keeps its number, which is all that tells it from the next.
    """
    word, _, number = text.partition(" ")
    kept, end = (f"{word} ", f". {number}") if number.isdigit() else (text, ".")
    cuts = (kept[:length].rstrip() + end for length in range(len(kept) - 1, 0, -1))
    return next((each for each in chain([text], cuts) if SMALL.width(each) <= width), "")


def told_apart(name: str, others: Iterable[str], width: int) -> str:
    """Cut a name to one small line, keeping the word that tells it from the likest of `others`."""
    plain, words = shortened(name, width), name.split()
    kept = plain.removesuffix(".")
    alike = [other.split() for other in others if other != name and other.startswith(kept)]
    if plain == name or not alike:
        return plain
    at = 0
    for other in alike:
        at = max(at, len(list(takewhile(bool, map(str.__eq__, words, other)))))
    if not 0 < at < len(words):
        return plain
    end = shortened(words[at], width * 2 // 3)
    return f"{shortened(' '.join(words[:at]), width - SMALL.width(f' {end}') - 1)} {end}".strip()


def _abridged(lines: Sequence[str], room: int, width: int) -> tuple[str, ...]:
    """Keep the lines that there is room for, and cut the last to show that more follow."""
    if not room:
        return ()
    return *lines[: room - 1], shortened(" ".join(lines[room - 1 : room + 1]), width)


class _Layout(NamedTuple):
    lines: list[Placed]
    is_whole: bool
    split: list[str]


@lru_cache(maxsize=256)  # since every panel draws much the same after every answer
def _laid_out(box: Box, text: str, fonts: tuple[Font, ...], align: Align, lit: bool) -> _Layout:
    font = next((font for font in fonts if fits(box, text, font)), SMALL)
    lines = wrap(font, text, box.width, split_words=True) or ()
    room = max(0, box.height) // font.height
    is_whole = len(lines) <= room
    if not is_whole:
        lines = _abridged(lines, room, box.width)
    placed, y = [], box.y + max(0, box.height - len(lines) * font.height) // 2
    for number, line in enumerate(lines):
        mask, top = rendered(font, line)
        placed.append(
            Placed(line, _left(box, mask, align), y + number * font.height + top, mask, lit)
        )
    split = [word for word in text.split(" ") if wrap(font, word, box.width) is None]
    return _Layout(placed, is_whole, split if is_whole else [])


def _left(box: Box, mask: Image.Image, align: Align) -> int:
    spare = box.width - mask.width
    return box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]


class Canvas:
    """A picture being drawn for one reader. It says each message that it is given to draw."""

    def __init__(self, reader: Reader = ENGLISH) -> None:
        self.reader = reader
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.image)
        self.placed: list[Placed] = []
        self.clipped: list[str] = []
        self.abridged: list[str] = []  # too long for its place, and seen to be cut short
        self.split: list[str] = []  # words too wide for their place, and so broken in the middle

    def say(self, text: str) -> str:
        """Return a message in its finished words, as they must be before they are measured."""
        return self.reader.say(text)

    def pixels(self) -> bytes:
        """Return the picture in the order in which screen controllers take it."""
        columns = self.image.transpose(Image.Transpose.ROTATE_270).tobytes()
        return b"".join(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))

    def text(
        self,
        box: Box,
        text: str,
        fonts: Sequence[Font] = (SMALL,),
        align: Align = "left",
        lit: bool = True,
    ) -> None:
        """Draw the text, wrapped to the box, in the first of the fonts in which it fits."""
        text = self.say(text)
        laid = _laid_out(box, text, tuple(fonts), align, lit)
        if not laid.is_whole:
            (self.abridged if laid.lines else self.clipped).append(text)
        self.split += laid.split
        for line in laid.lines:
            self._place(line)

    def lines(
        self, box: Box, lines: Sequence[str], lit: bool = True, align: Align = "left"
    ) -> None:
        """Draw small lines from the top of the box down."""
        for line in lines:
            row, box = box.split(min(SMALL.height, box.height))
            self.text(row, line, align=align, lit=lit)

    def figure(self, box: Box, number: int | str, align: Align = "centre") -> None:
        """Draw a number or a short word 26 pixels high, to be read across the table."""
        text = self.reader.say(number)
        mask = rendered(LARGE, text, scale=2).mask
        if mask.width > box.width or mask.height > box.height:
            self.clipped.append(text)
        y = box.y + (box.height - mask.height) // 2
        self._place(Placed(text, _left(box, mask, align), y, mask, True))

    def fill(self, box: Box, lit: bool = True) -> None:
        self.image.paste(LIT * lit, (box.x, box.y, box.x + box.width, box.y + box.height))

    def dotted(self, y: int, start: int = 0, end: int = WIDTH) -> None:
        self.pen.point([(x, y) for x in range(start, end, 2)], fill=LIT)

    def _place(self, line: Placed) -> None:
        self.pen.bitmap((line.x, line.y), line.mask, LIT * line.lit)
        self.placed.append(line)
