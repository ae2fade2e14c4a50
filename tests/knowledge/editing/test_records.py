import pytest
from made_up import BEANS, bean_files

from grainsage.knowledge.editing.diff import changes, summary
from grainsage.knowledge.editing.records import records_of, with_record
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.loading import load_pack


@pytest.fixture
def edit(maize, maize_files):
    return lambda table, key, cells: with_record(maize_files, maize.pack, table, key, cells)


def test_one_record_spans_its_joined_tables_and_no_other_line_changes(edit, maize_files):
    edited = edit("counties", "220182", {"season_heat": "２,６５０", "tmean_5_c": "0.5", "pinyin": "Yushu"})
    assert [(change.item.part, change.diff[1]) for change in changes(maize_files, edited)] == [
        ("counties.csv", "+season_heat: 2650"),
        ("county_months.csv", "+tmean_5_c: 0.5"),
    ]
    before, after = (files["tables/counties.csv"].splitlines() for files in (maize_files, edited))
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 1


def test_a_made_up_variety_is_added_and_removed(edit, maize, maize_files):
    cells = {"name_zh": " 示例1号 ", "maturity": "中熟", "approved_provinces": "JL，LN", "notes": 'a, "b"\nc'}
    edited = edit("varieties", None, cells)
    row = load_pack(edited).varieties.row("示例1号")
    assert [row[f"variety.{name}"] for name in cells] == ["示例1号", "mid", ("JL", "LN"), 'a, "b" c']
    assert row["variety.days_to_maturity"] is None
    assert records_of(edited)["varieties"].cells("示例1号")["jilin_registration"] == ""
    assert with_record(edited, maize.pack, "varieties", "示例1号", None) == maize_files


@pytest.mark.parametrize(
    ("key", "cells", "words"),
    [
        (None, {"name_zh": "郑单 ９５８"}, "郑单958 is already"),
        (None, {"maturity": "mid"}, "Name must be filled"),
        (None, {"name_zh": "合计"}, "total"),
        ("郑单958", {"name_zh": "另一个"}, "cannot be changed"),
        ("郑单958", {"plant_height_cm": "tall", "maturity": "soon"}, r"(?s)Maturity class.*Plant height"),
        ("郑单958", {"notes": "=1+1"}, "formula"),
    ],
)
def test_bad_cells_are_named(edit, key, cells, words):
    with pytest.raises(Refusal, match=words):
        edit("varieties", key, cells)


def test_a_table_in_another_order_is_summed_up_as_a_changed_file_and_no_lost_variety():
    header, *rows = BEANS.splitlines(keepends=True)
    before = bean_files()
    after = before | {"beans.csv": header + "".join(reversed(rows))}
    (line,) = summary(changes(before, after), before, after)
    assert "changed: beans.csv" in line.en
