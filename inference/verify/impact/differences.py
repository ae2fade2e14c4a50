"""How the advice for one field differs between two versions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ....knowledge.pack.model import Answers
from ....knowledge.wording import Text
from ...advice import explanations
from ...advice.shortlist import Gauge
from ...engine.screening import Screening, Variety
from .version_pair import VersionPair


@dataclass(frozen=True)
class Field:
    #: None in a pack that has no sites.
    site: str | None
    site_name: Text
    #: Besides the site. What is not among them is assumed.
    answers: Answers
    answers_text: Text
    typical: bool


@dataclass(frozen=True)
class Move:
    """A variety that came into the shortlist, left it, or moved within it."""

    name: str
    kind: Literal["came", "left", "moved"]
    #: Its position among all that pass, from 1; None if it does not pass.
    before: int | None
    after: int | None
    #: The rules that drop it on one side, or score it differently. None do if it was only displaced.
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Admission:
    """A variety that passes now, and that a safety rule dropped or was too late before."""

    field: Field
    name: str
    #: The rules that dropped it.
    rules: tuple[str, ...]
    #: Set if it was too late: the published figures, or the draft's where there were none.
    gauge: Gauge | None


@dataclass(frozen=True)
class Difference:
    """How the advice for one field differs."""

    field: Field
    #: How many pass; None in the version that lacks the site.
    passed: int | None
    passing: int | None
    #: Those that pass in one version only.
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    moves: tuple[Move, ...]
    late: tuple[Admission, ...]
    let_in: tuple[Admission, ...]
    #: Rules that say something else of the field, or of a variety that is on both shortlists.
    reworded: tuple[str, ...]

    @property
    def emptied(self) -> bool:
        return bool(self.passed) and not self.passing

    @property
    def kind(self) -> str:
        """The first of KINDS that applies."""
        found = (self.late, self.emptied, self.let_in, self.moves, self.gained or self.lost, self.reworded)
        return next((kind for kind, applies in zip(KINDS, found, strict=False) if applies), "same")


#: Gravest first.
KINDS = ("late", "emptied", "let_in", "shortlist", "passing", "words", "same")


class VersionAdvice:
    """One version's advice for a field; with no screening, the version lacks the site."""

    def __init__(self, screening: Screening | None, respelt: Mapping[str, str]) -> None:
        """`respelt` has this version's name for each variety that the other spells otherwise."""
        self.screening, self._respelt = screening, respelt
        ranked = screening.ranked_names if screening else []
        self.positions = dict(zip(ranked, range(1, len(ranked) + 1), strict=True))
        self.shortlist = ranked[: screening.pack.settings.shortlist] if screening else []
        self.count = len(ranked) if screening else None

    def variety(self, name: str) -> Variety | None:
        if self.screening is None:
            return None
        row = self.screening.pack.varieties.positions.get(self._respelt.get(name, name))
        return None if row is None else self.screening.variety(row)

    def droppers(self, name: str, *, safety: bool = False) -> tuple[str, ...]:
        if (variety := self.variety(name)) is None:
            return ()
        dropped = variety.screening.dropped.items()
        return tuple(r.id for r, rows in dropped if rows[variety.row] and (r.is_safety or not safety))

    def marks(self, name: str, among: frozenset[str]) -> set[tuple[str, float]]:
        """What each of these rules does for the variety's rank."""
        if (variety := self.variety(name)) is None:
            return set()
        screening, row = variety.screening, variety.row
        marks = (
            (rule.id, round(rule.spec.weight * screening.share(rule)[row], 9))
            if rule.verb == "prefer"
            else (rule.id, rule.spec.priority + 0.5 if screening.truth(rule.test)[row] == 1 else 0)
            for rule in screening.fired("prefer", "demote")
            if rule.id in among
        )
        return {mark for mark in marks if mark[1]}

    def words(self, names: Sequence[str], among: frozenset[str]) -> set[tuple[str, str, Text]]:
        """What these rules say of the field and of these varieties."""
        if (whole := self.screening) is None:
            return set()
        part = whole.with_only(rule for rule in whole.reasoning.fired if rule.id in among or rule.sets)
        notes = [*explanations.warnings(whole), *explanations.field_advice(part, "planting")]
        said = {(note.rule.id, "", note.text) for note in notes}
        for name in names:
            variety = part.named(name)
            for source in (explanations.reasons, explanations.cautions, explanations.variety_advice):
                said |= {(note.rule.id, name, note.text) for note in source(variety)}
        return said


def difference(
    field: Field, pair: VersionPair, old: VersionAdvice, new: VersionAdvice, in_play: frozenset[str]
) -> Difference:
    """Compares one field's advice. `in_play` are the ids of the only rules that can act differently."""
    gained = tuple(name for name in new.positions if name not in old.positions)
    admitted = list(_admissions(field, pair, old, new, gained))
    kept = [name for name in new.shortlist if name in old.shortlist]
    said = old.words(kept, in_play) ^ new.words(kept, in_play) if old.screening and new.screening else ()
    return Difference(
        field=field,
        passed=old.count,
        passing=new.count,
        gained=gained,
        lost=tuple(name for name in old.positions if name not in new.positions),
        moves=tuple(_moves(old, new, in_play)),
        late=tuple(each for each in admitted if each.gauge),
        let_in=tuple(each for each in admitted if each.rules and not each.gauge),
        reworded=tuple(sorted({id_ for id_, *_ in said})),
    )


def _admissions(
    field: Field, pair: VersionPair, old: VersionAdvice, new: VersionAdvice, gained: Sequence[str]
) -> Iterator[Admission]:
    """The varieties that newly pass, with the safety rules that dropped each and its gauge if it is short."""
    if not (gained and new.screening):
        return
    have, need = pair.gauges(old.screening, new.screening)
    for name in gained:
        row = pair.new.pack.varieties.positions[name]
        gauge = Gauge(have.item(row), need.item(row)) if have[row] < need[row] else None
        yield Admission(field, name, old.droppers(name, safety=True), gauge)


def _moves(old: VersionAdvice, new: VersionAdvice, in_play: frozenset[str]) -> Iterator[Move]:
    for name in dict.fromkeys([*new.shortlist, *old.shortlist]):
        before, after = old.positions.get(name), new.positions.get(name)
        kind = "came" if name not in old.shortlist else "left" if name not in new.shortlist else "moved"
        if before is None or after is None:
            yield Move(name, kind, before, after, old.droppers(name) + new.droppers(name))
        elif before != after or kind != "moved":
            rules = {id_ for id_, _ in old.marks(name, in_play) ^ new.marks(name, in_play)}
            yield Move(name, kind, before, after, tuple(sorted(rules)))
