"""Which presses lead to which option."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, permutations

from msgspec import Struct, field
from msgspec.structs import replace

from companion.devices.port import SOFT_KEYS, Key
from companion.engine.entries import Value
from companion.engine.questions import Numbers, Option, option_for, outline
from companion.panel.draw.labels import Label, naming
from companion.panel.numbers import bands, name, ranges
from companion.text.ids import fold
from companion.text.messages import Message, Reader, joined, msg

# The bearing of each key's corner.
CORNERS = {Key.TOP_LEFT: 300, Key.TOP_RIGHT: 60, Key.BOTTOM_LEFT: 240, Key.BOTTOM_RIGHT: 120}
LONG_RUN = 100  # of numbers; in a longer one, no three are likely enough for keys of their own


class Node(Struct, frozen=True):
    """One key, which either picks an option or leads to further keys."""

    label: Label
    option: Option | None = None
    children: Mapping[Key, "Node"] = field(default_factory=dict)


Keys = Mapping[Key, Node]


class _Folded(Keys):
    """Keys that are worked out once they are reached, since thousands may lie beyond them."""

    def __init__(self, numbers: Sequence[Option]) -> None:
        self._numbers = numbers

    @cached_property
    def _keys(self) -> Keys:
        return _banded(self._numbers)

    def __getitem__(self, key: Key) -> Node:
        return self._keys[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def finished(options: Iterable[Option], reader: Reader) -> Sequence[Option]:
    """Return the options in finished words, which every tree is built from.

    Labels are sorted and cut to fit, and a message in a cache would pass for its English.
    """
    if isinstance(options, Numbers):
        return options
    said = []
    for option in options:
        if isinstance(option.label, Message) or isinstance(option.note, Message):
            option = replace(option, label=reader.say(option.label), note=reader.say(option.note))
        said.append(option)
    return tuple(said)


def private(options: Sequence[Option], shuffle: random.Random | None, language: str = "") -> Keys:
    """Put every option the same number of presses away, on keys that differ each time."""
    depth = _depth(len(options))
    keys = _by_number(options, depth) if _are_numbers(options) else _level(options, depth, language)
    return _shuffled(keys, shuffle) if shuffle else keys


def public(
    options: Sequence[Option],
    quick: Sequence[Value] = (),
    suggested: bool = False,
    language: str = "",
) -> Keys:
    """Put the options on fixed keys. The `quick` values, or else the likely, take one press."""
    if any(option.bearing is not None for option in outline(options)):
        return _compass(options)
    first = list(filter(None, (option_for(options, value) for value in quick)))
    if len(options) > LONG_RUN and _are_numbers(options):
        others = Node(Label(msg("Other")), None, _Folded(options))
        leaves = [_leaf(option, suggested) for option in first]
        return _keyed([*leaves, others]) if leaves else others.children
    nodes = {option: _leaf(option, suggested and option in first) for option in options}
    if len(options) <= len(SOFT_KEYS):
        return _keyed(list(nodes.values()))
    numeric = isinstance(options[0].value, int)
    if numeric and not first and any(option.likely for option in options):
        return _around_the_likely(options)
    likely = [option for option in options if option.likely and option not in first]
    if not (first and numeric):
        first += likely[: max(0, 2 - len(first))]
    if not first and (numeric or len(options) < 2 * len(SOFT_KEYS)):
        first = list(options[:3])
    rest, keys = [option for option in options if option not in first], len(SOFT_KEYS) - len(first)
    further = _ranges(rest, keys) if numeric else _names(rest, keys, language)
    return _keyed([nodes[option] for option in first] + further)


def by_name(options: Sequence[Option], language: str = "") -> Keys:
    """Put the options on keys in the order of the alphabet."""
    return _keyed(_names(options, len(SOFT_KEYS), language))


def only(
    keys: Keys, left: Collection[Option], trail: Sequence[Key] = (), language: str = ""
) -> Keys:
    """Drop the options that are no longer `left`. Each of the others keeps its key."""
    kept = {}
    for key, node in keys.items():
        entered = key in trail[:1]
        children = only(node.children, left, trail[1:] if entered else (), language)
        if node.option in left or children == node.children != {}:
            kept[key] = node
        elif len(children) == 1 and not entered:
            (kept[key],) = children.values()
        elif children:
            kept[key] = Node(naming(_options_under(children), language), None, children)
    return kept


def _options_under(keys: Keys) -> list[Option]:
    options = []
    for node in keys.values():
        options += [node.option] if node.option else _options_under(node.children)
    return options


def _leaf(option: Option, suggested: bool = False) -> Node:
    arrows = () if option.bearing is None else (option.bearing,)
    return Node(Label(option.label, option.note, option.warning, suggested, arrows), option)


def _are_numbers(options: Sequence[Option]) -> bool:
    return all(
        each.label == str(each.value) and isinstance(each.value, int) for each in outline(options)
    )


def _keyed(nodes: Sequence[Node]) -> Keys:
    return dict(zip(SOFT_KEYS, nodes, strict=False))


def _depth(options: int) -> int:
    """Return how many presses it takes to choose between so many options."""
    return 1 if options <= len(SOFT_KEYS) else 1 + _depth(-(-options // len(SOFT_KEYS)))


def _shuffled(keys: Keys, shuffle: random.Random) -> Keys:
    places = zip(shuffle.sample(SOFT_KEYS, len(keys)), keys.values(), strict=True)
    return {
        key: Node(node.label, node.option, _shuffled(node.children, shuffle))
        for key, node in places
    }


def _around_the_likely(numbers: Sequence[Option]) -> Keys:
    """Put the likely numbers one press away, and their nearest neighbours two."""
    likely = [option for option in numbers if option.likely][:3]
    rest, middle = [each for each in numbers if each not in likely], likely[len(likely) // 2]
    nearest = sorted(rest, key=lambda each: abs(numbers.index(each) - numbers.index(middle)))[:3]
    further = _ranges([each for each in rest if each not in nearest], 1)
    beyond = [_leaf(each) for each in rest if each in nearest] + further
    more = [Node(_span(rest), children=_keyed(beyond))] if beyond[1:] else beyond
    return _keyed([*map(_leaf, likely), *more])


def _ranges(options: Sequence[Option], keys: int) -> list[Node]:
    """Share numbers out between so many keys, in as few even ranges as will do."""
    if len(options) <= keys:
        return [_leaf(option) for option in options]
    listed = [option for option in options if not option.aside]
    if keys == 1:
        return [Node(_span(options), children=_keyed(_ranges(options, len(SOFT_KEYS))))]
    asides = [_leaf(option) for option in options if option.aside]
    parts = min(keys - len(asides), -(-len(listed) // len(SOFT_KEYS)))
    cuts = [len(listed) * part // parts for part in range(parts + 1)]
    runs = [listed[start:end] for start, end in pairwise(cuts)]
    return [_one_of_several(run) if runs[1:] else _ranges(run, 1)[0] for run in runs] + asides


def _one_of_several(numbers: Sequence[Option]) -> Node:
    """Name a range by its ends, even if some between have keys of their own.

    Beside another range, "More" would not say which numbers it has.
    """
    (node,) = _ranges(numbers, 1)
    if node.option or not all(isinstance(option.value, int) for option in numbers):
        return node
    return replace(node, label=_ends(numbers))


def _ends(numbers: Sequence[Option]) -> Label:
    first, last = numbers[0], numbers[-1]
    if isinstance(first.value, int) and first.value < 0:
        return Label(msg("{first} to {last}", first=first.label, last=last.label))
    return Label(joined("-", (first.label, str(last.value))))


def _span(options: Sequence[Option]) -> Label:
    """Label a key that leads to several numbers: "4-7" for a run, and otherwise "More"."""
    plain = all(isinstance(option.value, int) and not option.aside for option in options)
    if not (plain and _is_a_run(options)):
        return Label(msg("More"))
    return _ends(options)


def _is_a_run(options: Sequence[Option]) -> bool:
    values = [option.value for option in options if isinstance(option.value, int)]
    return all(abs(one - other) == 1 for one, other in pairwise(values))


def _names(options: Sequence[Option], keys: int, language: str) -> list[Node]:
    """Share names out between so many keys, so that they take as few presses as will do."""
    if len(options) <= keys:
        return [_leaf(option) for option in options]
    room = len(SOFT_KEYS) ** _depth(-(-len(options) // keys))
    groups = _groups(options, keys, 1, room) if keys > 1 else [list(options)]
    return [
        Node(naming(group, language), None, _keyed(_names(group, len(SOFT_KEYS), language)))
        if group[1:]
        else _leaf(group[0])
        for group in groups
    ]


def _banded(numbers: Sequence[Option]) -> Keys:
    """Put numbers on keys so that the lowest, which are the likeliest, take the fewest presses."""
    if len(numbers) <= len(SOFT_KEYS):
        return _keyed([_leaf(option) for option in numbers])
    long = len(numbers) > LONG_RUN
    runs = bands(numbers) if long else ranges(numbers, _depth(len(numbers)))
    return _keyed([_band(run) for run in runs])


def _band(run: Sequence[Option]) -> Node:
    return Node(Label(name(run)), None, _Folded(run)) if run[1:] else _leaf(run[0])


def confirming(option: Option) -> Label:
    """Label the only key of a screen that is there to keep the number of presses even."""
    return Label(option.label, msg("confirm"))


def _by_number(options: Sequence[Option], depth: int) -> Keys:
    if depth == 1 and len(options) == 1:
        return _keyed([Node(confirming(options[0]), options[0])])
    if depth == 1:
        return _keyed([_leaf(option) for option in options])
    runs = ranges(options, depth)
    return _keyed([Node(Label(name(run)), None, _by_number(run, depth - 1)) for run in runs])


def _level(options: Sequence[Option], depth: int, language: str) -> Keys:
    """Put each option exactly `depth` presses away, with a real choice on every screen."""
    if depth == 1:
        return _keyed([_leaf(option) for option in options])
    groups = _groups(options, len(SOFT_KEYS), 2 ** (depth - 1), len(SOFT_KEYS) ** (depth - 1))
    return _keyed(
        [
            Node(naming(group, language), None, _level(group, depth - 1, language))
            for group in groups
        ]
    )


def _groups(options: Sequence[Option], keys: int, least: int, most: int) -> list[list[Option]]:
    """Cut the alphabet into even stretches. Options set aside get their own key, given room."""
    listed = sorted((each for each in options if not each.aside), key=lambda each: fold(each.label))
    asides = [option for option in options if option.aside]
    if least <= len(asides) <= most and least <= len(listed) <= most * (keys - 1):
        return [*_groups(listed, keys - 1, least, most), asides]
    ordered, parts = listed + asides, min(keys, len(options) // least)
    cuts = [len(ordered) * part // parts for part in range(parts + 1)]
    return [ordered[start:end] for start, end in pairwise(cuts)]


def _compass(options: Sequence[Option]) -> Keys:
    """Put steps on keys so that left keys go left and upper keys go away from the player."""
    steps = [option for option in options if option.bearing is not None]
    if len(steps) == len(options) <= 3:
        return _nearest_corners(steps)
    sides = {Key.TOP_LEFT: (300, 240), Key.TOP_RIGHT: (60, 120), Key.BOTTOM_RIGHT: (0, 180)}
    stay = next((option for option in options if option.bearing is None), None)
    keys = {Key.BOTTOM_LEFT: _leaf(stay)} if stay else {}
    for key, bearings in sides.items():
        side = [option for option in steps if option.bearing in bearings]
        if len(side) > 1:
            keys[key] = Node(Label("", arrows=bearings), children=_nearest_corners(side))
        elif side:
            keys[key] = _leaf(side[0])
    return keys


def _nearest_corners(steps: Sequence[Option]) -> Keys:
    """Give each step the key in the corner nearest to its bearing.

    Ties are broken by bearing, so that a way has the same key from either side of the board.
    """
    steps = sorted(steps, key=lambda step: step.bearing or 0)

    def error(keys: Sequence[Key]) -> int:
        turns = (
            (CORNERS[key] - (step.bearing or 0)) % 360
            for key, step in zip(keys, steps, strict=True)
        )
        return sum(min(turn, 360 - turn) ** 2 for turn in turns)

    best = min(permutations(reversed(SOFT_KEYS), len(steps)), key=error)
    return dict(zip(best, map(_leaf, steps), strict=True))
