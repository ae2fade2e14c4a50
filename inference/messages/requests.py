"""What a message asks about varieties: why this one, why not that one, compare them, tell me about it."""

from dataclasses import dataclass, field

from ...knowledge.names import NoMatch, find_variety
from ...knowledge.wording import Text, listed, say, verbatim
from ..comparing import MOST_COMPARED
from ..consultation import Consultation
from .clauses import Clause
from .reading import Part, Reading
from .replies import ordinals_in
from .talk import Doubt, Request, Talk
from .tokens import joined

#: The most characters of a stem that the catalogue lacks, as in 德美亚1号.
_STEM = 3
_OFFERED = 8


@dataclass
class Asked:
    request: Request | None = None
    doubts: list[Doubt] = field(default_factory=list)
    lines: list[Text] = field(default_factory=list)


def asked_of_varieties(reading: Reading, now: Consultation, talk: Talk) -> Asked:
    """The words "this one" and "these two" mean the talk's subject, or else the shortlist's leaders.

    They mean neither where a seed is spoken of that was not named.
    """
    figure = reading.seed and reading.seed.figure
    asked, names, unclear = Asked(), list[str](), list[tuple[str, ...]]()
    inquiring = reading.has("why", "about", "can", "compare", "asking", "off_topic")
    for part in reading.parts:
        for mention, stance in zip(part.mentions, part.stances, strict=True):
            if mention.sense.role != "variety" or not _is_asked_about(part, mention.at, stance, inquiring):
                continue
            keys = tuple(sorted(mention.sense.value))
            if mention.sense.strength == "vague":
                asked.lines.append(_not_held(now, part.clause, mention.at))
            if len(keys) == 1 and mention.sense.strength == "say":
                names += keys
            elif keys:
                unclear.append(keys[:_OFFERED])
    leaders = [
        now.adviser.catalogue.names[row]
        for row in now.screening.ranking[: now.pack.settings.shortlist].tolist()
    ]
    inquires = reading.has("why", "about", "can", "compare", "asking")
    of_the_seed = (
        talk.seed and inquires and not (names or unclear or asked.lines) and _means_the_seed(reading)
    )
    if inquires and not (unclear or asked.lines or reading.seed or of_the_seed):
        names = [*_pointed_at(reading, names, talk.subject, leaders), *names]
    names = list(dict.fromkeys(names))[:MOST_COMPARED]
    several = len(names) + len(unclear) > 1
    tells = reading.has("about", "asking") and not reading.has("why", "can")
    kind = "compare" if several else "about" if tells else "verdict"
    if unclear:
        key = "heard_which_variety" if len(unclear[0]) > 1 else "heard_this_variety"
        asked.doubts.append(
            Doubt(
                None,
                say(key, choices=listed(unclear[0])),
                {name: verbatim(name) for name in unclear[0]},
                Request(kind, tuple(names), figure),
            )
        )
    elif names:
        asked.request = Request(kind, tuple(names), figure)
    elif figure or _wants_its_name(reading):
        asked.request = Request("seed", (), figure or (talk.seed and talk.seed.figure))
    elif of_the_seed and not reading.seed:
        asked.request = talk.seed
    return asked


def _wants_its_name(reading: Reading) -> bool:
    """Whether a seed is described or asked about, with nothing to compare and nothing to ask back."""
    seed = reading.seed
    asks = reading.has("can", "asking", "why", "about", "this_seed")
    return bool(seed and (seed.said or asks) and not (seed.unclear or reading.has("recommend", "off_topic")))


def _means_the_seed(reading: Reading) -> bool:
    """那能种不 (so can I grow it?), but not 第二个能种不, which is about the list."""
    return reading.has("this", "this_seed", "can") and not reading.has(
        "ordinal", "these", "recommend", "why_ask", "off_topic"
    )


def _is_asked_about(part: Part, at: int, stance: str, inquiring: bool) -> bool:
    """One that was grown before is only an answer, unless something is asked too."""
    answers = any(claim.typed == part.clause.tokens[at].text for claim in part.claims)
    return inquiring or not (answers or stance == "denied")


def _not_held(now: Consultation, clause: Clause, at: int) -> Text:
    start = at
    while start > max(at - _STEM, 0) and (clause.unknown(start - 1) or _in_a_stem(now, clause, start, at)):
        start -= 1
    typed = joined(clause.tokens[start : at + 1])
    try:
        find_variety(now.pack, typed)
    except NoMatch as refusal:
        return refusal.text
    return say("variety_unknown", typed=typed)


def _in_a_stem(now: Consultation, clause: Clause, start: int, at: int) -> bool:
    """The 先 of 先玉958 is a word too."""
    stem = joined(clause.tokens[start - 1 : at])
    return start < at and any(name.startswith(stem) for name in now.pack.varieties.keys)


def _pointed_at(
    reading: Reading, names: list[str], subject: tuple[str, ...], leaders: list[str]
) -> list[str]:
    """The varieties that are meant without being named."""
    if not reading.has("why", "about", "can", "compare") and names:
        return []
    places = [n for n in ordinals_in(reading.clauses) if n <= len(leaders)] if leaders else []
    pointed = [leaders[n - 1 if n > 0 else n] for n in places]
    of_the_field = any(m.sense.role != "variety" for part in reading.parts for m in part.mentions)
    noisy = any(clause.noise > 2 for clause in reading.clauses) or reading.has("off_topic")
    if reading.has("compare"):
        missing = 2 - len({*names, *pointed})
        if missing == 2 and not reading.has("these", "recommend") and (of_the_field or noisy):
            return []
        earlier = subject[-2:] if missing == 1 or len(subject) > 1 else ()
        others = [name for name in (*reversed(earlier), *leaders) if name not in (*names, *pointed)]
        return [*pointed, *dict.fromkeys(others)][: len(pointed) + max(missing, 0)]
    if pointed or names or (reading.has("recommend") and not reading.has("why")):
        return pointed
    this = any(part.clause.has("this") and not part.claims for part in reading.parts)
    pointed_in_a_question = any(
        token.plays("this") and (not token.plays("filler") or clause.plays(0, "asking", "opens_question"))
        for clause in reading.clauses
        for token in clause.tokens
    )
    if (this and (subject or pointed_in_a_question or reading.has("why", "about", "can"))) or (
        reading.has("why") and (reading.has("recommend", "not", "no") or subject)
    ):
        return [] if noisy else [*subject[-1:], *leaders][:1]
    return []
