"""A trial answer's shortlist, worked out from the present screening and the rules that the answer touches."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...knowledge.pack.model import Rule
from ..engine.screening import Screening, order_of, scores_of
from ..engine.vector_expressions import Floats, Mask

#: Wider than the rounding of a score.
_SLACK = 1e-6


class LookAhead:
    """Gives what `then` would give, at a cost that follows the change rather than the whole pack."""

    def __init__(self, now: Screening, then: Screening) -> None:
        self._now, self._then = now, then
        old, new, readers = now.reasoning.values, then.reasoning.values, now.catalogue.readers
        changed = {name for name, _ in old.items() ^ new.items() if old.get(name) != new.get(name)}
        refigured = then.standing.intersection(rule for name in changed for rule in readers.get(name, ()))
        touched = (now.standing ^ then.standing) | refigured
        #: Those that it fires, stops or gives other figures, but for steps in reasoning about the field.
        self.rules = {rule for rule in touched if rule.verb not in ("conclude", "compute")}

    def _touched(self, *verbs: str) -> list[Rule]:
        return sorted((rule for rule in self.rules if rule.verb in verbs), key=lambda rule: rule.id)

    @cached_property
    def passes(self) -> Mask:
        now, then = self._now, self._then
        if not (rules := self._touched("require", "exclude")):
            return now.passes
        times = now.times_dropped.copy()
        for rule in rules:
            if rule in now.standing:
                times -= now.dropped[rule]
            if rule in then.standing:
                times += then.would_drop(rule)
        return times == 0

    def _points(self) -> Floats:
        now, then, points = self._now, self._then, self._now.points.copy()
        for rule in self._touched("prefer"):
            if rule in now.standing:
                points -= rule.spec.weight * now.share(rule)
            if rule in then.standing:
                points += rule.spec.weight * then.share(rule)
        return points

    def best(self, count: int) -> list[int]:
        """The first rows of the ranking."""
        if not any(rule.verb in ("require", "exclude", "prefer", "demote") for rule in self.rules):
            return self._now.ranking[:count].tolist()
        tiers = (self._then if self._touched("demote") else self._now).tiers
        points = self._points()
        rows = _contenders(self.passes, tiers, points, count)
        return rows[order_of(tiers[rows], scores_of(points[rows]))[:count]].tolist()


def _contenders(passes: Mask, tiers: NDArray[np.int32], points: Floats, count: int) -> NDArray[np.intp]:
    """Passing rows among which the best `count` are sure to be, found without sorting the rest."""
    rows = np.flatnonzero(passes)
    if len(rows) <= 20 * count:
        return rows
    if len(rows) < len(passes):
        tiers, points = tiers[rows], points[rows]
    badness = tiers * (np.ptp(points) + 1) - points
    last = np.partition(badness, count - 1)[count - 1]
    return rows[badness <= last + _SLACK + np.spacing(abs(last)) * 4]
