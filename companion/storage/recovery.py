"""Building a sound database from what is left of a damaged one, and saying what it lacks."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from companion.engine import events
from companion.engine.game import Catalogue
from companion.engine.match import Match, after, begun
from companion.storage import (
    database,
    folder,
    index,
    matches,
    reports,
    salvage,
    seal,
    settings,
    soundness,
)
from companion.storage.journal import Journal, Row, as_json
from companion.storage.salvage import Salvage
from companion.text.messages import joined, msg, plural

UNHEARD = 1000  # versions that may have been given out, beyond the last that is found


def mend(data: Path, games: Catalogue) -> None:
    """Put a rebuilt database in the file's place, and set the damaged one aside."""
    with database.using(data):
        with folder.staging(folder.next_file(data, folder.DAMAGED)) as draft:
            losses = rebuild(data, games, draft)
            with database.editing(draft) as mended:
                reports.add(Journal(mended), losses)
        folder.take_in(data)


def rebuild(data: Path, games: Catalogue, draft: Path) -> str:
    """Write the folder's games to a draft, and return an account. The folder is only read."""
    found = salvage.gather(data, draft)
    with closing(database.draft(draft)) as mended:
        database.migrate(mended)
        journal, cut_short = Journal(mended), []
        with journal.transaction():
            # If the file is as it was written, then what was written makes no sense.
            if found.unproven or soundness.of_file(data / database.FILE_NAME):
                cut_short = _read_every_game(journal, games, found)
            for key in settings.unreadable(journal):
                journal.set(key, None)
                found.unproven.add("settings")
            if not journal.run("SELECT 1 FROM games WHERE id = ?", [seal.current_game(mended)]):
                journal.set("current", None)
            (count,) = mended.execute("SELECT count(*) FROM games").fetchone()
    return joined(" ", _account(found, cut_short, count))


def _read_every_game(journal: Journal, games: Catalogue, found: Salvage) -> list[str]:
    """Index each game as far as it makes sense, and say which are lost or cut short."""
    # No version may come twice, or a phone's old request could pass for a new one.
    version = journal.run("SELECT coalesce(max(version), 0) FROM events")[0][0] + UNHEARD
    listed = journal.run("SELECT id FROM games UNION SELECT game_id FROM events WHERE game_id > 0")
    last_played = journal.run("SELECT game_id FROM events WHERE game_id ORDER BY seq DESC LIMIT 1")
    ids = found.hurt | {game_id for (game_id,) in listed}
    if found.lost:  # games are numbered without gaps
        ids.update(range(1, min(max(ids, default=0), len(ids) + found.lost)))
    journal.run("DELETE FROM games")
    gone, lines = [], []
    for game_id in sorted(ids):
        match = _as_far_as_it_reads(journal, game_id, found)
        if not match:
            gone.append(game_id)
            continue
        index.save(journal, matches.listing(match))
        if game_id in found.hurt or (game_id,) in last_played:
            # The event that keeps a game's secrets out of its record may be one of those lost.
            shelved = events.Shelved(matches.first_secret(match, games))
            journal.append([Row(version, game_id, match.seconds, as_json(shelved))])
        if game_id in found.hurt:
            lines.append(_cut_short(match))
    journal.append([Row(version)])
    if gone:
        numbers = joined(", ", gone)
        lines.insert(
            0, plural("Lost whole: game {ids}.", "Lost whole: games {ids}.", len(gone), ids=numbers)
        )
    return lines


def _as_far_as_it_reads(journal: Journal, game_id: int, found: Salvage) -> Match | None:
    match = None
    for seq, at, text in journal.events(game_id):
        try:
            event = matches.read_event(text or "")
        except msgspec.DecodeError:
            event = None
        skips = match and isinstance(event, events.Moved) and event.keep > len(match.moves)
        if match and event and not skips:
            match = after(match, event, at)
        elif isinstance(event, events.Opened):
            match = begun(game_id, event)
        else:
            found.hurt.add(game_id)
            with journal.transaction() as mended:
                found.lost += salvage.drop_events(mended, game_id, seq)
            break
    return match


def _account(found: Salvage, cut_short: list[str], games: int) -> Iterator[str]:
    yield msg("The saved games were damaged, and have been mended.")
    yield from cut_short
    if found.lost:
        yield plural("{n} change is lost.", "{n} changes are lost.", found.lost)
    if not found.knows_the_end:
        yield plural(
            "{n} game could be read, and any later play is lost.",
            "{n} games could be read, and any later play is lost.",
            games,
        )
    elif "events" in found.unproven:
        yield msg("Some play could not be checked, so look over the latest games.")
    elif not (found.lost or cut_short):
        yield msg("No play was lost.")
    if found.unproven - {"events", "games"}:
        yield msg("Presets, names, trackers and armies may lack their latest changes.")


def _cut_short(match: Match) -> str:
    """Say how far a game goes. What follows a result is seldom more than its being put away."""
    game = msg("Game {id} ({title})", id=match.id, title=match.setup.title)
    if match.winner:
        return msg("{game} is whole up to its result.", game=game)
    return plural(
        "{game} stops after {n} entry.",
        "{game} stops after {n} entries.",
        len(match.moves),
        game=game,
    )
