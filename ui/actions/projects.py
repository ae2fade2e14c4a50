"""Creating, changing, mining and consulting clustering projects."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...inference.adviser import Adviser
from ...inference.projects.guide import Guide
from ...knowledge.errors import Refusal
from ...knowledge.loading import load_pack
from ...knowledge.projects.project import Project
from ...knowledge.projects.settings import Settings
from ...knowledge.projects.storage import Projects
from ...knowledge.registers.catalogues import register_of
from ...knowledge.registers.columns import Column, Register, checked_name
from ...knowledge.registers.storage import Registers
from ...knowledge.store import Store
from ...knowledge.wording import Text, listed, say
from .knowledge import adviser, published, shipped, store_path
from .mining_projects import CATALOGUE, Mined, mine_in, publish_in, quietly, refresh_catalogue, with_samples

if TYPE_CHECKING:
    from ...miner.projects.choices import Choices
    from ...miner.projects.fitting import Progress

#: Anyone may make projects on the page, so only this many are kept.
MOST_FROM_PAGE = 20

_guides: dict[tuple[Path, str], tuple[tuple[str, str], Guide]] = {}
_loading = threading.Lock()


class NoSuchProject(Refusal):
    pass


def _visible(store: Store, *, visitor: bool) -> dict[str, Settings]:
    return {name: each for name, each in Projects(store.db).settings().items() if each.public or not visitor}


def _settings(store: Store, typed: str, *, visitor: bool, changing: bool = False) -> Settings:
    """To a `visitor`, a private project does not exist, and only those made on the page can be changed."""
    known = _visible(store, visitor=visitor)
    if (settings := known.get(typed.strip().lower())) is None:
        others = [pack for pack in store.packs() if not changing]
        raise NoSuchProject(
            say(
                "project_unknown" if changing else "pack_unknown",
                typed=typed,
                choices=listed([*others, *known]),
            )
        )
    if visitor and changing and not settings.from_page:
        raise Refusal(say("project_not_yours", name=settings.name))
    return settings


def projects(*, visitor: bool) -> dict[str, Settings]:
    with with_samples() as store:
        return _visible(store, visitor=visitor)


def guide(name: str, *, visitor: bool) -> Guide:
    """The project as it was last mined, with its rules compiled. It is loaded once for each mining."""
    with with_samples() as store, _loading, store.reading():
        name = _settings(store, name, visitor=visitor).name
        key, stamp = (store_path(), name), Projects(store.db).stamp(name)
        if key not in _guides or _guides[key][0] != stamp:
            latest = published(store, name)
            adviser = Adviser(load_pack(store.files(latest)), latest.number)
            _guides[key] = stamp, Guide(Projects(store.db).load(name), adviser)
        return _guides[key][1]


def project(name: str) -> Project:
    return guide(name, visitor=False).project


def waiting(name: str, *, visitor: bool) -> int:
    """How many rows have changed since the project was mined."""
    with with_samples() as store:
        return len(Projects(store.db).delta(_settings(store, name, visitor=visitor).name))


def unused_columns(name: str) -> list[Column]:
    """Columns that were added to the project's table after it was set up."""
    with with_samples() as store:
        settings = _settings(store, name, visitor=False)
        return [
            c for c in Registers(store.db).layout(settings.table).columns if c.id not in settings.columns_seen
        ]


def open_tables() -> dict[str, Text]:
    """Those that a visitor may make a project of, with their titles."""
    with with_samples() as store:
        public = {
            name: layout.title for name, layout in Registers(store.db).layouts().items() if layout.title
        }
    return public | {CATALOGUE: say("table_varieties")}


def open_register(table: str) -> Register:
    """One of `open_tables`. It writes nothing, as it is read whenever the form is drawn."""
    if table == CATALOGUE:
        return register_of(adviser().pack)
    with with_samples() as store:
        return _register(store, table, visitor=True)


def _register(store: Store, table: str, *, visitor: bool) -> Register:
    refresh_catalogue(store, table)
    layouts = {
        name: layout for name, layout in Registers(store.db).layouts().items() if layout.public or not visitor
    }
    if table not in layouts:
        raise Refusal(say("table_unknown", typed=table, choices=listed(dict.fromkeys([*layouts, CATALOGUE]))))
    return Registers(store.db).read(table)


def create(
    name: str, table: str, choices: "Choices", author: str, progress: "Progress" = quietly, *, visitor: bool
) -> Mined:
    from ...miner.projects.choices import settings_for

    name, table = checked_name(name), checked_name(table)
    if visitor:
        choices = replace(choices, plain={**choices.plain, "public": True, "from_page": True})
    with with_samples() as store, store.writing():
        if store.latest(name) or name in shipped():
            raise Refusal(say("name_taken", name=name))
        if (
            visitor
            and sum(each.from_page for each in _visible(store, visitor=False).values()) >= MOST_FROM_PAGE
        ):
            raise Refusal(say("too_many_projects", limit=MOST_FROM_PAGE))
        settings = settings_for(_register(store, table, visitor=visitor), name, table, choices)
        return _named(mine_in(store, settings, None, "first", author, progress))


def edit(
    name: str, choices: "Choices", author: str, progress: "Progress" = quietly, *, visitor: bool
) -> Mined:
    """Fits again only if the classes could differ."""
    from ...miner.projects.choices import settings_for

    if visitor:
        choices = replace(choices, plain={**choices.plain, "public": True, "from_page": True})
    with with_samples() as store, store.writing():
        earlier = _settings(store, name, visitor=visitor, changing=True)
        rows = _register(store, earlier.table, visitor=visitor)
        settings = settings_for(rows, earlier.name, earlier.table, choices, earlier)
        before = Projects(store.db).load(earlier.name)
        if settings.fits_like(earlier):
            mined = replace(
                publish_in(store, replace(before, settings=settings), author, "renamed"), changed=False
            )
        else:
            mined = mine_in(store, settings, before, "settings", author, progress)
        if settings.public and (mined.changed or not earlier.public):
            # Rows that left before it became public, or that a new filter keeps out, stay unnamed.
            Projects(store.db).forget_removed(settings.name)
        return _named(mined)


def _named(mined: Mined) -> Mined:
    count = len(mined.project.result.tiers)
    if beyond := [number for number in mined.project.settings.class_names if not 1 <= number <= count]:
        choices = listed(map(mined.project.label_of, range(1, count + 1)))
        raise Refusal(say("class_unknown", typed=beyond[0], choices=choices))
    return mined


def mine(
    name: str, author: str, progress: "Progress" = quietly, *, full: bool = False, visitor: bool
) -> Mined:
    with with_samples() as store, store.writing():
        settings = _settings(store, name, visitor=visitor, changing=visitor)
        refresh_catalogue(store, settings.table)
        before = Projects(store.db).load(settings.name)
        return mine_in(store, settings, before, "asked" if full else None, author, progress)


def delete(name: str, *, visitor: bool) -> Settings:
    with with_samples() as store, store.writing():
        settings = _settings(store, name, visitor=visitor, changing=True)
        Projects(store.db).delete(settings.name)
    with _loading:
        _guides.pop((store_path(), settings.name), None)
    return settings
