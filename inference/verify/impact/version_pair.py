"""Two versions of a pack, screened side by side on the same field.

The preview and the guard against late offers both work on a `VersionPair`, so they agree on what is late.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ....knowledge.errors import Refusal
from ....knowledge.language.types import Value
from ....knowledge.pack.answers import read_answer, spell_answer
from ....knowledge.pack.evaluator import Evaluator, holds
from ....knowledge.pack.model import Answers
from ....knowledge.pack.names import same_rows
from ....knowledge.pack.sample_answers import evenly, typical_answers
from ...advice.adviser import Adviser, BulkAdviser
from ...engine.screening import Screening
from ...engine.vector_expressions import Floats, Mask

#: So many sites stand for all, where it is enough to look at a few.
_FEW_SITES = 8


class FieldAnswers(NamedTuple):
    """A field to try: its site, or None for none, and the other answers."""

    site: str | None
    answers: Answers


class Version:
    """One version of a pack, which can be given answers that were meant for the other."""

    def __init__(self, adviser: Adviser) -> None:
        self.adviser, self.pack = BulkAdviser(adviser), adviser.pack
        self._read = lru_cache(maxsize=None, typed=True)(self._read_answer)

    def _read_answer(self, id_: str, value: Value) -> Value:
        with suppress(Refusal, KeyError):
            return read_answer(self.pack, self.pack.questions[id_], spell_answer(value))

    def accepted(self, site: str | None, answers: Answers) -> Answers | None:
        """The site and the answers as this version takes them. One that it would refuse becomes unknown.

        None if this version has sites, but not that one.
        """
        pack, accepted = self.pack, {id_: self._read(id_, value) for id_, value in answers.items()}
        if site is None or not (pack.sites and pack.place_question):
            return accepted
        return {**accepted, pack.place_question: site} if site in pack.sites.positions else None

    def screen(self, site: str | None, answers: Answers) -> Screening | None:
        """The catalogue as this field sees it; None if this version lacks the site."""
        accepted = self.accepted(site, answers)
        return None if accepted is None else self.adviser.screen(accepted)


class VersionPair:
    """An earlier and a later version, for one thread. Its arrays go by the rows of the later catalogue."""

    def __init__(self, before: Adviser, after: Adviser) -> None:
        self.versions = self.old, self.new = Version(before), Version(after)
        self.packs = before.pack, after.pack
        self.varieties, positions = after.pack.varieties.keys, before.pack.varieties.positions
        #: Each variety's name in the earlier version, which may spell it otherwise.
        self.old_names = same_rows(before.pack.varieties.spec, self.varieties, positions)
        #: Each variety's row in the earlier version, or -1 if it is new.
        self.old_rows = np.array(
            [positions[self.old_names[name]] if name in self.old_names else -1 for name in self.varieties],
            dtype=np.intp,
        )
        keys = {key for pack in self.packs if pack.sites and pack.place_question for key in pack.sites.keys}
        #: Every site of either version. None stands for the one field of a pack that has no sites.
        self.sites: Sequence[str | None] = sorted(keys) or [None]
        self.few_sites = evenly(self.sites, _FEW_SITES)

    @cached_property
    def typical(self) -> list[Answers]:
        """Each way of answering the questions that are asked first, starting with what would be assumed."""
        return typical_answers(self.packs[::-1], self._is_asked)

    def _is_asked(self, id_: str, answers: Answers) -> bool:
        for version in self.versions:
            if question := version.pack.questions.get(id_):
                evaluator = Evaluator(version.pack)
                fields = (evaluator.values(version.accepted(site, answers) or {}) for site in self.few_sites)
                if any(holds(question.when, values) and holds(question.prompt, values) for values in fields):
                    return True
        return False

    def screen(self, site: str | None, answers: Answers) -> tuple[Screening | None, Screening | None]:
        return self.old.screen(site, answers), self.new.screen(site, answers)

    def in_new_rows(self, old: Mask) -> Mask:
        """A mask over the earlier catalogue, put in the later one's rows. It is false for a new variety."""
        return np.append(old, False)[self.old_rows]

    def gauges(self, old: Screening | None, new: Screening) -> tuple[Floats, Floats]:
        """What the field has and each variety needs: the earlier figures if they fall short, else the later.

        A variety that had no need in the earlier version is measured by its later one.
        """
        have, need = _gauge(new)
        if old is None or (names := old.pack.settings.gauge) is None:
            return have, need
        had, needed = _gauge(old)
        field_had = np.array(old.reasoning.values.get(names.have), dtype=float)
        had, needed = np.append(had, field_had)[self.old_rows], np.append(needed, np.nan)[self.old_rows]
        needed = np.where(np.isnan(needed), need, needed)
        return np.where(had < needed, had, have), np.where(had < needed, needed, need)


def _gauge(screening: Screening) -> tuple[Floats, Floats]:
    """The gauge's two figures for each variety; NaN where one is unknown."""
    rows, gauge = len(screening.catalogue.names), screening.pack.settings.gauge

    def figures(name: str | None) -> Floats:
        if name and name.startswith("variety."):
            return np.asarray(screening.column(name))
        return np.full(rows, screening.reasoning.values.get(name or ""), dtype=float)

    return figures(gauge and gauge.have), figures(gauge and gauge.need)
