"""Checking a few lines of a tracker, with no search for the line of a mistake."""

import tomllib

from companion.engine.house_rules import merge
from companion.errors import MalformedError
from companion.games.tracker.documents.files import check_tracker


def file_of(given):
    """Return plain data, or TOML with `;` between its lines, over a title and the counter `a`."""
    data = tomllib.loads(given.replace("; ", "\n")) if isinstance(given, str) else given
    return merge({"title": "Trial", "counters": {"a": {}}}, data)


def verdict(given):
    """Return the refusal, or "" if there is none."""
    try:
        check_tracker(file_of(given))
    except MalformedError as refusal:
        return str(refusal)
    return ""
