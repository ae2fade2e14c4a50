"""The commands for tables, projects and one-step clustering."""

import csv
import json

import pytest
from made_up_depots import depots, store

pytestmark = pytest.mark.usefixtures("samples")


@pytest.fixture
def said(run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")

    def said(*words, **options):
        result = run(*words, **options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in words else result.stdout

    return said


@pytest.fixture
def file(tmp_path):
    depots(60).to_csv(tmp_path / "made-up.csv", index=False)
    return tmp_path / "made-up.csv"


def test_two_real_snapshots_go_through_import_update_and_report(said, registers_folder, tmp_path):
    first, second = sorted(registers_folder.glob("conab_accredited_*.csv"))
    said("import", "depots", first, "--name", "conab")
    before = said("project", "create", "conab", "--json")
    assert "7 added, 0 changed, 11 removed" in said(
        "import", "depots", second, "--name", "conab", "--replace"
    )
    assert said("project", "show", "conab", "--json")["waiting"] == 18
    report = said("mine", "conab")
    assert "7 added, 11 removed, 0 edited" in report and "applied to the stored classes" in report
    assert "gained “Capacidade de Recepção”" in report
    after = said("mine", "conab", "--json")
    assert (before["rows"], after["rows"], after["mode"], after["version"]) == (142, 138, "none", 2)
    said("project", "export", "conab", tmp_path / "report.html")
    assert "7 added, 11 removed" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_dry_run_and_a_bad_file_change_nothing(said, run, file):
    assert said("import", "depots", file, "--dry-run", "--json")["added"] == 60
    assert "\ndepots\n" not in said("table", "list")
    said("import", "depots", file)
    file.write_text("id,capacity (t)\nD000001,5\nD000002,lots\nD000003,7\n")
    refused = run("import", "depots", file, "--replace")
    assert refused.exit_code == 1 and "lots" in refused.stderr
    assert said("project", "create", "depots", "--json")["rows"] == 60


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("name,capacity (t)\na,1\n", [], "tells its rows apart"),
        ("id,height\na,1\nb,5\n", ["--replace"], "another table"),
        ("id,staff\na,1\n", ["--name", "varieties"], "is taken"),
        ("id,staff\na,1\n", ["--name", "a b; drop"], "cannot be a name"),
        ("id,staff\na,1\n", ["--role", "staff=boss"], "COLUMN=ROLE"),
    ],
)
def test_a_file_that_does_not_belong_in_the_table_is_refused(said, run, file, text, options, reason):
    said("import", "depots", file)
    file.write_text(text)
    assert reason in run("import", "depots", file, *options).stderr


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_imports_again_unchanged(said, run, tmp_path, suffix):
    store("编号,库名,仓容\n007,=1+1,5万吨\n008,@甲,2.5万吨\n009,-乙,\n")
    for name in ("made", "jilin-made-up"):
        out = tmp_path / f"{name}.{suffix}"
        said("export", "depots", out, "--name", name)
        again = said("import", "depots", out, "--name", name, "--replace", "--json")
        assert (again["added"], again["changed"], again["removed"], again["new_columns"]) == (0, 0, 0, [])
    assert "--force" in run("export", "depots", out, "--name", name).stderr


def test_a_project_is_saved_edited_and_deleted(said, run, file):
    said("import", "depots", file, "--name", "库点")
    options = ["--k", "4", "--method", "ward", "--add", "purchase/capacity=0.5", "--apart", "D000001,D000002"]
    said("project", "create", "分档", "--table", "库点", *options, "--class-name", "1=中心库")
    shown = said("project", "show", "分档", "--json")
    assert (shown["k"], shown["classes"][0]["name"], shown["settings"]["public"]) == (4, "中心库", False)
    assert shown["members"]["D000001"] != shown["members"]["D000002"]
    said("mine", "分档", "--full")
    assert said("project", "show", "分档", "--json")["members"] == shown["members"]
    said("project", "edit", "分档", "--k", "auto", "--apart", "", "--ignore", "staff", "--public")
    (settings,) = (each for each in said("project", "list", "--json") if each["name"] == "分档")
    assert (settings["k"], settings["apart"], settings["method"], settings["public"]) == (
        None,
        [],
        "ward",
        True,
    )
    assert "staff" not in [each["column"] for each in settings["indicators"]]
    assert "Stable" in said("project", "show", "分档") and "not significance tests" in said(
        "project", "show", "分档"
    )
    assert "分档" in run("table", "delete", "库点").stderr
    said("project", "delete", "分档"), said("table", "delete", "库点")
    assert "Choose from: maize, canada" in run("ask", "--pack", "分档").stderr


def test_a_project_of_varieties_follows_the_published_catalogue(said, tmp_path):
    options = ("--table", "varieties", "--filter", 'use == "grain"', "--k", "3")
    rows = said("project", "create", "v", *options, "--json")["rows"]
    said("rules", "export", tmp_path / "rules")
    table = tmp_path / "rules/tables/varieties.csv"
    text = table.read_text(encoding="utf-8-sig")
    table.write_text(text + text.splitlines()[1].replace("912HA", "示例1号") + "\n", encoding="utf-8")
    said("rules", "publish", tmp_path / "rules")
    mined = said("mine", "v", "--json")
    assert (mined["rows"], mined["changes"]["added"][0]["id"], mined["changed"]) == (rows + 1, "示例1号", 0)
    assert "示例1号 is in Class" in said("ask", "--pack", "v", "--set", "variety=示例1号")


def test_a_project_s_pack_is_not_an_engineer_s(said, run, tmp_path):
    for words in (["export", tmp_path / "out"], ["rollback", "1"]):
        assert "clustering project" in run("rules", *words, "--pack", "canada").stderr
    assert "version 1" in said("rules", "log", "--pack", "canada")
    assert "is taken" in run("project", "create", "maize", "--table", "canada").stderr


def test_the_terminal_chat(said):
    talk = said("ask", "--pack", "canada", input="3\nAberdeen\nb\n6\n?\nback\n200000\n5\nManitoba\n\n")
    assert "Aberdeen (CA002) is in Class" in talk and "Manitoba: 95 depots" in talk
    assert "most likely be in Class 1" in talk


def test_cluster_writes_every_row_in_its_order(said, file, tmp_path):
    lines = file.read_text().splitlines()
    file.write_text("\n".join([*lines, lines[1]]))
    told = said("cluster", file, "--out", tmp_path / "out.csv")
    assert "Columns not used: id, name, region, lat, lon, type." in told and "row 62" in told
    rows = list(csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig")))
    assert [row["id"] for row in rows] == [line[:7] for line in (*lines[1:], lines[1])]
    assert {row["cluster"] for row in rows} == {"1", "2", "3"} and {row["outlier"] for row in rows} <= {
        "0",
        "1",
    }
    assert [int(row["cluster"]) for row in rows] == said("cluster", file, "--json")["labels"]


@pytest.mark.parametrize(("option", "name"), [("--out", "out.csv"), ("--report", "out.html")])
def test_cluster_replaces_its_earlier_result_and_no_other_file(run, file, tmp_path, option, name):
    (out := tmp_path / name).write_text("made,up\n1,2\n")
    words = "cluster", file, "--k", 2, option, out
    assert ("--force" in run(*words).stderr, out.read_text()) == (True, "made,up\n1,2\n")
    assert [run(*words, *force).exit_code for force in (["--force"], [])] == [0, 0]


def test_cluster_on_another_table_uses_and_names_all_but_what_is_ignored(said, run, file):
    file.write_text(
        "name,x,colour,label,height (cm)\n"
        + "".join(f"n{n},{n % 2 * 9 + n / 50},{'ab'[n % 2]},{n % 3},{n or 'tall'}\n" for n in range(30))
    )
    assert "tall" in run("cluster", file).stderr
    told = said("cluster", file, "--ignore", "label", "--ignore", "height", "--json")
    assert (told["columns"], told["k"], told["subject"]) == (["x", "colour"], 2, "rows")
    assert "being read" in run("cluster", file, "--out", file).stderr
