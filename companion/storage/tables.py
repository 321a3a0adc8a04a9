"""Reading and copying whatever tables there are, so that a new one needs no word here."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

Values = tuple[Any, ...]  # one row
Step = tuple[str, int, Values]  # a table, 1 for a row that came or -1 for one that went, the row
Edit = Callable[[str, Values], Values | None]  # by its table; None leaves the row out

UNREADABLE = (sqlite3.Error, UnicodeError, MemoryError)  # all that a damaged file can raise
LARGEST_NUMBER = 2**53  # that a page's script can hold, and so far from SQLite's own last
LONGEST_GAP = 2000  # rows that cannot be read, one after another, before a table is given up
_JSON_COLUMNS = {"events": 4, "settings": 1}


def names(database: sqlite3.Connection) -> list[str]:
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in database.execute(listing) if name != "seal"]


def columns(database: sqlite3.Connection, table: str) -> list[tuple[str, str, int]]:
    """Return each column's name and type, and whether it is part of the key."""
    return database.execute("SELECT name, type, pk FROM pragma_table_info(?)", [table]).fetchall()


def rows(database: sqlite3.Connection, table: str, where: str = "") -> Iterator[Values]:
    return database.execute(f'SELECT * FROM "{table}" {where}')


def insert(into: sqlite3.Connection, table: str, some: Iterable[Values], on_clash: str) -> None:
    places = ", ".join("?" * len(columns(into, table)))
    into.executemany(f'INSERT OR {on_clash} INTO "{table}" VALUES ({places})', some)


def pour(source: sqlite3.Connection, target: sqlite3.Connection, edit: Edit | None = None) -> None:
    """Copy the rows alone, so that nothing else that a file holds can come with them."""
    for table in names(target):
        edited = (edit(table, row) if edit else row for row in rows(source, table))
        insert(target, table, filter(None, edited), "ABORT")


def are_well_typed(database: sqlite3.Connection) -> bool:
    """Say whether each value is of its column's type and of a sane size. SQLite does not check."""
    for table in names(database):
        for name, type_, _ in columns(database, table):
            kind = f'typeof("{name}")'
            is_huge = f"""{kind} IN ('integer', 'real') AND abs("{name}") > {LARGEST_NUMBER}"""
            odd = f"""SELECT 1 FROM "{table}" WHERE {kind} NOT IN ('null', lower(?)) OR {is_huge}"""
            if database.execute(odd, [type_]).fetchone():
                return False
    return True


def looks_right(table: str, row: Values) -> bool:
    """Judge a row that has no checksum. A spoilt sector passes for neither text nor JSON."""
    if any(isinstance(value, str) and "\0" in value for value in row):
        return False
    try:
        if table in _JSON_COLUMNS and row[_JSON_COLUMNS[table]] is not None:
            msgspec.json.decode(row[_JSON_COLUMNS[table]], type=msgspec.Raw)
    except (msgspec.DecodeError, TypeError, IndexError):
        return False
    return True


def readable(database: sqlite3.Connection, table: str) -> Iterator[Values]:
    """Yield what can be read of a table, some of it twice.

    A scan stops at the first bad page, but asking for each row by number reaches past it.
    """
    with suppress(*UNREADABLE):
        yield from rows(database, table)
        return
    number = last_found = 0
    while number < last_found + LONGEST_GAP:
        number += 1
        with suppress(*UNREADABLE):
            for row in rows(database, table, f"WHERE rowid = {number}"):
                last_found = number
                yield row
