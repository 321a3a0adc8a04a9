"""Sights that are set up by hand, and pages put into words.

A page is a pure function of its sight, so each edge of one can be tried without playing up to it.
Ann has seat "a" and Ben seat "b", the time is 100, the game is number 7 and the version is 20.
"""

from types import SimpleNamespace

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from companion.devices.port import SOFT_KEYS, Key
from companion.engine.actors import Caller, Computer, Person
from companion.engine.game import Public, Scene
from companion.engine.orders import ShownOrder
from companion.engine.questions import Option, Question
from companion.panel.draw.band import Band
from companion.panel.draw.fonts import SMALL
from companion.panel.face import PlainFace
from companion.panel.memory import FOREVER, Memory, Trail, leave, leave_menus
from companion.panel.page import Sight, Surroundings
from companion.table.controls import Command
from companion.table.snapshot import Snapshot
from companion.table.view import Asked, Secret, View

TL, TR, BL, BR = SOFT_KEYS
BACK = Key.BACK
SHORT = {TL: "TL", TR: "TR", BL: "BL", BR: "BR", BACK: "Back"}
MAIN, ANN, BEN = Person("panel", "main"), Person("pad", "ann"), Person("pad", "ben")
PHONE, MACHINE = Person("phone", "friend"), Computer("easy")
THREE = {"a": "Ann", "b": "Ben", "c": "Cy"}


def pad(**facts):
    """Ann's own pad."""
    return _staged(Caller(ANN), **{"holders": {"a": ANN, "b": BEN}} | facts)


def main(**facts):
    """The main panel, with both players on pads."""
    return _staged(Caller(MAIN, is_host=True), **{"holders": {"a": ANN, "b": BEN}} | facts)


def shared(**facts):
    """The main panel, passed between both players."""
    return main(**{"holders": {"a": MAIN, "b": MAIN}} | facts)


def alone(**facts):
    """The main panel, on which Ann plays the computer."""
    company = {"alone": True} | facts.pop("company", {})
    return main(holders={"a": MAIN, "b": MACHINE}, company=company, **facts)


def _staged(caller, holders, winner=None, face=None, company=None, **facts):
    """Give each fact to the scene, the surroundings, the memory or the view that has its name."""

    def taken(kind):
        names = set(kind.__struct_fields__) - {"orders"}
        return {name: facts.pop(name) for name in list(facts) if name in names}

    scene = Scene(**{"names": {"a": "Ann", "b": "Ben"}} | taken(Scene))
    own_face = _with(PlainFace(), face or {})
    surroundings = Surroundings(face=lambda _: own_face, shuffle=None, **taken(Surroundings))
    memory = Memory(**{"now": 100.0, "salt": None} | taken(Memory))
    offers, history = facts.pop("offers", None), facts.pop("history", None)
    view = View(Snapshot(faults=dict.fromkeys(holders.values())), caller)
    usual = {
        "version": 20,
        "game_id": 7,
        "state": Public(game="duel", winner=winner, scene=scene),
        "sides": scene.names,
        "_holders": holders,
        "company": _with(view.company, company or {}),
        "waiting": tuple((q.question.seat, q.question.ask) for q in facts.get("questions", ())),
    }
    return Sight(_with(view, usual | facts), memory, surroundings, offers, history)


def _with(thing, facts):
    """Make those facts so. Where a method has the name, it gives the fact whatever it is asked."""
    kind, members = type(thing), {}
    for name, fact in facts.items():
        assert hasattr(kind, name) or hasattr(thing, name), name
        vars(thing).pop(name, None)
        if callable(getattr(kind, name, None)) and not callable(fact):
            members[name] = staticmethod(lambda *_, fact=fact: fact)
        else:
            members[name] = staticmethod(fact) if callable(fact) else fact
    thing.__class__ = type(kind.__name__, (kind,), members)
    return thing


def options(*labels):
    return tuple(Option(label.lower(), label) for label in labels)


def asked(seat="a", among_these=("Rock", "Paper"), ask="throw", prompt="Which?", **more):
    listed = options(*among_these) if isinstance(among_these[0], str) else among_these
    seat = "".join(list(seat))  # equal to any constant, but never the same object, as when stored
    return Asked(f"q-{seat}", Question(seat, ask, prompt, listed, **more))


def sealed(seat="a", label="Rock"):
    return Secret(seat, "throw", Option(label.lower(), label), False, "throw")


def lasting(label="Spy", noun="role", seat="a", note=""):
    return Secret(seat, noun, Option(label.lower(), label, note), True, noun)


def order(id_=1, seat="a", text="Lose 3.", versions=(10,), model=False):
    return ShownOrder(id_, seat, versions, text, text, "", "", "", model)


def pixels(width):
    """Words of exactly that width in the small font."""
    for narrow in range(6):
        for wide in range(40):
            text = "n" * wide + "i" * narrow
            if SMALL.width(text) == width:
                return text
    raise AssertionError(width)


def lines(count):
    """Words that take so many small lines."""
    return " ".join(letter * 20 for letter in "abcdeghknopq"[:count])


def recalling(sight, **changes):
    return replace(sight, memory=replace(sight.memory, **changes))


def doing(sight, *acts):
    """The sight after those edits of its memory. Commands are passed over."""
    for act in acts:
        if not isinstance(act, Command):
            sight = replace(sight, memory=act(sight.memory))
    return sight


def top(sight):
    return sight.memory.places[-1](sight)


def walked(sight, place, *keys):
    """The sight and the page after those presses. A key is given by its corner or its label."""
    page = top(sight) if sight.memory.places else place(sight)
    if not keys:
        return sight, page
    by_label = {soft.label.text: soft for soft in page.keys.values()}
    pressed = page.key(keys[0]) if isinstance(keys[0], Key) else by_label[keys[0]]
    return walked(doing(sight, *pressed.acts), place, *keys[1:])


def page_of(sight, place, *keys):
    return walked(sight, place, *keys)[1]


def labels(page):
    """The four labels in a row, with a dash for a blank key."""
    return " | ".join(said(page.keys[key].label) if key in page.keys else "-" for key in SOFT_KEYS)


def said(label):
    marks = "*" * label.suggested + "!" * label.warning + "".join(f"^{to}" for to in label.arrows)
    return f"{label.text}{marks}" + (f" ({label.note})" if label.note else "")


def screen(sight, place, *keys):
    page = page_of(sight, place, *keys)
    return page and brief(page.screen)


def told(sight, place, *keys):
    """All of a page: its screen, each key with what it does, and whatever else is set."""
    sight, page = walked(sight, place, *keys)
    if not page:
        return None
    rows = [f"{page.name}: {brief(page.screen)}"]
    rows += [f"{SHORT[key]} {does(sight, page.key(key))}" for key in Key if page.key(key)]
    marks = [name for name in ("yields", "final", "wakes", "needs", "asks") if getattr(page, name)]
    if page.topic:
        marks.append(f"for {page.topic.seconds:g} s")
    if page.until != FOREVER:
        marks.append(f"until {page.until:g}")
    return [*rows, ", ".join(marks)] if marks else rows


def does(sight, soft):
    """A key's label, and each thing that it does."""
    effects = []
    for act in soft.acts:
        effects.append(_effect(sight, act))
        sight = doing(sight, act)
    marks = " once" * soft.once + " repeats" * soft.repeats
    return f"{said(soft.label)}{marks} > {', '.join(filter(None, effects))}".strip()


def _effect(sight, act):
    if isinstance(act, Command):
        return brief(act)
    if act in (leave, leave_menus):
        return act.__name__
    after = doing(sight, act)
    old, new, changes = sight.memory, after.memory, []
    if len(new.places) > len(old.places):
        return f"open {top(after) and top(after).name}"
    for name in Memory.__struct_fields__:
        value = getattr(new, name)
        if value == getattr(old, name):
            continue
        if name == "shown":
            changes.append("dismiss")
        elif name == "complaint":
            changes.append(f"complain {value.about[0]}")
        elif name == "places":
            changes.append(f"{len(value)} menus")
        elif name in ("sealed", "unsent") and value:
            changes.append(f"{name} {value.option.label} until {value.until:g}")
        else:
            changes.append(f"{name} {brief(value)}")
    return ", ".join(changes)


def brief(value):
    """A value in few letters, without the fields that are as usual."""
    if isinstance(value, Option):
        return value.label
    if isinstance(value, Trail):
        return " ".join(SHORT[key] for key in value.pressed) or "ends"
    if isinstance(value, Band):
        return brief([*(each.whole for each in value.orders), *value.notes]) + f"@{value.turn}"
    if isinstance(value, Struct):
        parts = []
        for each in fields(value):
            held = getattr(value, each.name)
            if each.default is NODEFAULT:
                parts.append(brief(held))
            elif held != each.default:
                parts.append(f"{each.name}={brief(held)}")
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, list | tuple):
        return f"[{'; '.join(map(brief, value))}]"
    if callable(value):
        return getattr(value, "func", value).__name__
    return str(value) if value != "" else "''"


def stub(**members):
    return SimpleNamespace(**members)
