"""The steps of a round: opening each, and going on for as long as nobody is awaited."""

from functools import partial

from msgspec.structs import replace

from companion.engine.game import tell
from companion.games.tracker.mechanics import counters, decks, picks, plans, rolls
from companion.games.tracker.rules import Step
from companion.games.tracker.sheet import Cell
from companion.games.tracker.state import Ballot, Tracker
from companion.text import ids
from companion.text.messages import joined, msg


def begin(tracker: Tracker) -> Tracker:
    """Start round 1, with every counter at its starting value."""
    tracker = replace(tracker, stage="play", order=tracker.seats, round=1)
    starts = {path: tracker.starts[path] for path in tracker.sheet.correctable}
    tracker, _ = counters.reckoned(tracker, starts, stale=None)
    return _open_first(_announce_round(tracker)) if tracker.rules.steps else tracker


def _announce_round(tracker: Tracker) -> Tracker:
    return tell(tracker, msg("Round {round}.", round=tracker.round))


def settle(tracker: Tracker) -> Tracker:
    """Play on until somebody is awaited. This ends, since every round has a step that waits."""
    while moved := _moved_on(tracker):
        tracker = moved
    return tracker


def awaited(tracker: Tracker, step: Step) -> tuple[str, ...]:
    """Return the seats that are asked `next`, which is none once the step is over."""
    showing = plans.on_show(tracker)
    if showing:
        return (plans.owner_of(tracker, *showing).seat,)
    if not step.asks_next or (tracker.done and not (step.turns or step.enter)):
        return ()
    times, seats = len(step.phases) or 1, tracker.taking_part
    left = [seat for seat in seats if tracker.done.count(seat) < times]
    return tuple(left if step.enter else sorted(left, key=tracker.order.index)[:1])


def asked_next(tracker: Tracker) -> tuple[str, ...]:
    """Return the seats that are asked `next`, unless something holds the round up."""
    step = tracker.step
    still = tracker.winner or tracker.ballot or tracker.deals or tracker.at_an_end
    return awaited(tracker, step) if step and not still else ()


def turn(tracker: Tracker) -> str | None:
    """Return the seat whose turn it is, if a step of turns is open and nothing holds it up."""
    step = tracker.step
    return next(iter(asked_next(tracker)), None) if step and step.turns else None


def phase(tracker: Tracker) -> str | None:
    """Return the phase that is being asked, if one is."""
    step, seat = tracker.step, turn(tracker)
    return step.phases[tracker.done.count(seat)] if step and seat and step.phases else None


def reminder(tracker: Tracker) -> str:
    """Return the open step's reminder. A turn has it only in its first phase, to be obeyed once."""
    step, seat = tracker.step, turn(tracker)
    return step.say if step and not (seat and step.phases and seat in tracker.done) else ""


def _moved_on(tracker: Tracker) -> Tracker | None:
    """Return the state one stage further on, or None if somebody is awaited."""
    ballot, step = tracker.ballot, tracker.step
    if ballot and ballot.called:
        return None if picks.awaited(tracker, ballot) else _closed(tracker, ballot)
    if not step or tracker.deals or tracker.at_an_end:
        return None
    if ballot:
        return None if picks.awaited(tracker, ballot) else _after_pick(tracker, ballot, step)
    if step.roll:
        return None if rolls.awaited(tracker) else _after_roll(tracker, step)
    if step.rotate:
        return _end(_reordered(tracker, _rotated(tracker, step)))
    return None if awaited(tracker, step) else _end(tracker)


def _closed(tracker: Tracker, ballot: Ballot) -> Tracker:
    is_kept = tracker.rules.picks[ballot.pick].is_kept
    return plans.keep(tracker, ballot) if is_kept else picks.reveal(tracker, ballot)


def _rotated(tracker: Tracker, step: Step) -> tuple[str, ...]:
    """Return the order with its first at the back, and then any who would lead though out.

    Somebody is in, or the round would stand still.
    """
    order = tracker.order[1:] + tracker.order[:1]
    while step.rotate != "seats" and order[0] in tracker.out:
        order = order[1:] + order[:1]
    return order


def call_off(tracker: Tracker, actor: str) -> Tracker:
    """End the open pick with no reveal, and its step if it has one."""
    ballot = picks.require_open(tracker)
    line = msg("{who} calls {pick} off.", who=actor, pick=picks.label(tracker, ballot.pick))
    tracker = tell(picks.drop(tracker, ballot), line)
    return tracker if ballot.called else _end(tracker)


def _after_pick(tracker: Tracker, ballot: Ballot, step: Step) -> Tracker:
    voters = picks.voters(tracker, ballot)
    if not voters:
        return _end(picks.drop(tracker, ballot))
    if not step.sort:
        return _end(_closed(tracker, ballot))
    order = picks.sorted_order(tracker, ballot, step.sort)
    numbers = {seat: int(ballot.answers[seat][0]) for seat in voters}
    tracker = picks.reveal(replace(tracker, initiatives=numbers), ballot, order)
    return _end(_reordered(tracker, order))


def _after_roll(tracker: Tracker, step: Step) -> Tracker:
    passes = step.tie == "pass" and tracker.round > 1
    if len(rolls.highest(tracker)) > 1 and not passes:
        return rolls.again(tracker)
    return _end(rolls.give_lead(tracker))


def _reordered(tracker: Tracker, order: tuple[str, ...]) -> Tracker:
    if order == tracker.order:
        return tracker
    names = joined(", ", map(tracker.name, order))
    return tell(replace(tracker, order=order), msg("Order: {names}.", names=names))


def _end(tracker: Tracker) -> Tracker:
    """End the open step, and open the next, which may be in a new round."""
    later = _due(tracker, tracker.at + 1)
    if later is not None:
        return _open(tracker, later)
    if tracker.round == tracker.rules.rounds:
        return tell(replace(tracker, stage="over"), msg("The last round is over."))
    tracker = replace(tracker, round=tracker.round + 1, initiatives={})
    return _open_first(counters.put(_announce_round(tracker), {}, new_round=True))


def _open_first(tracker: Tracker) -> Tracker:
    first = _due(tracker, 0)
    assert first is not None  # since every round has a step with no conditions
    return _open(tracker, first)


def _due(tracker: Tracker, start: int) -> int | None:
    """Return the place of the first step from `start` on that this round has."""
    for at in range(start, len(tracker.rules.steps)):
        when = tracker.sheet.formulas.get(("steps", at, "when"))
        if tracker.round > 1 and tracker.rules.steps[at].once:
            continue
        if not when or when.of(tracker.reckoning(), tracker.sheet.cast.table):
            return at
    return None


def _open(tracker: Tracker, at: int) -> Tracker:
    step = tracker.rules.steps[at]
    tracker = replace(tracker, at=at, done=(), sequence=())
    resets = [cell for name in step.reset for cell in _touched(tracker, step, name)]
    tracker = counters.apply(tracker, step.name, resets, partial(_amounts, step))
    return after_the_deal(decks.open_step(tracker, step))


def after_the_deal(tracker: Tracker) -> Tracker:
    """Open the rest of the step, once it owes no more draws."""
    at, step = tracker.at, tracker.rules.steps[tracker.at]
    if tracker.deals:
        return tracker
    shown = plans.shown_in(tracker, step)
    if shown:
        return plans.open_step(tracker, step, shown)
    if step.pick:
        pick = ids.known(step.pick, tracker.rules.picks, "a pick")
        return picks.begin(tracker, pick, tracker.sheet.step_seats[at])
    return rolls.begin(tracker) if step.roll else tracker


def _touched(tracker: Tracker, step: Step, name: str) -> list[Cell]:
    """Return the cells of a counter that the open step resets or adds to."""
    sheet = tracker.sheet
    if not step.for_:
        return sheet.of(name)
    seats = sheet.step_seats[tracker.at]
    reached = {sheet.cast.players[seat].paths.get(sheet.ids[name]) for seat in seats}
    return [cell for cell in sheet.of(name) if cell.seat in seats or cell.path in reached]


def _amounts(step: Step, tracker: Tracker) -> list[tuple[Cell, int]]:
    now, amounts = tracker.reckoning(), []
    for name in step.add:
        formula = tracker.sheet.formulas["steps", tracker.at, "add", name]
        for cell in _touched(tracker, step, name):
            amounts.append((cell, formula.of(now, cell.owner)))
    return amounts
