"""Sets what a message says of a seed apart from what it says of the field, and asks where that is unclear."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ....knowledge.language.types import Value
from ....knowledge.pack.answers import show_answer
from ....knowledge.pack.model import Pack
from ....knowledge.text.numerals import numerals_in
from ....knowledge.text.spelling import language_of
from ....knowledge.wording import say
from .claims import ParsedClause
from .context import Context
from .quoting import quoted
from .seed_owners import OF_THE_FIELD, Owner, OwnerFinder, Topic, gauged_question
from .state import Doubt, SeedFigure


@dataclass(frozen=True)
class SeedDescription:
    """What a message says of a seed."""

    #: The clauses that describe it.
    said: tuple[str, ...]
    figure: SeedFigure | None
    #: The figures that may be the seed's or the user's: each one's question, value and text.
    unclear: tuple[tuple[str, Value, str], ...]


def without_the_seeds(
    parts: list[ParsedClause], context: Context
) -> tuple[list[ParsedClause], SeedDescription | None]:
    """The parts with only what they say of the field, and what they say of a seed, if they speak of one."""
    pack, gauged = context.pack, gauged_question(context.pack)
    kept, said, unclear, figures, kind = [], [], [], [], ""
    topic = background = Topic.UNCLEAR if context.after_a_seed else Topic.NOTHING
    for index, part in enumerate(parts):
        finder = OwnerFinder(parts, index, topic, context)
        seeds, asked_back, doubted = set[int](), set[int](), set[int]()
        for at, sense in finder.senses.items():
            if (owner := finder.owner(at, sense)) is Owner.FIELD:
                continue
            question, typed = pack.questions[sense.question or ""], part.clause.tokens[at].text
            value = next(iter(sense.value), None) if sense.role == "date" else sense.value
            if owner is Owner.SEED:
                seeds.add(at)
                figures += ([value] if value else numerals_in(typed)) if question is gauged else []
                kind = typed if question.spec.confirms else kind
            elif question.type.kind in ("number", "date") and value and question.allows(value):
                asked_back.add(at)
                unclear.append((question.id, value, typed))
            else:
                doubted.add(at)
        describes = bool(seeds) or finder.gives_another_figure
        said += [finder.said_of(seeds)] if describes else []
        kept.append(_without(part, seeds | asked_back, doubted, of_a_seed=describes or bool(asked_back)))
        if describes or not {*finder.topics} <= {Topic.NOTHING, *OF_THE_FIELD}:
            background = Topic.UNCLEAR
        topic = finder.topic_after(describes=describes, otherwise=background)
    if not (said or unclear or any(part.clause.has("seed_source") for part in parts)):
        return kept, None
    most = max(filter(gauged.allows, figures), default=None) if gauged else None  # the top of 2700-2800
    return kept, SeedDescription(tuple(said), SeedFigure(most, kind) if most else None, tuple(unclear))


def _without(part: ParsedClause, gone: set[int], doubted: set[int], *, of_a_seed: bool) -> ParsedClause:
    left = [
        (m, polarity) for m, polarity in zip(part.mentions, part.polarities, strict=True) if m.at not in gone
    ]
    claims = [
        claim.doubted() if claim.at in doubted else claim
        for claim in part.claims
        if claim.at not in gone and (claim.values or not of_a_seed or claim.kind == "rough")
    ]
    mentions, polarities = [mention for mention, _ in left], [polarity for _, polarity in left]
    return replace(part, mentions=mentions, polarities=polarities, claims=claims, of_a_seed=of_a_seed)


def whose_figures(pack: Pack, seed: SeedDescription | None, message: str) -> Iterator[Doubt]:
    """A question back for each figure that may be the seed's or the user's. A bare yes answers none."""
    language = language_of(message)
    for id_, value, typed in seed.unclear if seed else ():
        label, shown, gauge = pack.label(id_), show_answer(pack.questions[id_], value), pack.settings.gauge
        on_the_bag = gauge.label if gauge and pack.questions[id_] is gauged_question(pack) else None
        seeds = say("said_of_seed", label=on_the_bag or "", value=shown)[language]
        own = say("said_my_own", label=label, value=shown)[language]
        options = {seeds: say("option_seed"), own: say("labelled", label=label, value=shown)}
        replies: dict[str, str] = dict.fromkeys(("seed_source", "this_seed", "seed"), seeds)
        replies |= dict.fromkeys(("mine", "here", "ground", *(() if on_the_bag else ("plan",))), own)
        yield Doubt(
            None, say("heard_whose", typed=quoted(typed, message), label=label), options, replies=replies
        )
