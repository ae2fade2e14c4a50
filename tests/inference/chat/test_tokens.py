from hypothesis import given
from hypothesis import strategies as st

from grainsage.inference.chat.tokens import Span, atoms_of, joined, stretches, tokenise
from grainsage.knowledge.pack.words import Sense


def cost(spans):
    return 1 + min(span.penalty for span in spans) if spans else 2


def cut(text, words):
    atoms = atoms_of(text)
    spans = [Span(*each, Sense("word")) for each in stretches(atoms, 9) if text[slice(*each)] in words]
    return tokenise(text, atoms, spans, cost)


def test_the_cheapest_cut_wins_over_the_longest_first_word():
    tokens = cut("没有病", {"没有", "没", "有病"})
    assert [token.text for token in tokens] == ["没", "有病"]
    assert [token.text for token in cut("没有病", {"没有", "没", "有病", "病"})] == ["没有", "病"]


def test_a_word_is_never_found_inside_a_latin_word_or_a_number():
    assert not any(token.senses for token in cut("nothing 1958", {"no", "958"}))


def test_a_guess_yields_to_a_word_spelt_rightly():
    spans = [Span(0, 2, Sense("guess"), 0.5), Span(0, 2, Sense("right")), Span(0, 2, Sense("also"))]
    (token,) = tokenise("镇来", atoms_of("镇来"), spans, cost)
    assert [sense.role for sense in token.senses] == ["right", "also"]


def test_without_marks_a_number_keeps_its_own():
    text = "ca3, 43,800.5 t!"
    assert [text[slice(*atom)] for atom in atoms_of(text, marks=False)] == ["ca", "3", "43,800.5", "t"]


@given(st.text("没有病ab1 ,", max_size=12), st.sets(st.text("没有病ab1 ", min_size=1, max_size=3)))
def test_no_character_is_lost(text, words):
    text = " ".join(text.split())
    tokens = cut(text, words)
    assert joined(tokens) == text and all(text[token.start : token.end] == token.text for token in tokens)
