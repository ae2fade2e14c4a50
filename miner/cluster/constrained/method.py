"""How the classes are to be found, and the score that chooses their number."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.spatial.distance import pdist, squareform

Linkage = Literal["ward", "average", "complete", "single"]
Name = Literal["kmeans"] | Linkage
Metric = Literal["euclidean", "cityblock"]


@dataclass(frozen=True)
class Method:
    name: Name
    metric: Metric = "euclidean"
    ks: range = range(2, 13)  # the numbers of classes to choose from
    usual_k: int | None = None  # kept unless another number scores clearly better
    balanced: bool = False  # prefer few classes, of which none is nearly empty or has nearly all rows
    seed: int = 0
    adopted: bool = False  # the classes come from elsewhere, and the hierarchy only sums them up

    @property
    def least_squares(self) -> bool:
        """Whether the method seeks the least sum of squares within classes."""
        return self.name in ("kmeans", "ward")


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
