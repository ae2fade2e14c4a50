"""Find classes for the units that constraints name, or prove that there are none: graph colouring."""

from bisect import bisect_left
from contextlib import suppress

import numpy as np
from scipy.optimize import linear_sum_assignment

from .._geometry import sums
from .constraints import Impossible
from .units import Units, components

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
