"""Rules from a planting region to the classes of the varieties approved there."""

from functools import partial

import numpy as np

from ...knowledge.language.types import YES_NO, Type, show
from ...knowledge.pack.evaluator import holds
from ...knowledge.pack.mined_rules import percent
from ...knowledge.wording import say
from .evidence import LEAST_ROWS, Found, Mask, Rows, Task, evidence, literal, words

#: A class is usual in a region when it has this share of the varieties approved there.
USUAL_SHARE = 0.1
LEAST_REGION_LIFT = 1.1


def _usual(classes: Rows) -> Rows:
    """The ranks from the earliest usual class to the latest."""
    common = np.flatnonzero(np.bincount(classes, minlength=1) >= USUAL_SHARE * len(classes))
    return np.arange(common[0], common[-1] + 1) if len(common) else common


def _region_predicts_rightly(classes: Rows, approved: Mask, train: Rows, held: Rows) -> Mask:
    return np.isin(classes[held], _usual(classes[train][approved[train]]))


def find_regions(task: Task) -> Found:
    spec, sites = task.spec, task.pack.sites
    assert sites and spec.per and spec.target and spec.approved
    scale, test = task.type_of(spec.target).scale, task.pack.scope.parse(spec.approved, YES_NO)
    assert scale
    varieties = [variety for variety in task.varieties if variety[spec.target] is not None]
    classes = np.array([scale.ranks[variety[spec.target]] for variety in varieties], dtype=np.intp)
    regions = dict(zip(sites.columns[spec.per], sites.keys, strict=True))
    for region in sorted(filter(None, regions)):
        site = sites.row(regions[region])
        approved = np.array([holds(test, {**v, **site}) for v in varieties], dtype=bool)
        if approved.sum() < LEAST_ROWS:
            continue
        ranks = _usual(classes[approved])
        usual = tuple(option for option, rank in scale.ranks.items() if rank in ranks)
        if not usual:
            continue
        figures = evidence(approved, np.isin(classes, ranks), partial(_region_predicts_rightly, classes, approved))
        if figures["lift"] >= LEAST_REGION_LIFT:
            because = say(
                "mined_region",
                region=show(task.type_of(spec.per), region),
                rows=figures["rows"],
                share=percent(figures["confidence"]),
                values=show(Type("choices", scale), usual),
            )
            yield task.named(region), {
                "when": f"{spec.per} == {literal(region)}",
                "conclude": {spec.concludes: list(usual)},
                "because": words(because),
                "basis": "mined from approved zones, whose names hold a class: a summary, not a discovery",
                "evidence": figures,
            }  # fmt: skip
