"""Noticing that a phone has dropped out, so that the table can say so."""

from collections.abc import Callable, Iterable

from companion.table.table import Table

AWAY_SECONDS = 20.0


class Presence:
    def __init__(self, table: Table, phones: Iterable[str], clock: Callable[[], float]) -> None:
        self._table, self._clock = table, clock
        self._last_seen: dict[str, float] = {}
        for phone in phones:  # after a restart, each has the usual time to come back
            self.seen(phone)

    def seen(self, phone: str) -> None:
        was_away = phone not in self._last_seen
        self._last_seen[phone] = self._clock()
        if was_away:
            self._table.report(phone, None)

    def sweep(self) -> None:
        for phone, seen in tuple(self._last_seen.items()):
            if self._clock() - seen > AWAY_SECONDS:
                self._table.report(phone, "")
                del self._last_seen[phone]
