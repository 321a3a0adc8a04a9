"""Writing what a tracker meant up to 0.2.0 into its rules, so that it goes just as it went.

It handles plain data of any shape, and leaves whatever is mistaken for the checks to refuse.
"""

import copy
from collections.abc import Iterator
from typing import Any

from companion.text import ids

Data = dict[str, Any]
Spellings = dict[str, str]  # each id, by its folded form


def with_old_meaning(rules: Data) -> Data:
    """Return a tracker's rules with the old defaults written out, and its names as they counted."""
    rules = copy.deepcopy(rules)
    counters = {ids.fold(id_): id_ for id_ in _table(rules, "counters")}
    score = ids.find("score", rules)
    scored = []
    if score:
        is_list = isinstance(rules[score], list)
        scored = [
            _as_scored(name, counters) for name in (rules[score] if is_list else [rules[score]])
        ]
        rules[score] = scored if is_list else scored[0]
    names = {ids.fold(name) for name in scored if isinstance(name, str)}
    for id_, counter in _table(rules, "counters").items():
        if isinstance(counter, dict):
            _convert_counter(counter, ids.fold(id_) in names, counters)
    for piece in _tables_in(_table(rules, "pieces")):
        _drop_signs(piece, ("start",), counters)
    for step in _tables_in(rules.get(ids.find("steps", rules) or "")):
        _drop_signs(step, ("reset", "add", "sort"), counters)
        rotate = ids.find("rotate", step)
        if rotate and step[rotate] is True:
            step[rotate] = "seats"
    return rules


def _convert_counter(counter: Data, is_scored: bool, counters: Spellings) -> None:
    _drop_signs(counter, ("start", "max", "also"), counters)
    _drop_signs(_table(counter, "carry"), ("to", "every"), counters)
    if _table(counter, "carry"):
        return
    for key, value in {"min": 0, "max": 999}.items():
        spelt = ids.find(key, counter) or key
        if counter.get(spelt) is None and (key == "max" or is_scored):
            counter[spelt] = value


def _as_scored(name: object, counters: Spellings) -> object:
    """Return a name in a score with no minus that would now subtract."""
    if not (isinstance(name, str) and ids.is_signed(name)):
        return name
    id_ = counters.get(ids.fold(name))
    if not id_:
        return name
    return ids.fold(id_) if ids.is_signed(id_) else id_


def _drop_signs(table: Data, keys: tuple[str, ...], counters: Spellings) -> None:
    """Take out each minus that was passed over, in the words under those keys."""

    def unsigned(word: Any) -> Any:
        is_signed = isinstance(word, str) and ids.is_signed(word)
        return counters.get(ids.fold(word), ids.fold(word)) if is_signed else word

    for key in filter(None, (ids.find(each, table) for each in keys)):
        value = table[key]
        if isinstance(value, dict):
            table[key] = {unsigned(name): each for name, each in value.items()}
        else:
            table[key] = list(map(unsigned, value)) if isinstance(value, list) else unsigned(value)


def _table(data: Data, key: str) -> Data:
    found = data.get(ids.find(key, data) or "")
    return found if isinstance(found, dict) else {}


def _tables_in(data: object) -> Iterator[Data]:
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return (each for each in items if isinstance(each, dict))
