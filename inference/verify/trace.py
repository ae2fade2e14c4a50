"""What each rule that fired did in one consultation, and how those rules hang together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...knowledge.language.types import Value, figure, show_with_units
from ...knowledge.pack.evaluator import holds, strongest
from ...knowledge.pack.model import Pack, Rule
from ...knowledge.wording import Text, listed, say
from ..advice.consultation import Consultation


@dataclass(frozen=True)
class Firing:
    rule: Rule
    #: Such as "drops 37", or a fact with its value.
    effects: tuple[Text, ...]
    #: The rules of higher priority that overrode all that it sets.
    lost_to: tuple[str, ...] = ()
    #: False if it fired to no effect.
    acts: bool = True


def valued(pack: Pack, name: str, value: Value) -> Text:
    shown = say("trial_unknown") if value is None else show_with_units(pack.scope.types[name], value)
    return say("labelled", label=pack.label(name), value=shown)


class Trace:
    def __init__(self, consultation: Consultation) -> None:
        self.pack, self.answers = consultation.pack, consultation.answers
        self.screening, self.values = consultation.screening, consultation.values
        self._fired = set(self.screening.reasoning.fired)

    def setters(self, name: str) -> list[Rule]:
        """The rules that fired and set this fact or column."""
        return [rule for rule in self.pack.writers.get(name, ()) if rule in self._fired]

    @cached_property
    def firings(self) -> dict[str, Firing]:
        by_verb = {"conclude": self._concluded, "compute": self._concluded, "derive": self._derived}
        return {r.id: by_verb.get(r.verb, self._applied)(r) for r in self.screening.reasoning.fired}

    def _concluded(self, rule: Rule) -> Firing:
        effects, winners, won = [], list[str](), False
        for name, expression in rule.sets.items():
            top, own = strongest(self.setters(name)), expression.evaluate(self.values)
            effect = valued(self.pack, name, own)
            if rule not in top:
                winners += (other.id for other in top)
                effect = say("trial_lost", effect=effect, rules=listed(other.id for other in top))
            elif own != self.values[name]:
                rivals = (other.id for other in top if other.sets[name].evaluate(self.values) != own)
                effect = say("trial_clash", effect=effect, rules=listed(rivals))
            won |= rule in top
            effects.append(effect)
        return Firing(rule, tuple(effects), () if won else tuple(dict.fromkeys(winners)), won)

    def _derived(self, rule: Rule) -> Firing:
        effects, winners, won = [], list[str](), False
        for name in rule.sets:
            left = self.screening.truth(rule.test) == 1
            beaten_by = []
            for other in self.setters(name):
                taken = self.screening.truth(other.test) == 1
                if other.spec.priority > rule.spec.priority and (left & taken).any():
                    left, beaten_by = left & ~taken, [*beaten_by, other.id]
            label = self.pack.label(name)
            if beaten_by and not left.any():
                effects.append(say("trial_lost", effect=label, rules=listed(beaten_by)))
            else:
                effects.append(say("trial_derives", label=label, count=int(left.sum())))
            winners, won = winners + beaten_by, won or bool(left.any())
        return Firing(rule, tuple(effects), () if won else tuple(dict.fromkeys(winners)), won)

    def _applied(self, rule: Rule) -> Firing:
        """Drops are counted over the catalogue, and all else over the varieties that pass."""
        screening = self.screening
        if rule in screening.dropped:
            count = int(screening.dropped[rule].sum())
            return Firing(rule, (say("trial_drops", count=count),), acts=bool(count))
        if rule.verb == "advise" and not rule.about_variety:
            said = bool(rule.text and holds(rule.test, self.values) and rule.text.complete(self.values))
            return Firing(rule, (say("trial_advises_field" if said else "trial_advises_nothing"),), acts=said)
        rows = np.flatnonzero(screening.passes & (screening.truth(rule.test) > 0))
        effect = say(f"trial_effect_{rule.verb}", count=len(rows), weight=figure(rule.spec.weight))
        return Firing(rule, (effect,), acts=bool(len(rows)))

    def inputs(self, rule: Rule) -> list[str]:
        """What it reads, but for the catalogue's own columns. The place stands for its site's columns."""
        names = (self.pack.place_question or "" if n.startswith("site.") else n for n in rule.reads)
        return sorted({n for n in names if n in self.values or n in self.pack.writers})

    def set_off(self) -> list[Rule]:
        """Rules that the answers made fire or gave their figures, and those that drop varieties."""
        given = {id_ for id_, value in self.answers.items() if value is not None}

        def follows(rule: Rule) -> bool:
            concludes = rule.verb in ("conclude", "compute")
            reads = rule.reads if concludes else rule.when.reads if rule.when else ()
            return not given.isdisjoint(self.pack.behind(reads))

        return [f.rule for f in self.firings.values() if follows(f.rule) or f.rule in self.dropping]

    @cached_property
    def dropping(self) -> list[Rule]:
        return [rule for rule, rows in self.screening.dropped.items() if rows.any()]

    def before(self, rules: Iterable[Rule]) -> set[Rule]:
        """These rules, and all that fired to give them their values."""
        return _reach(rules, lambda rule: (r for name in self.inputs(rule) for r in self.setters(name)))

    def after(self, rules: Iterable[Rule]) -> set[Rule]:
        """These rules, and all that fired on what they set."""

        def readers(rule: Rule) -> list[Rule]:
            return [] if self.firings[rule.id].lost_to else [r for n in rule.sets for r in self.readers(n)]

        return _reach(rules, readers)

    def readers(self, name: str) -> list[Rule]:
        return [rule for rule in self._fired if name in self.inputs(rule)]

    def around_rule(self, rule: Rule) -> set[Rule]:
        rivals = {other for name in rule.sets for other in self.setters(name)}
        return self.before([rule]) | self.after([rule]) | rivals

    def around_name(self, name: str) -> set[Rule]:
        return self.before(self.setters(name)) | self.after(self.readers(name))


def _reach(start: Iterable[Rule], neighbours: Callable[[Rule], Iterable[Rule]]) -> set[Rule]:
    found, waiting = set[Rule](), list(start)
    while waiting:
        if (rule := waiting.pop()) not in found:
            found.add(rule)
            waiting += neighbours(rule)
    return found
