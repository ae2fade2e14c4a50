"""`grainsage cluster`: the classes in a file, in one step."""

from pathlib import Path
from typing import Any

import click

from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, listed, say
from .options import echo_json, echo_lines, json_option, language_option, shell_user, write_file
from .project_options import choices_from, clustering_options, progress_bar
from .tables import input_file, remarks_json, role_option, roles_from, sheet_option


@click.command()
@click.argument("file", type=input_file)
@clustering_options
@click.option(
    "--as", "subject", type=click.Choice(["depots", "rows"]), help="Default: as the headers suggest."
)
@sheet_option
@role_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="CSV",
    help="Write the rows with their classes.",
)
@language_option
@json_option
def cluster(
    file: Path,
    subject: Any,
    sheet: str | None,
    roles: tuple[str, ...],
    out: Path | None,
    language: Language,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the classes in any table. Nothing is stored."""
    from ...inference.projects.report import classes_report
    from ...knowledge.spreadsheets import read_spreadsheet
    from ..actions.clustering import cluster_table
    from .terminal_project import summary_lines

    if out and out.exists() and out.samefile(file):
        raise Refusal(say("out_is_input", path=out))
    with progress_bar(language) as progress:
        found = cluster_table(
            shell_user(),
            read_spreadsheet(file, sheet),
            subject,
            roles_from(roles),
            choices_from(options),
            progress,
        )
    if out:
        write_file(out, found.written(excel=out.suffix.lower() == ".xlsx"))
    project, report = found.project, classes_report(found.project, language)
    read = {project.result.columns[id_].header for id_ in project.result.inputs}
    unused = [column.header for column in found.table.columns if column.header not in read]
    remarks = remarks_json(found.table.notes, found.reading.remarks, language)
    if as_json:
        labels, flags = zip(*found.labels(), strict=True)
        echo_json(report | {"unused": unused, "remarks": remarks, "labels": labels, "outliers": flags})
        return
    lines = [say("columns_used", columns=listed(report["columns"]))]
    if project.result.subject == "depots" and (size := found.reading.register.layout.of("size")):
        lines.append(say("size_is", column=size.header))
    lines += [say("columns_left", columns=listed(unused))] if unused else []
    echo_lines([*(line[language] for line in lines), *(f"! {remark['text']}" for remark in remarks), ""])
    echo_lines(summary_lines(project, language))
    if out:
        echo_lines(["", say("wrote_file", path=out)[language]])
