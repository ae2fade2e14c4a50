"""Imports and other programs change a table; mining brings its projects up to date."""

import sqlite3

import pandas as pd
import pytest
from made_up_depots import another_program, create, depots, edit, mine, sheet, store, tiers
from signing_in import STAFF

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.store.versions import Store
from grainsage.ui.actions import depot_tables, projects
from grainsage.ui.actions.rights import FARMER

pytestmark = pytest.mark.usefixtures("samples")


def delta(name="made"):
    with another_program() as db:
        return sorted(id_ for (id_,) in db.execute(f"SELECT id FROM delta_{name}"))


def told(mined):
    changes = mined.project.result.changes
    return {
        kind: [move.id for move in getattr(changes, kind)] for kind in changes.counts if changes.counts[kind]
    }


def assert_stored(project):
    with another_program() as db:
        stored = {id_: (tier, bool(flag)) for id_, tier, flag in db.execute("SELECT * FROM members_made")}
    assert stored == {
        id_: (tier, flag) for id_, tier, flag in project.members[["id", "tier", "outlier"]].to_numpy()
    }
    loaded = projects.project(STAFF, "made").members
    pd.testing.assert_frame_equal(loaded[project.members.columns], project.members, check_dtype=False)


@pytest.fixture
def rows():
    rows = depots(120).sort_values("capacity (t)", ignore_index=True)
    store(rows)
    return rows


@pytest.mark.parametrize("method", ["kmeans", "ward"])
def test_any_program_s_changes_are_caught_applied_and_reported(rows, method):
    before, (small, gone, renamed, same) = create(method=method), rows["id"][:4]
    with another_program() as db:
        figures = '"capacity (t)", "purchase (t)", "drying (t)", "rotation (t)"'
        db.execute(f"UPDATE data_made SET ({figures}) = (9e4, 6e4, 3e4, 2e4) WHERE id = ?", [small])
        db.execute("DELETE FROM data_made WHERE id = ?", [gone])
        db.execute("UPDATE OR ABORT data_made SET name = 'Another name' WHERE id = ?", [renamed])
        db.execute("UPDATE OR ABORT data_made SET name = 'A third name' WHERE id = ?", [renamed])
        db.execute("INSERT OR REPLACE INTO data_made SELECT * FROM data_made WHERE id = ?", [same])
        db.execute("""INSERT INTO data_made (id, "capacity (t)") VALUES ('new', 15000), ('brief', 1)""")
        db.execute("DELETE FROM data_made WHERE id = 'brief'")
        db.execute("UPDATE data_made SET staff = staff")
    assert delta() == sorted([small, gone, renamed, same, "new", "brief"])
    mined = mine()
    assert told(mined) == {
        "added": ["new"],
        "removed": [gone],
        "changed": sorted([small, renamed]),
        "moved": [small],
    }
    assert mined.project.result.changes.refit is None and mined.version == 2
    assert tiers(mined.project) == {id_: t for id_, t in tiers(before).items() if id_ != gone} | {
        small: 1,
        "new": 2,
    }
    assert delta() == [] and not mine().changed
    assert_stored(mined.project)
    assert tiers(mine(full=True).project) == tiers(mined.project)


def test_a_snapshot_records_only_its_differences(rows):
    create()
    newer = pd.concat([rows[2:], depots(3, first=500)]).sample(frac=1, random_state=0).assign(ramps=4)
    newer.loc[newer["id"] == rows["id"][5], "staff"] += 1
    difference = store(newer.rename(columns=str.upper)).difference
    assert (len(difference.added), difference.changed, len(difference.removed)) == (3, [rows["id"][5]], 2)
    assert difference.new_columns == ["RAMPS"] and len(delta()) == 6
    assert mine().project.result.changes.counts == {"added": 3, "removed": 2, "changed": 1, "moved": 0}
    assert [column.header for column in projects.unused_columns(STAFF, "made")] == ["RAMPS"]


def test_an_import_keeps_absent_rows_by_default_and_converts_units(rows):
    part = pd.DataFrame({"ID": rows["id"][:2], "Capacity (万吨)": [rows["capacity (t)"][0] / 10_000, 7.3]})
    difference = store(part, replace=False).difference
    assert (difference.changed, len(difference.kept), difference.rows) == ([rows["id"][1]], 118, 120)
    assert create().members.set_index("id").loc[rows["id"][1], ["capacity", "staff"]].tolist() == [
        73_000,
        rows["staff"][1],
    ]
    with pytest.raises(Refusal, match="cannot be turned into"):
        store(part.rename(columns={"Capacity (万吨)": "Capacity (bu)"}))


def test_counties_that_send_their_own_lists_do_not_overwrite_each_other_s_namesakes():
    store("库名,县,仓容(吨)\n中心库,榆树市,80000\n")
    assert store("库名,县,仓容(吨)\n中心库,农安县,17000\n", replace=False).difference.rows == 2
    both = store("库名,县,仓容(吨)\n中心库,农安县,17000\n中心库,榆树市,90000\n", replace=False).difference
    assert (both.added, both.changed) == ([], ["中心库 (榆树市)"])
    with pytest.raises(Refusal, match="库名, 县"):
        store("库名,仓容(吨)\n中心库,5\n", replace=False)


def test_ids_that_lost_their_zeros_are_refused():
    store("id,capacity_t\n007,5\n008,6\n")
    with pytest.raises(Refusal, match="7 where the table has 007"):
        store("id,capacity_t\n7,5\n8,6\n")


def test_a_role_that_is_corrected_reaches_the_project(rows):
    create()
    store(rows, staff="other", type="other")
    mined = mine()
    assert mined.project.result.changes.refit == "triggers"
    assert not {"staff", "type"} & {*mined.project.members, *mined.project.result.columns}
    store(rows, staff="other", type="other", purchase="size")
    assert mine().project.result.tonnage == "purchase"


def test_an_import_can_be_undone(rows):
    before = depot_tables.export_table(STAFF, "made", excel=False)
    store(rows[:-5].assign(staff=1, ramps=2))
    depot_tables.undo_import(STAFF, "made", dry_run=False)
    assert depot_tables.export_table(STAFF, "made", excel=False) == before


def test_many_updates_leave_the_members_equal_to_the_table(rows):
    create(filter="staff >= 9")
    for seed in range(4):
        rows = pd.concat(
            [rows.sample(frac=0.97, random_state=seed), depots(3, seed, first=1000 * (seed + 1))]
        )
        rows.iloc[:3, rows.columns.get_loc("staff")] = [5, 20, 9]
        store(rows)
        project = mine().project
        wanted = rows[rows["staff"] >= 9]
        assert dict(project.members[["id", "staff"]].to_numpy()) == dict(wanted[["id", "staff"]].to_numpy())
        assert_stored(project)


def test_a_crash_loses_no_change_and_applies_none_twice(rows, monkeypatch):
    before = create()
    store(rows[1:])

    def crash(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Store, "add", crash)  # the last write before the commit
        mine()
    assert delta() == [rows["id"][0]]
    assert_stored(before)
    assert told(mine()) == {"removed": [rows["id"][0]]} and not mine().changed


def test_each_project_has_its_own_delta(rows):
    create(), create("second", method="average")
    store(rows[1:])
    mine()
    assert delta("second") == [rows["id"][0]]
    assert mine("second").project.result.changes.refit == "method"


def test_drift_refits_by_itself(rows):
    create()
    store(pd.concat([rows, depots(100, seed=1, first=500)]))
    changes = mine().project.result.changes
    assert (changes.refit, changes.counts["added"], changes.regrouped) == ("many_changes", 100, False)


def test_a_new_kind_of_giant_is_drift_too(rows):
    create()
    giants = depots(15, first=500).assign(**{"capacity (t)": 5e8})
    store(pd.concat([rows, giants]))
    assert mine().project.result.changes.refit == "worse_fit"


def test_rows_that_a_filter_keeps_out_are_not_named_in_a_public_project(rows):
    create()
    assert edit(filter='region != "North"', public=True).result.changes.removed
    changes = projects.project(STAFF, "made").result.changes
    assert changes.removed == [] and changes.counts["removed"] == (rows["region"] == "North").sum()


def test_a_rebuilt_table_is_refitted_and_watched_again(rows):
    create()
    with another_program() as db:
        pd.read_sql("SELECT * FROM data_made", db)[1:].to_sql(
            "data_made", db, if_exists="replace", index=False
        )
    mined = mine()
    assert mined.project.result.changes.refit == "triggers" and told(mined) == {"removed": [rows["id"][0]]}
    store(rows)
    assert told(mine()) == {"added": [rows["id"][0]]}


def test_text_from_another_program_stops_the_update_and_keeps_the_delta(rows):
    create()
    with another_program() as db:
        db.execute("UPDATE data_made SET staff = 'many' WHERE id = ?", [rows["id"][0]])
    with pytest.raises(Refusal, match=f"“staff” of {rows['id'][0]} is “many”"):
        mine()
    assert delta() == [rows["id"][0]]


def test_constraints_hold_through_updates_and_the_loss_of_a_named_row(rows):
    ids = rows["id"].tolist()
    create(together=[[ids[0], ids[1], ids[-1]]])
    store(rows.drop(index=1))
    found = tiers(mine().project)
    assert found[ids[0]] == found[ids[-1]]


def test_a_name_that_staff_gave_follows_its_class(rows):
    create()
    assert edit(class_names={3: "Buying points"}).label_of(3).zh == "第3类（Buying points）"
    store(rows[3:])
    assert mine().project.name_of(3).en == mine(full=True).project.name_of(3).en == "Buying points"
    regrouped = edit(k=2, filter="capacity < 30000")
    assert regrouped.settings.class_names == {2: "Buying points"} and regrouped.result.changes.regrouped
    assert edit(class_names={2: ""}).name_of(2).en == "Small"
    with pytest.raises(Refusal, match="no class “9”"):
        edit(class_names={9: "None such"})


def test_deleting_a_project_leaves_nothing_of_it_and_the_rest_immutable(rows):
    create("secret")
    projects.delete(STAFF, "secret")
    with another_program() as db:
        assert "secret" not in "".join(db.iterdump())
        db.execute("DELETE FROM data_made")
        for table in ("versions", "contents"):
            with pytest.raises(sqlite3.IntegrityError, match="immutable"):
                db.execute(f"DELETE FROM {table}")


def test_an_import_does_what_its_preview_showed_or_nothing(rows):
    def imported(**options):
        return depot_tables.import_table(
            STAFF, sheet(rows[:20]), "made", "depots", {}, replace=True, **options
        )

    preview = imported(dry_run=True)[1].difference
    store(depots(1, first=9000), replace=False)
    with pytest.raises(depot_tables.Outdated):
        imported(dry_run=False, previewed=preview)
    assert imported(dry_run=True)[1].difference.removed == [*preview.removed, "D009000"]


def test_a_deleted_sample_stays_away():
    projects.delete(STAFF, "canada")
    assert list(projects.projects(STAFF)) == ["jilin-made-up"]


def test_what_is_imported_into_a_sample_is_private():
    store("编号,仓容(吨)\nA,100\nB,2000\nC,30000\n", "jilin-made-up")
    assert (
        list(projects.projects(FARMER)) == ["canada"]
        and not depot_tables.tables(STAFF)["jilin-made-up"].public
    )
    assert not mine("jilin-made-up").project.result.made_up
