"""Spectral clustering that finds the number of clusters, ended by CLARANS or by a genetic search."""

import numpy as np

from ._embedding import Embedding
from ._medoids import assign, clarans, cost, genetic_search
from ._neighbours import Neighbours
from ._partitions import first_least, numbers_to_try, resize
from ._points import Points
from ._sampling import Sample, SampleClusterer
from ._space import Space

#: The number of neighbours, and what is added to the eigenvalues before their ratios are taken.
LOW_DIMENSIONAL = 7, 3e-4
WIDE = 15, 1e-2


class ISCCLARANS(SampleClusterer):
    """Spectral clustering that finds k itself, and ends with the k-medoids search CLARANS.

    After the abstract of a thesis on clustering by computational intelligence, which says only that much.
    The rest is our own, or the textbook's:

    - Each distinct row is linked to its 7 nearest (15 in a table with categories or more than three numbers).
      A link's weight falls with its length, measured against the 7th neighbour of each end.
    - k is where the ratio of one eigenvalue of the normalised Laplacian to the one before is greatest.
    - CLARANS clusters the rows of the first k eigenvectors, each scaled to unit length.

    Above 20,000 distinct rows (4,000 in a wide table) it clusters a sample. `predict`, and a row outside
    the sample, take the cluster of the nearest row in it. The parameters are those of `TableClusterer`.

    Attributes
    ----------
    eigenvalues_ : ndarray
        The smallest eigenvalues: one more than the greatest k that could be chosen.
    cost_ : float
        The summed distance to the nearest medoid, in the embedding.

    Examples
    --------
    >>> runs = [[x] for start in (0, 20, 50) for x in range(start, start + 8)]
    >>> ISCCLARANS().fit(runs).eigenvalues_[:4].round(4).tolist()
    [0.0, 0.0, 0.0, 0.9071]
    """

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        sample = Sample.of(points, seed, self.n_clusters)
        if len(sample) == 1:
            self.eigenvalues_, self.cost_ = np.zeros(1), 0.0
            return self._extend(sample, np.zeros(1, dtype=np.intp), points)
        count, floor = LOW_DIMENSIONAL if points.low_dimensional else WIDE
        ks = [min(k, len(sample)) for k in numbers_to_try(points, self.n_clusters)]
        graph = Neighbours.of(sample.X, count).affinities(count, copies=sample.counts)
        embedding = Embedding.of(graph, ks[-1] + 1)
        k = ks[first_least([-embedding.gap(k, floor) for k in ks])]
        Y = embedding.rows(k)
        medoids = self._search(Y, k, seed)
        self.eigenvalues_, self.cost_ = embedding.values, cost(Y, medoids)
        if embedding.n_pieces > k > 1:
            self.notes_.append("pieces")
        return self._extend(sample, resize(sample.points, assign(Y, medoids), k), points)

    def _search(self, Y: np.ndarray, k: int, seed: int) -> np.ndarray:
        return clarans(Y, k, seed)


class GAISC(ISCCLARANS):
    """`ISCCLARANS` with a genetic search for the medoids, against local optima.

    After the same abstract. The details are our own: twenty sets of medoids from k-means++ breed for up to
    50 generations, and CLARANS polishes the best. It is about as accurate as CLARANS alone, and not faster.

    Attributes
    ----------
    costs_ : list of float
        The least cost in each generation.
    """

    def _search(self, Y: np.ndarray, k: int, seed: int) -> np.ndarray:
        medoids, self.costs_ = genetic_search(Y, k, seed)
        return medoids
