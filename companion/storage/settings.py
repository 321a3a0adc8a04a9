"""The shape of each setting that a table reads as it opens, so that a bad one cannot stop it."""

from typing import Annotated

import msgspec
from msgspec import Meta

from companion.engine.house_rules import HouseRules, Preset
from companion.storage.journal import Journal, revive
from companion.storage.names import Names
from companion.text.messages import Words

_Code = Annotated[str, Meta(pattern=r"^[0-9A-Za-z]{1,16}$")]

ACCESS = ("code", "code in use", "token salt")


SHAPES = {
    "code": _Code,
    "code in use": _Code,
    "token salt": str,
    "current": int,
    "question ids": tuple[int, dict[str, str]],
    "time": tuple[int, float],
    "switched": HouseRules,
    "presets": tuple[Preset, ...],
    "names": Names,
    "languages": dict[str, str],
    "quiet": dict[str, bool],
    "reports": list[Words],
    "unread reports": list[Words],
}


def unreadable(journal: Journal) -> list[str]:
    stored = dict(journal.run("SELECT key, value FROM settings"))
    return [key for key in SHAPES if not _fits(stored.get(key, "null"), SHAPES[key])]


def _fits(value: str, shape: object) -> bool:
    try:
        if (plain := msgspec.json.decode(value)) is not None:
            msgspec.convert(plain, shape, dec_hook=revive)
    except (msgspec.DecodeError, TypeError):
        return False
    return True
