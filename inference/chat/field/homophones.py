"""Finds words typed with a wrong character of the same sound, as 镇来 for 镇赉 or 大班病 for 大斑病."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ....knowledge.pack.model import Pack
from ....knowledge.pack.words import Sense, common_words, senses_of
from ....knowledge.text.spelling import sound_alike
from ..tokens import Span
from .names import place_senses

#: Dearer than two known words, and cheaper than a known one with an unknown character.
_PENALTY = 1.3
#: Cheaper than two known words, for a place that is a whole clause.
_PENALTY_ALONE = 0.8
_MARKS = " ,.。!"


@lru_cache(maxsize=4)
def _by_character(pack: Pack) -> dict[str, list[tuple[int, str, Sense]]]:
    """Each word under each of its characters, since at least one must be right."""
    words = [
        (word, sense)
        for word, senses in senses_of(pack).items()
        for sense in senses
        if sense.role in ("answer", "topic") and sense.strength == "say"
    ]
    found: dict[str, list[tuple[int, str, Sense]]] = {}
    for word, sense in (*words, *place_senses(pack).pairs()):
        for at, character in enumerate(word if len(word) > 1 and not word.isascii() else ""):
            found.setdefault(character, []).append((at, word, sense))
    return found


def sounding_alike(pack: Pack, text: str, known: set[int]) -> Iterator[Span]:
    """Each stretch that sounds like a known word or place.

    `known` are the positions that words spelt rightly cover. Only a place is preferred to those.
    Two characters sound like too many everyday words to be clear by themselves.
    """
    words, particles = _by_character(pack), "".join(common_words()["attributive"])
    for position, character in enumerate(text):
        for at, word, sense in words.get(character, ()):
            start, end = position - at, position - at + len(word)
            if sense.role != "place" and known.issuperset(range(start, end)):
                continue
            if (
                start >= 0
                and text[start:end] != word
                and sound_alike(text[start:end], word, loosely=sense.role == "place")
            ):
                beside = text[:start][-1:] + text[end:].lstrip(particles)[:1]
                alone = sense.role == "place" and not beside.strip(_MARKS)
                heard = sense if len(word) > 2 else replace(sense, strength="by_sound")
                yield Span(start, end, heard, _PENALTY_ALONE if alone else _PENALTY)
