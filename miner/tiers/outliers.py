"""Find the rows that lie far from the rest of their class."""

import numpy as np
from scipy.spatial.distance import cdist

from ..cluster._geometry import means, offsets, squares
from ..cluster.constrained.method import Metric

FENCE = 3
LEAST_SPREAD = 0.5  # of one column's standard deviation within classes
TIED_SPREAD = 0.1  # of the distance to the next class
TINY_ROWS = 3
TINY_SHARE = 0.005
MAX_TINY_SHARE = 0.1


def outliers(X: np.ndarray, labels: np.ndarray, metric: Metric = "euclidean") -> np.ndarray:
    """Mark the rows whose distance to their centre is above Q3 + 3 IQR for their class.

    Ties shrink the IQR to nothing, so it has a floor. A tiny class has no quartiles to speak of: its rows
    are outliers if they lie beyond the fence of every class that is not tiny.
    """
    X, labels = np.asarray(X, dtype=float), np.asarray(labels, dtype=np.intp)
    centres, sizes = means(X, labels), np.bincount(labels)
    gaps = offsets(X, centres, labels)
    lengths = squares(gaps)
    floor = LEAST_SPREAD * np.sqrt(lengths.sum() / max(X.size, 1))
    distances = np.sqrt(lengths) if metric == "euclidean" else np.abs(gaps).sum(axis=1)
    low, high = np.transpose([np.quantile(distances[labels == c], [0.25, 0.75]) for c in range(len(sizes))])
    tiny = sizes <= min(max(TINY_ROWS, TINY_SHARE * len(X)), MAX_TINY_SHARE * len(X))
    tiny &= sizes < np.median(sizes[labels]) / 2 if tiny.any() else False
    between = cdist(centres, centres[~tiny], metric)
    next_class = np.sort(between)[:, min(1, between.shape[1] - 1)]
    spreads = np.where(high - low > 1e-9, high - low, TIED_SPREAD * next_class)
    fences = high + FENCE * np.maximum(spreads, floor) + 1e-9
    far = distances > fences[labels]
    rows = np.flatnonzero(tiny[labels])
    far[rows] = (cdist(X[rows], centres[~tiny], metric) > fences[~tiny]).all(axis=1)
    return far
