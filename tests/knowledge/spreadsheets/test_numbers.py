"""Cells as numbers, text and units. The figures are made up."""

from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grainsage.knowledge.spreadsheets import Column, numbers, parse_spreadsheet, texts
from grainsage.knowledge.text.units import unit_factor


def column(cells, unit=""):
    return Column("x", "x", unit, cells)


@pytest.mark.parametrize(
    ("stated", "cells", "values", "unit", "bad"),
    [
        ("", ["１１９", "－２．５", "−3", "1e3", "\u200b7"], [119, -2.5, -3, 1000, 7], "", []),
        ("", ["1", "", "——", "／", "NA", "null", "不详"], [1, *[nan] * 6], "", []),
        (
            "",
            ["1", "inf", "1e999", "1_0", "10²", "3-5", ">5", "1号", "一百多"],
            [1, *[nan] * 8],
            "",
            [*range(1, 9)],
        ),
        ("厘米", ["2.95米", "280", "250cm", "3吨"], [295, 280, 250, nan], "厘米", [3]),
        ("万吨", ["1.2万", "3", "8000吨", "2万吨"], [1.2, 3, 0.8, 2], "万吨", []),
        ("千克", ["1.2万", "2斤"], [12000, 1], "千克", []),
        ("株/亩", ["4000株", "6万株/公顷"], [4000, 4000], "株/亩", []),
        ("", ["6万株", "5.7万", "58000", "5.9"], [60000, 57000, 58000, nan], "株", [3]),
        ("", ["128天左右", "约130天", "119"], [128, 130, 119], "天", []),
        ("", ["12%", "13.5 ％", "14", "0.13"], [12, 13.5, 14, nan], "%", [3]),
        ("", ["5t", "6吨", "500kg", "7"], [5, 6, 0.5, nan], "t", [3]),
        ("t", ["5 tons"], [nan], "t", [0]),
        ("", ["3861,0", "900,25", ""], [3861, 900.25, nan], "", []),
        ("", ["1.234,5", "2.000", "1 234"], [1234.5, 2000, 1234], "", []),
        ("", ["1,234.5", "12,500", "1\xa0234"], [1234.5, 12500, 1234], "", []),
        ("", ["1.5", "2.5", "3,5", "1,23,4"], [1.5, 2.5, nan, nan], "", [2, 3]),
    ],
)
def test_numbers(stated, cells, values, unit, bad):
    read = numbers(column(cells, stated))
    np.testing.assert_array_equal(read.values, values)
    assert (read.unit, read.bad, read.doubt) == (unit, bad, None)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('a,b\n"12,500",x', 12500),
        ("a\tb\n12,500\tx", 12500),
        ("仓容;名称\n12,500;x", 12500),
        ("a;b\n12,500;1,5", 12.5),
        ("a;b\n12.500;1,5", 12500),
        ("a;b\n12.500;1.5", 12.5),
        ("a;b\n12.500;x", None),
        ('a,b,c\n"12,500","3861,0",10.0', None),
        ('a\n"12,500"\n"13,000"\n"12,50"', None),
    ],
)
def test_the_rest_of_the_file_settles_the_decimal_mark_or_leaves_a_doubt(text, value):
    read = numbers(parse_spreadsheet(text.encode(), "a.csv").columns[0])
    if value is None:
        assert "could be 12.5 or 12500" in read.doubt.en
    else:
        assert (read.values[0], read.doubt) == (value, None)


@given(st.lists(st.text("0123456789.,-+e %万吨米/_inf²１", max_size=7).map(str.strip), max_size=5))
def test_any_cells_give_finite_numbers_or_none(cells):
    read = numbers(column(cells))
    assert len(read.values) == len(cells)
    assert not np.isinf(read.values).any()
    assert np.isnan(read.values[read.bad]).all()


@given(st.lists(st.text("0123456789.,-", max_size=6), max_size=4))
def test_a_word_in_a_column_changes_no_other_cell(cells):
    np.testing.assert_array_equal(numbers(column([*cells, "x"])).values[:-1], numbers(column(cells)).values)


@given(
    st.lists(
        st.sampled_from(["1,234.5", "12,500", "1.250", "-7", "", "3,5", "1,23,4", "0,123.5", "1,000,000"])
    )
)
def test_nor_does_it_among_thousands_marks(cells):
    with_word, without = numbers(column([*cells, "x"])), numbers(column(cells))
    np.testing.assert_array_equal(with_word.values[:-1], without.values)
    assert with_word.doubt == without.doubt


def test_only_unmistakable_marks_are_blank_in_text():
    assert texts(column(["", "—", "-", "/", "？", "n/a", "#N/A", "未鉴定"])) == [None] * 8
    assert texts(column(["NA", "None", "no", "无", "007", "a\xa0b"])) == [
        "NA",
        "None",
        "no",
        "无",
        "007",
        "a b",
    ]


@pytest.mark.parametrize(
    ("header", "name", "unit"),
    [
        ("仓容（万吨）", "仓容", "万吨"),
        ("仓容/万t", "仓容", "万t"),
        ("仓容(含租赁)(吨)", "仓容(含租赁)", "吨"),
        ("Capacity (t) 2024", "Capacity 2024", "t"),
        ("Capacity [1000 t]", "Capacity", "1000 t"),
        ("CAPACITY_T", "CAPACITY", "T"),
        ("yield_kg_per_ha", "yield", "kg/ha"),
        ("水分%", "水分", "%"),
        ("Capacity (licensed)", "Capacity (licensed)", ""),
        ("crop_year", "crop_year", ""),
        ("省/市", "省/市", ""),
        ("mg", "mg", ""),
    ],
)
def test_units_in_headers(header, name, unit):
    (read,) = parse_spreadsheet(f"{header}\n1\n".encode(), "a.csv").columns
    assert (read.header, read.name, read.unit) == (header, name, unit)


@pytest.mark.parametrize(
    ("source", "target", "factor"),
    [
        ("万吨", "t", 10_000),
        ("亿斤", "万吨", 5),
        ("thousand tonnes", "吨", 1000),
        ("MT", "t", 1),
        ("Mt", "t", 1e6),
        ("公斤/亩", "kg/ha", 15),
        ("kg/667m²", "kg·hm⁻²", 15),
        ("万株/公顷", "plants per ha", 10_000),
        ("株/亩", "/ha", 15),
        ("㎡", "ha", 1e-4),
        ("米", "CM", 100),
        ("", "t", None),
        ("kg", "kg/ha", None),
        ("株", "粒", None),
        ("tons", "t", None),
        ("bu", "t", None),
        ("垧", "ha", None),
    ],
)
def test_unit_factors(source, target, factor):
    assert unit_factor(source, target) == factor
