"""Keeping the open orders up with each change, and saying that they are done."""

from msgspec.structs import replace

from companion.engine import events
from companion.engine.actors import Computer, Person
from companion.engine.orders import Order, Orders, Shift, Subject, Unseen
from companion.engine.questions import TABLE
from companion.errors import ForbiddenError
from companion.table.draft import Command, Draft
from companion.table.orders import pieces, shifts
from companion.table.orders.instructions import for_instructions, in_doubt
from companion.text import ids
from companion.text.messages import msg

READING_SECONDS = 2.0  # an order that has been on show for less cannot have been obeyed


class Book:
    """The orders of the game on the table, as one command changes them."""

    def __init__(self, draft: Draft) -> None:
        self._draft, orders = draft, draft.match.orders
        self._open = {order.subject: order for order in orders.open}
        self._withheld = {shift.subject: shift for shift in orders.withheld}
        self._issued = orders.issued
        self._asked = tuple(question.seat for question in draft.play.questions)
        self._unseen: dict[Subject, Unseen] = {}
        for subject, unseen in draft.now.unseen.items():
            if draft.time < unseen.until:
                self._unseen[subject] = unseen

    def acknowledge(self, seat: str, seen: int | None) -> None:
        """Take out the steps that a seat has been shown, up to that version."""
        is_held = bool(self._draft.before.match and self._draft.before.match.timeline.held)
        for subject, order in list(self._open.items()):
            if order.seat != seat:
                continue
            if seen is None and order.to is not None and (is_held or subject in self._withheld):
                continue  # a program, which is not shown such an order
            up_to = order.version if seen is None else seen
            left, unseen = order.after(up_to), self._unseen.get(subject)
            earlier = unseen and unseen.earlier
            if left is not order or (earlier and earlier.after(up_to) is not earlier):
                self._unseen.pop(subject, None)
            self._put(subject, left)

    def lapse(self, seat: str, seen: int | None) -> None:
        """Note a seat's answer. An order of no player's goes once all who were asked have."""
        newest = self._draft.before.version
        newest = newest if seen is None else min(seen, newest)
        for subject, order in list(self._open.items()):
            if order.awaits is None or order.version > newest:
                continue
            awaits = tuple(each for each in order.awaits if each != seat and each in self._asked)
            self._put(subject, replace(order, awaits=awaits) if awaits else None)
            if not awaits:
                self._unseen.pop(subject, None)

    def forget_the_pieces(self) -> None:
        """Drop all that is known of where the pieces are."""
        self._unseen.clear()
        self._withheld = {at: shift for at, shift in self._withheld.items() if shift.was is None}
        self._open = {at: order for at, order in self._open.items() if order.to is None}
        if self._draft.match.orders.adrift:  # whatever was open then may have been done since
            self._open = {at: in_doubt(order) for at, order in self._open.items()}

    def follow(self, news: dict[Subject, Shift]) -> None:
        """Give, grow and withdraw orders, for these shifts and for those that were withheld."""
        sources, withheld = self._sources(), self._withheld
        self._withheld = {}
        for subject in {**withheld, **news}:
            shift = withheld.get(subject)
            if subject in news:
                shift = shifts.merged(shift, news[subject])
            assert shift
            self._follow(shift)

        now = self._draft.play.pieces
        for subject, order in list(self._open.items()):
            if order.to is not None and order.about not in now:
                self._put(subject, None)
                self._unseen.pop(subject, None)
        for path in sorted(sources - self._sources()):
            if path in now:
                self._recount(path)

    def save(self) -> None:
        """Put the orders in the draft. Nothing is stored unless they have changed."""
        draft, old = self._draft, self._draft.match.orders
        in_turn = sorted(self._open.values(), key=lambda order: order.id)
        new = Orders(tuple(in_turn), self._issued, tuple(self._withheld.values()))
        if new != old:
            draft.record(events.Tasked(new.as_change_to(old)))
            draft.now = replace(draft.now, unseen=self._unseen)

    def _follow(self, shift: Shift) -> None:
        subject, piece = shift.subject, self._draft.play.pieces.get(shift.about)
        if not piece and shift.was is not None:
            return None  # the game no longer has that piece
        # What a player moves untold has been moved, so it cannot be taken back as unseen.
        untold = bool(piece and pieces.is_untold(piece, shift))
        earlier, unseen = self._open.get(subject), self._unseen.pop(subject, None)
        owned = isinstance(self._draft.match.holders.get(shift.seat), Person)
        if unseen and not untold:
            both = shifts.merged(unseen.shift, shift)
            if not (piece and owned and pieces.would_net_play(piece, both)):
                earlier, shift = unseen.earlier, both
        if self._may_come_back(shift):
            self._withheld[subject] = shift
            return self._put(subject, earlier)

        if piece:
            order = pieces.for_piece(piece, earlier, shift, owned)
        else:
            order = for_instructions(earlier, shift)
        if order and order is not earlier:
            order = self._issue(order)
            if not (untold or any(step.source for step in order.steps)):
                self._unseen[subject] = Unseen(shift, earlier, self._draft.time + READING_SECONDS)
        return self._put(subject, order)

    def _may_come_back(self, shift: Shift) -> bool:
        """Say whether a shift takes back play that is about to be made again.

        That is so while a swap holds later play, and while a round that has been taken back waits
        for somebody else's answer. That answer may depend on a model, which goes back at once.
        """
        play = self._draft.play
        piece = play.pieces.get(shift.about)
        if self._draft.match.timeline.held:
            return bool(piece) or len(shift.undone) > len(shift.done)
        if not (shift.rewound and play.public.scene.resolving) or play.is_over:
            return False
        goes_back = shift.undone or (piece and not shift.done)
        is_model = (piece and piece.model) or any(each.model for each in shift.undone)
        return bool(goes_back) and shift.seat not in self._asked and not is_model

    def _issue(self, order: Order) -> Order:
        """Number an order and date its new steps. Those that are on show keep their versions."""
        shown = self._open.get(order.subject)
        steps, same = [], list(shown.steps) if shown else []
        for step in order.steps:
            if same and replace(step, version=same[0].version) == same[0]:
                steps.append(same.pop(0))
            else:
                steps.append(replace(step, version=step.version or self._draft.version))
                same = []
        if shown and shown.text == order.text and tuple(steps) == shown.steps:
            return shown
        steps[-1] = replace(steps[-1], version=self._draft.version)
        holder = self._draft.match.holders.get(order.seat)
        nobodys = order.seat == TABLE or isinstance(holder, Computer)
        self._issued += 1
        awaits = self._asked if nobodys else None
        return replace(order, id=self._issued, steps=tuple(steps), awaits=awaits)

    def _sources(self) -> set[str]:
        """Return the pieces that an open order moves beside its own."""
        return {step.source for order in self._open.values() for step in order.steps if step.source}

    def _recount(self, path: str) -> None:
        piece = self._draft.play.pieces[path]
        subject, order = (piece.seat, path), pieces.made_so(piece)
        self._unseen.pop(subject, None)
        self._withheld.pop(subject, None)
        self._put(subject, order and self._issue(order))

    def _put(self, subject: Subject, order: Order | None) -> None:
        if order:
            self._open[subject] = order
        else:
            self._open.pop(subject, None)


def keep_up(draft: Draft, seen: int | None) -> None:
    """Give and withdraw orders, so that the real pieces follow the draft's change.

    If the change is an answer, `seen` is the version whose orders its maker had been shown.
    """
    old, match = draft.before.match, draft.now.match
    if not match:
        return
    if match.orders.adrift or not old or old.id != match.id:
        _after_arriving(draft)
    elif draft.now.play is not draft.before.play:
        _after_moves(draft, seen)


def _after_arriving(draft: Draft) -> None:
    """Give the totals for a game that is new, imported, resumed or restored."""
    old = draft.before.match
    draft.now = replace(draft.now, unseen={})
    if old and old.came_from == draft.match.id and not (old.touched or old.orders.issued):
        return  # a game was opened by mistake, and nothing has been moved for it
    book = Book(draft)
    book.forget_the_pieces()
    is_new = any(isinstance(each, events.Opened) for each in draft.events)
    book.follow(shifts.from_anywhere(draft.play, astray=not is_new))
    book.save()


def _after_moves(draft: Draft, seen: int | None) -> None:
    old, new, book = draft.before.play, draft.play, Book(draft)
    assert old and draft.before.match
    redone = any(isinstance(each, events.Redid | events.Returned) for each in draft.events)
    onward = not redone and old.moves.shared(new.moves) == len(old.moves) < len(new.moves)
    first = new.moves[len(old.moves)] if onward else None
    seat = (
        first.question.seat if first and first.question and first.by == draft.caller.who else None
    )
    if seat and seat != TABLE and draft.view.tends(seat):
        book.acknowledge(seat, seen)
    in_play = onward and not draft.before.match.timeline.held
    book.follow(shifts.between(old, new, not in_play, redone))
    if seat:
        book.lapse(seat, seen)  # only now, so that blows in quick succession make one order
    book.save()


class Done(Command, frozen=True):
    """Clear a seat's orders, up to the version that its maker has `seen`."""

    seat: str

    def carry_out(self, draft: Draft) -> None:
        seat = ids.find(self.seat, [TABLE]) or draft.seat(self.seat)
        if not (draft.caller.is_host or draft.view.tends(seat)):
            raise ForbiddenError(
                msg("Only the host or a seat's holder can say that its orders are done.")
            )
        book = Book(draft)
        book.acknowledge(seat, self.seen)
        book.save()
