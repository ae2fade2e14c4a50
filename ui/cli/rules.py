"""`grainsage rules`: a pack's files, for engineers."""

from dataclasses import asdict
from pathlib import Path

import click

from ...knowledge.errors import BrokenPack
from ..actions import rules as actions
from .options import author, echo_json, json_option, pack_option

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group()
def rules() -> None:
    """Export, check, test and publish a pack's rules."""


@rules.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@pack_option
@click.option("--draft", type=int, metavar="N", help="Export this draft instead of the published version.")
def export(folder: Path, pack: str, draft: int | None) -> None:
    """Write the published rules, cases and tables into a new folder."""
    snapshot = actions.export(pack, folder, draft)
    click.echo(f"Wrote {pack} {'version' if draft is None else 'draft'} {snapshot.number} to {folder}")


@rules.command()
@click.argument("folder", metavar="[DIR]", type=_FOLDER, required=False)
@pack_option
@json_option
def check(folder: Path | None, pack: str, as_json: bool) -> None:
    """Load the folder's rules, or the published ones, and name every error."""
    try:
        actions.check(actions.files_of(pack, folder).files)
    except BrokenPack as broken:
        if not as_json:
            raise
        echo_json([{**asdict(problem), "severity": "error"} for problem in broken.problems])
        raise SystemExit(1) from None
    click.echo("[]" if as_json else "No errors.")


@rules.command()
@click.argument("folder", metavar="[DIR]", type=_FOLDER, required=False)
@pack_option
def test(folder: Path | None, pack: str) -> None:
    """Run the folder's cases, or the published ones."""
    count, failures = actions.test(actions.files_of(pack, folder).files)
    for failure in failures:
        click.echo(str(failure), err=True)
    failed = len({failure.rule for failure in failures})
    click.echo(f"{count - failed} passed, {failed} failed")
    if failed:
        raise SystemExit(1)


@rules.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@pack_option
@click.option("--note", default="", help="What changed, for the log.")
def publish(folder: Path, pack: str, note: str) -> None:
    """Make the folder the next version, if it loads and its cases pass."""
    click.echo(actions.publish_folder(pack, folder, author(), note))


@rules.command()
@pack_option
def log(pack: str) -> None:
    """List the versions, and any drafts that an upgrade left."""
    for word, snapshots in zip(("version", "draft"), actions.log(pack), strict=True):
        for snapshot in snapshots:
            click.echo(
                f"{word} {snapshot.number}  {snapshot.created[:19]}Z  {snapshot.author}  {snapshot.note}"
            )


@rules.command()
@click.argument("version", type=int)
@pack_option
def rollback(version: int, pack: str) -> None:
    """Publish an earlier version again, as a new one."""
    click.echo(f"{pack} is now at version {actions.rollback(pack, version, author()).number}.")
