"""Make up tables that resemble a real one but have no groups in them."""

import numpy as np
from scipy.stats import skew

MAX_CATEGORY_VALUES = 3  # an indicator column has two values, and a third for blanks
MAX_SKEW = 3.0


def structureless(X: np.ndarray, flat: bool, random: np.random.Generator) -> np.ndarray:
    """Draw as many rows from one bell-shaped or, if `flat`, box-shaped cloud.

    Measured columns keep their spread, correlations, skew and rounding. Categories are shuffled.
    """
    measured = np.array([len(np.unique(column)) > MAX_CATEGORY_VALUES for column in X.T], dtype=bool)
    drawn = np.empty_like(X)
    if measured.any():
        drawn[:, measured] = _cloud(X[:, measured], flat, random)
    for block in _categories(X, np.flatnonzero(~measured)):
        drawn[:, block] = random.permutation(X[:, block])
    return drawn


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


def _cloud(X: np.ndarray, flat: bool, random: np.random.Generator) -> np.ndarray:
    values, vectors = np.linalg.eigh(np.atleast_2d(np.corrcoef(X.T)))
    noise = random.uniform(-(3**0.5), 3**0.5, X.shape) if flat else random.normal(size=X.shape)
    cloud = noise @ (vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T)
    # The bend that gives a log-normal distribution this skew.
    skews = np.clip(skew(X), -MAX_SKEW, MAX_SKEW)
    roots = 2 * np.sinh(np.arcsinh(skews / 2) / 3)
    bends = np.copysign(np.sqrt(np.log1p(roots**2)) + 1e-6, skews)
    cloud = np.expm1(bends * cloud) / bends
    cloud = (cloud - cloud.mean(axis=0)) / cloud.std(axis=0) * X.std(axis=0) + X.mean(axis=0)
    return np.column_stack([_rounded(drawn, real) for drawn, real in zip(cloud.T, X.T, strict=True)])


def _rounded(drawn: np.ndarray, real: np.ndarray) -> np.ndarray:
    """Round to the typical step from a real value to the next one."""
    values, counts = np.unique(real, return_counts=True)
    steps = np.diff(values, prepend=-np.inf, append=np.inf)
    step, origin = np.median(np.minimum(steps[:-1], steps[1:]).repeat(counts)), values[counts.argmax()]
    return origin + np.round((drawn - origin) / step) * step
