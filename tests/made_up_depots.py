"""Made-up depots for tests and benchmarks, and shorthands for a project on them."""

import sqlite3
from contextlib import closing, contextmanager

import numpy as np
import pandas as pd
from signing_in import STAFF

from grainsage.knowledge.spreadsheets import parse_spreadsheet
from grainsage.miner.tiers.settings import Choices
from grainsage.ui.actions import depot_tables, projects
from grainsage.ui.actions.store import store_path


def depots(count, seed=0, spread=0.25, first=0):
    """Three tiers, each five times the size of the next.

    With a `spread` near 1 they merge into a continuum.
    """
    random = np.random.default_rng(seed)

    def about(typical, noise=0.25):
        return (typical * random.lognormal(0, noise, count)).round()

    capacity = about(3000 * 5.0 ** random.choice(3, count, p=[0.5, 0.35, 0.15]), spread)
    return pd.DataFrame({
        "id": [f"D{number:06}" for number in range(first, first + count)],
        "name": [f"Made-up depot {number}" for number in range(first, first + count)],
        "region": random.choice(["North", "South", "East", "West"], count),
        "lat": random.uniform(42.5, 45.5, count).round(4),
        "lon": random.uniform(123.5, 128.5, count).round(4),
        "type": random.choice(["state", "private"], count),
        "capacity (t)": capacity,
        "purchase (t)": about(0.7 * capacity),
        "drying (t)": about(0.3 * capacity) * (random.random(count) < 0.85),
        "rotation (t)": about(0.2 * capacity),
        "area (m2)": about(25 * capacity**0.75),
        "staff": 3 + about(0.06 * capacity**0.6),
        "rail lines": random.binomial(3, np.minimum(0.8, capacity / 150_000)),
    })  # fmt: skip


def sheet(rows):
    text = rows if isinstance(rows, str) else rows.to_csv(index=False)
    return parse_spreadsheet(text.encode(), "made-up.csv")


def store(rows, name="made", *, replace=True, **roles):
    return depot_tables.import_table(
        STAFF, sheet(rows), name, "depots", roles, replace=replace, dry_run=False
    )[1]


def choices(**chosen):
    typed = {key: chosen.pop(key) for key in Choices.__dataclass_fields__ if key in chosen}
    return Choices(**typed, plain=chosen)


def create(name="made", table="made", **chosen):
    return projects.create(STAFF, name, table, choices(**chosen)).project


def edit(name="made", **chosen):
    return projects.edit(STAFF, name, choices(**chosen)).project


def mine(name="made", **options):
    return projects.mine(STAFF, name, **options)


def tiers(project):
    return dict(zip(project.members["id"], project.members["tier"], strict=True))


@contextmanager
def another_program():
    """A connection that knows nothing of grainsage."""
    with closing(sqlite3.connect(store_path())) as connection, connection:
        yield connection
