"""Opening combats and rounds, and choosing the cards."""

from functools import lru_cache

from msgspec.structs import replace

from companion.engine.entries import Answer
from companion.engine.game import Sealed, instruct, tell
from companion.engine.orders import Instruction
from companion.engine.questions import TABLE, Option, Question
from companion.games.finale import foresight, pieces, pool, preparation, unlisted
from companion.games.finale.cards import SKILLS, Card
from companion.games.finale.foresight import CardFacts
from companion.games.finale.state import SAURON, Carry, Finale, Round
from companion.text.messages import msg, plural, sense

PASS = Option("pass", sense("play no card", "Pass"), msg("exhausts"), aside=True, announced=True)
OTHER = Option("other", msg("Other"), msg("not listed"), aside=True)
SKILL = Option("skill", msg("Skill"), msg("named later"), aside=True)
FRESH = (Carry(), Carry())
CORRUPTION = Instruction(
    TABLE,
    "mouth.corruption",
    msg("Deal the Mouth's corruption card, and correct any stat that it changes"),
    undo=msg("Remove the Mouth's corruption card"),
)


def open_combat(finale: Finale) -> Finale:
    finale = replace(finale, combat=finale.combat + 1, round=Round(), results=finale.results + 1)
    finale = tell(finale, msg("Combat {combat} opens.", combat=finale.combat))
    if finale.sauron.avatar and finale.sauron.avatar.corrupts:
        finale = tell(
            instruct(finale, CORRUPTION), msg("The Mouth of Sauron gives a corruption card.")
        )
    return open_round(finale, carried={})


def open_next_combat(finale: Finale) -> Finale:
    """Deal Sauron half his fortitude in cards, and open the next combat."""
    assert finale.sauron.avatar
    drawn = (finale.sauron.avatar.fortitude + (finale.rules.half_fortitude == "up")) // 2
    finale = finale.with_sauron(hand=finale.sauron.hand + drawn)
    text = plural("Draw {n} card", "Draw {n} cards", drawn)
    undo = plural("Shuffle back {n} card", "Shuffle back {n} cards", drawn)
    brief = msg("Draw {n}", n=drawn)
    finale = instruct(finale, pieces.moved(SAURON, "hand", drawn, "draw", text, undo, brief))
    # Without agility to ask about, the last round's result may not have been on show yet.
    if any(finale.heroes[seat].agility for seat in finale.living):
        finale = finale.without_result()
    return open_combat(finale)


def open_round(finale: Finale, carried: dict[str, tuple[Carry, Carry]]) -> Finale:
    """Open a round with what the last one carried over, or end the combat if nobody can play."""
    if finale.sauron.status == "fighting" and not finale.sauron.hand:
        finale = tell(
            finale.with_sauron(status="exhausted"), msg("Sauron has no cards left to play.")
        )
    foes = tuple(seat for seat in finale.living if finale.heroes[seat].status != "withdrawn")
    fighting = tuple(seat for seat in foes if finale.heroes[seat].status == "fighting")
    if finale.sauron.status == "fighting":
        waves, face_up = _order_of_play(fighting, carried)
    else:
        waves, face_up = (fighting,), ()
    divisor = pool.divisor_now(finale)
    if not foes or not any(waves):
        return preparation.end_combat(finale.with_round(divisor=divisor))
    opened = Round(finale.round.number + 1, divisor, waves, face_up, foes, carried)
    return replace(finale, step="choose", round=opened)


def _order_of_play(
    heroes: tuple[str, ...], carried: dict[str, tuple[Carry, Carry]]
) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...]]:
    """Return the waves of a round that Sauron fights in, and the seats that play face up."""

    def edge(seat: str) -> int:
        hero, sauron = carried.get(seat, FRESH)
        return _anticipates(hero) - _anticipates(sauron)

    others, exposed, anticipators = (
        tuple(seat for seat in heroes if edge(seat) == wanted) for wanted in (0, -1, 1)
    )
    if not exposed and not anticipators:
        return ((*heroes, SAURON),), ()
    return (others, exposed, (SAURON,), anticipators), (*exposed, SAURON)


def _anticipates(carry: Carry) -> bool:
    return any(effect.do == "anticipate" for effect in carry.effects)


def waves_left(finale: Finale) -> list[list[str]]:
    """Return the seats that have still to choose, wave by wave."""
    able = {SAURON, *finale.living}.difference(finale.round.choices)
    waves = ([seat for seat in wave if seat in able] for wave in finale.round.waves)
    return [wave for wave in waves if wave]


def card_questions(finale: Finale) -> tuple[Question, ...]:
    waves = waves_left(finale)
    last = sum(map(len, waves)) == 1
    return tuple(_card_question(finale, seat, last) for wave in waves[:1] for seat in wave)


def _card_question(finale: Finale, seat: str, last: bool) -> Question:
    face_up, secret = seat in finale.round.face_up, finale.rules.secret_cards
    prompt = msg("Which card, FACE UP?") if face_up else msg("Which card?")
    skill = (SKILL,) if seat != SAURON and finale.heroes[seat].names_later else ()
    options = (*_card_options(finale, seat), *skill, OTHER, PASS)
    reveals = secret and (face_up or last)
    return Question(
        seat, "card", prompt, options, private=secret, reveals=reveals, topic=msg("card")
    )


def _card_options(finale: Finale, seat: str) -> tuple[Option, ...]:
    if seat == SAURON:
        sauron, deck = finale.sauron, finale.sauron_deck()
        room, ids = sauron.strength + sauron.paid - sauron.spent, set(deck)
    else:
        hero = finale.heroes[seat]
        room, deck = hero.strength_left, finale.rules.deck(str(hero.id))
        # A public question must not show which skills the hero has, so it offers them all.
        skills = hero.skills if finale.rules.secret_cards or not hero.skills else SKILLS
        ids = {*deck, *skills}
    cards, secret = map(finale.rules.card, sorted(ids)), finale.rules.secret_cards
    offered = tuple((card, secret and card.id not in deck) for card in cards)
    return _offer(offered, _free_types(finale, seat), room, foresight.meetings(finale, seat))


@lru_cache(maxsize=16)  # since those who have yet to choose are asked afresh after every answer
def _offer(
    cards: tuple[tuple[Card, bool], ...],
    free: frozenset[str | None],
    room: int,
    met: tuple[foresight.Meeting, ...],
) -> tuple[Option, ...]:
    """Return the cards as options. Each comes with whether holding it is a secret."""
    options = []
    for card, secret in cards:
        cost = 0 if card.type in free else card.cost
        options.append(_option(card, cost, cost > room, secret, foresight.facts(card, met)))
    return tuple(options)


@lru_cache(maxsize=256)  # since each move keeps its question, and most cards read as before
def _option(card: Card, cost: int, is_over: bool, secret: bool, detail: CardFacts) -> Option:
    note = msg("cost {cost} OVER", cost=cost) if is_over else msg("cost {cost}", cost=cost)
    return Option(card.id, card.name, note, is_over, secret=secret, detail=detail)


def is_free(finale: Finale, seat: str, card: Card) -> bool:
    """Say whether last round's card makes this one cost nothing."""
    return card.type in _free_types(finale, seat)


def _free_types(finale: Finale, seat: str) -> frozenset[str | None]:
    carry, _ = finale.round.carried.get(seat, FRESH)
    return frozenset(effect.on for effect in carry.effects if effect.do == "free")


def choose(finale: Finale, seat: str, _ask: str, given: Answer) -> Finale:
    finale = finale.with_round(choices=finale.round.choices | {seat: given})
    if given == "pass":
        line = msg("{who} passes, and is exhausted.", who=finale.name(seat))
        return tell(finale.with_fighter(seat, status="exhausted"), line)
    if seat in finale.round.face_up:
        return tell(
            finale,
            msg(
                "{who} shows {card}.", who=finale.name(seat), card=unlisted.card_name(finale, seat)
            ),
        )
    return finale


def sealed(finale: Finale) -> list[Sealed]:
    """Return the cards that lie face down. Each is locked once a later wave has begun to choose."""
    if finale.step != "choose" or not finale.rules.secret_cards:
        return []
    waves, choices = finale.round.waves, finale.round.choices
    cards = []
    for at, wave in enumerate(waves):
        locked = any(seat in choices for later in waves[at + 1 :] for seat in later)
        for seat in wave:
            if choices.get(seat, "pass") != "pass" and seat not in finale.round.face_up:
                cards.append(Sealed(seat, "card", locked=locked))
    return cards
