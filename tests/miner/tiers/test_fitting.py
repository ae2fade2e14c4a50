import numpy as np
import pandas as pd
import pytest
from made_up_depots import choices, depots, sheet, tiers
from scipy.stats import chi2_contingency, f_oneway
from scipy.stats.contingency import association
from signing_in import STAFF

from grainsage.knowledge.depots.tables.built_in import sample
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.spreadsheets import read_spreadsheet
from grainsage.miner.projects.made_up import made_up_depots
from grainsage.ui.actions import projects
from grainsage.ui.actions.depot_tables import cluster_table
from grainsage.ui.actions.mining_projects import quietly


def fitted(rows, subject=None, **chosen):
    table = rows if hasattr(rows, "notes") else sheet(rows)
    return cluster_table(STAFF, table, subject, {}, choices(**chosen), quietly).project


def assert_usable_tiers(project):
    result, members = project.result, project.members
    medians = [tier.figures[result.tonnage].median for tier in result.tiers]
    assert 3 <= len(medians) <= 7 and medians == sorted(medians, reverse=True)
    assert max(tier.size for tier in result.tiers) < 0.7 * len(members)
    assert members.loc[members[result.tonnage].idxmax(), "tier"] == 1
    assert min(tier.figures[result.tonnage].least for tier in result.tiers) > 0
    assert sum(tier.tonnage_share for tier in result.tiers) == pytest.approx(1)
    assert result.agreement >= 0.9
    assert {rule.tier for rule in result.rules} == {tier.number for tier in result.tiers}
    assert max(len(rule.conditions) for rule in result.rules) <= 3


@pytest.mark.parametrize("name", ["canada", "jilin-made-up"])
def test_the_shipped_projects(samples, name):
    project = projects.project(STAFF, name)
    assert_usable_tiers(project)
    assert project.settings.public and bool(project.notice) == (name != "canada")


def test_the_made_up_table_comes_from_its_seed():
    made = sheet(made_up_depots())
    depot_table = sample("jilin-made-up", [])
    assert [float(cell) for cell in made.columns[7].cells] == depot_table.numbers("size").tolist()
    assert all("MADE-UP" in id_ for id_ in depot_table.texts("id")) and all(
        "虚构" in n for n in depot_table.texts("name")
    )


@pytest.mark.parametrize(
    "file", ["conab_registry_2026-03.csv", "conab_accredited_2026-03-07.csv", "cgcElevators2025.geojson"]
)
def test_real_registers_give_usable_tiers_with_no_options(registers_folder, file):
    project = fitted(read_spreadsheet(registers_folder / file))
    assert_usable_tiers(project)
    assert all("capac" in id_ for id_ in project.result.indicators)


def test_planted_tiers_are_found_named_and_called_clear():
    rows = depots(300)
    project = fitted(rows)
    planted = 3 - np.digitize(rows["capacity (t)"], [6700, 33500])
    assert np.mean(project.members["tier"] == planted) > 0.98
    assert [tier.name.en for tier in project.result.tiers] == ["Large", "Medium", "Small"]
    assert project.result.clarity.clear and min(tier.stability for tier in project.result.tiers) > 0.9
    assert project.settings.describe == ["type"]


def test_two_classes_of_one_size_are_not_named_as_if_they_differed_in_it():
    names = sorted(tier.name.en for tier in fitted(depots(300), k=4).result.tiers)
    assert [name.partition(",")[0] for name in names] == ["Large", "Large", "Medium", "Small"]
    assert "Large, low drying" in names


def test_a_continuum_is_not_called_clear():
    sizes = np.random.default_rng(0).lognormal(9, 1, 400).round()
    assert not fitted(pd.DataFrame({"capacity_t": sizes})).result.clarity.clear


@pytest.mark.parametrize("columns", [slice(None), slice(5, None)], ids=["with ids", "without"])
@pytest.mark.parametrize("method", ["kmeans", "ward", "average", "cavm", "morse"])
def test_row_order_does_not_matter(columns, method):
    rows = depots(150, spread=0.9).iloc[:, columns]
    shuffled = rows.sample(frac=1, random_state=1)
    first, second = (
        cluster_table(STAFF, sheet(each), None, {}, choices(method=method), quietly)
        for each in (rows, shuffled)
    )
    for column in ("tier", "outlier"):
        assert np.take(first.column(column), shuffled.index).tolist() == second.column(column)


def test_a_giant_is_flagged_but_tops_the_tiers_without_a_class_of_its_own():
    rows = depots(120)
    rows.loc[0, "capacity (t)"] = 5e8
    rows.loc[0, ["purchase (t)", "drying (t)", "rotation (t)", "rail lines"]] = 0
    project = fitted(rows)
    giant = project.members.iloc[0]
    assert giant["outlier"] and giant["tier"] < len(project.result.tiers)
    assert min(tier.size for tier in project.result.tiers) > 5
    assert not fitted(rows, outliers="off").members["outlier"].any()


def test_a_few_giants_above_a_uniform_rest_are_the_top_tier():
    sizes = [*np.linspace(900, 1100, 197).round(), 5e5, 6e5, 7e5]
    assert fitted(pd.DataFrame({"capacity_t": sizes})).result.tiers[0].size == 3


def test_a_negative_volume_is_a_blank():
    rows = depots(60)
    rows.loc[0, "purchase (t)"] = -9999
    assert np.isnan(fitted(rows).members["purchase"][0])


def test_a_filter_as_a_chinese_keyboard_types_it():
    rows = depots(90).replace({"North": "（北）"})
    found = fitted(rows, filter="capacity ＞ 0.25万 and （region == “（北）”）").members["id"]
    assert found.tolist() == rows["id"][(rows["capacity (t)"] > 2500) & (rows["region"] == "（北）")].tolist()


def test_a_zero_capacity_is_estimated_from_the_other_figures_but_zero_drying_is_real():
    rows = depots(120)
    largest = rows["purchase (t)"].idxmax()
    rows.loc[largest, "capacity (t)"] = 0
    members = fitted(rows).members
    assert np.isnan(members.loc[largest, "capacity"]) and members.loc[largest, "tier"] == 1
    assert (members["drying"] == 0).sum() == (rows["drying (t)"] == 0).sum() > 0


def test_the_unit_of_a_figure_does_not_change_the_tiers():
    rows = depots(150, spread=0.9)
    other = rows.rename(columns={"capacity (t)": "capacity (万吨)"})
    other["capacity (万吨)"] /= 10_000
    assert tiers(fitted(rows)) == tiers(fitted(other))


def test_a_ratio_a_weight_and_a_filter():
    rows = depots(200)
    rows["purchase (t)"] = rows["capacity (t)"] * np.resize([0.2, 3], 200)
    project = fitted(
        rows, indicators=["purchase/Capacity (t)=5", "staff"], k=2, filter='region != "North" and staff > 9'
    )
    chosen = rows.query("region != 'North' and staff > 9")
    assert project.members["id"].tolist() == chosen["id"].tolist()
    assert (project.members["tier"] == 1).tolist() == (chosen.index % 2 == 1).tolist()
    assert project.result.scaling.weights["purchase_per_capacity"] == 5
    assert project.name_of(1).en == "High purchase ÷ capacity"


def test_influence_agrees_with_scipy():
    rows = depots(200, spread=0.9)
    project = fitted(rows, scaling="z", outliers="flag")
    members, found = project.members, {each.column: each for each in project.result.influences}
    assert found["staff"].statistic == pytest.approx(
        f_oneway(*(g for _, g in members.groupby("tier")["staff"])).statistic
    )
    table = pd.crosstab(members["tier"], members["type"])
    assert found["type"].statistic == pytest.approx(chi2_contingency(table, correction=False).statistic)
    assert found["type"].effect == pytest.approx(association(table) ** 2) and not found["type"].decides
    top = members[members["tier"] == 1]["capacity"]
    spread = project.result.tiers[0].figures["capacity"]
    assert [spread.low, spread.median, spread.mean] == pytest.approx(
        [top.quantile(0.25), top.median(), top.mean()]
    )


def test_gower_is_the_sum_of_range_scaled_differences_and_mismatches():
    project = fitted("a,b,c\n0,10,x\n1,30,y\n4,50,x\n", distance="gower", k=2)
    points = project.result.scaling.encode(project.members)
    assert project.method == "complete"
    assert np.abs(points[0] - points[1]).sum() == pytest.approx(1 / 4 + 1 / 2 + 1)


def test_categories_decide_on_other_tables():
    rows = pd.DataFrame({"noise": np.random.default_rng(0).normal(size=60), "colour": ["red", "blue"] * 30})
    rows["shape"] = rows["colour"].map({"red": "round", "blue": "flat"})
    project = fitted(rows, k=2)
    assert pd.crosstab(project.members["tier"], project.members["colour"]).max(axis=1).tolist() == [30, 30]
    assert project.result.agreement == 1


def test_held_out_agreement_is_not_the_training_figure():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 12)), columns=list("abcdefghijkl"))
    project = fitted(noise, k=4)
    assert project.result.agreement < np.mean(project.members["rule_tier"] == project.members["tier"]) - 0.1


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_constraints_hold(method):
    rows = depots(90).sort_values("capacity (t)")
    ids = rows["id"].tolist()
    project = fitted(rows, method=method, together=[[ids[0], ids[-1]]], apart=[ids[1:3]], least_size=20)
    found = tiers(project)
    assert found[ids[0]] == found[ids[-1]] and found[ids[1]] != found[ids[2]]
    assert min(tier.size for tier in project.result.tiers) >= 20


A, B, C, D = (f"D00000{number}" for number in range(4))


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ({"together": [[A, B], [B, C]], "apart": [[A, C]]}, "both together and apart"),
        ({"apart": [[A, B, C, D]], "k": 3}, "takes 4 classes"),
        ({"least_size": 11, "k": 3}, "can be 10 at most"),
        ({"k": 31}, "only 30"),
        ({"together": [[A, "nobody"]]}, "nobody"),
        ({"together": [[A, A]]}, "two different"),
        ({"together": [[A, B]], "filter": f'id != "{B}"'}, "leaves out"),
        ({"apart": [[A, B]], "method": "single"}, "kmeans and ward"),
        ({"distance": "gower", "method": "ward"}, "Euclidean distance only"),
        ({"filter": "staff < 0"}, "No row passes"),
        ({"filter": "staf > 3"}, "did you mean 'staff'"),
        ({"indicators": ["capacity/type"]}, "no figures"),
        ({"indicators": ["capacity=-1"]}, "a weight"),
        ({"indicators": ["capacity/nothing"]}, "no column “nothing”"),
        ({"indicators": ["name"]}, "cannot be an indicator"),
        ({"k": 0}, "classes cannot be 0"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(chosen, reason):
    with pytest.raises(Refusal, match=reason):
        fitted(depots(30), **chosen)


@pytest.mark.parametrize(
    ("sizes", "k", "found"),
    [("1 20 300", None, 3), ("5 9", 1, 1), ("5 9 9", None, 2), ("1 1 1 8 8 NA", 2, 2)],
)
def test_tiny_tables(sizes, k, found):
    assert len(fitted("\n".join(["capacity_t", *sizes.split()]), k=k).result.tiers) == found
