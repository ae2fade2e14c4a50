"""Learns how a project's indicators are scaled and weighted."""

import numpy as np
import pandas as pd

from ...knowledge.depots.scaling import Axis, Category, Scaling
from ...knowledge.depots.tables.columns import FIGURES
from ..cluster._geometry import far_fences
from .members import Plan

#: Above this skewness, `log` scaling takes the logarithm.
_SKEWED = 0.5
#: A category's rarer values count as blanks.
_MOST_VALUES = 50
#: Two one-hot rows then differ by 2 in either metric, as in the working space; in Gower's they differ by 1.
_LENGTHS = {"euclidean": 2**0.5, "manhattan": 1.0, "gower": 0.5}


def _rounded(number: float) -> float:
    """Drop a number's last digits, which depend on the order in which rows were added up."""
    return float(f"{number:.10g}")


def weights_for(plan: Plan, size_weight: float = 1) -> dict[str, float]:
    """Gives each indicator's weight: the user's own, or else the pack's for its role."""
    roles = {id_: plan.columns[id_].role for id_ in plan.indicators}
    usual = dict.fromkeys(roles, 1.0)
    if plan.layout.subject == "depots":
        for id_, role in roles.items():
            if given := plan.role_weights.get(role if role in ("size", "business") else "figure"):
                usual[id_] = min(given.each, (given.together / list(roles.values()).count(role)) ** 0.5)
        top = max(usual.values())
        usual = {
            id_: round(weight / top, 2) * (size_weight if id_ == plan.size else 1)
            for id_, weight in usual.items()
        }
    return {id_: each.weight or usual[id_] for id_, each in plan.indicators.items()}


def _skewness(values: np.ndarray) -> float:
    scores = (values - values.mean()) / values.std()
    return float(np.mean(scores * scores * scores))


def _axis(plan: Plan, id_: str, weight: float, values: np.ndarray) -> Axis:
    settings, known, knee = plan.settings, np.sort(values[~np.isnan(values)]), None
    if settings.scaling == "log" and np.median(known) >= 0 and (skewness := _skewness(known)) > _SKEWED:
        candidate = float(np.quantile(known[known > 0], 0.1))
        if abs(_skewness(bent := np.arcsinh(known / candidate))) < skewness:
            known, knee = bent, candidate
    ends = None
    if settings.outliers == "cap":
        least, first, third, most = np.quantile(known, [0.02, 0.25, 0.75, 0.98], method="nearest")
        least, most = max(least, known[:2][-1]), min(most, known[-2:][0])
        if third > first:
            reach = max(1.5 * (third - first), np.log(10) if knee else 0)
            ends = min(least, first - reach), max(most, third + reach)
            known = np.clip(known, *ends)
    elif settings.scaling == settings.method == "auto" and (ends := far_fences(known)):
        known = np.clip(known, *ends)
    median = np.median(known)
    filled = np.append(known, np.full(len(values) - len(known), median))
    by_range = settings.distance == "gower" or settings.scaling == "range"
    centre = _rounded(filled.mean())
    spread = _rounded(np.ptp(filled) if by_range else 1 if settings.scaling == "none" else filled.std())
    low, high = ((end - centre) / spread for end in ends) if ends else (None, None)
    blank = (median - centre) / spread
    return Axis(
        id=id_, weight=weight, centre=centre, spread=spread, knee=knee, blank=blank, low=low, high=high
    )


def learn_scaling(plan: Plan, members: pd.DataFrame, weights: dict[str, float]) -> Scaling:
    """Learn each indicator's centre, spread and caps. Indicators that do not vary are left out."""
    settings, axes, categories = plan.settings, list[Axis](), list[Category]()
    for id_, weight in weights.items():
        if members[id_].nunique() < 2:
            continue
        if plan.columns[id_].role in FIGURES:
            axes.append(_axis(plan, id_, weight, members[id_].to_numpy()))
        else:
            counts = members[id_].value_counts(normalize=True).sort_index().nlargest(_MOST_VALUES)
            shares = {str(value): float(share) for value, share in counts.items()}
            categories.append(
                Category(id=id_, weight=weight, shares=shares, length=_LENGTHS[settings.distance])
            )
    scaled = pd.DataFrame({axis.id: axis.scaled(members[axis.id].to_numpy()) for axis in axes})
    scaled = (
        scaled.clip(
            pd.Series({a.id: a.low for a in axes}, dtype=float),
            pd.Series({a.id: a.high for a in axes}, dtype=float),
            axis=1,
        )
        if axes
        else scaled
    )
    if settings.scaling == "range" and settings.distance != "gower" and axes:
        # One common factor makes the mean variance 1, so a category's mismatch costs what it does under z.
        factor = _rounded(float(np.sqrt(scaled.var(ddof=0).mean())))
        scaled /= factor
        axes = [_shrunk(axis, factor) for axis in axes]
    covariance = _covariance(scaled) if plan.layout.subject == "depots" and len(axes) > 1 else None
    metric = "euclidean" if settings.distance == "euclidean" else "cityblock"
    return Scaling(axes=axes, categories=categories, metric=metric, covariance=covariance)


def _shrunk(axis: Axis, factor: float) -> Axis:
    points = {key: at / factor for key in ("blank", "low", "high") if (at := getattr(axis, key)) is not None}
    return axis.model_copy(update={"spread": axis.spread * factor, **points})


def _covariance(scaled: pd.DataFrame) -> list[list[float]]:
    """Estimate the indicators' covariance, from which blanks are filled.

    Pairs are compared on different rows, so the matrix is mended until estimates from it are stable.
    """
    values, vectors = np.linalg.eigh(scaled.corr().fillna(0).to_numpy())
    deviations = scaled.std().to_numpy()
    mended = (vectors * np.maximum(values, 0.05)) @ vectors.T * np.outer(deviations, deviations)
    return [list(map(_rounded, row)) for row in mended.round(9)]
