import re

import pytest
from made_up import BEANS, bean_files

from grainsage.knowledge.errors import BrokenPack
from grainsage.knowledge.pack.loading import load_pack

EVIDENCE = "evidence: {rows: 9, support: 0.5, confidence: 0.9, lift: 2, accuracy: 0.8}"


def problems(files):
    with pytest.raises(BrokenPack) as broken:
        load_pack(files)
    return broken.value.problems


@pytest.mark.parametrize(
    ("body", "line", "kind", "words"),
    [
        ("when: wndy\n    require: true", 3, "unknown_name", "windy"),
        ("when: windy\n    require: variety.hieght > 1", 4, "unknown_name", "variety.height"),
        ("when: rain\n    require: true", 3, "wrong_type", "number"),
        ("when: variety.height > 1\n    require: true", 3, "wrong_type", "about the field"),
        ("compute: {x: variety.height}", 3, "wrong_type", "about the field"),
        ("require: variety.height", 3, "wrong_type", "yes_no"),
        ("require: true\n    because: '{hieght}'", 4, "unknown_name", "hieght"),
        ("require: true\n    because: 'a { b'", 4, "syntax", "unmatched"),
        ("require: true\n    because: {en: a, b, zh: c}", 4, "syntax", "comma"),
        ("requier: true", 3, "unknown_name", "did you mean 'require'"),
        ('exclude: variety.name in ["alpha", "bata"]', 3, "unknown_name", "did you mean 'beta'"),
        ("conclude: {x: rain - 1}", 3, "wrong_type", "use `compute`"),
        ("prefer: variety.height", 3, "wrong_type", "share"),
        ("when: soil == good\n    require: true", 3, "unknown_name", "needs quotes"),
        ("when: wet AND windy\n    require: true", 3, "syntax", "lower case"),
        ("when: windy", 2, "syntax", "exactly one"),
        ("require: true\n    exclude: true", 2, "syntax", "exactly one"),
        ("require: true\n    weight: 2", 4, "syntax", "goes with prefer"),
        ("prefer: true\n    weight: much", 4, "wrong_type", "weight"),
        ("require: true\n    require: false", 4, "repeated_id", "line 3"),
        ("when:\n    require: true", 3, "syntax", "no value"),
        ("conclude: {windy: yes}", 3, "repeated_id", "question"),
        ("derive: {height: 1}", 3, "repeated_id", "column"),
        ("conclude: {a__b: 1}", 3, "syntax", "single underscores"),
        ("when: x\n    conclude: {x: yes}", 3, "cycle", "x -> x"),
        ('when: "rust" in seen\n    require: true', 3, "syntax", "single quotes"),
        (
            "when：windy\n    require: true",
            3,
            "syntax",
            "：",
        ),
    ],
)
def test_an_error_names_its_file_line_and_rule(body, line, kind, words):
    (problem,) = problems(bean_files(f"rules:\n  faulty:\n    {body}\n"))
    assert (problem.file, problem.line, problem.rule, problem.kind) == ("rules.yaml", line, "faulty", kind)
    assert words in problem.message
    assert re.search("[\u4e00-\u9fff]", problem.text.zh)
    assert str(problem).startswith(f"rules.yaml:{line}: faulty: ")


def test_an_id_repeated_in_one_file_or_across_two():
    rule = "  same: {require: true}\n"
    (twice,) = problems(bean_files("rules:\n" + rule * 2))
    (across,) = problems(bean_files("rules:\n" + rule, **{"z.yml": "\nrules:\n" + rule}))
    assert (twice.line, twice.rule, twice.kind) == (3, "same", "repeated_id")
    assert (across.file, across.line, across.kind) == ("z.yml", 3, "repeated_id")
    assert "rules.yaml:2" in across.message


def test_a_cycle_names_every_rule_in_it():
    found = problems(
        bean_files("""\
        rules:
          one: {when: c, conclude: {a: yes}}
          two: {compute: {b: not a}}
          three: {when: b, conclude: {c: yes}}
          apart: {when: a, conclude: {d: yes}}
        """)
    )
    assert [(problem.rule, problem.kind) for problem in found] == [
        (r, "cycle") for r in ("one", "two", "three")
    ]


def test_all_faulty_rules_are_named_at_once():
    found = problems(bean_files("rules:\n  a: {require: nope}\n  b: {exclude: rain}\n  c: {require: true}\n"))
    assert [problem.rule for problem in found] == ["a", "b"]


def test_a_fact_has_one_type():
    (problem,) = problems(bean_files("rules:\n  a: {conclude: {x: 1}}\n  b: {conclude: {x: high}}\n"))
    assert (problem.rule, problem.kind) == ("b", "wrong_type")


@pytest.mark.parametrize("mined", ["conclude: {limit: 9}", "when: wet, conclude: {source: 9}"])
def test_mined_rules_cannot_reach_a_written_gate(mined):
    rules = f"""\
        facts:
          source: {{type: number, default: 1}}
        rules:
          chain: {{compute: {{limit: source}}}}
          gate: {{require: variety.height < limit}}
          found: {{{mined}, {EVIDENCE}}}
        """
    (problem,) = problems(bean_files(rules))
    assert (problem.rule, problem.kind, "found" in problem.message) == ("gate", "mined", True)
    assert "gate" in load_pack(bean_files(rules.replace("< limit", "< limit, wish: true"))).rules


def test_aliases_cannot_blow_a_file_up():
    levels = "".join(f"      - &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 9))
    (problem,) = problems(bean_files(f"cases:\n  big:\n    never:\n      - &a0 [x]\n{levels}"))
    assert problem.kind == "limit"


def test_scalars_keep_their_spelling():
    pack = load_pack(
        bean_files("facts:\n  code: {type: text, default: 010}\n  no_: {type: yes_no, default: no}\n")
    )
    assert pack.defaults == {"code": "010", "no_": False}


@pytest.mark.parametrize(
    "saved",
    [
        BEANS.replace(";", "、").replace(",", ";"),
        BEANS.replace(",", "\t"),
        BEANS.replace(",2,", ",2.0E+00,"),
        "Made-up beans,,,,\n\n" + BEANS.replace("\nbeta", "\n,,,,\nbeta"),
        BEANS.replace("name,height", " Name , HEIGHT").replace("good", "Good").replace(",3,", ",３,"),
        BEANS.replace("\n", ",,\n"),
    ],
)
def test_a_table_as_people_save_it(saved):
    clean = load_pack(bean_files()).varieties
    assert load_pack(bean_files(**{"beans.csv": saved})).varieties.columns == clean.columns


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        (BEANS.replace(",3,", ",tall,"), 5, "height: 'tall'"),
        (BEANS.replace("fair", "fare"), 5, "did you mean 'fair'"),
        (BEANS.replace("gamma", "alpha"), 5, "already used at line 2"),
        (BEANS + "合计,6,,,\n", 6, "is a total"),
        (BEANS.replace("gamma", ""), 5, "name is blank"),
        (BEANS.replace("moth,", "moth,,5"), 5, "do not fit"),
        (BEANS.replace("height", "hieght"), 1, "variety.height"),
        (BEANS.replace("name", "title"), 1, "no header"),
    ],
)
def test_a_faulty_table_is_refused_by_line(table, line, words):
    (problem,) = problems(bean_files(**{"beans.csv": table}))
    assert (problem.file, problem.line, words in problem.message) == ("beans.csv", line, True), problem


def test_a_missing_column_cannot_disarm_its_rules():
    without = "".join(line.rpartition(",")[0] + "\n" for line in BEANS.splitlines())
    (problem,) = problems(bean_files(**{"beans.csv": without}))
    assert problem.rule == "variety.withdrawn"
