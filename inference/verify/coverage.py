"""Which rules a pack's cases leave untried."""

from contextlib import suppress

from ...knowledge.errors import Mistake, Refusal
from ...knowledge.pack.answers import read_answers
from ...knowledge.pack.model import Rule
from ..advice.adviser import Adviser


def unfired(adviser: Adviser) -> list[Rule]:
    """Those whose `when` is true in no case. A case whose answers cannot be read fires nothing."""
    pack, fired = adviser.pack, set[Rule]()
    for case in pack.cases.values():
        with suppress(Refusal, Mistake):
            fired.update(adviser.engine.run(read_answers(pack, case.spec.answers.items())).fired)
    return [rule for rule in pack.rules.values() if rule not in fired]
