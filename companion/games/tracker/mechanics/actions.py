"""Actions: buttons that reset and add for one owner."""

from companion.engine.game import tell, tell_only
from companion.errors import IllegalError
from companion.games.tracker.mechanics import counters
from companion.games.tracker.rules import label_of
from companion.games.tracker.sheet import Cell, owners
from companion.games.tracker.state import Tracker
from companion.games.tracker.sums.reckoning import Owner
from companion.text.messages import joined, msg


def label(tracker: Tracker, action: str) -> str:
    return label_of(action, tracker.rules.actions[action].label)


def holders(tracker: Tracker, action: str) -> tuple[str, ...]:
    """Return the ids of the owners that have an action."""
    return tuple(owner for id_, owner in tracker.sheet.buttons if id_ == action)


def owner_of(tracker: Tracker, action: str, id_: str) -> Owner:
    return owners(tracker.sheet.cast, tracker.rules.actions[action].each)[id_]


def why_not(tracker: Tracker, action: str, owner: Owner) -> str:
    """Return why that owner cannot do the action now, or "" if they can."""
    when, now = tracker.sheet.formulas.get(("actions", action, "when")), tracker.reckoning()
    if not when or when.of(now, owner):
        return ""
    if not when.terms:
        return msg("needs {when}", when=when.text)
    return msg("needs {when}, but {readings}", when=when.text, readings=when.readings(now, owner))


def _resets(tracker: Tracker, action: str, owner: Owner) -> list[Cell]:
    cells = (tracker.sheet.reached(owner, name) for name in tracker.rules.actions[action].reset)
    return [cell for cell in cells if cell]


def _amounts(tracker: Tracker, action: str, owner: Owner) -> list[tuple[Cell, int]]:
    sheet, now, amounts = tracker.sheet, tracker.reckoning(), []
    for name in tracker.rules.actions[action].add:
        cell = sheet.reached(owner, name)
        if cell:
            amounts.append((cell, sheet.formulas["actions", action, "add", name].of(now, owner)))
    return amounts


def effect(tracker: Tracker, action: str, owner: Owner) -> str:
    """Return what the action would change now, or "" if nothing."""
    values = {cell.path: tracker.starts[cell.path] for cell in _resets(tracker, action, owner)}
    fresh = counters.reckoned(tracker, values)[0] if values else tracker
    values |= counters.added(fresh, _amounts(fresh, action, owner)).values
    may_know = owner.seat if tracker.rules.secrets_changed_by(action) else None
    for path in tracker.sheet.secret:
        if may_know not in tracker.sheet.cells[path].audience:
            values.pop(path, None)
    return counters.summary(tracker, values, owner.seat)


def secrets_changed(tracker: Tracker, action: str) -> str:
    """Return the names of the secret counters that an action is for, which is all others learn."""
    counters_ = tracker.rules.counters
    changed = tracker.rules.secrets_changed_by(action)
    return joined(", ", [label_of(id_, counters_[id_].label) for id_ in changed])


def do(tracker: Tracker, action: str, owner: Owner, actor: str) -> Tracker:
    """Do an action for its owner, or refuse if its `when` is false. The story names the actor."""
    name, reason = label(tracker, action), why_not(tracker, action, owner)
    if reason:
        raise IllegalError(msg("{action} {reason}; change that first.", action=name, reason=reason))
    secrets = secrets_changed(tracker, action)
    actor = tracker.name(owner.seat) if secrets else actor
    if actor == owner.name or owner is tracker.sheet.cast.table:
        heading = msg("{who}: {action}", who=actor, action=name)
    else:
        heading = msg("{who}: {action} for {owner}", who=actor, action=name, owner=owner.name)
    resets = _resets(tracker, action, owner)
    idle = msg("{step}: {changes}.", step=heading, changes=msg("no change"))
    if secrets:
        tracker = tell(tracker, msg("{who} changes {counter}.", who=actor, counter=secrets))
    after = counters.apply(
        tracker, heading, resets, lambda fresh: _amounts(fresh, action, owner), secrets and actor
    )
    if secrets:
        is_told = after.private_story != tracker.private_story
        return after if is_told else tell_only(after, [owner.seat], idle)
    return tell(after, idle) if after.story == tracker.story else after
