from functools import cache

import pytest
from made_up_mining import MITES, STAIRS, table, unmined

from grainsage.inference.advice.adviser import Adviser
from grainsage.inference.advice.consultation import Consultation
from grainsage.knowledge.editing.entries import Item, block_of, with_entry
from grainsage.knowledge.editing.merge import Merge
from grainsage.knowledge.editing.proposals import findings_in, waiting, with_reopened, with_verdict
from grainsage.knowledge.errors import BrokenPack
from grainsage.knowledge.pack.documents import read_entries
from grainsage.knowledge.pack.loading import load_pack
from grainsage.knowledge.pack.mined_rules import borrowed_figures
from grainsage.miner.varieties import mine

FAIR = f"{STAIRS}-fair"


@cache
def found(**changes):
    return mine(load_pack(unmined() | table(**changes)))


def mined(files, **changes):
    """Every mining in these tests must leave the rules in force alone, and settle at once."""
    after = found(**changes).into({**files, **table(**changes)})
    assert rules(after) == rules(files)
    assert found(**changes).into(after) == after
    return after


def rules(files):
    return {id_: rule.spec for id_, rule in load_pack(files).rules.items()}


def kinds(files):
    return {proposal.id: proposal.kind for proposal in waiting(findings_in(files))}


def decided(files, verdict, *ids):
    return with_verdict(files, ids or kinds(files), verdict, "wang", "2027-01-05")


def edited(files, id_, old, new):
    block = block_of(files, Item("rules", id_))
    assert old in block
    return with_entry(files, Item("rules", id_), block.replace(old, new))


def wanted(files, rain):
    return Consultation(Adviser(load_pack(files)), {"rain": rain}).values["wanted"]


@pytest.fixture(scope="module")
def proposed():
    return mined(unmined())


@pytest.fixture(scope="module")
def accepted(proposed):
    return decided(proposed, "accepted")


def test_a_proposal_runs_only_once_accepted(proposed):
    assert (kinds(proposed)[STAIRS], kinds(proposed)[MITES], wanted(proposed, 4)) == ("new", "new", None)
    files = decided(proposed, "accepted", STAIRS)
    assert [wanted(files, rain) for rain in (2, 4, 6)] == ["poor", "fair", "good"]
    assert STAIRS not in kinds(mined(files)) and MITES not in rules(files)
    assert findings_in(files)[STAIRS].decision.verdicts[0].by == "wang"


def test_ids_outlive_thresholds_and_figures():
    before, after = found().rules, found(shift=1, rows=54).rules
    assert all(before[id_] != after[id_] for id_ in (FAIR, MITES))
    assert after.keys() == before.keys()


def test_an_id_can_be_typed_and_edited_whatever_the_table_calls_things():
    files = {path: text.replace("mite", "red mite+") for path, text in unmined().items()}
    files = decided(mine(load_pack(files)).into(files), "accepted")
    assert edited(files, "pattern-weak-red_mite_2b-to-grade-poor", "mined from", "after") != files


def test_a_staircase_moves_as_one(accepted):
    files = mined(accepted, shift=1)
    assert (kinds(files), wanted(files, 3)) == ({STAIRS: "change"}, "fair")
    files = decided(files, "accepted")
    assert [wanted(files, rain) for rain in range(9)] == ["poor"] * 4 + ["fair"] * 3 + ["good"] * 2


def test_a_rule_that_no_longer_holds_waits_to_be_retired(accepted):
    files = mined(accepted, mites=False)
    assert kinds(files)[MITES] == "retirement"
    assert MITES not in rules(decided(files, "accepted"))
    kept = mined(decided(files, "rejected"), mites=False)
    assert (kinds(kept), findings_in(kept)[MITES].outdated) == ({}, True)
    assert mined(files) == accepted


def test_a_rejection_survives_drift_and_absence(proposed):
    files = decided(proposed, "rejected")
    for changes in ({"shift": 1, "rows": 54}, {"mites": False}, {}):
        files = mined(files, **changes)
        assert kinds(files) == {}
    assert kinds(with_reopened(files, [MITES])) == {MITES: "new"}


def test_a_rejected_change_stays_rejected_after_fresh_figures(accepted):
    files = decided(mined(accepted, shift=1), "rejected")
    files = decided(mined(files, rows=54), "accepted", "figures")
    assert STAIRS not in kinds(mined(files, shift=1, rows=54))


def test_rejecting_a_change_raises_no_proposal_for_its_unchanged_steps(accepted):
    files = {**accepted, "beans.csv": table(rows=54)["beans.csv"].replace(",6,good", ",7,good")}
    files = mine(load_pack(files)).into(files)
    assert kinds(files)[STAIRS] == "change"
    assert kinds(decided(files, "rejected")) == {}


def test_fresh_figures_are_one_proposal_and_spare_what_was_reworded(accepted):
    files = edited(accepted, FAIR, " en: ", " # our note\n    en: Middling. #")
    files = mined(files, rows=54)
    assert kinds(files) == {"figures": "figures"}
    files = decided(files, "accepted")
    rule = rules(files)[FAIR]
    assert (rule.evidence.rows, rule.because.en, "18 个" in rule.because.zh) == (18, "Middling.", True)
    assert "# our note" in files["mined/rules.yaml"]
    assert kinds(mined(files, rows=54)) == {}


def test_rejected_figures_are_still_pointed_out_and_hide_no_change(accepted):
    files = decided(mined(accepted, rows=54), "rejected")
    assert all(finding.outdated for finding in findings_in(files).values())
    assert kinds(mined(files, shift=1, rows=54)) == {STAIRS: "change"}


@pytest.mark.parametrize("changes", [{}, {"shift": 1, "rows": 54}, {"mites": False}])
def test_what_was_edited_deleted_or_renamed_is_left_alone(accepted, changes):
    files = edited(accepted, FAIR, "< 5.5", "< 5.2")
    for gone in (with_entry(files, Item("rules", MITES), None), edited(files, MITES, MITES, "ours")):
        after = mined(gone, **changes)
        assert not {STAIRS, MITES, "ours"} & kinds(after).keys()
        after = rules(decided(after, "accepted"))
        assert (after[FAIR], MITES in after) == (rules(files)[FAIR], False)


def test_reopening_an_edit_offers_the_mined_rule_and_loses_nothing(accepted):
    files = edited(accepted, FAIR, "< 5.5", "< 5.2")
    reopened = with_reopened(files, [STAIRS])
    assert (kinds(reopened), rules(reopened)) == ({STAIRS: "change"}, rules(files))
    replaced = decided(reopened, "accepted")
    assert rules(replaced) == rules(accepted)
    assert findings_in(with_reopened(replaced, [STAIRS])) == findings_in(reopened)


@pytest.mark.parametrize("verdict", ["accepted", "rejected"])
@pytest.mark.parametrize(
    ("id_", "changes"), [(STAIRS, None), (STAIRS, {"shift": 1}), (MITES, {"mites": False})]
)
def test_reopening_undoes_a_decision(proposed, accepted, verdict, id_, changes):
    files = mined(accepted, **changes) if changes else proposed
    reopened = with_reopened(decided(files, verdict, id_), [id_])
    assert (rules(reopened), waiting(findings_in(reopened))) == (rules(files), waiting(findings_in(files)))


def test_rules_mined_before_there_were_decisions_count_as_accepted(accepted):
    old = {path: text for path, text in accepted.items() if path != "mined/decisions.yaml"}
    assert kinds(mined(old)) == {}
    assert kinds(mined(old, shift=1)) == {STAIRS: "change"}
    assert kinds(mined(old, mites=False))[MITES] == "retirement"
    reworded = mined(edited(old, FAIR, " en: ", " en: Middling. #"), rows=54)
    assert rules(decided(reworded, "accepted"))[FAIR].because.en == "Middling."


def test_two_drafts_decide_different_proposals_without_a_clash(proposed):
    merge = Merge(proposed, decided(proposed, "accepted", STAIRS), decided(proposed, "rejected", MITES))
    files = merge.files()
    assert not merge.conflicts and not {STAIRS, MITES} & kinds(files).keys()
    assert wanted(files, 4) == "fair"


@pytest.mark.parametrize("id_", [FAIR, "renamed"])
def test_an_edited_rule_acts_but_does_not_quote_the_mined_figures(accepted, id_):
    assert borrowed_figures(read_entries(accepted)) == []
    files = edited(edited(accepted, FAIR, "5.5", "5.2"), FAIR, FAIR, id_)
    files = edited(files, MITES, '"mite" in', '"rust" in')
    entries = read_entries(files)
    assert {problem.rule for problem in borrowed_figures(entries)} == {id_, MITES}
    running = load_pack(files).rules
    assert (running[id_].text, running[id_].spec.when) == (None, "2.5 <= rain < 5.2")
    assert "%" not in repr(running[MITES].spec.advise)
    reworded = edited(files, id_, "100%", "most")
    assert [problem.rule for problem in borrowed_figures(read_entries(reworded))] == [MITES]


def test_a_mined_rule_stripped_of_its_evidence_stays_behind_the_wall(accepted):
    files = with_entry(
        accepted, Item("rules", FAIR), f"{FAIR}: {{when: rain > 3, conclude: {{soggy: yes}}}}\n"
    )
    with pytest.raises(BrokenPack, match=f"the mined rule {FAIR}"):
        load_pack(files | {"gate.yaml": "rules:\n  gate: {when: soggy, exclude: variety.height > 2}\n"})
