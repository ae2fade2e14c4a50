"""A unit after a figure is converted or asked about, in the chat as in `--set`, the API and a sheet."""

import pytest
from phrases import after

from grainsage.inference.batch.columns import Choices, column_uses
from grainsage.inference.batch.fields import read_fields
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.answers import read_answer
from grainsage.knowledge.spreadsheets import parse_spreadsheet

DUNHUA = {"county": "222403"}
NAMES = {"elevation_m": "海拔", "area_ha": "面积", "site_heat": "积温", "growth_days": "生育期"}


@pytest.mark.parametrize(
    ("question", "typed", "value"),
    [
        ("elevation_m", "0.9公里", 900),
        ("elevation_m", "0.9千米", 900),
        ("elevation_m", "1.2 km", 1200),
        ("elevation_m", "一公里", 1000),
        ("elevation_m", "1.5里", 750),
        ("elevation_m", "3000英尺", 914.4),
        ("elevation_m", "0.5 miles", 804.672),
        ("area_ha", "0.5平方公里", 50),
    ],
)
def test_a_known_unit_converts(maize, question, typed, value):
    said = after(maize, NAMES[question] + typed, answers=DUNHUA)
    assert said["answers"] == DUNHUA | {question: value}
    assert read_answer(maize.pack, maize.pack.questions[question], typed) == value


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        *(
            ("elevation_m", typed)
            for typed in ("0.9", "0.9k", "九百多", "900码", "900 fathoms", "1公里多", "900，英尺")
        ),
        ("elevation_m", "12 hundred"),
        ("area_ha", "3顷"),
        ("area_ha", "40 rai"),
        ("site_heat", "3900华氏度"),
        ("site_heat", "2.3k"),
        ("growth_days", "4个月"),
    ],
)
def test_an_unknown_unit_or_an_impossible_figure_is_asked_about_or_refused(maize, question, typed):
    said = after(maize, NAMES[question] + typed, answers=DUNHUA)
    assert (said["answers"], said["question"]["id"]) == (DUNHUA, question)
    with pytest.raises(Refusal):
        read_answer(maize.pack, maize.pack.questions[question], typed)


@pytest.mark.parametrize(("reply", "noted"), [("0.9公里", 900), ("0.9", None), ("900 fathoms", None)])
def test_so_is_a_reply_to_the_question(maize, reply, noted):
    assert after(maize, "海拔九百多", reply, answers=DUNHUA)["answers"].get("elevation_m") == noted


@pytest.mark.parametrize(
    ("text", "heights"),
    [
        ("海拔|0.9公里|0.9|0.9k|900码|900", [900, None, None, None, 900]),
        ("海拔(千米)|0.9|900米", [900, 900]),
        ("海拔（单位：里）|1.5", [750]),
        ("海拔(选填)|900", [900]),
        ("海拔(丈)|300", None),
        ("elevation (fathoms)|300", None),
    ],
)
def test_so_are_a_sheets_cells_and_headers(maize, text, heights):
    table, choices = parse_spreadsheet(text.replace("|", "\n").encode(), "made-up.csv"), Choices(usual=DUNHUA)
    if heights is None:
        with pytest.raises(Refusal, match="does not fit"):
            column_uses(maize.pack, table, choices)
    else:
        rows = read_fields(maize.pack, table, column_uses(maize.pack, table, choices), DUNHUA)
        assert [(row.answers.get("elevation_m"), bool(row.faults)) for row in rows] == [
            (h, not h) for h in heights
        ]


def test_a_distance_is_no_height(maize):
    assert after(maize, "海拔九百多", "离县城2公里", answers=DUNHUA)["answers"] == DUNHUA


def test_a_conversion_is_read_back_and_a_field_that_high_gets_no_variety(maize):
    assert "“0.9公里”, taken as 900 m" in after(maize, "敦化，海拔0.9公里")["reply"]
    assert (
        after(maize, "敦化，海拔0.9公里")["shortlist"] == after(maize, "敦化，海拔900米")["shortlist"] == []
    )


def test_a_difference_is_not_offered_and_the_height_itself_is_asked_for(maize):
    said = after(maize, "海拔比县城高200米", answers=DUNHUA)
    assert "“200米” may be a difference" in said["reply"]
    assert said["question"]["text"].startswith("How high is the field above sea level?")


@pytest.mark.parametrize(
    ("cell", "fault"),
    [("3顷", "cannot tell the unit"), ("三顷", "cannot tell the unit"), ("3", "has no unit")],
)
def test_a_cell_in_an_unknown_unit_is_not_said_to_have_none(maize, cell, fault):
    table = parse_spreadsheet(f"面积\n{cell}\n2垧".encode(), "made-up.csv")
    row, _ = read_fields(maize.pack, table, column_uses(maize.pack, table, Choices()), DUNHUA)
    assert [fault in each.en for each in row.faults] == [True]
