"""A project and its chat as JSON. Users' scripts depend on these keys: add to them, and change none."""

from collections.abc import Mapping
from dataclasses import asdict

from ....knowledge.depots.project import CONFIDENCE, Project
from ....knowledge.depots.results import ClassRule, Move
from ....knowledge.language.types import Value
from ....knowledge.wording import Language, paragraph
from ...advice.report import Json, plain
from ...depots.guide import Guide
from .answers import reply_to
from .state import DepotTurn, sentences_of


def _rule(project: Project, rule: ClassRule, language: Language) -> Json:
    figures = rule.model_dump(include={"id", "rows", "coverage", "agreement"})
    conditions = [condition.model_dump(exclude_defaults=True) for condition in rule.conditions]
    return figures | {"class": rule.tier, "text": project.rule_text(rule)[language], "conditions": conditions}


def classes_report(project: Project, language: Language) -> Json:
    result, weights = project.result, project.result.scaling.weights
    notice = project.notice or result.credit
    return {
        "rows": len(project.members),
        "subject": result.subject,
        "method": (project.method == "auto" and result.account.choice) or project.method,
        "account": result.account.model_dump(mode="json"),
        "stability": sum(tier.stability for tier in result.tiers) / len(result.tiers),
        "k": len(result.tiers),
        "columns": [result.columns[id_].header for id_ in result.indicators if id_ in weights],
        "weights": weights,
        "describing": [result.columns[id_].header for id_ in project.settings.describe],
        "classes": [
            {"class": tier.number, "name": project.name_of(tier.number)[language]}
            | tier.model_dump(exclude={"number", "name", "standing"})
            for tier in result.tiers
        ],
        "influence": [influence.model_dump() for influence in result.influences],
        "rules": [_rule(project, rule, language) for rule in result.rules],
        "agreement": result.agreement,
        **result.clarity.model_dump(),
        "scores": result.scores,
        "made_up": result.made_up > 0,
        "notice": notice and notice[language],
    }


def changes_report(project: Project, *, changed: bool) -> Json:
    changes = project.result.changes

    def rows(kind: str) -> list[Move]:
        return getattr(changes, kind) if changed else []

    kinds = ("added", "removed", "changed", "moved")
    return {
        "mode": "none" if not changed else "refit" if changes.refit else "incremental",
        "refit_reason": changes.refit if changed else None,
        "regrouped": changed and changes.regrouped,
        **{kind: len(rows(kind)) for kind in kinds},
        "changes": {kind: [asdict(move) for move in rows(kind)] for kind in kinds},
    }


def member_report(row: Mapping[str, Value]) -> Json:
    return {
        {"tier": "class", CONFIDENCE: "confidence"}.get(key, key): plain(cell)
        for key, cell in row.items()
        if key not in ("micro", "rule_tier", "fitted_row")
    }


def chat_report(guide: Guide, turn: DepotTurn, language: Language) -> Json:
    inquiry, reply = turn.inquiry, reply_to(guide, turn.inquiry)
    project, placing, ask = guide.project, reply.placing, reply.ask
    values, rule = placing.reasoning.values if placing else {}, placing.rule if placing else None
    row = guide.member(inquiry.member) if inquiry.member else None
    summary = classes_report(project, language)
    given = {id_: plain(value) for id_, value in inquiry.figures.items() if value is not None}
    return {
        "pack": project.settings.name,
        "version": guide.adviser.version,
        "answers": inquiry.spelt() | given,
        "unknown": [id_ for id_, value in inquiry.figures.items() if value is None],
        "understood": [
            {"question": id_, "value": plain(value), "text": text[language]}
            for id_, (value, text) in turn.understood.items()
        ],
        "unread": [message for message, _ in turn.unread],
        "facts": {
            id_: plain(v) for id_, v in values.items() if v is not None and id_ not in project.result.inputs
        },
        "reply": paragraph(sentences_of(guide, turn, reply))[language],
        "question": ask
        and {
            "id": ask.id,
            "text": ask.text[language],
            "options": [{"id": id_, "text": text[language]} for id_, text in ask.options.items()],
        },
        "shortlist": [],
        "class": reply.tier,
        "rule": rule and _rule(project, rule, language),
        "disagrees": bool(rule and reply.tier and rule.tier != reply.tier),
        "depot": row and member_report(row),
        "move_up": [
            {"class": step.tier, "set": {id_: plain(v) for id_, v in step.figures.items()}}
            for step in reply.steps
        ],
        "region": [{"class": tier, "size": len(ids), "ids": ids} for tier, ids in reply.members.items()],
        "warnings": [{"text": text[language]} for text in reply.warnings],
        **{key: summary[key] for key in ("classes", "rules", "agreement", "made_up", "notice")},
    }
