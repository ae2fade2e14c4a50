"""The types of the rule language, and how their values are read from text and shown.

A value is None (unknown), a bool, a float, a str, or a tuple of those. A date is the string `MM-DD`.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeAlias

from ..errors import Mistake, did_you_mean, quoted
from ..text.dates import day_of, read_date, thirds_of_months
from ..text.numerals import plain_number
from ..text.spelling import fold
from ..wording import Text, listed, say, verbatim

Value: TypeAlias = Any
Kind = Literal["yes_no", "number", "text", "choice", "choices", "numbers", "date", "period"]

_YES = {"yes", "y", "true", "是", "有", "能", "对"}
_NO = {"no", "n", "false", "否", "不", "不是", "没有", "没", "不能"}
_THIRDS = re.compile(r"(0[1-9]|1[0-2])([EML])")
_LIST_SEPARATORS = re.compile(r"[,;、]")


@dataclass(frozen=True, eq=False)
class Scale:
    """Named options with their labels. Those of an ordered scale compare, lowest first."""

    name: str
    options: Mapping[str, Text]
    ordered: bool = False

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {option: rank for rank, option in enumerate(self.options)}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Options by their folded ids and labels, and by each half of a label such as 岗地、坡地."""
        labels = {fold(word): key for key, label in self.options.items() for word in (label.en, label.zh)}
        parts = {(part, key) for label, key in labels.items() for part in re.split(r"[()、]", label) if part}
        owners = Counter(part for part, _ in parts)
        return (
            {part: key for part, key in parts if owners[part] == 1}
            | labels
            | {fold(key): key for key in self.options}
        )

    def checked(self, option: str) -> str:
        if option not in self.options:
            hint = did_you_mean(self.spellings.get(fold(option), option), self.options, self.options)
            text = say("fault_unknown_option", option=quoted(option), scale=self.name, hint=hint)
            raise Mistake("unknown_option", text)
        return option

    def in_order(self, options: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(set(options), key=self.ranks.__getitem__))


@dataclass(frozen=True)
class Measure:
    """One way to state a quantity: the stored number times `factor`, in the unit `name`."""

    name: Text
    factor: float = 1
    digits: int = 2
    words: tuple[str, ...] = ()
    offered_as: Text | None = None


@dataclass(frozen=True)
class Type:
    kind: Kind
    scale: Scale | None = None
    measures: tuple[Measure, ...] = ()

    @property
    def words(self) -> Text:
        """The type as a message names it."""
        kind = say(f"fault_type_{self.kind}")
        return say("fault_type_of", kind=kind, scale=self.scale.name) if self.scale else kind


YES_NO, NUMBER, TEXT, DATE = Type("yes_no"), Type("number"), Type("text"), Type("date")


def split_list(text: str) -> list[str]:
    parts = _LIST_SEPARATORS.split(unicodedata.normalize("NFKC", text))
    return [part.strip() for part in parts if part.strip()]


def read(type_: Type, text: str) -> Value:
    """The value that `text` spells, or a Mistake that says what was expected."""
    if type_.kind == "text":
        return text.strip()
    plain = unicodedata.normalize("NFKC", text).strip()
    scale = type_.scale
    match type_.kind:
        case "yes_no" if plain.casefold() in _YES | _NO:
            return plain.casefold() in _YES
        case "number" if (number := plain_number(plain)) is not None:
            return number
        case "choice" if scale and plain in scale.options:
            return plain
        case "choice" if scale:
            return scale.spellings.get(fold(plain)) or scale.checked(plain)
        case "choices" if scale:
            return scale.in_order(read(Type("choice", scale), part) for part in split_list(plain))
        case "choices":
            return tuple(part.strip() for part in text.split(";") if part.strip())
        case "date" if month_day := _read_date(plain):
            return month_day
        case "period" if _period_ends(coded := _thirds_as_codes(plain.upper())):
            return coded
    example = say(f"fault_example_{type_.kind}") if type_.kind in ("yes_no", "date", "period") else ""
    raise Mistake("wrong_type", say("fault_not_value", text=quoted(text), type=type_.words, example=example))


@lru_cache(maxsize=1024)
def _read_date(text: str) -> str | None:
    """The day, if no other can be meant. 5.10 is refused, since it is the number 5.1 to YAML and to Excel."""
    written = read_date(text)
    if written is None or (written.form == "figures" and "-" not in text):
        return None
    return days[0] if len(days := written.days()) == 1 else None


def _thirds_as_codes(text: str) -> str:
    """4月下旬至5月上旬 (late April to early May) as 04L-05E."""
    return "-".join(f"{month:02}{third}" for month, third in thirds_of_months(text)) or text


def _period_ends(text: str) -> list[Text]:
    """The one or two ends of a period, each a date or a third of a month; empty if it is no period."""
    ends = []
    for end in re.split(r"\.\.|(?<=[EML])-", text, maxsplit=1):
        if third := _THIRDS.fullmatch(end):
            ends.append(say(f"third_{third[2]}", month=_month(int(third[1]))))
        elif month_day := _read_date(end):
            ends.append(show(DATE, month_day))
        else:
            return []
    return ends


def _month(number: int) -> Text:
    return Text(say("months").en.split()[number - 1], f"{number}月")


def spell(value: Value) -> str:
    """The value as `read` takes it back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ",".join(map(spell, value))
    return f"{value:.10f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def figure(number: float, digits: int = 2) -> str:
    rounded = round(number, digits) + 0.0
    whole, _, part = f"{rounded:,.{max(digits, 0)}f}".partition(".")
    return (whole if abs(rounded) >= 10_000 else whole.replace(",", "")) + f".{part}".rstrip("0").rstrip(".")


def show(type_: Type, value: Value) -> Text:
    """The value as a user reads it, without a unit."""
    if value is None:
        return say("not_recorded")
    if isinstance(value, tuple):
        item = Type("choice", type_.scale) if type_.scale else TEXT
        return listed(show(item, part) for part in value) if value else say("none")
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if isinstance(value, float):
        return verbatim(figure(value))
    if type_.scale:
        return type_.scale.options[value]
    if type_.kind == "date":
        day = day_of(value)
        return say("date", day=day.day, month=_month(day.month))
    if type_.kind == "period":
        return listed(_period_ends(value), en=" to ", zh="至")
    return verbatim(value)


def show_with_units(type_: Type, value: Value) -> Text:
    """A number in every measure of its unit, such as `45 mu (3 ha)`; any other value as `show` gives it."""
    if value is None or not type_.measures:
        return show(type_, value)
    first, *others = (
        say("quantity", number=figure(value * measure.factor, measure.digits), unit=measure.name)
        for measure in type_.measures
    )
    return say("aside", main=first, aside=listed(others)) if others else first
