"""Standardises the traits, drops redundant ones, and finds each variety's group and similar varieties."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from ...knowledge.pack.likeness import Likeness, as_trait
from ...knowledge.pack.mined_rules import percent
from ..cluster.cavm import CAVM
from .evidence import Task

MOST_BLANK = 0.5
MOST_CORRELATED = 0.85
#: A smaller set of varieties stays one group.
LEAST_TO_CLUSTER = 20
SIMILAR = 5
#: In a larger set, a neighbour search narrows the candidates before the exact distance ranks them.
_CANDIDATES = 200


@dataclass(frozen=True)
class Grouping:
    name: str
    group: str
    confidence: float
    similar: tuple[str, ...]


def find_groups(task: Task, names: list[str]) -> tuple[list[Grouping], dict[str, float]]:
    """The facts about each variety, and the spread of each trait that was kept."""
    traits = {name: as_trait(task.type_of(name), task.column(name)) for name in task.spec.columns}
    table = pd.DataFrame(traits)
    sets = pd.Series(task.column(task.spec.per) if task.spec.per else "all", index=table.index)
    numbers = table.select_dtypes("number")
    centred = numbers - numbers.groupby(sets).transform("mean")
    kept = list(_worth_keeping(task, table, centred))
    spreads = {name: _spread(centred, name) if name in centred else 1.0 for name in kept}
    likeness = Likeness({name: traits[name] for name in kept}, spreads)
    standardised = (centred / pd.Series(spreads)).filter(kept).dropna(axis="columns", how="all").fillna(0)

    # Ratings stay categories here: CAVM starts its members from them.
    mixed = pd.DataFrame({name: task.column(name) for name in kept})
    groupings = []
    for label, members in sets.groupby(sets):
        rows = np.array([row for row in members.index if likeness.recorded(row)], dtype=np.intp)
        labels, shares = np.zeros(len(rows), dtype=int), np.ones(len(rows))
        if len(rows) >= LEAST_TO_CLUSTER:
            model = CAVM().fit(mixed.iloc[rows])
            labels, shares = model.labels_, model.confidence_
        sizes = ", ".join(map(str, np.bincount(labels))) or "0"
        task.note("mining_groups", set=label, sizes=sizes, blank=len(members) - len(rows))
        nearby = _candidates(standardised.to_numpy()[rows])
        for position, row in enumerate(rows):
            others = np.setdiff1d(rows[nearby[position]], row)
            nearest = others[np.argsort(likeness.distances(row, others), kind="stable")[:SIMILAR]]
            group, share = f"{label}-{labels[position] + 1}", round(float(shares[position]), 2)
            groupings.append(Grouping(names[row], group, share, tuple(names[other] for other in nearest)))
    return sorted(groupings, key=lambda grouping: grouping.name), spreads


def _spread(centred: pd.DataFrame, name: str) -> float:
    return round(float(np.nanstd(centred[name].to_numpy())), 3)


def _worth_keeping(task: Task, table: pd.DataFrame, centred: pd.DataFrame) -> Iterator[str]:
    """Drop redundant traits. Of two traits that say the same, the one listed first stays."""
    correlations, kept = centred.corr(min_periods=LEAST_TO_CLUSTER // 2).abs(), list[str]()
    for name in map(str, table.columns):
        blank = float(np.mean(table[name].isna().to_numpy()))
        twins = [o for o in kept if {name, o} <= {*centred} and correlations[o][name] >= MOST_CORRELATED]
        if blank > MOST_BLANK:
            task.note("mining_blank", name=name, share=percent(blank))
        elif not (_spread(centred, name) if name in centred else len(set(table[name].dropna())) > 1):
            task.note("mining_constant", name=name)
        elif twins:
            task.note("mining_twin", name=name, r=f"{correlations.loc[name, twins[0]]:.2f}", twin=twins[0])
        else:
            kept.append(name)
            yield name


def _candidates(points: np.ndarray) -> np.ndarray:
    if len(points) <= _CANDIDATES or not points.shape[1]:
        return np.broadcast_to(np.arange(len(points)), (len(points), len(points)))
    return np.asarray(NearestNeighbors(n_neighbors=_CANDIDATES).fit(points).kneighbors(return_distance=False))
