"""Fuzzy c-means as array functions. Memberships have one row for each cluster and a column for each point."""

import numpy as np

from ._geometry import spread, squares
from ._kmeans import kmeans

LEAST_SQUARED_DISTANCE = 1e-12
TOLERANCE = 1e-4
MAX_ITERATIONS = 100
STARTS = 3
START_ROWS = 3000
BLOCK_CELLS = 100_000  # so many coordinates and memberships stay in the processor's cache


def usual_fuzziness(dimensions: int) -> float:
    """Return the exponent m. At 2, the centres of wide data fall onto the grand mean."""
    return 2.0 if dimensions <= 4 else max(1.15, 1 + 4 / dimensions)


def lifted(X: np.ndarray) -> np.ndarray:
    """Return each point as a column, above a 1 and its squared length. One product then gives distances."""
    return np.vstack([np.ascontiguousarray(X.T), np.ones(len(X)), squares(X)])


def squared_distances(columns: np.ndarray, centres: np.ndarray) -> np.ndarray:
    distances = np.column_stack([-2 * centres, squares(centres), np.ones(len(centres))]) @ columns
    return np.maximum(distances, LEAST_SQUARED_DISTANCE, out=distances)


def memberships(X: np.ndarray, centres: np.ndarray, m: float) -> np.ndarray:
    return _shares(lifted(X), centres, m)


def _shares(columns: np.ndarray, centres: np.ndarray, m: float) -> np.ndarray:
    shares = squared_distances(columns, centres)
    np.divide(shares.min(axis=0), shares, out=shares)
    shares **= 1 / (m - 1)
    shares /= shares.sum(axis=0)
    return shares


def weighted_sums(columns: np.ndarray, U: np.ndarray, m: float) -> np.ndarray:
    """Return for each cluster the weighted sum of the points, followed by the sum of the weights."""
    return U**m @ columns[:-1].T


def start(X: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Return k-means centres, of a sample if X is large."""
    return kmeans(X[spread(len(X), max(START_ROWS, 10 * k), seed)], k, seed, STARTS)[1]


def refine(X: np.ndarray, centres: np.ndarray, m: float) -> tuple[np.ndarray, int]:
    """Iterate until no coordinate of a centre moves. Return the centres and the number of iterations.

    While the centres keep their course, each iteration starts a little ahead of them (Nesterov's momentum).
    That has the same fixed points, and about halves the iterations where clusters overlap.
    """
    blocks = list(map(lifted, np.array_split(X, 1 + len(X) * sum(centres.shape) // BLOCK_CELLS)))
    ahead, streak = centres, 0
    for iteration in range(1, MAX_ITERATIONS + 1):
        sums = np.sum([weighted_sums(block, _shares(block, ahead, m), m) for block in blocks], axis=0)
        before, totals = centres, sums[:, -1:]
        centres = np.divide(sums[:, :-1], totals, centres.copy(), where=totals > 0)
        if np.abs(centres - ahead).max(initial=0) < TOLERANCE:
            return centres, iteration
        step = centres - before
        streak = streak + 1 if np.vdot(centres - ahead, step) > 0 else 0
        ahead = centres + max(0, streak - 1) / (streak + 2) * step
    return centres, MAX_ITERATIONS
