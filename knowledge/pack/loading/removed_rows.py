"""Sets aside what cases say of rows that an import removed, which are listed under `absent`.

It counts again as soon as the row is back. Any other unknown name is still a fault.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from ...errors import Refusal
from ...language.expressions import Expression
from ...language.types import Value
from ..documents import Entries, Entry
from ..model import Pack
from ..names import find_variety
from ..schema import CaseSpec
from ..site_names import find_place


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


def rows_answered(pack: Pack, case: CaseSpec) -> Iterator[tuple[str, str, str | None]]:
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
        if not (doubtful and any(typed in gone and not key for _, typed, key in rows_answered(pack, case))):
            rest = {key: present(getattr(case, key)) for key in ("never", "offers", "order")} | {
                "spares": {rule: present(names) for rule, names in case.spares.items() if present(names)},
                "says": {name: rules for name, rules in case.says.items() if name not in gone},
            }
            cases[id_] = replace(entry, spec=case.model_copy(update=rest))
    return cases


def names_of_keys(pack: Pack, of: str) -> set[str]:
    """The columns and questions whose value is the key of a variety, or of a site."""
    questions = {id_ for id_, question in pack.questions.items() if question.spec.type == of}
    return questions | {f"{of}.{pack.table_of(of).spec.key}"}
