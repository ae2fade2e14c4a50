"""The spectral embedding of a graph."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.linalg import eigh
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import LinearOperator, eigsh, splu
from sklearn.preprocessing import normalize

MAX_DENSE_ROWS = 400
SHIFT = 1e-4


@dataclass(frozen=True, eq=False)
class Embedding:
    """The smallest eigenvalues of a graph's normalised Laplacian, and their vectors."""

    values: np.ndarray
    vectors: np.ndarray
    n_pieces: int

    @classmethod
    def of(cls, graph: sparse.csr_array, count: int) -> Self:
        """Compute the embedding of a graph.

        Each piece of the graph is solved alone, since Lanczos's method can miss a repeated eigenvalue.
        Their zeros come in order of size.
        """
        degrees = graph.sum(axis=1)
        laplacian = sparse.csr_array(sparse.eye_array(len(degrees)) - _normalised(graph, degrees))
        n_pieces, pieces = connected_components(graph, directed=False)
        found = []
        for piece in np.argsort(-np.bincount(pieces), kind="stable")[:count]:
            rows = np.flatnonzero(pieces == piece)
            values, vectors = _smallest(
                laplacian[rows][:, rows], min(max(1, count + 1 - n_pieces), len(rows))
            )
            values[0] = 0
            found += [(max(value, 0), rows, vector) for value, vector in zip(values, vectors.T, strict=True)]
        found = sorted(found, key=lambda one: one[0])[:count]
        vectors = np.zeros((len(degrees), len(found)))
        for column, (_, rows, vector) in enumerate(found):
            vectors[rows, column] = vector
        return cls(np.array([one[0] for one in found], dtype=float), vectors, n_pieces)

    @classmethod
    def regularised(cls, graph: sparse.csr_array, count: int, share: float) -> Self:
        """Link every pair of rows faintly first, by this share of the mean degree, so that a few outlying
        rows are no cluster. For small graphs only."""
        degrees = graph.sum(axis=1)
        n, extra = len(degrees), share * degrees.mean()
        degrees += extra
        linked, faint = _normalised(graph, degrees), np.sqrt(extra / n / degrees)
        if n <= max(MAX_DENSE_ROWS, 4 * count):
            values, vectors = eigh(
                linked + np.outer(faint, faint), subset_by_index=(max(0, n - count), n - 1)
            )
        else:
            operator = LinearOperator((n, n), lambda v: linked @ v + faint * (faint @ v), dtype=float)  # pyright: ignore
            values, vectors = eigsh(operator, count, which="LA", v0=_start(n), tol=1e-8)  # pyright: ignore
        return cls(np.maximum(1 - values[::-1], 0), vectors[:, ::-1], 1)

    def rows(self, k: int) -> np.ndarray:
        """Return the first k vectors, with each row at unit length. A row of zeros stays so."""
        return np.asarray(normalize(self.vectors[:, :k]))

    def gap(self, k: int, floor: float) -> float:
        """Return the logarithm of the ratio of eigenvalue k + 1 to eigenvalue k. The last has no gap."""
        values = self.values[k - 1 : k + 1] + floor
        return float(np.log(values[-1] / values[0]))


def _normalised(graph: sparse.csr_array, degrees: np.ndarray) -> sparse.csr_array:
    scale = sparse.diags_array(degrees**-0.5)
    return scale @ graph @ scale


def _start(n: int) -> np.ndarray:
    return np.random.default_rng(0).random(n)


def _smallest(laplacian: sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    n = len(laplacian.indptr) - 1
    if n <= max(MAX_DENSE_ROWS, 4 * count):
        return eigh(laplacian.toarray(), subset_by_index=(0, count - 1))
    # The matrix is positive definite, so it needs no pivoting, which would fill in far more of its factors.
    shifted = sparse.csc_array(laplacian + SHIFT * sparse.eye_array(n))
    factors = splu(shifted, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    inverse = LinearOperator((n, n), factors.solve, dtype=float)  # pyright: ignore
    values, vectors = eigsh(laplacian, count, sigma=-SHIFT, OPinv=inverse, v0=_start(n))
    order = np.argsort(values)
    return values[order], vectors[:, order]
