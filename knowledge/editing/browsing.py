"""A pack's entries as sentences, and finding them by words."""

from typing import Any

from ..errors import Problem
from ..language.types import split_list
from ..pack.documents import Entry, Files, read_entries
from ..pack.model import Pack
from ..pack.phrasing import phrase_rule, phrase_text
from ..pack.schema import LookupSpec, QuestionSpec, RuleSpec, ScaleSpec, WordsSpec
from ..text.spelling import fold
from ..wording import Text, listed, say, some_of, verbatim
from .entry_text import Item, block_in
from .records import records_of

_WORDS_SHOWN = 8


def gist(pack: Pack, spec: object) -> Text:
    """What the entry says, in a sentence; empty for the kinds that have none."""
    match spec:
        case RuleSpec():
            return phrase_rule(pack, spec)
        case QuestionSpec():
            return phrase_text(pack, spec.ask)
        case WordsSpec():
            words = split_list(", ".join((spec.say, spec.in_context, spec.vague)))
            shown = some_of(map(verbatim, words[:_WORDS_SHOWN]), len(words))
            return say("labelled", label=pack.label(spec.question), value=shown) if spec.question else shown
        case ScaleSpec():
            return listed(spec.options.values())
        case LookupSpec():
            keys, gives = (
                scale.options if (scale := pack.scale(n or "")) else {} for n in (spec.keys, spec.gives)
            )
            pairs = (
                say("labelled", label=keys.get(k, k), value=gives.get(v, v)) for k, v in spec.values.items()
            )
            return listed(pairs, en="; ", zh="；")
    return getattr(spec, "label", None) or getattr(spec, "title", None) or verbatim("")


def search(pack: Pack, files: Files, section: str, typed: str) -> list[Entry[Any]]:
    """Those that hold every word, in their sentence in either language or as written; an exact id first."""
    words = [fold(word) for word in typed.split()]

    def holds_all(entry: Entry[Any]) -> bool:
        sentence = gist(pack, entry.spec)
        text = fold(
            f"{sentence.en}|{sentence.zh}|{entry.file}|{block_in(files[entry.file], Item(section, entry.id))}"
        )
        return all(word in text for word in words)

    found = (entry for entry in read_entries(files)[section].values() if not words or holds_all(entry))
    return sorted(
        found, key=lambda entry: ([fold(entry.id)] != words, bool(getattr(entry.spec, "evidence", None)))
    )


def item_of(files: Files, problem: Problem) -> Item | None:
    """The entry or record that the problem lies in."""
    for section, held in read_entries(files).items():
        if (
            (entry := held.get(problem.rule))
            and entry.file == problem.file
            and problem.line in entry.lines.values()
        ):
            return Item(section, entry.id)
    for name, records in records_of(files).items():
        if problem.rule in records.sheets[0].rows and any(
            sheet.file == problem.file for sheet in records.sheets
        ):
            return Item(f"{name}.csv", problem.rule)
    return None
