"""Lists of any length on four keys, and text of any length on one screen."""

import random
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence, Sized
from functools import lru_cache, partial

from companion.devices.port import SOFT_KEYS, WIDTH, Key
from companion.engine.entries import Value
from companion.engine.questions import Option
from companion.panel import keytree
from companion.panel.draw.canvas import small_lines
from companion.panel.draw.screens import Choice, Reading
from companion.panel.memory import Topic, go, leave, leave_menus, trail_to
from companion.panel.page import Act, Page, Place, Sight, SoftKey, back, soft
from companion.text.messages import msg

Items = Callable[[Sight], Sequence[SoftKey | None]]
MORE = Key.BOTTOM_RIGHT

PROMPT_LINES = 4  # between two rows of keys
FEW = 11  # up to this many, More is as quick
TREES_KEPT = 16

IndexItems = Callable[[Sight], Sequence[SoftKey]]


Acts = tuple[Act, ...]

_index_tree = lru_cache(maxsize=2)(keytree.by_name)
_public_tree = lru_cache(maxsize=TREES_KEPT)(keytree.public)


@lru_cache(maxsize=TREES_KEPT)
def _private_tree(options: Sequence[Option], seed: str | None, language: str) -> keytree.Keys:
    return keytree.private(options, random.Random(seed) if seed else None, language)


def private_keys(sight: Sight, options: Iterable[Option], asking: str) -> keytree.Keys:
    """Return keys that are shuffled afresh for each asking, in a way that only this panel knows."""
    words, salt = sight.view.reader, sight.memory.salt
    seed = f"{salt}/{asking}" if salt else None
    return _private_tree(keytree.finished(options, words), seed, words.language)


def public_keys(
    sight: Sight, options: Iterable[Option], quick: tuple[Value, ...] = (), suggested: bool = False
) -> keytree.Keys:
    """Return keys that never move, with the `quick` values one press away."""
    words = sight.view.reader
    return _public_tree(keytree.finished(options, words), quick, suggested, words.language)


def listing(
    sight: Sight, name: str, title: str, prompt: str, items: Sequence[SoftKey | None], *out: Act
) -> Page:
    """Return a page with a key for each item, and More where four are too few.

    An item that is None leaves its key blank, and a page of nothing else is passed over. Back on
    the first page does `out`.
    """
    about, per_page = ("list", name), len(SOFT_KEYS) - (len(items) > len(SOFT_KEYS))
    every = [items[start : start + per_page] for start in range(0, len(items), per_page)] or [()]
    pages = [number for number, shown in enumerate(every) if any(shown)] or [0]
    rank = bisect_left(pages, len(sight.memory.pressed(about))) % len(pages)
    at = pages[rank]
    keys = {key: item for key, item in zip(SOFT_KEYS, every[at], strict=False) if item}
    corner = msg("Back leaves") if leave in out else ""
    if pages[1:]:
        keys[MORE] = _more(about, pages[(rank + 1) % len(pages)])
        corner = f"{rank + 1}/{len(pages)}"
    screen = Choice(title, prompt if items else msg("Nothing to choose here now."), corner)
    step_back = back(*out) if out else None
    if rank:
        step_back = back(trail_to(about, (MORE,) * pages[rank - 1]))
    return Page(name, screen, keys, step_back, at)


def _more(about: Hashable, page: int) -> SoftKey:
    return soft(msg("More"), trail_to(about, (MORE,) * page))._replace(series=about)


def menu(title: str, items: Items, prompt: str = "") -> Place:
    """Return a place that lists the items, and that Back leaves."""
    return lambda sight: listing(sight, title, title, prompt, items(sight), leave)


def reader(title: str, lines: Callable[[Sight], Sequence[str]]) -> Place:
    """Return a place that shows the lines, and that Back leaves."""
    return lambda sight: reading(sight, title, lines(sight), leave)


def reading(
    sight: Sight, title: str, lines: Sequence[str], *done: Act, topic: Topic | None = None
) -> Page:
    """Return a page of text to leaf through. Closing it does `done`."""
    rows = [row for line in lines for row in small_lines(sight.say(line), WIDTH)]
    rows = rows or [msg("Nothing yet.")]
    pages, about = -(-len(rows) // Reading.LINES), (title, topic)
    at = min(len(sight.memory.pressed(about)), pages - 1)
    close = (trail_to(None, ()), *done) if at else done
    onward = _more(about, at + 1)
    keys = {MORE: onward if at + 1 < pages else soft(msg("OK"), *close)}
    if at:
        keys[Key.BOTTOM_LEFT] = soft(msg("Previous"), trail_to(about, (MORE,) * (at - 1)))
    corner = f"{at + 1}/{pages}" if pages > 1 else ""
    screen = Reading(title, rows[at * Reading.LINES :][: Reading.LINES], corner)
    return Page(title, screen, keys, back(*close), at, topic)


def are_you_sure(prompt: str, yes: str, *acts: Act, about: Hashable = None) -> Place:
    """Return a place that asks before it acts. A prompt that will not fit is read first."""
    keys = {Key.TOP_LEFT: soft(msg("No"), leave), Key.BOTTOM_RIGHT: soft(yes, leave_menus, *acts)}
    title = msg("Are you sure?")

    def place(sight: Sight) -> Page:
        if len(small_lines(sight.say(prompt), WIDTH)) > PROMPT_LINES:
            asking = are_you_sure("", yes, *acts, about=about)
            return reading(sight, title, [prompt], leave, go(asking))
        return Page("are you sure", Choice(title, prompt), keys, back(leave), about)

    return place


def index_key(title: str, items: IndexItems, now: Sized) -> list[SoftKey]:
    """Return the key to a list's A to Z, if the list is long enough `now` to need one."""
    key = soft(msg("A to Z"), go(partial(_index_page, title=title, items=items)))
    return [key] if len(now) > FEW else []


def _index_page(sight: Sight, title: str, items: IndexItems) -> Page:
    listed = items(sight)
    unsaid = (Option(at, key.label.text, key.label.note) for at, key in enumerate(listed))
    options = keytree.finished(unsaid, sight.view.reader)
    tree = _index_tree(options, sight.view.reader.language)
    keys, step_back = picker(
        sight, options, tree, lambda option: listed[options.index(option)].acts
    )
    return Page(
        "a to z",
        Choice(msg("{title}, A to Z", title=title)),
        keys,
        step_back or back(leave),
        options,
    )


def picker(
    sight: Sight, about: Hashable, tree: keytree.Keys, pick: Callable[[Option], Acts]
) -> tuple[dict[Key, SoftKey], SoftKey | None]:
    """Return the keys that the presses so far have led to, and the step back, if any."""
    pressed = sight.memory.pressed(about)
    for at, key in enumerate(pressed):
        if key not in tree or not tree[key].children:  # others have taken all that was there
            pressed = pressed[:at]
            break
        tree = tree[key].children
    keys = {}
    for key, node in tree.items():
        if node.option:
            acts = (trail_to(None, ()), *pick(node.option))
        else:
            acts = (trail_to(about, (*pressed, key)),)
        keys[key] = SoftKey(node.label, acts, pressed)
    return keys, back(trail_to(about, pressed[:-1]), about=pressed) if pressed else None
