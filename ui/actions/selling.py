"""Marking what is sold here, and at what price. It applies at once, with no engineer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from ...knowledge.catalogue.price_lists import read_price_list
from ...knowledge.catalogue.prices import read_price
from ...knowledge.catalogue.sales import Sale, odd_prices, sales_file, sales_in
from ...knowledge.editing.local_records import not_kept, varieties_in, with_edits, withdrawals
from ...knowledge.errors import Refusal
from ...knowledge.pack.documents import Files
from ...knowledge.pack.loading import load_pack
from ...knowledge.pack.model import Pack
from ...knowledge.pack.names import find_variety
from ...knowledge.spreadsheets import Spreadsheet
from ...knowledge.wording import listed, say
from .local import Recorded
from .rights import User
from .store import knowledge, written, written_adviser


@dataclass(frozen=True)
class Mark:
    """What is said of one variety. A `price` of None keeps its price, and a blank one removes it."""

    sold: bool | None
    price: str | None = None
    size: str = ""


def _set_sales(
    user: User,
    pack: Pack,
    wanted: Callable[[Files, Mapping[str, Sale]], Mapping[str, Sale]],
    *,
    dry_run: bool = False,
) -> Recorded:
    """`wanted` is given the latest files and sales under the write lock, so no one else's marks are lost."""
    name = pack.settings.name
    with knowledge() as store, store.writing():
        files = store.files(written(store, name))
        if not sales_file(files):
            raise not_kept(pack, "sales")
        before, withdrawn, present = sales_in(files), withdrawals(files), varieties_in(files).sheets[0].rows
        changed = {
            variety: sale
            for variety, sale in wanted(files, before).items()
            if variety in present and sale != before.get(variety, Sale())
        }
        barred = [variety for variety, sale in changed.items() if sale.sold and variety in withdrawn]
        changed = {variety: sale for variety, sale in changed.items() if variety not in barred}
        lines = [
            say(
                "local_change",
                name=variety,
                was=before.get(variety, Sale()).words(pack),
                now=sale.words(pack),
            )
            for variety, sale in changed.items()
        ]
        notes = [say("local_withdrawn_unmarked", names=listed(barred))] if barred else []
        notes += odd_prices(pack, before | changed, changed)
        if dry_run or not changed:
            return Recorded(lines, None, notes)
        edited = with_edits(files, {variety: sale.cells for variety, sale in changed.items()})
        load_pack(edited)
        return Recorded(lines, store.add(name, edited, user.name, "what is sold here").number, notes)


def mark(user: User, pack: str, marks: Mapping[str, Mark], size: str = "") -> Recorded:
    """`size` is what a price buys where its own mark does not say. One refusal names every bad price."""
    user.require("staff")
    loaded = written_adviser(pack).pack

    def wanted(files: Files, before: Mapping[str, Sale]) -> dict[str, Sale]:
        sales, faults = {}, []
        for typed, it in marks.items():
            name = find_variety(loaded, typed)
            price = before.get(name, Sale()).price if it.price is None else None
            try:
                if it.price and it.price.strip():
                    price = read_price(files, loaded, it.price, it.size, size)
            except Refusal as refusal:
                faults.append(say("labelled", label=name, value=refusal.text))
            sales[name] = Sale(it.sold, price if it.sold else None)
        if faults:
            raise Refusal(listed(faults, en="\n", zh="\n"))
        return sales

    return _set_sales(user, loaded, wanted)


def import_prices(
    user: User, pack: str, table: Spreadsheet, size: str = "", *, replace: bool = False, dry_run: bool = False
) -> Recorded:
    """Adds and updates. With `replace`, whatever the list does not give is unmarked."""
    user.require("staff")
    loaded = written_adviser(pack).pack
    with knowledge() as store:
        price_list = read_price_list(store.files(written(store, pack)), loaded, table, size)

    def wanted(_: Files, before: Mapping[str, Sale]) -> dict[str, Sale]:
        if replace:
            return dict.fromkeys(before, Sale()) | price_list.sales
        return {
            name: Sale(True, before.get(name, Sale()).price) if sale == Sale(True) else sale
            for name, sale in price_list.sales.items()
        }

    recorded = _set_sales(user, loaded, wanted, dry_run=dry_run)
    return Recorded(recorded.lines, recorded.version, [*price_list.notes, *recorded.notes])


def undo_marks(user: User, pack: str, version: int | None = None) -> Recorded:
    """Takes back a version's marks; by default, the last ones. Later changes stay."""
    user.require("staff")
    loaded = written_adviser(pack).pack
    with knowledge() as store:
        if not (file := sales_file(store.files(written(store, pack)))):
            raise not_kept(loaded, "sales")
        steps = (step for step in pairwise(store.log(pack)) if version in (None, step[0].number))
        step = next((step for step in steps if step[0].hashes.get(file) != step[1].hashes.get(file)), None)
        after, earlier = [sales_in(store.files(each)) for each in step] if step else ({}, {})

    def wanted(_: Files, now: Mapping[str, Sale]) -> dict[str, Sale]:
        return {
            name: earlier.get(name, Sale()) for name in earlier | after if now.get(name) == after.get(name)
        }

    return _set_sales(user, loaded, wanted)
