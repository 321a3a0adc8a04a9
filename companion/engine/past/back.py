"""Back: a player's own latest action, for as long as nobody else has built on it."""

from itertools import islice
from typing import NamedTuple

from companion.engine.actors import Holder, Person
from companion.engine.entries import Corrected, Drawn, Shown
from companion.engine.match import Match, Rework
from companion.engine.past.labels import ActionName, is_latest, of_move
from companion.engine.past.rewinding import action_of, is_reveal, without
from companion.engine.past.swaps import depends_on_a_secret
from companion.engine.play import Move, Play
from companion.engine.questions import TABLE
from companion.errors import IllegalError
from companion.text.messages import msg

FURTHEST_BACK = 40  # moves; looking further would make a long game's screens slower


class StepBack(NamedTuple):
    """What Back would take out, and the game that it would leave."""

    name: ActionName
    move: Move | None = None  # None where the action was the match's latest rework
    play: Play | None = None  # the game without that move


def open_secret(play: Play, seat: str) -> Move | None:
    """Return the seat's latest answer, if it is an unlocked secret with no correction since."""
    unlocked = [at for at, each in play.secrets.items() if each.seat == seat and not each.locked]
    if not unlocked or play.state.winner:
        return None
    for later in play.moves.since(unlocked[-1] + 1):
        if isinstance(later.entry, Corrected | Drawn) or (
            later.question and later.question.seat == seat
        ):
            return None
    return play.moves[unlocked[-1]]


def _latest(play: Play, seat: str) -> Move | None:
    """Return the last move that a person made for the seat, if it is recent."""
    for move in islice(reversed(play.moves), FURTHEST_BACK):
        if isinstance(move.by, Person) and _seat_of(move) == seat:
            return move
    return None


def latest_seat(play: Play, who: Holder | None) -> str:
    """Return the seat for which a device last acted in the open, or else the table's.

    A secret is left to its owner, since anybody may be holding a device that is shared.
    """
    for move in islice(reversed(play.moves), FURTHEST_BACK):
        if move.by == who:
            return TABLE if move.index in play.secrets else _seat_of(move)
    return TABLE


def mark(play: Play, match: Match, seat: str) -> str:
    """Identify the seat's latest action by where it stands, which tells nothing of it."""
    move, rework = _latest(play, seat), _own_rework(play, match, seat)
    return f"{match.id}/{move.index if move else ''}/{rework.length if rework else ''}"


def step_back(play: Play, match: Match, seat: str, who: Holder | None) -> StepBack:
    """Return what Back would do, or refuse and say why it can do nothing."""
    rework = _own_rework(play, match, seat)
    if rework:
        return StepBack(ActionName(rework.what))
    if match.timeline.held:
        raise IllegalError(msg("A swap is being worked out. The host can undo it."))
    move, secret = _latest(play, seat), open_secret(play, seat)
    if secret and move in (secret, None):
        return StepBack(of_move(play, secret), secret, without(play, {secret.index}))
    if not move or move.index < match.prepared:
        raise IllegalError(msg("You have no answer to take back."))
    if move.by != who:
        raise IllegalError(
            msg("Your last answer was given on another device. The host can undo it.")
        )
    if move.index in play.secrets and not play.secrets[move.index].running:
        raise IllegalError(msg("Play has gone on from that choice. The host can undo it."))
    if any(isinstance(each.entry, Drawn) for each in play.moves.since(move.index)):
        raise IllegalError(msg("Something has been drawn since. The host can undo that."))
    shown_since = any(isinstance(each.entry, Shown) for each in play.moves.since(move.index + 1))
    if shown_since or any(is_reveal(play, each) for each in play.moves.since(move.index)):
        raise IllegalError(msg("The choices have been revealed since. The host can undo that."))
    return StepBack(of_move(play, move), move, _without_own(play, move))


def _own_rework(play: Play, match: Match, seat: str) -> Rework | None:
    rework = match.timeline.rework
    return rework if rework and rework.seat == seat and is_latest(play, match) else None


def _without_own(play: Play, own: Move) -> Play:
    """Return the game without an action, if others' later answers keep the same questions."""
    others = [move for move in play.moves.since(own.index + 1) if isinstance(move.by, Person)]
    built_on = msg("Others have played on from your answer. The host can undo.")
    if any(depends_on_a_secret(play, move) for move in others):
        raise IllegalError(built_on)
    first = action_of(play, own)[0].index
    shorter = play.rewritten(play.until(first), others)
    alike = list(map(_essence, shorter.moves.since(first))) == list(map(_essence, others))
    if not alike or any(isinstance(move.entry, Corrected) for move in others):
        raise IllegalError(built_on)
    return shorter


def _essence(move: Move) -> object:
    """Return what must stay the same for a move to mean what it did."""
    return move.period, move.question and (move.question.prompt, move.question.stake)


def _seat_of(move: Move) -> str:
    return move.action.seat or (move.question.seat if move.question else TABLE)
