"""Whether the classes are real groups, or only slices of one cloud."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ..cluster._geometry import sorted_rows, spread
from ..cluster._neighbours import Neighbours, cuts
from ..cluster._partitions import silhouette
from ..cluster.constrained.choice import distances
from ..cluster.constrained.fitting import Fit
from ..cluster.constrained.method import Method
from ..cluster.constrained.state import Classing
from .null_tables import structureless

SAMPLE_ROWS = 600
DRAWS = 7
LEAST_LEAD = 0.05
LUCK = 0.6  # a sample of n rows can lead by this over the square root of n without having groups
#: Groups that are not round are clear if they cut this share of the links that a cloud's slices do, and the
#: slices cut more than a few.
LINKED, CUT_SHARE, FEW_CUTS = 10, 0.2, 0.01


@dataclass(frozen=True)
class Clarity:
    silhouette: float
    chance: float  # the silhouette that the same method and k reach on similar data without groups
    clear: bool


def clarity(X: np.ndarray, classing: Classing, method: Method) -> Clarity:
    """Tell real groups from slices of one cloud.

    The classes' silhouette must beat those of both bell-shaped and box-shaped clouds.
    """
    rows = sorted_rows(X)[spread(len(X), SAMPLE_ROWS, method.seed)]
    sample, k = np.asarray(X[rows], dtype=float), int(classing.labels.max()) + 1
    clouds = [(table, _slices(table, k, method)) for table in structureless(sample, DRAWS, method.seed)]
    found = [(sample, classing.labels[rows]), *clouds]
    score, *scores = (silhouette(distances(table, method.metric), labels) for table, labels in found)
    chance = float(np.median(np.reshape(scores, (2, DRAWS)), axis=1).max())
    clear = score - chance > max(LEAST_LEAD, LUCK / len(rows) ** 0.5)
    if method.adopted and k > 1 and not clear:
        cut, *others = (cuts(_linked(table), labels).mean() for table, labels in found)
        usual = np.median(np.reshape(others, (2, DRAWS)), axis=1).min()
        clear = bool(cut < CUT_SHARE * usual and usual > FEW_CUTS)
    return Clarity(score, chance, clear)


def _slices(X: np.ndarray, k: int, method: Method) -> np.ndarray:
    fit = Fit(X, replace(method, name="kmeans" if method.adopted else method.name, ks=range(1, k + 1)))
    return fit.draft(fit.ks[-1])


def _linked(X: np.ndarray) -> sparse.csr_array:
    neighbours = Neighbours.of(X, LINKED)
    return neighbours.graph(np.ones(neighbours.rows.shape))
