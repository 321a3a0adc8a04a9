"""Finales at any moment, made directly, with no play to lead up to them."""

from msgspec.structs import replace

from companion.games.finale.cards import AVATARS, CARDS
from companion.games.finale.game import GAME
from companion.games.finale.rules import Rules
from companion.games.finale.skirmish import Side
from companion.games.finale.state import Carry, Hero, Round, Sauron, Skirmish

PARTY = {"hero1": "eleanor", "hero2": "thalin", "hero3": "argalad"}


def finale(heroes=1, rules=None, **changes):
    """Unless told otherwise, the second round of the first combat has just opened."""
    party = {
        seat: Hero(id_, fortitude=6, strength=5, agility=3, wisdom=2)
        for seat, id_ in list(PARTY.items())[:heroes]
    }
    usual = {
        "mode": "cards",
        "step": "choose",
        "combat": 1,
        "heroes": party,
        "sauron": Sauron(AVATARS["ringwraiths"], hand=7, strength=8),
        "round": Round(2, heroes, ((*party, "sauron"),), foes=tuple(party)),
    }
    return replace(GAME.start(rules or Rules()), **usual | changes)


def tally(heroes=1, **changes):
    party = dict.fromkeys(list(PARTY)[:heroes], Hero())
    usual = {"mode": "tally", "step": "tally", "heroes": party}
    return replace(GAME.start(Rules()), **usual | changes)


def cards(*ids):
    return tuple(CARDS[id_] for id_ in ids)


def side(card=None, **numbers):
    return Side(CARDS[card] if card else None, **numbers)


def carry(*ids):
    """What those cards pass on to the next round."""
    return Carry(tuple(effect for id_ in ids for effect in side(id_).passed_on))


def fought(state, **skirmishes):
    """Give the state a last round. Each seat has its side, Sauron's, and the cards that it lost."""
    done = (Skirmish(seat, *each[:2], "done", lost=each[2]) for seat, each in skirmishes.items())
    return replace(state, last_round=Round(skirmishes=tuple(done)))
