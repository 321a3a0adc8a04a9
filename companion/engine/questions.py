"""What a game asks: questions, the values that can be corrected, and sheets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import overload

from msgspec import Struct

from companion.engine.entries import Answer, Answered, Value
from companion.errors import IllegalError
from companion.text.ids import find, quote
from companion.text.messages import Message, joined, msg

Answers = Mapping[str, Answer]  # by ask

TABLE = "table"


class Option(Struct, frozen=True):
    """One legal answer, with how to show it."""

    value: Value
    label: str
    note: str = ""
    warning: bool = False  # legal, but it will hurt
    bearing: int | None = None  # degrees clockwise from straight ahead, as the seat sees it
    aside: bool = False  # listed after the others, outside their order
    secret: bool = False  # that it is on offer at all is the seat's secret
    announced: bool = False  # public at once, though the question is private
    likely: bool = False  # worth a quick key, or the top of the list
    detail: Struct | None = None  # more about it, for the game's own face on a roomy screen


class Numbers(Sequence[Option]):
    """An option for each number of a range. None is made until wanted, as there may be millions."""

    def __init__(self, values: range) -> None:
        self.values = values

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> "Numbers": ...
    def __getitem__(self, index: int | slice) -> "Option | Numbers":
        if isinstance(index, slice):
            return Numbers(self.values[index])
        return _number(self.values[index])

    def __iter__(self) -> Iterator[Option]:
        return map(_number, self.values)

    def __len__(self) -> int:
        return len(self.values)

    def __contains__(self, option: object) -> bool:
        return isinstance(option, Option) and option_for(self, option.value) == option

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Numbers) and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.values)

    def __repr__(self) -> str:
        return f"Numbers({self.values})"


def _number(number: int) -> Option:
    return Option(number, str(number))


def option_for(options: Sequence[Option], value: Value) -> Option | None:
    """Return the option with exactly that value, if there is one."""
    if isinstance(options, Numbers):
        return _number(value) if isinstance(value, int) and value in options.values else None
    return next((option for option in options if option.value == value), None)


def outline(options: Sequence[Option]) -> Sequence[Option]:
    """Return the options, but of a range only its two ends, which say all that there is to say."""
    return (options[0], options[-1]) if isinstance(options, Numbers) else options


class SheetLine(Struct, frozen=True):
    """One question on a sheet."""

    ask: str
    label: str
    options: tuple[Option, ...]  # the likely ones are marked
    value: Answer | None  # as it was answered, or else as it is proposed
    prompt: str = ""
    hint: str = ""
    short: str = ""  # heads its column on a small screen

    @property
    def chosen(self) -> Option | None:
        return next((option for option in self.options if option.value == self.value), None)


class Sheet(Struct, frozen=True):
    """A seat's set-up questions as one form, which is filled in and then handed in."""

    seat: str
    heading: SheetLine  # whom the seat plays, which decides what the other lines begin as
    lines: tuple[SheetLine, ...] = ()  # none until the heading has a value
    tacit: tuple[tuple[str, Answer], ...] = ()  # asks that it always answers, unseen
    sequels: tuple[SheetLine, ...] = ()  # asked on their own afterwards, and listed once answered
    is_in: bool = False  # it has been handed in

    @property
    def title(self) -> str:
        return self.heading.chosen.label if self.heading.chosen else ""

    @property
    def all_lines(self) -> tuple[SheetLine, ...]:
        return self.heading, *self.lines, *self.sequels

    @property
    def answers(self) -> dict[str, Answer]:
        return {line.ask: line.value for line in self.all_lines if line.value is not None}

    @property
    def is_wanted(self) -> bool:
        """Say whether our screens show it in place of the seat's open question."""
        return bool(self.lines) and not self.is_in


class Shortcut(Struct, frozen=True):
    """One more option on our own screens, which stands for several answers."""

    option: Option
    entries: tuple[Answered, ...]


class Question(Struct, frozen=True):
    """What a seat is being asked, with every legal answer."""

    seat: str
    ask: str
    prompt: str
    options: Sequence[Option]
    suggested: Answer | None = None
    private: bool = False
    anonymous: bool = False  # the answer is counted, but never told, not even after the reveal
    voters: tuple[str, ...] = ()  # of an anonymous one: all whose answers will be counted
    reveals: bool = False  # whatever the answer, it will be public at once
    die: int | None = None  # the companion rolls this one; a number always gives the same roll
    rematch: bool = False  # a rematch keeps the answer
    spells_out: bool = False  # after a round's reveal, it says what the seat's choice in it was
    repeats: bool = False  # asked again as soon as it is answered
    formality: bool = (
        False  # its one answer only says that the player is done, and is not worth quoting
    )
    topic: str = ""  # what players call the answer, if not by its ask: "Gandalf's ..."
    stake: int | None = None  # a number that gives the answer its meaning, as a push's length does
    among: tuple[Option, ...] = ()  # all that seats share out, of which `options` is what is left
    shortcut: Shortcut | None = None
    contingent: bool = False  # earlier play decides what it offers, or when its answer is shown
    veiled: int = 0  # where a secret decides its options: the most that others think it may have

    @property
    def noun(self) -> str:
        """Return what players call the answer."""
        return self.topic or spelt_out(self.ask)


class Correctable(Struct, frozen=True):
    """A value of the state that the host may set."""

    path: str
    owner: str
    label: str
    value: Value
    options: Sequence[Option]
    seat: str = TABLE  # whose it is
    wanted: str = ""  # what may be given, where the options are too odd to list
    doubt: str = ""  # why the value looks wrong, now that another has been corrected
    remedy: Option | None = None  # the value that would settle that doubt
    called: str = ""  # what players call setting it, where that is part of play and mends no slip
    audience: tuple[str, ...] = ()  # if it is secret, the only seats that may see it or set it


def spelt_out(id_: str) -> str:
    """Return the words of an id that has no label of its own, as a message."""
    return unmarked(id_.replace("_", " "))


def unmarked(template: str) -> str:
    """Return a message for words that are declared where no message can stand, as in a type."""
    return template if "{" in template else Message("plain", template, {})


def numbers(low: int, high: int) -> tuple[Option, ...]:
    """Return an option for each number from `low` to `high`, both included."""
    return tuple(Numbers(range(low, high + 1)))


NO_YES = (Option("no", msg("No")), Option("yes", msg("Yes")))
COUNTS = numbers(0, 99)


def choose(options: Sequence[Option], value: Value, what: str, wanted: str = "") -> Option:
    """Return the option with that value, however it is typed, or refuse and say what is legal."""
    exact = option_for(options, value)
    if exact:
        return exact
    by_value = {option.value: option for option in outline(options)}
    if isinstance(value, str):
        # Ids match without their hyphens, but "-1" is not "1".
        signed = value.strip().startswith("-")
        words = [each for each in by_value if isinstance(each, str)]
        value = find(value, [each for each in words if each.startswith("-") == signed]) or value
    if value in by_value:
        return by_value[value]
    remedy = wanted or _listed(list(by_value))
    raise IllegalError(
        msg(
            "{value} is not legal for {what}; use {legal}.",
            value=quote(value),
            what=what,
            legal=remedy,
        )
    )


def _listed(values: list[Value]) -> str:
    numbers = [value for value in values if isinstance(value, int)]
    span = (
        [msg("a number from {low} to {high}", low=min(numbers), high=max(numbers))]
        if numbers
        else []
    )
    return joined(", ", span + [str(value) for value in values if not isinstance(value, int)])


class Draw(Struct, frozen=True):
    """An outcome that chance owes a seat. The companion draws evenly among the `cards`."""

    seat: str
    deck: str
    noun: str  # what players call the outcome: "Ann's role"
    cards: tuple[Option, ...]  # one that is listed twice is twice as likely
    copies: tuple[int, ...] = ()  # of each of those, where there may be too many to list
    may_be_named: bool = False  # a group that draws real tiles may say which came up
    gone: tuple[str, ...] = ()  # the cards that have run out
