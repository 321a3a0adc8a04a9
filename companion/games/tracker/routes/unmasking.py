"""What each player of a tracked game had kept hidden, once all is shown."""

from typing import NamedTuple

from companion.games.tracker.documents.marking import as_played
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.rules import Rules, label_of, worded_like
from companion.games.tracker.scene import PlanCard
from companion.table.view import View
from companion.text.messages import msg


class Unmasked(NamedTuple):
    """One player's card."""

    seat: str
    name: str
    role: str
    team: str  # the role's
    counters: list[tuple[str, int]]
    hands: list[tuple[str, tuple[str | None, ...]]]
    plans: list[PlanCard]
    won: bool


def has_cards(rules: Rules) -> bool:
    """Say whether the pages need the styles for decks and lasting secrets."""
    return bool(rules.roles) or has_hands(rules)


def has_hands(rules: Rules) -> bool:
    """Say whether there are cards or secrets to handle, as a role is only looked at."""
    keeps_plans = any(pick.is_kept for pick in rules.picks.values())
    has_purses = any(counter.secret for counter in rules.counters.values())
    return bool(rules.decks or keeps_plans or has_purses)


def worded(view: View, text: str) -> str:
    """Return a card's name or a label as the caller reads it. A shipped tracker's is translated."""
    assert isinstance(view.rules, Rules)
    return view.reader.say(worded_like(as_played(view.rules).title, text))


def unmasked(view: View) -> list[Unmasked]:
    """Return a card for each player who had a lasting secret, from the public state alone."""
    state, rules = view.state, view.rules
    assert isinstance(state, PublicTracker) and isinstance(rules, Rules)
    cards = []
    for seat, name in state.scene.names.items():
        role = state.roles.get(seat)
        team = rules.roles[role].team if role else None
        card = Unmasked(
            seat=seat,
            name=name,
            role=worded(view, label_of(role)) if role else "",
            team=worded(view, label_of(team)) if team else "",
            counters=_counters(view, state, rules, seat),
            hands=_hands(view, state, rules, seat),
            plans=[plan for plan in state.scene.plans if plan.seat == seat],
            won=seat in (state.winners or ()),
        )
        if card.role or card.counters or card.hands or card.plans:
            cards.append(card)
    return cards


def _counters(view: View, state: PublicTracker, rules: Rules, seat: str) -> list[tuple[str, int]]:
    own = dict(state.players.get(seat, {}))
    for team in state.scene.teams:
        if seat in team.seats:
            own |= state.teams.get(team.id, {})
    found = []
    for id_, value in own.items():
        if rules.counters[id_].secret and isinstance(value, int):
            found.append((worded(view, label_of(id_, rules.counters[id_].label)), value))
    if found and state.scores and state.scene.main not in dict(found):
        found.append((view.reader.say(msg("Score")), state.scores[seat]))
    return found


def _hands(
    view: View, state: PublicTracker, rules: Rules, seat: str
) -> list[tuple[str, tuple[str | None, ...]]]:
    found = []
    for deck, hands in state.hands.items():
        if hands[seat] and rules.decks[deck].hand == "secret":
            found.append((worded(view, label_of(deck)), hands[seat]))
    return found
