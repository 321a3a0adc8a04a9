"""Who may see what. A panel or a page sees the game through a View, and in no other way."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.actors import DICE, Caller, Computer, Person, device_of
from companion.engine.entries import Drawn
from companion.engine.game import Private, Public
from companion.engine.match import Aside
from companion.engine.orders import Order, Orders, ShownOrder
from companion.engine.past import back, exposure, labels, swaps
from companion.engine.past.labels import ActionName
from companion.engine.past.swaps import Amendable
from companion.engine.questions import (
    TABLE,
    Correctable,
    Numbers,
    Option,
    Question,
    Sheet,
    SheetLine,
)
from companion.engine.timers import Timers
from companion.errors import IllegalError
from companion.table.company import Company, names_by_seat
from companion.table.snapshot import Snapshot
from companion.text import languages
from companion.text.lazy import Lazy
from companion.text.messages import Reader, msg

EVERY_PANEL = ""  # stands for any that has not been silenced by itself, or let sound
LISTED_AMENDS = 60
LATELY = 400  # moves, within which a deal still waits to be looked at
LONG_RUN = 50  # more numbers than this are typed or stepped through, and carry no notes

_TABLE = msg("Table")
_WRONG_ANSWER = msg("Wrong answer")

A = TypeVar("A", Question, Correctable, SheetLine)


class Asked(Struct, frozen=True):
    """An open question, with the id that an answer to it must give."""

    id: str
    question: Question


class Seat(Struct, frozen=True):
    id: str
    name: str  # the person's, if the side is only a number
    side: str
    holder: str | None  # only its kind
    yours: bool
    fault: str | None  # None unless its holder is offline; empty if no cause is known
    lent: bool  # the main panel is only minding it, so anybody may take it over

    @property
    def offline(self) -> bool:
        return self.fault is not None


class Claimant(Struct, frozen=True):
    """A device that is asking for a seat."""

    seat: Seat
    device: str
    mark: int
    is_you: bool
    may_agree: bool  # the caller may
    for_secrets: bool  # it would see the seat's lasting secrets


class Secret(Struct, frozen=True):
    """A sealed answer that the caller may see."""

    seat: str
    ask: str
    option: Option
    lasting: bool  # it outlives the round, as a skill does
    noun: str  # what players call it


class View:
    """What one caller may see, with its text said in their language and with people's names."""

    def __init__(self, snapshot: Snapshot, caller: Caller) -> None:
        self._snapshot, self._play, self._match = snapshot, snapshot.play, snapshot.match
        self._holders = self._match.holders if self._match else {}
        self._held = self._match and self._match.timeline.held
        self.caller = caller
        self.version = snapshot.version
        self.game_id = self._match.id if self._match else None
        self.language = languages.for_a_reader(self._language_wanted())
        self.nameless = Reader(language=self.language)  # which calls each seat by its side
        self.company = Company(snapshot, self.nameless)
        self.unsaid_state = self.company.seated(self._play.public) if self._play else None
        self.sides = self.unsaid_state.scene.names if self.unsaid_state else {}
        on_a_panel = isinstance(caller.who, Person) and caller.who.device != "phone"
        names = names_by_seat(self.sides, self.company.people, on_a_panel)
        self.reader = Reader(names, self.language)
        self.title = self.reader.say(self._match.setup.title if self._match else "")
        self.slip = self.reader.say(self._play.game.slip if self._play else _WRONG_ANSWER)
        self.counts_in = bool(self._play and self._play.game.counts_in)
        self.trouble = self.reader.say(snapshot.trouble)
        told = snapshot.notice
        is_told = not told or told.only_to is None or caller.is_host or caller.who in told.only_to
        self.notice = self.reader.read(told) if is_told else None
        self.rolled_last = snapshot.roller == caller.who
        self.presets, self.restore = snapshot.presets, snapshot.restore
        self.backup = snapshot.backup
        self._open = self._play.questions if self._play else ()
        self.waiting = tuple((question.seat, question.ask) for question in self._open)

    @cached_property
    def state(self) -> Public | None:
        return self.reader.read(self.unsaid_state)

    @cached_property
    def log(self) -> tuple[str, ...]:
        """Return the last lines of the story."""
        return self.reader.read(self.lines)

    @cached_property
    def private(self) -> dict[str, Struct]:
        """Return what only the caller's own seats may know, by seat."""
        return self.reader.read(self.unsaid_private)

    @cached_property
    def unsaid_private(self) -> dict[str, Struct]:
        play = self._play
        if not play:
            return {}
        found = {seat: play.game.private(play.state, seat) for seat in self.own_seats}
        return {seat: private for seat, private in found.items() if private}

    @cached_property
    def lines(self) -> tuple[str, ...]:
        all_shown = self._play and self._play.state.all_shown
        return self._snapshot.log(tuple(self.sides) if all_shown else self.own_seats)

    def _may_see(self, audience: tuple[str, ...]) -> bool:
        return any(seat in self.own_seats for seat in audience)

    @property
    def held(self) -> int:
        """Return how many later moves wait for an amend's new questions to be answered."""
        return len(self._held.moves) if self._held else 0

    def is_taken(self, seat: str) -> bool:
        return seat in self._holders

    def waits_for(self, seat: str) -> bool:
        return any(seat == waited for waited, _ in self.waiting)

    def holds(self, seat: str) -> bool:
        if seat == TABLE:
            return self.caller.is_host
        return seat in self._holders and self._holders[seat] == self.caller.who

    @cached_property
    def orders(self) -> tuple[ShownOrder, ...]:
        """Return everybody's orders, oldest first."""
        orders = self._match.orders.open if self._match else ()
        return self.reader.read(tuple(order.shown() for order in orders))

    @property
    def chores(self) -> list[Order]:
        """Return the orders for a program, less any whose total the state may have left behind."""
        orders = self._match.orders if self._match else Orders()
        behind = {shift.subject for shift in orders.withheld}
        return [o for o in orders.open if o.to is None or not (self._held or o.subject in behind)]

    def tends(self, seat: str) -> bool:
        """Say whether that seat's orders fall to the caller, as the computer's may."""
        holder = self._holders.get(seat)
        if isinstance(holder, Computer):
            return self.caller.is_host or bool(self.own_seats)
        return self.holds(seat) or (self.caller.is_host and not holder)

    @property
    def acting_seat(self) -> str | None:
        """Return the seat in whose name the caller does what no question asks for."""
        own = self.own_seats
        return TABLE if self.caller.is_host and len(own) != 1 else next(iter(own), None)

    @property
    def aside(self) -> Aside | None:
        """Return the latest use of a tool, such as a roll of the dice."""
        if not (self._match and self._match.asides) or self._match.asides[-1].lasting:
            return None
        return self.reader.read(self._match.asides[-1])

    def timers(self, now: float) -> Timers:
        """Return the timers as they stand at that monotonic time."""
        return self.timers_as_set.when(self._snapshot.seconds(now))

    @property
    def clock_seconds(self) -> int:
        """Return the time that each player began with, or 0 if no clock is in use."""
        play = self._play
        return play.game.clock_seconds(play.rules) if play and not play.state.winner else 0

    @property
    def timers_as_set(self) -> Timers:
        """Return the timers as they stood when they last changed."""
        return self._match.timers if self._match else Timers()

    @property
    def quiet(self) -> bool:
        """Say whether the caller's panel has been silenced."""
        quiet, who = self._snapshot.quiet, self.caller.who
        everywhere = quiet.get(EVERY_PANEL, False)
        return quiet.get(who.id, everywhere) if isinstance(who, Person) else everywhere

    @property
    def box_language(self) -> str:
        return self._snapshot.languages.get(EVERY_PANEL, languages.ENGLISH)

    def _language_wanted(self) -> str:
        who = self.caller.who
        if self.caller.language != languages.AS_SET:
            return self.caller.language
        own = self._snapshot.languages.get(who.id) if isinstance(who, Person) else None
        return own or self.box_language

    def name(self, seat: str) -> str:
        """Return what to call a seat: by its player's name, if its side is only a number."""
        return self.reader.say(self.unsaid_name(seat))

    def unsaid_name(self, seat: str) -> str:
        """Return that name as a message, from which a reader can make initials that differ."""
        return self.sides.get(seat, _TABLE)

    def side(self, seat: str) -> str:
        """Return the seat's name in the game, whoever plays it."""
        return self.nameless.say(self.sides.get(seat, _TABLE))

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(map(self._seat, self.sides))

    @cached_property
    def own_seats(self) -> tuple[str, ...]:
        return tuple(filter(self.holds, self.sides))

    @property
    def left_out(self) -> bool:
        """Say whether the set-up has done away with the caller's only seat."""
        return not self.own_seats and self.caller.who in self._holders.values()

    @cached_property
    def claimants(self) -> tuple[Claimant, ...]:
        """Return the devices that are asking for somebody else's seat."""
        claims = self._match.claims if self._match else {}
        found = []
        for seat in self.seats if claims else ():
            claim = claims.get(seat.id)
            if claim:
                is_you = claim.by == self.caller.who
                may_agree = self.caller.is_host or seat.yours
                if claim.for_secrets:
                    may_agree = not is_you and (self.caller.is_host or bool(self.own_seats))
                device = device_of(claim.by)
                found.append(
                    Claimant(seat, device, claim.mark, is_you, may_agree, claim.for_secrets)
                )
        return tuple(found)

    def cost_of_moving(self, seat: str) -> str:
        """Say what is lost when the seat leaves its holder, or return "" if nothing is."""
        return self.reader.say(self._snapshot.cost_of_moving(seat))

    @cached_property
    def set_up(self) -> Asked | None:
        """Return the table's own question with its shortcut, for anybody who has joined.

        Once play has begun, such a question (who won?) is for the host alone.
        """
        question = next((each for each in self._open if each.seat == TABLE), None)
        if not (question and self.caller.who) or self.begun:
            return None
        options = (
            (*question.options, question.shortcut.option) if question.shortcut else question.options
        )
        said = self._said(replace(question, options=options))
        return Asked(self._snapshot.question_ids[TABLE], said)

    def sheet(self, seat: str) -> Sheet | None:
        """Return the seat's sheet, while it may be filled in."""
        sheet = self._snapshot.sheet(seat)
        return sheet and replace(
            sheet,
            heading=self._said(sheet.heading),
            lines=tuple(map(self._said, sheet.lines)),
            sequels=tuple(map(self._said, sheet.sequels)),
        )

    def sheet_mark(self, seat: str) -> str:
        """Return a mark that changes whenever the seat's sheet does."""
        sheet = self._snapshot.sheet(seat)
        return "-".join(map(str, (self.game_id, *(sheet.answers.values() if sheet else ()))))

    @cached_property
    def faults(self) -> tuple[str, ...]:
        return tuple(self.reader.say(fault) for fault in self._snapshot.faults.values() if fault)

    @cached_property
    def questions(self) -> tuple[Asked, ...]:
        """Return the open questions that the caller may answer."""
        found = []
        for question in self._open:
            if self.holds(question.seat) or (self.caller.is_host and not question.private):
                said = self._said(self.company.faced(question))
                found.append(Asked(self._snapshot.question_ids[question.seat], said))
        return tuple(found)

    @cached_property
    def secrets(self) -> tuple[Secret, ...]:
        """Return the caller's own lasting secrets, and then their sealed answers, oldest first."""
        if not self._play:
            return ()
        found = []
        for seat, private in self.private.items():
            for each in private.glimpses if isinstance(private, Private) else ():
                found.append(Secret(seat, each.ask, each.option, True, each.noun))
        for index, sealed in self._play.secrets.items():
            move = self._play.moves[index]
            if sealed.void_since or not (move.option and self._may_see(sealed.audience)):
                continue
            if move.by == self.caller.who and not (sealed.needed or sealed.running):
                option = self.reader.read(move.chosen)
                noun = self.reader.say(move.noun)
                found.append(Secret(sealed.seat, sealed.ask, option, False, noun))
        return tuple(found)

    @cached_property
    def yet_to_look(self) -> dict[str, object]:
        """Return the seats that have not said that they have seen their deal, with a mark for it.

        Whoever has played since must have looked, so a restart does not ask them again.
        """
        play, match = self._play, self._match
        if not (play and match and play.secrets) or play.is_over:
            return {}
        dealt: dict[str, object] = {}
        settled = set()
        for move in islice(reversed(play.moves), LATELY):
            seat = move.action.seat or (move.question and move.question.seat)
            if isinstance(move.by, Person):
                settled.add(seat)
            elif isinstance(move.entry, Drawn) and move.index in play.secrets:
                mark = match.id, move.index, match.moves[move.index].at
                seat = move.entry.seat
                if seat not in settled and self._snapshot.looked.get(seat) != mark:
                    dealt[seat] = mark
                settled.add(seat)
        return {seat: dealt[seat] for seat in self.sides if seat in dealt}

    @property
    def has_more_to_show(self) -> bool:
        """Say whether the game is over, and Show all would open something."""
        play, match = self._play, self._match
        if not (play and match and play.is_over) or play.state.all_shown:
            return False
        if exposure.first_secret(play, match) is not None:
            return True
        return not match.published and any(map(self.keeps_secrets, self.sides))

    def keeps_secrets(self, seat: str) -> bool:
        """Say whether the seat has lasting secrets, which whoever holds it can see."""
        return bool(self._play and self._play.game.keeps_secrets(self._play.state, seat))

    @property
    def rules(self) -> Struct | None:
        return self._play.rules if self._play else None

    @property
    def begun(self) -> bool:
        """Say whether anybody has done more than answer the set-up."""
        moves = self._play.moves if self._play else ()
        return any(
            move.by != DICE and not (move.question and move.question.rematch)
            for move in reversed(moves)
        )

    @property
    def way_back(self) -> int | None:
        """Return the id of the game that this one shelved, until somebody plays in this one."""
        return self._match.came_from if self._match and self._match.at_its_start else None

    @property
    def undo(self) -> ActionName | None:
        """Name what the host's Undo would take back."""
        if self.way_back:
            return self.reader.read(ActionName(msg("this new game"), (msg("new game"),)))
        return self.reader.read(self._snapshot.undo)

    @property
    def reworked(self) -> bool:
        """Say whether the latest action was an amend, or an answer that one raised."""
        return bool(self._play and self._match and labels.is_latest(self._play, self._match))

    @property
    def redo(self) -> ActionName | None:
        undone = self._match and self._match.undone
        return self.reader.read(labels.of_redo(undone[-1])) if undone else None

    def back(self, seat: str) -> ActionName | None:
        """Name what that seat's Back would take back."""
        if not (self._play and self._match and self.holds(seat)):
            return None
        try:
            step = back.step_back(self._play, self._match, seat, self.caller.who)
        except IllegalError:
            return None
        return self.reader.read(step.name)

    @property
    def latest_seat(self) -> str:
        """Return the caller's seat for which they last acted in the open, or else the table's."""
        seat = back.latest_seat(self._play, self.caller.who) if self._play else TABLE
        return seat if self.holds(seat) else TABLE

    def back_mark(self, seat: str) -> str:
        """Return a mark that changes whenever the seat's Back would mean something else."""
        return back.mark(self._play, self._match, seat) if self._play and self._match else ""

    @cached_property
    def correctable(self) -> Sequence[Correctable]:
        fields = self._play.correctable if self._play and self.caller.is_host else ()
        return Lazy(range(len(fields)), lambda at: self._said(fields[at]))

    @cached_property
    def amendable(self) -> tuple[Amendable, ...]:
        """Return the answers that the caller may swap, the latest first."""
        return tuple(map(self._said_answer, self.unsaid_amendable))

    def when(self, past: Amendable) -> str:
        """Name the round of an answer that may be swapped."""
        return self.reader.say(self.unsaid_when(past))

    def unsaid_when(self, past: Amendable) -> str:
        """Name that round as a message, for a menu that outlasts this view."""
        assert self._play
        return msg("Setting up") if past.in_prelude else self._play.game.ago(past.rounds_ago)

    def _said_answer(self, past: Amendable) -> Amendable:
        question, given = self._said(past.question), self.reader.read(past.given)
        parts = tuple(map(self._said_answer, past.parts))
        return replace(past, question=question, given=given, parts=parts)

    def amend_options(self, question: Question) -> Sequence[Option]:
        """Return the options to swap to, less any that are another seat's secret."""
        if self.holds(question.seat) or isinstance(question.options, Numbers):
            return question.options
        return tuple(option for option in question.options if not option.secret)

    def _said(self, asking: A) -> A:
        """Say all of its text, but pass over a long run of numbers, which has no words."""
        options: Sequence[Option] = asking.options
        if type(options) is Numbers:
            return self.reader.read(asking)
        start: int = 0
        if len(options) > LONG_RUN and isinstance(options[0].value, int):
            start = len(options)
            while not isinstance(options[start - 1].value, int):
                start -= 1
        said: A = self.reader.read(replace(asking, options=options[start:]))
        return replace(said, options=(*options[:start], *said.options)) if start else said

    def _seat(self, seat: str) -> Seat:
        holder = self._holders.get(seat)
        secrets = self._play.secrets.values() if self._play else ()
        has_secret = any(secret.seat == seat and not secret.void_since for secret in secrets)
        has_secret = has_secret or self.keeps_secrets(seat)
        fault = self._snapshot.faults.get(holder, "") if isinstance(holder, Person) else None
        return Seat(
            seat,
            self.name(seat),
            self.side(seat),
            holder=device_of(holder) if holder else None,
            yours=self.holds(seat),
            fault=self.reader.read(fault),
            lent=isinstance(holder, Person) and holder.device == "panel" and not has_secret,
        )

    @cached_property
    def unsaid_amendable(self) -> tuple[Amendable, ...]:
        if not (self._play and (self.caller.is_host or self.own_seats)):
            return ()
        every = swaps.amendable(self._play)
        if not self.caller.is_host:
            every = (each for each in every if each.question.seat in self.own_seats)
        return tuple(islice(every, LISTED_AMENDS))
