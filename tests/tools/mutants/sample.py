"""A seeded sample of the mutants that Cosmic Ray can make."""

import difflib
import hashlib
import warnings
from collections import Counter
from itertools import islice
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

ROOMS = (
    "text",
    "formats",
    "engine",
    "storage",
    "table",
    "panel",
    "server",
    "games/duel",
    "games/finale",
    "games/tracker",
)


class Mutant(NamedTuple):
    id: str  # made from its line's text, so it outlasts edits to other lines
    path: str
    line: int
    operator: str
    occurrence: int

    def applied_to(self, source):
        return mutate_code(source, get_operator(self.operator)(), self.occurrence)

    def described(self, source):
        changed = difflib.ndiff(source.splitlines(), self.applied_to(source).splitlines())
        lines = (f"    {line[0]} {line[1:].strip()}" for line in changed if line[0] in "+-")
        return "\n".join((f"{self.path}:{self.line} ({self.id})", *lines))


def sample(root, seed, size):
    """Return a seeded sample of mutants, and the number of places that it was drawn from.

    A place gives one mutant, or the eleven that each `+` has would crowd out the subtler kinds.
    """
    paths = sorted(path for room in ROOMS for path in (root / "companion" / room).rglob("*.py"))
    places = {}
    for path in paths:
        for place, mutant in _mutants(str(path.relative_to(root)), path.read_text(), seed):
            places[place] = min(mutant, places.get(place, mutant))
    sound = (places[place] for place in sorted(places) if _is_python(root, places[place]))
    return list(islice(sound, size)), len(places)


def _is_python(root, mutant):
    """Say whether a mutant compiles. One that does not would be killed by any test at all."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(mutant.applied_to((root / mutant.path).read_text()), mutant.path, "exec")
    except SyntaxError:
        return False
    return True


def _mutants(path, source, seed):
    operators = {name: get_operator(name) for name in operator_names()}
    operators = {name: kind() for name, kind in operators.items() if not kind.arguments()}
    lines, seen = source.splitlines(), Counter()
    for node in ast_nodes(get_ast(source)):
        for name, operator in operators.items():
            for (line, column), _ in operator.mutation_positions(node):
                if not _is_a_type(node):
                    place = _hash(seed, path, lines[line - 1], column)
                    yield place, Mutant(_hash(place, name), path, line, name, seen[name])
                seen[name] += 1


def _is_a_type(node):
    """Return whether the node is in a type annotation, which is mypy's to check."""
    while node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and node.parent.type in ("tfpdef", "annassign")):
            return True
        node = node.parent
    return False


def _hash(*parts):
    return hashlib.blake2s(repr(parts).encode(), digest_size=5).hexdigest()
