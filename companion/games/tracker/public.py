"""A tracked game as everyone may see it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from companion.engine.digests import picked
from companion.engine.entries import Answer
from companion.engine.game import Public
from companion.engine.questions import TABLE
from companion.games.tracker import roles
from companion.games.tracker.mechanics import actions, counters, decks, ending, picks, plans, rounds
from companion.games.tracker.mechanics.questions import held_up
from companion.games.tracker.rules import label_of
from companion.games.tracker.scene import (
    Button,
    Covered,
    Dial,
    Dials,
    Picking,
    Pile,
    PlanCard,
    Standing,
    Team,
    TrackerScene,
)
from companion.games.tracker.sheet import owners
from companion.games.tracker.state import Answers, Outcome, Totals, Tracker, TurnedUp
from companion.text.lazy import Lazy
from companion.text.messages import joined, msg


class PublicDeck(Struct, frozen=True):
    left: int
    discards: tuple[str, ...]


class PublicTracker(Public, frozen=True, kw_only=True):
    title: str
    round: int
    step: str | None
    phase: str | None
    order: tuple[str, ...]
    out: tuple[str, ...]
    table: dict[str, int]
    teams: dict[str, dict[str, int | None]]
    players: dict[str, dict[str, int | dict[str, int] | None]]
    pieces: dict[str, dict[str, int]]
    marks: dict[str, str]
    revealed: Answers | Totals | None
    scores: dict[str, int] | None
    ending: str | None
    winners: tuple[str, ...] | None
    scene: TrackerScene
    decks: dict[str, dict[str, PublicDeck]]
    hands: dict[str, dict[str, tuple[str | None, ...]]]
    drawn: TurnedUp | None
    roles: dict[str, str | None]
    kept: dict[str, dict[str, dict[str, Answer] | None]]


def public(tracker: Tracker) -> PublicTracker:
    scene = _scene(tracker)
    piles: dict[str, dict[str, PublicDeck]] = {}
    for pile in scene.piles:
        piles.setdefault(pile.deck, {})[pile.owner] = PublicDeck(pile.left, pile.discards)
    return PublicTracker(**_facts(tracker), decks=piles, scene=scene)


def _facts(tracker: Tracker) -> dict[str, Any]:
    """Return the public state without its scene."""
    return {
        "game": "tracker",
        "winner": tracker.winner,
        "title": tracker.rules.title,
        "round": tracker.round,
        "step": tracker.step.name if tracker.step else None,
        "phase": rounds.phase(tracker),
        "order": tracker.order,
        "out": tracker.out,
        "table": _values(tracker, "table").get(TABLE, {}),
        "teams": _values(tracker, "team"),
        "players": _values(tracker, "player"),
        "pieces": _values(tracker, "piece"),
        "marks": _marks(tracker),
        "revealed": tracker.revealed,
        "scores": tracker.scores if tracker.scores == tracker.open_scores else None,
        "ending": tracker.ending.say if tracker.ending else None,
        "winners": None if ending.winners_are_secret(tracker) else ending.winners(tracker),
        "hands": _hands(tracker),
        "drawn": tracker.drawn,
        "roles": tracker.roles if tracker.all_shown else dict.fromkeys(tracker.roles),
        "kept": {pick: _kept(tracker, pick) for pick in tracker.kept},
    }


def _marks(tracker: Tracker) -> dict[str, str]:
    return {path: mark for path, mark in tracker.marks.items() if not tracker.is_hidden(path)}


def _hands(tracker: Tracker) -> dict[str, dict[str, tuple[str | None, ...]]]:
    hands: dict[str, dict[str, tuple[str | None, ...]]] = {}
    for id_, deck in tracker.rules.decks.items():
        for seat in tracker.seats if deck.hand and tracker.round else ():
            cards = decks.hand(tracker, id_, seat)
            backs = (None,) * len(cards)
            hands.setdefault(id_, {})[seat] = backs if decks.is_secret(tracker, id_) else cards
    return hands


def _kept(tracker: Tracker, pick: str) -> dict[str, dict[str, Answer] | None]:
    made = tracker.kept[pick].items()
    return {id_: plan.answers if plan.shown or tracker.all_shown else None for id_, plan in made}


def checked_facts(tracker: Tracker) -> dict[str, Any]:
    """Return the facts whose digest is in people's databases. Never add to them."""
    revealed = tracker.revealed
    return {
        "winner": tracker.winner,
        "round": tracker.round,
        "step": tracker.step.name if tracker.step else None,
        "order": tracker.order,
        "out": tracker.out,
        "values": tracker.values,
        "revealed": revealed and picked(revealed, ("pick", "answers", "totals")),
    }


def _values(tracker: Tracker, kind: str) -> dict[str, dict[str, Any]]:
    """Return the values of one kind of owner, nested as their paths are. Set-up has none."""
    sheet, values, tree = tracker.sheet, tracker.values, {}
    for owner in owners(sheet.cast, kind) if tracker.round else ():
        own: dict[str, Any] = {}
        for path in sheet.paths.get((kind, owner), ()):
            cell = sheet.cells[path]
            if cell.rival:
                own.setdefault(cell.id, {})[cell.rival] = values[path]
            else:
                own[cell.id] = None if tracker.is_hidden(path) else values[path]
        tree[owner] = own
    return tree


def _scene(tracker: Tracker) -> TrackerScene:
    rules, sheet, step = tracker.rules, tracker.sheet, tracker.step
    due = [at for at, each in enumerate(rules.steps) if tracker.round <= 1 or not each.once]
    main, places, turn = _main_counter(tracker), ending.places(tracker), rounds.turn(tracker)
    in_play = tracker.round and not tracker.winner
    hidden = [sheet.cells[path] for path in sheet.secret if tracker.is_hidden(path)]
    showing = plans.on_show(tracker)
    sequence = [(showing[0], id_) for id_ in tracker.sequence] if showing else []
    return TrackerScene(
        names=sheet.names,
        verdict=ending.verdict(tracker),
        result=tracker.results,
        why=dict.fromkeys((TABLE, *tracker.seats), _why(tracker)),
        rounds=rules.rounds,
        steps=tuple(rules.steps[at].name for at in due),
        at=due.index(tracker.at) if step else None,
        say=rounds.reminder(tracker) if step else ending.tie_rule(tracker),
        held_up=held_up(tracker),
        turn=turn,
        phases=step.phases if step else (),
        phase=tracker.done.count(turn) if step and step.phases and turn else None,
        pad=_pad(tracker),
        clock=rules.clock,
        dials=Dials(
            sheet,
            list(sheet.cells) if tracker.round else (),
            partial(dial, tracker, main),
            {cell.path for cell in hidden},
        ),
        buttons=Lazy(sheet.public_buttons if in_play else (), partial(button, tracker)),
        teams=tuple(_team(tracker, team) for team in sheet.teams),
        main=_main_label(tracker, main),
        standings=tuple(_standing(tracker, seat, main, places.get(seat)) for seat in tracker.seats),
        lowest=rules.lowest,
        score_workings=Lazy(list(tracker.open_scores), partial(_score_working, tracker)),
        picks={pick: picks.label(tracker, pick) for pick in rules.picks},
        pick_seats={pick: _callable_for(tracker, pick) for pick in rules.picks},
        picking=tracker.ballot.pick if tracker.ballot else None,
        ballot=_picking(tracker),
        outcome=tracker.outcome,
        overtaken=_overtaken(tracker),
        verdicts=ending.outcomes(tracker) if in_play else (),
        covered=tuple(Covered(each.path, each.label, each.title, each.audience) for each in hidden),
        piles=tuple(_piles(tracker)),
        drawn=tracker.drawn,
        played=tracker.played,
        roles={
            tracker.worded(label_of(id_)): number
            for id_, number in roles.in_the_game(tracker).items()
        },
        plans=_cards(tracker, [(pick, id_) for pick, made in tracker.kept.items() for id_ in made]),
        turned=_cards(tracker, tracker.turned),
        sequence=_cards(tracker, sequence),
        showing=len(tracker.done) if showing else None,
        turns_up=tracker.turns_up,
    )


def _callable_for(tracker: Tracker, pick: str) -> tuple[str, ...]:
    if plans.shown_in(tracker, tracker.step) == pick:
        return ()
    return tuple(picks.answering_for(tracker, pick))


def _piles(tracker: Tracker) -> Iterator[Pile]:
    for id_, deck in tracker.rules.decks.items() if tracker.round else ():
        is_still = decks.is_in_a_pick(tracker, id_)
        for owner in decks.piles(tracker, id_):
            left = decks.left(tracker, id_, owner)
            drawable = left or decks.drawable(tracker, id_, owner)
            holders = [seat for seat in tracker.seats if deck.hand and owner in (seat, TABLE)]
            yield Pile(
                deck=id_,
                owner=owner,
                label=decks.label(tracker, id_),
                hand=deck.hand,
                is_die=deck.replace,
                left=sum(left.values()),
                cards=None if decks.is_secret(tracker, id_) else left,
                discards=decks.discards(tracker, id_, owner),
                held={seat: len(decks.hand(tracker, id_, seat)) for seat in holders},
                stands_still=is_still,
                may_draw=bool(drawable) and not (is_still or tracker.winner),
                drawers=tuple(seat for seat in holders if decks.is_offered(tracker, id_, seat)),
                nameable=() if deck.hand else tuple(drawable),
            )


def _cards(tracker: Tracker, keys: Iterable[tuple[str, str]]) -> tuple[PlanCard, ...]:
    cards = []
    for pick, id_ in keys:
        is_open = tracker.all_shown or tracker.kept[pick][id_].shown
        words = plans.words(tracker, pick, id_) if is_open else ""
        cards.append(plan_card(tracker, pick, id_, words))
    return tuple(cards)


def plan_card(tracker: Tracker, pick: str, id_: str, words: str) -> PlanCard:
    plan, name = tracker.kept[pick][id_], plans.owner_of(tracker, pick, id_).name
    return PlanCard(pick, id_, plan.seat, picks.label(tracker, pick), name, plan.shown, words)


def dial(tracker: Tracker, main: str | None, path: str) -> Dial:
    cell = tracker.sheet.cells[path]
    low, high = counters.bounds(tracker, cell)
    formula = tracker.sheet.worked_out.get(cell.id)
    return Dial(
        path=path,
        seat=cell.seat,
        team=cell.team,
        piece=cell.piece,
        rival=cell.rival,
        owner=cell.owner.name,
        name=cell.name,
        label=cell.title if cell.team else cell.label,
        is_main=cell.id == main and not cell.team,
        value=tracker.values[path],
        start=tracker.starts[path],
        low=low,
        high=high,
        jump=1 if cell.counter.flag else cell.counter.jump,
        mark=tracker.marks.get(path),
        wraps=bool(cell.counter.carry),
        flag=cell.counter.flag,
        show=cell.counter.show,
        track=range(cell.counter.min or 0, high + 1) if cell.counter.show == "track" else range(0),
        working=formula.working(tracker.reckoning(), cell.owner) if formula else "",
    )


def button(tracker: Tracker, key: tuple[str, str]) -> Button:
    action, owner = key[0], actions.owner_of(tracker, *key)
    why_not = actions.why_not(tracker, action, owner)
    return Button(
        action=action,
        owner=owner.id,
        seat=owner.seat,
        piece=owner.id if tracker.rules.actions[action].each == "piece" else None,
        label=actions.label(tracker, action),
        owner_name=owner.name,
        why_not=why_not,
        effect="" if why_not else actions.effect(tracker, action, owner),
    )


def _team(tracker: Tracker, team: str) -> Team:
    name = tracker.sheet.cast.teams[team].name
    return Team(team, name, tracker.sheet.teams[team], team not in tracker.sides_in)


def _pad(tracker: Tracker) -> dict[str, tuple[str, ...]]:
    pad = {}
    for seat in tracker.taking_part if tracker.step and tracker.step.enter else ():
        pad[seat] = tuple(path for path in pad_of(tracker, seat) if not tracker.is_hidden(path))
    return pad


def pad_of(tracker: Tracker, seat: str) -> list[str]:
    """Return the paths that a seat fills in, if the open step is a score pad for it."""
    sheet, step = tracker.sheet, tracker.step
    names = step.enter if step and step.enter and seat in tracker.taking_part else ()
    cells = (sheet.reached(sheet.cast.players[seat], name) for name in names)
    return [cell.path for cell in cells if cell]


def _picking(tracker: Tracker) -> Picking | None:
    ballot = picks.being_asked(tracker)
    if not ballot:
        return None
    awaited = picks.awaited(tracker, ballot)
    spared = awaited if picks.can_spare(tracker, ballot) else ()
    return Picking(picks.voters(tracker, ballot), awaited, spared)


def _overtaken(tracker: Tracker) -> Outcome | None:
    """Return the reveal that the companion's own roll followed at once, if there is one."""
    rolled = tracker.outcome and tracker.outcome.rolled and tracker.rules.dice == "auto"
    return tracker.just_revealed if rolled else None


def _score_working(tracker: Tracker, seat: str) -> str:
    sheet, now = tracker.sheet, tracker.reckoning()
    items = [sheet.formulas["score", at] for at in range(len(tracker.rules.scored))]
    working = joined("; ", [item.working(now, sheet.cast.players[seat]) for item in items])
    who, score = tracker.name(seat), tracker.scores[seat]
    return msg("{who} scores {score}: {working}.", who=who, score=score, working=working)


def _why(tracker: Tracker) -> Lazy[str]:
    """Return the lines to look up: the ending, the step, the latest results, marks and sums."""
    sheet, step = tracker.sheet, tracker.step
    lines = [tracker.ending.say] if tracker.ending else []
    if step and not tracker.winner:
        lines.append(joined(" ", filter(None, [msg("{title}.", title=step.name), step.say])))
    for outcome in filter(None, (_overtaken(tracker), tracker.outcome)):
        lines += [msg("{title}.", title=outcome.title), *outcome.lines, *outcome.workings]
    later: list[Callable[[], str]] = []
    for path in sheet.cells if tracker.marks else ():
        if path in tracker.marks and not tracker.is_hidden(path):
            later.append(partial(counters.mark_line, sheet.cells[path], tracker.marks[path]))
    if not _scored_counter(tracker):
        later += [partial(_score_working, tracker, seat) for seat in tracker.open_scores]
    for id_ in sheet.worked_out if tracker.round else ():
        counter = tracker.rules.counters[id_]
        is_hidden = counter.secret and not tracker.all_shown
        if counter.each != "piece" and not is_hidden:  # a piece's dials have their own
            later += [partial(_value_working, tracker, cell.path) for cell in sheet.copies[id_]]
    return Lazy(
        range(len(lines) + len(later)),
        lambda at: lines[at] if at < len(lines) else later[at - len(lines)](),
    )


def _value_working(tracker: Tracker, path: str) -> str:
    cell = tracker.sheet.cells[path]
    working = tracker.sheet.worked_out[cell.id].working(tracker.reckoning(), cell.owner)
    return msg("{counter}: {working}.", counter=cell.title, working=working)


def _scored_counter(tracker: Tracker) -> str | None:
    """Return the counter that is the whole score, if one is."""
    scored = tracker.rules.scored
    return tracker.rules.counter_scored(scored[0]) if len(scored) == 1 else None


def _main_counter(tracker: Tracker) -> str | None:
    """Return the counter on the scoreboard: the big one, the score, or else a player's first."""
    shown = []
    for id_, counter in tracker.rules.counters.items():
        if counter.secret and not tracker.all_shown:
            continue
        if counter.show == "big" and counter.each in ("player", "team"):
            return id_
        if counter.each == "player" and not counter.flag and counter.show != "hidden":
            shown.append(id_)
    return _scored_counter(tracker) if _shows_a_score(tracker) else next(iter(shown), None)


def _shows_a_score(tracker: Tracker) -> bool:
    return bool(tracker.rules.scored) and (tracker.all_shown or not tracker.sheet.has_secret_score)


def _main_label(tracker: Tracker, main: str | None) -> str:
    if main:
        return label_of(main, tracker.rules.counters[main].label)
    if not _shows_a_score(tracker):
        return ""
    return msg("Total") if len(tracker.rules.scored) > 1 else msg("Score")


def _standing(tracker: Tracker, seat: str, main: str | None, place: int | None) -> Standing:
    sheet, player = tracker.sheet, tracker.sheet.cast.players[seat]
    marks, flags = [], []
    for owner in (("team", player.team or ""), ("player", seat)) if tracker.round else ():
        for path in sheet.paths.get(owner, ()):
            cell = sheet.cells[path]
            if tracker.is_hidden(path):
                continue
            if path in tracker.marks:
                marks.append(tracker.marks[path])
            if cell.counter.flag and tracker.values[path] and cell.counter.show != "hidden":
                flags.append(cell.label)
    score = tracker.open_scores.get(seat)
    return Standing(
        seat=seat,
        value=tracker.values.get(player.paths.get(main or "", ""), score),
        marks=tuple(dict.fromkeys(marks)),
        out=seat in tracker.out,
        initiative=tracker.initiatives.get(seat),
        team=player.team,
        flags=tuple(flags),
        score=score,
        place=place,
    )
