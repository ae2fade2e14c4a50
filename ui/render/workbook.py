"""A project as an Excel workbook. Figures stay numbers, in their original units."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pandas as pd

from ...inference.depots import describing
from ...knowledge.depots.project import CONFIDENCE, Project
from ...knowledge.depots.tables.columns import FIGURES
from ...knowledge.spreadsheets import write_workbook
from ...knowledge.wording import Language, Text, say
from .charts import profiled
from .class_map import position_note

#: The header, then the rows. A cell may be a Text.
Sheet = Iterator[Iterable[Any]]

_SPREAD = ("known", "mean", "least", "low", "median", "high", "most")


def _headings(*names: str) -> list[Text]:
    return [say(f"view_column_{name}") for name in names]


def _share(part: float | None, whole: float = 1) -> float | None:
    return None if part is None else round(100 * part / whole, 2)


def _members(project: Project) -> Sheet:
    members = project.members

    def cells(column: str, text: Callable[[Any], object] | None = None) -> list[Any]:
        if text is None:
            return [None if cell is pd.NA else cell for cell in members[column].tolist()]
        codes, values = pd.factorize(members[column])
        texts = [*map(text, values), None]
        return [texts[code] for code in codes]

    own = {
        "id": cells("id"),
        "name": cells("name"),
        "tier": cells("tier"),
        "tier_name": cells("tier", project.name_of),
        "outlier": cells("outlier", lambda flagged: say("yes" if flagged else "no")),
        "rule_tier": cells("rule_tier", lambda tier: tier or None),
    }
    if CONFIDENCE in members:
        own["confidence"] = cells(CONFIDENCE, _share)
    if (guessed := project.guessed).any():
        own["guessed"] = [say("yes" if guess else "no") for guess in guessed]
    own |= {key: cells(key, project.place) for key in ("region", "locality") if any(cells(key))}
    if project.has_positions:
        notes = cells("position", lambda position: position_note(project, position))
        own |= {"lat": cells("lat"), "lon": cells("lon"), "position": notes}
    columns = project.result.columns.values()
    yield [*_headings(*own), *(column.heading for column in columns)]
    facts = (cells(column.id, None if column.role in FIGURES else column.option) for column in columns)
    yield from zip(*own.values(), *facts, strict=True)


def _classes(project: Project) -> Sheet:
    figures = [column for column in profiled(project) if column.role in FIGURES]
    counts = _headings("tier", "tier_name", "count", "share", "tonnage", "outliers", "stability", "typical")
    yield [*counts, *(say("view_mean_of", label=column.heading) for column in figures)]
    for tier in project.result.tiers:
        shares = _share(tier.size, len(project.members)), _share(tier.tonnage_share)
        means = (spread and spread.mean for spread in (tier.figures.get(column.id) for column in figures))
        rest = tier.outliers, round(tier.stability, 2), ", ".join(tier.typical)
        yield tier.number, project.name_of(tier.number), tier.size, *shares, *rest, *means


def _figures(project: Project) -> Sheet:
    yield _headings("indicator", "tier", "tier_name", *_SPREAD, "standing")
    for column in profiled(project):
        for tier in project.result.tiers:
            if spread := tier.figures.get(column.id):
                numbers = *(getattr(spread, part) for part in _SPREAD), tier.standing.get(column.id)
                yield column.heading, tier.number, project.name_of(tier.number), *numbers


def _counted(project: Project, column: str, label: Callable[[str], Text]) -> Sheet:
    """Counts each value of a column from the members, since the result keeps only the commonest."""
    counts = project.members.groupby("tier")[column].value_counts().reset_index()
    for tier, value, count in counts.itertuples(index=False):
        share = _share(count, project.result.tiers[tier - 1].size)
        yield tier, project.name_of(tier), label(value), count, share


def _categories(project: Project) -> Sheet:
    yield _headings("indicator", "tier", "tier_name", "value", "count", "share_of_class")
    for column in profiled(project):
        if column.role not in FIGURES:
            yield from ((column.label, *row) for row in _counted(project, column.id, column.option))


def _regions(project: Project) -> Sheet:
    yield _headings("tier", "tier_name", "region", "count", "share_of_class")
    yield from _counted(project, "region", project.place)


def _influence(project: Project) -> Sheet:
    yield _headings("indicator", "decides", "effect", "statistic", "statistic_value")
    for each in project.result.influences:
        column, decides = project.result.columns[each.column], say("yes" if each.decides else "no")
        yield (
            column.heading,
            decides,
            _share(each.effect),
            "F" if column.role in FIGURES else "χ²",
            each.statistic,
        )


def _rules(project: Project) -> Sheet:
    yield _headings("rule", "tier", "tier_name", "conditions", "rows", "right", "coverage", "agreement")
    for rule in project.result.rules:
        counts = rule.rows, rule.right, _share(rule.coverage), _share(rule.agreement)
        yield rule.id, rule.tier, project.name_of(rule.tier), project.rule_text(rule), *counts


def _changes(project: Project) -> Sheet:
    changes = project.result.changes
    yield _headings("change", "id", "name", "before", "after")
    for kind in ("added", "removed", "changed", "moved"):
        moves, label = getattr(changes, kind), say(f"view_change_{kind}")
        yield from ((label, move.id, move.name, move.before, move.after) for move in moves)
        if (more := changes.counts.get(kind, 0) - len(moves)) > 0:
            yield label, None, say("view_more_changes", count=more), None, None


def _settings(project: Project) -> Sheet:
    yield _headings("topic", "note")
    topics = {
        "view_about": [project.title, *describing.overview(project)],
        "view_source": [project.result.credit, say("view_made_by", date=project.result.mined[:10])],
        "view_settings": describing.setting_points(project),
        "view_changes": describing.change_points(project),
    }
    yield from ((say(topic), text) for topic, texts in topics.items() for text in texts if text)


_SHEETS = {
    "members": _members,
    "classes": _classes,
    "figures": _figures,
    "categories": _categories,
    "regions": _regions,
    "influence": _influence,
    "rules": _rules,
    "changes": _changes,
    "settings": _settings,
}


def workbook(project: Project, language: Language) -> bytes:
    """Writes the workbook.

    A notice gets a column on every sheet, so that it stays with rows that are sorted or copied out.
    """

    def worded(row: Iterable[Any], last: Text | None) -> list[Any]:
        cells = (*row, last) if last else row
        return [cell[language] if isinstance(cell, Text) else cell for cell in cells]

    notice, sheets = project.notice, {}
    flag = notice and say(
        "view_made_up" if project.result.made_up == len(project.members) else "view_partly_made_up"
    )
    for key, sheet in _SHEETS.items():
        name, rows = say(f"view_sheet_{key}"), sheet(project)
        name = say("aside", main=name, aside=flag) if flag else name
        sheets[name[language]] = worded(next(rows), notice), (worded(row, flag) for row in rows)
    return write_workbook(sheets)
