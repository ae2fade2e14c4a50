"""Agglomerative clustering, and k-means started from it, as scikit-learn estimators."""

from dataclasses import KW_ONLY
from typing import get_args

import numpy as np

from ._estimator import TableClusterer, clusterer
from ._partitions import MAX_SWEPT_CLUSTERS, numbers_to_try, renumbered
from ._points import Points
from ._space import Space
from .constrained.fitting import Fit
from .constrained.method import Linkage, Method, Metric, Name


class _FromHierarchy(TableClusterer):
    """The base of the estimators that start from a hierarchy.

    `predict` gives the cluster of the nearest centre (k-means) or micro-cluster (the linkages).
    """

    def _fit(self, points: Points, name: Name, metric: Metric, seed: int) -> tuple[Fit, np.ndarray]:
        ks = numbers_to_try(points, self.n_clusters, MAX_SWEPT_CLUSTERS)
        fit = Fit(points.dense(), Method(name, metric, ks, seed=seed))
        classing = fit.classing()
        self.silhouettes_, self.n_sampled_ = classing.scores, classing.summaries_linked
        self._prototypes, self._prototype_labels = classing.prototypes, classing.prototype_labels
        return fit, classing.labels

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        self._prototype_labels = renumbered(self._prototype_labels, old_numbers)

    def _nearest(self, points: Points) -> np.ndarray:
        return self._prototype_labels[points.nearest(self._prototypes)]


@clusterer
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
    categorical, scaling, gamma, weights, random_state
        See `TableClusterer`.

    Attributes
    ----------
    n_sampled_ : int or None
        The number of summaries that were linked, if not the rows themselves.
    linkage_matrix_ : ndarray of shape (n_samples - 1, 4)
        The merges in SciPy's format, with heights in the scaled space.

    Examples
    --------
    >>> Hierarchical(2).fit_predict([[0], [1], [5], [7]]).tolist()
    [0, 0, 1, 1]
    """

    _: KW_ONLY
    linkage: Linkage = "ward"
    metric: Metric = "euclidean"

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        self._fitted, labels = self._fit(points, self.linkage, self.metric, seed)
        return labels

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        super()._describe(points, places, old_numbers)
        self.linkage_matrix_ = self._fitted.hierarchy.linkage_matrix(self._fitted.leaf_of_row[places])
        del self._fitted

    def _check_parameters(self) -> None:
        super()._check_parameters()
        self._check_choice("linkage", get_args(Linkage))
        self._check_choice("metric", ("euclidean",) if self.linkage == "ward" else get_args(Metric))


class WardKMeans(_FromHierarchy):
    """k-means started from the means of the groups of Ward's hierarchy, which also suggests k.

    It has the parameters and attributes of `Hierarchical`, without those about the linkage and metric.

    Examples
    --------
    >>> WardKMeans(2).fit([[0], [1], [5], [7]]).cluster_centers_[0].round(1).tolist()
    [0.5, 6.0]
    """

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        return self._fit(points, "kmeans", "euclidean", seed)[1]
