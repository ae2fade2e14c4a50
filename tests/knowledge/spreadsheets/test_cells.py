"""The reader of a column's cells."""

import pytest

from grainsage.knowledge.errors import Mistake, Refusal
from grainsage.knowledge.spreadsheets import Column
from grainsage.knowledge.spreadsheets.cells import NO_NUMBER, CellReader, ticked
from grainsage.knowledge.wording import verbatim


def column(*cells):
    return Column("a", "a", "", list(cells))


def test_a_ditto_is_the_cell_above_if_there_is_one():
    cells = CellReader(column("同上", "甲\u200b", "〃", "Ditto", "——", "同 上"))
    assert cells.typed == ["同上", "甲", "甲", "甲", "", "同 上"]
    assert cells.filled == ["同上", "甲", "同 上"]


def test_the_caller_says_which_marks_are_blank():
    assert CellReader(column("无", "Ｎ/Ａ")).typed == ["无", ""]
    assert CellReader(column("无", "Ｎ/Ａ"), NO_NUMBER).typed == ["", ""]


def test_each_different_cell_is_read_once_and_a_fault_goes_to_all_its_rows():
    seen = []

    def number(cell):
        seen.append(cell)
        if not cell.isdigit():
            raise Mistake("wrong_type", verbatim("no number"))
        return int(cell)

    read = CellReader(column("1", "x", "", "1", "x")).read(number)
    assert (read.values, list(read.faults), seen) == ([1, None, None, 1, None], [1, 4], ["1", "x"])


def test_a_refusal_is_of_the_whole_column():
    def refuse(cell):
        raise Refusal("which unit?")

    with pytest.raises(Refusal, match="which unit"):
        CellReader(column("1")).read(refuse)


def test_ticks():
    assert [ticked(cell) for cell in ("☑", "１", "無", "×", "10", "")] == [
        True,
        True,
        False,
        False,
        None,
        None,
    ]
