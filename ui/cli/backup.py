"""`grainsage backup` and `grainsage restore`."""

import os
import sys
from pathlib import Path

import click

from ...knowledge.errors import Refusal
from ...knowledge.wording import Text, say
from ..actions import backups
from .console import confirm, echo_lines, shell_user
from .options import dry_run_option, english_option, force_option

_COUNT = click.IntRange(1)


@click.command()
@click.argument("file", type=click.Path())
@force_option
@click.option("--keep", type=_COUNT, metavar="N", help="In a folder, delete all but the newest N backups.")
@english_option
def backup(file: str, force: bool, keep: int | None) -> None:
    """Copy the database to FILE, or into that folder. The server may be running."""
    if file.endswith(("/", os.sep)) and not Path(file).is_dir():
        raise Refusal(say("backup_no_folder", path=file))
    echo_lines(backups.back_up(shell_user(), Path(file), force=force, keep=keep))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--keep", type=_COUNT, metavar="N", help="Delete all but the newest N replaced databases.")
@dry_run_option
@english_option
def restore(file: Path, keep: int | None, dry_run: bool) -> None:
    """Check the backup FILE and put it in place of the database, which is kept."""

    def preview(lines: list[Text]) -> None:
        echo_lines(lines)
        confirm(say("restore_sure"))

    asking = preview if sys.stdin.isatty() else None
    echo_lines(backups.restore(shell_user(), file, keep=keep, dry_run=dry_run, confirm=asking))
