"""Spoiling a file: as bytes, which tries its parser, or as data, which reaches past it."""

import copy
import json
import re
import tomllib
from collections import defaultdict

from tests.tools.fuzz import arithmetic

NUMBERS = [0, 1, -1, 2, 3, 10, 11, 64, 99, 200, 999, 1000, 19_999, 999_999, -999_999, 2**63, 10**30]
WORDS = ["", " ", "-", "_", ".", "a.b", "all", "ask", "start", "rest", "players", "round", "best"]
WORDS += ["table", "team", "piece", "rival", "p1", "P10", "50%", "-0.5 %", "winner", "next", "draw"]
WORDS += ["{n}", "{", "%s", "<b>", "a\nb", "\0", "\u0301", "\u00df", "\u0130", "\u00b2", "\u0663"]
WORDS += ["\ufdfa" * 60, "W" * 60, "\U0001f3b2", "\u202e", "\u200d", "1", "-1", "true", "-gold"]
ODDITIES = [None, True, False, 1.0, 2.5, 1e308, float("nan"), [], {}, [[]], [{}], [0, 0], {"": 0}]
SIGNS = [*"[]{}\"'=,.#\\\n\r\t :;()-%\0", '"""', "'''", "[[", "]]", '\\"', "//", "/*", "*/", "= ["]
SIGNS += ["\u201c", "\ufeff", "\u2028", "\\ud800", "\\u0000", "1979-05-27", "07:32:00", "inf", "0x"]
SIGNS += ["a ", "1 ", "a=1\n", "[a]\n", "[[a]]\n", "\u00e9", "1e999", "True", "1-", "a.", "\n\n"]
TIMES = [2, 3, 10, 33, 65, 200, 1000, 10_000, 100_000]


def spoilt_bytes(rng, data, largest):
    """Return the bytes with one cut, insertion, long repetition or change of encoding."""
    ends = [found.start() for found in re.finditer(rb"\b|$", data[:20_000], re.MULTILINE)]
    at = rng.choice(ends) if rng.random() < 0.7 else rng.randint(0, len(data))
    sign, luck = rng.choice(SIGNS).encode(), rng.random()
    if luck < 0.25:
        return data[:at] + data[at + rng.choice([1, 1, 2, 5, 40, len(data)]) :]
    if luck < 0.75:
        return data[:at] + sign + data[at + rng.randint(0, 2) :]
    if luck < 0.83:
        return data[:at] + rng.randbytes(rng.randint(1, 4)) + data[at:]
    if luck < 0.87:
        return data.decode(errors="replace").encode(rng.choice(["utf-16", "utf-16-be", "utf-32"]))
    piece = rng.choice([sign, sign + rng.choice(SIGNS).encode(), data[at:][: rng.randint(1, 40)]])
    times = min(rng.choice(TIMES), max(0, largest - len(data)) // max(1, len(piece)))
    return data[:at] + piece * times + data[at:]


class Spoiler:
    """Spoils files of one kind, borrowing keys and values from all of its seeds."""

    def __init__(self, seeds, language, largest):
        self._load, self._dump = LANGUAGES[language]
        self._largest = largest
        self._values = defaultdict(list)  # by their key
        self._siblings = defaultdict(list)  # keys with their values, by a key that is beside them
        self._words = set()
        for seed in seeds:
            for part, key in _places(self._load(seed.decode())):
                if isinstance(key, str):
                    self._values[key].append(part[key])
                    self._siblings[next(iter(part))].append((key, part[key]))
                    self._words.add(key)
                if isinstance(part[key], str) and len(part[key]) < 20:
                    self._words.add(part[key])
        self._words, self._keys = sorted(self._words), sorted(self._values)

    def __call__(self, rng, file):
        if rng.random() < 0.75:
            try:
                data = self._load(file.decode())
                for _ in range(rng.choice([1, 1, 1, 2, 3])):
                    self._spoil(rng, data)
                if rng.random() < 0.1:
                    self._multiply(rng, *rng.choice(_places(data)))
                file = self._dump(data).encode(errors="replace")
            except (ValueError, RecursionError, IndexError):  # it is past reading as data
                pass
            else:
                if rng.random() < 0.9 and len(file) <= self._largest:
                    return file
        return spoilt_bytes(rng, file[: self._largest], self._largest)

    def _spoil(self, rng, data):
        places = _places(data)
        in_tables = [place for place in places if isinstance(place[1], str)]
        part, key = rng.choice(places if rng.random() < 0.5 else in_tables[:300])
        luck = rng.random()
        if luck < 0.1:
            del part[key]
        elif luck < 0.6 or isinstance(part, list):
            part[key] = copy.deepcopy(self._value(rng, data, key, part[key]))
        elif luck < 0.66:
            part[self._word(rng, data)] = part.pop(key)
        elif luck < 0.7:
            _rename(data, key, rng.choice(WORDS))
        else:
            other = rng.choice(self._keys)
            pairs = self._siblings.get(key) or [(other, rng.choice(self._values[other]))]
            part.update([copy.deepcopy(rng.choice(pairs))])

    def _multiply(self, rng, part, key):
        times = min(rng.choice(TIMES), self._largest // (len(repr(part[key])) + len(str(key)) + 12))
        if isinstance(part, list):
            part[key:key] = [part[key]] * times
        else:
            part.update({f"{key}{number}": part[key] for number in range(times)})

    def _value(self, rng, data, key, old):
        luck = rng.random()
        if luck < 0.3 and key in self._values:
            return rng.choice(self._values[key])
        if luck < 0.8 and isinstance(old, bool):
            return not old
        if luck < 0.7 and isinstance(old, int):
            return rng.choice([old + 1, old - 1, -old, rng.choice(NUMBERS)])
        if luck < 0.55 and isinstance(old, str):
            return self._word(rng, data)
        if luck < 0.85 and isinstance(old, str | int):
            return arithmetic.invent(rng, [self._word(rng, data) for _ in range(2)])
        return rng.choice([*ODDITIES, [old], {"a": old}, rng.choice(NUMBERS), rng.choice(WORDS)])

    def _word(self, rng, data):
        rules = data.get("rules", data) if isinstance(data, dict) else None
        counters = rules.get("counters") if isinstance(rules, dict) else None
        own = list(counters) if isinstance(counters, dict) and counters else self._words
        return rng.choice(rng.choice([own, own, self._words, WORDS]))


def _places(data):
    """Return each table or list that the data holds, once with each of its first keys."""
    places, parts = [], [data]
    for part in parts:
        keys = part if isinstance(part, dict) else range(len(part)) if type(part) is list else ()
        for key in list(keys)[:200]:
            places.append((part, key))
            parts.append(part[key])
        if len(places) > 5000:
            break
    return places


def _rename(data, old, new):
    """Change an id wherever it stands, so that the file still holds together."""
    for part, key in _places(data):
        if key == old and old in part:
            part[new] = part.pop(old)
        elif (isinstance(part, list) or key in part) and part[key] == old:
            part[key] = new


def as_toml(data):
    """Write a heading for each table at the top or just under it, and all else on one line."""
    tables = {key: value for key, value in data.items() if isinstance(value, dict)}
    lines = [_pair(key, value) for key, value in data.items() if key not in tables]
    for name, table in tables.items():
        inner = {key: value for key, value in table.items() if isinstance(value, dict)}
        lines.append(f"[{_key(name)}]")
        lines += [_pair(key, value) for key, value in table.items() if key not in inner]
        for key, part in inner.items():
            lines += [f"[{_key(name)}.{_key(key)}]", *map(_pair, part, part.values())]
    return "\n".join(lines)


def _key(key):
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _inline(key)


def _pair(key, value):
    return f"{_key(key)} = {_inline(value)}"


def _inline(value):
    if isinstance(value, dict):
        return f"{{ {', '.join(map(_pair, value, value.values()))} }}"
    if isinstance(value, list):
        between = ",\n" if value and isinstance(value[0], dict) else ", "
        return f"[{between.join(map(_inline, value))}]"
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    return "1979-05-27" if value is None else str(value)


LANGUAGES = {
    "TOML": (tomllib.loads, as_toml),
    "JSON": (json.loads, lambda data: json.dumps(data, default=str)),
}
