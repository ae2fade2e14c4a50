"""Fuzzy c-means as array functions. Memberships have one row for each cluster and a column for each point."""

import numpy as np

from .geometry import spread, squares
from .kmeans import kmeans

LEAST_SQUARED_DISTANCE = 1e-12
TOLERANCE = 1e-4
MAX_ITERATIONS = 100
STARTS = 3
START_ROWS = 3000
BLOCK_CELLS = 60_000  # so many memberships stay in the processor's cache


def usual_fuzziness(dimensions: int) -> float:
    """Return the exponent m. At 2, the centres of wide data fall onto the grand mean."""
    return 2.0 if dimensions <= 4 else max(1.15, 1 + 4 / dimensions)


def squared_distances(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    distances = -2 * centres @ X.T
    distances += squares(X)
    distances += squares(centres)[:, None]
    return np.maximum(distances, LEAST_SQUARED_DISTANCE, out=distances)


def memberships(X: np.ndarray, centres: np.ndarray, m: float) -> np.ndarray:
    shares = squared_distances(X, centres)
    np.divide(shares.min(axis=0), shares, out=shares)
    shares **= 1 / (m - 1)
    shares /= shares.sum(axis=0)
    return shares


def weighted_sums(X: np.ndarray, U: np.ndarray, m: float) -> np.ndarray:
    """Return for each cluster the weighted sum of the rows, followed by the sum of the weights."""
    weights = U**m
    return np.column_stack([weights @ X, weights.sum(axis=1)])


def start(X: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Return k-means centres, of a sample if X is large."""
    return kmeans(X[spread(len(X), max(START_ROWS, 10 * k), seed)], k, seed, STARTS)[1]


def refine(X: np.ndarray, centres: np.ndarray, m: float) -> tuple[np.ndarray, int]:
    """Iterate until no coordinate of a centre moves. Return the centres and the number of iterations."""
    blocks = np.array_split(X, 1 + len(X) * len(centres) // BLOCK_CELLS)
    for iteration in range(1, MAX_ITERATIONS + 1):
        sums = np.sum([weighted_sums(block, memberships(block, centres, m), m) for block in blocks], axis=0)
        before, totals = centres, sums[:, -1:]
        centres = np.divide(sums[:, :-1], totals, centres.copy(), where=totals > 0)
        if np.abs(centres - before).max(initial=0) < TOLERANCE:
            return centres, iteration
    return centres, MAX_ITERATIONS
