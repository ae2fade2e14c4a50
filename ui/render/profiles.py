"""The classes' profiles as charts: their means as bars, and the classes side by side."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from ...knowledge.depots.project import Project
from ...knowledge.depots.results import Spread
from ...knowledge.depots.tables.columns import FIGURES, Column
from ...knowledge.wording import Language, Text, say
from .templates import render

_MOST_VALUES = 5
_LONG_NAME = {"en": 16, "zh": 8}
#: Standard deviations from the mean of all, at which a class is above or below it, and well so.
_STANDING_STEPS = (0.3, 1.0)


@dataclass(frozen=True)
class Scale:
    """An axis that includes zero."""

    low: float
    high: float

    @classmethod
    def over(cls, numbers: Iterable[float]) -> "Scale":
        ends = [0, *numbers]
        return cls(min(ends), max(ends))

    def at(self, number: float) -> float:
        """From 0 to 1."""
        return (number - self.low) / ((self.high - self.low) or 1)


@dataclass(frozen=True)
class FigureChart:
    column: Column
    #: By class number; None for a class in which no member has the figure.
    spreads: dict[int, Spread | None]
    mean: float
    means: Scale
    quartiles: Scale


@dataclass(frozen=True)
class ShareChart:
    column: Column
    values: list[Text]
    #: By class number, the share of its members with each of the values.
    shares: dict[int, list[float]]


def profiled(project: Project) -> list[Column]:
    """The indicators, then the columns that only describe."""
    result = project.result
    known = {id_ for tier in result.tiers for id_ in (*tier.figures, *tier.categories)}
    ids = dict.fromkeys([*result.indicators, *result.columns])
    return [result.columns[id_] for id_ in ids if id_ in known]


def _figure_chart(project: Project, column: Column) -> FigureChart:
    spreads = {tier.number: tier.figures.get(column.id) for tier in project.result.tiers}
    held = [spread for spread in spreads.values() if spread]
    mean = sum(spread.mean * spread.known for spread in held) / sum(spread.known for spread in held)
    quartiles = Scale.over(end for spread in held for end in (spread.low, spread.high))
    return FigureChart(column, spreads, mean, Scale.over(spread.mean for spread in held), quartiles)


def _share_chart(project: Project, column: Column) -> ShareChart:
    """The commonest values, then all others as one, then blanks; a part that no class has is left out."""
    tiers = project.result.tiers
    held = [Counter(tier.categories.get(column.id, {})) for tier in tiers]
    common = [value for value, _ in sum(held, Counter()).most_common(_MOST_VALUES)]
    parts = [(column.option(value), [counts[value] for counts in held]) for value in common]
    parts += [
        (say("view_other_values"), [counts.total() - sum(counts[v] for v in common) for counts in held]),
        (say("not_recorded"), [tier.size - counts.total() for tier, counts in zip(tiers, held, strict=True)]),
    ]
    parts = [(label, sizes) for label, sizes in parts if any(sizes)]
    shares = {tier.number: [sizes[at] / tier.size for _, sizes in parts] for at, tier in enumerate(tiers)}
    return ShareChart(column, [label for label, _ in parts], shares)


def charts(project: Project) -> list[FigureChart | ShareChart]:
    return [(_figure_chart if c.role in FIGURES else _share_chart)(project, c) for c in profiled(project)]


def _step(standing: float) -> int:
    """From -2, well below the mean of all, to 2."""
    return sum(abs(standing) >= step for step in _STANDING_STEPS) * (1 if standing > 0 else -1)


def _charted(template: str, project: Project, language: Language) -> Markup:
    names = (project.name_of(tier.number)[language] for tier in project.result.tiers)
    parts = {"long_names": max(map(len, names)) > _LONG_NAME[language], "step": _step, "figures": FIGURES}
    return render(template, project, language, charts=charts(project), **parts)


def class_means(project: Project, language: Language) -> Markup:
    return _charted("view_means.html", project, language)


def comparison(project: Project, language: Language) -> Markup:
    return _charted("view_comparison.html", project, language)
