"""The end of a game with a score: everybody's place, under the verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.devices.port import WIDTH
from companion.games.tracker.panel.scoreboard import cells, fitted_name
from companion.games.tracker.public import PublicTracker
from companion.panel.draw.canvas import Box, Canvas, shortened
from companion.panel.draw.fonts import BODY, BOLD, SMALL
from companion.panel.draw.labels import Labels, draw_bars
from companion.panel.draw.screens import Banner
from companion.text.messages import msg


class Placing(NamedTuple):
    place: int
    name: str
    score: int


class Places(Banner, frozen=True):
    """A verdict over the places. Orders for real pieces need that room, and so come first."""

    placings: Sequence[Placing] = ()

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        if self.band.height(self.room(labels)):
            return super().draw(canvas, labels)
        draw_bars(canvas, labels, self.footer)
        box, count = self._between_bars(labels), len(self.placings)
        columns = 1 if count <= 3 else 2 if count <= 2 * (box.height // SMALL.height - 1) else 3
        rows = -(-count // columns)
        head, box = box.split(box.height - rows * SMALL.height)
        if self.above and head.height >= SMALL.height + BODY.height:
            line, head = head.split(SMALL.height)
            canvas.text(line, self.above, align="centre")
        verdict = self.text if head.height >= 2 * SMALL.height else shortened(self.text, WIDTH)
        canvas.text(head, verdict, (BOLD, BODY, SMALL), "centre")
        if columns == 1:
            box = box._replace(x=14, width=WIDTH - 28)
        for placing, cell in zip(self.placings, cells(box, count, columns), strict=False):
            _draw_placing(placing, canvas, cell._replace(width=cell.width - (columns > 1)))
            if cell.x > box.x:
                canvas.fill(Box(cell.x - 2, cell.y, 1, cell.height))
        return None


def _draw_placing(placing: Placing, canvas: Canvas, box: Box) -> None:
    place, score = f"{placing.place}.", str(placing.score)
    if SMALL.width(f"{place} W0 {score}") > box.width:  # the order still gives the place
        place = ""
    left = SMALL.width(place) + 2 * bool(place)
    room = box.width - left - SMALL.width(score) - 2
    canvas.text(box, place)
    canvas.text(box._replace(x=box.x + left), fitted_name(placing.name, room))
    canvas.text(box, score, align="right")


def placings(state: PublicTracker) -> list[Placing]:
    """Return the players from first to last, or nobody if the game has no score."""
    found = []
    for each in state.scene.standings:
        if each.place and each.score is not None:
            found.append(Placing(each.place, state.scene.names[each.seat], each.score))
    return sorted(found, key=lambda placing: placing.place)


def ending(state: PublicTracker, banner: Banner) -> Banner:
    """Return the verdict's screen, with the places if there are any."""
    found = placings(state)
    return Places(banner.text, banner.above, banner.below, placings=found) if found else banner


def tie_rule(state: PublicTracker) -> str:
    """Return the reminder that is left once the last step is over, which is only after a tie."""
    return "" if state.step else state.scene.say


def notes(state: PublicTracker, seat: str, ask: str | None) -> tuple[str, ...]:
    """Return what bears on who won while that is asked, and then the places in whole lines."""
    if ask == "winner":
        return tuple(filter(None, [state.ending, tie_rule(state)]))
    lines = []
    for place, who, score in placings(state) if state.winner else ():
        lines.append(msg("{place}. {who}: {score}", place=place, who=who, score=score))
    return tuple(lines)
