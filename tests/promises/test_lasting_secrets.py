"""Two worlds that differ in p1's role, hand, purse and plans send everybody else the same."""

import os
import random
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from companion.demo.routes import tried
from companion.engine import chance
from companion.engine.entries import Drawn
from companion.errors import IllegalError
from companion.games.tracker import commands, roles
from companion.games.tracker.commands import Add
from companion.games.tracker.entries import Added
from companion.games.tracker.game import TrackerGame
from companion.games.tracker.mechanics import picks
from companion.panel.pages import veils
from companion.panel.pages.play import question
from companion.panel.panel import Panel
from companion.server.view_json import view_json
from companion.table.answers import Correct, Enter
from companion.table.controls import Controls
from companion.table.shelf import Shelve
from companion.table.sounds import signal
from companion.table.undo import Amend, Redo, Undo
from tests.promises.secret_files import COMMON, PARTS, invent, some_parts
from tests.promises.test_secrecy import World, restart, scene_of, seeded_ids  # noqa: F401 (a fixture)
from tests.support.rig import TABLE, Rig

PURSE = "players.p1.spice"


class Stacked:
    """Stands in for chance. Only p1's role, and p1's first and every third card, differ."""

    def __init__(self):
        self.world, self.draws = 0, [0, 0]

    def __call__(self, draw):
        card = draw.cards[0].value
        if draw.deck == "roles":
            card = ("Seer", "Fool")[self.world] if draw.seat == "p1" else "Spy"
        elif draw.deck == "plots":
            card = COMMON[0]
            if draw.seat == "p1":
                self.draws[self.world] += 1
                card = ("Duke", "Baron")[self.world] if self.draws[self.world] % 3 == 1 else card
        return Drawn(draw.deck, draw.seat, card)


def answer(rig, rng, world):
    """Answer some question. Only what stays secret differs between the worlds."""
    seat, ask = rng.choice(rig.waiting)
    state, differs = rig.inside.play.state, world if seat == "p1" else 0
    values = [option.value for option in rig.asked(seat)[1].question.options]
    if ask == "start":
        return rig.answer(seat, (0, 12)[differs])
    if state.ballot and state.ballot.pick == "plan":
        return rig.answer(seat, values[-differs])
    if state.ballot and state.ballot.pick == "tactic" and COMMON[0] not in values:
        return rig.do(Enter({"call_off": True}))
    return rig.answer(seat, COMMON[0] if COMMON[0] in values else values[0])


def own(rig, rng, world):
    """Let p1 do something in secret, if the file has such a thing."""
    mine, tries = rig.table.view(rig.phone("p1")).private["p1"], []
    for path in mine.ranges:
        tries += [Add(path, (-9, 7)[world], burst=True), Correct(path, (0, 11)[world])]
    if PURSE in mine.ranges:
        tries.append(Enter({"do": ("waste", "harvest")[world], "for": "p1"}))
    for deck, hand in mine.hands.items():
        tries.append(Enter({"draw": deck, "seat": "p1"}))
        tries.append(Enter({"play": deck, "seat": "p1", "card": COMMON[0]}))
        for odd in [card for card in hand if card not in COMMON][:1]:
            tries.append(Enter({"give": deck, "seat": "p1", "card": odd, "to": "deck"}))
    if tries:
        rig.do(rng.choice(tries), rig.phone("p1"))


def pry(rig, rng, world):
    """Let the host, and p2, try what is p1's alone. Every refusal is compared."""
    tries = [Amend(rng.randrange(len(rig.inside.play.moves)), "Charge")]
    mine = rig.table.view(rig.phone("p1")).private["p1"]
    for path in mine.ranges:
        tries += [Add(path, -1), Correct(path, 5, was=0), Enter({"do": "waste", "for": "p1"})]
    for deck in mine.hands:
        tries.append(Enter({"play": deck, "seat": "p1", "card": "Duke"}))
        tries.append(Enter({"give": deck, "seat": "p1", "card": "Baron", "to": "p2"}))
    for plan in mine.plans:
        tries.append(Enter({"show": plan.pick, "for": plan.owner}))
    rig.do(rng.choice(tries), rng.choice([TABLE, rig.holder("p2")]), confirmed=False)


def meddle(rig, rng, world):
    """Do something that everyone sees."""
    tries = [Undo(), Redo(), Add("players.p1.gold", rng.choice([1, -1]), burst=True)]
    if "bag" in rig.state.decks:
        tries.append(Enter({"draw": "bag", "seat": "table"}))
    if rng.random() < 0.2:
        return rig.take_back("p2")
    return rig.do(rng.choice(tries))


def amend(rig, rng, world):
    past = rig.table.view(TABLE).amendable[0]
    offered = [option.value for option in past.question.options]
    rig.amend(past.entry, offered[-1])


def change_hands(rig, seat):
    holder = rig.holder(seat)
    rig.free(seat)
    rig.sit(holder, [seat])
    assert rig.table.view(holder).holds(seat)


def spend(rig, rng, world):
    """Leave each of p1's purses different in the two worlds."""
    for path in rig.table.view(rig.phone("p1")).private["p1"].ranges:
        rig.do(Add(path, (-20, 20)[world]), rig.phone("p1"))


class Step(NamedTuple):
    """One act, as each world makes it."""

    acts: list
    must_work: bool = False
    compares_all: bool = False  # pictures, pages, History, records and a backup too


def script(rng, rig):
    """Yield random play, and every upset in turn. It looks only at what `rig` makes public."""

    def apart(act, **how):
        seed = rng.random()
        return Step([(act, random.Random(seed), world) for world in (0, 1)], **how)

    def alike(*act, compares_all=False):
        return Step([act, act], must_work=True, compares_all=compares_all)

    def until(is_reached):
        for _ in range(80):
            if is_reached():
                return
            yield apart(answer, must_work=True)
        raise AssertionError(f"Play is stuck at {rig.state.step}.")

    yield from until(lambda: rig.state.round)
    yield from (Step([(Rig.do, Add(PURSE, -1))] * 2), apart(spend, must_work=True))
    yield from until(lambda: rig.state.step == "Talk")
    yield from (apart(amend, must_work=True), alike(Rig.undo), alike(Rig.redo))
    yield from until(lambda: rig.state.round > 1)
    for act in rng.choices([answer, own, pry, meddle], [3, 3, 1, 3], k=24):
        yield apart(act) if rig.state.round else apart(answer)
    yield from until(lambda: rig.state.kept if "plan" in rig.state.scene.picks else rig.state.round)
    yield apart(spend, must_work=True)
    yield from (alike(change_hands, "p2"), alike(change_hands, "p1", compares_all=True))
    verdicts = [each.value for each in rig.state.scene.verdicts]
    telling = [each for each in verdicts if each in ("good", "shared")]
    yield alike(Rig.correct, "winner", rng.choice(telling or verdicts), compares_all=True)
    yield from (alike(restart, None), alike(Rig.do, Shelve(), compares_all=True))
    yield from (alike(Rig.resume, 1), alike(Rig.undo))


def over_the_shoulder(rig):
    """Yield what a neighbour of p1 could tell: an unpeeked screen, and the presses of an answer."""
    rig.wait()
    surroundings = replace(rig.surroundings, shuffle=random.Random(0))
    panel = Panel(Controls(rig.table, rig.phone("p1")), surroundings, rig.now)
    yield "p1's screen", panel.draw(rig.now).pixels()
    page = question(panel.sight)
    yield "presses", page and (presses(panel.sight, 0), presses(panel.sight, -1))
    yield "p1's keys", page and page.labels


def presses(sight, which):
    """Return the presses of the open question's first or last key, with Peek held throughout."""
    for count in range(20):
        keys = list(question(sight).keys.values())
        if [soft.label.text for soft in keys] == ["Peek"]:
            soft = keys[0]
        else:
            soft = [soft for soft in keys if soft.label.text != "Peek"][which]
        memory, command = tried(soft, sight.memory)
        if command:
            return count
        sight = replace(sight, memory=memory)
    raise AssertionError("No key leads to an answer.")


def first_leak(tmp_path, monkeypatch, seed, parts, thorough=True):
    """Return what first differs for anybody but p1, or None if nothing does."""
    rng, stacked = random.Random(seed), Stacked()
    monkeypatch.setattr(chance, "drawn", stacked)
    file = invent(rng, parts)
    with ExitStack() as stack:
        worlds = []
        for stacked.world, name in enumerate("ab"):
            worlds.append(World(stack, tmp_path / name, "tracker", file, "p1", seed))
        for at, step in enumerate(script(rng, worlds[0].rig)):
            sent = []
            for stacked.world, world in enumerate(worlds):
                refusal, rig = world.do(*step.acts[stacked.world]), world.rig
                assert not (step.must_work and refusal), refusal
                views = [rig.table.view(each) for each in (TABLE, rig.holder("p2"))]
                sent.append([("refusal", refusal), *(("view", view_json(view)) for view in views)])
                sent[-1].append(("scene", scene_of(views[0])))
                sent[-1] += [("labels", (view.undo, view.redo, view.back("p2"))) for view in views]
                sent[-1].append(("correctable", tuple(views[0].correctable)))
                sent[-1] += over_the_shoulder(rig)
                sent[-1] += [("picture", hand.port.frame.pixels) for hand in rig.hands]
                sent[-1] += [("sounds", signal(view)) for view in views]
                if thorough and step.compares_all:
                    sent[-1] += world.sent(at)
            for one, other in zip(*sent, strict=True):
                if one != other:
                    return one[0], at, one[1], other[1]
        one, other = (world.rig.table.view(world.rig.phone("p1")).private["p1"] for world in worlds)
        assert (one.role != other.role) == ("roles" in parts)
        assert (one.counters != other.counters) == ("purses" in parts)
        assert worlds[0].entries != worlds[1].entries
    return None


# For a longer search, set SEEDS=20. Each further seed draws the parts of its file.
CASES = [("roles", "hands", "bags", "sums"), ("purses", "kept", "teams", "sums")]
CASES += [some_parts(random.Random(n)) for n in range(int(os.environ.get("SEEDS", "0")))]


@pytest.mark.parametrize(("seed", "parts"), list(enumerate(CASES)), ids=str)
def test_nobody_else_can_tell_the_worlds_apart(tmp_path, monkeypatch, seed, parts):
    assert first_leak(tmp_path, monkeypatch, seed, parts) is None


def skip_the_penniless(monkeypatch):
    able = picks.answering_for

    def leaky(tracker, pick):
        found = able(tracker, pick).items()
        return {seat: own for seat, own in found if tracker.values.get(f"players.{seat}.spice")}

    monkeypatch.setattr(picks, "answering_for", leaky)


def refuse_by_the_purse(monkeypatch):
    def leaky(self, draft):
        if draft.play.state.values[PURSE] + self.by < 0 and not draft.view.holds("p1"):
            raise IllegalError("There is not that much.")
        carry_out(self, draft)

    carry_out = commands.Add.carry_out
    monkeypatch.setattr(commands.Add, "carry_out", leaky)


def list_roles_as_dealt(monkeypatch):
    listed = roles.in_the_game

    def leaky(tracker):
        return dict.fromkeys(tracker.roles.values(), 1) | listed(tracker)

    monkeypatch.setattr(roles, "in_the_game", leaky)


def label_with_the_amount(monkeypatch):
    name_of = TrackerGame.name_of

    def leaky(tracker, entry):
        return (f"{entry.by:+}",) if isinstance(entry, Added) else name_of(tracker, entry)

    monkeypatch.setattr(TrackerGame, "name_of", staticmethod(leaky))


def press_by_the_options(monkeypatch):
    level = veils.level

    def leaky(sight, about, options, most, pick):
        return level(sight, about, options, len(options), pick)._replace(progress="")

    monkeypatch.setattr(veils, "level", leaky)


def label_the_keys_unasked(monkeypatch):
    monkeypatch.setattr(veils, "is_peeking", lambda *_: True)


@pytest.mark.parametrize(
    ("plant", "where"),
    [
        (skip_the_penniless, "scene"),
        (refuse_by_the_purse, "refusal"),
        (list_roles_as_dealt, "scene"),
        (label_with_the_amount, "labels"),
        (press_by_the_options, "presses"),
        (label_the_keys_unasked, "p1's screen"),
    ],
)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, plant, where):
    plant(monkeypatch)
    assert first_leak(tmp_path, monkeypatch, 0, PARTS, thorough=False)[0] == where
