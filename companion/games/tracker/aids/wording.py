"""A tracker's sums in words that a player can follow."""

import ast
from collections.abc import Iterable, Sequence

from companion.games.tracker.rules import SEATS, Rules, Sum, label_of, worded_like
from companion.games.tracker.sums.grammar import tree_of
from companion.text import ids
from companion.text.messages import joined, msg

DEEPEST = 16  # brackets, inside which a sum is left as it was written

_SIGNS: dict[type, str] = {
    ast.Add: " + ",
    ast.Sub: " \N{MINUS SIGN} ",
    ast.Mult: " \N{MULTIPLICATION SIGN} ",
}


def all_of(texts: Iterable[str]) -> str:
    """Return "A, B and C"."""
    *others, last = texts
    return msg("{others} and {last}", others=joined(", ", others), last=last) if others else last


def one_of(texts: Iterable[str]) -> str:
    """Return "A, B or C"."""
    *others, last = texts
    return msg("{others} or {last}", others=joined(", ", others), last=last) if others else last


class Wording:
    """Says a file's sums for one kind of owner. `given` are a pick's own names, in words."""

    def __init__(
        self, rules: Rules, kind: str = "player", given: dict[str, str] | None = None
    ) -> None:
        self._rules, self._kind, self._given = rules, kind, given or {}
        self._depth = 0

    def worded(self, text: str) -> str:
        """Return a card's name or an id's label to be shown. A shipped tracker's is a message."""
        return worded_like(self._rules.title, text)

    def counter(self, name: str) -> str:
        """Return the label of a counter, however its id is spelt."""
        id_ = ids.find(name, self._rules.counters)
        return label_of(id_, self._rules.counters[id_].label) if id_ else label_of(name)

    def side(self, name: str) -> str:
        """Return the name of a seat or a team."""
        found = ids.find(name, (*SEATS, *self._rules.teams)) or name
        if found not in SEATS:
            return self.worded(label_of(found))
        at, sides = SEATS.index(found), self._rules.sides
        return sides[at] if at < len(sides) else msg("Player {number}", number=at + 1)

    def number(self, sum_: Sum) -> str:
        """Return a sum as an amount: "Coins + (the lower of 7 and Power)"."""
        return self._number(_tree(sum_))

    def term(self, sum_: Sum) -> str:
        """Return a sum as an amount, in brackets if it could run into the words around it."""
        return self._term(_tree(sum_))

    def condition(self, sum_: Sum) -> str:
        """Return a sum as something that is true or not: "Coins is at least 1"."""
        return self._condition(_tree(sum_))

    def change(self, name: str, sum_: Sum) -> str:
        """Return what adding a sum does: "Coins goes down by 1"."""
        counter = self.counter(name)
        amount, conditions = self._without_conditions(_tree(sum_))
        amount, is_loss = _without_minus(amount)
        if self._is_flag(name) and isinstance(amount, ast.Constant) and amount.value:
            off, on = msg("{flag} is cleared", flag=counter), msg("{flag} is set", flag=counter)
            said = off if is_loss else on
        elif is_loss and self._is_itself(amount, name):
            said = msg("{counter} goes to 0", counter=counter)
        elif is_loss:
            said = msg("{counter} goes down by {n}", counter=counter, n=self._number(amount))
        else:
            said = msg("{counter} goes up by {n}", counter=counter, n=self._number(amount))
        if conditions:
            return msg("{change} if {so}", change=said, so=all_of(map(self._clause, conditions)))
        return said

    def _is_itself(self, node: ast.expr, name: str) -> bool:
        is_named = isinstance(node, ast.Name) and ids.find(node.id, [name])
        return bool(is_named and not ids.find(name, [*self._given, "players", "round"]))

    def _is_flag(self, name: str) -> bool:
        id_ = ids.find(name, self._rules.counters)
        return bool(id_ and self._rules.counters[id_].flag and not ids.find(name, self._given))

    def _names_a_flag(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self._is_flag(node.id)

    def _is_best(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and ids.find(node.id, self._given) == "best"

    def _is_condition(self, node: ast.expr) -> bool:
        is_denial = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        return is_denial or isinstance(node, ast.Compare | ast.BoolOp) or self._is_best(node)

    def _without_conditions(self, node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
        """Split `3 * (gold > 5)` into its amount and what must be true for it."""
        if self._is_condition(node):
            return ast.Constant(1), [node]
        match node:
            case ast.IfExp(orelse=ast.Constant(value=0)):
                return node.body, [node.test]
            case ast.UnaryOp(op=ast.USub()):
                amount, conditions = self._without_conditions(node.operand)
                return ast.UnaryOp(ast.USub(), amount), conditions
            case ast.BinOp(op=ast.Mult()):
                for amount, other in ((node.left, node.right), (node.right, node.left)):
                    if self._names_a_flag(other) and self._names_a_flag(amount):
                        return ast.Constant(1), [amount, other]
                    if self._names_a_flag(other) or self._is_condition(other):
                        amount, conditions = self._without_conditions(amount)
                        return amount, [*conditions, other]
        return node, []

    def _number(self, node: ast.expr) -> str:
        amount, conditions = self._without_conditions(node)
        if conditions:
            so = all_of(map(self._clause, conditions))
            return msg("{amount} if {so}", amount=self._term(amount), so=so)
        match node:
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(value=ast.Name(id=seat), attr=name):
                return msg("{owner}'s {counter}", owner=self.side(seat), counter=self.counter(name))
            case ast.UnaryOp(ast.USub(), ast.UnaryOp(ast.USub(), twice_negated)):
                return self._number(twice_negated)
            case ast.UnaryOp(op=ast.USub()):
                return joined("", ["\N{MINUS SIGN}", self._term(node.operand)])
            case ast.UnaryOp():
                return self._number(node.operand)
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.IfExp():
                yes, so, no = self._term(node.body), self._clause(node.test), node.orelse
                return msg("{yes} if {so}, and otherwise {no}", yes=yes, so=so, no=self._number(no))
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name.lower(), node.args)
        return ast.unparse(node)

    def _name(self, name: str) -> str:
        if name.lower() == "players":
            return msg("the number of players")
        if name.lower() == "round":
            return msg("the round number")
        given = ids.find(name, self._given)
        return self._given[given] if given else self.counter(name)

    def _term(self, node: ast.expr) -> str:
        bare = node.operand if isinstance(node, ast.UnaryOp) else node
        is_single = isinstance(bare, ast.Constant | ast.Name | ast.Attribute)
        if is_single and not self._without_conditions(node)[1]:
            return self._number(node)
        self._depth += 1
        words = ast.unparse(node) if self._depth > DEEPEST else self._number(node)
        self._depth -= 1
        return msg("({words})", words=words)

    def _arithmetic(self, node: ast.BinOp) -> str:
        chain = (ast.Mult,) if isinstance(node.op, ast.Mult) else (ast.Add, ast.Sub)
        runs_on = isinstance(node.left, ast.BinOp) and isinstance(node.left.op, chain)
        is_bare = runs_on and type(node.op) in _SIGNS and not self._without_conditions(node.left)[1]
        left, right = (self._number if is_bare else self._term)(node.left), self._term(node.right)
        if isinstance(node.op, ast.Div):
            return msg("{left} \N{DIVISION SIGN} {right}, rounded down", left=left, right=right)
        if isinstance(node.op, ast.Mod):
            return msg("the remainder of {left} \N{DIVISION SIGN} {right}", left=left, right=right)
        return joined(_SIGNS[type(node.op)], [left, right])

    def _call(self, name: str, arguments: Sequence[ast.expr]) -> str:
        if name == "abs":
            return msg("{amount}, without any minus", amount=self._term(arguments[0]))
        if name in ("min", "max"):
            return self._extreme(name == "min", arguments)
        group, inner = self._group(arguments[0]), Wording(self._rules)
        if name in ("count", "total") and ast.unparse(arguments[1]) == "1":
            return msg("the number of {group}", group=group)
        if name == "count" or (name == "total" and inner._is_condition(arguments[1])):
            so = inner._clause(arguments[1])
            return msg("the number of {group} whose {so}", group=group, so=so)
        amount = inner._term(arguments[1])
        if name == "total":
            return msg("the total {amount} of {group}", amount=amount, group=group)
        if name == "most":
            return msg("the highest {amount} among {group}", amount=amount, group=group)
        return msg("the lowest {amount} among {group}", amount=amount, group=group)

    def _extreme(self, is_lowest: bool, arguments: Sequence[ast.expr]) -> str:
        limits = [each for each in arguments if isinstance(each, ast.Constant)]
        if len(arguments) == 2 and len(limits) == 1:
            other = arguments[arguments[0] is limits[0]]
            say = self._number if isinstance(other, ast.BinOp) else self._term
            said = {"amount": say(other), "limit": self._number(limits[0])}
            if is_lowest:
                return msg("{amount}, but never above {limit}", **said)
            return msg("{amount}, but never below {limit}", **said)
        amounts = all_of(map(self._term, arguments))
        if is_lowest:
            return msg("the lowest of {amounts}", amounts=amounts)
        return msg("the highest of {amounts}", amounts=amounts)

    def _group(self, node: ast.expr) -> str:
        group = ast.unparse(node).lower()
        if group == "players":
            return msg("all players")
        if group == "members":
            return msg("your team's players")
        whose = {"table": msg("all pieces"), "team": msg("your team's pieces")}
        return whose.get(self._kind, msg("your pieces"))

    def _clause(self, node: ast.expr) -> str:
        said = self._condition(node)
        return msg("({words})", words=said) if isinstance(node, ast.BoolOp) else said

    def _condition(self, node: ast.expr, holds: bool = True) -> str:
        if self._is_best(node):
            return msg("you alone rank highest") if holds else msg("you do not win outright")
        match node:
            case ast.UnaryOp(op=ast.Not()) if not isinstance(node.operand, ast.BoolOp):
                return self._condition(node.operand, not holds)
            case ast.UnaryOp(op=ast.Not()) if not holds:
                return self._clause(node.operand)
            case ast.UnaryOp(op=ast.Not()):
                return msg("it is not so that {so}", so=self._clause(node.operand))
            case ast.BoolOp() | ast.Compare() if not holds:
                return msg("it is not so that {so}", so=self._clause(node))
            case ast.BoolOp():
                return (all_of if isinstance(node.op, ast.And) else one_of)(
                    map(self._clause, node.values)
                )
            case ast.Compare():
                links = [self._comparison(node.left, node.ops[0], node.comparators[0])]
                for sign, right in zip(node.ops[1:], node.comparators[1:], strict=True):
                    links.append(self._comparison(None, sign, right))
                return joined(", ", links)
            case ast.Name(id=name) | ast.Attribute(attr=name) if self._is_flag(name):
                flag = self._number(node)
                if holds:
                    return msg("{flag} is on", flag=flag)
                return msg("{flag} is off", flag=flag)
        return self._comparison(node, ast.NotEq() if holds else ast.Eq(), ast.Constant(0))

    def _comparison(self, left: ast.expr | None, sign: ast.cmpop, right: ast.expr) -> str:
        """Return one comparison. With no `left` it goes on from the one before."""
        said = {
            "left": self._side_of(left) if left else msg("which"),
            "right": self._side_of(right),
        }
        match left, sign:
            case ast.Call(ast.Name("most"), [ast.Name("players"), each]), ast.Gt() | ast.GtE():
                said["left"] = msg("any player's {amount}", amount=Wording(self._rules)._term(each))
        match sign:
            case ast.Lt():
                return msg("{left} is below {right}", **said)
            case ast.LtE():
                return msg("{left} is at most {right}", **said)
            case ast.Gt():
                return msg("{left} is above {right}", **said)
            case ast.GtE():
                return msg("{left} is at least {right}", **said)
            case ast.Eq():
                return msg("{left} is {right}", **said)
        return msg("{left} is not {right}", **said)

    def _side_of(self, node: ast.expr) -> str:
        """Return one side of a comparison, in brackets if it may have an "is" of its own."""
        has_a_verb = any(self._is_condition(each) for each in _inside(node))
        return self._term(node) if has_a_verb or self._is_limited(node) else self._number(node)

    def _is_limited(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and ast.unparse(node.func).lower() in ("min", "max")


def _inside(node: ast.expr) -> list[ast.expr]:
    return [each for each in ast.walk(node) if isinstance(each, ast.expr)]


def _tree(sum_: Sum) -> ast.expr:
    return tree_of(str(sum_))


def _without_minus(node: ast.expr) -> tuple[ast.expr, bool]:
    """Take the minus off `-bid` or `-2 * bid`, and say whether there was one."""
    match node:
        case ast.UnaryOp(op=ast.USub()):
            return node.operand, True
        case ast.BinOp(op=ast.Mult()):
            left, had_one = _without_minus(node.left)
            return ast.BinOp(left, node.op, node.right), had_one
    return node, False
