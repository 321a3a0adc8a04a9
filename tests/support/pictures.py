"""Holding drawing code to sheets of screens that somebody has looked at.

After a change that is meant, `REDRAW=1 make test` draws the sheets again. Look before you commit.
"""

import os

from PIL import Image, ImageChops

from companion.devices.port import HEIGHT, WIDTH
from tests.support.programs import ROOT

SHEETS = ROOT / "tests" / "pictures"
ACROSS, GAP = 6, 3


def assert_as_drawn(name, canvases):
    """Compare some canvases, side by side, with the sheet of that name."""
    drawn, path = _sheet([canvas.image for canvas in canvases]), SHEETS / f"{name}.png"
    if os.environ.get("REDRAW"):
        SHEETS.mkdir(exist_ok=True)
        drawn.save(path, optimize=True)
    with Image.open(path) as kept:
        assert drawn.size == kept.size, f"{path.name} has another number of screens."
        changed = ImageChops.logical_xor(drawn, kept).getbbox()
    assert not changed, f"{path.name} differs within {changed}."


def _sheet(screens):
    width, height = WIDTH + GAP, HEIGHT + GAP
    rows = -(-len(screens) // ACROSS)
    sheet = Image.new("1", (min(ACROSS, len(screens)) * width, rows * height), 255)
    for number, screen in enumerate(screens):
        sheet.paste(screen, (number % ACROSS * width, number // ACROSS * height))
    return sheet
