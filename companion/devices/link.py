"""The host's end of the link in docs/developing/pad-link.md, with no I/O and no clock."""

import base64
import re
import secrets
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from companion.devices import strokes
from companion.devices.port import BLANK, LAYOUTS, PAGES, Frame, Key, KeyEvent, Tune

VERSION = 2
NO_VERSION = 0  # from a pad whose MicroPython is too old to inflate a picture
HEADER = 3  # the mark, and in two hex digits how many bytes follow them
LONGEST = HEADER + 0xFF
SERIALS = 1 << 16

HELLO_SECONDS = 0.2  # a pad that is stuck in a cut line hears nothing until nine have filled it
HEARTBEAT_SECONDS = 1.0
RESEND_SECONDS = 0.2
SILENCE_SECONDS = 2.5

_TOKEN = "[0-9a-f]{8}"
_EVENT = rf"(?:{'|'.join(Key)}):[01]:\d{{1,5}}"
_PAD = re.compile(rf"pad (\d{{1,4}}) ({_TOKEN}) ([0-9a-f]{{4,40}})(?: (.*))?")
_WELCOME = re.compile(rf"({_TOKEN}) ([01])")
_HAVE = re.compile(rf"(\d{{1,5}}) ([01])((?: {_TOKEN}){{{PAGES}}}|)")
_KEYS = re.compile(rf"(\d{{1,10}})((?: {_EVENT})+)")


def encode(text: str) -> bytes:
    """Return the words as a line from the host, with its mark, length and CRC."""
    start = f"#{len(text) + 11:02x} {text}".encode()
    return b"%s %08x\n" % (start, crc32(start))


class LineParser:
    """Picks a pad's lines out of whatever arrives, and keeps at most one unfinished line."""

    def __init__(self) -> None:
        self.partial = b""

    def feed(self, data: bytes) -> list[str]:
        """Return the words of each sound line that these bytes complete."""
        *lines, self.partial = map(_from_mark, (self.partial + data).split(b"\n"))
        return [line[HEADER + 1 : -9].decode() for line in lines if _is_sound(line)]


def _from_mark(piece: bytes) -> bytes:
    """Return the piece from its last mark on, or nothing if that cannot be a line."""
    mark = piece.rfind(b"!")
    return piece[mark:] if mark >= 0 and len(piece) - mark < LONGEST else b""


def _is_sound(line: bytes) -> bool:
    """Return whether a line is ASCII, and its length and CRC are right."""
    return (
        line.isascii()
        and line.startswith(b"!%02x " % (len(line) + 1 - HEADER))
        and line.endswith(b" %08x" % crc32(line[:-9]))
    )


class Met(NamedTuple):
    """A pad has said who it is. If we speak its version, a session has begun."""

    pad_id: str
    version: int


class Lost(NamedTuple):
    """The session is over, and the link is greeting again."""

    restarted: bool  # or else it fell silent


News = Met | Lost | KeyEvent


class Link:
    """The state of the link to one pad.

    Give `hear` all that arrives, then send what `speak` returns. Do both again by `wake_at`, even
    if nothing arrives.
    """

    def __init__(self, now: float) -> None:
        self.has_screen = True
        self._parser = LineParser()
        self._recent = b""
        self.greet(now)

    def greet(self, at: float) -> None:
        """Forget the pad, and start greeting. No picture is sent until a pad answers."""
        self.token: str | None = None
        self.echoed = False  # our greeting came back, as it does from a REPL
        self.greeting_since = self.wake_at = at
        self._nonce = secrets.token_hex(4)
        self._pages = _page_crcs(Frame(BLANK))  # what the pad is known to hold
        self._sent: Frame | None = None
        self._serial = 0
        self._tune: Tune | None = None
        self._tunes = 0  # how often that has changed
        self._unanswered_since: float | None = None
        self._events = 0
        self._owes_ack = False

    def hear(self, data: bytes, now: float) -> Iterator[News]:
        """Take in bytes from the pad, and yield what they, or its silence, tell."""
        recent = self._recent + data
        self.echoed |= f"hello {VERSION} {self._nonce}".encode() in recent
        self._recent = recent[-32:]
        for line in self._parser.feed(data):
            yield from self._in_session(line, now) if self.token else self._greeted(line, now)
        if self._unanswered_since is not None and now - self._unanswered_since > SILENCE_SECONDS:
            self.greet(now)
            yield Lost(restarted=False)

    def speak(self, frame: Frame, now: float) -> bytes:
        """Return the bytes that are due to be sent now, given the frame that is wanted."""
        lines = self._session_lines(frame, now) if self.token else self._greeting_lines(now)
        return b"".join(map(encode, lines))

    def farewell(self) -> bytes:
        """Return the line that ends the session, if there is one."""
        return encode(f"bye {self.token}") if self.token else b""

    def _greeting_lines(self, now: float) -> Iterator[str]:
        if now >= self.wake_at:
            self.wake_at = now + HELLO_SECONDS
            yield f"hello {VERSION} {self._nonce}"

    def _session_lines(self, frame: Frame, now: float) -> Iterator[str]:
        if self._owes_ack:
            self._owes_ack = False
            yield f"ack {self.token} {self._events}"
        # One picture is in flight at a time, so a slow pad skips straight to the newest.
        if self._unanswered_since is None and (frame != self._sent or now >= self.wake_at):
            yield from self._changes(self._sent or Frame(BLANK), frame)
            self._sent, self._unanswered_since = frame, now
            self._serial = (self._serial + 1) % SERIALS
            yield from self._tune_lines(frame.tune)
            yield self._show(frame, now)
        elif self._sent and now >= self.wake_at:
            yield from self._tune_lines(self._sent.tune)
            yield self._show(self._sent, now)

    def _changes(self, last: Frame, frame: Frame) -> list[str]:
        """Return the `draw` lines for the pages that the pad does not hold yet."""
        changes = []
        for page, crc in enumerate(_page_crcs(frame)):
            if crc != self._pages[page]:
                changes.append(strokes.stroke(page, frame.page(page), self._held(last, page)))
        return [f"draw {self.token} {_text(packed)}" for packed in strokes.pack(changes)]

    def _held(self, last: Frame, page: int) -> bytes | None:
        """Return what the pad has in this page, or None if a line for it was lost."""
        return last.page(page) if crc32(last.page(page)) == self._pages[page] else None

    def _tune_lines(self, tune: Tune | None) -> Iterator[str]:
        """Yield the line that starts or ends a tune. It goes with each `show`, in case of loss."""
        changed, self._tune = tune != self._tune, tune
        self._tunes = (self._tunes + changed) % SERIALS
        if tune or changed:
            notes = [f"{hertz}:{length}" for hertz, length in (tune.notes if tune else ())]
            yield " ".join([f"tune {self.token} {self._tunes}", *notes])

    def _show(self, frame: Frame, now: float) -> str:
        self.wake_at = now + RESEND_SECONDS
        picture = f"{crc32(frame.pixels):08x} {frame.layout} {frame.dim:d}"
        return f"show {self.token} {self._serial} {picture}"

    def _greeted(self, line: str, now: float) -> Iterator[News]:
        pad = _PAD.fullmatch(line)
        if not pad or pad[2] != self._nonce:
            return
        version, welcome = int(pad[1]), _WELCOME.fullmatch(pad[4] or "")
        if version != VERSION:
            yield Met(pad[3], version)
        elif welcome:
            self.token, self.has_screen, self.wake_at = welcome[1], welcome[2] == "1", now
            yield Met(pad[3], version)

    def _in_session(self, line: str, now: float) -> Iterator[News]:
        verb, _, rest = line.partition(" ")
        token, _, rest = rest.partition(" ")
        if token != self.token:
            return
        if verb == "gone":
            self.greet(now)
            yield Lost(restarted=True)
        elif verb == "have" and (have := _HAVE.fullmatch(rest)):
            self._have(int(have[1]), have[2] == "1", have[3].split(), now)
        elif verb == "keys" and (keys := _KEYS.fullmatch(rest)):
            yield from self._keys(int(keys[1]), keys[2].split())

    def _have(self, serial: int, has_screen: bool, crcs: list[str], now: float) -> None:
        """Note the pad's answer to the last `show`, and resend at once if it lacks a page."""
        if serial != self._serial or self._unanswered_since is None or not self._sent:
            return
        self.has_screen, self._unanswered_since = has_screen, None
        wanted = _page_crcs(self._sent)
        self._pages = [int(crc, 16) for crc in crcs] or wanted
        self.wake_at = now + HEARTBEAT_SECONDS if self._pages == wanted else now

    def _keys(self, first: int, events: list[str]) -> Iterator[KeyEvent]:
        """Yield the events that are next in order, so that a repeated one counts once."""
        self._owes_ack = True
        for number, event in enumerate(events, start=first):
            if number == self._events:
                self._events += 1
                key, down, layout = event.split(":")
                yield KeyEvent(Key(key), down == "1", int(layout) % LAYOUTS)


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _page_crcs(frame: Frame) -> list[int]:
    return [crc32(frame.page(number)) for number in range(PAGES)]
