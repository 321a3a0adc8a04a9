"""Every sum in a file, read for the owner that it is worked out for."""

from collections.abc import Collection, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from companion.errors import MalformedError
from companion.formats.schema import Place
from companion.games.tracker.refusals import counter_named, named, refuse
from companion.games.tracker.rules import Pick, Rules, Sum, ends_of, is_range, values_of
from companion.games.tracker.sums import building
from companion.games.tracker.sums.reckoning import Formula
from companion.text.messages import joined, msg

Formulas = Mapping[Place, Formula]  # by where each stands in the file

BEST = "best"


class _Written(NamedTuple):
    place: Place
    sum: Sum | None
    kind: str  # of owner
    given: Collection[str] = ()
    is_fixed: bool = False  # it may name no counter


def read(rules: Rules) -> Formulas:
    """Return all of a file's sums, or refuse the first that has a mistake."""
    formulas = {}
    for each in _sums(rules):
        if each.sum is None:
            continue
        alone = each.place[0] == "score" and rules.counter_scored(each.sum)
        is_start = each.place[0] == "counters" and each.place[2] == "start"
        counters = None if is_start or each.is_fixed else rules.counters
        try:
            if alone:
                formulas[each.place] = building.counter_alone(alone)
            else:
                formulas[each.place] = building.parse(each.sum, counters, each.kind, each.given)
        except MalformedError as mistake:
            is_whole_score = each.place[0] == "score" and not isinstance(rules.score, tuple)
            refuse(("score",) if is_whole_score else each.place, mistake.message)
    return formulas


def _sums(rules: Rules) -> Iterator[_Written]:
    for at, item in enumerate(rules.scored):
        yield _Written(("score", at), item, "player")
    for id_, counter in rules.counters.items():
        yield _Written(("counters", id_, "value"), counter.value, counter.each)
        if isinstance(counter.start, dict):
            for seat, start in counter.start.items():
                yield _Written(("counters", id_, "start", seat), start, "table")
        elif not counter.asks:
            yield _Written(("counters", id_, "start"), counter.start, "table")
    for id_, pick in rules.picks.items():
        yield from _of_a_pick(pick, ("picks", id_))
    for id_, action in rules.actions.items():
        yield _Written(("actions", id_, "when"), action.when, action.each)
        for name, amount in action.add.items():
            yield _Written(("actions", id_, "add", name), amount, action.each)
    for at, step in enumerate(rules.steps):
        yield _Written(("steps", at, "when"), step.when, "table")
        if step.show:
            shown = rules.picks[named(step.show, rules.picks, "pick", ("steps", at, "show"))]
            yield _Written(("steps", at, "by"), step.by, shown.each)
        for name, amount in step.add.items():
            kind = rules.counters[counter_named(rules, name, ("steps", at, "add"))].each
            yield _Written(("steps", at, "add", name), amount, kind.replace("rival", "player"))
    for at, ending in enumerate(rules.endings):
        yield _Written(("endings", at, "when"), ending.when, "table")
    for id_, deck in rules.decks.items():
        for card, number in deck.cards.items() if isinstance(deck.cards, dict) else ():
            yield _Written(("decks", id_, "cards", card), number, deck.each, (), bool(deck.hand))
    for id_, role in rules.roles.items():
        if not role.fills_up:
            yield _Written(("roles", id_, "count"), role.count, "table", is_fixed=True)


def _of_a_pick(pick: Pick, place: Place) -> Iterator[_Written]:
    ranges = {id_: field for id_, field in pick.fields.items() if is_range(field)}
    for id_, field in ranges.items():
        for end, bound in enumerate(ends_of(field)):
            yield _Written((*place, "fields", id_, end), bound, pick.each)
    yield _Written((*place, "when"), pick.when, pick.each)
    yield _Written((*place, "rank"), pick.rank, "player", tuple(ranges))
    kind, given = "player", [*ranges] if pick.rank is None else [BEST, *ranges]
    if pick.reveal == "totals":
        (field,) = pick.fields.values()
        kind, given = "table", [] if ranges else list(map(str, values_of(field)))
    for name, amount in pick.add.items():
        yield _Written((*place, "add", name), amount, kind, given)


def values_in_order(rules: Rules, formulas: Formulas) -> dict[str, Formula]:
    """Return each counter's `value`, after those that it names, or refuse a circle."""
    values = {}
    for id_, counter in rules.counters.items():
        if counter.is_worked_out:
            values[id_] = formulas["counters", id_, "value"]
    needs = {id_: sorted(formula.names & values.keys()) for id_, formula in values.items()}
    try:
        return {id_: values[id_] for id_ in TopologicalSorter(needs).static_order()}
    except CycleError as error:
        circle = error.args[1][::-1]
        complaint = msg(
            "leads round in a circle, {circle}; take one name out.",
            circle=joined(msg(" to "), circle),
        )
        refuse(("counters", circle[0], "value"), complaint)
