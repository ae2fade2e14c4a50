"""The phrases in this folder are model-written and model-labelled."""

from pathlib import Path

import pytest
from paths import TESTS
from phrases import judge, phrases_in


# For many of the awkward ones, a question back is all that can be asked of the chat.
@pytest.mark.parametrize(("name", "least"), [("examples", 1), ("ordinary", 0.98), ("awkward", 0.75)])
def test_none_is_misread_and_most_are_understood_in_full(maize, name, least):
    phrases = phrases_in(Path(__file__).with_name(f"{name}.jsonl"))
    judged = [(phrase["say"], *judge(maize, phrase)[:2]) for phrase in phrases]
    assert [(said, misread) for said, misread, _ in judged if misread] == []
    missed = [(said, missed) for said, _, missed in judged if missed]
    assert len(missed) <= (1 - least) * len(judged), missed


@pytest.mark.parametrize("name", ["set_9", "set_10"])
def test_what_may_be_a_seeds_a_difference_or_another_fields_is_never_noted(maize, name):
    """These are judged in full, and no question of whose or which may follow a plain message."""
    for phrase in phrases_in(TESTS / "benchmarks" / "phrases" / f"{name}.jsonl"):
        misread, missed, turn = judge(maize, phrase)
        assert (misread, missed) == ([], []), phrase["say"]
        assert "asks" in phrase or not turn.state.doubts, phrase["say"]
