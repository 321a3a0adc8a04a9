"""Matching ids as people type them, and making new ones."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Iterable

from companion.errors import MalformedError
from companion.text.messages import joined, msg

LONGEST_LIST = 400  # letters, of the ids that a remedy offers


def fold(text: str) -> str:
    """Drop what a typist may vary: case, accents, spaces, hyphens and underscores."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(
        letter
        for letter in letters
        if not (unicodedata.combining(letter) or letter.isspace() or letter in "-_")
    )


def is_signed(text: str) -> bool:
    """Say whether the text begins with a minus or has one beside a space, which `fold` drops."""
    return bool(re.search(r"(^|\s)-|-\s", unicodedata.normalize("NFKD", text)))


def find(text: str, ids: Iterable[str]) -> str | None:
    """Return the id that the text is a spelling of, if there is one."""
    known = tuple(ids)
    if text in known:
        return text
    folded = fold(text)
    return next((id_ for id_ in known if fold(id_) == folded), None)


def known(text: object, choices: Iterable[str], what: str) -> str:
    """Return the id in its proper spelling, or refuse the text as not `what`, with a remedy."""
    choices = tuple(choices)
    found = find(text, choices) if isinstance(text, str) else None
    if found:
        return found
    remedy = suggest(str(text), choices)
    raise MalformedError(
        msg("{typed} is not {what}; {remedy}", typed=quote(text), what=what, remedy=remedy)
    )


def quote(value: object) -> str:
    """Return somebody's input as one short, printable line, to repeat in a message."""
    text = repr(list(value) if isinstance(value, tuple) else value)  # as a file writes it
    return text if len(text) <= 40 else text[:37] + "..."


def closest(text: str, ids: Iterable[str]) -> str | None:
    """Return the id that the text is most likely a slip for, if any is near enough."""
    by_folded = {fold(id_): id_ for id_ in ids}
    close = difflib.get_close_matches(fold(text[:80]), by_folded, n=1, cutoff=0.6)
    return by_folded[close[0]] if close else None


def suggest(text: str, ids: Iterable[str]) -> str:
    """Return the remedy for an unknown id: the closest one, or else a list of them."""
    distinct = {fold(id_): id_ for id_ in ids}.values()
    meant = closest(text, distinct)
    if meant is not None:
        return msg("did you mean '{id}'?", id=meant)
    lengths = itertools.accumulate(map(len, distinct))
    first = [id_ for id_, length in zip(distinct, lengths, strict=True) if length <= LONGEST_LIST]
    if len(first) < len(distinct):
        return msg("use one such as {ids}.", ids=joined(", ", first))
    return msg("use one of {ids}.", ids=joined(", ", distinct))


def made_from(text: str) -> str:
    """Make an id of a name's words, in small letters and joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:40].rstrip("-")


def fresh(text: str, taken: Iterable[str], otherwise: str) -> str:
    """Make an id from a name, or else from `otherwise`, numbered to differ from those taken."""
    stem, folded = made_from(text) or otherwise, set(map(fold, taken))
    ids = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(id_ for id_ in ids if fold(id_) not in folded)
