"""Inventing sums, and working them out a second way, which shares no code with the product."""

import operator
import re

LARGEST = 999_999
SIGNS = ["+", "-", "*", "/", "%", "<", "<=", "==", "!=", ">=", ">", "and", "or"]
WRAPS = ["-{}", "+{}", "not {}", "({})", "abs({})", "-({})", "{}*a", "a*({})", "{}/a", "{}%a"]
WRAPS += ["{}-a", "a<({})", "min(1,{})", "({})*(a>1)", "1 if a else {}", "(not {})", "{} or a"]
COMPARISONS = {"<": "lt", "<=": "le", "==": "eq", "!=": "ne", ">=": "ge", ">": "gt"}
GATHERINGS = {
    "total": sum,
    "count": lambda numbers: sum(map(bool, numbers)),
    "most": lambda numbers: max(numbers, default=0),
    "least": lambda numbers: min(numbers, default=0),
}


def invent(rng, names, depth=3):
    """Return a sum, which is now and then one form repeated as deep as 200 letters allow."""
    text = rng.choice([*names, *names, "players", "round", "0", "1", "2", "7", "999999"])
    if depth == 3 and rng.random() < 0.03:
        wraps = [wrap.replace("a", text) if "bs" not in wrap else wrap for wrap in WRAPS]
        wraps = [wrap for wrap in rng.sample(wraps, rng.randint(1, 2)) if wrap.count("{") == 1]
        while wraps and len(wraps[0]) + len(text) <= 200 and wraps[0].count("}") == 1:
            text, wraps = wraps[0].replace("{}", text), [*wraps[1:], wraps[0]]
        return text
    if not depth:
        return text
    a, b, c = (invent(rng, names, rng.randrange(depth)) for _ in range(3))
    sign, group = rng.choice(SIGNS), rng.choice(["players", "members", "pieces"])
    forms = [f"{a} {sign} {b}", f"({a} {sign} {b})"] * 3 + [f"-{a}", f"(not {a})", f"abs({a})"]
    forms += [f"min({a}, {b})", f"MAX({a}, {b}, {c})", f"({a} if {b} else {c})"]
    forms += [f"p{rng.randint(1, 5)}.{rng.choice(names)}"]
    return rng.choice([*forms, *[f"{rng.choice(list(GATHERINGS))}({group}, {a})"] * 2])


class NoSumError(Exception):
    """The text is not in the language, or names what is out of reach."""


class Second:
    """Reads a sum by recursive descent, as a function of its owner.

    An owner is a dict of `kind`, `seat`, `team` and the `values` that it reaches. `kinds` says
    whose each counter is.
    """

    ORDER = ("table", "team", "player", "piece")

    def __init__(self, text, kind, kinds, owners, round_):
        self.tokens = [*re.findall(r"\w+|[<>=!]=|\S", text), ""]
        self.kind, self.kinds, self.owners, self.round = kind, kinds, owners, round_
        self.is_inside = False
        self.whole = self.choice()
        self.need("")

    def of(self, owner):
        return max(-LARGEST, min(LARGEST, self.whole(owner)))

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def need(self, wanted):
        if self.take(wanted) is None:
            raise NoSumError

    def choice(self):
        yes = self.joined("or", any, lambda: self.joined("and", all, self.denial))
        if not self.take("if"):
            return yes
        test = self.joined("or", any, lambda: self.joined("and", all, self.denial))
        self.need("else")
        no = self.choice()
        return lambda owner: yes(owner) if test(owner) else no(owner)

    def joined(self, word, holds, read):
        parts = [read()]
        while self.take(word):
            parts.append(read())
        return (lambda owner: int(holds(each(owner) for each in parts))) if parts[1:] else parts[0]

    def denial(self):
        if self.take("not"):
            denied = self.denial()
            return lambda owner: int(denied(owner) == 0)
        parts, signs = [self.chain("+-", self.product)], []
        while sign := self.take(*COMPARISONS):
            signs.append(getattr(operator, COMPARISONS[sign]))
            parts.append(self.chain("+-", self.product))

        def compared(owner):
            numbers = [each(owner) for each in parts]
            return int(all(map(operator.call, signs, numbers, numbers[1:])))

        return compared if signs else parts[0]

    def product(self):
        return self.chain("*/%", self.signed)

    def chain(self, signs, read):
        first, rest = read(), []
        while sign := self.take(*signs):
            rest.append((sign, read()))

        def worked_out(owner):
            a = first(owner)
            for sign, part in rest:
                b = part(owner)
                quotient, remainder = divmod(a, b) if b else (0, 0)
                a = {"+": a + b, "-": a - b, "*": a * b, "/": quotient, "%": remainder}[sign]
            return a

        return worked_out if rest else first

    def signed(self):
        factor = 1
        while sign := self.take("+", "-"):
            factor *= -1 if sign == "-" else 1
        part = self.atom()
        return lambda owner: factor * part(owner)

    def word(self):
        if not re.fullmatch(r"\w+", self.tokens[0]):
            raise NoSumError
        return self.tokens.pop(0).lower()

    def atom(self):
        if self.take("("):
            inner = self.choice()
            self.need(")")
            return inner
        word = self.word()
        if re.fullmatch(r"0+|[1-9]\d*", word):
            return lambda owner: int(word)
        if self.take("("):
            called = self.gathering(word) if word in GATHERINGS else self.function(word)
            self.need(")")
            return called
        if self.take("."):
            if not re.fullmatch(r"p([1-9]|10)", word):
                raise NoSumError
            read = self.counter(self.word(), "player")
            return lambda _: sum(read(each) for each in self.all("player") if each["seat"] == word)
        if word in ("players", "round"):
            return lambda owner: self.round if word == "round" else len(self.all("player"))
        return self.counter(word, self.kind)

    def all(self, kind):
        return [each for each in self.owners if each["kind"] == kind]

    def counter(self, word, kind):
        id_ = word.replace("_", "")
        if self.kinds.get(id_) not in self.ORDER[: self.ORDER.index(kind) + 1]:
            raise NoSumError
        return lambda owner: owner["values"].get(id_, 0)

    def function(self, word):
        parts = [self.choice()]
        while self.take(","):
            parts.append(self.choice())
        if word not in (("min", "max") if parts[1:] else ("abs",)):
            raise NoSumError
        function = {"min": min, "max": max, "abs": abs}[word]
        return lambda owner: function(*(each(owner) for each in parts))

    def gathering(self, word):
        group, asker = self.word(), self.kind
        is_teamless = (group, asker) == ("members", "table")
        if self.is_inside or is_teamless or group not in ("players", "members", "pieces"):
            raise NoSumError
        self.need(",")
        kind = "piece" if group == "pieces" else "player"
        self.kind, self.is_inside = kind, True
        inner = self.choice()
        self.kind, self.is_inside = asker, False

        def belongs(each, owner):
            if group == "players" or asker == "table":
                return True
            key = "team" if group == "members" or asker == "team" else "seat"
            return owner[key] is not None and each[key] == owner[key]

        return lambda owner: GATHERINGS[word](
            [inner(each) for each in self.all(kind) if belongs(each, owner)]
        )
