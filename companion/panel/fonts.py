"""Bitmap fonts, with each letter trimmed to its own width so that more words fit."""

import gzip
import io
import unicodedata
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image
from PIL.PcfFontFile import PcfFontFile


class Ink(NamedTuple):
    """A letter or a line, cropped to what is lit."""

    mask: Image.Image
    top: int


class Font:
    def __init__(self, name: str, height: int, ascent: int, space: int) -> None:
        self._name, self._ascent, self._space = name, ascent, space
        self.height = height
        self._gap = 2 if height >= 20 else 1

    @cached_property
    def _glyphs(self) -> dict[str, Ink]:
        packed = (files("companion.panel") / "typefaces" / f"{self._name}.pcf.gz").read_bytes()
        glyphs = {" ": Ink(Image.new("1", (self._space, 1)), 0)}
        for code, glyph in enumerate(PcfFontFile(io.BytesIO(gzip.decompress(packed))).glyph):
            if glyph and code > ord(" ") and (ink := glyph[3].getbbox()):
                glyphs[chr(code)] = Ink(glyph[3].crop(ink), self._ascent + glyph[1][1] + ink[1])
        if self.height < 20:  # their own dots are little crosses, which read as plus signs
            glyphs |= self._dots(glyphs["x"].top, size=2 if self.height > 10 else 1)
        return glyphs

    def _dots(self, top: int, size: int) -> dict[str, Ink]:
        stop, colon = Image.new("1", (size, size), 1), Image.new("1", (size, self._ascent - top))
        for y in (0, colon.height - size):
            colon.paste(stop, (0, y))
        return {".": Ink(stop, self._ascent - size), ":": Ink(colon, top)}

    def _glyph(self, letter: str) -> Ink:
        glyphs = self._glyphs
        return glyphs.get(letter) or glyphs.get(
            unicodedata.normalize("NFKD", letter)[0], glyphs["?"]
        )

    def width(self, text: str) -> int:
        return max(0, sum(self._glyph(each).mask.width + self._gap for each in text) - self._gap)

    def mask(self, text: str) -> Image.Image:
        mask, x = Image.new("1", (self.width(text), self.height)), 0
        for glyph in map(self._glyph, text):
            mask.paste(glyph.mask, (x, glyph.top))
            x += glyph.mask.width + self._gap
        return mask


SMALL = Font("5x8", height=8, ascent=7, space=2)
BODY = Font("6x10", height=10, ascent=8, space=2)
BOLD = Font("7x13B", height=13, ascent=11, space=3)
LARGE = Font("10x20", height=20, ascent=16, space=4)


@lru_cache(maxsize=256)
def rendered(font: Font, text: str, scale: int = 1) -> Ink:
    mask = font.mask(text)
    _, top, _, bottom = mask.getbbox() or (0, 0, 0, 1)
    size = mask.width * scale, (bottom - top) * scale
    return Ink(mask.crop((0, top, mask.width, bottom)).resize(size), top)


@lru_cache(maxsize=512)
def wrap(font: Font, text: str, width: int, split_words: bool = False) -> tuple[str, ...] | None:
    """None if a word is wider than a line, and may not be split."""
    lines: list[str] = []
    for word in text.split():
        if lines and font.width(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
            continue
        while font.width(word) > width and len(word) > 1:
            if not split_words:
                return None
            cut = max(at for at in range(1, len(word)) if at == 1 or font.width(word[:at]) <= width)
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return tuple(lines)
