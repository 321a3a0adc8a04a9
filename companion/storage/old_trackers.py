"""Writing the old meaning into the text of a tracker that 0.2.0 saved, where its author sees it."""

import json
import re
import sqlite3
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from companion.engine.format_1 import Data, with_old_meaning
from companion.text import ids

_HEADING = re.compile(r"\s*\[[^\[].*\]")
_ROTATE = re.compile(r"""^([^#]*?\brotate["']?\s*=\s*)true""", re.IGNORECASE)
_STRING = re.compile(r""""[^"\\]*"|'[^']*'""")


def convert(database: sqlite3.Connection) -> None:
    """Rewrite every tracker that is saved or packed, and its text before the latest edit."""
    rows = database.execute("SELECT kind, id, text, earlier FROM library WHERE kind != 'army'")
    for kind, id_, text, earlier in rows.fetchall():
        database.execute(
            "UPDATE library SET text = ?, earlier = ? WHERE kind = ? AND id = ?",
            (rewritten(text), rewritten(earlier), kind, id_),
        )


def rewritten(text: str) -> str:
    """Return a tracker's text with its old meaning written in.

    Its lines are kept where a few changes will do. Any other is written afresh, under its comments.
    """
    old = _parsed(text)
    new = with_old_meaning(old) if old else old
    if new == old:
        return text
    lines = text.split("\n")
    edited = "\n".join(_edited(lines, old, new))
    if _parsed(edited) == new:
        return edited
    comments = [line[line.index("#") :] for line in lines if "#" in _STRING.sub("", line)]
    return "\n".join([*comments, *_written(new), ""])


def _parsed(text: str) -> Data:
    with suppress(ValueError, TypeError, AttributeError):  # damage is for its reader to report
        return tomllib.loads(text)
    return {}


def _edited(lines: list[str], old: Data, new: Data) -> Iterator[str]:
    counters, score = ids.find("counters", old) or "", ids.find("score", old) or ""
    names = dict(zip(_listed(old.get(score)), _listed(new.get(score)), strict=True))
    is_at_the_top = True
    for line in lines:
        is_at_the_top &= not line.lstrip().startswith("[")
        if is_at_the_top:
            for was, name in names.items():
                if was != name:
                    line = line.replace(f'"{was}"', _value(name)).replace(f"'{was}'", _value(name))
        yield _ROTATE.sub(r'\1"seats"', line)
        heading = _parsed(line.strip()) if _HEADING.match(line) else {}
        for id_, inside in heading.get(counters, {}).items():
            for key, value in {} if inside else new[counters][id_].items():
                if key not in old[counters][id_]:
                    yield f"{key} = {value}"


def _listed(score: object) -> list[str]:
    return [
        each for each in (score if isinstance(score, list) else [score]) if isinstance(each, str)
    ]


def _written(file: Data) -> Iterator[str]:
    """Yield a file's lines, with a heading for each counter, piece, pick and step."""
    parts: list[tuple[str, Data]] = []
    for key, value in file.items():
        if value and isinstance(value, dict) and all(isinstance(v, dict) for v in value.values()):
            parts += [(f"[{_key(key)}.{_key(id_)}]", each) for id_, each in value.items()]
        elif value and isinstance(value, list) and all(isinstance(v, dict) for v in value):
            parts += [(f"[[{_key(key)}]]", each) for each in value]
        else:
            yield _pair(key, value)
    for heading, part in parts:
        yield from ("", heading, *(_pair(key, value) for key, value in part.items()))


def _pair(key: str, value: Any) -> str:
    return f"{_key(key)} = {_value(value)}"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(key, each) for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)
