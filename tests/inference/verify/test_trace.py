"""What fired, what did not and why, on made-up rules."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up import beans, consult_beans

from grainsage.inference.verify.cases import unfired
from grainsage.inference.verify.trace import Trace, failing, unmet
from grainsage.ui.render.chain import chain_dot

RULES = """
facts:
  exposed: {type: yes_no, default: no}
rules:
  gusts: {when: windy and rain > 5, conclude: {exposed: yes}}
  usual: {conclude: {limit: 3}}
  lower: {when: exposed, conclude: {limit: 1}, priority: 1}
  short: {exclude: variety.height > limit}
  sturdy: {when: 'exposed and not (wet or soil == "poor")', prefer: variety.grade == "good", weight: 2}
  guess: {derive: {size: 1}}
  measured: {derive: {size: 2}, priority: 1}
  tall: {derive: {size: 3}, for: variety.height > 2, priority: 2}
  one-way: {when: wet, conclude: {drains: yes}}
  other-way: {when: wet, conclude: {drains: no}}
  ditch: {when: drains, advise: Dig.}
cases:
  calm: {answers: {windy: no, wet: yes}, at_least: 1}
  unreadable: {answers: {windy: yes, rain: 99}, at_least: 1}
"""


def trace_of(**answers):
    return Trace(consult_beans(RULES, **answers))


def why_not(id_, **answers):
    trace = trace_of(**answers)
    return unmet(trace, trace.pack.rules[id_])


def test_each_firing_says_what_it_did():
    firings = trace_of(windy=True, rain=6.0, wet=False, soil="good").firings
    assert {id_: (firing.effects[0].en, firing.lost_to) for id_, firing in firings.items()} == {
        "gusts": ("exposed: Yes", ()),
        "usual": ("limit: 3, but lost on priority to lower", ("lower",)),
        "lower": ("limit: 1", ()),
        "short": ("drops 2", ()),
        "sturdy": ("favours 1, weight 2", ()),
        "guess": ("size, but lost on priority to measured", ("measured",)),
        "measured": ("size, for 3", ()),
        "tall": ("size, for 1", ()),
    }


def test_only_the_parts_that_fail_are_named():
    (rain,) = why_not("gusts", windy=True, rain=2.0)
    assert (rain.unknown, rain.readings[0].text.en, rain.readings[0].origin.en) == (
        False,
        "rain: 2",
        "as answered",
    )
    exposed, soil = why_not("sturdy", windy=True, wet=False, soil=None)
    assert (exposed.readings[0].silent, exposed.readings[0].missing) == (("gusts",), ("rain",))
    assert "default" in exposed.readings[0].origin.en
    assert soil.unknown and "don't know" in soil.readings[0].origin.en
    assert why_not("short") == []


def test_a_disagreement_is_named_on_both_sides():
    assert why_not("ditch", wet=True)[0].readings[0].origin.en == "one-way, other-way disagree"
    assert "other-way disagrees" in trace_of(wet=True).firings["one-way"].effects[0].en


CONDITIONS = st.recursive(
    st.sampled_from(["windy", "wet", "rain > 3", "known(rain)"]),
    lambda inner: st.one_of(
        st.builds("not ({})".format, inner),
        st.builds("({}) {} ({})".format, inner, st.sampled_from(["and", "or"]), inner),
        st.builds("({}) if ({}) else ({})".format, inner, inner, inner),
    ),
    max_leaves=6,
)
TRUTHS, SCOPE = st.sampled_from([True, False, None]), beans().pack.scope


@settings(max_examples=80)
@given(CONDITIONS, TRUTHS, TRUTHS, st.sampled_from([1.0, 5.0, None]))
def test_a_condition_fails_exactly_when_a_smallest_part_does(source, windy, wet, rain):
    test, values = SCOPE.parse(source), {"windy": windy, "wet": wet, "rain": rain}
    parts = list(failing(test, values))
    assert bool(parts) == (test.evaluate(values) is not True)
    for part in parts:
        inner = part.parts[0] if part.operation == "not" else part
        assert part.evaluate(values) is not True and inner.operation not in ("and", "or", "not", "if")


def test_rules_that_no_case_fires():
    assert {rule.id for rule in unfired(beans(RULES))} == {"gusts", "lower", "sturdy", "ditch"}


def test_the_graph_joins_answers_through_facts_to_effects():
    trace = trace_of(windy=True, rain=6.0)
    dot = chain_dot(trace, trace.around_rule(trace.pack.rules["short"]), "en", str)
    keys = dict(re.findall(r"(?m)^(\d+) \[label.*href=<(.*?)>", dot))
    assert {
        (keys[a], keys[b], bool(dashed)) for a, b, dashed in re.findall(r"(\d+) -> (\d+) (\[)?", dot)
    } == {
        ("name:windy", "rule:gusts", False),
        ("name:rain", "rule:gusts", False),
        ("rule:gusts", "rule:lower", False),
        ("rule:usual", "rule:lower", True),
        ("rule:lower", "rule:short", False),
    }


@pytest.mark.parametrize("answers", [{}, {"county": "榆树市", "lodging": "yes", "sowing_date": "05-15"}])
def test_every_maize_rule_either_fired_or_has_a_reason(consult, answers):
    trace = Trace(consult(**answers))
    for rule in trace.pack.rules.values():
        assert bool(unmet(trace, rule)) != (rule.id in trace.firings)
    assert len(trace.set_off()) < len(trace.firings) / 2
