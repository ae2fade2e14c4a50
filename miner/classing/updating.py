"""Bring classes up to date with added, edited and deleted rows, without a new fit."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from .assignment import repair, settle
from .constraints import UNCONSTRAINED, Constraints, Impossible
from .geometry import nearest, offsets, squares, sums
from .method import Method
from .state import Classing, micro_clusters
from .summaries import Summaries, budget
from .units import Units

MAX_CHANGED_SHARE = 0.5
CLEARLY_BETTER = 1.03
MAX_SLACK = 1.05
REGROUPING_ROUNDS = 5
MIN_RADIUS = 1e-6  # above the rounding errors of a mean

Reason = Literal["many_changes", "worse_fit", "class_emptied", "constraints"]


class Drift(Exception):
    """A new fit would be better than an update."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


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
    if method.name != "kmeans":
        twins = _twins(X[new], X_before)
        labels[twins >= 0] = before.labels[twins[twins >= 0]]
    summaries, micro[new] = _added(summaries, X[new], labels, state.radius)
    summaries, micro = _tidied(
        summaries.plus(X_before[gone], before.micro[gone].astype(np.intp), -1), micro, k
    )

    def adjusted(
        start: Summaries, micro: np.ndarray, rounds: int
    ) -> tuple[Summaries, np.ndarray, np.ndarray]:
        old = start.classes[micro]
        labels, centres = _reassigned(X, old, start.centres, method, constraints)
        moved = np.flatnonzero(labels != old)
        moving, micro, left = X[moved], micro.copy(), micro[moved]
        summaries, micro[moved] = _added(start, moving, labels[moved], state.radius)
        summaries, micro = _tidied(summaries.plus(moving, left, -1), micro, k)
        return (
            adjusted(summaries, micro, rounds - 1)
            if rounds > 1 and len(moved)
            else (summaries, micro, centres)
        )

    summaries, micro, centres = adjusted(summaries, micro, 1)
    slack = summaries.slack()
    if slack > CLEARLY_BETTER * state.fitted_slack and method.least_squares:
        rival, *rest = adjusted(_matched(summaries.regrouped(), summaries.classes), micro, REGROUPING_ROUNDS)
        if CLEARLY_BETTER * rival.loss(rival.classes) < summaries.loss(summaries.classes):
            summaries, (micro, centres), slack = rival, rest, rival.slack()
    if slack > MAX_SLACK * state.fitted_slack:
        raise Drift("worse_fit")
    changed = {
        "micro_clusters": micro_clusters(summaries),
        "changes": changes,
        "centres": centres.tolist() if method.name == "kmeans" else None,
        "merges": None,
    }
    return Classing(summaries.classes[micro], micro, state.model_copy(update=changed))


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


def _added(
    summaries: Summaries, X: np.ndarray, labels: np.ndarray, radius: float
) -> tuple[Summaries, np.ndarray]:
    """Add each row to the nearest micro-cluster of its class or, beyond the radius, to a new one."""
    micro, means = np.empty(len(X), dtype=np.intp), summaries.means
    for label in np.unique(labels):
        rows, own = np.flatnonzero(labels == label), np.flatnonzero(summaries.classes == label)
        points = X[rows]
        micro[rows] = own[nearest(points, means[own])]
        gaps, opened = squares(offsets(points, means, micro[rows])), 0
        far = gaps > max(radius, MIN_RADIUS) ** 2
        rows, points, gaps = rows[far], points[far], gaps[far]
        while opened < budget(1) and gaps.max(initial=0) > max(radius, MIN_RADIUS) ** 2:
            to_new = squares(points - points[gaps.argmax()])
            micro[rows[to_new < gaps]] = len(summaries) + opened
            gaps, opened = np.minimum(gaps, to_new), opened + 1
        summaries = summaries.extended(np.full(opened, label))
    return summaries.plus(X, micro), micro


def _tidied(summaries: Summaries, micro: np.ndarray, k: int) -> tuple[Summaries, np.ndarray]:
    if not np.bincount(summaries.classes, summaries.counts, k).all():
        raise Drift("class_emptied")
    summaries, numbers = summaries.compacted(4 * budget(k), 2 * budget(k))
    return summaries, numbers[micro]


def _reassigned(
    X: np.ndarray, old: np.ndarray, centres: np.ndarray, method: Method, constraints: Constraints
) -> tuple[np.ndarray, np.ndarray]:
    """Give the rows of k-means to their nearest centres, and make any moves that the constraints need."""
    labels = nearest(X, centres) if method.name == "kmeans" else old.copy()
    named = constraints.rows
    # The named rows alone are quick to settle. Only a class that is too small involves all the others.
    for rows, demands in ((named, constraints.among(named, 0)), (slice(None), constraints)):
        if not constraints or constraints.hold(labels, len(centres)):
            break
        try:
            units = Units.of_rows(X[rows], demands)
            if method.name == "kmeans":
                labels[rows] = settle(units, centres, old[rows], 1)[0]
            else:
                labels[rows] = repair(units, centres, labels[rows])
        except Impossible as error:
            raise Drift("constraints") from error
    return labels, centres


def _matched(summaries: Summaries, old: np.ndarray) -> Summaries:
    """Number the classes so that as many rows as possible keep their old number."""
    k = int(old.max()) + 1
    overlaps = sums(np.eye(k)[old], summaries.classes, k, summaries.counts)
    return replace(summaries, classes=linear_sum_assignment(overlaps, maximize=True)[1][summaries.classes])
