"""What each kind of entry does: an answer, an addition, an action, a call or a correction."""

from functools import partial

from msgspec.structs import replace

from companion.engine.entries import Answer, Drawn, Unasked, Value
from companion.engine.game import tell, tell_only
from companion.engine.questions import TABLE, Correctable, Draw, Numbers
from companion.errors import IllegalError
from companion.games.tracker import log, roles
from companion.games.tracker.entries import (
    Added,
    Called,
    CalledOff,
    Did,
    GaveCard,
    PlayedCard,
    ShowedPlan,
    Shuffled,
    WentWithout,
)
from companion.games.tracker.mechanics import (
    actions,
    counters,
    decks,
    ending,
    picks,
    plans,
    real,
    rounds,
    setup,
)
from companion.games.tracker.rules import START
from companion.games.tracker.sheet import Cell, owners
from companion.games.tracker.state import Tracker
from companion.text import ids
from companion.text.lazy import Lazy
from companion.text.messages import joined, msg

MOST_AT_ONCE = 1_000_000_000


def answer(tracker: Tracker, seat: str, ask: str, given: Answer) -> Tracker:
    """Apply an answer, and play on until somebody is awaited."""
    tracker = replace(tracker, changing="")
    match ask:
        case "winner":
            return ending.declare(tracker, str(given))
        case "players":
            tracker = setup.seat(tracker, int(given))
        case "start":
            tracker = setup.answer(tracker, seat, int(given))
        case "roll":
            tracker = replace(tracker, rolls=tracker.rolls | {seat: int(given)})
        case "pick":
            tracker = picks.answer(tracker, seat, given)
        case "next":
            tracker = _finish(tracker, seat)
    return rounds.settle(tracker)


def _finish(tracker: Tracker, seat: str) -> Tracker:
    """End the open step, or that seat's turn in it."""
    step = tracker.rules.steps[tracker.at]
    if step.phases:
        who, phase = tracker.name(seat), step.phases[tracker.done.count(seat)]
        line = msg("{step}: {who} ends {phase}.", step=step.name, who=who, phase=phase)
    elif step.turns or step.enter:
        line = msg("{step}: {who} is done.", step=step.name, who=tracker.name(seat))
    else:
        line = msg("{step}: done.", step=step.name)
    tracker = replace(tracker, done=(*tracker.done, seat), just_revealed=None)
    shown = plans.shown_in(tracker, step)
    if shown and plans.on_show(tracker):
        return plans.show_next(tracker, shown)
    return tell(tracker, line)


def owed_draw(tracker: Tracker) -> Draw | None:
    """Return the draw that the deal of roles, or a step's deal, owes next."""
    if tracker.stage == "roles":
        return roles.owed(tracker)
    if tracker.deals:
        return decks.offer(tracker, tracker.deals[0].deck, tracker.deals[0].seat)
    return None


def asked_draw(tracker: Tracker, deck: str, seat: str) -> Draw:
    """Return the draw that a seat asks for, or refuse."""
    _require_play(tracker)
    deck, seat = _deck_and_seat(tracker, deck, seat)
    decks.require_free(tracker, deck, seat, needs_a_hand=bool(tracker.rules.decks[deck].hand))
    return decks.offer(tracker, deck, seat)


def draw(tracker: Tracker, entry: Drawn) -> Tracker:
    """Make a draw, and play on if it ends a deal."""
    if tracker.stage == "roles":
        return rounds.settle(setup.deal_role(tracker, entry.seat, str(entry.card)))
    tracker = decks.draw(replace(tracker, changing=""), entry.draw, entry.seat, str(entry.card))
    if tracker.deals:
        tracker = rounds.after_the_deal(decks.dealt_one(tracker))
    return rounds.settle(tracker)


def _require_play(tracker: Tracker) -> None:
    if not tracker.round:
        raise IllegalError(msg("The game is still being set up; answer its questions first."))


def _deck_and_seat(tracker: Tracker, deck: str, seat: str) -> tuple[str, str]:
    deck = _known(deck, tuple(tracker.rules.decks), msg("a deck"))
    return deck, _known(seat, (*tracker.seats, TABLE), msg("a seat"))


def _held(tracker: Tracker, deck: str, seat: str, card: str) -> tuple[str, str, str]:
    """Return a deck, a seat and a card of its hand in their proper spellings, or refuse."""
    deck, seat = _deck_and_seat(tracker, deck, seat)
    decks.require_free(tracker, deck, seat, needs_a_hand=True)
    return deck, seat, decks.held_card(tracker, deck, seat, card)


def _give(tracker: Tracker, entry: GaveCard) -> tuple[GaveCard, Tracker]:
    deck, seat, card = _held(tracker, entry.give, entry.seat, entry.card)
    to = _known(entry.to, (*tracker.seats, decks.BACK), msg("a seat"))
    if to == seat:
        raise IllegalError(msg("A card cannot be given to its holder; name another seat."))
    if to != decks.BACK and decks.pile_of(tracker, deck, seat) != TABLE:
        raise IllegalError(
            msg(
                "Everyone has their own {deck}; play it, or put it back.",
                deck=decks.label(tracker, deck),
            )
        )
    return GaveCard(deck, seat, card, to), decks.give(tracker, deck, seat, card, to)


def act(tracker: Tracker, entry: Unasked, by: str) -> tuple[Unasked, Tracker]:
    """Return an unasked entry, properly spelt, and the state after that seat has made it."""
    _require_play(tracker)
    changing, tracker = tracker.changing, replace(tracker, changing="")
    match entry:
        case Added():
            entry = Added(_known(entry.add, tuple(tracker.values), msg("a counter")), entry.by)
            tracker = _add(tracker, entry, by, goes_on=entry.add == changing)
        case Called():
            seats = tuple(_known(seat, tracker.seats, msg("a seat")) for seat in entry.seats)
            entry = Called(_known(entry.call, tuple(tracker.rules.picks), msg("a pick")), seats)
            tracker = _call(tracker, entry, by)
        case Did():
            action = _known(entry.do, tuple(tracker.rules.actions), msg("an action"))
            entry = Did(action, _holder(tracker, action, entry.for_))
            owner = actions.owner_of(tracker, action, entry.for_)
            tracker = actions.do(tracker, action, owner, tracker.actor(by))
        case WentWithout():
            entry = WentWithout(_known(entry.without, tracker.seats, msg("a seat")))
            tracker = picks.go_on_without(tracker, entry.without, tracker.actor(by))
        case PlayedCard():
            deck, seat, card = _held(tracker, entry.play, entry.seat, entry.card)
            entry = PlayedCard(deck, seat, card)
            line = msg("{who} plays {card}.", who=tracker.name(seat), card=tracker.worded(card))
            tracker = tell(decks.play_alone(tracker, deck, seat, card), line)
        case GaveCard():
            entry, tracker = _give(tracker, entry)
        case Shuffled():
            entry = Shuffled(*_deck_and_seat(tracker, entry.shuffle, entry.seat))
            decks.require_free(tracker, entry.shuffle, entry.seat, needs_a_hand=False)
            tracker = decks.shuffle(tracker, entry.shuffle, entry.seat)
        case ShowedPlan():
            pick = _known(entry.show, tuple(tracker.rules.picks), msg("a pick"))
            everyone = tuple(owners(tracker.sheet.cast, tracker.rules.picks[pick].each))
            entry = ShowedPlan(pick, _known(entry.for_, everyone, msg("the owner of a plan")))
            tracker = plans.show_own(tracker, pick, entry.for_)
        case CalledOff(call_off=True):
            tracker = rounds.call_off(tracker, tracker.actor(by))
        case _:
            raise IllegalError(msg("'call_off' can only be true; send that, or nothing."))
    return entry, rounds.settle(tracker)


def _holder(tracker: Tracker, action: str, name: str) -> str:
    holders = actions.holders(tracker, action)
    found = ids.find(name, holders)
    if found:
        return found
    raise IllegalError(
        msg(
            "{action} is not for {name}; {remedy}",
            action=actions.label(tracker, action),
            name=ids.quote(name),
            remedy=ids.suggest(name, holders) if holders else msg("nobody in this game has it."),
        )
    )


def _known(name: str, known: tuple[str, ...], what: str) -> str:
    found = ids.find(name, known)
    if found:
        return found
    remedy = ids.suggest(name, known) if known else msg("it has none.")
    raise IllegalError(
        msg(
            "{name} is not {what} of this game; {remedy}",
            name=ids.quote(name),
            what=what,
            remedy=remedy,
        )
    )


def _add(tracker: Tracker, entry: Added, seat: str, goes_on: bool) -> Tracker:
    """Add to a counter. Others hear once of a run of adds to a secret one, and not how long."""
    if not 0 < abs(entry.by) <= MOST_AT_ONCE:
        raise IllegalError(
            msg("'by' must not be 0, nor beyond {most}; give the change.", most=MOST_AT_ONCE)
        )
    cell = tracker.sheet.cells[entry.add]
    if cell.counter.is_worked_out:
        raise IllegalError(
            msg("{counter} is worked out; change the counters in its sum.", counter=cell.title)
        )
    addition = counters.added(tracker, [(cell, entry.by)])
    values, by = addition.values, _counted(tracker, entry, addition)
    before, after = tracker.values[cell.path], values[cell.path]
    sums = counters.change(cell.counter.flag, before, by, after)
    if cell.counter.flag:  # whose words say it all
        addition.stops.pop(cell.path, None)
    if cell.audience and seat not in cell.audience:  # as in a record, which names no maker
        seat = cell.audience[0]
    linked = counters.seen(tracker, values, cell.audience)
    del linked[cell.path]
    changes = counters.told(cell, sums, seat), counters.summary(tracker, linked, seat)
    stops = counters.told_stops(
        tracker, counters.seen(tracker, addition.stops, cell.audience), seat
    )
    who = tracker.actor(seat)
    line = log.add_line(seat, who, joined("; ", filter(None, changes)), stops)
    if not cell.audience:
        tracker = counters.tell_owners(tell(tracker, line), who, values, addition.stops)
        return counters.put(real.moved_by_hand(tracker, cell, after - before), values)
    if not goes_on:
        tracker = tell(tracker, msg("{who} changes {counter}.", who=who, counter=cell.label))
    tracker = tell_only(replace(tracker, changing=cell.path), cell.audience, line)
    tracker = counters.put(tracker, values)
    if cell.path in addition.stops:
        tracker = replace(tracker, cut_short=tracker.cut_short | {cell.path: before})
    return tracker


def _counted(tracker: Tracker, entry: Added, addition: counters.Addition) -> int:
    """Return how much of the entry its own counter takes."""
    if entry.add in addition.stops:
        return addition.stops[entry.add] - tracker.values[entry.add]
    return entry.by


def _call(tracker: Tracker, entry: Called, seat: str) -> Tracker:
    if tracker.ballot:
        open_pick = picks.label(tracker, tracker.ballot.pick)
        raise IllegalError(msg("{pick} is open; finish it first.", pick=open_pick))
    if not entry.seats or len(set(entry.seats)) < len(entry.seats):
        raise IllegalError(msg("A pick needs one or more different seats; name each of them once."))
    who, pick = tracker.actor(seat), picks.label(tracker, entry.call)
    if plans.shown_in(tracker, tracker.step) == entry.call:
        raise IllegalError(msg("{pick} is being shown; finish that first.", pick=pick))
    able = picks.answering_for(tracker, entry.call)
    for each in entry.seats:
        if each not in picks.seats_of(tracker, entry.call):
            name = tracker.name(each)
            raise IllegalError(msg("{pick} is not for {who}; leave them out.", pick=pick, who=name))
        if each not in able:
            name = tracker.name(each)
            raise IllegalError(
                msg("{who} has nothing for {pick}; leave them out.", pick=pick, who=name)
            )
    names = joined(", ", map(tracker.name, entry.seats))
    line = msg("{who} calls {pick} for {names}.", who=who, pick=pick, names=names)
    return tell(picks.begin(tracker, entry.call, entry.seats, called=True), line)


def correctable(tracker: Tracker) -> Lazy[Correctable]:
    """Return what the host may set: the counters, the starts that were asked, lead and winner."""
    paths = (*_paths(tracker, secret=False), "lead", "winner") if tracker.round else ()
    return Lazy(paths, partial(_correctable, tracker))


def secret_correctable(tracker: Tracker) -> Lazy[Correctable]:
    """Return what only its owners may set: the secret counters, and their starts."""
    paths = _paths(tracker, secret=True) if tracker.round and tracker.sheet.secret else []
    return Lazy(paths, partial(_correctable, tracker))


def _paths(tracker: Tracker, secret: bool) -> list[str]:
    sheet, hidden = tracker.sheet, set(tracker.sheet.secret)
    values = [path for path in sheet.correctable if (path in hidden) == secret]
    return values + [START + path for path in sheet.asked if (path in hidden) == secret]


def _correctable(tracker: Tracker, path: str) -> Correctable:
    game = msg("Game")
    if path == "lead":
        return Correctable(path, game, msg("lead"), tracker.order[0], ending.seat_options(tracker))
    if path == "winner":
        outcomes = ending.outcomes(tracker)
        return Correctable(path, game, msg("winner"), "", outcomes, called=msg("the verdict"))
    cell = tracker.sheet.cells[path.removeprefix(START)]
    if path.startswith(START):
        label = msg("starting {counter}", counter=cell.label)
        value, values = tracker.starts[cell.path], cell.counter.starts
    else:
        low, high = counters.bounds(tracker, cell)
        label, value, values = cell.label, tracker.values[path], range(low, high + 1)
    return Correctable(
        path, cell.owner.name, label, value, Numbers(values), cell.seat, audience=cell.audience
    )


def correct(tracker: Tracker, path: str, value: Value) -> Tracker:
    tracker = replace(tracker, changing="")
    if path == "winner":
        return ending.declare(tracker, str(value))
    if not isinstance(value, int):
        return replace(tracker, order=tracker.round_from(str(value)))
    if path.startswith(START):
        cell = tracker.sheet.cells[path.removeprefix(START)]
        return rounds.settle(_with_start(tracker, cell, value))
    return rounds.settle(counters.put(tracker, {path: value}))


def _with_start(tracker: Tracker, cell: Cell, start: int) -> Tracker:
    """Give a cell another starting value, and move its value by as much."""
    moved = tracker.values[cell.path] + start - tracker.starts[cell.path]
    tracker = replace(tracker, starts=tracker.starts | {cell.path: start})
    low, high = counters.bounds(tracker, cell)
    return counters.put(tracker, {cell.path: max(low, min(high, moved))})


def name_of(tracker: Tracker, entry: Unasked) -> tuple[str, ...]:
    """Return what players call an unasked entry, and then the same in ever fewer letters."""
    match entry:
        case Called():
            label = picks.label(tracker, entry.call)
            return msg("the call of {pick}", pick=label), label, msg("the call")
        case PlayedCard():
            who = tracker.name(entry.seat)
            card = tracker.worded(entry.card)
            return msg("{who}'s play of {card}", who=who, card=card), card, msg("play")
        case GaveCard():
            who = tracker.name(entry.seat)
            if entry.to == decks.BACK:
                return msg("the card that {who} put back", who=who), msg("put back")
            return msg("the card that {who} gave", who=who), msg("gift")
        case Shuffled():
            return msg("the shuffle of {deck}", deck=decks.label(tracker, entry.shuffle)), msg(
                "shuffle"
            )
        case ShowedPlan():
            plan = plans.title(tracker, entry.show, entry.for_)
            return msg("the showing of {plan}", plan=plan), plan, msg("showing")
        case Did() if tracker.rules.secrets_changed_by(entry.do):
            who = tracker.name(actions.owner_of(tracker, entry.do, entry.for_).seat)
            label = actions.secrets_changed(tracker, entry.do)
            return msg("{who}'s change of {counter}", who=who, counter=label), label, msg("change")
        case Did():
            label = actions.label(tracker, entry.do)
            owner = actions.owner_of(tracker, entry.do, entry.for_).name
            return msg("{action} for {owner}", action=label, owner=owner), label, msg("action")
        case WentWithout():
            who = tracker.name(entry.without)
            return msg("going on without {who}", who=who), msg("going on")
        case CalledOff():
            return msg("calling the pick off"), msg("call-off")
    assert isinstance(entry, Added)
    cell = tracker.sheet.cells[entry.add]
    if cell.audience:
        return msg("the change of {counter}", counter=cell.title), cell.label, msg("change")
    change = _counted(tracker, entry, counters.added(tracker, [(cell, entry.by)]))
    if cell.counter.flag and change:
        turned = msg("turned on") if change > 0 else msg("turned off")
        return joined(" ", [cell.title, turned]), cell.title, cell.label
    by = f"{change:+}"
    names = (cell.title,) if cell.owner.id == TABLE else (cell.title, cell.owner.name)
    return *(joined(" ", [name, by]) for name in (*names, cell.label)), by
