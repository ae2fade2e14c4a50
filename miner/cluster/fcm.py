"""Fuzzy c-means, and the indices and Gerschgorin disks that choose its number of clusters."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from scipy.special import entr

from . import _fuzzy
from ._estimator import TableClusterer, clusterer
from ._fuzzy import lifted, memberships, refine, squared_distances, start
from ._geometry import spread
from ._parallel import each
from ._partitions import numbers_to_try
from ._points import Points
from ._space import Space

#: Tried in turn while the fuzzy partition collapses onto the grand mean.
FUZZINESSES = 2.0, 1.5, 1.25, 1.1
COLLAPSED = 0.05
LEAST_CENTRES = 4


def partition_entropy(U: np.ndarray) -> float:
    return float(entr(U).sum() / U.shape[1])


def xie_beni(X: np.ndarray, U: np.ndarray, centres: np.ndarray, m: float) -> float:
    """Return the fuzzy sum of squares for each row, over the squared distance of the two nearest centres."""
    if len(centres) < 2 or not (least := pdist(centres, "sqeuclidean").min()):
        return np.inf
    return float(np.sum(U**m * squared_distances(lifted(X), centres)) / (len(X) * least))


def indices(X: np.ndarray, centres: np.ndarray, m: float) -> dict[str, float]:
    """Return the two usual indices, and the entropy as a share of its greatest value. Less is better."""
    U = memberships(X, centres, m)
    entropy = partition_entropy(U)
    return {
        "entropy": entropy,
        "relative_entropy": entropy / np.log(max(2, len(centres))),
        "xie_beni": xie_beni(X, U, centres, m),
    }


@dataclass(frozen=True, eq=False)
class Disks:
    """The Gerschgorin disks of the matrix of overlaps between too many fuzzy clusters, in falling order.

    Each separate group of rows gives one disk whose centre is near 1.
    """

    centres: np.ndarray
    radii: np.ndarray
    collapsed: bool

    @classmethod
    def of(cls, U: np.ndarray) -> Self:
        overlaps = U @ U.T
        scale = np.sqrt(overlaps.sum(axis=1))
        overlaps /= np.outer(scale, scale)
        aside = len(U) - 1 - overlaps.diagonal()[::-1].round(12).argmin()
        rest = np.delete(np.arange(len(U)), aside)
        values, vectors = np.linalg.eigh(overlaps[np.ix_(rest, rest)])
        radii = np.abs(overlaps[aside, rest] @ vectors)
        return cls(values[::-1], radii[::-1], bool(np.linalg.eigvalsh(overlaps)[-2] < COLLAPSED))

    @classmethod
    def of_rows(cls, X: np.ndarray, c: int, seed: int) -> Self:
        """Use the fuzziest partition into c clusters that does not collapse, or else the last one."""
        centres = start(X, c, seed)
        tried = (cls.of(memberships(X, refine(X, centres, m)[0], m)) for m in FUZZINESSES)
        disks = next(tried)
        while disks.collapsed and (sharper := next(tried, None)):
            disks = sharper
        return disks

    @property
    def room(self) -> np.ndarray:
        """G(1), G(2), ...: the room between each centre and the next disk."""
        return self.centres[:-1] - self.centres[1:] - self.radii[1:]

    @property
    def k(self) -> int:
        return int(self.room[1:].round(12).argmax()) + 2


CHOOSING_ROWS = 3000


def _indices_at(job: tuple[np.ndarray, float, int], k: int) -> dict[str, float]:
    X, m, seed = job
    return indices(X, _fuzzy.refine(X, _fuzzy.start(X, k, seed), m)[0], m)


@clusterer
class FuzzyClusterer(TableClusterer):
    """The base of the estimators that end with fuzzy c-means.

    Parameters
    ----------
    fuzziness : float or None, default=None
        The exponent m, above 1. None is 2 in up to four dimensions, and max(1.15, 1 + 4 / d) in more.

    Attributes
    ----------
    memberships_ : ndarray of shape (n_samples, n_clusters_)
        How far each row belongs to each cluster. `labels_` has the greatest, and `confidence_` its value.
    fuzziness_ : float
        The exponent that was used.
    n_iter_ : int
        The iterations of the final fit.
    """

    _: KW_ONLY
    fuzziness: float | None = None

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return each row's memberships, which sum to 1."""
        return self._memberships(self._encode(X))

    def _start(self, points: Points, X: np.ndarray, seed: int) -> np.ndarray:
        """Return the centres to start from."""
        raise NotImplementedError

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        X = points.dense()
        self.fuzziness_ = self.fuzziness or _fuzzy.usual_fuzziness(X.shape[1])
        self._fuzzy_centres, self.n_iter_ = _fuzzy.refine(X, self._start(points, X, seed), self.fuzziness_)
        return points.nearest(self._fuzzy_centres)

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        self._centres = self._fuzzy_centres = self._fuzzy_centres[old_numbers]
        self.cluster_centers_ = self._space.decode(self._centres)
        self.memberships_ = self._memberships(points)[places]
        self.confidence_ = self.memberships_.max(axis=1)

    def _memberships(self, points: Points) -> np.ndarray:
        parts = [
            _fuzzy.memberships(block.dense(), self._centres, self.fuzziness_).T for block in points.blocks
        ]
        return np.vstack(parts)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.fuzziness is not None:
            self._check_number("fuzziness", pd.Interval(1, np.inf, "neither"))


class FuzzyCMeans(FuzzyClusterer):
    """Fuzzy c-means, started from k-means, with k from the Gerschgorin-disk index.

    The index is after the abstract of Yue, Huang and Wang, "Matrix eigenvalue analysis-based clustering
    validity index" (2014): begin with a fuzzy partition, derive a correlation matrix from it, and let the
    disks round its eigenvalues give the number of clusters. The rest is our own:

    - One fit with too many clusters, max(4, min(35, sqrt(n))), gives the matrix of their overlaps.
    - The cluster that overlaps itself least is set aside. The others' eigenvalues are the centres of the
      disks, and its overlaps with their eigenvectors are the radii.
    - k is where there is most room between a centre and the next disk.

    It is good on separate round groups; on real tables it is no better than Xie and Beni's index. Above 3,000
    rows, k is chosen on a sample. The final fit takes every row. See `FuzzyClusterer` for the parameters.

    Attributes
    ----------
    disks_ : DataFrame
        Each disk's `centre`, `radius` and the `room` before the next, indexed from 1. It is empty if k was
        given, or if fewer than four rows differ; then Xie and Beni's index chooses.
    indices_ : DataFrame
        For each k that was tried: the partition `entropy`, that over ln k, and `xie_beni`. Less is better.

    Examples
    --------
    >>> FuzzyCMeans(2).fit([[0], [1], [4], [5]]).memberships_.round(2).tolist()
    [[0.99, 0.01], [0.98, 0.02], [0.02, 0.98], [0.01, 0.99]]
    """

    def _start(self, points: Points, X: np.ndarray, seed: int) -> np.ndarray:
        self.disks_ = pd.DataFrame(columns=["centre", "radius", "room"], dtype=float)
        return _fuzzy.start(X, self.n_clusters or self._choose(points, seed), seed)

    def _choose(self, points: Points, seed: int) -> int:
        sample = points[spread(len(points), CHOOSING_ROWS, seed)]
        X, ks = sample.dense(), numbers_to_try(sample, None)
        self.n_sampled_ = len(sample) if len(sample) < len(points) else None
        self.indices_ = pd.DataFrame(each(_indices_at, (X, self.fuzziness_, seed), ks), index=ks)
        if sample.count_distinct(LEAST_CENTRES) < LEAST_CENTRES:
            return ks[self.indices_["xie_beni"].to_numpy().argmin()]
        disks = Disks.of_rows(X, max(LEAST_CENTRES, ks[-1]), seed)
        columns = {"centre": disks.centres, "radius": disks.radii, "room": np.append(disks.room, np.nan)}
        self.disks_ = pd.DataFrame(columns, index=range(1, len(disks.centres) + 1))
        if disks.collapsed:
            self.notes_.append("no_structure")
        return disks.k

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        super()._describe(points, places, old_numbers)
        if self.n_clusters:
            X = points[spread(len(points), CHOOSING_ROWS, 0)].dense()
            self.indices_ = pd.DataFrame([indices(X, self._centres, self.fuzziness_)], [self.n_clusters_])
