"""Puts an import of a depot table into words, for the terminal and the page."""

from collections.abc import Iterator

from ...knowledge.depots.tables.columns import Layout
from ...knowledge.wording import Text, listed, say
from ..actions.depot_tables import Imported


def counts_of(imported: Imported) -> dict[str, int]:
    return {kind: len(getattr(imported.difference, kind)) for kind in ("added", "changed", "removed", "kept")}


def change_lines(imported: Imported) -> list[Text]:
    found = imported.difference
    lines = [say("imported", table=imported.table, rows=found.rows, **counts_of(imported))]
    lines += [say("import_kept", count=len(found.kept))] if found.kept else []
    lines += [
        say(f"import_{key}", columns=listed(headers))
        for key in ("new_columns", "kept_columns")
        if (headers := getattr(found, key))
    ]
    return lines + ([say("import_hid_sample", table=imported.table)] if imported.hidden else [])


def role_lines(layout: Layout) -> Iterator[Text]:
    for role in dict.fromkeys(column.role for column in layout.columns):
        headers = listed(column.header for column in layout.columns if column.role == role)
        made = role == "id" and layout.id_source != "file"
        yield say(
            "labelled",
            label=say(f"role_{role}"),
            value=say(f"id_from_{layout.id_source}") if made else headers,
        )
