"""The scanner of quantities reports every reading, with its span. The figures are made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grainsage.knowledge.text.quantities import normalised, read_quantity, scan_quantities, split_range
from grainsage.knowledge.text.units import parse_unit, split_header, unit_factor


@pytest.mark.parametrize(
    ("text", "readings", "multiple", "unit", "sole"),
    [
        ("1,250 ha", {".": 1250, ",": 1.25}, 1, "ha", 1250),
        ("1.250", {".": 1.25, ",": 1250}, 1, "", 1.25),
        ("20.000 t", {".": 20, ",": 20000}, 1, "t", None),
        ("-2,5万吨", {",": -2.5}, 10_000, "吨", -25_000),
        ("¥1 234.5", {".": 1234.5}, 1, "¥", 1234.5),
        ("二十千克", {".": 20, ",": 20}, 1, "千克", 20),
        ("一万五千米", {".": 1.5, ",": 1.5}, 10_000, "米", 15_000),
        ("三垧半", {".": 3.5, ",": 3.5}, 1, "垧", 3.5),
        ("5米²", {".": 5, ",": 5}, 1, "米^", 5),
        ("40 rai", {".": 40, ",": 40}, 1, "rai", 40),
        ("两三垧", {}, 1, "垧", None),
        ("1,23,4", {}, 1, "", None),
        ("3万吨半", {}, 10_000, "吨", None),
        ("2万万吨", {}, 10_000, "万吨", None),
    ],
)
def test_readings(text, readings, multiple, unit, sole):
    read = read_quantity(text)
    assert (read.readings, read.multiple, read.unit, read.sole_number) == (readings, multiple, unit, sole)


def test_a_rest_is_added_only_in_a_smaller_unit():
    totals = [read_quantity(text).sole_total({"ha": 1}) for text in ("2 ha 3 mu", "3 mu 2 ha", "2 ha 3 m")]
    assert totals == [2.2, None, None]


def test_each_reading_in_a_text_carries_its_span():
    text = "地有两垧零五亩左右吧"
    found = list(scan_quantities(text, 2, range(3, len(text) + 1)))
    assert {"两", "两垧", "两垧零五亩", "两垧零五亩左右"} <= {text[each.start : each.end] for each in found}
    assert text[found[-1].rest.start : found[-1].rest.end] == "零五亩"


@given(st.text("0123456789.,-+e ²１，万千两三点半垧亩米hamlf", max_size=10))
def test_any_text_is_read_whole_or_not_at_all(text):
    read = read_quantity(text)
    assert read is None or (read.start, read.end) == (0, len(normalised(text)))


def test_ranges():
    ranges = {
        "5.5-6.0万株": ("5.5万株", "6.0万株"),
        "55000~6万株": ("55000株", "6万株"),
        "5万至6万株": ("5万株", "6万株"),
        "60000": None,
        "2024-05-10": None,
    }
    assert {text: split_range(text) for text in ranges} == ranges


def test_units_in_traditional_characters():
    assert split_header("倉容(單位：萬噸)") == ("倉容", "萬噸")
    assert unit_factor("萬噸", "t") == 10_000
    assert parse_unit("公頃") == parse_unit("HA")
