"""Finds the smallest change to a row's figures that would put it in a higher class."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from ...knowledge.depots.results import tiers_by_rule
from ...knowledge.depots.tables.columns import FIGURES
from ...knowledge.language.types import Value
from ...knowledge.pack.model import Answers
from .guide import Guide

_TRIED = 1500
_OFFERED = 3
#: In per cent: the growth of all figures together that is tried, where no one figure will do.
_GROWTH = np.concatenate([np.arange(1, 100), np.arange(100, 1000, 5), np.arange(1000, 20_001, 100)])


@dataclass(frozen=True)
class Step:
    """One change of figures, and the class that it leads to."""

    #: The new value of each figure that changes.
    figures: Mapping[str, Value]
    tier: int
    #: How far it moves the row, in the indicators' own spreads.
    cost: float
    #: Set where all figures grow together, by this many per cent.
    growth: int | None = None


def steps_up(guide: Guide, figures: Answers, tier: int) -> list[Step]:
    """The ways to a higher class, smallest first. Where classes have no rank, any other class counts.

    The clustering and the short rules must both agree to a step. Only where none meets both is the
    clustering's word enough, since that is the one which counts.
    """
    for by_rule_too in (True, False):
        found = [
            step
            for varied in _one_at_a_time(guide, figures)
            if (step := _least(guide, figures, tier, varied, by_rule_too))
        ]
        least = {next(iter(step.figures)): step for step in sorted(found, key=lambda step: -step.cost)}
        steps = sorted(least.values(), key=lambda step: step.cost)[:_OFFERED]
        if together := _all_at_once(guide, figures):
            step = _least(guide, figures, tier, together, by_rule_too, _GROWTH)
            steps += [step] if step else []
        if steps:
            return steps
    return []


def rule_passed_sooner(guide: Guide, figures: Answers, step: Step) -> tuple[str, float] | None:
    """A value well short of the step's at which the short rule already gives its class, if there is one."""
    rules = [rule for rule in guide.project.result.rules if rule.tier == step.tier]
    cuts = sorted(
        (c.low, c.column) for rule in rules for c in rule.conditions if c.low and c.column in step.figures
    )
    for cut, id_ in cuts:
        if figures[id_] < cut < 0.95 * step.figures[id_] and guide.place({**figures, id_: cut}).rule in rules:
            return id_, cut
    return None


def _rounded(values: np.ndarray, *, whole: bool) -> np.ndarray:
    """The values to three significant digits."""
    return np.array([float(f"{value:.3g}") for value in (values.round() if whole else values)])


def _one_at_a_time(guide: Guide, figures: Answers) -> Iterator[dict[str, np.ndarray]]:
    """For each figure, the values to try above it and those below, nearest first and within what is seen."""
    result, members = guide.project.result, guide.project.members
    for id_ in result.inputs:
        seen, now = members[id_].dropna(), figures.get(id_)
        if now is None:
            continue
        if result.columns[id_].role not in FIGURES:
            yield {
                id_: np.array(
                    [value for value in seen.value_counts().index[:_TRIED] if value != now], dtype=object
                )
            }
            continue
        values = np.linspace(seen.min(), seen.max(), _TRIED)
        if seen.max() > 0:
            values = np.append(values, np.geomspace(seen[seen > 0].min(), seen.max(), _TRIED))
        cuts = [
            end
            for rule in result.rules
            for c in rule.conditions
            if c.column == id_
            for end in (c.low, c.high)
        ]
        whole = bool((seen % 1 == 0).all())
        values = np.append(
            _rounded(values, whole=whole), [np.ceil(cut) if whole else cut for cut in cuts if cut is not None]
        )
        values = np.unique(np.append(values, np.quantile(seen, np.linspace(0, 1, 101), method="nearest")))
        yield {id_: values[values > now]}
        # A depot is not told to shrink, unless the figure divides another.
        if not guide.project.ranked or any(id_ == bottom for _, bottom in result.ratios.values()):
            yield {id_: values[values < now][::-1]}


def _all_at_once(guide: Guide, figures: Answers) -> dict[str, np.ndarray]:
    """The values to try with all sizes and volumes grown together; none if there are fewer than two."""
    result = guide.project.result
    volumes = [
        id_ for id_ in result.inputs if result.columns[id_].role in ("size", "business") and figures.get(id_)
    ]
    if len(volumes) < 2:
        return {}
    return {id_: _rounded(figures[id_] * (1 + _GROWTH / 100), whole=False) for id_ in volumes}


def _least(
    guide: Guide,
    figures: Answers,
    tier: int,
    varied: dict[str, np.ndarray],
    by_rule_too: bool,
    growth: np.ndarray | None = None,
) -> Step | None:
    """The first of the varied rows that reaches a better class, as a step."""
    project, scaling = guide.project, guide.project.result.scaling
    if not (count := len(next(iter(varied.values())))):
        return None
    rows = guide.rows(figures, count, **varied)
    reached = project.nearest_tiers(rows)
    fits = reached < tier if project.ranked else reached != tier
    if by_rule_too:
        fits &= tiers_by_rule(project.result.rules, rows) == reached
    if not fits.any():
        return None
    at = int(fits.argmax())
    widths = [1] * len(scaling.axes) + [len(category.shares) for category in scaling.categories]
    shift = scaling.encode(rows.iloc[[at]]) - scaling.encode(guide.rows(figures))
    cost = float(np.linalg.norm(shift / np.repeat(list(scaling.weights.values()), widths)))
    new = {id_: values.tolist()[at] for id_, values in varied.items()}
    return Step(new, int(reached[at]), cost, None if growth is None else int(growth[at]))
