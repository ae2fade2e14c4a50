"""`grainsage cluster`: the classes in a file, in one step."""

from pathlib import Path
from typing import Any

import click

from ...knowledge.atomic_write import write_file
from ...knowledge.errors import Refusal
from ...knowledge.wording import listed, say
from .console import echo, echo_json, echo_lines, language, progress_bar, shell_user
from .import_export import remarks_json, role_option, roles_from
from .options import FILE, INPUT_FILE, force_option, json_option, language_option, sheet_option
from .project_options import choices_from, clustering_options, scheduler_option


def _is_earlier_result(path: Path) -> bool:
    """Whether an earlier run wrote the file, so that this one may replace it."""
    from ...knowledge.spreadsheets import read_spreadsheet

    with path.open("rb") as opened:
        if b'<meta name="generator" content="grainsage">' in opened.read(1024):
            return True
    try:
        return {"cluster", "outlier"} <= {column.header for column in read_spreadsheet(path, None).columns}
    except Refusal:
        return False


@click.command()
@click.argument("file", type=INPUT_FILE)
@clustering_options
@click.option(
    "--as", "subject", type=click.Choice(["depots", "rows"]), help="Default: as the headers suggest."
)
@sheet_option
@role_option
@click.option("--out", type=FILE, metavar="CSV", help="Write the rows with their classes.")
@click.option(
    "--report",
    "report_file",
    type=FILE,
    metavar="HTML",
    help="Write a report with the charts, the method's among them.",
)
@force_option
@scheduler_option
@language_option
@json_option
def cluster(
    file: Path,
    subject: Any,
    sheet: str | None,
    roles: tuple[str, ...],
    out: Path | None,
    report_file: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the classes in any table. Nothing is stored."""
    from ...inference.depots.report import classes_report
    from ...knowledge.depots.project import CONFIDENCE
    from ...knowledge.spreadsheets import read_spreadsheet
    from ..actions.depot_tables import cluster_table
    from .terminal_project import summary_lines

    written = {"--out": out, "--report": report_file}
    for option, path in written.items():
        if path and path.exists() and path.samefile(file):
            raise Refusal(say("out_is_input", path=path, option=option))
    if report_file and (report_file.suffix.lower() not in (".html", ".htm") or report_file == out):
        raise Refusal(say("report_not_html", path=report_file))
    for path in filter(None, written.values()):
        if path.is_file() and path.stat().st_size and not (force or _is_earlier_result(path)):
            raise Refusal(say("file_exists", path=path))
    with progress_bar() as progress:
        table = read_spreadsheet(file, sheet)
        found = cluster_table(
            shell_user(), table, subject, roles_from(roles), choices_from(options), progress
        )
    if out:
        write_file(out, found.written(excel=out.suffix.lower() == ".xlsx"))
    project, report = found.project, classes_report(found.project, language())
    if report_file:
        from ..render.report import report_html

        write_file(report_file, report_html(project, language()).encode())
    read = {project.result.columns[id_].header for id_ in project.result.inputs}
    unused = [column.header for column in table.columns if column.header not in read]
    remarks = remarks_json(table.notes, found.reading.remarks)
    if as_json:
        rows: dict[str, Any] = {"labels": found.column("tier"), "outliers": found.column("outlier")}
        rows["confidence"] = found.column(CONFIDENCE) if CONFIDENCE in project.members else None
        echo_json(report.as_dict() | {"unused": unused, "remarks": remarks, **rows})
        return
    echo(say("columns_used", columns=listed(report.columns)))
    if project.result.subject == "depots" and (size := found.reading.depot_table.layout.of("size")):
        echo(say("size_is", column=size.header))
    if unused:
        echo(say("columns_left", columns=listed(unused)))
    echo_lines((remark["text"] for remark in remarks), "! ")
    echo("", *summary_lines(project, language()))
    for path in filter(None, written.values()):
        echo("", say("wrote_file", path=path))
