"""CAVM: an ensemble of c-means runs, joined by two votes."""

import math
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from ._partitions import first_least, overlaps, renumber
from ._points import Points
from ._space import Space
from .cmeans import CMeans, Run, all_runs, iterations

LATER_WEIGHT = 1e-6
MAX_VOTING_ROUNDS = 5


def voted_run(points: Points, column: Hashable | None, start: np.ndarray, max_iter: int) -> Run:
    """Run c-means, and give each row the cluster where it spent most iterations; in a tie, the later ones."""
    k = start.max() + 1
    votes = np.zeros(len(points) * k)
    row_starts = np.arange(len(points)) * k
    costs = []
    for labels, cost in iterations(points, start, max_iter):
        costs.append(cost)
        np.add.at(votes, row_starts + labels, 1 + LATER_WEIGHT * len(costs))
    return Run(votes.reshape(-1, k).argmax(axis=1).astype(np.int32), costs[-1], len(costs), column)


def better_half(runs: Sequence[Run]) -> list[Run]:
    """Return the cheaper half of the runs, rounded up, with the cheapest first."""
    left = list(runs)
    return [left.pop(first_least([each.cost for each in left])) for _ in range(math.ceil(len(runs) / 2))]


def joint_vote(members: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's plurality label and its share of the votes. The first member is the reference."""
    members = [renumber(member) for member in members]  # so that no tie depends on the names of labels
    k = max(member.max() for member in members) + 1
    labels = members[0]
    rows = np.arange(len(labels))
    votes = np.zeros((len(labels), k), dtype=np.int32)
    for _ in range(MAX_VOTING_ROUNDS):
        reference = labels
        votes[:] = 0
        for member in members:
            overlap = overlaps(member, reference, k)
            votes[rows, linear_sum_assignment(overlap, maximize=True)[1][member]] += 1
        winners = votes.argmax(axis=1)
        labels = np.where(votes[rows, winners] > votes[rows, reference], winners, reference)
        if np.array_equal(labels, reference):
            break
    return labels, votes[rows, labels] / len(members)


class CAVM(CMeans):
    """An ensemble of c-means runs that gives each row a cluster and a confidence.

    After the description in the abstract of a thesis on cluster ensembles for maize variety selection.
    The outline comes from there: c-means runs from starts that the categorical values give; a majority
    vote, taken during clustering, corrects each member; and a joint vote gives the final partition.
    The details are our own:

    - There is one run for each start of `CMeans`, all with the same k. If none is given, k is the one that
      `CMeans` chooses.
    - In the first vote, a row takes the cluster where it spent the most iterations of the run.
    - The better half of the runs, by their final cost, are the members.
    - In the joint vote, each member's labels are matched to the cheapest member's by greatest overlap, and
      each row takes its plurality label; a tie goes to that reference. The result becomes the reference
      and the vote is repeated until it is stable, at most five times.

    Expect accuracy slightly below that of `CMeans`: what this adds is the confidence.

    The parameters and attributes are those of `CMeans`. A vote can empty a cluster, so `n_clusters_` may be
    less than `n_clusters`. The centres and costs describe the voted partition; `start_column_` and
    `n_iter_` describe the cheapest run. `predict` gives the nearest centre, which for a row near a border
    can differ from its voted label.

    Attributes
    ----------
    confidence_ : ndarray of shape (n_samples,)
        The share of the members that voted for each row's cluster. With fewer than three categorical
        columns there is one member, and every share is 1.
    n_members_ : int
        The number of runs that voted.
    """

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        k = self.n_clusters or int(self._choose_by_silhouette(space, points, seed).labels.max()) + 1
        members = better_half(all_runs(space, points, k, self.max_iter, voted_run))
        self.n_iter_, self.start_column_, self.n_members_ = members[0].n_iter, members[0].column, len(members)
        labels, self.confidence_ = joint_vote([member.labels for member in members])
        return labels

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        super()._describe(points, places, old_numbers)
        self.confidence_ = self.confidence_[places]
