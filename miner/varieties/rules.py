"""Mine three kinds of rule: from a region to its classes, from a number to a class, and between traits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.stats import hypergeom

from ...knowledge.language.types import YES_NO, Type, Value, figure, show, show_with_units
from ...knowledge.pack.evaluator import holds
from ...knowledge.pack.mined_rules import percent
from ...knowledge.wording import Text, say
from .evidence import FOLDS, LEAST_ROWS, Found, Mask, MinedRule, Rows, Task, evidence, literal, splits, words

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
        figures = evidence(
            approved, np.isin(classes, ranks), partial(_region_predicts_rightly, classes, approved)
        )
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
    """Lists how the id of a step can end. The rest of it names the staircase."""
    scale = task.type_of(task.spec.target or "").scale
    assert scale
    return [task.named(class_).removeprefix(task.named()) for class_ in scale.options]


def _shown(end: float) -> str:
    return figure(end) if np.isfinite(end) else ""


def _interval(name: str, low: float, high: float) -> str:
    lower = f"{literal(low)} <= " if np.isfinite(low) else ""
    upper = f" < {literal(high)}" if np.isfinite(high) else ""
    return f"{lower}{name}{upper}"


LEAST_CONFIDENCE = 0.6
LEAST_LIFT = 1.5
LEAST_ACCURACY = 0.6
SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Item:
    """Something that is true or false of each variety whose `column` is known."""

    column: str
    id: str
    source: str
    text: Text
    true: Mask
    known: Mask


def _items(task: Task, name: str) -> Iterator[Item]:
    type_, values, label = task.type_of(name), task.column(name), task.pack.label(name)
    known = np.array([value not in (None, ()) for value in values], dtype=bool)

    def item(id_: str, source: str, key: str, shown: Text, true: list[bool] | Mask) -> Item:
        text = say(key, label=label, value=shown)
        return Item(name, f"{name.removeprefix('variety.')}-{id_}", source, text, known & true, known)

    if type_.kind == "number" and known.any():
        numbers = np.array(values, dtype=float)
        low, high = np.quantile(numbers[known], [1 / 3, 2 / 3], method="lower").tolist()
        yield item(
            "low", f"{name} <= {literal(low)}", "item_at_most", show_with_units(type_, low), numbers <= low
        )
        yield item(
            "high", f"{name} > {literal(high)}", "item_above", show_with_units(type_, high), numbers > high
        )
    for option in type_.scale.options if type_.scale else ():
        shown = show(Type("choice", type_.scale), option)
        if type_.kind == "choices":
            true = [option in (value or ()) for value in values]
            yield item(option, f"{literal(option)} in {name}", "item_includes", shown, true)
        else:
            yield item(
                option, f"{name} == {literal(option)}", "item_is", shown, [v == option for v in values]
            )


def _strong(matches: Mask, right: Mask) -> bool:
    if matches.sum() < LEAST_ROWS or not right.any():
        return False
    confidence = right[matches].mean()
    return bool(confidence >= LEAST_CONFIDENCE and confidence >= LEAST_LIFT * right.mean())


def _predicts_rightly(matches: Mask, right: Mask, train: Rows, held: Rows) -> Mask:
    return right[held] & _strong(matches[train], right[train])


def find_associations(task: Task) -> Found:
    spec = task.spec
    causes = [item for name in spec.columns for item in _items(task, name) if item.true.sum() >= LEAST_ROWS]
    effects = list(_items(task, spec.target)) if spec.target else causes
    pairs = [(cause, effect) for cause in causes for effect in effects if cause.column != effect.column]
    kept = 0
    for cause, effect in pairs:
        both = cause.known & effect.known
        matches, right = cause.true[both], effect.true[both]
        if not _strong(matches, right):
            continue
        chance = hypergeom.sf((matches & right).sum() - 1, len(right), right.sum(), matches.sum())
        if chance * len(pairs) >= SIGNIFICANCE:
            continue
        figures = evidence(matches, right, partial(_predicts_rightly, matches, right))
        if figures["accuracy"] >= LEAST_ACCURACY:
            kept += 1
            yield task.named(cause.id, "to", effect.id), _rule(task, cause, effect, figures)
    task.note("mining_associations", kept=kept, tried=len(pairs))


def _rule(task: Task, cause: Item, effect: Item, figures: dict[str, float]) -> MinedRule:
    """Write one association as a rule.

    Where the second trait is blank, it gives an estimate if the task names a column for one, and else a
    remark.
    """
    shares = {"rows": figures["rows"], "share": percent(figures["confidence"])}
    text = words(say("mined_association", cause=cause.text, effect=effect.text, **shares))
    rule: MinedRule = {"for": task.within(f"not known({effect.column})", cause.source)}
    if estimate := task.spec.estimate:
        rule["derive"] = {estimate.removeprefix("variety."): effect.source.partition(" == ")[2]}
        rule |= {"priority": round(100 * figures["accuracy"]), "because": text}
    else:
        rule |= {"advise": text, "topic": "pattern"}
    return rule | {"basis": f"mined from {cause.column.removeprefix('variety.')}", "evidence": figures}
