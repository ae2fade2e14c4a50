"""The varieties to offer: their places, near-equals, a mix for a large area, and substitutes."""

from dataclasses import dataclass

import numpy as np

from ..knowledge.likeness import Likeness
from ..knowledge.wording import Text, say
from . import explanations
from .explanations import Note
from .screening import Screening, Variety

SUBSTITUTES = 3


#: The gauge's bar shows the end of the season only: this many cushions of it.
_GAUGE_CUSHIONS = 8


@dataclass(frozen=True)
class Gauge:
    """What the field has against what the variety needs."""

    have: float
    need: float
    #: The least margin that is not tight.
    cushion: float

    @property
    def spare(self) -> float:
        return self.have - self.need

    @property
    def tight(self) -> bool:
        return self.spare < self.cushion

    @property
    def gap(self) -> float:
        """The share of the bar that the margin or the shortfall takes."""
        length = _GAUGE_CUSHIONS * self.cushion or max(abs(self.have), abs(self.need), 1)
        return min(abs(self.spare) / length, 0.9)


@dataclass(frozen=True)
class Offer:
    variety: Variety
    #: Near-equals share a place.
    place: int
    tied: bool
    gauge: Gauge | None
    reasons: tuple[Note, ...]
    cautions: tuple[Note, ...]
    planting: tuple[Note, ...]

    @property
    def name(self) -> str:
        return self.variety.name

    @property
    def rank(self) -> Text:
        return say("place_tied" if self.tied else "place", place=self.place)


def places(screening: Screening) -> dict[int, int]:
    """Each passing row's place, best first. Rows near the best of their group share its place."""
    found: dict[int, int] = {}
    within, leader = screening.pack.settings.equal_within, None
    tiers, scores = screening.tiers.tolist(), screening.scores.tolist()
    for position, row in enumerate(screening.ranking.tolist(), start=1):
        if leader is None or tiers[row] != tiers[leader] or scores[leader] - scores[row] > within:
            leader, found[row] = row, position
        found[row] = found[leader]
    return found


def gauge_of(variety: Variety) -> Gauge | None:
    if (names := variety.screening.pack.settings.gauge) is None:
        return None
    have, need, cushion = (variety.get(name or "") for name in (names.have, names.need, names.cushion))
    return None if have is None or need is None else Gauge(have, need, cushion or 0)


def offer(variety: Variety, place: int, tied: bool) -> Offer:
    return Offer(
        variety=variety,
        place=place,
        tied=tied,
        gauge=gauge_of(variety),
        reasons=tuple(explanations.reasons(variety)),
        cautions=tuple(explanations.cautions(variety)),
        planting=tuple(explanations.variety_advice(variety)),
    )


def mix(screening: Screening, likeness: Likeness) -> list[int]:
    """The best variety, then those listed that are least like it, so that they do not fail together."""
    settings = screening.pack.settings
    size = screening.reasoning.values.get(settings.mix or "") or 0
    rows = screening.ranking[: settings.shortlist]
    if size < 2 or len(rows) < 2:
        return []
    rows = rows[screening.tiers[rows] == screening.tiers[rows[0]]]
    chosen = [int(rows[0])]
    while len(chosen) < min(size, len(rows)):
        others = np.setdiff1d(rows, chosen)
        nearest = np.min([likeness.distances(row, others) for row in chosen], axis=0)
        chosen.append(int(others[nearest.argmax()]))
    return [row for row in rows.tolist() if row in chosen] if len(chosen) > 1 else []


def substitutes(screening: Screening, likeness: Likeness, row: int) -> list[int]:
    """The passing varieties most like `row`, undemoted ones first; the best ones if little is known of it."""
    rows = screening.ranking[screening.ranking != row]
    if likeness.recorded(row):
        rows = rows[np.lexsort((likeness.distances(row, rows), screening.tiers[rows]))]
    return rows[:SUBSTITUTES].tolist()
