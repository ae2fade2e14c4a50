"""Judge classes: whether they are real groups, how stable they are, and which rows lie far from theirs."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.stats import skew, zscore

from ...knowledge.depots.results import Clarity
from ..cluster import _estimator as resampling
from ..cluster._geometry import means, offsets, sorted_rows, spread, squares
from ..cluster._neighbours import Neighbours, cuts
from ..cluster._partitions import silhouette
from ..cluster.constrained.constraints import UNCONSTRAINED, Constraints, Impossible
from ..cluster.constrained.fitting import Fit
from ..cluster.constrained.method import Method, Metric, distances
from ..cluster.constrained.micro_clusters import Classing

MAX_CATEGORY_VALUES = 3  # an indicator column has two values, and a third for blanks
MAX_SKEW = 3.0


def tables_without_groups(X: np.ndarray, draws: int, seed: int) -> np.ndarray:
    """Return tables shaped like X: `draws` bell-shaped clouds, then as many box-shaped ones.

    Measured columns keep their spread, correlations, skew and rounding. Categories are shuffled.
    """
    random = np.random.default_rng(seed)
    measured = np.array([len(np.unique(column)) > MAX_CATEGORY_VALUES for column in X.T], dtype=bool)
    tables = np.empty((2 * draws, *X.shape))
    if measured.any():
        shape = (draws, len(X), int(measured.sum()))
        noise = np.concatenate([random.normal(size=shape), random.uniform(-(3**0.5), 3**0.5, shape)])
        tables[..., measured] = _shaped(noise, X[:, measured])
    for block in _categories(X, np.flatnonzero(~measured)):
        tables[..., block] = [random.permutation(X[:, block]) for _ in tables]
    return tables


def _categories(X: np.ndarray, columns: np.ndarray) -> list[list[int]]:
    """Gather each category's indicators: adjacent columns that are never at their highest together."""
    blocks: list[list[int]] = []
    taken = np.ones(len(X), dtype=bool)
    for column in columns:
        high = (X[:, column] == X[:, column].max()) & (X[:, column] > X[:, column].min())
        if not blocks or (high & taken).any():
            blocks.append([])
            taken[:] = False
        blocks[-1].append(column)
        taken |= high
    return blocks


def _shaped(noise: np.ndarray, X: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(np.atleast_2d(np.corrcoef(X.T)))
    clouds = noise @ (vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T)
    # The bend that gives a log-normal distribution this skew.
    skews = np.clip(skew(X), -MAX_SKEW, MAX_SKEW)
    roots = 2 * np.sinh(np.arcsinh(skews / 2) / 3)
    bends = np.copysign(np.sqrt(np.log1p(roots**2)) + 1e-6, skews)
    clouds = np.expm1(bends * clouds) / bends
    clouds = zscore(clouds, axis=1) * X.std(axis=0) + X.mean(axis=0)
    return np.stack([_rounded(clouds[..., j], real) for j, real in enumerate(X.T)], axis=-1)


def _rounded(drawn: np.ndarray, real: np.ndarray) -> np.ndarray:
    """Round to the typical step from a real value to the next one."""
    values, counts = np.unique(real, return_counts=True)
    steps = np.diff(values, prepend=-np.inf, append=np.inf)
    step, origin = np.median(np.minimum(steps[:-1], steps[1:]).repeat(counts)), values[counts.argmax()]
    return origin + np.round((drawn - origin) / step) * step


SAMPLE_ROWS = 600
DRAWS = 7
LEAST_LEAD = 0.05
LUCK = 0.6  # a sample of n rows can lead by this over the square root of n without having groups
#: Groups that are not round are clear if they cut this share of the links that a cloud's slices do, and the
#: slices cut more than a few.
LINKED, CUT_SHARE, FEW_CUTS = 10, 0.2, 0.01


def clarity(X: np.ndarray, classing: Classing, method: Method) -> Clarity:
    """Tell real groups from slices of one cloud.

    The classes' silhouette must beat those of both bell-shaped and box-shaped clouds.
    """
    rows = sorted_rows(X)[spread(len(X), SAMPLE_ROWS, method.seed)]
    sample, k = np.asarray(X[rows], dtype=float), int(classing.labels.max()) + 1
    clouds = [
        (table, _slices(table, k, method)) for table in tables_without_groups(sample, DRAWS, method.seed)
    ]
    found = [(sample, classing.labels[rows]), *clouds]
    score, *scores = (silhouette(distances(table, method.metric), labels) for table, labels in found)
    chance = float(np.median(np.reshape(scores, (2, DRAWS)), axis=1).max())
    clear = score - chance > max(LEAST_LEAD, LUCK / len(rows) ** 0.5)
    if method.adopted and k > 1 and not clear:
        cut, *others = (cuts(_linked(table), labels).mean() for table, labels in found)
        usual = np.median(np.reshape(others, (2, DRAWS)), axis=1).min()
        clear = bool(cut < CUT_SHARE * usual and usual > FEW_CUTS)
    return Clarity(silhouette=score, chance=chance, clear=clear)


def _slices(X: np.ndarray, k: int, method: Method) -> np.ndarray:
    fit = Fit(X, replace(method, name="kmeans" if method.adopted else method.name, ks=range(1, k + 1)))
    return fit.draft(fit.ks[-1])


def _linked(X: np.ndarray) -> sparse.csr_array:
    neighbours = Neighbours.of(X, LINKED)
    return neighbours.graph(np.ones(neighbours.rows.shape))


FENCE = 3
LEAST_SPREAD = 0.5  # of one column's standard deviation within classes
TIED_SPREAD = 0.1  # of the distance to the next class
TINY_ROWS = 3
TINY_SHARE = 0.005
MAX_TINY_SHARE = 0.1


def outliers(X: np.ndarray, labels: np.ndarray, metric: Metric = "euclidean") -> np.ndarray:
    """Mark the rows whose distance to their centre is above Q3 + 3 IQR for their class.

    Ties shrink the IQR to nothing, so it has a floor. A tiny class has no quartiles to speak of: its rows
    are outliers if they lie beyond the fence of every class that is not tiny.
    """
    X, labels = np.asarray(X, dtype=float), np.asarray(labels, dtype=np.intp)
    centres, sizes = means(X, labels), np.bincount(labels)
    gaps = offsets(X, centres, labels)
    lengths = squares(gaps)
    floor = LEAST_SPREAD * np.sqrt(lengths.sum() / max(X.size, 1))
    distances = np.sqrt(lengths) if metric == "euclidean" else np.abs(gaps).sum(axis=1)
    low, high = np.transpose([np.quantile(distances[labels == c], [0.25, 0.75]) for c in range(len(sizes))])
    tiny = sizes <= min(max(TINY_ROWS, TINY_SHARE * len(X)), MAX_TINY_SHARE * len(X))
    tiny &= sizes < np.median(sizes[labels]) / 2 if tiny.any() else False
    between = cdist(centres, centres[~tiny], metric)
    next_class = np.sort(between)[:, min(1, between.shape[1] - 1)]
    spreads = np.where(high - low > 1e-9, high - low, TIED_SPREAD * next_class)
    fences = high + FENCE * np.maximum(spreads, floor) + 1e-9
    far = distances > fences[labels]
    rows = np.flatnonzero(tiny[labels])
    far[rows] = (cdist(X[rows], centres[~tiny], metric) > fences[~tiny]).all(axis=1)
    return far


RESAMPLES = 20


def stability(
    X: np.ndarray,
    classing: Classing,
    method: Method,
    constraints: Constraints = UNCONSTRAINED,
    resamples: int = RESAMPLES,
) -> np.ndarray:
    """Return for each class its mean Jaccard overlap with the most similar class of a resample's fit."""
    k = int(classing.labels.max()) + 1
    refit = partial(_refit, X, replace(method, ks=range(k, k + 1)), constraints)
    return resampling.stability(classing.labels, sorted_rows(X), refit, resamples, method.seed)


def _refit(X: np.ndarray, method: Method, constraints: Constraints, rows: np.ndarray) -> np.ndarray | None:
    least_size = max(1, int(resampling.sample_share(len(X)) * constraints.least_size))
    try:
        return Fit(X[rows], method, constraints.among(rows, least_size)).draft(method.ks[0])
    except Impossible:
        return None
