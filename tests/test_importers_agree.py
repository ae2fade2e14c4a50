"""A spelling of a header or a cell that one importer understands, all understand. The data is made up."""

from dataclasses import dataclass
from functools import partial

import pytest
from opencc import OpenCC

from grainsage.inference.batch.columns import Choices as BatchChoices
from grainsage.inference.batch.fields import read_fields
from grainsage.inference.batch.running import checked_uses
from grainsage.knowledge.catalogue.prices import read_price_list
from grainsage.knowledge.catalogue.reading import Choices, read_rows
from grainsage.knowledge.depots.tables.reading import read_depot_table
from grainsage.knowledge.editing.records import main_records
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.spreadsheets import parse_spreadsheet
from grainsage.knowledge.text.units import unit_factor

traditional = OpenCC("s2t").convert


def full_width(text):
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F) if chr(code) != ","})


def sheet(text):
    return parse_spreadsheet(text.encode(), "made-up.csv")


def catalogue(pack, files, table, name="plant_height_cm"):
    reading = read_rows(pack, main_records(files, "variety"), table, Choices())
    reading.faults.refuse_any()
    assert "variety.name_zh" in reading.values
    return reading.values.get(f"variety.{name}")


def batch(pack, files, table, id_="area_ha"):
    fields = read_fields(pack, table, checked_uses(pack, table, BatchChoices()), {})
    assert not any(field.faults for field in fields)
    return [field.answers.get(id_) for field in fields]


def depots(pack, files, table):
    """The capacities, in tonnes."""
    read = read_depot_table(table, "depots").depot_table
    assert read.layout.id_source == "file"
    return (read.numbers("size") * unit_factor(read.layout.of("size").unit.zh, "t")).tolist()


def prices(pack, files, table):
    """The prices of a kilogram."""
    sales = read_price_list(pack, table).sales
    return [sale.price and sale.price.amount / sale.price.size for sale in sales.values()]


@dataclass(frozen=True)
class Sample:
    """Two rows under a header for their keys and a header for figures in a unit that needs converting."""

    read: object
    key: str
    name: str
    unit: str
    rows: str
    expected: list


SAMPLES = [
    Sample(catalogue, "品种名称", "植株高度", "厘米", "示例1号,280|示例2号,290", [280, 290]),
    Sample(catalogue, "Variety name", "Plant height", "m", "示例1号,2.8|示例2号,2.9", [280, 290]),
    Sample(batch, "县", "种植面积", "亩", "九台,30|敦化,45", [2, 3]),
    Sample(batch, "County", "Area", "mu", "九台,30|敦化,45", [2, 3]),
    Sample(depots, "粮库编号", "总仓容", "万吨", "A1,2|A2,3", [20_000, 30_000]),
    Sample(depots, "Depot code", "Storage capacity", "kt", "A1,2|A2,3", [2000, 3000]),
    Sample(prices, "品种名称", "零售价", "元/斤", "郑单958,12|先玉335,15", [24, 30]),
    Sample(prices, "Variety name", "Retail price", "yuan/kg", "郑单958,24|先玉335,30", [24, 30]),
]
LAYOUTS = {
    "brackets": "{key},{name}({unit})",
    "square brackets": "{key},{name} [{unit}]",
    "Chinese brackets": "{key},{name}【{unit}】",
    "the word unit": "{key},{name}（单位：{unit}）",
    "slash": "{key},{name}/{unit}",
    "a row of units": "{key},{name}\n,({unit})",
    "wrapped": '{key},"{name}\n({unit})"',
    "a form": "*{key}(必填),2. {name}({unit})(optional)",
    "two tiers": "{key},基本信息,\n,{name}({unit}),序号",
}
SPELLINGS = {
    "as it is": str,
    "upper case": str.upper,
    "full width": lambda text: full_width(text).replace("＂", '"'),
    "traditional": traditional,
    "invisible signs": lambda text: text.replace(",", "\u200b,").replace(" ", "\xa0"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(
    "sample", SAMPLES, ids=lambda sample: f"{sample.read.__name__}-{sample.key.isascii()}"
)
def test_a_header_in_every_spelling(maize, maize_files, sample, spelling):
    found = {}
    for layout, form in LAYOUTS.items():
        header = SPELLINGS[spelling](form.format(key=sample.key, name=sample.name, unit=sample.unit))
        rows = [
            row + (f",{n}" if layout == "two tiers" else "") for n, row in enumerate(sample.rows.split("|"))
        ]
        try:
            found[layout] = sample.read(maize.pack, maize_files, sheet("\n".join([header, *rows])))
        except Refusal as refusal:
            found[layout] = refusal.text.en
    assert found == dict.fromkeys(LAYOUTS, sample.expected)


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (partial(catalogue, name="kernel_type"), "品种,籽粒,\n,类型,序号\n示例1号,马齿,1", ["dent"]),
        (partial(batch, id_="previous_crop"), "县,是否,\n,重茬,序号\n九台,是,1", ["maize"]),
        (depots, "编号,仓容(吨),\n,玉米,序号\nA1,5,1", [5]),
        (prices, "品种,零售,\n,价(元/公斤),序号\n郑单958,24,1", [24]),
    ],
    ids=["catalogue", "batch", "depots", "prices"],
)
def test_a_name_that_is_split_over_two_tiers(maize, maize_files, read, text, expected):
    assert read(maize.pack, maize_files, sheet(text)) == expected


@pytest.mark.parametrize(
    "header", ["县,去年播种日期,序号", "县,播种日期(去年),序号", "县,去年,\n,播种日期,序号"]
)
def test_last_year_s_sowing_date_is_not_this_year_s_in_any_spelling(maize, maize_files, header):
    assert batch(maize.pack, maize_files, sheet(f"{header}\n九台,5月20日,1"), "sowing_date") == [None]


@pytest.mark.parametrize("header", ["品种,对照株高,序号", "品种,株高(对照),序号", "品种,对照,\n,株高,序号"])
def test_the_check_s_height_is_not_the_variety_s_in_any_spelling(maize, maize_files, header):
    assert catalogue(maize.pack, maize_files, sheet(f"{header}\n示例1号,280,1")) is None


def test_a_wholesale_price_is_not_what_farmers_pay(maize, maize_files):
    with pytest.raises(Refusal, match="not clear what farmers pay"):
        prices(maize.pack, maize_files, sheet("品种,價格(批發)\n郑单958,24元/公斤"))


@pytest.mark.parametrize("sample", [each for each in SAMPLES if each.read is not depots][::2])
def test_a_ditto(maize, maize_files, sample):
    first, second = sample.rows.split("|")
    text = f"{sample.key},{sample.name}({sample.unit})\n{first}\n{second.split(',')[0]},同上"
    assert sample.read(maize.pack, maize_files, sheet(text)) == sample.expected[:1] * 2


@pytest.mark.parametrize(
    ("tick", "meant"), [("☑", True), ("✔", True), ("１", True), ("✘", False), ("無", False)]
)
def test_a_tick(maize, maize_files, tick, meant):
    read = catalogue(maize.pack, maize_files, sheet(f"品种,sold_locally\n郑单958,{tick}"), "sold_locally")
    lodged = batch(maize.pack, maize_files, sheet(f"县,倒伏\n九台,{tick}"), "lodging")
    sales = read_price_list(maize.pack, sheet(f"品种,有售\n郑单958,{tick}")).sales
    assert [*read, *lodged, sales["郑单958"].sold] == [meant] * 3
