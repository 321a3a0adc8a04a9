"""`make typefaces`: cut the letters that panels draw out of Debian's xfonts-base.

The whole fonts are slow to open and take a megabyte more, so only these letters are shipped.
"""

import gzip
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from companion.panel.draw.fonts import BODY, BOLD, LARGE, SMALL, Font
from companion.text.letters import DRAWN

DEBIAN = "/usr/share/fonts/X11/misc"
UNKNOWN = "\uffff"  # no font has it, so it shows what a missing letter looks like


def cut(font: Font, folder: Path) -> str:
    # The bold font lacks a few letters, which its plain sister supplies.
    paths = (folder / f"{name}.pcf.gz" for name in (font.name, font.name.removesuffix("B")))
    sources = [ImageFont.truetype(path, font.height) for path in paths]
    return "".join(
        f"{ord(each):04x} {_found(each, font, sources).hex()}\n" for each in sorted(DRAWN)
    )


def _found(letter: str, font: Font, sources: list[ImageFont.FreeTypeFont]) -> bytes:
    for source in sources:
        if (pixels := _cell(letter, font, source)) != _cell(UNKNOWN, font, source):
            return pixels
    sys.exit(f"{font.name} has no {letter}; take it out of companion/text/letters.py.")


def _cell(letter: str, font: Font, source: ImageFont.FreeTypeFont) -> bytes:
    cell = Image.new("1", font.cell)
    ImageDraw.Draw(cell).text((0, font.ascent), letter, 1, source, anchor="ls")
    return cell.tobytes()


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else DEBIAN)
    if not (folder / "10x20.pcf.gz").exists():
        sys.exit(f"{folder} has no misc-fixed fonts; install xfonts-base, or name their folder.")
    for each in SMALL, BODY, BOLD, LARGE:
        packed = gzip.compress(cut(each, folder).encode(), mtime=0)
        Path(__file__).with_name(f"{each.name}.hex.gz").write_bytes(packed)
