"""Workbooks, and the made-up sample files."""

import io
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.spreadsheets import bad_cell, numbers, parse_spreadsheet, read_spreadsheet, texts

FILES = Path(__file__).parent / "files"
TABLE = [["id", "tonnes"], ["007", 126.0], ["008", 0.1 + 0.2]]


def workbook(sheets, change=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("file", ["gbk_title_row.csv", "merged_header.xlsx", "units_in_cells.csv"])
def test_variety_lists_as_offices_save_them(file):
    _, maturity, days, height, harvest, _, blight = read_spreadsheet(FILES / file).columns
    assert (days.name, numbers(days).unit, list(numbers(days).values)) == ("生育期", "天", [126, 128, 119])
    assert list(numbers(height).values) == [280, 295, 250]
    assert list(np.isnan(numbers(harvest).values)) == [False, False, True]
    assert (texts(maturity), texts(blight)) == (["中熟", "中晚熟", "早熟"], ["中抗", "高抗", None])


def test_a_bad_cell_is_named_by_row_and_column():
    table = read_spreadsheet(FILES / "refuse_bad_cell.csv")
    text = bad_cell(table, table.columns[2], numbers(table.columns[2]).bad).text
    assert text.en.startswith("refuse_bad_cell.csv, row 3, column “生育期(天)”: “一百多” cannot be read")
    assert text.zh.startswith("refuse_bad_cell.csv 第 3 行“生育期(天)”列：“一百多”")


def test_xls_with_merged_header_and_merged_data():
    table = read_spreadsheet(FILES / "depots.xls")
    assert [(column.name, column.unit, column.cells) for column in table.columns] == [
        ("编号", "", ["007", "008"]),
        ("县", "", ["示例县", "示例县"]),
        ("收购量 2024", "吨", ["126", "90"]),
        ("收购量 2025", "吨", ["130.5", "95"]),
    ]
    assert table.rows == [4, 5]


def test_cells_of_every_type_far_from_the_corner():
    row = [None, 126.0, 0.1 + 0.2, True, date(2024, 3, 1), datetime(2024, 3, 1, 8, 30), "#DIV/0!"]
    table = parse_spreadsheet(workbook({"a": [[], [], [None, *"abcdef"], row]}), "a.xlsx")
    cells = ["126", "0.3", "TRUE", "2024-03-01", "2024-03-01 08:30:00", "#DIV/0!"]
    assert ([column.cells[0] for column in table.columns], table.rows) == (cells, [4])


def test_empty_hidden_and_cover_sheets_are_passed_over():
    sheets = {"empty": [], "old": TABLE, "front": [["Depots"], ["By:", "us"]], "说明": TABLE, "2025": TABLE}
    content = workbook(sheets, lambda book: setattr(book["old"], "sheet_state", "hidden"))
    table = parse_spreadsheet(content, "a.xlsx")
    assert [note.en for note in table.notes] == ["Read the sheet “2025”, and not: old, front, 说明."]


def test_several_tables_need_a_choice():
    content = workbook({"North": TABLE, "South": TABLE[:2]})
    with pytest.raises(Refusal, match=r'North, South[.] Name one, as in --sheet "North"'):
        parse_spreadsheet(content, "a.xlsx")
    with pytest.raises(Refusal, match="no sheet “East”"):
        parse_spreadsheet(content, "a.xlsx", "East")
    assert parse_spreadsheet(content, "a.xlsx", "south").rows == [2]


def test_a_far_cell_is_refused_before_the_sheet_is_loaded():
    content = workbook({"a": TABLE}, lambda book: book["a"].cell(1_048_576, 16_384, "x"))
    with pytest.raises(Refusal, match="1,048,576 rows and 16,384 columns"):
        parse_spreadsheet(content, "a.xlsx")


def test_a_far_cell_that_is_only_formatted_does_not_count():
    content = workbook({"a": TABLE}, lambda book: setattr(book["a"]["XFD99999"], "number_format", "0.0"))
    assert parse_spreadsheet(content, "a.xlsx").rows == [2, 3]


@pytest.mark.parametrize(
    ("limit", "message"),
    [("reading.MAX_BYTES", "is larger than"), ("workbooks.MAX_UNPACKED_BYTES", "unpacks")],
)
def test_size_limits(monkeypatch, limit, message):
    monkeypatch.setattr(f"grainsage.knowledge.spreadsheets.{limit}", 1000)
    with pytest.raises(Refusal, match=message):
        read_spreadsheet(FILES / "merged_header.xlsx")


@pytest.mark.parametrize("file", ["merged_header.xlsx", "depots.xls"])
def test_a_truncated_workbook(file):
    with pytest.raises(Refusal, match="is damaged"):
        parse_spreadsheet((FILES / file).read_bytes()[:2000], file)


def test_a_missing_file(tmp_path):
    with pytest.raises(Refusal, match="There is no file"):
        read_spreadsheet(tmp_path / "a.csv")
