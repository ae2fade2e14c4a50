import re

import pytest

from grainsage.knowledge.editing.browsing import search
from grainsage.knowledge.pack.phrasing import phrase_rule, phrase_source
from grainsage.knowledge.pack.schema import RuleSpec


def test_a_rule_reads_as_a_sentence(maize):
    spec = RuleSpec(when='lodging or land == "low_wet"', exclude="variety.plant_height_cm > 300")
    sentence = phrase_rule(maize.pack, spec)
    assert (
        sentence.en == "If Lodged before is yes or Land is “Low and wet”, "
        "drop varieties where Plant height is above 300 cm."
    )
    assert sentence.zh == "如果【倒伏过】为“是”，或【地块】是“涝洼地”，排除【株高】高于300 厘米的品种。"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('"MR" <= variety.stalk_rot', "Stalk rot is at least “moderately resistant”"),
        ('sowing_date > "05-10"', "Sowing date is after 10 May"),
        ("area_ha >= 3", "Area is at least 3 ha"),
        ("variety.starch_pct < 72.125", "Starch is below 72.125%"),
        ("1 - (2 - 3) * 4 - (5 + 6)", "1 − (2 − 3) × 4 − (5 + 6)"),
        ("not (lodging and irrigated)", "not (Lodged before is yes and Irrigation is yes)"),
        ("no_such_fact  > 1", "no_such_fact > 1"),
    ],
)
def test_expressions(maize, source, words):
    assert phrase_source(maize.pack, source).en.replace(" %", "%") == words


def test_no_shipped_rule_shows_a_programmers_name(maize):
    for rule in maize.pack.rules.values():
        sentence = phrase_rule(maize.pack, rule.spec)
        assert not re.search(r"[a-z]_[a-z]", sentence.en) and not re.search(r"[a-z]{4}", sentence.zh), (
            sentence
        )


def test_search_finds_words_of_either_language_and_of_the_text(maize, maize_files):
    def found(typed):
        return [entry.id for entry in search(maize.pack, maize_files, "rules", typed)]

    assert "exposed-field" in found("涝洼地 倒伏") and "exposed-field" in found("LOW and wet")
    assert found("ripens")[0] == "ripens"
    assert found("the season starts on 16 May, and a day later") == ["late-sowing-heat"]
