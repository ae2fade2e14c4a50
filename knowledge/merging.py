"""Merges a new release of a pack with what users made of the last one: by entry id, and by row and column."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ruamel.yaml import YAML, CommentedMap

from .documents import MINED_FOLDER, Entries, Files, dump, is_rule_file, read_entries
from .tables import Sheet, read_sheet, table_file, write_sheet


@dataclass
class Merge:
    """`base` is the last release, `ours` what is published, `theirs` the new release."""

    base: Files
    ours: Files
    theirs: Files
    #: Who wins where both changed one thing: users for the version, the release for the draft.
    release_wins: bool = False
    conflicts: set[str] = field(default_factory=set)

    def files(self) -> dict[str, str]:
        """Mined files belong together, so they are not merged: local ones stay if there are any."""
        sides = (self.base, self.ours, self.theirs)
        mined = [{p: text for p, text in side.items() if p.startswith(MINED_FOLDER)} for side in sides]
        base, ours, theirs = ({p: s[p] for p in s if not p.startswith(MINED_FOLDER)} for s in sides)
        written = replace(self, base=base, ours=ours, theirs=theirs)
        entries = [read_entries(side) for side in (base, ours, theirs)]
        return (
            written._rule_files(entries) | written._tables(entries) | mined[2 if mined[1] == mined[0] else 1]
        )

    def _takes_theirs(self, what: str, base: object, ours: object, theirs: object) -> bool:
        if theirs in (base, ours) or ours == base:
            return ours == base
        self.conflicts.add(what)
        return self.release_wins

    def _rule_files(self, entries: list[Entries]) -> dict[str, str]:
        """Files that users left alone become the release's; then each entry is made its winner's."""
        paths = set(filter(is_rule_file, {*self.base, *self.ours, *self.theirs}))
        texts = {
            p: (self.theirs if self.ours.get(p) == self.base.get(p) else self.ours).get(p) for p in paths
        }
        texts = {path: text for path, text in texts.items() if text is not None}
        present = {path: read_entries({path: text}) for path, text in texts.items()}
        edited: dict[str, Any] = {}

        def section_in(path: str, section: str) -> Any:
            if path not in edited:
                edited[path] = _load(texts.get(path, ""))
            if section != "pack" and edited[path].get(section) is None:
                edited[path][section] = CommentedMap()
            return edited[path] if section == "pack" else edited[path][section]

        for section in entries[0]:
            for id_ in dict.fromkeys(id_ for side in entries for id_ in side[section]):
                base, ours, theirs = (side[section].get(id_) for side in entries)
                specs = (entry and entry.spec for entry in (base, ours, theirs))
                from_release = self._takes_theirs(f"{section}: {id_}", *specs)
                winner, source = (theirs, self.theirs) if from_release else (ours, self.ours)
                holders = sorted(path for path in present if id_ in present[path][section])
                home = winner and (winner.file if winner.file in holders or not holders else holders[0])
                for path in holders:
                    if path != home:
                        held = section_in(path, section)
                        del held[_key(held, id_)]
                if (
                    winner
                    and home
                    and (home not in holders or present[home][section][id_].spec != winner.spec)
                ):
                    document = _load(source[winner.file])
                    held = document if section == "pack" else document[section]
                    section_in(home, section)[_key(held, id_)] = held[_key(held, id_)]
        return texts | {path: dump(document) for path, document in edited.items()}

    def _tables(self, entries: list[Entries]) -> dict[str, str]:
        merged = {}
        for table, entry in (entries[0]["tables"] | entries[1]["tables"] | entries[2]["tables"]).items():
            sides = (self.base, self.ours, self.theirs)
            paths = [table_file(side, table) for side in sides]
            texts = [path and side[path] for side, path in zip(sides, paths, strict=True)]
            text: str | None
            if texts[0] in texts[1:] or not (texts[1] and texts[2]):
                text = texts[2] if self._takes_theirs(f"{table}.csv", *texts) else texts[1]
            else:
                key = entry.spec.key
                text = self._rows(table, *(read_sheet(f"{table}.csv", text or key, key) for text in texts))
            if text and (path := paths[1] or paths[2]):
                merged[path] = text
        return merged

    def _rows(self, table: str, base: Sheet, ours: Sheet, theirs: Sheet) -> str:
        sheets = (base, ours, theirs)

        def kept(what: str, names: Iterable[str], look: Callable[[Sheet, str], object]) -> list[str]:
            """The rows or columns that stay: one that a side lacks stays if its winner has it."""
            stay = []
            for name in dict.fromkeys(names):
                was, mine, new = (look(sheet, name) for sheet in sheets)
                if (mine and new) or (new if self._takes_theirs(f"{what} {name}", was, mine, new) else mine):
                    stay.append(name)
            return stay

        shared = [name for name in base.header if name in ours.header and name in theirs.header]
        header = kept(f"{table}.csv: column", ours.header + theirs.header, lambda s, name: name in s.header)
        keys = kept(
            f"{table}.csv:", [*ours.rows, *theirs.rows], lambda s, key: _cells(s.rows.get(key), shared)
        )
        rows = []
        for key in keys:
            was, mine, new = (sheet.rows.get(key) for sheet in sheets)
            row = dict(mine or new or {})
            for name in header if mine and new else ():
                cells = [(side or {}).get(name, "") for side in (was, mine, new)]
                row[name] = (
                    cells[2] if self._takes_theirs(f"{table}.csv: {key}, {name}", *cells) else cells[1]
                )
            rows.append(row)
        return write_sheet(header, rows)


def _cells(row: Mapping[str, str] | None, names: list[str]) -> object:
    return row and [True, *(row[name] for name in names)]


def _load(text: str) -> Any:
    """The file with its comments; several YAML documents in one file become one."""
    yaml = YAML()
    yaml.preserve_quotes = True
    first, *others = [document for document in yaml.load_all(text) if document] or [CommentedMap()]
    for document in others:
        for section, entries in document.items():
            first[section] = CommentedMap({**(first.get(section) or {}), **(entries or {})})
    return first


def _key(mapping: Mapping[Any, Any], id_: str) -> Any:
    return next(key for key in mapping if str(key) == id_)


def with_binding_cells(files: Files, release: Files) -> dict[str, str]:
    """The files with every filled cell of `release`'s `binding` columns, such as a withdrawal."""
    entries, result = read_entries(release), dict(files)
    bound = {name for name, entry in entries["columns"].items() if entry.spec.binding}
    for table, entry in entries["tables"].items():
        path, released = table_file(files, table), table_file(release, table)
        if not path or not released or files[path] == release[released]:
            continue
        ours, theirs = (read_sheet(p, s[p], entry.spec.key) for p, s in ((path, files), (released, release)))
        binding = [name for name in theirs.header if f"{entry.spec.of}.{name}" in bound]
        changes = [
            (ours.rows[key], name, row[name])
            for key, row in theirs.rows.items()
            for name in binding
            if key in ours.rows and row[name] and not ours.rows[key].get(name)
        ]
        for row, name, cell in changes:
            row[name] = cell
        if changes:
            header = list(dict.fromkeys([*ours.header, *(name for _, name, _ in changes)]))
            result[path] = write_sheet(header, ours.rows.values())
    return result
