"""A tracker's scoreboard: the round, the step, who leads, and everyone's main counter."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.devices.port import WIDTH
from companion.engine.questions import TABLE
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.scene import Dial, Standing
from companion.panel.draw.canvas import LIT, Box, Canvas, first_that_fits, shortened
from companion.panel.draw.fonts import BODY, BOLD, LARGE, SMALL
from companion.panel.face import Face
from companion.text.messages import joined, msg, plural

LINE = SMALL.height + 1
CORNER = 62  # pixels for a headline
MARKER = 5
MOST_SHARED = 8  # of the table's counters, where they have the whole screen
SHARED = 52  # pixels for one of the table's counters


class Line(NamedTuple):
    """All that the scoreboard says of one player."""

    standing: Standing
    name: str
    when: str  # their clock, or else their initiative
    leads: bool
    awaited: bool
    team: str  # its name, unless the line is the whole team's
    joins: bool  # the line above is a team-mate's


class Scoreboard(Face[PublicTracker]):
    def table(self, state: PublicTracker, canvas: Canvas, box: Box) -> None:
        draw_board(state, {}, "", (), canvas, box)

    def headline(self, state: PublicTracker, seat: str) -> str:
        own = next((each for each in state.scene.standings if each.seat == seat), None)
        if own and own.value is not None:
            return labelled(state.scene.main, own.value, CORNER)
        return round_of(state) if state.round and state.scene.steps else ""

    def margin(self, state: PublicTracker) -> str:
        values = [each.value for each in state.scene.standings if each.value is not None]
        if len(values) == 2 and state.winner in state.scene.names:
            first, second = values if state.winner == "p1" else values[::-1]
            return labelled(
                state.scene.main, msg("{first} to {second}", first=first, second=second), WIDTH
            )
        return self.headline(state, state.winner or TABLE)


def labelled(label: str, value: str | int, width: int) -> str:
    """Return a label and its value in that width. Only the label is ever cut."""
    label = shortened(label, width - SMALL.width(f" {value}") - 1)
    return joined(" ", [label, value] if label else [value])


def round_of(state: PublicTracker, short: bool = False) -> str:
    """Return the round's name, with the number of rounds if the file gives one."""
    number = f"{state.round}/{state.scene.rounds}" if state.scene.rounds else state.round
    return msg("R{round}", round=number) if short else msg("Round {round}", round=number)


def draw_board(
    state: PublicTracker,
    clocks: Mapping[str, str],
    timer: str,
    awaited: Collection[str],
    canvas: Canvas,
    box: Box,
) -> None:
    """Draw the scoreboard: a column each for up to three players, and a row each for more."""
    lines = _lines(state, clocks, awaited)
    if box.height >= 5 * LINE - 1 and not timer and _is_the_tables(state, lines):
        _draw_tables_own(state, canvas, box)
        return
    if box.height >= 5 * LINE - 1:  # or else four rows need it all
        top, box = box.split(LINE)
        _draw_heading(state, canvas.say(timer), canvas, top._replace(height=SMALL.height))
        canvas.dotted(box.y - 1)
    if not state.round:
        canvas.text(box, msg("Setting up"), (BOLD,), "centre")
        return
    count = len(lines)
    draw = _draw_column if count <= 3 else _draw_row
    columns = count if count <= 3 else 1 if count == 4 else 2 if count <= 8 else 3
    for line, cell in zip(canvas.reader.read(lines), cells(box, count, columns), strict=False):
        draw(line, canvas, cell)


def _shared_dials(state: PublicTracker) -> list[Dial]:
    """Return the table's counters that are worth showing. A mark is news, so it comes first."""
    shared = []
    for dial in state.scene.dials.own(TABLE):
        if not dial.team and dial.show != "hidden" and (dial.value or not dial.flag):
            shared.append(dial)
    return sorted(shared, key=lambda dial: not dial.mark)


def _is_the_tables(state: PublicTracker, lines: Sequence[Line]) -> bool:
    """Say whether the table has several counters, and the players nothing but their names."""
    for line in lines:
        own = line.standing
        if own.value is not None or own.marks or own.flags or own.initiative is not None:
            return False
    return not (state.scene.clock or state.scene.ballot) and len(_shared_dials(state)) > 2


def _draw_tables_own(state: PublicTracker, canvas: Canvas, box: Box) -> None:
    """Draw the table's counters in two columns, under the step and a mark or who is to play."""
    top, box = box.split(LINE)
    top, dials = top._replace(height=SMALL.height), _shared_dials(state)
    canvas.dotted(box.y - 1)
    seat = state.scene.turn or (state.order[0] if state.scene.steps else None)
    right = state.scene.names[seat] if seat else ""
    if seat and not state.scene.turn:
        right = msg("{who} leads", who=right)
    if dials[0].mark:
        right = dials.pop(0).mark or ""
    right = shortened(canvas.say(right), WIDTH * 2 // 3)
    left = state.scene.names[state.scene.turn] if state.scene.turn else state.step
    if not left or left == right:
        left = state.step or state.title
    if dials[MOST_SHARED:]:
        right = f"{right} (+{len(dials) - MOST_SHARED})"
    canvas.lines(top, [right], align="right")
    canvas.lines(top, [shortened(canvas.say(left), WIDTH - SMALL.width(right) - 4)])
    shown = dials[:MOST_SHARED]
    places = list(cells(box, len(shown), 1)) if shown else []
    if len(shown) > 4:
        places = _two_columns(canvas, box, shown)
        canvas.fill(Box(places[-1].x - 3, box.y + 1, 1, box.height - 1))
    for dial, cell in zip(shown, places, strict=False):
        row = Box(cell.x, cell.y + 1, cell.width - 2, SMALL.height)
        label, value = canvas.say(dial.label), "" if dial.flag else str(dial.value)
        canvas.lines(row, [shortened(label, row.width - SMALL.width(value) - 3)])
        canvas.lines(row, [value], align="right")


def _two_columns(canvas: Canvas, box: Box, dials: Sequence[Dial]) -> list[Box]:
    """Return the counters' places. A column of long names has what the other can spare.

    Each keeps room for two digits, so that the line between them stays put as they count.
    """
    rows, half = -(-len(dials) // 2), (box.width - 3) // 2
    needs = [SMALL.width(f"{canvas.say(dial.label)}00") + 7 for dial in dials]
    left, right = max(needs[:rows]), max(needs[rows:])
    shift = max(0, min(left - half, half - right)) - max(0, min(right - half, half - left))
    places = list(cells(box, len(dials), 2))
    return [
        *(each._replace(width=each.width + shift) for each in places[:rows]),
        *(each._replace(x=each.x + shift, width=each.width - shift) for each in places[rows:]),
    ]


def seats_by_team(state: PublicTracker, order: Sequence[str] = ()) -> list[str]:
    """Return the seats in that order, or round the table, but with each team standing together."""
    seats: list[str] = []
    for seat in order or state.scene.names:
        mates = next((team.seats for team in state.scene.teams if seat in team.seats), (seat,))
        seats += [each for each in order or mates if each in mates and each not in seats]
    return seats


def _team_figures(state: PublicTracker) -> dict[str, Dial]:
    """Return each team's counter for the scoreboard, where players have no figure of their own."""
    shown = [each for each in state.scene.dials.own(TABLE) if each.team and _is_figure(each)]
    big = [each for each in shown if each.show == "big"]
    if not big and any(each.value is not None for each in state.scene.standings):
        return {}
    figures: dict[str, Dial] = {}
    for dial in big or shown:
        figures.setdefault(dial.team or "", dial)
    return figures


def _is_figure(dial: Dial) -> bool:
    return dial.show != "hidden" and not dial.flag


def _lines(state: PublicTracker, clocks: Mapping[str, str], awaited: Collection[str]) -> list[Line]:
    """Return a line for each player, or one for a whole team that shares its figure."""
    scene, figures, lines = state.scene, _team_figures(state), list[Line]()
    by_seat = {each.seat: each for each in scene.standings}
    teams = {team.id: team.name for team in scene.teams}
    # Two players keep their sides of the screen. More are listed in the order of play.
    for seat in seats_by_team(state, state.order if len(by_seat) > 2 else ()):
        standing, when = by_seat[seat], clocks.get(seat, "")
        if not when and standing.initiative is not None:
            when = msg("at {initiative}", initiative=standing.initiative)
        when = when or _hand_size(state, seat)
        leads = bool(scene.steps) and state.order[:1] == (seat,)
        team = teams.get(standing.team or "", "")
        joins = bool(team and lines and lines[-1].standing.team == standing.team)
        line = Line(standing, scene.names[seat], when, leads, seat in awaited, team, joins)
        if standing.team in figures:
            line = line._replace(standing=replace(standing, value=figures[standing.team].value))
            if not (clocks or scene.turn or standing.initiative is not None or _flags(state)):
                line = line._replace(name=team, team="")
                if joins:
                    continue
        lines.append(line)
    return lines


def _hand_size(state: PublicTracker, seat: str) -> str:
    """Return how many cards a player holds, in as many letters as their place has room for."""
    if not state.hands:
        return ""
    size = sum(len(hands[seat]) for hands in state.hands.values())
    return plural("{n} card", "{n} cards", size) if len(state.scene.names) <= 4 else f"[{size}]"


def cells(box: Box, count: int, columns: int) -> Iterator[Box]:
    """Yield the places of so many players, down each column in turn."""
    rows = -(-count // columns)
    width, height = (box.width + 3) // columns, box.height // rows
    for column in range(columns):
        for row in range(rows):
            yield Box(box.x + column * width, box.y + row * height, width - 3, height)


def _flags(state: PublicTracker) -> bool:
    return any(each.flags for each in state.scene.standings)


def _left_out(state: PublicTracker) -> int:
    """Return how many of the players', teams' and pieces' counters have no figure here."""
    dials, names = state.scene.dials, set()
    shown = {dial.name for dial in _team_figures(state).values()}
    owners = [dials.own(seat) for seat in state.scene.names]
    for own in (*owners, [dial for dial in dials.own(TABLE) if dial.team]):
        for dial in own:
            if _is_figure(dial) and not dial.is_main and dial.name not in shown:
                names.add(dial.name)
    return len(names) + len({id_ for piece in state.pieces.values() for id_ in piece})


def _draw_heading(state: PublicTracker, timer: str, canvas: Canvas, box: Box) -> None:
    """Draw the step or the figures' name, the table's counters, and how many have no room."""
    shared = _shared_dials(state)
    stepped = bool(state.round and state.scene.steps)
    shown = [_shared(dial, canvas) for dial in shared[: (0 if timer else 1) + (not stepped)]]
    figures = next((dial.name for dial in _team_figures(state).values()), state.scene.main)
    forms = [state.title]
    if stepped:
        step = state.phase or state.step or msg("over")
        rounds = [round_of(state, short) for short in (False, True)]
        forms = [msg("{what}: {answer}", what=each, answer=step) for each in rounds]
    elif shown:
        forms = [shown.pop(0)]
    elif state.round:
        forms = [figures or state.title]
    right = timer or "".join(shown)
    missing = _left_out(state) + len(shared) - len(shown) - bool(shared and not stepped)
    forms = [canvas.say(form) for form in forms]
    if missing:
        more = canvas.say(plural("({n} other)", "({n} others)", missing))
        if SMALL.width(f"{forms[-1]}  {right} {more}") > box.width:
            more = "..."
        right = f"{right} {more}".strip()
    room = box.width - SMALL.width(right) - 4
    canvas.text(box, right, align="right")
    canvas.text(box, first_that_fits(box._replace(width=room), forms) or shortened(forms[-1], room))


def _shared(dial: Dial, canvas: Canvas) -> str:
    label, width = canvas.say(dial.mark or dial.label), CORNER if dial.mark else SHARED
    return shortened(label, width) if dial.flag else canvas.say(labelled(label, dial.value, width))


def _draw_column(line: Line, canvas: Canvas, box: Box) -> None:
    standing, when = line.standing, line.when
    head, rest = box.split(LINE)
    lit, room = _draw_place(line, canvas, head)
    canvas.text(room, fitted_name(line.name, room.width), align="centre", lit=lit)
    figure, foot = rest.split(rest.height - SMALL.height)
    if standing.value is None:
        when, value = "", when
    else:
        value = str(standing.value)
    figure = figure._replace(height=figure.height + 1)  # figures have nothing below the line
    canvas.text(figure, value, (LARGE, BOLD, BODY, SMALL), "centre")
    mark = _mark(standing) or line.team
    note = labelled(mark, when, box.width) if when else shortened(mark, box.width)
    canvas.text(foot, note, align="centre")


def _draw_row(line: Line, canvas: Canvas, box: Box) -> None:
    standing, when = line.standing, line.when
    lit, room = _draw_place(line, canvas, box)
    value = "" if standing.value is None else str(standing.value)
    if box.width > CORNER + MARKER:
        mark = shortened(_mark(standing), 40)  # in brackets, or it would read as the figure's name
        right = " ".join(filter(None, (mark and f"({mark})", when, value)))
    else:
        signs = "!" * bool(standing.marks) + "*" * bool(standing.flags)
        right = canvas.say(msg("out")) if standing.out else signs + (value or when)
    if line.team:  # a bar runs down beside team-mates
        gap = 0 if line.joins else 2
        canvas.fill(Box(box.x, box.y + gap, 1, box.height - gap), lit)
    row = Box(box.x + MARKER + 1, room.y, box.width - MARKER - 2, room.height)
    if SMALL.width(right) > row.width:  # three columns have no room for six figures or a clock
        right = shortened(right, row.width)
    canvas.lines(row, [fitted_name(line.name, row.width - SMALL.width(right) - 3)], lit)
    canvas.lines(row, [right], lit, "right")


def _draw_place(line: Line, canvas: Canvas, box: Box) -> tuple[bool, Box]:
    """Draw a bar if awaited and a pointer if leading. Return the ink and the box for the name."""
    lit, leads = not line.awaited, line.leads
    canvas.fill(box._replace(height=LINE), not lit)
    if leads:
        x, y = box.x + 1, box.y + 4
        canvas.pen.polygon([(x, y - 3), (x + 3, y), (x, y + 3)], fill=LIT * lit)
    inset = MARKER + 1 if leads else 1
    return lit, Box(box.x + inset, box.y + 1, box.width - inset - 1, SMALL.height)


def fitted_name(name: str, width: int) -> str:
    """Fit a name to a width. It keeps a last number, which is what tells it from the others."""
    stem, _, number = name.rpartition(" ")
    if SMALL.width(name) > width and stem and number.isdigit() and len(number) < 3:
        short = f"{stem[0]}{number}"
        return short if SMALL.width(short) <= width else shortened(number, width)
    return shortened(name, width)


def _mark(standing: Standing) -> str:
    return ", ".join((*standing.marks[-1:], *standing.flags))
