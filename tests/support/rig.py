"""A real table and real panels under an injected clock, and hands to press their keys."""

import random
from contextlib import ExitStack

from msgspec.structs import replace
from PIL import ImageChops

from companion.appliance.assembly import caller_of
from companion.demo.routes import keys_to
from companion.devices.port import Key
from companion.devices.virtual import VirtualPort
from companion.engine.actors import Caller, Person
from companion.games import face
from companion.panel.loop import PanelLoop
from companion.panel.page import Network, Surroundings
from companion.panel.presses import OWN_SETTLE_SECONDS
from companion.table.answers import Correct, GiveAnswer
from companion.table.clock import Clock
from companion.table.controls import Controls
from companion.table.seats import Free, Settle, Sit
from companion.table.shelf import Rematch, Resume, Start
from companion.table.startup import open_table
from companion.table.undo import Amend, Redo, TakeBack, Undo
from tests.support.games import GAMES
from tests.support.process import CODE

TABLE = Caller(Person("phone", "table"), is_host=True)
AT_THE_MACHINE = replace(TABLE, at_the_machine=True)
SEATS = (
    "gandalf",
    "saruman",
    "hero1",
    "hero2",
    "hero3",
    "sauron",
    *(f"p{n}" for n in range(1, 11)),
)
URL = "http://192.168.178.123:8080/"


def flaws(canvas, wordy=False):
    """Text that is cut short, off the screen, or touched by anything else.

    Only a `wordy` game's text may be abridged: our own words must fit whole.
    """
    found = [f"clipped: {text}" for text in canvas.clipped + ([] if wordy else canvas.abridged)]
    for text, x, y, mask, lit in canvas.placed:
        area = (x, y, x + mask.width, y + mask.height)
        wanted = mask if lit else ImageChops.invert(mask.convert("L")).convert("1")
        if min(area) < 0 or area[2] > 128 or area[3] > 64:
            found.append(f"off the screen: {text}")
        elif canvas.image.crop(area).tobytes() != wanted.tobytes():
            found.append(f"overlapped: {text}")
    return found


class Rig:
    def __init__(self, folder, house=None, seed=1, games=GAMES, **surroundings):
        self.folder, self.house, self.games = folder, house, games
        self.now = 1000.0
        self.hands = []
        self.wordy = False
        defaults = {"code": CODE, "network": lambda: Network(URL), "shuffle": random.Random(seed)}
        self.surroundings = Surroundings(face=face, **defaults | surroundings)
        self._open()

    def _open(self):
        self._stack = ExitStack()
        opening = open_table(self.folder, self.games, self.house, CODE, Clock(lambda: self.now))
        self.opened = self._stack.enter_context(opening)
        self.table = self.opened.table
        with self.opened.journal.transaction():  # or a restart would free their seats
            for seat in SEATS:
                self.opened.journal.add_token(seat, False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def restart(self):
        self._stack.close()
        self._open()
        for hand in self.hands:
            hand.connect()
        self.wait(0.5)

    @property
    def state(self):
        return self.table.view().state

    @property
    def waiting(self):
        return sorted(self.table.view().waiting)

    def panel(self, name, port=None, push=None):
        self.hands.append(Hand(self, name, port, push))
        self.wait(0.5)
        return self.hands[-1]

    def wait(self, seconds=0.0):
        """Every panel draws at each moment at which its real loop would have woken."""
        end = self.now + seconds
        while True:
            loops = [hand.loop for hand in self.hands if hand.is_due]
            while loops:  # one panel's step may change the table, and so wake the others
                for loop in loops:
                    loop.step()
                loops = [hand.loop for hand in self.hands if hand.loop.woken]
            if self.now >= end:
                return
            self.now = min([end, *(hand.loop.panel.wake_at for hand in self.hands)])

    # Playing as phones would, for tests that are not about keys.

    def phone(self, seat):
        return TABLE if seat == "table" else Caller(Person("phone", seat))

    def holder(self, seat):
        pads = (hand.caller for hand in self.hands if self.table.view(hand.caller).holds(seat))
        return next(pads, self.phone(seat))

    def seat_pads(self, *seats):
        """A pad for each seat, named after it."""
        pads = [self.panel(seat) for seat in seats]
        for pad, seat in zip(pads, seats, strict=True):
            self.sit(pad.caller, [seat])
        return pads

    def start(self, game, script="", rules=None, seated=True):
        self.do(Start(game, rules))
        for seat in self.table.view().seats if seated else ():
            if not seat.holder:
                self.table.report(self.phone(seat.id).who, None)
                self.sit(self.phone(seat.id), [seat.id])
        self.play(script)

    def play(self, script):
        """As in "table=own saruman=neither"."""
        for step in script.split():
            seat, _, answer = step.partition("=")
            self.answer(seat, int(answer) if answer.isdigit() else answer)

    def asked(self, seat):
        others = (hand.caller for hand in self.hands)
        for caller in (self.phone(seat), self.holder(seat), *others, TABLE):
            for asked in self.table.view(caller).questions:
                if asked.question.seat == seat:
                    return caller, asked
        raise AssertionError(f"{seat} is not asked; the table waits for {self.waiting}")

    def answer(self, seat, answer):
        caller, asked = self.asked(seat)
        self.do(GiveAnswer(asked.id, answer), caller)

    def do(self, command, caller=TABLE, confirmed=True, key=None):
        return self.table.do(caller, replace(command, confirmed=confirmed), key)

    def sit(self, caller, seats):
        """Take the seats. A host on another device agrees, where their secrets call for that."""
        for claimant in self.do(Sit(tuple(seats)), caller).claimants:
            if claimant.is_you and claimant.for_secrets and claimant.seat.id in seats:
                self.do(Settle(claimant.seat.id, True), Caller(Person("phone", "friend"), True))

    def free(self, seat, caller=TABLE):
        self.do(Free(seat), caller)

    def undo(self):
        self.do(Undo())

    def redo(self):
        self.do(Redo())

    def correct(self, path, value):
        self.do(Correct(path, value))

    def amend(self, entry, answer, caller=TABLE):
        self.do(Amend(entry, answer), caller)

    def take_back(self, seat):
        self.do(TakeBack(seat), self.holder(seat))

    def rematch(self):
        self.do(Rematch())

    def resume(self, game_id):
        self.do(Resume(game_id))

    @property
    def inside(self):
        """The snapshot, secrets and all, which no face is given."""
        return self.table._now


class Hand:
    """Reads a panel's labels and presses its keys. Every picture that it sees is checked."""

    def __init__(self, rig, name, port=None, push=None):
        self.rig, self.caller = rig, caller_of(name)
        self.port = port or VirtualPort(lambda: None)
        self.push = push or (lambda key, down: self.port.press(key, down, self.port.frame.layout))
        self.presses = 0
        self.glass = None  # a model of the real screen, which must then show what was drawn
        self.connect()

    def connect(self):
        rig = self.rig
        controls = Controls(rig.table, self.caller)
        self.loop = PanelLoop(controls, self.port, rig.surroundings, lambda: rig.now)

    @property
    def is_due(self):
        """Real hardware is also tried again and again, in case it has come back."""
        loop = self.loop
        return (
            loop.woken or self.rig.now >= loop.panel.wake_at or type(self.port) is not VirtualPort
        )

    @property
    def canvas(self):
        self.loop.step()  # its surroundings change without waking it
        self.rig.wait()
        canvas = self.loop.panel.draw(self.rig.now)
        found = flaws(canvas, self.rig.wordy)
        assert not found, f"On {self.loop.panel.page.name}: {found}"
        assert not self.glass or self.glass.pixels == canvas.pixels()
        return canvas

    @property
    def text(self):
        return " ".join(placed.text for placed in self.canvas.placed)

    @property
    def page(self):
        assert self.canvas
        return self.loop.panel.page

    @property
    def labels(self):
        return {soft.label.text: key for key, soft in self.page.keys.items()}

    def tap(self, key, seconds=0.05):
        self.rig.wait()
        self.presses += 1
        self.push(key, True)
        self.rig.wait(seconds)
        self.push(key, False)
        self.rig.wait()
        assert self.canvas

    def press(self, *labels):
        for label in labels:
            self.rig.wait(1.1)
            assert label in self.labels, f"No '{label}' on: {self.text}"
            self.tap(self.labels[label])

    def find(self, *labels):
        """Press More until each is on a key, and then press it."""
        for label in labels:
            for _ in range(40):
                if label in self.labels:
                    break
                self.press("More")
            self.press(label)

    def back(self):
        self.rig.wait(0.7)
        self.tap(Key.BACK)

    def menu(self, *labels):
        self.tap(Key.BACK, seconds=0.7)
        self.press(*labels)

    def choose(self, value):
        """Wait for the question without a press, and answer it. Gives the number of presses."""
        for _ in range(40):
            if self.page.name.startswith(("ask", "correct", "amend")):
                break
            self.rig.wait(0.5)
        else:
            raise AssertionError(f"No question came: {self.text}")
        self.rig.wait(0.5)
        route = self.route(value)
        for key in route:
            self.tap(key)
            self.rig.wait(OWN_SETTLE_SECONDS * (len(route) > 1))
        if self.page.name == "second thoughts":
            self.rig.wait(2)
        return len(route)

    def route(self, value):
        """The fewest presses that would give that value."""
        route = keys_to(
            self.loop.panel._look(self.rig.now),
            lambda command: getattr(command, "answer", getattr(command, "value", None)) == value,
        )
        assert route, f"No keys lead to {value} on: {self.text}"
        return route


def routes(keys):
    """The presses that lead to each option."""
    found = {}
    for key, node in keys.items():
        below = {node.option.value: ()} if node.option else routes(node.children)
        found |= {value: (key, *route) for value, route in below.items()}
    return found
