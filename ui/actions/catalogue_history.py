"""Which versions changed a pack's varieties or sites, and which of those changes can still be undone."""

import re
from itertools import islice, pairwise

from ...knowledge.catalogue.undoing import changes_the_list
from ...knowledge.catalogue.update import KINDS, main_records
from ...knowledge.errors import Refusal
from ...knowledge.store import releases
from ...knowledge.store.versions import Snapshot, Store, digest_of
from ...knowledge.wording import say
from . import rules
from .rights import User
from .store import knowledge, written

_UNDO_NOTE = re.compile(r"undo (\w+) of version (\d+)")
_VERSIONS_OFFERED = 5
#: Whether a version is worth undoing, by its digest and its predecessor's. Finding out reads both tables.
_WORTH_UNDOING: dict[tuple[str, ...], bool] = {}


def changes_to(store: Store, pack: str, kind: str) -> list[Snapshot]:
    paths = [sheet.file for sheet in main_records(store.files(written(store, pack)), KINDS[kind]).sheets]
    pairs = pairwise(store.log(pack))
    return [new for new, old in pairs if any(new.hashes.get(path) != old.hashes.get(path) for path in paths)]


def _is_import(version: Snapshot, kind: str) -> bool:
    return version.note.startswith(f"import {kind}: ")


def last_import(pack: str, kind: str) -> int:
    """The version of the last one that was not undone."""
    imports = (each.number for each in _standing(pack, kind) if _is_import(each, kind))
    if (number := next(imports, None)) is None:
        raise Refusal(say("load_nothing_to_undo", table=say(f"load_table_{KINDS[kind]}")))
    return number


def history(user: User, pack: str, kind: str) -> list[Snapshot]:
    """The last few imports that can be undone. One that came through a draft is known by what it changed."""
    user.require("staff")
    versions = (
        version
        for version in _standing(pack, kind)
        if version.author != releases.AUTHOR and not version.note.startswith(rules.ROLLBACK_NOTE)
    )
    return list(islice((each for each in versions if _worth_undoing(each, kind)), _VERSIONS_OFFERED))


def _worth_undoing(version: Snapshot, kind: str) -> bool:
    with knowledge() as store:
        sides = store.before(version) or version, version
        key = (kind, version.note, *(digest_of(side.hashes) for side in sides))
        if key not in _WORTH_UNDOING:
            before, after = map(store.files, sides)
            local = _is_import(version, kind)
            _WORTH_UNDOING[key] = changes_the_list(before, after, KINDS[kind], local_too=local)
    return _WORTH_UNDOING[key]


def _standing(pack: str, kind: str) -> list[Snapshot]:
    """The versions that changed the table, newest first, without those undone and their undoings."""
    with knowledge() as store:
        versions, skipped = changes_to(store, pack, kind), set[int]()
    for version in versions:
        if (
            version.number not in skipped
            and (found := _UNDO_NOTE.fullmatch(version.note))
            and found[1] == kind
        ):
            skipped |= {version.number, int(found[2])}
    return [version for version in versions if version.number not in skipped]
