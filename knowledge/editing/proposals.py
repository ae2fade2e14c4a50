"""Which of the miner's findings wait for a decision.

That is worked out each time from the rules in force, the miner's rules as last accepted (`decisions`) and its
latest ones where they differ (`proposals`). So an edit by hand, a merge or a rollback leaves nothing stale.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..pack.documents import Entries, Files, read_entries
from ..pack.mined_rules import Rules, logic, logic_of, refreshed
from ..pack.schema import DecisionSpec, ProposalKind, RuleSpec

#: The id of the one proposal that holds all fresh figures.
FIGURES = "figures"


@dataclass(frozen=True)
class Proposal:
    id: str
    kind: ProposalKind
    #: The rules in force that it touches, and what accepting makes of them.
    before: Rules
    after: Rules
    #: The miner's version of `before`.
    mined: Rules


@dataclass(frozen=True)
class Finding:
    """Mined rules that are decided together: one rule, or the steps of one staircase."""

    id: str
    decision: DecisionSpec
    #: The miner's latest rules; none if the finding no longer holds.
    found: Rules
    in_force: Rules

    @property
    def edited(self) -> bool:
        """Whether someone has changed or deleted what the rules do. Rewording them does not count."""
        return logic_of(self.in_force) != logic_of(self.decision.rules)

    @property
    def rejected(self) -> set[ProposalKind]:
        return {each.kind for each in self.decision.verdicts if each.verdict == "rejected"}

    @property
    def decided(self) -> bool:
        """Whether there is anything to reopen."""
        verdicts = (each.verdict == "rejected" or each.kind != FIGURES for each in self.decision.verdicts)
        return any(verdicts) or (self.edited and not self.decision.reopened)

    @property
    def outdated(self) -> bool:
        """Whether a decision keeps rules in force that the miner has since revised or given up."""
        if not self.in_force or self.proposal:
            return False
        revised = logic_of(self.found) not in (logic_of(self.decision.rules), logic_of(self.in_force))
        return revised or any(rule != self.in_force[id_] for id_, rule in self._refreshed.items())

    @cached_property
    def _refreshed(self) -> Rules:
        """The rules in force whose logic is still found, with their latest figures."""
        return {
            id_: refreshed(own, self.decision.rules.get(id_, own), self.found[id_])
            for id_, own in self.in_force.items()
            if id_ in self.found and logic(own) == logic(self.found[id_])
        }

    @cached_property
    def proposal(self) -> Proposal | None:
        """Gives what the miner now proposes for this finding, if anything.

        A rejection holds for its kind, whatever the figures: a rejected change may yet be retired.
        """
        kind = "new" if not self.in_force else "change" if self.found else "retirement"
        differs = logic_of(self.in_force) != logic_of(self.found)
        if differs and kind in self.rejected:
            return None
        if differs and (self.decision.reopened or not self.edited):
            after = {**self.found, **self._refreshed}
            return Proposal(self.id, kind, self.in_force, after, self.decision.rules)
        after = {id_: rule for id_, rule in self._refreshed.items() if rule != self.in_force[id_]}
        if not after or FIGURES in self.rejected:
            return None
        before = {id_: self.in_force[id_] for id_ in after}
        mined = {id_: self.decision.rules.get(id_, own) for id_, own in before.items()}
        return Proposal(self.id, FIGURES, before, after, mined)


def findings_in(files: Files) -> dict[str, Finding]:
    entries = read_entries(files)
    return {id_: _finding(entries, id_) for id_ in sorted({*entries["decisions"], *entries["proposals"]})}


def _finding(entries: Entries, id_: str) -> Finding:
    decided, proposed = entries["decisions"].get(id_), entries["proposals"].get(id_)
    decision: DecisionSpec = decided.spec if decided else DecisionSpec()
    found = proposed.spec.rules if proposed else decision.rules
    rules = entries["rules"]
    in_force = {rule: rules[rule].spec for rule in (*decision.rules, *found) if rule in rules}
    return Finding(id_, decision, found, in_force)


def waiting(findings: Mapping[str, Finding]) -> list[Proposal]:
    """Lists the proposals that wait for a decision.

    Fresh figures come last, as one proposal, since a new row in the table moves nearly all of them.
    """
    proposals = [finding.proposal for finding in findings.values() if finding.proposal]
    before: dict[str, RuleSpec] = {}
    after, mined = dict(before), dict(before)
    for proposal in proposals:
        if proposal.kind == FIGURES:
            before |= proposal.before
            after |= proposal.after
            mined |= proposal.mined
    figures = [Proposal(FIGURES, FIGURES, before, after, mined)] if after else []
    return [proposal for proposal in proposals if proposal.kind != FIGURES] + figures
