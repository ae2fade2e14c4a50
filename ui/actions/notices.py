"""Reading approval notices, and confirming their records into a draft."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ...inference.advice.adviser import Adviser
from ...inference.verify.where_offered import OfferedSites, offered_sites
from ...knowledge.editing.records import Cells, Records, check_record, main_records
from ...knowledge.errors import Mistake, Refusal
from ...knowledge.language.types import Value, read, show_with_units
from ...knowledge.notices.passages import Record
from ...knowledge.notices.phrasebook import phrasebook
from ...knowledge.notices.reading import read_notices
from ...knowledge.pack.model import Pack
from ...knowledge.pack.names import same_rows
from ...knowledge.wording import Text, listed, paragraph, say
from . import drafts
from .drafts import Workspace
from .rights import User


@dataclass(frozen=True)
class NoticePreview:
    """What confirming these cells would do."""

    name: str
    #: The variety that they would update, and its cells now.
    key: str | None
    before: Cells | None
    #: Each changed column's header, with its value before and after.
    changes: dict[str, tuple[Value, Value]]
    warnings: tuple[Text, ...]
    offered: OfferedSites
    earlier: OfferedSites | None
    #: Why it cannot be confirmed.
    refusal: Text | None = None

    def change_lines(self, pack: Pack) -> list[Text]:
        lines = []
        for header, values in self.changes.items():
            column = f"variety.{header}"
            before, after = (show_with_units(pack.scope.types[column], value) for value in values)
            lines.append(say("notice_change", label=pack.label(column), before=before, after=after))
        return lines

    @property
    def standing(self) -> Text:
        if self.refusal:
            return self.refusal
        key = "notice_new" if self.key is None else "notice_exists" if self.changes else "notice_unchanged"
        return say(key, name=self.key or self.name) if self.name else say("notice_name_needed")

    @property
    def where_offered(self) -> Text:
        now, earlier = self.offered, self.earlier
        passes = say("notice_passes", count=len(now.sites), total=now.tried)
        lines = [say("notice_passes_nowhere") if now.obstacles else passes]
        if earlier and earlier.sites.keys() != now.sites.keys():
            lines.append(say("notice_passed_before", count=len(earlier.sites)))
        return paragraph(lines)


def varieties_of(work: Workspace) -> Records:
    return main_records(work.files)


def records(user: User, pack: Pack, text: str) -> list[Record]:
    user.require("staff")
    return read_notices(text, pack)


def preview(user: User, work: Workspace, adviser: Adviser, cells: Cells) -> NoticePreview:
    """Says what confirming these cells would do, by the published rules.

    A blank cell leaves an existing variety's value as it is.
    """
    user.require("staff")
    pack, table = adviser.pack, varieties_of(work)
    name = cells.get(table.spec.key, "").strip()
    key = _existing(table, name)
    before = table.cells(key) if key else None
    was: dict[str, Value] = {}
    for header, cell in (before or {}).items():
        with suppress(Refusal):
            was |= _values(pack, {header: cell})
    given = _values(pack, _filled(table, cells, key))
    check_record(pack, table, key or name, {**(before or {}), **_filled(table, cells, key)})
    changes = {
        column.partition(".")[2]: (was.get(column), value)
        for column, value in given.items()
        if key and was.get(column) != value
    }
    if key and _would_lose_approval(pack, before, cells):
        refusal = say("notice_not_for_here", name=key)
        return NoticePreview(name, key, before, {}, (), offered_sites(adviser, was), None, refusal)
    warnings = tuple(_number_warnings(table, pack, cells, key))
    earlier = offered_sites(adviser, was) if key else None
    return NoticePreview(name, key, before, changes, warnings, offered_sites(adviser, was | given), earlier)


def confirm(user: User, work: Workspace, pack: Pack, cells: Cells, seen: Cells | None) -> Workspace:
    """Puts a notice's record into the draft.

    `seen` is the existing variety's row when its changes were shown, or None if it was shown as new.
    """
    user.require("staff")
    table = varieties_of(work)
    key = _existing(table, cells.get(table.spec.key, ""))
    if (table.cells(key) if key else None) != seen:
        raise drafts.Overtaken(say("notice_overtaken"))
    if _would_lose_approval(pack, seen, cells):
        raise Refusal(say("notice_not_for_here", name=key))
    return drafts.save_record(user, work, pack, table.name, key, _filled(table, cells, key), seen)


def _would_lose_approval(pack: Pack, before: Cells | None, cells: Cells) -> bool:
    """Whether another province's notice would replace this one's approval, with its zones and heat."""
    area = phrasebook(pack).area
    column, outside = area.columns["fit"], area.fits["outside"]
    return cells.get(column) == outside and (before or {}).get(column, "") not in ("", outside)


def _filled(table: Records, cells: Cells, key: str | None) -> dict[str, str]:
    """The cells that are not blank. An existing variety keeps the spelling of its name."""
    return {h: cell for h, cell in cells.items() if cell.strip() and not (key and h == table.spec.key)}


def _existing(table: Records, name: str) -> str | None:
    return same_rows(table.spec, [name], table.sheets[0].cells).get(name)


def _values(pack: Pack, cells: Cells) -> dict[str, Value]:
    values, faults = {}, []
    for header, cell in cells.items():
        if cell and (type_ := pack.scope.types.get(column := f"variety.{header}")):
            try:
                values[column] = read(type_, cell)
            except Mistake as mistake:
                faults.append(say("labelled", label=pack.label(column), value=mistake.text))
    if faults:
        raise Refusal(listed(faults, en="\n", zh="\n"))
    return values


def _number_warnings(table: Records, pack: Pack, cells: Cells, key: str | None) -> Iterator[Text]:
    header = phrasebook(pack).identity.columns["number"]
    if number := cells.get(header, "").strip():
        for other, its in zip(table.keys, table.sheets[0].column(header, table.keys), strict=True):
            if other == key and its and its != number:
                yield say("notice_other_approval", number=its)
            elif other != key and its == number:
                yield say("notice_number_taken", name=other)
