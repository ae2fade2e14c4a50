"""What sets the classes apart: their profiles, each column's influence, and the merge tree's leaves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...knowledge.depots.project import CONFIDENCE
from ...knowledge.depots.results import Influence, Leaf, Spread, Tier
from ...knowledge.depots.scaling import Scaling
from ...knowledge.depots.tables.columns import FIGURES
from ...knowledge.wording import verbatim
from .members import Plan

_TYPICAL = 3
#: How many of a category's values, and how many regions, are kept for each class.
_MOST_COUNTED = 100


@dataclass(frozen=True, eq=False)
class ClassProfiler:
    """Describes classes, which are numbered from 0, by their members and those members' points."""

    plan: Plan
    scaling: Scaling
    members: pd.DataFrame
    points: np.ndarray
    labels: np.ndarray

    @cached_property
    def _rows(self) -> list[np.ndarray]:
        return [np.flatnonzero(self.labels == label) for label in range(self.labels.max() + 1)]

    @cached_property
    def _figures(self) -> dict[str, np.ndarray]:
        return {
            id_: self.members[id_].to_numpy() for id_, c in self.plan.columns.items() if c.role in FIGURES
        }

    @cached_property
    def _counts(self) -> dict[str, pd.DataFrame]:
        """For each category and the region: a class in each row, and a value in each column."""
        tables = {}
        for id_ in (*(id_ for id_ in self.plan.columns if id_ not in self._figures), "region"):
            codes, values = pd.factorize(self.members[id_], sort=True)
            k, width = len(self._rows), len(values) + 1
            counts = np.bincount(self.labels * width + codes + 1, minlength=k * width).reshape(k, width)
            tables[id_] = pd.DataFrame(counts[:, 1:], columns=values)
        return tables

    @cached_property
    def _scaled(self) -> dict[str, tuple[np.ndarray, np.ndarray, float]]:
        """For each figure as it is clustered: each class's count and centred mean, and the variance."""
        found, places = {}, {axis.id: at for at, axis in enumerate(self.scaling.axes)}
        for id_, raw in self._figures.items():
            known = ~np.isnan(raw)
            values, labels = (
                (self.points[:, places[id_]] if id_ in places else raw)[known],
                self.labels[known],
            )
            if len(values) and np.ptp(values):
                values = values - values.mean()
                counts = np.bincount(labels, minlength=len(self._rows))
                means = np.bincount(labels, values, len(counts)) / np.maximum(counts, 1)
                found[id_] = counts, means, float(np.square(values).mean())
        return found

    def tiers(self, stability: list[float]) -> list[Tier]:
        """Describe each class. Their names are left blank."""
        tonnage = self._figures.get(self.plan.tonnage or "")
        total = 0 if tonnage is None else np.nansum(tonnage)
        outliers = self.members["outlier"].to_numpy()
        return [
            Tier(
                number=label + 1,
                name=verbatim(""),
                size=len(rows),
                outliers=int(outliers[rows].sum()),
                confidence=self.members[CONFIDENCE].iloc[rows].mean() if CONFIDENCE in self.members else None,
                tonnage_share=np.nansum(tonnage[rows]) / total if tonnage is not None and total > 0 else None,
                figures={id_: s for id_, values in self._figures.items() if (s := _spread(values[rows]))},
                categories={id_: self._commonest(id_, label) for id_ in self._counts if id_ != "region"},
                standing={
                    id_: means[label] / variance**0.5
                    for id_, (_, means, variance) in self._scaled.items()
                    if id_ in self.plan.indicators
                },
                typical=self._typical(rows),
                regions=self._commonest("region", label),
                stability=stability[label],
            )
            for label, rows in enumerate(self._rows)
        ]

    def _commonest(self, id_: str, label: int) -> dict[str, int]:
        values, counts = self._counts[id_].columns, self._counts[id_].to_numpy()[label]
        order = np.argsort(-counts, kind="stable")[:_MOST_COUNTED]
        return {values[at]: int(counts[at]) for at in order if counts[at]}

    def _typical(self, rows: np.ndarray) -> list[str]:
        """Pick the members nearest to their class's centre.

        Rows with blanks come last, since filling them in draws them to the centre.
        """
        points = self.points.take(rows, axis=0)
        points -= np.ones(len(rows)) @ points / len(rows)
        distances = np.einsum("ij,ij->i", points, points).round(9)
        blanks = sum(np.isnan(self._figures[axis.id][rows]) for axis in self.scaling.axes)
        distances += blanks * (distances.max() + 1)
        nearest = np.flatnonzero(
            distances <= np.partition(distances, min(_TYPICAL, len(rows)) - 1)[:_TYPICAL].max()
        )
        chosen = nearest[np.argsort(distances[nearest], kind="stable")[:_TYPICAL]]
        return [self.members["id"].iat[row] for row in rows[chosen]]

    def influences(self) -> list[Influence]:
        found = [
            Influence(
                column=id_, decides=id_ in self.plan.indicators, statistic=statistic, effect=min(1, effect)
            )
            for id_, statistic, effect in (*self._anovas(), *self._chi_squares())
        ]
        return sorted(found, key=lambda influence: -influence.effect)

    def _anovas(self) -> Iterator[tuple[str, float | None, float]]:
        for id_, (counts, means, variance) in self._scaled.items():
            rows, groups = counts.sum(), np.count_nonzero(counts)
            effect = float(counts @ means**2 / (rows * variance))
            defined = 1 < groups < rows and effect < 1 - 1e-12
            yield id_, effect / (1 - effect) * (rows - groups) / (groups - 1) if defined else None, effect

    def _chi_squares(self) -> Iterator[tuple[str, float | None, float]]:
        for id_, table in self._counts.items():
            counts = table.to_numpy()[table.to_numpy().any(axis=1)]
            if id_ != "region" and min(counts.shape) > 1:
                expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
                chi_square = float(((counts - expected) ** 2 / expected).sum())
                yield id_, chi_square, chi_square / (counts.sum() * (min(counts.shape) - 1))

    def leaves(self, leaf_of_row: np.ndarray) -> list[Leaf]:
        sizes = np.bincount(leaf_of_row)
        labels = np.empty(len(sizes), dtype=int)
        labels[leaf_of_row] = self.labels
        figures = {axis.id: self._figures[axis.id] for axis in self.scaling.axes}
        blank = {id_: np.isnan(values) for id_, values in figures.items()}
        known = {id_: sizes - np.bincount(leaf_of_row[blank[id_]], minlength=len(sizes)) for id_ in figures}
        sums = {id_: np.bincount(leaf_of_row, np.where(blank[id_], 0, figures[id_])) for id_ in figures}
        return [
            Leaf(
                tier=int(labels[at]) + 1,
                size=int(size),
                known={id_: int(counts[at]) for id_, counts in known.items()},
                sums={id_: totals[at] for id_, totals in sums.items()},
            )
            for at, size in enumerate(sizes)
        ]


def _spread(values: np.ndarray) -> Spread | None:
    known = np.sort(values)[: np.count_nonzero(~np.isnan(values))]
    if not len(known):
        return None
    places = np.linspace(0, len(known) - 1, 5)
    below, above = known[np.floor(places).astype(int)], known[np.ceil(places).astype(int)]
    least, low, median, high, most = below + (above - below) * (places % 1)
    return Spread(
        known=len(known), mean=known.mean(), least=least, low=low, median=median, high=high, most=most
    )
