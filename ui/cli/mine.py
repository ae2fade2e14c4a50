"""`grainsage mine`: facts and rules from the variety table, or from a project's."""

from dataclasses import asdict
from pathlib import Path

import click

from ...knowledge.editing.proposals import waiting
from ...knowledge.wording import Language, say
from ..actions import proposals
from ..actions.store import front_pack, is_written
from .options import (
    allow_late_option,
    consent_to_late,
    echo_json,
    echo_lines,
    json_option,
    language_option,
    shell_user,
)
from .project import tell_mined
from .project_options import progress_bar, scheduler_option
from .proposals import echo_waiting, folder_option, proposal_json


@click.command()
@click.argument("pack", default=front_pack, metavar="[PROJECT]")
@folder_option
@click.option("--full", is_flag=True, help="Fit a project anew instead of updating it.")
@scheduler_option
@allow_late_option
@language_option
@json_option
def mine(
    pack: str, folder: Path | None, full: bool, allow_late: bool, language: Language, as_json: bool
) -> None:
    """Bring a project's classes and rules up to date. With no project, mine the varieties."""
    if folder or is_written(pack):
        _mine_varieties(pack, folder, language, allow_late=allow_late, as_json=as_json)
        return
    from ..actions import projects

    with progress_bar(language) as progress:
        mined = projects.mine(shell_user(), pack, progress, full=full)
    tell_mined(mined, language, as_json=as_json)


def _mine_varieties(
    pack: str, folder: Path | None, language: Language, *, allow_late: bool, as_json: bool
) -> None:
    source, consent = (
        proposals.read_source(shell_user(), pack, folder),
        consent_to_late(language, allowed=allow_late),
    )
    findings, saved = proposals.mine_source(shell_user(), source, consent)
    if as_json:
        echo_json({
            "outcome": saved.told.en,
            "groups": [asdict(grouping) for grouping in findings.groupings],
            "rules": [{"id": id_, **rule} for id_, rule in findings.rules.items()],
            "notes": [note.en for note in findings.notes],
            "proposals": list(map(proposal_json, waiting(saved.findings))),
            "outdated": [finding.id for finding in saved.findings.values() if finding.outdated],
        })  # fmt: skip
        return
    echo_lines(note[language] for note in findings.notes)
    click.echo(f"\n{say('mining_table_head')[language]}")
    for id_, rule in findings.rules.items():
        figures = "{rows:>4} {support:>8.2f} {confidence:>11.2f} {lift:>7.2f} {accuracy:>9.2f}"
        click.echo(f"{figures.format(**rule['evidence'])}  {id_}")
    click.echo(f"\n{saved.told[language]}")
    echo_waiting(saved.findings, pack, folder, language)
