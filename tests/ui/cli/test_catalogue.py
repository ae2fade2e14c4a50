"""Importing varieties and sites by command and into a draft. All names and figures are made up."""

import json

import pytest
from made_up import bean_files

from grainsage.knowledge.catalogue.reading import Choices
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.documents import read_entries
from grainsage.knowledge.spreadsheets import parse_spreadsheet
from grainsage.knowledge.store.notes import note_text
from grainsage.ui.actions import catalogue, drafts, rules
from grainsage.ui.actions.rights import NotAllowed, User

ENGINEER, STAFF = User("wang", "engineer"), User("li", "staff")
RULES = """\
rules:
  short: {require: variety.height <= 2, because: Too tall.}
  gone: {exclude: known(variety.withdrawn), because: Withdrawn.}
  pet: {prefer: variety.name == "alpha", because: A favourite.}
cases:
  tall: {never: [gamma], offers: [alpha, beta], at_most: 2}
"""


@pytest.fixture
def beans(run, tmp_path):
    """Runs a command on the made-up beans, with a file of this text, and gives its JSON or its refusal."""
    rules.publish(ENGINEER, bean_files(RULES), "", None)

    def command(text, *words):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        words = ("import", "varieties", tmp_path / "list.csv", *words) if text else words
        result = run(*words, "--pack", "beans", "--lang", "en", "--json")
        return result.stderr if result.exit_code else json.loads(result.stdout)

    return command


def published():
    return drafts.workspace(ENGINEER, "beans").published


def case():
    return read_entries(published())["cases"]["tall"].spec


def offered(beans):
    return [each["name"] for each in beans("", "ask", "--set", "windy=no")["shortlist"]]


def test_an_import_is_a_version_and_a_dry_run_or_a_refusal_is_none(beans):
    text = "Name,株高,shop\nbeta,1.5,x\nomega,1,x\nzeta,,x\n"
    dry = beans(text, "--dry-run")
    assert "row 5, column “株高”" in beans(text + "eta,tall,x\n")
    assert "--role does not apply" in beans(text, "--role", "shop=id")
    assert published() == bean_files(RULES)
    assert beans(text) == dry | {"dry_run": False, "version": 2}
    assert dry["changes"] == [{"key": "beta", "column": "height", "old": "2", "new": "1.5"}]
    assert (dry["ignored"], dry["never_recommended"][0]["ids"]) == (["shop"], ["zeta"])
    assert offered(beans) == ["alpha", "beta", "omega"]
    assert (case().at_most, beans(text)["version"]) == (3, None)


def test_undoing_takes_back_that_import_alone(beans):
    beans("name,height,grade,withdrawn\nbeta,1.5,good,\nomega,1,,\nzeta,1,,\nalpha,,,2024\n")
    beans("name,height\nbeta,1.2\nzeta,2\neta,1\n")
    undone = beans("", "table", "undo", "varieties", "--version", "2")
    assert undone["ids"] == {"added": [], "changed": ["beta"], "removed": ["omega"]}
    assert "beta,1.2,poor" in published()["beans.csv"] and offered(beans) == ["beta", "eta", "zeta"]
    assert beans("", "table", "undo", "varieties")["ids"]["removed"] == ["eta"]
    assert "no import to undo" in beans("", "table", "undo", "varieties")


def test_a_case_waits_for_a_removed_variety_and_binds_it_when_it_is_back(beans, run):
    assert beans("name,height\nomega,1\n", "--replace")["removed"] == 4
    assert offered(beans) == ["omega"] and run("rules", "test", "--pack", "beans").exit_code == 0
    assert "gamma must never be offered" in beans("name,height\ngamma,1\n")
    beans("", "table", "undo", "varieties")
    assert published() == bean_files(RULES)
    assert beans("name,height\ngamma,1\n", "--update-cases")["cases_updated"] == ["tall"]
    assert (case().never, case().offers) == ([], ["alpha", "beta"])


def test_staff_propose_and_an_engineer_publishes(beans):
    work = drafts.workspace(STAFF, "beans")
    table = parse_spreadsheet(b"name,height\nomega,1\n", "list.csv")
    preview = catalogue.preview_import(STAFF, work, "varieties", table, Choices(replace=True))
    work = catalogue.propose(STAFF, work, preview)
    with pytest.raises(Refusal, match="changed since this preview"):
        catalogue.propose(STAFF, work, preview)
    with pytest.raises(NotAllowed):
        drafts.save_tables(STAFF, work, work.files, work.files | {"rules.yaml": ""})
    catalogue.propose_rows(STAFF, work, "varieties", [{"name": "eta", "height": "2"}])
    work = drafts.workspace(ENGINEER, "beans", work.number)
    assert catalogue.preview_undo(STAFF, work, "varieties", preview).update.difference.removed == ["omega"]
    assert offered(beans) == ["alpha", "beta"]
    drafts.publish(ENGINEER, work, "this year's list", work.stamp)
    assert offered(beans) == ["eta", "omega"]


def test_an_export_imports_unchanged(beans, run, tmp_path):
    for name in ("out.csv", "out.xlsx"):
        run("export", "varieties", tmp_path / name, "--pack", "beans")
        assert beans("", "import", "varieties", tmp_path / name, "--replace")["version"] is None
    assert "no table of sites" in beans("", "import", "sites", tmp_path / "out.csv")


def test_the_undo_list_holds_only_what_can_be_undone(beans):
    beans("name,height\nomega,1\n")
    beans("name,withdrawn\nomega,2024\n")
    rules.rollback(ENGINEER, "beans", 1, 3)
    (version,) = catalogue.history(STAFF, "beans", "varieties")
    assert (version.number, note_text(version.note).zh) == (2, "从 list.csv 导入品种")
