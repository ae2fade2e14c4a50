"""Work that takes a while survives what is published meanwhile, and keeps it."""

import pytest
from made_up_mining import MITES, table, unmined
from signing_in import ENGINEER, STAFF

from grainsage.knowledge.editing.proposals import findings_in
from grainsage.knowledge.errors import Refusal
from grainsage.miner import varieties
from grainsage.miner.tiers import fitting
from grainsage.ui.actions import drafts, proposals, publishing, rules, station
from grainsage.ui.actions.station import Mark
from grainsage.ui.actions.store import adviser, find_adviser, knowledge

SOLD, WITHDRAWN = "吉农玉1801", "吉单30"
MORE = {"more.yaml": "rules:\n  made-up: {prefer: variety.height < 2, weight: 1}\n"}


def record():
    station.mark(STAFF, "maize", {SOLD: Mark(True)})
    station.withdraw(STAFF, "maize", WITHDRAWN, "2026")


def kept():
    row = adviser().pack.varieties.row
    return (row(SOLD)["variety.sold_locally"], row(WITHDRAWN)["variety.withdrawn_in_jilin"]) == (True, 2026)


@pytest.fixture
def during(monkeypatch):
    """Makes the action happen once, as a slow function starts. Gives the list of that function's calls."""

    def during(module, name, action):
        slow, calls = getattr(module, name), []

        def interrupted(*arguments):
            calls.append(arguments)
            if len(calls) == 1:
                action()
            return slow(*arguments)

        monkeypatch.setattr(module, name, interrupted)
        return calls

    return during


def publish_beans(more):
    with knowledge() as store:
        store.add("beans", unmined() | more, "zhao", "made up")


def test_mining_keeps_a_price_and_a_withdrawal(run, during):
    calls = during(varieties, "mine", record)
    assert (run("mine").exit_code, len(calls), kept()) == (0, 1, True)


@pytest.mark.parametrize("door", ["command", "page"])
def test_mining_keeps_another_rule(run, during, door):
    publish_beans({})
    during(varieties, "mine", lambda: publish_beans(MORE))
    if door == "page":
        files = proposals.mine_draft(ENGINEER, drafts.workspace(ENGINEER, "beans")).files
    else:
        assert run("mine", "beans").exit_code == 0
        files = drafts.workspace(ENGINEER, "beans").published
    assert MITES in findings_in(files) and files.items() >= MORE.items()


def test_mining_is_not_saved_over_rows_that_changed(run, during):
    publish_beans({})
    during(varieties, "mine", lambda: publish_beans(table(shift=1)))
    assert "mine again" in run("mine", "beans", "--lang", "en").stderr
    assert find_adviser("beans").version == 2


def test_a_project_on_the_varieties_is_fitted_once(samples, run, during):
    calls = during(fitting, "fit_project", record)
    made = run("project", "create", "made-up", "--table", "varieties", "--method", "kmeans", "--k", "3")
    assert (made.exit_code, len(calls), kept()) == (0, 1, True), made.output


def test_an_import_and_its_undoing_keep_them(run, during, tmp_path):
    (file := tmp_path / "rows.csv").write_text(f"name_zh,notes\n{WITHDRAWN},made up\n", encoding="utf-8")
    during(publishing, "late_offers", record)
    assert (run("import", "varieties", file).exit_code, kept()) == (0, True)
    during(publishing, "late_offers", lambda: station.mark(STAFF, "maize", {"郑单958": Mark(True)}))
    assert (run("table", "undo", "varieties").exit_code, kept()) == (0, True)
    row = adviser().pack.varieties.row
    assert row(WITHDRAWN)["variety.notes"] != "made up" and row("郑单958")["variety.sold_locally"]


def test_a_publish_keeps_them(run, during, tmp_path):
    (folder := tmp_path / "more").mkdir()
    (folder / "more.yaml").write_text("rules:\n  made-up: {prefer: true, weight: 1}\n", encoding="utf-8")
    during(publishing, "late_offers", record)
    assert (run("rules", "publish", folder).exit_code, kept()) == (0, True)
    assert "made-up" in adviser().pack.rules


def test_an_open_review_outlasts_records_but_not_a_lifted_withdrawal():
    more = {"more.yaml": "rules:\n  made-up: {prefer: true, weight: 1}\n"}
    shown = drafts.edit(ENGINEER, drafts.workspace(ENGINEER, "maize"), lambda files: files | more)
    record()
    later = drafts.workspace(ENGINEER, "maize")
    assert later.stamp == shown.stamp
    drafts.publish(ENGINEER, shown, "made up", shown.stamp, late_accepted=True)
    assert kept() and "made-up" in adviser().pack.rules
    before = drafts.workspace(ENGINEER, "maize")
    station.reinstate(ENGINEER, "maize", WITHDRAWN, at_once=True)
    with pytest.raises(Refusal, match="meanwhile"):
        rules.publish(ENGINEER, {**before.files, "note.yaml": "# made up\n"}, "made up", before.latest)
