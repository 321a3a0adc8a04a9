"""Backups while the table runs: a phone asks to restore or take one, and the table agrees."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from companion.engine import events
from companion.engine.actors import ANYONE, device_of
from companion.errors import ForbiddenError, RefusedError, StaleError
from companion.storage import backups, restores
from companion.storage.backups import Backup
from companion.storage.journal import Row, as_json
from companion.storage.restores import Restore
from companion.storage.store import Store
from companion.table.draft import Command, Draft
from companion.table.snapshot import Notice, Urgency
from companion.table.table import REMEMBERED, Table
from companion.text.messages import msg


class Propose(Command, frozen=True):
    """Offer a backup, which waits until somebody at the table confirms it."""

    restore: Restore
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        draft.now = replace(draft.now, restore=self.restore)


class Decline(Command, frozen=True):
    id: str
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        _proposed(draft, self.id)
        draft.now = replace(draft.now, restore=None)
        restores.withdraw_offers(draft.journal.folder)


class Confirm(Command, frozen=True):
    """Stage the backup. It takes over as the folder is reopened, which happens at once."""

    id: str
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        restore = _proposed(draft, self.id)
        _require_the_table_itself(draft)
        draft.now = replace(draft.now, restore=replace(restore, confirmed=True))
        receipts = [*draft.journal.receipts(REMEMBERED), draft.receipt]
        restores.stage(draft.journal, restore, draft.games, receipts)


class AskForBackup(Command, frozen=True):
    """Ask for a backup that holds secrets, which waits until somebody at the table allows it."""

    backup: Backup
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        if draft.now.backup:
            draft.now.backup.path.unlink(missing_ok=True)
        taker = draft.now.names.of(draft.who) or msg("The host's phone")
        draft.now = replace(draft.now, backup=replace(self.backup, by=draft.who, taker=taker))


class AllowBackup(Command, frozen=True):
    """Let the phone have its backup, and say so for good in each game that has a secret in it."""

    id: str
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        backup = _asked_for(draft, self.id)
        _require_the_table_itself(draft)
        if backup.line:
            return
        line = msg("{who} took a backup with this game's secrets.", who=backup.taker)
        backups.tell_in(backup.path, backup.with_secrets, line)
        _tell(draft, backup.with_secrets, line)
        draft.now = replace(draft.now, backup=replace(backup, line=line))


class DropBackup(Command, frozen=True):
    """Refuse the backup, or delete it once it has been downloaded."""

    id: str
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        _asked_for(draft, self.id).path.unlink(missing_ok=True)
        draft.now = replace(draft.now, backup=None)


class _TellOfBackup(Command, frozen=True):
    game_ids: tuple[int, ...]

    def carry_out(self, draft: Draft) -> None:
        draft.now = replace(draft.now)  # so that the version moves on
        _tell(draft, self.game_ids, backups.AT_A_TERMINAL)


def tell_of_backups(table: Table, store: Store) -> None:
    """Tell the games whose secrets `companion backup` has taken, as its notes say."""
    for note in store.folder.glob(backups.NOTES):
        with suppress(RefusedError, OSError):  # the note stays until it can be saved
            with suppress(msgspec.DecodeError):
                game_ids = msgspec.json.decode(note.read_bytes(), type=tuple[int, ...])
                table.do(ANYONE, _TellOfBackup(game_ids))
            note.unlink()


def _tell(draft: Draft, game_ids: tuple[int, ...], line: str) -> None:
    """Add the line to each game, unless it is the last thing that happened there."""
    event, on_table = events.Remarked(line, lasting=True), draft.now.match
    for game_id in game_ids:
        at, last = draft.journal.last_event(game_id)
        is_news = last not in ("", as_json(event))
        if on_table and on_table.id == game_id:
            if is_news:
                draft.record(event)
            draft.now = replace(draft.now, notice=Notice(draft.version, line, Urgency.LASTING))
        elif is_news:
            draft.change.rows.append(Row(draft.version, game_id, at, as_json(event)))


def _require_the_table_itself(draft: Draft) -> None:
    if not (draft.caller.at_the_machine or device_of(draft.who) == "panel"):
        raise ForbiddenError(msg("Agree to it on the main panel, or on the machine itself."))


def _asked_for(draft: Draft, id_: str) -> Backup:
    if not draft.now.backup or draft.now.backup.id != id_:
        raise StaleError(msg("That backup is no longer waiting; look again."))
    return draft.now.backup


def _proposed(draft: Draft, id_: str) -> Restore:
    restore = draft.now.restore
    if not restore or restore.id != id_ or restore.confirmed:
        raise StaleError(msg("That backup is no longer waiting; look again."))
    return restore
