"""`companion restore`."""

from pathlib import Path

import click

from companion.cli.options import data_option
from companion.errors import StorageError
from companion.games import shipped_games
from companion.storage import restores
from companion.storage.folder import BusyError


@click.command()
@click.argument("file", type=Path)
@data_option
def restore(file: Path, data: Path) -> None:
    """Bring back everything in the backup FILE, and set aside what is there now."""
    try:
        restored = restores.restore(data.absolute(), file, shipped_games())
    except BusyError:
        raise StorageError(
            f"A companion is using {data}; stop it first, or restore from its Box page."
        ) from None
    click.echo(f"Restored: {restored.holds}.")
    if restored.aside:
        click.echo(f"To go back, restore {click.format_filename(restored.aside)}")
