"""The top of the hierarchy, for drawing."""

from dataclasses import dataclass

import numpy as np

from ..cluster._geometry import squares
from ..cluster.constrained.hierarchy import top
from ..cluster.constrained.state import Classing
from ..cluster.constrained.ward import ward


@dataclass(frozen=True, eq=False)
class Tree:
    """The top of the hierarchy, for drawing.

    Each leaf lies inside one class, and undoing the last k - 1 merges gives the k classes.
    """

    leaf_of_row: np.ndarray
    merges: list[tuple[int, int]]  # numbered as in SciPy
    losses: list[float]  # after each merge, the share of the total sum of squares that lies within groups
    floor: float  # that share at the leaves


def merge_tree(classing: Classing, leaves: int = 30) -> Tree:
    """Return a tree with at most max(leaves, k) leaves. It is built from the micro-clusters alone."""
    summaries, own = classing.state.summaries, classing.state.merges
    merges = np.array(own) if own else ward(summaries.means, summaries.counts, summaries.classes)
    groups, merges = top(merges, min(max(leaves, int(summaries.classes.max()) + 1), len(summaries)))
    pairs = [(left, right) for left, right in merges[:, :2].astype(int).tolist()]
    nodes = summaries.merged(groups)
    counts, sums, losses = list(nodes.counts), list(nodes.sums), [summaries.loss(groups)]
    for a, b in pairs:
        gap = squares((sums[a] / counts[a] - sums[b] / counts[b])[None]).item()
        losses.append(losses[-1] + gap / float(1 / counts[a] + 1 / counts[b]))
        counts.append(counts[a] + counts[b])
        sums.append(sums[a] + sums[b])
    floor, *shares = (loss / losses[-1] if losses[-1] else 1.0 for loss in losses)
    return Tree(groups[classing.micro], pairs, shares, floor)
