"""A toy game whose every answer moves the pieces in one known way."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.game import Catalogue, Game, Public, Scene, State
from companion.engine.orders import Instruction, Piece, already_moved
from companion.engine.questions import Option, Question

BOTH = ("p1", "p2")
GAIN = Instruction("p1", "pile", "Gain 2", "Return 2", 2)
PUSH = Instruction("p1", "door", "Push", "Pull")


class Deed(Struct, frozen=True):
    changes: dict[str, int | None] = {}  # None takes the piece away
    instructions: tuple[Instruction, ...] = ()
    asks: tuple[str, ...] = BOTH
    resolving: bool = False


DEEDS = {
    "wait": Deed(),
    "gain": Deed({"pile": 2}, (GAIN,)),
    "slip": Deed({"pile": 1}),
    "spend": Deed({"pile": -1}, (already_moved("p1", "pile", -1),)),
    "draw": Deed(
        {"pile": 1, "deck": -1},
        (
            Instruction("p1", "pile", "Draw 1", "Put 1 back", 1, source="deck"),
            already_moved("p1", "deck", -1),
        ),
    ),
    "walk": Deed({"pawn": 1}),
    "push": Deed({}, (PUSH,)),
    "shove": Deed({}, (replace(PUSH, model=True),)),
    "ring": Deed({}, (Instruction("table", "bell", "Ring"),)),
    "summon": Deed({}, (Instruction("table", "bell", "Ring"),), ("table", "p1")),
    "drop": Deed({"pile": None}),
    "reveal": Deed(asks=("p2",), resolving=True),
    "reveal-to-both": Deed(resolving=True),
    "gain-and-reveal": Deed({"pile": 2}, (GAIN,), ("p2",), resolving=True),
    "hand-over": Deed(asks=("p2",)),
}


class Rules(Struct, frozen=True):
    pass


class Piles(State, frozen=True):
    values: dict[str, int]
    last: Deed = DEEDS["wait"]


class PilesGame(Game):
    id, title, rules = "piles", "Piles", Rules

    def start(self, rules):
        return Piles({"pile": 5, "deck": 5, "pawn": 5})

    def questions(self, state):
        options = tuple(Option(name, name) for name in DEEDS)
        return tuple(Question(seat, "deed", "What now?", options) for seat in state.last.asks)

    def answer(self, state, seat, ask, given):
        deed, values = DEEDS[given], {}
        for path, value in state.values.items():
            if deed.changes.get(path, 0) is not None:
                values[path] = value + deed.changes.get(path, 0)
        return replace(state, values=values, last=deed, instructions=deed.instructions)

    def public(self, state):
        scene = Scene(names={"p1": "One", "p2": "Two"}, resolving=state.last.resolving)
        return Public(game=self.id, winner=None, scene=scene)

    def pieces(self, state):
        return [_piece(path, value) for path, value in state.values.items()]


def _piece(path, value):
    return Piece(
        path,
        "p1",
        value,
        lambda was: f"Move {value - was:+}",
        f"Set out the {path}",
        f"{path} {value}",
        usual=True,
        model=path == "pawn",
    )


PILES = Catalogue([PilesGame()])
