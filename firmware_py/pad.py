"""The pad's end of the link, which docs/developing/pad-link.md specifies."""

from binascii import a2b_base64, crc32, hexlify
from io import BytesIO
from os import urandom
from time import ticks_diff  # type: ignore[attr-defined]

TYPE_CHECKING = False  # MicroPython has no `typing`, and skips annotations
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware_py.keys import Key
    from firmware_py.piezo import Piezo
    from firmware_py.screen import Screen

try:
    from deflate import RAW, DeflateIO  # type: ignore[import-not-found]

    VERSION = 2
except ImportError:  # MicroPython before 1.21, which the host then asks to have updated
    VERSION = 0

WIDTH, PAGES = 128, 8
QUIET_MS = 3000
RESEND_MS = 100
BADGE_MS = 5 * 60 * 1000  # then dark, against burn-in
EVENTS_A_LINE, EVENTS_KEPT = 8, 64
WINDOW_BITS = 10
STROKE_HEADER = 3  # page, left column and width


class Session:
    """All that the pad knows of one host. Nothing of it outlives the host's silence."""

    def __init__(self, nonce: bytes, now: int) -> None:
        self.nonce = nonce
        self.token = hexlify(urandom(4)).decode()
        self.heard = self.sent = now
        self.pixels = bytearray(WIDTH * PAGES)
        self.events: list[str] = []
        self.acknowledged = 0  # which is also the number of events[0]
        self.has_news = False
        self.tune = 0  # the serial of the last, so that a repeated line plays once


class Pad:
    def __init__(
        self,
        pad_id: str,
        keys: list[Key],
        screen: Screen,
        piezo: Piezo,
        badge: bytes,
        send: Callable[[str], None],
        now: int,
    ) -> None:
        self._id, self._keys, self._screen, self._send = pad_id, keys, screen, send
        self._piezo, self._badge, self._now = piezo, badge, now
        self._session: Session | None = None
        self._badge_since: int | None = None
        self._show_badge()

    def tick(self, now: int) -> None:
        self._now = now
        if self._session and ticks_diff(now, self._session.heard) >= QUIET_MS:
            self._end_session()
        if self._badge_since is not None and ticks_diff(now, self._badge_since) >= BADGE_MS:
            self._badge_since = None
            self._screen.blank()
        if self._session:
            self._report_keys(self._session)
        elif [key for key in self._keys if key.changed(now) and key.down]:
            self._show_badge()
        self._piezo.work(now)
        self._screen.work(now)

    def hear(self, words: list[bytes]) -> None:
        try:
            if words[0] == b"hello":
                self._hello(words[2])
            elif self._session and words[1] == self._session.token.encode():
                self._session.heard = self._now
                self._obey(self._session, words[0], words[2:])
            elif words[0] in (b"show", b"bye"):
                self._send(f"gone {_token(words[1])}")
        except (ValueError, IndexError):
            pass  # a sound line that makes no sense is junk like any other

    def _hello(self, nonce: bytes) -> None:
        echo = _token(nonce)
        if not VERSION:
            self._send(f"pad 0 {echo} {self._id}")
            return
        if not self._session or self._session.nonce != nonce:
            self._end_session()
            self._session = Session(nonce, self._now)
            for key in self._keys:
                if key.down:  # so that the self-test can name a stuck key
                    self._note(self._session, key, layout=0)
        session, screen = self._session, int(self._screen.present)
        session.heard = self._now
        self._send(f"pad {VERSION} {echo} {self._id} {session.token} {screen}")

    def _obey(self, session: Session, verb: bytes, words: list[bytes]) -> None:
        if verb == b"draw":
            self._draw(session, _inflate(a2b_base64(words[0])))
        elif verb == b"show":
            self._show(session, _short(words[0]), int(words[1], 16), _short(words[2]), words[3])
        elif verb == b"tune":
            serial = _short(words[0])
            if serial != session.tune:
                self._piezo.play([_note(word) for word in words[1:]], self._now)
                session.tune = serial
        elif verb == b"ack":
            count = int(words[0]) - session.acknowledged
            if 0 < count <= len(session.events):
                session.has_news = session.has_news or len(session.events) > EVENTS_A_LINE
                session.acknowledged += count
                session.events = session.events[count:]
        elif verb == b"bye":
            self._end_session()
            self._send(f"gone {session.token}")

    def _draw(self, session: Session, strokes: bytes) -> None:
        """Straight to the screen, which is painted while the next line arrives."""
        if self._badge_since is not None:
            self._badge_since = None
            self._screen.blank()
        at = 0
        while at < len(strokes):
            page, left, width = strokes[at : at + STROKE_HEADER]
            at += STROKE_HEADER + width
            if page >= PAGES or left + width > WIDTH or at > len(strokes):
                raise ValueError
            columns, start = strokes[at - width : at], page * WIDTH + left
            session.pixels[start : start + width] = columns
            self._screen.draw(page, left, columns)

    def _show(self, session: Session, serial: int, crc: int, layout: int, dim: bytes) -> None:
        pixels = bytes(session.pixels)
        whole = crc32(pixels) == crc
        if whole:
            self._badge_since = None
            self._screen.show(pixels, layout, dim == b"1")
        answer = f"have {session.token} {serial} {int(self._screen.present)}"
        if not whole:
            for at in range(0, len(pixels), WIDTH):
                answer += f" {crc32(pixels[at : at + WIDTH]):08x}"
        self._send(answer)

    def _report_keys(self, session: Session) -> None:
        for key in self._keys:
            # With no room, a key's change waits: dropping it would leave a key down for ever.
            if len(session.events) < EVENTS_KEPT and key.changed(self._now):
                self._note(session, key, self._screen.layout)
        overdue = ticks_diff(self._now, session.sent) >= RESEND_MS
        if session.events and (session.has_news or overdue):
            session.sent, session.has_news = self._now, False
            events = " ".join(session.events[:EVENTS_A_LINE])
            self._send(f"keys {session.token} {session.acknowledged} {events}")

    def _note(self, session: Session, key: Key, layout: int) -> None:
        session.events.append(f"{key.name}:{int(key.down)}:{layout}")
        session.has_news = True

    def _end_session(self) -> None:
        self._session = None
        self._piezo.hush()
        if self._badge_since is None:
            self._screen.blank()

    def _show_badge(self) -> None:
        self._badge_since = self._now
        self._screen.show(self._badge)


def _inflate(packed: bytes) -> bytes:
    try:
        stream = DeflateIO(BytesIO(packed), RAW, WINDOW_BITS)
        return stream.read(PAGES * (STROKE_HEADER + WIDTH))  # type: ignore[no-any-return]
    except (OSError, EOFError):
        return b""


def _token(word: bytes) -> str:
    if len(word) != 8 or word.strip(b"0123456789abcdef"):
        raise ValueError
    return word.decode()


def _note(word: bytes) -> tuple[int, int]:
    hertz, milliseconds = word.split(b":")
    return int(hertz), int(milliseconds)


def _short(word: bytes) -> int:
    return int(word) & 0xFFFF
