"""How a table of varieties or sites differs between two versions, cell by cell."""

from dataclasses import dataclass
from functools import cached_property

from ..editing.records import Records


@dataclass(frozen=True)
class Difference:
    """How a table of varieties or sites differs between two versions, cell by cell."""

    before: Records
    after: Records

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)

    @cached_property
    def added(self) -> list[str]:
        return [key for key in self.after.keys if key not in self.before.sheets[0].cells]

    @cached_property
    def removed(self) -> list[str]:
        return [key for key in self.before.keys if key not in self.after.sheets[0].cells]

    @cached_property
    def changed(self) -> dict[str, list[str]]:
        """For each row that both have, the headers under which it differs."""
        both = [key for key in self.after.keys if key in self.before.sheets[0].cells]
        found: dict[str, list[str]] = {key: [] for key in both}
        before, after, blank = (
            self.before.every_column(both),
            self.after.every_column(both),
            ("",) * len(both),
        )
        for header in self.headers:
            olds, news = before.get(header, blank), after.get(header, blank)
            for key, old, new in zip(both, olds, news, strict=True) if olds != news else ():
                if old != new:
                    found[key].append(header)
        return {key: headers for key, headers in found.items() if headers}

    @property
    def headers(self) -> list[str]:
        return list(self.after.columns | self.before.columns)

    def cells(self, key: str) -> dict[str, tuple[str, str]]:
        """The old and new text of each cell that differs; a missing row's are blank."""
        old, new = (records.cells(key) or {} for records in (self.before, self.after))
        pairs = {header: (old.get(header, ""), new.get(header, "")) for header in self.headers}
        return {header: pair for header, pair in pairs.items() if pair[0] != pair[1]}
