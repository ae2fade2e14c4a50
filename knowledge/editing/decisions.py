"""Writes what mining found, and what was decided about it, into a pack's files entry by entry."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal

from ..pack.documents import MINED_FOLDER, Files, dump, read_entries
from ..pack.mined_rules import Rules, as_mined, logic_of
from ..pack.schema import DecisionSpec, LikenessSpec, MinedSpec, Spec, VerdictSpec
from .entries import with_keys
from .entry_text import Item, block_in, with_blocks
from .proposals import FIGURES, Finding, findings_in

Verdict = Literal["accepted", "rejected"]

_IN_FORCE = "rules.yaml", "Mined rules in force. Mining never changes them, and leaves your edits alone."
_HOMES = {
    "likeness": _IN_FORCE,
    "rules": _IN_FORCE,
    "proposals": ("proposals.yaml", "Written by `grainsage mine`. No rule here runs."),
    "decisions": ("decisions.yaml", "What was decided about mined rules, and by whom. No rule here runs."),
}


def with_found(
    files: Files, found: Mapping[str, Rules], spreads: Mapping[str, float], finding_of: Callable[[str], str]
) -> Files:
    """The files with the miner's latest findings and spreads. No rule in force changes."""
    entries, known = read_entries(files), findings_in(files)
    written = {name for name, entry in entries["likeness"].items() if not entry.file.startswith(MINED_FOLDER)}
    likeness = dict.fromkeys(entries["likeness"]) | {n: LikenessSpec(spread=s) for n, s in spreads.items()}
    files = _with(files, "likeness", {name: spec for name, spec in likeness.items() if name not in written})

    # Mined rules with no record count as accepted. Beside records, one that is not found is someone's copy.
    unrecorded: dict[str, dict[str, Any]] = defaultdict(dict)
    for id_, entry in entries["rules"].items():
        finding = finding_of(id_)
        ours = finding in found or (not known and entry.file.startswith(MINED_FOLDER))
        if entry.spec.evidence and ours and finding not in known:
            unrecorded[finding][id_] = as_mined(entry.spec, found.get(finding, {}).get(id_))
    decisions = {id_: finding.decision for id_, finding in known.items()}
    decisions |= {id_: DecisionSpec(rules=rules) for id_, rules in unrecorded.items()}
    findings = (
        Finding(id_, decisions.get(id_, DecisionSpec()), found.get(id_, {}), {})
        for id_ in sorted({*decisions, *found})
    )
    return _recorded(files, list(findings))


def with_verdict(files: Files, ids: Collection[str], verdict: Verdict, by: str, date: str) -> Files:
    """The files with these waiting proposals decided."""
    before, after = [], []
    for finding in findings_in(files).values():
        proposal = finding.proposal
        if proposal and (FIGURES if proposal.kind == FIGURES else proposal.id) in ids:
            stamp = VerdictSpec(verdict=verdict, kind=proposal.kind, by=by, date=date)
            before.append(finding)
            after.append(_accepted(finding, stamp) if verdict == "accepted" else _rejected(finding, stamp))
    return _applied(files, before, after)


def _changed(finding: Finding, **keys: object) -> Finding:
    return replace(finding, decision=finding.decision.model_copy(update=keys))


def _rejected(finding: Finding, stamp: VerdictSpec) -> Finding:
    return _changed(finding, verdicts=[*finding.decision.verdicts, stamp], reopened=False)


def _accepted(finding: Finding, stamp: VerdictSpec) -> Finding:
    decision, proposal = finding.decision, finding.proposal
    assert proposal
    if stamp.kind == FIGURES:
        kept = [each for each in decision.verdicts if each.kind != FIGURES]
        in_force = {**finding.in_force, **proposal.after}
        mined = decision.rules | {id_: finding.found[id_] for id_ in proposal.after}
        agreed = logic_of(in_force) == logic_of(finding.found)
        rules = dict(finding.found) if agreed else mined
        return _changed(replace(finding, in_force=in_force), verdicts=[*kept, stamp], rules=rules)
    decision = DecisionSpec(
        verdicts=[*(each for each in decision.verdicts if each.verdict == "rejected"), stamp],
        rules=dict(finding.found),
        replaced=MinedSpec(rules=dict(finding.in_force)) if finding.in_force else None,
        replaced_mined=MinedSpec(rules=decision.rules) if decision.rules != finding.in_force else None,
    )
    return replace(finding, decision=decision, in_force=proposal.after)


def with_reopened(files: Files, ids: Collection[str]) -> Files:
    before = [finding for finding in findings_in(files).values() if finding.id in ids and finding.decided]
    return _applied(files, before, list(map(_reopened, before)))


def _reopened(finding: Finding) -> Finding:
    """Take back the decision on one finding.

    Rejections go first. An edit stays in force, and what the miner finds is proposed in its place.
    """
    decision = finding.decision
    if finding.rejected:
        verdicts = [each for each in decision.verdicts if each.verdict == "accepted"]
        return _changed(finding, verdicts=verdicts, reopened=finding.edited and finding.rejected != {FIGURES})
    if finding.edited:
        return _changed(finding, verdicts=[], replaced=None, replaced_mined=None, reopened=True)
    earlier = decision.replaced.rules if decision.replaced else {}
    mined = decision.replaced_mined.rules if decision.replaced_mined else earlier
    undone = replace(finding, decision=DecisionSpec(rules=mined), in_force=earlier)
    return _changed(undone, reopened=undone.edited)


def _applied(files: Files, before: Iterable[Finding], after: Collection[Finding]) -> Files:
    gone = {id_: None for finding in before for id_ in finding.in_force}
    rules = {id_: rule for finding in after for id_, rule in finding.in_force.items()}
    return _recorded(_with(files, "rules", gone | rules), after)


def _recorded(files: Files, findings: Collection[Finding]) -> Files:
    decisions = {each.id: each.decision if _data(each.decision) else None for each in findings}
    proposals = {
        each.id: None if each.found == each.decision.rules else MinedSpec(rules=dict(each.found))
        for each in findings
    }
    return _with(_with(files, "decisions", decisions), "proposals", proposals)


def _data(spec: Spec) -> dict[str, Any]:
    return _conditions_first(
        spec.model_dump(by_alias=True, exclude_defaults=not isinstance(spec, LikenessSpec))
    )


def _conditions_first(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    return {key: _conditions_first(node[key]) for key in sorted(node, key=lambda k: k not in ("when", "for"))}


def _with(files: Files, section: str, specs: Mapping[str, Spec | None]) -> Files:
    """The files with these entries set or, for None, removed. One that says the same is not touched."""
    held, (name, heading) = read_entries(files)[section], _HOMES[section]
    blocks: dict[str, dict[Item, str | None]] = defaultdict(dict)
    for id_, spec in specs.items():
        item, entry = Item(section, id_), held.get(id_)
        old, new = (each and _data(each) for each in (entry and entry.spec, spec))
        if old == new:
            continue
        path = entry.file if entry else MINED_FOLDER + name
        if entry and old and new and section == "rules":  # its comments stay
            keys = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
            blocks[path][item] = with_keys(block_in(files[path], item) or "", id_, keys)
        else:
            blocks[path][item] = dump({id_: new}) if new else None
    edited = dict(files)
    for path, changed in blocks.items():
        edited[path] = with_blocks(files.get(path, f"# {heading}\n"), changed)
        if path.startswith(MINED_FOLDER) and not any(read_entries({path: edited[path]}).values()):
            del edited[path]
    return edited
