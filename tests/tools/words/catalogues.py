"""A language's catalogue: brought up to date with the source, checked, and compiled."""

import io
import re
from collections import Counter
from datetime import UTC, datetime

from babel import Locale
from babel.messages import Catalog, mofile, pofile

from companion.text import languages, letters, messages
from tests.tools.words import finding

HEADER = """\
# Table Companion in {name}. Translated by a language model, so please mend what is wrong.
# See docs/developing/architecture.md. Keep each {{place}}, <tag> and printed name."""
UNSIGNED = re.compile(
    r'^"(POT-Creation|PO-Revision|Last-Tr|Language-Team|Report-|Generated).*\n', re.M
)
PLACE = re.compile(r"\{(\w+)(?::(?:[+,]|02))?\}")
TAG = re.compile(r"</?[a-z][^>]*>")
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that one .po always gives one .mo


def codes():
    return sorted(path.parts[-3] for path in messages.LOCALES.glob("*/LC_MESSAGES/*.po"))


def path_of(code, suffix=".po"):
    return messages.LOCALES / code / "LC_MESSAGES" / f"companion{suffix}"


def read(code):
    if not path_of(code).exists():
        return Catalog(code)
    with path_of(code).open("rb") as file:
        return pofile.read_po(file, code, abort_invalid=True)


def _blank(code):
    header = HEADER.format(name=Locale.parse(code).english_name)
    dates = {"creation_date": UNDATED, "revision_date": UNDATED}
    return Catalog(code, None, header, "Table Companion", "1", fuzzy=False, **dates)


def updated(code):
    """The catalogue with just the source's entries, and whatever translations it had for them."""
    old, new = read(code), _blank(code)
    # Those with a plural come first, since gettext has one entry for a singular and for both.
    for entry, (paths, notes) in sorted(finding.everything().items(), key=lambda e: not e[0].many):
        id_ = (entry.one, entry.many) if entry.many else entry.one
        was = old.get(entry.one, entry.context)
        was = was if was and was.pluralizable == bool(entry.many) else None
        if finding.ON_A_KEY in notes or finding.ON_A_PANEL in notes:
            notes = notes - {finding.MAY_BE}
        message = new.add(
            id_,
            was.string if was else None,
            [(path, None) for path in sorted(paths)],
            ["fuzzy"] if was and (was.fuzzy or was.id != id_) else [],
            sorted(notes),
            was.user_comments if was else (),
            context=entry.context,
        )
        message.flags &= {"fuzzy"}  # Babel takes "100% of" for a format
    return new


def write(code):
    """Update a language's three files, or make them."""
    catalogue, text = updated(code), io.BytesIO()
    pofile.write_po(text, catalogue, width=None, sort_by_file=True, include_lineno=False)
    path_of(code).parent.mkdir(parents=True, exist_ok=True)
    path_of(code).write_text(UNSIGNED.sub("", text.getvalue().decode()), "utf-8")
    path_of(code, ".mo").write_bytes(compiled(code))
    name = Locale.parse(code).display_name.capitalize()
    (messages.LOCALES / code / languages.NAME_FILE).write_text(f"{name}\n", "utf-8")


def compiled(code):
    """The .mo of the .po as it stands. A faulty entry is left out, and so reads as English."""
    sound, data = _blank(code), io.BytesIO()
    for message in read(code):
        if message.id and not fault_of(message):
            sound.add(message.id, message.string, context=message.context)
    mofile.write_mo(data, sound)
    return data.getvalue()


def faults(code):
    """A line for each translation that is missing or wrong."""
    found = []
    for message in updated(code):
        fault = message.id and fault_of(message)
        if fault:
            found.append(f"{code}: {message.id!r} {fault}")
    return found


def fault_of(message):
    english = message.id if message.pluralizable else (message.id,)
    strings = message.string if message.pluralizable else (message.string,)
    if not strings or not all(strings):
        return "is not translated"
    if message.fuzzy:
        return "is marked fuzzy"
    places = [set(PLACE.findall(each)) for each in english]
    allowed = set().union(*places, ["n"] if message.pluralizable else [])
    for form, string in enumerate(strings):
        needed = places[-1] if form else set.intersection(*places)
        if message.pluralizable and not form:
            needed = needed - {"n"}
        if not needed <= set(PLACE.findall(string)) <= allowed:
            return f"must have just the places {sorted(places[-1])}"
        if _braces(string) != _braces(english[-1]):
            return "has a broken place"
        if Counter(TAG.findall(string)) != Counter(TAG.findall(english[-1])):
            return "must have the same tags"
        if letters.warning(string) and not letters.warning(english[-1]):
            return f"has a letter that panels lack: {letters.warning(string)}"
    return ""


def _braces(text):
    return re.findall("[{}]", PLACE.sub("", text))
