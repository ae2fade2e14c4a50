"""Rule files are read by libyaml and edited by ruamel.yaml, so the two must agree on whatever loads."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grainsage.knowledge.editing.entries import Item, block_of, round_trip, with_entry, with_keys
from grainsage.knowledge.errors import BrokenPack, Refusal
from grainsage.knowledge.pack.documents import dump, is_rule_file, read_entries
from grainsage.knowledge.pack.folders import tidied
from grainsage.knowledge.pack.yaml_parsing import compose

SEEDS = 600
TEXTS = [
    'rules:\n  a:\n    when: x != 1\n    because: {en: Hi there, zh: "你好"}\n    prefer: y in [no, 010]\n',
    "rules:\n  a:\n    when: >\n      x or\n      z\n    prefer: y # n\n  b: {prefer: 'z',\n    weight: 2}\n",
]
SLIPS = [
    *"\t:?-,[]{}#&*!|>'\"%@`\\ \n\r~=<\u3000\x85\u2028\ufeff\x7f🌽：/0",
    *(": ", "\n  ", "%YAML 1.1\n---\n", "null", "...\n", "&a ", "*a ", "!!null "),
]


def mistyped(seed):
    chance = random.Random(seed)
    text = chance.choice(TEXTS)
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(SLIPS) + text[at + chance.randint(0, 1) :]
    return tidied(text)


def specs(files):
    return {(part, id_): it.spec for part, held in read_entries(files).items() for id_, it in held.items()}


@pytest.mark.filterwarnings("ignore::ruamel.yaml.error.ReusedAnchorWarning")
def test_a_mistyped_file_is_refused_at_a_line_or_can_be_edited_with_nothing_else_changed():
    edited, item = 0, Item("rules", "a")
    for text in map(mistyped, range(SEEDS)):
        try:
            before = specs(files := {"r.yaml": text})
            if block := block_of(files, item):
                after = specs(with_entry(files, item, with_keys(block, "a", {"weight": 7})))
                wanted = before | {item: before[item].model_copy(update={"weight": 7.0})}
                assert after == wanted or "\t" in text, text  # a tab becomes a space
                edited += 1
        except BrokenPack as broken:
            assert all(1 <= problem.line <= text.count("\n") + 2 for problem in broken.problems)
        except Refusal:
            pass
    assert edited > SEEDS / 10


def test_the_shipped_pack_reads_the_same_once_the_editor_has_written_it(maize_files):
    written = {name: dump(round_trip(text)) for name, text in maize_files.items() if is_rule_file(name)}
    assert specs(written) == specs(maize_files)


@given(st.text("".join(SLIPS) + "a好", min_size=1, max_size=4), st.booleans())
def test_any_text_that_is_written_is_read_back(text, on_one_line):
    document = round_trip("{key: x}" if on_one_line else "key: x")
    document["key"] = text
    (root,) = compose(dump(document))
    assert root.value[0][1].value == text


@pytest.mark.parametrize("hidden", "\x7f\x85\u2028\ufeff\ud800", ids=ascii)
def test_an_invisible_character_is_found_on_its_line(hidden):
    with pytest.raises(BrokenPack, match=r"r.yaml:3: .*invisible"):
        read_entries(
            {"r.yaml": f"# 很长很长很长很长很长很长很长的说明\nrules:\n  a: {{prefer: x{hidden}}}\n\n\n"}
        )


def test_endless_nesting_is_refused():
    with pytest.raises(BrokenPack) as broken:
        read_entries({"deep.yaml": "- " * 500_000})
    assert [problem.kind for problem in broken.value.problems] == ["limit"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("basis: *b", "must repeat one &name"),
        ("basis: &依据 x", "ASCII letters"),
        ("when:x", "a space after"),
    ],
)
def test_a_slip_is_given_its_own_cure(line, words):
    with pytest.raises(BrokenPack, match=words):
        read_entries({"r.yaml": f"rules:\n  a:\n    prefer: y\n    {line}\n    weight: 2\n"})
