"""Learn how a project's indicators are scaled and weighted, and place its members as points."""

from dataclasses import dataclass
from math import isqrt

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import Choice, MethodName
from ...knowledge.depots.project import among
from ...knowledge.depots.scaling import Axis, Category, Scaling
from ...knowledge.depots.tables.columns import FIGURES
from ..cluster._geometry import far_fences
from ..cluster.constrained.constraints import Constraints
from ..cluster.constrained.method import Method
from ..cluster.constrained.micro_clusters import Classing
from .members import Plan
from .naming import magnitudes

#: Above this skewness, `log` scaling takes the logarithm.
_SKEWED = 0.5
#: A category's rarer values count as blanks.
_MOST_VALUES = 50
#: Two one-hot rows then differ by 2 in either metric, as in the working space; in Gower's they differ by 1.
_LENGTHS = {"euclidean": 2**0.5, "manhattan": 1.0, "gower": 0.5}


def _rounded(number: float) -> float:
    """Drop a number's last digits, which depend on the order in which rows were added up."""
    return float(f"{number:.10g}")


def weights_for(plan: Plan, size_weight: float) -> dict[str, float]:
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


_DEPOT_TIERS = 3, 7
_MOST_CLASSES = 12
#: A fit caps at most 2% of the rows at each end.
_MOST_CAPPED = 0.06


@dataclass(frozen=True, eq=False)
class ScaledMembers:
    """A project's members as points in the scaled space.

    `points` have extreme values capped, and are the ones clustered.
    """

    plan: Plan
    members: pd.DataFrame
    scaling: Scaling
    uncapped: np.ndarray
    points: np.ndarray

    @classmethod
    def of(cls, plan: Plan, members: pd.DataFrame, scaling: Scaling) -> "ScaledMembers":
        uncapped = scaling.encode(members)
        return cls(plan, members, scaling, uncapped, scaling.capped(uncapped))

    @property
    def settled(self) -> tuple[MethodName, Choice | None]:
        return self.plan.settings.settled(self.plan.layout.subject)

    def method(self, usual_k: int | None = None) -> Method:
        settings, rows, depots = self.plan.settings, len(self.members), self.plan.layout.subject == "depots"
        if (name := self.settled[0]) not in ("kmeans", "ward", "average", "complete", "single"):
            return Method("ward", ks=range(1, 2), seed=settings.seed, adopted=True)
        least, most = _DEPOT_TIERS if depots else (2, _MOST_CLASSES)
        if not settings.k and len(np.unique(self.points[:100], axis=0)) < least == _DEPOT_TIERS[0]:
            least = 2 if len(np.unique(self.points, axis=0)) < least else least
        most = min(most, max(least, isqrt(rows), *(len(group) + 1 for group in settings.apart)))
        ks = range(settings.k, settings.k + 1) if settings.k else range(least, most + 1)
        return Method(name, self.scaling.metric, ks, usual_k, balanced=depots, seed=settings.seed)

    def constraints(self) -> Constraints:
        """Turn the settings' ids into constraints on rows.

        A row that has left the project constrains nothing.
        """
        settings, ids = self.plan.settings, self.members["id"]
        named = [id_ for group in (*settings.together, *settings.apart) for id_ in group]
        places = {ids.iloc[row]: int(row) for row in (np.flatnonzero(among(ids, named)) if named else ())}
        together, apart = (
            [rows for group in groups if len(rows := [places[id_] for id_ in group if id_ in places]) > 1]
            for groups in (settings.together, settings.apart)
        )
        return Constraints(together, apart, settings.least_size)

    def sizes(self, found: Classing) -> np.ndarray:
        axes = [axis.id for axis in self.scaling.axes]
        size_axis = axes.index(self.plan.size) if self.plan.size in axes else None
        return magnitudes(self.points[:, : len(axes)], size_axis, found.labels)

    @property
    def outgrown(self) -> bool:
        """Whether the scaling no longer suits: many rows are capped, or an indicator has begun to vary."""
        capped = np.bincount(
            np.flatnonzero(self.uncapped != self.points) % max(1, self.points.shape[1]), minlength=1
        )
        left_out = self.plan.indicators.keys() - self.scaling.weights.keys()
        return capped.max() > 2 + _MOST_CAPPED * len(self.members) or any(
            self.members[id_].nunique() > 1 for id_ in left_out
        )

    def sinks_the_largest(self, found: Classing) -> bool:
        """Whether the largest depot is in the bottom tier, under weights and constraints that we chose."""
        plan, settings = self.plan, self.plan.settings
        chosen = settings.together or settings.apart or any(each.weight for each in settings.indicators)
        if plan.layout.subject != "depots" or plan.size not in self.scaling.weights or chosen:
            return False
        sizes = self.sizes(found)
        return (
            len(sizes) > 1
            and found.labels[self.members[plan.size].fillna(-np.inf).argmax()] == sizes.argmin()
        )
