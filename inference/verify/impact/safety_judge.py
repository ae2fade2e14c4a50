"""Tells which of two sets of a pack's files is the safer, by what each offers."""

from functools import lru_cache

from ....knowledge.pack.documents import Files, frozen
from ....knowledge.pack.loading import load_pack
from ...advice.adviser import Adviser


class SafetyJudge:
    """Compares versions' safety for the store during one upgrade, and keeps the last few that it loaded.

    Every opening of the store makes one, and few use it, so it imports and loads nothing until it is asked.
    """

    def __init__(self) -> None:
        self._loaded = lru_cache(maxsize=4)(lambda files: Adviser(load_pack(dict(files))))

    def _adviser(self, files: Files) -> Adviser:
        return self._loaded(frozen(files))

    def harm(self, before: Files, after: Files) -> int:
        from .harm_search import gravest_harm

        return gravest_harm(self._adviser(before), self._adviser(after)) or 0

    def with_cases_following(self, before: Files, after: Files, *, loosen: bool) -> Files:
        from ..cases import update_cases

        return update_cases(after, self._adviser(before), self._adviser(after), loosen=loosen).files
