"""Make up tables that resemble a real one but have no groups in them."""

import numpy as np
from scipy.stats import skew, zscore

MAX_CATEGORY_VALUES = 3  # an indicator column has two values, and a third for blanks
MAX_SKEW = 3.0


def structureless(X: np.ndarray, draws: int, seed: int) -> np.ndarray:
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
