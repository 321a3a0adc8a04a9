"""Pages that list what is drawn on them, in millimetres, to compare with a kept listing."""

from contextlib import contextmanager

from companion.text.messages import ENGLISH


def written(value):
    if isinstance(value, tuple | list):
        return f"({' '.join(map(written, value))})"
    return f"{round(value, 2) + 0:g}" if isinstance(value, float) else repr(value)


class Tracing:
    """Stands in for a `Page`, and for the `Document` that it is in."""

    reader = ENGLISH

    def __init__(self, width=210.0, height=297.0):
        self.width, self.height, self.lines, self._depth = width, height, [], 0

    def _note(self, what, *values):
        self.lines.append(" ".join(("  " * self._depth + what, *map(written, values))))

    @contextmanager
    def _within(self, what, *values):
        self._note(what, *values)
        self._depth += 1
        yield self
        self._depth -= 1

    def page(self, width, height):
        self.width, self.height = width, height
        return self._within("page", width, height)

    def moved(self, to, turned=False):
        return self._within("turned" if turned else "moved", to)

    def clipped(self, box):
        return self._within("clipped", box)

    def line(self, start, end, pen):
        self._note("line", start, end, pen)

    def polygon(self, corners, pen, fill):
        self._note("polygon", corners, pen, fill)

    def circle(self, centre, radius, pen, fill):
        self._note("circle", centre, radius, pen, fill)

    def text(self, at, text, font, align=0.5, room=None):
        self._note("text", at, str(text), font, align, room)
