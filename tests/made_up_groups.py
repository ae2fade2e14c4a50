"""Made-up tables with known groups."""

import numpy as np
import pandas as pd

#: Three runs of eight numbers, the first two nearer to each other.
RUNS = np.array([[x] for start in (0, 20, 50) for x in range(start, start + 8)], dtype=float)
RUN_LABELS = np.repeat([0, 1, 2], 8)


def plots(count=90, seed=0, noise=0.3):
    """Three kinds of plot, in numbers and categories with some blanks, and each one's kind."""
    random, kinds = np.random.default_rng(seed), np.arange(count) % 3
    table = pd.DataFrame(np.eye(3)[kinds] * 4 + random.normal(0, noise, (count, 3)), columns=["n", "p", "k"])
    for name, values in {"soil": ["black", "sand", "clay"], "land": ["flat", "hill", "wet"]}.items():
        table[name] = np.array(values, dtype=object)[kinds]
    table["sown"] = np.where(kinds == 0, "early", "late")
    table.loc[[4, 8], "soil"], table.loc[9, "p"] = None, np.nan
    return table, kinds


def rings(count=400, seed=0):
    """One ring inside another, and each point's ring."""
    random, ring = np.random.default_rng(seed), (np.arange(count) % 3 > 0).astype(int)
    angles, radii = np.linspace(0, 2 * np.pi, count), 1 + 2 * ring + random.normal(0, 0.1, count)
    return pd.DataFrame({"u": radii * np.cos(angles), "v": radii * np.sin(angles)}), ring
