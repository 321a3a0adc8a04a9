"""What a file comes to for one number of players: its owners, and a cell for each counter."""

from collections.abc import Iterable, Iterator
from string import digits

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.questions import TABLE
from companion.games.tracker import formulas
from companion.games.tracker.formulas import Formulas
from companion.games.tracker.rules import SEATS, Counter, Rules, label_of, worded_like
from companion.games.tracker.sums.reckoning import Cast, Formula, Owner, Reckoning
from companion.text.ids import known
from companion.text.messages import msg, seat_name

TABLE_NAME = msg("Table")


class Cell(Struct, frozen=True):
    """One owner's copy of a counter, with its words, which are the same for the whole match."""

    path: str
    id: str
    counter: Counter
    owner: Owner
    rival: str | None
    start: int  # 0 where it is asked for
    widest: range
    name: str  # "Damage"
    label: str  # "Damage from Player 2"
    title: str  # "Player 1's Damage from Player 2"
    ends_in_number: bool  # its label does
    audience: tuple[str, ...] = ()  # the only seats that see it, if it is secret

    @property
    def seat(self) -> str:
        """Return whose it is, or whose piece's. A team's is the table's."""
        return self.owner.seat

    @property
    def piece(self) -> str | None:
        return self.owner.id if self.counter.each == "piece" else None

    @property
    def team(self) -> str | None:
        return self.owner.id if self.counter.each == "team" else None

    def title_for(self, seat: str) -> str:
        """Return its title in a line about that seat, which need not be named twice."""
        return self.label if seat == self.seat and not (self.piece or self.team) else self.title


class Sheet(Struct, frozen=True):
    """The seats, teams, pieces, cells and sums of one game."""

    names: dict[str, str]  # by seat, in order round the table
    teams: dict[str, tuple[str, ...]]  # the seats of each that is in this game
    sides: dict[str, str]  # each seat's team, or else the seat itself
    cast: Cast
    cells: dict[str, Cell]  # by path
    copies: dict[str, list[Cell]]  # by the counter's id
    paths: dict[tuple[str, str], list[str]]  # by kind of owner and its id, each one's own
    ids: dict[str, str]  # the counter that each of the file's spellings names
    formulas: Formulas
    worked_out: dict[str, Formula]  # each counter's `value`, after those that it names
    step_seats: tuple[tuple[str, ...], ...]  # whom each step is for
    buttons: tuple[tuple[str, str], ...]  # each action, with each owner that has it
    correctable: tuple[str, ...]  # the cells that are no sums
    asked: tuple[str, ...]  # the cells whose starts are asked for
    real: tuple[str, ...]  # the cells that stand for real pieces
    secret: tuple[str, ...]  # the cells that only their owners see
    secret_ids: frozenset[str]  # the secret counters, even those that nobody in this game has
    secret_buttons: tuple[tuple[str, str], ...]  # the buttons that are their owners' alone
    public_buttons: tuple[tuple[str, str], ...]

    def is_secret(self, formula: Formula | None) -> bool:
        """Say whether a sum names a secret counter."""
        return bool(formula and formula.names & self.secret_ids)

    @property
    def has_secret_score(self) -> bool:
        sums = self.formulas.items() if self.secret_ids else ()
        return any(place[0] == "score" and self.is_secret(formula) for place, formula in sums)

    def of(self, name: str) -> list[Cell]:
        """Return every cell of the counter that the file spells like that."""
        return self.copies[self.ids[name]]

    def reached(self, owner: Owner, name: str) -> Cell | None:
        """Return the one cell of that name which the owner reaches, unless it lacks one."""
        return self.cells.get(owner.paths.get(self.ids[name], ""))


def owners(cast: Cast, kind: str) -> dict[str, Owner]:
    """Return the owners of one kind, by id."""
    if kind == "table":
        return {TABLE: cast.table}
    return {"team": cast.teams, "piece": cast.pieces}.get(kind, cast.players)


def lay_out(rules: Rules, players: int) -> Sheet:
    """Return the sheet for so many players."""
    names = {seat: _seat_name(rules, seat) for seat in SEATS[:players]}
    teams, sides = {}, {seat: seat for seat in names}
    for team, seats in rules.teams.items():
        if names.keys() & seats:
            teams[team] = tuple(seat for seat in names if seat in seats)
            sides.update(dict.fromkeys(teams[team], team))
    spelt = {name: known(name, rules.counters, "") for name in set(_mentions(rules))}
    sums = formulas.read(rules)
    cast = _cast(rules, names, teams, spelt)
    cells = {cell.path: cell for cell in _cells(rules, cast, sums, spelt)}
    copies: dict[str, list[Cell]] = {id_: [] for id_ in rules.counters}
    paths: dict[tuple[str, str], list[str]] = {}
    for path, cell in cells.items():
        if cell.counter.secret:
            audience = teams[cell.team] if cell.team else (cell.seat,)
            cell = cells[path] = replace(cell, audience=audience)
        copies[cell.id].append(cell)
        kind = "player" if cell.rival else cell.counter.each
        paths.setdefault((kind, cell.owner.id), []).append(path)
    asking = {id_ for id_, counter in rules.counters.items() if counter.asks}
    buttons = tuple(_buttons(rules, cast))
    own_actions = {id_ for id_ in rules.actions if rules.secrets_changed_by(id_)}
    return Sheet(
        names=names,
        teams=teams,
        sides=sides,
        cast=cast,
        cells=cells,
        copies=copies,
        paths=paths,
        ids=spelt,
        formulas=sums,
        worked_out=formulas.values_in_order(rules, sums),
        step_seats=tuple(rules.seats_for(step.for_, players) for step in rules.steps),
        buttons=buttons,
        secret=tuple(path for path, cell in cells.items() if cell.audience),
        secret_ids=frozenset(id_ for id_, counter in rules.counters.items() if counter.secret),
        secret_buttons=tuple(each for each in buttons if each[0] in own_actions),
        public_buttons=tuple(each for each in buttons if each[0] not in own_actions),
        correctable=tuple(path for path, cell in cells.items() if not cell.counter.is_worked_out),
        asked=tuple(path for path, cell in cells.items() if cell.id in asking),
        real=tuple(path for path, cell in cells.items() if cell.counter.real),
    )


def _given_side(rules: Rules, seat: str) -> str | None:
    at = SEATS.index(seat)
    return rules.sides[at] if at < len(rules.sides) else None


def _seat_name(rules: Rules, seat: str) -> str:
    """Return a reference to a seat. A side like "Spieler 1" gives way to its player's name."""
    number, side = SEATS.index(seat) + 1, _given_side(rules, seat)
    if side is None:
        return seat_name(seat, msg("Player {number}", number=number), numbered=True)
    return seat_name(seat, side, numbered=side == f"{side.rstrip(digits)}{number}")


def _mentions(rules: Rules) -> Iterator[str]:
    """Yield each name by which the file refers to a counter, outside its sums."""
    for counter in rules.counters.values():
        yield from counter.links
    for piece in rules.pieces.values():
        yield from piece.start
    for pick in rules.picks.values():
        yield from pick.add
    for action in rules.actions.values():
        yield from (*action.reset, *action.add)
    for step in rules.steps:
        yield from (*step.reset, *step.add, *(step.enter or ()))


def _cast(
    rules: Rules, names: dict[str, str], teams: dict[str, tuple[str, ...]], spelt: dict[str, str]
) -> Cast:
    """Return the owners. Each reaches its own counters, and those of the owner above it."""

    def kept_by(kind: str) -> list[str]:
        return [id_ for id_, counter in rules.counters.items() if counter.each == kind]

    def under(prefix: str, own: Iterable[str]) -> dict[str, str]:
        return {id_: f"{prefix}.{id_}" for id_ in own}

    cast = Cast(Owner(TABLE, TABLE_NAME, TABLE, None, under(TABLE, kept_by("table"))), {}, {}, {})
    above = dict.fromkeys(names, cast.table)
    for team, seats in teams.items():
        paths = cast.table.paths | under(f"teams.{team}", kept_by("team"))
        name = worded_like(rules.title, label_of(team))
        cast.teams[team] = Owner(team, name, TABLE, team, paths)
        above.update(dict.fromkeys(seats, cast.teams[team]))
    holders = {
        id_: rules.seats_for(rules.counters[id_].for_, len(names)) for id_ in kept_by("player")
    }
    for seat, name in names.items():
        own = [id_ for id_, seats in holders.items() if seat in seats]
        paths = above[seat].paths | under(f"players.{seat}", own)
        cast.players[seat] = Owner(seat, name, seat, above[seat].team, paths)
    worked_out = [id_ for id_ in kept_by("piece") if rules.counters[id_].is_worked_out]
    for id_, piece in rules.pieces.items():
        player = cast.players.get(piece.seat)
        if player:
            own = [spelt[name] for name in piece.start] + worked_out
            paths = player.paths | under(f"pieces.{id_}", own)
            cast.pieces[id_] = Owner(
                id_, label_of(id_, piece.label), piece.seat, player.team, paths
            )
    return cast


def _cells(rules: Rules, cast: Cast, sums: Formulas, spelt: dict[str, str]) -> Iterator[Cell]:
    """Yield the table's cells, and then each team's, each player's and each piece's."""
    ranges, at_the_start = rules.ranges(), Reckoning(cast, {}, 0)

    def start_of(id_: str, owner: Owner) -> int:
        place = "counters", id_, "start"
        formula = sums.get(place) or sums.get((*place, owner.seat))
        start = formula.of(at_the_start, cast.table) if formula else 0
        return max(ranges[id_][0], min(ranges[id_][-1], start))

    for kind in ("table", "team", "player"):
        for owner in owners(cast, kind).values():
            for id_, counter in rules.counters.items():
                if counter.each == kind and id_ in owner.paths:
                    yield _cell(rules, id_, owner, start_of(id_, owner), ranges[id_])
                elif counter.each == "rival" and kind == "player":
                    for rival in cast.players:
                        if rival != owner.id:
                            yield _cell(rules, id_, owner, start_of(id_, owner), ranges[id_], rival)
    for piece, owner in cast.pieces.items():
        starts = {spelt[name]: start for name, start in rules.pieces[piece].start.items()}
        for id_ in owner.paths:
            if rules.counters[id_].each == "piece":
                yield _cell(rules, id_, owner, starts.get(id_, 0), ranges[id_])


def _cell(
    rules: Rules, id_: str, owner: Owner, start: int, widest: range, rival: str | None = None
) -> Cell:
    counter = rules.counters[id_]
    name = label = label_of(id_, counter.label)
    ends_in_number = name[-1:].isdigit()
    if rival:
        path = f"players.{owner.id}.{id_}.{rival}"
        label = rival_label(name, _seat_name(rules, rival))
        side = _given_side(rules, rival)
        ends_in_number = side is None or side[-1].isdigit()
    else:
        path = owner.paths[id_]
    if counter.each == "table":
        title = label
    elif counter.each == "team":
        title = msg("{team} {counter}", team=owner.name, counter=label)
    else:
        title = msg("{owner}'s {counter}", owner=owner.name, counter=label)
    return Cell(path, id_, counter, owner, rival, start, widest, name, label, title, ends_in_number)


def rival_label(counter: str, rival: str) -> str:
    """Return the label of a counter that a player keeps for one rival."""
    return msg("{counter} from {rival}", counter=counter, rival=rival)


def _buttons(rules: Rules, cast: Cast) -> Iterator[tuple[str, str]]:
    for id_, action in rules.actions.items():
        seats = (TABLE, *rules.seats_for(action.for_, len(cast.players)))
        for owner in owners(cast, action.each).values():
            if owner.seat in seats:
                yield id_, owner.id
