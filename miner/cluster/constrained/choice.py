"""Choose the number of classes."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from .method import Method, Metric

CLEAR_LEAD = 0.05
NEAR_EMPTY_SHARE = 0.02
NEARLY_ALL_SHARE = 0.8
IMBALANCE_PENALTY = 0.5
PRICE_OF_A_CLASS = 0.02


def distances(X: np.ndarray, metric: Metric) -> np.ndarray:
    """Return the distances between all rows. For samples only."""
    return squareform(pdist(X, metric))


def merit(score: float, sizes: np.ndarray, method: Method) -> float:
    """Return the silhouette of classes of these sizes, adjusted for what the method prefers."""
    if method.balanced:  # a gradual penalty, so that one row more or less does not change the choice
        n = sizes.sum()
        balance = min(
            1, sizes.min() / max(2, NEAR_EMPTY_SHARE * n), (1 - sizes.max() / n) / (1 - NEARLY_ALL_SHARE)
        )
        score -= IMBALANCE_PENALTY * (1 - balance) + PRICE_OF_A_CLASS * len(sizes)
    return score + CLEAR_LEAD * (len(sizes) == method.usual_k)
