"""Cuts a message into the fewest known words, names and figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from text_to_num import alpha2digit

from ....knowledge.pack.model import Pack
from ....knowledge.pack.words import Sense, senses_of, spelling_of
from ....knowledge.text.numerals import NUMERAL, read_numeral
from .dates import dates_in
from .homophones import sounding_alike
from .names import Span, places_in, varieties_in

_LONGEST_WORD = 48
#: A Latin word, or any other single character. A token starts and ends only where one of these does.
_ATOM = re.compile(r"[a-z]+|[0-9]+|\S")
#: 倒不倒, and the 不 of 爱倒不.
_ASKING = re.compile(
    r"([\u4e00-\u9fff])(?<![不没])[不没]\1|(?<=[\u4e00-\u9fff]{2})(?<![哦啊噢不])不(?=$|[,?。])"
)
#: A word with no other role than these is one only within a phrase: 第二 in 第二块, but not in 第二个.
_IN_A_PHRASE = ("another", "one_more", "before_plot")
_MARKS = {
    Sense("stop"): ',;:()[]{}<>《》【】「」“”"*#|',
    Sense("end"): ".。!?",
    Sense("asking"): "?",
    Sense("and"): "、+&/",
    Sense("to"): "-~—–、/",
}


@dataclass(frozen=True)
class Token:
    text: str
    #: Empty for what is not known.
    senses: tuple[Sense, ...] = ()
    after_space: bool = False

    def sense(self, *roles: str) -> Sense | None:
        return next((sense for sense in self.senses if sense.role in roles), None)

    def plays(self, *roles: str) -> bool:
        return self.sense(*roles) is not None

    def names(self, question: str | None) -> bool:
        return any(
            s.question == question and (s.role == "topic" or s.strength == "vague") for s in self.senses
        )

    @property
    def names_another_figure(self) -> bool:
        """As 亩产 does. A token such as 1500斤 is such a figure itself."""
        return (sense := self.sense("other_figure")) is not None and sense.value is None


def joined(tokens: Iterable[Token]) -> str:
    return "".join(" " * token.after_space + token.text for token in tokens).strip()


def in_digits(message: str) -> str:
    """In plain spelling, with English numbers in digits."""
    text = spelling_of(re.sub(r"[\r\n]+", "。", message))
    # A lone "one" is more often a pronoun than a number.
    return re.sub(r"[a-z][a-z ]*", lambda words: alpha2digit(words[0], "en", 1.5), text)


def tokens_of(pack: Pack, message: str) -> list[Token]:
    text = in_digits(message)
    atoms = [found.span() for found in _ATOM.finditer(text)]
    spans = [
        *_words(pack, text, atoms),
        *(Span(*found.span(), Sense("asking")) for found in _ASKING.finditer(text)),
        *_other_fields(pack, text),
        *_numbers(text, atoms),
        *dates_in(text),
        *places_in(pack, text, atoms),
        *varieties_in(pack, text, atoms),
    ]
    known = {at for span in spans for at in range(span.start, span.end)}
    return _cheapest(text, atoms, [*spans, *sounding_alike(pack, text, known)])


def _words(pack: Pack, text: str, atoms: list[tuple[int, int]]) -> Iterator[Span]:
    senses = senses_of(pack)
    for at, (start, first_end) in enumerate(atoms):
        for _, end in atoms[at : at + _LONGEST_WORD]:
            found = senses.get(text[start:end], ())
            if not all(sense.role in _IN_A_PHRASE for sense in found):
                yield from (Span(start, end, sense) for sense in found)
        atom = text[start:first_end]
        yield from (Span(start, first_end, sense) for sense, marks in _MARKS.items() if atom in marks)
        if not atom.isalnum():
            yield Span(start, first_end, Sense("filler"))


@lru_cache(maxsize=4)
def _field_phrase(pack: Pack) -> re.Pattern[str]:
    """In English a few words may stand before the noun, as in "another 3 ha field"."""

    def any_of(*roles: str) -> str:
        words = (word for word, senses in senses_of(pack).items() if any(s.role in roles for s in senses))
        return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))

    return re.compile(
        rf"(?<![a-z])(?=(?P<lead>{any_of('another', 'one_more')})"
        rf"(?P<between>(?:{any_of('before_plot')}){{0,3}}?|(?: [a-z0-9.]+){{0,3}}? )"
        rf"(?P<noun>{any_of('plot', 'piece')})(?![a-z]))"
    )


def _other_fields(pack: Pack, text: str) -> Iterator[Span]:
    """另一块地 (another field) in its many forms. 还有一块 (and a piece) may be a patch, so it is vague."""
    senses = senses_of(pack)

    def plays(word: str, *roles: str) -> bool:
        return any(sense.role in roles for sense in senses.get(word, ()))

    for found in _field_phrase(pack).finditer(text):
        lead, noun, (start, end) = found["lead"], found["noun"], found.span("noun")
        between = found["between"].split() if lead.isascii() else []
        described = all(w[0].isdigit() or plays(w, "before_plot", "unit", "answer") for w in between)
        priced = (
            text[end:] and plays(text[start : end + 1], "other_unit") and not plays(noun, "plot")
        )  # 一块钱
        if priced or not described or plays(noun, "this_field"):
            continue
        # 还有那块地 is also "and that field".
        sure = plays(lead, "another") or (
            plays(noun, "plot") and not plays(text[found.end("lead") : end], "that_field")
        )
        # The 地 of 另一块地在 may belong to the next word.
        ends = {found.end("lead")} if between else {end} if noun.isascii() else {start + 1, end}
        for sense in (Sense("another_field", strength="say" if sure else "vague"), Sense("filler")):
            yield from (Span(found.start(), each, sense) for each in ends)


def _numbers(text: str, atoms: list[tuple[int, int]]) -> Iterator[Span]:
    """A Chinese numeral may end early, as the 两千五 of 两千五一般 does."""
    for start, _ in atoms:
        if found := NUMERAL.match(text, start):
            shortest = found.end() if found[0].isascii() else start + 1
            for end in {*range(shortest, min(found.end(), start + _LONGEST_WORD)), found.end()}:
                if NUMERAL.fullmatch(text, start, end):
                    yield Span(start, end, Sense("number", value=read_numeral(text[start:end])))


def _cost(length: int, spans: list[Span]) -> float:
    """About one for a token. A tie goes to the longer word about a question; a guess costs more."""
    if not spans:
        return 1.7
    about = any(span.sense.question or span.sense.role == "variety" for span in spans)
    return 1 + min(span.penalty for span in spans) - about * min(length, 6) ** 2 / 100


def _cheapest(text: str, atoms: list[tuple[int, int]], spans: list[Span]) -> list[Token]:
    starts, ends = ({atom[side]: at for at, atom in enumerate(atoms)} for side in (0, 1))
    choices: list[dict[int, list[Span]]] = [{at: []} for at in range(len(atoms))]
    for span in spans:
        if span.start in starts and span.end in ends:
            choices[starts[span.start]].setdefault(ends[span.end], []).append(span)
    costs, lasts = [0.0] * (len(atoms) + 1), [0] * len(atoms)
    for at in reversed(range(len(atoms))):
        priced = (
            (round(_cost(atoms[last][1] - atoms[at][0], found) + costs[last + 1], 6), -last)
            for last, found in choices[at].items()
        )
        costs[at], last = min(priced)
        lasts[at] = -last
    tokens, at = [], 0
    while at < len(atoms):
        start, end, found = atoms[at][0], atoms[lasts[at]][1], choices[at][lasts[at]]
        least = min((span.penalty for span in found), default=0)
        senses = tuple(dict.fromkeys(span.sense for span in found if span.penalty == least))
        tokens.append(Token(text[start:end], senses, text[start - 1 : start] == " "))
        at = lasts[at] + 1
    return tokens


def merged(tokens: list[Token], *senses: Sense) -> Token:
    return replace(tokens[0], text=joined(tokens), senses=senses)
