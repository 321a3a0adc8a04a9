"""Kept picks, whose answers are plans that are shown later, together or one at a time."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.engine.game import Sealed, Sighting, disclose, tell, tell_only
from companion.errors import IllegalError
from companion.games.tracker.mechanics import picks
from companion.games.tracker.rules import Step
from companion.games.tracker.sheet import owners
from companion.games.tracker.state import Ballot, Plan, Tracker
from companion.games.tracker.sums.reckoning import Owner
from companion.text import ids
from companion.text.messages import joined, msg


def owner_of(tracker: Tracker, pick: str, id_: str) -> Owner:
    return owners(tracker.sheet.cast, tracker.rules.picks[pick].each)[id_]


def keep(tracker: Tracker, ballot: Ballot) -> Tracker:
    """Close a pick with no reveal. Its answers replace all that it had kept."""
    pick, voters = tracker.rules.picks[ballot.pick], picks.voters(tracker, ballot)
    size, plans = len(pick.fields), {}
    for id_, owner in owners(tracker.sheet.cast, pick.each).items():
        if owner.seat in voters and id_ in ballot.owners[owner.seat]:
            first = size * ballot.owners[owner.seat].index(id_)
            given = ballot.answers[owner.seat][first : first + size]
            plans[id_] = Plan(owner.seat, ballot.number, dict(zip(pick.fields, given, strict=True)))
    replaced = []
    for old in list(tracker.kept.get(ballot.pick, {}).values())[:1]:
        for secret in sealed(tracker, [ballot.pick]):
            replaced.append(replace(secret, void_since=(old.number,)))
    tracker = picks.voided(tracker, ballot, ballot.answers.keys() - set(voters))
    tracker = replace(
        tracker,
        ballot=None,
        kept=tracker.kept | {ballot.pick: plans},
        uncounted=(*tracker.uncounted, *replaced),
        turned=tuple(each for each in tracker.turned if each[0] != ballot.pick),
    )
    tracker = tell(
        tracker, msg("{pick} is kept for later.", pick=picks.label(tracker, ballot.pick))
    )
    for id_, plan in plans.items():
        tracker = tell_only(tracker, [plan.seat], told(tracker, ballot.pick, id_))
    return tracker


def sealed(tracker: Tracker, kept_picks: Iterable[str]) -> list[Sealed]:
    """Return each answer of those picks that is kept, and has not been shown."""
    found = []
    for pick in () if tracker.all_shown else kept_picks:
        for id_, plan in tracker.kept.get(pick, {}).items():
            if not plan.shown:
                topic = picks.plan_topic(plan.number, id_)
                secret = Sealed(plan.seat, topic, locked=True, needed=True)
                found += [secret] * len(plan.answers)
    return found


def words(tracker: Tracker, pick: str, id_: str) -> str:
    """Return a plan's answers in words."""
    answers = tracker.kept[pick][id_].answers
    return joined(", ", picks.phrases(tracker.rules.picks[pick], answers, tracker.sheet.names))


def title(tracker: Tracker, pick: str, id_: str) -> str:
    owner = owner_of(tracker, pick, id_).name
    return msg("{owner}'s {pick}", owner=owner, pick=picks.label(tracker, pick))


def told(tracker: Tracker, pick: str, id_: str) -> str:
    """Return the sentence that tells a plan."""
    return msg("{plan}: {words}.", plan=title(tracker, pick, id_), words=words(tracker, pick, id_))


def show_own(tracker: Tracker, pick: str, id_: str) -> Tracker:
    """Show one plan at its maker's wish, or refuse if there is none to show."""
    plan, name = tracker.kept.get(pick, {}).get(id_), title(tracker, pick, id_)
    if not plan:
        raise IllegalError(msg("{plan} has not been kept; make that pick first.", plan=name))
    if plan.shown:
        raise IllegalError(msg("{plan} has been shown already; it is in the story.", plan=name))
    return _show(tracker, pick, [id_])


def _show(tracker: Tracker, pick: str, shown: Iterable[str]) -> Tracker:
    """Turn these plans over. One that is face up already only comes to everyone's notice."""
    plans, turned = dict(tracker.kept.get(pick, {})), []
    for id_ in shown:
        plan = plans[id_]
        turned.append((pick, id_))
        if not plan.shown:
            plans[id_] = replace(plan, shown=True)
            noun = msg("showing of {plan}", plan=title(tracker, pick, id_))
            tracker = tell(tracker, told(tracker, pick, id_))
            tracker = disclose(tracker, Sighting(noun, round=(plan.number,)))
    if not turned:
        return tracker
    kept = tracker.kept | {pick: plans}
    return replace(tracker, kept=kept, turned=tuple(turned), turns_up=tracker.turns_up + 1)


def shown_in(tracker: Tracker, step: Step | None) -> str | None:
    """Return the pick that a step shows, if it shows one."""
    return ids.find(step.show, tracker.rules.picks) if step and step.show else None


def open_step(tracker: Tracker, step: Step, pick: str) -> Tracker:
    """Show all of a pick's plans that are hidden, or fix their sequence and show the first."""
    plans = tracker.kept.get(pick, {})
    hidden = [id_ for id_, plan in plans.items() if not plan.shown]
    by, now = tracker.sheet.formulas.get(("steps", tracker.at, "by")), tracker.reckoning()
    if not by:
        return _show(tracker, pick, hidden)
    places = {}
    for id_ in hidden:
        number = by.of(now, owner_of(tracker, pick, id_))
        number = -number if step.sort == "high" else number
        places[id_] = number, tracker.order.index(plans[id_].seat)
    sequence = tuple(sorted(hidden, key=places.__getitem__))
    return _show(replace(tracker, sequence=sequence), pick, sequence[:1])


def show_next(tracker: Tracker, pick: str) -> Tracker:
    """Show the plan whose turn has come, if one is left."""
    return _show(tracker, pick, tracker.sequence[len(tracker.done) :][:1])


def on_show(tracker: Tracker) -> tuple[str, str] | None:
    """Return the pick and the owner whose turn it is, in a step that shows one at a time."""
    pick, left = shown_in(tracker, tracker.step), tracker.sequence[len(tracker.done) :]
    return (pick, left[0]) if pick and left else None
