import pandas as pd
import pytest
from made_up_depots import another_program, create, depots, mine, store, tiers
from signing_in import STAFF

from grainsage.inference.chat.depot.answers import reply_to
from grainsage.inference.chat.depot.report import chat_report
from grainsage.inference.chat.depot.state import DepotState, DepotTurn
from grainsage.inference.depots.inquiry import Inquiry, answering, read_inquiry, replay_inquiry
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.names import NoMatch
from grainsage.ui.actions import depot_tables, projects

pytestmark = pytest.mark.usefixtures("samples")


def guide_to(name):
    return projects.guide(STAFF, name)


def ask(name, language="en", /, **typed):
    guide = guide_to(name)
    inquiry = read_inquiry(guide, ((id_.rstrip("_"), str(text)) for id_, text in typed.items()))
    return chat_report(guide, DepotTurn(DepotState((inquiry,))), language).as_dict()


@pytest.mark.parametrize("name", ["canada", "jilin-made-up", "made", "varieties"])
def test_the_engine_fires_the_mined_rules_for_every_member(name):
    if name == "made":
        store(depots(150, spread=0.9))
        create(indicators=["purchase/capacity", "type", "drying/purchase"], k=5)
    elif name == "varieties":
        create(name, name)
    guide = guide_to(name)
    for id_, by_rule in guide.project.members[["id", "rule_tier"]].to_numpy():
        placing = guide.place(guide.figures_of(guide.member(id_)))
        assert placing.reasoning.values["tier"] == (str(by_rule) if by_rule else None)


def test_what_classes_there_are_and_what_marks_one():
    told = ask("canada")
    assert all(each["name"] in told["reply"] for each in told["classes"]) and told["question"] is None
    for typed in ("1", "Class 1", "very large", "第一类", "特大型"):
        assert ask("canada", class_=typed)["class"] == 1
    assert told["rules"][0]["text"] in ask("canada", tier=1)["reply"]
    with pytest.raises(Refusal, match=r"Class 1 \(Very large\)"):
        ask("canada", class_=9)


def test_a_depot_and_why():
    told = ask("canada", depot="baie comeau")
    assert (told["class"], told["facts"], told["disagrees"]) == (1, {"tier": "1"}, False)
    assert "441,780 t" in told["reply"] and "already in the top tier" in told["reply"]
    assert told["depot"]["lat"] == 49.2544
    assert "only a guess" in ask("canada", depot="CA334")["reply"]
    assert "虚构" in ask("jilin-made-up", "zh", depot="made-up-002")["reply"]


def test_a_shared_name_is_asked_back():
    with pytest.raises(NoMatch) as unclear:
        ask("canada", depot="Aberdeen")
    assert (
        list(unclear.value.choices) == ["CA001", "CA002"] and "32,240 t" in unclear.value.choices["CA002"].en
    )


@pytest.mark.parametrize("name", ["canada", "jilin-made-up"])
def test_every_disagreement_is_said(name):
    members = guide_to(name).project.members
    differing = members[(members["rule_tier"] > 0) & (members["rule_tier"] != members["tier"])]
    assert len(differing)
    for id_, tier in differing[["id", "tier"]].to_numpy():
        told = ask(name, depot=id_)
        assert told["disagrees"] and told["class"] == tier and "disagree" in told["reply"]


@pytest.mark.parametrize("name", ["canada", "jilin-made-up"])
def test_the_smallest_change_does_move_the_depot_up_and_a_smaller_one_does_not(name):
    project = guide_to(name).project
    lower = project.members[project.members["tier"] > 1].dropna(subset=project.result.tonnage)[::29]
    for id_, tier in lower[["id", "tier"]].to_numpy():
        told = ask(name, depot=id_)
        for step in told["move_up"]:
            then = ask(name, depot=id_, **step["set"])
            assert then["class"] == step["class"] == then["rule"]["class"] < tier
        short = {
            key: told["depot"][key] + 0.9 * (new - told["depot"][key])
            for key, new in told["move_up"][0]["set"].items()
        }
        then = ask(name, depot=id_, **short)
        assert max(then["class"], then["rule"]["class"]) >= tier
    (column, value), *_ = (step := told["move_up"][0])["set"].items()
    with another_program() as db:
        key = "id" if name == "canada" else "编号"
        db.execute(
            f'UPDATE "data_{name}" SET "{project.result.columns[column].header}" = ? WHERE {key} = ?',
            [value, id_],
        )
    assert tiers(mine(name).project)[id_] == step["class"]


@pytest.mark.parametrize(("name", "typed", "column", "value"), [
    ("canada", "sk", "region", "SK"),
    ("canada", "British Columbia", "region", "BC"),
    ("jilin-made-up", "长春", "region", "长春市"),
    ("jilin-made-up", "延边朝鲜族自治州", "region", "延边州"),
    ("jilin-made-up", "yushu", "locality", "榆树市"),
])  # fmt: skip
def test_the_classes_in_a_region(name, typed, column, value):
    members = guide_to(name).project.members
    wanted = members[members[column] == value]["tier"].value_counts().to_dict()
    assert {each["class"]: each["size"] for each in ask(name, region=typed)["region"]} == wanted != {}


def test_guided_questions_place_a_new_depot_where_its_twin_is():
    guide = guide_to("jilin-made-up")
    for tier in guide.project.result.tiers:
        twin, inquiry = guide.member(tier.typical[0]), Inquiry("new")
        while asked := (reply := reply_to(guide, inquiry)).ask:
            inquiry = answering(guide, inquiry, asked.id, str(twin[asked.id]))
        assert reply.tier == tier.number and 1 <= len(inquiry.figures) <= 3


def test_near_a_boundary_one_figure_is_not_enough():
    line = guide_to("jilin-made-up").project.result.rules[0].conditions[0].low
    assert ask("jilin-made-up", 仓容=line * 1.02)["question"]["id"] != "仓容"
    far = ask("jilin-made-up", 仓容=line * 4)
    assert far["question"] is None and "most likely be in Class 1" in far["reply"]


def test_a_depot_is_offered_by_its_county_and_without_its_zeros():
    members = guide_to("jilin-made-up").project.members
    for typed, wanted in (
        ("榆树", members["id"][members["locality"] == "榆树市"].tolist()),
        ("虚构粮库2", ["MADE-UP-002"]),
    ):
        with pytest.raises(NoMatch) as unknown:
            ask("jilin-made-up", depot=typed)
        assert list(unknown.value.choices) == wanted


def test_a_province_is_not_its_city_and_namesake_towns_are_asked_back():
    with pytest.raises(NoMatch):
        ask("jilin-made-up", region="吉林省")
    rows = depots(60).assign(town="Springfield")
    store(rows), create()
    with pytest.raises(NoMatch) as unclear:
        ask("made", region="springfield")
    east = ask("made", region=min(unclear.value.choices))["region"]
    assert sum(each["size"] for each in east) == (rows["region"] == "East").sum()


def test_a_constraint_is_given_as_the_reason():
    rows = depots(90).sort_values("capacity (t)")
    pair = rows["id"].iloc[[0, -1]].tolist()
    store(rows), create(together=[pair])
    replies = [ask("made", depot=id_)["reply"] for id_ in pair]
    assert any("a constraint of the project" in reply for reply in replies)
    assert not any("Check its figures" in reply for reply in replies)


def test_made_up_depots_stay_marked_in_another_table():
    template = depot_tables.export_table(STAFF, "jilin-made-up", excel=False).decode("utf-8-sig")
    store(template), create()
    assert (
        "Capacity: 17,200 t" in (told := ask("made", depot="MADE-UP-002"))["reply"]
        and "made up" in told["notice"]
    )
    store("编号,仓容(吨)\nA,100\n", replace=False), mine()
    assert "made-up depots from the template (200)" in ask("made")["notice"]


def test_not_knowing_is_not_zero():
    assert ask("canada", topic="new")["question"]["id"] == "capacity_t"
    for blank in ("unknown", "0"):
        assert ask("canada", capacity_t=blank)["question"]["id"] == "car_spots_min"
    told = ask("canada", capacity_t="unknown", car_spots_min="unknown")
    assert told["class"] is None and "Too little is known" in told["reply"]
    assert "most likely" in ask("canada", capacity_t="unknown", car_spots_min=100)["reply"]


def test_figures_take_units_and_a_wild_one_is_doubted():
    assert ask("jilin-made-up", 仓容="3.5万吨")["answers"]["仓容"] == 35_000
    assert "Check the unit" in ask("canada", Capacity=3.5)["reply"]
    for typed in ("-5", "lots", "5 ha"):
        with pytest.raises(Refusal):
            ask("canada", capacity_t=typed)


def test_a_link_to_a_depot_that_is_gone_asks_again():
    guide = guide_to("canada")
    inquiry, notices = replay_inquiry(guide, {"topic": "depot", "depot": "zzzz"}, {})
    assert reply_to(guide, inquiry).ask.id == "depot" and "zzzz" in notices[0].en


def test_odd_headers_and_values_stay_text_in_the_rules():
    odd = ['a"b', "{{ 7*7 }}", "it's \\ {x}", "\x7f😀: #", "no"]
    rows = pd.DataFrame({"class": odd * 8, "2024 {t}": range(5, 45), "tier": [1e-9, 3e-9] * 20, "not": "x"})
    store(rows.assign(id=[f"k{n}" for n in range(40)]))
    create(indicators=["class=9", "2024 {t}", "tier"], k=5)
    guide = guide_to("made")
    for id_, value in guide.project.members[["id", "class_1"]].to_numpy()[:12]:
        told = ask("made", depot=id_)
        assert not told["disagrees"] and told["rule"] and value in told["reply"]
