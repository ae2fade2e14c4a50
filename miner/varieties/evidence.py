"""What every mined rule shares: the rows that it is mined from, its figures, and how it is written."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import RepeatedKFold

from ...knowledge.language.types import Type, Value, spell
from ...knowledge.pack.model import Pack
from ...knowledge.pack.schema import MiningSpec
from ...knowledge.wording import Text, say

FOLDS, REPEATS = 5, 10
#: Fewer rows than this carry no rule.
LEAST_ROWS = 5

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]
#: A rule as its YAML entry.
MinedRule = dict[str, Any]
#: A rule's id, and the rule.
Found = Iterator[tuple[str, MinedRule]]


@dataclass(frozen=True)
class Task:
    """One entry of the pack's `mining` section, with the varieties that it is `among`."""

    id: str
    spec: MiningSpec
    pack: Pack
    varieties: Sequence[Mapping[str, Value]]
    #: Lines for the engineer: what was dropped, and how a model fared as a whole.
    notes: list[Text]

    def note(self, key: str, /, **parts: object) -> None:
        self.notes.append(say("labelled", label=self.id, value=say(key, **parts)))

    def named(self, *parts: Value) -> str:
        """An id. It holds no threshold or figure, so that a decision on it outlives them."""
        id_ = "-".join(map(str, (self.id, *parts))).replace(" ", "_")
        return re.sub(r"[^\w.-]", lambda sign: f"_{ord(sign[0]):x}", id_)

    def column(self, name: str) -> list[Value]:
        return [variety.get(name) for variety in self.varieties]

    def type_of(self, name: str) -> Type:
        return self.pack.scope.types[name]

    def within(self, *conditions: str) -> str:
        """The conditions, and the task's own, as one expression."""
        among = self.spec.among.strip()
        own = [] if among == "true" else [f"({among})" if " or " in among or " if " in among else among]
        return " and ".join([*own, *conditions])


def splits(rows: int) -> Iterator[tuple[Rows, Rows]]:
    """Training and held-out rows. Tables are in the order of their keys, so these are repeatable."""
    return RepeatedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0).split(np.empty(rows))


def evidence(matches: Mask, right: Mask, predicts_rightly: Callable[[Rows, Rows], Mask]) -> dict[str, float]:
    """The figures of a rule that applies to `matches`, and whose conclusion is true of `right`.

    Accuracy is the share of held-out matching rows that come out right when mining is repeated without them.
    """
    hits = [predicts_rightly(train, held)[matches[held]] for train, held in splits(len(matches))]
    confidence = right[matches].mean()
    return {
        "rows": int(matches.sum()),
        "support": round(float((matches & right).mean()), 3),
        "confidence": round(float(confidence), 3),
        "lift": round(float(confidence / right.mean()), 2),
        "accuracy": round(float(np.concatenate(hits).mean()), 3),
    }


def literal(value: Value) -> str:
    """A value as an expression."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else spell(value)


def words(text: Text) -> dict[str, str]:
    """A sentence as a rule file holds it, with its braces as plain text."""
    return {
        key: said.replace("{", "{{").replace("}", "}}") for key, said in (("en", text.en), ("zh", text.zh))
    }
