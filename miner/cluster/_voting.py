"""Find groups in a table of any kind: mixtures and spectral clusterings of several scalings vote.

No one scaling suits every table, so each has a vote.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.stats import yeojohnson, yeojohnson_normmax

from ._embedding import Embedding
from ._geometry import distinct, rounding_step
from ._kmeans import kmeans, lloyd
from ._mixture import Mixture, Rows
from ._neighbours import Neighbours
from ._parallel import each
from ._partitions import agreement, renumber, silhouette
from ._points import Points
from .constrained.fitting import Fit
from .constrained.method import Method

Scaling = Literal["given", "range", "unskewed"]
#: A mixture in more dimensions has too many parameters for the rows of a small group.
COMPONENTS = 10
MOST_POWER = 10
#: The most columns of a narrow table; the rows with each value of a count, and its step in deviations.
NARROW, REPEATS, COARSE = 5, 10, 0.2


class View:
    """A scaling, learnt from a sample. The numbers come out with a mean variance of 1."""

    def __init__(self, sample: Points, scaling: Scaling, gamma: float) -> None:
        numbers, self.length = sample.numbers, np.sqrt(gamma / 2)
        varies = np.ptp(numbers, axis=0) > 0
        self.powers = {
            int(at): np.clip(yeojohnson_normmax(numbers[:, at]), -MOST_POWER, MOST_POWER).round(4)
            for at in np.flatnonzero(varies & (scaling == "unskewed"))
        }
        numbers = self._bent(numbers)
        spreads = {"given": 1, "range": np.ptp(numbers, axis=0), "unskewed": numbers.std(axis=0)}[scaling]
        self.centre, self.scales = numbers.mean(axis=0), np.where(varies, spreads, 1.0)
        if varies.any():
            self.scales *= np.sqrt(np.mean((numbers / self.scales).var(axis=0)[varies]))
        numbers = (numbers - self.centre) / self.scales
        self.axes = np.linalg.eigh(numbers.T @ numbers)[1][:, -COMPONENTS:]

    def _bent(self, numbers: np.ndarray) -> np.ndarray:
        bent = numbers.copy()
        for at, power in self.powers.items():
            bent[:, at] = yeojohnson(numbers[:, at], power)
        return bent

    def points(self, points: Points) -> Points:
        return replace(points, numbers=(self._bent(points.numbers) - self.centre) / self.scales)

    def rows(self, points: Points) -> Rows:
        """Return the leading principal components of the numbers, with the categories."""
        numbers, indicators = np.hsplit(self.points(points).dense(), [points.n_numbers])
        return Rows(numbers @ self.axes, indicators / self.length)


def unrounded(sample: Points, seed: int) -> Points | None:
    """Spread each count or grade of a narrow table over its step, or each value would pass for a group.

    Returns None if there is nothing to spread. A column of two values is a category in all but name.
    """
    if sample.n_numbers + sample.codes.shape[1] > NARROW:
        return None
    numbers, random = sample.numbers.copy(), np.random.default_rng(seed)
    for column in numbers.T:
        step = rounding_step(column)
        if 2 < len(np.unique(column)) <= len(column) / REPEATS and step > COARSE * column.std():
            column += random.uniform(-step / 2, step / 2, len(column))
    return None if np.array_equal(numbers, sample.numbers) else replace(sample, numbers=numbers)


RIDGE, ROUNDS = 0.03, 25
KMEANS_STARTS = 8
CLEARLY_LIKELIER = 0.05  # in the log-likelihood of each row
NEIGHBOURS, LEAST_SCALE, FAINT_LINKS, LEAST_EIGENVALUE = 30, 0.1, 0.02, 0.01
#: In the evidence for a k, beside the voters' agreement at 1.
SILHOUETTE_WEIGHT, GAP_WEIGHT = 2, 0.2


@dataclass(frozen=True, eq=False)
class Seen:
    """The sample in one view."""

    X: np.ndarray
    rows: Rows
    rounding: float  # the mean step between the values of a number
    ward: Fit | None
    embedding: Embedding  # of the distinct rows
    kinds: np.ndarray  # each row's place among those


@dataclass(frozen=True, eq=False)
class Vote:
    labels: np.ndarray
    agreement: float
    worth: float  # the mixtures' log-likelihood less their parameters, as in Akaike's criterion


def _seen(job: tuple[Points, Sequence[View], int], index: int) -> Seen:
    sample, views, most = job
    X = views[index].points(sample).dense()
    points, kinds = distinct(X)
    graph = Neighbours.of(points, NEIGHBOURS).affinities(NEIGHBOURS, least_scale=LEAST_SCALE)
    embedding = Embedding.regularised(graph, most + 1, FAINT_LINKS)
    ward = Fit(X, Method("ward", ks=range(1, most + 1))) if sample.codes.size else None
    rounding = sum(map(rounding_step, X.T[: sample.n_numbers])) / max(1, sample.n_numbers)
    return Seen(X, views[index].rows(sample), rounding, ward, embedding, kinds)


def _vote(job: tuple[Sequence[Seen], int], k: int) -> Vote:
    members, worths, (views, seed) = [], [], job
    for at, seen in enumerate(views):
        linked, mixtures = _voters(seen, min(k, len(seen.embedding.vectors)), seed + at)
        members += [linked, *(mixture.labels(seen.rows) for mixture in mixtures)]
        likelihood = max(mixture.posteriors(seen.rows)[1] for mixture in mixtures)
        worths.append(len(seen.X) * likelihood - k * seen.rows.parameters)
    labels = _median(members, k)
    return Vote(
        labels, float(np.mean([agreement(labels, member) for member in members])), float(np.mean(worths))
    )


def _voters(seen: Seen, k: int, seed: int) -> tuple[np.ndarray, list[Mixture]]:
    """Return a view's four voters: the clusters of its graph, and three mixtures from different starts."""
    linked = kmeans(seen.embedding.rows(k), k, seed, 3)[0][seen.kinds]
    centred = kmeans(seen.X, k, seed, KMEANS_STARTS)[0]
    # Categories cut a graph into cells, so there Ward's groups are the better start.
    starts = [centred, *[seen.ward.draft(k)] * 2] if seen.ward else [centred, linked, centred]
    if seen.ward and seen.rows.numbers.size:
        # Distances also part rows by a category that has to do with nothing else. Likelihoods do not.
        by_numbers = kmeans(seen.rows.numbers, k, seed, 3)[0]
        rival, *own = (_likelihood(seen, start) for start in (by_numbers, *starts[:2]))
        starts = [by_numbers] * 3 if rival > max(own) + CLEARLY_LIKELIER else starts
    kinds = zip(starts, (False, False, True), strict=True)
    return linked, [Mixture.fit(seen.rows, start, RIDGE, ROUNDS, tied=tied) for start, tied in kinds]


def _likelihood(seen: Seen, labels: np.ndarray) -> float:
    """Score a partition by its likelihood.

    No group counts as tighter than the rounding, or the values of one count would be the likeliest.
    """
    ridge = max(RIDGE, seen.rounding**2)
    return Mixture.fit(seen.rows, labels, ridge, 3, tied=True).posteriors(seen.rows)[1]


def _median(members: Sequence[np.ndarray], k: int) -> np.ndarray:
    """Return the partition nearest to all the members: k-means on their labels, started from each."""
    kinds, of_row, counts = np.unique(
        np.column_stack(members), axis=0, return_inverse=True, return_counts=True
    )
    H, weights = np.eye(k)[kinds].reshape(len(kinds), -1), counts.astype(float)
    most = kinds.max()
    starts = {tuple(renumber(start)) for start in kinds.T if start.max() == most}
    runs = [lloyd(H, weights, np.array(start)) for start in sorted(starts)]
    costs = [weights @ np.square(H - centres[labels]).sum(axis=1) for labels, centres in runs]
    return runs[np.round(costs, 6).argmin()][0][of_row]


def vote(
    sample: Points, views: Sequence[View], ks: range, seed: int
) -> tuple[np.ndarray, int, dict[int, float]]:
    """Return the sample's labels, the best k and, if there was a choice, the evidence for each."""
    seen = each(_seen, (sample, views, ks[-1]), range(len(views)))
    votes = each(_vote, (seen, seed), ks)
    if len(ks) == 1:
        return votes[0].labels, ks[0], {}
    # Every combination of a few categories stands apart, but explains no more than coarser clusters do.
    lone = not sample.n_numbers and sample.codes.shape[1] == 1  # which has nothing else to explain
    last = len(ks) if lone else np.round([one.worth for one in votes], 6).argmax()
    allowed = dict(zip(ks, votes[: 1 + last], strict=False))
    evidence = {k: one.agreement for k, one in allowed.items()}
    for view, one in zip(views, seen, strict=True):
        distances = view.points(sample).pairwise_distances()
        for k, voted in allowed.items():
            score, gap = silhouette(distances, voted.labels), one.embedding.gap(k, LEAST_EIGENVALUE)
            evidence[k] += (SILHOUETTE_WEIGHT * score + GAP_WEIGHT * gap) / len(views)
    best = max(evidence, key=lambda k: round(evidence[k], 9))
    return allowed[best].labels, best, evidence


def placed(points: Points, sample: Points, labels: np.ndarray, views: Sequence[View]) -> np.ndarray:
    """Describe the sample's clusters as a mixture in each view, and let those place every row."""
    mixtures = [(view, Mixture.fit(view.rows(sample), labels, RIDGE, 1)) for view in views]
    shares = ([one.posteriors(view.rows(block))[0] for view, one in mixtures] for block in points.blocks)
    return np.concatenate([np.sum(each, axis=0).round(9).argmax(axis=0) for each in shares])
