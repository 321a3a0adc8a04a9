"""The index of games: a row for each, so that they can be listed without reading their events."""

import msgspec
from msgspec import Struct, field

from companion.engine.events import Summary
from companion.storage.journal import Journal, as_json, revive
from companion.text.messages import Words

PAGE = 50  # games
LARGEST_ID = 2**63 - 1


class Listing(Struct, frozen=True):
    id: int
    game: str
    title: Words
    winner: str | None
    people: dict[str, str]  # by seat
    started: str | None
    seconds: float  # of play, when the row was last written
    touched: bool
    summary: Summary = field(default_factory=Summary)


COLUMNS = ", ".join(Listing.__struct_fields__)
AS_JSON = ("title", "people", "summary")


def save(journal: Journal, summary: Listing) -> None:
    row = msgspec.structs.asdict(summary) | {
        column: as_json(getattr(summary, column)) for column in AS_JSON
    }
    values = ", ".join(f":{column}" for column in row)
    journal.run(f"INSERT OR REPLACE INTO games ({COLUMNS}) VALUES ({values})", row)


def fitted(game_id: int) -> int:
    """Return the nearest id that SQLite can look for, since a caller may ask for any."""
    return max(-LARGEST_ID, min(game_id, LARGEST_ID))


def next_id(journal: Journal) -> int:
    return int(journal.run("SELECT coalesce(max(id), 0) + 1 FROM games")[0][0])


def changed_since(journal: Journal, copy: Journal) -> list[int]:
    """Return the ids that are in both, and whose games have changed since the copy was made."""
    changed = "SELECT DISTINCT game_id FROM events WHERE version > ? AND game_id NOT NULL"
    copied = {id_ for (id_,) in copy.run("SELECT id FROM games")}
    return [id_ for (id_,) in journal.run(changed, (copy.version(),)) if id_ in copied]


def page(
    journal: Journal, before: int | None, untouched_too: bool, person: str = ""
) -> list[Listing]:
    """The newest first. Games are ordered by id, since a date may be unknown or wrong."""
    last = LARGEST_ID if before is None else fitted(before)
    with journal.transaction():
        rows = journal.run(
            f"SELECT {COLUMNS} FROM games WHERE id < ? AND (touched OR ?) AND instr(people, ?)"
            " ORDER BY id DESC LIMIT ?",
            (last, untouched_too, _among_people(person) if person else "", PAGE),
        )
        return [_summary(row) for row in rows]


def with_person(journal: Journal, name: str) -> list[Listing]:
    """Return every game that has the name in it."""
    with journal.transaction():
        statement = f"SELECT {COLUMNS} FROM games WHERE instr(people, ?)"
        return [_summary(row) for row in journal.run(statement, (_among_people(name),))]


def _among_people(name: str) -> str:
    """As it stands in that column. Looking for this is far quicker than reading the JSON."""
    return f":{as_json(name)}"


def _summary(row: tuple[object, ...]) -> Listing:
    fields = dict(zip(Listing.__struct_fields__, row, strict=True))
    fields |= {column: msgspec.json.decode(str(fields[column])) for column in AS_JSON}
    return msgspec.convert(fields, Listing, strict=False, dec_hook=revive)
