"""The `companion` command: flags in, calls out."""

import sys
from importlib import import_module

import click

from companion.appliance.memory import leave_out_the_unused, loading
from companion.errors import RefusedError

# Each is in a module of its own name.
COMMANDS = ("run", "demo", "replay", "check", "board", "backup", "restore", "doctor", "flash")


class LazyGroup(click.Group):
    """Loads only the command that is run, to keep a small Pi's start quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with loading():
            module = import_module(f"companion.cli.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=LazyGroup)
@click.version_option(package_name="table-companion")
def companion() -> None:
    """A companion for a game table: the Wizards' Duel, a Finale, and trackers for any game."""


def main() -> None:
    leave_out_the_unused()
    try:
        companion(prog_name="companion")
    except RefusedError as refusal:
        sys.exit(str(refusal))
