import json

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from grainsage.knowledge.errors import BrokenPack
from grainsage.knowledge.pack.documents import is_rule_file, read_entries
from grainsage.knowledge.pack.folders import read_folder, shipped_folders, write_folder
from grainsage.knowledge.pack.json_schema import describe, editor_files, json_schema, keys_of
from grainsage.knowledge.pack.schema import SECTIONS

SCHEMA = json_schema()


def faults(text):
    """As an editor sees the file: YAML 1.2, in which a date is text."""
    document = json.loads(json.dumps(YAML(typ="safe").load(text), default=str))
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(document)]


def test_every_shipped_file_is_valid():
    Draft7Validator.check_schema(SCHEMA)
    files = [file for folder in shipped_folders().values() for file in read_folder(folder).items()]
    assert {name: found for name, text in files if is_rule_file(name) and (found := faults(text))} == {}


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("", True),
        ("rules:", True),
        ("pack: {name: 大豆, title: 2027}", True),
        ("rules: {a: {require: true, when: 1, wish: yes, because: Tall, basis: 2020}}", True),
        ("rules: {a: {advise: {zh: 高}, for: x > 1, priority: '2'}}", True),
        ("rules: {a: {conclude: {x: [a, b], y: no}}}", True),
        ("questions: {a: {type: choice, ask: A, options: [1, b], try: [1], ordered: 'True'}}", True),
        ("scales: {a: {options: {b: B, c: {en: C, zh: 丙}}, ordered: Off}}", True),
        ("rulez: {}", False),
        ("rules: {a: {require: x, only_for: x}}", False),
        ("rules: {a: {require: x, when: }}", False),
        ("rules: {a: {require: x, wish: maybe}}", False),
        ("rules: {a: {prefer: x, weight: much}}", False),
        ("rules: {a: {advise: {cn: 高}}}", False),
        ("rules: {a: {conclude: {}}}", False),
        ("scales: {a: {options: []}}", False),
        ("questions: {a: {type: colour, ask: A}}", False),
        ("pack: {name: a, title: A, gauge: {have: a, need: b, want: c}}", False),
    ],
)
def test_the_schema_and_loading_agree(text, valid):
    assert (faults(text) == []) == valid
    if valid:
        read_entries({"a.yaml": text})
    else:
        with pytest.raises(BrokenPack):
            read_entries({"a.yaml": text})


@pytest.mark.parametrize("rule", ["{when: x}", "{require: x, exclude: y}"])
def test_a_rule_has_one_verb(rule):
    assert faults(f"rules: {{a: {rule}}}")


def test_every_key_has_help():
    def bare(node):
        if isinstance(node, dict):
            yield from (key for key, part in node.get("properties", {}).items() if "description" not in part)
        for part in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from bare(part)

    assert list(bare(SCHEMA)) == []
    assert all(describe(section, key).zh for section, shape in SECTIONS.items() for key in keys_of(shape))


def test_the_editor_s_files_lead_to_the_schema_and_are_no_part_of_the_pack(tmp_path):
    write_folder(editor_files() | {"a.yaml": "rules:\n"}, tmp_path / "pack")
    (path,) = json.loads((tmp_path / "pack/.vscode/settings.json").read_text())["yaml.schemas"]
    assert json.loads((tmp_path / "pack" / path).read_text(encoding="utf-8")) == SCHEMA
    assert list(read_folder(tmp_path / "pack")) == ["a.yaml"]
