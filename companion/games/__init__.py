"""The games. Each folder is all of one: its rules, its panel pages, its routes and its commands.

A game's `game` module has its `GAME`. If it draws for itself, its `panel` has a `FACE`, and if it
has pages of its own, its `routes` has a `blueprint`. Those two are loaded only when wanted.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from companion.engine.game import Catalogue

GAMES = ("duel", "finale", "tracker")


def shipped_games() -> Catalogue:
    """Return every game's rules."""
    return Catalogue(_part(id_, "game", "GAME") for id_ in GAMES)


@cache
def face(id_: str) -> object:
    """Return what a game draws on a panel, if it draws for itself."""
    return _part(id_, "panel", "FACE")


def blueprints() -> list[Callable[[Any], Any]]:
    """Return the functions that give the games' own routes to a site."""
    return list(filter(None, (_part(id_, "routes", "blueprint") for id_ in GAMES)))


def _part(id_: str, module: str, name: str) -> Any:
    path = f"{__name__}.{id_}.{module}"
    return getattr(import_module(path), name) if id_ in GAMES and find_spec(path) else None
