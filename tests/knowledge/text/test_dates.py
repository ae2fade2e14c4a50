"""The scanner of dates reports every reading, with its span."""

import pytest

from grainsage.knowledge.errors import Mistake
from grainsage.knowledge.language.types import DATE, read
from grainsage.knowledge.text.dates import excel_day, last_day_of_third, read_date, scan_dates


@pytest.mark.parametrize(
    ("text", "form", "readings"),
    [
        ("二〇二七年五月十日", "exact", {"month": "05-10"}),
        ("Monday, May 10, 2027", "exact", {"month": "05-10"}),
        ("the twenty-first of April", "exact", {"month": "04-21"}),
        ("5/6/2027", "exact", {"month": "05-06", "day": "06-05"}),
        ("04-05-06", "exact", {"month": "04-05", "day": "05-04", "year": "05-06"}),
        ("28/4", "figures", {"day": "04-28"}),
        ("5.10", "figures", {"month": "05-10"}),
        ("2月30日", "exact", {}),
        ("5月上旬", "rough", {}),
        ("10号", "day_alone", {}),
    ],
)
def test_readings(text, form, readings):
    assert (read_date(text).form, read_date(text).readings) == (form, readings)


def test_each_date_in_a_text_carries_its_span():
    text = "sown on may 10th or 5月12号"
    exact = {text[each.start : each.end]: each.days() for each in scan_dates(text) if each.form == "exact"}
    assert exact == {"may 10th": ("05-10",), "5月12号": ("05-12",)}


def test_what_a_sheet_may_hold():
    assert [excel_day("46517"), last_day_of_third("二月下旬"), last_day_of_third("五月")] == [
        "05-10",
        "02-28",
        None,
    ]


@pytest.mark.parametrize("text", ["5.10", "5/10", "5/6/2027", "02-30"])
def test_a_rule_file_takes_no_date_that_could_be_something_else(text):
    with pytest.raises(Mistake):
        read(DATE, text)
