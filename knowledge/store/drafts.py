"""Drafts: a pack's files as someone is changing them, kept in the store until published or discarded."""

import json
from dataclasses import dataclass, replace
from typing import Any

from ..editing.borrowing import with_borrowed
from ..editing.entries import Item
from ..editing.merge import Merge
from ..pack.documents import Files
from .database import as_written
from .notes import Note, note_columns, with_note_read
from .packs import published_files
from .versions import Snapshot, Store, now


@dataclass(frozen=True)
class Draft(Snapshot):
    #: The version that it is a change to.
    base: int
    #: A closed draft is kept, so that discarding one loses nothing.
    open: bool
    #: What someone else published while the draft changed it too. The draft holds its own side.
    clashes: tuple[Item, ...]


class Drafts:
    def __init__(self, store: Store, pack: str) -> None:
        self.store, self.pack = store, pack

    def _where(self, condition: str, *values: object) -> list[Draft]:
        query = f"SELECT * FROM drafts WHERE pack = ? AND {condition} ORDER BY number DESC"
        return [_read(row) for row in self.store.rows(query, self.pack, *values)]

    def all(self) -> list[Draft]:
        """The pack's drafts, open or closed, newest first."""
        return self._where("true")

    def open(self) -> list[Draft]:
        return self._where("open")

    def numbered(self, number: int) -> Draft | None:
        return next(iter(self._where("number = ?", str(number))), None)

    def start(self, files: Files, author: str, note: str | Note, base: int) -> Draft:
        with self.store.writing():
            number = self.store.next_number(self.pack, "drafts")
            return self.save(Draft(self.pack, number, now(), author, note, {}, base, True, ()), files)

    def save(self, draft: Draft, files: Files | None = None) -> Draft:
        with self.store.writing():
            earlier = draft.hashes
            if files is not None:
                draft = replace(
                    draft, hashes=self.store.keep(with_borrowed(files, published_files(self.store)))
                )
            as_json = {
                key: json.dumps(getattr(draft, key), ensure_ascii=False) for key in ("hashes", "clashes")
            }
            self.store.db.table("drafts").insert(
                vars(draft) | as_json | note_columns(draft.note), replace=True
            )
            self.store.forget({*earlier.values()} - {*draft.hashes.values()})
            return draft

    def close(self, draft: Draft) -> Draft:
        return self.save(replace(draft, open=False))

    def rebased(self, draft: Draft, latest: Snapshot) -> Draft:
        """Merges what was published since into the draft. Call it inside a transaction."""
        base = self.store.version(self.pack, draft.base)
        if base is None or base.number == latest.number:
            return draft
        merge = Merge(self.store.files(base), self.store.files(draft), self.store.files(latest))
        files = merge.files()
        return self.save(
            replace(draft, base=latest.number, clashes=tuple(sorted({*draft.clashes, *merge.conflicts}))),
            files,
        )


def _read(row: dict[str, Any]) -> Draft:
    with as_written():
        clashes = tuple(Item(*clash) for clash in json.loads(row["clashes"]))
        parsed = {"hashes": json.loads(row["hashes"]), "open": bool(row["open"]), "clashes": clashes}
        return Draft(**with_note_read(row) | parsed)
