"""The stability of classes that were fitted within constraints."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..cluster import _stability as resampling
from ..cluster._geometry import sorted_rows
from ..cluster.constrained.constraints import UNCONSTRAINED, Constraints, Impossible
from ..cluster.constrained.fitting import Fit
from ..cluster.constrained.method import Method
from ..cluster.constrained.state import Classing

RESAMPLES = 20


def stability(
    X: np.ndarray,
    classing: Classing,
    method: Method,
    constraints: Constraints = UNCONSTRAINED,
    resamples: int = RESAMPLES,
) -> np.ndarray:
    """Return for each class its mean Jaccard overlap with the most similar class of a resample's fit."""
    k = int(classing.labels.max()) + 1
    refit = partial(_refit, X, replace(method, ks=range(k, k + 1)), constraints)
    return resampling.stability(classing.labels, sorted_rows(X), refit, resamples, method.seed)


def _refit(X: np.ndarray, method: Method, constraints: Constraints, rows: np.ndarray) -> np.ndarray | None:
    least_size = max(1, int(resampling.sample_share(len(X)) * constraints.least_size))
    try:
        return Fit(X[rows], method, constraints.among(rows, least_size)).draft(method.ks[0])
    except Impossible:
        return None
