"""Blanks the entries and table rows that cannot be read, so that all other lines keep their numbers."""

import re
from collections.abc import Iterable

from ..errors import BrokenPack, Problem
from ..pack.documents import Files, is_rule_file, read_entries

_KEY = re.compile(r"""([\w.-]+)["']? *[:：]""")


def words_in(text: str) -> list[str]:
    """Whatever could be a name."""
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
