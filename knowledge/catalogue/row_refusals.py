"""Refuses a file for its faulty rows, naming the cells at fault."""

from collections.abc import Iterator, Mapping

from ..editing.records import fault_words
from ..editing.row_checks import row_faults
from ..errors import Refusal
from ..language.types import Value
from ..pack.model import Pack
from ..pack.tables import Table
from ..wording import Text, say
from .difference import Difference
from .places import site_label
from .reading import Reading


def check_parents_stay(pack: Pack, reading: Reading, rows: Mapping[str, int], removed: set[str]) -> None:
    """Refuses to replace the table if that would remove the county of one of the file's rows."""
    sites = pack.table_of("site")
    given = reading.values.get(f"site.{sites.spec.parent}")
    for key, index in rows.items() if removed else ():
        if (parent := (given and given[index]) or sites.parents.get(key, "")) in removed:
            raise Refusal(say("load_county_removed", county=site_label(pack, parent)))


def check_rows(
    before: Pack, after: Pack, difference: Difference, reading: Reading, rows: Mapping[str, int]
) -> None:
    """Refuses a file that leaves rows at fault. A township broken by its county is named in that row."""
    records, faults = difference.after, reading.faults
    for key, name, text in _vague_figures(before.table_of(records.spec.of), after, reading, rows):
        faults.add(rows[key], name, text)
    for fault in row_faults(after, difference.before, records):
        faults.add(rows[fault.county or fault.key], fault.column, fault_words(records, fault))
    faults.refuse_any()


def _vague_figures(
    old: Table, pack: Pack, reading: Reading, rows: Mapping[str, int]
) -> Iterator[tuple[str, str, Text]]:
    """The figures under a vague header that lie too far above the county's, or the stored one, to trust."""
    new = pack.table_of(old.spec.of)
    for name in reading.vague:
        text = say("load_vague", label=pack.label(name), other=pack.label(pack.columns[name].not_above or ""))
        for key, index in rows.items():
            value, stored = reading.values[name][index], _value(old, name, key)
            usual = _value(new, name, new.parents[key]) if key in new.parents else stored
            within = pack.headers[name].vague_within or 0
            if value not in (None, stored) and (usual is None or value > usual + within):
                yield key, name, text


def _value(table: Table, name: str, key: str) -> Value:
    column, position = table.columns.get(name), table.positions.get(key)
    return None if column is None or position is None else column[position]
