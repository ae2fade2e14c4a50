"""Changes to a pack in a few lines, such as "Varieties, removed: 郑单958"."""

from collections import defaultdict
from collections.abc import Iterable

from ..pack.documents import Files
from ..pack.schema import SECTIONS
from ..wording import Text, say, some_of, verbatim
from .diff import FILE, Change
from .local_records import header
from .local_trials import TRIALS
from .records import Records, records_of

_NAMED = 20
#: What is lost comes first.
_KINDS = ("removed", "changed", "added")


def section_name(part: str) -> Text:
    return say(f"bench_section_{part}") if part in (*SECTIONS, FILE) else verbatim(part)


def summary(changes: Iterable[Change], before: Files, after: Files) -> list[Text]:
    """Words a list of changes in a few lines. A row counts once, however many joined tables it lies in."""
    old, new = _records_by_file(before), _records_by_file(after)
    groups: dict[tuple[str, Text], dict[str, Text]] = defaultdict(dict)
    for change in changes:
        part, id_ = change.item
        if change.miners_record:
            groups["changed", say("summary_mined")][change.file] = verbatim(change.file)
        elif id_ and change.file in old and change.file in new:
            kind, section, title = _row(change, old[change.file], new[change.file])
            groups[kind, section][id_] = title
        else:
            groups[change.kind, section_name(part)][id_] = verbatim(id_)
    return [
        say(f"summary_{kind}", section=section, names=some_of([*titles.values()][:_NAMED], len(titles)))
        for (kind, section), titles in sorted(groups.items(), key=lambda group: _KINDS.index(group[0][0]))
    ]


def _records_by_file(files: Files) -> dict[str, Records]:
    return {sheet.file: records for records in records_of(files).values() for sheet in records.sheets}


def _row(change: Change, old: Records, new: Records) -> tuple[str, Text, Text]:
    """The kind of change, the table and the row's name."""
    key, table = change.item.id, say(f"bench_table_{old.spec.of}")
    if key not in new.sheets[0].cells:
        return "removed", table, old.title(key)
    if key not in old.sheets[0].cells:
        return "added", table, new.title(key)
    if any(sheet.file == change.file and header(TRIALS) in sheet.header for sheet in old.sheets[1:]):
        return change.kind, say("summary_trials"), new.title(key)
    return "changed", table, new.title(key)
