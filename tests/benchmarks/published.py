"""Repeat the comparisons that the methods were published with, on a folder of labelled CSV files.

    python tests/benchmarks/published.py FOLDER [--seeds 3]

Scores are adjusted Rand indices, as means over the seeds and over each subfolder's sets. The peers need the
`bench` extra.
"""

import argparse
from math import ceil, sqrt
from pathlib import Path

import numpy as np
import pandas as pd
import peers
from joblib import Parallel, delayed
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from grainsage.miner import CAVM, DSOMFCM, GAISC, ISCCLARANS, CMeans, FuzzyCMeans, LinkEnsemble, Morse

SHOWN_ALONE = "iris", "haberman"
REAL_FOR_INDICES = "iris", "wine", "breast_wisconsin"


def ours(estimator, *, told=True, **options):
    return lambda table, k, seed: (
        estimator(k if told else None, random_state=seed, **options).fit_quietly(table).labels_
    )


def som(table, k, seed):
    """A fixed chain of k nodes."""
    from minisom import MiniSom

    X = peers.one_hot(table)
    model = MiniSom(1, k, X.shape[1], sigma=0.5, random_seed=seed)
    model.random_weights_init(X)
    model.train(X, max(5000, 2 * len(X)), random_order=True)
    return [model.winner(row)[1] for row in X]


def scikit_fuzzy(table, k, seed):
    """With the textbook's m = 2 and a random start."""
    from skfuzzy import cmeans

    return cmeans(peers.one_hot(table).T, k, 2, 1e-4, 300, seed=seed)[1].argmax(axis=0)


def fixed_k_ensemble(table, k, seed):
    return ours(LinkEnsemble, member_k=min(50, ceil(sqrt(len(table)))))(table, k, seed)


COMPARISONS = {
    "c-means and CAVM": {
        "CMeans": ours(CMeans),
        "CAVM": ours(CAVM),
        "KMeans": peers.kmeans,
        "KPrototypes": peers.kprototypes,
    },
    "DSOM-FCM": {
        "DSOMFCM": ours(DSOMFCM),
        "DSOMFCM, no k": ours(DSOMFCM, told=False),
        "MiniSom": som,
        "FuzzyCMeans": ours(FuzzyCMeans),
        "scikit-fuzzy": scikit_fuzzy,
    },
    "The spectral pair": {
        "ISCCLARANS": ours(ISCCLARANS),
        "GAISC": ours(GAISC),
        "ISCCLARANS, no k": ours(ISCCLARANS, told=False),
        "GAISC, no k": ours(GAISC, told=False),
        "SpectralClustering": peers.spectral,
    },
    "Morse": {"Morse": ours(Morse), "Morse, no k": ours(Morse, told=False), "DBSCAN, no k": peers.dbscan},
    "The refined ensemble": {
        **{
            f"{name}, {consensus}": ours(LinkEnsemble, consensus=consensus, **options)
            for consensus in ("spec", "kmeans", "pam")
            for name, options in {
                "binary": {"decay": 0},
                **{each: {"similarity": each} for each in ("wct", "wtq", "csm")},
            }.items()
        },
        "csm, spec, fixed k": fixed_k_ensemble,
    },
}


def scores(path, seed):
    table, truth = peers.shuffled(path, seed)
    found = []
    for title, methods in COMPARISONS.items():
        for name, method in methods.items():
            try:
                score = adjusted_rand_score(truth, method(table, truth.nunique(), seed))
            except ValueError:  # as kmodes does on some k
                score = 0
            found.append((title, name, path.parent.name, path.stem, score))
    return found


def validity_indices(paths):
    """The k that each index chooses, on three made-up sets and three real ones."""
    line = np.column_stack([5 * np.arange(6), np.zeros(6)])
    made_up = {
        "made-up: 4 apart": make_blobs(400, centers=[[0, 0], [8, 0], [0, 8], [8, 8]], random_state=0),
        "made-up: 6 touching": make_blobs(
            600, centers=line * [0.5, 0] + [[0, 0], [0, 4]] * 3, random_state=0
        ),
        "made-up: 3 unequal": make_blobs(
            [400, 100, 40], centers=[[0, 0], [9, 0], [5, 8]], cluster_std=[2, 1, 0.5], random_state=0
        ),
    }
    real = {path.stem: peers.shuffled(path, 0) for path in paths if path.stem in REAL_FOR_INDICES}
    rows = {}
    for name, (table, truth) in (made_up | real).items():
        model = FuzzyCMeans().fit_quietly(table)
        rows[name] = {"true": len(set(truth)), "disks": model.n_clusters_, **model.indices_.idxmin()}
    return pd.DataFrame(rows).T


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    given = parser.parse_args()
    if not (paths := peers.labelled_files(given.folder)):
        parser.error(f"no CSV file under {given.folder} has a column called label")
    print(f"The validity indices\n{validity_indices(paths).to_string()}", flush=True)
    found = Parallel(-1)(delayed(scores)(path, seed) for path in paths for seed in range(given.seeds))
    rows = pd.DataFrame(
        [row for each in found for row in each], columns=["title", "method", "of", "set", "ari"]
    )
    alone = rows[rows["set"].isin(SHOWN_ALONE)]
    for title, part in pd.concat([rows, alone.assign(of=alone["set"])]).groupby("title", sort=False):
        print(f"\n{title}\n{part.pivot_table('ari', 'method', 'of', sort=False).round(3).to_string()}")


if __name__ == "__main__":
    main()
