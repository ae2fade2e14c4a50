import pytest
from made_up import bean_files

from grainsage.knowledge.editing.diff import changes, reverted
from grainsage.knowledge.editing.entries import Item, block_of, read_block, tidy_block, with_entry, with_keys
from grainsage.knowledge.errors import BrokenPack, Refusal
from grainsage.knowledge.pack.documents import read_entries

RULES = """\
# About this file.
rules:
  # Why short.
  short:
    require: variety.height < 3  # metres
    # Between keys.
    because: {en: "Row #1", zh: 太高}

  windy-field:
    when: windy
    advise: >
      Stake them,
      # and this is no comment.

# About the cases.
cases:
  calm: {never: [gamma]}
"""
SHORT, WINDY = Item("rules", "short"), Item("rules", "windy-field")


def specs(files):
    return {
        Item(section, id_): e.spec for section, held in read_entries(files).items() for id_, e in held.items()
    }


def test_every_shipped_entry_is_cut_out_and_put_back_unchanged(maize_files):
    for item, spec in specs(maize_files).items():
        block = block_of(maize_files, item)
        assert read_block(item.part, block).spec == spec
        assert with_entry(maize_files, item, block) == maize_files


def test_an_edit_touches_only_its_own_lines():
    files = bean_files(RULES)
    block = block_of(files, SHORT)
    assert block.startswith("# Why short.\nshort:\n  require")
    assert with_entry(files, SHORT, block.replace("< 3", "< 2"))["rules.yaml"] == RULES.replace("< 3", "< 2")
    without = with_entry(files, WINDY, None)["rules.yaml"]
    assert without == RULES[: RULES.index("\n  windy-field")] + RULES[RULES.index("\n# About the cases") :]


@pytest.mark.parametrize(
    "text",
    [
        "rules: {a: {require: true}, b: {require: true}}",
        "{rules: {a: {require: true}, b: {require: true}}}",
        "rules:\n  a: &same\n    require: true\n  b: *same\n",
        "rules:\n  a: {require: true}\n---\nrules:\n  b: {require: true}\n...\n",
        "rules:\n      a:\n          require: true\n# far left\n      b:\n          require: true",
        "  rules:\n    'a':\n      require: true\n    \"b\": {require: true}\n  cases:\n  facts: {}\n",
        "cases: ~\nrules:\n  b:\n    require:\n      true\n  a: {\n    require: true\n  }\n",
    ],
)
def test_files_in_any_yaml_style_can_be_edited(text):
    files, a = bean_files(text), Item("rules", "a")
    case = Item("cases", "c")
    edited = with_entry(files, a, "a:\n  exclude: false\n")
    edited = with_entry(edited, Item("rules", ""), "new: {require: true}\n", "rules.yaml")
    edited = with_entry(edited, case, "c: {at_least: 1}\n", "rules.yaml")
    assert {change.item.id: change.kind for change in changes(files, edited)} == {
        "a": "changed",
        "new": "added",
        "c": "added",
    }
    assert specs(with_entry(files, a, None)) == {
        item: spec for item, spec in specs(files).items() if item != a
    }


def test_the_form_changes_its_keys_and_keeps_every_comment():
    block = block_of(bean_files(RULES), SHORT)
    assert with_keys(block, "short", {"require": "variety.height < 2"}) == block.replace("< 3", "< 2")
    other = with_keys(
        block, "矮秆", {"require": None, "exclude": '"mite" in variety.weak', "because": {"zh": "no: {a}"}}
    )
    assert [other.count(comment) for comment in ("# Why short.", "# metres", "# Between keys.", "#1")] == [
        1,
        1,
        1,
        0,
    ]
    entry = read_block("rules", other)
    assert (entry.id, entry.spec.exclude, entry.spec.because.en) == (
        "矮秆",
        '"mite" in variety.weak',
        "no: {a}",
    )


@pytest.mark.parametrize(
    "typed",
    ["    a:\r\n      require: true", "rules:\n  a:\n    require:\xa0true\n\n", "\n\na:\n  require: true  "],
)
def test_pasted_text_is_tidied(typed):
    assert tidy_block("rules", typed) == "a:\n  require: true\n"


@pytest.mark.parametrize(
    ("block", "words"),
    [
        ("windy-field: {require: true}\n", "already used"),
        ("a: {require: true}\nb: {require: true}\n", "holds 2"),
        ("# nothing\n", "holds 0"),
        ("'': {require: true}\n", "one line"),
    ],
)
def test_what_is_not_one_entry_is_refused(block, words):
    with pytest.raises(Refusal, match=words):
        with_entry(bean_files(RULES), SHORT, block)


def test_a_fault_is_given_its_line_in_the_box():
    with pytest.raises(BrokenPack) as broken:
        read_block("rules", "a:\n  when: windy\n  requir: true\n")
    assert broken.value.problems[0].line == 3


def test_every_kind_of_change_is_listed_and_can_be_undone():
    files = bean_files(RULES)
    edited = with_entry(with_entry(files, SHORT, None), Item("rules", ""), "new: {require: true}\n")
    edited["beans.csv"] = files["beans.csv"].replace("alpha,1", "alpha,7").replace("delta", "omega")
    edited["pack.yaml"] = files["pack.yaml"] + "# A remark.\n"
    found = changes(files, edited)
    assert [(str(change.item), change.kind) for change in found] == [
        ("beans.csv: alpha", "changed"),
        ("beans.csv: delta", "removed"),
        ("beans.csv: omega", "added"),
        ("rules: new", "added"),
        ("rules: short", "removed"),
        ("files: pack.yaml", "changed"),
    ]
    assert found[0].diff == ["-height: 1", "+height: 7"]
    for change in found:
        edited = reverted(edited, change.item, files)
    assert edited == files
