"""What makes a tracker's decks, roles and kept picks mean something."""

from collections.abc import Iterable

from companion.engine.entries import ALL
from companion.formats.schema import Place
from companion.games.tracker import roles
from companion.games.tracker.formulas import Formulas
from companion.games.tracker.refusals import named, refuse
from companion.games.tracker.rules import ROLES, SEATS, Deck, FromHand, Pick, Rules, Step
from companion.games.tracker.sums.reckoning import ROUND
from companion.text import ids
from companion.text.messages import msg

MOST_WORDS = 200


def check_decks(rules: Rules) -> None:
    """Refuse the first deck that means nothing."""
    for id_, deck in rules.decks.items():
        if ids.find(id_, [ROLES]):
            refuse(("decks", id_), msg("is what the deal of roles is called; rename the deck."))
        _check_deck(deck, ("decks", id_))


def _check_deck(deck: Deck, place: Place) -> None:
    if not 1 <= len(deck.cards) <= MOST_WORDS:
        complaint = msg("must have 1 to {most} words; add or remove some.", most=MOST_WORDS)
        refuse((*place, "cards"), complaint)
    if len({word.casefold() for word in deck.cards}) < len(deck.cards):
        complaint = msg("has the same word twice; say how many, as in { Duke = 2 }.")
        refuse((*place, "cards"), complaint)
    if deck.replace and deck.hand:
        complaint = msg("does not go with replace, which keeps each card in the deck; remove one.")
        refuse((*place, "hand"), complaint)


def check_roles(rules: Rules) -> None:
    """Refuse the first role that means nothing."""
    fillers = [id_ for id_, role in rules.roles.items() if role.fills_up]
    if fillers[1:]:
        complaint = msg('can be "rest" for only one role; give this one a number.')
        refuse(("roles", fillers[1], "count"), complaint)
    known = (*rules.roles, *rules.role_teams)
    for id_, role in rules.roles.items():
        place = "roles", id_
        if role.team and rules.teams:
            refuse((*place, "team"), msg("does not go with [teams]; remove one or the other."))
        if role.team and ids.find(role.team, (*SEATS, "draw", "shared", "won", "lost")):
            refuse((*place, "team"), msg("is already an answer to who won; rename the team."))
        for name in role.sees:
            if not ids.find(name, known):
                complaint = msg(
                    "names {name}, which is not a role or a role's team; {remedy}",
                    name=ids.quote(name),
                    remedy=ids.suggest(name, known),
                )
                refuse((*place, "sees"), complaint)


def check_numbers(rules: Rules, formulas: Formulas) -> None:
    """Refuse numbers of held cards or of roles that could change in play, and too few roles."""
    for place, formula in formulas.items():
        is_held = place[0] == "decks" and rules.decks[str(place[1])].hand
        if (is_held or place[0] == "roles") and ROUND in formula.names:
            refuse(
                place, msg("names {name}, but may name only players; remove it.", name="'round'")
            )
    for players in rules.seat_counts if rules.roles else ():
        total = sum(roles.counts(rules, formulas, players).values())
        if total < players:
            complaint = msg(
                'come to {total} for {players} players; add some, or give one count = "rest".',
                total=total,
                players=players,
            )
            refuse(("roles",), complaint)


def refuse_all(picks: Iterable[object]) -> None:
    """Refuse a pick called `all`. One that is not kept is let be in a file that is not new."""
    for id_ in picks:
        if ids.find(str(id_), [ALL]):
            refuse(("picks", str(id_)), msg("is what Show all is called; rename the pick."))


def check_pick(rules: Rules, id_: str, pick: Pick) -> None:
    """Refuse a pick whose cards, pieces or kept answers mean nothing."""
    place = "picks", id_
    if pick.is_kept:
        refuse_all([id_])
    hands = [(name, each) for name, each in pick.fields.items() if isinstance(each, FromHand)]
    for name, field in hands:
        at = *place, "fields", name
        if name != hands[0][0]:
            refuse(at, msg("is a second field from a hand; give it a pick of its own."))
        if not rules.decks[named(field.hand, rules.decks, "deck", at)].hand:
            refuse(at, msg('names a deck that nobody holds; give that deck hand = "secret".'))
        if pick.reveal != "all":
            refuse((*place, "reveal"), msg('must be "all" with a field from a hand; remove it.'))
    for key, is_given in (("rank", pick.rank is not None), ("add", pick.add)):
        if is_given and pick.is_kept:
            refuse((*place, key), msg('would tell a kept answer; remove it, or the "later".'))
    if pick.each == "piece" and not pick.is_kept:
        refuse((*place, "each"), msg('is only for a kept pick; add reveal = "later".'))
    if pick.when is not None and pick.each != "piece":
        refuse((*place, "when"), msg('is only for a pick with each = "piece"; add that.'))


def check_step(rules: Rules, step: Step, place: Place) -> None:
    """Refuse a step whose deal, shuffle or show means nothing."""
    for key, names in (("shuffle", step.shuffle), ("deal", step.deal)):
        decks = [named(name, rules.decks, "deck", (*place, key)) for name in names]
        if len(set(decks)) < len(decks):
            refuse((*place, key), msg("names a deck twice; remove one."))
    if step.by is not None and not step.show:
        refuse((*place, "by"), msg("is only for a step with show; add that, or remove it."))
    if not step.show:
        return
    if not rules.picks[named(step.show, rules.picks, "pick", (*place, "show"))].is_kept:
        refuse((*place, "show"), msg('names a pick that is not kept; give it reveal = "later".'))
    if step.for_:
        refuse((*place, "for"), msg("does not go with show, which is for everybody; remove it."))
    if step.sort and step.by is None:
        refuse((*place, "sort"), msg('needs something to sort by; add by = "initiative".'))
