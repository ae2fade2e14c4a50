"""All tables here are made up, but for those in the folder of real registers."""

import numpy as np
import pytest
from made_up_depots import depots, sheet

from grainsage.knowledge.depots.tables.gazetteer import gazetteer_named
from grainsage.knowledge.depots.tables.positions import locate
from grainsage.knowledge.depots.tables.reading import read_depot_table
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.spreadsheets import read_spreadsheet
from grainsage.knowledge.wording import verbatim


def roles(text, subject="depots", **options):
    return {
        c.header: c.role for c in read_depot_table(sheet(text), subject, **options).depot_table.layout.columns
    }


def remarks(reading):
    return {remark.kind: remark.rows for remark in reading.remarks}


def test_chinese_headers():
    text = (
        "序号,粮库编码,库点名称,所属市州,县(市、区),东经,北纬,建成年份,联系电话,邮编,是否通铁路,"
        "设计仓容(万吨),总仓容(万吨),烘干能力(吨/日),年收购量(吨),职工人数,仓容利用率(%),性质\n"
        "1,007,甲库,长春市,榆树市,126.5,44.8,1998,13800000001,130400,1,5,6,300,9000,30,80,国有\n"
        "2,008,乙库,长春市,农安县,125.2,44.4,2005,13800000002,130200,0,2,3,0,4000,12,65,民营\n"
    )
    assert list(roles(text).values()) == [
        *("other", "id", "name", "region", "locality", "longitude", "latitude", "other", "other", "other"),
        *("category", "business", "size", "business", "business", "figure", "figure", "category"),
    ]
    table = read_depot_table(sheet(text)).depot_table
    assert table.texts("id") == ["007", "008"] and table.layout.subject == "depots"
    assert [c.header for c in table.layout.columns if c.positive] == ["设计仓容(万吨)", "总仓容(万吨)"]


@pytest.mark.parametrize(
    ("header", "role"),
    [
        ("Storage Capacity (t)", "size"),
        ("storageCapacity", "size"),
        ("Storage area (m2)", "figure"),
        ("Annual throughput", "business"),
        ("Number of staff", "figure"),
        ("Year built", "other"),
        ("ZIP", "other"),
        ("LAT", "latitude"),
        ("X", "longitude"),
    ],
)
def test_english_headers(header, role):
    assert roles(f"Depot No,{header}\n1,20\n2,30\n3,45\n") == {"Depot No": "id", header: role}


def test_other_tables_keep_every_column_that_is_no_id_name_or_place():
    text = (
        "x,y,malic_acid,engine_location,year,capacity,state\n1,2,3,front,1999,1.4,NY\n2,1,5,rear,2004,2,CA\n"
    )
    reading = read_depot_table(sheet(text))
    assert reading.depot_table.layout.subject == "rows"
    assert [c.role for c in reading.depot_table.layout.columns[1:]] == [
        *("figure", "figure", "figure", "category", "figure", "figure", "region")
    ]


def test_owning_a_telephone_is_a_category_but_its_number_is_not():
    text = "own_telephone,phone\n" + "".join(f"{'yes' if n % 2 else 'no'},555010{n}\n" for n in range(8))
    assert roles(text, "rows") == {"id": "id", "own_telephone": "category", "phone": "other"}


@pytest.mark.parametrize(
    ("headers", "size"),
    [
        ("空仓容,仓容", 1),
        ("需大修仓容,完好仓容", 1),
        ("油罐容量,储粮规模", 1),
        ("Capacity rank,Tonnes", 1),
        ("2024年仓容,2023年仓容", 0),
        ("平房仓仓容,浅圆仓仓容", 1),
    ],
)
def test_the_size_is_the_whole_and_latest_capacity(headers, size):
    found = roles(f"id,{headers}\nA,2,500\nB,1,9000\nC,3,70\n")
    assert [header for header in found if found[header] == "size"] == [headers.split(",")[size]]


def test_people_and_numbers_that_measure_nothing_are_not_used():
    text = (
        "单位,属地,储粮规模,收粮,仓容等级,某人,某号,某年,座机\n"
        "示例一粮库,榆树市,500,300,1,张三,6222000011110001,1966,84560001\n"
        "示例二粮库,农安县,9000,100,2,李四,6222000011112222,1991,84560002\n"
        "示例三粮库,德惠市,70,0,1,王小五,6222000011119999,2004,84560003\n"
    )
    assert list(roles(text, None).values())[1:] == [
        *("name", "locality", "size", "business", "category", "other", "other", "other", "other")
    ]


@pytest.mark.parametrize("headers", ["横坐标,纵坐标", "GPS_E,GPS_N"])
def test_two_coordinate_columns_are_not_taken_for_a_pair(headers):
    assert list(roles(f"id,{headers},仓容\nA,125.2,44.1,8\n").values())[1:3] == ["longitude", "latitude"]


def test_a_province_is_never_the_town():
    found = roles("id,省,市,仓容\nA,吉林省,榆树市,1\nB,吉林省,德惠市,2\n")
    assert (found["省"], found["市"]) == ("region", "locality")


def test_an_upper_header_gives_the_role_and_the_unit():
    text = "单位：万吨、人,,,,\n库名,收购量,,职工,\n,玉米,水稻,在岗,退休\n甲,5,3,30,4\n乙,2,1,10,2\n"
    columns = read_depot_table(sheet(text)).depot_table.layout.columns[2:]
    assert [(c.label.zh, c.role, c.unit.zh) for c in columns[::2]] == [
        ("收购量 玉米", "business", "万吨"),
        ("职工 在岗", "figure", ""),
    ]


def test_spellings_of_one_value_are_joined_and_remarks_are_not_used():
    text = "id,province,lat,lon,rail,Remarks\nA,SK,5.2e1,-106,1,x\nB,sk,52,-106,1.0,x\nC,SK,52,-106,0,y\n"
    table = read_depot_table(sheet(text), "depots").depot_table
    assert table.texts("region") == ["SK"] * 3 and table.texts("category") == ["1", "1", "0"]
    assert table.numbers("latitude").tolist() == [52] * 3 and table.layout.of("other").header == "Remarks"


def test_a_role_can_be_given():
    assert roles("a,b\nk1,5\nk2,9\n", roles={"B": "size", "a": "name"}) == {
        "id": "id",
        "a": "name",
        "b": "size",
    }


def test_a_unit_above_the_header_goes_to_the_volumes():
    text = "示例粮库表,,,\n单位：万吨,,,\n库名,仓容,收购量,职工人数\n甲,5,3,30\n乙,2,1,10\n"
    assert [c.unit.zh for c in read_depot_table(sheet(text)).depot_table.layout.columns] == [
        "",
        "",
        "万吨",
        "万吨",
        "",
    ]


def test_a_bad_figure_is_refused_by_row_and_column():
    with pytest.raises(Refusal, match=r"(?s)(?=.*仓容)(?=.*3)(?=.*一百多)"):
        read_depot_table(sheet("库名,仓容(吨)\n甲,500\n乙,一百多\n丙,70\n"))


def test_no_row_with_a_repeated_or_missing_id_vanishes_silently():
    reading = read_depot_table(
        sheet("id,name,capacity_t\nA,a,1\nB,b,2\nA,a,1\nB,c,3\n,d,4\nB#2,e,5\nC,f,0\n")
    )
    assert reading.depot_table.texts("id") == ["A", "B", "A", "B#3", "d", "B#2", "C"]
    assert reading.copies.tolist() == [False, False, True, False, False, False, False]
    assert remarks(reading) == {
        "without_id": [6],
        "copied": [4],
        "sharing_id": [3, 5],
        "without_capacity": [8],
    }


def test_names_serve_as_ids_rather_than_serial_numbers():
    reading = read_depot_table(sheet("序号,库名,县,仓容\n1,中心库,榆树,5\n2,中心库,农安,6\n3,东库,榆树,7\n"))
    assert reading.depot_table.texts("id") == ["中心库 (榆树)", "中心库 (农安)", "东库 (榆树)"]


def test_bad_positions_are_reported_by_row_and_mended_only_where_that_is_plain():
    rows = depots(40).astype({"lat": object, "lon": object})
    cases = {
        "swapped": (125.1, 44.0),
        "sign": (44.0, -125.1),
        "missing": (None, 125.1),
        "impossible": (444.0, 125.1),
        "far": (10.0, 20.0),
    }
    for at, place in enumerate(
        [*cases.values(), (0, 0), ("unknown place", 125), ("44°30′00″N", "125度15分")]
    ):
        rows.loc[at, ["lat", "lon"]] = place
    reading = read_depot_table(sheet(rows))
    assert remarks(reading) == {
        "swapped": [2],
        "sign": [3],
        "missing": [4],
        "impossible": [5, 7, 8],
        "far": [6],
    }
    places = locate(reading.depot_table, None)[["lat", "lon"]].to_numpy()
    assert places[[0, 1, 4, 7]].tolist() == [[44.0, 125.1], [44.0, 125.1], [10.0, 20.0], [44.5, 125.25]]
    assert np.isnan(places[[2, 3, 5, 6]]).all()


@pytest.mark.parametrize(
    ("header", "pair"), [("经纬度", "125.3，44.1"), ("Coordinates", "44.1 125.3"), ("GPS", "125°18′E 44°6′N")]
)
def test_both_coordinates_in_one_column(header, pair):
    places = locate(read_depot_table(sheet(f"id,{header},capacity_t\nA,{pair},1\n")).depot_table, None)
    assert places.iloc[0].tolist() == [44.1, 125.3, "exact"]


def placed(reading, maize):
    return locate(reading.depot_table, gazetteer_named([maize.pack], reading.depot_table.layout.gazetteer))


def test_a_jilin_county_places_a_depot_but_a_namesake_elsewhere_does_not(maize):
    text = (
        "库名,地区,县,地址,仓容\n甲,长春市,榆树,,1\n乙,,Nong'an,,2\n丙,北京市,朝阳区,,3\n"
        "丁,吉林省,,吉林省敦化市示例街1号,4\n戊,四平市,公主岭市,,5\n己,长春市,,,6\n"
    )
    reading = read_depot_table(sheet(text), packs=[maize.pack])
    assert remarks(reading) == {"county": [2, 3, 5, 6], "missing": [4, 7]}
    assert placed(reading, maize).iloc[0, :2].round(1).tolist() == [44.8, 126.5]


def test_a_table_from_elsewhere_is_not_placed_in_jilin(maize):
    reading = read_depot_table(
        sheet("库名,区县,仓容\n甲,朝阳区,1\n乙,海淀区,2\n丙,通州区,3\n"), packs=[maize.pack]
    )
    assert placed(reading, maize)["lat"].isna().all()
    mixed = read_depot_table(
        sheet("库名,地址,仓容\n甲,北京市朝阳区某街,1\n乙,吉林省长春市朝阳区某街,2\n丙,某地,3\n"),
        packs=[maize.pack],
    )
    assert placed(mixed, maize)["lat"].notna().tolist() == [False, True, False]


def test_the_real_registers(registers_folder):
    brazil = read_depot_table(read_spreadsheet(registers_folder / "conab_registry_2026-03.csv"))
    assert [column.role for column in brazil.depot_table.layout.columns] == [
        *("id", "locality", "region", "category", "size", "latitude", "longitude", "business")
    ]
    assert remarks(brazil) == {"copied": [16348, 16480], "without_capacity": [269]}
    canada = read_depot_table(read_spreadsheet(registers_folder / "cgcElevators2025.geojson"))
    assert remarks(canada) == {"without_capacity": [334, 391], "sign": [425]}


def test_a_header_that_was_stored_without_its_unit_still_takes_new_figures():
    layout = read_depot_table(sheet("id,倉容(萬噸)\nA,2\n"), "depots").depot_table.layout
    unitless = [column.model_copy(update={"unit": verbatim("")}) for column in layout.columns]
    earlier = layout.model_copy(update={"columns": unitless})
    again = read_depot_table(sheet("id,倉容(萬噸)\nA,3\n"), "depots", earlier=earlier).depot_table
    assert again.numbers("size").tolist() == [3]


def test_figures_that_were_stored_without_a_unit_take_none_from_new_cells():
    earlier = read_depot_table(sheet("id,storage\nA,2\n"), "depots").depot_table.layout
    with pytest.raises(Refusal, match="storage"):
        read_depot_table(sheet("id,storage\nA,3 t\n"), "depots", earlier=earlier)
