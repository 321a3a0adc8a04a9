"""The Finale's real pieces: the pool, each hero's piles and Sauron's hand."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from companion.engine.entries import Value
from companion.engine.orders import Instruction, Piece
from companion.engine.questions import TABLE
from companion.games.finale.cards import DECK_SIZE
from companion.games.finale.state import SAURON, STAT_WORDS, Finale
from companion.text.messages import msg, plural

Pile = Literal["stack", "rest", "damage", "hand"]

POOL, HAND = "shadow", "sauron.hand"
LAY_OUT, PICK_UP = msg("Lay out the card that you chose"), msg("Pick up the card you chose")
REASONS = {"new counters": msg("new counters"), **STAT_WORDS}  # for which a hero draws

_kept = lru_cache(maxsize=32)  # since every move asks for every piece, and changes few


def pieces(finale: Finale) -> Iterator[Piece]:
    """Yield the pool and, when the companion does the sums, each pile and Sauron's hand."""
    # Until the first combat the pool is as the main game left it, and Sauron counts it.
    yield _pool(finale.shadow, in_play=bool(finale.combat) or finale.step == "tally")
    if finale.mode != "cards":
        return
    begun = bool(finale.combat)
    for seat, hero in finale.heroes.items():
        yield _pile(seat, "stack", len(hero.stack) + _is_uncounted(finale, seat), _add, begun)
        yield _pile(seat, "rest", hero.rest, _add, begun)
        yield _pile(seat, "damage", hero.damage, lose, begun)
        if begun:
            cards = hero.cards + len(hero.stack) + hero.rest + hero.damage
            yield _whole_deck(seat, cards, DECK_SIZE + hero.skill_count)
    hand = max(0, finale.sauron.hand - _is_uncounted(finale, SAURON))
    yield _pile(SAURON, "hand", hand, _take, begun)
    for seat in (*finale.heroes, SAURON):
        lies = finale.step == "choose" and finale.round.choices.get(seat, "pass") != "pass"
        yield _chosen_card(seat, lies)


def _add(by: int) -> str:
    return msg("Add {n} more", n=by) if by >= 0 else msg("Take {n} back", n=-by)


def lose(by: int) -> str:
    """Return the words for changing a damage pool by so many cards."""
    return plural("Lose {n} card", "Lose {n} cards", by) if by >= 0 else msg("Take {n} back", n=-by)


def _take(by: int) -> str:
    return msg("Take {n} more", n=by) if by >= 0 else msg("Put {n} away", n=-by)


def _is_uncounted(finale: Finale, seat: str) -> bool:
    """Say whether a seat's card lies on the table, though the rules have yet to count it.

    Every card is laid down at the reveal, but the rules come to each only in its turn.
    """
    if finale.round.choices.get(seat, "pass") == "pass":
        return False
    to_come = seat != SAURON and all(each.seat != seat for each in finale.round.skirmishes)
    return finale.step == "describe" or (finale.step == "skirmish" and to_come)


@_kept
def _pool(now: int, in_play: bool) -> Piece:
    total = msg("{now} in the pool", now=now)

    def step(was: Value) -> str:
        assert isinstance(was, int)
        return msg("Take {n}", n=was - now) if now < was else msg("Put back {n}", n=now - was)

    def ends(was: Value) -> str:
        assert isinstance(was, int)
        return msg("Pool {was} to {now}", was=was, now=now)

    set_out = msg("Count out {total}", total=total) if in_play else ""
    return Piece(POOL, TABLE, now, step, set_out, total, ends=ends, in_state=True)


@_kept
def _pile(seat: str, pile: Pile, now: int, move: Callable[[int], str], begun: bool) -> Piece:
    """Return a pile of cards as a piece. `move` gives the words for changing it by so many."""
    name, total, brief_total = _pile_words(pile, now)

    def step(was: Value) -> str:
        assert isinstance(was, int)
        return move(now - was)

    def ends(was: Value) -> str:
        assert isinstance(was, int)
        return msg("{pile} {was} to {now}", pile=name, was=was, now=now)

    return Piece(
        _path(seat, pile),
        seat,
        now,
        step,
        msg("Count out {total}", total=total),
        total,
        brief_total,
        ends,
        in_state=pile == "damage",
        usual=not (begun or now),
    )


def _pile_words(pile: Pile, n: int) -> tuple[str, str, str]:
    """Return a pile's name, its total, and that total in fewer words."""
    match pile:
        case "stack":
            return msg("Stack"), msg("{n} on your stack", n=n), msg("{n} on stack", n=n)
        case "rest":
            return msg("Rest pool"), msg("{n} in your rest pool", n=n), msg("{n} in rest pool", n=n)
        case "damage":
            total = msg("{n} in your damage pool", n=n)
            return msg("Damage pool"), total, msg("{n} in damage pool", n=n)
        case "hand":
            return msg("Hand"), msg("{n} in your hand", n=n), msg("{n} in hand", n=n)


@_kept
def _whole_deck(seat: str, now: int, dealt: int) -> Piece:
    """Return all of a hero's cards as a piece. Only a correction changes how many there are."""
    count = msg("Count your cards: {now} in all your piles", now=now)
    set_out = msg(
        "Count your cards: {now} in all your piles. Your hand is not tracked: "
        "take the cards that you remember holding, and the rest are your life pool",
        now=now,
    )
    return Piece(f"heroes.{seat}.deck", seat, now, lambda _: count, set_out, usual=now == dealt)


@_kept
def _chosen_card(seat: str, lies: bool) -> Piece:
    """Return as a piece the card that a seat has laid out for the reveal. A pass is no secret."""
    words, set_out = (LAY_OUT, LAY_OUT) if lies else (PICK_UP, "")
    return Piece(f"{seat}.chosen", seat, int(lies), lambda _: words, set_out, implied=True)


def _path(seat: str, pile: Pile) -> str:
    return HAND if pile == "hand" else f"heroes.{seat}.{pile}"


def moved(
    seat: str, pile: Pile, by: int, verb: str, text: str, undo: str, brief: str = ""
) -> Instruction:
    """Return an instruction that says how one of a seat's piles changed."""
    return Instruction(seat, _path(seat, pile), text, undo, by, brief, verb=verb)


def filling(finale: Finale, added: int) -> Instruction:
    """Return the instruction to fill the pool.

    The game counts the pool as full from the start, so this is no change in that piece.
    """
    full = finale.shadow
    return Instruction(
        TABLE,
        "filling the pool",
        plural(
            "Add {n} counter: {pool} in the pool",
            "Add {n} counters: {pool} in the pool",
            added,
            pool=full,
        ),
        plural(
            "Take out {n} counter: {pool} in the pool",
            "Take out {n} counters: {pool} in the pool",
            added,
            pool=full - added,
        ),
        by=added,
        more=msg("Add {n} more to the pool", n=0),
        fewer=msg("Take {n} out of the pool", n=0),
    )


def card_played(seat: str) -> Instruction:
    path, by = (HAND, -1) if seat == SAURON else (_path(seat, "stack"), 1)
    words = msg("Play your card"), msg("Pick up your card")
    return Instruction(seat, path, *words, by, implied=True)


def pick_out(cards: int) -> str:
    """Return the words for picking cards out of a pile.

    The noun keeps the move apart from its total, since "Pick out 3: 0" would read as a score.
    """
    return plural("Pick out {n} card", "Pick out {n} cards", cards)


def stack_rested(seat: str, cards: int) -> tuple[Instruction, Instruction]:
    """Return the instructions that move a hero's stack to their rest pool.

    In play only the second is shown, since it says it all.
    """
    stack, rest = _path(seat, "stack"), _path(seat, "rest")
    lift = plural("Pick up your {n} card", "Pick up your {n} cards", cards)
    add = plural("Add your stack of {n} card", "Add your stack of {n} cards", cards)
    lay = msg("Lay out {cards} again", cards=cards)
    return (
        Instruction(seat, stack, lift, lay, -cards, implied=True),
        Instruction(seat, rest, add, pick_out(cards), cards, source=stack),
    )


def draw(finale: Finale, seat: str, cards: int, reason: str) -> Instruction:
    """Return the instruction for a hero to draw, for one of the `REASONS`.

    It moves no piece, since the companion counts the hand and the life pool together.
    """
    why = REASONS[reason]
    return Instruction(
        seat,
        f"{seat}'s draw for {reason} after combat {finale.combat}",
        msg("Draw {cards} for {reason}", cards=cards, reason=why),
        msg("Shuffle back the {cards} drawn for {reason}", cards=cards, reason=why),
        by=cards,
        more=msg("Draw {n} more: {cards} for {reason}", n=0, cards=cards, reason=why),
        fewer=msg("Shuffle {n} back: {cards} for {reason}", n=0, cards=cards, reason=why),
    )


def first_hand(finale: Finale, seat: str, cards: int) -> Instruction:
    """Return the instruction to shuffle and draw a hand.

    It is one instruction, since a shuffle that was ordered again alone would swallow the hand.
    """
    if not cards:
        return Instruction(seat, "shuffle.all", msg("Shuffle all your cards"))
    return replace(
        draw(finale, seat, cards, "fortitude"),
        text=msg("Shuffle all your cards, and draw {cards} for fortitude", cards=cards),
        undo=msg("Put your hand back in your deck"),
    )
