from grainsage.knowledge.text.word_lists import (
    DEPOT_WORDS,
    count_added_by_alternatives,
    numbered_phrases,
    phrases,
)


def test_separators_and_alternatives():
    assert list(phrases("undo，(go|step|) back\n没(量|算)过、, ")) == [
        "undo",
        "go back",
        "step back",
        "back",
        "没量过",
        "没算过",
    ]


def test_brackets_without_a_bar_stay_as_they_are():
    assert list(phrases("corn (sweet), N fertiliser, a|b")) == ["corn (sweet)", "N fertiliser", "a|b"]


def test_alternatives_are_counted_without_being_spelt_out():
    assert count_added_by_alternatives("one, " + "(a|b)" * 60) == 2**60 - 1


def test_numbers_and_ordinals():
    found = dict(numbered_phrases("第N类, NTH class, top"))
    assert [found[phrase] for phrase in ("第三类", "第3类", "third class", "top")] == [3, 3, 3, None]


def test_a_plain_list_by_its_keys_and_a_role_that_is_missing():
    assert "whatabout" in DEPOT_WORDS.keys("follow_ups")
    assert list(DEPOT_WORDS.of_role("no_such_role")) == []
