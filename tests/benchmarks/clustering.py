"""Compare CMeans and CAVM with scikit-learn's KMeans, for accuracy and for time.

    python tests/benchmarks/clustering.py [FOLDER] [--rows 100000]

FOLDER holds CSV files whose last column, `label`, is the answer.
"""

import argparse
import timeit
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from grainsage.miner import CAVM, CMeans
from grainsage.miner.cmeans import starts
from grainsage.miner.partitions import means, resize
from grainsage.miner.space import Space

SEEDS = range(5)
TIMED_CLUSTERS = 8
TIMED_REPEATS = 3


def one_hot(table):
    """Encode a table in the usual way: standardised numbers and one-hot categories."""
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    encoder = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (OneHotEncoder(sparse_output=False), make_column_selector(dtype_exclude="number")),
    )
    return encoder.fit_transform(table)


def kmeans(encoded, k, seed):
    return KMeans(k, n_init=10, random_state=seed).fit_predict(encoded)  # pyright: ignore[reportArgumentType]


def accuracy(path):
    """Return each method's adjusted Rand index on one file, as a mean over shuffles of its rows."""
    scores = []
    for seed in SEEDS:
        table = pd.read_csv(path).sample(frac=1, random_state=seed)
        truth = table.pop("label")
        k, encoded = truth.nunique(), one_hot(table)
        sweep = [kmeans(encoded, each, seed) for each in range(2, min(12, int(len(table) ** 0.5)) + 1)]
        found = {
            ("k given", "CMeans"): CMeans(k).fit_predict(table),
            ("k given", "CAVM"): CAVM(k).fit_predict(table),
            ("k given", "KMeans"): kmeans(encoded, k, seed),
            ("k by silhouette", "CMeans"): CMeans().fit_predict(table),
            ("k by silhouette", "CAVM"): CAVM().fit_predict(table),
            ("k by silhouette", "KMeans"): max(sweep, key=lambda labels: silhouette_score(encoded, labels)),
            ("k by categories", "CMeans"): CMeans(k_search="categories").fit_predict(table),
        }
        scores.append(pd.Series({name: adjusted_rand_score(truth, labels) for name, labels in found.items()}))
    return pd.DataFrame(scores).mean()


def made_up_table(n):
    """Return overlapping clusters in ten numeric columns and five text columns of 3 to 12 values."""
    random = np.random.default_rng(0)
    truth = random.integers(TIMED_CLUSTERS, size=n)
    numbers = random.normal(size=(TIMED_CLUSTERS, 10))[truth] + random.normal(size=(n, 10))
    table = pd.DataFrame(numbers).add_prefix("number_")
    for levels in (3, 4, 6, 8, 12):
        usual = random.integers(levels, size=TIMED_CLUSTERS)[truth]
        codes = np.where(random.random(n) < 0.6, usual, random.integers(levels, size=n))
        table[f"text_{levels}"] = np.array([f"v{code}" for code in range(levels)], dtype=object)[codes]
    return table


def seconds(task):
    return min(timeit.repeat(task, number=1, repeat=TIMED_REPEATS))


def timings(n):
    """Time whole fits, from the raw table, against KMeans that is handed the same encoding and starts."""
    table = made_up_table(n)
    space = Space.fit(table)
    points = space.encode(table)
    encoded = np.hstack([points.numbers, sum(points.basis[codes].toarray() for codes in points.codes.T)])
    centres = [means(points, resize(points, groups, TIMED_CLUSTERS)) for _, groups in starts(space, points)]
    peers = [KMeans(TIMED_CLUSTERS, init=each, max_iter=100, tol=0) for each in centres]
    times = pd.Series(
        {
            "KMeans, same starts": seconds(lambda: [peer.fit(encoded) for peer in peers]),
            "CMeans": seconds(lambda: CMeans(TIMED_CLUSTERS).fit(table)),
            "CAVM": seconds(lambda: CAVM(TIMED_CLUSTERS).fit(table)),
            "KMeans, one-hot, 10 starts": seconds(lambda: kmeans(one_hot(table), TIMED_CLUSTERS, 0)),
        }
    )
    return pd.DataFrame({"seconds": times, "ratio": times / times.iloc[0]})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", help="labelled CSV files; leave out to time only")
    parser.add_argument("--rows", type=int, default=100_000, help="rows in the timed table")
    arguments = parser.parse_args()
    if arguments.folder:
        paths = sorted(arguments.folder.glob("*.csv"))
        if not paths:
            parser.error(f"no CSV files in {arguments.folder}")
        scores = pd.DataFrame({path.stem: accuracy(path) for path in paths}).T
        scores.loc["mean"] = scores.mean()
        print(f"Adjusted Rand index, mean of {len(SEEDS)} shuffles\n{scores.round(3).to_string()}\n")
    print(f"Time on {arguments.rows:,} rows, best of {TIMED_REPEATS}\n{timings(arguments.rows).round(2)}")


if __name__ == "__main__":
    main()
