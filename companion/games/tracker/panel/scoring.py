"""A score pad: each number in turn, row by row, and then the grid to check."""

from collections.abc import Sequence
from functools import lru_cache, partial

from companion.devices.port import SOFT_KEYS, WIDTH, Key
from companion.engine.questions import Numbers, Option
from companion.games.tracker.commands import Add
from companion.games.tracker.panel import finding, grid, tools
from companion.games.tracker.panel.branches import Twig, opener
from companion.games.tracker.panel.dialling import dialled, dialling_in
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.scene import Dial
from companion.panel import keytree, numbers
from companion.panel.draw.canvas import shortened
from companion.panel.draw.labels import CELL, Label
from companion.panel.draw.screens import Choice
from companion.panel.memory import Edit, leave_menus, remember
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages import seats, undo
from companion.panel.pages.lists import Acts, picker
from companion.table.answers import GiveAnswer
from companion.table.view import Asked
from companion.text.messages import joined, msg

LIKELY = (range(10), range(10, 50))
OTHERS = (range(50, 100), range(100, 10_000))
BELOW_ZERO = (range(-9, 0), range(-49, -9), range(-99, -49), range(-9_999, -99))


def page(sight: Sight, state: PublicTracker) -> Page | None:
    """Return the page of the open score pad, if one is being asked."""
    if not any(ask == "next" and seat in state.scene.pad for seat, ask in sight.view.waiting):
        return None
    cells, filled = _cells(sight, state), _filled(sight, state)
    for seat, dial in cells:
        if dial.path not in filled:
            return _entry(sight, state, seat, dial)
    return _grid(sight, state)


def _asked(sight: Sight) -> list[Asked]:
    """Return the questions of the seats that are filled in here. The host has the free ones."""
    here = [seat.id for seat in sight.view.seats if seat.yours or not seat.holder]
    here.append(sight.memory.focus or "")
    return [each for each in sight.view.questions if each.question.seat in here]


def _cells(sight: Sight, state: PublicTracker) -> list[tuple[str, Dial]]:
    """Return what is filled in here, row by row. A counter that seats share comes once."""
    cells: dict[str, tuple[int, str]] = {}
    for asked in _asked(sight):
        for row, path in enumerate(state.scene.pad.get(asked.question.seat, ())):
            cells.setdefault(path, (row, asked.question.seat))
    paths = sorted(cells, key=lambda path: cells[path][0])
    return [(cells[path][1], state.scene.dials.at(path)) for path in paths]


def _filled(sight: Sight, state: PublicTracker) -> tuple[str, ...]:
    dialling = dialling_in(sight.memory)
    return dialling.filled if dialling.pad == (state.round, state.scene.at) else ()


def _fill(state: PublicTracker, filled: Sequence[str]) -> Edit:
    return partial(dialled, pad=(state.round, state.scene.at), filled=tuple(filled))


def _way_back(sight: Sight, state: PublicTracker) -> SoftKey:
    """Return Back, which asks for the last number again."""
    filled = _filled(sight, state)
    if filled and _asked(sight):
        return back(_fill(state, filled[:-1]), about=filled)
    if sight.memory.focus:
        return back(remember(focus=None))
    return undo.back_key(sight, sight.view.acting_seat)


def _entry(sight: Sight, state: PublicTracker, seat: str, dial: Dial) -> Page:
    filled, about = _filled(sight, state), (state.round, state.scene.at, dial.path, dial.value)

    def pick(option: Option) -> Acts:
        assert isinstance(option.value, int)
        onward, by = _fill(state, (*filled, dial.path)), option.value - dial.value
        return (Add(dial.path, by, before=dial.value), onward) if by else (onward,)

    keep = Option(dial.value, msg("Keep {value}", value=dial.value))
    tree = {**_bands(dial.low, dial.high), Key.BOTTOM_RIGHT: keytree.Node(Label(keep.label), keep)}
    keys, step_back = picker(sight, about, tree, pick)
    row, rows = state.scene.pad[seat].index(dial.path) + 1, len(state.scene.pad[seat])
    prompt = msg("{counter}?", counter=finding.label(sight, dial, WIDTH - 8))
    last = state.scene.dials.find(filled[-1] if filled else None)
    if last:
        name = last.name if last.owner == dial.owner else last.owner
        name = shortened(sight.say(name), CELL)
        receipt = msg("{name}: {value} entered.", name=name, value=last.value)
        prompt = joined(" ", [receipt, prompt])
    elif state.scene.say:
        prompt = joined(" ", [state.scene.say, prompt])
    corner = f"{row}/{rows}" if rows > 1 else msg("R{round}", round=state.round)
    screen = Choice(sight.view.name(seat), prompt, corner)
    return Page("score pad", screen, keys, step_back or _way_back(sight, state), about)


@lru_cache(maxsize=8)
def _bands(low: int, high: int) -> keytree.Keys:
    """Put a range on three keys, so that 0 to 9 take three presses, and 10 to 49 four."""

    def nodes(runs: Sequence[range]) -> list[keytree.Node]:
        within = (range(max(run.start, low), min(run.stop, high + 1)) for run in runs)
        return [_band(Numbers(run)) for run in within if run]

    others = nodes(OTHERS) + _folded(msg("Below 0"), nodes(BELOW_ZERO))
    return dict(zip(SOFT_KEYS, nodes(LIKELY) + _folded(msg("Other"), others), strict=False))


def _band(run: Numbers) -> keytree.Node:
    if len(run) == 1:
        return keytree.Node(Label(run[0].label), run[0])
    keys = keytree.public(run) if len(run) > keytree.LONG_RUN else keytree.private(run, None)
    return keytree.Node(Label(numbers.name(run)), None, keys)


def _folded(text: str, nodes: list[keytree.Node]) -> list[keytree.Node]:
    if len(nodes) < 2:
        return nodes
    return [keytree.Node(Label(text), None, dict(zip(SOFT_KEYS, nodes, strict=False)))]


def _grid(sight: Sight, state: PublicTracker) -> Page:
    asked, dials = _asked(sight), {}
    keys: dict[Key, SoftKey | None] = {Key.BOTTOM_LEFT: tools.TOOLS}
    if asked:
        answers = [GiveAnswer(each.id, "next") for each in asked]
        ids = tuple(each.id for each in asked)
        keys[Key.TOP_LEFT] = soft(msg("Done"), *answers, leave_menus, about=ids)
        if any(getattr(each, "pad", ()) for each in sight.view.private.values()):
            keys[Key.BOTTOM_LEFT] = seats.own_choice_key(sight, msg("to fill in"))
        if _cells(sight, state):
            keys[Key.TOP_RIGHT] = opener(msg("Change"), msg("Change which?"), _changes)
    elif sight.is_host:
        keys[Key.TOP_LEFT] = opener(msg("Fill in for"), msg("Fill in for"), _awaited)
        keys[Key.TOP_RIGHT] = tools.TOOLS
        keys[Key.BOTTOM_LEFT] = undo.undo_key(sight, room=CELL) if sight.view.undo else None
    else:
        keys[Key.TOP_RIGHT] = finding.owners_key(sight)
    for seat, paths in state.scene.pad.items():
        dials[seat] = [state.scene.dials.at(path) for path in paths]
    rows = grid.rows_of(state, dials)
    if sight.solo and asked and len(rows) > grid.ROWS:  # their own column is the one to check
        seat = sight.solo
        rows = [row._replace(values={seat: row.values[seat]}) for row in rows if seat in row.values]
    return grid.page(sight, state, rows, keys, _way_back(sight, state))


def _changes(sight: Sight) -> list[Twig]:
    state, keys = sight.view.state, list[Twig]()
    if not isinstance(state, PublicTracker):
        return keys
    for seat, dial in _cells(sight, state):
        others = [path for path in _filled(sight, state) if path != dial.path]
        text = finding.label(sight, dial, CELL)
        if not sight.solo:
            who, what = shortened(sight.view.name(seat), 26), finding.label(sight, dial, 30)
            text = msg("{owner}: {counter}", owner=who, counter=what)
        acts = leave_menus, _fill(state, others)
        keys.append(soft(text, *acts, note=str(dial.value), about=dial.path))
    return keys


def _awaited(sight: Sight) -> list[Twig]:
    asked = (each.question.seat for each in sight.view.questions)
    return [soft(sight.view.name(seat), leave_menus, remember(focus=seat)) for seat in asked]
