"""`python -m tests.tools.keep_release`: keeps what this version stores, in tests/released."""

import json
import random
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from companion.engine.actors import Caller
from companion.server.view_json import view_json
from companion.storage import database
from tests.games.tracker.library import scenes
from tests.games.tracker.library.support import OURS, TROLLS, save
from tests.server.support import Web
from tests.support import scripts
from tests.support.games import back_up
from tests.support.process import CODE
from tests.support.programs import ROOT
from tests.support.rig import GAMES, Rig

SHIPPED = ROOT / "companion" / "games" / "tracker" / "shipped"
PUBLIC = ("/api/games", "/api/people", "/history/plays.csv", "/trackers/gold-rush.toml")
PRIVATE = ("counters", "ranges", "hands", "role", "team", "sees", "kept", "skills")


def play_an_evening(web):
    """Store something of every kind, and stop in mid-turn with an undo to redo."""
    rig, rng = web.rig, random.Random(1)
    web.start("finale", scripts.finale("thalin", "eleanor", skills=["set-trap"]))
    web.ok("name", {"seat": "sauron", "name": "Ζωή"}, "table")
    to_its_end(web, rng)
    web.ok("enter", {"show": "all"}, "table")  # or its record would stop at the first secret
    web.start("duel", "table=tracked", seated=False)
    web.ok("computer", {"seat": "saruman", "level": "easy"}, "table")
    web.join("gandalf")
    web.ok("name", {"seat": "gandalf", "name": "Łukasz"}, "table")
    to_its_end(web, rng)
    assert save(web).status_code == 200
    assert web.post("/army/save", {"name": "Moria", "pieces": TROLLS}, "table").status_code == 200
    scenes.start(web, "gold-rush")
    scenes.add(web, "players.p1.gold=3")
    web.ok("roll", {"what": "2d6"}, "table")
    rig.correct("winner", "p1")
    shelve_games_with_secrets(web)
    web.start("duel", f"{scripts.OWN_BOARD} {scripts.HARMLESS_TURN}")
    web.play(f"{rig.state.priority}=neither gandalf=2/1 gandalf=both")
    rig.undo()


def shelve_games_with_secrets(web):
    """Leave dealt roles after a counted vote, secret purses after a bid, and hands of cards."""
    scenes.start(web, "hidden-roles", players=5)
    web.play("p1=next p1=approve p2=approve p3=approve p4=reject p5=reject")
    web.ok("call", {"pick": "quest", "seats": ["p1", "p2", "p3"]}, "table")
    web.play("p1=success p2=fail p3=success")
    scenes.start(web, "secret-purse", "p1=10 p2=5", players=2)
    web.ok("call", {"pick": "auction", "seats": ["p1", "p2"]}, "table")
    web.play("p1=4 p2=2")
    scenes.start(web, "command-cards")
    web.play("p1=next")


def to_its_end(web, rng):
    while web.rig.waiting:
        seat = rng.choice([seat for seat, _ in web.rig.waiting if seat in web.tokens])
        web.play(f"{seat}={rng.choice(web.question(seat)['options'])}")


def expected(web):
    table = web.rig.table
    games, token = table.history.games(), web.tokens["gandalf"]
    secrets = table.view(web.site.access.caller(token)).secrets
    return {
        "code": CODE,
        "token": token,
        "games": [[game.id, game.game, game.winner] for game in games],
        "secrets": [secret.option.value for secret in secrets],
        "waiting": sorted(table.view().waiting),
        "endings": {game.id: table.history.told(game.id).story[-1] for game in games[1:]},
        "replies": {path: (reply := web.get(path)).json or reply.text for path in PUBLIC},
        "armies": [army.title for army in table.offers.library.saved("army")],
    }


def resumed(rig):
    """Return the state of each undecided game as it comes back, with what each seat alone sees."""
    games = {}
    for game in [each for each in rig.table.history.games() if not each.winner]:
        if game.id != rig.table.view().game_id:
            rig.resume(game.id)
        views = [rig.table.view(Caller(who)) for who in rig.inside.match.holders.values()]
        private = {}
        for view in views:
            for seat, own in json.loads(view_json(view))["private"].items():
                private[seat] = {key: own[key] for key in PRIVATE if key in own}
        state = json.loads(view_json(rig.table.view()))["state"]
        games[str(game.id)] = {"state": state, "private": private}
    return games


def keep(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        with Rig(Path(data)) as rig:
            rig.opened.journal.set("code", CODE)  # as though the table had drawn it
            play_an_evening(web := Web(rig))
            (folder / "expect.json").write_text(json.dumps(expected(web), indent=1) + "\n")
            for game in rig.table.history.games():
                (folder / f"record-{game.id}.json").write_bytes(rig.table.history.record(game.id))
        back_up(Path(data), GAMES, folder / "games.backup")
        shutil.copy(Path(data) / database.FILE_NAME, folder)
        with Rig(Path(data)) as rig:
            (folder / "resumed.json").write_text(json.dumps(resumed(rig), indent=1) + "\n")
    (folder / "tracker.toml").write_text(OURS)
    for name in ("hidden-roles", "secret-purse", "command-cards", "skirmish"):
        shutil.copy(SHIPPED / f"{name}.toml", folder / f"tracker-{name}.toml")


if __name__ == "__main__":
    keep(ROOT / "tests" / "released" / version("table-companion"))
