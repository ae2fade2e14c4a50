"""Lists, under `absent`, the removed rows that a pack's cases or rules still name."""

from collections.abc import Collection

from ..pack.documents import Files, dump, read_entries
from ..pack.loading.removed_rows import compared_constants, row_names, rows_answered, varieties_in
from ..pack.model import Pack
from .entries import with_entry
from .entry_text import Item
from .records import Records, records_of

_FILE = "cases/absent.yaml"


def with_absences(
    files: Files, before: Pack, records: Records, added: Collection[str], removed: Collection[str]
) -> Files:
    """The files with the table's absent names listed, after these rows came into and left `before`."""
    entries, of = read_entries(files), records.spec.of
    listed = set(entry.spec.names) if (entry := entries["absent"].get(records.name)) else set[str]()
    names = listed - {*added}
    if names and records.spec.name and added:
        names -= {*records_of(files)[records.name].column(records.spec.name, added)}
    for case in (entry.spec for entry in entries["cases"].values()) if removed else ():
        names |= {name for name in varieties_in(case) if of == "variety" and name in removed}
        names |= {typed for kind, typed, key in rows_answered(before, case) if kind == of and key in removed}
    for rule in before.rules.values() if removed else ():
        for test in filter(None, (rule.when, rule.test, *rule.sets.values())):
            named = (value for name, value in compared_constants(test) if name in row_names(before, of))
            names |= {value for value in named if value in removed}
    if names == listed:
        return files
    block = dump({records.name: {"names": sorted(names)}}) if names else None
    return with_entry(files, Item("absent", records.name), block, _FILE)
