"""Hidden roles: how many there are of each, the deal, and whom each player sees."""

from collections import Counter

from msgspec.structs import replace

from companion.engine.game import Sighting, disclose, tell, tell_only
from companion.engine.questions import TABLE, Draw, Option
from companion.games.tracker.formulas import Formulas
from companion.games.tracker.rules import MOST_COPIES, ROLES, SEATS, Rules, label_of
from companion.games.tracker.state import Tracker
from companion.games.tracker.sums.reckoning import Cast, Formula, Owner, Reckoning
from companion.text import ids
from companion.text.messages import msg

NOUN = msg("role")


def copies(formula: Formula, players: int) -> int:
    """Work out a number of roles or of held cards, whose sum names only `players`."""
    nobody = Owner(TABLE, "", TABLE, None, {})
    now = Reckoning(Cast(nobody, {}, dict.fromkeys(SEATS[:players], nobody), {}), {}, 0)
    return max(0, min(MOST_COPIES, formula.of(now, nobody)))


def counts(rules: Rules, formulas: Formulas, players: int) -> dict[str, int]:
    """Return how many of each role are in a game of so many. Some may be left over."""
    numbers = dict.fromkeys(rules.roles, 0)
    for id_, role in rules.roles.items():
        if not role.fills_up:
            numbers[id_] = copies(formulas["roles", id_, "count"], players)
    for id_, role in rules.roles.items():
        if role.fills_up:
            numbers[id_] = max(0, players - sum(numbers.values()))
    return numbers


def in_the_game(tracker: Tracker) -> dict[str, int]:
    """Return the roles that are dealt from, which everyone may know."""
    numbers = counts(tracker.rules, tracker.sheet.formulas, len(tracker.seats))
    return {id_: number for id_, number in numbers.items() if number}


def owed(tracker: Tracker) -> Draw:
    """Return the draw of the next seat's role."""
    left = Counter(in_the_game(tracker)) - Counter(tracker.roles.values())
    cards = tuple(Option(id_, tracker.worded(label_of(id_))) for id_ in left)
    return Draw(tracker.seats[len(tracker.roles)], ROLES, NOUN, cards, tuple(left.values()))


def deal(tracker: Tracker, seat: str, role: str) -> Tracker:
    """Give a seat its role."""
    tracker = replace(tracker, roles=tracker.roles | {seat: role})
    tracker = disclose(tell_only(tracker, [seat], told(tracker, seat)), Sighting(NOUN, (seat,)))
    is_last = len(tracker.roles) == len(tracker.seats)
    return tell(tracker, msg("The roles are dealt.")) if is_last else tracker


def told(tracker: Tracker, seat: str) -> str:
    """Return the sentence that says which role a seat has."""
    role = tracker.worded(label_of(tracker.roles[seat]))
    return msg("{who}'s role is {role}.", who=tracker.name(seat), role=role)


def team_of(tracker: Tracker, seat: str) -> str | None:
    """Return the team of a seat's role, as the file first spells it."""
    team = tracker.rules.roles[tracker.roles[seat]].team if seat in tracker.roles else None
    return team and ids.find(team, tracker.rules.role_teams)


def seen_by(tracker: Tracker, seat: str) -> dict[str, str]:
    """Return the word that a seat sees beside each other player, in seat order."""
    sees, seen = tracker.rules.roles[tracker.roles[seat]].sees, {}
    for other, role in tracker.roles.items():
        key = ids.find(role, sees) or ids.find(team_of(tracker, other) or "", sees)
        if key and other != seat:
            seen[other] = tracker.worded(sees[key])
    return seen
