"""A change in the making, and the commands that make one. Nothing shows until it is saved whole."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import chance, events, votes
from companion.engine.actors import Computer, Holder
from companion.engine.entries import Value
from companion.engine.events import Event, StoredMove, Summary
from companion.engine.game import Catalogue
from companion.engine.house_rules import HouseRules
from companion.engine.match import Match, after
from companion.engine.past import exposure, rewinding
from companion.engine.play import Play
from companion.engine.rule_form import differences
from companion.errors import ForbiddenError, IllegalError, StaleError
from companion.storage import matches
from companion.storage.ballots import BallotBox
from companion.storage.index import Listing
from companion.storage.journal import Row, as_json
from companion.storage.store import Change, Store
from companion.table.offers import Library, Offers
from companion.table.snapshot import Notice, Snapshot, Urgency
from companion.table.view import View
from companion.text import ids
from companion.text.messages import joined, msg

MOVES_TO_A_ROW = 100  # of an import: a row is copied several times on its way to the card

Moving = Callable[[int, tuple[StoredMove, ...]], Event]  # a kind of `events.Moved`


class Services(NamedTuple):
    """What a table is given as it opens."""

    journal: Store
    games: Catalogue
    house: HouseRules
    library: Library
    ballots: BallotBox


class Draft:
    """The table as one command is changing it."""

    def __init__(
        self, before: Snapshot, view: View, given: Services, time: float, receipt: str | None
    ) -> None:
        self.before, self.caller, self.time, self.receipt = before, view.caller, time, receipt
        self._viewed = before, view
        self.journal, self.games, self.house, self.library, self.ballots = given
        self.now = before  # as it will be
        self.version = before.version + 1
        self.change = Change()  # what will be stored, beside the settings in `now`
        self.events: list[Event] = []  # of the game on the table
        self.renewed: set[str] = set()  # the seats whose questions get new ids
        self.asks_again = False  # for choices that have been seen
        self.costs: list[str] = []  # which the caller must confirm first

    @property
    def match(self) -> Match:
        if not self.now.match:
            raise IllegalError(msg("No game has started; the host must start one first."))
        return self.now.match

    @property
    def play(self) -> Play:
        assert self.match and self.now.play
        return self.now.play

    @property
    def who(self) -> Holder:
        assert self.caller.who, "Only somebody who has joined can change anything."
        return self.caller.who

    @property
    def view(self) -> View:
        if self._viewed[0] is not self.now:
            self._viewed = self.now, View(self.now, self.caller)
        return self._viewed[1]

    @property
    def offers(self) -> Offers:
        return Offers(self.games, self.house, self.library, lambda: self.now.switched)

    @property
    def acting_seat(self) -> str:
        """Return the seat in whose name the caller does what no question asks for."""
        seat = self.view.acting_seat
        if not seat:
            raise ForbiddenError(msg("That is for the players and the host; take a seat first."))
        return seat

    def seat(self, typed: str) -> str:
        """Return the id of a player's seat, however it was typed."""
        return ids.known(typed, self.play.public.scene.names, msg("a player's seat in this game"))

    def record(self, event: Event) -> None:
        """Let an event happen to the game on the table."""
        changed = after(self.match, event, self.now.seconds(self.time))
        self.now = replace(self.now, match=changed, since=self.time)
        self.events.append(event)
        self.record_for(matches.listing(changed), event)

    def record_for(self, listing: Listing, event: Event) -> None:
        """Store an event of any game, with that game's listing as the event leaves it."""
        self.change.rows.append(Row(self.version, listing.id, listing.seconds, as_json(event)))
        self.change.listings[listing.id] = listing

    def move(
        self, play: Play, how: Moving = events.Played, ready: Sequence[StoredMove] = ()
    ) -> None:
        """Make that the game, and make the draws and rolls up to somebody's turn.

        This is the one way to change a game's moves, forwards or back. No choice stays sealed in
        the result that is not its holder's own, or that everyone has seen, and no vote that
        has ended keeps its ballots. `ready` has a long game's moves as they are stored, if they
        were worked out before the lock was taken.
        """
        old, given, kind = self.play, play, how(0, ())
        play, news = votes.settled(play, len(play.moves) if ready else old.moves.shared(play.moves))
        # Once a published game goes on, the secrets that it gave out are dealt with as any others.
        if play is not old or (self.match.published and not play.is_over):
            for event in exposure.between(old, play, self.match, kind):
                self.record(event)
        unseen = exposure.without_seen_choices(play, self.match)
        self.asks_again |= unseen is not play
        play = rewinding.without_strangers(unseen, self.match.holders)
        while True:  # Chance may end a vote, and the end of a vote may call for chance.
            played = chance.played_on(play, self.match)
            play, later_news = votes.settled(played, len(play.moves))
            news = later_news or news
            if play is played:
                break
        if play is not old or how is not events.Played:
            keep = old.moves.shared(play.moves)
            added = ready[keep : given.moves.shared(play.moves)] if ready else ()
            while len(added) > MOVES_TO_A_ROW:
                self.record(how(keep, tuple(added[:MOVES_TO_A_ROW])))
                keep, added = keep + MOVES_TO_A_ROW, added[MOVES_TO_A_ROW:]
            self.record(how(keep, (*added, *matches.stored_moves(play, keep + len(added)))))
            self.now = replace(self.now, play=play, notice=None)
        if news:
            self.tell(news, Urgency.LASTING)
        self._excuse_the_computer()
        self._follow_the_turn(old, kind)
        self._summarise()

    def seat_as(self, holders: dict[str, Holder]) -> None:
        """Give the seats to these holders."""
        self.record(events.Seated(holders))
        self.move(self.play)

    def put_on_table(self, new: Match | None, play: Play | None) -> None:
        """Put a game on the table, or none, and shelve the one that was there."""
        if self.now.match:
            self.record(events.Shelved(exposure.first_secret(self.play, self.match)))
        self.now = replace(self.now, match=new, play=play, since=self.time, notice=None)
        self.change.settings["current"] = new and new.id
        self.renew_all()

    def renew(self, seats: Iterable[str]) -> None:
        """Give these seats' questions new ids, so that an answer on its way is refused."""
        self.renewed.update(seats)

    def renew_all(self) -> None:
        self.renew(self.before.question_ids)

    def note(self, text: str) -> None:
        """Add a line to the log, which interrupts nobody."""
        if self.now.match:
            self.record(events.Noted(text))

    def tell(self, text: str, urgency: Urgency = Urgency.PASSING, seat: str | None = None) -> None:
        """Put a notice on every screen, and in the log."""
        if self.asks_again:
            text = sentences(text, msg("Everyone chooses again."))
            self.asks_again = False
        self.note(text)
        notice = Notice(self.version, text, urgency, self.caller.who, seat)
        self.now = replace(self.now, notice=notice)

    def tell_of_rewrite(self, text: str, urgency: Urgency, old: Play, seat: str | None) -> None:
        """Tell of a change to that seat's past. It is news to others whose questions it changes."""
        is_for_all = self.asks_again or bool(self.costs)
        self.tell(text, urgency)
        before, after = ({(q.seat, q.ask) for q in play.questions} for play in (old, self.play))
        seats = frozenset(filter(None, [seat, *(asked for asked, _ in before ^ after)]))
        assert self.now.notice
        if not is_for_all:
            self.now = replace(self.now, notice=replace(self.now.notice, concerns=seats))

    def _excuse_the_computer(self) -> None:
        """Free the computer's seat if an undo of the set-up has left it a game it cannot play."""
        holders, play = self.match.holders, self.play
        is_asked = any(isinstance(holders.get(each.seat), Computer) for each in play.questions)
        if is_asked and not play.game.computer_levels(play.public):
            self.seat_as({s: each for s, each in holders.items() if not isinstance(each, Computer)})
            self.tell(msg("The computer cannot play this game, so its seat is free."))

    def _follow_the_turn(self, old: Play, event: Event) -> None:
        """Put whoever's turn it is on the clock. A new game's clocks wait to be started."""
        play, game = self.play, self.play.game
        if not game.clock_seconds(play.rules):
            return
        timers = before = self.match.timers.when(self.now.seconds(self.time))
        moment, turn = game.moment(play.state), game.on_the_clock(play.state)
        if any(isinstance(each, events.Opened) for each in self.events):
            timers = replace(timers, paused=True, started=False)
        if isinstance(event, events.Undid):
            timers = timers.rewound_to(moment, turn)
        elif isinstance(event, events.Redid):
            timers = timers.redone_to(moment, turn)
        elif play is not old:
            timers = replace(timers, undone=())
            added = play.moves.since(old.moves.shared(play.moves))
            answered = any(move.question and move.question.seat == timers.turn for move in added)
            if answered and isinstance(event, events.Played):  # as on a chess clock
                timers = timers.resumed()
        timers = timers.passed_to(moment, turn)
        if timers != before:
            self.record(events.Timed(timers))

    def _summarise(self) -> None:
        summary = summary_of(self.play, self.match)
        if summary == self.match.summary:
            return
        people = {s: name for s, name in self.match.people.items() if s not in summary.computers}
        if people != self.match.people:
            self.record(events.Named(people))
        self.record(events.Billed(summary))


def summary_of(play: Play, match: Match) -> Summary:
    """Return what History lists of a game. Who played a decided one stays, whoever sits down."""
    old, state = match.summary, play.public
    levels = {s: each.level for s, each in match.holders.items() if isinstance(each, Computer)}
    return Summary(
        sides=state.scene.names,
        computers=old.computers if old.result and state.winner else levels,
        together=play.game.together(play.rules),
        result=state.scene.verdict if state.winner else "",
        victors=play.game.winners(state) if state.winner else (),
        house_rules=old.house_rules if old.sides else differences(play.game, play.rules),
        scores=play.game.scores(state) if state.winner else {},
        places=play.game.places(state) if state.winner else {},
    )


class Command(Struct, frozen=True, kw_only=True):
    """Something asked of the table. A request's body is decoded straight into one.

    Its fields are therefore the keys of its route, and it checks its caller's rights itself.
    """

    version: int | None = None  # it is meant for the table at this version, and no later one
    was: Value | None = None  # it is meant for its subject as its maker saw that
    seen: int | None = None  # its maker has been shown the orders up to this version
    confirmed: bool = False  # its maker has been told what it costs
    for_host: ClassVar[bool] = False

    def prepared(self, games: Catalogue, pause: matches.Pause) -> "Command":
        """Return the command to carry out, having done any long work that needs no table.

        This runs before the lock is taken, and calls `pause` often, so that play goes on.
        """
        return self

    def carry_out(self, draft: Draft) -> None:
        """Change the draft, or refuse."""
        raise NotImplementedError


def sentences(*texts: str) -> str:
    """Return the texts that are not empty, one after another."""
    return joined(" ", filter(None, texts))


def require_unchanged(seen: object, now: object, refusal: str) -> None:
    """Refuse a command whose maker saw something that has changed since. None skips the check."""
    if seen is not None and seen != now:
        raise StaleError(refusal)
