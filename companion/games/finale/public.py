"""The Finale as everyone may see it."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from companion.engine.game import Public, Scene
from companion.engine.plots import Gauge
from companion.engine.questions import TABLE
from companion.games.finale import combat, foresight, pool, unlisted
from companion.games.finale.foresight import Waiting
from companion.games.finale.rules import Rules
from companion.games.finale.skirmish import Side
from companion.games.finale.state import HERO_SEATS, NAMES, SAURON, Finale, Hero, Skirmish, Status
from companion.text.messages import joined, msg, plural, sense

RESOLVING = ("describe", "skirmish")


class TallyHero(Struct, frozen=True):
    status: Status


class PublicHero(TallyHero, frozen=True):
    hero: str | None
    cards: int
    rest: int
    damage: int
    spent: int
    fortitude: int
    strength: int
    agility: int
    wisdom: int
    bonus: int

    @property
    def strength_left(self) -> int:
        return max(0, self.strength + self.bonus - self.spent)


class PublicSauron(Struct, frozen=True):
    status: Status
    hand: int
    spent: int
    strength: int

    @property
    def strength_left(self) -> int:
        return max(0, self.strength - self.spent)


class Blow(Struct, frozen=True):
    """One side of a skirmish, with its sums."""

    card: str | None
    type: str | None
    cancelled: bool
    attack: int
    defence: int
    dealt: int
    why: tuple[str, ...]  # how the printed numbers became these
    working: str  # how they became the damage: "2 against 0, +2 for Eviscerate"


class Exchange(Struct, frozen=True):
    hero: Blow
    sauron: Blow
    lost: int


class FinaleScene(Scene, frozen=True, kw_only=True):
    full_pool: int
    divisor: int
    taken: int
    avatar: str | None
    round: int
    rounds_fought: int
    between_combats: bool
    waiting: dict[str, tuple[Waiting, ...]]  # by hero, while the cards are being chosen
    shown: dict[str, str]  # the cards of this round that are already face up
    exchanges: dict[str, Exchange]  # of the last round, until a card of the next is face up
    strain: int
    sums: tuple[str, ...]  # how the latest damage became counters


class PublicFinale(Public, frozen=True, kw_only=True):
    mode: str | None
    combat: int
    shadow: int
    remainder: int
    sauron: PublicSauron | None  # None in tally mode
    heroes: dict[str, TallyHero]  # each a PublicHero in cards mode
    scene: FinaleScene


def public(finale: Finale) -> PublicFinale:
    cards, sauron = finale.mode == "cards", finale.sauron
    heroes = finale.heroes.items()
    return PublicFinale(
        game="finale",
        winner=finale.winner,
        mode=finale.mode,
        combat=finale.combat,
        shadow=finale.shadow,
        remainder=finale.remainder,
        sauron=PublicSauron(sauron.status, sauron.hand, sauron.spent, sauron.strength)
        if cards
        else None,
        heroes={seat: _hero(hero) if cards else TallyHero(hero.status) for seat, hero in heroes},
        scene=_scene(finale),
    )


def _hero(hero: Hero) -> PublicHero:
    return PublicHero(
        hero.status,
        hero.id,
        hero.cards,
        hero.rest,
        hero.damage,
        hero.spent,
        hero.fortitude,
        hero.strength,
        hero.agility,
        hero.wisdom,
        hero.bonus,
    )


def _scene(finale: Finale) -> FinaleScene:
    shown = _shown(finale)
    if shown:
        finale = finale.without_result()
    fought = finale.last_round.skirmishes if finale.last_round else ()
    strain = finale.last_round.strain if finale.last_round else 0
    sums = finale.sums
    if strain:
        sums = (msg("Sauron goes over his strength: {strain} damage.", strain=strain), *sums)
    return FinaleScene(
        names={seat: finale.name(seat) for seat in (*(finale.heroes or HERO_SEATS), SAURON)},
        verdict=pool.VERDICTS[finale.winner] if finale.winner else "",
        result=finale.results,
        resolving=finale.step in RESOLVING and not finale.winner,
        moment=_moment(finale),
        cues=_cues(finale),
        why=_why(finale, fought, sums),
        full_pool=max(finale.rules.shadow_pool, finale.shadow),
        divisor=pool.divisor(finale),
        taken=finale.taken,
        avatar=finale.sauron.avatar.name if finale.sauron.avatar else None,
        round=finale.round.number,
        rounds_fought=finale.rounds_fought,
        between_combats=finale.step == "recover",
        waiting=foresight.waiting(finale),
        shown=shown,
        exchanges={each.seat: _exchange(each) for each in fought},
        strain=strain,
        sums=sums,
    )


def _moment(finale: Finale) -> str:
    if finale.winner or not finale.combat:
        return ""
    if finale.step == "recover":
        return msg("Combat {combat} is over.", combat=finale.combat)
    opening = finale.step == "choose" and finale.round.number == 1
    return msg("Combat {combat} opens.", combat=finale.combat) if opening else ""


def _cues(finale: Finale) -> dict[str, str]:
    """Return a word for each seat that must play face up now, or wait for an earlier wave."""
    waves = combat.waves_left(finale) if finale.step == "choose" and not finale.winner else []
    now = {
        seat: msg("FACE UP NOW")
        for wave in waves[:1]
        for seat in wave
        if seat in finale.round.face_up
    }
    return now | {seat: msg("WAIT") for wave in waves[1:] for seat in wave}


def _shown(finale: Finale) -> dict[str, str]:
    """Return the names of this round's cards that everyone can see, by seat."""
    if finale.step not in ("choose", *RESOLVING) or finale.winner:
        return {}
    hidden = {each.seat for each in combat.sealed(finale)}
    return {
        seat: unlisted.card_name(finale, seat)
        for seat, choice in finale.round.choices.items()
        if choice != "pass" and seat not in hidden
    }


@lru_cache(maxsize=len(HERO_SEATS))  # since it is shown until the next round is revealed
def _exchange(skirmish: Skirmish) -> Exchange:
    hero, sauron = skirmish.hero, skirmish.sauron
    return Exchange(_blow(hero, sauron), _blow(sauron, hero), skirmish.lost)


def _blow(side: Side, foe: Side) -> Blow:
    name, type_ = (side.card.name, side.card.type) if side.card else (None, None)
    numbers = side.attack, side.defence, side.dealt
    return Blow(name, type_, side.cancelled, *numbers, side.why, _working(side, foe))


def _working(side: Side, foe: Side) -> str:
    """Return how a side's numbers became its damage."""
    hit = (
        msg("cancelled")
        if side.cancelled
        else msg("{attack} against {defence}", attack=side.attack, defence=foe.defence)
    )
    return joined(", ", (hit if side.card else msg("no card"), *side.extras))


def _why(
    finale: Finale, fought: tuple[Skirmish, ...], totals: tuple[str, ...]
) -> dict[str, tuple[str, ...]]:
    """Return the Why lines by seat. A hero reads only their own skirmish, and the totals."""
    own = {each.seat: _explanation(finale.name(each.seat), each) for each in fought}
    whole = (*(line for lines in own.values() for line in lines), *totals)
    heroes = {seat: own.get(seat, ()) + totals for seat in finale.heroes}
    return heroes | {SAURON: whole, TABLE: whole}


@lru_cache(maxsize=len(HERO_SEATS))
def _explanation(name: str, skirmish: Skirmish) -> tuple[str, ...]:
    return tuple(_explain(name, skirmish))


def _explain(name: str, skirmish: Skirmish) -> Iterator[str]:
    sides = (
        (name, skirmish.hero, skirmish.sauron),
        (NAMES[SAURON], skirmish.sauron, skirmish.hero),
    )
    for who, side, foe in sides:
        card = side.card
        if card:
            yield msg(
                "{who}: {card} {attack}/{defence}",
                who=who,
                card=card.name,
                attack=card.attack,
                defence=card.defence,
            )
        else:
            yield msg("{who}: no card", who=who)
        lines = list(side.why)
        if card or side.dealt:
            lines.append(
                msg("{working}: deals {dealt}", working=_working(side, foe), dealt=side.dealt)
            )
        for line in lines:
            yield joined("", ["- ", line])
    if skirmish.lost < skirmish.sauron.dealt:
        yield plural(
            "{who} has only {n} card to lose.",
            "{who} has only {n} cards to lose.",
            skirmish.lost,
            who=name,
        )


def gauges(rules: Rules, finale: PublicFinale) -> Iterator[Gauge]:
    scene, pool = finale.scene, {sense("tokens in the shadow pool", "Counters"): finale.shadow}
    if finale.mode == "tally":
        yield Gauge(
            msg("The shadow pool"),
            sense("a chart's axis, which counts changes", "Change"),
            None,
            pool,
            rules.shadow_pool,
        )
    elif finale.combat and (finale.winner or not scene.shown):  # not halfway through a round
        heroes = {
            seat: each for seat, each in finale.heroes.items() if isinstance(each, PublicHero)
        }
        damage = {scene.names[seat]: hero.damage for seat, hero in heroes.items()}
        yield Gauge(
            msg("The shadow pool"), msg("Round"), scene.rounds_fought, pool, rules.shadow_pool
        )
        yield Gauge(msg("Damage pools"), msg("Round"), scene.rounds_fought, damage)
