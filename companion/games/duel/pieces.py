"""The Duel's real pieces: the two models."""

from collections.abc import Iterator
from functools import partial

from companion.engine.entries import Value
from companion.engine.orders import Instruction, Piece
from companion.engine.questions import TABLE
from companion.games.duel import board
from companion.games.duel.board import Hex
from companion.games.duel.rules import COMPASS, GANDALF, NAMES, SARUMAN
from companion.games.duel.state import Duel, Strike
from companion.text.messages import msg, plural

WAYS = {
    "n": msg("north"),
    "ne": msg("north-east"),
    "se": msg("south-east"),
    "s": msg("south"),
    "sw": msg("south-west"),
    "nw": msg("north-west"),
}


def pieces(duel: Duel) -> Iterator[Piece]:
    """Yield each wizard's model, if the board is tracked."""
    for wizard, hex_ in duel.hexes.items():
        yield Piece(
            f"wizards.{wizard}.hex",
            wizard,
            hex_,
            partial(_move_model, NAMES[wizard], hex_),
            _put_model(NAMES[wizard], hex_),
            ends=_from_hex,
            in_state=True,
            model=True,
        )


def _put_model(name: str, hex_: Hex) -> str:
    return msg("Put {who} on hex {q},{r}", who=name, q=hex_[0], r=hex_[1])


def _from_hex(start: Value) -> str:
    assert isinstance(start, tuple)
    return msg("From {q},{r}", q=start[0], r=start[1])


def _move_model(name: str, end: Hex, start: Value) -> str:
    assert isinstance(start, tuple)
    line = board.line((start[0], start[1]), end)
    if not line:
        return _put_model(name, end)
    way, length = COMPASS[line[0]], line[1]
    return msg("Move {who} {n} {way}, to {q},{r}", who=name, n=length, way=way, q=end[0], r=end[1])


def starting_places(duel: Duel) -> Instruction:
    """Return the instruction to set both models out on the group's own board."""
    start = duel.rules.start
    text = msg(
        "Put {one} {here} of the Palantír, and {other} {there} of it",
        one=NAMES[SARUMAN],
        here=_place(start.saruman),
        other=NAMES[GANDALF],
        there=_place(start.gandalf),
    )
    return Instruction(TABLE, "starting places", text)


def _place(hex_: Hex) -> str:
    """Say where a wizard starts, in straight lines, since that board's hexes have no numbers."""
    straight = board.line(board.STAND, hex_)
    if straight:
        return _stretch(*straight)
    for corner in sorted(board.hexes(board.distance(hex_)), key=board.distance):
        first, second = board.line(board.STAND, corner), board.line(corner, hex_)
        if first and second and first[1] + second[1] == board.distance(hex_):
            return msg("{first} then {second}", first=_stretch(*first), second=_stretch(*second))
    raise AssertionError("Two straight lines lead to any hex.")


def _stretch(step: str, length: int) -> str:
    return plural("{n} hex {way}", "{n} hexes {way}", length, way=WAYS[step])


def push(duel: Duel, strike: Strike) -> Instruction:
    """Return the instruction for a push on the group's own board, whose hexes are unknown."""
    name, length = NAMES[strike.target], strike.push
    return Instruction(
        strike.attacker,
        f"the push of {strike.target} in turn {duel.turn}",
        plural("Push {who} {n} hex", "Push {who} {n} hexes", length, who=name),
        msg("Bring {who} back from the push of {length}", who=name, length=length),
        by=length,
        model=True,
        more=msg("Push {who} {n} more: {length} in all", who=name, n=0, length=length),
        fewer=msg("Bring {who} {n} back: a push of {length} in all", who=name, n=0, length=length),
    )
