"""A mixture whose components are Gaussian in the numbers and independent in the categories.

scikit-learn's mixture takes no categories, and does not draw a small component's shape towards the others'.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ._partitions import renumber

TOLERANCE = 1e-3
#: As if each component had so many more rows: of the pooled shape, and with the table's categories.
SHAPE_PRIOR = 5
CATEGORY_PRIOR = 2


@dataclass(frozen=True, eq=False)
class Rows:
    numbers: np.ndarray
    indicators: np.ndarray  # of the categories' values, from 0 to 1

    @property
    def parameters(self) -> int:
        """About how many one component has."""
        d = self.numbers.shape[1]
        return (d + 1) * (d + 2) // 2 + self.indicators.shape[1]


@dataclass(frozen=True, eq=False)
class Mixture:
    offsets: np.ndarray
    means: np.ndarray
    whiteners: np.ndarray
    log_shares: np.ndarray

    @classmethod
    def fit(cls, rows: Rows, labels: np.ndarray, ridge: float, rounds: int, *, tied: bool = False) -> Self:
        """Run EM from a partition. `ridge` is added to every variance; `tied` components share one shape."""
        labels, last = renumber(labels), -np.inf
        mixture = cls._estimate(rows, np.eye(labels.max() + 1)[:, labels], ridge, tied)
        for _ in range(rounds - 1):
            posteriors, likelihood = mixture.posteriors(rows)
            if likelihood - last < TOLERANCE:
                break
            mixture, last = cls._estimate(rows, posteriors, ridge, tied), likelihood
        return mixture

    @classmethod
    def _estimate(cls, rows: Rows, posteriors: np.ndarray, ridge: float, tied: bool) -> Self:
        X, sizes = rows.numbers, posteriors.sum(axis=1) + 1e-9
        means = posteriors @ X / sizes[:, None]
        scatters = np.array([(X.T * weights) @ X for weights in posteriors])
        scatters -= sizes[:, None, None] * means[:, :, None] * means[:, None]
        pooled = scatters.sum(axis=0, keepdims=True) / len(X)
        shapes = pooled if tied else (scatters + SHAPE_PRIOR * pooled) / (sizes + SHAPE_PRIOR)[:, None, None]
        factors = np.linalg.cholesky(shapes + ridge * np.eye(X.shape[1]))
        offsets = np.log(sizes / len(X)) - np.log(factors.diagonal(axis1=1, axis2=2)).sum(axis=1)
        counts = posteriors @ rows.indicators + CATEGORY_PRIOR * rows.indicators.mean(axis=0) + 1e-9
        return cls(offsets, means, np.linalg.inv(factors), np.log(counts / (sizes + CATEGORY_PRIOR)[:, None]))

    def posteriors(self, rows: Rows) -> tuple[np.ndarray, float]:
        """Return each component's share of each row, and the mean log-likelihood but for a constant."""
        gaps = self.whiteners @ rows.numbers.T - self.whiteners @ self.means[:, :, None]
        logs = self.log_shares @ rows.indicators.T - np.einsum("kdn,kdn->kn", gaps, gaps) / 2
        logs += self.offsets[:, None]
        top = logs.max(axis=0)
        shares = np.exp(np.maximum(logs - top, -50))  # smaller numbers are slow, and count for nothing
        totals = shares.sum(axis=0)
        return shares / totals, float(np.mean(top + np.log(totals)))

    def labels(self, rows: Rows) -> np.ndarray:
        return renumber(self.posteriors(rows)[0].argmax(axis=0))
