"""What everyone sees of decks and plans: a bag, the card just turned up, and dials turning over."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.devices.port import WIDTH, Key
from companion.engine.questions import TABLE
from companion.games.tracker.mechanics.decks import counted
from companion.games.tracker.panel import hands
from companion.games.tracker.panel.branches import Twig, opener
from companion.games.tracker.panel.screens import Barred
from companion.games.tracker.panel.secrets import worded
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.rules import Rules
from companion.games.tracker.scene import Pile, PlanCard
from companion.panel.draw.canvas import LIT, Box, Canvas, first_that_fits, shortened
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.screens import draw_large
from companion.panel.memory import Topic, dismiss, go, leave, leave_menus
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages.lists import listing, menu, reader, reading
from companion.table.answers import Enter
from companion.text import ids
from companion.text.messages import joined, msg, plural

TURNED_SECONDS = 5.0
DECKS = msg("Decks")
LISTED = 12  # cards, beyond which they could not be named in one line
PIP = 5  # pixels across a plan that is drawn as a small card


def _piles(sight: Sight) -> list[Pile]:
    """Return the piles that are this panel's business. A pad has the table's and its own."""
    state = sight.view.state
    if not isinstance(state, PublicTracker) or state.winner:
        return []
    return [
        each for each in state.scene.piles if not sight.solo or each.owner in (TABLE, sight.solo)
    ]


def _name(sight: Sight, pile: Pile) -> str:
    if pile.owner in (TABLE, sight.solo):
        return pile.label
    return msg("{owner}: {counter}", owner=sight.view.name(pile.owner), counter=pile.label)


def _drawer(sight: Sight, pile: Pile) -> str | None:
    """Return the seat in whose name this panel turns a pile's cards up, if it may."""
    if pile.owner != TABLE:
        return pile.owner if sight.view.holds(pile.owner) else None
    return sight.view.acting_seat and (sight.solo or TABLE)


def draw_key(sight: Sight, pile: Pile, text: str = msg("Draw")) -> SoftKey | None:
    """Return the key that turns up a card, unless the pile's cards go to hands."""
    seat = _drawer(sight, pile)
    if pile.hand or not (seat and pile.may_draw):
        return None
    draw = Enter({"draw": pile.deck, "seat": seat})
    return soft(text, draw, leave_menus, about=(pile.deck, seat))._replace(once=True)


def bags(sight: Sight) -> list[Pile]:
    """Return the piles whose cards are turned up by hand, as no step deals from them."""
    rules = sight.view.rules
    assert isinstance(rules, Rules)
    dealt = {ids.find(name, rules.decks) for step in rules.steps for name in step.deal}
    return [pile for pile in _piles(sight) if not pile.hand and pile.deck not in dealt]


def draw_keys(sight: Sight) -> list[SoftKey]:
    """Return a key for each bag, so that a draw is one press."""
    found, piles = [], bags(sight)
    for pile in piles:
        text = msg("Draw: {deck}", deck=pile.label) if piles[1:] else msg("Draw")
        found.append(draw_key(sight, pile, text))
    return [key for key in found if key]


def menu_key(sight: Sight) -> SoftKey | None:
    """Return the key to the decks, which is to the deck itself if there is only one."""
    found = _pile_keys(sight)
    return soft(DECKS, go(menu(DECKS, _pile_keys))) if found[1:] else next(iter(found), None)


def _pile_keys(sight: Sight) -> list[SoftKey]:
    found = []
    for pile in _piles(sight):
        page = partial(_pile_page, deck=pile.deck, owner=pile.owner)
        found.append(soft(_name(sight, pile), go(page), about=(pile.deck, pile.owner)))
    return found


def _find(sight: Sight, deck: str, owner: str) -> Pile | None:
    return next((each for each in _piles(sight) if (each.deck, each.owner) == (deck, owner)), None)


def _pile_page(sight: Sight, deck: str, owner: str) -> Page | None:
    pile = _find(sight, deck, owner)
    if not pile:
        return None
    title, seat = shortened(sight.say(_name(sight, pile)), WIDTH // 2), _drawer(sight, pile)
    look = reader(title, partial(_contents, deck=deck, owner=owner))
    items = [draw_key(sight, pile), soft(msg("What is left"), go(look))]
    if seat and pile.discards and not pile.stands_still:
        shuffle = Enter({"shuffle": deck, "seat": seat})
        items.append(soft(msg("Shuffle"), shuffle, leave_menus, note=msg("discards in")))
    if items[0] and pile.nameable:
        cards = partial(_nameable, deck=deck, owner=owner)
        items.append(opener(msg("Name a real one"), msg("Which came up?"), cards))
    for holder in filter(sight.view.holds, pile.held):
        text = msg("Hand") if sight.solo else msg("{who}'s hand", who=sight.view.name(holder))
        items.append(hands.key(sight, holder, deck, text))
    return listing(sight, "deck", title, _left(pile), list(filter(None, items)), leave)


def _nameable(sight: Sight, deck: str, owner: str) -> list[Twig]:
    pile, found = _find(sight, deck, owner), list[Twig]()
    for card in pile.nameable if pile else ():
        entry = {"draw": deck, "seat": pile and _drawer(sight, pile), "card": card}
        found.append(soft(worded(sight, card), Enter(entry), leave_menus))
    return found


def _left(pile: Pile) -> str:
    return "" if pile.is_die else plural("{n} left", "{n} left", pile.left)


def _kinds(sight: Sight, pile: Pile) -> list[str]:
    kinds = (pile.cards or {}).items()
    return [msg("{name}: {words}", name=worded(sight, card), words=n) for card, n in kinds]


def _what_is_left(sight: Sight, pile: Pile) -> str:
    """Return a pile's cards in a line. A bare count would be lost among names with figures."""
    cards = pile.cards or {}
    if all(card.replace(" ", "").isalpha() for card in cards):
        return joined(", ", _kinds(sight, pile))
    if pile.left > LISTED:
        return ""
    left = counted(worded(sight, card) for card, n in cards.items() for _ in range(n))
    return msg("Left: {cards}", cards=left)


def _contents(sight: Sight, deck: str, owner: str) -> list[str]:
    pile = _find(sight, deck, owner)
    if not pile:
        return []
    assert isinstance(sight.state, PublicTracker)
    lines = [_left(pile), *_kinds(sight, pile)]
    for seat, size in pile.held.items():
        cards = counted(worded(sight, card) for card in sight.state.hands[deck][seat] if card)
        words = cards or plural("{n} card", "{n} cards", size)
        lines.append(msg("{name}: {words}", name=sight.view.name(seat), words=words))
    if pile.discards:
        lines.append(
            msg("Discards: {cards}", cards=counted(worded(sight, card) for card in pile.discards))
        )
    return list(filter(None, lines))


def bag_on_show(sight: Sight, state: PublicTracker) -> Pile | None:
    """Return the table's bag that the main panel rests on: the last used, or else the first."""
    found = [pile for pile in bags(sight) if pile.owner == TABLE and not pile.is_die]
    last = (pile for pile in found if state.drawn and pile.deck == state.drawn.deck)
    return next(last, None) or next(iter(found), None)


def pile_screen(sight: Sight, state: PublicTracker, pile: Pile) -> Barred:
    """Return a pile's last card, large, with what is left below it."""
    card, name, corner = "".join(pile.discards[-1:]), _name(sight, pile), _left(pile)
    if pile.is_die and state.drawn:  # the same face may come twice
        card, corner = state.drawn.card, msg("draw {n}", n=state.scene.turns_up)
    feet = [] if pile.is_die else list(filter(None, [_what_is_left(sight, pile)]))
    if pile.discards[1:]:
        feet.append(msg("Before: {card}", card=worded(sight, pile.discards[-2])))
    if not (pile.left or pile.is_die):
        feet = [msg("Empty. A draw refills it.")]
    words = worded(sight, card) if card else msg("Nothing drawn yet")
    return Barred(partial(_draw_card, name, corner, words, tuple(feet), ()))


def _draw_card(
    title: str,
    corner: str,
    words: str,
    feet: Sequence[str],
    pips: Sequence[bool],
    canvas: Canvas,
    box: Box,
) -> None:
    """Draw a card's words. Below go the first of `feet` that fits, or a pip for each plan."""
    top, body = box.split(SMALL.height + 2)
    corner = canvas.say(corner)
    canvas.lines(top, [corner], align="right")
    canvas.lines(top, [shortened(canvas.say(title), WIDTH - SMALL.width(corner) - 4)])
    canvas.dotted(body.y - 2)
    body, foot = body.split(body.height - SMALL.height)
    draw_large(canvas, body, canvas.say(words))
    canvas.text(foot, first_that_fits(foot, map(canvas.say, feet)), align="centre")
    left = (WIDTH - len(pips) * (PIP + 2)) // 2
    for at, is_down in enumerate(pips if left >= 0 else ()):
        x = left + at * (PIP + 2)
        canvas.pen.rectangle((x, foot.y + 1, x + PIP - 1, foot.y + 7), LIT * is_down, LIT)


def sequence_screen(state: PublicTracker) -> Barred | None:
    """Return the plan whose turn it is, over a row of those that are face up and face down."""
    at, plans = state.scene.showing, state.scene.sequence
    if at is None or at >= len(plans):
        return None
    pips = tuple(not plan.shown for plan in plans)
    return _plan_screen(plans[at], f"{at + 1}/{len(plans)}", pips)


def _plan_screen(plan: PlanCard, corner: str, pips: tuple[bool, ...] = ()) -> Barred:
    return Barred(partial(_draw_card, plan.owner_name, corner, plan.words, (), pips))


def _on_show(state: PublicTracker) -> tuple[PlanCard, ...]:
    return state.scene.sequence[state.scene.showing or 0 :][:1]


def turn_topic(sight: Sight) -> Topic:
    """Return the topic of whatever was last turned up."""
    assert isinstance(sight.state, PublicTracker)
    return Topic("turned up", (sight.view.game_id, sight.state.scene.turns_up), TURNED_SECONDS)


def news_page(sight: Sight, state: PublicTracker) -> Page | None:
    """Show what has just been turned up, unless the page that the panel rests on does."""
    topic = turn_topic(sight)
    if state.scene.showing is not None and state.scene.turned == _on_show(state):
        return None
    if not (state.scene.turns_up and sight.memory.unread(topic)):
        return None
    turned, drawn = state.scene.turned, state.drawn
    keys = {Key.BOTTOM_RIGHT: soft(msg("OK"), dismiss(topic))}
    if turned[1:]:
        lines = [msg("{name}: {words}", name=each.owner_name, words=each.words) for each in turned]
        title = shortened(sight.say(turned[0].label), WIDTH - 30)
        return reading(sight, title, lines, dismiss(topic), topic=Topic(topic.kind, topic.about))
    if turned:
        screen = _plan_screen(turned[0], shortened(sight.say(turned[0].label), WIDTH // 2))
        return Page("turned up", screen, keys, back(dismiss(topic)), topic=topic)
    if state.scene.played:
        played = state.scene.played
        title = msg("{who} plays", who=sight.view.name(played.seat))
        screen = Barred(partial(_draw_card, title, "", worded(sight, played.card), (), ()))
        return Page("turned up", screen, keys, back(dismiss(topic)), topic=topic)
    piles = (each for each in state.scene.piles if drawn and each.deck == drawn.deck)
    pile = next((each for each in piles if drawn and each.owner in (TABLE, drawn.seat)), None)
    if not (pile and (pile.discards or pile.is_die)):
        return None
    if not sight.solo and pile == bag_on_show(sight, state):
        return None
    page = Page(
        "turned up", pile_screen(sight, state, pile), keys, back(dismiss(topic)), topic=topic
    )
    again = draw_key(sight, pile) if pile in bags(sight) else None
    return replace(page, keys={**keys, Key.TOP_LEFT: again}) if again else page
