"""The secrets in a backup: which games have any, and what is remembered of their being seen."""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable
from itertools import groupby

import msgspec
from msgspec import Raw, Struct

from companion.engine import events
from companion.engine.game import Catalogue
from companion.engine.house_rules import rules_of
from companion.engine.match import Match
from companion.engine.past import exposure
from companion.engine.play import Play
from companion.errors import RefusedError
from companion.storage import index, matches, seal, settings
from companion.storage.journal import Journal, Row, as_json
from companion.storage.tables import Values

GENERATIONS = 8  # of phones' backups, through which a game is still known by its seed


class _Outline(Struct, frozen=True):
    """As much of an event as shows whether its game needs replaying."""

    type: str
    keep: int | None = None
    added: tuple[Raw, ...] = ()
    first_secret: int | None = None


def games_with_secrets(saved: sqlite3.Connection, games: Catalogue) -> list[int]:
    """Return the games that hold a secret, be it sealed, undone, held or withdrawn."""
    found, current, read = [], seal.current_game(saved), msgspec.json.Decoder(_Outline).decode
    rows = saved.execute("SELECT game_id, event FROM events WHERE game_id > 0 ORDER BY 1, seq")
    for game_id, its_rows in groupby(rows, key=lambda row: row[0]):
        length, may_have = 0, game_id == current
        for _, text in its_rows:
            event = read(text)
            may_have |= event.first_secret is not None
            if event.keep is not None:
                may_have |= event.keep < length
                length = event.keep + len(event.added)
        if may_have and _has_secrets(Journal(saved), game_id, games):
            found.append(game_id)
    return found


def _has_secrets(journal: Journal, game_id: int, games: Catalogue) -> bool:
    """Replay all that happened in a game. If today's rules cannot, any move may be a secret."""
    match = matches.load(journal, game_id)
    try:
        game = games.find(match.setup.game)
        play = Play.start(game, rules_of(game, match.setup.rules))
        for _, _, text in journal.events(game_id):
            event = matches.read_event(text)
            if isinstance(event, events.Moved):
                if _has_a_secret_from(play, event.keep):
                    return True
                play = play.until(event.keep)
                for move in event.added:
                    play = play.after(move.action)
    except RefusedError:
        return True
    return _has_a_secret_from(play, match.published)


def _has_a_secret_from(play: Play, start: int) -> bool:
    """Say whether a move from there on is secret. A ballot's choice is in no backup."""
    questions = [play.moves[at].question for at in play.secrets if at >= start]
    return any(not (question and question.anonymous) for question in questions)


def for_a_phone(table: str, row: Values) -> Values | None:
    """Leave out the code and the tokens, and replace the seeds, which would foretell the dice."""
    if table == "tokens" or (table == "settings" and row[0] in (*settings.ACCESS, "question ids")):
        return None
    return _reseeded(table, row, _successor)


def from_a_backup(table: str, row: Values) -> Values:
    """Add luck to each seed, since whoever has the backup knows that much of it."""
    return _reseeded(table, row, lambda seed: f"{_stem(seed)}/{secrets.token_hex(16)}")


def carry_over_sightings(here: Journal, backup: Journal, games: Catalogue) -> None:
    """Add to each game in the backup the secrets that have been shown in it here.

    The version moves past both, so that the next restore counts these, and all later play, as new.
    """
    changed, version = index.changed_since(here, backup), max(here.version(), backup.version()) + 1
    backup.append([Row(version)])
    for game_id in changed:
        now, then = matches.load(here, game_id), matches.load(backup, game_id)
        live = matches.replayed(now, games) if _seeds(now) & _seeds(then) else None
        for event in exposure.undone_by_a_restore(live, now, then) if live else ():
            backup.append([Row(version, game_id, then.seconds, as_json(event))])


def _reseeded(table: str, row: Values, change: Callable[[str], str]) -> Values:
    if table != "events" or '"seed"' not in str(row[4]):
        return row
    try:
        event = msgspec.json.decode(row[4])
        event["setup"]["seed"] = change(event["setup"]["seed"])
    except (msgspec.DecodeError, KeyError, TypeError, AttributeError):  # it opens no game
        return row
    return (*row[:4], as_json(event), *row[5:])


def _stem(seed: str) -> str:
    return seed.partition("/")[0]


def _successor(seed: str) -> str:
    return hashlib.sha256(_stem(seed).encode()).hexdigest()[:32]


def _seeds(match: Match) -> set[str]:
    seeds = [_stem(match.setup.seed)]
    for _ in range(GENERATIONS):
        seeds.append(_successor(seeds[-1]))
    return set(seeds)
