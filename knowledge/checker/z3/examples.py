"""Turns the solver's solutions into examples: the fewest, roundest answers that show a finding.

The formulas leave some things open, so a solution counts only once the reference evaluator bears it out.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from itertools import chain, islice, product

from ...language.types import Value
from ...pack.answers import spell_answer
from ...pack.evaluator import Evaluator
from ...pack.model import Pack
from .encoding import Encoding

#: Answers by question id and, where a variety is read, its stored columns.
Example = dict[str, Value]
Values = Mapping[str, Value]

#: How many neighbours of a solution are tried when it does not work.
_NEIGHBOURS = 100
_DIGITS = (0, 1, 2, 3, 6)


def spelt(example: Values) -> tuple[tuple[str, str], ...]:
    """The example's answers as `ask --set` takes them."""
    return tuple((name, spell_answer(value)) for name, value in example.items() if "." not in name)


def read_solution(encoding: Encoding, names: Iterable[str]) -> Example:
    """The answers and variety columns among these names, in the solution that the solver has just found."""
    questions = encoding.pack.questions
    inputs = [n for n in names if n in encoding.inputs and (n in questions or n.startswith("variety."))]
    known = encoding.solver.truths([encoding.inputs[name].known for name in inputs])
    return {name: _solved_value(encoding, name) for bit, name in enumerate(inputs) if known >> bit & 1}


def _solved_value(encoding: Encoding, name: str) -> Value:
    solver, pack, term = encoding.solver, encoding.pack, encoding.inputs[name]
    type_ = pack.scope.types[name]
    if type_.kind == "yes_no":
        return bool(solver.truths([term.value]))
    if type_.kind in ("choices", "numbers"):
        held = solver.truths([has for _, has in term.members or ()])
        return tuple(item for bit, (item, _) in enumerate(term.members or ()) if held >> bit & 1)
    number = solver.number(term.value)
    if type_.kind == "number":
        return round(number, _DIGITS[-1]) + 0.0
    if type_.scale:
        return list(type_.scale.options)[int(number)]
    if type_.kind == "date":
        return date.fromordinal(int(number)).strftime("%m-%d")
    codes, question = encoding.terms.codes, name in pack.questions
    real = pack.varieties.keys if question else pack.varieties.columns.get(name, ())
    other = next((text for text in real if text and text not in codes), None)
    text = next((text for text, code in codes.items() if code == number), other)
    valid = text in pack.varieties.positions if question else type_.kind == "text" or text in real
    return text if valid else other


def simplest(pack: Pack, starts: Iterable[Example], works: Callable[[Example], bool]) -> Example | None:
    """The first of `starts` that works, with as few and as round answers as still work; None if none does."""

    def is_valid(example: Example) -> bool:
        asked = filter(None, map(pack.questions.get, example))
        return all(question.allows(example[question.id]) for question in asked) and works(example)

    example = next(filter(is_valid, starts), None)
    if example is None:
        return None
    before = None
    while example != before:
        before = example
        for name in reversed(before):
            without = {other: value for other, value in example.items() if other != name}
            simpler = ({**example, name: value} for value in _simpler(example[name]))
            example = next(filter(is_valid, (without, *simpler)), example)
    return example


def simplest_showing(evaluator: Evaluator, start: Example, shows: Callable[[Values], bool]) -> Example | None:
    """The simplest example at or near `start` whose values satisfy `shows`; None if none is found."""
    real = (example for _, example in with_real_varieties(evaluator, start))
    starts = chain(nearby(start), real)
    return simplest(evaluator.pack, starts, lambda example: shows(evaluator.values(example)))


def nearby(start: Example) -> Iterator[Example]:
    """The example, and then some with its numbers moved a little, since a solution may just miss."""
    yield start
    numbers = {name: value for name, value in start.items() if isinstance(value, float)}
    choices = ([value + step for step in (0, 1, -1, 0.1, -0.1)] for value in numbers.values())
    for values in islice(product(*choices), 1, _NEIGHBOURS):
        yield start | {name: round(value, _DIGITS[-1]) for name, value in zip(numbers, values, strict=True)}


def with_real_varieties(evaluator: Evaluator, example: Example) -> Iterator[tuple[str, Example]]:
    """The example with each of the catalogue's first varieties in place of its own."""
    table = evaluator.pack.varieties
    stored = [name for name in evaluator.names if name in table.columns]
    for row, key in enumerate(table.keys[: 3 * _NEIGHBOURS] if stored else ()):
        yield key, example | {name: table.columns[name][row] for name in stored}


def _simpler(value: Value) -> list[Value]:
    if isinstance(value, tuple):
        return [value[:at] + value[at + 1 :] for at in range(len(value))]
    if isinstance(value, float):
        rounded = [round(value, digits) + 0.0 for digits in _DIGITS]
        return rounded[: rounded.index(value)] if value in rounded else []
    return []
