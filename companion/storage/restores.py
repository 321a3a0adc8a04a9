"""Putting a backup in the place of a folder's games, from a phone or a terminal."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import events
from companion.engine.game import Catalogue
from companion.errors import RefusedError, StaleError
from companion.formats import parsing
from companion.storage import (
    backups,
    database,
    durable,
    folder,
    matches,
    opening,
    packing,
    reports,
    settings,
    sightings,
)
from companion.storage.journal import Journal, Row, as_json
from companion.storage.store import Store
from companion.text.messages import msg


class Restore(Struct, frozen=True):
    """A backup that a phone has sent, or chosen. Somebody at the table itself must agree to it."""

    id: str
    holds: str  # in words
    was_set_aside: bool = False
    confirmed: bool = False


class Restored(NamedTuple):
    holds: str
    aside: Path | None


def offer(path: Path, was_set_aside: bool) -> Restore:
    """Unpack a backup that lies in a data folder, to wait there in the place of any other."""
    data = path.parent
    with path.open("rb") as file:  # so that its id is the same if it is sent again
        id_ = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    with durable.scratch(data) as draft:
        holds = _unpack(path, draft)
        withdraw_offers(data)
        draft.rename(_on_offer(data, id_))
    return Restore(id_, holds, was_set_aside)


def withdraw_offers(data: Path) -> None:
    for path in data.glob(_on_offer(data, "*").name):
        folder.delete(path)


def stage(here: Store, restore: Restore, games: Catalogue, receipts: list[str | None]) -> None:
    """Have the backup on offer take over when the folder is next opened.

    The code and the phones stay as they are, so that whoever restores can also go back. So do
    their `receipts`, since the restart may cut off a reply, even that to this request.
    """
    offered = _on_offer(here.folder, restore.id)
    if not offered.exists():
        raise StaleError(msg("That backup is no longer waiting; send it again."))
    with database.using(here.folder), _taking_over(offered) as backup:
        _carry_over_access(here, backup)
        sightings.carry_over_sightings(here, backup, games)
        version = backup.version() + 1
        backup.append(Row(version, receipt=receipt) for receipt in receipts)
        told = msg(
            "Restored: {games}. To go back, use Restore under Set aside on the Box page.",
            games=restore.holds,
        )
        reports.add(backup, told)


def restore(data: Path, path: Path, games: Catalogue) -> Restored:
    """Put a backup in the place of the games in a folder that is not in use, and set them aside."""
    with folder.locked(data), database.using(data), durable.scratch(data) as draft:
        with parsing.at(path):
            holds = _unpack(path, draft)
        folder.take_in(data)
        aside = folder.next_file(data, folder.BEFORE_RESTORE)
        with _taking_over(draft) as backup:
            if folder.has_games(data):
                _carry_over(data, backup, games)
        folder.take_in(data)
    return Restored(holds, aside if aside.exists() else None)


def _carry_over(data: Path, backup: Journal, games: Catalogue) -> None:
    """Add to a backup what must outlast the folder's games, unless they cannot be opened."""
    with suppress(RefusedError):
        try:
            here = opening.sound_store(data, quickly=False)
        except database.DamagedError:  # mended, they are worth setting aside
            here = opening.mended_store(data, games)
        with closing(here):
            if not backup.setting("token salt"):  # as in a phone's backup
                _carry_over_access(here, backup)
            sightings.carry_over_sightings(here, backup, games)


def _unpack(path: Path, draft: Path) -> str:
    packing.unpack(path, draft, sightings.from_a_backup)
    with closing(database.look(draft)) as saved:
        return backups.contents(saved)


@contextmanager
def _taking_over(unpacked: Path) -> Iterator[Journal]:
    """Give a backup for its last changes, and then make it certain to take over."""
    aside = folder.next_file(unpacked.parent, folder.BEFORE_RESTORE)
    with folder.staging(aside) as draft, database.editing(unpacked.replace(draft)) as saved:
        backup = Journal(saved)
        reports.mark_read(backup)
        yield backup
        _lose_track_of_the_pieces(backup)


def _carry_over_access(here: Journal, backup: Journal) -> None:
    """Have the same code and the same phones work with the backup's games."""
    backup.end_tokens()
    for holder, is_host in here.tokens().items():
        backup.add_token(holder, is_host)
    for key in settings.ACCESS:
        backup.set(key, here.setting(key))
    backup.set("question ids", None)  # or an answer from before the restore could count


def _lose_track_of_the_pieces(backup: Journal) -> None:
    """Have the game on the table give totals, since its pieces have moved on without the backup."""
    game_id = backup.setting("current")
    if game_id:
        match = matches.load(backup, game_id)
        adrift = events.Tasked(replace(match.orders, adrift=True).as_change_to(match.orders))
        backup.append([Row(backup.version(), game_id, match.seconds, as_json(adrift))])


def _on_offer(data: Path, id_: str) -> Path:
    return data / f"{id_}.offered.draft"
