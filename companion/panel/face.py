"""What a game draws for itself. Only `table` and `headline` must be written."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from companion.engine.game import Public, listed_facts
from companion.engine.questions import TABLE
from companion.panel.draw.canvas import Box, Canvas
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.screens import Banner, Painter, Screen, draw_columns
from companion.panel.page import Page, Sight, SoftKey
from companion.text.messages import msg

P = TypeVar("P", bound=Public)


class Face(ABC, Generic[P]):
    """A game's own drawings and words on a panel."""

    result_seconds = 8.0  # for which a pad's result holds its next question back
    plain_asks: tuple[str, ...] = ()  # their keys need no prompt, when room is short
    resting_asks: tuple[str, ...] = ()  # only a key of `play_page` asks them, with no orders
    brief_prompts: ClassVar[Mapping[str, str]] = {}  # by ask: one line, to make room for a band
    pads_report = False  # a pad that waits shows its `gist` and `result` in place of `own`
    shows_awaited = False  # `table` and `own` say who is being waited for

    @abstractmethod
    def table(self, state: P, canvas: Canvas, box: Box) -> None:
        """Draw the state of play for everyone."""

    @abstractmethod
    def headline(self, state: P, seat: str) -> str:
        """Return the state of play in about fifteen letters."""

    def margin(self, state: P) -> str:
        """Say how the game was won, in words that nobody could take for the evening's score."""
        return self.headline(state, TABLE)

    def ending(self, state: P, banner: Banner) -> Banner:
        """Return the screen for a decided game, given the plain one."""
        return banner

    def own(self, state: P, seat: str, canvas: Canvas, box: Box) -> None:
        """Draw the state of play for one player."""
        self.table(state, canvas, box)

    def picture(self, state: P, seat: str, ask: str) -> Painter | None:
        """Return what to draw between the keys while this is asked, or corrected.

        For a correction, `ask` is the last part of the value's path.
        """
        return None

    def flourish(self, state: P, seat: str | None, count: int) -> Screen | None:
        """Return a screen to mark a new result. Every panel counts 3, 2, 1, 0 together."""
        return None

    def result(self, state: P, seat: str) -> tuple[str, ...]:
        """Return the latest result for a player's own pad, in short lines, with no orders."""
        return ()

    def has_moved_on(self, state: P) -> bool:
        """Say whether that result now matters only to somebody who has yet to read it."""
        return False

    def gist(self, state: P, seat: str) -> str:
        """Return a word or two to go above those lines, for a player with nothing to do."""
        return ""

    def notes(self, state: P, seat: str, ask: str | None) -> tuple[str, ...]:
        """Return what a player should know as they are asked that, or while they wait."""
        return ()

    def sealing(self, ask: str) -> str:
        """Return what to show once a secret answer has been given."""
        return msg("Sealed")

    def news_page(self, sight: Sight) -> Page | None:
        """Return a page of the game's own that every panel shows for a moment."""
        return None

    def play_page(self, sight: Sight) -> Page | None:
        """Return a page of the game's own that takes the place of its questions."""
        return None

    def own_keys(self, sight: Sight, seat: str) -> list[SoftKey]:
        """Return the keys for what a seat does with its lasting secrets."""
        return []

    def menu_keys(self, sight: Sight) -> list[SoftKey]:
        """Return the game's own keys for the menu."""
        return []


class PlainFace(Face[Public]):
    """The face of a game that has none of its own. It lists the public facts."""

    def table(self, state: Public, canvas: Canvas, box: Box) -> None:
        draw_columns(canvas, box, listed_facts(state)[: 2 * (box.height // SMALL.height)])

    def headline(self, state: Public, seat: str) -> str:
        return ""


PLAIN = PlainFace()


def face_of(sight: Sight) -> Face[Any]:
    """Return the face of the game on the table."""
    face = sight.surroundings.face(sight.view.state.game if sight.view.state else "")
    return face if isinstance(face, Face) else PLAIN
