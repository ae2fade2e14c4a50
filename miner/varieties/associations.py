"""Rules from one trait to another, kept only where they hold up.

A trait's items are its options, the members of its lists, or the lowest and
highest third of a number. A rule must be confident, beat the base rate, pass Fisher's exact test after a
Bonferroni correction for all pairs tried, and be found again when its rows are held out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.stats import hypergeom

from ...knowledge.language.types import Type, show, show_with_units
from ...knowledge.pack.mined_rules import percent
from ...knowledge.wording import Text, say
from .evidence import LEAST_ROWS, Found, Mask, MinedRule, Rows, Task, evidence, literal, words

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
