"""Two made-up engineers and one member of staff at work on the made-up beans."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from made_up import bean_files
from signing_in import ENGINEER as WANG
from signing_in import STAFF as LI

from grainsage.knowledge.editing.entries import Item, block_of
from grainsage.knowledge.editing.records import records_of
from grainsage.knowledge.errors import Refusal
from grainsage.ui.actions import drafts, rules
from grainsage.ui.actions.publishing import Unpublishable
from grainsage.ui.actions.rights import NotAllowed, User
from grainsage.ui.actions.store import find_adviser, knowledge

ZHAO = User("zhao", "engineer")
RULES = """\
rules:
  short: {require: variety.height < 3}
  sound: {exclude: variety.grade == "poor"}
cases:
  tall-one: {never: [gamma]}
"""


@pytest.fixture(autouse=True)
def beans():
    rules.publish(WANG, bean_files(RULES), "first", None)


def desk(user, number=None):
    return drafts.workspace(user, "beans", number)


def change(user, id_, old, new, number=None):
    work, item = desk(user, number), Item("rules", id_)
    block = block_of(work.files, item)
    return drafts.save_entry(user, work, item, block.replace(old, new), block)


def set_cells(user, key, **cells):
    work = desk(user)
    seen = records_of(work.files)["beans"].cells(key)
    return drafts.save_record(user, work, work.adviser.pack, "beans", key, cells, seen)


def publish(user, number=None):
    work = desk(user, number)
    return drafts.publish(user, work, "a note", work.stamp)


def live():
    return {
        id_: rule.spec.require or rule.spec.exclude for id_, rule in find_adviser("beans").pack.rules.items()
    }


def test_a_draft_reaches_nobody_until_it_is_published():
    before = live()
    change(WANG, "short", "3", "2")
    assert (live(), desk(ZHAO).changes, len(desk(WANG).changes)) == (before, [], 1)
    version = publish(WANG).version
    assert (version.number, version.author, version.note, live()["short"]) == (
        2,
        "wang",
        "a note",
        "variety.height < 2",
    )
    assert (desk(WANG).draft, drafts.open_drafts(WANG, "beans")) == (None, [])
    assert rules.changes_in(WANG, "beans", 2).changes[0].diff[1] == "+short: {require: variety.height < 2}"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("height", "hieght", "did you mean"),
        ("3", "9", "gamma is offered"),
        ("< 3", "< 1 and variety.height > 2", "short"),
    ],
)
def test_a_faulty_edit_is_kept_but_cannot_be_published(old, new, words):
    change(WANG, "short", old, new)
    with pytest.raises(Unpublishable, match=words):
        publish(WANG)
    assert (find_adviser("beans").version, len(desk(WANG).changes)) == (1, 1)


def test_changes_to_different_things_merge():
    change(WANG, "short", "3", "2")
    set_cells(WANG, "alpha", height="1.5")
    change(ZHAO, "sound", "poor", "fair")
    set_cells(ZHAO, "alpha", grade="fair")
    publish(WANG)
    assert [change.item.id for change in desk(ZHAO).changes] == ["alpha", "sound"]
    publish(ZHAO)
    assert live() == {"short": "variety.height < 2", "sound": 'variety.grade == "fair"'}
    row = find_adviser("beans").pack.varieties.row("alpha")
    assert (row["variety.height"], row["variety.grade"]) == (1.5, "fair")


@pytest.mark.parametrize(("keep", "limit"), [("draft", "2.5"), ("published", "2")])
def test_changes_to_one_rule_wait_for_a_choice(keep, limit):
    change(WANG, "short", "3", "2")
    change(ZHAO, "short", "3", "2.5")
    publish(WANG)
    change(ZHAO, "sound", "poor", "fair")
    with pytest.raises(Refusal, match="rules: short"):
        publish(ZHAO)
    work, item = desk(ZHAO), Item("rules", "short")
    drafts.keep_draft_side(ZHAO, work, item, work.stamp) if keep == "draft" else drafts.undo(ZHAO, work, item)
    publish(ZHAO)
    assert live() == {"short": f"variety.height < {limit}", "sound": 'variety.grade == "fair"'}


def test_an_editor_left_open_overwrites_nothing():
    work, item = desk(ZHAO), Item("rules", "short")
    row = records_of(work.files)["beans"].cells("alpha")
    change(WANG, "short", "3", "2")
    set_cells(WANG, "alpha", height="2")
    publish(WANG)
    with pytest.raises(drafts.Overtaken):
        drafts.save_entry(ZHAO, work, item, "short: {require: true}\n", block_of(work.files, item))
    with pytest.raises(drafts.Overtaken):
        drafts.save_record(ZHAO, work, work.adviser.pack, "beans", "alpha", {"height": "1.2"}, row)


@pytest.mark.parametrize("meanwhile", ["published", "edited"])
def test_only_what_was_shown_is_published(meanwhile):
    shown = change(WANG, "short", "3", "2")
    change(ZHAO, "sound", "poor", "fair", shown.number if meanwhile == "edited" else None)
    if meanwhile == "published":
        publish(ZHAO)
        with pytest.raises(Refusal, match="meanwhile"):
            rules.rollback(WANG, "beans", 1, seen=1)
    for work in (shown, desk(WANG)):
        with pytest.raises(Refusal, match="meanwhile"):
            drafts.publish(WANG, work, "a note", shown.stamp)
    assert live()["short"] == "variety.height < 3"


def test_saves_at_once_all_arrive_in_one_draft():
    work = desk(WANG)

    def add(number):
        drafts.save_entry(WANG, work, Item("rules", ""), f"r{number}: {{prefer: true}}\n", None)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert (len(desk(WANG).changes), len(drafts.open_drafts(WANG, "beans"))) == (8, 1)
    with knowledge() as store:
        assert store.db["contents"].count_where("hash NOT IN used_contents") == 0


def test_staff_propose_and_an_engineer_publishes():
    theirs, proposed = change(WANG, "short", "3", "2"), set_cells(LI, "alpha", height="1.5")
    with pytest.raises(NotAllowed):
        change(LI, "short", "3", "2")
    with pytest.raises(NotAllowed):
        publish(LI)
    for attempt in (lambda: desk(LI, theirs.number), lambda: drafts.discard(LI, theirs)):
        with pytest.raises(Refusal, match="not open to you"):
            attempt()
    assert [change.item.id for change in publish(WANG, proposed.number).changes] == ["alpha"]
    assert (desk(LI).draft, len(desk(WANG).changes)) == (None, 1)


def test_a_discarded_draft_can_still_be_exported(run, tmp_path):
    drafts.discard(WANG, change(WANG, "short", "3", "2"))
    assert desk(WANG).changes == []
    run("rules", "export", tmp_path / "again", "--pack", "beans", "--draft", 1)
    assert "height < 2" in (tmp_path / "again/rules.yaml").read_text()


def test_a_variety_that_was_too_late_needs_a_word_from_the_engineer():
    work = drafts.workspace(WANG, "maize")
    seen = records_of(work.files)["counties"].cells("220283")
    work = drafts.save_record(
        WANG, work, work.adviser.pack, "counties", "220283", {"season_heat": "2780"}, seen
    )
    with pytest.raises(Refusal, match="too late"):
        drafts.publish(WANG, work, "warmer", work.stamp)
    assert drafts.publish(WANG, work, "warmer", work.stamp, late_accepted=True).version.number == 2


def test_a_shipped_withdrawal_stays():
    work = drafts.workspace(LI, "maize")
    seen = records_of(work.files)["varieties"].cells("平安55号")
    with pytest.raises(Refusal, match="withdrawal"):
        drafts.save_record(
            LI, work, work.adviser.pack, "varieties", "平安55号", {"withdrawn_in_jilin": ""}, seen
        )
