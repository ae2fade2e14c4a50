"""The binder of headers, with made-up targets."""

import re

import pytest

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.spreadsheets import parse_spreadsheet, write_csv
from grainsage.knowledge.spreadsheets.binding import Binder, Target, UnitKind, by_header

BINDER = Binder(
    [
        Target("height", ["株高", "plant height"], unit_kind=UnitKind.AMOUNT, units=["拃"]),
        Target("yield", ["产", "产量", "yield"], unit_kind=UnitKind.PER_AREA),
        Target("price", ["seed price"], unit_kind=UnitKind.AMOUNT),
        Target("weight", ["seed_price_kg"]),
        Target("plot", ["地块", "类型"]),
        Target("kernels", ["籽粒类型", "类型"]),
        Target("other", ["株高", "高"], rank=1),
        Target("purchases", pattern=re.compile("收购")),
        Target("drying", pattern=re.compile("烘干")),
    ],
    fillers=["平均", "mean"],
    qualifiers=["去年", "last year"],
)


def table(*headers):
    return parse_spreadsheet(write_csv(headers, [["1"] * len(headers)]), "made-up.csv")


def bound(header):
    binding = BINDER.bind(table(header).columns[0])
    return binding.candidates, binding.unit, binding.unread


@pytest.mark.parametrize(
    ("header", "candidates", "unit", "unread"),
    [
        ("株高", ["height"], "", []),
        ("高", ["other"], "", []),
        ("MeanPlantHeight_cm", ["height"], "cm", []),
        ("*3. 株高（厘米）（必填）", ["height"], "厘米", []),
        ("株高cm", ["height"], "cm", []),
        ("株高/拃", ["height"], "拃", []),
        ("平均亩产公斤", ["yield"], "公斤/亩", []),
        ("产量kg/亩", ["yield"], "kg/亩", []),
        ("yield per ha (kg)", ["yield"], "kg/ha", []),
        ("seed_price_kg", ["weight"], "kg", []),
        ("类型", ["kernels", "plot"], "", []),
        ("株高(对照)", ["height"], "", ["对照"]),
        ("株高【单位：拃】", ["height"], "", ["拃"]),
        ("去年株高", ["height"], "", ["去年"]),
        ("Plant height last year (cm)", ["height"], "cm", ["last year"]),
        ("玉米收购和烘干(旧)", ["purchases", "drying"], "", ["玉米", "和", "旧"]),
        ("亩株高", [], "", ["亩株高"]),
        ("地块名", [], "", ["地块名"]),
        ("株高/穗位", [], "", ["株高", "穗位"]),
    ],
)
def test_a_header_s_candidates_its_unit_and_what_is_left_unread(header, candidates, unit, unread):
    assert bound(header) == (tuple(candidates), unit, tuple(unread))


def test_an_upper_tier_is_read_with_the_name_or_else_left_unread():
    text = "编号,籽粒,,对照,,收购量,\n,类型,颜色,株高,穗长,玉米,烘干\na,1,2,3,4,5,6\n"
    bindings = map(BINDER.bind, parse_spreadsheet(text.encode(), "made-up.csv").columns)
    assert [(each.target, each.unread_group) for each in bindings if each.target] == [
        ("kernels", ""),
        ("height", "对照"),
        ("purchases", ""),
        ("drying", "收购量"),
    ]


def test_a_chosen_target_still_takes_its_unit_from_the_header():
    (column,) = table("每亩收成(斤)(估)").columns
    chosen = BINDER.bind_to(column, "yield")
    assert (chosen.target, chosen.unit, chosen.unread) == ("yield", "斤/亩", ("估",))
    assert BINDER.bind_to(column, "height").unit == "斤"


def test_a_very_long_header_names_nothing():
    assert bound("株高" + " -" * 5000)[0] == ()


def test_a_user_names_a_column_in_any_spelling_but_not_two_at_once():
    sheet = table("面积(亩)", "面积(公顷)", "Plot Name", "产量(斤)", "%")
    named = by_header(sheet, {"面積（畝）": 1, "plot_name": 2, "产量": 3, "%": 4})
    assert named == {"面积(亩)": 1, "Plot Name": 2, "产量(斤)": 3, "%": 4}
    with pytest.raises(Refusal, match=r"could be any of: 面积\(亩\), 面积\(公顷\)\."):
        by_header(sheet, {"面积": 1})
    with pytest.raises(Refusal, match="no column “村”"):
        by_header(sheet, {"村": 1})
