"""The typos that people make in TOML, and how to tell which one spoilt a line.

The line is mended and parsed again, and a typo is reported only if its mend gets the parser past
that line.
"""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from companion.formats.syntax import STRING
from companion.text.messages import joined, msg

LONGEST_SHOWN = 72  # a longer line is not worth retyping
MOST_TRIES = 32  # since the whole file is parsed again for each

_STRAIGHT = str.maketrans("\u2018\u2019\u201a\u201b\u201c\u201d\u201e\u201f", "''''\"\"\"\"")
_NOT_A_VALUE = r"(?!(?i:true|false|null|none)\b)"
_WORDS = r"[^\W\d_][\w-]*+(?: ++[\w-]++)*+"


class Typo(NamedTuple):
    """A kind of mistake, with a function that mends a line which has it."""

    cause: str  # follows "line 3"
    remedy: str
    mend: Callable[[str], str]
    above: bool = False  # the parser may only stumble on the next line that is not blank
    retype: bool = False  # the mended line is clearer than the remedy


class Mend(NamedTuple):
    """One line of a file, before and after one or two typos were mended in it."""

    line: int
    typos: tuple[Typo, ...]
    before: str
    after: str
    text: str  # all of it, mended

    def complaint(self, note: str = "") -> str:
        """Return the sentence that says what is wrong with the line, and how to mend it."""
        cause = joined(msg(" and "), [typo.cause for typo in self.typos])
        if note:
            cause = msg("{cause} ({note})", cause=cause, note=note)
        shown = self.after.strip()
        fits = len(shown) <= LONGEST_SHOWN and shown.isprintable()
        if fits and any(typo.retype for typo in self.typos):
            return msg(
                "line {line} {cause}; type: {mended}", line=self.line, cause=cause, mended=shown
            )
        remedy = joined(msg(" and "), [typo.remedy for typo in self.typos])
        return msg("line {line} {cause}; {remedy}.", line=self.line, cause=cause, remedy=remedy)

    def quotes(self, word: object) -> bool:
        """Tell whether the mend put quotes round this word."""
        quoted = f'"{word}"'
        return isinstance(word, str) and self.after.count(quoted) > self.before.count(quoted)


def find(text: str, line: int, gets_past: Callable[[str], bool]) -> Mend | None:
    """Return the smallest mend that gets the parser past the line on which it stopped."""
    mends = islice(_mends(text, line), MOST_TRIES)
    return next((mend for mend in mends if gets_past(mend.text)), None)


def _mends(text: str, line: int) -> Iterator[Mend]:
    """Yield the mends to try: one typo in this line, one in the line above, then two in this."""
    lines = text.split("\n")
    here = [typo for typo in TYPOS if typo.mend(lines[line - 1]) != lines[line - 1]]
    for typo in here:
        yield _mended(lines, line, (typo,))
    above = "\n".join(lines[: line - 1]).rstrip().count("\n") + 1  # or line 1 itself
    for typo in TYPOS:
        if typo.above:
            yield _mended(lines, above, (typo,))
    for pair in combinations(here, 2):
        yield _mended(lines, line, pair)


def _mended(lines: list[str], line: int, typos: tuple[Typo, ...]) -> Mend:
    after = before = lines[line - 1]
    for typo in typos:
        after = typo.mend(after)
    return Mend(line, typos, before, after, "\n".join([*lines[: line - 1], after, *lines[line:]]))


def _swap(pattern: str, new: str | Callable[[str], str]) -> Callable[[str], str]:
    """Make a mend that replaces a pattern outside strings and comments. `{}` is what matched."""
    mend = new.format if isinstance(new, str) else new

    def swap(found: re.Match[str]) -> str:
        return found[0] if found["typo"] is None else mend(found[0])

    return lambda line: re.sub(rf'(?P<typo>{pattern})|{STRING}|["#].*|\w+', swap, line)


def _quoted(found: str) -> str:
    return re.sub(_WORDS, r'"\g<0>"', found)


def _range(cause: str, between: str) -> Typo:
    def listed(found: str) -> str:
        return f"[{', '.join(re.findall(r'[0-9]+', found))}]"

    mend = _swap(rf"\d++ ?{between} ?\d++", listed)
    return Typo(cause, msg("write it as [lowest, highest]"), mend, retype=True)


TYPOS = (
    Typo(
        msg("has curly quotes"),
        msg('retype them as straight ones (")'),
        lambda line: line.translate(_STRAIGHT),
    ),
    Typo(
        msg("has capitals in true or false"),
        msg("use small letters"),
        _swap(r"\b(?:True|False|TRUE|FALSE)\b", str.lower),
        retype=True,
    ),
    Typo(
        msg("has a word that needs quotes"),
        msg('put " on both sides of it'),
        _swap(rf"(?:^|[=,[])\s*+{_NOT_A_VALUE}{_WORDS}(?=\s*+(?:[],}}#]|$))", _quoted),
        retype=True,
    ),
    Typo(msg("has a trailing comma"), msg("remove it"), _swap(r",(?=\s*+(?:[}#]|$))", "")),
    Typo(
        msg("has a comment that starts wrongly"),
        msg("start it with #"),
        _swap(r"//.*|^\s*+;.*", ""),
    ),
    Typo(
        msg("has a fence of backticks"),
        msg("remove that line and its twin"),
        _swap(r"^\s*+```.*", ""),
    ),
    Typo(msg("ends in a semicolon"), msg("remove it"), _swap(r"(?<=\S);(?=\s*+(?:#|$))", "")),
    Typo(msg("has == where = belongs"), msg("use ="), _swap("==", "="), retype=True),
    Typo(
        msg("lacks its ="),
        msg("put one after the key"),
        _swap(r"^\s*+[\w.-]++(?= ++[\d\"[{][^=]*+$)", "{} ="),
        retype=True,
    ),
    Typo(
        msg("lacks its closing ]"),
        msg("add it"),
        _swap(r"^\[[\w.-]++(?=\s*+$)", "{}]"),
        retype=True,
    ),
    Typo(
        msg("lacks its closing quote"), msg("add it"), _swap(r'"[^"#,}\]]*+$', '{}"'), retype=True
    ),
    Typo(
        msg("has round brackets"),
        msg("use square ones"),
        _swap(r"\([^()]*+\)", lambda found: f"[{found[1:-1]}]"),
        retype=True,
    ),
    Typo(msg("has a colon where = belongs"), msg("use ="), _swap(r" ?:", " ="), retype=True),
    Typo(
        msg("has a space in a key"),
        msg("use _ instead"),
        _swap(r"\w++(?: \w++){1,5}+(?=\s*+=)", lambda key: "_".join(key.split())),
        retype=True,
    ),
    Typo(
        msg("has a name that needs quotes"),
        msg('put " on both sides of it'),
        _swap(
            r"(?<=\.)\w[\w '-]*+(?=]\s*+(?:#|$))|(?=[A-Za-z_]*+[^\x00-\x7f])\w++(?=\s*+=)", '"{}"'
        ),
        retype=True,
    ),
    Typo(
        msg("has a percentage without quotes"),
        msg("add them"),
        _swap(r"[\d.]++ ?%", '"{}"'),
        retype=True,
    ),
    _range(msg("has a range with a dash"), "[-\u2013]"),
    _range(msg("has a range in words"), "(?:to|or)"),
    Typo(
        msg("lacks its closing ]"),
        msg("add it"),
        _swap(r"=\s*+\[[^][#]*[^][#,\s](?=\s*+(?:#|$))", "{}]"),
        above=True,
        retype=True,
    ),
    Typo(
        msg("lacks a comma at its end"),
        msg("add one"),
        _swap(rf"(?:{STRING}|[]}}]|\w++)(?=\s*+(?:#|$))", "{},"),
        above=True,
    ),
)
