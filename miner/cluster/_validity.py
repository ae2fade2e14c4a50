"""Indices that judge a fuzzy partition, and so choose the number of clusters."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.spatial.distance import pdist
from scipy.special import entr

from ._fuzzy import lifted, memberships, refine, squared_distances, start

#: Tried in turn while the fuzzy partition collapses onto the grand mean.
FUZZINESSES = 2.0, 1.5, 1.25, 1.1
COLLAPSED = 0.05
LEAST_CENTRES = 4


def partition_entropy(U: np.ndarray) -> float:
    return float(entr(U).sum() / U.shape[1])


def xie_beni(X: np.ndarray, U: np.ndarray, centres: np.ndarray, m: float) -> float:
    """Return the fuzzy sum of squares for each row, over the squared distance of the two nearest centres."""
    if len(centres) < 2 or not (least := pdist(centres, "sqeuclidean").min()):
        return np.inf
    return float(np.sum(U**m * squared_distances(lifted(X), centres)) / (len(X) * least))


def indices(X: np.ndarray, centres: np.ndarray, m: float) -> dict[str, float]:
    """Return the two usual indices, and the entropy as a share of its greatest value. Less is better."""
    U = memberships(X, centres, m)
    entropy = partition_entropy(U)
    return {
        "entropy": entropy,
        "relative_entropy": entropy / np.log(max(2, len(centres))),
        "xie_beni": xie_beni(X, U, centres, m),
    }


@dataclass(frozen=True, eq=False)
class Disks:
    """The Gerschgorin disks of the matrix of overlaps between too many fuzzy clusters, in falling order.

    Each separate group of rows gives one disk whose centre is near 1.
    """

    centres: np.ndarray
    radii: np.ndarray
    collapsed: bool

    @classmethod
    def of(cls, U: np.ndarray) -> Self:
        overlaps = U @ U.T
        scale = np.sqrt(overlaps.sum(axis=1))
        overlaps /= np.outer(scale, scale)
        aside = len(U) - 1 - overlaps.diagonal()[::-1].round(12).argmin()
        rest = np.delete(np.arange(len(U)), aside)
        values, vectors = np.linalg.eigh(overlaps[np.ix_(rest, rest)])
        radii = np.abs(overlaps[aside, rest] @ vectors)
        return cls(values[::-1], radii[::-1], bool(np.linalg.eigvalsh(overlaps)[-2] < COLLAPSED))

    @classmethod
    def of_rows(cls, X: np.ndarray, c: int, seed: int) -> Self:
        """Use the fuzziest partition into c clusters that does not collapse, or else the last one."""
        centres = start(X, c, seed)
        tried = (cls.of(memberships(X, refine(X, centres, m)[0], m)) for m in FUZZINESSES)
        disks = next(tried)
        while disks.collapsed and (sharper := next(tried, None)):
            disks = sharper
        return disks

    @property
    def room(self) -> np.ndarray:
        """G(1), G(2), ...: the room between each centre and the next disk."""
        return self.centres[:-1] - self.centres[1:] - self.radii[1:]

    @property
    def k(self) -> int:
        return int(self.room[1:].round(12).argmax()) + 2
