"""Sums, means and nearest centres of the rows of a dense matrix."""

import numpy as np
from scipy import sparse

BLOCK_CELLS = 30_000  # so many numbers stay in the processor's cache
MIN_BLOCK_ROWS = 32
MIN_FENCED_ROWS = 20


def sums(X: np.ndarray, labels: np.ndarray, k: int, weights: np.ndarray | None = None) -> np.ndarray:
    """Return the weighted sum of the rows of each of k groups."""
    n, d = X.shape
    weights = np.ones(n) if weights is None else weights
    if X.size > BLOCK_CELLS:
        return sparse.csc_array((weights, labels, np.arange(n + 1)), (k, n)) @ X
    cells = labels[:, None] * d + np.arange(d)
    return np.bincount(cells.ravel(), (X * weights[:, None]).ravel(), k * d).reshape(k, d).astype(float)


def means(X: np.ndarray, labels: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Return the weighted mean of each group. No group may be empty."""
    sizes = np.bincount(labels, weights)
    return sums(X, labels, len(sizes), weights) / sizes[:, None]


def squares(X: np.ndarray) -> np.ndarray:
    """Return each row's squared length."""
    return np.einsum("ij,ij->i", X, X)


def offsets(X: np.ndarray, centres: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return each row less its own centre."""
    own = centres.take(labels, axis=0)
    return np.subtract(X, own, out=own)


def nearest(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return the index of each row's nearest centre."""
    slopes, lengths = np.ascontiguousarray(-2 * centres.T), squares(centres)
    labels = np.empty(len(X), dtype=np.intp)
    step = max(MIN_BLOCK_ROWS, BLOCK_CELLS // len(centres))
    for start in range(0, len(X), step):
        scores = np.dot(X[start : start + step], slopes)
        scores += lengths
        labels[start : start + step] = scores.argmin(axis=1)
    return labels


def distinct(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct rows in lexicographic order, and each row's index among them."""
    ranks = np.zeros(len(X), dtype=np.intp)
    for column in X.T:
        if ranks.max(initial=-1) + 1 == len(X):
            break
        values, places = np.unique(column, return_inverse=True)
        ranks = np.unique(ranks * len(values) + places, return_inverse=True)[1] if ranks.any() else places
    rows = np.empty(ranks.max(initial=-1) + 1, dtype=np.intp)
    rows[ranks] = np.arange(len(X))
    return X.take(rows, axis=0), ranks


def sorted_rows(X: np.ndarray) -> np.ndarray:
    """Return the indexes that put the rows in lexicographic order."""
    return np.argsort(distinct(X)[1], kind="stable")


def far_fences(known: np.ndarray) -> tuple[float, float] | None:
    """Return the limits beyond which one of these sorted values would crush the scale of the others.

    They lie as far beyond the middle 98% as those are wide. A few values, or nearly equal ones, have none.
    """
    ends = max(1, len(known) // 100)
    if len(known) < MIN_FENCED_ROWS or (low := known[ends]) == (high := known[-1 - ends]):
        return None
    return float(2 * low - high), float(2 * high - low)


def rounding_step(column: np.ndarray) -> float:
    """Return the usual step from one of a column's values to the next, or 0 if it has only one."""
    steps = np.diff(np.unique(column)).astype(float)
    return float(np.median(steps)) if len(steps) else 0.0


def spread(n: int, size: int, seed: int) -> np.ndarray:
    """Draw one index from each of `size` equal stretches of 0..n-1, or return all if there are no more."""
    if n <= size:
        return np.arange(n)
    edges = np.arange(size + 1) * n // size
    return edges[:-1] + (np.random.default_rng(seed).random(size) * np.diff(edges)).astype(np.intp)
