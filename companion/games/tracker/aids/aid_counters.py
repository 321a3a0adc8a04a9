"""What a player's aid says about a counter."""

from collections.abc import Iterator

from companion.games.tracker.aids.wording import Wording, all_of
from companion.games.tracker.rules import LARGEST, Counter, Mark, Rules, listed
from companion.text.messages import msg

HEADINGS = {
    "player": msg("Each player counts"),
    "rival": msg("Each player counts, for every rival"),
    "team": msg("Each team counts"),
    "piece": msg("Each piece counts"),
    "table": msg("The table counts"),
}


def told(rules: Rules, id_: str) -> Iterator[str]:
    """Yield the sentences about one counter. One that only counts up from 0 needs none."""
    counter = rules.counters[id_]
    say = Wording(rules, counter.each)
    if counter.for_:
        yield msg("Only for {sides}.", sides=all_of(map(say.side, listed(counter.for_))))
    if counter.value is not None:
        yield msg("The box works it out: {sum}.", sum=say.number(counter.value))
    elif counter.only:
        yield msg("Only one can have it at a time.")
    elif counter.flag:
        yield msg("It is on or off.")
    else:
        yield from _start_and_range(say, counter)
    yield from _links(say, counter)
    for mark in counter.marks:
        yield msg("It shows “{words}” when {so}.", words=mark.say, so=_holding(msg("it"), mark))
    if counter.real:
        yield msg("The box says when to move its real piece.")


def ways_out(rules: Rules) -> Iterator[str]:
    """Yield each thing that puts a player out."""
    for id_, counter in rules.counters.items():
        name = Wording(rules).counter(id_)
        if counter.each == "rival":
            name = msg("your {counter} from any one player", counter=name)
        elif counter.each == "team":
            name = msg("your team's {counter}", counter=name)
        else:
            name = msg("your {counter}", counter=name)
        yield from (_holding(name, mark) for mark in counter.marks if mark.out)


def _holding(name: str, mark: Mark) -> str:
    ((key, limit),) = mark.limits.items()
    if isinstance(limit, str):
        limit = msg("{share} of its start", share=limit)
    if key == "below":
        return msg("{left} is below {right}", left=name, right=limit)
    if key == "at_most":
        return msg("{counter} is {limit} or less", counter=name, limit=limit)
    return msg("{counter} is {limit} or more", counter=name, limit=limit)


def _start_and_range(say: Wording, counter: Counter) -> Iterator[str]:
    if counter.asks:
        yield msg("You say at set-up where it starts.")
    elif isinstance(counter.start, dict) and counter.start:
        starts = [
            msg("{start} for {side}", start=say.term(start), side=say.side(seat))
            for seat, start in counter.start.items()
        ]
        yield msg("It starts at {starts}, and at 0 for any other.", starts=all_of(starts))
    elif isinstance(counter.start, int | str):
        yield msg("It starts at {start}.", start=say.number(counter.start))
    if counter.min == -LARGEST:
        yield msg("It can go below 0.")
    elif counter.min:
        yield msg("It can go down to {least}.", least=say.number(counter.min))
    if counter.max == "start":
        yield msg("It never goes above its start.")
    elif counter.max is not None:
        yield msg("It can go up to {most}.", most=say.number(counter.max))


def _links(say: Wording, counter: Counter) -> Iterator[str]:
    if counter.carry:
        every, change = counter.carry.every, say.change(counter.carry.to, counter.carry.by)
        if every == "players":
            yield msg("Each time it reaches the number of players, {change}.", change=change)
        else:
            yield msg("Each time it reaches {n}, {change}.", n=every, change=change)
        yield msg("Only what is left over stays here.")
    if counter.also:
        changes = all_of(say.change(name, by) for name, by in counter.also.items())
        yield msg("For each point added here, {changes}.", changes=changes)
