"""A tracker's public state, grouped as its pages show it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from companion.engine.questions import TABLE
from companion.games.tracker import log
from companion.games.tracker.mechanics import picks
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.routes.sides import Holding, Side
from companion.games.tracker.rules import Rules
from companion.games.tracker.scene import Button, Dial, Standing
from companion.games.tracker.sheet import TABLE_NAME
from companion.games.tracker.state import Outcome, Totals
from companion.table.view import View
from companion.text.messages import msg


class Camp(NamedTuple):
    """Sides that stand together: a team's players, or all who are in no team."""

    team: Side | None
    sides: list[Side]


class Cost(NamedTuple):
    """What a reveal did to one counter."""

    label: str
    before: int
    after: int


class Card(NamedTuple):
    """One player's answers in a reveal, or one option of a vote."""

    seat: str
    heading: str
    words: str
    rank: int | None = None
    is_best: bool = False
    costs: tuple[Cost, ...] = ()


class News(NamedTuple):
    """The latest reveal, or roll for the lead."""

    title: str
    cards: list[Card]
    is_tied: bool
    costs: tuple[Cost, ...]  # those that are on nobody's card
    has_workings: bool


class PadRow(NamedTuple):
    """One counter of a score pad, with a dial for each column that has one."""

    label: str
    dials: list[Dial | None]


class Board:
    """Everything that a tracker's templates show of one view."""

    def __init__(self, view: View) -> None:
        assert isinstance(view.state, PublicTracker) and isinstance(view.rules, Rules)
        self._state, self._rules, self._scene = view.state, view.rules, view.state.scene
        self._view, self._say = view, view.reader.say
        self.names, people = self._scene.names, view.company.people
        self._players = {s.id: people.get(s.id, "") for s in view.seats if s.name == s.side}

    @property
    def cut_short(self) -> str:
        """Return where bounds stopped the caller's latest add, or "" if none did."""
        stops = log.latest_add(self._view.lines, self._view.acting_seat or "").stops
        return self._say(msg("Cut short: {stops}.", stops=stops)) if stops else ""

    @cached_property
    def score_is_a_sum(self) -> bool:
        scored = self._rules.scored
        return bool(scored[1:] or (scored and not self._rules.counter_scored(scored[0])))

    @cached_property
    def _scored(self) -> list[str | None]:
        return [self._rules.counter_scored(each) for each in self._rules.scored]

    @cached_property
    def camps(self) -> list[Camp]:
        """Return the sides by team. Those of a decided game are in the order of their places."""
        standings = list(self._scene.standings)
        if self._state.winner:
            standings.sort(key=lambda each: each.place or 0)
        table = self._common(TABLE, self._say(TABLE_NAME), None, out=False)
        camps: dict[str | None, Camp] = {}
        if table.own.dials or table.own.buttons:
            camps[None] = Camp(None, [table])
        teams: dict[str | None, Side] = {}
        for team in self._scene.teams:
            teams[team.id] = self._common(f"team-{team.id}", team.name, team.id, team.out)
        for standing in standings:
            camp = camps.setdefault(standing.team, Camp(teams.get(standing.team), []))
            camp.sides.append(self._player(standing))
        return list(camps.values())

    @property
    def sides(self) -> list[Side]:
        """Return every owner of counters but the pieces, with each team before its players."""
        found = []
        for camp in self.camps:
            found += [camp.team, *camp.sides] if camp.team else camp.sides
        return found

    @property
    def near(self) -> list[Side]:
        """Return the caller's own sides, then their teams and the table; or all, with no seat."""
        own = [side for side in self.sides if side.id in self._view.own_seats]
        shared = {None, *(side.standing.team for side in own)}
        common = [side for side in self.sides if side.is_common and side.standing.team in shared]
        return [*own, *reversed(common)] if own else self.sides

    @property
    def has_a_leader(self) -> bool:
        """Say whether anyone goes first, as nobody does where all the steps are score pads."""
        return any(not step.enter for step in self._rules.steps)

    @property
    def places(self) -> dict[str, int]:
        """Return each seat's place in the order of play, where a pick has sorted that."""
        state = self._state
        if state.winner or self._scene.picking or not any(step.sort for step in self._rules.steps):
            return {}
        playing = (seat for seat in state.order if seat not in state.out)
        return {seat: place for place, seat in enumerate(playing, 1)}

    @property
    def pad(self) -> list[PadRow]:
        """Return the open score pad. A counter that several share is in the first one's column."""
        columns = [side.id for side in self.sides if side.id in self._scene.pad]
        rows: dict[str, PadRow] = {}
        for paths in sorted(self._scene.pad.values(), key=len, reverse=True):
            for dial in filter(None, map(self._scene.dials.find, paths)):
                rows.setdefault(_id_of(dial), PadRow(dial.name, [None] * len(columns)))
        placed = set()
        for column, seat in enumerate(columns):
            for dial in filter(None, map(self._scene.dials.find, self._scene.pad[seat])):
                if dial.path not in placed:
                    rows[_id_of(dial)].dials[column] = dial
                    placed.add(dial.path)
        return list(rows.values())

    @property
    def tended(self) -> list[str]:
        """Return the seats whose columns of the score pad fall to the caller."""
        return [seat for seat in self._scene.pad if self._view.tends(seat)]

    def fills_in(self, dial: Dial) -> bool:
        """Say whether that cell of the score pad falls to the caller."""
        return any(dial.path in self._scene.pad[seat] for seat in self.tended)

    def why(self, about: str) -> list[str]:
        """Return the workings of a counter's path, of a side's id, or of "reveal"."""
        scene = self._scene
        lines: list[str] = []
        if about == "reveal":
            for outcome in scene.outcomes:
                lines += outcome.workings
            return lines
        dials = [scene.dials.find(about)]
        if about in scene.score_workings.keys:
            lines.append(scene.score_workings.at(about))
        for side in self.sides:
            if side.id == about:
                dials += side.own.dials
        for dial in dials:
            if dial and dial.working:
                line = msg("{name}: {words}", name=dial.name, words=dial.working)
                lines.append(self._say(line))
        return lines

    @property
    def news(self) -> list[News]:
        """Return the latest results, but no old reveal that could pass for a new pick's answers."""
        if self._scene.picking and not self._follows_a_pick:
            return []
        outcomes = self._scene.outcomes
        return [self._told(each) for each in outcomes if not (each.rolled and self._is_settled)]

    @property
    def _follows_a_pick(self) -> bool:
        """Say whether the open step is a pick that began in the moment of the last reveal."""
        due = [step for step in self._rules.steps if self._state.round == 1 or not step.once]
        at = self._scene.at
        if at is None or not due[at].pick:
            return False
        earlier = reversed(due[at:] + due[:at])
        return bool(next(step for step in earlier if step.pick or step.asks_next).pick)

    def _told(self, outcome: Outcome) -> News:
        title, revealed = outcome.title, self._state.revealed
        if self._scene.picking and not outcome.rolled:
            title = self._say(msg("Just revealed: {pick}", pick=title))
        costs, cards = self._costs(outcome), []
        if isinstance(revealed, Totals) and not outcome.rolled:
            for (option, _), votes in zip(outcome.rows, revealed.totals.values(), strict=True):
                cards.append(Card("", self._say(picks.vote_count(votes)), option))
        else:
            is_contest = len(outcome.ranks) > 1
            for seat, (name, words) in zip(outcome.seats, outcome.rows, strict=True):
                rank, is_best = outcome.ranks.get(seat), is_contest and seat == outcome.best
                cards.append(Card(seat, name, words, rank, is_best, tuple(costs.get(seat, ()))))
        is_tied = len(outcome.ranks) > 1 and not outcome.best
        return News(title, cards, is_tied, tuple(costs.get("", ())), bool(outcome.workings))

    def _costs(self, outcome: Outcome) -> dict[str, list[Cost]]:
        """Return a reveal's changes by the seat whose card has them, and the rest under ""."""
        costs: dict[str, list[Cost]] = {}
        for change in outcome.changes:
            dial = self._scene.dials.find(change.path)
            if dial and not dial.piece and change.seat in outcome.seats:
                seat, label = change.seat, dial.label
            else:
                seat, label = "", change.title
            costs.setdefault(seat, []).append(Cost(label, change.before, change.after))
        return costs

    @property
    def _is_settled(self) -> bool:
        """Say whether the lead was rolled for once and for all, in an earlier round."""
        steps = self._rules.steps
        return self._state.round > 1 and all(step.once for step in steps if step.roll)

    @cached_property
    def _buttons(self) -> dict[tuple[str, str | None], list[Button]]:
        """Return the actions by their owner's seat and piece."""
        buttons: dict[tuple[str, str | None], list[Button]] = {}
        for button in self._scene.buttons:
            buttons.setdefault((button.seat, button.piece), []).append(button)
        return buttons

    def _common(self, id_: str, name: str, team: str | None, out: bool) -> Side:
        """Return the table, or a team. Its figure is its big counter, or else its first."""
        dials = _in_order(dial for dial in self._scene.dials.own(TABLE) if dial.team == team)
        own = Holding(name, dials, [] if team else self._buttons.get((TABLE, None), []))
        main = next(iter(own.figures), None)
        marks = tuple(dict.fromkeys(dial.mark for dial in dials if dial.mark))
        standing = Standing(TABLE, main.value if main else None, marks, out, team=team)
        return Side(id_, "", own, [], standing, standing.value, main.name if main else "", main)

    def _player(self, standing: Standing) -> Side:
        seat, scene = standing.seat, self._scene
        dials = _in_order(scene.dials.own(seat))
        own = Holding(self.names[seat], dials, self._buttons.get((seat, None), []))
        main = next((dial for dial in dials if dial.is_main), None)
        value, label = standing.value, scene.main
        is_scoring = self._state.winner or scene.pad or (TABLE, "winner") in self._view.waiting
        is_the_score = main and not self.score_is_a_sum and _id_of(main) in self._scored
        is_final = is_scoring and standing.score is not None and not is_the_score
        is_teams = any(dial.team and dial.show == "big" for dial in scene.dials.own(TABLE))
        if is_final or (is_teams and not main):  # a team's figure is shown once, above its players
            value, label, main = standing.score, self._say(msg("Score")), None
        player = self._players.get(seat, "")
        return Side(seat, player, own, self._pieces(seat), standing, value, label, main)

    def _pieces(self, seat: str) -> list[Holding]:
        """Return the seat's pieces, each with its counters in the order of the file."""
        pieces, ids = {}, list(self._rules.counters)
        for piece, group in groupby(self._scene.dials.of_seats(seat), lambda dial: dial.piece):
            if piece:
                dials = sorted(group, key=lambda dial: ids.index(_id_of(dial)))
                pieces[piece] = Holding(dials[0].owner, dials, [], piece)
        for (owner, piece), buttons in self._buttons.items():
            if piece and owner == seat:
                bare = Holding(buttons[0].owner_name, [], [], piece)
                pieces[piece] = pieces.get(piece, bare)._replace(buttons=buttons)
        return list(pieces.values())


def _in_order(dials: Iterable[Dial]) -> list[Dial]:
    """Return the dials with the main one first, and those for each rival last."""
    return sorted(dials, key=lambda dial: (bool(dial.rival), dial.show != "big", not dial.is_main))


def _id_of(dial: Dial) -> str:
    """Return the id of the counter, for a dial that is kept for no rival."""
    return dial.path.rpartition(".")[2]
