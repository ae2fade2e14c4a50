"""Numbers and names the classes, so that they stay recognisable from one mining to the next."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.optimize import linear_sum_assignment

from ...knowledge.depots.project import amount, with_unit
from ...knowledge.depots.results import Tier
from ...knowledge.wording import Text, listed, say
from .members import Plan

_SIZES = {
    2: "large small",
    3: "large medium small",
    4: "very_large large medium small",
    5: "very_large large medium small very_small",
    6: "very_large large upper_medium lower_medium small very_small",
    7: "very_large large upper_medium medium lower_medium small very_small",
}
#: In standard deviations: how far a class must stand out to be named for it.
_NOTABLE = 0.5
#: Classes that differ in size by less than this share a word for it.
_SAME_SIZE = 0.3
#: Two classes whose sizes are this close keep their numbers when they change places.
_NEAR_TIE = 0.1


def magnitudes(numbers: np.ndarray, size_axis: int | None, labels: np.ndarray) -> np.ndarray:
    """What ranks the classes, in standard deviations: their mean scaled size, or else that of all figures.

    Ties go to the more numerous class.
    """
    sizes = numbers @ np.ones(numbers.shape[1]) if size_axis is None else numbers[:, size_axis].copy()
    counts = np.bincount(labels)
    return (np.bincount(labels, sizes) / counts / (sizes.std() or 1)).round(6) + 1e-7 * counts / len(labels)


def surviving_classes(before: np.ndarray, after: np.ndarray) -> dict[int, int]:
    """Match each old class that lives on with the one that it is now, from the same rows' labels."""
    if not len(before):
        return {}
    shape = before.max() + 1, after.max() + 1
    shared = np.bincount(before * shape[1] + after, minlength=shape[0] * shape[1]).reshape(shape)
    either = shared.sum(axis=1)[:, None] + shared.sum(axis=0) - shared
    pairs = zip(*linear_sum_assignment(shared, maximize=True), strict=True)
    return {int(old): int(new) for old, new in pairs if 3 * shared[old, new] >= either[old, new] > 0}


def numbering(sizes: np.ndarray, inherited: dict[int, int], *, ranked: bool) -> np.ndarray:
    """The new label of each class: the one that it had if all live on, and otherwise largest first."""
    if sorted(inherited) == list(range(len(sizes))):
        order = np.array([inherited[old] for old in range(len(sizes))])
        if not ranked or not (sizes[order][1:] > sizes[order][:-1] + _NEAR_TIE).any():
            return np.argsort(order)
    return np.argsort(np.argsort(-sizes, kind="stable"))


def names_for(plan: Plan, tiers: list[Tier]) -> list[Text]:
    """Name each class.

    Depots are named by size, with any figure that is out of step with it; others by what stands out.
    """
    sizes = np.array([tier.standing.get(plan.size or "", 0) for tier in tiers])
    weights = np.array([tier.size for tier in tiers]) / sum(tier.size for tier in tiers)
    levels = np.cumsum([0, *(-np.diff(sizes) > _SAME_SIZE)])
    by_size = (
        plan.layout.subject == "depots"
        and levels[-1] > 0
        and len(tiers) in _SIZES
        and weights @ sizes**2 >= 0.5
    )
    names = []
    for at, tier in enumerate(tiers):
        marks = list(_category_marks(plan, tier, tiers))
        for id_, standing in tier.standing.items():
            if by_size:
                slope = weights @ (sizes * [other.standing[id_] for other in tiers]) / (weights @ sizes**2)
                unexpected = standing - slope * sizes[at]
                standing = min(standing, unexpected, key=abs) if standing * unexpected > 0 else 0
            marks.append(
                (
                    abs(standing),
                    say("mark_high" if standing > 0 else "mark_low", label=plan.columns[id_].label),
                )
            )
        notable = [text for score, text in sorted(marks, key=lambda mark: -mark[0]) if score >= _NOTABLE]
        words = (
            [say(f"size_{_SIZES[levels[-1] + 1].split()[levels[at]]}"), *notable[:1]]
            if by_size
            else notable[:2]
        )
        name = listed(words or [say("mark_none")], zh="，")
        names.append(
            Text(
                name.en[:1].upper() + name.en[1:] if name.en.startswith(("high ", "low ")) else name.en,
                name.zh,
            )
        )
    for name in dict.fromkeys(names):
        if len(twins := [at for at, other in enumerate(names) if other == name]) > 1:
            for at, mark in zip(
                twins, _told_apart(plan, [tiers[at] for at in twins], bool(by_size)), strict=False
            ):
                names[at] = listed([name, mark], zh="，")
    return names


def _told_apart(plan: Plan, twins: list[Tier], by_size: bool) -> list[Text]:
    """The typical size of namesakes, or the typical value of the figure on which they differ most."""
    shared = [id_ for id_ in twins[0].standing if all(id_ in tier.figures for tier in twins)]
    if not shared:
        return []
    widest = max(shared, key=lambda id_: np.ptp([tier.standing[id_] for tier in twins]))
    column = plan.columns[plan.size if by_size and plan.size in shared else widest]
    values = [with_unit(column, amount(float(f"{tier.figures[column.id].median:.2g}"))) for tier in twins]
    key = "mark_about" if by_size and column.id == plan.size else "mark_named"
    return [say(key, label=column.label, value=value) for value in values] if len(set(values)) > 1 else []


def _category_marks(plan: Plan, tier: Tier, tiers: list[Tier]) -> Iterator[tuple[float, Text]]:
    rows = sum(other.size for other in tiers)
    for id_, counts in tier.categories.items():
        if id_ in plan.indicators and counts:
            value, count = next(iter(counts.items()))
            overall = sum((Counter(other.categories[id_]) for other in tiers), Counter())[value] / rows
            if 2 * count > tier.size and overall < 1:
                column = plan.columns[id_]
                standing = (count / tier.size - overall) / (overall * (1 - overall)) ** 0.5
                yield standing, say("labelled", label=column.label, value=column.option(value))
