"""Writes a project's class rules as a pack, in the language that the engine runs."""

import json
import re
from dataclasses import asdict
from typing import Any

from ...knowledge.depots.project import Project
from ...knowledge.depots.results import ClassRule, Condition
from ...knowledge.pack.documents import MINED_FOLDER
from ...knowledge.wording import say
from ..varieties.evidence import words

#: What JSON leaves as it is, but YAML refuses or reads as a line break.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def pack_files(project: Project) -> dict[str, str]:
    result = project.result
    options = {str(tier.number): asdict(project.name_of(tier.number)) for tier in reversed(result.tiers)}
    units = {id_: result.columns[id_].unit for id_ in result.inputs if result.columns[id_].unit.zh}
    head = {"name": project.settings.name, "title": asdict(project.title), "classifies": "tier"}
    document = {
        "pack": head | ({"notice": asdict(result.credit)} if result.credit else {}),
        "units": {id_: {"measures": [{"name": asdict(unit)}]} for id_, unit in units.items()},
        "questions": {id_: _question(project, id_) for id_ in result.inputs},
        "facts": {
            "tier": {"type": "choice", "options": options, "ordered": True, "mined": True},
            **{id_: {"type": "number", "label": asdict(result.columns[id_].label)} for id_ in result.ratios},
        },
        "rules": {
            **{id_: {"compute": {id_: f"{top} / {bottom}"}} for id_, (top, bottom) in result.ratios.items()},
            **{rule.id: _rule(project, rule) for rule in result.rules},
        },
    }
    # JSON is YAML, and takes a hundredth of the time to write.
    text = _UNPRINTABLE.sub(
        lambda found: f"\\u{ord(found[0]):04x}", json.dumps(document, ensure_ascii=False, indent=1)
    )
    return {f"{MINED_FOLDER}classes.yaml": text + "\n"}


def _question(project: Project, id_: str) -> dict[str, Any]:
    result, column = project.result, project.result.columns[id_]
    question = {"label": asdict(column.label), "asked": "on_request"}
    if column.role == "category":
        scaled = (value for each in result.scaling.categories if each.id == id_ for value in each.shares)
        values = sorted({*scaled, *(value for tier in result.tiers for value in tier.categories[id_])})
        ask = words(say("ask_category", label=column.label))
        options = {value: asdict(column.option(value)) for value in values} if column.options else values
        return question | {"type": "choice", "ask": ask, "options": options or ["-"]}
    signed = any(tier.figures[id_].least < 0 for tier in result.tiers if id_ in tier.figures)
    limits = {} if signed else {"min": 0}
    unit = {"unit": id_} if column.unit.zh else {}
    return question | {
        "type": "number",
        "ask": words(say("ask_figure", label=column.heading)),
        **limits,
        **unit,
    }


def _source(condition: Condition) -> str:
    if condition.values:
        return f"{condition.column} {'not in' if condition.negated else 'in'} {condition.values!r}"
    ends = ((">=", condition.low), ("<", condition.high))
    return " and ".join(
        f"{condition.column} {sign} {end!r}".removesuffix(".0") for sign, end in ends if end is not None
    )


def _rule(project: Project, rule: ClassRule) -> dict[str, Any]:
    members, size = len(project.members), project.result.tiers[rule.tier - 1].size
    confidence = rule.right / max(1, rule.rows)
    because = say("rule_because", conditions=project.rule_text(rule), tier=project.label_of(rule.tier))
    return {
        "when": " and ".join(map(_source, rule.conditions)) or "true",
        "conclude": {"tier": str(rule.tier)},
        "because": words(because),
        "basis": f"mined; covers {rule.coverage:.0%} of its class",
        "evidence": {
            "rows": rule.rows,
            "support": round(rule.right / members, 3),
            "confidence": round(confidence, 3),
            "lift": round(confidence * members / size, 2),
            "accuracy": round(rule.agreement, 3),
        },
    }
