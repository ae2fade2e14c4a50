"""Reads a seller's or a station's price list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import Mistake, Refusal
from ..language.types import YES_NO, read
from ..pack.documents import Files
from ..pack.model import Pack
from ..pack.names import NoMatch, find_variety
from ..spreadsheets import Column, Spreadsheet
from ..spreadsheets.binding import Binder, Target, UnitKind, header_words, words_in
from ..spreadsheets.cells import NO_NUMBER, CellReader, ticked
from ..spreadsheets.spreadsheet import shortened
from ..text.spelling import fold
from ..text.units import numerator
from ..wording import Text, listed, say, some_of
from .prices import UnclearSize, basis_in, read_price
from .sales import Sale

MAX_ROWS = 2000
_FAULTS_NAMED = 10
_SIZES = ("size", "kernels", "weight")
_PARTS = ("name", "price", "basis", *_SIZES, "sold")
#: What a bare number means under a header that names no unit.
_IMPLIED = {"kernels": "kernels"}


@dataclass(frozen=True)
class PriceList:
    sales: dict[str, Sale]
    #: What was left out, and why.
    notes: list[Text]


def _words(key: str) -> set[str]:
    return set(map(fold, words_in(say(key))))


def _target(part: str) -> Target[str]:
    kind = UnitKind.AMOUNT if part == "price" or part in _SIZES else UnitKind.NONE
    return Target(part, words_in(say(f"local_headers_{part}")), unit_kind=kind)


def _columns(table: Spreadsheet) -> dict[str, Column]:
    """Each part's column. None has an unread note: 价格(批发), "wholesale", is not what farmers pay."""
    binder = Binder(map(_target, _PARTS))
    bindings = [each for each in map(binder.bind, table.columns) if not each.unread_notes]
    found = {}
    for part in _PARTS:
        matches = [each.column_with_unit for each in bindings if each.target == part]
        if len(matches) > 1:
            headers = listed(column.header for column in matches)
            raise Refusal(say("local_list_rivals", file=table.file, headers=headers))
        if matches:
            found[part] = matches[0]
    headers = [column.header for column in table.columns]
    if "name" not in found:
        raise Refusal(say("local_list_no_names", file=table.file, headers=shortened(", ".join(headers))))
    like = [header for header in headers if re.search("价|price|cost|元", header_words(header))]
    if like and "price" not in found:
        raise Refusal(say("local_list_other_price", file=table.file, headers=listed(like)))
    return found


def _stated_basis(table: Spreadsheet, price: Column | None) -> str:
    """What the price column's header, or else a line above the table, says that a price is for."""
    if price and price.unit:
        if (basis := basis_in(price.unit)) is None:
            raise Refusal(say("local_list_money", file=table.file, column=price.header))
        return basis
    stated = {basis for unit in table.units if (basis := basis_in(unit))}
    return min(stated) if len(stated) == 1 else ""


def _cells(part: str, column: Column) -> list[str]:
    """A column's cells as `read_price` takes them: a bare size is given its header's unit."""

    def spelt(cell: str) -> str:
        if part != "name" and column.decimal == ",":
            cell = cell.translate(str.maketrans(",.", ".,"))
        if part == "basis" and (basis := basis_in(cell)) is not None:
            return basis
        if part in _SIZES and re.fullmatch(r"[\d.,]+", cell):
            return f"{cell} {numerator(column.unit) or _IMPLIED.get(part, '')}".strip()
        return cell

    reader = CellReader(column, {""} if part in ("name", "sold") else NO_NUMBER)
    return [cell or "" for cell in reader.read(spelt).values]


def _sold(cell: str) -> bool:
    if (tick := ticked(cell)) is not None:
        return tick
    for answer in ("yes", "no"):
        if fold(cell) in _words(f"local_cells_{answer}"):
            return answer == "yes"
    try:
        return read(YES_NO, cell)
    except Mistake:
        raise Refusal(say("local_sold_unclear", typed=shortened(cell))) from None


def read_price_list(files: Files, pack: Pack, table: Spreadsheet, size: str = "") -> PriceList:
    """Reads a list of varieties with their prices. One refusal names all the bad cells.

    `size` is what a price buys where the file does not say.
    """
    if len(table.rows) > MAX_ROWS:
        raise Refusal(say("local_list_long", file=table.file, limit=MAX_ROWS))
    columns = _columns(table)
    basis, unpriced = _stated_basis(table, columns.get("price")), _words("local_cells_unpriced")
    sales, rows, notes, faults = dict[str, Sale](), dict[str, int](), list(table.notes), list[Text]()
    typed = {part: _cells(part, column) for part, column in columns.items()}
    for index, row in enumerate(table.rows):
        cells = {part: typed[part][index] if part in typed else "" for part in _PARTS}
        part, priced = "name", cells["price"] and fold(cells["price"]) not in unpriced
        try:
            if not cells["name"]:
                raise Refusal(say("local_name_blank"))
            name = find_variety(pack, cells["name"][:100])
            part = "sold"
            sold = (
                _sold(cells["sold"]) if cells["sold"] else True if priced or "sold" not in columns else None
            )
            part = "price"
            sizes = (cells["basis"], basis, cells["kernels"], cells["size"], cells["weight"], size)
            sale = Sale(sold, read_price(files, pack, cells["price"], *sizes) if sold and priced else None)
            part = "name"
            if sold is not None and sales.setdefault(name, sale) != sale:
                raise Refusal(say("local_listed_twice", name=name, row=rows[name]))
            rows.setdefault(name, row)
        except NoMatch as unknown:
            notes.append(say("local_row_left_out", row=row, why=unknown.text))
        except Refusal as refusal:
            if isinstance(refusal, UnclearSize):
                part = next((it for it in columns if cells[it] == refusal.typed), part)
            place = {"file": table.file, "row": row, "column": columns[part].header}
            faults.append(say("local_bad_cell", **place, why=refusal.text))
    if faults:
        raise Refusal(some_of(faults[:_FAULTS_NAMED], len(faults), en="\n", zh="\n"))
    if not sales:
        raise Refusal(
            listed([say("local_list_empty", file=table.file), *notes[:_FAULTS_NAMED]], en="\n", zh="\n")
        )
    return PriceList(sales, [*notes, *_ignored(table, list(columns.values()))])


def _ignored(table: Spreadsheet, used: Sequence[Column]) -> list[Text]:
    taken = {column.header for column in used}
    headers = [column.header for column in table.columns if column.header not in taken]
    return [say("local_list_ignored", headers=listed(headers))] if headers else []
