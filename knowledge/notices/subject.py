"""Covers what a notice says of other things: breeders, parents, and regions that the pack is not for."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .passages import STOP, Passage, Span
from .phrasebook import Phrasebook
from .sections import Notice


def about_the_variety(notice: Notice, book: Phrasebook) -> Passage:
    """Covers all that a notice says of other things than the variety.

    Traits that have no heading may run on from a breeder or a pedigree: then only its first words go.
    """
    passage, spans = notice.passage, []
    described = [start for words in book.layout.descriptions for start, _ in passage.spans(words)]
    first = min(described) if described and not notice.under("traits") else -1
    for section in notice.under("origin", "people"):
        start, end = section.span
        if start <= first:
            end = start + len(re.split("[。;]", section.lines[0])[0])
        spans.append((start, end))
    return passage.without(spans)


def other_regions(notice: Notice, passage: Passage, book: Phrasebook) -> Iterator[Span]:
    words, text = book.subject, passage.text
    shared = passage.spans(words.shared)
    for section in notice.sections:
        start, end = section.span
        turns = [(_turn(text, found), False) for found in words.home.finditer(text, start, end)]
        if len(shared) == 1 and turns and turns[0][0] < shared[0][0] < end:
            turns.append((shared[0][0], False))
        turns += [(_turn(text, found), True) for found in words.away.finditer(text, start, end)]
        turns.sort()
        for index, ((position, away), (following, _)) in enumerate(pairwise([*turns, (end, False)])):
            # "东华北和黄淮海…" speaks of both.
            before = text[turns[index - 1][0] : position] if index and not turns[index - 1][1] else ""
            if away and not re.fullmatch(r"[^\d,;。]{2,14}[、和及与]", before):
                # After a sentence that contrasts the regions, the notice speaks of both again.
                contrasted = before and STOP not in before
                yield (
                    position,
                    min(following, passage.whole.find(STOP, position)) if contrasted else following,
                )


def _turn(text: str, region: re.Match[str]) -> int:
    """Finds where the text turns to a region. A region in brackets belongs to the words before it."""
    start = region.start()
    if text[start - 1] != "(":
        return start
    return start - len(re.split("[,;。、)]", text[max(start - 40, 0) : start])[-1])
