"""Run `grainsage cluster` and its peers on a folder of labelled CSV files, and print adjusted Rand indices.

    python tests/benchmarks/accuracy.py FOLDER [--method auto]... [--seeds 3] [--sets]

Each file has a column `label`, which is the answer. Files in one subfolder are one family. The peers need the
`bench` extra.
"""

import argparse
import contextlib
import io
import json
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from peers import WITH_K, WITHOUT_K, labelled_files, shuffled
from sklearn.metrics import adjusted_rand_score

from grainsage.ui.cli.cluster import cluster


def by_command(method, table, truth, k, seed):
    """The whole command, from the file to its JSON."""
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as printed:
        table.assign(label=truth).to_csv(path := Path(folder, "table.csv"), index=False)
        options = ["--ignore", "label", "--method", method, "--seed", str(seed), "--k", str(k or "auto")]
        cluster.main([str(path), *options, "--json"], standalone_mode=False)
    return json.loads(printed.getvalue())["labels"]


def scores(path, seed, methods, with_peers):
    table, truth = shuffled(path, seed)
    found = []
    for mode, k, peers in (("k given", truth.nunique(), WITH_K), ("no k", None, WITHOUT_K)):
        labels = {method: by_command(method, table, truth, k, seed) for method in methods}
        for name, peer in peers.items() if with_peers else ():
            try:
                labels[name] = peer(table, k, seed)
            except ValueError:  # as kmodes does on some k; it scores nothing
                labels[name] = np.zeros(len(table))
        found += [
            (mode, path.parent.name, path.stem, name, adjusted_rand_score(truth, each))
            for name, each in labels.items()
        ]
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", action="append", help="any of `cluster --method`; default: auto")
    parser.add_argument("--seeds", type=int, default=3, help="each shuffles the rows and seeds the methods")
    parser.add_argument("--sets", action="store_true", help="print each set's scores too")
    parser.add_argument("--no-peers", action="store_true")
    given = parser.parse_args()
    if not (paths := labelled_files(given.folder)):
        parser.error(f"no CSV file under {given.folder} has a column called label")
    tasks = (
        delayed(scores)(path, seed, given.method or ["auto"], not given.no_peers)
        for path in paths
        for seed in range(given.seeds)
    )
    rows = [row for found in Parallel(-1)(tasks) for row in found]
    for mode, found in pd.DataFrame(rows, columns=["mode", "family", "set", "method", "ari"]).groupby("mode"):
        sets = found.pivot_table("ari", ["family", "set"], "method", sort=False)
        families = sets.groupby("family").mean()
        families.loc["mean"] = families.mean()
        print(f"\n{mode}, mean of {given.seeds} seeds")
        print(*[sets.round(2).to_string()] * given.sets, families.round(3).T.to_string(), sep="\n\n")


if __name__ == "__main__":
    main()
