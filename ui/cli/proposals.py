"""The `grainsage rules` commands that list and decide what mining proposes."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ...knowledge.editing.proposals import Finding, Proposal, Verdict, findings_in, waiting
from ...knowledge.errors import Refusal
from ...knowledge.pack.loading import load_pack
from ...knowledge.pack.mined_rules import Rules
from ...knowledge.wording import listed, say
from ..actions import proposals as actions
from ..actions.store import front_pack
from ..render.proposals import Card, card_of, history_of
from .console import consent_to_late, echo, echo_json, echo_lines, language, shell_user
from .options import FOLDER, allow_late_option, json_option, language_option, pack_option, stacked

folder_option = click.option(
    "--folder", metavar="DIR", type=FOLDER, help="Work on the pack in this folder, and publish nothing."
)
_where = stacked(pack_option, folder_option, language_option)


@click.command()
@click.option("--decided", is_flag=True, help="List past decisions instead.")
@_where
@json_option
def proposals(decided: bool, pack: str, folder: Path | None, as_json: bool) -> None:
    """List the mined rules that wait for a decision, with their evidence."""
    files = actions.read_source(shell_user(), pack, folder).files
    loaded, findings = load_pack(files), findings_in(files)
    past = [finding for finding in findings.values() if finding.decided]
    if as_json:
        echo_json(list(map(_decision_json, past) if decided else map(proposal_json, waiting(findings))))
    elif decided:
        for finding in past:
            echo(finding.id)
            echo_lines(history_of(finding), "  ")
    else:
        for proposal in waiting(findings):
            _echo_card(card_of(loaded, proposal))
        echo_waiting(findings, pack, folder)


def _echo_card(card: Card) -> None:
    echo(f"{card.id}  ({say(f'proposal_{card.kind}')[language()]})")
    echo_lines([*card.remarks, *card.warnings], "  ")
    for line in card.lines:
        echo_lines([say("labelled", label=say(f"proposal_{line.side}"), value=line.sentence)], "  ")
        echo_lines(filter(None, (line.evidence, line.says)), "    ")
    echo("")


def _rules_json(rules: Rules) -> dict[str, Any]:
    return {id_: rule.model_dump(by_alias=True, exclude_defaults=True) for id_, rule in rules.items()}


def proposal_json(proposal: Proposal) -> dict[str, Any]:
    before, after = _rules_json(proposal.before), _rules_json(proposal.after)
    return {"id": proposal.id, "kind": proposal.kind, "before": before, "after": after}


def _decision_json(finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.id,
        "verdicts": [verdict.model_dump() for verdict in finding.decision.verdicts],
        "in_force": list(finding.in_force),
        "edited": finding.edited,
        "outdated": finding.outdated,
    }


def echo_waiting(findings: Mapping[str, Finding], pack: str, folder: Path | None) -> None:
    where = f" --folder {shlex.quote(str(folder))}" if folder else f" --pack {pack}" * (pack != front_pack())
    count = len(waiting(findings))
    echo(say("proposals_how", count=count, where=where) if count else say("proposals_none"))
    if outdated := [finding.id for finding in findings.values() if finding.outdated]:
        echo(say("proposals_outdated", ids=listed(outdated)))


def _deciding(name: str, verdict: Verdict, help_: str) -> click.Command:
    @click.command(name, help=help_)
    @click.argument("ids", metavar="[ID]...", nargs=-1)
    @click.option("--all", "all_", is_flag=True, help="Every proposal that waits.")
    @allow_late_option
    @_where
    def decide(ids: tuple[str, ...], all_: bool, allow_late: bool, pack: str, folder: Path | None) -> None:
        if bool(ids) == all_:
            raise Refusal(say("proposals_which"))
        source, consent = actions.read_source(shell_user(), pack, folder), consent_to_late(allowed=allow_late)
        saved = actions.decide_named(shell_user(), source, ids or None, verdict, consent)
        echo(saved.told)
        echo_waiting(saved.findings, pack, folder)

    return decide


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@allow_late_option
@_where
def reopen(ids: tuple[str, ...], allow_late: bool, pack: str, folder: Path | None) -> None:
    """Undo decisions on mined rules, so that their proposals wait again."""
    user, consent = shell_user(), consent_to_late(allowed=allow_late)
    saved = actions.reopen_named(user, actions.read_source(user, pack, folder), ids, consent)
    echo(saved.told)
    echo_waiting(saved.findings, pack, folder)


COMMANDS = (
    proposals,
    _deciding("accept", "accepted", "Put proposals in force, as a new version."),
    _deciding("reject", "rejected", "Turn proposals down, so that mining does not propose them again."),
    reopen,
)
