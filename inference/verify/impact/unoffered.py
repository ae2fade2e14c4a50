"""Finds varieties that a change adds, but that no farmer with typical answers would be offered."""

from dataclasses import dataclass

from ....knowledge.wording import Text
from ...advice import explanations
from .comparison import Comparison
from .differences import Field

_MOST = 20


@dataclass(frozen=True)
class Unoffered:
    name: str
    #: Where the fewest rules drop it, and what they say.
    field: Field
    reasons: tuple[Text, ...]


def unoffered(both: Comparison) -> list[Unoffered]:
    """Call it once the typical answers have been tried at every site."""
    before, after = (adviser.pack.varieties for adviser in both.advisers)
    tried = [each for found in both.found.values() for each in found.values() if each]
    gained = {name for each in tried for name in each.gained}
    names = [name for name in after.keys if name not in before.positions and name not in gained][:_MOST]
    if not names:
        return []
    rows, best = [after.positions[name] for name in names], dict[str, tuple[int, Unoffered]]()
    for field in both.typical_fields():
        if (answers := both.askers[1].answers(field.site, field.answers)) is None:
            continue
        screening = both.advisers[1].screen(answers)
        for name, row, count in zip(names, rows, screening.times_dropped[rows].tolist(), strict=True):
            if name not in best or count < best[name][0]:
                notes = explanations.objections(screening.variety(row))
                best[name] = count, Unoffered(name, field, tuple(note.text for note in notes))
    return [each for count, each in best.values() if count]
