"""Text as data: a template and its values, made into a sentence only as it is shown.

    >>> ann = seat_name("p1", "Player 1", numbered=True)
    >>> line = plural("{who} draws {n} card.", "{who} draws {n} cards.", 2, who=ann)
    >>> Reader({"p1": "Ann"}).say(line)
    'Ann draws 2 cards.'

A `Message` is a `str` that reads as its English with nobody named, so it can be compared, logged
and printed. Joining, slicing or formatting it gives a plain `str`, which can be neither translated
nor renamed: build on one with the functions here instead. A plain `str` is somebody's own words.
"""

import gettext
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from companion.text.lazy import Lazy

LOCALES = Path(__file__).with_name("locale")

# A backup brings templates of its own, so a place takes only a name and a way to write a number.
_PLACE_OR_BRACE = re.compile(r"\{(\w+)(?::(?:[+,]|02))?\}|[{}]")

_CAPITAL_NOUNS = ("de",)  # languages in which a first letter cannot safely be made small

T = TypeVar("T")
Part = str | int


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Return the catalogue of a language. Without one, it gives every template as it stands."""
    if not language:
        return gettext.NullTranslations()
    return gettext.translation("companion", LOCALES, [language], fallback=True)


def filled(template: str, values: Mapping[str, object]) -> str:
    """Return the template with a value in each of its places."""
    return _as_a_format(template).format_map(values)


@lru_cache(maxsize=512)
def _as_a_format(template: str) -> str:
    """Return a template for `str.format`, in which any brace that is not a place's is plain."""
    return _PLACE_OR_BRACE.sub(lambda found: found[0] if found[1] else found[0] * 2, template)


class Message(str):
    """Words that are still data. `parts` is the name of a `Reader` form, and its arguments."""

    __slots__ = ("parts",)
    parts: tuple[Any, ...]

    def __new__(cls, *parts: Any) -> "Message":
        return _message(ENGLISH.compose(parts), parts)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.parts


def _message(english: str, parts: tuple[Any, ...]) -> Message:
    message = str.__new__(Message, english)
    message.parts = parts
    return message


# The type of a stored field. Any `str` may be put in one, and it is read back as a `Message`.
if TYPE_CHECKING:
    Words = str
else:
    Words = Message


def msg(template: str, /, **values: Part) -> str:
    """Return a message. Its template is a literal, and a whole sentence or label where possible."""
    # An answer makes dozens, and its values already read as English, so this needs no `Reader`.
    return _message(filled(template, values), ("plain", template, values))


def plural(one: str, many: str, n: int, /, **values: Part) -> str:
    """Return a message whose template depends on a number, which it may show as `{n}`."""
    return Message("counted", one, many, n, values)


def sense(context: str, template: str, /, **values: Part) -> str:
    """Return a message whose English has several meanings. The context tells translators which."""
    return Message("meant", context, template, values)


def seat_name(seat: str, side: str, numbered: bool = False) -> str:
    """Return a reference to a seat. If its side is only `numbered`, its player's name is shown."""
    return Message("seat", seat, side, numbered)


def joined(separator: str, texts: Iterable[Part]) -> str:
    """Return the texts one after another, as `str.join` would, but still as data."""
    return Message("joined", separator, *texts)


def capitalised(text: str) -> str:
    """Return the text with a capital first letter."""
    return Message("capitalised", text)


def lowered(text: str) -> str:
    """Return the text with a small first letter, to go on from other words."""
    return Message("lowered", text)


def initials(name: str) -> str:
    """Return enough of a name to tell it from the others at one table."""
    return Message("initials", name)


class Reader:
    """Makes messages into sentences, in one language and with the players' names by seat."""

    def __init__(self, names: Mapping[str, str] | None = None, language: str = "") -> None:
        self.names, self.language = names or {}, language
        self._is_plain = not (names or language)

    def say(self, text: Part) -> str:
        """Return the finished words."""
        if self._is_plain or not isinstance(text, Message):
            return str(text)
        return self.compose(text.parts)

    def read(self, value: T) -> T:
        """Return the value with every message in it said, however deep that lies."""
        return value if self._is_plain else self._read(value)

    def compose(self, parts: tuple[Any, ...]) -> str:
        """Return the words for a message's parts."""
        return getattr(self, f"_form_{parts[0]}")(*parts[1:])  # type: ignore[no-any-return]

    def _read(self, value: Any) -> Any:
        if isinstance(value, Message):
            return self.say(value)
        if isinstance(value, Lazy):
            return value.mapped(self._read)
        if isinstance(value, Struct):
            fields = zip(value.__struct_fields__, map(self._read, astuple(value)), strict=True)
            return type(value)(**dict(fields))
        if isinstance(value, dict):
            return {self._read(key): self._read(each) for key, each in value.items()}
        if isinstance(value, tuple | list):
            return getattr(value, "_make", type(value))(map(self._read, value))
        return value

    def _filled(self, template: str, values: Mapping[str, Part]) -> str:
        said = {key: self.say(v) if isinstance(v, str) else v for key, v in values.items()}
        return filled(template, said)

    def _form_plain(self, template: str, values: Mapping[str, Part]) -> str:
        return self._filled(translations(self.language).gettext(template), values)

    def _form_counted(self, one: str, many: str, n: int, values: Mapping[str, Part]) -> str:
        template = translations(self.language).ngettext(one, many, abs(n))
        return self._filled(template, {"n": n, **values})

    def _form_meant(self, context: str, template: str, values: Mapping[str, Part]) -> str:
        return self._filled(translations(self.language).pgettext(context, template), values)

    def _form_seat(self, seat: str, side: str, numbered: bool) -> str:
        return self.names[seat] if numbered and seat in self.names else self.say(side)

    def _form_joined(self, separator: str, *texts: Part) -> str:
        return self.say(separator).join(map(self.say, texts))

    def _form_capitalised(self, text: str) -> str:
        said = self.say(text)
        return said[:1].upper() + said[1:]

    def _form_lowered(self, text: str) -> str:
        said = self.say(text)
        return said if self.language in _CAPITAL_NOUNS else said[:1].lower() + said[1:]

    def _form_initials(self, name: str) -> str:
        """Shorten a name. Initials that two players share would tell less than their sides do."""
        said = self.say(name)
        alike = [each for each in self.names.values() if _shortened(each) == _shortened(said)]
        return _shortened(Reader(language=self.language).say(name) if alike[1:] else said)


def _shortened(name: str) -> str:
    if len(name) <= 4:
        return name
    number = name[len(name.rstrip("0123456789")) :]
    return name[0] + number[-2:] if number else name[:3]


ENGLISH = Reader()


def to_data(message: Message) -> object:
    """Return a message as JSON can hold it: a list, which starts with the name of its form."""
    return list(message.parts)


def from_data(data: object) -> Message:
    """Return the message that some stored data stands for. A string is words that are final."""
    if isinstance(data, str):
        return Message("joined", "", data)
    try:
        message = _revived(data)
    except (AttributeError, IndexError, KeyError, TypeError) as error:
        raise ValueError(f"not a message: {error}") from None
    if not isinstance(message, Message):
        raise ValueError("not a message")
    return message


def _revived(data: Any) -> Any:
    if isinstance(data, list):
        return Message(*map(_revived, data))
    return {key: _revived(each) for key, each in data.items()} if isinstance(data, dict) else data


def count(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its English noun, for the terminal, which is never translated."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
