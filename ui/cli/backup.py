"""`grainsage backup` and `grainsage restore`."""

import os
import sys
from pathlib import Path

import click

from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, Text, say
from ..actions import backups
from .options import dry_run_option, echo_lines, english_option, force_option, shell_user

_COUNT = click.IntRange(1)


@click.command()
@click.argument("file", type=click.Path())
@force_option
@click.option("--keep", type=_COUNT, metavar="N", help="In a folder, delete all but the newest N backups.")
@english_option
def backup(file: str, force: bool, keep: int | None, language: Language) -> None:
    """Copy the database to FILE, or into that folder. The server may be running."""
    if file.endswith(("/", os.sep)) and not Path(file).is_dir():
        raise Refusal(say("backup_no_folder", path=file))
    echo_lines(line[language] for line in backups.back_up(shell_user(), Path(file), force=force, keep=keep))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--keep", type=_COUNT, metavar="N", help="Delete all but the newest N replaced databases.")
@dry_run_option
@english_option
def restore(file: Path, keep: int | None, dry_run: bool, language: Language) -> None:
    """Check the backup FILE and put it in place of the database, which is kept."""

    def confirm(lines: list[Text]) -> None:
        echo_lines(line[language] for line in lines)
        click.confirm(say("restore_sure")[language], abort=True)

    asking = confirm if sys.stdin.isatty() else None
    told = backups.restore(shell_user(), file, keep=keep, dry_run=dry_run, confirm=asking)
    echo_lines(line[language] for line in told)
