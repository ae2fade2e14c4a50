import json
import random

import pytest
from farmers import random_farmer
from made_up import consult_beans

from grainsage.inference.advice.comparison import compare
from grainsage.inference.advice.consultation import Consultation
from grainsage.inference.chat.field.report import Comparison
from grainsage.knowledge.errors import Refusal

TALL = "rules:\n  tall: {prefer: variety.height / 3, weight: 3, because: It is tall.}\n"


def said(comparison):
    return " ".join(sentence.en for sentence in comparison.sentences)


def test_the_better_one_is_named_with_the_reason_whatever_the_order():
    field = consult_beans(TALL, windy=False)
    one, other = compare(field, ["alpha", "gamma"]), compare(field, ["gamma", "alpha", "gamma"])
    assert (one.names, other.names, one.best) == (("alpha", "gamma"), ("gamma", "alpha"), ("gamma",))
    assert one.sentences == other.sentences and "gamma is ahead on this: It is tall." in said(one)


def test_one_that_is_ruled_out_is_never_favoured_however_it_scores():
    field = consult_beans(
        TALL + "  wind: {when: windy, exclude: variety.height > 2, because: It falls.}", windy=True
    )
    comparison = compare(field, ["gamma", "alpha"])
    assert comparison.best == ("alpha",) and "only alpha" in said(comparison)
    assert "gamma is not recommended for this field. It falls." in said(comparison)
    assert compare(field, ["gamma"]).best == ()


def test_a_demoted_one_is_behind_for_that_reason():
    field = consult_beans(TALL + "  old: {demote: variety.height > 2, because: It is old.}", windy=True)
    assert "gamma can be grown too, but comes lower, in place 4. It is old." in said(
        compare(field, ["gamma", "alpha"])
    )


def test_on_random_fields_the_best_pass_and_near_equals_are_equals(maize):
    rng, equals = random.Random(1), 0
    for _ in range(40):
        field = Consultation(maize, random_farmer(maize.pack, rng))
        passing = [maize.catalogue.names[row] for row in field.ranks]
        start = rng.randrange(len(passing) or 1)
        comparison = compare(field, [*rng.sample(maize.pack.varieties.keys, 2), *passing[start : start + 2]])
        ranked = [name for name in passing if name in comparison.names]
        assert list(comparison.best) == ranked[: max(len(comparison.best), 1)]
        offers = {each.name: each.offer for each in comparison.entrants}
        assert {name for name in ranked if offers[name].place == offers[ranked[0]].place} <= {
            *comparison.best
        }
        assert all(note.text.en in said(comparison) for n in comparison.best for note in offers[n].cautions)
        equals += len(comparison.best) > 1
        assert ("about equally" in said(comparison)) == (len(comparison.best) > 1)
    assert equals > 3


def test_with_no_field_only_records_are_compared_but_a_withdrawal_is_said(maize, consult):
    table = maize.pack.varieties
    withdrawn = next(key for key in table.keys if table.row(key)["variety.withdrawn_in_jilin"])
    comparison = compare(consult(), ["958", withdrawn])
    assert comparison.best == () and "is not advice" in said(comparison)
    assert [bool(each.objections) for each in comparison.entrants] == [False, True]
    assert "Yields from different trials, or for different uses, cannot be compared" in said(comparison)
    found = json.loads(json.dumps(Comparison.of(comparison, "zh").as_dict()))
    assert found["names"] == ["郑单958", withdrawn] and {len(row["values"]) for row in found["rows"]} == {2}


@pytest.mark.parametrize("names", [[], ["alpha", "omega"], list("abcdefg")])
def test_no_name_an_unknown_one_and_too_many_are_refused(names):
    with pytest.raises(Refusal):
        compare(consult_beans(TALL), names)
