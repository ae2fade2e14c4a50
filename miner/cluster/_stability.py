"""How well each cluster survives a fit on other rows, after Hennig's clusterwise Jaccard stability."""

from collections.abc import Callable

import numpy as np

from ._parallel import each
from ._partitions import overlaps

SAMPLE_SHARE = 2 / 3
MAX_SAMPLE_ROWS = 1000

#: Clusters some of the rows into as many clusters as before, or returns None if they cannot be.
Refit = Callable[[np.ndarray], np.ndarray | None]


def sample_share(n: int) -> float:
    return min(SAMPLE_SHARE, MAX_SAMPLE_ROWS / n)


def stability(labels: np.ndarray, order: np.ndarray, refit: Refit, resamples: int, seed: int) -> np.ndarray:
    """Return for each cluster its mean Jaccard overlap with the most similar one of a resample's fit.

    `order` sorts the rows, so that the draws do not depend on how they came.
    """
    labels = labels.astype(np.intp)
    k, share, random = int(labels.max()) + 1, sample_share(len(labels)), np.random.default_rng(seed)
    members = sorted((np.flatnonzero(labels[order] == c) for c in range(k)), key=lambda places: places[0])
    draws = [
        order[
            np.concatenate([random.choice(m, int(np.ceil(share * len(m))), replace=False) for m in members])
        ]
        for _ in range(resamples)
    ]
    jaccards = []
    for rows, found in zip(draws, each(_resampled_labels, (refit, draws), range(resamples)), strict=True):
        if found is not None:
            shared = overlaps(labels[rows], found, k)
            jaccards.append(
                (shared / (shared.sum(axis=0) + shared.sum(axis=1)[:, None] - shared)).max(axis=1)
            )
    return np.mean(jaccards, axis=0) if jaccards else np.zeros(k)


def _resampled_labels(job: tuple[Refit, list[np.ndarray]], number: int) -> np.ndarray | None:
    refit, draws = job
    return refit(draws[number])
