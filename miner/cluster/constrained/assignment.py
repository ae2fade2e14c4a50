"""Assign units to classes cheaply, within the constraints.

The units that constraints name are placed by graph colouring, which also proves when they cannot be.
"""

from bisect import bisect_left
from contextlib import suppress

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from .._geometry import sums
from .._kmeans import lloyd
from .constraints import Impossible, Units, components

MAX_RETREATS = 20_000


def place_bound(units: Units, costs: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Change the labels of bound units, where that is needed to keep them apart and to leave enough free
    rows for every class to reach its least size. `costs` has a row for each unit and a column for each class.
    """
    k, labels, bound = costs.shape[1], labels.copy(), list(range(units.n_bound))
    parts = components(units.apart, set(units.apart))
    for part in parts:
        if any(labels[a] == labels[b] for a in part for b in units.apart[a]):
            colours = _colour(units, part, k)
            if colours is None:
                needed, worst = max((_fewest_colours(units, each, k), each) for each in parts)
                rows = np.flatnonzero(np.isin(units.of_row, worst))
                raise Impossible("too_many_apart", rows.tolist(), needed)
            labels[part] = _cheapest_classes(colours, costs[part])
    sizes = np.bincount(labels[bound], units.weights[bound], k)
    if np.maximum(units.least_size - sizes, 0).sum() > units.weights[units.n_bound :].sum():
        colours = _colour(units, bound, k, units.least_size)
        if colours is None:
            sizes = range(1, min(units.least_size, len(units.of_row) // k + 1))
            greatest = bisect_left(sizes, True, key=lambda size: _fails(units, bound, k, size))
            raise Impossible("least_size", limit=greatest)
        labels[bound] = _cheapest_classes(colours, costs[bound])
    return labels


def _cheapest_classes(colours: np.ndarray, costs: np.ndarray) -> np.ndarray:
    return linear_sum_assignment(sums(costs, colours, costs.shape[1]))[1][colours]


def _fewest_colours(units: Units, part: list[int], k: int) -> int:
    """Return the first number of colours, from k up, that cannot be proved too few."""
    with suppress(Impossible):
        while _colour(units, part, k) is None:
            k += 1
    return k


def _fails(units: Units, part: list[int], k: int, least_size: int) -> bool:
    try:
        return _colour(units, part, k, least_size) is None
    except Impossible:
        return True


def _colour(units: Units, part: list[int], k: int, least_size: int = 0) -> np.ndarray | None:
    """Colour some units with k colours, so that the other rows can bring each colour up to `least_size`.

    Backtracking takes the unit with the fewest colours left (Brélaz's rule), then the heaviest.
    """
    excess = len(units.of_row) - k * least_size  # the rows that may lie above the least sizes
    if excess < 0:
        return None
    places = {unit: place for place, unit in enumerate(part)}
    neighbours = [[places[other] for other in units.apart.get(unit, ())] for unit in part]
    weights = units.weights[part]
    urgency = np.array([len(each) for each in neighbours]) + (weights * len(part) if least_size else 0)
    urgency = urgency / (urgency.max(initial=0) + 1)
    colours, bans, sizes = np.full(len(part), -1), np.zeros((len(part), k), dtype=np.intp), np.zeros(k)
    trail: list[tuple[int, list[int]]] = []

    def paint(unit: int, colour: int, step: int) -> None:
        colours[unit] = colour if step > 0 else -1
        bans[neighbours[unit], colour] += step
        sizes[colour] += step * weights[unit]

    retreats = 0
    while len(trail) < len(part):
        unit = int(np.where(colours < 0, (bans > 0).sum(axis=1) + urgency, -1).argmax())
        over = np.maximum(sizes - least_size, 0)
        fits = over.sum() - over + np.maximum(sizes + weights[unit] - least_size, 0) <= excess
        # Colours of one size that are banned for the same units are interchangeable: one is enough to try.
        kinds = {(sizes[c], (bans[colours < 0, c] > 0).tobytes()): c for c in range(k) if fits[c]}
        options = [c for _, c in sorted(kinds.items(), reverse=True) if not bans[unit, c]]
        while not options:
            if not trail:
                return None
            if (retreats := retreats + 1) > MAX_RETREATS:
                raise Impossible("not_found")
            unit, options = trail.pop()
            paint(unit, colours[unit], -1)
        paint(unit, options.pop(), 1)
        trail.append((unit, options))
    return colours


MAX_SWEEPS = 10
TOLERANCE = 1e-4  # looser than for plain k-means, whose rounds cost far less
LEAST_MOVE_COST = 1e-6


def settle(
    units: Units, centres: np.ndarray, labels: np.ndarray, rounds: int
) -> tuple[np.ndarray, np.ndarray]:
    """Run constrained k-means from the rows' labels. Return the new ones, and the centres last used."""
    units, labels = _assign(units, _distances(units, centres), labels)
    if rounds > 1:

        def assign(centres: np.ndarray, labels: np.ndarray) -> np.ndarray:
            return _improve(units, _distances(units, centres), labels)

        labels, centres = lloyd(units.points, units.weights, labels, rounds - 1, assign, TOLERANCE)
    return labels[units.of_row], centres


def repair(units: Units, centres: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the rows' labels after only those moves that the constraints need."""
    costs, own = _distances(units, centres), (np.arange(len(units.points)), units.labels(labels))
    costs -= costs[own][:, None]
    # A move towards a nearer centre is the first choice, but is still dearer than staying.
    costs = np.maximum(costs, 0) + LEAST_MOVE_COST / (1 - np.minimum(costs, 0))
    costs[own] = 0
    units, labels = _assign(units, costs, labels)
    return labels[units.of_row]


def _distances(units: Units, centres: np.ndarray) -> np.ndarray:
    return cdist(units.points, centres, "sqeuclidean")


def _assign(units: Units, costs: np.ndarray, row_labels: np.ndarray) -> tuple[Units, np.ndarray]:
    """Meet the constraints, parting identical rows as a last resort. `costs` are for one row of each unit."""
    bound = slice(units.n_bound)
    labels = place_bound(units, costs[bound] * units.weights[bound, None], units.labels(row_labels))
    if not _fill(units, costs, labels):
        whole, units = units.split.labels(units.of_row), units.split
        costs, labels = costs[whole], labels[whole]
        _fill(units, costs, labels)
    return units, _improve(units, costs, labels)


def _fill(units: Units, costs: np.ndarray, labels: np.ndarray) -> bool:
    """Move the cheapest free units that others can spare into classes that are too small, in place."""
    k, weights = costs.shape[1], units.weights
    while (spare := np.bincount(labels, weights, k) - units.least_size).min() < 0:
        small = spare.argmin()
        offers = np.flatnonzero(weights <= spare[labels])
        offers = offers[offers >= units.n_bound]
        if not len(offers):
            return False
        offers = offers[np.argsort(costs[offers, small] - costs[offers, labels[offers]], kind="stable")]
        for giver in range(k):
            given = np.flatnonzero(labels[offers] == giver)
            offers = np.delete(offers, given[np.cumsum(weights[offers[given]]) > spare[giver]])
        labels[offers[: np.searchsorted(np.cumsum(weights[offers]), -spare[small]) + 1]] = small
    return True


def _improve(units: Units, costs: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Lower the cost of labels that meet the constraints, by exchanges between two classes at a time."""
    k, held = costs.shape[1], list(units.apart)
    cheapest = costs.argmin(axis=1)
    cheapest[held] = labels[held]
    labels = cheapest if np.bincount(cheapest, units.weights, k).min() >= units.least_size else labels.copy()
    for _ in range(MAX_SWEEPS):
        movers, targets = np.nonzero(costs < np.take_along_axis(costs, labels[:, None], axis=1))
        pairs = np.unique(np.minimum(labels[movers], targets) * k + np.maximum(labels[movers], targets))
        before = labels.copy()
        for pair in pairs.tolist():
            _exchange(units, costs, labels, *divmod(pair, k))
        if np.array_equal(labels, before):
            break
    return labels


def _exchange(units: Units, costs: np.ndarray, labels: np.ndarray, a: int, b: int) -> None:
    """Share out the units of two classes afresh, in place."""
    members = np.flatnonzero((labels == a) | (labels == b))
    held = {unit for unit in units.apart if labels[unit] in (a, b)}
    loose = members[~np.isin(members, list(held))] if held else members
    extra = costs[loose, a] - costs[loose, b]
    order = np.argsort(extra, kind="stable")
    loose, extra = loose[order], extra[order] * units.weights[loose[order]]
    # The size and extra cost of class a, if it takes the first 0, 1, 2, ... loose units.
    sizes, extras = (np.concatenate([[0], np.cumsum(each)]) for each in (units.weights[loose], extra))
    total, least = units.weights[members].sum(), units.least_size
    cost, size = (
        extra[labels[loose] == a].sum(),
        sum(units.weights[unit] for unit in held if labels[unit] == a),
    )
    # Units that are kept apart can only change sides together with all those that they are linked to.
    for chain in [[], *components(units.apart, held)]:
        entering = np.where(labels[chain] == a, -1, 1) * units.weights[chain]
        gain = entering @ (costs[chain, b] - costs[chain, a])
        low = np.searchsorted(sizes, least - size - entering.sum())
        high = np.searchsorted(sizes, total - least - size - entering.sum(), side="right")
        if low < high and extras[taken := low + extras[low:high].argmin()] - gain < cost - 1e-12 * total:
            labels[chain] = a + b - labels[chain]
            labels[loose[:taken]], labels[loose[taken:]] = a, b
            cost, size = extras[taken], size + entering.sum()
