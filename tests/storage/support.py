"""A box that has seen some use, and what can be read of it."""

import resource
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager

from companion.engine.house_rules import Preset
from companion.games.tracker import shipped
from companion.games.tracker.commands import Muster, SaveTracker
from companion.games.tracker.documents.armies import Model
from companion.storage.index import Listing
from companion.storage.journal import Row, as_json
from companion.storage.store import Change
from companion.table.presets import SavePreset
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD

OURS = shipped.text_of("life").replace('title = "', 'title = "Our ', 1)


def finish_a_duel(rig, turns=1, loser="saruman"):
    rig.start("duel", f"{OWN_BOARD} {HARMLESS_TURN}")
    for _ in range(turns - 1):
        rig.play(f"{rig.waiting[0][0]}=neither {HARMLESS_TURN}")
    rig.correct(f"wizards.{loser}.wounds_left", 0)


def stock_the_box(rig):
    rig.do(SavePreset(Preset("duel", "Short", {"wounds": 8})))
    rig.do(SaveTracker(OURS))
    rig.do(Muster((Model("Captain", {"wounds": 5}),), "Wardens"))


def stock(table):
    library = table.offers.library
    kept = [*library.saved("tracker"), *library.saved("army")]
    return table.view().presets, [(each, library.texts(each)) for each in kept]


def records(table):
    return {game.id: table.history.record(game.id) for game in table.history.games()}


def as_if_killed(rig, copy):
    """Its folder as a kill leaves it: nothing is closed, and the log is not folded in."""
    return shutil.copytree(rig.folder, copy)


def until(happened):
    """For what another thread or process does in its own time."""
    for _ in range(1000):
        if found := happened():
            return found
        time.sleep(0.02)
    raise AssertionError("It never happened.")


def opened_event(game="duel", seed="seed"):
    setup = {"game": game, "title": "Duel", "rules": {}, "seed": seed}
    return as_json({"type": "Opened", "setup": setup})


def moved_event(keep, winner=None):
    """Return an event that adds a move, which no rules would allow."""
    entry = {"type": "Answered", "seat": "table", "ask": "what", "answer": keep}
    move = {"deed": {"entry": entry}, "story": [], "winner": winner}
    return as_json({"type": "Played", "keep": keep, "added": [move]})


def add_game(store, game_id, moves=2):
    """Store a game and put it on the table, with a commit for each of its events."""
    listing = Listing(game_id, "duel", "Duel", None, {}, None, 0, True)
    row = Row(store.version() + 1, game_id, 0, opened_event())
    store.save(Change([row], {game_id: listing}, {"current": game_id}))
    for keep in range(moves):
        store.append([Row(store.version() + 1, game_id, 0, moved_event(keep))])


def execute(path, statement):
    """Change a database behind the store's back."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; {statement}")


def forget(data, *numbers):
    """Delete those changes from a witness that has a file for each."""
    for number in numbers:
        (data / f"changes-{number:010}").unlink()


@contextmanager
def no_room():
    """The kernel lets no file grow, not even those that SQLite keeps beside the database."""
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (16, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


def refuse(*_, **__):
    raise OSError(5, "Input/output error")
