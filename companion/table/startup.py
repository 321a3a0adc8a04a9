"""Opening a data folder, and putting back on the table whatever was being played."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.actors import ANYONE
from companion.engine.game import Catalogue
from companion.engine.house_rules import HouseRules, rules_of
from companion.engine.match import Match
from companion.errors import MalformedError, MissingError, StorageError
from companion.storage import database, folder, matches, opening, reports, settings
from companion.storage.ballots import BallotBox
from companion.storage.box import Backups
from companion.storage.caretaker import Caretaker
from companion.storage.names import Names
from companion.storage.store import Store
from companion.table import presets
from companion.table.access import Access, settle_code
from companion.table.clock import Clock
from companion.table.draft import Command, Draft, Services, sentences
from companion.table.offers import open_library
from companion.table.people import merge_spellings
from companion.table.restoring import tell_of_backups
from companion.table.seats import free_ended_tokens
from companion.table.shelf import READ_ONLY
from companion.table.snapshot import Snapshot, Urgency
from companion.table.table import Table
from companion.text.messages import msg


class OpenTable(Struct, frozen=True):
    """A table, with everything else that uses its data folder."""

    table: Table
    access: Access
    journal: Store
    caretaker: Caretaker
    backups: Backups

    @property
    def must_reopen(self) -> bool:
        """Say whether to reopen the folder, which alone mends or replaces its database."""
        restore = self.table.view().restore
        return self.caretaker.found_damage or bool(restore and restore.confirmed)


@contextmanager
def open_table(
    data: Path,
    games: Catalogue,
    house: HouseRules | None = None,
    code: str | None = None,
    clock: Clock | None = None,
    trackers: Path | None = None,
) -> Iterator[OpenTable]:
    """Lock a data folder and open its table, mending the database first if it is damaged."""

    def open_with(store: Store, mended: bool) -> OpenTable:
        with ExitStack() as on_failure:
            on_failure.callback(store.close)
            library = open_library(games, store, trackers or data / "trackers")
            library.unpack()
            services = Services(
                store, games, house or {}, library, BallotBox(data, store.version())
            )
            table, access = _open(services, code, clock or Clock())
            on_failure.pop_all()
        tell_of_backups(table, store)
        caretaker = Caretaker(store, table, not mended, partial(tell_of_backups, table, store))
        return OpenTable(table, access, store, caretaker, Backups(store, games, library.pack))

    with folder.locked(data):
        folder.sweep(data)
        try:
            opened = open_with(opening.sound_store(data, quickly=True), mended=False)
        except (database.DamagedError, MissingError, MalformedError):
            opened = open_with(opening.mended_store(data, games), mended=True)
        with closing(opened.journal):
            try:
                yield opened
            finally:
                opened.table.note_the_time()


def _open(services: Services, fixed_code: str | None, clock: Clock) -> tuple[Table, Access]:
    journal = services.journal
    if settings.unreadable(journal):
        raise database.DamagedError
    code = settle_code(journal, fixed_code)
    switched, clashes = _switched(services)
    current = journal.setting("current")
    match = matches.load(journal, current) if current else None
    ballots = services.ballots.of(match.setup.seed) if match else {}
    play = matches.replayed(match, services.games, ballots) if match else None
    stored = Snapshot(
        journal.version(),
        match if play else None,
        play,
        switched,
        Names.stored_in(journal),
        presets.load(journal),
        languages=journal.setting("languages") or {},
        quiet=journal.setting("quiet") or {},
        since=clock.monotonic() - _since_its_last_event(journal, match),
    )
    table = Table(services, clock, stored)
    try:
        notes = [*reports.unread(journal), *clashes, *([READ_ONLY] if match and not play else [])]
        table.do(ANYONE, _Restart(sentences(*notes)))
    except database.DamagedError:
        raise
    except StorageError as error:
        # A full disk must not keep the table from showing the game, and saying what is wrong.
        table = Table(
            services, clock, replace(stored, version=stored.version + 1, trouble=error.message)
        )
    return table, Access(table, journal, code)


def _switched(services: Services) -> tuple[HouseRules, list[str]]:
    """Return the usual rules that still fit the rules file, and a note on each that clashes."""
    fitting, clashes = {}, []
    stored = services.journal.setting("switched") or {}
    for game in (each for each in services.games if each.id in stored):
        try:
            rules_of(game, services.house.get(game.id, {}), stored[game.id])
            fitting[game.id] = stored[game.id]
        except MalformedError as error:
            clashes.append(
                msg(
                    "{game} is back to the rules file, since {reason}",
                    game=game.title,
                    reason=error.message,
                )
            )
    return fitting, clashes


def _since_its_last_event(journal: Store, match: Match | None) -> float:
    """Return how long a clock ran on after the last event, as `Table.note_the_time` saved it."""
    game_id, seconds = journal.setting("time") or (None, 0)
    return max(0.0, float(seconds) - match.seconds) if match and match.id == game_id else 0


class _Restart(Command, frozen=True):
    note: str

    def carry_out(self, draft: Draft) -> None:
        draft.now = replace(draft.now)  # the version moves on, though nothing else may
        if draft.now.match:
            draft.move(draft.play)
            free_ended_tokens(draft)
        else:
            draft.put_on_table(None, None)
        merge_spellings(draft)
        if self.note:
            draft.tell(self.note, Urgency.LASTING)
