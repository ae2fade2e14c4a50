"""Searches for k medoids: CLARANS swaps in random rows, PAM tries all, and a genetic search breeds sets."""

from collections.abc import Iterator
from itertools import count, cycle

import numpy as np
from scipy.spatial.distance import cdist

from ._kmeans import seed_rows
from ._parallel import each

LEAST_GAIN = 1e-9
MAX_FAILURES = 250
RESTARTS = 2


def cost(Y: np.ndarray, medoids: np.ndarray) -> float:
    """Return the summed distance from each row to its nearest medoid."""
    return float(cdist(Y, Y[medoids]).min(axis=1).sum())


def assign(Y: np.ndarray, medoids: np.ndarray) -> np.ndarray:
    return cdist(Y, Y[medoids]).argmin(axis=1)


def swap(Y: np.ndarray, medoids: np.ndarray, offers: Iterator[int], max_failures: int) -> np.ndarray:
    """Put each offered row in place of the medoid that it best replaces, until so many in a row gain nothing.

    With each row's two nearest medoids at hand, one pass over the rows prices all k swaps.
    """
    medoids, k = medoids.copy(), len(medoids)
    distances = np.column_stack([cdist(Y, Y[medoids]), np.full(len(Y), np.inf)])  # so that there is a second
    while True:
        owners, (first, second) = distances.argmin(axis=1), np.partition(distances, 1)[:, :2].T
        for _, row in zip(range(max_failures), offers, strict=False):
            new = cdist(Y[row : row + 1], Y)[0]
            kept = np.minimum(new, first)
            changes = (kept - first).sum() + np.bincount(owners, np.minimum(new, second) - kept, k)
            if changes.min() < -LEAST_GAIN:
                medoids[leaving := changes.argmin()], distances[:, leaving] = row, new
                break
        else:
            return medoids


def random_rows(n: int, random: np.random.RandomState) -> Iterator[int]:
    return (random.randint(n) for _ in count())


def clarans(Y: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Return the rows of the better of two searches from k-means++ seeds."""
    return min(each(_search, (Y, k, seed), range(RESTARTS)), key=lambda medoids: round(cost(Y, medoids), 7))


def _search(job: tuple[np.ndarray, int, int], restart: int) -> np.ndarray:
    Y, k, seed = job
    random = np.random.RandomState([seed, restart])
    return swap(Y, seed_rows(Y, k, random), random_rows(len(Y), random), MAX_FAILURES)


def pam(Y: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Return rows that no single swap improves."""
    return swap(Y, seed_rows(Y, k, np.random.RandomState(seed)), cycle(range(len(Y))), len(Y))


POPULATION = 20
ELITES = 2
TOURNAMENT = 3
CROSSOVER = 0.8
MUTATION = 0.3
MAX_GENERATIONS = 50
MAX_IDLE_GENERATIONS = 10
POLISH_FAILURES = 50


def genetic_search(Y: np.ndarray, k: int, seed: int) -> tuple[np.ndarray, list[float]]:
    """Return the best medoids, polished by CLARANS, and the least cost of each generation."""
    random, history = np.random.RandomState(seed), list[float]()
    generations = _generations(Y, k, random)
    while True:
        best, least = next(generations)
        history.append(least)
        idle = (
            len(history) > MAX_IDLE_GENERATIONS and history[-1 - MAX_IDLE_GENERATIONS] - least <= LEAST_GAIN
        )
        if idle or len(history) > MAX_GENERATIONS:
            return swap(Y, best, random_rows(len(Y), random), POLISH_FAILURES), history


def _generations(Y: np.ndarray, k: int, random: np.random.RandomState) -> Iterator[tuple[np.ndarray, float]]:
    population = [seed_rows(Y, k, random) for _ in range(POPULATION)]
    while True:
        population.sort(key=lambda medoids: round(cost(Y, medoids), 9))
        yield population[0], cost(Y, population[0])
        # The population is sorted, so the lowest index wins a tournament.
        parents = random.randint(POPULATION, size=(POPULATION - ELITES, 2, TOURNAMENT)).min(axis=2)
        population[ELITES:] = [_child(Y, population[a], population[b], random) for a, b in parents]


def _child(
    Y: np.ndarray, mother: np.ndarray, father: np.ndarray, random: np.random.RandomState
) -> np.ndarray:
    child, changes = mother.copy(), []
    if random.random() < CROSSOVER:
        partners = father[cdist(Y[mother], Y[father]).argmin(axis=1)]
        changes += [(gene, partners[gene]) for gene in np.flatnonzero(random.random(len(child)) < 0.5)]
    if random.random() < MUTATION:
        row = random.randint(len(Y))
        nearest = cdist(Y[child], Y[[row]]).argmin()
        changes.append((nearest if random.random() < 0.5 else random.randint(len(child)), row))
    for gene, row in changes:
        if row not in child:
            child[gene] = row
    return child
