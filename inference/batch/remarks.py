"""Reads what the unused columns say of a field. That marks the row for a look, and is never an answer."""

from collections.abc import Iterator
from functools import lru_cache

from ...knowledge.pack.answers import MAX_LENGTH
from ...knowledge.pack.model import Answers, Pack
from ...knowledge.spreadsheets.cells import CellReader
from ...knowledge.spreadsheets.spreadsheet import shortened
from ...knowledge.wording import Text, listed, say
from ..chat.field.claims import Claim
from ..chat.field.context import Context
from ..chat.field.reading import read
from .columns import Use, guarding
from .headers import heads

_TEXTS_REMEMBERED = 4096


class Remarks:
    """Reads one batch's unused columns, but not names, nor a column that the user said is no question."""

    def __init__(self, pack: Pack, uses: list[Use]) -> None:
        self._pack, self._guarding = pack, guarding(pack)
        self._columns = [
            (use, CellReader(use.column).typed, remark)
            for use in uses
            if not use.question and not use.set_aside
            if (remark := heads(use.column, "remarks")) or not heads(use.column, "names")
        ]
        self._claims = lru_cache(_TEXTS_REMEMBERED)(self._read)

    def doubts(self, index: int, answers: Answers) -> Iterator[Text]:
        for use, cells, remark in self._columns:
            typed, column = cells[index], use.column.header
            if remark and len(typed) > MAX_LENGTH:
                yield say("batch_remark_long", column=column)
            elif typed and typed not in use.doubted:
                claims = self._claims(typed[:MAX_LENGTH], remark)
                if ids := dict.fromkeys(claim.question for claim in claims if self._is_news(claim, answers)):
                    labels = listed(map(self._pack.label, ids))
                    yield say("batch_remark", column=column, typed=shortened(typed), labels=labels)

    def _read(self, typed: str, remark: bool) -> tuple[Claim, ...]:
        if not remark and not any(map(str.isalpha, typed)):
            return ()
        claims = read(Context(self._pack, None), typed).claims
        return tuple(claim for claim in claims if remark or self._is_plain(claim))

    def _is_plain(self, claim: Claim) -> bool:
        """Whether a claim is clear enough for a column of names or sums, which often sound like answers."""
        picked = self._pack.questions[claim.question].spec.type in ("choice", "choices", "yes_no")
        return picked and claim.kind == "is" and "shaky" not in claim.marks

    def _is_news(self, claim: Claim, answers: Answers) -> bool:
        """Whether the row's advice goes without it, or against it."""
        pack, given = self._pack, answers.get(claim.question)
        used = pack.questions[claim.question].assume if given is None else given
        if claim.question == pack.place_question and pack.sites:
            return claim.kind == "is" and not {used, pack.sites.parents.get(used or "")} & {*claim.values}
        if not claim.values:
            return claim.kind != "unknown" and given is None and claim.question in self._guarding
        if used is None and claim.values == (False,):
            return False
        agrees = any(
            {*value} <= {*(used or ())} if isinstance(value, tuple) else value == used
            for value in claim.values
        )
        return agrees == (claim.kind == "is_not")
