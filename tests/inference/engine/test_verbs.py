"""What each verb does, above all with a value that is unknown (the made-up bean `delta` has none)."""

from made_up import consult_beans, names, said


def one_rule(rule, **answers):
    return consult_beans(f"rules:\n  it: {{{rule}}}\n", **answers)


def test_require_drops_the_unknown_and_says_what_is_missing():
    consultation = one_rule("require: variety.height < 3, because: Too tall.")
    assert names(consultation) == ["alpha", "beta"]
    assert "Not known: Height" in said(consultation.verdict("delta").notes)[0]
    assert said(consultation.verdict("gamma").notes) == ["Too tall. (Height: 3)"]


def test_a_require_that_reads_an_unknown_fact_passes_nothing():
    assert names(one_rule("require: variety.height < rain")) == []
    assert names(one_rule("require: variety.height < rain", rain=2.0)) == ["alpha"]


def test_exclude_keeps_the_unknown_with_a_caution():
    consultation = one_rule("exclude: variety.height > 1")
    assert {offer.name: said(offer.cautions) for offer in consultation.shortlist} == {
        "alpha": [],
        "delta": ["Not rated: Height."],
    }


def test_prefer_ranks_the_unknown_between_good_and_bad():
    consultation = one_rule('prefer: variety.grade == "fair", because: Fair.')
    assert names(consultation) == ["gamma", "delta", "alpha", "beta"]
    assert [said(offer.reasons) for offer in consultation.shortlist] == [["Fair."], [], [], []]
    assert [(offer.place, offer.tied) for offer in consultation.shortlist] == [
        (1, False),
        (2, False),
        (3, True),
        (3, True),
    ]


def test_a_share_adds_that_much_of_the_weight():
    assert one_rule("prefer: variety.height / 2.5, weight: 10").screening.scores.tolist() == [4, 8, 5, 10]


def test_demote_outweighs_any_score_and_spares_the_unknown():
    consultation = consult_beans("""\
        rules:
          tall: {prefer: variety.height / 3, weight: 999}
          last: {demote: variety.height > 1, because: Tall.}
        """)
    assert names(consultation) == ["delta", "alpha", "gamma", "beta"]
    assert said(consultation.shortlist[2].cautions) == ["Tall."]


def test_caution_and_advice_say_nothing_of_the_unknown():
    consultation = consult_beans("""\
        rules:
          warn: {caution: variety.height > 0, because: Mind it., if_all: All are like that.}
          stake: {advise: "Stake at {variety.height}."}
          water: {advise: "Give {rain}."}
        """)
    assert {
        o.name: said(o.cautions + o.planting) for o in consultation.shortlist if o.name in ("beta", "delta")
    } == {
        "beta": ["Mind it.", "Stake at 2."],
        "delta": [],
    }
    assert consultation.advice == consultation.warnings == []


def test_priority_settles_a_fact_before_its_readers_fire():
    rules = """\
        facts:
          risk: {type: choice, scale: grades, default: good}
        rules:
          a-reader: {when: risk == "fair", conclude: {acted: yes}}
          weak: {when: wet, conclude: {risk: fair}}
          rival: {when: rain > 1, conclude: {risk: poor}}
          strong: {when: windy, conclude: {risk: poor}, priority: 1}
        """
    for answers, risk, acted in (
        ({}, "good", None),
        ({"wet": True}, "fair", True),
        ({"wet": True, "windy": True}, "poor", None),
        ({"wet": True, "rain": 2.0}, None, None),
    ):
        values = consult_beans(rules, **answers).values
        assert (values["risk"], values["acted"]) == (risk, acted)


def test_not_knowing_is_neither_yes_nor_no():
    assert names(one_rule("when: not windy, require: false", windy=None)) == [
        "alpha",
        "beta",
        "delta",
        "gamma",
    ]
    assert said(one_rule("require: true", windy=None).assumptions) == [
        "windy: not known, so it was not taken into account."
    ]


def test_rules_that_disagree_are_named_and_no_answer_is_blamed():
    rules = """\
        rules:
          low: {when: wet, conclude: {limit: 2}}
          high: {when: windy, conclude: {limit: 9}}
          gate: {require: variety.height < limit}
        """
    consultation = consult_beans(rules, wet=True, windy=True)
    assert (consultation.shortlist, consultation.causes) == ([], [])
    assert "not known: limit" in consultation.headline.en
    assert "The rules high, low disagree about limit" in said(consultation.warnings)[0]
