import pytest

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.answers import read_answer
from grainsage.knowledge.text.numerals import read_numeral


def test_numerals():
    exact = {
        "两千六": 2600,
        "一百零五": 105,
        "2万5": 25_000,
        "三点五": 3.5,
        "二六五零": 2650,
        "1.2万": 12_000,
    }
    assert {text: read_numeral(text) for text in exact} == exact
    assert {read_numeral(text) for text in ("两三", "十五六", "二三十", "十来", "", "9" * 99)} == {None}


@pytest.mark.parametrize(
    ("question", "typed", "value"),
    [
        ("area_ha", "三垧半", 3.5),
        ("area_ha", "四十五畝", 3),
        ("land", "洼地", "low_wet"),
        ("troubles", "乌米 青枯", ("stalk_rot", "head_smut")),
        ("sowing_date", "五月十号", "05-10"),
    ],
)
def test_any_answer_takes_the_pack_s_words(maize, question, typed, value):
    assert read_answer(maize.pack, maize.pack.questions[question], typed) == value


@pytest.mark.parametrize(
    ("question", "typed"), [("area_ha", "两三垧"), ("area_ha", "十大亩"), ("land", "山区")]
)
def test_but_not_the_vague_ones(maize, question, typed):
    with pytest.raises(Refusal):
        read_answer(maize.pack, maize.pack.questions[question], typed)
