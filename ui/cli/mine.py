"""`grainsage mine`: facts and rules from the variety table."""

from dataclasses import asdict
from pathlib import Path

import click

from ..actions.knowledge import DEFAULT_PACK
from .options import author, echo_json, json_option


@click.command()
@click.argument("pack", default=DEFAULT_PACK, metavar="[PACK]")
@click.option(
    "--folder",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Mine the pack in this folder and rewrite its mined/ files, publishing nothing.",
)
@json_option
def mine(pack: str, folder: Path | None, as_json: bool) -> None:
    """Cluster the varieties, induce rules from them, and publish what changed."""
    from ..actions import mining

    findings, outcome = mining.mine_folder(folder) if folder else mining.mine_published(pack, author())
    if as_json:
        echo_json({
            "outcome": outcome,
            "groups": [asdict(grouping) for grouping in findings.groupings],
            "rules": [{"id": id_, **rule} for id_, rule in findings.rules.items()],
            "notes": findings.notes,
        })  # fmt: skip
        return
    click.echo("\n".join(findings.notes))
    click.echo(f"\n{'rule':<58} rows  support  confidence   lift  accuracy")
    for id_, rule in findings.rules.items():
        click.echo(
            "{:<58} {rows:>4} {support:>8.2f} {confidence:>11.2f} {lift:>6.2f} {accuracy:>9.2f}".format(
                id_, **rule["evidence"]
            )
        )
    click.echo(f"\n{outcome}")
