"""Advice on a mistake in a tracker's file: what its key takes, and an example."""

from datetime import date, time
from typing import Any

from companion.formats.parsing import LineError, TypoError, UnreadError
from companion.formats.schema import Place, UnfitError
from companion.formats.statements import Statement, statements
from companion.games.tracker.documents.key_help import KINDS, LISTS, Help, help_at
from companion.games.tracker.rules import Rules
from companion.text import ids
from companion.text.messages import msg

LONGEST_SHOWN = 60


def on_a_slip(text: str, error: LineError) -> LineError:
    """Return the complaint about a line that will not parse, with what its key takes."""
    for each in statements(text):
        if each.first > error.line:
            break
        found = help_at(each.path)
        if not each.parses and isinstance(error, TypoError):
            if not found or each.is_heading:
                break
            note = msg("{key} takes {takes}", key=ids.quote(found[0]), takes=found[1].takes)
            return LineError(error.mend.complaint(note), error.line)
        if _lacks_its_brackets(each) or (isinstance(error, UnreadError) and not each.parses):
            return _unread(each, error.line, found)
    return error


def _lacks_its_brackets(statement: Statement) -> bool:
    """Say whether it is a heading like [steps], which TOML refuses only the second time."""
    is_single = statement.is_heading and not statement.text.startswith("[[")
    return is_single and len(statement.path) == 1 and bool(ids.find(statement.path[0], LISTS))


def on_a_misreading(text: str, line: int, mistake: UnfitError) -> LineError | None:
    """Return the complaint about a value that TOML took for something else, if this is one.

    `2.000` is a fraction to it, `01:30:00` a time and `"Win\\tie"` has a tab, so to name the value
    would name something that nobody typed.
    """
    typed = next((each for each in statements(text) if each.first <= line <= each.last), None)
    value = mistake.value
    if not typed:
        return None
    is_escaped = isinstance(value, str) and not value.isprintable() and "\\" in typed.text
    if is_escaped or isinstance(value, float | date | time):
        return _unread(typed, line, help_at(mistake.place))
    return None


def _unread(faulty: Statement, line: int, found: tuple[str, Help] | None) -> LineError:
    """Show the line of a statement on which the parser stopped, or else its first."""
    lines, at = faulty.text.split("\n"), line - faulty.first
    is_inside = 0 < at < len(lines) and _is_closed(faulty) and lines[at].strip()
    at = at if is_inside else 0
    typed = "".join(each if each.isprintable() else "?" for each in lines[at].strip())
    if len(typed) > LONGEST_SHOWN:
        typed = typed[: LONGEST_SHOWN - 3] + "..."
    said: dict[str, str | int] = {"line": faulty.first + at, "typed": typed}
    if "\\" in typed:
        said["typed"] = msg("{typed}, where \\ changes the next letter", typed=typed)
    if found:
        complaint = msg(
            "line {line} cannot be read ({typed}); {key} takes {takes}, like this: {example}",
            key=ids.quote(found[0]),
            takes=found[1].takes,
            example=_on_one_line(found[1]),
            **said,
        )
    else:
        complaint = msg(
            "line {line} cannot be read ({typed}); write a key and its value, like start = 20, "
            "a heading, like [counters.life], or a note that starts with #.",
            **said,
        )
    return LineError(complaint, faulty.first + at)


def _is_closed(statement: Statement) -> bool:
    """Say whether a line after it would be a statement of its own."""
    return len(statements(f"{statement.text}\nend")) > 1


def _on_one_line(help_: Help) -> str:
    heading, *rest = help_.example.split("\n")
    if not rest:
        return heading
    return msg("{heading}, with {line} on the next line", heading=heading, line=rest[0])


def advised(mistake: UnfitError, file: dict[str, Any]) -> str:
    """Return the complaint about a value, with a better remedy where a tracker has one."""
    place = mistake.place
    if not mistake.problem:
        return _of_a_stray_key(place, mistake.value, file) or mistake.message
    if place[:1] == ("players",) and _lists_names(file.get("players")):
        sides = KINDS[""].keys["sides"].example
        return msg("'players' says how many; to name the sides, write {form}", form=sides)
    found = help_at(place)
    return mistake.with_example(_on_one_line(found[1])) if found else mistake.message


def _lists_names(value: object) -> bool:
    names = value if isinstance(value, list) else []
    return bool(names) and all(isinstance(each, str) and not each.isdigit() for each in names)


def _of_a_stray_key(place: Place, typed: object, file: dict[str, Any]) -> str | None:
    """Return advice on an unknown key that belongs elsewhere, or None if it is only misspelt."""
    if not place or place[-1] != typed or not isinstance(typed, str):
        return None
    keys, key = Rules.__struct_fields__, ids.quote(typed)
    if len(place) > 1 and ids.find(typed, keys):
        return msg(
            "{key} is about the whole game; move it above the first heading in [brackets].", key=key
        )
    far_from_any = ids.closest(typed, [kind for kind in KINDS if kind]) is None
    if len(place) == 1 and isinstance(file[typed], dict) and far_from_any:
        return msg(
            "{key} does not say what it is; write it like [counters.life] or [picks.bid].", key=key
        )
    return None
