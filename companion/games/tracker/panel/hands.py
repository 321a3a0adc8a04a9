"""A hand of cards: drawing, playing, giving and putting back."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.devices.port import WIDTH, Key
from companion.engine.questions import Option
from companion.games.tracker.mechanics.decks import BACK, counted
from companion.games.tracker.panel.secrets import own_key, private_of, worded
from companion.games.tracker.private import PrivateTracker
from companion.panel.draw.canvas import shortened
from companion.panel.draw.screens import Choice
from companion.panel.memory import leave, leave_menus
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages import secrets, veils
from companion.panel.pages.lists import Acts, listing, picker, public_keys
from companion.table.answers import Enter
from companion.text.messages import msg, plural, sense

PLAY, GIVE, PUT_BACK = msg("Play"), msg("Give"), msg("Put back")


def keys(sight: Sight, seat: str, holding: bool) -> list[SoftKey]:
    """Return a key for each hand in which a seat is `holding` cards, or for each empty one."""
    private, found = private_of(sight, seat), []
    for deck, moves in private.decks.items() if private else ():
        if deck in getattr(sight.state, "hands", ()) and bool(moves.cards) == holding:
            found.append(key(sight, seat, deck, moves.label))
    return found


def key(sight: Sight, seat: str, deck: str, text: str) -> SoftKey:
    """Return the key to a seat's hand of one deck."""
    return _key(sight, seat, deck, text, partial(_hand_page, seat=seat, deck=deck))


def _key(
    sight: Sight, seat: str, deck: str, text: str, page: Callable[..., Page | None]
) -> SoftKey:
    private = private_of(sight, seat)
    return own_key(sight, seat, text, page, gated=bool(private and deck in private.hands))


def _hand_page(sight: Sight, private: PrivateTracker, seat: str, deck: str) -> Page | None:
    moves = private.decks.get(deck)
    if not moves:
        return None

    def way(verb: str, is_open: bool) -> SoftKey | None:
        page = partial(_cards_page, seat=seat, deck=deck, verb=verb)
        return _key(sight, seat, deck, verb, page) if is_open else None

    draw = soft(msg("Draw"), Enter({"draw": deck, "seat": seat}))._replace(once=True)
    shuffle = soft(msg("Shuffle"), Enter({"shuffle": deck, "seat": seat}), note=msg("discards in"))
    items = [way(PLAY, moves.play), draw if moves.draw else None]
    if moves.veiled:
        items.append(
            secrets.peek_key(sight, seat, sense("keep the key pressed", "hold"), first=moves.label)
        )
    items += [way(GIVE, len(moves.give_to) > 1), way(PUT_BACK, bool(moves.give_to))]
    items += [shuffle] if moves.shuffle else []
    prompt = plural("You hold {n} card.", "You hold {n} cards.", len(moves.cards))
    if moves.cards and not moves.veiled:
        prompt = counted(worded(sight, card) for card in moves.cards)
    title = shortened(sight.say(moves.label), WIDTH // 2)
    return listing(sight, "hand", title, prompt, items, leave)


def _cards_page(
    sight: Sight, private: PrivateTracker, seat: str, deck: str, verb: str
) -> Page | None:
    """Ask which card. A secret one takes as many presses as a hand of that size ever could."""
    moves = private.decks.get(deck)
    if not (moves and moves.play):
        return None
    options = [Option(card, worded(sight, card)) for card in dict.fromkeys(moves.cards)]
    about = seat, deck, verb, sight.view.back_mark(seat), len(moves.cards)

    def pick(option: Option) -> Acts:
        page = partial(_last_page, seat=seat, deck=deck, verb=verb, card=str(option.value))
        return _key(sight, seat, deck, verb, page).acts

    if moves.veiled:
        found, step_back, corner = veils.veiled(sight, seat, about, options, moves.veiled, pick)
    else:
        (found, step_back), corner = picker(sight, about, public_keys(sight, options), pick), ""
    screen = Choice(verb, msg("Which card?"), corner)
    return Page("cards", screen, found, step_back or back(leave), about)


def _last_page(
    sight: Sight, private: PrivateTracker, seat: str, deck: str, verb: str, card: str
) -> Page | None:
    """Ask for one more press, since a card that has been seen cannot be unseen."""
    moves = private.decks.get(deck)
    if not (moves and moves.play and card in moves.cards):
        return None
    about, entry = ("card", seat, deck), {"seat": seat, "card": card}
    is_covered = moves.veiled and not veils.is_peeking(sight, seat, about)
    prompt = msg("The card that you chose") if is_covered else shortened(worded(sight, card), WIDTH)
    items: list[SoftKey | None] = []
    if verb == PLAY:
        items.append(soft(msg("Play it"), Enter({"play": deck, **entry}), leave_menus))
    for to in moves.give_to if verb != PLAY else ():
        if (to == BACK) == (verb == PUT_BACK):
            text = msg("Put it back") if to == BACK else msg("To {who}", who=sight.view.name(to))
            items.append(soft(text, Enter({"give": deck, **entry, "to": to}), leave_menus))
    if moves.veiled:
        upper, peek = [*items, None][:2], veils.peek_keys(sight, seat, about).get(Key.BOTTOM_LEFT)
        items = [*upper, peek, *items[2:]]
    page = listing(sight, "card", verb, prompt, items, leave)
    return replace(page, about=(about, page.about))
