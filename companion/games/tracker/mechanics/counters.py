"""Adding to counters, and what their values then say."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.game import tell, tell_only
from companion.games.tracker.rules import Carry, Mark, share
from companion.games.tracker.sheet import Cell
from companion.games.tracker.state import Tracker
from companion.games.tracker.sums.reckoning import ROUND
from companion.text.messages import joined, msg, plural

MOST_TOLD = 8


_COMPARE = {"below": operator.lt, "at_most": operator.le, "at_least": operator.ge}


def bounds(tracker: Tracker, cell: Cell) -> tuple[int, int]:
    """Return the lowest and the highest value that a cell may have."""
    counter = cell.counter
    if counter.carry:
        return 0, _every(tracker, counter.carry) - 1
    high = tracker.starts[cell.path] if counter.max == "start" else cell.widest[-1]
    return cell.widest[0], high


class Addition(NamedTuple):
    """The result of some adding."""

    values: dict[str, int]  # of every counter that it reaches, by path
    stops: dict[str, int]  # the bound that cut it short, for each counter where one did
    holders: dict[str, str]  # the path that has taken each `only` flag, by id


def added(tracker: Tracker, additions: Iterable[tuple[Cell, int]]) -> Addition:
    """Work out what these additions do, following every link."""
    addition = Addition({}, {}, {})
    for cell, points in additions:
        _add(tracker, addition, cell, points)
    return addition


def _add(tracker: Tracker, addition: Addition, cell: Cell | None, points: int) -> None:
    """Add to one cell, and then to each cell that it is linked to."""
    if not cell or not points:
        return
    values = addition.values
    before = values.get(cell.path, tracker.values[cell.path])
    carry = cell.counter.carry
    if carry:
        whole, values[cell.path] = divmod(before + points, _every(tracker, carry))
        _add(tracker, addition, tracker.sheet.reached(cell.owner, carry.to), carry.by * whole)
    else:
        low, high = bounds(tracker, cell)
        after = values[cell.path] = max(low, min(high, before + points))
        if after != before + points:
            addition.stops[cell.path] = after
        points = after - before
        if cell.counter.only and points > 0:
            _take_from_the_rest(tracker, addition, cell)
    for name, each in cell.counter.also.items():
        _add(tracker, addition, tracker.sheet.reached(cell.owner, name), points * each)


def _take_from_the_rest(tracker: Tracker, addition: Addition, cell: Cell) -> None:
    """Lower every other flag of that id. After the first time, only one can be up."""
    holder = addition.holders.get(cell.id)
    for path in [holder] if holder else [each.path for each in tracker.sheet.copies[cell.id]]:
        if path != cell.path and addition.values.get(path, tracker.values[path]):
            addition.values[path] = 0
    addition.holders[cell.id] = cell.path


Amounts = Callable[[Tracker], list[tuple[Cell, int]]]


def apply(
    tracker: Tracker, heading: str, resets: Iterable[Cell], amounts: Amounts, veiled: str = ""
) -> Tracker:
    """Reset some cells, work all the amounts out, add them, and tell it as one line.

    `veiled` heads the public line where the heading is itself a secret.
    """
    values = {cell.path: tracker.starts[cell.path] for cell in resets}
    fresh = reckoned(tracker, values)[0] if values else tracker
    addition = added(fresh, amounts(fresh))
    values |= addition.values
    line = _line(tracker, veiled or heading, seen(tracker, values), seen(tracker, addition.stops))
    tracker = tell(tracker, line) if line else tracker
    return put(tell_owners(tracker, heading, values, addition.stops), values)


def seen(
    tracker: Tracker, by_path: Mapping[str, int], audience: tuple[str, ...] = ()
) -> dict[str, int]:
    """Return the part that is about public counters, or else about that audience's secret ones."""
    cells = tracker.sheet.cells
    return {path: value for path, value in by_path.items() if cells[path].audience == audience}


def tell_owners(
    tracker: Tracker, heading: str, values: Mapping[str, int], stops: Mapping[str, int]
) -> Tracker:
    """Tell the owners of secret counters what is about to change in them, and nobody else."""
    cells = tracker.sheet.cells
    for audience in dict.fromkeys(cells[path].audience for path in tracker.sheet.secret):
        line = _line(
            tracker, heading, seen(tracker, values, audience), seen(tracker, stops, audience)
        )
        tracker = tell_only(tracker, audience, line) if line else tracker
    return tracker


def _line(
    tracker: Tracker, heading: str, values: Mapping[str, int], stopped: Mapping[str, int]
) -> str:
    """Return the line for these changes, or "" if there is nothing to tell."""
    changes, stops = summary(tracker, values), told_stops(tracker, stopped)
    if stops:
        changes = changes or msg("no change")
        return msg(
            "{step}: {changes}. Cut short: {stops}.", step=heading, changes=changes, stops=stops
        )
    return changes and msg("{step}: {changes}.", step=heading, changes=changes)


def told_stops(tracker: Tracker, stops: Mapping[str, int], adder: str = "") -> str:
    """Return where each counter that met a bound has stopped, or "" if none did."""
    clauses = []
    for path in list(stops)[:MOST_TOLD]:
        counter = tracker.sheet.cells[path].title_for(adder)
        clauses.append(msg("{counter} stops at {bound}", counter=counter, bound=stops[path]))
    return _listed(clauses, len(stops))


def _every(tracker: Tracker, carry: Carry) -> int:
    return len(tracker.seats) if carry.every == "players" else carry.every


def put(tracker: Tracker, values: Mapping[str, int], new_round: bool = False) -> Tracker:
    """Set these values, and tell of new marks, of who goes out or comes back, and of an ending."""
    if not (values or new_round):
        return tracker
    after, paths = reckoned(tracker, values, [ROUND] * new_round)
    lines = []
    for cell, line in list(_new_marks(tracker, after, paths)):
        if cell.audience:
            after = tell_only(after, cell.audience, line)
        else:
            lines.append(line)
    lines += _comings_and_goings(tracker, after)
    if after.ending and after.ending != tracker.ending:
        lines.append(after.ending.say)
    return tell(after, *lines)


def reckoned(
    tracker: Tracker, values: Mapping[str, int], stale: Iterable[str] | None = ()
) -> tuple[Tracker, list[str]]:
    """Return the state with these values and all that follows from them, and the paths touched.

    A `value` is worked out again only if it names a counter that was touched, or something else
    that is `stale`. With None, everything is.
    """
    sheet, paths = tracker.sheet, list(values)
    cut_short = {path: was for path, was in tracker.cut_short.items() if path not in values}
    tracker = replace(tracker, values={**tracker.values, **values}, cut_short=cut_short)
    changed = {*(stale or ()), *(sheet.cells[path].id for path in values)}
    now = tracker.reckoning()
    for id_, formula in sheet.worked_out.items():
        if stale is not None and changed.isdisjoint(formula.names):
            continue
        for cell in sheet.copies[id_]:
            value = formula.of(now, cell.owner)
            if value != tracker.values.get(cell.path):
                tracker.values[cell.path] = value
                paths.append(cell.path)
                changed.add(id_)
    scored = [sheet.formulas["score", at] for at in range(len(tracker.rules.scored))]
    scores = {}
    for seat, player in sheet.cast.players.items() if scored else ():
        scores[seat] = sum(formula.of(now, player) for formula in scored)
    ending = None
    for at, each in enumerate(tracker.rules.endings):
        if not ending and sheet.formulas["endings", at, "when"].of(now, sheet.cast.table):
            ending = each
    return _marked(replace(tracker, scores=scores, ending=ending), paths), paths


def _marked(tracker: Tracker, paths: Iterable[str]) -> Tracker:
    """Look afresh at the marks of those cells, and at who is out."""
    sheet = tracker.sheet
    cells = [sheet.cells[path] for path in paths if sheet.cells[path].counter.marks]
    if not cells:
        return tracker
    marks, fatal = dict(tracker.marks), set(tracker.fatal)
    for cell in cells:
        holding = [mark for mark in cell.counter.marks if _holds(tracker, cell, mark)]
        marks.pop(cell.path, None)
        fatal.discard(cell.path)
        if holding:
            marks[cell.path] = holding[-1].say
        if any(mark.out for mark in holding):
            fatal.add(cell.path)
    fallen = {sheet.cells[path].owner.id for path in fatal}
    out = tuple(seat for seat, side in sheet.sides.items() if seat in fallen or side in fallen)
    return replace(tracker, marks=marks, fatal=frozenset(fatal), out=out)


def _holds(tracker: Tracker, cell: Cell, mark: Mark) -> bool:
    ((key, limit),) = mark.limits.items()
    value = tracker.values[cell.path]
    if isinstance(limit, str):
        part = share(limit)
        value, limit = value * part.denominator, part.numerator * tracker.starts[cell.path]
    return bool(_COMPARE[key](value, limit))


def summary(tracker: Tracker, values: Mapping[str, int], adder: str = "") -> str:
    """Return the sums that lead to these values, or "" if none of them is new.

    The first sum follows on from the adder's name, so it does not repeat that.
    """
    changed = [path for path, after in values.items() if after != tracker.values[path]]
    lines: list[str] = []
    for path in changed[:MOST_TOLD]:
        before, after = tracker.values[path], values[path]
        cell = tracker.sheet.cells[path]
        sums = change(cell.counter.flag, before, after - before, after)
        lines.append(told(cell, sums, "" if lines else adder))
    return _listed(lines, len(changed))


def change(is_flag: bool, before: int, by: int, after: int) -> str:
    """Return what has happened to a counter: a sum, or for a flag, words."""
    if not is_flag:
        return equation(before, by, after) if by else msg("unchanged")
    if after == before:
        return msg("was already on") if after else msg("was already off")
    return msg("turned on") if after else msg("turned off")


def equation(before: int, by: int, after: int) -> str:
    """Return a sum. One that a carry or a bound has altered "leaves" its result."""
    if after == before + by:
        return msg("{before} {by:+} = {after}", before=before, by=by, after=after)
    return msg("{before} {by:+} leaves {after}", before=before, by=by, after=after)


def told(cell: Cell, sums: str, adder: str) -> str:
    """Return a cell's title with a sum. A comma keeps the 3 of "Player 3" out of the sum."""
    return joined(", " if cell.ends_in_number else " ", [cell.title_for(adder), sums])


def _listed(first: Sequence[str], total: int) -> str:
    """Join the first few lines of so many, and count the rest."""
    more = total - len(first)
    return joined("; ", [*first, plural("and {n} more", "and {n} more", more)] if more else first)


def mark_line(cell: Cell, mark: str) -> str:
    """Return the sentence that says which mark a cell has."""
    return msg("{counter}: {mark}.", counter=cell.title, mark=mark)


def _new_marks(before: Tracker, after: Tracker, paths: Iterable[str]) -> Iterator[tuple[Cell, str]]:
    for path in paths:
        mark = after.marks.get(path)
        if mark and mark != before.marks.get(path):
            yield after.sheet.cells[path], mark_line(after.sheet.cells[path], mark)


def _comings_and_goings(before: Tracker, after: Tracker) -> Iterator[str]:
    for seat in after.seats:
        if seat in after.out and seat not in before.out:
            yield msg("{who} is out.", who=after.name(seat))
        elif seat in before.out and seat not in after.out:
            yield msg("{who} is back in.", who=after.name(seat))
