"""Bring classes up to date with added, edited and deleted rows, without a new fit."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from ...knowledge.depots.results import Refit
from ..cluster._geometry import nearest
from ..cluster._partitions import overlaps
from ..cluster.constrained.assignment import repair, settle
from ..cluster.constrained.constraints import UNCONSTRAINED, Constraints, Impossible, Units
from ..cluster.constrained.method import Method
from ..cluster.constrained.micro_clusters import Classing, MicroClusters, Summaries, budget

MAX_CHANGED_SHARE = 0.5
CLEARLY_BETTER = 1.03
MAX_SLACK = 1.05
REGROUPING_ROUNDS = 5


class Drift(Exception):
    """A new fit would be better than an update."""

    def __init__(self, reason: Refit) -> None:
        super().__init__(reason)
        self.reason: Refit = reason


def update(
    before: Classing,
    X_before: np.ndarray,
    X: np.ndarray,
    kept: np.ndarray,
    method: Method,
    constraints: Constraints = UNCONSTRAINED,
) -> Classing:
    """Return the classes of the rows X, under their old numbers, or raise Drift.

    `kept` has the old index of each unchanged row, and -1 for an added or edited one.
    """
    X_before, X, kept = np.asarray(X_before, float), np.asarray(X, float), np.asarray(kept, np.intp)
    state, uses = before.state, np.bincount(kept + 1, minlength=len(X_before) + 1)[1:]
    if len(kept) != len(X) or len(uses) > len(X_before) or uses.max() > 1:
        raise ValueError("kept must have one entry for each row, and name each old row at most once.")
    new, gone = np.flatnonzero(kept < 0), np.flatnonzero(uses == 0)
    changes = state.changes + max(len(new), len(gone))
    if changes > MAX_CHANGED_SHARE * state.fitted_rows:
        raise Drift("many_changes")
    summaries, micro = state.summaries, before.micro[kept].astype(np.intp, copy=False)
    k = int(summaries.classes.max()) + 1
    if changes == state.changes and constraints.hold(summaries.classes[micro], k):
        return Classing(summaries.classes[micro], micro, state)

    labels = state.prototype_labels[nearest(X[new], state.prototypes)]
    if method.name != "kmeans":  # the nearest micro-cluster need not be the one that an identical row is in
        twins = _twins(X[new], X_before)
        labels[twins >= 0] = before.labels[twins[twins >= 0]]
    summaries, micro[new] = summaries.joined(X[new], labels, state.radius)
    summaries, micro = _tidied(
        summaries.plus(X_before[gone], before.micro[gone].astype(np.intp), -1), micro, k
    )

    def adjusted(summaries: Summaries, micro: np.ndarray, rounds: int) -> Classing:
        centres, old = summaries.centres, summaries.classes[micro]
        labels = _reassigned(X, old, centres, method, constraints)
        if len(moved := np.flatnonzero(labels != old)):
            left, micro = micro[moved], micro.copy()
            summaries, micro[moved] = summaries.joined(X[moved], labels[moved], state.radius)
            summaries, micro = _tidied(summaries.plus(X[moved], left, -1), micro, k)
            if rounds > 1:
                return adjusted(summaries, micro, rounds - 1)
        changed = {
            "micro_clusters": MicroClusters.of(summaries),
            "changes": changes,
            "centres": centres.tolist() if method.name == "kmeans" else None,
            "merges": None,
        }
        return Classing(labels, micro, state.model_copy(update=changed))

    after = adjusted(summaries, micro, 1)
    slack = after.state.summaries.slack()
    if slack > CLEARLY_BETTER * state.usual_slack and method.least_squares and not method.adopted:
        rival = adjusted(summaries.regrouped(), micro, REGROUPING_ROUNDS)
        if CLEARLY_BETTER * _loss(rival) < _loss(after):
            after = rival.renumbered(
                matching_numbers(rival.labels[kept >= 0], before.labels[kept[kept >= 0]], k)
            )
            slack = after.state.summaries.slack()
        if constraints:  # slack that the regrouping could not remove is the price of the constraints
            return replace(after, state=after.state.model_copy(update={"usual_slack": slack}))
    if slack > MAX_SLACK * state.usual_slack:
        raise Drift("worse_fit")
    return after


def _loss(classing: Classing) -> float:
    summaries = classing.state.summaries
    return summaries.loss(summaries.classes)


def _twins(X: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Return for each row the index of an identical one, or -1."""
    factors = np.random.default_rng(0).integers(2**63, size=X.shape[1], dtype=np.uint64) * 2 + 1
    wanted, offered = (_hashes(each, factors) for each in (X, among))
    codes, hashes = pd.factorize(wanted)
    found = np.full(len(hashes) + 1, -1)
    found[pd.Index(hashes).get_indexer(pd.Index(offered))] = np.arange(len(among))
    return np.where((among[found[codes]] == X).all(axis=1), found[codes], -1)


def _hashes(X: np.ndarray, factors: np.ndarray) -> np.ndarray:
    # Round numbers differ only in their first bytes, which a product would push out.
    return X.view(np.uint64).byteswap() @ factors


def _tidied(summaries: Summaries, micro: np.ndarray, k: int) -> tuple[Summaries, np.ndarray]:
    if not np.bincount(summaries.classes, summaries.counts, k).all():
        raise Drift("class_emptied")
    summaries, numbers = summaries.compacted(4 * budget(k), 2 * budget(k))
    return summaries, numbers[micro]


def _reassigned(
    X: np.ndarray, old: np.ndarray, centres: np.ndarray, method: Method, constraints: Constraints
) -> np.ndarray:
    """Give the rows of k-means to their nearest centres, and make any moves that the constraints need."""
    labels = nearest(X, centres) if method.name == "kmeans" else old.copy()
    named = constraints.rows
    # The named rows alone are quick to settle. Only a class that is too small involves all the others.
    for rows, demands in ((named, constraints.among(named, 0)), (slice(None), constraints)):
        if not constraints or constraints.hold(labels, len(centres)):
            break
        try:
            demands.check(len(centres))
            units = Units.of_rows(X[rows], demands)
            if method.name == "kmeans":
                labels[rows] = settle(units, centres, old[rows], 1)[0]
            else:
                labels[rows] = repair(units, centres, labels[rows])
        except Impossible as error:
            raise Drift("constraints") from error
    return labels


def matching_numbers(new: np.ndarray, old: np.ndarray, k: int) -> np.ndarray:
    """Return the numbers for the new classes under which most rows keep their old number."""
    return linear_sum_assignment(overlaps(new, old, k), maximize=True)[1]
