"""The Duel as everyone may see it."""

from collections.abc import Iterator

from msgspec import Struct

from companion.games.duel.board import Hex
from companion.games.duel.rules import NAMES, WIZARDS
from companion.games.duel.state import Duel, Strike
from companion.games.game import TABLE, Public, Scene, count


class Wizard(Struct, frozen=True):
    wounds_left: int
    hex: Hex | None


class DuelScene(Scene, frozen=True, kw_only=True):
    wounds: int
    radius: int
    rolls: dict[str, int]
    seer: str | None
    hint: str | None
    strikes: tuple[Strike, ...]


class PublicDuel(Public, frozen=True, kw_only=True):
    turn: int
    priority: str
    wizards: dict[str, Wizard]
    scene: DuelScene


def public(duel: Duel) -> PublicDuel:
    why = tuple(line for strike in duel.strikes for line in _explain(strike))
    scene = DuelScene(
        names=NAMES,
        verdict=f"{NAMES[duel.winner]} wins!" if duel.winner else "",
        result=duel.reveals,
        resolving=duel.step == "execute",
        todo={TABLE: tuple(_model_moves(duel))},
        why=dict.fromkeys((TABLE, *WIZARDS), why),
        wounds=duel.rules.wounds,
        radius=duel.rules.radius,
        rolls=duel.rolls,
        seer=duel.seer,
        hint=duel.hint,
        strikes=duel.strikes,
    )
    return PublicDuel(
        game="duel",
        winner=duel.winner,
        turn=duel.turn,
        priority=duel.priority,
        wizards={each: Wizard(duel.wounds_left[each], duel.hexes.get(each)) for each in WIZARDS},
        scene=scene,
    )


def _model_moves(duel: Duel) -> Iterator[str]:
    for strike in duel.strikes:
        if strike.step and strike.moved:
            yield f"Move {NAMES[strike.target]} {strike.moved} {strike.step.upper()}."


def _explain(strike: Strike) -> Iterator[str]:
    attack, defence, target = strike.attack, strike.defence, NAMES[strike.target]
    yield f"{NAMES[strike.attacker]}: {attack.word} {attack.id}."
    yield f"{defence.name} stops {defence.push}/{defence.crush}: {strike.push}/{strike.crush} left."
    if strike.stage == "waiting":
        yield "He has not struck."
    elif strike.slammed:
        yield f"Push {strike.push} is cut short, so all of it wounds."
    if strike.stage == "done":
        yield f"{target} takes {count(strike.wounds, 'wound')}."
