"""Threads read snapshots with no lock, and undo keeps old states, so neither may ever change."""

import pkgutil
from dataclasses import is_dataclass
from importlib import import_module

import pytest
from msgspec import Struct

from companion.engine.past.swaps import CarryOn
from companion.storage.salvage import Salvage
from companion.storage.store import Change
from companion.table.history import Career, Form, League

# Each of these is filled in for one job, by one thread.
WORKERS = {Career, Change, CarryOn, Form, League, Salvage}


def classes_of(room):
    package = import_module(f"companion.{room}")
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    scripts = ("__main__", "computer.solve")
    for module in (import_module(each.name) for each in found if not each.name.endswith(scripts)):
        own = (each for each in vars(module).values() if isinstance(each, type))
        yield from (each for each in own if each.__module__ == module.__name__)


def can_change(kind):
    if issubclass(kind, Struct):
        return not kind.__struct_config__.frozen
    return is_dataclass(kind) and not kind.__dataclass_params__.frozen


@pytest.mark.parametrize(
    "room", ["text", "formats", "engine", "storage", "table", "panel", "server", "games"]
)
def test_every_value_is_frozen(room):
    assert set(filter(can_change, classes_of(room))) - WORKERS == set()
