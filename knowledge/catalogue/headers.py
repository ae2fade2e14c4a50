"""Says which of a pack's columns each header of a list of varieties or sites stands for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..errors import Refusal, did_you_mean, quoted
from ..pack.model import Pack
from ..pack.schema import HeaderSpec
from ..spreadsheets import Spreadsheet
from ..spreadsheets.binding import Binder, Binding, Target, UnitKind, by_header
from ..text.spelling import name_key
from ..text.units import split_header
from ..wording import say
from .quantities import is_rate

#: Given in place of a column, for a header that is to be left out.
IGNORE = "ignore"


class PackColumn(NamedTuple):
    """The column of a pack that a header stands for."""

    name: str
    #: The header is over ranges, whose high ends go to the column that this one is `not_above`.
    span: bool = False
    #: The header may also mean something else.
    vague: bool = False


def match_headers(
    pack: Pack, names: Sequence[str], table: Spreadsheet, chosen: Mapping[str, str]
) -> tuple[list[tuple[PackColumn, Binding[PackColumn]]], list[str]]:
    """The file's columns that stand for one of `names`, and the headers of the rest.

    `chosen` gives some headers a column, by its id or label, or IGNORE.
    """
    common = pack.headers.get(names[0].partition(".")[0], HeaderSpec())
    binder, given = Binder(_targets(pack, names), common.fillers), by_header(table, chosen)
    matches, ignored = [], []
    for column in table.columns:
        if (typed := given.get(column.header)) is None:
            binding = binder.bind(column)
            target = None if _is_of_something_else(binding, common) else binding.target
        elif typed == IGNORE:
            binding = target = None
        else:
            target = _column_named(pack, names, binder, typed)._replace(vague=False)
            binding = binder.bind_to(column, target)
        if binding and target:
            matches.append((target, binding))
        else:
            ignored.append(column.header)
    return matches, ignored


def column_named(pack: Pack, names: Sequence[str], typed: str) -> str:
    """The one of `names` that a user means by its id, its label or another word for it."""
    return _column_named(pack, names, Binder(_targets(pack, names)), typed).name


def _column_named(pack: Pack, names: Sequence[str], binder: Binder[PackColumn], typed: str) -> PackColumn:
    if len(found := binder.named(typed)) != 1:
        labels = {name.partition(".")[2]: pack.label(name) for name in names}
        raise Refusal(say("load_no_column", name=quoted(typed), hint=did_you_mean(typed, labels, labels)))
    return found[0]


def _is_of_something_else(binding: Binding[PackColumn], common: HeaderSpec) -> bool:
    """Whether the unread part has one of the pack's `foreign` words, such as 对照 (the check variety)."""
    return any(name_key(word) in name_key(part) for word in common.foreign for part in binding.unread)


def _targets(pack: Pack, names: Sequence[str]) -> Iterator[Target[PackColumn]]:
    """Ids outrank the pack's words for a column, and those outrank labels."""
    for name in names:
        spec, label = pack.headers.get(name, HeaderSpec()), pack.label(name)
        kind = UnitKind.PER_AREA if is_rate(pack, name) else UnitKind.AMOUNT
        ids, labels = [name, name.partition(".")[2]], [] if spec.by_id else [label.en, label.zh]
        unitless = [split_header(word)[0] for word in (*ids, *labels)]
        yield Target(PackColumn(name), ids, 0, kind)
        yield Target(PackColumn(name), [*spec.words, *unitless], 1, kind)
        yield Target(PackColumn(name, span=True), spec.spans, 1, kind)
        yield Target(PackColumn(name, vague=True), spec.vague, 1, kind)
        yield Target(PackColumn(name), labels, 2, kind)
