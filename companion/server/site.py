"""What the routes share: who is calling them, and which phones are still there."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from flask import Response, request
from werkzeug.http import parse_accept_header

from companion.engine.actors import Holder
from companion.errors import UnknownTokenError
from companion.server.guards import CodeGuard
from companion.server.streams import Streams
from companion.table.access import Access
from companion.table.controls import Controls
from companion.text import languages
from companion.text.messages import Reader, msg

AWAY_SECONDS = 20.0
LANGUAGE_COOKIE = "companion_language"


@lru_cache(maxsize=16)  # since each phone sends the same with every request
def _first_language(chosen: str, accepted: str) -> str:
    by_quality = sorted(parse_accept_header(accepted), key=lambda each: -each[1])
    return languages.first_of([chosen, *(tag for tag, quality in by_quality if quality)])


class Presence:
    """Tells the table when a phone has not been heard from for a while, and when it is back."""

    def __init__(self, phones: Iterable[Controls], clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last_seen: dict[Holder | None, tuple[float, Controls]] = {}
        for phone in phones:  # after a restart, each has the usual time to come back
            self.seen(phone)

    def seen(self, phone: Controls, ago: float = 0) -> None:
        if ago > AWAY_SECONDS:
            return
        moment, last = self._clock() - ago, self._last_seen.get(phone.caller.who)
        self._last_seen[phone.caller.who] = max(moment, last[0]) if last else moment, phone
        if not last:
            phone.report(None)

    def sweep(self) -> None:
        """Report each phone that has been silent for too long."""
        for who, (seen, phone) in tuple(self._last_seen.items()):
            if self._clock() - seen > AWAY_SECONDS:
                phone.report("")
                del self._last_seen[who]


class Site:
    """The table as the routes reach it: through the token of whoever is calling."""

    def __init__(
        self,
        access: Access,
        url: Callable[[], str | None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.access, self.public = access, access.controls(None).reading(languages.AS_SET)
        self.url = url  # at which phones reach us, if there is a network
        # A browser keeps cookies by host and not by port, so each table has a name of its own.
        self.cookie = f"companion_token_{access.id}"
        self.streams = Streams(clock)
        self.presence = Presence(access.phones(), clock)
        self.code_guard = CodeGuard(clock)
        self._streamed = self.public.view
        self.public.listeners.add(self._wake_streams)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Send the block's changes to the pages from this thread, before panels draw them."""
        with self.public.listeners.after_this():
            yield
            self._streamed = self.public.view
            self.streams.send()

    def token(self) -> str | None:
        """Return the live token. A dead cookie counts as none, but a dead Bearer is refused."""
        header = request.headers.get("Authorization")
        if header is not None:
            scheme, _, token = header.partition(" ")
            if scheme.lower() != "bearer" or not self.access.caller(token.strip()):
                raise UnknownTokenError(
                    msg("That token has ended; join again with the table code.")
                )
            return token.strip()
        cookie = request.cookies.get(self.cookie)
        return cookie if self.access.caller(cookie) else None

    def language(self) -> str:
        """Return the language that the caller chose, or else their browser's, or else the box's."""
        accepted = request.headers.get("Accept-Language", "")
        return _first_language(request.cookies.get(LANGUAGE_COOKIE, ""), accepted)

    def controls(self) -> Controls:
        return self.heard_from(self.token()).reading(self.language())

    def reader(self) -> Reader:
        """Return the caller's reader, or a watcher's if their token has ended."""
        try:
            controls = self.access.controls(self.token())
        except UnknownTokenError:
            controls = self.public
        return controls.reading(self.language()).view.reader

    def member(self) -> Controls:
        """Return the caller's controls, or refuse if they have not joined."""
        controls = self.controls()
        if not controls.caller.who:
            raise UnknownTokenError(msg("You have not joined; join with the table code first."))
        self.access.hear_date(request.headers.get("Local-Time", ""))
        return controls

    def host(self) -> Controls:
        """Return the caller's controls, or refuse if they are not a host."""
        controls = self.member()
        controls.caller.require_host()
        return controls

    def follow(
        self, token: str | None, render: Callable[[Controls], bytes], language: str
    ) -> Response:
        """Stream what the token may see. Its phone is present while it acknowledges."""
        # Looked up afresh each time, since a token can become a host's.
        return self.streams.follow(
            lambda: render(self.access.controls(token).reading(language)),
            partial(self.heard_from, token),
        )

    def heard_from(self, token: str | None, ago: float = 0) -> Controls:
        """Return the controls of whoever has the token, and count them as present."""
        controls = self.access.controls(token)
        if controls.caller.who:
            self.presence.seen(controls, ago)
        return controls

    def _wake_streams(self) -> None:
        if self.public.view is not self._streamed:
            self.streams.wake()
