"""Who has won. The table always says so itself."""

from msgspec.structs import replace

from companion.engine.game import tell
from companion.engine.questions import Option
from companion.games.tracker import roles
from companion.games.tracker.rules import label_of
from companion.games.tracker.state import Tracker
from companion.text import ids
from companion.text.messages import joined, msg

VERDICTS = {
    "draw": msg("A draw."),
    "won": msg("The players win!"),
    "lost": msg("The players lose."),
}


def outcomes(tracker: Tracker) -> tuple[Option, ...]:
    """Return the ways in which the match can end."""
    if tracker.rules.together:
        return Option("won", msg("We won")), Option("lost", msg("We lost"))
    names = {id_: team.name for id_, team in tracker.sheet.cast.teams.items()}
    names |= {id_: tracker.worded(label_of(id_)) for id_ in tracker.rules.role_teams}
    teams = [Option(id_, name, likely=True) for id_, name in names.items()]
    seats = [Option(seat, tracker.name(seat), note=_score(tracker, seat)) for seat in tracker.seats]
    others = [Option("draw", msg("A draw"), aside=True)]
    if tracker.rules.scored:
        others.append(Option("shared", msg("Best score"), note=msg("ties share"), aside=True))
    return *teams, *seats, *others


def _score(tracker: Tracker, seat: str) -> str:
    return msg("scores {score}", score=tracker.scores[seat]) if tracker.open_scores else ""


def seat_options(tracker: Tracker) -> tuple[Option, ...]:
    return tuple(Option(seat, name) for seat, name in tracker.sheet.names.items())


def suggestion(tracker: Tracker) -> str | None:
    """Return the ending that the counters point to, if they point to one."""
    if tracker.ending and tracker.ending.wins:
        wins = ids.find(tracker.ending.wins, [str(each.value) for each in outcomes(tracker)])
        if wins:  # or else it is not in this game
            return wins
    if tracker.rules.together:
        return None if tracker.standing else "lost"
    if len(tracker.sides_in) == 1:
        return tracker.sides_in.pop()
    best = _best(tracker) if tracker.open_scores else ()
    return "shared" if best[1:] else next(iter(best), None)


def tie_rule(tracker: Tracker) -> str:
    """Return the reminder of the score pad that ended the game, if the best score is tied."""
    if tracker.stage != "over" or tracker.winner or suggestion(tracker) != "shared":
        return ""
    last = tracker.rules.steps[-1]
    return last.say if last.enter and tracker.rules.rounds == 1 else ""


def _best(tracker: Tracker) -> tuple[str, ...]:
    """Return the seats with the best score among those who are in, or among all if nobody is."""
    scores = {seat: tracker.scores[seat] for seat in tracker.standing or tracker.seats}
    best = (min if tracker.rules.lowest else max)(scores.values())
    return tuple(seat for seat, score in scores.items() if score == best)


def winners(tracker: Tracker) -> tuple[str, ...]:
    """Return the seats that have won, in seat order."""
    winner = tracker.winner or ""
    if winner in tracker.seats:
        return (winner,)
    if winner == "shared":
        return _best(tracker)
    if winner in tracker.rules.role_teams:
        return tuple(seat for seat in tracker.seats if roles.team_of(tracker, seat) == winner)
    return tracker.seats if winner == "won" else tracker.sheet.teams.get(winner, ())


def winners_are_secret(tracker: Tracker) -> bool:
    """Say whether it would tell a role or a secret score to say who has won."""
    if tracker.winner == "shared":
        return not tracker.open_scores
    return tracker.winner in tracker.rules.role_teams and not tracker.all_shown


def places(tracker: Tracker) -> dict[str, int]:
    """Return each seat's place: winners first, then those who are in, by score. Ties share one."""
    if not tracker.open_scores or winners_are_secret(tracker):
        return {}
    won = winners(tracker)
    merits: dict[str, tuple[int, ...]] = {}
    for seat, score in tracker.scores.items():
        behind = score if tracker.rules.lowest else -score
        merits[seat] = () if seat in won else (seat in tracker.out, behind)
    ranked = sorted(merits.values())
    return {seat: ranked.index(merit) + 1 for seat, merit in merits.items()}


def declare(tracker: Tracker, winner: str) -> Tracker:
    tracker = replace(tracker, winner=winner)
    return tell(tracker, verdict(tracker))


def verdict(tracker: Tracker) -> str:
    if not tracker.winner:
        return ""
    if tracker.winner in VERDICTS:
        return VERDICTS[tracker.winner]
    if tracker.winner in (*tracker.sheet.teams, *tracker.rules.role_teams):
        return msg("Victory for {team}!", team=tracker.worded(label_of(tracker.winner)))
    if winners_are_secret(tracker):
        return msg("The best score wins. Show all tells whose it is.")
    *others, last = map(tracker.name, winners(tracker))
    if others:
        return msg("{others} and {last} share the win!", others=joined(", ", others), last=last)
    return msg("{who} wins!", who=last)
