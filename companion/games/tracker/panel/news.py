"""What every panel shows for a moment: a reveal, a roll for the lead, or the end of a countdown."""

from collections import Counter

from msgspec.structs import replace

from companion.devices.port import WIDTH, Key
from companion.games.tracker.documents.marking import as_played
from companion.games.tracker.mechanics import counters, picks
from companion.games.tracker.panel import decks, timing
from companion.games.tracker.panel.screens import Plans, Results
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.rules import Rules
from companion.games.tracker.state import Answers, Outcome
from companion.panel.draw.canvas import shortened
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.labels import CELL
from companion.panel.draw.screens import Banner, Screen
from companion.panel.memory import Topic, dismiss, go
from companion.panel.page import Page, Sight, back, soft
from companion.panel.pages.lists import reader, reading
from companion.text.messages import joined, msg

ROLL_SECONDS, REVEAL_SECONDS = 5.0, 20.0
AT_A_GLANCE, MOST_SIDES = 4, 3  # players, and different answers


def page(sight: Sight) -> Page | None:
    """Return the page of whatever news this panel has not yet shown, if there is any."""
    state = sight.view.state
    if not isinstance(state, PublicTracker):
        return None
    outcomes = (_outcome(sight, state, each) for each in state.scene.outcomes)
    news = _time_is_up(sight) or next(filter(None, outcomes), None)
    return news or decks.news_page(sight, state)


def _shown(name: str, screen: Screen, topic: Topic) -> Page:
    keys = {Key.BOTTOM_RIGHT: soft(msg("OK"), dismiss(topic), about=topic)}
    return Page(name, screen, keys, back(dismiss(topic), about=topic), topic=topic)


def _outcome(sight: Sight, state: PublicTracker, outcome: Outcome) -> Page | None:
    kind = "result" if outcome is state.scene.outcome else "overtaken result"
    topic = Topic(
        kind, sight.memory.news.serial, ROLL_SECONDS if outcome.rolled else REVEAL_SECONDS
    )
    if not (sight.memory.news.fresh and sight.memory.unread(topic)):
        return None
    screen = _plans(sight, state, outcome) or _results(sight, state, outcome)
    if screen and screen.fits:
        shown = _shown("revealed", screen, topic)
    else:  # what needs more than one screen stays until it is dismissed
        topic = Topic(topic.kind, topic.about)
        shown = reading(sight, outcome.title, _lines(state, outcome), dismiss(topic), topic=topic)
    if not outcome.workings:
        return shown
    why = soft(msg("Why"), go(reader(msg("Why"), lambda _: outcome.workings)))
    return replace(shown, keys={Key.BOTTOM_LEFT: why, **shown.keys})


def _winner(state: PublicTracker, outcome: Outcome) -> str:
    """Say whose rank is the highest, if several were ranked."""
    if len(outcome.ranks) < 2:
        return ""
    top = max(outcome.ranks.values())
    if outcome.best:
        return msg("{who} wins with {rank}", who=state.scene.names[outcome.best], rank=top)
    return msg("A tie at {rank}", rank=top)


def _count(outcome: Outcome) -> str:
    """Say how many chose what, where a pick is a vote among too many to count at a glance."""
    votes = Counter(words for _, words in outcome.rows)
    if outcome.rolled or outcome.ranks or len(outcome.seats) <= AT_A_GLANCE:
        return ""
    if len(votes) > MOST_SIDES or any(words[-1:].isdigit() for words in votes):
        return ""
    counts = [msg("{name}: {words}", name=words, words=n) for words, n in votes.most_common()]
    return joined(", ", counts)


def _title(sight: Sight, state: PublicTracker, outcome: Outcome) -> str:
    winner, count = sight.say(_winner(state, outcome)), sight.say(_count(outcome))
    if winner:
        return shortened(winner, WIDTH - 6)
    return count if count and SMALL.width(count) <= WIDTH - 6 else outcome.title


def _lines(state: PublicTracker, outcome: Outcome) -> list[str]:
    """Return a whole reveal in lines: who won, what it changed, and what each chose."""
    lines = [_winner(state, outcome), _count(outcome)]
    for change in outcome.changes:
        dial, by = state.scene.dials.find(change.path), change.after - change.before
        sums = counters.change(bool(dial and dial.flag), change.before, by, change.after)
        lines.append(msg("{name}: {words}", name=change.title, words=sums))
    return [*filter(None, lines), *outcome.lines]


def _results(sight: Sight, state: PublicTracker, outcome: Outcome) -> Results | None:
    return None if outcome.changes else Results(_title(sight, state, outcome), outcome.rows)


def _plans(sight: Sight, state: PublicTracker, outcome: Outcome) -> Plans | None:
    """Return a column for each player, if their picks had several fields or a price."""
    if outcome.rolled or not isinstance(state.revealed, Answers):
        return None
    answers, rules = state.revealed.answers, sight.view.rules
    assert isinstance(rules, Rules)
    pick, names, columns = as_played(rules).picks[state.revealed.pick], state.scene.names, {}
    if len(pick.fields) == 1 and not outcome.changes:
        return None
    for seat, given in answers.items():
        columns[seat] = [names[seat], *picks.phrases(pick, given, names)]
    for change in outcome.changes:
        if change.seat not in columns:
            return None
        by = f"{change.after - change.before:+}"
        name = sight.say(state.scene.dials.at(change.path).name)
        columns[change.seat].append(joined(" ", [shortened(name, CELL - SMALL.width(by) - 4), by]))
    best = list(columns).index(outcome.best) if outcome.best and len(columns) > 1 else None
    said = sight.view.reader.read([tuple(column) for column in columns.values()])
    return Plans(_title(sight, state, outcome), said, best)


def _time_is_up(sight: Sight) -> Page | None:
    timers = timing.timers(sight)
    if timers.countdown is None or not -2 * ROLL_SECONDS < timers.countdown <= 0:
        return None
    topic = Topic("time", round(timers.at + timers.countdown), ROLL_SECONDS)
    if timers.countdown_paused or not sight.memory.unread(topic):
        return None
    return replace(
        _shown("time is up", Banner(msg("Time is up"), inverted=True), topic), wakes=True
    )
