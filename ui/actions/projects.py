"""Creating, changing, mining and consulting clustering projects."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...inference.advice.adviser import Adviser
from ...inference.depots.guide import Guide
from ...knowledge.depots.project import Project
from ...knowledge.depots.settings import Settings
from ...knowledge.depots.tables.built_in import catalogue_table, samples
from ...knowledge.depots.tables.columns import Column, DepotTable, checked_name
from ...knowledge.depots.tables.gazetteer import Gazetteer, gazetteer_named
from ...knowledge.errors import Refusal
from ...knowledge.pack.loading import load_pack
from ...knowledge.store.depot_tables import DepotTables
from ...knowledge.store.notes import NoteKey
from ...knowledge.store.projects import Projects
from ...knowledge.store.versions import Store
from ...knowledge.wording import Text, listed, say, verbatim
from .mining_projects import (
    CATALOGUE,
    Fitter,
    Mined,
    mine_in,
    mining,
    publish_in,
    quietly,
    refresh_catalogue,
    with_samples,
)
from .rights import FARMER, User
from .store import adviser, depot_packs_in, published, release_of, store_path

if TYPE_CHECKING:
    from ...miner.tiers.comparing import MethodComparison
    from ...miner.tiers.fitting import Progress
    from ...miner.tiers.settings import Choices

#: Each project's stamp, and its guides for staff and for farmers.
_guides: dict[tuple[Path, str], tuple[tuple[str, str, Gazetteer | None], Guide, Guide]] = {}
_loading = threading.Lock()


class NoSuchProject(Refusal):
    pass


def _visible(user: User, store: Store) -> dict[str, Settings]:
    found = Projects(store.db).settings()
    return {name: each for name, each in found.items() if each.public or user.may("staff")}


def _settings(user: User, store: Store, typed: str, *, changing: bool = False) -> Settings:
    """Finds a project's settings by its name. To a farmer, a private project does not exist."""
    known = _visible(user, store)
    if (settings := known.get(typed.strip().lower())) is None:
        key, others = ("project_unknown", []) if changing else ("pack_unknown", store.packs())
        raise NoSuchProject(say(key, typed=typed, choices=listed([*others, *known])))
    return settings


def _as_seen_by(user: User, settings: Settings) -> Settings:
    """Hides the project's table from farmers, as a project may be public while its table is not."""
    return settings if user.may("staff") else settings.model_copy(update={"table": "—", "columns_seen": []})


def projects(user: User) -> dict[str, Settings]:
    with with_samples() as store:
        return {name: _as_seen_by(user, each) for name, each in _visible(user, store).items()}


def _gazetteer(store: Store, table: str) -> Gazetteer | None:
    """The gazetteer that has a table's places. A project still answers if its table cannot be read."""
    with suppress(Refusal):
        if name := DepotTables(store.db).layout(table).gazetteer:
            return gazetteer_named(depot_packs_in(store), name)
    return None


def guide(user: User, name: str) -> Guide:
    """The project as it was last mined, with its rules compiled. It is loaded once for each mining."""
    with with_samples() as store, _loading, store.reading():
        settings = _settings(user, store, name)
        gazetteer = _gazetteer(store, settings.table)
        key, stamp = (store_path(), settings.name), (*Projects(store.db).stamp(settings.name), gazetteer)
        if key not in _guides or _guides[key][0] != stamp:
            latest, whole = published(store, settings.name), Projects(store.db).load(settings.name)
            whole = whole.placed_by(gazetteer) if gazetteer else whole
            adviser = Adviser(load_pack(store.files(latest)), latest.number)
            public = replace(whole, settings=_as_seen_by(FARMER, settings))
            _guides[key] = stamp, Guide(whole, adviser, gazetteer), Guide(public, adviser, gazetteer)
        _, for_staff, for_farmers = _guides[key]
        return for_staff if user.may("staff") else for_farmers


def project(user: User, name: str) -> Project:
    return guide(user, name).project


def projects_for_message(user: User, message: str) -> list[str]:
    """The depot projects that the user may see and the message may be about, the station's own first.

    If some know a name in the message, it is about one of those.
    """
    from ...inference.chat.depot.dialogue import knows_a_name_in

    guides = {name: guide(user, name) for name in projects(user)}
    names = [name for name, each in guides.items() if each.project.result.subject == "depots"]
    knowing = [name for name in names if knows_a_name_in(guides[name], message)]
    return sorted(knowing or names, key=lambda name: name in samples())


def waiting(user: User, name: str) -> int:
    """How many rows have changed since the project was mined."""
    with with_samples() as store:
        return len(Projects(store.db).delta(_settings(user, store, name).name))


def unused_columns(user: User, name: str) -> list[Column]:
    """Columns that were added to the project's table after it was set up."""
    user.require("staff")
    with with_samples() as store:
        settings = _settings(user, store, name)
        columns = DepotTables(store.db).layout(settings.table).columns
    return [column for column in columns if column.id not in settings.columns_seen]


def open_tables(user: User) -> dict[str, Text]:
    """The tables that a project can be made of, with their titles."""
    user.require("staff")
    with with_samples() as store:
        layouts = DepotTables(store.db).layouts()
    titles = {name: layout.title or verbatim(name) for name, layout in layouts.items()}
    return titles | {CATALOGUE: say("table_varieties")}


def read_table(user: User, table: str) -> DepotTable:
    """Reads one of `open_tables`. It writes nothing, as it is called whenever the form is drawn."""
    user.require("staff")
    if table == CATALOGUE:
        return catalogue_table(adviser().pack)
    with with_samples() as store:
        return _depot_table(store, table)


def _depot_table(store: Store, table: str) -> DepotTable:
    refresh_catalogue(store, table)
    if table not in (layouts := DepotTables(store.db).layouts()):
        raise Refusal(say("table_unknown", typed=table, choices=listed(dict.fromkeys([*layouts, CATALOGUE]))))
    return DepotTables(store.db).read(table)


def create(user: User, name: str, table: str, choices: "Choices", progress: "Progress" = quietly) -> Mined:
    from ...miner.tiers.settings import settings_for

    user.require("staff")
    name, table = checked_name(name), checked_name(table)

    def change(store: Store, fitter: Fitter) -> Mined:
        if store.latest(name) or release_of(name):
            raise Refusal(say("name_taken", name=name))
        settings = settings_for(_depot_table(store, table), name, table, choices)
        return _with_known_classes(mine_in(store, settings, None, "first", user.name, progress, fitter))

    return mining(change, progress)


def edit(user: User, name: str, choices: "Choices", progress: "Progress" = quietly) -> Mined:
    """Changes a project's settings, and fits it again only if the classes could differ."""
    from ...miner.tiers.settings import settings_for

    user.require("staff")

    def change(store: Store, fitter: Fitter) -> Mined:
        earlier = _settings(user, store, name, changing=True)
        settings = settings_for(
            _depot_table(store, earlier.table), earlier.name, earlier.table, choices, earlier
        )
        before = Projects(store.db).load(earlier.name)
        if settings.fits_like(earlier):
            renamed = publish_in(store, replace(before, settings=settings), user.name, NoteKey.RENAMED)
            mined = replace(renamed, changed=False)
        else:
            mined = mine_in(store, settings, before, "settings", user.name, progress, fitter)
        if settings.public and (mined.changed or not earlier.public):
            # Rows that left before it became public, or that a new filter keeps out, stay unnamed.
            Projects(store.db).forget_removed(settings.name)
        return _with_known_classes(mined)

    return mining(change, progress)


def set_public(user: User, name: str, *, public: bool) -> None:
    """Shows a project to farmers, or hides it.

    Unlike `edit` it reads no rows, so a project can be hidden whatever has become of its table.
    """
    user.require("staff")
    with with_samples() as store, store.writing():
        settings = _settings(user, store, name, changing=True)
        Projects(store.db).set_settings(settings.model_copy(update={"public": public}))
        if public and not settings.public:
            Projects(store.db).forget_removed(settings.name)


def _with_known_classes(mined: Mined) -> Mined:
    """Refuses a name that was given to a class which the fit did not find."""
    count = len(mined.project.result.tiers)
    if beyond := [number for number in mined.project.settings.class_names if not 1 <= number <= count]:
        choices = listed(map(mined.project.label_of, range(1, count + 1)))
        raise Refusal(say("class_unknown", typed=beyond[0], choices=choices))
    return mined


def mine(user: User, name: str, progress: "Progress" = quietly, *, full: bool = False) -> Mined:
    user.require("staff")

    def change(store: Store, fitter: Fitter) -> Mined:
        settings = _settings(user, store, name)
        refresh_catalogue(store, settings.table)
        before = Projects(store.db).load(settings.name)
        return mine_in(store, settings, before, "asked" if full else None, user.name, progress, fitter)

    return mining(change, progress)


def compare_methods(
    user: User, name: str, k: int | None, progress: "Progress" = quietly
) -> "MethodComparison":
    """Runs each clustering method on the project's rows, and scores them. Nothing is stored."""
    from ...miner.tiers import comparing
    from ...miner.tiers.members import Plan

    user.require("staff")
    found = project(user, name)
    with with_samples() as store:
        plan = Plan(found.settings, DepotTables(store.db).layout(found.settings.table), depot_packs_in(store))
    return comparing.compare_methods(found, plan, k, progress)


def delete(user: User, name: str) -> Settings:
    user.require("staff")
    with with_samples() as store, store.writing():
        settings = _settings(user, store, name, changing=True)
        Projects(store.db).delete(settings.name)
    with _loading:
        _guides.pop((store_path(), settings.name), None)
    return settings
