"""Fits a project to its table, or updates it with the rows that changed, and puts its result together."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import UPDATED, FitDetails
from ...knowledge.depots.project import CONFIDENCE, Project
from ...knowledge.depots.results import Changes, Clarity, MergeTree, Refit, Result
from ...knowledge.depots.tables.columns import MADE_UP, DepotTable
from ...knowledge.wording import Text, say
from ..cluster.constrained.micro_clusters import Classing, State, merge_tree
from . import judging
from .changes import Comparison, changes_between, compare
from .judging import outliers as far_rows
from .members import Plan
from .methods import Clustering, find_classes
from .naming import names_for, numbering, surviving_classes
from .profiles import ClassProfiler
from .rules import induce_rules
from .scales import ScaledMembers, learn_scaling, weights_for
from .updating import Drift, update


@dataclass(frozen=True, eq=False)
class FitQuality:
    """How good the classes are. Only a full fit measures this."""

    stability: np.ndarray
    clarity: Clarity
    scores: dict[int, float]
    account: FitDetails
    confidence: np.ndarray | None = None


def project_from(
    scaled: ScaledMembers,
    found: Classing,
    checks: FitQuality,
    before: Project | None,
    seen: Comparison,
    refit: Refit | None,
) -> Project:
    plan, scaling, settings, known = scaled.plan, scaled.scaling, scaled.plan.settings, seen.origin >= 0
    earlier = [tier.number for tier in before.result.tiers] if before else []
    inherited = (
        surviving_classes(before.members["tier"].to_numpy()[seen.origin[known]] - 1, found.labels[known])
        if before
        else {}
    )
    numbers = numbering(scaled.sizes(found), inherited, ranked=plan.layout.subject == "depots")
    now = {old + 1: int(numbers[new]) + 1 for old, new in inherited.items()}
    regrouped = before is not None and [now.get(number) for number in earlier] != [
        *range(1, len(numbers) + 1)
    ]
    if before and settings.class_names == before.settings.class_names:
        names = {now[old]: name for old, name in settings.class_names.items() if old in now}
        settings = settings.model_copy(update={"class_names": names})
    found = found.renumbered(numbers)

    # The rules and the tree need nothing of the profiles, and all three are mostly numpy's work.
    with ThreadPoolExecutor(1) as aside:
        figures = scaled.members[list(scaling.weights)]
        induced = aside.submit(induce_rules, figures, found.labels + 1, scaling, settings.seed)
        merged = aside.submit(merge_tree, found)
        outliers = settings.outliers != "off" and far_rows(scaled.uncapped, found.labels, scaling.metric)
        members = scaled.members.assign(tier=found.labels + 1, outlier=outliers, micro=found.micro)
        if checks.confidence is not None:
            members[CONFIDENCE] = checks.confidence.round(4)
        classes = ClassProfiler(plan, scaling, members, scaled.points, found.labels)
        tiers = classes.tiers(checks.stability[np.argsort(numbers)].tolist())
    (rules, by_rule, agreement), tree = induced.result(), merged.result()
    same_names = before and not (refit or regrouped) and [tier.name for tier in before.result.tiers]
    changes = before and changes_between(before.members, members, seen, refit, regrouped=regrouped)
    result = Result(
        mined=datetime.now(UTC).isoformat(timespec="microseconds"),
        subject=plan.layout.subject,
        made_up=int(members["id"].str.startswith(MADE_UP).sum()),
        credit=plan.layout.credit,
        columns=plan.columns,
        indicators=list(plan.indicators),
        ratios=plan.ratios,
        tonnage=plan.tonnage,
        places=_place_labels(plan, members),
        province=_province_names(plan),
        role_weights=dict(plan.role_weights),
        tiers=[
            t.model_copy(update={"name": n})
            for t, n in zip(tiers, same_names or names_for(plan, tiers), strict=True)
        ],
        influences=classes.influences(),
        rules=rules,
        agreement=agreement,
        clarity=checks.clarity,
        scores=checks.scores,
        account=checks.account,
        tree=MergeTree(
            leaves=classes.leaves(tree.leaf_of_row),
            merges=tree.merges,
            floor=tree.floor,
            losses=list(tree.losses),
        ),
        scaling=scaling,
        prototypes=found.prototypes.tolist(),
        prototype_tiers=(found.prototype_labels + 1).tolist(),
        state=found.state.model_dump(mode="json"),
        changes=changes or Changes(refit=refit, counts={}),
    )
    return Project(settings, result, members.assign(rule_tier=by_rule))


def _place_labels(plan: Plan, members: pd.DataFrame) -> dict[str, Text]:
    region = plan.layout.of("region")
    labels = plan.gazetteer.labels(members) if plan.gazetteer else {}
    return labels | (region.options if region else {})


def _province_names(plan: Plan) -> list[str]:
    packs = [plan.gazetteer.pack] if plan.gazetteer else plan.packs
    return [name for pack in packs if pack.gazetteer and pack.sites for name in pack.sites.spec.prefixes]


#: Told the share that is done, and what is being done next.
Progress = Callable[[float, Text], None]


def fit_project(
    plan: Plan, table: DepotTable, before: Project | None, refit: Refit, progress: Progress
) -> Project:
    progress(0.1, say("step_scaling"))
    members = plan.members(table)
    if members.empty:
        raise plan.nothing_passes(table.rows)
    earlier = plan.with_proper_names(before.members) if before else members.iloc[:0]
    seen = compare(earlier, members, [])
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
    result, earlier = before.result, plan.with_proper_names(before.members)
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
