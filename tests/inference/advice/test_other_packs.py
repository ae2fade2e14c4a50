"""A pack with no places, profile or mining, as a first pack for a new crop is."""

from made_up import consult_beans

from grainsage.inference.advice import profile
from grainsage.inference.advice.search import Filter, search

RULES = """\
rules:
  short: {when: windy, require: variety.height < 2}
  tall: {derive: {tall: variety.height > 1}}
"""


def test_a_variety_s_page_lists_the_labelled_columns_and_no_similar_ones():
    variety = consult_beans("").verdict("beta").variety
    ((_, traits),) = profile.sections(variety)
    assert [(trait.label.zh, trait.value.zh) for trait in traits] == [("株高", "2")]
    assert profile.similar(variety) is None


def test_a_search_is_advice_only_once_something_is_answered():
    assert not consult_beans(RULES).has_field
    found = search(consult_beans(RULES, windy=True), [Filter("variety.tall", text="yes")])
    assert (found.matches, [variety.name for variety in found.ruled_out]) == ([], ["beta", "gamma"])
