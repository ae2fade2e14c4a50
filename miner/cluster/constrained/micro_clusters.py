"""The result of a fit or an update: the labels, the micro-clusters that sum them up, and their tree.

A micro-cluster is a small group of rows inside one class, known only by its sums.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from pydantic import BaseModel, ConfigDict

from .._geometry import means, nearest, offsets, squares, sums
from .._kmeans import lloyd
from .hierarchy import cut, top, ward

MIN_RADIUS = 1e-6  # above the rounding errors of a mean
MAX_OPENED = 100  # in one class at one time


def budget(k: int) -> int:
    """Return the number of micro-clusters that a fit with k classes makes."""
    return max(100, 10 * k)


@dataclass(frozen=True, eq=False)
class Summaries:
    counts: np.ndarray
    sums: np.ndarray
    squares: np.ndarray
    classes: np.ndarray

    @classmethod
    def empty(cls, classes: np.ndarray, n_columns: int) -> "Summaries":
        m = len(classes)
        return cls(np.zeros(m), np.zeros((m, n_columns)), np.zeros(m), classes)

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def means(self) -> np.ndarray:
        return self.sums / self.counts[:, None]

    @property
    def centres(self) -> np.ndarray:
        """The mean of each class."""
        return means(self.means, self.classes, self.counts)

    def plus(self, X: np.ndarray, micro: np.ndarray, sign: int = 1) -> "Summaries":
        """Add rows to their micro-clusters or, with a sign of -1, take them out."""
        m = len(self)
        return Summaries(
            self.counts + sign * np.bincount(micro, minlength=m),
            self.sums + sign * sums(X, micro, m),
            self.squares + sign * np.bincount(micro, squares(X), m),
            self.classes,
        )

    def joined(self, X: np.ndarray, labels: np.ndarray, radius: float) -> tuple["Summaries", np.ndarray]:
        """Add each row to the nearest micro-cluster of its class or, beyond the radius, to a new one.
        Return the result with each row's micro-cluster."""
        micro, means, reach = np.empty(len(X), dtype=np.intp), self.means, max(radius, MIN_RADIUS) ** 2
        opened: list[int] = []
        for label in np.unique(labels).tolist():
            rows, own = np.flatnonzero(labels == label), np.flatnonzero(self.classes == label)
            micro[rows] = own[nearest(X[rows], means[own])]
            gaps = squares(offsets(X[rows], means, micro[rows]))
            rows, gaps = rows[gaps > reach], gaps[gaps > reach]
            far = X[rows]
            while opened.count(label) < MAX_OPENED and gaps.max(initial=0) > reach:
                to_new = squares(far - far[gaps.argmax()])
                micro[rows[to_new < gaps]] = len(self) + len(opened)
                gaps = np.minimum(gaps, to_new)
                opened.append(label)
        new = Summaries.empty(np.array(opened, dtype=np.intp), X.shape[1])
        both = Summaries(*map(np.concatenate, zip(vars(self).values(), vars(new).values(), strict=True)))
        return both.plus(X, micro), micro

    def compacted(self, limit: int, size: int) -> tuple["Summaries", np.ndarray]:
        """Drop the empty micro-clusters and, if more than `limit` are left, merge them within classes down
        to `size`. Return the result with the new number of each old one."""
        filled = self.counts > 0
        left, numbers = Summaries(*(each[filled] for each in vars(self).values())), np.cumsum(filled) - 1
        if len(left) <= limit:
            return left, numbers
        groups = cut(ward(left.means, left.counts, left.classes), size)
        return left.merged(groups), groups[numbers]

    def merged(self, groups: np.ndarray) -> "Summaries":
        """Return one summary for each group of micro-clusters."""
        counts = np.bincount(groups, self.counts)
        classes = np.empty(len(counts), dtype=np.intp)
        classes[groups] = self.classes
        return Summaries(
            counts, sums(self.sums, groups, len(counts)), np.bincount(groups, self.squares), classes
        )

    def loss(self, groups: np.ndarray) -> float:
        """Return the rows' sum of squares within groups of micro-clusters."""
        merged = self.merged(groups)
        return max(float(np.sum(merged.squares - squares(merged.sums) / merged.counts)), 0.0)

    def regrouped(self) -> "Summaries":
        """Return the same micro-clusters, put into as many classes by Ward's method."""
        return replace(self, classes=cut(ward(self.means, self.counts), int(self.classes.max()) + 1))

    def slack(self) -> float:
        """Return the loss of the classes over the least that k-means finds by moving whole micro-clusters."""
        starts = self.classes, self.regrouped().classes
        least = min(self.loss(lloyd(self.means, self.counts, start)[0]) for start in starts)
        rounding = 1e-9 * (self.squares.sum() + 1)
        return float((self.loss(self.classes) + rounding) / (least + rounding))


class MicroClusters(BaseModel):
    """Summaries as they are stored, with one entry in each list for each micro-cluster."""

    model_config = ConfigDict(frozen=True)

    counts: list[int]
    sums: list[list[float]]
    squares: list[float]
    classes: list[int]

    @classmethod
    def of(cls, summaries: Summaries) -> "MicroClusters":
        return cls(**{name: values.tolist() for name, values in vars(summaries).items()})


class State(BaseModel):
    """What an update needs to know besides the rows. Its size does not depend on their number."""

    model_config = ConfigDict(frozen=True)

    micro_clusters: MicroClusters
    radius: float  # a new row farther than this from every micro-cluster opens one of its own
    fitted_rows: int
    usual_slack: float  # what Summaries.slack gave at the fit; a rise shows that a new fit would do better
    changes: int = 0  # since the fit
    centres: list[list[float]] | None = None  # k-means only
    merges: list[tuple[int, int]] | None = None  # of the micro-clusters; not for k-means, Ward or updates

    @property
    def summaries(self) -> Summaries:
        return Summaries(**{name: np.array(values) for name, values in self.micro_clusters})

    @property
    def prototypes(self) -> np.ndarray:
        """A new row belongs to the class of the nearest of these points."""
        return self.summaries.means if self.centres is None else np.array(self.centres)

    @property
    def prototype_labels(self) -> np.ndarray:
        return self.summaries.classes if self.centres is None else np.arange(len(self.centres))


@dataclass(frozen=True, eq=False)
class Classing:
    labels: np.ndarray  # each row's class, from 0; no class is empty
    micro: np.ndarray  # each row's micro-cluster
    state: State
    scores: dict[int, float] = field(default_factory=dict)  # the silhouette of each k that the fit tried
    summaries_linked: int | None = None  # how many, if the hierarchy is not of the rows themselves

    @property
    def prototypes(self) -> np.ndarray:
        return self.state.prototypes

    @property
    def prototype_labels(self) -> np.ndarray:
        return self.state.prototype_labels

    def renumbered(self, new_of_old: np.ndarray) -> "Classing":
        """Return the same classes under other numbers."""
        new_of_old, summaries, centres = np.asarray(new_of_old), self.state.summaries, self.state.centres
        changed = {
            "micro_clusters": MicroClusters.of(replace(summaries, classes=new_of_old[summaries.classes])),
            "centres": centres and [centres[old] for old in np.argsort(new_of_old)],
        }
        return replace(self, labels=new_of_old[self.labels], state=self.state.model_copy(update=changed))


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
