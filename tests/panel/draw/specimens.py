"""Words of an exact size, and screens drawn with them."""

from functools import cache

from companion.devices.port import Key
from companion.panel.draw.band import Band, OrderText
from companion.panel.draw.canvas import Canvas
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.labels import Label

CORNERS = (Key.TOP_LEFT, Key.TOP_RIGHT, Key.BOTTOM_LEFT, Key.BOTTOM_RIGHT)


@cache
def wide(pixels, font=SMALL):
    """Return one word that is exactly so wide."""
    words = {font.width("N"): "N"}
    steps = {font.width(f"N{each}") - font.width("N"): each for each in "-(1Ilfjt.!iWmo"}
    for width in range(pixels):
        for step, letter in sorted(steps.items()) if width in words else ():
            words.setdefault(width + step, words[width] + letter)
    return words[pixels]


def tall(lines, width=100):
    """Return words that take a small line each, in a place a little wider than `width`."""
    return " ".join([wide(width)] * lines)


def keys(*labels):
    """Return labels for the corners in reading order. None leaves one blank."""
    given = zip(CORNERS, labels, strict=False)
    return {key: Label(each) if isinstance(each, str) else each for key, each in given if each}


def notes(count):
    return Band(notes=tuple(f"Note {number}" for number in range(count)))


def orders(*texts, **parts):
    return Band(tuple(OrderText(text, **parts) for text in texts))


def drawn(screen, *labels):
    return painted(lambda canvas: screen.draw(canvas, keys(*labels)))


def painted(paint):
    canvas = Canvas()
    paint(canvas)
    return canvas


def frame(canvas, box):
    """Outline the room that a painter is given."""
    canvas.pen.rectangle((box.x, box.y, box.x + box.width - 1, box.y + box.height - 1), outline=255)


def texts(canvas):
    return [placed.text for placed in canvas.placed]
