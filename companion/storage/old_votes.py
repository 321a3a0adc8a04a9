"""Taking the voters out of the votes that a version 2 database stored by seat.

Like `version_2`, it handles plain data and needs no rules, so it cleans a game that no longer
replays too. The stored states say what each vote came to, and who was out.
"""

import json
import re
import sqlite3
from typing import Any, NamedTuple

Data = dict[str, Any]

_REVEALED = " revealed. "  # in the line that 0.2.0 told at every reveal


class _Old(NamedTuple):
    """A move as it was stored, with what its state said."""

    move: Data
    out: list[str]
    step: str | None
    revealed: Data | None


class _Rest(NamedTuple):
    """A place among the moves at which no pick had any answers."""

    old: int  # moves before it, as they were stored
    new: int  # and as they are stored now
    call: Data | None  # the entry that called the open pick


def _plain(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).casefold())


def _entry(move: Data) -> Data:
    entry: Data = move["deed"]["entry"]
    return entry


def _is_pick(move: Data) -> bool:
    return _entry(move).get("ask") == "pick"


def _without_picks(moves: list[tuple[int, Data]]) -> list[tuple[int, Data]]:
    """Leave the answers out. A game's first move tells its opening, so the next takes that over."""
    kept, untold = [], []
    for at, move in moves:
        if _is_pick(move):
            untold += move["story"]
        else:
            kept.append((at, move | {"story": [*untold, *move["story"]]}))
            untold = []
    return kept


class Recount:
    """Rewrites one game's events in turn. Fewer moves are left, so every later index changes."""

    def __init__(self, rules: Data) -> None:
        picks = rules.get("picks", {})
        self._names = [_plain(name) for name in picks]
        self.votes: dict[str, list[Any]] = {}  # the one field of each
        for name, pick in picks.items():
            if pick.get("reveal") == "totals":
                (self.votes[_plain(name)],) = pick["fields"].values()
        self._steps = rules.get("steps", ())
        self._old: list[_Old] = []
        self._new: list[tuple[int, Data]] = []  # each with the index that it had
        self._rests = [_Rest(0, 0, None)]
        self.open_ballots: Data = {}  # by seat
        self.dealt: dict[int, object] = {}  # by old index, answers that are nobody's own

    def rewrite(self, event: Data, states: list[Data]) -> None:
        """Change an event, given the state that was stored with each move that it adds."""
        if event.get("first_secret") is not None:
            later = (at for at, (was, _) in enumerate(self._new) if was >= event["first_secret"])
            event["first_secret"] = next(later, None)
        if event.get("held"):  # such a vote is asked again when play catches up with it
            moves = event["held"]["moves"]
            event["held"]["moves"] = [move for move in moves if not self._is_held_ballot(move)]
        if "keep" not in event:
            return
        del self._old[event["keep"] :]
        for move, state in zip(event["added"], states, strict=True):
            self._old.append(_Old(move, state["out"], state["step"], state["revealed"]))
        while self._rests[-1].old > event["keep"]:
            self._rests.pop()
        keep = self._rests[-1].new
        before = self._new[keep:]
        self._retell()
        for (_, was), (at, now) in zip(before, self._new[keep:], strict=False):
            if was != now or at >= event["keep"]:
                break
            keep += 1
        event.update(keep=keep, added=[move for _, move in self._new[keep:]])

    @property
    def uncounted_from(self) -> int:
        """Return the old index at which an open vote's ballots begin, or else the game's length."""
        start, _, call = self._rests[-1]
        return start if self._open_vote(start, call) else len(self._old)

    def _is_held_ballot(self, move: Data) -> bool:
        return _is_pick(move) and self._names[move["stake"]] in self.votes

    def _retell(self) -> None:
        """Work the new moves out afresh from the last rest."""
        start, length, call = self._rests[-1]
        del self._new[length:]
        for at in range(start, len(self._old)):
            old = self._old[at]
            call = _entry(old.move) if "call" in _entry(old.move) else call
            if at == start and not _is_pick(old.move):
                self._new.append((at, old.move))
            elif self._reveals(at):
                self._new += self._revealed(start, at, call)
                call = None
            else:
                continue
            start = at + 1
            self._rests.append(_Rest(start, len(self._new), call))
        self._new += self._still_open(start, call)

    def _reveals(self, at: int) -> bool:
        old = self._old[at]
        could = _is_pick(old.move) or old.out != self._old[at - 1].out
        return could and any(_REVEALED in line for line in old.move["story"])

    def _moves(self, start: int, end: int) -> list[tuple[int, Data]]:
        return [(at, self._old[at].move) for at in range(start, end)]

    def _revealed(self, start: int, at: int, call: Data | None) -> list[tuple[int, Data]]:
        """Return the moves of a revealed pick. A vote has its count in place of its ballots."""
        moves, last = self._moves(start, at + 1), self._old[at]
        if not last.revealed or "totals" not in last.revealed:
            self.dealt |= {was: _entry(move)["answer"] for was, move in moves if _is_pick(move)}
            return moves
        totals = last.revealed["totals"]
        cast = sorted(_entry(move)["seat"] for _, move in moves if _is_pick(move))
        voted = cast if call else self._voters(cast, at, sum(totals.values()))
        self._deal(moves, voted, last.revealed)
        deed = {"entry": {"type": "Voted", "voted": voted, "totals": totals}}
        deed |= {key: each for key, each in last.move["deed"].items() if key == "by"}
        if _is_pick(last.move):
            return _without_picks([*moves[:-1], (at, last.move | {"deed": deed})])
        # That move put out the last who had not voted, so the count follows it.
        story = last.move["story"]
        told = next(number for number, line in enumerate(story) if _REVEALED in line)
        cause = last.move | {"story": story[:told], "digest": ""}
        count = last.move | {"deed": deed | {"joined": True}, "story": story[told:]}
        return _without_picks([*moves[:-1], (at, cause), (at, count)])

    def _deal(self, moves: list[tuple[int, Data]], voted: list[str], revealed: Data) -> None:
        """Deal the totals out in seat order, and give the first option to any who did not count."""
        first = self.votes[_plain(revealed["pick"])][0]
        answers = []
        for option, votes in revealed["totals"].items():
            answers += [type(first)(option)] * votes
        by_seat = dict(zip(voted, answers, strict=False))
        for at, move in moves:
            if _is_pick(move):
                self.dealt[at] = by_seat.get(_entry(move)["seat"], first)

    def _voters(self, cast: list[str], at: int, votes: int) -> list[str]:
        """Return the seats whose votes counted, which are those that were in at the count."""
        last, out_before = self._old[at], self._old[at - 1].out if at else []
        entry = _entry(last.move)
        path = str(entry.get("add") or entry.get("correct")).split(".")
        # The steps after the count may have put players out or in, within the same move.
        guesses = [out_before] if _is_pick(last.move) else [last.out, [*out_before, *path]]
        for out in (*guesses, last.out):
            voted = [seat for seat in cast if seat not in out]
            if len(voted) == votes:
                break
        return voted

    def _still_open(self, start: int, call: Data | None) -> list[tuple[int, Data]]:
        """Return the moves of a pick that is not revealed: if it is a vote, without its choices."""
        moves, self.open_ballots = self._moves(start, len(self._old)), {}
        field = self._open_vote(start, call) if moves else None
        if not field:
            return moves
        self.dealt |= {at: field[0] for at, move in moves if _is_pick(move)}
        if moves[-1][1].get("winner"):
            return _without_picks(moves)
        for place, (at, move) in enumerate(moves):
            if _is_pick(move):
                seat = _entry(move)["seat"]
                self.open_ballots[seat] = _entry(move)["answer"]
                entry = {"type": "Balloted", "seat": seat, "ask": "pick"}
                moves[place] = at, move | {"deed": move["deed"] | {"entry": entry}}
        return moves

    def _open_vote(self, start: int, call: Data | None) -> list[Any] | None:
        """Return the field of the pick that is open there, if it is a vote."""
        if call:
            return self.votes.get(_plain(call["call"]))
        steps = [step for step in self._steps if step.get("pick")]
        if start:
            steps = [step for step in steps if step["name"] == self._old[start - 1].step]
        picks = [_plain(step["pick"]) for step in (steps if start else steps[:1])]
        return next((self.votes[pick] for pick in picks if pick in self.votes), None)


def recount_for(opening: str) -> Recount | None:
    """Return what rewrites a game's events, given its first, unless it can have no votes."""
    setup = json.loads(opening)["setup"]
    recount = Recount(setup["rules"]) if setup["game"] == "tracker" else None
    return recount if recount and recount.votes else None


def forget_voters(database: sqlite3.Connection) -> None:
    """Clean a file that must stay at version 2, for going back to the release that wrote it.

    That release knows a vote only as answers. So each is dealt out afresh from its totals, as in
    that release's own records, and a vote that was never counted is taken out of play.
    """
    if database.execute("PRAGMA user_version").fetchone() != (2,):
        return
    for (game_id,) in database.execute("SELECT id FROM games WHERE game = 'tracker'").fetchall():
        rows = database.execute("SELECT seq FROM events WHERE game_id = ? ORDER BY 1", [game_id])
        numbers = [seq for (seq,) in rows]
        recount = recount_for(json.dumps(_read(database, numbers[0]))) if numbers else None
        if recount:
            _forget_in_game(database, recount, numbers)


def _forget_in_game(database: sqlite3.Connection, recount: Recount, numbers: list[int]) -> None:
    places: list[tuple[int, int]] = []  # of each move in play: its row, and its place in that
    answers: dict[tuple[int, int], object] = {}
    for seq in numbers:
        event = _read(database, seq)
        if "keep" in event:
            places[event["keep"] :] = [(seq, at) for at in range(len(event["added"]))]
        recount.dealt.clear()
        recount.rewrite(event, [move.pop("facts") for move in event.get("added", ())])
        answers |= {places[at]: answer for at, answer in recount.dealt.items()}
        if event.get("held"):
            _set(database, seq, "$.held", event["held"])
    for (seq, at), answer in answers.items():
        _set(database, seq, f"$.added[{at}].deed.entry.answer", answer)
    if not answers:
        return
    # A last cut, so that neither play nor Redo can count an answer that nobody gave.
    keep = recount.uncounted_from
    later = [(at, _read(database, seq)["added"][at]) for seq, at in places[keep:]]
    cut = {"type": "Cut", "keep": keep, "added": [move for _, move in _without_picks(later)]}
    database.execute(
        "INSERT INTO events (version, game_id, at, event)"
        " SELECT (SELECT max(version) FROM events), game_id, at, ? FROM events WHERE seq = ?",
        (json.dumps(cut), numbers[-1]),
    )


def _read(database: sqlite3.Connection, seq: int) -> Data:
    (text,) = database.execute("SELECT event FROM events WHERE seq = ?", [seq]).fetchone()
    event: Data = json.loads(text)
    return event


def _set(database: sqlite3.Connection, seq: int, path: str, value: object) -> None:
    statement = "UPDATE events SET event = json_set(event, ?, json(?)) WHERE seq = ?"
    database.execute(statement, (path, json.dumps(value), seq))
