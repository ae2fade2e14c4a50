"""Finds what differs between two sets of a pack's files, by entry and by row, and sums it up in words."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import unified_diff
from typing import Literal

from ..pack.documents import MINED_FOLDER, Files, read_entries
from ..pack.schema import SECTIONS
from ..wording import Text, say, some_of, verbatim
from .entries import Item, block_in, with_entry
from .local_records import TRIALS, header
from .records import Records, records_of, sheet_of, with_row

#: The part of a change that lies in a file but in none of its entries or rows, such as a heading comment.
FILE = "files"


@dataclass(frozen=True)
class Change:
    item: Item
    #: The item as text, or None where there is no such item.
    before: str | None
    after: str | None
    file: str = ""

    @property
    def miners_record(self) -> bool:
        """Whether it is a mined fact, proposal or decision, and not a rule in force."""
        return self.file.startswith(MINED_FOLDER) and self.item.part != "rules"

    @property
    def kind(self) -> Literal["added", "changed", "removed"]:
        return "added" if self.before is None else "removed" if self.after is None else "changed"

    @property
    def diff(self) -> list[str]:
        """The change as lines that start with +, - or a space."""
        old, new = ((text or "").splitlines() for text in (self.before, self.after))
        context = 0 if self.item.part.endswith(".csv") else 3
        return [line for line in list(unified_diff(old, new, n=context))[2:] if not line.startswith("@@")]


def changes(before: Files, after: Files) -> list[Change]:
    paths = {path for path in {*before, *after} if before.get(path) != after.get(path)}
    old, new = _texts(before, paths), _texts(after, paths)
    found, explained = [], set()
    for item in sorted({*old, *new}):
        (old_path, was), (new_path, now) = old.get(item, (None, None)), new.get(item, (None, None))
        if was != now:
            found.append(Change(item, was, now, new_path or old_path or ""))
            explained |= {old_path, new_path}
    return found + [
        Change(Item(FILE, path), before.get(path), after.get(path), path)
        for path in sorted(paths - explained)
    ]


def _texts(files: Files, paths: set[str]) -> dict[Item, tuple[str, str | None]]:
    """Each item of these files, with its file and its text."""
    texts, entries = {}, read_entries(files)
    for section, held in entries.items():
        for id_, entry in held.items():
            if entry.file in paths:
                texts[Item(section, id_)] = entry.file, block_in(files[entry.file], Item(section, id_))
    for table in entries["tables"]:
        if (sheet := sheet_of(files, table)) and sheet.file in paths:
            for key, row in sheet.rows.items():
                cells = "".join(f"{name}: {row[name]}\n" for name in sorted(row) if row[name])
                texts[Item(f"{table}.csv", key)] = sheet.file, cells
    return texts


def reverted(files: Files, item: Item, source: Files) -> dict[str, str]:
    """The files with this one item as `source` has it, and in its old place once nothing else differs."""
    if item.part == FILE:
        edited = {
            path: text for path, text in {**files, item.id: source.get(item.id)}.items() if text is not None
        }
        read_entries(edited)
        return edited
    if not item.part.endswith(".csv"):
        entry = read_entries(source)[item.part].get(item.id)
        edited = with_entry(files, item, entry and block_in(source[entry.file], item), entry and entry.file)
        if entry and sorted(edited.get(entry.file, "").split()) == sorted(source[entry.file].split()):
            restored = edited | {entry.file: source[entry.file]}
            return (
                restored if all(change.item.part == FILE for change in changes(edited, restored)) else edited
            )
        return edited
    ours, theirs = (sheet_of(side, item.part.removesuffix(".csv")) for side in (files, source))
    if not (ours and theirs and item.id):
        return reverted(files, Item(FILE, sheet.file), source) if (sheet := theirs or ours) else dict(files)
    row = theirs.rows.get(item.id)
    same = {key: cells for key, cells in {**ours.rows, item.id: row}.items() if cells} == theirs.rows
    return {**files, ours.file: source[theirs.file] if same else with_row(ours, item.id, row)}


_NAMED = 20
#: What is lost comes first.
_KINDS = ("removed", "changed", "added")


def section_name(part: str) -> Text:
    return say(f"bench_section_{part}") if part in (*SECTIONS, FILE) else verbatim(part)


def summary(changes: Iterable[Change], before: Files, after: Files) -> list[Text]:
    """Words a list of changes in a few lines. A row counts once, however many joined tables it lies in."""
    old, new = _records_by_file(before), _records_by_file(after)
    groups: dict[tuple[str, Text], dict[str, Text]] = defaultdict(dict)
    for change in changes:
        part, id_ = change.item
        if change.miners_record:
            groups["changed", say("summary_mined")][change.file] = verbatim(change.file)
        elif id_ and part != FILE and change.file in old and change.file in new:
            kind, section, title = _row(change, old[change.file], new[change.file])
            groups[kind, section][id_] = title
        else:
            groups[change.kind, section_name(part)][id_] = verbatim(id_)
    return [
        say(f"summary_{kind}", section=section, names=some_of([*titles.values()][:_NAMED], len(titles)))
        for (kind, section), titles in sorted(groups.items(), key=lambda group: _KINDS.index(group[0][0]))
    ]


def _records_by_file(files: Files) -> dict[str, Records]:
    return {sheet.file: records for records in records_of(files).values() for sheet in records.sheets}


def _row(change: Change, old: Records, new: Records) -> tuple[str, Text, Text]:
    """The kind of change, the table and the row's name."""
    key, table = change.item.id, say(f"bench_table_{old.spec.of}")
    if key not in new.sheets[0].cells:
        return "removed", table, old.title(key)
    if key not in old.sheets[0].cells:
        return "added", table, new.title(key)
    if any(sheet.file == change.file and header(TRIALS) in sheet.header for sheet in old.sheets[1:]):
        return change.kind, say("summary_trials"), new.title(key)
    return "changed", table, new.title(key)
