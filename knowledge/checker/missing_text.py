"""Finds words that are missing: a translation, a rule's basis, or the reason that a farmer is given."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from ..errors import Problem
from ..pack.documents import Entry, Path
from ..text.spelling import CHINESE, has_chinese
from ..wording import Text, say
from .findings import CheckedPack, warning

_ENGLISH = re.compile("[A-Za-z]{2}")
#: A word, as against a code or unit such as HS, pH or kg.
_WORD = re.compile(f"[A-Za-z][a-z]{{2}}|[{CHINESE}]")
_BLANK = re.compile(r"\{[^{}]*\}")
_LABELS = ("label", "title", "name", "offered_as")


def missing_words(subject: CheckedPack) -> Iterator[Problem]:
    for rule in subject.pack.rules.values():
        speaks = rule.verb in ("require", "exclude", "demote", "caution") or rule.spec.weight < 0
        if speaks and not (rule.spec.because and (rule.spec.because.en + rule.spec.because.zh).strip()):
            yield warning(subject.entry(rule), "missing_because", say("checker_no_because"), rule.verb)
    for entry in (*subject.entries["rules"].values(), *subject.entries["lookups"].values()):
        if not entry.spec.basis.strip():
            yield warning(entry, "missing_basis", say("checker_no_basis"), "basis")
    if not subject.pack.settings.classifies:  # a project's words are its table's own headers and cells
        yield from _untranslated(subject)


def _untranslated(subject: CheckedPack) -> Iterator[Problem]:
    """Finds text that lacks a language, once for each key of an entry, so a list of options counts once."""
    for section, entries in subject.entries.items():
        for entry in entries.values():
            found: dict[str | int, Problem] = {}
            for path, text in _texts(entry.spec, ()):
                hidden = section in ("columns", "facts") and not entry.spec.label
                if not hidden and path[0] not in found and (fault := _fault(subject, entry, path, text)):
                    message = say(fault, key=".".join(map(str, path)))
                    found[path[0]] = warning(entry, "missing_translation", message, *path)
            yield from found.values()


def _texts(value: object, path: Path) -> Iterator[tuple[Path, Text]]:
    if isinstance(value, Text):
        yield path, value
    elif isinstance(value, BaseModel | dict | list):
        parts = (
            value.items()
            if isinstance(value, dict)
            else enumerate(value)
            if isinstance(value, list)
            else value
        )
        for key, part in parts:
            yield from _texts(part, (*path, key))


def _fault(subject: CheckedPack, entry: Entry[Any], path: Path, text: Text) -> str | None:
    """The key of the message, if a language is missing."""
    if bool(text.en.strip()) != bool(text.zh.strip()):
        return "checker_no_chinese" if text.en.strip() else "checker_no_english"
    en, zh = _BLANK.sub("", text.en), _BLANK.sub("", text.zh)
    if (path[0] == "options" or path[-1] in _LABELS) and _is_name(subject, entry, path, text):
        return None
    if _ENGLISH.search(zh) and not has_chinese(text.zh):
        return "checker_no_chinese"
    copied = en == zh or not _ENGLISH.search(text.en)
    return "checker_no_english" if has_chinese(en) and copied else None


def _is_name(subject: CheckedPack, entry: Entry[Any], path: Path, text: Text) -> bool:
    """Whether a label is a name, code or figure, needing no translation. The same `en` and `zh` says so."""
    both = (*path, "en") in entry.lines and (*path, "zh") in entry.lines
    short = len(text.zh.split()) <= 2
    if not _WORD.search(text.zh) or text.zh in subject.pack.varieties.positions:
        return True
    return (
        text.en == text.zh and short and (both or bool(re.search(r"\d|^\w{1,3}/\w{1,3}$", text.zh, re.ASCII)))
    )
