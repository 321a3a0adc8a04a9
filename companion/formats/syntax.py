"""Telling a file's strings and comments from its brackets and keys, even if it will not parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
# Whatever is left open runs to the end, or it would be scanned again from each quote inside it.
PROSE = "|".join(
    [
        r'"""(?:[^"\\]|\\(?s:.)?|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        STRING,
        r'["#].*',
    ]
)

_CLOSERS = {"[": "]", "{": "}"}


class LineEnd(NamedTuple):
    """The end of a line, outside any string."""

    offset: int  # just after it
    is_inside: bool  # some bracket is open there


def code(text: str) -> str:
    """Return the same lines, without their strings and comments."""
    return re.sub(PROSE, lambda found: "\n" * found[0].count("\n"), text)


def cuts(text: str) -> Iterator[LineEnd]:
    """Yield the end of each line, but for those inside a long string."""
    depth = 0
    for token in re.finditer(rf"{PROSE}|[][{{}}\n]", text):
        if token[0] in _CLOSERS:
            depth += 1
        elif token[0] in _CLOSERS.values():
            depth = max(0, depth - 1)
        elif token[0] == "\n":
            yield LineEnd(token.end(), bool(depth))


def closed(start: str) -> str:
    """Return the start of a valid file, with a closing bracket for each that it leaves open."""
    owed = []
    for bracket in re.findall(r"[][{}]", code(start)):
        if bracket in _CLOSERS:
            owed.append(_CLOSERS[bracket])
        else:
            owed.pop()
    return start + "".join(reversed(owed))
