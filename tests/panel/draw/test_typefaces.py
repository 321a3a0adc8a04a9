"""Cutting the panel's letters out of a folder of fonts."""

import runpy
import sys

import pytest

from companion.panel.draw.fonts import Font
from companion.panel.draw.typefaces import __main__ as typefaces

BOLD = Font("4x4B", cell=(4, 4), ascent=3, space=1)
HEAD = """STARTFONT 2.1
FONT tiny
SIZE 4 75 75
FONTBOUNDINGBOX 4 4 0 -1
STARTPROPERTIES 6
PIXEL_SIZE 4
FONT_ASCENT 3
FONT_DESCENT 1
DEFAULT_CHAR 0
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
"""


def write_font(path, **letters):
    """Write a font of four rows to a letter. It is known by what it holds, whatever its name."""
    lines = [f"{HEAD}CHARS {len(letters) + 1}"]
    for letter, rows in {"\0": "F0 F0 F0 F0", **letters}.items():
        lines += [f"STARTCHAR c{ord(letter)}", f"ENCODING {ord(letter)}", "SWIDTH 500 0"]
        lines += ["DWIDTH 4 0", "BBX 4 4 0 -1", "BITMAP", *rows.split(), "ENDCHAR"]
    path.write_text("\n".join([*lines, "ENDFONT", ""]))


@pytest.fixture
def folder(tmp_path):
    write_font(tmp_path / "4x4B.pcf.gz", a="C0 60 30 90")
    write_font(tmp_path / "4x4.pcf.gz", a="80 40 20 10", b="90 00 00 60")
    return tmp_path


def test_a_letter_that_the_bold_font_lacks_is_taken_from_the_plain_one(folder, monkeypatch):
    monkeypatch.setattr(typefaces, "DRAWN", "ab")
    assert typefaces.cut(BOLD, folder) == "0061 c0603090\n0062 90000060\n"


def test_a_letter_that_no_font_has_is_named(folder, monkeypatch):
    monkeypatch.setattr(typefaces, "DRAWN", "az")
    with pytest.raises(SystemExit, match=r"^4x4B has no z; take it out of companion/text/letters"):
        typefaces.cut(BOLD, folder)


def test_a_folder_without_the_fonts_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["typefaces", str(tmp_path)])
    with pytest.raises(SystemExit) as refusal:
        runpy.run_path(typefaces.__file__, run_name="__main__")
    remedy = "install xfonts-base, or name their folder."
    assert str(refusal.value) == f"{tmp_path} has no misc-fixed fonts; {remedy}"
