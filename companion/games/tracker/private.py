"""A tracked game as only one seat may see it."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from companion.engine.entries import Answer
from companion.engine.game import Glimpse, Private
from companion.engine.questions import Option
from companion.games.tracker import public, roles
from companion.games.tracker.mechanics import actions, decks, plans
from companion.games.tracker.rules import label_of
from companion.games.tracker.scene import Button, Dial, PlanCard
from companion.games.tracker.state import Tracker
from companion.text.lazy import Lazy
from companion.text.messages import joined, msg


class DeckMoves(Struct, frozen=True):
    """What a seat may do with one deck now. None of it is secret but `cards`."""

    label: str
    cards: tuple[str, ...]  # its hand, open or secret, in the file's order
    draw: bool
    play: bool  # any of those cards
    give_to: tuple[str, ...]  # seats, and then "deck" to put a card back
    shuffle: bool
    veiled: int  # the most kinds of card that others think it may hold, or 0 if they see them


class PrivateTracker(Private, frozen=True, kw_only=True):
    counters: dict[str, int]  # by path, the team's too
    ranges: dict[str, tuple[int, int]]  # of those that can be changed
    marks: dict[str, str]
    hands: dict[str, tuple[str, ...]]  # the secret ones, by deck
    role: str | None
    role_label: str
    team: str | None  # the role's
    say: str  # likewise
    sees: dict[str, str]
    kept: dict[str, dict[str, dict[str, Answer]]]  # by pick, owner and field
    score: int | None  # where the scores are secret
    decks: dict[str, DeckMoves]
    plans: tuple[PlanCard, ...]  # in words; each that is not `shown` may be
    pad: tuple[str, ...]  # the secret paths to fill in, in a score pad
    buttons: tuple[Button, ...]  # the actions that are this seat's alone
    dials: Lazy[Dial] | tuple[()]  # for our own screens; its keys are the paths


def private(tracker: Tracker, seat: str) -> PrivateTracker:
    sheet, rules = tracker.sheet, tracker.rules
    own = [path for path in sheet.secret if tracker.round and seat in sheet.cells[path].audience]
    dial = partial(public.dial, tracker, None)
    turned = [dial(path) for path in own if not sheet.cells[path].counter.is_worked_out]
    role = tracker.roles.get(seat)
    kept: dict[str, dict[str, dict[str, Answer]]] = {}
    cards = []
    for pick, made in tracker.kept.items():
        for id_, plan in made.items():
            if plan.seat == seat:
                kept.setdefault(pick, {})[id_] = plan.answers
                cards.append(public.plan_card(tracker, pick, id_, plans.words(tracker, pick, id_)))
    secret_decks = [id_ for id_, deck in rules.decks.items() if deck.hand == "secret"]
    return PrivateTracker(
        glimpses=() if tracker.all_shown else tuple(_glimpses(tracker, seat, own, cards)),
        counters={path: tracker.values[path] for path in own},
        ranges={each.path: (each.low, each.high) for each in turned},
        marks={path: tracker.marks[path] for path in own if path in tracker.marks},
        hands={deck: decks.hand(tracker, deck, seat) for deck in secret_decks},
        role=role,
        role_label=tracker.worded(label_of(role)) if role else "",
        team=roles.team_of(tracker, seat),
        say=rules.roles[role].say if role else "",
        sees=roles.seen_by(tracker, seat) if role else {},
        kept=kept,
        score=tracker.scores.get(seat) if sheet.has_secret_score else None,
        decks={deck: _deck_moves(tracker, deck, seat) for deck in rules.decks if tracker.round},
        plans=tuple(cards),
        pad=tuple(path for path in public.pad_of(tracker, seat) if path in own),
        buttons=_buttons(tracker, seat),
        dials=Lazy(own, dial) if own else (),
    )


def _glimpses(
    tracker: Tracker, seat: str, paths: list[str], kept: list[PlanCard]
) -> Iterator[Glimpse]:
    """Yield what Peek shows. Which of these a seat has is no secret."""
    role = tracker.roles.get(seat)
    if role:
        name = tracker.worded(label_of(role))
        yield Glimpse("role", msg("role"), Option(role, name, _knowledge(tracker, seat)))
    for path in paths:
        value, mark = tracker.values[path], tracker.marks.get(path, "")
        if path in tracker.cut_short:
            remedy = msg(
                "Your change was cut short. To take it back, set this to {before}.",
                before=tracker.cut_short[path],
            )
            mark = joined(" · ", filter(None, [mark, remedy]))
        yield Glimpse("counter", tracker.sheet.cells[path].label, Option(value, str(value), mark))
    for deck in tracker.rules.decks:
        held = decks.hand(tracker, deck, seat) if decks.is_secret(tracker, deck) else ()
        for words in decks.by_kind(map(tracker.worded, held)):
            yield Glimpse("hand", decks.label(tracker, deck), Option(deck, words))
    for plan in kept:
        noun = msg("{topic} for {piece}", topic=plan.label, piece=plan.owner_name)
        if not plan.shown:
            noun = plan.label if plan.owner == seat else noun
            yield Glimpse("plan", noun, Option(plan.owner, plan.words))


def _knowledge(tracker: Tracker, seat: str) -> str:
    """Return whom a seat's role lets it know, and then its team and its reminder."""
    by_word: dict[str, list[str]] = {}
    for other, word in roles.seen_by(tracker, seat).items():
        by_word.setdefault(word, []).append(tracker.name(other))
    lines = []
    for word, names in by_word.items():
        lines.append(msg("{word}: {names}.", word=word, names=joined(", ", names)))
    lines = lines or [msg("You know nobody's role.")]
    team = roles.team_of(tracker, seat)
    if team:
        lines.append(msg("Team: {team}.", team=tracker.worded(label_of(team))))
    return joined(" ", filter(None, [*lines, tracker.rules.roles[tracker.roles[seat]].say]))


def _deck_moves(tracker: Tracker, deck: str, seat: str) -> DeckMoves:
    cards, pile = decks.hand(tracker, deck, seat), decks.pile_of(tracker, deck, seat)
    is_free = not (tracker.winner or decks.is_in_a_pick(tracker, deck))
    is_offered = decks.is_offered(tracker, deck, seat)
    others = [each for each in tracker.seats if each != seat and pile != seat]
    return DeckMoves(
        label=decks.label(tracker, deck),
        cards=cards,
        draw=is_free and is_offered and bool(decks.drawable(tracker, deck, seat)),
        play=is_free and bool(cards),
        give_to=(*others, decks.BACK) if is_free and cards else (),
        shuffle=is_free and bool(decks.discards(tracker, deck, pile)),
        veiled=decks.most_kinds(tracker, deck, seat),
    )


def _buttons(tracker: Tracker, seat: str) -> tuple[Button, ...]:
    found = []
    for key in tracker.sheet.secret_buttons if tracker.round and not tracker.winner else ():
        if actions.owner_of(tracker, *key).seat == seat:
            found.append(public.button(tracker, key))
    return tuple(found)
