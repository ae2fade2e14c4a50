"""k-means: Lloyd's iterations for weighted points, with or without constraints."""

from collections.abc import Callable

import numpy as np
from sklearn.cluster import kmeans_plusplus

from ._geometry import nearest, offsets, squares, sums

MAX_ROUNDS = 300
# Iterations stop once moving the centres gains less than this share of the sum of squares within classes.
TOLERANCE = 1e-6

Assign = Callable[[np.ndarray, np.ndarray], np.ndarray]


def kmeans(
    X: np.ndarray, k: int, seed: int, starts: int, rounds: int = MAX_ROUNDS
) -> tuple[np.ndarray, np.ndarray]:
    """Return the labels and centres of the best of several runs from k-means++ seeds.

    scikit-learn's iterations add up in an order that depends on the machine's threads; these do not.
    """
    random, weights = np.random.RandomState(seed), np.ones(len(X))
    runs = [lloyd(X, weights, nearest_filled(X, X[seed_rows(X, k, random)]), rounds) for _ in range(starts)]
    return min(runs, key=lambda run: float(np.float32(squares(offsets(X, run[1], run[0])).sum())))


def seed_rows(X: np.ndarray, k: int, random: np.random.RandomState) -> np.ndarray:
    """Draw k rows by k-means++. If X has fewer distinct rows, some repeat."""
    return kmeans_plusplus(X, k, random_state=random)[1] if X.size else np.arange(k)


def lloyd(
    points: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    rounds: int = MAX_ROUNDS,
    assign: Assign | None = None,
    tolerance: float = TOLERANCE,
) -> tuple[np.ndarray, np.ndarray]:
    """Improve a partition. Return it with the centres that its points were last assigned to.

    `assign` takes the centres and the labels so far, and replaces the choice of the nearest centre.
    """
    sizes = np.bincount(labels, weights)
    k, length = len(sizes), (weights * squares(points)).sum()
    totals = sums(points, labels, k, weights)
    centres = following = totals / sizes[:, None]
    for _ in range(rounds):
        centres, before = following, labels
        labels = assign(centres, labels) if assign else nearest_filled(points, centres)
        moved = np.flatnonzero(labels != before)
        if not len(moved):
            break
        for sign, side in ((1, labels), (-1, before)):
            totals += sign * sums(points[moved], side[moved], k, weights[moved])
            sizes += sign * np.bincount(side[moved], weights[moved], k)
        following = totals / sizes[:, None]
        if sizes @ squares(following - centres) < tolerance * (length - sizes @ squares(following)):
            break
    return labels, centres


def nearest_filled(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Assign the points to the centres. A centre left without any is moved onto the worst-fitting point."""
    labels = nearest(points, centres)
    for _ in centres:
        sizes = np.bincount(labels, minlength=len(centres))
        if sizes.all():
            break
        misfits, empty = squares(offsets(points, centres, labels)), sizes.argmin()
        worst = np.where(sizes[labels] > 1, misfits, -1).argmax()
        centres[empty] = points[worst]
        labels[squares(points - points[worst]) < misfits] = empty
        labels[worst] = empty
    return labels
