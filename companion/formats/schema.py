"""Checking plain data against a type, forgiving what a typist may vary and naming the rest.

msgspec does the converting. This walk comes first, because msgspec can neither match an id
loosely nor word a complaint for a player. A type says more in its `Meta(extra=...)`:

    one_of    the ids that a string may be
    id        the string is made into an id, whatever it is
    lines     the string is a whole file, and stays as it is
    spelt     the key beside such an id that keeps any accents or capitals that it was typed with
"""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from companion.errors import MalformedError
from companion.text import ids
from companion.text.messages import joined, msg, plural

T = TypeVar("T")
Place = tuple[str | int, ...]  # keys, and positions in lists

shape_of = cache(inspect.type_info)

# Persian and emoji are written with these, though they have no shape of their own.
_JOINERS = {*"\u200c\u200d", *map(chr, range(0xE0020, 0xE0080))}
_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")


class MistakeError(MalformedError):
    """A file has a mistake at some place, which `lines.line_of` can turn into a line."""

    def __init__(self, message: str, place: Place = ()) -> None:
        super().__init__(message)
        self.place = place


class UnfitError(MistakeError):
    """One value does not fit its type, so a form can show the complaint beside its field.

    The `problem` ("must be one line") and the `remedy` are the parts of the sentence that follow
    the value's name. An unknown id or key has neither.
    """

    def __init__(
        self,
        message: str,
        place: Place,
        value: object = None,
        problem: str = "",
        remedy: str = "",
        is_missing: bool = False,
    ) -> None:
        super().__init__(message, place)
        self.value, self.problem, self.remedy, self.is_missing = value, problem, remedy, is_missing

    @property
    def fault(self) -> str:
        """Return the sentence without the value's name, for a form to put its own label before."""
        return self.problem and _fault(self.problem, self.remedy)

    def with_example(self, example: str) -> str:
        """Return the sentence with an example of what to write, unless it has a better remedy."""
        said = {"name": _name(self.place), "problem": self.problem, "example": example}
        if self.is_missing:
            return msg("{name} {problem}; add it, like this: {example}", **said)
        if self.problem and not self.remedy:
            return msg("{name} {problem}; write it like this: {example}", **said)
        return self.message


def convert(data: object, type_: type[T], path: str = "") -> T:
    """Return plain data as that type. Complaints name its keys as being under `path`."""
    try:
        return msgspec.convert(tidy(data, type_, path), type_)
    except msgspec.ValidationError as error:
        raise MalformedError(str(error).partition(" - at `")[0]) from None


def tidy(data: object, type_: type, path: str = "") -> Any:
    """Check the data, and return it with every key and id in its proper spelling."""
    return _tidy(data, shape_of(type_), (path,) if path else ())


def fields_of(type_: type) -> tuple[inspect.Field, ...]:
    shape = shape_of(type_)
    assert isinstance(shape, inspect.StructType)
    return shape.fields


def extra(shape: inspect.Type, key: str) -> Any:
    """Return what a type's `Meta(extra=...)` has under that key, or None."""
    return (shape.extra or {}).get(key) if isinstance(shape, inspect.Metadata) else None


def _tidy(data: object, shape: inspect.Type, at: Place) -> Any:
    match shape, data:
        case inspect.AnyType(), _:
            return data
        case inspect.Metadata(extra={"one_of": choices}), str():
            return _known(data, choices, msg("known in {name}", name=_name(at)), at)
        case inspect.Metadata(extra={"id": True}), str(text):
            return _tidy(_as_id(text), shape.type, at)
        case inspect.Metadata(extra={"lines": True}), str():
            return data
        case inspect.Metadata(), _:
            return _tidy(data, shape.type, at)
        case inspect.UnionType(), _:
            return _any_of(data, shape, at)
        case inspect.StructType(), dict():
            return _struct(data, shape, at)
        case inspect.DictType(), dict():
            keys = _distinct([_tidy(key, shape.key_type, at) for key in data], at)
            items = zip(keys, data.values(), strict=True)
            return {key: _tidy(item, shape.value_type, (*at, key)) for key, item in items}
        case inspect.VarTupleType(), list() | tuple() if _fits(len(data), shape):
            return _items(data, [shape.item_type] * len(data), at)
        case inspect.TupleType(), list() | tuple() if len(data) == len(shape.item_types):
            return _items(data, shape.item_types, at)
        case inspect.LiteralType(), str():
            return _known(
                data, map(str, shape.values), msg("a setting of {name}", name=_name(at)), at
            )
        case inspect.LiteralType(), int() if type(data) is int and data in shape.values:
            return data
        case inspect.IntType(), int() if type(data) is int and _between(data, shape.ge, shape.le):
            return data
        case inspect.StrType(), str():
            return _line(data, shape, at)
        case (inspect.BoolType(), bool()) | (inspect.NoneType(), None):
            return data
    raise _not_as_wanted(data, shape, at)


def _items(data: Iterable[object], shapes: Iterable[inspect.Type], at: Place) -> list[Any]:
    pairs = enumerate(zip(data, shapes, strict=True))
    return [_tidy(item, shape, (*at, index)) for index, (item, shape) in pairs]


def _line(typed: str, shape: inspect.StrType, at: Place) -> str:
    """Return the text trimmed, if it is one visible line of a length that the type allows."""
    text = unicodedata.normalize("NFC", typed.strip())
    if "\n" in text:
        raise _unfit(at, typed, msg("must be one line"), msg("take out the line break"))
    for letter in () if text.isprintable() else text:
        if unicodedata.category(letter) in _UNSEEN and letter not in _JOINERS:
            problem = msg("has an unseen character, {code}", code=f"U+{ord(letter):04X}")
            raise _unfit(at, typed, problem, msg("retype it"))
    if not _fits(len(text), shape):
        raise _not_as_wanted(typed, shape, at)
    return text


def _any_of(data: object, shape: inspect.UnionType, at: Place) -> Any:
    """Return the data tidied as the first type of a union that it fits."""
    shapes = [option for option in shape.types if data is None or option != inspect.NoneType()]
    complaints = []
    for option in shapes:
        try:
            return _tidy(data, option, at)
        except UnfitError as error:
            complaints.append(error)
    # If only one reading got as far as looking inside, that is the one which was meant.
    inside = [error for error in complaints if error.value is not data or len(shapes) == 1]
    raise inside[0] if len(inside) == 1 else _not_as_wanted(data, shape, at)


def _struct(data: dict[str, object], shape: inspect.StructType, at: Place) -> dict[str, object]:
    fields = {field.encode_name: field for field in shape.fields}
    what = msg("a key of {name}", name=_name(at)) if at else msg("a key")
    keys = _distinct([_known(key, fields, what, (*at, key)) for key in data], at)
    typed = dict(zip(keys, data.values(), strict=True))
    for key, field in fields.items():
        if field.required and key not in typed:
            raise _unfit((*at, key), None, msg("is missing"), msg("add it"), is_missing=True)
        spelt = extra(field.type, "spelt")
        if spelt and _loses_its_spelling(typed.get(key)):
            typed.setdefault(spelt, typed[key])
    return {key: _tidy(item, fields[key].type, (*at, key)) for key, item in typed.items()}


def _known(text: object, choices: Iterable[str], what: str, at: Place) -> str:
    try:
        return ids.known(text, choices, what)
    except MalformedError as error:
        raise UnfitError(error.message, at, text) from None


def _distinct(keys: list[str], at: Place) -> list[str]:
    seen = set()
    for key in keys:
        if key in seen:
            raise _unfit((*at, key), None, msg("is given twice"), msg("remove one"))
        seen.add(key)
    return keys


def _as_id(text: str) -> str:
    return "-".join(map(ids.fold, text.replace("_", " ").replace("-", " ").split()))


def _loses_its_spelling(typed: object) -> bool:
    """Say whether a name differs from its id in more than spaces and a first capital."""
    if not isinstance(typed, str) or (typed.isascii() and "_" in typed):
        return False
    id_, name = _as_id(typed), " ".join(typed.split())
    return name[:1].lower() + name[1:] not in (id_, id_.replace("-", " "))


def _fits(length: int, shape: inspect.StrType | inspect.VarTupleType) -> bool:
    return _between(length, shape.min_length, shape.max_length)


def _between(number: int, low: int | None, high: int | None) -> bool:
    return (low is None or number >= low) and (high is None or number <= high)


def _unfit(
    at: Place, value: object, problem: str, remedy: str, is_missing: bool = False
) -> UnfitError:
    message = msg("{name} {fault}", name=_name(at), fault=_fault(problem, remedy))
    return UnfitError(message, at, value, problem, remedy, is_missing)


def _fault(problem: str, remedy: str) -> str:
    if remedy:
        return msg("{problem}; {remedy}.", problem=problem, remedy=remedy)
    return msg("{problem}.", problem=problem)


def _not_as_wanted(data: object, shape: inspect.Type, at: Place) -> UnfitError:
    remedy = msg("remove the quotes") if _fits_unquoted(data, shape) else ""
    if isinstance(data, float) and data.is_integer() and _fits_unquoted(f"{data:.0f}", shape):
        remedy = msg("type {number}", number=f"{data:.0f}")
    problem = msg("must be {wanted}, not {given}", wanted=_wanted(shape), given=_shown(data))
    return _unfit(at, data, problem, remedy)


def _shown(data: object) -> str:
    """Describe a value in the file's words rather than Python's."""
    match data:
        case bool() | None:
            return msgspec.json.encode(data).decode()
        case list() | tuple():
            return msg("a list of {length}", length=len(data))
        case dict():
            return msg("a set of keys and values")
    return ids.quote(data)


def _fits_unquoted(data: object, shape: inspect.Type) -> bool:
    if not isinstance(data, str):
        return False
    try:
        unquoted = msgspec.json.decode(data, type=int | bool)
        _tidy(unquoted, shape, ())
    except (msgspec.DecodeError, UnicodeError, MalformedError):
        return False
    return True


def _wanted(shape: inspect.Type) -> str:
    """Describe the values that a type allows."""
    match shape:
        case inspect.Metadata():
            return _wanted(shape.type)
        case inspect.UnionType():
            options = [option for option in shape.types if option != inspect.NoneType()]
            return joined(msg(" or "), map(_wanted, options))
        case inspect.LiteralType():
            return joined(msg(" or "), map(repr, shape.values))
        case inspect.IntType(ge=int(low), le=int(high)):
            return msg("a whole number from {low} to {high}", low=low, high=high)
        case inspect.IntType():
            return msg("a whole number")
        case inspect.StrType(max_length=int(most)):
            return plural(
                "text of {least} to {n} character",
                "text of {least} to {n} characters",
                most,
                least=shape.min_length or 0,
            )
        case inspect.StrType():
            return msg("one line of text")
        case inspect.BoolType():
            return msg("true or false")
        case inspect.VarTupleType(max_length=int(most)) if shape.min_length == most:
            return msg("a list of {length}", length=most)
        case inspect.VarTupleType(max_length=int(most)):
            return msg("a list of {least} to {most}", least=shape.min_length or 0, most=most)
        case inspect.VarTupleType():
            return msg("a list")
        case inspect.TupleType():
            return msg("a list of {length}", length=len(shape.item_types))
        case _:
            return msg("a set of keys and values")


def _name(at: Place) -> str:
    """Name a place in words, such as: 'word' in item 2 of 'duel.attacks'."""
    for depth in reversed(range(len(at))):
        index, inside = at[depth], at[depth + 1 :]
        if isinstance(index, int):
            item = msg("item {number} of {list}", number=index + 1, list=_name(at[:depth]))
            return msg("{key} in {item}", key=_name(inside), item=item) if inside else item
    return ids.quote(".".join(map(str, at))) if at else msg("the whole")
