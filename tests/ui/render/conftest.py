import os
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from signing_in import STAFF

from grainsage.knowledge.spreadsheets import parse_spreadsheet
from grainsage.miner.tiers.settings import Choices
from grainsage.ui.actions import depot_tables, projects


@pytest.fixture(scope="package")
def mined(tmp_path_factory):
    """The samples, and projects of 60 depots in three plain sizes. The first five have no position."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "id": [f"D{number:02}" for number in range(60)],
            "name": [f"=1+{number}" for number in range(60)],
            "province": ["North", "South"] * 30,
            "lat": [*[None] * 5, *random.uniform(50, 52, 54), -30],
            "lon": [*[None] * 5, *random.uniform(-108, -104, 54), 25],
            "capacity_t": (np.repeat([90_000, 9000, 900], 20) * random.uniform(0.9, 1.1, 60)).round(),
            "profit": np.repeat([60, None, -20], 20),
            "kind": [*"abcdefg" * 8, *[None] * 4],
        }
    )
    plans = {
        "three": Choices(["capacity_t"], describe=["profit", "kind"], plain={"k": 3}),
        "one": Choices(["capacity_t"], plain={"k": 1}),
        "many": Choices(["capacity_t"], plain={"k": 40, "method": "single"}),
        "kinds": Choices(["kind"], plain={"k": 3}),
    }
    with mock.patch.dict(os.environ, GRAINSAGE_HOME=str(tmp_path_factory.mktemp("home"))):
        sheet = parse_spreadsheet(table.to_csv(index=False).encode(), "depots.csv")
        depot_tables.import_table(
            STAFF, sheet, "depots", "depots", {"kind": "category"}, replace=False, dry_run=False
        )
        for name, choices in plans.items():
            projects.create(STAFF, name, "depots", choices)
        return {name: projects.project(STAFF, name) for name in (*plans, "canada", "jilin-made-up")}
