"""What to do with the real pieces: what a game says about them, and the orders that are open."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entries import Value
from companion.text.messages import Message, Words, lowered, msg

Subject = tuple[str, str]  # a seat, and the path of one of its pieces or instructions


class Piece(Struct, frozen=True):
    """A value that stands for something on the table, such as a pile's size or a model's hex.

    None of its words has a full stop. Where `step` or `set_out` gives none, no order is needed.
    """

    path: str
    seat: str  # who keeps it
    value: Value
    step: Callable[[Value], str]  # how to get it here from another value: "Take 2 back"
    set_out: str = ""  # how to get it here from anywhere: "Count out 7 in your damage pool"
    total: str = ""  # how its order ends, unless each step says that: "7 in your damage pool"
    brief_total: str = ""
    ends: Callable[[Value], str] | None = None  # from another value to this one: "Pool 10 to 7"
    in_state: bool = False  # the public state has it at this path, so programs are told the numbers
    usual: bool = False  # it is as a game would find it, so a new one need not set it out
    implied: bool = False  # no change in play needs an order, since its keeper makes them all
    model: bool = False  # everybody chooses by where it stands, and its words say whose it is


class Instruction(Struct, frozen=True, omit_defaults=True):
    """Something that the rules tell a seat to do, in words with no full stop.

    Most happen once, as a shuffle does. One whose path is a piece's says how that piece moved,
    where the two numbers alone would not: "Heal 5 at random".

    `more` and `fewer` say what to do when a swap changes `by`. Each is a `msg` or a `plural` whose
    place `{n}` is left open by giving it 0, and `adjustment` fills it with the difference:

        more=msg("Push {who} {n} more", who=name, n=0)
    """

    seat: str
    path: str  # instructions with one path are about the same thing
    text: Words = ""
    undo: Words = ""  # what reverses it, if anything can
    by: int = 0
    brief: Words = ""  # the text in fewer words
    again: Words = ""  # the text for a redo, where chance must not be asked twice
    verb: str = ""  # an id for the way that it moves a piece, if there are several
    implied: bool = False  # it goes without saying in play, as playing the card that you chose does
    source: str = ""  # the piece that these words also empty, with no order of its own
    model: bool = False  # it moves a model, and the next answer may depend on where that stands
    more: Words = ""
    fewer: Words = ""

    def adjustment(self, difference: int) -> str:
        """Return the words that make up for `by` having changed by so much, if there are any."""
        words, n = self.more if difference > 0 else self.fewer, abs(difference)
        match words.parts if isinstance(words, Message) else ():
            case "plain", template, values:
                return Message("plain", template, {**values, "n": n})
            case "counted", one, many, _, values:
                return Message("counted", one, many, n, values)
        return words


def already_moved(seat: str, path: str, by: int) -> Instruction:
    """Return the instruction that this change of a piece needs no order, as its maker has moved it.

    Undoing or redoing the change does give one.
    """
    return Instruction(seat, path, by=by, implied=True)


class Step(Struct, frozen=True, omit_defaults=True):
    """One thing that an order says to do."""

    text: Words
    version: int = 0  # of the table, when it was given
    was: Value | None = None  # where it takes the piece from; None is anywhere
    brief: Words = ""
    verb: str = ""  # after a step with the same verb, it says only its number
    by: int = 0
    way: int = 0  # 1 if it is a whole instruction, and -1 if it reverses one
    hedged: bool = False  # its words have a condition
    source: str = ""  # another piece that it moves


class ShownOrder(Struct, frozen=True):
    """An order in each form that a screen may have room for."""

    id: int
    seat: str
    versions: tuple[int, ...]  # of its steps
    text: str
    brief: str
    move: str  # its only step, if that can stand apart from the total: "Lose 3"
    total: str
    brief_total: str
    model: bool

    @property
    def version(self) -> int:
        return self.versions[-1]


class Order(Struct, frozen=True, omit_defaults=True):
    """All that a seat has still to do about one thing, step by step."""

    seat: str
    about: str  # a piece's path, or an instruction's
    steps: tuple[Step, ...]
    id: int = 0  # a higher one whenever it is given or grows, so that a screen can tell news
    to: Value | None = None  # where it leaves its piece; None if it is about no piece
    total: Words = ""
    brief_total: Words = ""
    ends: Words = ""  # which takes the total's place, where nobody will say that it is done
    alone: Words = ""  # the whole of it, for as long as it has only its first step
    brief_alone: Words = ""
    in_state: bool = False
    model: bool = False
    awaits: tuple[str, ...] | None = None  # if it is no player's: who has yet to answer after it

    @property
    def subject(self) -> Subject:
        return self.seat, self.about

    @property
    def version(self) -> int:
        return self.steps[-1].version

    def after(self, seen: int) -> "Order | None":
        """Return what is left of it once the steps up to that version are done."""
        left = tuple(step for step in self.steps if step.version > seen)
        if len(left) == len(self.steps):
            return self
        return replace(self, steps=left, ends="") if left else None

    @property
    def text(self) -> str:
        """Return the steps and the total, put together in full."""
        return self.alone or self._sentence(self._steps(brief=False), self.total)

    def shown(self) -> ShownOrder:
        """Return it in each of its forms."""
        brief = self.brief_alone or self.alone
        brief = brief or self._sentence(self._steps(brief=True), self.brief_total or self.total)
        first, move, total, brief_total = self.steps[0], "", "", ""
        if len(self.steps) == 1 and self.total and not self.alone:
            move = first.brief or first.text
            total = msg("{order}.", order=self.ends or self.total)
            brief_total = msg("{order}.", order=self.ends or self.brief_total or self.total)
        versions = tuple(step.version for step in self.steps)
        return ShownOrder(
            self.id, self.seat, versions, self.text, brief, move, total, brief_total, self.model
        )

    def _steps(self, brief: bool) -> str:
        words, verb = "", ""
        for step in self.steps:
            said = (brief and step.brief) or step.text
            if not words:
                words = said
            elif self.to is None:  # a condition must not seem to cover the next step
                words = msg("{first}. Then {second}", first=words, second=lowered(said))
            elif verb and step.verb == verb:
                words = msg("{first}, then {second}", first=words, second=abs(step.by))
            else:
                words = msg("{first}, then {second}", first=words, second=lowered(said))
            verb = step.verb
        return words

    def _sentence(self, steps: str, total: str) -> str:
        if self.ends:
            return msg("{ends}: {steps}.", ends=self.ends, steps=lowered(steps))
        if total:
            return msg("{steps}: {total}.", steps=steps, total=total)
        return msg("{order}.", order=steps)


class Shift(Struct, frozen=True, omit_defaults=True):
    """All that has happened to one thing since its keeper could last have read about it."""

    seat: str
    about: str
    was: Value | None = None  # where its piece was; None is anywhere
    undone: tuple[Instruction, ...] = ()  # latest first
    done: tuple[Instruction, ...] = ()
    rewound: bool = False  # not all of it was new play
    redone: bool = False  # what is done has been done before
    corrected: bool = False  # perhaps to match the real piece, which must then stay as it is
    astray: bool = False  # other play has used its piece, which may not even be as usual

    @property
    def subject(self) -> Subject:
        return self.seat, self.about


class Unseen(Struct, frozen=True):
    """The making of an order that is too new to have been read, so that it can be made afresh."""

    shift: Shift
    earlier: Order | None  # what was on show before it
    until: float  # the monotonic time from which it may have been read


class Orders(Struct, frozen=True, omit_defaults=True):
    """A match's open orders."""

    open: tuple[Order, ...] = ()  # oldest first, and one for each subject
    issued: int = 0
    withheld: tuple[Shift, ...] = ()  # not ordered yet, since play may well come back
    adrift: bool = False  # the pieces could be anywhere, as after a restore
    kept: tuple[int, ...] = ()  # only as it is stored: the ids of the orders that are unchanged

    def as_change_to(self, old: "Orders") -> "Orders":
        """Return these orders as they are stored, which leaves out all that are as they were."""
        changed = tuple(order for order in self.open if order not in old.open)
        kept = tuple(order.id for order in self.open if order in old.open)
        return replace(self, open=changed, kept=kept)

    def changed_by(self, stored: "Orders") -> "Orders":
        """Return the orders after a stored change."""
        kept = [order for order in self.open if order.id in stored.kept]
        every = sorted([*kept, *stored.open], key=lambda order: order.id)
        return replace(stored, open=tuple(every), kept=())
