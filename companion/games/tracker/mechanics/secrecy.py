"""What is secret in a tracked game: which entries, whose they are, and what Show all tells.

Nothing here depends on the value of a secret, since others can tell how much of a record they get.
"""

from collections.abc import Iterator

from companion.engine.entries import Answered, Corrected, Drawn, Entry, Unasked
from companion.engine.game import Sealed, Sighting, disclose, tell
from companion.engine.questions import TABLE
from companion.games.tracker import roles
from companion.games.tracker.entries import (
    Added,
    CalledOff,
    Did,
    GaveCard,
    PlayedCard,
    ShowedPlan,
    Shuffled,
    WentWithout,
)
from companion.games.tracker.mechanics import actions, decks, ending, picks, plans, setup
from companion.games.tracker.rules import ROLES, START
from companion.games.tracker.sheet import Cell, owners
from companion.games.tracker.state import Tracker
from companion.text import ids
from companion.text.messages import joined, msg

_COUNTERS = "counters"  # the topic of all that a seat does to its secret counters


def _hand_topic(deck: str) -> str:
    return f"hand.{deck}"


def sealed(tracker: Tracker) -> tuple[Sealed, ...]:
    """Return the entries that are still secret.

    A hand's draws are secret until it has been played out, and for good once a card has been
    given or put back, since the record would tell which.
    """
    found = [*picks.sealed(tracker), *plans.sealed(tracker, tracker.kept)]
    if tracker.all_shown:
        return tuple(found)
    topics = [(seat, ROLES) for seat in tracker.roles]
    if tracker.sheet.secret:
        topics += [(seat, _COUNTERS) for seat in tracker.seats]
    for (deck, seat), cards in tracker.hands.items():
        if decks.is_secret(tracker, deck) and (cards or (deck, seat) in tracker.traded):
            topics.append((seat, _hand_topic(deck)))
    return *found, *(Sealed(seat, topic, locked=True, running=True) for seat, topic in topics)


def subject(before: Tracker, entry: Entry) -> tuple[str, str] | None:
    """Return the seat and the topic under which `sealed` would list an entry."""
    cell = _cell_of(before, entry)
    if cell and cell.audience:
        return cell.audience[0], _COUNTERS
    match entry:
        case Answered(ask="pick") if before.ballot:
            answered = len(before.ballot.answers.get(entry.seat, ()))
            return entry.seat, picks.topic(before, before.ballot, entry.seat, answered)
        case Did() if before.rules.secrets_changed_by(entry.do):
            return actions.owner_of(before, entry.do, entry.for_).seat, _COUNTERS
        case Drawn() if entry.draw != ROLES:
            return entry.seat, _hand_topic(entry.draw)
    return entry.subject


def _cell_of(before: Tracker, entry: Entry) -> Cell | None:
    """Return the counter that an entry adds to, corrects or starts."""
    match entry:
        case Added():
            return before.sheet.cells[entry.add]
        case Corrected():
            return before.sheet.cells.get(entry.correct.removeprefix(START))
        case Answered(ask="start"):
            return setup.unanswered(before)[entry.seat]
    return None


def rests_on_a_secret(before: Tracker, entry: Entry) -> bool:
    """Say whether an entry is legal only by something that others may not know."""
    sheet = before.sheet
    match entry:
        case PlayedCard(play=deck) | GaveCard(give=deck):
            return decks.is_secret(before, deck)
        case Did():
            return bool(before.rules.secrets_changed_by(entry.do))
        case Corrected():
            cell = _cell_of(before, entry)
            return bool(cell and cell.audience)
        case Answered(ask="pick") if before.ballot:
            pick = before.ballot.pick
            for field in before.rules.picks[pick].fields:
                if sheet.is_secret(sheet.formulas.get(("picks", pick, "fields", field, 1))):
                    return True
            held = before.rules.deck_of(pick)
            return bool(held and decks.is_secret(before, held))
    return False


def may_enter(tracker: Tracker, entry: Unasked, seat: str) -> bool:
    """Say whether that seat may post the entry. One that names nothing is left to the rules."""
    rules, cast = tracker.rules, tracker.sheet.cast
    match entry:
        case PlayedCard() | GaveCard() | Shuffled():
            return bool(ids.find(entry.seat, (seat, TABLE)))
        case Did():
            action = ids.find(entry.do, rules.actions)
            if not (action and rules.secrets_changed_by(action)):
                return True
            everyone = owners(cast, rules.actions[action].each)
        case ShowedPlan():
            pick = ids.find(entry.show, rules.picks)
            everyone = owners(cast, rules.picks[pick].each) if pick else {}
        case _:
            return isinstance(entry, WentWithout | CalledOff)
    owner = ids.find(entry.for_, everyone)
    return not owner or everyone[owner].seat == seat


def keeps_secrets(tracker: Tracker, seat: str) -> bool:
    """Say whether whoever took that seat would learn something that not everyone knows."""
    if tracker.all_shown:
        return False
    for path in tracker.sheet.secret:
        cell = tracker.sheet.cells[path]
        is_known = tracker.round or (cell.counter.asks and path in tracker.starts)
        if is_known and seat in cell.audience:
            return True
    lasting = (each for each in sealed(tracker) if each.needed or each.running)
    return any(each.seat == seat and each.ask != _COUNTERS for each in lasting)


def show_all(tracker: Tracker) -> Tracker:
    """Tell the roles, secret counters, hands and scores. The engine tells each kept answer."""
    lines = [roles.told(tracker, seat) for seat in tracker.roles]
    for path in tracker.sheet.secret:
        title = tracker.sheet.cells[path].title
        lines.append(msg("{counter} is {value}.", counter=title, value=tracker.values[path]))
    lines += _hands_told(tracker)
    if not (lines or tracker.sheet.has_secret_score):
        return tracker
    if tracker.sheet.has_secret_score:
        for seat, score in tracker.scores.items():
            lines.append(msg("{who} scores {score}.", who=tracker.name(seat), score=score))
    if ending.winners_are_secret(tracker) and ending.winners(tracker):
        names = joined(", ", map(tracker.name, ending.winners(tracker)))
        lines.append(msg("The win goes to {names}.", names=names))
    return disclose(tell(tracker, *lines), Sighting(msg("showing of every secret")))


def _hands_told(tracker: Tracker) -> Iterator[str]:
    for deck in tracker.rules.decks:
        for seat in tracker.seats if decks.is_secret(tracker, deck) else ():
            cards = decks.counted(map(tracker.worded, decks.hand(tracker, deck, seat)))
            if cards:
                who, name = tracker.name(seat), decks.label(tracker, deck)
                yield msg("{who} holds, of {deck}: {cards}.", who=who, deck=name, cards=cards)
