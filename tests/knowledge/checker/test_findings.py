"""Each kind of finding on the made-up beans, and its near misses."""

import json

import pytest
from made_up import BEANS, PACK, bean_files

from grainsage.inference.verify.review import review
from grainsage.knowledge.checker.z3 import solver

WORDY = ("missing_translation", "missing_basis", "missing_because", "unused_question", "unused_fact")
MORE = """\
questions:
  sown: {type: date, ask: Sown?, min: 04-01, max: 06-01}
  area: {type: number, ask: Area?, min: 0, max: 20}
  gusts: {type: yes_no, ask: Gusts?, when: windy, assume: no}
facts:
  guess: {type: number, mined: true}
"""


def problems(*rules, text=""):
    lines = "".join(f"  {id_}: {{{rule}}}\n" for id_, rule in zip("abcdefgh", rules, strict=False))
    return review(bean_files(f"rules:\n{lines}{text}", **{"more.yaml": MORE})).problems


def found(*rules, kinds=None, **more):
    chosen = (p for p in problems(*rules, **more) if (p.kind in kinds if kinds else p.kind not in WORDY))
    return [f"{p.rule} {p.kind}" + "?" * (p.severity == "warning") for p in chosen]


@pytest.mark.parametrize(
    "when",
    [
        "rain > 5 and rain < 3",
        "rain > 9",
        "rain + 1 > 10",
        "2 * rain + area > 38",
        "rain * area > 200",
        "rain > area and area - rain > 0",
        "floor(rain) == 2.5",
        "wet and not wet",
        "not known(wet) and not wet",
        'soil > "good"',
        'soil != "fair" and not known(worth[soil])',
        'count(seen) == 1 and "mite" in seen and "rust" in seen',
        'sown > "05-01" and sown < "05-02"',
        'days_between("04-01", sown) > 61',
        "gusts and not windy",
        "count(which(a=wet, b=not wet)) > 1",
        "windy and not known(gusts)",
    ],
)
def test_a_condition_that_can_never_hold(when):
    assert found(f"when: '{when}', caution: true") == ["a never_true"]


@pytest.mark.parametrize(
    "rule",
    [
        "when: rain >= 9, caution: true",
        "when: rain > 3 and rain < 3.001, caution: true",
        "when: rain * area == 180, caution: true",
        "when: round(rain) == 2 and rain >= 2.5, caution: true",
        "when: known(rain) and not known(1 / rain), caution: true",
        "when: guess > 1, caution: true",
        "caution: variety.height > 1000",
        """caution: '"x" in variety.name and "y" not in variety.name'""",
    ],
)
def test_a_condition_that_only_seldom_holds(rule):
    assert found(rule) == []


def test_what_rounding_makes_true_is_no_error():
    assert 0.1 + 0.2 != 0.3
    assert found("when: rain == 0.1 and rain + 0.2 != 0.3, caution: true") == ["a never_true?"]


def test_the_line_is_that_of_the_key_and_the_text_says_what_to_look_at():
    text = "  z:\n    when: wet and rain < 2\n    exclude: variety.height < rain and variety.height > 5\n"
    (problem,) = (problem for problem in problems(text=text) if problem.kind == "never_true")
    assert (problem.file, problem.line) == ("rules.yaml", 4)
    assert "while `when` is" in problem.message and "rain (at least 0, at most 9)" in problem.message
    assert "wet" not in problem.message


def test_chains_priorities_and_defaults():
    low, high = "when: wet, conclude: {x: low}", "when: rain > 5, conclude: {x: high}, priority: 1"
    assert found(low, high, """when: 'x == "low" and rain > 6', caution: true""") == ["c never_true"]
    flag = ("when: wet, conclude: {x: yes}", "when: not x, caution: true")
    assert found(*flag) == ["b never_true"]
    assert found(*flag, text="facts: {x: {type: yes_no, default: no}}") == []
    assert found("derive: {d: abs(variety.height)}", "for: variety.d < 0, advise: Hm") == ["b never_true"]


def test_a_question_that_is_never_asked():
    text = "questions: {q: {type: yes_no, ask: Q, when: wet, prompt: not wet},"
    text += " p: {type: yes_no, ask: P, when: rain < 0}}"
    assert found("when: p, caution: true", text=text) == ["p never_true", "q never_true"]


def test_only_the_first_of_a_dead_chain_is_named():
    chain = ("when: rain > 9, conclude: {x: yes}", "when: x, conclude: {y: yes}", "when: y, caution: true")
    assert found(*chain, "when: y and not y, demote: true") == ["a never_true", "d never_true"]


def test_a_conflict_has_the_fewest_answers():
    rules = (
        "when: rain > 2.5 and (wet or windy), conclude: {x: 1}",
        "when: count(seen) > 0, compute: {x: 2}",
    )
    (problem,) = (problem for problem in problems(*rules) if problem.kind == "conflict")
    assert (problem.rule, problem.severity, len(problem.example)) == ("b", "error", 3)
    assert "a (rules.yaml:2)" in problem.message and "," not in dict(problem.example)["seen"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (("when: rain <= 3, conclude: {x: 1}", "when: rain >= 3, conclude: {x: 2}"), ["b conflict"]),
        (("when: rain < 3, conclude: {x: 1}", "when: rain >= 3, conclude: {x: 2}"), []),
        (("when: rain == 3, conclude: {x: 6}", "when: rain > 0, compute: {x: rain * 2}"), []),
        (("when: wet, conclude: {x: 1}", "when: windy, conclude: {x: 2}, priority: 1"), []),
        (("when: wet, conclude: {x: 1}", "when: windy, conclude: {x: 2}",
          "when: wet and windy, conclude: {x: 3}, priority: 1"), []),
        (("when: rain * area > 170, conclude: {x: 1}", "when: wet, conclude: {x: 2}"), ["b conflict"]),
        (("for: variety.height > 50, derive: {d: 1}", "when: wet, derive: {d: 2}"), ["b conflict"]),
        (("conclude: {x: 1}", "conclude: {x: 2}", "when: x == 1, caution: true"), ["b conflict"]),
        (("""for: '"q" in variety.name', derive: {d: 1}""", "derive: {d: 2}"), ["b conflict"]),
        (("when: roughly(rain) == 1.23, conclude: {x: 1}", "conclude: {x: 2}"), ["b conflict?"]),
    ],
)  # fmt: skip
def test_conflicts(rules, expected):
    assert found(*rules) == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (("exclude: variety.height > 3", "exclude: variety.height > 2"), "a"),
        (("exclude: variety.height > 2", "exclude: 2 < variety.height"), "b"),
        (("require: variety.height <= 2", "when: wet, exclude: variety.height > 2"), "b"),
        (("require: variety.height <= 2", "require: variety.height <= 5"), "b"),
        (("exclude: variety.height > 2, wish: true", "exclude: variety.height > 3"), ""),
        (("demote: variety.height > 2", "when: wet, demote: variety.height > 2"), "b"),
        (("demote: variety.height > 2, priority: 1", "when: wet, demote: variety.height > 2"), ""),
        (("prefer: variety.height > 2", "when: wet, prefer: variety.height > 2"), ""),
        (("when: wet, prefer: variety.height > 2", "when: wet == true, prefer: variety.height > 2"), "b"),
        (("caution: true, because: Hm", "when: wet, caution: true, because: Oh"), ""),
        (("advise: Hm", "when: wet, advise: Hm"), "b"),
        (("when: wet and windy, conclude: {x: 1}", "when: wet, conclude: {x: 1}"), "a"),
        (("when: wet, conclude: {x: 1}", "when: rain > 1, conclude: {x: 2}, priority: 1",
          "when: wet and windy, conclude: {x: 1}, priority: 2"), ""),
        (("when: known(wet), conclude: {x: 1}", "when: wet, conclude: {x: 2}, priority: 1",
          "when: not wet, conclude: {x: 3}, priority: 1"), "a"),
    ],
)  # fmt: skip
def test_subsumed(rules, expected):
    assert found(*rules, kinds=["subsumed"]) == [f"{rule} subsumed?" for rule in expected]


def test_a_large_group_is_searched_and_its_findings_are_capped():
    bands = {f"r{n}": {"exclude": f"{n + 9} <= variety.height < {n + 10}"} for n in range(60)}
    bands["inner"] = {"when": "wet", "exclude": "20.2 < variety.height < 20.4"}
    clashing = {f"c{n}": {"when": f"rain > {n / 10}", "conclude": {"x": n}} for n in range(40)}
    result = review(bean_files(json.dumps({"rules": bands | clashing}, indent=1)))
    assert [problem.rule for problem in result.problems if problem.kind == "subsumed"] == ["inner"]
    assert len(result.errors) == 10 and sum("more like this" in e.message for e in result.errors) == 1


def test_running_out_of_steps_gives_no_error(monkeypatch):
    monkeypatch.setattr(solver, "STEPS_EACH", 1)
    monkeypatch.setattr(solver, "STEPS_IF_SPENT", 1)
    monkeypatch.setattr(solver, "STEPS_IN_ALL", 1)
    rules = ("when: rain + area > 28.9, conclude: {x: 1}", "when: rain - area > 8.9, conclude: {x: 2}")
    assert found(*rules) == ["pack undecided?", "b undecided?"]


def test_unused_questions_and_facts():
    rules = (
        "when: gusts, advise: '{rain} mm'",
        "when: wet, conclude: {gues: 1}",
        "when: known(sown), conclude: {y: 1}",
    )
    rules += ("when: y > 0 and count(seen) > 0, caution: true, because: '{soil}'",)
    assert found(*rules, kinds=WORDY[3:]) == [
        "area unused_question?",
        "wet unused_question?",
        "b unused_fact?",
    ]
    assert any("did you mean 'guess'" in problem.message for problem in problems(*rules))


@pytest.mark.parametrize(
    ("because", "missing"),
    [
        ("Too tall", "Chinese"),
        ("太高", "English"),
        ("{en: Too tall}", "Chinese"),
        ("{en: Too tall, zh: Tai gao}", "Chinese"),
        ("{en: '', zh: 太高}", "English"),
        ("{en: Taller than 郑单958, zh: 比郑单958高}", None),
        ("'{variety.height}'", None),
    ],
)
def test_missing_translations(because, missing):
    said = [
        p.message for p in problems(f"caution: true, basis: made up, because: {because}") if p.rule == "a"
    ]
    assert [message.split(".")[0] for message in said] == ([f"`because` has no {missing}"] if missing else [])


def test_names_and_figures_need_no_translation():
    options = "{a: 郑单958, b: pH, c: 10, d: {en: Pioneer, zh: Pioneer}, e: alpha, f: Other}"
    text = f"questions: {{q: {{type: choice, ask: {{en: Which, zh: 哪个}}, options: {options}}}}}"
    (problem,) = (p for p in problems(text=text) if (p.rule, p.kind) == ("q", "missing_translation"))
    assert "options.f" in problem.message


def test_missing_basis_and_because():
    rules = ("demote: true, basis: made up", "prefer: true", "prefer: wet, weight: -1, basis: made up")
    expected = ["worth missing_basis?", "a missing_because?", "b missing_basis?", "c missing_because?"]
    assert found(*rules, kinds=WORDY[1:3]) == expected


def test_a_slip_that_loads_is_an_error():
    assert found("caution: true, because: {en: Tall，zh：高}") == ["a syntax"]


def errors(rules, **files):
    return [(error.file, error.rule, error.kind) for error in review(bean_files(rules, **files)).errors]


DEAD = "  dead: {when: rain > 9, caution: true}\n"


@pytest.mark.parametrize(
    ("faulty", "kinds"),
    [
        ("  a: {when: wat, conclude: {x: yes}}\n", ["unknown_name"]),
        ("  a: {wen: wet, conclude: {x: yes}}\n", ["unknown_name"]),
        ("  a: {compute: {x: wat}}\n", ["unknown_name"]),
        ("  a:\n    when:\n    conclude: {x: yes}\n", ["syntax"]),
        ("  a:\n    when：wet\n    conclude: {x: yes}\n", ["syntax"]),
        ("  a: {when: wet, conclude: {x: yes}}\n  a: {when: windy, conclude: {x: yes}}\n", ["repeated_id"]),
        ("  a: {when: x, conclude: {x: yes}}\n", ["cycle"]),
        ("  a: {conclude: {x: yes}, exclude: true}\n", ["syntax"]),
    ],
)
def test_what_rests_on_a_faulty_rule_is_not_blamed(faulty, kinds):
    readers = "  b: {when: x, conclude: {y: yes}}\n  c: {when: y, caution: true}\n"
    cases = "cases:\n  one: {fires: [a, c], facts: {y: yes}}\n"
    expected = [("rules.yaml", "a", kind) for kind in kinds] + [("rules.yaml", "dead", "never_true")]
    assert errors(f"rules:\n{faulty}{readers}{DEAD}{cases}") == expected


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("pack.yaml", "variety.height: {type: number", "variety.height: {type: numbr"),
        ("pack.yaml", "variety.height: {type: number", "variety.height: {unit: ell, type: number"),
        ("pack.yaml", "scale: grades, ask", "scale: grads, ask"),
        ("pack.yaml", "ordered: true", "orderd: true"),
        ("pack.yaml", "good: 1}", "god: 1}"),
        ("pack.yaml", "ask: Wet?", "ask: Wet?, when: wat"),
        ("pack.yaml", "title: Made-up beans", "title: Made-up beans, summary: [variety.hight]"),
        ("beans.csv", "beta,2", "beta,two"),
    ],
)
def test_what_rests_on_a_faulty_declaration_is_not_blamed(file, old, new):
    rules = """rules:\n  a: {when: 'wet and worth[soil] > 0',"""
    rules += """ exclude: 'variety.height > 2 or variety.name == "beta"'}\n"""
    text = {"pack.yaml": PACK, "beans.csv": BEANS}[file].replace(old, new)
    first, *rest = errors(rules + DEAD, **{file: text})
    assert (first[0], rest) == (file, [("rules.yaml", "dead", "never_true")])


def test_a_file_that_is_not_yaml_gives_one_error():
    broken = 'rules:\n  a: {when: wet, conclude: {x: yes}}\n  b:\n    advise: "Open\n'
    broken += '  c: {advise: "Hm"}\n  d: {advise: "Oh"}\n'
    reader = "rules:\n  e: {when: x, caution: true}\n"
    assert [error[0] for error in errors(reader + DEAD, **{"a.yaml": broken})] == ["a.yaml", "rules.yaml"]
