"""For any text, every door gives the same value, or refuses or asks; never two values.

The doors are `--set`, the API, a link, the chat, the forms and a batch. The question about the stand, the
columns for the forms and every figure are made up.
"""

import json
from contextlib import suppress
from math import isclose
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phrases import last_turn

from grainsage.inference.advice.adviser import Adviser
from grainsage.inference.advice.links import replay
from grainsage.inference.batch.columns import Choices, column_uses
from grainsage.inference.batch.fields import read_fields
from grainsage.inference.chat.depot.dialogue import DepotChat
from grainsage.inference.depots.inquiry import read_inquiry
from grainsage.knowledge.catalogue.cells import read_column
from grainsage.knowledge.catalogue.exporting import as_spreadsheet
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.answers import read_answers, read_figure_of, spell_answer
from grainsage.knowledge.pack.loading import load_pack
from grainsage.knowledge.spreadsheets import parse_spreadsheet
from grainsage.knowledge.text import units
from grainsage.ui.actions import projects
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.cli.options import pair_of
from grainsage.ui.server.api.answers import read_value

MADE_UP = """
questions:
  stand:
    type: number
    unit: stand
    min: 100
    max: 150000
    asked: on_request
    label: {en: Plant count, zh: 苗数}
    ask: {en: How many plants?, zh: 留多少苗？}
    why: {en: It is made up., zh: 虚构的。}
columns:
  site.plot_area: {type: number, unit: area, label: {en: Plot area, zh: 小区面积}}
  site.plot_sown: {type: date, label: {en: Plot sown, zh: 小区播期}}
"""


class Subject(NamedTuple):
    question: str
    #: A column of the same type, which a form fills.
    column: str
    #: What names it in a message.
    names: tuple[str, str]
    units: str = ""


AREA = Subject(
    "area_ha",
    "site.plot_area",
    ("面积", "area "),
    "ha|hectares|mu|亩|畝|垧|晌|公顷|acres|m2|m²|km2|平方米|万亩|亩地|大亩|分地|顷|hm2",
)
HEIGHT = Subject(
    "elevation_m",
    "site.field_elev_m",
    ("海拔", "elevation "),
    "m|metres|米|km|千米|公里|ft|feet|英尺|里|cm|k|miles",
)
HEAT = Subject(
    "site_heat", "site.season_heat", ("积温", "heat sum "), "℃|°C|度|°C·d|degree-days|degrees|°|°F"
)
STAND = Subject(
    "stand",
    "variety.density_max_per_ha",
    ("苗数", "plant count "),
    "株/亩|株/公顷|万株/公顷|plants/ha|plants/mu|plants per acre|株|棵/亩|株每亩|/ha|株/垧|plants/m2",
)
DATE = Subject("sowing_date", "site.plot_sown", ("播种", "sowing "))


def with_made_up_parts(files):
    header, *rows = files["tables/counties.csv"].splitlines()
    sites = "\n".join([f"{header},plot_area,plot_sown", *(f"{row},," for row in rows)])
    return Adviser(load_pack({**files, "tables/counties.csv": sites, "made_up.yaml": MADE_UP}), 1)


@pytest.fixture(scope="module")
def adviser(maize_files):
    return with_made_up_parts(maize_files)


def by_set(adviser, subject, text):
    return read_answers(adviser.pack, [pair_of(f"{subject.question}={text}")])[subject.question]


def by_api(adviser, subject, text):
    return read_value(adviser.pack, adviser.pack.questions[subject.question], text)


def by_link(adviser, subject, text):
    return replay(adviser, {f"a.{subject.question}": text}).answers.get(subject.question)


def by_chat(adviser, subject, message):
    turn = last_turn(adviser, {"say": [message], "asked": subject.question})
    return turn.state.answers.get(subject.question)


def by_chat_in_chinese(adviser, subject, text):
    return by_chat(adviser, subject, subject.names[0] + text)


def by_chat_in_english(adviser, subject, text):
    return by_chat(adviser, subject, subject.names[1] + text)


def by_catalogue_form(adviser, subject, text):
    table = as_spreadsheet([{subject.column.partition(".")[2]: text}])
    return read_column(adviser.pack, subject.column, table, table.columns[0]).values[0]


def by_search_form(adviser, subject, text):
    type_ = adviser.pack.scope.types[subject.column]
    return read_figure_of(type_, text) if type_.kind == "number" else None


def by_batch(adviser, subject, text):
    table = parse_spreadsheet(f'county,{subject.question}\n220182,"{text}"\n'.encode(), "made-up.csv")
    (row,) = read_fields(adviser.pack, table, column_uses(adviser.pack, table, Choices()), {})
    return None if row.faults else row.answers.get(subject.question)


ANSWERING = (by_set, by_api, by_link, by_chat, by_chat_in_chinese, by_chat_in_english, by_batch)
DOORS = (*ANSWERING, by_catalogue_form, by_search_form)


def values_of(adviser, subject, text, doors=DOORS):
    """What each door took the text for, to eight figures. One that refused or asked is left out."""
    values = {}
    for door in doors:
        with suppress(Refusal):
            if (value := door(adviser, subject, text)) is not None:
                values[door.__name__] = value
    first = next(iter(values.values()), None)
    if not isinstance(first, float):
        return values
    # A pack gives its factors to ten decimals, so the last digits of a conversion are noise.
    alike = {
        door: first for door, value in values.items() if isclose(value, first, rel_tol=1e-8, abs_tol=1e-6)
    }
    return {door: float(f"{value:.8g}") for door, value in (values | alike).items()}


def one_of(listed):
    return st.sampled_from(listed.split("|"))


def joined(*parts):
    return st.tuples(*parts).map("".join)


def seldom(strategy):
    return st.integers(0, 5).flatmap(lambda roll: strategy if roll == 5 else st.just(""))


def full_width(text):
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})


def in_any_form(texts):
    forms = st.sampled_from([str, str, str, str, str.upper, str.title, full_width])
    return st.builds(lambda form, text: form(text), forms, texts)


WHOLE = st.integers(0, 30).map(str) | st.integers(0, 3200).map(str) | one_of("335|958|600|2700|60000|4000")
GROUPED = joined(st.integers(1, 120).map(str), one_of(",|.| |'|，|\xa0"), one_of("000|200|250|335|500|700"))
DIGITS = joined(
    WHOLE | GROUPED, st.just("") | joined(one_of(".|.|,|,|，|, |'|点|·|。"), one_of("5|25|50|125|500|0|"))
)
NUMERALS = st.one_of(
    DIGITS,
    DIGITS,
    joined(DIGITS, one_of("万|千|百| 万| thousand| hundred|k|e2|e-1|E+3|²|½| and a half|万5|千6|万五")),
    joined(one_of(".|,"), WHOLE),
    one_of(
        "两千六|2万5|三|两三|十五六|半|俩|三点五|二六五零"
        "|一百零五|六万|四千五|二十|一万五千|六百三|十来|两千零五十"
    ),
    st.text("零一二两三五六九十百千万点半25", min_size=1, max_size=5),
    one_of(
        "one|two|a|half a|twenty-five|twenty five|two and a half"
        "|a hundred|six hundred and fifty|two point five"
        "|twenty six hundred|two thousand seven hundred|sixty thousand|two three|one point five thousand"
    ),
)
JUNK = one_of("约|about |~|>|<|≈|大概|不到|(|)|。|.|,|!|?|+|左右| or so|多|x|的|$|'|\u200b| |_|-|%|第")


def quantities(subject):
    unit, gap = one_of(subject.units), one_of("|| | |-")
    signed = joined(seldom(one_of("-|+|−|负|- ")), NUMERALS)
    after = one_of("半|五|5| and a half|零五亩|5亩| 5 mu|多|50米")
    return in_any_form(
        st.one_of(
            signed,
            joined(signed, gap, unit),
            joined(seldom(JUNK), signed, gap, unit, seldom(after), seldom(JUNK)),
            joined(JUNK, signed, seldom(unit), seldom(JUNK)),
            joined(NUMERALS, seldom(unit), one_of("-|~|到| to |/|、| "), NUMERALS, gap, unit),
            joined(unit, gap, NUMERALS),
        )
    )


@st.composite
def dates(draw):
    month, day = draw(st.integers(3, 7) | st.integers(0, 13)), draw(st.integers(1, 12) | st.integers(0, 32))
    name = "x January February March April May June July August September October November December x"
    chinese = [(tens + unit).strip() for tens in ("", "十", "二十", "三十") for unit in " 一二三四五六七八九"]
    form = draw(
        one_of(
            "{m}-{d}|{m:02}-{d:02}|{m}/{d}|{d}/{m}|{m}.{d}|{d}.{m}|{m}.{d:02}|{m} - {d}"
            "|{m},{d}|{m} {d}|{m:02}{d:02}"
            "|2027-{m:02}-{d:02}|2027/{m}/{d}|1999.{m}.{d}|2027{m:02}{d:02}|2027-{m:02}-{d:02} 08:00:00"
            "|{m}/{d}/2027|{d}/{m}/2027|{d}.{m}.2027|{d:02}-{m:02}-2027"
            "|{m}/{d}/27|27-{m:02}-{d:02}|{d:02}-{m:02}-07"
            "|{m}月{d}日|{m}月{d}号|{m}月{d}|{m} 月 {d} 日"
            "|2027年{m}月{d}日|二〇二七年{M}月{D}日|{M}月{D}号|{M}月{D}"
            "|{m}.{d}号|{m}/{d}日|{m}月份{d}号|{m}月{d}日 星期一"
            "|{m}月上旬|{M}月下旬|{m}月初|{d}号|{m}月{d}号前"
            "|{name} {d}|{name} {d}th|{d} {name}|{d}th of {name}"
            "|{d}-{short}|{short}-{d}|{d}-{short}-27|{d} {short} 07"
            "|{short}. {d}, 2027|Monday, {name} {d}, 2027"
            "|{name} tenth|the twenty-first of {name}|{name} first"
            "|early {name}|{name} {d}-20|{m}月{d}-20号|465{d:02}|五一|{d}{short}"
        )
    )
    words = {"M": chinese[month], "D": chinese[day], "name": name.split()[month]}
    return form.format(m=month, d=day, short=words["name"][:3], **words)


def texts_for(subject):
    if subject is DATE:
        return in_any_form(joined(seldom(JUNK), dates(), seldom(JUNK)))
    return quantities(subject)


@pytest.mark.parametrize("subject", [AREA, HEIGHT, HEAT, STAND, DATE], ids=lambda it: it.question)
@settings(max_examples=200)
@given(data=st.data())
def test_no_text_has_two_values(adviser, subject, data):
    text = data.draw(texts_for(subject))
    values = values_of(adviser, subject, text)
    assert len(set(values.values())) <= 1, (text, values)
    if "by_set" in values:  # and the link that the page then writes brings it back
        spelt = spell_answer(by_set(adviser, subject, text))
        assert by_link(adviser, subject, spelt) == by_set(adviser, subject, text)


BETWEEN_DIGITS = one_of("点|點|·|・|。|。。|..|. | .| |  |:|;|_|!|,,|*|x|×|+|±|/|(|\n")


@pytest.mark.parametrize("subject", [AREA, HEIGHT], ids=lambda it: it.question)
@settings(max_examples=150)
@given(data=st.data())
def test_the_chat_takes_no_piece_of_a_figure(adviser, subject, data):
    """Where `--set` refuses, the chat could take a piece without any door having a second value."""
    whole, piece = st.integers(1, 99).map(str) | one_of("三|十二"), one_of("5|2|25|00|8")
    unit = one_of("垧|亩|公顷| ha| mu" if subject is AREA else "|米|公里| m| km")
    text = data.draw(joined(whole, BETWEEN_DIGITS, piece, unit))
    values = values_of(adviser, subject, text, (by_set, by_chat, by_chat_in_chinese, by_chat_in_english))
    assert set(values.values()) <= {values.get("by_set")}, (text, values)


@pytest.mark.parametrize(
    ("subject", "texts", "value"),
    [
        (AREA, "3点5垧|3點5垧|3·5垧|３点５公顷|52点5亩|3点5万平米", 3.5),
        (AREA, "三亩六分五|3.65亩", 0.243333),
        (AREA, "30亩。|2ha.|共30亩|一共2垧。", 2),
        (AREA, "one and a half hectares", 1.5),
        (DATE, "5月10日前|5月10日左右|by May 10|before May 10|27年5月10日|5月10日。", "05-10"),
        (HEIGHT, "1点2公里|1·2 km", 1200),
        (AREA, "2,5 ha|2.5ha|２．５ HA|2,5公顷|两垧半|两垧五|二点五垧|37,5 mu|about 2.5 ha|2.5公顷左右", 2.5),
        (AREA, "two and a half hectares|Two point five ha|25 000 m2|2万5平方米|两垧零七点五亩|2.5e0 ha", 2.5),
        (AREA, "三垧半|52.5畝|3,50 ha", 3.5),
        (AREA, ".5 ha|0,5 ha|半垧|half a hectare", 0.5),
        (AREA, "1,500亩|1 500 mu|一千五百亩|1千5亩|0.15万亩|1.5 thousand mu|1.500,0 mu", 100),
        (HEIGHT, "1200|1,200 m|1 200 m|1,2 km|1.2千米|一千二|twelve hundred metres|1.2e3 m", 1200),
        (HEAT, "2. thousand|2 thousand", 2000),
        (HEAT, "2600|两千六|2,600℃|２，６００度|2 600|二六零零|two thousand six hundred", 2600),
        (STAND, "6万株/公顷|六万株/公顷|4000株/亩|4,000 plants per mu|60 000 plants/ha|6 plants/m2", 60000),
        (DATE, "5月10号|五月十日|May 10th|10 MAY|the tenth of May|10-May-27|2027-05-10|2027/5/10", "05-10"),
        (DATE, "May first|the first of May|1st May|五月一号|五一", "05-01"),
        (DATE, "05-10|5.10|5/10|５月１０日|2027年5月10日|20270510|10/5/2027|2027-05-10 08:00:00", "05-10"),
    ],
)
def test_what_people_plainly_write_is_read_at_every_door(adviser, subject, texts, value):
    for text in texts.split("|"):
        assert values_of(adviser, subject, text, ANSWERING) == {door.__name__: value for door in ANSWERING}, (
            text
        )
        assert set(values_of(adviser, subject, text).values()) == {value}, text


@pytest.mark.parametrize(
    ("subject", "texts"),
    [
        (AREA, "两三垧|2-3 ha|2，5垧|2, 5 ha|2½ ha|10² ha|-3 ha|三垧多|2'5 ha"),
        (AREA, "3。5垧|3 5垧|3..5垧|3:5垧|3点五垧|三点5垧|1 2 3垧|3垧25"),
        (AREA, "15亩×2|2×15亩|15亩*2|30亩/2|30亩+|30亩的一半|30亩的三分之一|30亩的80%|half of 30 mu"),
        (HEIGHT, "0.6|0,6|0.9k|-600 m"),
        (HEIGHT, "6 00|356。8米|1。2公里|>600米|＞600|>= 600 m|600+|600米+|600±50|300×2"),
        (HEIGHT, "2000'|2000’|2000′|600%|600 percent|600x|3倍|600加"),
        (DATE, "5月10日后|after May 10"),
        (HEAT, "<2700|≤2700|≥2700℃|2700-"),
        (DATE, "5/6/2027|2月30日|early May"),
    ],
)
def test_no_door_guesses(adviser, subject, texts):
    doors = [*ANSWERING, *([by_catalogue_form] if subject is not AREA else [])]
    assert {text: values_of(adviser, subject, text, doors) for text in texts.split("|")} == {
        text: {} for text in texts.split("|")
    }


@pytest.mark.parametrize("text", ["1公里5", "1公里50米"])
def test_the_chat_takes_no_end_of_a_figure_for_the_whole(adviser, text):
    assert by_set(adviser, HEIGHT, text) > 1000
    assert by_chat(adviser, HEIGHT, text) is None


def test_a_form_takes_a_small_height_that_names_its_unit(adviser):
    assert [by_catalogue_form(adviser, HEIGHT, text) for text in ("0.6 m", "0,6 km", "600.5")] == [
        0.6,
        600,
        600.5,
    ]


@pytest.mark.parametrize(
    ("message", "answers"),
    [
        ("海拔600，3垧地", {"elevation_m": 600, "area_ha": 3}),
        ("海拔是600,3垧地", {"elevation_m": 600, "area_ha": 3}),
        ("elevation 600 300 mu", {"elevation_m": 600, "area_ha": 20}),
        ("5月10,3垧", {"sowing_date": "05-10", "area_ha": 3}),
        ("海拔600,3口人", {"elevation_m": 600}),
        ("area - 3 ha", {"area_ha": 3}),
        ("I may first sow", {}),
        ("600,3垧地", {}),
        ("我有3点5垧地", {"area_ha": 3.5}),
        ("海拔600。3垧地", {"elevation_m": 600, "area_ha": 3}),
        ("海拔600 2700积温", {"elevation_m": 600, "site_heat": 2700}),
        ("亩产1500 30亩", {"area_ha": 2}),
    ],
)
def test_in_a_sentence_a_comma_or_a_space_may_part_two_figures(adviser, message, answers):
    assert last_turn(adviser, {"say": [message]}).state.answers == answers


@pytest.mark.parametrize(
    ("message", "answers"),
    [
        ("≥10℃积温2700", {"site_heat": 2700}),
        ("海拔->600", {"elevation_m": 600}),
        ("榆树+30亩+5月10号种", {"county": "220182", "area_ha": 2, "sowing_date": "05-10"}),
        ("海拔600-积温2700", {"elevation_m": 600, "site_heat": 2700}),
    ],
)
def test_a_sign_that_changes_no_figure_is_passed_over(adviser, message, answers):
    assert last_turn(adviser, {"say": [message]}).state.answers == answers


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("面积3。5垧", "area_ha"),
        ("海拔6 00", "elevation_m"),
        ("积温<2700", "site_heat"),
        ("海拔600+", "elevation_m"),
        ("面积30亩的一半", "area_ha"),
    ],
)
def test_the_chat_asks_about_a_figure_that_it_does_not_take(adviser, message, question):
    assert last_turn(adviser, {"say": [message]}).state.doubt.question == question


@pytest.mark.parametrize(
    ("message", "varieties"),
    [
        ("958号为啥不行", ("郑单958",)),
        ("335号为啥不行", ("先玉335",)),
        ("335号能种不", ("先玉335",)),
        ("九五八号能种不", ("郑单958",)),
        ("958号和335号哪个好", ("郑单958", "先玉335")),
        ("98765号为啥不行", ()),
        ("2号为啥不行", ()),
        ("人民路335号", ()),
    ],
)
def test_a_number_with_its_suffix_is_that_variety_and_never_another(adviser, message, varieties):
    request = last_turn(adviser, {"say": ["榆树", message]}).request
    assert (request.varieties if request else ()) == varieties


@pytest.mark.parametrize(("other", "day"), [("28.04.2027", None), ("31.4.28", "05-10")])
def test_only_a_date_with_a_short_year_shows_where_a_short_year_stands(adviser, other, day):
    sheet = f"county,sowing_date\n220182,27.5.10\n220182,{other}\n"
    table = parse_spreadsheet(sheet.encode(), "made-up.csv")
    row, _ = read_fields(adviser.pack, table, column_uses(adviser.pack, table, Choices()), {})
    assert (row.answers.get("sowing_date"), bool(row.faults)) == (day, day is None)


def test_a_unit_that_is_added_to_the_table_is_read_at_every_door(maize_files, tmp_path, monkeypatch):
    table = units.files("grainsage.data").joinpath("units.toml").read_text("utf-8")
    added = table.replace("[kinds.area]\n", '[kinds.area]\n"1600" = "rai, 莱"\n')
    (tmp_path / "units.toml").write_text(added, encoding="utf-8")
    caches = (units._table, units.parse_unit, units.split_multiple)
    monkeypatch.setattr(units, "files", lambda _: tmp_path)
    try:
        for cache in caches:
            cache.cache_clear()
        adviser = with_made_up_parts(maize_files)
        for text in ("25 rai", "二十五莱"):
            assert values_of(adviser, AREA, text) == {door.__name__: 4 for door in DOORS}
    finally:
        for cache in caches:
            cache.cache_clear()


@pytest.fixture(scope="module")
def guide(app_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAINSAGE_HOME", str(app_home))
        return projects.guide(FARMER, "jilin-made-up")


def capacities_of(guide, text):
    """What `--set` and the chat about depots took a capacity for, where they took it."""
    column, chat, values = guide.project.result.tonnage, DepotChat(guide), {}
    with suppress(Refusal):
        values["set"] = read_inquiry(guide, [(column, text)]).figures.get(column)
    values["chat"] = chat.summed(chat.converse([f"仓容{text}"])).inquiry.figures.get(column)
    return {door: round(value, 6) for door, value in values.items() if value is not None}


@settings(max_examples=200)
@given(quantities(Subject("", "", ("", ""), "t|tonnes|吨|万吨|kg|斤|kt|tons|千吨")))
def test_nor_has_a_depot_s_capacity(guide, text):
    assert len(set(capacities_of(guide, text).values())) <= 1, text


def test_a_depot_s_capacity_as_people_plainly_write_it(guide):
    for text in (
        "2,5万吨",
        "25 000 t",
        "25,000吨",
        "两万五千吨",
        "2万5",
        "twenty-five thousand tonnes",
        "2.5e4 t",
    ):
        assert capacities_of(guide, text) == {"set": 25_000, "chat": 25_000}, text
    for text in ("25000,5个仓", "25000，5个仓"):  # and five bins
        assert capacities_of(guide, text) == {"chat": 25_000}, text


def test_the_commands_agree(run, tmp_path):
    wanted = {"county": "220182", "area_ha": 2.5, "sowing_date": "05-10"}
    told = ["--set", "county=榆树", "--set", "area_ha=2,5 ha", "--set", "sowing_date=May 10th"]
    for words in (told, ["--say", "Yushu, 2,5 ha, sowing May 10th"]):
        assert json.loads(run("ask", *words, "--json").output)["answers"] == wanted
    sheet = tmp_path / "made-up.csv"
    sheet.write_text('county,area,sowing_date\n榆树,"2,5 ha",May 10th\n', encoding="utf-8")
    written = run("batch", sheet, "--out", tmp_path / "a.csv", "--json").stdout
    sheet.write_text("county,area_ha,sowing_date\n220182,2.5,05-10\n", encoding="utf-8")
    plainly = run("batch", sheet, "--out", tmp_path / "b.csv", "--json").stdout
    assert json.loads(written)["totals"] == json.loads(plainly)["totals"] != []
