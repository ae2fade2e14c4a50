"""Finds a pack's places and varieties inside a message."""

from collections.abc import Iterator
from functools import lru_cache

from ....knowledge.pack.model import Pack
from ....knowledge.pack.names import Called, variety_names
from ....knowledge.pack.site_names import site_names
from ....knowledge.pack.words import Sense
from ....knowledge.text.name_index import NameIndex
from ....knowledge.text.spelling import name_key
from ..tokens import Span

#: A shorter number alone is too often something else.
_DIGITS_ALONE = 3


@lru_cache(maxsize=4)
def place_senses(pack: Pack) -> NameIndex[Sense]:
    """The sense of each place's name, whose value is the sites that it may mean.

    The province's name only leads up to them.
    """
    if not (pack.sites and pack.place_question):
        return NameIndex()
    names, question, places = site_names(pack), pack.place_question, []
    for name, keys in names.every.by_key.items():
        # A township's bare name, such as 太平 (peace), is too often an everyday word.
        clear = len(name) > 2 or name in names.outer.by_key
        places.append(
            (name, Sense("place", question, frozenset(keys), None, "say" if clear else "in_context"))
        )
    return NameIndex([(name, Sense("province", question)) for name in names.provinces], places)


def places_in(pack: Pack, text: str) -> Iterator[Span]:
    senses = place_senses(pack)
    return (
        Span(start, end, sense) for start, end, key in senses.within(text) for sense in senses.by_key[key]
    )


def varieties_in(pack: Pack, text: str) -> Iterator[Span]:
    """Each variety by its name or the sound of it, with or without a suffix such as 号; or by its number."""
    suffixes = ["", *map(name_key, pack.varieties.spec.suffixes)]
    for start, end, keys, called in variety_names(pack.varieties).within(text):
        if called is not Called.BY_NUMBER:
            ends = (end + len(suffix) for suffix in suffixes if text.startswith(suffix, end))
            yield from (Span(start, each, Sense("variety", value=keys)) for each in ends)
        elif end - start > 1:
            strength = "in_context" if end - start >= _DIGITS_ALONE else "vague"
            yield Span(start, end, Sense("variety", None, keys, None, strength))
