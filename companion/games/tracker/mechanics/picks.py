"""Secret picks, from the first answer to the reveal."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from companion.engine.entries import Answer
from companion.engine.game import Sealed, tell
from companion.errors import IllegalError
from companion.games.tracker.formulas import BEST
from companion.games.tracker.mechanics import counters, decks
from companion.games.tracker.rules import (
    MOST_NUMBERS,
    FromHand,
    Pick,
    is_range,
    label_of,
    values_of,
    worded_like,
)
from companion.games.tracker.sheet import Cell
from companion.games.tracker.state import Answers, Ballot, Change, Outcome, Totals, Tracker
from companion.games.tracker.sums.reckoning import Owner, Reckoning
from companion.text.messages import joined, msg, plural

FEWEST_LEFT_TO_VOTE = 3  # with two, each would know the other's vote

# A counter by itself, or the lesser of one and a number. Any other sum may come to anything.
_PLAIN_LIMIT = re.compile(r"\w+|min\((?P<before>\d+),\w+\)|min\(\w+,(?P<after>\d+)\)")

Given = dict[str, dict[str, Answer]]  # by seat and field


def begin(tracker: Tracker, pick: str, seats: Collection[str], called: bool = False) -> Tracker:
    """Open a pick for those of the seats that it is for. Their ranges stand from now on."""
    number = tracker.ballots + 1
    able, now = answering_for(tracker, pick), tracker.reckoning()
    owners, offers = {}, {}
    for seat, own in able.items():
        if seat in seats:
            owners[seat] = tuple(owner.id for owner in own)
            offers[seat] = tuple(each for one in own for each in _offers(tracker, pick, one, now))
    ballot = Ballot(number, pick, tuple(owners), called, offers, owners)
    return replace(tracker, ballot=ballot, ballots=number)


def answering_for(tracker: Tracker, pick: str) -> dict[str, list[Owner]]:
    """Return the seats that could make a pick now, each with itself or its pieces that need one."""
    sheet, deck, now = tracker.sheet, tracker.rules.deck_of(pick), tracker.reckoning()
    able: dict[str, list[Owner]] = {seat: [] for seat in seats_of(tracker, pick)}
    when = sheet.formulas.get(("picks", pick, "when"))
    is_for_pieces = tracker.rules.picks[pick].each == "piece"
    for owner in (sheet.cast.pieces if is_for_pieces else sheet.cast.players).values():
        has_a_card = not deck or decks.hand(tracker, deck, owner.seat)
        if owner.seat in able and has_a_card and (not when or when.of(now, owner)):
            able[owner.seat].append(owner)
    return {seat: own for seat, own in able.items() if own}


def _offers(
    tracker: Tracker, pick: str, owner: Owner, now: Reckoning
) -> Iterator[Sequence[Answer]]:
    for id_, field in tracker.rules.picks[pick].fields.items():
        if isinstance(field, FromHand):
            held = decks.hand(tracker, tracker.rules.deck_of(pick) or "", owner.seat)
            yield tuple(dict.fromkeys(held))
        elif is_range(field):
            ends = (tracker.sheet.formulas["picks", pick, "fields", id_, end] for end in (0, 1))
            low, high = (end.of(now, owner) for end in ends)
            yield range(low, max(low, high) + 1)[:MOST_NUMBERS]
        else:
            yield tracker.seats if field == "players" else field


def most_options(
    tracker: Tracker, pick: str, field: str, seat: str, offered: Sequence[Answer]
) -> int:
    """Return how many options a field may have for all that others know, or 0 if they know them."""
    sheet, deck = tracker.sheet, tracker.rules.deck_of(pick)
    if deck and isinstance(tracker.rules.picks[pick].fields[field], FromHand):
        return decks.most_kinds(tracker, deck, seat)
    end = sheet.formulas.get(("picks", pick, "fields", field, 1))
    if not (end and sheet.is_secret(end) and isinstance(offered, range)):
        return 0
    limit = _PLAIN_LIMIT.fullmatch(end.text.replace(" ", ""))
    if not limit:
        return MOST_NUMBERS
    figure = limit["before"] or limit["after"]
    highest = int(figure) if figure else tracker.rules.ranges()[next(iter(end.names))][-1]
    return max(1, min(MOST_NUMBERS, highest - offered.start + 1))


def label(tracker: Tracker, pick: str) -> str:
    return label_of(pick, tracker.rules.picks[pick].label)


def seats_of(tracker: Tracker, pick: str) -> tuple[str, ...]:
    """Return the seats that a pick is for."""
    return tracker.rules.seats_for(tracker.rules.picks[pick].for_, len(tracker.seats))


def being_asked(tracker: Tracker) -> Ballot | None:
    """Return the open pick, unless it stands still with the round."""
    ballot = tracker.ballot
    is_asked = ballot and not tracker.winner and (ballot.called or not tracker.at_an_end)
    return ballot if is_asked else None


def voters(tracker: Tracker, ballot: Ballot) -> tuple[str, ...]:
    """Return the seats whose answers count."""
    return tuple(seat for seat in ballot.seats if ballot.called or seat not in tracker.out)


def awaited(tracker: Tracker, ballot: Ballot) -> tuple[str, ...]:
    """Return the voters who have a field left to answer."""
    given, offers, seats = ballot.answers, ballot.offers, voters(tracker, ballot)
    return tuple(seat for seat in seats if len(given.get(seat, ())) < len(offers[seat]))


def answer(tracker: Tracker, seat: str, given: Answer) -> Tracker:
    ballot = tracker.ballot
    assert ballot
    answers = ballot.answers | {seat: (*ballot.answers.get(seat, ()), given)}
    return replace(tracker, ballot=replace(ballot, answers=answers))


def sealed(tracker: Tracker) -> tuple[Sealed, ...]:
    """Return every answer that is still secret."""
    ballot = tracker.ballot
    return *tracker.uncounted, *(_given(tracker, ballot) if ballot else ())


def _given(tracker: Tracker, ballot: Ballot) -> Iterator[Sealed]:
    for seat, given in ballot.answers.items():
        for at in range(len(given)):
            yield Sealed(seat, topic(tracker, ballot, seat, at))


def topic(tracker: Tracker, ballot: Ballot, seat: str, at: int) -> str:
    """Return the topic under which a seat's answer, by its place among its own, is sealed."""
    pick = tracker.rules.picks[ballot.pick]
    if not pick.is_kept:
        return "pick"
    return plan_topic(ballot.number, ballot.owners[seat][at // len(pick.fields)])


def plan_topic(number: int, owner: str) -> str:
    """Return a topic of its own for each plan, since each is shown by itself."""
    return f"plan.{number}.{owner}"


def voided(tracker: Tracker, ballot: Ballot, seats: Collection[str]) -> Tracker:
    """Note that those seats' answers will never count, and so stay secret."""
    void = []
    for secret in _given(tracker, ballot):
        if secret.seat in seats:
            void.append(replace(secret, locked=True, void_since=(ballot.number,)))
    return replace(tracker, uncounted=(*tracker.uncounted, *void))


def require_open(tracker: Tracker) -> Ballot:
    """Return the pick that is being asked, or refuse."""
    ballot = being_asked(tracker)
    if not ballot:
        raise IllegalError(msg("No pick is being asked; look again."))
    return ballot


def can_spare(tracker: Tracker, ballot: Ballot) -> bool:
    """Say whether enough would be left to go on without one of the voters."""
    is_vote = tracker.rules.picks[ballot.pick].reveal == "totals"
    return len(voters(tracker, ballot)) > (FEWEST_LEFT_TO_VOTE if is_vote else 1)


def go_on_without(tracker: Tracker, seat: str, actor: str) -> Tracker:
    """Stop waiting for a seat, and drop its answers so far."""
    ballot, who = require_open(tracker), tracker.name(seat)
    pick = label(tracker, ballot.pick)
    if seat not in awaited(tracker, ballot):
        raise IllegalError(msg("{pick} is not waiting for {who}; look again.", pick=pick, who=who))
    if not can_spare(tracker, ballot):
        raise IllegalError(
            msg("Too few would be left without {who}; call {pick} off.", pick=pick, who=who)
        )
    seats = tuple(each for each in ballot.seats if each != seat)
    answers = {each: given for each, given in ballot.answers.items() if each != seat}
    tracker = voided(tracker, ballot, [seat])
    line = msg("{actor}: {pick} goes on without {who}.", actor=actor, pick=pick, who=who)
    return tell(replace(tracker, ballot=replace(ballot, seats=seats, answers=answers)), line)


def drop(tracker: Tracker, ballot: Ballot) -> Tracker:
    """Close a pick with no reveal."""
    return replace(voided(tracker, ballot, ballot.answers), ballot=None)


def reveal(tracker: Tracker, ballot: Ballot, order: tuple[str, ...] = ()) -> Tracker:
    """Close a pick, tell its answers in that order or else round the table, and make its adds."""
    pick, title = tracker.rules.picks[ballot.pick], label(tracker, ballot.pick)
    answers = {
        seat: dict(zip(pick.fields, ballot.answers[seat], strict=True))
        for seat in voters(tracker, ballot)
    }
    revealed: Answers | Totals
    sums = _Sums(tracker, ballot.pick)
    if pick.reveal == "totals":
        revealed = Totals(ballot.pick, _totals(pick, answers))
        names = tracker.sheet.names if "players" in pick.fields.values() else {}
        totals = []
        for option, votes in revealed.totals.items():
            words = worded_like(pick.label, option) if option[-1].isalpha() else option
            totals.append((names.get(option, words), votes))
        outcome = Outcome(title, _counts(totals))
        sums.add_for(tracker.sheet.cast.table, revealed.totals)
    else:
        ranks, best = sums.rank_and_add(answers)
        revealed = Answers(ballot.pick, answers, ranks or None)
        tracker = voided(tracker, ballot, ballot.answers.keys() - answers.keys())
        tracker = _with_cards_played(tracker, ballot.pick, answers)
        told = tuple(sorted(answers, key=(order or tracker.seats).index))
        names = tracker.sheet.names
        rows = [(names[seat], joined(", ", phrases(pick, answers[seat], names))) for seat in told]
        outcome = Outcome(title, tuple(rows), told, ranks=ranks, best=best)
    lines = [msg("{pick} revealed. {answers}.", pick=title, answers=joined(". ", outcome.lines))]
    if len(outcome.ranks) > 1:
        lines.append(_ranking(tracker, outcome))
    after = counters.apply(tell(tracker, *lines), title, (), lambda _: sums.amounts)
    outcome = replace(outcome, changes=tuple(_changes(tracker, after)), workings=(*sums.workings,))
    after = replace(after, ballot=None, revealed=revealed)
    return replace(after, results=after.results + 1, outcome=outcome, just_revealed=outcome)


def _with_cards_played(tracker: Tracker, pick: str, answers: Given) -> Tracker:
    deck = tracker.rules.deck_of(pick)
    for id_, field in tracker.rules.picks[pick].fields.items():
        if deck and isinstance(field, FromHand):
            for seat, given in answers.items():
                tracker = decks.play(tracker, deck, seat, str(given[id_]))
    return tracker


class _Sums:
    """A reveal's ranks and amounts, all worked out before anything is added."""

    def __init__(self, tracker: Tracker, pick: str) -> None:
        self._sheet, self._now = tracker.sheet, tracker.reckoning()
        self._pick, self._names = pick, tracker.rules.picks[pick].add
        self.amounts: list[tuple[Cell, int]] = []
        self.workings: list[str] = []

    def rank_and_add(self, answers: Given) -> tuple[dict[str, int], str | None]:
        """Work out every player's sums. Return the ranks, and whose is above all the others."""
        players, rank = (
            self._sheet.cast.players,
            self._sheet.formulas.get(("picks", self._pick, "rank")),
        )
        ranks, numbers = {}, {}
        for seat, given in answers.items():
            numbers[seat] = {id_: each for id_, each in given.items() if isinstance(each, int)}
            if rank:
                self._now.given = numbers[seat]
                ranks[seat] = rank.of(self._now, players[seat])
                self._note(players[seat].name, rank.working(self._now, players[seat]))
        highest = [seat for seat in ranks if ranks[seat] == max(ranks.values())]
        best = highest[0] if len(highest) == 1 else None
        for seat in answers:
            self.add_for(players[seat], numbers[seat] | ({BEST: int(seat == best)} if rank else {}))
        return ranks, best

    def add_for(self, owner: Owner, given: dict[str, int]) -> None:
        self._now.given = given
        for name in self._names:
            cell = self._sheet.reached(owner, name)
            formula = self._sheet.formulas["picks", self._pick, "add", name]
            amount = formula.of(self._now, owner)
            if cell and amount:
                self.amounts.append((cell, amount))
                if not cell.audience:
                    self._note(cell.title, formula.working(self._now, owner))

    def _note(self, name: str, working: str) -> None:
        self.workings.append(msg("{name}: {words}", name=name, words=working))


def _ranking(tracker: Tracker, outcome: Outcome) -> str:
    top = max(outcome.ranks.values())
    if outcome.best:
        return msg("{who} is highest, with {rank}.", who=tracker.name(outcome.best), rank=top)
    return msg("A tie for highest, at {rank}.", rank=top)


def _changes(before: Tracker, after: Tracker) -> Iterator[Change]:
    for path in before.sheet.correctable if after.values is not before.values else ():
        was, value = before.values[path], after.values[path]
        if was != value and not before.sheet.cells[path].audience:
            cell = before.sheet.cells[path]
            yield Change(path, cell.seat, cell.title, was, value)


def _totals(pick: Pick, answers: dict[str, dict[str, Answer]]) -> dict[str, int]:
    """Count the votes in the options' order, since the answers' order tells whose they were."""
    ((id_, field),) = pick.fields.items()
    votes = Counter(each[id_] for each in answers.values())
    return {str(option): votes[option] for option in values_of(field) if option in votes}


def _counts(totals: list[tuple[str, int]]) -> tuple[tuple[str, str], ...]:
    """Return a row for each option. Beside a number, a bare count could pass for the option."""
    if any(option[-1].isdigit() for option, _ in totals):
        return tuple((option, vote_count(votes)) for option, votes in totals)
    return tuple((option, str(votes)) for option, votes in totals)


def vote_count(votes: int) -> str:
    return plural("{n} vote", "{n} votes", votes)


def phrases(pick: Pick, answers: dict[str, Answer], names: dict[str, str]) -> tuple[str, ...]:
    """Return one seat's answers in words. Only a number among other answers needs its field."""
    said = []
    for field, given in answers.items():
        if isinstance(given, str):
            said.append(
                names[given] if pick.fields[field] == "players" else worded_like(pick.label, given)
            )
        else:
            label = worded_like(pick.label, label_of(field))
            said.append(joined(" ", [label, given]) if len(answers) > 1 else str(given))
    return tuple(said)


def sorted_order(tracker: Tracker, ballot: Ballot, sort: str) -> tuple[str, ...]:
    """Return the seats sorted by the numbers that they picked, with all the others last."""
    fields = tracker.rules.picks[ballot.pick].fields.values()
    numeric = [at for at, field in enumerate(fields) if is_range(field)]
    counted = voters(tracker, ballot)
    standing = sorted(
        (seat for seat in tracker.order if seat in counted),
        key=lambda seat: [ballot.answers[seat][at] for at in numeric],
        reverse=sort == "high",  # which leaves ties in their order
    )
    return (*standing, *(seat for seat in tracker.order if seat not in counted))
