"""Counters in rows and players in columns, on as many pages as that takes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from companion.devices.port import WIDTH, Key
from companion.engine.questions import TABLE
from companion.games.tracker.panel.scoreboard import fitted_name, seats_by_team
from companion.games.tracker.panel.screens import BETWEEN_BARS
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.scene import Dial
from companion.panel.draw.canvas import Box, Canvas, shortened
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.labels import Labels, draw_bars
from companion.panel.memory import trail_to
from companion.panel.page import Page, Sight, SoftKey, soft
from companion.text.messages import initials, msg

ROWS = 4
LABELS, WIDEST_LABELS, NARROWEST = 38, 62, 17  # pixels: for the rows' names, and for a column
MORE = Key.BOTTOM_RIGHT


class Row(NamedTuple):
    label: str
    values: Mapping[str, int]  # by seat
    rival: str | None = None  # the seat that tells it from other rows of the same counter


class Grid(Struct, frozen=True):
    """One page of a grid."""

    corner: str
    names: Sequence[str]
    rows: Sequence[tuple[str, Sequence[str]]]
    column: int  # its width

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        draw_bars(canvas, labels)
        left = WIDTH - self.column * len(self.names)
        names = [fitted_name(name, self.column - 2) for name in self.names]
        for at, (label, cells) in enumerate([(self.corner, names), *self.rows]):
            y = BETWEEN_BARS.y + at * SMALL.height + 3 * bool(at)
            canvas.text(Box(0, y, left - 2, SMALL.height), shortened(label, left - 2))
            for number, cell in enumerate(cells):
                box = Box(left + number * self.column, y, self.column, SMALL.height)
                canvas.text(box, cell, align="right")
        canvas.dotted(BETWEEN_BARS.y + SMALL.height + 1)


def rows_of(state: PublicTracker, dials: Mapping[str, Sequence[Dial]]) -> list[Row]:
    """Return a row for each counter that some seat has, and a last one for the scores."""
    rows: dict[tuple[str, str | None], tuple[str, dict[str, int]]] = {}
    for seat, own in dials.items():
        for dial in own:
            counter = dial.path.split(".")[-2 if dial.rival else -1]
            label = dial.label if dial.rival else dial.name
            rows.setdefault((counter, dial.rival), (label, {}))[1][seat] = dial.value
    listed = [Row(*row, rival) for (_, rival), row in rows.items()]
    return [*listed, Row(msg("Total"), state.scores)] if state.scores else listed


def _label(sight: Sight, row: Row, room: int) -> str:
    """Return a row's label in a form that keeps its rival, whom cutting it short would lose."""
    if not row.rival:
        return row.label
    name = sight.view.name(row.rival)
    forms = row.label, *(msg("From {rival}", rival=each) for each in (name, initials(name)))
    return next((form for form in forms if SMALL.width(sight.say(form)) <= room), forms[-1])


def of_everybody(state: PublicTracker) -> list[Row]:
    """Return the rows of every player's counters and their team's, but for flags that are off."""
    dials, shown = state.scene.dials, {}
    for each in state.scene.standings:
        teams = [dial for dial in dials.own(TABLE) if dial.team and dial.team == each.team]
        own = (*dials.own(each.seat), *teams)
        shown[each.seat] = [dial for dial in own if dial.value or not dial.flag]
    return rows_of(state, shown)


def page(
    sight: Sight,
    state: PublicTracker,
    rows: Sequence[Row],
    keys: Mapping[Key, SoftKey | None],
    way_back: SoftKey,
) -> Page:
    """Return a grid's page, which has More at the lower right if there are others."""
    seats = [seat for seat in seats_by_team(state) if any(seat in row.values for row in rows)]
    widths = [SMALL.width(str(value)) + 4 for row in rows for value in row.values.values()]
    most = (WIDTH - LABELS) // max([NARROWEST, *widths])
    across, down = -(-len(seats) // most) or 1, -(-len(rows) // ROWS) or 1
    abreast, pages = -(-len(seats) // across) or 1, across * down
    at = len(sight.memory.pressed("grid")) % pages
    seats = seats[at // down * abreast :][:abreast]
    names = [sight.view.name(seat) for seat in seats]
    column = max([NARROWEST, *widths, (WIDTH - WIDEST_LABELS) // abreast])
    shown, room = [], WIDTH - column * len(seats) - 2
    for row in rows[at % down * ROWS :][:ROWS]:
        shown.append((_label(sight, row, room), [str(row.values.get(seat, "")) for seat in seats]))
    screen = Grid(f"{at + 1}/{pages}" if pages > 1 else "", names, shown, column)
    offered = {key: each for key, each in keys.items() if each}
    if pages > 1:
        more = soft(msg("More"), trail_to("grid", (MORE,) * ((at + 1) % pages)))
        offered[MORE] = more._replace(series="grid")
    return Page("grid", screen, offered, way_back)
