"""Finding the table in a text file. Every depot and figure here is made up."""

import json

import pytest

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.spreadsheets import numbers, parse_spreadsheet

HEADER = "编号,名称,仓容(吨)\n"
BODY = "007,示例一库,100\n008,示例二库,250\n"
CLEAN = HEADER + BODY
COLUMNS = [
    ("编号", "", ["007", "008"]),
    ("名称", "", ["示例一库", "示例二库"]),
    ("仓容", "吨", ["100", "250"]),
]


def read(text, encoding="utf-8"):
    return parse_spreadsheet(text.encode(encoding), "depots.csv")


def columns(table):
    return [(column.name, column.unit, column.cells) for column in table.columns]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("separator", [",", "\t", ";", "|", "，"])
def test_encodings_and_separators(encoding, separator):
    assert columns(read(CLEAN.replace(",", separator), encoding)) == COLUMNS


def test_western_windows_text():
    assert read("Município;UF\nMaceió;AL\nSão Luís;MA\n", "cp1252").columns[0].cells == ["Maceió", "São Luís"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (CLEAN.replace("\n", "\r"), [2, 3]),
        ("sep=;\n" + CLEAN.replace(",", ";"), [3, 4]),
        ("\n,,\n" + HEADER + "\n" + BODY + ",,\n", [5, 6]),
        ("".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.split()), [2, 3]),
        ("库点表\n填报单位：示例局,,单位：吨\n" + CLEAN, [4, 5]),
        ("库点表,,\n填报单位：,示例局,\n,,（单位：吨）\n" + CLEAN, [5, 6]),
        ("Depots, all counties\n" + CLEAN.replace(",", ";"), [3, 4]),
        ("Exported by,Example Office\n" + CLEAN, [3, 4]),
        ("# made up, for a test\n" + CLEAN, [3, 4]),
        ("编号,名称,仓容\n,,吨\n" + BODY, [3, 4]),
        ("编号,名称,仓容\n单位,-,（吨）\n" + BODY, [3, 4]),
        ('编号,"名\n称","仓容\n(吨)"\n' + BODY, [2, 3]),
        (HEADER + "---,—,\n" + BODY, [3, 4]),
        (HEADER + "甲,乙,1\n" + BODY, [3, 4]),
        (HEADER + BODY.replace("\n008", f"\n{HEADER}008"), [2, 4]),
        (HEADER + "合　计,,350\n" + BODY, [3, 4]),
        (HEADER + BODY.replace("\n008", "\n,示例县小计,100\n008") + "总计,2个,350\n", [2, 4]),
        (CLEAN + "TOTAL:,,350\nAverage,,175\n", [2, 3]),
        (CLEAN + "Total,2 depots,350\n", [2, 3]),
        (CLEAN + ",North total,350\n", [2, 3]),
        (CLEAN + "注：1. 数据为示例\n2. 不含租赁\n填表人：,示例,审核人：,示例\n", [2, 3]),
        (CLEAN + "\n* provisional figures\nSource: made up, for a test\n", [2, 3]),
        (CLEAN.replace("007", '="007"').replace("100", " 100 ,,"), [2, 3]),
    ],
)
def test_an_untidy_file_reads_as_the_clean_one(text, rows):
    table = read(text)
    assert (columns(table), table.rows) == (COLUMNS, rows)


def test_notes_name_what_was_left_out():
    table = read("库点表\n填报单位：示例局 单位：万吨、%\n" + CLEAN + "合计,,350\n注：示例\n")
    assert [note.en for note in table.notes] == [
        "Left out rows 1, 2, above the header: “库点表”.",
        "Left out row 6, as a total or average: “合计 350”.",
        "Left out row 7, as a footnote: “注：示例”.",
    ]
    assert table.units == ("万吨", "%")


@pytest.mark.parametrize(
    "row",
    [
        "009,示例三库",
        "009",
        "\n,示例三库,",
        "009,Total Grain Ltd,350",
        ",Total Grain Ltd,350",
        "009,Total,",
        "009,Total,350",
        ",合计村粮库,350",
        "#9,,",
        ",St. Example Grain and Feed Co.,",
    ],
)
def test_a_row_that_only_resembles_an_aside_is_data(row):
    assert len(read(CLEAN + row).rows) == 3
    assert len(read(HEADER + row + "\n" + BODY).rows) == 3


def test_a_possible_total_is_kept_with_a_note():
    table = read(CLEAN + ",North total,999\n")
    assert table.rows == [2, 3, 4]
    assert table.notes[0].en == "Kept row 4 as data: “North total 999”. If that is a total, delete it."


@pytest.mark.parametrize(
    ("text", "headers", "count"),
    [
        ("name,town,kind\nAlpha,,\n,Regina,primary\nGamma,Regina,process\n", ["name", "town", "kind"], 3),
        ("sex,flag\nm,t\nm,f\n", ["sex", "flag"], 2),
        ("grade,tonnes\ngood,1\naverage,2\npoor,3\naverage,2\n", ["grade", "tonnes"], 4),
        ("name\nAlpha\nBeta; Gamma\nname\n", ["name"], 3),
        ("名称\n甲，乙\n丙，丁\n戊\n", ["名称"], 3),
        ("geo:name,geo:town\nA,B\nC,D\n", ["geo:name", "geo:town"], 2),
        ("id,name\nid,A\nb,B\n", ["id", "name"], 2),
        ("名称,仓容,库存,\n甲,待核,不清,新\n乙,1,5,\n", ["名称", "仓容", "库存", "column D"], 2),
        ("moisture\n14.5\n13\n", ["moisture"], 2),
        ("depot,2023,2024\nA,2023,2024\nB,5,6\n", ["depot", "2023", "2024"], 2),
        ("0,1,2\n5,6,7\n", ["0", "1", "2"], 1),
        ("# of bins,x\n1,2\n", ["# of bins", "x"], 1),
        (",x,X,\n0,1,2,late\n1,3,4,\n", ["column A", "x", "X [C]", "column D"], 2),
        ("名称,收购量,,水分\n,2024,2025,\n甲,1,2,14\n", ["名称", "收购量 2024", "收购量 2025", "水分"], 1),
        (
            ",收购,,销售,\n名称,玉米,稻谷,玉米,大豆\n甲,9,2,3,4\n",
            ["名称", "收购 玉米", "稻谷", "销售 玉米", "大豆"],
            1,
        ),
        ("name,bought,bought\nname,2024,2025\nA,1,2\n", ["name", "bought 2024", "bought 2025"], 1),
    ],
)
def test_headers(text, headers, count):
    table = read(text)
    assert ([column.header for column in table.columns], len(table.rows)) == (headers, count)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no data"),
        (HEADER, "has no data"),
        (BODY, "row 1: “007, 示例一库, 100” looks like data"),
        (HEADER.replace(",", "，") + BODY, "row 2: “007, 示例一库, 100” looks like data"),
        (CLEAN + "009,示例三库,12,500\n", "row 4: “500” lies beyond the header's last column"),
        (HEADER + '006,"示例,5\n' + BODY, "row 2: a cell opens with a quotation mark"),
        ("<html><table>", "is a web page"),
        ("a\0\1\2\3", "neither a workbook nor text"),
        ('{"type": "Point"}', "not a valid GeoJSON"),
        pytest.param("x\n" * 1_100_001, "extends over 1,100,001 rows", id="long"),
        pytest.param("x," * 5_000 + "x\n", "and 5,001 columns", id="wide"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(Refusal, match=message) as refusal:
        read(text)
    assert refusal.value.text.zh != refusal.value.text.en


def test_two_thousand_columns():
    table = read(",".join(f"x{i}" for i in range(2000)) + "\n" + ",".join(["1.5"] * 2000))
    assert sum(numbers(column).values[0] for column in table.columns) == 3000


def test_geojson_gains_coordinates_only_where_it_has_none():
    def collection(**properties):
        point = {"type": "Point", "coordinates": [125.3, 43.9]}
        return read(json.dumps({"features": [{"geometry": point, "properties": properties}]}))

    assert columns(collection(id="007")) == [
        ("id", "", ["007"]),
        ("latitude", "", ["43.9"]),
        ("longitude", "", ["125.3"]),
    ]
    assert columns(collection(Lat=1, Lon=None)) == [("Lat", "", ["1"]), ("Lon", "", [""])]
