"""A genetic search for medoids. A chromosome is k row indexes."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist

from ._kmeans import seed_rows
from ._medoids import LEAST_GAIN, cost, random_rows, swap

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
