"""What every check shares: the pack under review, and the way a finding is placed and capped."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ..errors import Problem
from ..pack.documents import Entries, Entry, Files, Path
from ..pack.model import Pack, Rule
from ..wording import Text, paragraph, say

#: The most findings of one kind about one group of rules.
MAX_ALIKE = 10


@dataclass(frozen=True)
class CheckedPack:
    """The pack that is being checked, or as much of it as loads, with its entries and files."""

    pack: Pack
    entries: Entries
    files: Files
    #: Names whose values cannot be relied on, since something that defines them is at fault.
    unsure: frozenset[str] = frozenset()
    #: The words of the entries that were set aside, any of which may be a name that they read.
    words_aside: frozenset[str] = frozenset()

    def entry(self, rule: Rule) -> Entry[Any]:
        return self.entries["rules"][rule.id]

    def place(self, rule: Rule) -> tuple[str, int]:
        return self.entry(rule).file, self.entry(rule).lines[()]

    def cite(self, rule: Rule) -> Text:
        file, line = self.place(rule)
        return say("checker_cite", rule=rule.id, file=file, line=line)

    def with_unsure(self, names: Iterable[str]) -> "CheckedPack":
        return replace(self, unsure=self.unsure.union(names))

    def tainted(self) -> set[str]:
        """The unsure names, and all that depend on them."""
        found = set(self.unsure)
        for name, needs in self.pack.needs.items():
            if not found.isdisjoint(needs):
                found.add(name)
        return found

    def mined(self) -> set[str]:
        declared: Mapping[str, Entry[Any]] = self.entries["facts"] | self.entries["columns"]
        return {name for name, entry in declared.items() if entry.spec.mined}


def warning(entry: Entry[Any], kind: str, text: Text, *path: str | int) -> Problem:
    """A warning about an entry, placed at the key that `path` leads to."""
    return replace(entry.problem(kind, text, *path), severity="warning")


def path_to(rule: Rule, name: str) -> Path:
    """Where a rule sets a name."""
    return rule.verb, name if name in getattr(rule.spec, rule.verb) else name.removeprefix("variety.")


def capped(problems: Iterable[Problem]) -> list[Problem]:
    """The first few problems. The last of them says if there are more, which are not worked out."""
    found = list(islice(problems, MAX_ALIKE + 1))
    if len(found) > MAX_ALIKE:
        found[-2:] = [replace(found[-2], text=paragraph([found[-2].text, say("checker_more_alike")]))]
    return found
