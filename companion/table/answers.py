"""Moving the game on: answers, corrections and Show all."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.engine import chance, events
from companion.engine.actors import Action
from companion.engine.entries import ALL, Answer, Answered, Corrected, Drawn, Shown, Unasked, Value
from companion.engine.events import Held, ReworkKind
from companion.engine.past import labels, swaps
from companion.engine.past.swaps import CarryOn
from companion.engine.play import Play
from companion.engine.questions import TABLE, Question
from companion.engine.records import read_entry
from companion.errors import ForbiddenError, IllegalError, StaleError
from companion.formats import parsing
from companion.table.draft import Command, Draft, require_unchanged, sentences
from companion.table.seats import tell_who_is_left_out
from companion.table.snapshot import Urgency
from companion.text import ids
from companion.text.messages import joined, msg, plural


def rework(
    draft: Draft,
    play: Play,
    held: Held,
    what: str,
    seat: str,
    kind: ReworkKind,
    said: str = "",
    owner: str = "",
) -> None:
    """Make that the game, and replay the held moves on it. One undo reverses it all.

    `owner` is the seat whose answer is changed, where the host does that for them.
    """
    result = CarryOn(play, held, draft.match).run()
    costs = [unfit(result.dropped)] if result.dropped else []
    for correction in result.overriding:
        costs.append(msg("A later correction ({value}) overrides the swap.", value=correction))
    if not held.has_new_secret:  # or a warning might tell what somebody has just sealed
        draft.costs += costs
    how = partial(events.Reworked, what=what, seat=seat, held=result.held, kind=kind)
    old = draft.play
    draft.move(result.play, how)
    if not result.held:
        text = sentences(said or msg("Play has caught up."), *costs)
        draft.tell_of_rewrite(text, Urgency.LASTING, old, owner or seat)
    elif said or costs:
        text = sentences(said, msg("Later play is kept. First, one more question."), *costs)
        draft.tell_of_rewrite(text, Urgency.PASSING, old, owner or seat)


def unfit(dropped: list[tuple[str, str]]) -> str:
    """Return the warning that later answers will be dropped, naming each player's first."""
    first: dict[str, str] = {}
    for who, noun in dropped:
        first.setdefault(who, msg("{who}'s {noun}", who=who, noun=noun))
    which = joined(", ", first.values())
    if len(dropped) > len(first):
        which = msg("{answers} and more", answers=which)
    return plural(
        "{n} later answer no longer fits: {which}.",
        "{n} later answers no longer fit: {which}.",
        len(dropped),
        which=which,
    )


def play_on(draft: Draft, action: Action) -> None:
    """Add an action to the game. If a swap is holding later moves back, try them again."""
    play = draft.play.after(action)
    held = draft.match.timeline.held
    if not held:
        draft.move(play)
        return tell_who_is_left_out(draft)
    move = play.moves[-1]
    if move.question:
        held = swaps.answered_afresh(held, draft.play, move.question)
    seat = move.question.seat if move.question else action.seat or TABLE
    latest = draft.match.timeline.rework
    kind: ReworkKind = "answer" if move.question and latest and latest.kind != "other" else "other"
    return rework(draft, play, held, labels.of_move(play, move).whole, seat, kind)


def refuse_if_taken(question: Question, answer: Answer) -> None:
    """Refuse an option that the seats share out, if another seat has just taken it."""
    for option in question.among:
        if option not in question.options and ids.find(str(answer), [str(option.value)]):
            raise StaleError(
                msg("{option} has just been taken; choose another.", option=option.label)
            )


class GiveAnswer(Command, frozen=True):
    """Answer an open question, which is named by its id."""

    question: str
    answer: Answer

    def carry_out(self, draft: Draft) -> None:
        if self.question not in draft.now.question_ids.values():
            raise StaleError(msg("That question is no longer open; look again."))
        mine = {asked.id: asked.question for asked in draft.view.questions}
        question = mine.get(self.question)
        if not question:
            raise ForbiddenError(msg("That question is for another seat; take the seat first."))
        refuse_if_taken(question, self.answer)
        draft.renew([question.seat])
        entry = Answered(question.seat, question.ask, self.answer)
        play_on(draft, Action(entry, draft.who, attempt=draft.match.attempt_at(draft.play.round)))


class Correct(Command, frozen=True):
    """Set one of the game's correctable values. A secret one is its owner's, and not the host's."""

    path: str
    value: Value

    def carry_out(self, draft: Draft) -> None:
        seat = self._owner(draft)
        if self.was is not None:
            field = draft.play.field(self.path)
            stale = msg(
                "{owner}, {value} has just changed; look again.",
                owner=field.owner,
                value=field.label,
            )
            require_unchanged(self.was, field.value, stale)
        play_on(draft, Action(Corrected(self.path, self.value), draft.who, seat))

    def _owner(self, draft: Draft) -> str:
        """Return the caller's seat that owns a secret value, or "" for the host's, or refuse."""
        play = draft.now.play
        secret = {field.path: field for field in play.secret_correctable} if play else {}
        field = secret.get(ids.find(self.path, secret) or "")
        if not field:
            draft.caller.require_host()
            return ""
        for seat in draft.view.own_seats:
            if seat in field.audience:
                return seat
        raise ForbiddenError(msg("That value is secret, so only its owner can correct it."))


def require_same_game(command: Command, draft: Draft) -> None:
    """Refuse a command whose `was` is the id of a game that has since left the table."""
    stale = msg("That was meant for the game before, so it did not count; look again.")
    require_unchanged(command.was, draft.match.id, stale)


class Enter(Command, frozen=True):
    """Make an entry that no question asks for: Show all, a draw, or one of the game's own."""

    entry: dict[str, Any]  # as a record writes it

    def carry_out(self, draft: Draft) -> None:
        require_same_game(self, draft)
        is_for_chance = ids.find("draw", self.entry) and not ids.find("card", self.entry)
        with parsing.at(msg("The request")):
            entry = read_entry(self.entry | ({"card": 0} if is_for_chance else {}), draft.play.game)
        if isinstance(entry, Shown):
            draft.caller.require_host()
            return play_on(draft, Action(entry, draft.who))
        for seat in (*draft.view.own_seats, *[TABLE] * draft.caller.is_host):
            if isinstance(entry, Drawn) and ids.find(entry.seat, (seat, TABLE)):
                drawn = _drawn(draft.play, entry, is_named=not is_for_chance)
                return play_on(draft, Action(drawn, draft.who, seat))
            if isinstance(entry, Unasked) and draft.play.game.may_enter(
                draft.play.state, entry, seat
            ):
                return play_on(draft, Action(entry, draft.who, seat))
        raise ForbiddenError(msg("That entry is not yours to make here; see the HTTP reference."))


class SayLooked(Command, frozen=True):
    """Say that a seat has seen what it was dealt. It is no entry, and the rules do not wait."""

    seat: str

    def carry_out(self, draft: Draft) -> None:
        if not draft.view.holds(self.seat):
            raise ForbiddenError(msg("Only a seat's holder can say that they have looked."))
        mark = draft.view.yet_to_look.get(self.seat)
        if mark:
            draft.now = replace(draft.now, looked=draft.now.looked | {self.seat: mark})


def _drawn(play: Play, asked: Drawn, is_named: bool) -> Drawn:
    """Return the draw that was asked for, with a card of chance's choosing if it has none."""
    draw = play.game.asked_draw(play.state, asked.draw, asked.seat)
    if is_named and not draw.may_be_named:
        raise IllegalError(msg("The companion chooses this card; leave 'card' out."))
    if is_named and asked.card in draw.gone:  # or it could pass for a card that is spelt alike
        raise IllegalError(msg("No {card} is left; name another.", card=ids.quote(asked.card)))
    return asked if is_named else chance.drawn(draw)


SHOW_ALL = Enter({"show": ALL})
