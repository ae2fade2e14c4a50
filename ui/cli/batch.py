"""`grainsage batch`: advice for a sheet of fields."""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from ...knowledge.atomic_write import write_file
from ...knowledge.errors import Refusal
from ...knowledge.pack.answers import read_answers
from ...knowledge.wording import say
from ..actions.store import find_adviser
from .console import echo, echo_json, echo_lines, language, shell_user
from .options import (
    FILE,
    force_option,
    header_pair,
    json_option,
    language_option,
    output_file,
    pack_option,
    pair_of,
    sheet_option,
)

_MAX_TOP = 20
_BAD_ROWS_SHOWN = 10


@click.command()
@click.argument("fields", type=FILE, required=False)
@click.option("--out", type=FILE, required=True, metavar="FILE", help="The .xlsx or .csv file to write.")
@click.option("--template", is_flag=True, help="Write a sheet to fill in, in place of reading FIELDS.")
@sheet_option
@click.option(
    "--set", "settings", multiple=True, metavar="ID=VALUE", help="An answer for rows that give none."
)
@click.option(
    "--unit", "units", multiple=True, metavar="UNIT", help="For numbers that name none, such as mu."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADER=ID",
    help="The question that a column answers; with no ID, none.",
)
@click.option("--top", type=click.IntRange(1, _MAX_TOP), help="How many varieties to list for each field.")
@pack_option
@language_option
@force_option
@json_option
def batch(
    fields: Path | None,
    out: Path,
    template: bool,
    sheet: str | None,
    settings: tuple[str, ...],
    units: tuple[str, ...],
    columns: tuple[str, ...],
    top: int | None,
    pack: str,
    force: bool,
    as_json: bool,
) -> None:
    """Advise on every field in a sheet, and add up the seed for each variety."""
    from ...inference.batch import summary
    from ...inference.batch.columns import Choices
    from ...inference.batch.sheets import fields_table, result_workbook, totals_table
    from ...knowledge.spreadsheets import read_spreadsheet, write_csv
    from ..actions import batch as actions

    if template == (fields is not None):
        raise Refusal(say("batch_fields_or_template"))
    excel = output_file(out, (".xlsx", ".csv"), force=True) == ".xlsx"
    paths = [out] if excel or template else [out, out.with_stem(f"{out.stem}-totals")]
    for path in paths:
        _check_writable(path, fields, force=force)
    if (adviser := find_adviser(pack)) is None:
        raise Refusal(say("batch_no_pack", typed=pack))
    user, written = shell_user(), [say("batch_written", path=path) for path in paths]
    if fields is None:
        write_file(out, actions.template(user, adviser.pack, language(), excel=excel))
        echo_json({"files": [str(out)]}) if as_json else echo_lines(written)
        return

    usual = read_answers(adviser.pack, map(pair_of, settings))
    choices = Choices(dict(map(_column_pair, columns)), units, usual)
    table = actions.read_fields(user, adviser.pack, partial(read_spreadsheet, fields), sheet)
    done = actions.advise(user, adviser, table, choices, top or adviser.pack.settings.shortlist, _progress())
    if excel:
        write_file(out, result_workbook(done, language()))
    else:
        for path, view in zip(paths, (fields_table, totals_table), strict=True):
            write_file(path, write_csv(*view(done, language())))

    if as_json:
        echo_json(summary.summary(done, language()).as_dict() | {"files": list(map(str, paths))})
    else:
        echo(summary.headline(done), *summary.notes(done), *written)
    bad = [outcome.field for outcome in done.outcomes if outcome.status == "bad"]
    faults = (
        say("batch_row_fault", row=f.row, text=text) for f in bad[:_BAD_ROWS_SHOWN] for text in f.faults
    )
    echo(*summary.warnings(done), *faults, err=True)
    if len(bad) == len(done.outcomes):
        raise Refusal(say("batch_all_bad"))


def _column_pair(setting: str) -> tuple[str, str]:
    if not {"=", "＝"} & {*setting}:
        raise Refusal(say("batch_column_needs_equals", typed=setting))
    return header_pair(setting)


def _check_writable(path: Path, fields: Path | None, *, force: bool) -> None:
    """Refuses an output file that cannot be written, before work that may take minutes."""
    if fields and path.exists() and fields.exists() and path.samefile(fields):
        raise Refusal(say("batch_out_is_input", path=path))
    output_file(path, (".xlsx", ".csv"), force=force)
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Refusal(say("batch_cannot_write", path=path))


def _progress() -> Callable[[int, int], None]:
    """Shows progress: on a terminal, one line that is redrawn; elsewhere, a line every few seconds."""
    terminal = sys.stderr.isatty()
    pause = 0.2 if terminal else 5
    due, shown = time.monotonic() + (0 if terminal else pause), False

    def show(done: int, fields: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due or (shown and done == fields):
            due, shown = time.monotonic() + pause, True
            line = say("batch_progress", done=done, fields=fields)[language()]
            click.echo(f"\r{line}" if terminal else line, nl=not terminal or done == fields, err=True)

    return show
