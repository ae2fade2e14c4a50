"""Numbers and names the classes that were found, and works out all that is said of them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import FitDetails
from ...knowledge.depots.project import CONFIDENCE, Project
from ...knowledge.depots.results import Changes, Clarity, MergeTree, Refit, Result
from ...knowledge.depots.tables.columns import MADE_UP
from ...knowledge.wording import Text
from ..cluster.constrained.micro_clusters import Classing, merge_tree
from .changes import Comparison, changes_between
from .judging import outliers as far_rows
from .members import Plan
from .naming import names_for, numbering, surviving_classes
from .profiles import ClassProfiler
from .rules import induce_rules
from .scales import ScaledMembers


@dataclass(frozen=True, eq=False)
class FitQuality:
    """What only a full fit measures."""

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
    region, labels = plan.layout.of("region"), {}
    if gazetteer := plan.gazetteer:
        names = pd.concat([members["region"], members["locality"]]).dropna().unique()
        labels = {name: label for name in names if (label := gazetteer.label(name))}
    return labels | (region.options if region else {})


def _province_names(plan: Plan) -> list[str]:
    packs = [plan.gazetteer.pack] if plan.gazetteer else plan.packs
    return [name for pack in packs if pack.gazetteer and pack.sites for name in pack.sites.spec.prefixes]
