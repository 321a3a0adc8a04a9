"""The `companion` command: reads the build and wires the rest together."""

import sys

import click

from companion.cli.replay import replay
from companion.cli.run import run
from companion.table.errors import RefusedError


@click.group(commands=[run, replay])
@click.version_option(package_name="table-companion")
def companion() -> None:
    """A companion for a game table: the Wizards' Duel, and a Middle-earth Quest Finale."""


def main() -> None:
    try:
        companion(prog_name="companion")
    except RefusedError as refusal:
        sys.exit(str(refusal))
