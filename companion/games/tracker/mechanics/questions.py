"""What a tracker asks."""

from collections.abc import Sequence

from companion.engine.entries import Answer
from companion.engine.questions import TABLE, Numbers, Option, Question
from companion.games.tracker.mechanics import ending, picks, plans, rolls, rounds, setup
from companion.games.tracker.rules import Field, Step, ends_of, label_of
from companion.games.tracker.sheet import Cell
from companion.games.tracker.state import Ballot, Tracker
from companion.text.messages import joined, msg, plural


def questions(tracker: Tracker) -> tuple[Question, ...]:
    """Return the open questions, at most one for each seat."""
    ballot, step = tracker.ballot, tracker.step
    if tracker.winner or tracker.deals or tracker.stage == "roles":
        return ()
    if tracker.stage == "players":
        return (_players(tracker),)
    if tracker.stage == "starts":
        return tuple(_start(tracker, cell) for cell in setup.unanswered(tracker).values())
    if tracker.at_an_end and not (ballot and ballot.called):
        return (_winner(tracker),)
    if ballot:
        return tuple(_pick(tracker, ballot, seat) for seat in picks.awaited(tracker, ballot))
    if step and step.roll:
        return tuple(_roll(tracker, step.roll, seat) for seat in rolls.awaited(tracker))
    return (
        tuple(_next(tracker, step, seat) for seat in rounds.awaited(tracker, step)) if step else ()
    )


def _players(tracker: Tracker) -> Question:
    options = Numbers(tracker.rules.seat_counts)
    return Question(TABLE, "players", msg("How many players?"), options, rematch=True)


def _start(tracker: Tracker, cell: Cell) -> Question:
    label, options = cell.label, Numbers(cell.counter.starts)
    prompt, pieces = msg("{counter} at the start?", counter=label), _counted_with(tracker, cell)
    if len(pieces) == 1:
        prompt = msg("{counter}, besides your piece {piece}?", counter=label, piece=pieces[0])
    elif pieces:
        prompt = plural(
            "{counter}, besides your {n} piece?",
            "{counter}, besides your {n} pieces?",
            len(pieces),
            counter=label,
        )
    topic = msg("starting {counter}", counter=label)
    private = bool(cell.audience)
    return Question(cell.seat, "start", prompt, options, private=private, rematch=True, topic=topic)


def _counted_with(tracker: Tracker, cell: Cell) -> list[str]:
    """Return the seat's pieces if a sum adds them to this counter, which must leave them out."""
    for formula in tracker.sheet.worked_out.values():
        is_head_count = formula.names == {cell.id} and not formula.of_others
        if is_head_count and any(group == "piece" for group, _ in formula.gathered):
            pieces = tracker.sheet.cast.pieces.values()
            return [piece.name for piece in pieces if piece.seat == cell.seat]
    return []


def held_up(tracker: Tracker) -> dict[str, str]:
    """Return the prompt of each seat whose Next only waits for others to make a called pick."""
    ballot, step = tracker.ballot, tracker.step
    if not (ballot and ballot.called and step):
        return {}
    seats = [seat for seat in rounds.awaited(tracker, step) if seat not in ballot.offers]
    return {seat: _next(tracker, step, seat).prompt for seat in seats}


def _winner(tracker: Tracker) -> Question:
    prompt = msg("How did it end?") if tracker.rules.together else msg("Who won?")
    return Question(TABLE, "winner", prompt, ending.outcomes(tracker), ending.suggestion(tracker))


def _pick(tracker: Tracker, ballot: Ballot, seat: str) -> Question:
    """Return the question for the next field that this seat has to answer."""
    pick, label = tracker.rules.picks[ballot.pick], picks.label(tracker, ballot.pick)
    answered = len(ballot.answers.get(seat, ()))
    owner, place = divmod(answered, len(pick.fields))
    id_, field = list(pick.fields.items())[place]
    is_last = answered + 1 == len(ballot.offers[seat]) and picks.awaited(tracker, ballot) == (seat,)
    of_field = tracker.worded(label_of(id_))
    topic = of_field if len(pick.fields) > 1 else label
    if of_field.lower() in label.lower():  # both are the file's own words
        prompt = msg("{pick}?", pick=label)
    else:
        prompt = msg("{pick}: {field}?", pick=label, field=of_field)
    if pick.each == "piece":
        piece = plans.owner_of(tracker, ballot.pick, ballot.owners[seat][owner]).name
        prompt = msg("{piece}: {question}", piece=piece, question=prompt)
        topic = msg("{topic} for {piece}", topic=topic, piece=piece)
    return Question(
        seat,
        "pick",
        prompt,
        _options(tracker, field, ballot.offers[seat][answered]),
        private=True,
        reveals=is_last and not pick.is_kept,
        contingent=pick.is_kept or any(isinstance(end, str) for end in ends_of(field)),
        topic=topic,
        anonymous=pick.reveal == "totals",
        voters=picks.voters(tracker, ballot) if pick.reveal == "totals" else (),
        # So that an amend never carries an answer over to another pick, which might show it.
        stake=list(tracker.rules.picks).index(ballot.pick),
        veiled=picks.most_options(tracker, ballot.pick, id_, seat, ballot.offers[seat][answered]),
    )


def _options(tracker: Tracker, field: Field, offered: Sequence[Answer]) -> Sequence[Option]:
    if isinstance(offered, range):
        return Numbers(offered)
    if field == "players":
        return ending.seat_options(tracker)
    return tuple(Option(word, tracker.worded(str(word))) for word in offered)


def _roll(tracker: Tracker, sides: int, seat: str) -> Question:
    if tracker.tied:
        prompt = msg("A tie: roll a d{sides} again.", sides=sides)
    else:
        prompt = msg("Roll a d{sides} for the lead.", sides=sides)
    die = tracker.throws if tracker.rules.dice == "auto" else None
    return Question(seat, "roll", prompt, Numbers(range(1, sides + 1)), die=die)


def _next(tracker: Tracker, step: Step, seat: str) -> Question:
    phases = step.phases[tracker.done.count(seat) :]
    name = phases[0] if phases else step.name
    reminder = rounds.reminder(tracker)
    prompt = msg("{step}: {reminder}", step=name, reminder=reminder) if reminder else name
    showing = plans.on_show(tracker)
    if showing:
        prompt = joined(" ", filter(None, [plans.told(tracker, *showing), step.say]))
    ends_turn = step.turns and not phases[1:]
    option = Option("next", msg("End turn") if ends_turn else msg("Next"))
    topic = msg("turn") if ends_turn else name
    return Question(seat, "next", prompt, (option,), formality=True, topic=topic)
