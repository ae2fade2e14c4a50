"""k-medoids by swaps: CLARANS tries random rows, and PAM tries all."""

from collections.abc import Iterator
from itertools import count, cycle

import numpy as np
from scipy.spatial.distance import cdist

from ._kmeans import seed_rows
from ._parallel import each

LEAST_GAIN = 1e-9
MAX_FAILURES = 250
RESTARTS = 2


def cost(Y: np.ndarray, medoids: np.ndarray) -> float:
    """Return the summed distance from each row to its nearest medoid."""
    return float(cdist(Y, Y[medoids]).min(axis=1).sum())


def assign(Y: np.ndarray, medoids: np.ndarray) -> np.ndarray:
    return cdist(Y, Y[medoids]).argmin(axis=1)


def swap(Y: np.ndarray, medoids: np.ndarray, offers: Iterator[int], max_failures: int) -> np.ndarray:
    """Put each offered row in place of the medoid that it best replaces, until so many in a row gain nothing.

    With each row's two nearest medoids at hand, one pass over the rows prices all k swaps.
    """
    medoids, k = medoids.copy(), len(medoids)
    distances = np.column_stack([cdist(Y, Y[medoids]), np.full(len(Y), np.inf)])  # so that there is a second
    while True:
        owners, (first, second) = distances.argmin(axis=1), np.partition(distances, 1)[:, :2].T
        for _, row in zip(range(max_failures), offers, strict=False):
            new = cdist(Y[row : row + 1], Y)[0]
            kept = np.minimum(new, first)
            changes = (kept - first).sum() + np.bincount(owners, np.minimum(new, second) - kept, k)
            if changes.min() < -LEAST_GAIN:
                medoids[leaving := changes.argmin()], distances[:, leaving] = row, new
                break
        else:
            return medoids


def random_rows(n: int, random: np.random.RandomState) -> Iterator[int]:
    return (random.randint(n) for _ in count())


def clarans(Y: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Return the rows of the better of two searches from k-means++ seeds."""
    return min(each(_search, (Y, k, seed), range(RESTARTS)), key=lambda medoids: round(cost(Y, medoids), 7))


def _search(job: tuple[np.ndarray, int, int], restart: int) -> np.ndarray:
    Y, k, seed = job
    random = np.random.RandomState([seed, restart])
    return swap(Y, seed_rows(Y, k, random), random_rows(len(Y), random), MAX_FAILURES)


def pam(Y: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Return rows that no single swap improves."""
    return swap(Y, seed_rows(Y, k, np.random.RandomState(seed)), cycle(range(len(Y))), len(Y))
