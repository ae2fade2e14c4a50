"""The merge process: a dendrogram, and the groups that each cut through it gives."""

from collections import Counter
from dataclasses import dataclass
from math import log

import numpy as np
from markupsafe import Markup
from scipy.cluster.hierarchy import leaves_list

from ...knowledge.depots.project import Project
from ...knowledge.depots.results import MergeTree
from ...knowledge.wording import Language
from .templates import render

_LEADING = 3
#: The part of a merge's height that comes from its turn and not its cost, so that no two are level.
_BY_TURN = 0.4


@dataclass
class Node:
    """Places run from 0 to 1: across from the left, and up from the leaves."""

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
    """The leaves, then a node for each merge."""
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
        "view_merges.html",
        project,
        language,
        groups=[_group(tree, node, leading) for node in sorted(nodes, key=lambda node: node.left)],
        leading=[result.columns[column] for column in leading],
        cuts=[((levels[at] + levels[at + 1]) / 2, share) for at, share in enumerate(kept)],
    )
