import re

from bad_input.fuzzing import FIGURES, ODD, damaged, in_both_languages, tries
from hypothesis import given
from hypothesis import strategies as st
from made_up_notices import labelled

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.language.types import read
from grainsage.knowledge.notices.reading import read_notices
from grainsage.knowledge.pack.column_ranges import range_fault

TEXTS = [text for text, _ in labelled().values()]
CLAUSES = sorted({clause for text in TEXTS for clause in re.findall(r"[^，。；\n]+.?", text)})


@st.composite
def refigured(draw):
    """A notice in which some figures are others."""
    parts = re.split(r"(\d[\d.]*)", draw(st.sampled_from(TEXTS)))
    for at in draw(st.lists(st.sampled_from(range(1, len(parts), 2)), max_size=8)):
        parts[at] = draw(FIGURES | ODD)
    return "".join(parts)


def test_a_paste_is_refused_or_gives_values_that_the_pack_accepts(maize):
    pack = maize.pack
    shuffled = st.lists(damaged(st.sampled_from(CLAUSES)), min_size=4, max_size=25).map("".join)

    @tries(100)
    @given(damaged(refigured()) | shuffled)
    def check(text):
        try:
            records = read_notices(text, pack)
        except Refusal as refusal:
            assert in_both_languages(refusal.text)
            return
        for record in records:
            assert all(in_both_languages(doubt.why) for doubt in record.doubts)
            for reading in record.readings:
                name = f"variety.{reading.column}"
                assert reading.words and reading.cell.isprintable()
                assert read(pack.scope.types[name], reading.cell) == reading.value
                assert not range_fault(pack, name, reading.value)

    check()
