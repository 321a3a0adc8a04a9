"""A tracker's panel screens, from a short game that real panels are shown at a table of its own."""

import random
from collections.abc import Hashable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from PIL import Image

from companion.devices.port import Key, KeyEvent
from companion.engine.actors import Caller, Person
from companion.engine.game import Catalogue
from companion.engine.questions import TABLE, Question
from companion.games.tracker.commands import Call
from companion.games.tracker.game import GAME
from companion.games.tracker.panel import FACE, decks, finding
from companion.games.tracker.panel.screens import Counter
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.rules import Rules
from companion.panel.memory import Memory
from companion.panel.page import SoftKey, Surroundings
from companion.panel.panel import Panel
from companion.storage.ballots import BallotBox
from companion.storage.store import Store
from companion.table.answers import GiveAnswer, SayLooked
from companion.table.clock import Clock
from companion.table.controls import Command, Controls
from companion.table.draft import Services
from companion.table.offers import open_library
from companion.table.seats import Sit
from companion.table.shelf import Start
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.text.messages import msg

MOST_PICTURES, MOST_ANSWERS, MOST_COUNTERS = 16, 40, 8
PLAYERS, START = 4, 20  # where the file leaves these open
PAD = "p1"  # the seat whose pad is shown
PASSING_SECONDS = 30.0  # by when whatever a panel shows for a moment has gone
ONE_OF_EACH = ("score pad", "grid", "actions", "look", "hand", "secret counter", "plan")
SAME_FOR_ANY_GAME = ("notice", "seating", "sealed", "who is playing")


def preview(rules: Rules) -> list[tuple[str, Image.Image]]:
    """Return the pictures of a tracker's screens, each with its caption."""
    with TemporaryDirectory() as scratch, closing(Store(Path(scratch))) as store:
        store.stop_syncing()
        rehearsal = _Rehearsal(store, rules)
        for answers, _ in enumerate(rehearsal.play()):
            if len(rehearsal.pictures) >= MOST_PICTURES or answers >= MOST_ANSWERS:
                break
    return list(rehearsal.pictures.values())[:MOST_PICTURES]


def _commands(soft: SoftKey) -> list[Command]:
    return [act for act in soft.acts if isinstance(act, Command)]


def _after(soft: SoftKey, memory: Memory) -> Memory:
    """Return what a panel would remember once that key had been pressed."""
    for act in soft.acts:
        memory = memory if isinstance(act, Command) else act(memory)
    return memory


class _Rehearsal:
    """A short match at a scratch table, watched on the main panel and on the first seat's pad."""

    def __init__(self, store: Store, rules: Rules) -> None:
        self._rules, self._now, self._luck = rules, 0.0, random.Random(0)
        games = Catalogue([GAME])
        services = Services(
            store, games, {}, open_library(games, store, None), BallotBox(store.folder, 0)
        )
        self._table = Table(services, Clock(lambda: self._now), Snapshot())
        self._at(TABLE).do(Start(GAME.id, msgspec.to_builtins(rules)))
        if ("table", "players") in self._table.view().waiting:
            self._answer(TABLE)
        for seat in self._state.scene.names:
            self._at(seat).do(Sit((seat,), confirmed=True))
        for seat in (TABLE, *self._state.scene.names):
            self._at(seat).report(None)  # or it would be shown as offline
        surroundings = self._surroundings = Surroundings(shuffle=self._luck, face=lambda _: FACE)
        self._panels = {seat: Panel(self._at(seat), surroundings, 0.0) for seat in (TABLE, PAD)}
        self._captions = {
            TABLE: msg("The main panel"),
            PAD: msg("{who}'s pad", who=self._state.scene.names[PAD]),
        }
        self.pictures: dict[Hashable, tuple[str, Image.Image]] = {}

    def play(self) -> Iterator[None]:
        """Play the set-up, one round and the picks that are in no step. Yield after each answer."""
        yield from self._answers_until_round(1)
        self._look_at_the_deal()
        self._look()
        self._look_at_secrets()
        self._step_through_counters()
        yield from self._answers_until_round(2)
        stepped = {step.pick for step in self._rules.steps}
        callable_picks = self._rules.callable_picks(len(self._state.scene.names))
        for pick in callable_picks:
            if not (pick in stepped or self._state.winner or self._state.scene.picking):
                self._at(TABLE).do(Call(pick, self._state.scene.pick_seats[pick]))
                while self._state.scene.picking == pick and self._answer_next():
                    yield
                self._look()

    @property
    def _state(self) -> PublicTracker:
        state = self._table.view().state
        assert isinstance(state, PublicTracker)
        return state

    def _at(self, seat: str) -> Controls:
        is_host = seat == TABLE
        return Controls(self._table, Caller(Person("panel" if is_host else "pad", seat), is_host))

    def _answers_until_round(self, round_: int) -> Iterator[None]:
        while self._state.round < round_ and self._answer_next():
            yield

    def _answer_next(self) -> bool:
        waiting = self._table.view().waiting
        if waiting:
            self._look_at_the_deal()
            self._look()
            self._peek()
            self._fill_in_the_pad()
            self._answer(waiting[0][0])
        return bool(waiting)

    def _answer(self, seat: str) -> None:
        asked = next(each for each in self._at(seat).view.questions if each.question.seat == seat)
        self._at(seat).do(GiveAnswer(asked.id, self._likely(asked.question)))

    def _likely(self, question: Question) -> int | str:
        values = [each.value for each in question.options if isinstance(each.value, int | str)]
        usual = {"players": PLAYERS, "start": START}.get(question.ask)
        if usual:
            return min(values, key=lambda value: abs(int(value) - usual))
        return self._luck.choice(values)

    def _look(self) -> None:
        """Keep pictures of what has just happened, and of what is there once that has passed."""
        for _ in range(2):
            for seat in self._panels:
                self._keep(seat)
            self._now += PASSING_SECONDS

    def _fill_in_the_pad(self) -> None:
        """Keep every number of a score pad, if one is open, so as to come to its grid."""
        for _ in self._state.scene.pad.get(PAD, ()):
            if self._panels[PAD].page.name != "score pad":
                return
            self._press(Key.BOTTOM_RIGHT)
            self._keep(PAD)

    def _look_at_the_deal(self) -> None:
        """Keep pictures of a deal, and have everyone say that they have looked."""
        if self._table.view().yet_to_look:
            self._look()
            self._peek()
        for seat in self._table.view().yet_to_look:
            self._at(seat).do(SayLooked(seat))

    def _peek(self) -> None:
        """Keep a picture of the pad while Peek is held, where that shows a lasting secret."""
        pad = self._panels[PAD]
        if not any(secret.lasting for secret in self._at(PAD).view.secrets):
            return
        for key, soft in pad.page.keys.items():
            if _after(soft, pad.sight.memory).peeking:
                self._now += 1
                pad.key(KeyEvent(key, True, pad.frame(self._now).layout), self._now)
                self._keep(PAD)
                pad.key(KeyEvent(key, False, pad.frame(self._now).layout), self._now)

    def _look_at_secrets(self) -> None:
        """Keep pictures of the pad's own pages, and of a draw from a bag."""
        pad = self._panels[PAD]
        own = [soft.label for soft in FACE.own_keys(pad.sight, PAD)]
        for key, soft in pad.page.keys.items():
            if soft.label.text in [label.text for label in own] and not _commands(soft):
                self._press(key)
                self._keep(PAD)
                self._peek()
                self._press(Key.BACK)
        for soft in decks.draw_keys(pad.sight)[:1]:
            for command in _commands(soft):
                self._at(PAD).do(command)
            self._look()

    def _step_through_counters(self) -> None:
        for _ in range(MOST_COUNTERS):
            key = self._way_to_a_counter()
            if not key:
                break
            self._press(key)
            self._keep(PAD)
        self._panels[PAD] = Panel(self._at(PAD), self._surroundings, self._now)  # out of any list

    def _way_to_a_counter(self) -> Key | None:
        """Return the pad's key that leads on to a counter, or to the list of them."""
        page = self._panels[PAD].page
        if page.name == "branches" and not self._rules.pieces:
            return Key.TOP_LEFT
        for key, soft in page.keys.items() if page.name == "actions" else ():
            if soft.label.text == finding.COUNTERS:
                return key
        if page.name in ("branches", "actions"):  # the last key has the pieces, More or Counters
            return list(page.keys)[-1]
        return Key.TOP_RIGHT if page.name in ("counter", "scoreboard") else None

    def _press(self, key: Key) -> None:
        pad = self._panels[PAD]
        self._now += 1
        for down in (True, False):
            pad.key(KeyEvent(key, down, pad.frame(self._now).layout), self._now)

    def _keep(self, seat: str) -> None:
        panel = self._panels[seat]
        image = panel.draw(self._now).image
        if panel.page.name not in SAME_FOR_ANY_GAME:
            caption = self._captions[seat]
            if panel.sight.memory.peeking:
                caption = msg("{pad}, while Peek is held", pad=caption)
            subject = self._subject(seat), bool(panel.sight.memory.peeking)
            self.pictures.setdefault(subject, (caption, image))

    def _subject(self, seat: str) -> Hashable:
        """Return what that seat's panel is showing, since one picture of each thing is enough."""
        page, state = self._panels[seat].page, self._state
        if isinstance(page.screen, Counter):
            dial = page.screen.dial
            return "piece" if dial.piece else "rival" if dial.rival else dial.path
        if page.name == "revealed":
            return page.name, state.scene.result
        if page.name == "peek":
            return tuple(secret.ask for secret in self._at(PAD).view.secrets if secret.lasting)
        if page.name in ("bag", "turned up"):
            return "bag", bool(state.drawn)
        if seat == TABLE or page.name in ONE_OF_EACH:
            return seat, page.name
        if page.name == "branches":
            return page.name, page.about
        asked = (each.question.prompt for each in self._at(PAD).view.questions)
        return next(asked, page.name)
