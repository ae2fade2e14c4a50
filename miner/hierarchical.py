"""Agglomerative clustering, and k-means started from it, as scikit-learn estimators."""

import math
from collections.abc import Sequence
from typing import Any, Self, get_args

import numpy as np
from sklearn.utils import check_random_state

from .classing.fitting import Fit
from .classing.method import Linkage, Method, Metric, Name
from .cmeans import MAX_SWEPT_CLUSTERS
from .estimator import TableClusterer
from .partitions import means, renumber


class _FromHierarchy(TableClusterer):
    random_state: int | np.random.RandomState | None

    def predict(self, X: Any) -> np.ndarray:
        """Return the cluster of the nearest centre (k-means) or micro-cluster (the linkages)."""
        nearest = self._encode(X).nearest(self._prototypes)
        return self._prototype_labels[nearest]

    def _fit(self, X: Any, name: Name, metric: Metric) -> Fit:
        self._space, points = self._learn_space(X)
        most = self.n_clusters or points.count_distinct(min(MAX_SWEPT_CLUSTERS, math.isqrt(len(points))))
        ks = range(self.n_clusters or min(2, most), most + 1)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        fit = Fit(points.dense(), Method(name, metric, ks, seed=seed))
        classing = fit.classing()
        self.labels_ = renumber(classing.labels)
        self.n_clusters_, self.silhouettes_ = int(self.labels_.max()) + 1, classing.scores
        self.cluster_centers_ = self._space.decode(means(points, self.labels_))
        classing = classing.renumbered(self.labels_[np.unique(classing.labels, return_index=True)[1]])
        self._prototypes, self._prototype_labels = classing.prototypes, classing.prototype_labels
        return fit


class Hierarchical(_FromHierarchy):
    """Agglomerative clustering for tables of numbers and categories: merge the two nearest groups until
    k are left. Above 5,000 distinct rows, the groups to start from are about 1,200 summaries of close rows.

    Parameters
    ----------
    n_clusters : int or None, default=None
        The number of clusters. None chooses it by silhouette, from 2 to min(12, sqrt(n)).
    linkage : {"ward", "average", "complete", "single"}, default="ward"
        How the distance between two groups is measured.
    metric : {"euclidean", "cityblock"}, default="euclidean"
        The distance between two rows. Ward's linkage takes only the first.
    categorical, scaling, gamma
        As for `CMeans`.
    random_state : int, RandomState or None, default=0
        Draws the rows for the silhouettes and the summaries of a large table.

    Attributes
    ----------
    labels_, n_clusters_, cluster_centers_
        As for `CMeans`.
    silhouettes_ : dict
        The silhouette of each number of clusters that was tried.
    linkage_matrix_ : ndarray of shape (n_samples - 1, 4)
        The merges in SciPy's format, with heights in the scaled space.

    Examples
    --------
    >>> Hierarchical(2).fit_predict([[0], [1], [5], [7]]).tolist()
    [0, 0, 1, 1]
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        linkage: Linkage = "ward",
        metric: Metric = "euclidean",
        categorical: Sequence[str | int] | None = None,
        scaling: str = "z",
        gamma: float = 4.0,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.linkage: Linkage = linkage
        self.metric: Metric = metric
        self.categorical = categorical
        self.scaling = scaling
        self.gamma = gamma
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of a data frame, array or list of rows. `y` is ignored."""
        fit = self._fit(X, self.linkage, self.metric)
        self.linkage_matrix_ = fit.hierarchy.linkage_matrix(fit.leaf_of_row)
        return self

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.linkage not in get_args(Linkage):
            raise ValueError(f"linkage must be one of {get_args(Linkage)}, not {self.linkage!r}.")
        metrics = ("euclidean",) if self.linkage == "ward" else get_args(Metric)
        if self.metric not in metrics:
            raise ValueError(f"metric must be one of {metrics} for this linkage, not {self.metric!r}.")


class WardKMeans(_FromHierarchy):
    """k-means started from the means of the groups of Ward's hierarchy, which also suggests k.

    It has the parameters and attributes of `Hierarchical`, without those about the linkage and metric.

    Examples
    --------
    >>> WardKMeans(2).fit([[0], [1], [5], [7]]).cluster_centers_[0].round(1).tolist()
    [0.5, 6.0]
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        categorical: Sequence[str | int] | None = None,
        scaling: str = "z",
        gamma: float = 4.0,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.categorical = categorical
        self.scaling = scaling
        self.gamma = gamma
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of a data frame, array or list of rows. `y` is ignored."""
        self._fit(X, "kmeans", "euclidean")
        return self
