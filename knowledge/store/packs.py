"""The published packs taken together: which comes first, and what they borrow from each other."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ..editing.borrowing import with_borrowed
from ..errors import BrokenPack, Refusal
from ..pack.documents import Files, read_section
from ..pack.folders import shipped
from ..pack.loading import load_pack
from ..wording import say

if TYPE_CHECKING:
    from .versions import Snapshot, Store


class StoredFiles(Mapping[str, str]):
    """A version's files, each read when it is asked for, so that a large table costs nothing until then."""

    def __init__(self, store: "Store", snapshot: "Snapshot") -> None:
        self._store, self._hashes = store, snapshot.hashes

    def __getitem__(self, path: str) -> str:
        return self._store.text(self._hashes[path])

    def __iter__(self) -> Iterator[str]:
        return iter(self._hashes)

    def __len__(self) -> int:
        return len(self._hashes)


def published_files(store: "Store") -> dict[str, Files]:
    """Gives each written pack's latest files, which need the store to stay open.

    The oldest pack comes first, and shipped ones count as older than any other.
    """
    ages = "SELECT pack FROM versions GROUP BY pack ORDER BY min(created), pack"
    written = store.packs()
    names = [name for (name,) in store.connection.execute(ages) if name in written]
    names.sort(key=lambda name: name not in shipped())
    return {name: StoredFiles(store, latest) for name in names if (latest := store.latest(name))}


def by_precedence(store: "Store") -> list[str]:
    """Names the written packs by their `front_page`, highest first; of equals, the older comes first."""
    if len(names := store.packs()) < 2:
        return names
    heads = {name: read_section(files, "pack")["pack"] for name, files in published_files(store).items()}
    return sorted(heads, key=lambda name: -heads[name].spec.front_page)


def borrowers_updated(store: "Store", lender: str, *, must_load: bool) -> Iterator[tuple[str, Files]]:
    """Gives the new files of each other pack that has something new to borrow.

    One that would no longer load keeps what it has or, with `must_load`, stops the change.
    """
    published = published_files(store)
    for name, files in published.items():
        try:
            if name != lender and (updated := with_borrowed(files, published)) is not files:
                load_pack(updated)
                yield name, updated
        except BrokenPack as broken:
            if must_load and lender in read_section(files, "pack")["pack"].spec.uses.model_dump().values():
                problem = broken.problems[0].located
                raise Refusal(say("fault_breaks_borrower", pack=name, problem=problem)) from None
