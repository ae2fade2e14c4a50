"""Puts into a pack the sites and words that it `uses`, and the outlines and notice patterns that it lacks.

A version keeps what it borrowed under `.borrowed/`, so it loads and advises with no other pack at hand. The
store holds each text once, an export leaves the folder out, and it is filled anew at every publish.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from ..errors import BrokenPack, did_you_mean, quoted
from ..notices.phrasebook import read_phrasebook
from ..pack.documents import (
    BORROWED_ENTRIES,
    BORROWED_FOLDER,
    NOTICES_FILE,
    Entries,
    Files,
    attachment_paths,
    dump,
    has_broken_seal,
    is_rule_file,
    outlines_named,
    own_paths,
    read_entries,
    read_section,
    seal_of,
)
from ..pack.tables import shared_sheet, stored_columns
from ..wording import say
from .entries import Item, block_in, round_trip


def own_files(files: Files) -> dict[str, str]:
    return {path: files[path] for path in own_paths(files)}


def borrowed_files(files: Files) -> dict[str, str]:
    return {path: files[path] for path in files if path.startswith(BORROWED_FOLDER)}


def with_borrowed(files: Files, published: Mapping[str, Files]) -> Files:
    """Gives the files with all that they borrow as it now is in the `published` packs.

    Files that cannot be read, or whose borrowed part was edited, come back as they are, and will not load.
    """
    borrowed = None if has_broken_seal(files) else _to_borrow(files, published)
    return files if borrowed is None or borrowed == borrowed_files(files) else own_files(files) | borrowed


def _own_entries(files: Files) -> Entries:
    return read_entries({path: files[path] for path in own_paths(files) if is_rule_file(path)})


def _to_borrow(files: Files, published: Mapping[str, Files]) -> dict[str, str] | None:
    """Lists the files of `.borrowed/`, or None if the pack cannot be read. What it has is not borrowed."""
    if (head := read_section(files, "pack").get("pack")) is None:
        return None
    lenders = {name: theirs for name, theirs in published.items() if name != head.spec.name}
    uses = head.spec.uses.model_dump(exclude_none=True)
    for part, name in uses.items():
        if name not in lenders:
            text = say("fault_uses_unknown", name=quoted(name), hint=did_you_mean(name, lenders))
            raise BrokenPack(head.problem("unknown_name", text, "uses", part))
        if part == "sites" and (owner := read_section(lenders[name], "pack")["pack"].spec.uses.sites):
            text = say("fault_uses_borrower", name=quoted(name), owner=quoted(owner))
            raise BrokenPack(head.problem("unknown_name", text, "uses", part))
    drawn = [*read_section(files, "maps").values(), *read_section(files, "gazetteers").values()]
    texts = dict(_attachments(files, [file for *_, file in outlines_named(drawn)], list(lenders.values())))
    if NOTICES_FILE not in attachment_paths(own_paths(files)):
        alike = [theirs for theirs in lenders.values() if _is_copy(files, theirs)]
        texts |= _attachments(files, [NOTICES_FILE], alike)
    document: dict[str, dict[str, object]] = {}
    for part, name in uses.items():
        theirs = lenders[name]
        try:
            ours, entries = _own_entries(files), _own_entries(theirs)
        except BrokenPack:
            return None
        items = _site_items(theirs, entries, ours) if part == "sites" else _word_items(entries, ours)
        for section, id_ in (item for item in items if item.id not in ours[item.part]):
            entry = entries[section][id_]
            block = block_in(theirs[entry.file], Item(section, id_))
            document.setdefault(section, {}).update(round_trip(block or ""))
            if section == "tables" and (sheet := shared_sheet(theirs, entry)):
                texts[PurePosixPath(sheet.file).name] = theirs[sheet.file]
    borrowed = {BORROWED_FOLDER + name: text for name, text in texts.items()}
    if document:
        borrowed[BORROWED_ENTRIES] = dump(document)
        borrowed[BORROWED_ENTRIES] = seal_of(borrowed) + borrowed[BORROWED_ENTRIES]
    return borrowed


def _is_copy(files: Files, lender: Files) -> bool:
    """Whether a pack has some of the lender's sites, and the columns that its notice patterns need."""
    path = attachment_paths(own_paths(lender)).get(NOTICES_FILE)
    if path is None or _site_keys(files).isdisjoint(_site_keys(lender)):
        return False
    columns = read_phrasebook(lender[path], path).approval_columns
    return {f"variety.{name}" for name in columns} <= read_section(files, "columns").keys()


def _site_keys(files: Files) -> set[str]:
    tables = (e for e in read_section(files, "tables").values() if e.spec.of == "site" and not e.spec.joined)
    with suppress(BrokenPack):
        return {key for table in tables if (sheet := shared_sheet(files, table)) for key in sheet.cells}
    return set()


def _attachments(files: Files, names: list[str], lenders: list[Files]) -> Iterator[tuple[str, str]]:
    """Gives each named file that the pack lacks, from the first lender that has it."""
    for name in sorted({*names} - attachment_paths(own_paths(files)).keys()):
        for theirs in lenders:
            if path := attachment_paths(own_paths(theirs)).get(name):
                yield name, theirs[path]
                break


def _site_items(files: Files, entries: Entries, ours: Entries) -> Iterator[Item]:
    """Lists the tables of sites, their columns, and the scales and units of those columns."""
    for id_, table in entries["tables"].items():
        if table.spec.of == "site" and id_ not in ours["tables"] and (sheet := shared_sheet(files, table)):
            yield Item("tables", id_)
            for name in stored_columns(table.spec, sheet):
                column = entries["columns"][name].spec
                yield Item("columns", name)
                yield from [Item("scales", column.scale)] if column.scale in entries["scales"] else []
                yield from [Item("units", column.unit)] if column.unit in entries["units"] else []


def _word_items(entries: Entries, ours: Entries) -> Iterator[Item]:
    """Lists the words that are about no question, or about one that the borrower asks too."""
    for id_, entry in entries["words"].items():
        if entry.spec.question is None or entry.spec.question in ours["questions"]:
            yield Item("words", id_)
