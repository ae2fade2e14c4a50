import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.spreadsheets import parse_spreadsheet, write_csv, write_workbook


def test_csv_has_a_mark_and_no_formulas():
    rows = [["=1+1", "-9.96", "-", "@a", "-1+2"], [np.float64(126), 0.5, np.nan, None, np.True_]]
    written = write_csv(["库", "+b", "c", "d", "e"], rows).decode()
    assert written == "\ufeff库,'+b,c,d,e\r\n'=1+1,-9.96,-,'@a,'-1+2\r\n126,0.5,,,TRUE\r\n"


@given(st.lists(st.text("=+-@'\",;|\t\n 07a库＝", max_size=6).map(str.strip), min_size=1, max_size=4))
def test_text_survives_a_round_trip_through_csv(cells):
    content = write_csv(["id", "text"], enumerate(cells))
    assert parse_spreadsheet(content, "a.csv").columns[1].cells == cells


def test_text_stays_text_in_a_workbook():
    row = ["=1+1", "{=A1}", "007", "https://example.org", "<r>a&b</r>", 2.5, True, np.nan, 10**17]
    content = write_workbook({"库点": (["示例库点名称", *"bcdefghi"], iter([row]))})
    sheet = load_workbook(io.BytesIO(content))["库点"]
    assert [cell.value for cell in sheet[2]] == [*row[:7], None, str(10**17)]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet[2][:5]} == {("s", None)}
    assert (sheet.freeze_panes, sheet["A1"].font.bold) == ("A2", True)
    assert 14 <= sheet.column_dimensions["A"].width < 15
    assert [column.cells[0] for column in parse_spreadsheet(content, "a.xlsx").columns[:5]] == row[:5]


def test_sheet_names_are_made_legal():
    content = write_workbook(dict.fromkeys(["a/b", "A:B", "'", "x" * 40, "x" * 41], (["h"], [])))
    assert load_workbook(io.BytesIO(content)).sheetnames == [
        "a b",
        "A B 2",
        "Sheet",
        "x" * 31,
        "x" * 29 + " 2",
    ]


def test_what_excel_cannot_hold_is_refused_and_not_cut():
    with pytest.raises(Refusal, match="Row 2 of the sheet “a” does not fit"):
        write_workbook({"a": (["h"], [["x" * 40_000]])})
