"""Fits a project to its table, or updates it with the rows that changed."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import UPDATED
from ...knowledge.depots.project import Project
from ...knowledge.depots.results import Refit
from ...knowledge.depots.tables.columns import DepotTable
from ...knowledge.wording import Text, say
from ..cluster.constrained.micro_clusters import Classing, State
from . import judging
from .changes import compare
from .findings import FitQuality, project_from
from .members import Plan
from .methods import Clustering, find_classes
from .scales import ScaledMembers, learn_scaling, weights_for
from .updating import Drift, update

#: Told the share that is done, and what is being done next.
Progress = Callable[[float, Text], None]


def fit_project(
    plan: Plan, table: DepotTable, before: Project | None, refit: Refit, progress: Progress
) -> Project:
    progress(0.1, say("step_scaling"))
    members = plan.members(table)
    if members.empty:
        raise plan.nothing_passes(table.rows)
    seen = compare(members.iloc[:0] if before is None else before.members, members, [])
    usual_k = len(before.result.tiers) if before and refit != "settings" else None
    progress(0.2, say("step_clustering"))
    found = fit_members(plan, members, usual_k)
    scaled, classes = found.scaled, found.classing
    progress(0.6, say("step_checking"))
    clarity = judging.clarity(scaled.points, classes, scaled.method())
    checks = FitQuality(found.stability(), clarity, classes.scores, found.account, found.confidence)
    progress(0.85, say("step_rules"))
    return project_from(scaled, classes, checks, before, seen, refit)


def fit_members(plan: Plan, members: pd.DataFrame, usual_k: int | None = None) -> Clustering:
    size_weight = 1
    while True:
        scaled = ScaledMembers.of(plan, members, learn_scaling(plan, members, weights_for(plan, size_weight)))
        found = find_classes(scaled, usual_k)
        if size_weight >= 16 or not scaled.sinks_the_largest(found.classing):
            return found
        size_weight *= 2


def update_project(plan: Plan, before: Project, changed: DepotTable, ids: Sequence[str]) -> Project:
    """Bring a project's classes up to date with changed rows, or raise Drift.

    `ids` are those in the delta, and `changed` holds the ones that the table still has.

    Returns `before` itself if nothing that it reads differs.
    """
    result, earlier = before.result, before.members
    seen = compare(earlier, plan.members(changed, earlier), result.indicators, ids)
    if seen.empty:
        return before
    if before.method not in UPDATED:
        raise Drift("method")
    if seen.members.empty:
        raise Drift("class_emptied")
    scaled = ScaledMembers.of(plan, seen.members, result.scaling)
    # Unchanged rows are where they were, so only those that left are encoded again.
    now = np.full(len(earlier) + 1, -1)
    now[seen.kept] = np.arange(len(seen.kept))
    points, left = scaled.points.take(now[:-1], axis=0), np.flatnonzero(now[:-1] < 0)
    points[left] = ScaledMembers.of(plan, earlier[result.indicators].iloc[left], result.scaling).points
    then = Classing(
        earlier["tier"].to_numpy() - 1, earlier["micro"].to_numpy(), State.model_validate(result.state)
    )
    found = update(then, points, scaled.points, seen.kept, scaled.method(), scaled.constraints())
    if scaled.outgrown or scaled.sinks_the_largest(found):
        raise Drift("worse_fit")
    stability = np.array([tier.stability for tier in result.tiers])
    checks = FitQuality(stability, result.clarity, result.scores, result.account)
    return project_from(scaled, found, checks, before, seen, None)
