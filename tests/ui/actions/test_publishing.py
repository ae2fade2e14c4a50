"""What `change_pack` does for every change, whatever its caller leaves out. On the made-up beans."""

import pytest
from app_in_process import opened
from made_up import BEANS, bean_files
from signing_in import ENGINEER, STAFF

from grainsage.knowledge.catalogue.exporting import as_spreadsheet
from grainsage.knowledge.catalogue.reading import Choices
from grainsage.knowledge.editing.local_records import withdrawals
from grainsage.knowledge.errors import BrokenPack, Refusal
from grainsage.ui.actions import catalogue, drafts, rules, station
from grainsage.ui.actions.publishing import Unpublishable, change_pack, check_loads
from grainsage.ui.actions.rights import FARMER, NotAllowed
from grainsage.ui.actions.store import PublishedMeanwhile, knowledge, with_borrowed_now

TALL = bean_files("rules: {tall: {prefer: variety.height > 2}}")
FAILING = TALL | {"cases.yaml": "cases: {made-up: {never: [alpha]}}"}


@pytest.fixture(autouse=True)
def first(monkeypatch):
    monkeypatch.setattr("grainsage.ui.actions.store.shipped", dict)
    return rules.publish(ENGINEER, bean_files(), "first", None).version


def change(user, onto, files, **relaxed):
    with knowledge() as store:
        return change_pack(store, user, onto, files, "made up", **relaxed)


def latest():
    return rules.changes_in(ENGINEER, "beans")


@pytest.mark.parametrize(
    ("user", "files", "relaxed", "refusal"),
    [
        (STAFF, TALL, {}, NotAllowed),
        (FARMER, TALL, {"role": "staff"}, NotAllowed),
        (ENGINEER, FAILING, {}, Unpublishable),
        (ENGINEER, bean_files("rules: ["), {"check": check_loads}, BrokenPack),
    ],
)
def test_a_refused_change_writes_nothing(first, user, files, relaxed, refusal):
    with pytest.raises(refusal):
        change(user, first, files, years={"alpha": "2024"}, **relaxed)
    assert latest().version == first
    assert withdrawals(change(ENGINEER, first, TALL).files) == {}


def test_a_dry_run_writes_nothing(first):
    assert [each.item.id for each in change(ENGINEER, first, TALL, dry_run=True).changes] == ["tall"]
    assert latest().version == first


@pytest.mark.parametrize("relaxed", [{}, {"role": "staff", "check": None, "consent": None}])
def test_no_caller_can_lose_a_withdrawal_or_overwrite_another_s_change(first, relaxed):
    station.withdraw(STAFF, "beans", "beta", "2024")
    change(ENGINEER, first, TALL, **relaxed)
    assert (withdrawals(latest().files), latest().files["rules.yaml"]) == (
        {"beta": "2024"},
        TALL["rules.yaml"],
    )
    with pytest.raises(PublishedMeanwhile):
        change(ENGINEER, first, bean_files(), **relaxed)


def test_a_typed_note_is_never_taken_for_an_import_or_a_rollback(first):
    catalogue.import_now(ENGINEER, "beans", "varieties", as_spreadsheet([{"name": "omega"}]), Choices())
    catalogue.undo_now(ENGINEER, "beans", "varieties", None)
    for note, row in (
        ("import varieties: a.csv", "sigma,4,good,,\n"),
        ("back to version 1", "tau,4,good,,\n"),
    ):
        rules.publish(ENGINEER, bean_files(**{"beans.csv": BEANS + row}), note, latest().version)
    with pytest.raises(Refusal, match="no import"):
        catalogue.undo_now(ENGINEER, "beans", "varieties", None)
    assert [each.number for each in catalogue.history(STAFF, "beans", "varieties")] == [5, 4]


def test_a_rollback_that_was_shown_outlasts_a_withdrawal_but_no_other_change(first):
    change(ENGINEER, first, TALL)
    shorter = bean_files("rules: {short: {prefer: variety.height < 2}}")
    with pytest.raises(PublishedMeanwhile):
        rules.rollback(ENGINEER, "beans", 1, confirm=lambda _: change(ENGINEER, latest().version, shorter))
    rules.rollback(ENGINEER, "beans", 1, confirm=lambda _: station.withdraw(STAFF, "beans", "beta", "2024"))
    assert (withdrawals(latest().files), [each.item.id for each in latest().changes]) == (
        {"beta": "2024"},
        ["short"],
    )


LENDER = """\
pack: {name: sites, title: Made-up sites}
tables: {seeds: {of: variety, key: name}, places: {of: site, key: code, name: name}}
columns:
  variety.name: {type: text}
  site.code: {type: text}
  site.name: {type: text}
  site.heat: {type: number}
questions:
  place: {type: place, ask: "Where?"}
"""
BORROWER = """\
pack: {name: peas, title: Made-up peas, uses: {sites: sites}, gauge: {have: warmth, need: variety.need}}
tables: {peas: {of: variety, key: name}}
columns:
  variety.name: {type: text}
  variety.need: {type: number}
questions:
  place: {type: place, ask: "Where?"}
rules:
  warm: {compute: {warmth: site.heat}}
  ripens: {require: warmth >= variety.need}
"""
COLD = {"pack.yaml": LENDER, "seeds.csv": "name\nany\n", "places.csv": "code,name,heat\nn1,North,2000\n"}
WARM = COLD | {"places.csv": COLD["places.csv"].replace("2000", "2700")}


@pytest.fixture
def lender():
    """The first version of a pack with no gauge, whose one site is too cold for a borrower's pea."""
    version = rules.publish(ENGINEER, COLD, "first", None).version
    peas = with_borrowed_now({"pack.yaml": BORROWER, "peas.csv": "name,need\nearly,1900\nslow,2600\n"})
    rules.publish(ENGINEER, peas, "first", None)
    return version


def test_a_change_that_makes_late_offers_in_a_borrower_needs_consent(lender):
    with pytest.raises(Refusal, match="too late"):
        rules.publish(ENGINEER, WARM, "warmer", lender)
    assert len(rules.log(ENGINEER, "peas")) == 1
    shown = []
    rules.publish(ENGINEER, WARM, "warmer", lender, lambda offers: not shown.extend(offers))
    assert [offer.en.startswith("peas: slow") for offer in shown] == [True]
    assert len(rules.log(ENGINEER, "peas")) == 2


def test_a_draft_and_a_rollback_look_for_late_offers_in_a_borrower(lender):
    work = drafts.edit(ENGINEER, drafts.workspace(ENGINEER, "sites"), lambda _: WARM)
    with pytest.raises(Refusal, match="too late"):
        drafts.publish(ENGINEER, work, "warmer", work.stamp)
    warm = drafts.publish(ENGINEER, work, "warmer", work.stamp, late_accepted=True).version
    rules.publish(ENGINEER, COLD, "colder, which needs no consent", warm)
    assert any("peas: slow" in line.en for line in rules.preview_rollback(ENGINEER, "sites", warm.number))


def test_the_review_tab_shows_a_borrower_s_late_offers_and_takes_consent(lender):
    work = drafts.edit(ENGINEER, drafts.workspace(ENGINEER, "sites"), lambda _: WARM)
    page = opened([ENGINEER], "workbench", pack="sites", tab="review", draft=str(work.number))
    assert any("peas: slow" in each.proto.body for each in page.get("html"))
    page.text_input[0].input("warmer")
    page.checkbox[0].check()
    page.button(key="publish-draft").click().run()
    assert len(rules.log(ENGINEER, "peas")) == 2
