"""How well each class survives a fit on other rows, after Hennig's clusterwise Jaccard stability."""

from dataclasses import replace

import numpy as np

from .constraints import UNCONSTRAINED, Constraints, Impossible
from .fitting import Fit
from .geometry import sorted_rows
from .method import Method
from .state import Classing

RESAMPLES = 20
SAMPLE_SHARE = 2 / 3
MAX_SAMPLE_ROWS = 1000


def stability(
    X: np.ndarray, classing: Classing, method: Method, constraints: Constraints = UNCONSTRAINED
) -> np.ndarray:
    """Return for each class its mean Jaccard overlap with the most similar class of a resample's fit."""
    labels, order = classing.labels.astype(np.intp), sorted_rows(X)
    k, share = int(labels.max()) + 1, min(SAMPLE_SHARE, MAX_SAMPLE_ROWS / len(X))
    members = sorted((np.flatnonzero(labels[order] == c) for c in range(k)), key=lambda places: places[0])
    method, random = replace(method, ks=range(k, k + 1)), np.random.default_rng(method.seed)
    overlaps = []
    for _ in range(RESAMPLES):
        drawn = [
            random.choice(places, int(np.ceil(share * len(places))), replace=False) for places in members
        ]
        rows = order[np.concatenate(drawn)]
        try:
            found = Fit(
                X[rows], method, constraints.among(rows, max(1, int(share * constraints.least_size)))
            ).draft(k)
        except Impossible:
            continue
        shared = np.bincount(labels[rows] * k + found, minlength=k * k).reshape(k, k)
        overlaps.append((shared / (shared.sum(axis=0) + shared.sum(axis=1)[:, None] - shared)).max(axis=1))
    return np.mean(overlaps, axis=0) if overlaps else np.zeros(k)
