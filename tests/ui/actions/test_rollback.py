"""A rollback or a discard shows first what will go, and tells its author. On the made-up beans."""

import pytest
from made_up import bean_files
from signing_in import ENGINEER, PASSWORD, STAFF

from grainsage.knowledge.editing.entries import Item
from grainsage.knowledge.errors import Refusal
from grainsage.ui.actions import accounts, catalogue, drafts, rules
from grainsage.ui.actions.rights import User

ZHAO = User("zhao", "staff")


@pytest.fixture(autouse=True)
def _station(cheap_hashes, monkeypatch):
    monkeypatch.setattr("grainsage.ui.actions.store.shipped", dict)
    rules.publish(ENGINEER, bean_files(), "first", None)
    for user in (ENGINEER, STAFF, ZHAO):
        accounts.add(ENGINEER, user.name, user.role, PASSWORD)


def propose(user, name, height="4"):
    """The draft, as the engineer then opens it."""
    catalogue.propose_rows(
        user, drafts.workspace(user, "beans"), "varieties", [{"name": name, "height": height}]
    )
    return drafts.workspace(ENGINEER, "beans", drafts.workspace(user, "beans").number)


def publish(work):
    drafts.publish(ENGINEER, work, "a note", work.stamp)


def told(user):
    return [[line.en for line in message.lines] for message in accounts.inbox_messages(user)]


def test_a_rollback_says_what_will_go_and_tells_only_those_whose_work_it_was():
    publish(propose(ZHAO, "sigma"))
    publish(propose(STAFF, "omega"))
    publish(propose(ENGINEER, "alpha"))
    assert [line.en for line in rules.preview_rollback(ENGINEER, "beans", 2)] == [
        "Going back from version 4 to version 2 does this:",
        "Varieties removed: omega",
        "Varieties changed: alpha",
        "Withdrawals, prices and what upgrades of grainsage brought stay as they are.",
        "These authors will be told: li",
    ]
    assert (len(rules.log(ENGINEER, "beans")), told(STAFF)) == (4, [])
    rules.rollback(ENGINEER, "beans", 2)
    ((head, *lost),) = told(STAFF)
    assert (head[:33], lost) == ("wang took beans back to version 2", ["Varieties removed: omega"])
    assert told(ZHAO) == told(ENGINEER) == rules.preview_rollback(ENGINEER, "beans", 2) == []


@pytest.mark.parametrize(
    "throw_away", [drafts.discard, lambda user, work: drafts.undo(user, work, Item("beans.csv", "omega"))]
)
def test_only_what_the_engineer_saw_is_thrown_away_and_its_author_is_told(throw_away):
    seen, now = propose(STAFF, "omega"), propose(STAFF, "omega", "5")
    with pytest.raises(Refusal, match="nothing was thrown away"):
        throw_away(ENGINEER, seen)
    assert (len(drafts.workspace(STAFF, "beans").changes), told(STAFF)) == (1, [])
    throw_away(ENGINEER, now)
    ((head, lost),) = told(STAFF)
    assert (head[:4], lost, drafts.workspace(STAFF, "beans").changes) == (
        "wang",
        "Varieties added: omega",
        [],
    )


def test_a_discard_is_not_held_up_by_what_others_publish():
    seen = propose(STAFF, "omega")
    publish(propose(ZHAO, "sigma"))
    drafts.discard(ENGINEER, seen)
    assert drafts.open_drafts(ENGINEER, "beans") == []


def test_a_message_is_its_holder_s_alone_and_goes_when_read_or_with_the_account():
    for _ in range(2):
        drafts.discard(ENGINEER, propose(STAFF, "omega"))
    first, second = accounts.inbox_messages(STAFF)
    accounts.dismiss_message(ZHAO, second.id)
    accounts.dismiss_message(STAFF, first.id)
    assert accounts.inbox_messages(STAFF) == [second]
    accounts.remove(ENGINEER, "li")
    accounts.add(ENGINEER, "li", "staff", PASSWORD)
    assert told(STAFF) == []


def test_the_command_says_first_what_will_go(run):
    publish(propose(STAFF, "omega"))
    preview = run("rules", "rollback", 1, "--pack", "beans", "--dry-run").stdout
    assert ("Varieties removed: omega" in preview, len(rules.log(ENGINEER, "beans"))) == (True, 2)
    assert run("rules", "rollback", 1, "--pack", "beans").stdout == f"{preview}Published beans version 3.\n"
    assert len(told(STAFF)) == 1
