"""From the text of a sum to its tree, with advice on text that is no sum."""

import ast
import keyword
import re

from companion.errors import MalformedError
from companion.text import ids
from companion.text.messages import msg

JOINING_WORDS = ("and", "or", "not", "if", "else")

# What Python would pass over, or only warn about: a comment, a string, or a number like 2d6.
_FOREIGN = re.compile(r"""[#'"\\]|\b\d[\d_]*+\.?[^\W\d_]\w*""")
# Times and divided by, as they are written at school.
_TIMES = re.compile(r"[\u00d7\u00b7]|(?<=[\w)] )[xX](?= +[\w(]|\d)|(?<=[\d)])[xX](?= ?[\d(])")
_DIVIDED = re.compile(r"[\u00f7:]")


def tree_of(text: str) -> ast.expr:
    """Parse a sum, without looking at what it names."""
    foreign = _FOREIGN.search(text)
    if foreign:
        raise _school_signs(text) or not_allowed(foreign[0])
    try:
        return ast.parse(re.sub(r"\w+", _as_a_name, _evenly_spaced(text)), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        refusal = _school_signs(text)
        if refusal:
            raise refusal from None
        for letter in text:  # a phone's long dash, say, which looks just like a minus
            if not (letter.isascii() or letter.isspace() or f"a{letter}".isidentifier()):
                raise not_allowed(letter) from None
        complaint = msg(
            'is {sum}, which is no sum; write one like "coins + 2 * stars" or "coins >= 3".',
            sum=ids.quote(text),
        )
        raise MalformedError(complaint) from None


def source_of(text: str, node: ast.expr) -> str:
    """Return one part of a sum as it was typed."""
    return _evenly_spaced(text).encode()[node.col_offset : node.end_col_offset].decode()


def _evenly_spaced(text: str) -> str:
    """Make each space a plain one, since some keyboards type wide or narrow ones."""
    return re.sub(r"\s", " ", text)


def _school_signs(text: str) -> MalformedError | None:
    """Return a refusal that says what to type, if the sum has other signs for * or /."""
    mended = _DIVIDED.sub("/", _TIMES.sub("*", text))
    if mended == text:
        return None
    complaint = msg(
        "is {sum}, but times is * and divided by is /; type {mended}.",
        sum=ids.quote(text),
        mended=ids.quote(mended),
    )
    return MalformedError(complaint)


def _as_a_name(found: re.Match[str]) -> str:
    """Put a word such as "yield" in capitals, since Python keeps it but a tracker may use it."""
    word = found[0]
    return word.upper() if keyword.iskeyword(word) and word not in JOINING_WORDS else word


def not_allowed(text: str) -> MalformedError:
    return MalformedError(
        msg(
            "has {part}, which a sum cannot; use whole numbers, counters, + - * / % and brackets.",
            part=ids.quote(text),
        )
    )
