"""Time the clustering methods beside their peers, on made-up tables.

    python tests/benchmarks/clustering_speed.py [kprototypes] [fuzzy] [million] [growth]

Each fit of `million` and `growth` has a process of its own, whose peak memory includes the table and the
libraries. The peers need the `bench` extra.
"""

import argparse
import resource
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
from peers import kprototypes, one_hot
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from grainsage import miner
from grainsage.miner.cluster._partitions import means, resize
from grainsage.miner.cluster._space import Space
from grainsage.miner.cluster.cmeans import starts

K = 8


def made_up_table(n, numbers=10, levels=(3, 4, 6, 8, 12), apart=1):
    """Overlapping clusters in numeric columns and text columns, with the answers."""
    random = np.random.default_rng(0)
    truth = random.integers(K, size=n)
    cells = apart * random.normal(size=(K, numbers))[truth] + random.normal(size=(n, numbers))
    table = pd.DataFrame(cells).add_prefix("number_")
    for count in levels:
        usual = random.integers(count, size=K)[truth]
        codes = np.where(random.random(n) < 0.6, usual, random.integers(count, size=n))
        table[f"text_{count}"] = np.array([f"v{code}" for code in range(count)], dtype=object)[codes]
    return table, truth


def timed(fit, truth, repeat):
    found = []
    seconds = min(timeit.repeat(lambda: found.append(fit()), number=1, repeat=repeat))
    return {"seconds": seconds, "ARI": adjusted_rand_score(truth, found[0])}


def beside(rows):
    table = pd.DataFrame(rows).T
    return table.assign(ratio=table["seconds"] / table["seconds"].iloc[0])


def against_kprototypes():
    table, truth = made_up_table(10_000)
    return beside({
        "CMeans": timed(lambda: miner.CMeans(K).fit_predict(table), truth, 3),
        "KPrototypes": timed(lambda: kprototypes(table, K, 0), truth, 1),
    })  # fmt: skip


def against_scikit_fuzzy():
    """Both at one exponent, and until nothing moves by 1e-4. The peer is handed the scaled table."""
    from skfuzzy import cmeans

    table, truth = made_up_table(100_000, levels=(), apart=2)
    X, rows = one_hot(table).T, {}
    for m in (1.4, 2):
        ours = miner.FuzzyCMeans(K, fuzziness=m)
        rows[m] = beside({
            "FuzzyCMeans": timed(lambda ours=ours: ours.fit_predict(table), truth, 3),
            "scikit-fuzzy": timed(lambda m=m: cmeans(X, K, m, 1e-4, 100, seed=0)[1].argmax(axis=0), truth, 3),
        })  # fmt: skip
    return pd.concat(rows, names=["m"])


def _fit(name, n, k, shape):
    table, truth = made_up_table(n, **shape)
    if name == "KMeans":  # handed the same encoding and starts
        space = Space.fit(table)
        points = space.encode(table)
        X, centres = points.dense(), [means(points, resize(points, g, k)) for _, g in starts(space, points)]
        began = time.perf_counter()
        fits = (KMeans(k, init=each, max_iter=100, tol=0).fit(X) for each in centres)
        model = min(fits, key=lambda fit: fit.inertia_)
    else:
        began = time.perf_counter()
        model = getattr(miner, name)(k).fit_quietly(table)
    seconds, peak = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    sampled = getattr(model, "n_sampled_", None) or 0
    return {
        "seconds": seconds,
        "GB": peak,
        "ARI": adjusted_rand_score(truth, model.labels_),
        "sample": sampled,
    }


def alone(name, n, k=K, **shape):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_fit, name, n, k, shape).result()


def million():
    return beside({name: alone(name, 1_000_000) for name in ("KMeans", "CMeans", "CAVM")})


def growth():
    """Each method at 100,000 rows, against itself at 10,000."""
    rows, plane = {}, {"numbers": 2, "levels": (), "apart": 8}
    for case, k, shape in (
        ("mixed, k given", K, {}),
        ("mixed, no k", None, {}),
        ("plane, no k", None, plane),
    ):
        for name in miner.__all__:
            small, large = (alone(name, n, k, **shape) for n in (10_000, 100_000))
            rows[case, name] = large | {"growth": large["seconds"] / small["seconds"]}
    return pd.DataFrame(rows).T


PARTS = {
    "kprototypes": against_kprototypes,
    "fuzzy": against_scikit_fuzzy,
    "million": million,
    "growth": growth,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
    for part in parser.parse_args().parts or PARTS:
        print(f"\n{part}\n{PARTS[part]().round(3).to_string()}", flush=True)
