"""The words that a project knows: the general ones, and its own columns, categories and class names."""

import re
from functools import cache
from weakref import WeakKeyDictionary

from ....knowledge.depots.lookup import class_names
from ....knowledge.depots.words import depot_words
from ....knowledge.language.types import Value
from ....knowledge.spreadsheets.binding import header_words
from ....knowledge.text.spelling import name_key, plain
from ....knowledge.text.units import split_header
from ....knowledge.text.word_lists import DEPOT_WORDS, REPLY_WORDS, phrases
from ...depots.guide import Guide

#: Each phrase's kind and value, by its key.
Vocabulary = dict[str, tuple[str, Value]]
_vocabularies: WeakKeyDictionary[Guide, Vocabulary] = WeakKeyDictionary()
_REPLIES_IN_A_SENTENCE = ("option", "last", "yes", "dont_know", "back", "restart")


def is_name(guide: Guide, key: str) -> bool:
    """Whether this is the key of a member, a place or a province."""
    return (
        key in guide.members.names.by_key
        or key in guide.places.names.by_key
        or key in _provinces(guide.places.provinces)
        or (guide.places.is_site(key) and not _is_part_of_a_name(guide, key))
    )


def _is_part_of_a_name(guide: Guide, key: str) -> bool:
    """Whether a site's name rather stands for members that have it in theirs, as 东风 for 东风粮库."""
    is_county = guide.gazetteer and guide.gazetteer.label(key) and guide.places.called(key)
    return not is_county and guide.members.names.holds(key)


@cache
def _provinces(names: frozenset[str]) -> set[str]:
    endings = ("", *DEPOT_WORDS.keys("after_provinces"))
    return {name + ending for name in names for ending in endings}


def vocabulary_of(guide: Guide) -> Vocabulary:
    """Every word that the project knows. Its own come before the general ones."""
    if guide in _vocabularies:
        return _vocabularies[guide]
    project, result = guide.project, guide.project.result
    known = _of_title(guide) | _of_categories(guide) | _general_words()
    things = project.say(f"one_of_{result.subject}"), project.say(f"many_{result.subject}")
    known |= {name_key(name): ("depot", None) for text in things for name in (text.en, text.zh)}
    known |= {key: ("tier", max(numbers)) for key, numbers in class_names(project).by_key.items()}
    _vocabularies[guide] = known = known | _of_columns(guide, known)
    return known


@cache
def _general_words() -> Vocabulary:
    """Each phrase of the word lists. Of two roles, the earlier in depots.toml stands."""
    roles = [(DEPOT_WORDS, role) for role in DEPOT_WORDS.roles if role != "filler"]
    roles += [(REPLY_WORDS, role) for role in _REPLIES_IN_A_SENTENCE]
    return {
        name_key(phrase): (role, number)
        for words, role in reversed([*roles, (DEPOT_WORDS, "filler")])
        for phrase, number in words.of_role(role)
    } | dict.fromkeys((name_key(phrase) for phrase, _ in REPLY_WORDS.of_role("first")), ("option", 1))


def _of_title(guide: Guide) -> Vocabulary:
    """The title's words, as fillers: in 加拿大粮库 (Canada's depots), 加拿大 narrows nothing."""
    title, names = guide.project.title, guide.members.names
    keys = re.findall(r"[^\W\d_]{2,}", depot_words().sub(" ", plain(f"{title.en} {title.zh}")))
    return {key: ("filler", None) for key in keys if not (is_name(guide, key) or names.holds(key))}


def _of_categories(guide: Guide) -> Vocabulary:
    """Each option of a column of categories, with the columns that have it."""
    options = dict[str, tuple[tuple[str, str], ...]]()
    for id_ in guide.project.result.inputs:
        scale = guide.adviser.pack.questions[id_].type.scale
        for option, label in scale.options.items() if scale else ():
            for key in {name_key(name) for name in (option, label.en, label.zh)}:
                options[key] = (*options.get(key, ()), (id_, option))
    return {key: ("value", pairs) for key, pairs in options.items() if not key.isdigit()}


def _of_columns(guide: Guide, known: Vocabulary) -> Vocabulary:
    """Each column's own names, and the spoken words for it from depots.toml."""
    result = guide.project.result
    groups: list[dict[str, str]] = DEPOT_WORDS.entries["figures"]
    spoken, exact = dict[str, tuple[str, ...]](), dict[str, tuple[str, ...]]()
    for id_ in result.inputs:
        column = result.columns[id_]
        names = [id_, column.header, split_header(column.header)[0], column.label.en, column.label.zh]
        for key in {key for key in map(name_key, names) if not key.isdigit()}:
            exact[key] = (*exact.get(key, ()), id_)
        for group in groups if column.role != "category" else []:
            header = group.get("header")
            if group.get("role") == column.role or (
                header and re.search(header, header_words(" ".join(names)))
            ):
                for key in set(map(name_key, phrases(group["say"]))):
                    spoken[key] = (*spoken.get(key, ()), id_)
    # A column that is called "class" or "a" is reached by its question alone.
    own = {key: ids for key, ids in exact.items() if key not in known or known[key][0] == "elsewhere"}
    return {key: ("column", ids) for key, ids in (spoken | own).items()}
