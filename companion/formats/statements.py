"""A TOML file cut into its headings and its keys, even if some of them will not parse."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from companion.formats import syntax

_NAME = r"""(?:"[^"\n]*+"|'[^'\n]*+'|[\w-]++)"""
_KEY = re.compile(rf"[\s\[]*+({_NAME}(?:\s*+\.\s*+{_NAME})*+)")


class Statement(NamedTuple):
    """A heading, or a key with its value."""

    first: int  # its lines, counted from 1
    last: int
    text: str
    path: tuple[str, ...]  # a heading's names, or else those and then the key's

    @property
    def is_heading(self) -> bool:
        return self.text.startswith("[")

    @property
    def parses(self) -> bool:
        try:
            tomllib.loads(self.text)
        except (ValueError, RecursionError):
            return False
        return True


def statements(text: str) -> list[Statement]:
    """Return all but the blank lines and comments. A bracket left open takes in all the rest."""
    found = []
    heading: tuple[str, ...] = ()
    line = 1
    for piece in _pieces(text + "\n"):
        first, line, typed = line, line + piece.count("\n"), piece.strip()
        if not typed or typed.startswith("#"):
            continue
        key = _KEY.match(typed)
        names = tuple(name.strip("\"'") for name in re.findall(_NAME, key[1] if key else ""))
        if typed.startswith("["):
            heading, names = names, ()
        found.append(Statement(first, line - 1, typed, heading + names))
    return found


def _pieces(text: str) -> Iterator[str]:
    """Cut the text after each line that ends outside all brackets and long strings."""
    start = 0
    for cut in syntax.cuts(text):
        if not cut.is_inside:
            yield text[start : cut.offset]
            start = cut.offset
    yield text[start:]
