"""A tracker's own pages, as one device has them, without a panel's delays and notices."""

from msgspec.structs import replace

from companion.appliance.assembly import caller_of
from companion.games.tracker.commands import Add
from companion.games.tracker.panel import news, play
from companion.panel.draw.canvas import Canvas
from companion.panel.memory import Memory, leave
from companion.panel.page import Sight
from companion.table.controls import Command, Controls
from tests.panel.draw.specimens import CORNERS, texts, wide

NAMES = ("Ann", "Bo", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")


class Viewer:
    def __init__(self, rig, name):
        self.rig, self.caller = rig, caller_of(name)
        self.controls = Controls(rig.table, self.caller)
        self.memory = Memory(rig.now, None)
        rig.table.report(self.caller.who, None)

    @property
    def sight(self):
        controls, rig = self.controls, self.rig
        self.memory = self.memory.caught_up(controls.view, rig.now)
        return Sight(
            controls.view, self.memory, rig.surroundings, controls.offers, controls.history
        )

    @property
    def state(self):
        return self.controls.view.state

    @property
    def page(self):
        """Return the open menu, the news or the page of play, or None where a question shows."""
        while self.memory.places and not self.memory.places[-1](self.sight):
            self.memory = leave(self.memory)
        sight = self.sight
        places = (*self.memory.places[-1:], news.page, play.page)
        page = next(filter(None, (place(sight) for place in places)), None)
        if page and page.topic:
            self.memory = self.memory.showing(page.topic)
        return page and page.said(sight.view.reader)

    @property
    def words(self):
        canvas = Canvas(self.controls.view.reader)
        self.page.screen.draw(canvas, {})
        return " | ".join(filter(None, texts(canvas)))

    @property
    def keys(self):
        """Return the four keys in reading order, with a dash for a blank one."""
        keys = self.page.keys
        return " | ".join(self.written(keys.get(corner)) for corner in CORNERS)

    @property
    def seen(self):
        return self.page.name, self.words, self.keys

    def written(self, key):
        if not key:
            return "-"
        label = self.controls.view.reader.read(key.label)
        note = f" ({label.note})" if label.note else ""
        return label.text + note + " [once]" * key.once + " [repeats]" * key.repeats

    def listed(self, keys):
        return [self.written(key) for key in keys]

    def every_key(self):
        """Leaf through a list, and return the keys of each of its pages."""
        pages = []
        while self.keys not in pages:
            pages.append(self.keys)
            if self.keys.endswith("More"):
                self.press("More")
        return pages

    def key(self, text):
        found = [key for key in self.page.keys.values() if key.label.text == text]
        assert found, f"No '{text}' among {self.keys}"
        return found[0]

    def commands(self, text):
        return [act for act in self.key(text).acts if isinstance(act, Command)]

    def do(self, *acts):
        assert self.sight
        for act in acts:
            if isinstance(act, Command):
                self.controls.do(replace(act, confirmed=True))
            else:
                self.memory = act(self.memory)
        return self

    def press(self, *labels):
        """Press keys by their labels, or by their numbers in reading order."""
        for each in labels:
            self.do(
                *(self.key(each) if isinstance(each, str) else self.page.keys[CORNERS[each]]).acts
            )
        return self

    def find(self, *labels):
        for text in labels:
            for _ in range(9):
                if all(key.label.text != text for key in self.page.keys.values()):
                    self.press("More")
            self.press(text)
        return self

    def back(self):
        return self.do(*self.page.back.acts)

    def add(self, path, by):
        return self.do(Add(path, by))

    def at(self, seconds):
        """Move the clock to so long after the game began."""
        self.rig.now = 1000.0 + seconds
        return self


def begin(rig, players=2, pads=2, **file):
    """Start a tracker, and return the main panel and the first seats' pads."""
    rig.now = 1000.0
    file = {"title": "Trial", "players": players, "sides": list(NAMES[:players]), **file}
    rig.start("tracker", "", file, seated=False)
    viewers = [Viewer(rig, name) for name in ("table", *(f"p{n + 1}" for n in range(pads)))]
    for number, seat in enumerate(rig.table.view().seats, 1):
        if seat.holder and number > pads:
            rig.free(seat.id)
        elif not seat.holder and number <= pads:
            rig.sit(viewers[number].caller, [seat.id])
    rig.hands = viewers  # so that `rig.answer` finds whoever holds a seat
    return [viewer.do() for viewer in viewers]


def has_room_for(pixels, shown):
    """Say whether `shown` gives a word that wide back whole, and cuts one a pixel wider."""
    return wide(pixels) in shown(wide(pixels)) and wide(pixels + 1) not in shown(wide(pixels + 1))


def with_scene(state, **changes):
    return replace(state, scene=replace(state.scene, **changes))
