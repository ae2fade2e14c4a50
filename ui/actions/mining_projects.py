"""Mines a project in one transaction, so that its delta, result and rules change together."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...knowledge.errors import Refusal
from ...knowledge.loading import load_pack
from ...knowledge.projects.project import Project
from ...knowledge.projects.results import Refit
from ...knowledge.projects.settings import Settings
from ...knowledge.projects.storage import Projects, delta_of
from ...knowledge.registers.catalogues import register_of
from ...knowledge.registers.samples import sample, samples
from ...knowledge.registers.storage import Registers
from ...knowledge.releases import AUTHOR
from ...knowledge.store import Store
from ...knowledge.wording import Text, say
from .knowledge import DEFAULT_PACK, knowledge, published

if TYPE_CHECKING:
    from ...miner.projects.fitting import Progress

#: A copy of the maize pack's table, made anew whenever it is mined.
CATALOGUE = "varieties"


@dataclass(frozen=True)
class Mined:
    project: Project
    version: int
    #: False if nothing that the project reads had changed.
    changed: bool = True


def quietly(share: float, step: Text) -> None:
    """Progress that nobody watches."""


@contextmanager
def with_samples() -> Iterator[Store]:
    """The store, with the samples put in once: one that was deleted stays away."""
    with knowledge() as store:
        for name in samples():
            if not store.db.table("samples").count_where("name = ?", [name]):
                _install_sample(store, name)
        yield store


def _install_sample(store: Store, name: str) -> None:
    from ...miner.projects.choices import Choices, settings_for

    with store.writing():
        if store.db.execute("INSERT OR IGNORE INTO samples VALUES (?)", [name]).rowcount and not store.latest(
            name
        ):
            register = sample(name)
            Registers(store.db).save(name, register, replace=True)
            settings = settings_for(
                register, name, name, Choices(plain={"public": True, "title": register.layout.title})
            )
            mine_in(store, settings, None, "first", AUTHOR, quietly)


def refresh_catalogue(store: Store, table: str) -> None:
    if table == CATALOGUE:
        pack = load_pack(store.files(published(store, DEFAULT_PACK)))
        Registers(store.db).save(table, register_of(pack), replace=True)


def mine_in(
    store: Store,
    settings: Settings,
    before: Project | None,
    refit: Refit | None,
    author: str,
    progress: "Progress",
) -> Mined:
    """Call it inside a transaction. With no reason to `refit`, the delta is applied to `before`."""
    from ...miner.projects.fitting import NeedsRefit, fit_project, update_project
    from ...miner.projects.members import Plan

    name, registers, projects = settings.name, Registers(store.db), Projects(store.db)
    progress(0, say("step_reading"))
    layout = registers.layout(settings.table)
    settings = settings.without({column.id for column in layout.columns if column.role == "other"})
    if not settings.indicators:
        raise Refusal(say("no_indicators"))
    plan = Plan(settings, layout)
    if not refit and not projects.watched(settings, plan.watched):
        refit = "triggers"
    if before and not refit:
        changed = registers.read(settings.table, plan.watched, among=delta_of(name))
        try:
            project = update_project(plan, before, changed, projects.delta(name))
        except NeedsRefit as needed:
            refit = needed.reason
        else:
            projects.consume_delta(name)
            if project is before:
                return Mined(project, published(store, name).number, changed=False)
            projects.save_memberships(project, before)
            return publish_in(store, project, author, "updated")
    project = fit_project(
        plan, registers.read(settings.table, plan.watched), before, refit or "first", progress
    )
    projects.watch(settings, plan.watched)
    projects.save_memberships(project)
    return publish_in(store, project, author, "fitted")


def publish_in(store: Store, project: Project, author: str, note: str) -> Mined:
    from ...miner.projects.pack import pack_files

    Projects(store.db).save(project)
    return Mined(project, store.add(project.settings.name, pack_files(project), author, note).number)
