"""Rows that an import removed, but that cases or rules still name.

What a case says of such a row waits, and counts again as soon as the row is back. Any other unknown name
is still a slip.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from ..documents import Entries, Entry, Files, dump, read_entries
from ..editing.blocks import Item
from ..editing.entries import with_entry
from ..editing.records import Records, records_of
from ..errors import Refusal
from ..language.expressions import Expression
from ..names import find_place, find_variety
from ..pack import Pack
from ..schema import CaseSpec
from ..values import Value

_FILE = "cases/absent.yaml"


def absent_names(entries: Entries) -> set[str]:
    return {name for entry in entries["absent"].values() for name in entry.spec.names}


def compared_constants(test: Expression) -> Iterator[tuple[str, Value]]:
    """Each name in the expression that is matched against a written value, with that value."""
    test = test.written or test
    for part in test.parts:
        yield from compared_constants(part)
    if test.operation in ("==", "!=", "in"):
        name, given = test.parts
        if given.operation == "name" and test.operation != "in":
            name, given = given, name
        if (name.operation, given.operation) == ("name", "constant"):
            values = given.value if isinstance(given.value, tuple) else (given.value,)
            yield from ((name.value, value) for value in values)


def varieties_in(case: CaseSpec) -> list[str]:
    spared = (name for names in case.spares.values() for name in names)
    return [*case.never, *case.offers, *case.order, *case.says, *spared]


def _rows_answered(pack: Pack, case: CaseSpec) -> Iterator[tuple[str, str, str | None]]:
    """Each answer that names a row: of which table, as it is typed, and the row's key if there is one."""
    for id_, typed in case.answers.items():
        if (kind := pack.questions[id_].spec.type) in ("place", "variety"):
            key = None
            with suppress(Refusal):
                key = (find_place if kind == "place" else find_variety)(pack, typed)
            yield "site" if kind == "place" else kind, typed, key


def cases_in_force(pack: Pack, absent: Collection[str]) -> Mapping[str, Entry[CaseSpec]]:
    gone = {name for name in absent if name not in pack.varieties.positions}

    def present(names: list[str]) -> list[str]:
        return [name for name in names if name not in gone]

    cases = {}
    for id_, entry in pack.cases.items():
        case = entry.spec
        doubtful = not gone.isdisjoint(case.answers.values())
        if not (doubtful and any(typed in gone and not key for _, typed, key in _rows_answered(pack, case))):
            rest = {key: present(getattr(case, key)) for key in ("never", "offers", "order")} | {
                "spares": {rule: present(names) for rule, names in case.spares.items() if present(names)},
                "says": {name: rules for name, rules in case.says.items() if name not in gone},
            }
            cases[id_] = replace(entry, spec=case.model_copy(update=rest))
    return cases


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
        names |= {typed for kind, typed, key in _rows_answered(before, case) if kind == of and key in removed}
    for rule in before.rules.values() if removed else ():
        for test in filter(None, (rule.when, rule.test, *rule.sets.values())):
            named = (value for name, value in compared_constants(test) if name in row_names(before, of))
            names |= {value for value in named if value in removed}
    if names == listed:
        return files
    block = dump({records.name: {"names": sorted(names)}}) if names else None
    return with_entry(files, Item("absent", records.name), block, _FILE)


def row_names(pack: Pack, of: str) -> set[str]:
    """The columns and questions whose value is the key of a variety, or of a site."""
    questions = {id_ for id_, question in pack.questions.items() if question.spec.type == of}
    return questions | {f"{of}.{pack.table_of(of).spec.key}"}
