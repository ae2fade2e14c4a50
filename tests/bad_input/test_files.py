"""Files and rules past the limits, and files just inside them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from paths import TESTS

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.folders import read_folder
from grainsage.knowledge.spreadsheets import parse_spreadsheet, read_spreadsheet
from grainsage.knowledge.spreadsheets.spreadsheet import MAX_CELL_LENGTH, MAX_COLUMNS

bombs = pytest.importorskip("bad_input.bombs", reason="a memory cap needs the `resource` module")


def test_past_each_limit_the_refusal_comes_under_a_memory_cap():
    environment = os.environ | {"PYTHONPATH": str(TESTS)}
    ran = subprocess.run(
        [sys.executable, bombs.__file__], env=environment, capture_output=True, encoding="utf-8", timeout=300
    )
    assert ran.returncode == 0, ran.stderr
    said = {name: refusal for name, refusal, _ in map(json.loads, ran.stdout.splitlines())}
    for name, (_, words) in bombs.CASES.items():
        english, chinese = said[name] or ("", "")
        assert words in english and chinese != english, name


@pytest.mark.parametrize("limit", [{"MEMORY_MB": 100}, {"CPU_SECONDS": 0, "CPU_SECONDS_PER_MB": 0}])
def test_with_no_cap_a_greedy_workbook_is_still_stopped(monkeypatch, limit):
    for name, value in limit.items():
        monkeypatch.setattr(f"grainsage.knowledge.spreadsheets.workbooks.{name}", value)
    with pytest.raises(Refusal, match="more memory or time"):
        parse_spreadsheet(bombs.ods(1_000_000, 20), "a.ods")


def test_what_is_just_inside_is_read():
    wide = (
        ",".join(f"c{n}" for n in range(MAX_COLUMNS))
        + "\n"
        + "1," * (MAX_COLUMNS - 1)
        + "x" * MAX_CELL_LENGTH
    )
    columns = parse_spreadsheet(wide.encode(), "a.csv").columns
    assert (len(columns), len(columns[-1].cells[0])) == (MAX_COLUMNS, MAX_CELL_LENGTH)
    assert parse_spreadsheet(bombs.cell_at('"B100000"'), "a.xlsx").rows == [100_000]


def test_a_stream_with_no_end(monkeypatch):
    monkeypatch.setattr("grainsage.knowledge.spreadsheets.reading.MAX_BYTES", 10 * 2**20)
    with pytest.raises(Refusal, match="larger than 10 MB"):
        read_spreadsheet(Path("/dev/zero"))


@pytest.mark.parametrize(
    ("text", "words"),
    [("a\n" * 1_100_001, "1,100,001 rows"), ("a;" * 5000, "5,001 col")],
    ids=["long", "wide"],
)
def test_a_packs_own_table_has_the_same_extent(tmp_path, text, words):
    (tmp_path / "varieties.csv").write_text(text)
    with pytest.raises(Refusal, match=words):
        read_folder(tmp_path)
