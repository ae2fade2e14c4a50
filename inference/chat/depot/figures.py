"""Puts each figure of a message under its column, and into that column's unit."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ....knowledge.depots.tables.columns import FIGURES
from ....knowledge.errors import Refusal
from ....knowledge.language.types import Value
from ....knowledge.pack.answers import spell_answer
from ....knowledge.pack.model import Answers
from ....knowledge.text.units import factor_to, parse_unit, split_multiple
from ....knowledge.wording import Text, listed, say
from ...depots.guide import Guide
from ...depots.inquiry import read_figure
from ..tokens import Token
from .quantities import TIMES, Figure
from .sentence import Sentence

_CHANGES = ("more", "less", "double", "half")
_LINKS = ("filler", "wrong", "suppose", "it")


@dataclass
class Stated:
    """The figures that a message gives."""

    figures: dict[str, Value] = field(default_factory=dict)
    #: Figures whose column is in doubt, as they were typed.
    loose: list[str] = field(default_factory=list)
    #: Some figure is a change to the present one.
    relative: bool = False


def in_unit_of(guide: Guide, id_: str, figure: Figure) -> float | None:
    """The figure in this column's unit, or None if the column is of another kind."""
    column = guide.project.result.columns[id_]
    if figure.number is None or column.role not in FIGURES:
        return None
    if not figure.unit:
        return figure.number / (split_multiple(column.unit.zh)[0] if figure.scaled else 1)
    if figure.unit == column.unit.zh.casefold():
        return figure.number
    factor = factor_to(column.unit.zh or "count", 1, figure.unit)
    return factor and float(f"{figure.number * factor:.12g}")


def columns_for(guide: Guide, figure: Figure, among: Iterable[str] | None = None) -> list[str]:
    """The columns that the figure could belong to: 20 people are not a count of roads."""
    result, unit = guide.project.result, parse_unit(figure.unit)
    fit = [id_ for id_ in among or result.inputs if in_unit_of(guide, id_, figure) is not None]
    kinds = {id_: own.kind for id_ in fit if (own := parse_unit(result.columns[id_].unit.zh))}
    return [id_ for id_ in kinds if unit and unit.kind == kinds[id_] != "count"] or fit


def _as_figures(sentence: Sentence, asked: str | None) -> Sentence:
    """Settles two words that may belong to a figure.

    "One" is a figure before a column or as a whole reply. 多 adds in 多收五千吨 (buy 5,000 t more).
    """
    alone = asked and len(sentence.of("one", "filler")) == len(sentence.tokens)

    def read(token: Token) -> Token:
        counts = alone or (
            sentence.kind_beside(token, 1, skipping=()) == "column"
            and not any(sentence.same_clause(figure, token) for figure in sentence.of("figure"))
        )
        return token.read_as("figure", Figure(1)) if counts else token.read_as("filler")

    for token in sentence.of("vague"):
        after = sentence.kind_beside(token, 1, skipping=("column",))
        if (
            sentence.is_one_of(token, "adds_before_a_figure")
            and after == "figure"
            and sentence.kind_beside(token, -1) != "figure"
        ):
            sentence = sentence.with_(token, kind="more")
    return replace(sentence, tokens=tuple(read(t) if t.kind == "one" else t for t in sentence.tokens))


def _column_of(guide: Guide, sentence: Sentence, token: Token, free: list[Token]) -> Token | None:
    """A figure's column: the free one before it in its clause, the one after, or an earlier one."""
    before = [column for column in free if column.start < token.start]
    after = [column for column in free if column.start > token.start and sentence.same_clause(column, token)]
    rivals = [f for f in sentence.of("figure") if f.start > token.start and sentence.same_clause(f, token)]
    order = before[-1:], after[:1] if len(after) > len(rivals) else []
    first, second = order if before and sentence.same_clause(before[-1], token) else order[::-1]
    fitting = (column for column in first + second if columns_for(guide, token.value, column.value))
    return next(fitting, next(iter(first + second), None))


def _direction(sentence: Sentence, token: Token) -> int:
    """1 or -1 if the figure is a change by so much; 0 if it is the new value."""
    before = sentence.kind_beside(token, -1, skipping=(*_LINKS, "column", "from"))
    after = sentence.kind_beside(token, 1, skipping=())
    plus = sentence.text[: token.start].endswith(("+", "＋"))
    signs = {"more": 1, "less": -1}
    return 0 if before == "to" else signs.get(before or "") or signs.get(after or "") or int(plus)


class FigureReader:
    """Reads the figures of one sentence.

    `given` are the figures so far, `present` those that a change starts from, and `asked` the open one.
    """

    def __init__(
        self, guide: Guide, sentence: Sentence, given: Answers, present: Answers, asked: str | None
    ) -> None:
        self.guide, self.given, self.present, self.asked = guide, given, present, asked
        self.columns, self.stated = guide.project.result.columns, Stated()
        sentence = _as_figures(sentence, asked)
        #: The figures that are being replaced, after "not" or "from".
        self.old = [
            token
            for token in sentence.of("figure")
            if sentence.kind_beside(token, -1, skipping=("filler", "column")) in ("not", "from")
        ]
        self.sentence = sentence.without(*self.old)
        #: The columns that are named, and have no figure yet.
        self.free = sentence.of("column")

    def read(self) -> Stated:
        """The figures by their columns. Refuses what is vague."""
        has = self.sentence.of
        expected = has("figure", "column") or (self.asked and not has("named", "tier"))
        if expected and (has("vague") or any(map(self._is_rough, has("figure")))):
            raise Refusal(say("depot_one_figure"))
        for token in has("figure"):
            self._read_number(token)
        for token in has("value"):
            self._read_category(token)
        for column in self.free:
            if len(column.value) == 1 and column.value[0] not in self.stated.figures:
                self._read_words_beside(column)
            # Its figure may lie in a strange word, or be shared with the next column, and would be lost.
            beside = {self.sentence.kind_beside(column, step) for step in (-1, 1)}
            lost = beside & {"strange", "column"} and not self.stated.figures.keys() & column.value
            if lost and has("figure") and not self.stated.loose:
                raise Refusal(say("depot_change_which", example=example_figure(self.guide)))
        if has(*_CHANGES) and self.free and not self.stated.figures and not has("up", "marks", "tier"):
            raise Refusal(say("depot_one_figure"))
        return self.stated

    def _is_rough(self, token: Token) -> bool:
        """Whether it is inexact: 两三万 (20 or 30 thousand), "3 to 5", 仓容没有五万 (not 50,000)."""
        sentence, first = self.sentence, self.sentence.beside(token, -1)
        before = first and (sentence.kind_beside(first, -1), first.kind)
        return token.value.number is None or before in (("figure", "to"), ("column", "none"))

    def _put(self, id_: str, value: Value) -> None:
        value = read_figure(self.guide, id_, spell_answer(value))
        if value == 0 and self.columns[id_].positive:
            raise Refusal(say("depot_figure_unfit", label=self.columns[id_].label, typed="0"))
        if self.stated.figures.get(id_, value) != value and not self.sentence.of("wrong"):
            raise Refusal(say("depot_one_figure"))
        self.stated.figures[id_] = value

    def _start_of(self, id_: str) -> float:
        if not isinstance(value := self.present.get(id_), float):
            raise Refusal(self.guide.project.say("depot_change_from", label=self.columns[id_].label))
        self.stated.relative = True
        return value

    def _read_number(self, token: Token) -> None:
        guide, sentence, figure = self.guide, self.sentence, token.value
        direction, fit = _direction(sentence, token), columns_for(guide, figure)
        # A depot "of 30,000 t" is one of that size.
        sized = figure.unit and sentence.kind_beside(token, 1) == "depot" and not direction
        size = [
            id_ for id_ in fit or guide.project.result.inputs if sized and self.columns[id_].role == "size"
        ]
        labelled = not size or any(column.start < token.start for column in self.free)
        if column := _column_of(guide, sentence, token, self.free) if labelled else None:
            self.free.remove(column)
            ids = columns_for(guide, figure, column.value) or list(column.value)
        else:
            ids = size or self._implied(figure, fit)
        sides = [sentence.kind_beside(each, step) for each in (token, column) if each for step in (-1, 1)]
        if len(ids) != 1 or "strange" in sides:
            if direction or not fit:
                raise Refusal(say("depot_change_which", example=example_figure(guide)))
            self.stated.loose.append(sentence.words(token))
            return
        held = self.columns[id_ := ids[0]]
        if figure.unit == TIMES:
            if direction:  # "three times more" is three times as much to some, and four to others
                raise Refusal(say("depot_one_figure"))
            self._put(id_, self._start_of(id_) * figure.number)
        elif direction and figure.unit == "%" != held.unit.zh:
            self._put(id_, self._start_of(id_) * (1 + direction * figure.number / 100))
        elif (value := in_unit_of(guide, id_, figure)) is None:
            key = "figure_in_unit" if held.unit.en else "depot_figure_unfit"
            raise Refusal(say(key, label=held.label, typed=sentence.words(token), unit=held.unit))
        else:
            self._put(id_, self._start_of(id_) + direction * value if direction else value)

    def _implied(self, figure: Figure, fit: list[str]) -> list[str]:
        """Those of the columns that a figure without a label could be for."""
        sentence, given, asked = self.sentence, self.given, self.asked
        denied = [
            id_
            for id_ in fit
            if id_ in given and any(given[id_] == in_unit_of(self.guide, id_, t.value) for t in self.old)
        ]
        last = [id_ for id_ in [*given, *self.stated.figures][-1:] if id_ in fit]
        if self.old or sentence.of("wrong") or sentence.tokens[0].kind == "none":
            return denied or last or fit
        if len(sentence.of("figure")) > 1:
            return fit if figure.unit else []
        if sentence.says("of_size") and (size := [id_ for id_ in fit if self.columns[id_].role == "size"]):
            return size
        if asked and (asked in fit or not fit):
            return [asked]
        return last if last and len(given) == 1 and not asked else fit

    def _read_category(self, token: Token) -> None:
        named = {self.asked, *(id_ for column in self.free for id_ in column.value)}
        fits = [pair for pair in token.value if pair[0] in named or len(token.value) == 1]
        if len(fits) != 1 or self.sentence.kind_beside(token, -1) in ("not", "none"):
            raise Refusal(say("depot_change_which", example=example_figure(self.guide)))
        self._put(*fits[0])

    def _read_words_beside(self, column: Token) -> None:
        """Reads a column that has no number as unknown, doubled, halved or none."""
        sentence, held = self.sentence, self.columns[column.value[0]]
        left, right = (sentence.beside(column, step, skipping=(*_LINKS, "column")) for step in (-1, 1))
        denies_the_next = right and sentence.is_one_of(right, "denies_what_follows")
        kinds = {left and left.kind, right.kind if right and not denies_the_next else None}
        may_be_zero = held.role in FIGURES and not held.positive and not sentence.of("why")
        if "dont_know" in kinds:
            self._put(held.id, None)
        elif kinds & {"double", "half"}:
            self._put(held.id, self._start_of(held.id) * (2 if "double" in kinds else 0.5))
        elif "none" in kinds and may_be_zero and not kinds & {"strange", *_CHANGES}:
            self._put(held.id, 0.0)


def example_figure(guide: Guide) -> Text:
    """A figure as it might be typed: a typical member's."""
    project, result = guide.project, guide.project.result
    id_ = result.tonnage if result.tonnage in result.inputs and result.tonnage else result.inputs[0]
    value = project.shown(id_, guide.member(result.tiers[-1].typical[0])[id_])
    return listed([result.columns[id_].label, value], en=" ", zh=" ")
