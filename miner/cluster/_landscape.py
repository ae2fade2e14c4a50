"""The peaks, basins and saddles of a density on a graph."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet

from ._neighbours import Neighbours, floored
from ._partitions import renumber

LINKED = 7
BANDWIDTH_NEIGHBOURS = 10
LEAST_LENGTH = 1e-12


def _roots(parents: np.ndarray) -> np.ndarray:
    for _ in range(len(parents).bit_length()):
        parents = parents[parents]
    return parents


@dataclass(frozen=True, eq=False)
class Landscape:
    """The peaks of a density on a graph, and the basin of each.

    The peaks are in order of falling persistence. The highest of each piece of the graph never dies.
    """

    density: np.ndarray
    basins: np.ndarray  # each vertex's peak
    peaks: np.ndarray
    persistences: np.ndarray
    across: np.ndarray  # the peak of the basin on the other side of the saddle where a peak dies

    @classmethod
    def of_rows(cls, neighbours: Neighbours, dimensions: int, copies: np.ndarray) -> Self:
        """Estimate the logarithm of the density with a bandwidth that adapts to each row."""
        radii = floored(np.sqrt(np.mean(neighbours.distances[:, :BANDWIDTH_NEIGHBOURS] ** 2, axis=1)))
        density = np.log(copies) - min(dimensions, 2) * np.log(radii)
        density = np.column_stack([density, density[neighbours.rows[:, :LINKED]]]).mean(axis=1)
        lengths = neighbours.graph(np.maximum(neighbours.distances[:, :LINKED], LEAST_LENGTH))
        return cls.of(density.round(12), sparse.csr_array(lengths.maximum(lengths.T)))

    @classmethod
    def of(cls, density: np.ndarray, lengths: sparse.csr_array) -> Self:
        """Find the peaks and their basins.

        `lengths` is a symmetric graph. Of two vertices that are level, the first counts as higher.
        """
        ranks, edges = np.argsort(np.argsort(-density, kind="stable")), lengths.tocoo()
        rising = ranks[edges.row] > ranks[edges.col]
        low, high, length = edges.row[rising], edges.col[rising], edges.data[rising]
        by_slope = np.lexsort((ranks[high], (density[low] - density[high]) / length))
        climbers, steepest = np.unique(low[by_slope], return_index=True)
        uphill = np.arange(len(density))
        uphill[climbers] = high[by_slope[steepest]]
        basins = _roots(uphill)

        peaks = np.unique(basins)
        peaks = peaks[np.argsort(ranks[peaks])]
        persistences, across = np.full(len(density), np.inf), np.arange(len(density))
        joined, summits = DisjointSet(peaks.tolist()), {peak: peak for peak in peaks.tolist()}
        sweep = np.lexsort((length, ranks[low]))
        for edge in sweep[basins[low[sweep]] != basins[high[sweep]]]:
            sides = int(basins[low[edge]]), int(basins[high[edge]])
            (lives, side), (dies, _) = sorted(
                ((summits[joined[s]], s) for s in sides), key=lambda p: ranks[p[0]]
            )
            if joined.merge(*sides):
                persistences[dies], across[dies] = density[dies] - density[low[edge]], side
                summits[joined[side]] = lives
        peaks = peaks[np.argsort(-persistences[peaks], kind="stable")]
        return cls(density, basins, peaks, persistences[peaks], across[peaks])

    def labels(self, k: int) -> np.ndarray:
        """Cancel all but the k most persistent peaks. There may be fewer peaks, or more pieces, than k."""
        owners = np.arange(len(self.basins))
        owners[self.peaks[k:]] = self.across[k:]
        return renumber(_roots(owners)[self.basins])
