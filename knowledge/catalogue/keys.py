"""Finds which stored row, or new one, each row of an imported file is."""

import re

from ..editing.records import Records
from ..pack.model import Pack
from ..pack.names import row_names, stem_of
from ..pack.tables import is_fit_key
from ..spreadsheets.spreadsheet import name_rows
from ..text.spelling import CHINESE
from ..wording import Text, say, some_of
from .places import place_keys
from .reading import Reading

MAX_KEY = 100

_NAMED = 8
_SPACE_BESIDE_CHINESE = re.compile(f"(?<=[{CHINESE}]) | (?=[{CHINESE}])")
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ROUNDED_BY_EXCEL = re.compile(r"\d(\.\d+)?[eE]\+\d+")


def row_keys(pack: Pack, records: Records, reading: Reading) -> tuple[dict[str, int], list[Text]]:
    """The index of each key's row, and notes. A name that is only spelt otherwise is the stored row's."""
    name, stored = records.columns[records.spec.key], records.sheets[0].cells
    typed = reading.values.pop(name, None) or [None] * len(reading.table.rows)
    keys = {index: typed[index] or "" for index in reading.rows}
    notes = _respell(records, keys) if not all(key in stored or not key for key in keys.values()) else []
    if records.spec.of == "site" and pack.sites and records.spec.name:
        if (county := reading.fill.pop(parent := f"site.{records.spec.parent}", None)) is not None:
            given = reading.values.get(parent) or [None] * len(typed)
            reading.values[parent] = [cell or county for cell in given]
        if reading.values:
            place_keys(pack, pack.sites, reading.values, keys, reading.faults)
    zeroed = {key.lstrip("0"): key for key in stored if key.startswith("0")}
    first, repeats = dict[str, int](), list[int]()
    for index, key in keys.items():
        if fault := None if key in stored else _unfit(pack.label(name), key, zeroed):
            reading.faults.add(index, name, fault)
        elif (earlier := first.setdefault(key, index)) != index:
            repeats.append(reading.table.rows[index])
            elsewhere = reading.areas.get(index) != reading.areas.get(earlier)
            if elsewhere or any(values[index] != values[earlier] for values in reading.values.values()):
                reading.faults.add(index, name, say("load_repeated", row=reading.table.rows[earlier]))
    return first, notes + ([say("load_note_repeats", rows=name_rows(repeats))] if repeats else [])


def _respell(records: Records, keys: dict[int, str]) -> list[Text]:
    """Gives a name the spelling of the stored row, or the earlier new one, that it means; and notes that."""
    spec, stored = records.spec, records.sheets[0].cells
    names, first, respelt = row_names(spec, stored), dict[str, str](), dict[str, str]()
    for index, typed in keys.items():
        if not typed or typed in stored:
            continue
        stem = stem_of(key := _tidy(typed), spec)
        if same := names.exact(stem):
            key = min(same) if len(same) == 1 else key
        else:
            key = first.setdefault(stem, key)
        if key in stored:
            respelt[typed] = key
        keys[index] = key
    shown = (say("load_read_as", typed=typed, key=key) for typed, key in list(respelt.items())[:_NAMED])
    return [say("load_note_respelt", names=some_of(shown, len(respelt)))] if respelt else []


def _tidy(key: str) -> str:
    tidy = _SPACE_BESIDE_CHINESE.sub("", key.translate(_HALF_WIDTH))
    return tidy.removesuffix(".0") if tidy.removesuffix(".0").isdigit() else tidy


def _unfit(label: Text, key: str, zeroed: dict[str, str]) -> Text | None:
    if not key:
        return say("record_key_blank", label=label)
    if len(key) > MAX_KEY:
        return say("edit_too_long", limit=MAX_KEY)
    if key in zeroed:
        return say("load_zeros_lost", stored=zeroed[key])
    if _ROUNDED_BY_EXCEL.fullmatch(key):
        return say("load_code_rounded")
    return None if is_fit_key(key) else say("load_total" if key.isprintable() else "load_unprintable")
