"""The graph of each row's nearest neighbours."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

SCALE_NEIGHBOUR = 7
LEAST_SCALE = 1e-3  # of the mean
LEAST_AFFINITY = 1e-8


def floored(lengths: np.ndarray, share: float = LEAST_SCALE) -> np.ndarray:
    """Keep local scales away from zero."""
    positive = lengths[lengths > 0]
    return np.maximum(lengths, share * positive.mean() if len(positive) else 1)


@dataclass(frozen=True, eq=False)
class Neighbours:
    """For each row, its nearest others and the distances to them, nearest first."""

    rows: np.ndarray
    distances: np.ndarray

    @classmethod
    def of(cls, X: np.ndarray, count: int) -> Self:
        """Find each row's nearest neighbours. X has at least two rows."""
        # A tree settles ties alike on every machine; the brute-force search splits its work among threads.
        search = NearestNeighbors(n_neighbors=min(count, len(X) - 1), algorithm="kd_tree").fit(X)
        distances, rows = search.kneighbors()
        return cls(rows, distances)

    def graph(self, values: np.ndarray) -> sparse.csr_array:
        """Return the directed graph with these values on the links to the first few neighbours."""
        n, count = values.shape
        links = values.ravel(), self.rows[:, :count].ravel(), np.arange(n + 1) * count
        return sparse.csr_array(links, (n, n))

    def affinities(
        self,
        count: int,
        scale_at: int = SCALE_NEIGHBOUR,
        copies: np.ndarray | None = None,
        least_scale: float = LEAST_SCALE,
    ) -> sparse.csr_array:
        """Return the symmetric graph of `count` neighbours, with each distance measured against those of its
        two ends to their neighbour number `scale_at`. A link counts once for each pair of `copies`."""
        scales = floored(self.distances[:, :scale_at][:, -1], least_scale)
        rows, distances = self.rows[:, :count], self.distances[:, :count]
        weights = np.maximum(np.exp(-(distances**2) / (scales[:, None] * scales[rows])), LEAST_AFFINITY)
        graph = self.graph(weights if copies is None else weights * copies[:, None] * copies[rows])
        return sparse.csr_array((graph + graph.T) / 2)


def cuts(graph: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """Return for each cluster the share of its links' weight that leaves it."""
    links = graph.tocoo()
    own = labels[links.row]
    totals = np.bincount(own, links.data)
    return np.bincount(own, links.data * (own != labels[links.col])) / np.where(totals > 0, totals, 1)
