"""What is stored beside an action: a digest that shows up a mended rule, and its story in brief.

Both forms are in people's databases. To digest other facts, or the same ones differently, add a
version and go on checking the moves that have this one.
"""

import base64
import hashlib
import re
from functools import cache
from typing import Any

import msgspec

from companion.text.messages import ENGLISH, Message, Reader, joined, seat_name

VERSION = "1"

_MARKED = re.compile(r"\{\{|\{(\w+)\|([^{}]*)\}")
_OPEN = "\ud800"  # stands for a reference's brace while a line is composed; no text can hold it


def digest(facts: object) -> str:
    """Return eight letters for some plain data, after the version. Its keys' order is no matter."""
    encoded = msgspec.json.encode(facts, enc_hook=str, order="sorted")  # a message as its English
    hashed = hashlib.blake2s(encoded, digest_size=6)
    return VERSION + base64.b64encode(hashed.digest()).decode()


def picked(state: msgspec.Struct, paths: tuple[str, ...]) -> dict[str, Any]:
    """Return only these fields of a state, if it has them.

    A path such as "wizards.hex" names a field of each struct in the field `wizards`.
    """
    found = {}
    for name, inners in _by_field(paths, state.__struct_fields__).items():
        value = getattr(state, name)
        if value is None or inners == ("",):
            found[name] = value
        elif isinstance(value, dict):
            found[name] = {key: picked(each, inners) for key, each in value.items()}
        else:
            found[name] = picked(value, inners)
    return found


@cache
def _by_field(paths: tuple[str, ...], fields: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Return what is left of each path, under the field that it starts with."""
    inner_paths: dict[str, tuple[str, ...]] = {}
    for path in paths:
        name, _, inner = path.partition(".")
        if name in fields:
            inner_paths[name] = (*inner_paths.get(name, ()), inner)
    return inner_paths


class _Marker(Reader):
    """Says a message in English, with a mark round each seat that a player's name can replace."""

    def say(self, text: str | int) -> str:
        return self.compose(text.parts) if isinstance(text, Message) else str(text)

    def _form_seat(self, seat: str, side: str, numbered: bool) -> str:
        if not numbered or "{" in side or "}" in side:
            return ENGLISH.say(side)
        return f"{_OPEN}{seat}|{side}}}"

    def _form_initials(self, name: str) -> str:
        return ENGLISH.compose(("initials", name))


def in_brief(line: str) -> str:
    """Return a line as one short string, such as "{p1|Player 1} wins!".

    It loses its templates, which are most of its size, so it can be renamed but not translated.
    """
    return _Marker().say(line).replace("{", "{{").replace(_OPEN, "{")


def from_brief(brief: str) -> str:
    """Return the message that `in_brief` has shortened."""
    parts, start = [], 0
    for mark in _MARKED.finditer(brief):
        parts.append(brief[start : mark.start()])
        parts.append(seat_name(mark[1], mark[2], numbered=True) if mark[1] else "{")
        start = mark.end()
    return joined("", [*parts, brief[start:]]) if parts else brief
