"""Runs a project's method on its members: the hierarchy within constraints, or one of the estimators."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import Disk, FitDetails, Indices, MethodName, Peak
from ...knowledge.errors import Refusal
from ...knowledge.wording import listed, say
from .. import (
    CAVM,
    DSOMFCM,
    GAISC,
    ISCCLARANS,
    AutoCluster,
    CMeans,
    FuzzyCMeans,
    LinkEnsemble,
    Morse,
)
from ..cluster._estimator import TableClusterer, TooManyClusters
from ..cluster._space import identifies
from ..cluster.constrained.constraints import Impossible
from ..cluster.constrained.fitting import Fit, fit
from ..cluster.constrained.micro_clusters import Classing
from ..cluster.ensemble import MAX_CLUSTERS, TooManyLabels
from .judging import stability as class_stability
from .scales import ScaledMembers

ESTIMATORS: dict[MethodName, type[TableClusterer]] = {
    "auto": AutoCluster,
    "cmeans": CMeans,
    "cavm": CAVM,
    "fcm": FuzzyCMeans,
    "dsom-fcm": DSOMFCM,
    "isc-clarans": ISCCLARANS,
    "ga-isc": GAISC,
    "morse": Morse,
    "link-ensemble": LinkEnsemble,
}
_PEAKS_KEPT = 150


@dataclass(frozen=True, eq=False)
class Clustering:
    scaled: ScaledMembers
    classing: Classing
    account: FitDetails
    #: Measures each class's stability, which takes several fits. It may be told how many.
    stability: Callable[..., np.ndarray]
    confidence: np.ndarray | None = None


def find_classes(scaled: ScaledMembers, usual_k: int | None) -> Clustering:
    method = scaled.method(usual_k)
    if method.adopted:
        return _by_estimator(scaled)
    try:
        found = fit(scaled.points, method, scaled.constraints())
    except Impossible as why:
        figures = {"limit": why.limit, "rows": len(scaled.members), "size": scaled.plan.settings.least_size}
        ks = {"least": method.ks[0], "most": method.ks[-1]}
        names = listed(scaled.members["id"].iloc[list(why.rows)])
        raise Refusal(say(f"impossible_{why.reason}", names=names, **figures, **ks)) from None
    account = FitDetails(choice=scaled.settled[1], sampled=found.summaries_linked)
    stability = partial(class_stability, scaled.points, found, scaled.method(), scaled.constraints())
    return Clustering(scaled, found, account, stability)


def _by_estimator(scaled: ScaledMembers) -> Clustering:
    settings = scaled.plan.settings
    table, scaling = _table(scaled)
    estimator = ESTIMATORS[settings.method](
        settings.k,
        categorical=[each.id for each in scaled.scaling.categories],
        scaling=scaling,
        weights={each.id: each.weight for each in scaled.scaling.categories},
        random_state=settings.seed,
        **settings.tuning.model_dump(exclude_none=True),
    )
    try:
        estimator.fit_quietly(table)
    except TooManyClusters as error:
        raise Refusal(say("impossible_too_few_rows", least=settings.k, limit=error.distinct)) from None
    except TooManyLabels as error:
        raise Refusal(say("too_many_labels", count=error.args[0], most=MAX_CLUSTERS)) from None
    found = Fit(scaled.points, scaled.method()).adopting(estimator.labels_, estimator.silhouettes_)
    confidence = getattr(estimator, "confidence_", None)
    return Clustering(scaled, found, _account(estimator), partial(estimator.stability, table), confidence)


def _table(scaled: ScaledMembers) -> tuple[pd.DataFrame, str]:
    """The indicators as an estimator takes them, and the scaling that it is still to apply."""
    settings, scaling, members = scaled.plan.settings, scaled.scaling, scaled.members
    if settings.tuning.members == "columns":
        for id_ in scaled.plan.indicators:
            if identifies(members[id_].nunique(), members[id_].count()):
                raise Refusal(say("holds_no_labels", column=scaled.plan.columns[id_].header))
        return members[list(scaled.plan.indicators)], "none"
    numbers = scaled.points[:, : len(scaling.axes)]
    if free := settings.method == settings.scaling == "auto":
        numbers = numbers * [axis.spread for axis in scaling.axes]
    table = pd.DataFrame(numbers, members.index, [axis.id for axis in scaling.axes])
    table = table.join(members[[each.id for each in scaling.categories]])
    # An estimator wants a column even if no indicator varies.
    return table if table.size else table.assign(constant=0), "auto" if free else "none"


def _account(estimator: TableClusterer) -> FitDetails:
    def records(frame: pd.DataFrame) -> list[dict]:
        return frame.astype(object).where(np.isfinite(frame.astype(float)), None).to_dict("records")

    account = FitDetails(sampled=estimator.n_sampled_, notes=estimator.notes_)
    match estimator:
        case AutoCluster():
            own = {
                "choice": estimator.choice_ if estimator.n_clusters_ > 1 else None,
                "evidence": estimator.evidence_,
            }
        case CAVM() if estimator.n_members_ == 1:
            own = {"notes": [*estimator.notes_, "one_member"]}
        case FuzzyCMeans():
            indices = (Indices(**row) for row in records(estimator.indices_))
            own = {
                "disks": [Disk(**row) for row in records(estimator.disks_)],
                "indices": dict(zip(estimator.indices_.index.tolist(), indices, strict=True)),
            }
        case ISCCLARANS():
            own = {"eigenvalues": estimator.eigenvalues_.tolist()}
        case Morse():
            own = {"peaks": [Peak(**row) for row in records(estimator.peaks_[:_PEAKS_KEPT])]}
        case _:
            own = {}
    return account.model_copy(update=own)
