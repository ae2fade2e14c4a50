"""An incremental update beside a full refit of the same store: 100,000 made-up depots, with 1% changed.

Both are timed in this process, from opening the store to the commit.
Run from the project's folder: PYTHONPATH=tests .venv/bin/python tests/benchmarks/incremental.py [ROWS]
"""

import gc
import os
import shutil
import statistics
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
from made_up_depots import another_program, create, depots, mine, store

ROUNDS = 9


def change(rows, round_, spread):
    """Through SQL, in equal parts: additions, deletions and edits."""
    third, random = rows // 300, np.random.default_rng(round_)
    new = depots(third, seed=100 + round_, spread=spread, first=rows * (round_ + 1))
    with another_program() as db:
        ids = random.choice(
            [id_ for (id_,) in db.execute("SELECT id FROM data_made")], 2 * third, replace=False
        )
        db.executemany("DELETE FROM data_made WHERE id = ?", zip(ids[:third]))
        edits = zip(random.lognormal(0, 0.5, third), ids[third:], strict=True)
        db.executemany('UPDATE data_made SET "capacity (t)" = round("capacity (t)" * ?) WHERE id = ?', edits)
        db.executemany(
            f"INSERT INTO data_made VALUES ({','.join('?' * new.shape[1])})", new.to_numpy().tolist()
        )


def squares(project, scaling):
    points, tiers = scaling.capped(scaling.encode(project.members)), project.members["tier"].to_numpy()
    return sum(
        ((points[tiers == tier] - points[tiers == tier].mean(axis=0)) ** 2).sum() for tier in set(tiers)
    )


def timed(home, **options):
    os.environ["GRAINSAGE_HOME"] = str(home)
    gc.collect()
    start = time.perf_counter()
    project = mine(**options).project
    return time.perf_counter() - start, project


def compare(folder, rows, spread, method):
    """The update is never refitted, so its errors add up over the rounds. Each refit runs on a copy."""
    home, copy = folder / f"{spread}-{method}", folder / "copy"
    os.environ["GRAINSAGE_HOME"] = str(home)
    store(depots(rows, spread=spread))
    create(method=method)
    figures = []
    for round_ in range(ROUNDS):
        os.environ["GRAINSAGE_HOME"] = str(home)
        change(rows, round_, spread)
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(home, copy)
        os.sync()
        quick, updated = timed(home)
        slow, refitted = timed(copy, full=True)
        assert updated.result.changes.refit is None and len(updated.result.tiers) == len(
            refitted.result.tiers
        )
        scaling = refitted.result.scaling
        figures.append((slow / quick, quick, slow, squares(updated, scaling) / squares(refitted, scaling)))
    ratios, quick, slow, losses = zip(*figures, strict=True)
    tracemalloc.start()
    timed(copy, full=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"{method:<7} {'tiers' if spread < 0.5 else 'continuum':<10} "
        f"{statistics.median(ratios):.1f} times faster ({min(ratios):.1f} to {max(ratios):.1f}; "
        f"{statistics.median(quick):.2f} s against {statistics.median(slow):.2f} s); "
        f"sum of squares at most {max(losses):.3f} of the refit's; the refit allocates {peak / 2**20:.0f} MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for method in ("kmeans", "ward"):
            for spread in (0.25, 0.9):
                compare(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000, spread, method)
