from collections import Counter
from io import BytesIO

import pytest
from markupsafe import escape
from openpyxl import load_workbook

from grainsage.inference.depots import describing
from grainsage.ui.render.report import report_html
from grainsage.ui.render.workbook import workbook


def opened(project, language="en"):
    return load_workbook(BytesIO(workbook(project, language)))


def records(sheet):
    header, *rows = sheet.values
    assert len(set(header)) == len(header)
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_workbook_has_every_member_with_its_class_and_figures(mined):
    project = mined["three"]
    book, capacity = opened(project), project.result.columns["capacity_t"].heading.en
    members = records(book["Members"])
    expected = project.members[["id", "tier", "capacity_t"]].to_numpy().tolist()
    assert [[row["Id"], row["Class"], row[capacity]] for row in members] == expected
    assert members[0]["Position note"] == "No coordinates."
    assert members[0]["Class name"] == project.name_of(1).en
    assert (book["Members"]["B2"].value, book["Members"]["B2"].data_type) == ("=1+0", "s")
    sizes = {row["Class"]: row["Count"] for row in records(book["Classes"])}
    assert sizes == Counter(row["Class"] for row in members)
    assert [row["Share of the class (%)"] for row in records(book["Regions"])] == [50] * 6
    conditions = [project.rule_text(rule).en for rule in project.result.rules]
    assert [row["Conditions"] for row in records(book["Rules"])] == conditions


@pytest.mark.parametrize("language", ["zh", "en"])
def test_made_up_depots_are_marked_on_every_sheet_and_in_the_report(mined, language):
    project = mined["jilin-made-up"]
    notice = project.notice[language]
    for sheet in opened(project, language):
        assert notice in next(sheet.values)
        assert all(row[notice] for row in records(sheet))
    assert report_html(project, language).count(escape(notice)) > 4


def test_real_depots_keep_their_credit(mined):
    project = mined["canada"]
    credit = project.result.credit.en
    assert credit in [row["Note"] for row in records(opened(project)["Settings"])]
    assert escape(credit) in report_html(project, "en")


@pytest.mark.parametrize("name", ["three", "one", "many", "kinds"])
def test_the_report_says_all_about_each_class(mined, name):
    project = mined[name]
    html = report_html(project, "zh")
    texts = [*describing.overview(project), *describing.setting_points(project)]
    for tier in project.result.tiers:
        texts += [
            *describing.tier_points(project, tier.number),
            *describing.rule_points(project, tier.number),
        ]
    assert all(escape(text.zh) in html for text in texts)
    assert len(records(opened(project, "zh")["各类概况"])) == len(project.result.tiers)
