"""What differs between two sets of a pack's files, entry by entry and row by row."""

from collections.abc import Iterator, Mapping

from .documents import Files, read_entries
from .tables import read_sheet, table_file

_NAMED = 8


def _contents(files: Files) -> dict[str, Mapping[str, object]]:
    entries = read_entries(files)
    contents: dict[str, Mapping[str, object]] = {
        section: {id_: entry.spec for id_, entry in held.items()} for section, held in entries.items()
    }
    for table, entry in entries["tables"].items():
        if path := table_file(files, table):
            contents[f"{table}.csv"] = read_sheet(path, files[path], entry.spec.key).rows
    return contents


def changes(before: Files, after: Files) -> Iterator[str]:
    """Lines such as `rules removed: a, b`."""
    old, new = _contents(before), _contents(after)
    for part in {**old, **new}:
        was, now = old.get(part, {}), new.get(part, {})
        changed = {id_ for id_ in was.keys() & now.keys() if was[id_] != now[id_]}
        for word, ids in (("added", now.keys() - was), ("changed", changed), ("removed", was.keys() - now)):
            if ids:
                more = f" and {len(ids) - _NAMED} more" if len(ids) > _NAMED else ""
                yield f"{part} {word}: {', '.join(sorted(ids)[:_NAMED])}{more}"
