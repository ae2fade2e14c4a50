"""Link-based similarity between the clusters of an ensemble, and the consensus that it leads to."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.linalg import eigh
from sklearn.preprocessing import normalize

from ..knowledge.projects.methods import Similarity

LEAST_EIGENVALUE = 1e-12


class Links:
    """An ensemble, given as a column of labels for each member. They count from 0, and -1 is a blank.

    The refined matrix has a row for each row and a column for each cluster. It is the sparse matrix of
    memberships times the similarities, and is only made for some rows at a time.
    """

    def __init__(self, labels: np.ndarray, similarity: Similarity, decay: float) -> None:
        self.edges = np.concatenate([[0], np.cumsum(labels.max(axis=0) + 1)])
        self.n_rows, (rows, members) = len(labels), np.nonzero(labels >= 0)
        cells = rows, labels[rows, members] + self.edges[members]
        self.members = sparse.csr_array((np.ones(len(rows)), cells), (len(labels), self.edges[-1]))
        self.shared = (self.members.T @ self.members).toarray()
        sizes = self.shared.diagonal()
        self.weights = self.shared / np.maximum(sizes[:, None] + sizes - self.shared, 1)
        np.fill_diagonal(self.weights, 0)
        self.scores = self._scores(similarity)
        self.similarities = decay * self.scores / (self.scores.max(initial=0) or 1) + np.eye(len(sizes))

    def _scores(self, similarity: Similarity) -> np.ndarray:
        """Score each pair of clusters of one member by the neighbours that they have in common."""
        totals = self.weights.sum(axis=0)
        rarity = np.ones(len(totals)) if similarity == "wct" else 1 / np.where(totals > 0, totals, 1)
        links = (self.weights > 0).astype(float) if similarity == "wtq" else self.weights
        scores = np.zeros_like(self.weights)
        for first, end in zip(self.edges, self.edges[1:], strict=False):
            for cluster in range(first, end):
                scores[cluster, first:end] = np.minimum(links[cluster], links[first:end]) @ rarity
        np.fill_diagonal(scores, 0)
        return scores

    def refined(self, rows: np.ndarray) -> np.ndarray:
        return self.members[rows] @ self.similarities

    def nearest(self, centres: np.ndarray) -> np.ndarray:
        """Return the index of the centre that is nearest to each row of the refined matrix."""
        scores = self.members @ (self.similarities @ (-2 * centres.T)) + (centres**2).sum(axis=1)
        return scores.round(9).argmin(axis=1)

    @cached_property
    def _spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        """The squared singular values of the normalised refined matrix, falling, and the map from a row's
        memberships to its singular vectors, short of a factor for the whole row."""
        row_sums = self.members @ self.similarities.sum(axis=1)
        column_sums = self.shared.diagonal() @ self.similarities
        scaled = self.similarities / np.sqrt(np.where(column_sums > 0, column_sums, 1))
        weighted = sparse.diags_array(1 / np.where(row_sums > 0, row_sums, 1)) @ self.members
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
