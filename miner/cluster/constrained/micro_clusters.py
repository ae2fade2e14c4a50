"""Micro-clusters: small groups of rows, each inside one class, known only by their sums."""

from dataclasses import dataclass, replace

import numpy as np

from .._geometry import means, nearest, offsets, squares, sums
from .._kmeans import lloyd
from .hierarchy import cut
from .ward import ward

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
