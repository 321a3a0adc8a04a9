"""Finding the line of a TOML file on which a value stands, which tomllib does not tell."""

import tomllib
from bisect import bisect_left

from companion.formats import syntax
from companion.formats.schema import Place
from companion.text import ids


def line_of(text: str, place: Place) -> int | None:
    """Return the line of the value at that place or, if it is missing, of the nearest around it.

    The file must parse. The line follows the longest start of it that still lacks the place.
    """
    typed = _as_typed(tomllib.loads(text), place)
    if not typed:
        return None

    def has_it(end: int) -> bool:
        return _as_typed(tomllib.loads(syntax.closed(text[:end])), typed) == typed

    ends = [0, *(cut.offset for cut in syntax.cuts(text))]
    return text[: ends[bisect_left(ends, True, key=has_it) - 1]].count("\n") + 1


def _as_typed(data: object, place: Place) -> Place:
    """Return as much of the place as the data has, with its keys spelt as they are there."""
    match data, place:
        case dict(), (str(key), *rest):
            found = ids.find(key, data)
            if found is not None:
                return found, *_as_typed(data[found], tuple(rest))
        case list(), (int(at), *rest) if at < len(data):
            return at, *_as_typed(data[at], tuple(rest))
    return ()
