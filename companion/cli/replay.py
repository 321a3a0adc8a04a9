"""`companion replay`."""

import sys
from pathlib import Path

import click
import msgspec

from companion.engine.actors import ANYONE
from companion.engine.play import Play
from companion.engine.records import replay_file
from companion.errors import RefusedError
from companion.games import shipped_games
from companion.games.duel import computer
from companion.server.view_json import view_json
from companion.table.snapshot import Snapshot
from companion.table.view import View


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print each final view on one line.")
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Play game records through the rules, and tell each as a story."""
    failed = False
    for path in files:
        try:
            play = replay_file(path, shipped_games())
        except RefusedError as refusal:
            click.echo(refusal, err=True)
            failed = True
            continue
        if as_json:
            click.echo(_view(play))
        else:
            click.echo(_story(path, play).encode(errors="replace"))
    sys.exit(failed)


def _view(play: Play) -> bytes:
    """Return the final view as JSON, with every seat's `private`, and a Duel's odds."""
    ended = View(Snapshot(version=len(play.moves), play=play), ANYONE)
    view = msgspec.json.decode(view_json(ended))
    for seat in play.public.scene.names:
        private = play.game.private(play.state, seat)
        view["private"][seat] = msgspec.to_builtins(private or {}, enc_hook=_plain)
    odds = computer.odds(play.rules, play.public, play.questions)
    if odds:
        view["odds"] = {seat: round(chance, 4) for seat, chance in odds.items()}
    return msgspec.json.encode(view)


def _plain(value: object) -> str | None:
    """Return a message's words, and leave out the long lists that are for our own screens."""
    return "".join(value) if isinstance(value, str) else None


def _story(path: Path, play: Play) -> str:
    lines = [line for move in play.moves for line in move.story]
    waiting = ", ".join(f"{play.name(asked.seat)} ({asked.ask})" for asked in play.questions)
    if waiting:
        lines.append(f"Waiting for {waiting}.")
    return "\n  ".join([f"{path}: {play.game.title}", *lines])
