"""Proposals and decisions in words, for the workbench and the terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ...knowledge.editing.proposals import FIGURES, Finding, Proposal
from ...knowledge.pack.mined_rules import logic, percent, wording
from ...knowledge.pack.model import Pack
from ...knowledge.pack.phrasing import phrase_rule, phrase_text
from ...knowledge.pack.schema import RuleSpec
from ...knowledge.wording import Text, paragraph, say


@dataclass(frozen=True)
class Line:
    """One rule on one side of a proposal."""

    rule: str
    side: Literal["now", "proposed", "same"]
    sentence: Text
    evidence: Text | None
    #: The reason that farmers are given.
    says: Text | None


@dataclass(frozen=True)
class Card:
    id: str
    kind: str
    remarks: list[Text]
    #: What accepting would do to someone's edits.
    warnings: list[Text]
    lines: list[Line]


def card_of(pack: Pack, proposal: Proposal) -> Card:
    before, after, lines = proposal.before, proposal.after, []
    for id_ in (*after, *(id_ for id_ in before if id_ not in after)):
        old, new = before.get(id_), after.get(id_)
        if old and new and logic(old) == logic(new) and proposal.kind != FIGURES:
            lines.append(_line(pack, id_, "same", new))
        else:
            lines += [_line(pack, id_, "now", old)] if old else []
            lines += [_line(pack, id_, "proposed", new)] if new else []
    remarks = []
    if proposal.kind in ("retirement", FIGURES):
        remarks.append(say(f"proposal_why_{proposal.kind}", count=len(after)))
    if proposal.kind != FIGURES and len({*before, *after}) > 1:
        remarks.append(say("proposal_together"))
    return Card(proposal.id, proposal.kind, remarks, list(_warnings(proposal)), lines)


def _line(pack: Pack, id_: str, side: Literal["now", "proposed", "same"], rule: RuleSpec) -> Line:
    says = rule.because and say("proposal_says", words=phrase_text(pack, rule.because))
    return Line(id_, side, phrase_rule(pack, rule), _evidence(rule), says)


def _evidence(rule: RuleSpec) -> Text | None:
    if (figures := rule.evidence) is None:
        return None
    shares = {"confidence": percent(figures.confidence), "accuracy": percent(figures.accuracy)}
    weak = [say("proposal_weak")] if figures.accuracy < 0.5 else []
    return paragraph([say("proposal_evidence", rows=figures.rows, **shares), *weak])


def _warnings(proposal: Proposal) -> Iterator[Text]:
    for id_, own in proposal.before.items():
        mined, new = proposal.mined.get(id_), proposal.after.get(id_)
        if not (new and logic(new) == logic(own)):
            if own != mined:
                yield say("proposal_edits_lost", rule=id_)
        elif mined and wording(own) != wording(mined):
            yield say("proposal_wording_kept", rule=id_)


def sentences_of(pack: Pack, finding: Finding) -> list[Text]:
    """Words a decision's rules: those in force, or else those that were turned down or taken away."""
    decision = finding.decision
    earlier = decision.replaced.rules if decision.replaced else decision.rules
    return [phrase_rule(pack, rule) for rule in (finding.in_force or finding.found or earlier).values()]


def history_of(finding: Finding) -> list[Text]:
    told = [
        say(f"decision_{each.verdict}", kind=say(f"proposal_{each.kind}"), by=each.by, date=each.date)
        for each in finding.decision.verdicts
    ]
    if finding.edited:
        told.append(say("decision_edited" if finding.in_force else "decision_deleted"))
    if finding.outdated:
        told.append(say("decision_outdated" if finding.found else "decision_unfounded"))
    return told
