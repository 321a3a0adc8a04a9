"""The Duel's numbers, each of which is a house rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.games.duel import board
from companion.games.duel.board import Hex
from companion.games.ids import fold

GANDALF, SARUMAN = WIZARDS = ("gandalf", "saruman")
NAMES = {GANDALF: "Gandalf", SARUMAN: "Saruman"}

Points = Annotated[int, Meta(ge=0, le=20)]
Word = Annotated[str, Meta(min_length=1, max_length=20)]


def opponent(wizard: str) -> str:
    return SARUMAN if wizard == GANDALF else GANDALF


class Attack(Struct, frozen=True):
    push: Points
    crush: Points
    word: Word

    @property
    def id(self) -> str:
        return f"{self.push}/{self.crush}"


class Defence(Struct, frozen=True):
    id: Annotated[Word, Meta(extra={"id": True})]
    push: Points | Literal["all"]
    crush: Points | Literal["all"]

    @property
    def name(self) -> str:
        return self.id.replace("-", " ").capitalize()

    def against(self, attack: Attack) -> tuple[int, int]:
        """The Push and Crush that get through."""
        return _less(attack.push, self.push), _less(attack.crush, self.crush)


def _less(points: int, stopped: int | str) -> int:
    return max(0, points - stopped) if isinstance(stopped, int) else 0


class Start(Struct, frozen=True):
    gandalf: Hex = (0, 2)
    saruman: Hex = (0, -2)


class Rules(Struct, frozen=True):
    wounds: Annotated[int, Meta(ge=1, le=99)] = 16
    attacks: Annotated[tuple[Attack, ...], Meta(min_length=2, max_length=4)] = (
        Attack(3, 0, "Ventara"),
        Attack(2, 1, "Turbinor"),
        Attack(1, 2, "Malleon"),
        Attack(0, 3, "Ossifrax"),
    )
    defences: Annotated[tuple[Defence, ...], Meta(min_length=2, max_length=4)] = (
        Defence("no-push", "all", 0),
        Defence("no-crush", 0, "all"),
        Defence("both", 1, 1),
    )
    radius: Annotated[int, Meta(ge=2, le=5)] = 3
    start: Start = Start()
    dice: Literal["auto", "real"] = "auto"

    def __post_init__(self) -> None:
        if len({attack.id for attack in self.attacks}) < len(self.attacks):
            raise ValueError("Two attacks have the same push and crush; make them differ.")
        if len({fold(defence.id) for defence in self.defences}) < len(self.defences):
            raise ValueError("Two defences have the same id; rename one.")
        starts = {self.start.gandalf, self.start.saruman}
        if len(starts) < 2 or not all(board.is_floor(hex_, self.radius) for hex_ in starts):
            raise ValueError(
                f"'start' needs two different hexes, each 1 to {self.radius} from the stand."
            )

    def attack(self, id_: str) -> Attack:
        return next(attack for attack in self.attacks if attack.id == id_)

    def defence(self, id_: str) -> Defence:
        return next(defence for defence in self.defences if defence.id == id_)
