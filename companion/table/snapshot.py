"""The whole table at one moment. It never changes, so any thread may read it."""

from collections.abc import Collection, Hashable
from enum import Enum, auto
from functools import cached_property

from msgspec import Struct, field

from companion.engine.actors import Holder
from companion.engine.house_rules import HouseRules, Preset
from companion.engine.match import Match
from companion.engine.orders import Subject, Unseen
from companion.engine.past import labels
from companion.engine.play import Play
from companion.engine.questions import Sheet
from companion.storage.backups import Backup
from companion.storage.names import Names
from companion.storage.restores import Restore
from companion.text.messages import msg

LOG_LINES = 24


class Urgency(Enum):
    PASSING = auto()  # worth a glance
    REWIND = auto()  # play has gone back or forth, and may go further
    LASTING = auto()  # it says what to do, so the table keeps it up until it has been read


class Notice(Struct, frozen=True):
    """A sentence for every screen, about the change that made this version."""

    version: int
    text: str
    urgency: Urgency
    by: Holder | None = None
    seat: str | None = None  # whose Back it was
    frees: str | None = None  # the seat that it says is free, until somebody takes it
    concerns: frozenset[str] | None = None  # the only seats to which it is news, if not to all
    only_to: frozenset[Holder] | None = None  # who alone is told of it, beside the host


class Snapshot(Struct, frozen=True, dict=True):
    version: int = 0
    match: Match | None = None
    play: Play | None = None  # the match's moves, under the rules
    switched: HouseRules = field(default_factory=dict)
    names: Names = field(default_factory=Names)
    presets: tuple[Preset, ...] = ()
    quiet: dict[str, bool] = field(default_factory=dict)  # by the panel's id
    languages: dict[str, str] = field(default_factory=dict)  # the same
    # What follows is not stored.
    looked: dict[str, object] = field(default_factory=dict)  # the deal that each seat has seen
    since: float = 0  # the monotonic time at which the match's `seconds` were right
    question_ids: dict[str, str] = field(default_factory=dict)  # by seat
    unseen: dict[Subject, Unseen] = field(default_factory=dict)  # the newest orders
    notice: Notice | None = None
    roller: Holder | None = None  # who made the latest roll, flip or draw of a player
    faults: dict[Hashable, str | None] = field(default_factory=dict)  # by device; None if well
    restore: Restore | None = None
    backup: Backup | None = None
    trouble: str = ""  # why the last change was not saved

    def seconds(self, now: float) -> float:
        """Return the seconds of play so far, which stand still once the game is decided."""
        if not self.match:
            return 0
        return round(self.match.seconds + (0 if self.match.winner else now - self.since), 3)

    @cached_property
    def undo(self) -> labels.ActionName | None:
        return labels.of_undo(self.play, self.match) if self.play and self.match else None

    def sheet(self, seat: str) -> Sheet | None:
        """Return the seat's sheet, while it may be filled in."""
        if not (self.play and self.match):
            return None
        return self.play.game.sheet(self.play.state, seat, self.match.sheets)

    def cost_of_moving(self, seat: str) -> str:
        """Say what is lost when the seat leaves its holder, or return "" if nothing is."""
        if not self.play or self.play.public.winner:
            return ""
        if any(each.seat == seat and not each.locked for each in self.play.secrets.values()):
            return msg("{who}'s sealed choice must be made again.", who=self.play.name(seat))
        return ""

    def log(self, seats: Collection[str]) -> tuple[str, ...]:
        """Return the end of the story, as somebody who holds those seats may read it."""
        lines: list[str] = []
        notes = list(self.match.notes if self.match else ())
        for move in reversed(self.play.moves) if self.play else ():
            while notes and notes[-1][0] > move.index:
                lines.append(notes.pop()[1])
            lines.extend(reversed(move.lines_for(seats)))
            if len(lines) >= LOG_LINES:
                break
        lines.extend(text for _, text in reversed(notes))
        return tuple(reversed(lines[:LOG_LINES]))
