"""Link-based similarity between the clusters of an ensemble, and the consensus that it leads to."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.linalg import eigh
from sklearn.preprocessing import normalize

from ...knowledge.depots.methods import Similarity

LEAST_EIGENVALUE = 1e-12


class Links:
    """An ensemble, given as a column of labels for each member. They count from 0, and -1 is a blank.

    The refined matrix has a row for each row and a column for each cluster. It is only made for some rows at
    a time, as the sparse matrix of their labels times a `basis` with a row for each label. There a blank
    counts as the mean of its member's other rows.
    """

    def __init__(self, labels: np.ndarray, similarity: Similarity, decay: float) -> None:
        self.n_rows, m = labels.shape
        self.edges = np.concatenate([[0], np.cumsum(labels.max(axis=0) + 1)])
        p = self.edges[-1]
        codes = np.where(labels >= 0, labels + self.edges[:-1], p + np.arange(m)).ravel()
        cells = np.ones(len(codes)), codes, np.arange(self.n_rows + 1) * m
        self.members = sparse.csr_array(cells, (self.n_rows, p + m))
        shared = (self.members.T @ self.members).toarray()[:p, :p]
        sizes = shared.diagonal()
        self.weights = shared / np.maximum(sizes[:, None] + sizes - shared, 1)
        np.fill_diagonal(self.weights, 0)
        self.scores = self._scores(similarity)
        similarities = decay * self.scores / (self.scores.max() or 1) + np.eye(p)
        usual = np.add.reduceat(sizes[:, None] * similarities, self.edges[:-1])
        self.basis = np.vstack([similarities, usual / np.add.reduceat(sizes, self.edges[:-1])[:, None]])

    def _scores(self, similarity: Similarity) -> np.ndarray:
        """Score each pair of clusters of one member by the neighbours that they have in common."""
        totals = self.weights.sum(axis=0)
        rarity = np.ones(len(totals)) if similarity == "wct" else 1 / np.where(totals > 0, totals, 1)
        links = (self.weights > 0).astype(float) if similarity == "wtq" else self.weights
        scores = np.zeros_like(self.weights)
        for first, end in pairwise(self.edges):
            for cluster in range(first, end):
                scores[cluster, first:end] = np.minimum(links[cluster], links[first:end]) @ rarity
        np.fill_diagonal(scores, 0)
        return scores

    def refined(self, rows: np.ndarray) -> np.ndarray:
        return self.members[rows] @ self.basis

    def nearest(self, centres: np.ndarray) -> np.ndarray:
        """Return the index of the centre that is nearest to each row of the refined matrix."""
        scores = self.members @ (self.basis @ (-2 * centres.T)) + (centres**2).sum(axis=1)
        return scores.round(9).argmin(axis=1)

    @cached_property
    def _spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        """The squared singular values of the normalised refined matrix, falling, and the map from a row's
        memberships to its singular vectors, short of a factor for the whole row."""
        row_sums = self.members @ self.basis.sum(axis=1)
        column_sums = self.members.sum(axis=0) @ self.basis
        scaled = self.basis / np.sqrt(column_sums)
        weighted = sparse.diags_array(1 / row_sums) @ self.members
        values, vectors = eigh(scaled.T @ (self.members.T @ weighted).toarray() @ scaled)
        values, vectors = values[::-1], vectors[:, ::-1]
        # A vector without an eigenvalue holds only rounding errors.
        usable = values > LEAST_EIGENVALUE
        return np.maximum(values, 0), scaled @ vectors[:, usable] / np.sqrt(values[usable])

    @property
    def singular_values(self) -> np.ndarray:
        return np.sqrt(self._spectrum[0])

    def embedded(self, k: int) -> np.ndarray:
        """Return the rows in the first k singular vectors of the bipartite graph, each at unit length."""
        return np.asarray(normalize(self.members @ self._spectrum[1][:, :k]))
