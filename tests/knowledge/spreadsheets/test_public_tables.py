"""Real tables, which are not ours to ship, read as pandas reads them."""

import numpy as np
import pandas as pd
import pytest
from paths import PUBLIC_DATA

from grainsage.knowledge.spreadsheets import numbers, read_spreadsheet

DATA = PUBLIC_DATA
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public tables are not in ../shared/testdata")


@pytest.mark.parametrize("folder", ["clustering", "depots"])
def test_every_table_agrees_with_pandas(folder):
    for path in sorted((DATA / folder).rglob("*.csv")):
        table, typed = read_spreadsheet(path), pd.read_csv(path)
        plain = pd.read_csv(path, dtype=str, keep_default_na=False)
        assert ([column.header for column in table.columns], table.notes) == (list(plain), []), path
        for column in table.columns:
            assert column.cells == plain[column.header].str.strip().tolist(), path
            if typed[column.header].dtype.kind in "if":
                read = numbers(column)
                assert (read.bad, read.doubt) == ([], None), path
                np.testing.assert_allclose(read.values, typed[column.header], rtol=1e-12)


def test_decimal_commas_beside_decimal_points():
    *_, capacity, _, _, intake = read_spreadsheet(DATA / "depots/conab_registry_2026-03.csv").columns
    assert (numbers(capacity).values[0], numbers(intake).values[0]) == (3861, 10)
    assert (numbers(capacity).unit, numbers(capacity).bad, numbers(capacity).doubt) == ("t", [], None)


def test_the_canadian_elevators():
    table = read_spreadsheet(DATA / "depots/cgcElevators2025.geojson")
    assert (len(table.rows), len(table.columns)) == (427, 11)
