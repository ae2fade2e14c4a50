"""Folders of the made-up beans, published by two people in turn."""

import json

import pytest
from made_up import bean_files

from grainsage.knowledge.pack.folders import write_folder
from grainsage.ui.actions.store import find_adviser

RULES = "rules:\n  a: {require: variety.height < 10}\n  b: {require: variety.height > -1}\n"


@pytest.fixture
def folders(run, tmp_path):
    write_folder(bean_files(RULES), tmp_path / "first")
    assert run("rules", "publish", tmp_path / "first").exit_code == 0
    for name in ("mine", "theirs"):
        run("rules", "export", tmp_path / name, "--pack", "beans")
    return tmp_path / "mine", tmp_path / "theirs"


@pytest.fixture
def publish(run):
    def publish(folder, old="", new="", *options):
        (folder / "rules.yaml").write_text((folder / "rules.yaml").read_text().replace(old, new))
        return run("rules", "publish", folder, *options)

    return publish


def live():
    return [int(rule.spec.require.split()[-1]) for rule in find_adviser("beans").pack.rules.values()]


def test_one_folder_is_published_again_and_again(run, publish, folders):
    mine, _ = folders
    for old, new in (("10", "9"), ("9", "8"), ("8", "10")):
        assert publish(mine, old, new).exit_code == 0
        assert live() == [int(new), -1]
    assert "+a: {require: variety.height < 8}" in run("rules", "diff", 3, "--pack", "beans").stdout


def test_another_engineers_publish_is_kept_and_mentioned(publish, folders):
    mine, theirs = folders
    publish(theirs, "-1", "-2")
    for old, new in (("10", "9"), ("9", "8")):
        assert publish(mine, old, new).stdout.endswith("The folder lacks these:\n  Rules changed: b\n")
        assert live() == [int(new), -2]


def test_two_changes_to_one_rule_are_refused_until_one_insists(publish, folders):
    mine, theirs = folders
    publish(theirs, "10}\n  b: {require: variety.height > -1", "9}\n  b: {require: variety.height > -2")
    refused = publish(mine, "10", "8")
    assert (refused.exit_code, "rules: a" in refused.stderr, live()) == (1, True, [9, -2])
    publish(mine, "", "", "--overwrite")
    assert live() == [8, -2]


def test_a_folder_is_tried_again_after_its_publish_was_rolled_back(run, publish, folders):
    publish(folders[0], "10", "9")
    run("rules", "rollback", 1, "--pack", "beans")
    assert (publish(folders[0], "9", "8").exit_code, live()) == (0, [8, -1])


def test_a_folder_exported_before_a_rollback_does_not_undo_it(run, publish, folders, tmp_path):
    publish(folders[0], "10", "9")
    run("rules", "export", tmp_path / "later", "--pack", "beans")
    run("rules", "rollback", 1, "--pack", "beans")
    assert (publish(tmp_path / "later", "-1", "-2").exit_code, live()) == (0, [10, -2])


def test_a_folder_with_no_mark_does_not_undo_someone_elses_work(publish, folders, monkeypatch):
    mine, theirs = folders
    (mine / ".base").unlink()
    with monkeypatch.context() as patch:
        patch.setattr("getpass.getuser", lambda: "made-up colleague")
        publish(theirs, "-1", "-2")
    refused = publish(mine, "10", "9")
    assert (refused.exit_code, "rules: b" in refused.stderr, live()) == (1, True, [10, -2])


@pytest.mark.parametrize("own", ["", "# my own\n"])
def test_comments_between_entries_survive_a_merge(run, publish, folders, tmp_path, own):
    mine, theirs = folders
    publish(theirs, "rules:", "# at the top\nrules:  # beside")
    publish(
        mine, "rules:\n  a: {require: variety.height < 10", own + "rules:\n  a: {require: variety.height < 9"
    )
    run("rules", "export", tmp_path / "after", "--pack", "beans")
    text = (tmp_path / "after/rules.yaml").read_text()
    assert live() == [9, -1] and all(comment in text for comment in ("# at the top", "# beside", own))


def test_a_folder_is_not_taken_for_another_pack(run, folders):
    assert "holds the pack beans" in run("rules", "publish", folders[0], "--pack", "maize").stderr


def test_warnings_do_not_fail_a_check_and_errors_do(run, publish, folders):
    result = run("rules", "check", folders[0], "--json")
    assert (result.exit_code, {problem["severity"] for problem in json.loads(result.stdout)}) == (
        0,
        {"warning"},
    )
    assert publish(folders[0], "a: {", "a: {when: rain > 5 and rain < 2, ").exit_code == 1
    result = run("rules", "check", folders[0], "--lang", "zh")
    assert (result.exit_code, result.stdout.startswith("rules.yaml:2: a: 错误")) == (1, True)
