"""Loads as much of a faulty pack as will load, so that one run names as many faults as it can.

Loading stops at its first failing stage. Here what failed is set aside, with all that needs it, and loading
starts again. Entries and rows that cannot be read are blanked, so that all other lines keep their numbers.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from ..errors import BrokenPack, Problem
from ..pack.documents import Entries, Entry, Files, is_rule_file, read_entries
from ..pack.loading import build_pack
from ..pack.loading.declarations import targets
from ..pack.schema import ColumnSpec
from ..wording import Text, verbatim
from .findings import CheckedPack

_KEY = re.compile(r"""([\w.-]+)["']? *[:：]""")


def words_in(text: str) -> list[str]:
    """The words of a text that could be names."""
    return re.findall(r"\w+(?:\.\w+)?", text)


def without_faults(files: Files, problems: Iterable[Problem]) -> tuple[dict[str, str], set[str], set[str]]:
    """The files without what is at fault; the keys that this held, and all its words."""
    lines = {problem.file: files.get(problem.file, "").split("\n") for problem in problems}
    blanked: dict[str, set[int]] = {file: set() for file in lines}
    keys, words = set[str](), set[str]()
    for problem in problems:
        own, at = lines[problem.file], problem.line - 1
        if is_rule_file(problem.file):
            section, span = _entry_at(own, at, problem)
            text = "\n".join(own[span.start : span.stop])
            keys.update(_KEY.findall(text), [section] if section in ("pack", "tables") else [])
            words.update(words_in(text))
            blanked[problem.file].update(span)
        elif problem.line > 1 and own[at].count('"') % 2 == 0:
            keys.update(cell.strip(' "') for cell in re.split("[,;\t]", own[at]) if problem.rule in cell)
            blanked[problem.file].add(at)
    texts = {
        file: "\n".join("" if at in blanked[file] else line for at, line in enumerate(own))
        for file, own in lines.items()
        if file in files
    }
    return {**files, **texts}, keys - {""}, words


def _entry_at(lines: list[str], at: int, problem: Problem) -> tuple[str, range]:
    """The section and the lines of the entry at fault; the whole file if the entry cannot be told apart."""
    whole = "", range(len(lines))
    indents = {
        n: len(line) - len(line.lstrip()) for n, line in enumerate(lines) if line.strip()[:1] not in "#"
    }
    head = max((n for n, indent in indents.items() if n <= at and indent == 0), default=None)
    if head is None or not _KEY.match(lines[head]):
        return whole
    section = re.split("[:：]", lines[head])[0].strip()
    depth = 0 if head == at or section == "pack" else next((i for n, i in indents.items() if n > head), 0)
    start = max(n for n, indent in indents.items() if n <= at and indent <= depth)
    stop = min((n for n, indent in indents.items() if n > at and indent <= depth), default=len(lines))
    if problem.kind in ("syntax", "limit"):  # YAML may notice a slip far below it
        try:
            read_entries({"entry.yaml": "\n".join([*lines[head:start][:1], *lines[start:stop]])})
        except BrokenPack:
            return (section, range(start, stop)) if problem.rule in "".join(lines[start:stop]) else whole
        return whole
    return section, range(start, stop)


#: How often loading starts again; less often for a pack of more characters than _LARGE.
_ROUNDS, _ROUNDS_IF_LARGE, _LARGE = 40, 6, 2_000_000

_TYPE = {"type", "scale", "options", "ordered", "mined"}
#: A faulty entry first keeps only these keys, so that those which read it can still be checked.
_BARE = {
    "rules": {"conclude", "compute", "derive"},
    "questions": _TYPE,
    "facts": _TYPE,
    "columns": _TYPE,
    "pack": {"name", "title", "classifies"},
}
_RULES_OF_A_CASE = {"spares", "fires", "silent", "says"}


def load_partly(files: Files) -> tuple[list[Problem], CheckedPack | None]:
    """The load errors, and what is left of the pack without the entries at fault, if anything."""
    attempt = _PartialLoad(files)
    return attempt.problems, attempt.run()


class _PartialLoad:
    def __init__(self, files: Files) -> None:
        self.files, self.problems = dict(files), list[Problem]()
        self.entries: Entries = {}
        self.bare: set[tuple[str, str]] = set()
        #: Names and ids that are no longer defined, names that may have lost a rule, and all words set aside.
        self.gone, self.unsure, self.words = set[str](), set[str](), set[str]()

    def run(self) -> CheckedPack | None:
        for _ in range(_ROUNDS if sum(map(len, self.files.values())) < _LARGE else _ROUNDS_IF_LARGE):
            try:
                self.entries = self.entries or self._read()
                if {"pack", "tables"} & self.gone or (self.problems and not self._follow_gone()):
                    break
                return self._subject()
            except BrokenPack as broken:
                if not self._set_aside(broken.problems):
                    break
        return None

    def _read(self) -> Entries:
        entries = read_entries(self.files)
        self.unsure = {
            name for key in self.gone for name in (key, f"variety.{key}") if name not in entries["questions"]
        }
        self.gone = (self.gone | self.unsure) - _declared(entries)
        self.gone -= {id_ for section in ("scales", "units", "lookups", "tables") for id_ in entries[section]}
        return entries

    def _subject(self) -> CheckedPack:
        pack = build_pack(self.files, self.entries)
        aside = {id_ for section, id_ in self.bare if section == "rules"}
        rules = {id_: rule for id_, rule in pack.rules.items() if id_ not in aside}
        entries = {
            section: {id_: entry for id_, entry in found.items() if (section, id_) not in self.bare}
            for section, found in self.entries.items()
        }
        unsure = frozenset(self.unsure & pack.needs.keys())
        pack = replace(pack, rules=rules) if aside else pack
        return CheckedPack(pack, entries, self.files, unsure, frozenset(self.words))

    def _set_aside(self, problems: list[Problem]) -> bool:
        """Sets aside the entries at fault, and returns whether it is worth loading again."""
        if not self.entries or not all(is_rule_file(problem.file) for problem in problems):
            self.problems += problems
            before = self.files
            self.files, keys, words = without_faults(before, problems)
            self.gone, self.words = self.gone | keys, self.words | keys | words
            return self.files != before
        owners = {
            (entry.file, line, id_): section
            for section, found in self.entries.items()
            for id_, entry in found.items()
            for line in entry.lines.values()
        }
        faulty = {}
        for problem in problems:
            item = owners.get((problem.file, problem.line, problem.rule), ""), problem.rule
            lost_its_rule = item[0] == "columns" and problem.kind == "table" and problem.rule in self.unsure
            if item not in self.bare and not lost_its_rule:
                self.problems.append(problem)
            faulty[item] = item in self.bare or lost_its_rule
        if any(
            section in ("", "tables") or (section == "pack" and bad) for (section, _), bad in faulty.items()
        ):
            return False
        for (section, id_), beyond_repair in faulty.items():
            (self._remove if beyond_repair or section not in _BARE else self._strip)(section, id_)
        return True

    def _note(self, section: str, entry: Entry[Any]) -> set[str]:
        """Records an entry that is being set aside, and gives the names that it defines."""
        self.words.update([entry.id, *_words(entry.spec)])
        names = {name for name, _, _ in targets(entry.spec)} if section == "rules" else {entry.id}
        self.unsure |= names if section in _BARE else set()
        return names

    def _strip(self, section: str, id_: str) -> None:
        entry = self.entries[section][id_]
        self._note(section, entry)
        kept = {key: value for key, value in entry.spec if key in _BARE[section] and value}
        kept |= {"ask": verbatim(id_), "asked": "on_request"} if section == "questions" else {}
        self.entries[section][id_] = replace(entry, spec=type(entry.spec).model_construct(**kept))
        self.bare.add((section, id_))

    def _remove(self, section: str, id_: str) -> None:
        names = self._note(section, self.entries[section].pop(id_))
        if section == "rules":
            self.gone |= names - _declared(self.entries)
        elif section != "facts" or id_ not in self.entries["questions"]:
            self.gone |= names

    def _follow_gone(self) -> bool:
        """Sets aside, without a word, whatever names a thing that is gone. False if that is too much."""
        naming: dict[str, list[tuple[str, str]]] = {}
        for section, found in self.entries.items():
            for id_, entry in found.items() if section not in ("tables", "scales", "units") else ():
                sets = [name for name, _, _ in targets(entry.spec)] if section == "rules" else []
                for word in {*_words(entry.spec), *sets, *([id_] if section == "likeness" else [])}:
                    naming.setdefault(word, []).append((section, id_))
        done = set[str]()
        while waiting := sorted(self.gone - done):
            done.update(waiting)
            for section, id_ in (item for word in waiting for item in naming.get(word, ())):
                if id_ in self.entries[section]:
                    needed = _words(self.entries[section][id_].spec, _BARE.get(section))
                    stays = section in _BARE and self.gone.isdisjoint(needed)
                    (self._strip if stays else self._remove)(section, id_)
        for id_, case in list(self.entries["cases"].items()):  # a case may name a rule that is set aside
            if self.words & {*_words(case.spec, _RULES_OF_A_CASE)}:
                del self.entries["cases"][id_]
        for name in filter(re.compile(r"(variety|site)\.[^\W\d_](?!.*__)\w*").fullmatch, sorted(self.gone)):
            # Its table may still have the column.
            self.entries["columns"][name] = Entry(name, ColumnSpec(type="text", mined=True), "", {(): 0})
            self.bare.add(("columns", name))
        return bool(self.entries["pack"])


def _declared(entries: Entries) -> set[str]:
    return {name for section in ("columns", "facts", "questions") for name in entries[section]}


def _words(value: object, keys: set[str] | None = None) -> Iterator[str]:
    """The words of an entry, or of some of its keys. Of its prose, only the blanks count."""
    if isinstance(value, BaseModel):
        value = [part for key, part in value if key != "basis" and (keys is None or key in keys)]
    if isinstance(value, Text):
        value = re.findall(r"\{[^{}]+\}", value.en + value.zh)
    if isinstance(value, str):
        yield from (value, *words_in(value))
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(part)
