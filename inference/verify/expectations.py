"""Turns a consultation into a case: what could be expected of it, and the case as it is written."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from ruamel.yaml import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from ...knowledge.errors import Mistake
from ...knowledge.language.types import read, spell
from ...knowledge.pack.answers import UNKNOWN, spell_answer
from ...knowledge.pack.documents import dump
from ...knowledge.pack.model import Answers, Rule
from ...knowledge.wording import Text, listed, say, verbatim
from ..advice.consultation import Consultation
from ..advice.shortlist import gauge_of
from .trace import Trace, valued

#: How many of the shortlist are ticked to begin with.
_OFFERS_TICKED = 3


@dataclass(frozen=True)
class Expectation:
    """One thing that a case could expect, for its author to tick."""

    #: The case's key, and what goes under it: names or rule ids, a fact and its value, or one value.
    key: str
    items: tuple[str, ...]
    text: Text
    #: Whether it is ticked to begin with. What a change of weights or figures would break is not.
    advised: bool


def proposed(
    consultation: Consultation, asked_about: Iterable[str] = (), unfired: Collection[Rule] = ()
) -> list[Expectation]:
    """What a case could expect of this consultation, all of which holds now.

    `asked_about` are the varieties on the screen, and `unfired` the rules that no case fires.
    """
    trace, rows = Trace(consultation), consultation.pack.varieties.positions
    asked = [name for name in asked_about if name in rows]
    found = [*_offers(consultation, asked), *_never(trace, asked), *_overall(consultation), *_facts(trace)]
    found += (
        Expectation("fires", (rule.id,), verbatim(rule.id), rule in unfired)
        for rule in consultation.screening.reasoning.fired
        if rule.when
    )
    return list({(each.key, each.items): each for each in found}.values())


def _offers(consultation: Consultation, asked: list[str]) -> Iterator[Expectation]:
    for position, offer in enumerate(consultation.shortlist):
        yield Expectation("offers", (offer.name,), verbatim(offer.name), position < _OFFERS_TICKED)
    for name in asked:
        if consultation.pack.varieties.positions[name] in consultation.ranks:
            yield Expectation("offers", (name,), verbatim(name), True)


def _never(trace: Trace, asked: list[str]) -> Iterator[Expectation]:
    """For each rule, a variety that it alone keeps out, so that the case fails if the rule is weakened."""
    screening = trace.screening

    def expectation(row: int, advised: bool) -> Expectation:
        name, rules = screening.catalogue.names[row], (r for r in trace.dropping if screening.dropped[r][row])
        text = say("trial_expect_dropped", name=name, rules=listed(rule.id for rule in rules))
        return Expectation("never", (name,), text, advised)

    def nearness(row: int) -> tuple[bool, bool, float, float]:
        """The nearest miss that is short by the cushion or more, which a small new estimate leaves short."""
        gauge = gauge_of(screening.variety(row))
        short = min(gauge.spare, 0) if gauge else 0
        return gauge is not None, bool(gauge and -short >= gauge.cushion), short, screening.scores[row]

    for rule in trace.dropping:
        if alone := np.flatnonzero(screening.dropped[rule] & (screening.times_dropped == 1)).tolist():
            yield expectation(max(alone[:1000], key=nearness), not rule.spec.wish)
    for name in asked:
        if not screening.passes[row := trace.pack.varieties.positions[name]]:
            yield expectation(row, True)


def _overall(consultation: Consultation) -> Iterator[Expectation]:
    if not (offers := consultation.shortlist):
        yield Expectation("at_most", ("0",), say("trial_expect_none"), True)
    else:
        yield Expectation("at_least", ("1",), say("trial_expect_some"), True)
        # Near-equals may swap at any change, so only the first of each place is put in order.
        if len(leaders := [*{offer.place: offer.name for offer in offers[::-1]}.values()][::-1]) > 1:
            text = say("trial_expect_order", names=listed(leaders, en=" > ", zh=" > "))
            yield Expectation("order", tuple(leaders), text, False)
    if asked := consultation.question:
        label = consultation.pack.label(asked.question.id)
        yield Expectation("asks", (asked.question.id,), say("trial_expect_asks", label=label), False)


def _facts(trace: Trace) -> Iterator[Expectation]:
    """The facts that the answers led to, if their value reads back unchanged from a case."""
    names = {name for rule in trace.set_off() for name in rule.sets}
    for name in trace.pack.field_names:
        if name in names and (value := trace.values[name]) is not None:
            with suppress(Mistake):
                if (spelt := spell(value)) != UNKNOWN and read(trace.pack.scope.types[name], spelt) == value:
                    yield Expectation("facts", (name, spelt), valued(trace.pack, name, value), False)


def _scalar(text: str) -> str:
    """Quotes text that would look like a typing slip. The dumper itself quotes what YAML would misread."""
    return text if re.fullmatch(r"[^\W\d][\w-]*", text) else DoubleQuotedScalarString(text)


def _inline(items: CommentedMap | CommentedSeq) -> Any:
    items.fa.set_flow_style()
    return items


def case_block(id_: str, answers: Answers, expectations: Iterable[Expectation]) -> str:
    """The case as YAML."""
    spelt = {_scalar(question): _scalar(spell_answer(value)) for question, value in answers.items()}
    case: dict[str, Any] = {"answers": _inline(CommentedMap(spelt))}
    for each in expectations:
        items = list(map(_scalar, each.items))
        if each.key == "facts":
            case.setdefault(each.key, _inline(CommentedMap()))[items[0]] = items[1]
        elif each.key in ("at_least", "at_most", "asks"):
            case[each.key] = items[0] if each.key == "asks" else int(items[0])
        else:
            case.setdefault(each.key, _inline(CommentedSeq())).extend(items)
    return dump({_scalar(id_): case})
