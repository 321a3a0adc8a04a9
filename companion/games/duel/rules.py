"""The Duel's numbers, each of which is a house rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.formats.schema import MistakeError
from companion.games.duel import board
from companion.text.ids import fold
from companion.text.messages import msg, seat_name

GANDALF, SARUMAN = WIZARDS = ("gandalf", "saruman")
NAMES = {GANDALF: seat_name(GANDALF, "Gandalf"), SARUMAN: seat_name(SARUMAN, "Saruman")}
COMPASS = {
    "n": msg("N"),
    "ne": msg("NE"),
    "se": msg("SE"),
    "s": msg("S"),
    "sw": msg("SW"),
    "nw": msg("NW"),
}
USUAL_DEFENCES = {"no-push": msg("No push"), "no-crush": msg("No crush"), "both": msg("Both")}

Points = Annotated[int, Meta(ge=0, le=20)]
Word = Annotated[str, Meta(min_length=1, max_length=20)]
Place = tuple[Annotated[int, Meta(title="q")], Annotated[int, Meta(title="r")]]


def opponent(wizard: str) -> str:
    return SARUMAN if wizard == GANDALF else GANDALF


class Attack(Struct, frozen=True):
    push: Points
    crush: Points
    word: Word

    @property
    def id(self) -> str:
        return f"{self.push}/{self.crush}"


class Defence(Struct, frozen=True, omit_defaults=True):
    id: Annotated[
        Word, Meta(title="Name", extra={"id": True, "spelt": "label", "names": USUAL_DEFENCES})
    ]
    push: Points | Literal["all"]
    crush: Points | Literal["all"]
    label: Word | None = None

    @property
    def name(self) -> str:
        """Return what players call it. A house rule's defence is named in its author's words."""
        if self.label:
            return self.label[0].upper() + self.label[1:]
        return USUAL_DEFENCES.get(self.id) or self.id.replace("-", " ").capitalize()

    def against(self, attack: Attack) -> tuple[int, int]:
        """Return the Push and Crush that get through."""
        return _less(attack.push, self.push), _less(attack.crush, self.crush)


def _less(points: int, stopped: int | str) -> int:
    return max(0, points - stopped) if isinstance(stopped, int) else 0


class Start(Struct, frozen=True):
    gandalf: Place = (0, 2)
    saruman: Place = (0, -2)


_SPELLS = Meta(min_length=2, max_length=4)
Attacks = Annotated[tuple[Attack, ...], _SPELLS, Meta(description="Empty a row to drop it.")]
Defences = Annotated[tuple[Defence, ...], _SPELLS, Meta(description="The points that each stops.")]


class Rules(Struct, frozen=True):
    wounds: Annotated[int, Meta(ge=1, le=99, title="Wounds each")] = 16
    attacks: Attacks = (
        Attack(3, 0, "Ventara"),
        Attack(2, 1, "Turbinor"),
        Attack(1, 2, "Malleon"),
        Attack(0, 3, "Ossifrax"),
    )
    defences: Defences = (
        Defence("no-push", "all", 0),
        Defence("no-crush", 0, "all"),
        Defence("both", 1, 1),
    )
    radius: Annotated[int, Meta(ge=2, le=5, title="Board's radius")] = 3
    start: Annotated[Start, Meta(title="Starting hexes", description="As on the board.")] = Start()
    dice: Literal["auto", "real"] = "auto"

    def __post_init__(self) -> None:
        twin = _repeated([attack.id for attack in self.attacks])
        if twin:
            problem = msg("Two attacks have the same push and crush; make them differ.")
            raise MistakeError(problem, ("attacks", twin, "push"))
        twin = _repeated([fold(defence.id) for defence in self.defences])
        if twin:
            problem = msg("Two defences have the same name; rename one.")
            raise MistakeError(problem, ("defences", twin, "id"))
        for wizard in WIZARDS:
            if not board.is_floor(getattr(self.start, wizard), self.radius):
                problem = msg(
                    "{who} must start 1 to {radius} hexes from the stand; choose another hex.",
                    who=NAMES[wizard],
                    radius=self.radius,
                )
                raise MistakeError(problem, ("start", wizard, 0))
        if self.start.gandalf == self.start.saruman:
            problem = msg("Both wizards start on the same hex; move one.")
            raise MistakeError(problem, ("start", SARUMAN, 0))

    def attack(self, id_: str) -> Attack:
        return next(attack for attack in self.attacks if attack.id == id_)

    def defence(self, id_: str) -> Defence:
        return next(defence for defence in self.defences if defence.id == id_)


def _repeated(ids: list[str]) -> int | None:
    """Return the position of the first id that has come before."""
    return next((at for at, id_ in enumerate(ids) if id_ in ids[:at]), None)
