"""A panel that reuses its work must show just what one that works everything out afresh would."""

import itertools
import random

import pytest
from msgspec.structs import replace

from companion.appliance.assembly import caller_of
from companion.devices.port import Key, KeyEvent
from companion.panel.panel import Panel
from companion.table.answers import GiveAnswer
from companion.table.controls import Controls
from tests.support.rig import Rig
from tests.support.scripts import OWN_BOARD

SHARED = {"table": ["gandalf", "saruman"]}
PADS = {"one": ["gandalf"], "two": ["saruman"]}


class Forgetful(Panel):
    def _look(self, now):
        self._looked = None
        return super()._look(now)

    def _picture(self, now):
        self._just_refreshed, self._latest = False, None
        return super()._picture(now)


def pictures(folder, kind, seating, seed, steps):
    """Press keys at random, and give each frame. Some presses come before the last was drawn."""
    luck = random.Random(seed)
    with Rig(folder) as rig, pytest.MonkeyPatch.context() as patch:
        ids = itertools.count()  # of the questions, by which their keys are shuffled
        patch.setattr("secrets.token_urlsafe", lambda _: f"id{next(ids)}")
        patch.setattr("secrets.token_hex", lambda size: "ab" * size)
        patch.setattr("companion.engine.chance.randomness", random.Random(seed))
        rig.start("duel", seated=False)
        for name, seats in seating.items():
            rig.sit(caller_of(name), seats)
        rig.play(OWN_BOARD)
        first = caller_of(next(iter(seating)))
        rig.do(GiveAnswer(rig.table.view(first).questions[0].id, "2/1"), first)
        panels = []
        for name in seating:
            surroundings = replace(rig.surroundings, shuffle=random.Random(seed))
            panels.append(kind(Controls(rig.table, caller_of(name)), surroundings, rig.now))
        held = {}
        for _ in range(steps):
            rig.now += luck.choice((0, 0.1, 0.45, 0.45, 1.1, 3))
            panel = luck.choice(panels)
            key = held.pop(panel, None)
            if not key:
                held[panel] = luck.choice(list(Key))
            layout = panel._meanings.layout
            panel.key(KeyEvent(key or held[panel], not key, layout), rig.now)
            if held.get(panel) is Key.BACK and luck.random() < 0.9:
                panel.key(KeyEvent(held.pop(panel), False, layout), rig.now)
            rig.now += luck.choice((0, 0, 0, 0.01, 0.7))
            for each in panels if luck.random() < 0.8 else ():
                pixels = each.frame(rig.now).pixels
                yield each.page.name, pixels


@pytest.mark.parametrize(("seating", "seed"), [(SHARED, 12), (PADS, 6)])
def test_no_page_is_stale_whatever_is_pressed_and_whenever_it_is_drawn(tmp_path, seating, seed):
    quick, slow = (
        list(pictures(tmp_path / kind.__name__, kind, seating, seed, 50))
        for kind in (Panel, Forgetful)
    )
    assert quick == slow
    assert "peek" in {name for name, _ in quick}
