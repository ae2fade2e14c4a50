"""Walks every action and page under every role, as tests/rights_table.py lists them."""

import inspect
import pkgutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib import import_module

import pytest
from app_in_process import opened
from made_up import BEANS, bean_files
from made_up_depots import another_program, create, depots, store
from rights_table import ACTIONS, PAGES, PROJECT, SECRET, TABLE, TABS, WITHOUT_USER, Given
from signing_in import ENGINEER, PASSWORD, STAFF

from grainsage.inference.depots.inquiry import TOPICS
from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.wording import say
from grainsage.ui import actions
from grainsage.ui.actions import accounts, drafts, projects, proposals, rule_folders, rules
from grainsage.ui.actions.rights import FARMER, NotAllowed
from grainsage.ui.app import pages
from grainsage.ui.app.workbench import frame

USERS = (FARMER, STAFF, ENGINEER)


@pytest.fixture(scope="module")
def _prepared(app_home):
    """A private table with a private project, and a public one that leaves out its private rows."""
    with pytest.MonkeyPatch.context() as patch, closing(sqlite3.connect(":memory:")) as saved:
        patch.setenv("GRAINSAGE_HOME", str(app_home))
        rows = depots(24).assign(**{f"{SECRET} note": SECRET})
        rows.loc[rows["type"] == "private", ["name", "region"]] = SECRET
        store(rows, TABLE)
        create(PROJECT, TABLE, k=2)
        create("open", TABLE, k=2, public=True, filter='type == "state"')
        store(depots(9), "spare")
        store(depots(10), "spare")
        for user in (STAFF, ENGINEER):
            accounts.add(ENGINEER, user.name, user.role, PASSWORD)
        accounts.add_token(STAFF, "li", SECRET)
        rules.publish(ENGINEER, bean_files(), SECRET, None)
        taller = bean_files(**{"beans.csv": BEANS.replace("alpha,1", "alpha,4")})
        work = drafts.edit(
            replace(STAFF, role="engineer"), drafts.workspace(STAFF, "beans"), lambda _: taller
        )
        source, submission = (
            read(ENGINEER, "beans", None) for read in (proposals.read_source, rule_folders.submission)
        )
        with another_program() as db:
            db.backup(saved)
        yield (
            app_home,
            saved,
            Given(work, source, submission, accounts.tokens(STAFF, "li")[0].id, app_home / "out"),
        )


@pytest.fixture
def given(_prepared, monkeypatch, cheap_hashes):
    """Puts the store back as it was prepared, and gives what actions are called with."""
    home, saved, arguments = _prepared
    monkeypatch.setenv("GRAINSAGE_HOME", str(home))

    def restore():
        with another_program() as db:
            saved.backup(db)
        return arguments

    restore()
    return restore


def test_no_action_page_or_tab_is_missing_from_the_table():
    for found in pkgutil.iter_modules(actions.__path__):
        module = import_module(f"{actions.__name__}.{found.name}")
        for name, function in vars(module).items():
            public = inspect.isfunction(inspect.unwrap(function)) and not name.startswith("_")
            if public and function.__module__ == module.__name__:
                takes_user = next(iter(inspect.signature(function).parameters), None) == "user"
                listed = (
                    function in ACTIONS if takes_user else name in WITHOUT_USER.get(found.name, "").split()
                )
                assert listed, f"add {found.name}.{name} to tests/rights_table.py"
    assert (set(PAGES), set(TABS)) == (set(pages.PAGES), set(frame.TABS))


@pytest.mark.parametrize("action", ACTIONS, ids=lambda f: f"{f.__module__.split('.')[-1]}.{f.__name__}")
def test_an_action_under_every_role(action, given):
    least, arguments, *otherwise = ACTIONS[action]
    for user in USERS:
        values = arguments(given())
        keywords = values.pop() if action.__code__.co_kwonlyargcount and isinstance(values[-1], dict) else {}
        if not user.may(least):
            with another_program() as db:
                before = db.execute("PRAGMA data_version").fetchone()
                with pytest.raises(NotAllowed):
                    action(user, *values, **keywords)
                assert db.execute("PRAGMA data_version").fetchone() == before
        elif otherwise:
            with pytest.raises(Refusal, match=otherwise[0]):
                action(user, *values, **keywords)
        else:
            result = action(user, *values, **keywords)
            assert user != FARMER or SECRET not in repr(getattr(result, "project", result))


def test_to_a_farmer_s_actions_a_private_project_is_one_that_does_not_exist(given):
    projects.guide(STAFF, PROJECT)  # so that it is in the cache

    def refusal(action, name):
        with pytest.raises(projects.NoSuchProject) as refused:
            action(FARMER, name)
        return str(refused.value).replace(name, "NAME")

    for action in (action for action, (least, *_) in ACTIONS.items() if least == "farmer"):
        if "name" in inspect.signature(action).parameters:
            (told,) = {refusal(action, name) for name in (PROJECT, PROJECT[:-1], TABLE, "absent")}
            assert SECRET not in told


def sent(test):
    """All that the browser is sent, links and frames included."""
    assert not test.exception
    return "".join(str(node.proto) for node in test.main if node.proto)


def refused(shown):
    return any(say(key).en in shown for key in ("needs_staff", "needs_engineer"))


@pytest.mark.parametrize("page", PAGES)
def test_a_page_under_every_role(page, given):
    for user in USERS:
        shown = sent(opened([user], page, pack="beans"))
        assert refused(shown) != user.may(PAGES[page]) and ("./sign-in" in shown) == (user == FARMER)
        assert user != FARMER or SECRET not in shown
    private, absent = (sent(opened([FARMER], page, pack=name)) for name in (PROJECT, "absent-project"))
    assert private.replace(SECRET, "absent") == absent
    assert SECRET not in sent(opened([FARMER], page, pack="open"))


@pytest.mark.parametrize("tab", TABS)
def test_a_tab_of_the_workbench_under_every_role(tab, given):
    for user in USERS:
        assert refused(sent(opened([user], "workbench", pack="beans", tab=tab))) != user.may(TABS[tab])


def test_the_chat_and_the_views_tell_a_farmer_nothing_private(given):
    members = projects.project(STAFF, PROJECT).members
    hidden, shown = (
        members["id"][keep].iloc[0] for keep in (members["name"] == SECRET, members["name"] != SECRET)
    )
    for user in (STAFF, ENGINEER):
        assert f"{SECRET} ({hidden})" in sent(opened([user], "depots", pack=PROJECT, depot=hidden))
    for query in (
        *({"topic": topic} for topic in TOPICS),
        *({"depot": typed} for typed in (shown, hidden, SECRET[:-1])),
        {"class": "1"},
        {"region": SECRET[:-1]},
    ):
        assert SECRET not in sent(opened([FARMER], "depots", pack="open", **query))
    for view in ("means", "comparison", "merges"):
        assert SECRET not in sent(opened([FARMER], "classes", pack="open", view=view))


def test_a_tap_on_an_open_page_is_judged_by_the_rights_of_that_moment(given):
    users = [STAFF]
    page = opened(users, "project", pack="open")
    users.append(FARMER)
    page.button(key="make_private").click().run()
    assert projects.project(FARMER, "open").settings.public and not page.text_input


def test_an_open_page_says_why_its_rights_have_shrunk(given):
    users = [ENGINEER]
    page = opened(users, "account")
    for user, why in (
        (replace(ENGINEER, role="staff"), "changed to: Staff"),
        (FARMER, "no longer signed in"),
    ):
        assert why not in sent(page)
        users.append(user)
        assert why in sent(page.run())


def test_a_note_outlasts_a_publish_that_meets_a_clash(given):
    work = given().work
    page = opened([ENGINEER], "workbench", pack="beans", tab="review", draft=str(work.number))
    rules.publish(
        ENGINEER, bean_files(**{"beans.csv": BEANS.replace("alpha,1", "alpha,3")}), "rival", work.latest
    )
    page.text_input[0].input("Measured again")
    page.button(key="publish-draft").click().run()
    assert page.button(key="publish-blocked").disabled and page.text_input[0].value == "Measured again"
