"""Rules from a number to an ordered class, such as growth period to maturity class.

The model is monotone, so more days never mean an earlier class: the staircase that puts most varieties
right, found by dynamic programming. It is fitted for each value of `per` apart, and kept only where it
beats the commonest class.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...knowledge.language.types import Type, Value, figure, show
from ...knowledge.pack.mined_rules import percent
from ...knowledge.wording import say
from .evidence import FOLDS, LEAST_ROWS, Found, Mask, Rows, Task, evidence, literal, splits, words

Floats = NDArray[np.float64]

#: A further step must put more than this many varieties right.
STEP_COST = 1.5


def fit_steps(numbers: Floats, ranks: Floats) -> tuple[Floats, Floats]:
    """The cuts between steps, each midway between two numbers seen, and each step's rank."""
    (seen, at), (classes, of) = np.unique(numbers, return_inverse=True), np.unique(ranks, return_inverse=True)
    right = np.zeros((len(seen), len(classes)))
    np.add.at(right, (at, of), 1)
    rise = np.subtract.outer(classes, classes)  # from the column's class to the row's
    move = np.select([rise > 0, rise < 0], [-STEP_COST, -np.inf], 0)
    best, came_from = right[0], []
    for counts in right[1:]:
        came_from.append((best + move).argmax(axis=1))
        best = (best + move).max(axis=1) + counts
    path = [best.argmax()]
    for previous in reversed(came_from):
        path.append(previous[path[-1]])
    fitted = classes[path[::-1]]
    rises = np.flatnonzero(np.diff(fitted))
    return ((seen[rises] + seen[rises + 1]) / 2).round(6), fitted[[0, *(rises + 1)]]


def find_thresholds(task: Task) -> Found:
    spec = task.spec
    assert spec.target
    sets = task.column(spec.per) if spec.per else ["all"] * len(task.varieties)
    rows = list(zip(sets, task.column(spec.columns[0]), task.column(spec.target), strict=True))
    for label in sorted({label for label in sets if label is not None}):
        pairs = [
            (number, class_) for of, number, class_ in rows if of == label and None not in (number, class_)
        ]
        if len(pairs) >= FOLDS * LEAST_ROWS:
            yield from _rules_of_set(task, label, pairs)


def _rules_of_set(task: Task, label: Value, pairs: list[tuple[float, str]]) -> Found:
    spec, column = task.spec, task.spec.columns[0]
    scale = task.type_of(spec.target or "").scale
    assert scale
    numbers = np.array([number for number, _ in pairs])
    ranks = np.array([scale.ranks[class_] for _, class_ in pairs], dtype=float)

    def predicts_rightly(train: Rows, held: Rows) -> Mask:
        cuts, steps = fit_steps(numbers[train], ranks[train])
        return steps[np.searchsorted(cuts, numbers[held], side="right")] == ranks[held]

    accuracy = float(np.concatenate([predicts_rightly(*split) for split in splits(len(pairs))]).mean())
    commonest = np.unique(ranks, return_counts=True)[1].max() / len(pairs)
    overall = f"{percent(accuracy)} right in cross-validation on {len(pairs)} varieties"
    shares = {"accuracy": percent(accuracy), "commonest": percent(commonest)}
    task.note("mining_steps", set=label, rows=len(pairs), **shares)
    if accuracy <= commonest:
        return
    cuts, steps = fit_steps(numbers, ranks)
    for (low, high), rank in zip(pairwise([-np.inf, *cuts.tolist(), np.inf]), steps, strict=True):
        class_ = list(scale.options)[int(rank)]
        figures = evidence((low <= numbers) & (numbers < high), ranks == rank, predicts_rightly)
        ends = "between" if np.isfinite([low, high]).all() else "under" if np.isfinite(high) else "from"
        span = say(f"span_{ends}", low=_shown(low), high=_shown(high))
        because = say(
            "mined_threshold",
            set=show(task.type_of(spec.per), label) if spec.per else say("whole_catalogue"),
            column=task.pack.label(column),
            span=span,
            value=show(Type("choice", scale), class_),
            rows=figures["rows"],
            accuracy=percent(figures["accuracy"]),
        )
        shared = {
            "because": words(because),
            "basis": f"mined; all steps together: {overall}",
            "evidence": figures,
        }
        if spec.estimate and figures["accuracy"] > commonest:
            in_set = [f"{spec.per} == {literal(label)}"] if spec.per else []
            where = task.within(f"not known({spec.target})", *in_set, _interval(column, low, high))
            derive = {spec.estimate.removeprefix("variety."): literal(class_)}
            yield task.named(label, class_), {"for": where, "derive": derive, **shared}
        if spec.answer and spec.concludes and (not spec.per or label == spec.answer_per):
            when = _interval(spec.answer, low, high)
            yield task.named("answer", class_), {"when": when, "conclude": {spec.concludes: class_}, **shared}


def step_ends(task: Task) -> list[str]:
    """List the endings of steps' ids. How the id of a step can end. The rest of it names the staircase."""
    scale = task.type_of(task.spec.target or "").scale
    assert scale
    return [task.named(class_).removeprefix(task.named()) for class_ in scale.options]


def _shown(end: float) -> str:
    return figure(end) if np.isfinite(end) else ""


def _interval(name: str, low: float, high: float) -> str:
    lower = f"{literal(low)} <= " if np.isfinite(low) else ""
    upper = f" < {literal(high)}" if np.isfinite(high) else ""
    return f"{lower}{name}{upper}"
