"""Induce short rules that imitate the classes, and write them as a pack that the engine runs.

The rules are a shallow decision tree, pruned, with round thresholds.
"""

import json
import re
import warnings
from collections import Counter
from dataclasses import asdict, dataclass
from math import ceil, floor, log2, log10
from typing import Any

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from ...knowledge.depots.project import Project
from ...knowledge.depots.results import ClassRule, Condition, tiers_by_rule
from ...knowledge.depots.scaling import Scaling
from ...knowledge.pack.documents import MINED_FOLDER
from ...knowledge.wording import say
from ..varieties.evidence import words

FOLDS = 5
#: The most rows that rules are made from. A table a quarter larger is tested on the rest, not in folds.
TRAINING_ROWS = 4000
#: One more rule must put this share of the rows right.
_WORTH = 0.01

#: A rule in the making: its class and its conditions.
_Branch = tuple[int, tuple[Condition, ...]]


def induce_rules(
    rows: pd.DataFrame, tiers: np.ndarray, scaling: Scaling, seed: int
) -> tuple[list[ClassRule], np.ndarray, float]:
    """The rules, each member's class by them, and their held-out agreement with `tiers`.

    A row that lacks a figure which the rules need counts as a disagreement.
    """
    order = np.random.default_rng(seed).permutation(len(rows))
    large = len(rows) >= 1.25 * TRAINING_ROWS

    def learnt(chosen: np.ndarray) -> list[ClassRule]:
        return _Tree.of(rows.iloc[chosen], tiers[chosen], scaling).rules()

    rules = learnt(order[:TRAINING_ROWS] if large else order)
    matches = [rule.matches(rows) for rule in rules]
    by_rule = tiers_by_rule(rules, rows)
    held, guessed = np.ones(len(rows), dtype=bool), by_rule.copy()
    if large:
        held[order[:TRAINING_ROWS]] = False
    else:
        for fold in (order[at::FOLDS] for at in range(min(FOLDS, len(rows)) if len(rows) > 1 else 0)):
            guessed[fold] = tiers_by_rule(learnt(np.setdiff1d(order, fold)), rows.iloc[fold])
    agrees, measured, seen = held & (guessed == tiers), [], Counter[int]()
    for rule, matching in sorted(
        zip(rules, matches, strict=True), key=lambda pair: (pair[0].tier, -pair[1].sum())
    ):
        seen[rule.tier] += 1
        own = tiers == rule.tier
        figures = {
            "id": f"class-{rule.tier}-rule-{seen[rule.tier]}",
            "rows": int(matching.sum()),
            "right": int((matching & own).sum()),
            "coverage": float((matching & own).sum() / own.sum()),
            "agreement": float((matching & agrees).sum() / max(1, (matching & held).sum())),
        }
        measured.append(rule.model_copy(update=figures))
    return measured, by_rule, float(agrees.sum() / held.sum())


@dataclass(frozen=True, eq=False)
class _Tree:
    #: Each feature's column, and the value that it tests if the column is a category.
    features: list[tuple[str, str | None]]
    values: np.ndarray
    tiers: np.ndarray

    @classmethod
    def of(cls, rows: pd.DataFrame, tiers: np.ndarray, scaling: Scaling) -> "_Tree":
        features: list[tuple[str, str | None]] = [(axis.id, None) for axis in scaling.axes]
        features += [(category.id, value) for category in scaling.categories for value in category.shares]
        columns = [
            (rows[id_] if value is None else rows[id_] == value).to_numpy(float, na_value=np.nan)
            for id_, value in features
        ]
        return cls(features, np.array(columns).reshape(len(features), len(rows)).T, tiers)

    def rules(self) -> list[ClassRule]:
        """The better of the trees on all features and on those that are nearly always known."""
        sizes = np.bincount(self.tiers)
        sizes = sizes[sizes > 0]
        price = max(0.5, min(max(1.5, _WORTH * len(self.tiers)), sizes.min() / 4))
        blanks = np.isnan(self.values).mean(axis=0)
        choices = dict.fromkeys(tuple(np.flatnonzero(blanks <= most)) for most in (0.03, 1))
        grown = [
            self._grown(np.array(usable), ceil(log2(len(sizes))) + 2, price) for usable in choices if usable
        ]
        _, branches = min(
            grown, key=lambda each: each[0], default=(0, [(int(np.bincount(self.tiers).argmax()), ())])
        )
        return [
            ClassRule(id="", tier=tier, conditions=_merged(path))
            for tier, path in branches
            if path or len(sizes) == 1
        ]

    def _grown(self, usable: np.ndarray, depth: int, price: float) -> tuple[float, list[_Branch]]:
        learner = DecisionTreeClassifier(max_depth=depth, random_state=0)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of many classes among few rows
            tree = learner.fit(self.values[:, usable], self.tiers).tree_

        def pruned(node: int, rows: np.ndarray, path: tuple[Condition, ...]) -> tuple[float, list[_Branch]]:
            """The least cost below this node, in rows put wrong and `price` for each rule."""
            counts = np.bincount(self.tiers[rows])
            leaf = len(rows) - counts.max() + price, [(int(counts.argmax()), path)]
            if tree.children_left[node] < 0 or (path and leaf[0] <= 2 * price):
                return leaf
            feature = usable[tree.feature[node]]
            values, (column, value) = self.values[rows, feature], self.features[feature]
            known = np.sort(values[~np.isnan(values)])
            below = int(np.count_nonzero(known.astype(np.float32) <= tree.threshold[node]))
            if not 0 < below < len(known):  # the tree only sets blanks apart here, which no rule can
                return min(
                    leaf,
                    pruned((tree.children_left if below else tree.children_right)[node], rows, path),
                    key=lambda each: each[0],
                )
            cut = _round_cut(known, below) if value is None else 0.5
            sides = [Condition(column=column, high=cut), Condition(column=column, low=cut)]
            if value is not None:
                sides = [
                    Condition(column=column, values=[value], negated=negated) for negated in (True, False)
                ]
            left = pruned(tree.children_left[node], rows[values < cut], (*path, sides[0]))
            right = pruned(tree.children_right[node], rows[values >= cut], (*path, sides[1]))
            split = left[0] + right[0] + len(rows) - len(known), left[1] + right[1]
            return min(leaf, split, key=lambda each: each[0]) if path else split

        return pruned(0, np.arange(len(self.tiers)), ())


def _round_cut(known: np.ndarray, below: int) -> float:
    """The roundest number that parts the sorted values at `below`, give or take one row in 400."""
    slack = min(len(known) // 400, below - 1, len(known) - below - 1)
    low, high = known[below - 1 - slack], known[below + slack]
    middle = (known[below - 1] + known[below]) / 2
    for digits in range(-floor(log10(max(abs(low), abs(high)))), 20):
        if low < (cut := round(float(middle), digits)) <= high and abs(cut - middle) <= 0.5 * (high - low):
            return cut + 0.0
    return float(high)


def _merged(path: tuple[Condition, ...]) -> list[Condition]:
    """One condition for each column."""
    merged: dict[str, Condition] = {}
    for condition in path:
        earlier = merged.get(condition.column)
        if earlier and condition.negated:
            condition = condition.model_copy(update={"values": [*earlier.values, *condition.values]})
        elif earlier and not condition.values:
            condition = earlier.model_copy(
                update=condition.model_dump(include={"low", "high"}, exclude_none=True)
            )
        merged[condition.column] = condition
    return list(merged.values())


#: What JSON leaves as it is, but YAML refuses or reads as a line break.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def pack_files(project: Project) -> dict[str, str]:
    result = project.result
    options = {str(tier.number): asdict(project.name_of(tier.number)) for tier in reversed(result.tiers)}
    units = {id_: result.columns[id_].unit for id_ in result.inputs if result.columns[id_].unit.zh}
    head = {"name": project.settings.name, "title": asdict(project.title), "classifies": "tier"}
    document = {
        "pack": head | ({"notice": asdict(result.credit)} if result.credit else {}),
        "units": {id_: {"measures": [{"name": asdict(unit)}]} for id_, unit in units.items()},
        "questions": {id_: _question(project, id_) for id_ in result.inputs},
        "facts": {
            "tier": {"type": "choice", "options": options, "ordered": True, "mined": True},
            **{id_: {"type": "number", "label": asdict(result.columns[id_].label)} for id_ in result.ratios},
        },
        "rules": {
            **{id_: {"compute": {id_: f"{top} / {bottom}"}} for id_, (top, bottom) in result.ratios.items()},
            **{rule.id: _rule(project, rule) for rule in result.rules},
        },
    }
    # JSON is YAML, and takes a hundredth of the time to write.
    text = _UNPRINTABLE.sub(
        lambda found: f"\\u{ord(found[0]):04x}", json.dumps(document, ensure_ascii=False, indent=1)
    )
    return {f"{MINED_FOLDER}classes.yaml": text + "\n"}


def _question(project: Project, id_: str) -> dict[str, Any]:
    result, column = project.result, project.result.columns[id_]
    question = {"label": asdict(column.label), "asked": "on_request"}
    if column.role == "category":
        scaled = (value for each in result.scaling.categories if each.id == id_ for value in each.shares)
        values = sorted({*scaled, *(value for tier in result.tiers for value in tier.categories[id_])})
        ask = words(say("ask_category", label=column.label))
        options = {value: asdict(column.option(value)) for value in values} if column.options else values
        return question | {"type": "choice", "ask": ask, "options": options or ["-"]}
    signed = any(tier.figures[id_].least < 0 for tier in result.tiers if id_ in tier.figures)
    limits = {} if signed else {"min": 0}
    unit = {"unit": id_} if column.unit.zh else {}
    return question | {
        "type": "number",
        "ask": words(say("ask_figure", label=column.heading)),
        **limits,
        **unit,
    }


def _source(condition: Condition) -> str:
    if condition.values:
        return f"{condition.column} {'not in' if condition.negated else 'in'} {condition.values!r}"
    ends = ((">=", condition.low), ("<", condition.high))
    return " and ".join(
        f"{condition.column} {sign} {end!r}".removesuffix(".0") for sign, end in ends if end is not None
    )


def _rule(project: Project, rule: ClassRule) -> dict[str, Any]:
    members, size = len(project.members), project.result.tiers[rule.tier - 1].size
    confidence = rule.right / max(1, rule.rows)
    because = say("rule_because", conditions=project.rule_text(rule), tier=project.label_of(rule.tier))
    return {
        "when": " and ".join(map(_source, rule.conditions)) or "true",
        "conclude": {"tier": str(rule.tier)},
        "because": words(because),
        "basis": f"mined; covers {rule.coverage:.0%} of its class",
        "evidence": {
            "rows": rule.rows,
            "support": round(rule.right / members, 3),
            "confidence": round(confidence, 3),
            "lift": round(confidence * members / size, 2),
            "accuracy": round(rule.agreement, 3),
        },
    }
