"""Decks, bags and hands. A deck has no order: it is only how many of each card are left."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from companion.engine.game import Sighting, disclose, tell, tell_only
from companion.engine.questions import TABLE, Draw, Option, choose
from companion.errors import IllegalError
from companion.games.tracker.rules import MOST_COPIES, Step, label_of
from companion.games.tracker.state import Deal, Tracker, TurnedUp
from companion.text import ids
from companion.text.messages import joined, msg

BACK = "deck"  # where a card is given to put it back


def label(tracker: Tracker, deck: str) -> str:
    return tracker.worded(label_of(deck))


def piles(tracker: Tracker, deck: str) -> tuple[str, ...]:
    """Return the owners of a deck: every player, or just the table."""
    return tracker.seats if tracker.rules.decks[deck].each == "player" else (TABLE,)


def pile_of(tracker: Tracker, deck: str, seat: str) -> str:
    """Return the owner of the deck that a seat draws from."""
    return seat if tracker.rules.decks[deck].each == "player" else TABLE


def hand(tracker: Tracker, deck: str, seat: str) -> tuple[str, ...]:
    """Return the cards that a seat holds, in the file's order."""
    return tracker.hands.get((deck, seat), ())


def discards(tracker: Tracker, deck: str, pile: str) -> tuple[str, ...]:
    return tracker.discards.get((deck, pile), ())


def is_secret(tracker: Tracker, deck: str) -> bool:
    """Say whether the deck's hands are hidden now."""
    return tracker.rules.decks[deck].hand == "secret" and not tracker.all_shown


def most_kinds(tracker: Tracker, deck: str, seat: str) -> int:
    """Return how many different cards others think a seat may hold, or 0 if they can see them."""
    if not is_secret(tracker, deck):
        return 0
    return min(len(hand(tracker, deck, seat)), len(tracker.rules.decks[deck].cards))


def left(tracker: Tracker, deck: str, pile: str) -> dict[str, int]:
    """Return how many are left of each card that has any. With secret hands this is secret."""
    sheet, now = tracker.sheet, tracker.reckoning()
    owner = sheet.cast.players.get(pile, sheet.cast.table)
    gone = Counter(discards(tracker, deck, pile))
    for seat in tracker.seats if pile == TABLE else (pile,):
        gone.update(hand(tracker, deck, seat))
    numbers = {}
    for card in tracker.rules.decks[deck].cards:
        formula = sheet.formulas.get(("decks", deck, "cards", card))
        number = min(MOST_COPIES, formula.of(now, owner)) if formula else 1
        if number > gone[card]:
            numbers[card] = number - gone[card]
    return numbers


def drawable(tracker: Tracker, deck: str, seat: str) -> dict[str, int]:
    """Return the cards that a draw would be among, which may need the discards put back."""
    pile = pile_of(tracker, deck, seat)
    return left(tracker, deck, pile) or left(_gathered(tracker, deck, [pile]), deck, pile)


def is_offered(tracker: Tracker, deck: str, seat: str) -> bool:
    """Say whether a seat's screens offer it a draw into its hand.

    A deck that is dealt only to some sides is theirs, and another's draw would show a card that
    they do not hold. One card that is dealt to them once, as a mission is, has no second.
    """
    dealt: set[str] = set()
    is_single = True
    for step, seats in zip(tracker.rules.steps, tracker.sheet.step_seats, strict=True):
        for name, number in step.deal.items():
            if ids.find(name, tracker.rules.decks) == deck:
                dealt.update(seats)
                is_single = is_single and bool(step.once and step.for_) and number == 1
    if not (dealt and tracker.rules.decks[deck].hand):
        return True
    if seat not in dealt or not is_single:
        return seat in dealt
    pile = pile_of(tracker, deck, seat)
    sharers = tracker.seats if pile == TABLE else (seat,)
    out = len(discards(tracker, deck, pile)) + sum(len(hand(tracker, deck, s)) for s in sharers)
    return not hand(tracker, deck, seat) and out < len(dealt.intersection(sharers))


def offer(tracker: Tracker, deck: str, seat: str) -> Draw:
    """Return a seat's draw from a deck, or refuse if there is nothing to draw."""
    numbers = drawable(tracker, deck, seat)
    if not numbers:
        raise IllegalError(
            msg("Nothing is left in {deck}; put a card back.", deck=label(tracker, deck))
        )
    cards = tuple(Option(card, tracker.worded(card)) for card in numbers)
    may_be_named = not tracker.rules.decks[deck].hand
    gone = tuple(card for card in tracker.rules.decks[deck].cards if card not in numbers)
    copies = tuple(numbers.values())
    return Draw(seat, deck, _noun(tracker, deck), cards, copies, may_be_named, gone)


def _noun(tracker: Tracker, deck: str) -> str:
    return msg("draw from {deck}", deck=label(tracker, deck))


def is_in_a_pick(tracker: Tracker, deck: str) -> bool:
    """Say whether the open pick has a field from that deck, which then stands still."""
    return bool(tracker.ballot and tracker.rules.deck_of(tracker.ballot.pick) == deck)


def require_free(tracker: Tracker, deck: str, seat: str, needs_a_hand: bool) -> None:
    """Refuse if the deck stands still, or the entry needs a player and names the table."""
    if seat == TABLE and (needs_a_hand or tracker.rules.decks[deck].each == "player"):
        raise IllegalError(
            msg("That is for a player with {deck}; name a seat.", deck=label(tracker, deck))
        )
    if is_in_a_pick(tracker, deck):
        raise IllegalError(
            msg("A card of {deck} is being picked; finish that first.", deck=label(tracker, deck))
        )


def draw(tracker: Tracker, deck: str, seat: str, card: str) -> Tracker:
    """Turn that card up, or put it in the seat's hand."""
    rules, pile = tracker.rules.decks[deck], pile_of(tracker, deck, seat)
    who, name = tracker.actor(seat), label(tracker, deck)
    if not left(tracker, deck, pile):
        line = msg("{deck} has run out, so its discards go back.", deck=name)
        tracker = tell(_gathered(tracker, deck, [pile]), line)
    if rules.hand:
        tracker = _holding(tracker, deck, seat, (*hand(tracker, deck, seat), card))
    else:
        drawn = TurnedUp(deck, seat, card)
        tracker = replace(_turning_up(tracker), drawn=drawn)
        tracker = tracker if rules.replace else _discarded(tracker, deck, pile, card)
    line = msg("{who} draws {card} from {deck}.", who=who, card=tracker.worded(card), deck=name)
    if not is_secret(tracker, deck):
        return disclose(tell(tracker, line), Sighting(_noun(tracker, deck)))
    tracker = disclose(tracker, Sighting(_noun(tracker, deck), (seat,)))
    held, veiled = hand(tracker, deck, seat), msg("{who} draws from {deck}.", who=who, deck=name)
    if tracker.deals and tracker.deals[0].draws > 1 and drawable(tracker, deck, seat):
        return tracker  # a deal is told once, at its last card
    if tracker.deals and held[1:]:
        veiled = msg("{who} draws from {deck}, and holds {n}.", who=who, deck=name, n=len(held))
        cards = joined(", ", map(tracker.worded, held))
        line = msg("{who} holds, of {deck}: {cards}.", who=who, deck=name, cards=cards)
    return tell_only(tell(tracker, veiled), [seat], line)


def held_card(tracker: Tracker, deck: str, seat: str, typed: str) -> str:
    """Return a card of the seat's hand, however it is typed, or refuse."""
    cards = [Option(card, tracker.worded(card)) for card in tracker.rules.decks[deck].cards]
    card = str(choose(cards, typed, label(tracker, deck)).value)
    if card not in hand(tracker, deck, seat):
        raise IllegalError(
            msg(
                "{who} does not hold {card}; look again.",
                who=tracker.name(seat),
                card=tracker.worded(card),
            )
        )
    return card


def play(tracker: Tracker, deck: str, seat: str, card: str) -> Tracker:
    """Move a card from a hand to the discards, face up. The caller tells the story."""
    if is_secret(tracker, deck):
        noun = msg("play of {who}'s from {deck}", who=tracker.name(seat), deck=label(tracker, deck))
        tracker = disclose(tracker, Sighting(noun))
    return _discarded(_without(tracker, deck, seat, card), deck, pile_of(tracker, deck, seat), card)


def play_alone(tracker: Tracker, deck: str, seat: str, card: str) -> Tracker:
    """Play a card outside any pick, which brings it to everyone's notice."""
    return replace(_turning_up(play(tracker, deck, seat, card)), played=TurnedUp(deck, seat, card))


def _turning_up(tracker: Tracker) -> Tracker:
    return replace(tracker, turned=(), played=None, turns_up=tracker.turns_up + 1)


def give(tracker: Tracker, deck: str, seat: str, card: str, to: str) -> Tracker:
    """Move a card from a hand to another, or back among those that are left."""
    who, name, tracker = (
        tracker.name(seat),
        label(tracker, deck),
        _without(tracker, deck, seat, card),
    )
    if to == BACK:
        audience: tuple[str, ...] = (seat,)
        whole = msg(
            "{who} puts {card} back in {deck}.", who=who, card=tracker.worded(card), deck=name
        )
        veiled = msg("{who} puts a card back in {deck}.", who=who, deck=name)
    else:
        audience, other = (seat, to), tracker.name(to)
        tracker = _holding(tracker, deck, to, (*hand(tracker, deck, to), card))
        whole = msg(
            "{who} gives {card} to {other}.", who=who, card=tracker.worded(card), other=other
        )
        veiled = msg("{who} gives a card of {deck} to {other}.", who=who, deck=name, other=other)
    if not is_secret(tracker, deck):
        return tell(tracker, whole)
    if to != BACK:
        noun = msg("gift of {who}'s from {deck}", who=who, deck=name)
        tracker = disclose(tracker, Sighting(noun, (to,)))
    tracker = replace(tracker, traded=tracker.traded.union((deck, each) for each in audience))
    return tell_only(tell(tracker, veiled), audience, whole)


def shuffle(tracker: Tracker, deck: str, seat: str) -> Tracker:
    """Put back the discards of the deck that the seat draws from."""
    line = msg("{who} shuffles {deck}.", who=tracker.actor(seat), deck=label(tracker, deck))
    return tell(_gathered(tracker, deck, [pile_of(tracker, deck, seat)]), line)


def open_step(tracker: Tracker, step: Step) -> Tracker:
    """Make a step's shuffles, and note the draws that it owes."""
    for name in step.shuffle:
        deck = ids.known(name, tracker.rules.decks, "")
        if any(discards(tracker, deck, pile) for pile in piles(tracker, deck)):
            line = msg("{step}: {deck} is shuffled.", step=step.name, deck=label(tracker, deck))
            tracker = tell(_gathered(tracker, deck, piles(tracker, deck)), line)
    deals = []
    for name, number in step.deal.items():
        deck = ids.known(name, tracker.rules.decks, "")
        rules = tracker.rules.decks[deck]
        for seat in tracker.taking_part if rules.hand or rules.each == "player" else (TABLE,):
            deals.append(Deal(deck, seat, number - len(hand(tracker, deck, seat))))
    return _owing(tracker, deals)


def dealt_one(tracker: Tracker) -> Tracker:
    """Note that the first draw which was owed has been made."""
    first, *later = tracker.deals
    return _owing(tracker, [replace(first, draws=first.draws - 1), *later])


def _owing(tracker: Tracker, deals: list[Deal]) -> Tracker:
    """Owe these deals, from the first that has a draw to make and something to draw."""
    for at, deal in enumerate(deals):
        if deal.draws > 0 and drawable(tracker, deal.deck, deal.seat):
            return replace(tracker, deals=tuple(deals[at:]))
    return replace(tracker, deals=())


def _holding(tracker: Tracker, deck: str, seat: str, cards: Iterable[str]) -> Tracker:
    """Give a seat that hand, sorted so that its order tells nothing."""
    places = {card: at for at, card in enumerate(tracker.rules.decks[deck].cards)}
    held = tuple(sorted(cards, key=places.__getitem__))
    return replace(tracker, hands=tracker.hands | {(deck, seat): held})


def _without(tracker: Tracker, deck: str, seat: str, card: str) -> Tracker:
    cards = list(hand(tracker, deck, seat))
    cards.remove(card)
    return _holding(tracker, deck, seat, cards)


def _discarded(tracker: Tracker, deck: str, pile: str, card: str) -> Tracker:
    cards = *discards(tracker, deck, pile), card
    return replace(tracker, discards=tracker.discards | {(deck, pile): cards})


def _gathered(tracker: Tracker, deck: str, owners: Iterable[str]) -> Tracker:
    return replace(tracker, discards=tracker.discards | {(deck, pile): () for pile in owners})


def counted(cards: Iterable[str]) -> str:
    """Return some cards in words. Where their own names have commas, semicolons part them."""
    kinds = by_kind(cards)
    return joined("; " if any("," in words for words in kinds) else ", ", kinds)


def by_kind(cards: Iterable[str]) -> list[str]:
    """Return each kind of card in words, with a number for any that comes more than once."""
    words = []
    for card, copies in Counter(cards).items():
        words.append(msg("{card} (x{n})", card=card, n=copies) if copies > 1 else card)
    return words
