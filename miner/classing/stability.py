"""The stability of classes that were fitted within constraints."""

from dataclasses import replace
from functools import partial

import numpy as np

from .. import stability as resampling
from ..geometry import sorted_rows
from .constraints import UNCONSTRAINED, Constraints, Impossible
from .fitting import Fit
from .method import Method
from .state import Classing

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
