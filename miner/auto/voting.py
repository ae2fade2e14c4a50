"""Groups in a table of any kind: mixtures and spectral clusterings of several scalings vote."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..embedding import Embedding
from ..kmeans import kmeans, lloyd
from ..neighbours import Neighbours
from ..parallel import each
from ..partitions import agreement, renumber, silhouette
from ..points import Points
from .mixture import Mixture, Rows
from .views import View

RIDGE, ROUNDS = 0.03, 25
KMEANS_STARTS = 4
NEIGHBOURS, FAINT_LINKS, LEAST_EIGENVALUE = 30, 0.02, 0.01
#: In the evidence for a k, beside the voters' agreement at 1.
SILHOUETTE_WEIGHT, GAP_WEIGHT = 2, 0.2


@dataclass(frozen=True, eq=False)
class Seen:
    """The sample in one view."""

    X: np.ndarray
    rows: Rows
    embedding: Embedding


@dataclass(frozen=True, eq=False)
class Vote:
    labels: np.ndarray
    agreement: float


def _seen(job: tuple[Points, Sequence[View], int], index: int) -> Seen:
    sample, views, most = job
    X = views[index].points(sample).dense()
    graph = Neighbours.of(X, NEIGHBOURS).affinities(NEIGHBOURS, least_scale=0.1)
    embedding = Embedding.regularised(graph, most + 1, FAINT_LINKS)
    return Seen(X, views[index].rows(sample), embedding)


def _vote(job: tuple[Sequence[Seen], int], k: int) -> Vote:
    """Each view has four votes: two for a mixture, one for a mixture of one shape, and one for its graph."""
    members, (views, seed) = [], job
    for seen in views:
        start = kmeans(seen.X, k, seed, KMEANS_STARTS)[0]
        free, tied = (Mixture.fit(seen.rows, start, RIDGE, ROUNDS, tied=tied) for tied in (False, True))
        members += [*[free.labels(seen.rows)] * 2, tied.labels(seen.rows)]
        members.append(kmeans(seen.embedding.rows(k), k, seed, 3)[0])
    labels = _median(members, k)
    return Vote(labels, float(np.mean([agreement(labels, member) for member in members])))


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


def vote(sample: Points, views: Sequence[View], ks: range, seed: int) -> tuple[np.ndarray, dict[int, float]]:
    """Return the sample's labels at the best k and, if there was a choice, the evidence for each."""
    seen = each(_seen, (sample, views, ks[-1]), range(len(views)))
    votes = each(_vote, (seen, seed), ks)
    if len(ks) == 1:
        return votes[0].labels, {}
    evidence = np.array([one.agreement for one in votes])
    for view, each_seen in zip(views, seen, strict=True):
        distances = view.points(sample).pairwise_distances()
        evidence += [
            (
                SILHOUETTE_WEIGHT * silhouette(distances, one.labels)
                + GAP_WEIGHT * each_seen.embedding.gap(k, LEAST_EIGENVALUE)
            )
            / len(views)
            for k, one in zip(ks, votes, strict=True)
        ]
    return votes[evidence.round(9).argmax()].labels, dict(zip(ks, evidence.tolist(), strict=True))


def placed(points: Points, sample: Points, labels: np.ndarray, views: Sequence[View]) -> np.ndarray:
    """Describe the sample's clusters as a mixture in each view, and let those place every row."""
    mixtures = [(view, Mixture.fit(view.rows(sample), labels, RIDGE, 1)) for view in views]
    shares = ([one.posteriors(view.rows(block))[0] for view, one in mixtures] for block in points.blocks)
    return np.concatenate([np.sum(each, axis=0).round(9).argmax(axis=0) for each in shares])
