"""Bitmap fonts, with each letter trimmed to its own width so that more words fit."""

import gzip
import re
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image

from companion.text.letters import as_drawn


class Ink(NamedTuple):
    """A letter or a line, cropped to what is lit."""

    mask: Image.Image
    top: int


class Font:
    """A bitmap font. It makes a picture of a letter only once that letter is used."""

    def __init__(self, name: str, cell: tuple[int, int], ascent: int, space: int) -> None:
        self.name, self.cell, self.ascent = name, cell, ascent
        self.height = cell[1]
        self._gap = 2 if self.height >= 20 else 1
        self._glyphs = {" ": Ink(Image.new("1", (space, 1)), 0)}
        self._advance = cache(lambda letter: self._glyph(letter).mask.width + self._gap)

    @cached_property
    def _file(self) -> bytes:
        packed = files("companion.panel.draw.typefaces") / f"{self.name}.hex.gz"
        return gzip.decompress(packed.read_bytes())

    def _glyph(self, letter: str) -> Ink:
        if letter not in self._glyphs:
            dots = letter in ".:" and self.height < 20
            self._glyphs[letter] = self._dots(letter) if dots else self._read(letter)
        return self._glyphs[letter]

    def _read(self, letter: str) -> Ink:
        _, found, rest = self._file.partition(b"%04x " % ord(letter))
        assert found, f"{self.name} has no {letter}; run `make typefaces`"
        cell = Image.frombytes("1", self.cell, bytes.fromhex(rest.split(maxsplit=1)[0].decode()))
        ink = cell.getbbox()
        assert ink, f"{self.name} has a blank {letter}"
        return Ink(cell.crop(ink), ink[1])

    def _dots(self, letter: str) -> Ink:
        """Draw a full stop or a colon. The small fonts' own dots would read as plus signs."""
        size = 2 if self.height > 10 else 1
        top = self._glyph("x").top if letter == ":" else self.ascent - size
        mask = Image.new("1", (size, self.ascent - top))
        for y in (0, mask.height - size):
            mask.paste(1, (0, y, size, y + size))
        return Ink(mask, top)

    def width(self, text: str) -> int:
        """Return the width of finished words, in pixels."""
        return max(0, sum(map(self._advance, as_drawn(text))) - self._gap)

    def mask(self, text: str) -> Image.Image:
        mask, x = Image.new("1", (self.width(text), self.height)), 0
        for glyph in map(self._glyph, as_drawn(text)):
            mask.paste(glyph.mask, (x, glyph.top))
            x += glyph.mask.width + self._gap
        return mask


SMALL = Font("5x8", cell=(5, 8), ascent=7, space=2)
BODY = Font("6x10", cell=(6, 10), ascent=8, space=2)
BOLD = Font("7x13B", cell=(7, 13), ascent=11, space=3)
LARGE = Font("10x20", cell=(10, 20), ascent=16, space=4)


@lru_cache(maxsize=256)
def rendered(font: Font, text: str, scale: int = 1) -> Ink:
    """Return a picture of one line of finished words."""
    mask = font.mask(text)
    _, top, _, bottom = mask.getbbox() or (0, 0, 0, 1)
    size = mask.width * scale, (bottom - top) * scale
    return Ink(mask.crop((0, top, mask.width, bottom)).resize(size), top)


@lru_cache(maxsize=512)
def wrap(font: Font, text: str, width: int, split_words: bool = False) -> tuple[str, ...] | None:
    """Break finished words into lines, or return None if one is too wide and may not be split."""
    lines: list[str] = []
    for word in re.findall(r"[\S\xa0]+", text):  # a no-break space keeps a French "?" by its word
        if lines and font.width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        while font.width(word) > width and len(word) > 1:
            if not split_words:
                return None
            cut = max(at for at in range(1, len(word)) if at == 1 or font.width(word[:at]) <= width)
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return tuple(lines)
