"""Runs a pack's `mining` section, and writes what was found as pack files."""

from dataclasses import dataclass, field, replace

from ...knowledge.documents import MINED_FOLDER, Entry, dump
from ...knowledge.errors import Mistake
from ...knowledge.pack import Pack
from ...knowledge.reasoning import holds, reason, with_variety
from ...knowledge.schema import MiningSpec
from ...knowledge.tables import write_sheet
from ...knowledge.values import YES_NO, spell
from .associations import find_associations
from .evidence import MinedRule, Task
from .groups import Grouping, find_groups
from .regions import find_regions
from .thresholds import find_thresholds

_FINDERS = {"thresholds": find_thresholds, "regions": find_regions, "associations": find_associations}
_NEEDED = {
    "groups": ("columns",),
    "thresholds": ("columns", "target"),
    "regions": ("per", "approved", "target", "concludes"),
    "associations": ("columns",),
}
_HEADING = "# Written by `grainsage mine`, which replaces this file. Do not edit it.\n"


@dataclass
class Findings:
    key: str
    rules: dict[str, MinedRule] = field(default_factory=dict)
    groupings: list[Grouping] = field(default_factory=list)
    spreads: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def files(self) -> dict[str, str]:
        likeness = {name: {"spread": spread} for name, spread in self.spreads.items()}
        files = {f"{MINED_FOLDER}rules.yaml": _HEADING + dump({"likeness": likeness, "rules": self.rules})}
        if self.groupings:
            header = [self.key, "group", "group_confidence", "similar"]
            cells = ((g.name, g.group, spell(g.confidence), ";".join(g.similar)) for g in self.groupings)
            rows = (dict(zip(header, row, strict=True)) for row in cells)
            files[f"{MINED_FOLDER}variety_groups.csv"] = write_sheet(header, rows)
        return files


def mine(pack: Pack) -> Findings:
    """Earlier mined rules take no part, so mining twice gives the same files."""
    pack = replace(pack, rules={id_: rule for id_, rule in pack.rules.items() if not rule.spec.evidence})
    unasked = reason(pack, {})
    varieties = {name: with_variety(pack, unasked, name) for name in pack.varieties.keys}
    findings = Findings(pack.varieties.spec.key)
    for id_, entry in sorted(pack.mining.items()):
        _check(pack, entry)
        among = pack.scope.parse(entry.spec.among, YES_NO)
        chosen = {name: variety for name, variety in varieties.items() if holds(among, variety)}
        task = Task(id_, entry.spec, pack, list(chosen.values()), findings.notes)
        if not chosen:
            findings.notes.append(f"{id_}: no variety to mine")
        elif entry.spec.find == "groups":
            findings.groupings, findings.spreads = find_groups(task, list(chosen))
        else:
            findings.rules |= _FINDERS[entry.spec.find](task)
    return findings


def _check(pack: Pack, entry: Entry[MiningSpec]) -> None:
    spec, types = entry.spec, pack.scope.types
    for key in ("among", "approved"):
        with entry.at(key):
            pack.scope.parse(getattr(spec, key) or "true", YES_NO)
    with entry.at("find"):
        if missing := [key for key in _NEEDED[spec.find] if not getattr(spec, key)]:
            raise Mistake("syntax", f"finding {spec.find} needs {', '.join(missing)}")
        scale = types[spec.target].scale if spec.target and types[spec.target].kind == "choice" else None
        if (spec.target or spec.estimate) and not (scale and scale.ordered):
            raise Mistake("wrong_type", "the `target` of mining is a choice column with an ordered scale")
        if spec.find == "thresholds" and types[spec.columns[0]].kind != "number":
            raise Mistake("wrong_type", "thresholds are found on a number column")
        if spec.find == "regions" and not (spec.per or "").startswith("site."):
            raise Mistake("wrong_type", "regions are found `per` a site column")
