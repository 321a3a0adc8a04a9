"""The one place where the table changes: a command is drafted, saved, and only then shown."""

import hashlib
import secrets
import threading
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from companion.engine import events, votes
from companion.engine.actors import ANYONE, Caller
from companion.engine.match import Match
from companion.engine.play import Play
from companion.errors import StaleError, StorageError, UnsureError
from companion.storage import matches
from companion.storage.caretaker import Progress
from companion.storage.journal import Journal, Row, as_json
from companion.storage.store import Change
from companion.table.archive import Archive
from companion.table.clock import Clock
from companion.table.draft import Command, Draft, Services, require_unchanged, sentences
from companion.table.history import History
from companion.table.offers import Offers
from companion.table.orders.commands import keep_up
from companion.table.snapshot import Snapshot
from companion.table.view import View
from companion.text.messages import msg

REMEMBERED = 4000  # far more than a table makes while one request is being sent again


class _Turn(threading.local):
    is_first = has_news = False


class Listeners:
    """The functions to call after each change."""

    def __init__(self) -> None:
        self._all: list[Callable[[], None]] = []
        self._turn = _Turn()

    def add(self, listener: Callable[[], None]) -> None:
        """Add a listener. It runs on the changing thread, so it must only wake its own."""
        self._all.append(listener)

    def tell(self) -> None:
        if self._turn.is_first:
            self._turn.has_news = True
        else:
            for listener in self._all:
                listener()

    @contextmanager
    def after_this(self) -> Iterator[None]:
        """Put off telling of this thread's changes until the block ends.

        Python runs one thread at a time, so this lets the player who pressed see the result
        before every other screen starts to draw it.
        """
        self._turn.is_first, self._turn.has_news = True, False
        try:
            yield
        finally:
            self._turn.is_first = False
            if self._turn.has_news:
                self.tell()


class Receipts:
    """The requests already carried out. Each is saved with its change, to outlive a crash."""

    def __init__(self, journal: Journal) -> None:
        self._seen = dict.fromkeys(journal.receipts(REMEMBERED))

    @staticmethod
    def of(caller: Caller, key: str) -> str:
        return hashlib.blake2s(ascii((caller.who, key)).encode(), digest_size=12).hexdigest()

    def __contains__(self, receipt: str | None) -> bool:
        return receipt in self._seen

    def add(self, receipt: str | None) -> None:
        if receipt:
            self._seen[receipt] = None
        if len(self._seen) > REMEMBERED:
            del self._seen[next(iter(self._seen))]


class Table:
    """Carries commands out one at a time, and gives each caller a view of the result."""

    def __init__(self, services: Services, clock: Clock, snapshot: Snapshot) -> None:
        self._services, self.clock = services, clock
        self._lock = threading.RLock()
        stored = replace(snapshot, question_ids=_stored_ids(services.journal))
        snapshot = replace(snapshot, question_ids=_question_ids(stored, snapshot, ()))
        self._shown: tuple[Snapshot, dict[Caller, View]] = (snapshot, {})
        self.listeners = Listeners()
        self._receipts = Receipts(services.journal)
        self._undated: dict[int, float] = {}  # games begun before the date was known, and when
        self.history = History(Archive(services.journal, services.games, self))
        self.offers = Offers(
            services.games, services.house, services.library, lambda: self._now.switched
        )

    def view(self, caller: Caller = ANYONE) -> View:
        snapshot, views = self._shown
        return views.get(caller) or views.setdefault(caller, View(snapshot, caller))

    def progress(self) -> Progress:
        match = self._now.match
        return Progress(
            self._now.version, match.id if match else None, match.winner if match else None
        )

    def listen(self, listener: Callable[[], None]) -> None:
        self.listeners.add(listener)

    def responds(self, timeout: float) -> bool:
        """Say whether the table comes free within so many seconds."""
        free = self._lock.acquire(timeout=timeout)
        if free:
            self._lock.release()
        return free

    def report(self, device: Hashable, fault: str | None) -> None:
        """Note a device's fault, or None if it is well. An empty one shows only on its seats."""
        with self._lock:
            now = self._now
            if device not in now.faults or now.faults[device] != fault:
                self._show(replace(now, faults=now.faults | {device: fault}))

    def note_the_time(self) -> None:
        """Save a running clock's time, unseen, so that it loses little to a restart."""
        with self._lock, suppress(StorageError):  # the next change will complain
            now, moment = self._now, self.clock.monotonic()
            if now.match and not now.match.winner and self.view().timers(moment).running:
                time = now.match.id, now.seconds(moment)
                self._services.journal.save(Change(settings={"time": time}))

    def do(self, caller: Caller, command: Command, key: str | None = None) -> View:
        """Carry a command out, save it, and return the view that this very command left.

        With a `key` it is carried out only once, however often it is sent.
        """
        receipt = key and Receipts.of(caller, key)
        if receipt not in self._receipts:
            if command.for_host:
                caller.require_host()
            command = command.prepared(self._services.games, self.history.archive.pause)
        with self._lock:
            if receipt not in self._receipts:
                time = self.clock.monotonic()
                draft = Draft(self._now, self.view(caller), self._services, time, receipt)
                _carry_out(command, draft)
                self._commit(draft)
            return self.view(caller)

    def at_rest(self) -> Snapshot:
        """Return the snapshot once no change is under way."""
        with self._lock:
            return self._now

    def keep_account(
        self, match: Match, revision: int, account: events.Recounted, summary: events.Summary
    ) -> None:
        """Store History's account of a match, unseen, unless the match has moved on meanwhile."""
        journal = self._services.journal
        with self._lock, suppress(StorageError):  # it can be worked out again
            now = self._now
            if matches.revision(journal, match.id) != revision or now.restore:
                return
            change = Change([Row(now.version, match.id, match.seconds, as_json(account))])
            if summary != match.summary:
                billed = as_json(events.Billed(summary))
                change.rows.append(Row(now.version, match.id, match.seconds, billed))
                change.listings[match.id] = matches.listing(replace(match, summary=summary))
            journal.save(change)
            if now.match and now.match.id == match.id:
                recounted = replace(now, match=replace(now.match, account=account, summary=summary))
                self._shown = recounted, self._shown[1]

    @property
    def _now(self) -> Snapshot:
        return self._shown[0]

    def _commit(self, draft: Draft) -> None:
        before, changed, receipt = draft.before, draft.now is not draft.before, draft.receipt
        undated = self._date_games(draft) if changed else self._undated
        after = replace(draft.now, version=before.version + changed, trouble="")
        if changed:
            after = replace(after, question_ids=_question_ids(before, after, draft.renewed))
            if after.question_ids:
                draft.change.settings["question ids"] = after.version, after.question_ids
        if changed or receipt or draft.change != Change():
            try:
                self._save(_finished(draft, after.version), after)
            except StorageError as error:
                self._show(replace(before, trouble=error.message))
                raise
        self._receipts.add(receipt)
        self._undated = undated
        if changed:
            self._show(after)

    def _save(self, change: Change, after: Snapshot) -> None:
        """Save a change, and the open ballots that it leaves, which are kept apart from it."""
        journal, box = self._services.journal, self._services.ballots
        if not (after.match and after.play):
            return journal.save(change)
        with box.changing(after.match.setup.seed, votes.open_ballots(after.play), after.version):
            return journal.save(change)

    def _date_games(self, draft: Draft) -> dict[int, float]:
        """Date each game that has been opened, and return those that must still wait for that."""
        undated, on_table = dict(self._undated), draft.now.match
        if on_table and any(isinstance(event, events.Opened) for event in draft.events):
            undated[on_table.id] = draft.time
        for game_id, moment in undated.items():
            date = self.clock.date_at(moment)
            if not date:
                return undated
            if on_table and on_table.id == game_id:
                draft.record(events.Dated(date))
            else:
                listing = draft.change.listings.get(game_id)
                listing = listing or matches.listing(matches.load(draft.journal, game_id))
                draft.record_for(replace(listing, started=date), events.Dated(date))
        return {}

    def _show(self, snapshot: Snapshot) -> None:
        self._shown = snapshot, {}
        self.listeners.tell()


def _carry_out(command: Command, draft: Draft) -> None:
    before = draft.before
    if before.restore and before.restore.confirmed:  # the change would be thrown away
        raise StaleError(msg("A backup is being restored; wait a moment, then look again."))
    stale = msg("The game has just changed; look again, then try once more.")
    require_unchanged(command.version, before.version, stale)
    command.carry_out(draft)
    if draft.costs and not command.confirmed:
        raise UnsureError(sentences(*draft.costs))
    if draft.asks_again:
        draft.tell(msg("The sealed choices have been seen."))
    keep_up(draft, command.seen)  # orders come from the whole change, and not from each step of it


def _finished(draft: Draft, version: int) -> Change:
    """Return the draft's change with its settings and its receipt."""
    change, before, now = draft.change, draft.before, draft.now
    for key in ("switched", "names", "presets", "quiet", "languages"):
        if getattr(now, key) != getattr(before, key):
            change.settings[key] = getattr(now, key)
    # Most answers change only the time, which is not worth another page written to the card.
    old, new = before.match, now.match
    if old and new and matches.listing(old) == matches.listing(new, seconds=old.seconds):
        change.listings.pop(new.id, None)
    last = change.rows.pop() if change.rows else Row(version)
    change.rows.append(last._replace(receipt=draft.receipt))
    return change


def _stored_ids(journal: Journal) -> dict[str, str]:
    """Return the question ids that were saved with the latest change.

    Those of any other version, as after a mend, might belong to other questions.
    """
    version, ids = journal.setting("question ids") or (None, {})
    return dict(ids) if version == journal.version() else {}


def _question_ids(before: Snapshot, after: Snapshot, renewed: Collection[str]) -> dict[str, str]:
    """Return each seat's question id, which lasts while it is unanswered and unchanged.

    An id is random, so that it can tell nothing of the question or of any answer.
    """
    old, lasting = _essences(before.play), before.question_ids.keys() - renewed
    return {
        seat: before.question_ids[seat]
        if seat in lasting and old[seat] == essence
        else secrets.token_urlsafe(9)
        for seat, essence in _essences(after.play).items()
    }


def _essences(play: Play | None) -> dict[str, Hashable]:
    """Return what tells each open question from any other, leaving its prompt out."""
    if not play:
        return {}
    cues = play.public.scene.cues
    return {
        each.seat: (
            (play.round, each.ask, each.stake, each.voters, cues.get(each.seat)),
            tuple(option.value for option in each.among or each.options),
        )
        for each in play.questions
    }
