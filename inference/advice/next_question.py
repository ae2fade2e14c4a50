"""Chooses the next question: the one whose answer could change the advice most."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

from ...knowledge.pack.evaluator import holds
from ...knowledge.pack.model import Answers, Pack, Question, Rule
from ..engine.screening import Screen, Screening
from .lookahead import LookAhead

#: How many combinations of other answers are supposed when a question changes nothing alone.
_JOINT_TRIALS = 32


@dataclass(frozen=True)
class Effect:
    """The most that one answer to a question could do."""

    question: Question
    #: 0 leaves the shortlist as it is; 1 puts others in all its places; 2 rules it all out.
    change: float
    mean_change: float
    #: How many listed varieties an answer could rule out.
    rules_out: int
    #: The rules that an answer could fire, stop, or give other figures.
    rules: tuple[Rule, ...]


def open_questions(pack: Pack, answers: Answers, now: Screening) -> Iterator[Question]:
    """Those unanswered that apply to this field. "I don't know" opens no follow-up."""
    unknown = {id_ for id_, value in answers.items() if value is None}
    for question in pack.questions.values():
        follows_unknown = question.when and question.when.reads & unknown
        if question.id not in answers and not follows_unknown and holds(question.when, now.reasoning.values):
            yield question


def effect_of(question: Question, answers: Answers, now: Screening, screen: Screen) -> Effect:
    """Tries the question's answers out on the engine."""
    size, changes, rules_out, rules = now.pack.settings.shortlist, [], 0, set[Rule]()
    before = now.ranking[:size].tolist()
    for value in question.try_values:
        trial = LookAhead(now, screen({**answers, question.id: value}))
        after = trial.best(size)
        lost = sum(not trial.passes[row] for row in before)
        changes.append(_moved(before, after, size) + lost / max(len(before), 1))
        rules_out = max(rules_out, lost)
        rules |= trial.rules
    mean = sum(changes) / max(len(changes), 1)
    return Effect(
        question, max(changes, default=0), mean, rules_out, tuple(sorted(rules, key=lambda r: r.id))
    )


def _moved(before: list[int], after: list[int], size: int) -> float:
    """How unlike two lists are, from 0 to 1; the first places count most (average overlap)."""
    depths = range(1, min(size, max(len(before), len(after))) + 1)
    return sum(1 - len({*before[:n]} & {*after[:n]}) / n for n in depths) / max(len(depths), 1)


def next_question(answers: Answers, now: Screening, screen: Screen) -> Effect | None:
    """`first` questions, then the rest by their effect, then `last` ones; never one that changes nothing.

    Once the pack's allowance of questions is used, only one that could rule out a listed variety is asked.
    An empty list needs an answer changed rather than added, unless a `require` is waiting for one.
    """
    pack, values = now.pack, now.reasoning.values
    waiting = [q for q in open_questions(pack, answers, now) if holds(q.prompt, values)]

    def of_turn(turn: str) -> list[Question]:
        return sorted((q for q in waiting if q.spec.asked == turn), key=lambda q: (not q.spec.confirms, q.id))

    def effects(questions: Iterable[Question]) -> Iterator[Effect]:
        tried = (effect_of(question, answers, now, screen) for question in questions)
        return (effect for effect in tried if effect.change or (effect.rules and len(now.ranking)))

    if first := next(effects(of_turn("first")), None):
        return first
    questions, closing = of_turn("by_effect"), []
    if len(now.ranking):
        closing = list(effects(of_turn("last")))
    else:
        awaited = pack.behind(now.awaited)
        questions = [question for question in questions if question.id in awaited]
    room = len(answers) + len(closing) < pack.settings.questions_at_most or not len(now.ranking)
    alone = [effect for effect in effects(questions) if room or effect.rules_out]
    best = max(alone, key=lambda effect: (effect.change, effect.mean_change), default=None)
    verbs = ("require", "exclude", "prefer", "demote", "caution") if room else ("require", "exclude")
    jointly = (e for e in _joint_effects(questions, verbs, answers, now, screen) if room or e.rules_out)
    return best or next(jointly, None) or next(iter(closing), None)


def _joint_effects(
    questions: list[Question], verbs: tuple[str, ...], answers: Answers, now: Screening, screen: Screen
) -> Iterator[Effect]:
    """Questions that matter only together with others, as in `when: windy and wet`."""
    behind = dict.fromkeys(ids for rule, ids in now.catalogue.questions_behind.items() if rule.verb in verbs)
    for together in dict.fromkeys(tuple(q for q in questions if q.id in names) for names in behind):
        for question in together if len(together) > 1 else ():
            others = [other for other in together if other is not question]
            for values in islice(product(*(other.try_values for other in others)), _JOINT_TRIALS):
                supposed = {**answers, **{other.id: v for other, v in zip(others, values, strict=True)}}
                effect = effect_of(question, supposed, screen(supposed), screen)
                if effect.change or effect.rules:
                    yield effect
