"""Turns the solver's solutions into the fewest, roundest answers that show a thing on the plain evaluator."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from itertools import islice, product

from ...language.types import Value
from ...pack.answers import spell_answer
from ...pack.evaluator import agreed, derivers, holds, settle
from ...pack.model import Pack
from .encoding import Encoding
from .terms import Term

#: Answers by question id and, where a variety is read, its stored columns.
Example = dict[str, Value]
Values = Mapping[str, Value]

#: How many neighbours of a solution are tried when it does not replay.
_NEIGHBOURS = 100
_DIGITS = (0, 1, 2, 3, 6)


def spelt(example: Values) -> tuple[tuple[str, str], ...]:
    return tuple((name, spell_answer(value)) for name, value in example.items() if "." not in name)


class Replay:
    """Evaluates some names, and only what lies behind them."""

    def __init__(self, pack: Pack, names: Iterable[str]) -> None:
        self.pack, behind = pack, pack.behind(names)
        self.names = [name for name in pack.needs if name in behind]

    def values(self, example: Values) -> Values:
        pack, values = self.pack, dict[str, Value]()
        for name in self.names:
            writers = pack.writers.get(name, ())
            if "." not in name:
                settle(pack, name, example, [rule for rule in writers if holds(rule.when, values)], values)
            elif writers:
                values[name] = agreed(name, derivers(pack, name, values), values)
            elif name.startswith("variety."):
                values[name] = example.get(name)
        return values

    def solution(self, encoding: Encoding) -> Example:
        """The inputs behind the names, in the solution that the solver has just found."""
        inputs = [name for name in self.names if name in encoding.inputs and self._is_input(name)]
        known = encoding.solver.truths([encoding.inputs[name].known for name in inputs])
        given = (name for bit, name in enumerate(inputs) if known >> bit & 1)
        return {name: self._value(encoding, name, encoding.inputs[name]) for name in given}

    def _is_input(self, name: str) -> bool:
        return name in self.pack.questions or name.startswith("variety.")

    def _value(self, encoding: Encoding, name: str, term: Term) -> Value:
        solver, type_ = encoding.solver, self.pack.scope.types[name]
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
        codes, question = encoding.terms.codes, name in self.pack.questions
        real = self.pack.varieties.keys if question else self.pack.varieties.columns.get(name, ())
        other = next((text for text in real if text and text not in codes), None)
        text = next((text for text, code in codes.items() if code == number), other)
        valid = text in self.pack.varieties.positions if question else type_.kind == "text" or text in real
        return text if valid else other

    def shown(self, start: Example, shows: Callable[[Values], bool]) -> Example | None:
        return self.simplest(start, lambda example: shows(self.values(example)))

    def simplest(self, start: Example, replays: Callable[[Example], bool]) -> Example | None:
        """The simplest example at or near `start` that replays, or None."""

        def works(example: Example) -> bool:
            asked = filter(None, map(self.pack.questions.get, example))
            return all(q.allows(example[q.id]) for q in asked) and replays(example)

        example = next(filter(works, self._neighbours(start)), None)
        if example is None:
            return None
        before = None
        while example != before:
            before = example
            for name in reversed(before):
                without = {other: value for other, value in example.items() if other != name}
                simpler = ({**example, name: value} for value in _simpler(example[name]))
                example = next(filter(works, (without, *simpler)), example)
        return example

    def _neighbours(self, start: Example) -> Iterator[Example]:
        """Rounding, text and the like are left open in the formulas, so a solution may just miss."""
        yield start
        numbers = {name: value for name, value in start.items() if isinstance(value, float)}
        choices = ([value + step for step in (0, 1, -1, 0.1, -0.1)] for value in numbers.values())
        for values in islice(product(*choices), 1, _NEIGHBOURS):
            yield start | {
                name: round(value, _DIGITS[-1]) for name, value in zip(numbers, values, strict=True)
            }
        yield from (example for _, example in self.with_real_varieties(start))

    def with_real_varieties(self, example: Example) -> Iterator[tuple[str, Example]]:
        """The example with each of the catalogue's first varieties in place of its own."""
        table = self.pack.varieties
        stored = [name for name in self.names if name in table.columns]
        for row, key in enumerate(table.keys[: 3 * _NEIGHBOURS] if stored else ()):
            yield key, example | {name: table.columns[name][row] for name in stored}


def _simpler(value: Value) -> list[Value]:
    if isinstance(value, tuple):
        return [value[:at] + value[at + 1 :] for at in range(len(value))]
    if isinstance(value, float):
        rounded = [round(value, digits) + 0.0 for digits in _DIGITS]
        return rounded[: rounded.index(value)] if value in rounded else []
    return []
