"""Players who obey only their own screens, each step once, keep their pieces right.

`SEEDS=20 make test` plays twenty times as many games.
"""

import os

import pytest

from companion.storage import restores
from companion.table.orders import commands, instructions
from companion.table.orders.commands import Book
from companion.table.view import View
from tests.promises.obeying.group import Group
from tests.promises.obeying.piles import MisledError
from tests.promises.obeying.screens import OnePanel, Pads, Pages, Views

GAMES = {
    "duel": ("duel", "table=tracked", {"wounds": 40}),
    "tally": ("finale", "table=tally table=3", {"shadow_pool": 40}),
    "one hero": ("finale", "table=cards table=1", {"shadow_pool": 30}),
    "three heroes": ("finale", "table=cards table=3", {"shadow_pool": 30}),
}
CARDS = {"pool", "damage", "hand", "drawn"}
LONG_GAMES = [
    ("duel", 50, {"hex"}),
    ("tally", 40, {"pool"}),
    ("one hero", 70, CARDS),
    ("three heroes", 80, CARDS),
]
SEEDS = range(int(os.environ.get("SEEDS", "1")))
on_every_kind_of_screen = pytest.mark.parametrize("screens", [Pads, OnePanel, Pages])


def played(rig, screens, game, steps, seed):
    rig.start(*GAMES[game], seated=False)
    group = Group(rig, screens, seed)
    group.play(steps)
    return group


@on_every_kind_of_screen
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "steps", "piles"), LONG_GAMES, ids=GAMES)
def test_the_real_pieces_always_match_the_companions(rig, screens, game, steps, piles, seed):
    group = played(rig, screens, game, steps, seed)
    if not seed:  # any other may be short of something
        assert set(group.piles.obeyed) >= piles
        assert len(group.done) >= 7


@pytest.mark.parametrize("seed", range(len(SEEDS), 5 * len(SEEDS)))
def test_they_match_over_many_more_games_where_no_screen_is_drawn(rig, seed):
    group = played(rig, Views, ("one hero", "three heroes")[seed % 2], 120, seed)
    if seed == 2:
        assert set(group.piles.obeyed) >= CARDS | {"rest", "shuffles", "added to the stack"}
        assert set(group.done) >= {"undo", "redo", "amend", "restore", "together", "answer for"}


def stale(monkeypatch):
    """An order outlives its seat's answer."""
    monkeypatch.setattr(Book, "acknowledge", lambda *_: None)


def always_unseen(monkeypatch):
    """An order is merged with the next, however long it has been on show."""
    monkeypatch.setattr(commands, "READING_SECONDS", 1e9)


def cleared_by_anybody(monkeypatch):
    """An answer for somebody else clears their orders."""
    monkeypatch.setattr(View, "tends", lambda view, seat: view.caller.is_host or view.holds(seat))


def unreversed(monkeypatch):
    """An undone draw or shuffle is never taken back."""
    monkeypatch.setattr(instructions, "_reverse", lambda *_: None)


def restored_in_silence(monkeypatch):
    monkeypatch.setattr(restores, "_lose_track_of_the_pieces", lambda _: None)


@pytest.mark.parametrize(
    ("screens", "plant"),
    [
        (Pads, stale),
        (OnePanel, always_unseen),
        (Pages, stale),
        (Views, cleared_by_anybody),
        (Views, unreversed),
        (Views, restored_in_silence),
    ],
)
def test_a_planted_fault_misleads_them(rig, monkeypatch, screens, plant):
    plant(monkeypatch)
    with pytest.raises(MisledError):
        played(rig, screens, "three heroes", steps=300, seed=0)
