"""The base clusterings of an ensemble."""

from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np

from ...knowledge.depots.methods import Members
from . import _fuzzy
from ._geometry import means, nearest, spread
from ._kmeans import kmeans
from ._partitions import renumber
from .constrained.fitting import Fit
from .constrained.method import Method, Name

ROUNDS = 20
MAX_MEMBER_CLUSTERS = 50
#: The share of the columns in a subspace, and of the rows in a subsample.
SHARE = 0.8
ALGORITHMS: tuple[Name | None, ...] = "kmeans", "ward", "average", "complete", None  # None is fuzzy c-means
MIXED_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Recipe:
    X: np.ndarray
    kind: Members
    member_k: int | None
    k: int  # of the consensus, as far as it is known
    seed: int


def member(recipe: Recipe, number: int) -> np.ndarray:
    """Return one member's label for every row. Those that it was not fitted on take the nearest centre."""
    X, random = recipe.X, np.random.default_rng([recipe.seed, number])
    (n, d), seed = X.shape, int(random.integers(2**31))
    most = max(min(ceil(sqrt(n)), MAX_MEMBER_CLUSTERS), recipe.k + 1)
    k, rows = recipe.member_k or int(random.integers(2, most + 1)), np.arange(n)
    algorithm = ALGORITHMS[number % len(ALGORITHMS)] if recipe.kind == "mixed" else "kmeans"
    if recipe.kind == "subspaces":
        X = X[:, np.sort(random.choice(d, max(1, int(SHARE * d)), replace=False))]
    if recipe.kind == "subsamples":
        rows = np.sort(random.choice(n, ceil(SHARE * n), replace=False))
    if algorithm != "kmeans":
        rows = spread(n, MIXED_ROWS, seed)
    fitted = X if len(rows) == n else X[rows]
    k = min(k, len(rows))
    if algorithm == "kmeans":
        centres = kmeans(fitted, k, seed, 1, ROUNDS)[1]
    elif algorithm:
        fit = Fit(fitted, Method(algorithm, ks=range(1, k + 1)))
        labels = fit.draft(fit.ks[-1])
        if len(rows) == n:
            return renumber(labels).astype(np.int16)
        centres = means(fitted, labels)
    else:
        centres = _fuzzy.refine(fitted, _fuzzy.start(fitted, k, seed), _fuzzy.usual_fuzziness(d))[0]
    return renumber(nearest(X, centres)).astype(np.int16)
