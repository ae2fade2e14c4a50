"""Mines a project. One transaction changes its delta, result and rules together."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...knowledge.depots.project import Project
from ...knowledge.depots.results import Refit
from ...knowledge.depots.settings import Settings
from ...knowledge.depots.tables.built_in import catalogue_table, sample, samples
from ...knowledge.depots.tables.columns import DepotTable
from ...knowledge.errors import Refusal
from ...knowledge.pack.loading import load_pack
from ...knowledge.store import AUTHOR
from ...knowledge.store.depot_tables import DepotTables
from ...knowledge.store.notes import Note, NoteKey
from ...knowledge.store.packs import by_precedence
from ...knowledge.store.projects import Projects, delta_of
from ...knowledge.store.versions import Store
from ...knowledge.wording import Text, say
from .store import depot_packs_in, knowledge, published

if TYPE_CHECKING:
    from ...miner.tiers.fitting import Progress
    from ...miner.tiers.members import Plan

#: A copy of the front page's table of varieties, made anew whenever it is mined.
CATALOGUE = "varieties"


@dataclass(frozen=True)
class Mined:
    project: Project
    version: int
    #: False if nothing that the project reads had changed.
    changed: bool = True


@dataclass(frozen=True, eq=False)
class Fit:
    """All that a full fit reads."""

    plan: "Plan"
    depot_table: DepotTable
    before: Project | None
    refit: Refit
    progress: "Progress"

    def run(self) -> Project:
        from ...miner.tiers.fitting import fit_project

        return fit_project(self.plan, self.depot_table, self.before, self.refit, self.progress)

    def reads_as(self, other: "Fit") -> bool:
        """Whether the other fit reads the same, so that this one's result holds for it."""
        return self._inputs == other._inputs and self.depot_table.rows.equals(other.depot_table.rows)

    @property
    def _inputs(self) -> object:
        plan, earlier = self.plan, self.before and self.before.result.mined
        return plan.settings, plan.layout, plan.role_weights, self.refit, earlier


Fitter = Callable[[Fit], Project]


class _PutOff(Exception):
    def __init__(self, fit: Fit) -> None:
        self.fit = fit


def mining(change: Callable[[Store, Fitter], Mined], progress: "Progress") -> Mined:
    """Makes the change in one transaction, but does not hold the write lock through a fit, which is slow.

    A change that needs one is rolled back, and made again once the fit is done. Only if what the fit read
    was changed meanwhile is it repeated, now under the lock.
    """

    def put_off(fit: Fit) -> Project:
        raise _PutOff(fit)

    progress(0, say("step_reading"))
    with with_samples() as store:
        try:
            with store.writing():
                return change(store, put_off)
        except _PutOff as needed:
            done = needed.fit
        fitted = done.run()
        with store.writing():
            return change(store, lambda fit: fitted if fit.reads_as(done) else fit.run())


def quietly(share: float, step: Text) -> None:
    """Ignores progress, for a caller that shows none."""


@contextmanager
def with_samples() -> Iterator[Store]:
    """Opens the store, with the samples put in once: one that was deleted stays away."""
    with knowledge() as store:
        for name in samples():
            if not store.db.table("samples").count_where("name = ?", [name]):
                _install_sample(store, name)
        yield store


def _install_sample(store: Store, name: str) -> None:
    from ...miner.tiers.settings import Choices, settings_for

    with store.writing():
        is_new = store.db.execute("INSERT OR IGNORE INTO samples VALUES (?)", [name]).rowcount
        if is_new and not store.latest(name):
            table = sample(name, depot_packs_in(store))
            DepotTables(store.db).save(name, table, replace=True)
            choices = Choices(plain={"public": True, "title": table.layout.title})
            mine_in(store, settings_for(table, name, name, choices), None, "first", AUTHOR, quietly, Fit.run)


def refresh_catalogue(store: Store, table: str) -> None:
    if table == CATALOGUE:
        pack = load_pack(store.files(published(store, by_precedence(store)[0])))
        DepotTables(store.db).save(table, catalogue_table(pack), replace=True)


def mine_in(
    store: Store,
    settings: Settings,
    before: Project | None,
    refit: Refit | None,
    author: str,
    progress: "Progress",
    fitter: Fitter,
) -> Mined:
    """Fits or updates a project, and publishes its rules.

    Call it inside a transaction. With no reason to `refit`, the delta is applied to `before`.
    """
    from ...miner.tiers.fitting import update_project
    from ...miner.tiers.members import Plan
    from ...miner.tiers.updating import Drift

    name, tables, projects = settings.name, DepotTables(store.db), Projects(store.db)
    layout = tables.layout(settings.table)
    settings = settings.without({column.id for column in layout.columns if column.role == "other"})
    if not settings.indicators:
        raise Refusal(say("no_indicators"))
    plan = Plan(settings, layout, depot_packs_in(store))
    if before and not refit and before.result.role_weights not in (None, plan.role_weights):
        refit = "weights"
    if not refit and not projects.watched(settings, plan.watched):
        refit = "triggers"
    if before and not refit:
        changed = tables.read(settings.table, plan.watched, among=delta_of(name))
        try:
            project = update_project(plan, before, changed, projects.delta(name))
        except Drift as drift:
            refit = drift.reason
        else:
            projects.consume_delta(name)
            if project is before:
                return Mined(project, published(store, name).number, changed=False)
            projects.save_memberships(project, before)
            return publish_in(store, project, author, NoteKey.UPDATED)
    rows = tables.read(settings.table, plan.watched)
    project = fitter(Fit(plan, rows, before, refit or "first", progress))
    projects.watch(settings, plan.watched)
    projects.save_memberships(project)
    return publish_in(store, project, author, NoteKey.FITTED)


def publish_in(store: Store, project: Project, author: str, note: NoteKey) -> Mined:
    """Saves a project, and publishes its pack. No check applies, as only the miner writes that pack."""
    from ...miner.tiers.rules import pack_files

    Projects(store.db).save(project)
    return Mined(project, store.add(project.settings.name, pack_files(project), author, Note(note)).number)
