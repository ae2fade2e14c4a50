"""A project's charts: the classes' means and profiles, the dendrogram, and the method's own charts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import log

import numpy as np
from markupsafe import Markup
from scipy.cluster.hierarchy import leaves_list

from ...inference.depots.describing import caveats, method_points
from ...knowledge.depots.methods import FitDetails
from ...knowledge.depots.project import Project
from ...knowledge.depots.results import MergeTree, Spread
from ...knowledge.depots.tables.columns import FIGURES, Column
from ...knowledge.wording import Language, Text, say
from .templates import render


def _index_table(account: FitDetails) -> tuple[dict[str, dict[int, float]], dict[str, int]]:
    """Each validity index by k, and the k that it would choose."""
    rooms = {k: disk.room for k, disk in enumerate(account.disks, 1) if k > 1 and disk.room is not None}
    columns = {"room": rooms} | {
        name: {k: value for k, row in account.indices.items() if (value := getattr(row, name)) is not None}
        for name in ("entropy", "relative_entropy", "xie_beni")
    }
    columns = {name: values for name, values in columns.items() if values}
    best = {
        name: (max if name == "room" else min)(by_k, key=by_k.__getitem__) for name, by_k in columns.items()
    }
    return columns, best


def method_view(project: Project, language: Language) -> Markup:
    columns, best = _index_table(project.result.account)
    points = [*method_points(project), *caveats(project)]
    end = max([1, *(disk.centre + disk.radius for disk in project.result.account.disks)])
    return render(
        "project/method.html", project, language, points=points, columns=columns, best=best, disks_end=end
    )


_LEADING = 3
#: The part of a merge's height that comes from its turn and not its cost, so that no two are level.
_BY_TURN = 0.4


@dataclass
class Node:
    """A leaf or a merge of the dendrogram.

    Places run from 0 to 1: across from the left, and up from the leaves.
    """

    leaves: list[int]
    left: float
    right: float
    x: float
    y: float
    #: It is a group of its own when there are from `fewest` to `most` groups.
    most: int
    fewest: int = 1
    children: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Group:
    node: Node
    #: Members by class.
    tiers: Counter[int]
    means: list[float | None]


def lay_out(tree: MergeTree) -> list[Node]:
    """Places the dendrogram's leaves, then a node for each merge."""
    count, pairs = len(tree.leaves), []
    lowest = [leaf.tier for leaf in tree.leaves]
    for pair in tree.merges:  # class 1 goes to the left
        pairs.append(sorted(pair, key=lowest.__getitem__))
        lowest.append(lowest[pairs[-1][0]])
    linkage = np.array([[*pair, turn, 2] for turn, pair in enumerate(pairs)], dtype=float)
    places = np.argsort(leaves_list(linkage)).tolist() if pairs else [0]
    nodes = [
        Node([leaf], at / count, (at + 1) / count, (at + 0.5) / count, 0, count)
        for leaf, at in enumerate(places)
    ]
    for groups, pair, loss in zip(range(count - 1, 0, -1), pairs, tree.losses, strict=True):
        first, second = nodes[pair[0]], nodes[pair[1]]
        first.fewest = second.fewest = groups + 1
        cost = (loss - tree.floor) / ((tree.losses[-1] - tree.floor) or 1)
        y = (1 - _BY_TURN) * cost + _BY_TURN * (1 - log(groups) / log(count))
        leaves, x = first.leaves + second.leaves, (first.x + second.x) / 2
        nodes.append(Node(leaves, first.left, second.right, x, y, groups, children=(first, second)))
    return nodes


def _group(tree: MergeTree, node: Node, columns: list[str]) -> Group:
    leaves, tiers = [tree.leaves[at] for at in node.leaves], Counter()
    for leaf in leaves:
        tiers[leaf.tier] += leaf.size

    def mean(column: str) -> float | None:
        known = sum(leaf.known.get(column, 0) for leaf in leaves)
        return sum(leaf.sums.get(column, 0) for leaf in leaves) / known if known else None

    return Group(node, tiers, list(map(mean, columns)))


def merge_process(project: Project, language: Language) -> Markup:
    result, tree = project.result, project.result.tree
    nodes = lay_out(tree)
    summed = {column for leaf in tree.leaves for column in leaf.sums}
    ranked = dict.fromkeys([*(influence.column for influence in result.influences), *result.indicators])
    leading = [column for column in ranked if column in summed][:_LEADING]
    # Both start from one group. Its cut lies above the last merge; each other lies between two merges.
    levels = [1.08, *(node.y for node in reversed(nodes[len(tree.leaves) - 1 :]))]
    kept = [max(0, 1 - loss) for loss in reversed([tree.floor, *tree.losses])]
    return render(
        "project/merges.html",
        project,
        language,
        groups=[_group(tree, node, leading) for node in sorted(nodes, key=lambda node: node.left)],
        leading=[result.columns[column] for column in leading],
        cuts=[((levels[at] + levels[at + 1]) / 2, share) for at, share in enumerate(kept)],
    )


_MOST_VALUES = 5
_LONG_NAME = {"en": 16, "zh": 8}
#: Standard deviations from the mean of all, at which a class is above or below it, and well so.
_STANDING_STEPS = (0.3, 1.0)


@dataclass(frozen=True)
class Scale:
    """An axis that includes zero."""

    low: float
    high: float

    @classmethod
    def over(cls, numbers: Iterable[float]) -> "Scale":
        ends = [0, *numbers]
        return cls(min(ends), max(ends))

    def at(self, number: float) -> float:
        """Places a figure on the axis, from 0 to 1."""
        return (number - self.low) / ((self.high - self.low) or 1)


@dataclass(frozen=True)
class FigureChart:
    column: Column
    #: By class number; None for a class in which no member has the figure.
    spreads: dict[int, Spread | None]
    mean: float
    means: Scale
    quartiles: Scale


@dataclass(frozen=True)
class ShareChart:
    column: Column
    values: list[Text]
    #: By class number, the share of its members with each of the values.
    shares: dict[int, list[float]]


def profiled(project: Project) -> list[Column]:
    """Lists the columns that are charted: the indicators, then those that only describe."""
    result = project.result
    known = {id_ for tier in result.tiers for id_ in (*tier.figures, *tier.categories)}
    ids = dict.fromkeys([*result.indicators, *result.columns])
    return [result.columns[id_] for id_ in ids if id_ in known]


def _figure_chart(project: Project, column: Column) -> FigureChart:
    spreads = {tier.number: tier.figures.get(column.id) for tier in project.result.tiers}
    held = [spread for spread in spreads.values() if spread]
    mean = sum(spread.mean * spread.known for spread in held) / sum(spread.known for spread in held)
    quartiles = Scale.over(end for spread in held for end in (spread.low, spread.high))
    return FigureChart(column, spreads, mean, Scale.over(spread.mean for spread in held), quartiles)


def _share_chart(project: Project, column: Column) -> ShareChart:
    """The commonest values, then all others as one, then blanks; a part that no class has is left out."""
    tiers = project.result.tiers
    held = [Counter(tier.categories.get(column.id, {})) for tier in tiers]
    common = [value for value, _ in sum(held, Counter()).most_common(_MOST_VALUES)]
    parts = [(column.option(value), [counts[value] for counts in held]) for value in common]
    parts += [
        (say("view_other_values"), [counts.total() - sum(counts[v] for v in common) for counts in held]),
        (say("not_recorded"), [tier.size - counts.total() for tier, counts in zip(tiers, held, strict=True)]),
    ]
    parts = [(label, sizes) for label, sizes in parts if any(sizes)]
    shares = {tier.number: [sizes[at] / tier.size for _, sizes in parts] for at, tier in enumerate(tiers)}
    return ShareChart(column, [label for label, _ in parts], shares)


def charts(project: Project) -> list[FigureChart | ShareChart]:
    return [(_figure_chart if c.role in FIGURES else _share_chart)(project, c) for c in profiled(project)]


def _step(standing: float) -> int:
    """Grades a class's mean from -2, well below the mean of all, to 2."""
    return sum(abs(standing) >= step for step in _STANDING_STEPS) * (1 if standing > 0 else -1)


def _charted(template: str, project: Project, language: Language) -> Markup:
    names = (project.name_of(tier.number)[language] for tier in project.result.tiers)
    parts = {"long_names": max(map(len, names)) > _LONG_NAME[language], "step": _step, "figures": FIGURES}
    return render(template, project, language, charts=charts(project), **parts)


def class_means(project: Project, language: Language) -> Markup:
    return _charted("project/means.html", project, language)


def comparison(project: Project, language: Language) -> Markup:
    return _charted("project/comparison.html", project, language)
