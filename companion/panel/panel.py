"""One panel: tap or hold, doing what a key says, and falling asleep. It is told the time."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from companion.devices.port import Frame, Key, KeyEvent
from companion.errors import RefusedError, UnsureError
from companion.panel import bursts
from companion.panel.draw.canvas import Canvas
from companion.panel.draw.screens import Screen
from companion.panel.memory import FOREVER, Memory, Trail, complain, go, leave
from companion.panel.page import Act, Page, Sight, SoftKey, Surroundings
from companion.panel.pages import alerts, menus, orders, questions
from companion.panel.pages.lists import are_you_sure, reader
from companion.panel.presses import Meanings, Repeat
from companion.panel.selftest import SelfTest
from companion.panel.sounds import Speaker
from companion.table.controls import Command, Controls
from companion.text.messages import msg

HOLD_SECONDS = 0.6
BACK_PAUSE_SECONDS = 0.6
DIM_SECONDS = 5 * 60
BLANK_SECONDS = 15 * 60


class _Picture(NamedTuple):
    subject: object  # all that it was drawn from
    canvas: Canvas
    pixels: bytes


class Panel:
    """Turns presses into commands, and the table into pictures."""

    def __init__(self, controls: Controls, surroundings: Surroundings, now: float) -> None:
        self._controls, self._surroundings = controls, surroundings
        salt = surroundings.shuffle.randbytes(16).hex() if surroundings.shuffle else None
        self._memory = Memory(now, salt)
        self._meanings = Meanings()
        self._speaker = Speaker(controls.view)
        self._self_test: SelfTest | None = None
        self._held: set[Key] = set()
        self._back: tuple[float, SoftKey | None] | None = None  # since when, and what a tap does
        self._peek: Key | None = None  # the key whose release covers the secrets again
        self._back_tapped = -FOREVER
        self._repeat: Repeat | None = None
        self._burst: bursts.Burst | None = None
        self._active, self._version = now, controls.view.version
        self._latest: _Picture | None = None
        self._looked: Sight | None = None
        self._first: bursts.Presented | None = None  # the page for that sight
        self._just_refreshed = False  # by a press, which is about to be drawn
        self._shown: bursts.Presented
        self.sight: Sight
        self._up: object = None  # what tells the page on show from any other
        self._refresh(now, own_doing=True)

    @property
    def page(self) -> Page:
        return self._shown.page

    @property
    def wake_at(self) -> float:
        """Return when the picture will next change by itself."""
        moments = [
            *self._memory.deadlines(),
            *self._speaker.deadlines,
            self.page.until,
            self._active + DIM_SECONDS,
            self._active + BLANK_SECONDS,
            self._back[0] + HOLD_SECONDS if self._back else FOREVER,
            self._repeat.due if self._repeat else FOREVER,
            self._burst.until if self._burst else FOREVER,
            self._self_test.deadline if self._self_test else FOREVER,
        ]
        return min(moment for moment in moments if moment > self._memory.now)

    def key(self, event: KeyEvent, now: float) -> None:
        self._refresh(now, own_doing=False)
        asleep, self._active = now >= self._active + DIM_SECONDS, now
        self._repeat = None if self._repeat and self._repeat.key is event.key else self._repeat
        self._speaker.pressed(now)
        (self._held.add if event.down else self._held.discard)(event.key)
        if self._self_test:
            self._self_test.key(event.key, event.down, now)
        elif not event.down:
            self._released(event.key)
        elif not asleep:
            self._pressed(event, now)
        self._refresh(now, own_doing=True)
        self._just_refreshed = True

    def let_go(self) -> None:
        """Forget every held key, because the device has gone and no release will come."""
        self._held.clear()
        self._repeat, self._just_refreshed = None, False
        self._memory, self._back = replace(self._memory, peeking=None), None

    def draw(self, now: float) -> Canvas:
        """Return the picture that the panel shows at that moment."""
        return self._picture(now).canvas

    def frame(self, now: float) -> Frame:
        """Return that picture as a device takes it, with any tune."""
        pixels = self._picture(now).pixels
        tune = self._speaker.tune(self._controls.view, now)
        if self._self_test:
            tune = self._self_test.tune
        return Frame(pixels, self._meanings.layout, now >= self._active + DIM_SECONDS, tune)

    def _picture(self, now: float) -> _Picture:
        """Draw the screen if it has changed. Most changes are other players', and leave it be."""
        is_fresh = self._just_refreshed and self.sight.view is self._controls.view
        if not (is_fresh and now < self.wake_at):
            self._refresh(now, own_doing=False)
        self._just_refreshed = False
        self._repeat_if_due(now)
        words = self._controls.view.reader
        screen: Screen | None = self.page.screen
        labels = self.page.labels
        if self._self_test:
            screen, labels = self._self_test.screen, self._self_test.labels
        elif now >= self._active + BLANK_SECONDS:
            screen = None
        subject = screen, labels, words.names, words.language
        if not self._latest or self._latest.subject != subject:
            canvas = Canvas(words)
            if screen:
                screen.draw(canvas, labels)
            self._latest = _Picture(subject, canvas, canvas.pixels())
        return self._latest

    def _pressed(self, event: KeyEvent, now: float) -> None:
        soft = self.page.key(event.key) if self._meanings.counts(event, now) else None
        if event.key is Key.BACK:
            # Tapping out of a menu must not run on into taking an answer back.
            running_on = now < self._back_tapped + BACK_PAUSE_SECONDS
            if soft and running_on and not (self._memory.places or self._memory.trail.pressed):
                soft = None
            self._back, self._back_tapped = (now, soft), now
            if soft:
                self._burst = None
            return
        burst = self._burst if self._burst and self._burst.key is event.key else None
        if burst:
            self._burst = burst.extended(now)
        if soft and (not burst or burst.aim):
            self._repeat = Repeat.of(self.page, event.key, now) if soft.repeats else None
            if soft.once:
                self._meanings.pressed_once(event.key, now)
            was_peeking = self._memory.peeking
            self._work(event.key, now)
            if not was_peeking:
                self._peek = event.key

    def _work(self, key: Key, now: float) -> None:
        """Do what a key says, as part of a burst if the key is still there afterwards."""
        pressed_on, burst = self._shown, self._burst
        done = self._do(pressed_on.page.keys[key].acts)
        if not (burst and burst.key is key):
            self._burst = bursts.begun(key, pressed_on, *self._choose(now)) if done else None
        elif done:
            self._burst = bursts.continued(burst, pressed_on, *self._choose(now))
        else:
            self._burst = burst.extended(now)._replace(aim=None)

    def _repeat_if_due(self, now: float) -> None:
        repeat = self._repeat
        if not (repeat and repeat.holds_on(self.page) and self._burst and self._burst.aim):
            self._repeat = None
        elif now >= repeat.due:
            self._repeat = repeat.next(now)
            self._work(repeat.key, now)
            self._refresh(now, own_doing=True)

    def _released(self, key: Key) -> None:
        if key is self._peek:
            self._memory = replace(self._memory, peeking=None)
        if key is Key.BACK and self._back:
            soft, self._back = self._back[1], None
            self._do(soft.acts if soft else ())

    def _do(self, acts: Iterable[Act]) -> bool:
        """Do each act in turn, and say whether none was refused."""
        for act in acts:
            if not isinstance(act, Command):
                self._memory = act(self._memory)
            elif not self._command(act):
                return False
        return True

    def _command(self, command: Command) -> bool:
        version = self._controls.view.version
        try:
            view = self._controls.do(command)
        except UnsureError as doubt:
            regardless = replace(command, version=version, confirmed=True)
            prompt = msg("{cost} Go on?", cost=doubt.message)
            self._do([go(are_you_sure(prompt, msg("Go on"), regardless))])
            return False
        except RefusedError as refusal:
            self._do([complain(refusal.message)])
            return False
        self._memory = self._memory.caught_up(view, self._memory.now)
        return True

    def _refresh(self, now: float, own_doing: bool) -> None:
        """Bring the memory up to date, choose the page, and remember what it showed."""
        sight = self._look(now)
        if not self._back:
            self._do(questions.due(sight))
        own_doing |= self._open_menu_if_held(now)
        self._run_self_test(now)
        while self._memory.places and not self._memory.places[-1](self._look(now)):
            self._memory = leave(self._memory)
        sight, first = self._choose(now)
        self.sight = sight  # replaced whole, so that another thread may read it
        self._shown, self._burst = bursts.steadied(self._burst, sight, first)
        page = self.page
        if self._shown.waiting and sight.view.notice:  # or the burst's next press would clear it
            self._memory = replace(self._memory, reminder=sight.view.notice)
        if page.wakes:
            self._active = now
        memory = self._memory.showing(page.topic) if page.topic else self._memory
        memory = memory.showing_orders(
            orders.marks_on(page), late=self._up == (page.name, page.about)
        )
        self._up = page.name, page.about
        gate = memory.gate.after_showing(page.needs, page.asks)
        turning = page.turning, memory.turning_since(page.turning)
        self._memory = replace(memory, gate=gate, turning=turning)
        self._meanings.show(page, now, own_doing)

    def _look(self, now: float) -> Sight:
        """Bring the memory up to date, and return all that a page is chosen from."""
        controls, view, last = self._controls, self._controls.view, self._looked
        if last and last.view is view and last.memory is self._memory and last.memory.now == now:
            return last
        if view.version != self._version:
            self._version, self._active = view.version, now
        self._memory = alerts.forget_mended(self._memory.caught_up(view, now), view)
        sight = Sight(view, self._memory, self._surroundings, controls.offers, controls.history)
        self._looked, self._first = sight, None
        return sight

    def _choose(self, now: float) -> tuple[Sight, bursts.Presented]:
        """Return the sight and its page. Choosing is much of a press's cost, so it is done once."""
        sight = self._look(now)
        self._first = self._first or bursts.first_choice(sight)
        return sight, self._first

    def _open_menu_if_held(self, now: float) -> bool:
        if not self._back or now < self._back[0] + HOLD_SECONDS:
            return False
        self._back = self._burst = None
        self._memory = replace(
            self._memory, places=(menus.MAIN,), trail=Trail(), unsent=None, complaint=None
        )
        return True

    def _run_self_test(self, now: float) -> None:
        if not self._memory.testing:
            return
        test = self._self_test = self._self_test or SelfTest(now, self._held)
        self._back = None
        test.tick(now)
        if test.done:
            findings = test.findings or [msg("Every key and the screen are well.")]
            self._self_test, self._memory = None, replace(self._memory, testing=False)
            self._do([go(reader(msg("Self-test"), lambda _: findings))])
