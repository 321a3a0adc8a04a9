"""A counter's page."""

from functools import partial

from companion.devices.port import WIDTH, Key
from companion.engine.questions import TABLE
from companion.games.tracker.commands import BURST_SECONDS, Add
from companion.games.tracker.log import latest_add
from companion.games.tracker.mechanics.counters import equation
from companion.games.tracker.panel import finding, timing
from companion.games.tracker.panel.dialling import (
    LINGER_SECONDS,
    Burst,
    dialled,
    dialling_in,
    let_go,
    to_the_board,
    turn_to,
)
from companion.games.tracker.panel.screens import Counter
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.scene import Dial
from companion.panel.draw.canvas import shortened
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.labels import Label
from companion.panel.memory import Memory, go
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages import undo
from companion.panel.pages.lists import reader
from companion.text.lazy import Lazy
from companion.text.messages import initials, msg


def dial_on_show(sight: Sight, state: PublicTracker) -> Dial | None:
    """Return the counter that was last on show, or else the likeliest of the pad's own."""
    last = state.scene.dials.find(dialling_in(sight.memory).path)
    if last or not sight.solo:
        return last
    ring = finding.ring(sight, state, sight.solo)
    plain = (dial for dial in ring if not (dial.flag or dial.working or dial.show == "hidden"))
    return next(plain, None) or next(iter(ring), None)


def page(sight: Sight, state: PublicTracker, dial: Dial) -> Page:
    """Return a counter's page, whose lower keys are minus and plus."""
    dialling = dialling_in(sight.memory)
    larger = dialling.larger and sight.memory.now < dialling.until
    ring = finding.ring(sight, state, dial.seat)
    seat = sight.solo if sight.solo and dial.seat == TABLE else dial.seat
    go_to = finding.list_key(sight, finding.GO_TO, seat)
    steps_on = len(ring) <= finding.SHORT_RING and dial.path in ring.keys and not larger
    keys = {
        Key.TOP_LEFT: _switch(dial, larger) or (go_to if steps_on else _aside(sight, state, dial)),
        Key.TOP_RIGHT: _onward(sight, ring, dial) if steps_on else go_to,
        **_lower_keys(dial, dial.jump if larger else 1),
    }
    beside = []
    for each in state.scene.dials.of_piece(dial.piece):
        if each == dial or each.value or not each.flag:
            beside.append(each)
    title, notes = _title(sight, dial, len(beside) > 1), _notes(sight, state, dial)
    stops = _cut_short(sight, dial)
    if stops:
        title, notes = stops, (msg("Cut short"),)
    standings = (each for each in state.scene.standings if each.seat == dial.seat)
    flags = () if dial.piece or dial.flag else next((each.flags for each in standings), ())
    screen = Counter(title, dial, beside, notes, flags, "" if stops else _brief(sight, dial))
    way_back = undo.back_key(sight, sight.solo) if sight.solo else back(let_go)
    return Page("counter", screen, keys, way_back, until=timing.next_tick(sight))


def _switch(dial: Dial, larger: bool) -> SoftKey | None:
    """Return the key between the two steps, unless the larger would be of no use."""
    is_small = dial.piece and max(dial.start, dial.value) < 2 * dial.jump
    if not larger and (dial.jump == 1 or dial.working or is_small):
        return None
    return soft(msg("By {step}", step=1 if larger else dial.jump), turn_to(dial.path, not larger))


def _aside(sight: Sight, state: PublicTracker, dial: Dial) -> SoftKey:
    """Return the key to the counter that was on show before this, or else to the scoreboard."""
    earlier = state.scene.dials.find(dialling_in(sight.memory).earlier)
    if earlier and earlier != dial:
        return finding.short_cut(sight, earlier, 84)
    return soft(finding.BOARD, to_the_board)


def _lower_keys(dial: Dial, step: int) -> dict[Key, SoftKey]:
    if dial.working:
        why = reader(msg("Why"), partial(_working, path=dial.path))
        return {Key.BOTTOM_RIGHT: soft(msg("Why"), turn_to(dial.path), go(why), about=dial.path)}
    minus, plus = _step_key(dial, -step), _step_key(dial, step)
    if dial.flag:
        minus, plus = minus._replace(label=Label(msg("Off"))), plus._replace(label=Label(msg("On")))
    return {Key.BOTTOM_LEFT: minus, Key.BOTTOM_RIGHT: plus}


def _working(sight: Sight, path: str) -> list[str]:
    state = sight.view.state
    dial = state.scene.dials.find(path) if isinstance(state, PublicTracker) else None
    if not dial:
        return []
    return [msg("{counter}: {working}.", counter=dial.label, working=dial.working)]


def _step_key(dial: Dial, by: int) -> SoftKey:
    def pressed(memory: Memory) -> Memory:
        now, burst = memory.now, dialling_in(memory).burst_at(memory.now)
        if not burst or burst.path != dial.path:
            burst = Burst(dial.path, dial.value, 0, now)
        burst = burst._replace(by=burst.by + by, until=now + BURST_SECONDS)
        until, larger = now + LINGER_SECONDS, abs(by) > 1
        return dialled(
            memory, path=dial.path, until=until, on_counter=True, larger=larger, burst=burst
        )

    acts = Add(dial.path, by, burst=True), pressed
    return SoftKey(Label(f"{by:+}"), acts, dial.path, repeats=True)


def _onward(sight: Sight, ring: Lazy[Dial], dial: Dial) -> SoftKey:
    """Return the key to the next counter, or to the scoreboard after the last."""
    if dial.path == ring.keys[-1]:
        return soft(finding.BOARD, to_the_board)
    after = ring[ring.keys.index(dial.path) + 1]
    is_another = after.piece and after.piece != dial.piece
    text = after.owner if is_another else finding.label(sight, after, 84)
    return soft(text, turn_to(after.path), about=after.path)


def _title(sight: Sight, dial: Dial, has_columns: bool) -> str:
    if has_columns:
        return dial.owner
    if not dial.piece and dial.seat in (sight.solo, TABLE):
        return finding.label(sight, dial, WIDTH)
    owner = shortened(sight.say(dial.owner), 48)
    label = finding.label(sight, dial, WIDTH - SMALL.width(owner) - 6)
    return msg("{owner}: {counter}", owner=owner, counter=label)


def _brief(sight: Sight, dial: Dial) -> str:
    """Return a short title that keeps both players of a counter which is kept for each rival."""
    if not dial.rival:
        return ""
    counter = msg("From {rival}", rival=initials(sight.view.name(dial.rival)))
    return msg("{owner}: {counter}", owner=initials(dial.owner), counter=counter)


def _cut_short(sight: Sight, dial: Dial) -> str:
    """Return where a bound stopped the presses that are being made here, if one did."""
    burst, seat = dialling_in(sight.memory).burst_at(sight.memory.now), sight.view.acting_seat
    if not (burst and seat) or burst.path != dial.path:
        return ""
    if dial.flag or not burst.by:  # Presses that cancel out leave no line of their own.
        return ""
    return latest_add(sight.view.lines, seat).stops


def _notes(sight: Sight, state: PublicTracker, dial: Dial) -> tuple[str, ...]:
    """Return what to show between minus and plus, and then the same in fewer letters."""
    burst = dialling_in(sight.memory).burst_at(sight.memory.now)
    if burst and burst.path == dial.path and not dial.flag:
        by = burst.by if dial.wraps else dial.value - burst.before
        if by:
            return equation(burst.before, by, dial.value), f"{by:+}"
    time = timing.pressing(sight, state, sight.solo or dial.seat)
    if time:
        return (time,)
    if state.step:
        step = msg("R{round}: {step}", round=state.round, step=state.step)
        return step, msg("Round {round}", round=state.round)
    return (sight.view.name(sight.solo), sight.view.side(sight.solo)) if sight.solo else ()
