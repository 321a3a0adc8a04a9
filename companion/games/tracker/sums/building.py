"""Building a sum from its tree, and refusing what it may not name or call."""

import ast
import operator
import re
from collections.abc import Callable, Collection, Mapping, Sequence

from companion.errors import MalformedError
from companion.games.tracker.rules import REACH, SEATS, WHOSE, Counter, Sum
from companion.games.tracker.sums.grammar import JOINING_WORDS, not_allowed, source_of, tree_of
from companion.games.tracker.sums.reckoning import ROUND, Formula, Owner, Part, Reckoning
from companion.text import ids
from companion.text.messages import msg

_GATHER: dict[str, Callable[[list[int]], int]] = {
    "total": sum,
    "count": lambda numbers: len(numbers) - numbers.count(0),
    "most": lambda numbers: max(numbers, default=0),
    "least": lambda numbers: min(numbers, default=0),
}
_GROUPS = {"players": "player", "members": "player", "pieces": "piece"}
_FUNCTIONS = ("min", "max", "abs", *_GATHER)
_OWN_WORDS = {"round", *_FUNCTIONS, *_GROUPS, *JOINING_WORDS}
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: left // right if right else 0,
    ast.Mod: lambda left, right: left % right if right else 0,
}
_COMPARISONS: dict[type, Callable[[int, int], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
}


def parse(
    sum_: Sum, counters: Mapping[str, Counter] | None, kind: str, given: Collection[str] = ()
) -> Formula:
    """Read a sum for that kind of owner, or refuse it. With no `counters` it is a starting value.

    `given` are further names, such as a pick's fields, which hide counters of the same ids.
    """
    if isinstance(sum_, int):
        return Formula(str(sum_), frozenset(), 1, (), lambda now, owner: sum_, {})
    builder = _Builder(sum_, counters, kind, given)
    whole = builder.part(tree_of(sum_))
    names, gathered = frozenset(builder.names), tuple(builder.gathered)
    others = frozenset(builder.of_others)
    return Formula(sum_, names, builder.size, gathered, whole, builder.terms, others)


def counter_alone(id_: str) -> Formula:
    """Return the sum that is just that counter, even if no sum could spell its id."""
    return Formula(id_, frozenset([id_]), 1, (), _counter(id_), {id_: _counter(id_)})


def _counter(id_: str) -> Part:
    return lambda now, owner: now.values.get(owner.paths.get(id_, ""), 0)


def _spelt(id_: str) -> str:
    return re.sub(r"[-\s]", "_", id_)


class _Builder:
    """Turns a parsed sum into parts, and notes what it names and how large it is."""

    def __init__(
        self, text: str, counters: Mapping[str, Counter] | None, kind: str, given: Collection[str]
    ) -> None:
        self._text, self._counters, self._kind, self._given = text, counters, kind, given
        self._is_inside = False  # `total` or its like
        self.size = 0
        self.names: set[str] = set()
        self.of_others: set[str] = set()
        self.gathered: list[tuple[str, int]] = []
        self.terms: dict[str, Part] = {}

    def part(self, node: ast.expr) -> Part:
        self.size += 1
        match node:
            case ast.Constant(value=int(number)):
                return lambda now, owner: number
            case ast.Name(id=name):
                return self._term(node, self._name(name))
            case ast.Attribute(value=ast.Name(id=seat), attr=name):
                return self._term(node, self._of_a_seat(seat, name))
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(node, name)
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                left, right = self.part(node.left), self.part(node.right)
                combine = _ARITHMETIC[type(node.op)]
                return lambda now, owner: combine(left(now, owner), right(now, owner))
            case ast.UnaryOp(op=ast.UAdd()):
                return self.part(node.operand)
            case ast.UnaryOp(op=ast.USub()):
                negated = self.part(node.operand)
                return lambda now, owner: -negated(now, owner)
            case ast.UnaryOp(op=ast.Not()):
                denied = self.part(node.operand)
                return lambda now, owner: int(not denied(now, owner))
            case ast.BoolOp():
                parts = [self.part(each) for each in node.values]
                holds = all if isinstance(node.op, ast.And) else any
                return lambda now, owner: int(holds([each(now, owner) for each in parts]))
            case ast.IfExp():
                yes, test, no = map(self.part, (node.body, node.test, node.orelse))
                return lambda now, owner: (yes if test(now, owner) else no)(now, owner)
            case ast.Compare() if all(type(each) in _COMPARISONS for each in node.ops):
                return self._comparison(node)
        raise not_allowed(source_of(self._text, node))

    def _term(self, node: ast.expr, part: Part) -> Part:
        if not self._is_inside:
            self.terms[source_of(self._text, node)] = part
        return part

    def _comparison(self, node: ast.Compare) -> Part:
        first = self.part(node.left)
        pairs = zip(node.ops, node.comparators, strict=True)
        links = [(_COMPARISONS[type(sign)], self.part(each)) for sign, each in pairs]

        def compared(now: Reckoning, owner: Owner) -> int:
            left = first(now, owner)
            for holds, part in links:
                right = part(now, owner)
                if not holds(left, right):
                    return 0
                left = right
            return 1

        return compared

    def _name(self, name: str) -> Part:
        if name.lower() == "players":
            return lambda now, owner: len(now.cast.players)
        if name.lower() == "round":
            self.names.add(ROUND)
            return lambda now, owner: now.round
        given = ids.find(name, self._given)
        if given and not self._is_inside:
            return lambda now, owner: now.given.get(given, 0)
        if given and not ids.find(name, self._counters or ()):
            complaint = msg(
                "names {name} inside total or its like, which cannot see it; move it outside.",
                name=ids.quote(name),
            )
            raise MalformedError(complaint)
        id_ = self._reached(name, self._kind)
        if self._is_inside:
            self.of_others.add(id_)
        return _counter(id_)

    def _of_a_seat(self, typed: str, name: str) -> Part:
        seat = typed.lower()
        if seat not in SEATS:
            complaint = msg(
                "names {seat}, which is not a seat; write it like p2.{name}.",
                seat=ids.quote(typed),
                name=name,
            )
            raise MalformedError(complaint)
        id_ = self._reached(name, "player")
        self.of_others.add(id_)
        read = _counter(id_)
        return lambda now, _: read(now, now.cast.players[seat]) if seat in now.cast.players else 0

    def _reached(self, name: str, kind: str) -> str:
        """Return the id of the counter that a name means for that kind of owner, or refuse."""
        quoted, counters = ids.quote(name), self._counters
        if counters is None:
            complaint = msg("names {name}, but may name only players; remove it.", name=quoted)
            raise MalformedError(complaint)
        if name.lower() in _OWN_WORDS:
            complaint = msg(
                "names {name}, a word that sums keep for themselves; give the counter another id.",
                name=quoted,
            )
            raise MalformedError(complaint)
        id_ = ids.find(name, counters)
        if id_ and counters[id_].each in REACH[kind]:
            self.names.add(id_)
            return id_
        remedy = self._remedy(name, kind, counters)
        if not id_:
            complaint = msg(
                "names {name}, which is not a counter; {remedy}", name=quoted, remedy=remedy
            )
            raise MalformedError(complaint)
        whose = WHOSE[counters[id_].each]
        complaint = msg(
            "names {name}, {whose} counter, which is out of reach here; {remedy}",
            name=quoted,
            whose=whose,
            remedy=remedy,
        )
        raise MalformedError(complaint)

    def _remedy(self, name: str, kind: str, counters: Mapping[str, Counter]) -> str:
        """Return the nearest thing that could be written in place of a name."""
        id_ = ids.find(name, counters)
        if id_ and counters[id_].each != "rival" and not self._is_inside:
            group = "pieces" if counters[id_].each == "piece" else "players"
            group = "members" if (kind, group) == ("team", "players") else group
            return msg("did you mean '{id}'?", id=f"total({group}, {_spelt(id_)})")
        usable = [each for each in counters if counters[each].each in REACH[kind]]
        usable += () if self._is_inside else self._given
        for each in usable:  # "war-points" was read as a subtraction
            if name in re.split(r"[-\s]", each) and each in self._text:
                return msg("did you mean '{id}'?", id=_spelt(each))
        return ids.suggest(name, [*map(_spelt, usable), "players", "round"])

    def _call(self, node: ast.Call, typed: str) -> Part:
        name = typed.lower()
        if name in _GATHER:
            return self._term(node, self._gathering(name, node.args))
        if name not in _FUNCTIONS:
            complaint = msg(
                "names {name}, which takes no brackets; {remedy}",
                name=ids.quote(typed),
                remedy=ids.suggest(typed, _FUNCTIONS),
            )
            raise MalformedError(complaint)
        parts = [self.part(each) for each in node.args]
        if name == "abs" and len(parts) == 1:
            return lambda now, owner: abs(parts[0](now, owner))
        if name != "abs" and len(parts) > 1:
            choose = min if name == "min" else max
            return lambda now, owner: choose([each(now, owner) for each in parts])
        raise _misused(name, "abs(gold - 5)" if name == "abs" else f"{name}(gold, 5)")

    def _gathering(self, name: str, arguments: Sequence[ast.expr]) -> Part:
        if self._is_inside:
            complaint = msg(
                "has {name} inside another of its like; give the inner one a counter with a value.",
                name=name,
            )
            raise MalformedError(complaint)
        group = arguments[0].id.lower() if arguments and isinstance(arguments[0], ast.Name) else ""
        if len(arguments) != 2 or group not in _GROUPS:
            raise _misused(name, f"{name}(players, gold)")
        if group == "members" and self._kind == "table":
            raise MalformedError(msg("names members, but the table is in no team; use players."))
        kind, size = self._kind, self.size
        self._kind, self._is_inside = _GROUPS[group], True
        inner, gather = self.part(arguments[1]), _GATHER[name]
        self.gathered.append((self._kind, self.size - size))
        self._kind, self._is_inside, self.size = kind, False, size
        in_common = _in_common(group, kind)

        def gathered(now: Reckoning, owner: Owner) -> int:
            shared = in_common(owner)
            key = gathered, shared
            if key not in now.gathered:
                everyone = (now.cast.pieces if group == "pieces" else now.cast.players).values()
                own = [each for each in everyone if shared and in_common(each) == shared]
                now.gathered[key] = gather([inner(now, each) for each in own])
            return now.gathered[key]

        return gathered


def _in_common(group: str, kind: str) -> Callable[[Owner], str | None]:
    """Return what that kind of owner shares with the players or pieces that it means by a word."""
    if group == "players" or kind == "table":
        return lambda owner: "the game"
    if group == "members" or kind == "team":
        return lambda owner: owner.team
    return lambda owner: owner.seat


def _misused(name: str, example: str) -> MalformedError:
    return MalformedError(
        msg("gives {name} the wrong things; write it like {example}.", name=name, example=example)
    )
