"""Fits a project to its table, or updates it with the rows that changed."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from math import isqrt

import numpy as np
import pandas as pd

from ...knowledge.errors import Refusal
from ...knowledge.projects.project import Project
from ...knowledge.projects.results import Changes, Clarity, MergeTree, Refit, Result
from ...knowledge.projects.scaling import Scaling
from ...knowledge.projects.settings import CENTRED
from ...knowledge.registers.columns import Register
from ...knowledge.registers.counties import place_label
from ...knowledge.wording import Text, listed, say
from .. import classing
from ..classing import Classing, Constraints, Impossible, Method, State
from .changes import Comparison, changes_between, compare
from .members import Plan
from .profiles import Classes
from .rules import induce_rules
from .scales import learn_scaling, weights_for
from .tiers import heirs, magnitudes, names_for, numbering

#: Told the share that is done, and what is being done next.
Progress = Callable[[float, Text], None]

_DEPOT_TIERS = 3, 7
_MOST_CLASSES = 12


class NeedsRefit(Exception):
    def __init__(self, reason: Refit) -> None:
        self.reason: Refit = reason


@dataclass(frozen=True, eq=False)
class _Space:
    """Members as points: as they are, and with extreme values capped for clustering."""

    plan: Plan
    members: pd.DataFrame
    scaling: Scaling
    uncapped: np.ndarray
    points: np.ndarray

    @classmethod
    def of(cls, plan: Plan, members: pd.DataFrame, scaling: Scaling) -> "_Space":
        uncapped = scaling.encode(members)
        return cls(plan, members, scaling, uncapped, scaling.capped(uncapped))

    def method(self, usual_k: int | None = None) -> Method:
        settings, rows, depots = self.plan.settings, len(self.members), self.plan.layout.subject == "depots"
        least, most = _DEPOT_TIERS if depots else (2, _MOST_CLASSES)
        most = min(most, max(least, isqrt(rows), *(len(group) + 1 for group in settings.apart)))
        ks = range(settings.k, settings.k + 1) if settings.k else range(least, most + 1)
        return Method(settings.method, self.scaling.metric, ks, usual_k, balanced=depots, seed=settings.seed)

    def constraints(self) -> Constraints:
        """A row that has left the project constrains nothing."""
        settings, ids = self.plan.settings, self.members["id"]
        named = [id_ for group in (*settings.together, *settings.apart) for id_ in group]
        places = {ids.iloc[row]: int(row) for row in (np.flatnonzero(ids.isin(named)) if named else ())}
        together, apart = (
            [rows for group in groups if len(rows := [places[id_] for id_ in group if id_ in places]) > 1]
            for groups in (settings.together, settings.apart)
        )
        return Constraints(together, apart, settings.least_size)

    def sizes(self, found: Classing) -> np.ndarray:
        axes = [axis.id for axis in self.scaling.axes]
        size_axis = axes.index(self.plan.tonnage) if self.plan.tonnage in axes else None
        return magnitudes(self.points[:, : len(axes)], size_axis, found.labels)

    def sinks_the_largest(self, found: Classing) -> bool:
        """Whether the largest depot is in the bottom tier, under weights and constraints that we chose."""
        plan, settings = self.plan, self.plan.settings
        chosen = settings.together or settings.apart or any(each.weight for each in settings.indicators)
        if plan.layout.subject != "depots" or plan.tonnage not in self.scaling.weights or chosen:
            return False
        sizes = self.sizes(found)
        return len(sizes) > 1 and found.labels[np.nanargmax(self.members[plan.tonnage])] == sizes.argmin()


def fit_project(
    plan: Plan, register: Register, before: Project | None, refit: Refit, progress: Progress
) -> Project:
    progress(0.1, say("step_scaling"))
    members = plan.members(register)
    if members.empty:
        raise Refusal(
            say("filter_leaves_nothing" if len(register.rows) else "table_empty", filter=plan.settings.filter)
        )
    seen = compare(members.iloc[:0] if before is None else before.members, members, [])
    usual_k = len(before.result.tiers) if before and refit != "settings" else None
    progress(0.2, say("step_clustering"))
    space, found = _fit(plan, members, usual_k)
    progress(0.6, say("step_checking"))
    method = space.method()
    stability = classing.stability(space.points, found, method, space.constraints())
    clarity = Clarity(**asdict(classing.clarity(space.points, found, method)))
    progress(0.85, say("step_rules"))
    return _finished(space, found, stability, clarity, found.scores, before, seen, refit)


def _fit(plan: Plan, members: pd.DataFrame, usual_k: int | None) -> tuple[_Space, Classing]:
    size_weight = 1
    while True:
        space = _Space.of(plan, members, learn_scaling(plan, members, weights_for(plan, size_weight)))
        method = space.method(usual_k)
        try:
            found = classing.fit(space.points, method, space.constraints())
        except Impossible as why:
            figures = {"limit": why.limit, "rows": len(members), "size": plan.settings.least_size}
            ks = {"least": method.ks[0], "most": method.ks[-1]}
            names = listed(members["id"].iloc[list(why.rows)])
            raise Refusal(say(f"impossible_{why.reason}", names=names, **figures, **ks)) from None
        if size_weight >= 16 or not space.sinks_the_largest(found):
            return space, found
        size_weight *= 2


def update_project(plan: Plan, before: Project, changed: Register, ids: Sequence[str]) -> Project:
    """`ids` are those in the delta, and `changed` holds the ones that the table still has.

    Returns `before` itself if nothing that it reads differs.
    """
    result, earlier = before.result, before.members
    seen = compare(earlier, plan.members(changed, earlier), result.indicators, ids)
    if seen.empty:
        return before
    if plan.settings.method not in CENTRED:
        raise NeedsRefit("method")
    if seen.members.empty:
        raise NeedsRefit("class_emptied")
    space = _Space.of(plan, seen.members, result.scaling)
    # Unchanged rows are where they were, so only those that left are encoded again.
    stay, points = seen.kept >= 0, np.empty((len(earlier), space.points.shape[1]))
    points[seen.kept[stay]] = space.points.compress(stay, axis=0)
    left = np.flatnonzero(np.bincount(seen.kept[stay], minlength=len(earlier)) == 0)
    points[left] = _Space.of(plan, earlier.iloc[left], result.scaling).points
    then = Classing(
        earlier["tier"].to_numpy() - 1, earlier["micro"].to_numpy(), State.model_validate(result.state)
    )
    try:
        found = classing.update(then, points, space.points, seen.kept, space.method(), space.constraints())
    except classing.Drift as drift:
        raise NeedsRefit(drift.reason) from None
    if space.sinks_the_largest(found):
        raise NeedsRefit("worse_fit")
    stability = np.array([tier.stability for tier in result.tiers])
    return _finished(space, found, stability, result.clarity, result.scores, before, seen, None)


def _finished(
    space: _Space,
    found: Classing,
    stability: np.ndarray,
    clarity: Clarity,
    scores: dict[int, float],
    before: Project | None,
    seen: Comparison,
    refit: Refit | None,
) -> Project:
    """Numbers and names the classes, and works out all that is said of them."""
    plan, settings, layout, known = space.plan, space.plan.settings, space.plan.layout, seen.origin >= 0
    then = before.members["tier"].to_numpy()[seen.origin[known]] - 1 if before else np.empty(0)
    inherited = heirs(then, found.labels[known])
    numbers = numbering(space.sizes(found), inherited, ranked=layout.subject == "depots")
    inherited = {old + 1: int(numbers[new]) + 1 for old, new in inherited.items()}
    regrouped = bool(before and inherited != {tier.number: tier.number for tier in before.result.tiers})
    regrouped |= bool(before and len(numbers) != len(before.result.tiers))
    if before and settings.class_names == before.settings.class_names:
        names = {inherited[old]: name for old, name in settings.class_names.items() if old in inherited}
        settings = settings.model_copy(update={"class_names": names})
    found = found.renumbered(numbers)

    flagged = settings.outliers != "off"
    outliers = flagged and classing.outliers(space.uncapped, found.labels, space.scaling.metric)
    rules, by_rule, agreement = induce_rules(space.members, found.labels + 1, space.scaling, settings.seed)
    members = space.members.assign(
        tier=found.labels + 1, rule_tier=by_rule, outlier=outliers, micro=found.micro
    )
    classes = Classes(plan, space.scaling, members, space.points, found.labels)
    tiers = classes.tiers(stability[np.argsort(numbers)].tolist())
    names = (
        [tier.name for tier in before.result.tiers]
        if before and not (refit or regrouped)
        else names_for(plan, tiers)
    )
    tree = classing.merge_tree(space.points, found, space.method())
    places = pd.concat([members["region"], members["locality"]]).dropna().unique() if layout.in_jilin else ()
    region = layout.of("region")
    changes = Changes(refit=refit, counts={})
    result = Result(
        mined=datetime.now(UTC).isoformat(timespec="microseconds"),
        subject=layout.subject,
        made_up=layout.made_up,
        credit=layout.credit,
        columns=plan.columns,
        indicators=list(plan.indicators),
        ratios=plan.ratios,
        tonnage=plan.tonnage,
        places={name: label for name in places if (label := place_label(name))}
        | (region.options if region else {}),
        tiers=[tier.model_copy(update={"name": name}) for tier, name in zip(tiers, names, strict=True)],
        influences=classes.influences(),
        rules=rules,
        agreement=agreement,
        clarity=clarity,
        scores=scores,
        tree=MergeTree(
            leaves=classes.leaves(tree.leaf_of_row),
            merges=tree.merges,
            floor=tree.floor,
            losses=list(tree.losses),
        ),
        scaling=space.scaling,
        prototypes=found.prototypes.tolist(),
        prototype_tiers=(found.prototype_labels + 1).tolist(),
        state=found.state.model_dump(mode="json"),
        changes=changes_between(before.members, members, seen, refit, regrouped=regrouped)
        if before
        else changes,
    )
    return Project(settings, result, members)
