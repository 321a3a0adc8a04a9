"""The abilities that stop a skirmish to ask a question. Only a hero's card can have one."""

from msgspec.structs import replace

from companion.games.finale.cards import TYPES, Effect
from companion.games.finale.state import SAURON, Finale, Skirmish
from companion.games.game import NO_YES, Answer, Option, Question, named, numbers, tell


def questions(finale: Finale) -> tuple[Question, ...]:
    for skirmish in finale.round.skirmishes[-1:]:
        for effect in skirmish.hero.own:
            if question := _question(finale, skirmish, effect):
                return (question,)
    return ()


def _question(finale: Finale, skirmish: Skirmish, effect: Effect) -> Question | None:
    seat, hero = skirmish.seat, finale.heroes[skirmish.seat]
    match skirmish.stage, effect.do:
        case "moves", "from_rest":
            prompt = "Rest: draw up to 2. How many from your rest pool?"
            return Question(seat, "from_rest", prompt, numbers(0, min(effect.amount, hero.rest)))
        case "moves", "take_back" if skirmish.hero.stack:
            cards = {card.id: card for card in skirmish.hero.stack}
            options = (Option(id_, cards[id_].name) for id_ in sorted(cards))
            return Question(seat, "take_back", "Take back which card?", tuple(options))
        case "moves", "name_type" if skirmish.sauron.card:
            prompt = f"{effect.source}: name a type. The other is cancelled next."
            return Question(effect.by or seat, "name_type", prompt, named(TYPES))
        case "moves", "discard" if effect.borrow and skirmish.discarded:
            prompt = f"{effect.source}: discard 1 at random. Its attack?"
            return Question(SAURON, "discarded_attack", prompt, _up_to(finale, "attack", 5))
        case "aftermath", "added_cost" if skirmish.hero.dealt:
            prompt = f"{effect.source}: put your top card on your stack. Its cost?"
            return Question(SAURON, "added_cost", prompt, _up_to(finale, "cost", 4))
        case "aftermath", "retreat" if not skirmish.sauron.dealt and hero.cards and hero.alive:
            return Question(seat, "retreat", "Retreat from this combat?", NO_YES)
    return None


def _up_to(finale: Finale, number: str, usual: int) -> tuple[Option, ...]:
    deck = map(finale.rules.card, finale.sauron_deck())
    return numbers(0, max(usual, *(getattr(card, number) for card in deck)))


def answer(finale: Finale, _seat: str, ask: str, given: Answer) -> Finale:
    skirmish = finale.round.skirmishes[-1]
    seat, hero, name = skirmish.seat, finale.heroes[skirmish.seat], finale.name(skirmish.seat)
    effect = skirmish.hero.own[0]
    match ask:
        case "from_rest":
            drawn = int(given)
            finale = finale.with_hero(seat, rest=hero.rest - drawn, cards=hero.cards + drawn)
            finale = finale.instruct(seat, f"Draw up to 2, {drawn} of them from rest.")
            finale = tell(finale, f"{name} rests, and draws {drawn} from the rest pool.")
        case "take_back":
            finale = _take_back(finale, skirmish, str(given))
        case "name_type":
            other = next(type_ for type_ in TYPES if type_ != given)
            cancel = Effect("cancel", effect.source, next=True, against=other)
            skirmish = replace(skirmish, named=(cancel,))
            finale = tell(finale, f"{name} will cancel a {other} card next round.")
        case "discarded_attack":
            side = skirmish.hero.noting(effect, f"+{given} damage", direct=int(given))
            skirmish = replace(skirmish, hero=side)
        case "added_cost":
            finale = finale.with_sauron(spent=finale.sauron.spent + int(given))
            finale = tell(finale, f"{effect.source} adds {given} to what Sauron has spent.")
        case "retreat" if given == "yes":
            finale = tell(finale.with_hero(seat, status="withdrawn"), f"{name} withdraws.")
    return finale.with_skirmish(skirmish.moved_on())


def _take_back(finale: Finale, skirmish: Skirmish, id_: str) -> Finale:
    seat, hero = skirmish.seat, finale.heroes[skirmish.seat]
    at = max(at for at, card in enumerate(skirmish.hero.stack) if card.id == id_)
    card, stack = hero.stack[at], hero.stack[:at] + hero.stack[at + 1 :]
    spent = max(0, hero.spent - card.cost)
    finale = finale.with_hero(seat, stack=stack, spent=spent, cards=hero.cards + 1)
    finale = finale.instruct(seat, f"Take back {card.name}.")
    return tell(finale, f"{finale.name(seat)} takes back {card.name}.")
