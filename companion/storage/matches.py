"""Between a match, its rows in the journal, and its game under today's rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec

from companion.engine import votes
from companion.engine.chain import Chain
from companion.engine.digests import digest, in_brief
from companion.engine.events import Event, Opened, StoredMove
from companion.engine.game import Catalogue
from companion.engine.house_rules import rules_of
from companion.engine.match import Match, after, begun
from companion.engine.past import exposure
from companion.engine.play import Play
from companion.errors import MissingError, RefusedError
from companion.storage.index import Listing, fitted
from companion.storage.journal import Journal, revive
from companion.text.messages import msg

Pause = Callable[[], object]  # called between small pieces of a long job, to let play go first

read_event = msgspec.json.Decoder(Event, dec_hook=revive).decode
_read_opening = msgspec.json.Decoder(Opened, dec_hook=revive).decode


def load(journal: Journal, game_id: int, pause: Pause = tuple) -> Match:
    """Read a match back from its events, holding the connection only for a few at a time."""
    match = None
    try:
        for _, at, event in journal.events(fitted(game_id)):
            pause()
            if match:
                match = after(match, read_event(event or ""), at)
            else:
                match = begun(game_id, _read_opening(event or ""))
    except (msgspec.DecodeError, UnicodeError):
        with journal.transaction():  # which words the complaint, and reports the damage
            raise
    if not match:
        raise MissingError(msg("There is no such game; pick one from the history."))
    return match


def revision(journal: Journal, game_id: int) -> int:
    """Return a number that changes whenever something happens to the game."""
    statement = "SELECT coalesce(max(seq), 0) FROM events WHERE game_id = ?"
    return int(journal.run(statement, (fitted(game_id),))[0][0])


def is_recounted(journal: Journal, game_id: int) -> bool:
    """Say, without reading the game, whether an account has been kept since its last move."""
    rows = journal.run(
        "SELECT instr(event, :account) FROM events WHERE game_id = :id"
        " AND (instr(event, :account) OR instr(event, :moves)) ORDER BY seq DESC LIMIT 1",
        {"id": game_id, "account": '"type":"Recounted"', "moves": '"added":'},
    )
    return bool(rows and rows[0][0])


def listing(match: Match, seconds: float | None = None) -> Listing:
    return Listing(
        match.id,
        match.setup.game,
        match.setup.title,
        match.winner,
        match.players,
        match.started,
        match.seconds if seconds is None else seconds,
        match.touched,
        match.summary,
    )


def stored_moves(play: Play, start: int) -> Iterator[StoredMove]:
    """Yield the moves from `start` on, as they are stored."""
    for move, result in play.results.in_turn(play.moves, start):
        story = tuple(map(in_brief, result.story))
        checked = digest(play.game.checked_facts(result.state))
        yield StoredMove(votes.as_stored(move), story, checked, result.state.winner)


def replayed(
    match: Match, games: Catalogue, ballots: votes.Ballots | None = None, pause: Pause = tuple
) -> Play | None:
    """Return the game under today's rules, or None if they no longer give what was stored."""
    with suppress(RefusedError):
        game = games.find(match.setup.game)
        play = Play.start(game, rules_of(game, match.setup.rules))
        for move in match.moves:
            pause()
            play = play.after(votes.as_cast(move.action, play, ballots or {}))
            if move.digest and move.digest != digest(game.checked_facts(play.state)):
                return None
        return play
    return None


def first_secret(match: Match, games: Catalogue) -> int | None:
    """Return the index of its first secret. If today's rules cannot follow it, any may be one."""
    play = replayed(match, games)
    if play:
        return exposure.first_secret(play, match)
    return match.published if match.published < len(match.moves) else None


def restored(play: Play, match: Match, moves: Chain[StoredMove]) -> Play:
    """The match's game with those moves instead, replaying only from where they differ."""
    same = match.moves.shared(moves)
    ballots, again = votes.open_ballots(play), play.until(same)
    for move in moves.since(same):
        action = votes.as_cast(move.action, again, ballots if again.round == play.round else {})
        longer = again.again(action, hidden=set())
        if not longer:
            break
        again = longer
    return again
