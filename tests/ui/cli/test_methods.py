"""Every method, through the commands and in projects."""

import io
import json
import re
from typing import get_args

import pandas as pd
import pytest
from made_up_depots import choices, create, depots, edit, mine, sheet, store
from made_up_groups import plots, rings
from openpyxl import load_workbook
from signing_in import STAFF
from sklearn.metrics import adjusted_rand_score

from grainsage.knowledge.depots.methods import MethodName, Tuning
from grainsage.miner.cluster import morse
from grainsage.ui.actions import depot_tables, projects
from grainsage.ui.cli.cluster import cluster
from grainsage.ui.render.report import report_html
from grainsage.ui.render.workbook import workbook

pytestmark = pytest.mark.usefixtures("samples")
ESTIMATED = ["cmeans", "cavm", "fcm", "dsom-fcm", "isc-clarans", "ga-isc", "morse", "link-ensemble"]


@pytest.fixture
def clustered(run, tmp_path):
    def clustered(table, *options):
        table.to_csv(tmp_path / "made-up.csv", index=False)
        result = run("cluster", tmp_path / "made-up.csv", "--lang", "en", *options)
        return json.loads(result.stdout) if "--json" in options and not result.exit_code else result.output

    return clustered


def test_the_command_offers_every_method_and_setting():
    options = {option.name: option for option in cluster.params}
    assert set(options["method"].type.choices) == {*get_args(MethodName), "hierarchical"}
    for name, field in Tuning.model_fields.items():
        if choices := getattr(options[name].type, "choices", None):
            assert choices == get_args(get_args(field.annotation)[0])


@pytest.mark.parametrize("method", ["auto", "hierarchical", *ESTIMATED])
def test_each_method_classes_a_mixed_file(clustered, method, tmp_path):
    table, kinds = plots(60)
    report = tmp_path / "report.html"
    found = clustered(
        table.assign(label=kinds), "--ignore", "label", "--method", method, "--json", "--report", report
    )
    assert adjusted_rand_score(kinds, found["labels"]) > 0.95 and found["stability"] > 0.9 and found["clear"]
    assert {rule["class"] for rule in found["rules"]} == {1, 2, 3}
    assert found["method"] == {"auto": "consensus", "hierarchical": "ward"}.get(method, method)
    assert (found["confidence"] is not None) == (method in ("cavm", "fcm", "dsom-fcm"))
    chart = {"auto": "evidence", "fcm": "disks", "morse": "peaks", "ga-isc": "eigenvalues"}.get(
        method, "stability"
    )
    assert f'<figure class="{chart}">' in report.read_text(encoding="utf-8")


@pytest.mark.parametrize("method", ["auto", *ESTIMATED])
def test_awkward_files_give_a_result_or_a_plain_message(clustered, method, tmp_path):
    report = "--report", tmp_path / "report.html"
    tiny = pd.DataFrame({"a": [1, 2, 2, None, 9], "b": 7, "c": ["x", "y", "y", "x", None]})
    assert len(clustered(tiny, "--method", method, "--json", *report)["labels"]) == 5
    assert clustered(tiny[:1], "--method", method, "--indicator", "a", "--json", *report)["labels"] == [1]
    assert "there are only 4" in clustered(tiny, "--method", method, "--k", 5)


@pytest.mark.parametrize("method", ESTIMATED)
def test_each_method_leads_to_tiers_rules_and_a_map(method, run):
    store(rows := depots(90))
    project = create(method=method, k=3)
    medians = [tier.figures["capacity"].median for tier in project.result.tiers]
    assert medians == sorted(medians, reverse=True) and project.result.agreement > 0.8
    assert 'id="map_' in report_html(project, "zh")
    store(rows[1:])
    assert mine().project.result.changes.refit == "method"
    assert json.loads(run("ask", "--pack", "made", "--set", "depot=D000005", "--json").stdout)["class"]


def test_auto_says_what_it_chose_and_how_stable_that_is(clustered):
    told = clustered(rings()[0])
    assert "Chosen automatically: " in told and "Stable: resamples" in told and "stand clearly apart" in told
    assert "keeps to your weights" in clustered(plots(30)[0], "--add", "n=3")
    assert "tiers of depots" in clustered(depots(30))


def test_an_automatic_project_is_updated_in_place_and_keeps_its_shapes():
    table, ring = rings(450)
    table.insert(0, "id", [f"P{at:03}" for at in range(450)])
    for rows in (table.drop(range(0, 450, 40)), table):
        depot_tables.import_table(STAFF, sheet(rows), "made", "rows", {}, replace=True, dry_run=False)
        project = create() if len(rows) < 450 else mine().project
    assert project.result.changes.refit is None and project.result.account.choice
    assert adjusted_rand_score(ring, project.members.sort_values("id")["tier"]) == 1


def test_confidence_reaches_the_file_the_chat_the_map_and_the_workbook(clustered, run, tmp_path):
    out = tmp_path / "out.csv"
    clustered(
        plots(60, noise=3)[0].assign(sown=list("abcd") * 15), "--method", "cavm", "--k", 4, "--out", out
    )
    written = pd.read_csv(out)
    assert list(written)[-3:] == ["cluster", "outlier", "confidence"]
    assert {1} < set(written["confidence"]) <= {0.5, 1}
    assert "confidence" in clustered(written, "--method", "kmeans", "--json")["unused"]
    store(depots(60))
    project = create(method="fcm", k=3)
    assert (
        "Confidence: it belongs"
        in run("ask", "--pack", "made", "--set", "depot=D000005", "--lang", "en").stdout
    )
    assert "Confidence: it belongs" in report_html(project, "en")
    assert "Confidence (%)" in next(load_workbook(io.BytesIO(workbook(project, "en")))["Members"].values)
    assert "says nothing" in clustered(depots(30), "--method", "cavm")


def test_a_mistyped_value_is_flagged_and_blurs_no_class(clustered):
    table, kinds = plots()
    found = clustered(table[["n", "k"]].assign(n=table["n"].mask(table.index == 0, 4000)), "--json")
    assert adjusted_rand_score(kinds, found["labels"]) > 0.95 and found["clear"] and found["outliers"][0]


def test_too_many_classes_are_not_blamed_on_the_data_and_namesakes_name_their_figure(clustered):
    told = clustered(plots()[0][["n", "k"]], "--k", 7)
    assert "These classes are not clearly apart" in told and "no clear classes:" not in told
    assert re.search(r"Class \d \(.*, [nk] about ", told)


def test_own_labels_are_joined(clustered):
    labels = pd.DataFrame({"first": [1, 1, 2, 2, 3], "second": list("ststt")})
    found = clustered(labels, "--method", "link-ensemble", "--members", "columns", "--k", 2, "--json")
    assert adjusted_rand_score([0, 0, 0, 0, 1], found["labels"]) == 1


def test_a_sample_is_told(clustered, monkeypatch):
    monkeypatch.setattr(morse, "MAX_ROWS", 300)
    assert "on a sample of 300 rows" in clustered(rings()[0], "--method", "morse", "--k", 2)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--spread 0.8", "is a setting of dsom-fcm, not of auto"),
        ("--method fcm --fuzziness 1", "cannot be 1.0 (fuzzy c-means and DSOM-FCM; above 1"),
        ("--method morse --persistence nan", "cannot be nan"),
        ("--method morse --distance gower", "Euclidean distance only"),
        ("--method fcm --least-size 5", "not with fcm"),
        ("--method link-ensemble --members columns", "“n” has a different value in most rows"),
        ("--report report.csv", "ends in .html"),
    ],
)
def test_settings_that_do_not_fit_are_refused(clustered, options, told):
    assert told in clustered(plots(30)[0], *options.split())


def test_a_methods_settings_are_kept_until_the_method_changes():
    store(depots(90))
    coarse = create(method="dsom-fcm", tuning={"spread": 0.3, "fuzziness": 1.5})
    fine = edit(tuning={"spread": 0.9})
    assert len(coarse.result.tiers) < len(fine.result.tiers)
    assert edit(method="fcm", k=3).settings.tuning == Tuning(fuzziness=1.5)


def test_the_methods_side_by_side_change_nothing():
    store(depots(90))
    before = projects.create(STAFF, "made", "made", choices(k=3, together=[["D000001", "D000002"]])).project
    contest = projects.compare_methods(STAFF, "made", 3)
    assert len(contest.trials) == 11 and contest.places.shape == (90, 2)
    assert all(trial.agreement > 0.8 and trial.stability > 0.7 for trial in contest.trials[:4])
    assert (contest.trials[1].tiers == before.members["tier"]).mean() > 0.95
    assert projects.project(STAFF, "made").result.mined == before.result.mined
