"""Turning the sentences of a version 2 database into messages, and its states into digests.

Releases up to 0.2.0 stored finished sentences, and searched them as they were shown. Each fact
that they found that way is written down here, once. Every sentence still reads as it did.

It handles plain data and none of the games' rules, so that it stays right as they change.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.engine.digests import digest
from companion.engine.format_1 import with_old_meaning
from companion.storage.ballots import BallotBox
from companion.storage.old_votes import Recount, recount_for

Data = dict[str, Any]
Seats = dict[str, str]  # by a side's name, such as "Player 3"

# The draft of an upgrade, whose open votes go on. In a copy or a backup, they are made again.
_LIVE = "backup-v2.incoming.draft"
_NUMBERED = re.compile(r"\b(Player \d)\b")
_REST = re.compile(r"Draw up to (\d+) from your life pool")
_INSTRUCTIONS = {
    "Deal the Mouth's corruption card, and correct any stat that it changes": "mouth.corruption",
    "Put your deck's top card on your stack": "hamstring",
    "Say how many melee and ranged cards you hold": "scouted",
    "Shuffle all your cards": "shuffle.all",
    "Shuffle your stack into your deck": "shuffle.stack",
}
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)  # which is for the mending to find


def convert(database: sqlite3.Connection) -> None:
    """Rewrite every game's events and its row in the index, one game at a time."""
    games = database.execute("SELECT id, title, summary FROM games").fetchall()
    for id_, title, summary in games:
        seats = _convert_game(database, id_)
        with suppress(*_DAMAGE):
            title = _as_json(title)
            summary = _as_json(_summary(json.loads(summary), seats))
        statement = "UPDATE games SET title = ?, summary = ? WHERE id = ?"
        database.execute(statement, (title, summary, id_))


def _convert_game(database: sqlite3.Connection, game_id: int) -> Seats:
    """Rewrite a game's events, one at a time, and return its numbered seats."""
    seats: Seats = {}
    recount, seed = None, ""
    rows = database.execute("SELECT seq FROM events WHERE game_id = ? ORDER BY 1", [game_id])
    for (seq,) in rows.fetchall():
        (old,) = database.execute("SELECT event FROM events WHERE seq = ?", [seq]).fetchone()
        if not seed:
            with suppress(*_DAMAGE):
                seats, seed = numbered_seats(old), json.loads(old)["setup"]["seed"]
                recount = recount_for(old)
        new = converted(old, seats, recount)
        if new != old:
            database.execute("UPDATE events SET event = ? WHERE seq = ?", (new, seq))
    path = Path(database.execute("PRAGMA database_list").fetchone()[2])
    if recount and recount.open_ballots and path.name == _LIVE:
        BallotBox(path.parent, version=0).put(seed, recount.open_ballots, version=0)
    return seats


def numbered_seats(stored: str) -> Seats:
    """Return the seats that have only a number for a name, if this event opens a tracker game."""
    with suppress(*_DAMAGE):
        setup = json.loads(stored)["setup"]
        if setup["game"] == "tracker":
            sides = list(setup["rules"].get("sides", ()))
            sides += [f"Player {number}" for number in range(len(sides) + 1, 9)]
            seats = {side: f"p{number}" for number, side in enumerate(sides, start=1)}
            return {side: seat for side, seat in seats.items() if _NUMBERED.fullmatch(side)}
    return {}


def converted(stored: str, seats: Seats, recount: Recount | None = None) -> str:
    """Return an event as version 3 stores it. One with nothing to change is not touched."""
    with suppress(*_DAMAGE):
        event = json.loads(stored)
        states = [move.get("facts") for move in event.get("added", ())]
        _convert_event(event, seats)
        if recount:
            recount.rewrite(event, states)
        if event != json.loads(stored):
            return _as_json(event)
    return stored


def _convert_event(event: Data, seats: Seats) -> None:
    if event["type"] == "Equipped":  # which only a tracker ever was
        event["rules"] = with_old_meaning(event["rules"])
    if event["type"] == "Opened" and event["setup"]["game"] == "tracker":
        event["setup"]["rules"] = with_old_meaning(event["setup"]["rules"])
    if event["type"] == "Undid":
        whole = event.get("what", "").partition(", so ")[0]
        names = [whole, whole.partition(" (")[0]]
        if names[1] != event.get("what", ""):
            event["again"] = [_message(name, seats) for name in names]
    _refer(event, seats, "text", "what")
    _refer(event.get("toss") or {}, seats, "result")
    _summary(event.get("billing", {}), seats)

    held = event.get("held") or {}
    for move in (*event.get("added", ()), *held.get("moves", ())):
        action = move["deed"]
        if action.get("called", "").startswith('"'):
            action.update(called=action["called"][1:-1], quoted=True)
        _refer(action, seats, "called")
        if "story" in move:
            move["story"] = [_in_brief(line, seats) for line in move["story"]]
        if "facts" in move:
            move["digest"] = _digest(move.pop("facts"))
            move.setdefault("at", 0)

    if "chores" in event:
        event["chores"] = _orders(event["chores"], seats)


def _orders(old: Data, seats: Seats) -> Data:
    """Return the orders with one for each subject, whose steps are the sentences that it had."""
    orders: dict[tuple[str, str], Data] = {}
    for each in old.get("open", ()):
        seat, about = each["seat"], _instruction_id(each["about"])
        was, to = each.get("move") or (None, 0)
        text = _message(each["text"].removesuffix("."), seats)
        step = {"text": text, "version": each.get("version", 0), "was": was}
        if not each.get("counted"):
            step["way"] = each.get("way", 0)
        steps = orders.pop((seat, about), {}).get("steps", [])
        order = {"id": each["id"], "seat": seat, "about": about, "steps": [*steps, step]}
        if each.get("counted"):
            order |= {"to": to, "in_state": bool(each.get("move"))}
            order["model"] = about.startswith("wizards.")
        if seat == "table":
            order["awaits"] = each.get("awaits", [])
        orders[seat, about] = order
    withheld = _withheld(old.get("pause") or {}, seats)
    return {"open": list(orders.values()), "issued": old.get("issued", 0), "withheld": withheld}


def _withheld(pause: Data, seats: Seats) -> list[Data]:
    """Return a shift for each piece and instruction of the play that a swap was holding."""
    shifts: dict[tuple[str, str], Data] = {}
    for path, value in pause.get("pieces", {}).items():
        seat = {"shadow": "table", "sauron.hand": "sauron"}.get(path) or path.split(".")[1]
        was = None if path in pause.get("in_doubt", ()) else value
        shifts[seat, path] = {"seat": seat, "about": path, "was": was, "rewound": True}
    for instruction in pause.get("errands", ()):
        seat, path = instruction["seat"], instruction.get("path") or instruction["text"]
        path = instruction["path"] = _instruction_id(path)
        _refer(instruction, seats, "text", "undo")
        for key in instruction.keys() & {"more", "fewer"}:
            instruction[key] = ["plain", instruction[key].replace("{}", "{n}"), {"n": 0}]
        shift = shifts.setdefault((seat, path), {"seat": seat, "about": path, "rewound": True})
        shift.setdefault("undone", []).append(instruction)
    return list(shifts.values())


def _instruction_id(about: str) -> str:
    """Return the id of an instruction that was known by its English."""
    rest = _REST.fullmatch(about)
    return f"rest.life.{rest[1]}" if rest else _INSTRUCTIONS.get(about, about)


def _in_brief(sentence: str, seats: Seats) -> str:
    def reference(found: re.Match[str]) -> str:
        side = found.group()
        return f"{{{seats[side]}|{side}}}" if side in seats else side

    return _NUMBERED.sub(reference, sentence.replace("{", "{{"))


def _digest(facts: Data) -> str:
    """Return the digest of a stored state. The Duel's and the Finale's were checked whole."""
    if facts.get("game") in ("duel", "finale"):
        return digest({key: each for key, each in facts.items() if key != "game"})
    if facts.get("game") != "tracker":
        return ""
    checked = {key: facts[key] for key in ("winner", "round", "step", "order", "out", "revealed")}
    values: dict[str, int] = {}
    for owners in ("table", "players", "pieces"):
        values.update(_by_path(owners, facts[owners]))
    return digest(checked | {"values": values})


def _by_path(path: str, tree: Any) -> Iterator[tuple[str, int]]:
    if not isinstance(tree, dict):
        yield path, tree
        return
    for key, branch in tree.items():
        yield from _by_path(f"{path}.{key}", branch)


def _summary(summary: Data, seats: Seats) -> Data:
    _refer(summary, seats, "result")
    sides = summary.get("sides", {})
    _refer(sides, seats, *sides)
    return summary


def _refer(data: Data, seats: Seats, *keys: str) -> None:
    """Put references to seats in the sentences under those keys."""
    for key in data.keys() & keys:
        data[key] = _message(data[key], seats)


def _message(sentence: str, seats: Seats) -> object:
    """Return the sentence with a reference for each "Player 3", or as it is if it has none."""
    pieces = [piece for piece in _NUMBERED.split(sentence) if piece]
    if not seats.keys() & pieces:
        return sentence
    parts = [["seat", seats[piece], piece, True] if piece in seats else piece for piece in pieces]
    return parts[0] if len(parts) == 1 else ["joined", "", *parts]


def _as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
