"""What every game offers. Panels, phones and replays know this much and no more."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

TABLE = "table"

Answer = int | str
Value = int | str | tuple[int, int]


class Option(Struct, frozen=True):
    value: Value
    label: str
    note: str = ""
    warning: bool = False  # legal, but it will hurt
    bearing: int | None = None  # degrees clockwise from straight ahead, as the seat sees it
    aside: bool = False  # listed after the others, outside their order
    secret: bool = False  # that it is on offer at all is the seat's secret
    announced: bool = False  # public at once, though the question is private


class Question(Struct, frozen=True):
    seat: str
    ask: str
    prompt: str
    options: tuple[Option, ...]
    suggested: Answer | None = None
    private: bool = False
    reveals: bool = False  # whatever the answer, it will be public at once
    die: int | None = None  # the companion rolls this one; a number always gives the same roll
    rematch: bool = False  # a rematch keeps the answer
    repeats: bool = False  # asked again as soon as it is answered


class Sealed(Struct, frozen=True):
    """One of a seat's latest answers to this ask, which is still secret."""

    seat: str
    ask: str
    locked: bool = False
    needed: bool = False  # whoever takes over the seat must see it to play on


class Correctable(Struct, frozen=True):
    path: str
    owner: str
    label: str
    value: Value
    options: tuple[Option, ...]


class Scene(Struct, frozen=True, kw_only=True):
    """The part of the public state that is only for show, and is free to change."""

    names: dict[str, str]  # of every seat but the table
    verdict: str = ""
    result: int = 0  # goes up whenever there is something new to look at
    resolving: bool = False  # that result still has questions to ask
    todo: dict[str, tuple[str, ...]] = {}  # what each seat must do with the real pieces
    orders: dict[str, str] = {}
    why: dict[str, tuple[str, ...]] = {}


class Public(Struct, frozen=True, kw_only=True):
    """What everyone may know. No subclass has a field for a secret."""

    game: str
    winner: str | None
    scene: Scene


class State(Struct, frozen=True, kw_only=True):
    winner: str | None = None
    story: tuple[str, ...] = ()  # the lines told since the table last collected them


R = TypeVar("R", bound=Struct)
S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Game(Generic[R, S]):
    """`answer` and `correct` are only ever given a value from the options on offer."""

    id: str
    title: str
    rules: type[R]
    start: Callable[[R], S]
    questions: Callable[[S], tuple[Question, ...]]
    answer: Callable[[S, str, str, Answer], S]
    public: Callable[[S], Public]
    sealed: Callable[[S], tuple[Sealed, ...]]
    round: Callable[[S], Hashable | None]  # names the round while its choices are being made
    correctable: Callable[[S], tuple[Correctable, ...]]
    correct: Callable[[S, str, Value], S]
    differences: Callable[[S, S], tuple[str, ...]]  # how to turn one table into the other
    switches: tuple["Switch", ...] = ()


class Switch(Struct, frozen=True):
    """A house rule that can be flipped from a panel."""

    rule: str
    label: str
    settings: dict[str | bool, str]


def tell(state: S, *lines: str) -> S:
    return replace(state, story=state.story + lines)


def numbers(low: int, high: int) -> tuple[Option, ...]:
    return tuple(Option(number, str(number)) for number in range(low, high + 1))


def named(ids: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(id_, id_.replace("-", " ").capitalize()) for id_ in ids)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


NO_YES = named(("no", "yes"))
COUNTS = numbers(0, 99)
