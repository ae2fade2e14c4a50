"""Checks the files beside a pack's rules and tables: its outlines of places and its notice patterns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..errors import BrokenPack, Mistake, Problem, did_you_mean, quoted
from ..notices.phrasebook import Phrasebook, read_phrasebook
from ..pack.documents import NOTICES_FILE, Entry, attachment_paths, outlines_named
from ..pack.model import Pack
from ..pack.outlines import read_outlines
from ..wording import listed, say
from .findings import CheckedPack, warning


def unusable_outlines(subject: CheckedPack) -> Iterator[Problem]:
    """Finds outlines that a map or gazetteer names, but that are missing, unreadable or of other places."""
    drawn = [*subject.entries["maps"].values(), *subject.entries["gazetteers"].values()]
    for entry, key, file in outlines_named(drawn):
        yield from _outline_faults(subject, entry, key, file)


def _outline_faults(subject: CheckedPack, entry: Entry[Any], key: str, file: str) -> Iterator[Problem]:
    paths, sites = attachment_paths(subject.files), subject.pack.sites
    if file not in paths:
        text = say("fault_outlines_missing", file=file, hint=did_you_mean(file, paths))
        yield entry.problem("unknown_name", text, key)
        return
    try:
        places = read_outlines(subject.files[paths[file]]).places
    except Mistake as mistake:
        yield Problem(paths[file], 1, "", mistake.kind, mistake.text)
        return
    if key == "outlines" and sites and not any(place.code in sites.positions for place in places):
        text = say("checker_outlines_elsewhere", file=file, code=quoted(places[0].code))
        yield warning(entry, "table", text, key)


def unusable_notice_patterns(subject: CheckedPack) -> Iterator[Problem]:
    """Finds faults in notices.toml. Without it, an import could not tell another province's approval."""
    if (path := attachment_paths(subject.files).get(NOTICES_FILE)) is None:
        return
    try:
        book = read_phrasebook(subject.files[path], path)
    except BrokenPack as broken:
        yield from broken.problems
        return
    if lacking := sorted(c for c in book.approval_columns if f"variety.{c}" not in subject.pack.columns):
        yield Problem(path, 1, "", "unknown_name", say("fault_notice_columns", names=listed(lacking)))
    else:
        yield from _other_prefectures(subject.pack, book, path)
        yield from _other_provinces(subject.pack, book, path)


def _other_prefectures(pack: Pack, book: Phrasebook, path: str) -> Iterator[Problem]:
    """Finds patterns for other prefectures than the pack's, which would misread an approved area."""
    area = book.area
    scale = pack.scope.types[f"variety.{area.columns['excluded']}"].scale
    own, home = scale.options.keys() if scale else set[str](), area.provinces.get(area.home)
    named = {*area.prefectures, *(name for part in area.parts for name in part.options)}
    if strange := sorted(named - own):
        yield Problem(path, 1, "", "unknown_name", say("fault_notice_prefectures", names=listed(strange)))
    if abroad := [name for name in area.prefectures if not (home and home.search(name))]:
        yield Problem(path, 1, "", "table", say("fault_notice_home", names=listed(abroad)))
    if unread := sorted(own - area.prefectures.keys()):
        text = say("checker_notice_prefectures", names=listed(unread))
        yield replace(Problem(path, 1, "", "table", text), severity="warning")


def _other_provinces(pack: Pack, book: Phrasebook, path: str) -> Iterator[Problem]:
    """Finds patterns for the home province that also match another, whose approvals would then count."""
    area = book.area
    provinces = pack.scope.types[f"variety.{area.columns['provinces']}"].scale
    others = [label for key, label in provinces.options.items() if key != area.home] if provinces else []
    of_home = list(filter(None, (area.provinces.get(area.home), book.identity.issuers.get(area.home))))
    if taken := [name for name in others if any(pattern.search(name.zh) for pattern in of_home)]:
        text = say("fault_notice_other_province", home=area.home, names=listed(taken))
        yield Problem(path, 1, "", "table", text)
