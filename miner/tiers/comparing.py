"""Runs every method on one project's rows, to be seen side by side."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from sklearn.decomposition import PCA

from ...knowledge.depots.methods import FitDetails, MethodName, Tuning
from ...knowledge.depots.project import Project
from ...knowledge.errors import Refusal
from ...knowledge.wording import Text, say
from ..cluster._geometry import sorted_rows, spread
from ..cluster._partitions import agreement, silhouette
from ..cluster.constrained.method import distances
from .fitting import Progress, fit_members
from .members import Plan
from .updating import matching_numbers

COMPARED: tuple[MethodName, ...] = (
    "auto", "kmeans", "ward", "cmeans", "cavm", "fcm", "dsom-fcm", "isc-clarans", "ga-isc", "morse",
    "link-ensemble",
)  # fmt: skip
MOST_ROWS = 1000
RESAMPLES = 5


@dataclass(frozen=True, eq=False)
class MethodResult:
    """One method's classes, numbered from 1 as the project's most similar ones are."""

    method: MethodName
    tiers: np.ndarray
    account: FitDetails
    silhouette: float
    #: Of the classes' mean Jaccard overlaps.
    stability: float
    #: The adjusted Rand index with the project's own classes.
    agreement: float

    @property
    def sizes(self) -> dict[int, int]:
        return dict(sorted(Counter(self.tiers.tolist()).items()))


@dataclass(frozen=True, eq=False)
class MethodComparison:
    k: int | None
    #: Each row on the first two principal axes of the project's space.
    places: np.ndarray
    trials: list[MethodResult]
    refused: dict[MethodName, Text]


def compare_methods(project: Project, own_plan: Plan, k: int | None, progress: Progress) -> MethodComparison:
    """Cluster the project's rows by every method, and score each.

    The project's indicators, weights and scaling stay. Its constraints and its distance do not apply.
    """
    scaling, seed = project.result.scaling, project.settings.seed
    points = scaling.capped(scaling.encode(project.members))
    rows = np.sort(sorted_rows(points)[spread(len(points), MOST_ROWS, seed)])
    members, between = (
        project.members.iloc[rows].reset_index(drop=True),
        distances(points[rows], scaling.metric),
    )
    own, trials, refused = members["tier"].to_numpy() - 1, [], {}
    for method, plan in _plans(own_plan, k):
        progress((len(trials) + len(refused)) / len(COMPARED), say(f"method_{method}"))
        try:
            found = fit_members(plan, members)
        except Refusal as refusal:
            refused[method] = refusal.text
            continue
        labels, stability = found.classing.labels, float(found.stability(resamples=RESAMPLES).mean())
        scores = silhouette(between, labels), stability, agreement(labels, own)
        numbers = matching_numbers(labels, own, int(max(own.max(), labels.max())) + 1)
        trials.append(MethodResult(method, numbers[labels] + 1, found.account, *scores))
    return MethodComparison(k, _flattened(points[rows]), trials, refused)


def _plans(own: Plan, k: int | None) -> Iterator[tuple[MethodName, Plan]]:
    settings = own.settings
    plain = {"k": k, "distance": "euclidean", "together": [], "apart": [], "least_size": 1}
    for method in COMPARED:
        tuning = settings.tuning if method == settings.method else Tuning()
        yield (
            method,
            replace(own, settings=settings.model_copy(update={**plain, "method": method, "tuning": tuning})),
        )


def _flattened(points: np.ndarray) -> np.ndarray:
    if points.shape[1] > 2 and len(points) > 2:
        return PCA(2, svd_solver="full").fit_transform(points)
    return np.pad(points, ((0, 0), (0, 2)))[:, :2]
