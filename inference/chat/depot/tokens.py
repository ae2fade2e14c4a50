"""Cuts a typed message into the words, names and figures that a project knows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from text_to_num import alpha2digit

from ....knowledge.depots.words import key_of, key_of_plain, keys_in, phrases, words
from ....knowledge.language.types import Value
from ....knowledge.text.numerals import NUMERAL, read_numeral
from ....knowledge.text.spelling import plain
from ....knowledge.text.units import parse_unit
from ...depots.guide import Guide
from .vocabulary import is_name, vocabulary_of

#: A number, a word in letters, or one other character.
_PIECE = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|[a-z]+|[^\W_]|%")
#: 20.000 is twenty to some and twenty thousand to others.
_DOTTED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]00")
_YEAR = re.compile("20[1-4][0-9](?=年)")
_BREAK = re.compile(r"[,.;!?。、\n]")
#: In pieces: the longest name, and the longest unit or English number.
_LONGEST_NAME, _LONGEST_PHRASE = 40, 8
#: The fewest unknown pieces win, then the fewest tokens; of equals, the first that is tried.
_UNKNOWN_COST = 10
#: The unit of a figure that multiplies the present one.
TIMES = "×"


@dataclass(frozen=True)
class Figure:
    #: None where it is no one exact number, as 两三万 is.
    number: float | None
    unit: str = ""
    #: It was said with 万, k or the like.
    scaled: bool = False


@dataclass(frozen=True)
class Token:
    #: A role of `data/depots/words.toml`; or column, value, named, figure or strange.
    kind: str
    value: Value
    start: int
    end: int
    clause: int = 0


@dataclass(frozen=True)
class Sentence:
    #: As typed, where its positions allow; else in plain spelling.
    text: str
    tokens: tuple[Token, ...]

    def of(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def words(self, first: Token, last: Token | None = None) -> str:
        return self.text[first.start : (last or first).end].strip()

    def says(self, listed: str) -> bool:
        """Whether it has a word of this list, whatever that word's role."""
        return any(key_of(self.words(token)) in keys_in(listed) for token in self.tokens)

    def beside(self, token: Token, step: int, *, skipping: tuple[str, ...] = ("filler",)) -> Token | None:
        """The next token of its clause to the left (-1) or right (1)."""
        others = self.tokens[self.tokens.index(token) :: step][1:]
        found = next((other for other in others if other.kind not in skipping), None)
        return found if found and found.clause == token.clause else None

    def kind_beside(self, token: Token, step: int, *, skipping: tuple[str, ...] = ("filler",)) -> str | None:
        return (other := self.beside(token, step, skipping=skipping)) and other.kind

    def with_(self, token: Token, **changes: Value) -> "Sentence":
        return replace(self, tokens=tuple(replace(t, **changes) if t == token else t for t in self.tokens))

    def without(self, *tokens: Token) -> "Sentence":
        return replace(self, tokens=tuple(token for token in self.tokens if token not in tokens))


@cache
def _spoken_units() -> dict[str, str]:
    return {key_of(word): unit for unit, listed in words()["units"].items() for word in phrases(listed)}


def _figures(guide: Guide, text: str, pieces: list[re.Match[str]], at: int) -> Iterator[tuple[int, Figure]]:
    """The number that starts at this piece, without and with its unit; and the piece after each."""
    start, ends = pieces[at].start(), {piece.end(): after for after, piece in enumerate(pieces, start=1)}
    if numeral := NUMERAL.match(text, start):
        after, number = ends.get(numeral.end()), read_numeral(numeral[0])
    else:
        spans = range(min(at + _LONGEST_PHRASE, len(pieces)), at, -1) if pieces[at][0].isascii() else ()
        digits = ((end, alpha2digit(text[start : pieces[end - 1].end()], "en", 0)) for end in spans)
        after, number = next(
            ((end, float(d)) for end, d in digits if re.fullmatch(r"\d+(\.\d+)?", d)), (0, 0)
        )
    if not after:
        return
    scaled = bool(number and number >= 1000 and not (numeral and numeral[0].isascii()))
    if after < len(pieces) and (multiple := words()["multiples"].get(pieces[after][0])):
        after, number, scaled = after + 1, number and number * multiple, True
    if re.search(r"(?<![a-z0-9])[-−]$|负$", text[:start]):
        number = number and -number
    elif re.search(r"([<>≤≥⩽⩾]=? ?|(?<!\w)\.)$", text[:start]) or re.match(
        r"[a-z]*\+", text[pieces[after - 1].end() :]
    ):
        number = None
    if text.endswith("百分之", 0, start):
        yield after, Figure(number, "%")
        return
    if number and number <= 10 and after < len(pieces) and pieces[after][0] == "成":  # tenths
        yield after + 1, Figure(number * 10, "%")
        return
    if after < len(pieces) and pieces[after][0] in keys_in("times"):
        yield after + 1, Figure(number, TIMES)
    if not scaled and _DOTTED.fullmatch(pieces[at][0]):
        number = None
    yield after, Figure(None if pieces[at][0] == "半" else number, "", scaled)
    own = {plain(column.unit.zh) for column in guide.project.result.columns.values()}
    for end in range(after + 1, min(after + _LONGEST_PHRASE, len(pieces)) + 1):
        written = text[pieces[after - 1].end() : pieces[end - 1].end()].lstrip(" -")
        unit = parse_unit(written := _spoken_units().get(key_of_plain(written), written))
        if written in own or (unit and not {unit.kind, unit.per} & {"years", "time"}):
            yield end, Figure(number, written, scaled)
            if end < len(pieces) and pieces[end][0] == "半" and not scaled:  # 一垧半
                yield end + 1, Figure(number and number + 0.5, written)


def read_sentence(guide: Guide, message: str) -> Sentence:
    text, vocabulary = plain(message), vocabulary_of(guide)
    typed = message if len(message) == len(text) else text
    pieces = list(_PIECE.finditer(text))
    clauses = [
        len(_BREAK.findall(text[a.end() : b.start()]))
        for a, b in zip(pieces[:1] + pieces, pieces, strict=False)
    ]
    clauses = [sum(clauses[: at + 1]) for at in range(len(pieces))]

    def candidates(at: int) -> Iterator[tuple[int, float, str, Value]]:
        for after in range(at + 1, min(at + _LONGEST_NAME, len(pieces)) + 1):
            span = slice(pieces[at].start(), pieces[after - 1].end())
            if "%" in text[span] or not (key := key_of_plain(text[span])):
                continue
            word = vocabulary.get(key) if clauses[at] == clauses[after - 1] else None
            # A name that is also a word, such as ON for Ontario, counts in capitals or by itself.
            alone = (
                after - at == len(pieces) and word is not None and word[0] in ("filler", "vague", "elsewhere")
            )
            stressed = alone or (len(key) > 1 and typed[span].isupper() and not typed.isupper())
            if is_name(guide, key) and (not word or stressed) and not re.fullmatch(r"[\d.]+", key):
                yield after, 1, "named", key
            elif word:
                yield after, 1, *word
        if year := _YEAR.match(text, pieces[at].start()):
            yield at + 1, 1, "filler" if year[0] in guide.project.title.zh else "needs_figures", None
            return
        for after, figure in _figures(guide, text, pieces, at):
            yield after, 1.1 if figure.unit else 1, "figure", figure
        yield at + 1, _UNKNOWN_COST, "strange", None

    best: dict[int, tuple[float, int, str, Value]] = {len(pieces): (0, 0, "", None)}
    for at in reversed(range(len(pieces))):
        ways = ((cost + best[after][0], after, kind, value) for after, cost, kind, value in candidates(at))
        best[at] = min(ways, key=lambda way: (round(way[0], 1), -way[1]))
    tokens, at = list[Token](), 0
    while at < len(pieces):
        _, after, kind, value = best[at]
        token = Token(kind, value, pieces[at].start(), pieces[after - 1].end(), clauses[at])
        if kind == "strange" and tokens and (tokens[-1].kind, tokens[-1].clause) == (kind, token.clause):
            token = replace(tokens.pop(), end=token.end)
        tokens.append(token)
        at = after
    return Sentence(typed, tuple(tokens))
