"""The estimator that chooses its own method."""

from dataclasses import KW_ONLY, replace

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import Choice
from ._estimator import clusterer
from ._geometry import spread
from ._neighbours import Neighbours
from ._partitions import MAX_SWEPT_CLUSTERS, numbers_to_try, renumber, resize
from ._points import Points
from ._sampling import Sample, SampleClusterer
from ._shapes import GRAPHS, Shapes, find_shapes, leaves_sheets
from ._space import SCALINGS, Space
from ._voting import Scaling, View, placed, unrounded, vote
from .constrained.fitting import fit
from .constrained.method import Method

SHAPE_ROWS, VOTING_ROWS = 8000, 2000
MOST_SHAPES, MOST_VOTED = 50, 14
#: Fewer points than this, or than so many for each cluster, show no shapes.
LEAST_SHAPE_ROWS, LEAST_ROWS_EACH = 100, 5
#: Columns whose ranges differ by no more than this factor are taken to be in one unit, as on a map.
ONE_UNIT = 5


@clusterer
class AutoCluster(SampleClusterer):
    """Chooses the method, the scaling and k from the table alone. All of it is our own.

    - Points in two or three dimensions may form shapes. A Gaussian mixture, `Morse` and three spectral
      clusterings compete, and the one that cuts the fewest links between neighbours wins. k is where the
      spectra, the density peaks and the cuts all show a gap.
    - In any other table, or where no valley of the density parts the shapes, mixtures and spectral
      clusterings vote, each in three scalings. k is where the voters agree, the silhouette is high and the
      spectrum has a gap; but it is no more than Akaike's criterion allows.
    - Mixtures would undo `weights`, so with those it is k-means.

    Shapes are sought on at most 8,000 distinct rows, and the vote is taken on at most 2,000 rows.
    `predict` gives the cluster of the nearest fitted row.

    Parameters
    ----------
    scaling : {"auto", "z", "range", "none"}, default="auto"
        The first also limits the pull of a few far values. Any other is the only one used.

    Attributes
    ----------
    choice_ : {"consensus", "mixture", "spectral", "morse", "demands"}
        What made the clusters. The last is k-means.
    evidence_ : dict
        For each k that came into question, the score by which one was chosen.

    Examples
    --------
    >>> runs = [[x] for start in (0, 30, 60) for x in range(start, start + 8)]
    >>> model = AutoCluster().fit(runs)
    >>> model.n_clusters_, model.choice_, model.stability(runs).tolist()
    (3, 'consensus', [1.0, 1.0, 1.0])
    """

    _: KW_ONLY
    scaling: str = "auto"

    _scalings = "auto", *SCALINGS

    def _learn_space(self, table: pd.DataFrame) -> Space:
        if self.scaling != "auto":
            return super()._learn_space(table)
        return Space.fit(
            table, self.categorical, "z", self.gamma, self.weights, self._most_values, fenced=True
        )

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        self.choice_: Choice = "consensus"
        self.evidence_: dict[int, float] = {}
        self._stretch = np.ones(points.n_numbers)
        ks = numbers_to_try(points, self.n_clusters, MOST_VOTED)
        if ks[-1] == 1:
            labels = np.zeros(len(points), dtype=np.intp)
        elif any(weight != 1 for weight in (self.weights or {}).values()):
            found = fit(points.dense(), Method("kmeans", ks=ks[:MAX_SWEPT_CLUSTERS], seed=seed))
            self.choice_, self.silhouettes_, labels = "demands", found.scores, found.labels
        elif (labels := self._shapes(space, points, seed)) is not None:
            return labels
        else:
            labels = self._voted(points, ks, seed)
        self._remember(points, labels, seed)
        return labels

    def _shapes(self, space: Space, points: Points, seed: int) -> np.ndarray | None:
        if not points.low_dimensional or points.n_numbers < 2:
            return None
        stretch = self._as_on_a_map(space, points) if self.scaling == "auto" else self._stretch
        points = replace(points, numbers=points.numbers * stretch)
        sample = Sample.of(points, seed, self.n_clusters, SHAPE_ROWS)
        if len(sample) < max(LEAST_SHAPE_ROWS, LEAST_ROWS_EACH * (self.n_clusters or 0)):
            return None
        neighbours = Neighbours.of(sample.X, max(GRAPHS)[0])
        if leaves_sheets(sample.X, neighbours):
            return None
        ks = numbers_to_try(sample.points, self.n_clusters, MOST_SHAPES)
        shapes = Shapes(sample, neighbours, ks[-1] + 1, seed)
        found, evidence = find_shapes(shapes, ks)
        if not shapes.parted_by_valleys(found.labels) and (self.n_clusters or 0) <= MOST_VOTED:
            return None
        self.choice_, self.evidence_, self._stretch = found.choice, evidence if len(ks) > 1 else {}, stretch
        return self._extend(sample, found.labels, points)

    def _as_on_a_map(self, space: Space, points: Points) -> np.ndarray:
        """Return the factors that give the columns their own unit back or, if they differ, equal ranges."""
        scales, ranges = np.array([column.scale for column in space.numeric]), np.ptp(points.numbers, axis=0)
        spans = scales * ranges
        return scales / spans.max() if spans.max() <= ONE_UNIT * spans.min() else 1 / ranges

    def _voted(self, points: Points, ks: range, seed: int) -> np.ndarray:
        sample = points[spread(len(points), max(VOTING_ROWS, 10 * ks[-1]), seed)]
        self.n_sampled_ = len(sample) if len(sample) < len(points) else None
        most = sample.count_distinct(ks[-1])
        ks, views = range(min(ks[0], most), most + 1), self._views(sample)
        if len(ks) > 1 and (smooth := unrounded(sample, seed)):
            _, k, self.evidence_ = vote(smooth, self._views(smooth), ks, seed)
            labels = vote(sample, views, range(k, k + 1), seed)[0]
        else:
            labels, _, self.evidence_ = vote(sample, views, ks, seed)
        labels = renumber(placed(points, sample, labels, views) if self.n_sampled_ else labels)
        return resize(points, labels, self.n_clusters or max(2, labels.max() + 1))

    def _views(self, sample: Points) -> list[View]:
        several = self.scaling == "auto" and sample.n_numbers
        scalings: tuple[Scaling, ...] = ("given", "range", "unskewed") if several else ("given",)
        return [View(sample, scaling, self.gamma) for scaling in scalings]

    def _nearest(self, points: Points) -> np.ndarray:
        return super()._nearest(replace(points, numbers=points.numbers * self._stretch))
