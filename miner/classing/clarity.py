"""Whether the classes are real groups, or only slices of one cloud."""

from dataclasses import dataclass, replace

import numpy as np

from .choice import distances, silhouette
from .fitting import Fit
from .geometry import sorted_rows, spread
from .method import Method
from .state import Classing
from .structureless import structureless

SAMPLE_ROWS = 600
DRAWS = 7
LEAST_LEAD = 0.05
LUCK = 0.6  # a sample of n rows can lead by this over the square root of n without having groups


@dataclass(frozen=True)
class Clarity:
    silhouette: float
    chance: float  # the silhouette that the same method and k reach on similar data without groups
    clear: bool


def clarity(X: np.ndarray, classing: Classing, method: Method) -> Clarity:
    """Compare the silhouette with those of bell-shaped and of box-shaped clouds. It must beat both."""
    rows = sorted_rows(X)[spread(len(X), SAMPLE_ROWS, method.seed)]
    sample, k = np.asarray(X[rows], dtype=float), int(classing.labels.max()) + 1
    score = silhouette(distances(sample, method.metric), classing.labels[rows])
    scores = [_score(table, k, method) for table in structureless(sample, DRAWS, method.seed)]
    chance = float(max(np.median(scores[:DRAWS]), np.median(scores[DRAWS:])))
    return Clarity(score, chance, score - chance > max(LEAST_LEAD, LUCK / len(rows) ** 0.5))


def _score(X: np.ndarray, k: int, method: Method) -> float:
    fit = Fit(X, replace(method, ks=range(1, k + 1)))
    return silhouette(distances(X, method.metric), fit.draft(fit.ks[-1]))
