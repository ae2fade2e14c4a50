"""`grainsage project`: saved clusterings."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...knowledge.atomic_write import write_file
from ...knowledge.wording import say
from .console import echo, echo_json, echo_lines, language, progress_bar, shell_user
from .options import FILE, force_option, json_option, language_option, output_file, stacked
from .project_options import choices_from, clustering_options, scheduler_option

if TYPE_CHECKING:
    from ..actions.mining_projects import Mined

_settings_options = stacked(
    clustering_options,
    click.option("--title", metavar="TEXT", help="What the app calls it."),
    click.option("--public/--private", default=None, help="Whether farmers see it. Default: private."),
    click.option("--class-name", "class_names", multiple=True, metavar="N=NAME", help="Rename a class."),
    scheduler_option,
    language_option,
    json_option,
)


@click.group()
def project() -> None:
    """Create, change, show and delete clustering projects."""


def tell_mined(mined: "Mined", *, as_json: bool, unchanged: bool = True) -> None:
    """Prints what a mining changed, and the classes. With `unchanged`, says so when nothing was mined."""
    from ...inference.depots.describing import change_points
    from ...inference.depots.report import changes_report, classes_report
    from ..actions.projects import unused_columns
    from .terminal_project import summary_lines

    project, name = mined.project, mined.project.settings.name
    if as_json:
        head = {"project": name, "version": mined.version, "public": project.settings.public}
        changes = changes_report(project, changed=mined.changed)
        echo_json(head | changes.as_dict() | classes_report(project, language()).as_dict())
        return
    who = say("project_public" if project.settings.public else "project_private")
    echo(say("project_version", name=name, version=mined.version, who=who))
    if mined.changed:
        echo_lines(change_points(project))
    elif unchanged:
        echo(say("nothing_changed", name=name))
    for column in unused_columns(shell_user(), name):
        echo(say("columns_unused", column=column.header, name=name, id=column.id))
    echo("", *summary_lines(project, language()))


@project.command()
@click.argument("name")
@click.option(
    "--table", metavar="TABLE", help="An imported table, or varieties. Default: the project's name."
)
@_settings_options
def create(name: str, table: str | None, as_json: bool, **options: Any) -> None:
    """Save a project, and find its classes."""
    from ..actions import projects

    with progress_bar() as progress:
        mined = projects.create(shell_user(), name, table or name, choices_from(options), progress)
    tell_mined(mined, as_json=as_json)


@project.command()
@click.argument("name")
@_settings_options
def edit(name: str, as_json: bool, **options: Any) -> None:
    """Change the settings that are given. An empty --filter, --together or --apart clears it."""
    from ..actions import projects

    with progress_bar() as progress:
        mined = projects.edit(shell_user(), name, choices_from(options), progress)
    tell_mined(mined, as_json=as_json, unchanged=False)


@project.command("list")
@language_option
@json_option
def list_(as_json: bool) -> None:
    """List the projects."""
    from ..actions import projects

    found = projects.projects(shell_user()).values()
    if as_json:
        echo_json([settings.model_dump(mode="json") for settings in found])
        return
    for each in found:
        who = say("project_public" if each.public else "project_is_private")[language()]
        title = each.title[language()] if each.title else ""
        echo(f"{each.name:<20} {each.table:<20} {who:<8} {title}".rstrip())


@project.command()
@click.argument("name")
@language_option
@json_option
def show(name: str, as_json: bool) -> None:
    """Describe its classes, rules, last update and settings."""
    from ...inference.depots.report import classes_report
    from ..actions import projects
    from .terminal_project import full_lines

    guide, waiting = projects.guide(shell_user(), name), projects.waiting(shell_user(), name)
    found, settings = guide.project, guide.project.settings
    if as_json:
        head = {
            "project": settings.name,
            "version": guide.adviser.version,
            "settings": settings.model_dump(mode="json"),
        }
        members = dict(zip(found.members["id"].tolist(), found.members["tier"].tolist(), strict=True))
        classes = classes_report(found, language()).as_dict()
        echo_json(head | {"waiting": waiting} | classes | {"members": members})
        return
    echo(found.title)
    if waiting:
        echo(say("changes_waiting", count=waiting), say("import_then_mine", name=settings.name))
    echo_lines(full_lines(found, language()))


@project.command()
@click.argument("name")
@click.argument("file", type=FILE)
@force_option
@language_option
def export(name: str, file: Path, force: bool) -> None:
    """Write the results as a workbook (.xlsx) or a self-contained report (.html)."""
    from ..actions import projects
    from ..render.report import report_html
    from ..render.workbook import workbook

    kind, found = output_file(file, (".xlsx", ".html"), force=force), projects.project(shell_user(), name)
    if kind == ".xlsx":
        write_file(file, workbook(found, language()))
    else:
        write_file(file, report_html(found, language()).encode())
    echo(say("wrote_file", path=file))


@project.command()
@click.argument("name")
@language_option
def delete(name: str) -> None:
    """Delete a project with its results and rules. Its table stays."""
    from ..actions import projects

    echo(say("deleted", name=projects.delete(shell_user(), name).name))
