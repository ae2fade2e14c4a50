"""What a header names: a question, one of its answers, a unit, or a column round the place."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Literal

from ...knowledge.pack.answers import question_named
from ...knowledge.pack.model import Pack, Question
from ...knowledge.pack.words import Sense, senses_about, senses_of, spelling_of, year_of
from ...knowledge.spreadsheets import Column
from ...knowledge.text.spelling import fold
from ...knowledge.wording import Text, say
from ..chat.field.seed_owners import seed_traits
from ..chat.field.vocabulary import tokens_of

Level = Literal["region", "township"]

_LONGEST = 200
_ALIKE = 0.8
#: What a form adds to a header: a star, a number, a hint in brackets, a question mark.
_TRIMMINGS = re.compile(r"^[*＊\s]*(?:\d+[.、)）]\s*)?|(?:[(（][^()（）]*[)）]|[*＊?？:：\s])+$")
_BRACKETED = re.compile(
    r"[(（\[【]\s*(?:(?:单位|units?)\s*[:：]\s*|in )?([^()（）\[\]【】]+)[)）\]】]", re.IGNORECASE
)
_SHORT_WORD = re.compile(r"[a-z]+|[\u4e00-\u9fff]{1,2}")
#: A shorter word, in bytes, is found inside too many others.
_TELLING = 6


def words_of(text: Text) -> list[str]:
    return [spelling_of(word) for word in f"{text.en},{text.zh}".split(",")]


def _without(key: str, name: str) -> str:
    words = sorted(words_of(say(key)), key=len, reverse=True)
    return " ".join(re.sub(f"(?<![a-z])(?:{'|'.join(words)})(?![a-z])", "", name).split())


def _names(column: Column) -> list[str]:
    name = column.name[:_LONGEST]
    return list(dict.fromkeys([column.header[:_LONGEST], name, _TRIMMINGS.sub("", name)]))


def _cores(column: Column) -> Iterator[tuple[str, str | None]]:
    """The header without words such as "whether", and then without its year, which is given."""
    core = _without("batch_words_padding", _without("batch_words_whether", spelling_of(_names(column)[-1])))
    yield core, None
    for year in ("plan", "history"):
        yield _without(f"batch_words_{year}", core), year


def _fits(pack: Pack, question: str, year: str | None) -> bool:
    """Last year's sowing date is not this year's."""
    return year in (None, year_of(pack, question) or "plan")


def level_named(pack: Pack, column: Column) -> Level | None:
    if pack.sites is None or pack.place_question is None or labelled(pack, column):
        return None
    names, region = {spelling_of(name) for name in _names(column)}, pack.sites.spec.region
    if region and names & {*words_of(say("batch_words_region")), *words_of(pack.label(f"site.{region}"))}:
        return "region"
    return "township" if names.intersection(words_of(say("batch_words_township"))) else None


def heads(column: Column, what: Literal["remarks", "names"]) -> bool:
    name = spelling_of(column.name[:_LONGEST])
    return _without(f"batch_words_{what}", name) != name


def labelled(pack: Pack, column: Column) -> Question | None:
    """The question whose id or label heads the column."""
    names = set(map(fold, _names(column)))
    return next((q for q in pack.questions.values() if names & _own_spellings(pack, q)), None)


def _own_spellings(pack: Pack, question: Question) -> set[str]:
    labels = (pack.label(question.id).en, pack.label(question.id).zh)
    return {fold(name) for name in (question.id, *labels, *(_TRIMMINGS.sub("", label) for label in labels))}


def question_headed(pack: Pack, column: Column) -> Question | None:
    """By its id or label, or else by the pack's words for it."""
    forms = [*((name, None) for name in _names(column)), *_cores(column)]
    named = (
        q for name, year in forms if name and (q := question_named(pack, name)) and _fits(pack, q.id, year)
    )
    return labelled(pack, column) or next(named, None)


def unit_headed(pack: Pack, column: Column) -> tuple[Question, str] | None:
    """A header such as "Hectares", with the question that has that unit among several."""
    word = spelling_of(_names(column)[-1]).removesuffix("数")
    questions = (question for question in pack.questions.values() if len(question.type.measures) > 1)
    return next(((q, word) for q in questions if word in senses_about(pack, q, "unit")), None)


def bracketed(column: Column) -> list[str]:
    """What the header has in brackets, without a leading "unit:"."""
    return _BRACKETED.findall(column.header[:_LONGEST])


def may_be_a_unit(pack: Pack, note: str) -> bool:
    """Whether a header's note is one short word that is not known, nor a hint such as 选填 (optional)."""
    word = spelling_of(note)
    senses = senses_of(pack).get(word, ())
    if any(sense.role in ("unit", "other_unit") for sense in senses):
        return True
    return bool(_SHORT_WORD.fullmatch(word)) and not senses and word not in words_of(say("batch_words_hints"))


def answer_headed(pack: Pack, column: Column) -> Sense | None:
    """The answer to which the cells say yes or no: an item of a list, or any other after "whether"."""
    name = spelling_of(_names(column)[-1])
    asks = _without("batch_words_whether", name) != name
    for core, year in _cores(column):
        senses = [
            sense
            for sense in senses_of(pack).get(core, ())
            if sense.role == "answer" and sense.strength == "say" and _fits(pack, sense.question or "", year)
        ]
        if len(senses) == 1 and senses[0].value and (asks or isinstance(senses[0].value, tuple)):
            return senses[0]
    return None


def header_resembles(pack: Pack, column: Column, questions: list[Question]) -> Question | None:
    """A misspelt header, or one that holds a word for the question and is not about the seed."""
    name = _names(column)[-1]
    if _is_of_a_seed(pack, name):
        return None
    spellings = {spelling: q for q in questions for spelling in _own_spellings(pack, q)}
    if near := get_close_matches(fold(name), spellings, n=1, cutoff=_ALIKE):
        return spellings[near[0]]
    # The words for a choice or a place are too common: a field's number is not its kind of land.
    others = (question for question in questions if question.type.kind not in ("choice", "text"))
    return next(
        (q for q in others if mentions(pack, q, name, "topic") or mentions(pack, q, name, "answer")), None
    )


def _is_of_a_seed(pack: Pack, name: str) -> bool:
    """种子积温 (the seed's heat sum) or 所需积温 (heat sum needed) is no answer about the field."""
    tokens = tokens_of(pack, name)
    of_a_seed = any(token.plays("seed", "this_seed", "seed_source", "needs", "printed") for token in tokens)
    return of_a_seed and any(
        sense.question in seed_traits(pack) for token in tokens for sense in token.senses
    )


def mentions(pack: Pack, question: Question, text: str, role: str) -> bool:
    spelt = spelling_of(text[:_LONGEST])
    senses = senses_about(pack, question, role).items()
    return any(
        w in spelt and s.strength == "say" and s.value != () and len(w.encode()) >= _TELLING
        for w, s in senses
    )
