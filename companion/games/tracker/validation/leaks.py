"""Refusing a file in which something public would follow from a secret counter."""

from companion.formats.schema import Place
from companion.games.tracker.formulas import Formulas
from companion.games.tracker.refusals import counters_named, refuse
from companion.games.tracker.rules import WHOSE, Counter, Rules
from companion.games.tracker.sums.reckoning import Formula
from companion.text import ids
from companion.text.messages import msg

_INTO_A_TEAM = msg("would show the team a player's secret; use a counter of the player's own.")


def check_counters(rules: Rules) -> None:
    """Refuse the first secret counter with a key that would give it away."""
    for id_, counter in rules.counters.items():
        if counter.secret:
            _check_counter(rules, counter, ("counters", id_))


def _check_counter(rules: Rules, counter: Counter, place: Place) -> None:
    if counter.each not in ("player", "team"):
        complaint = msg(
            "is for a player's or a team's counter, not {whose}; remove it.",
            whose=WHOSE[counter.each],
        )
        refuse((*place, "secret"), complaint)
    telling = msg("would show everyone something of a secret counter; remove it, or the secret.")
    for key in ("only", "real"):
        if getattr(counter, key):
            refuse((*place, key), telling)
    for at, mark in enumerate(counter.marks):
        if mark.out:
            refuse((*place, "marks", at, "out"), telling)
    links = {"carry": [counter.carry.to] if counter.carry else [], "also": list(counter.also)}
    for key, names in links.items():
        for id_, target in counters_named(rules, names, (*place, key)).items():
            if not target.secret:
                complaint = msg(
                    "leads from a secret to '{id}', which everyone sees; make that secret too.",
                    id=id_,
                )
                refuse((*place, key), complaint)
            if (counter.each, target.each) == ("player", "team"):
                refuse((*place, key), _INTO_A_TEAM)


def check_sums(rules: Rules, formulas: Formulas) -> None:
    """Refuse the first sum that names a secret counter where others would see the result."""
    for place, formula in formulas.items():
        for id_, counter in rules.counters.items():
            if counter.secret and id_ in formula.names:
                is_whole_score = place[0] == "score" and not isinstance(rules.score, tuple)
                complaint = _complaint(rules, place, formula, id_)
                if complaint:
                    refuse(("score",) if is_whole_score else place, complaint)


def _complaint(rules: Rules, place: Place, formula: Formula, id_: str) -> str:
    """Say why the sum at that place may not name that secret counter, or return "" if it may."""
    if id_ in formula.of_others:
        return msg(
            "names the secret '{id}' with a seat, or inside total or its like, which would tell "
            "it to others; name it by itself.",
            id=id_,
        )
    match place:
        case ("score", _) | ("picks", _, "fields", _, 1):
            return ""
        case ("actions", str(action), "when") if rules.secrets_changed_by(action):
            return ""
        case ("counters", str(name), "value") | (_, _, "add", str(name)):
            target = rules.counters[ids.known(name, rules.counters, "")]
            if target.secret:
                flows = (rules.counters[id_].each, target.each) == ("player", "team")
                return _INTO_A_TEAM if flows else ""
    return msg(
        "names the secret '{id}' where everyone would see what follows from it; "
        "name a public counter.",
        id=id_,
    )
