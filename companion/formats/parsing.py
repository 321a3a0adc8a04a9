"""Turning JSON and TOML, as people really save them, into plain data."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

import charset_normalizer
import msgspec

from companion.errors import IllegalError, MalformedError
from companion.formats import syntax
from companion.formats.lines import line_of
from companion.formats.schema import MistakeError, UnfitError
from companion.formats.typos import Mend, find
from companion.text import ids
from companion.text.messages import joined, msg

MAX_BYTES = 4 * 1024 * 1024
MAX_NESTING = 32

_OTHER_KINDS = {
    b"{\\rtf": msg("rich text"),
    b"PK\3\4": msg("a Word or zip file"),
    b"%PDF": msg("a PDF"),
}
_LONG_KEY = re.compile(rf"\.(?:[^.,=\n]*+\.){{{MAX_NESTING}}}")
_HUGE_NUMBER = re.compile(r"\b\d\w{200}")

T = TypeVar("T")


class LineError(MalformedError):
    """A file has a mistake on a known line, which an editor can then select."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class UnreadError(LineError):
    """A line will not parse, and only the parser's own words say why."""


class TypoError(LineError):
    """A line will not parse until a known typo is mended."""

    def __init__(self, mend: Mend) -> None:
        super().__init__(mend.complaint(), mend.line)
        self.mend = mend


def on_line(line: int, complaint: str) -> LineError:
    """Return an error that puts the line's number before the complaint."""
    return LineError(msg("line {line}: {complaint}", line=line, complaint=complaint), line)


@contextmanager
def at(place: str | Path) -> Iterator[None]:
    """Put the place, such as a file's name, before any complaint that the block raises."""
    try:
        yield
    except (MalformedError, IllegalError) as error:
        name = place if isinstance(place, str) else str(place)
        error.args = (msg("{place}: {complaint}", place=name, complaint=error.message),)
        raise


def read_file(path: Path) -> bytes:
    """Return a file's bytes, or refuse one that is unreadable or too large."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        cause = str(error.strerror)
        if isinstance(error, PermissionError):
            complaint = msg("cannot be read ({cause}); check who may read it.", cause=cause)
        else:
            complaint = msg("cannot be read ({cause}); check the path.", cause=cause)
        raise MalformedError(complaint) from None
    if len(data) > MAX_BYTES:
        raise MalformedError(
            msg("is over {size} MiB; check that it is the right file.", size=MAX_BYTES >> 20)
        )
    return data


def is_json(data: bytes) -> bool:
    """Tell JSON from TOML by how it starts, since people name their files as they like."""
    return bool(re.match(r"(?:\s|//.*+|/\*(?s:.*?)\*/)*+(?:\{|\[\s*[]{])", text_of(data)))


def read_json(data: bytes, meaning: Callable[[object], T]) -> T:
    """Parse JSON, and return what `meaning` makes of the plain data."""
    text = text_of(data)
    try:
        plain = _load_json(text)
    except _SyntaxError as error:
        raise _invalid(text, "JSON", error) from None
    return meaning(plain)


def parse_toml(data: bytes) -> dict[str, object]:
    return read_toml(data, lambda plain: plain)


def read_toml(data: bytes, meaning: Callable[[dict[str, Any]], T]) -> T:
    """Parse TOML, and return what `meaning` makes of the plain data.

    A mended line is put to `meaning` too, so nobody is told to add quotes to `wounds = ten`.
    """
    text = text_of(data)
    if text.lstrip().startswith("{"):
        raise MalformedError(msg("this starts as JSON does, but TOML is wanted; check the file."))
    text += "\n"  # or a mistake on the last line would have no line
    try:
        plain = _load_toml(text)
    except _SyntaxError as error:
        raise _diagnosis(text, error, meaning) or _invalid(text, "TOML", error) from None
    return meaning(plain)


class _SyntaxError(Exception):
    def __init__(self, cause: str, line: int | None) -> None:
        self.cause, self.line = cause, line  # no line, if the parser reached the end


def _refuse_extremes(text: str) -> None:
    """Refuse what would cost a parser all its stack or memory, or could not even be printed."""
    code = syntax.code(text)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", code))
    if any(depth > MAX_NESTING for depth in accumulate(steps)):
        raise MalformedError(
            msg("brackets nest over {most} deep; check for stray ones.", most=MAX_NESTING)
        )
    if _LONG_KEY.search(code):  # tomllib needs memory by the square of a key's length
        raise MalformedError(
            msg("keys nest over {most} deep; check for stray dots.", most=MAX_NESTING)
        )
    huge = _HUGE_NUMBER.search(code)
    if huge:
        line = code[: huge.start()].count("\n") + 1
        complaint = msg("line {line} has a number that is far too large; correct it.", line=line)
        raise LineError(complaint, line)


def _load_json(text: str) -> object:
    _refuse_extremes(text)
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        found = re.fullmatch(r"(?:JSON is malformed: )?(.*) \(byte (\d+)\)", str(error))
        if found:
            cause, data, offset = found[1], text.encode(), int(found[2])
            if cause == "invalid character":  # such as a comment, a fence of backticks or NaN
                typed = data[offset:].partition(b"\n")[0].decode(errors="replace")
                cause = joined(": ", [cause, ids.quote(typed)])
            raise _SyntaxError(cause, data[:offset].count(b"\n") + 1) from None
        if "truncated" in str(error):
            raise _SyntaxError(msg("the text stops short"), None) from None
        raise MalformedError(msg("a number is far too large; correct it.")) from None


def _load_toml(text: str) -> dict[str, Any]:
    _refuse_extremes(text)  # even after a mend, which can bring a string's contents out of it
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise _SyntaxError(cause[0].lower() + cause[1:80], int(line[1]) if line else None) from None


def _invalid(text: str, language: str, error: _SyntaxError) -> LineError:
    """Return a complaint that passes on what the parser said."""
    line = error.line or text.rstrip().count("\n") + 1
    said: dict[str, str | int] = {"language": language, "line": line, "cause": error.cause}
    if error.line:
        complaint = msg(
            "line {line} is not valid {language} ({cause}); correct it, or what leads up to it.",
            **said,
        )
    else:
        complaint = msg(
            "it is not valid {language} at its end, line {line} ({cause}); "
            "look for something unfinished there or above.",
            **said,
        )
    return UnreadError(complaint, line)


def _diagnosis(
    text: str, error: _SyntaxError, meaning: Callable[[Any], object]
) -> LineError | None:
    """Return a plainer complaint than the TOML parser's, if the mistake is a known one."""
    line = error.line
    if line is None:
        return None
    mend = find(text, line, partial(_gets_past, line))
    if mend:
        return _tried(mend, meaning)
    if re.search(r"twice$|^cannot overwrite a value", error.cause):
        complaint = msg("line {line} repeats a name above it; remove or rename one.", line=line)
    elif re.search(r"(?:^|=)\s*+\[?\s*+\{[^}]*+$", syntax.code(text).split("\n")[line - 1]):
        complaint = msg("line {line} leaves a { open; close it on the same line.", line=line)
    else:
        return None
    return LineError(complaint, line)


def _gets_past(line: int, text: str) -> bool:
    """Tell whether mended text parses, or fails on a later line. Failing at its end is no gain."""
    try:
        _load_toml(text)
    except _SyntaxError as error:
        return error.line is not None and error.line > line
    return True


def _tried(mend: Mend, meaning: Callable[[Any], object]) -> LineError | None:
    """Return the complaint for a mend, or None if the line that it says to type is wrong too."""
    try:
        meaning(_load_toml(mend.text))
    except MistakeError as error:
        if isinstance(error, UnfitError) and mend.quotes(error.value):
            return on_line(mend.line, error.message)
        if _is_to_blame(mend, error) and line_of(mend.text, error.place) == mend.line:
            return None
    except (_SyntaxError, MalformedError):
        pass
    return TypoError(mend)


def _is_to_blame(mend: Mend, error: MistakeError) -> bool:
    """Tell whether the mend made up a value that is refused. A misspelt key can wait its turn."""
    if isinstance(error, UnfitError) and (error.is_missing or not error.problem):
        return False
    has_the_same_keys = mend.before.rpartition("=")[0] == mend.after.rpartition("=")[0]
    return has_the_same_keys and all(typo.retype for typo in mend.typos)


def text_of(data: bytes) -> str:
    """Return a file's text, with plain line ends and spaces, or refuse what is no text."""
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise MalformedError(
                msg("this is {kind}, not plain text; save it as plain text.", kind=kind)
            )
    encodings = ["utf_8", "utf_16", "cp1252"]
    readings = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0)
    # Its own favourite for a short file in rare letters can be Windows-1252.
    decoded = next((r for r in readings if "utf_8" in r.could_be_from_charset), readings.best())
    if decoded is None:
        raise MalformedError(msg("this is not text; save it as UTF-8."))
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.rstrip("\x1a\0")  # old editors pad the end
