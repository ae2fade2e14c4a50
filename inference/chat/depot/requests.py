"""Works out what a message asks for, from its words, names and figures and from what was asked before."""

from typing import NamedTuple

from ....knowledge.errors import Refusal
from ....knowledge.text.word_lists import DEPOT_WORDS
from ....knowledge.wording import Text, paragraph, say
from ...depots.guide import Guide
from ...depots.inquiry import Inquiry, Topic
from ...depots.reply import Ask, NotUnderstood
from .ambiguity import question_back
from .figures import FigureReader, Stated, example_figure
from .sentence import Sentence
from .subjects import Named, read_names, strange_name, with_ids, with_parts_of_names
from .topics import OF_ALL, OF_MEMBERS, about_subject


class Request(NamedTuple):
    inquiry: Inquiry
    lines: list[Text]
    #: Words that meant nothing, in a message that is clear without them.
    passed_over: list[str]


def requested(guide: Guide, before: Inquiry, ask: Ask | None, sentence: Sentence) -> Request:
    """The inquiry that a message leads to from the one `before`. Refuses what it cannot answer."""
    if sentence.of("restart"):
        before, ask = Inquiry(), None
    asked = ask.id if ask and ask.id in guide.project.result.inputs else None
    sentence = _in_context(guide, before, ask, sentence, figure_wanted=bool(asked))
    named, wanted = _names_and_topic(guide, before, ask, sentence)
    if sentence.of("strange") and _is_a_name(sentence, named):
        return _about_strange_name(guide, sentence, named, wanted)
    _refuse_a_search(guide, sentence, named)
    if _only_gives_a_reason(sentence, named):
        sentence = sentence.without(*sentence.of("figure", "vague", "none"))
    stated = _figures_stated(guide, before, sentence, named, asked)
    if stated.figures or stated.loose:
        inquiry, lines = _about_figures(guide, before, sentence, named, stated), []
    else:
        inquiry, lines = about_subject(guide, before, sentence, named, wanted)
    if inquiry.unclear and not question_back(guide, inquiry):
        raise NotUnderstood(say("depot_not_understood"))
    return Request(inquiry, lines, [sentence.words(token) for token in sentence.of("strange")])


def _in_context(
    guide: Guide, before: Inquiry, ask: Ask | None, sentence: Sentence, *, figure_wanted: bool
) -> Sentence:
    """The sentence with parts of names, ids and "the second one" read as what they are here."""
    if not sentence.of(*OF_ALL):
        sentence = with_parts_of_names(guide, sentence)
    if before.topic == "classes" and not ask:  # the classes are on show, in their order
        for token in sentence.of("option"):
            sentence = sentence.with_(token, "tier", token.value)
    return _in_scope(guide, with_ids(guide, sentence, figure_wanted=figure_wanted))


def _names_and_topic(
    guide: Guide, before: Inquiry, ask: Ask | None, sentence: Sentence
) -> tuple[Named, Topic]:
    """What the sentence names, and the topic that its other words point to."""
    has, open_ = sentence.of, before.topic if ask else None
    of_member = has(*OF_MEMBERS, "suppose", "column") or (open_ in ("depot", "move_up") and not has("list"))
    of_several = open_ == "region" or sentence.says("several")
    of_region = has("list", "region", *OF_ALL) or (of_several and not of_member)
    named = read_names(guide, sentence, "region" if of_region else "member" if of_member else None)
    # After "how can it move up?", a bare name asks the same of another depot.
    same_question = before.topic == "move_up" and not (of_region or has("why", "which_class", "column"))
    if has("up") or (same_question and (named.member or open_)):
        return named, "move_up"
    return named, "region" if of_region else "depot" if of_member else "classes"


def _refuse_a_search(guide: Guide, sentence: Sentence, named: Named) -> None:
    """Refuses to list depots by anything but a region or a class: "which depots hold over 5,000 t?"."""
    has = sentence.of
    if not (named.member or named.unclear or has("figure")) and (words := _narrowing(sentence)):
        unknown = say("depot_no_such_name", typed=words)
        raise NotUnderstood(paragraph([unknown, guide.project.say("depot_no_search")]))
    ranged = named.tiers and sentence.says("ranges") and not (named.member or has("it", "up", "figure"))
    if ranged or (has("figure") and has("list") and not has("new", "suppose")):
        raise NotUnderstood(guide.project.say("depot_no_search"), recognised=True)


def _only_gives_a_reason(sentence: Sentence, named: Named) -> bool:
    """As in "why is it in class 2 with only 10,000 t?", whose figure changes nothing."""
    changes = sentence.of("suppose", "new", "more", "less", "to")
    return bool(named.member and sentence.of("why") and not changes)


def _figures_stated(
    guide: Guide, before: Inquiry, sentence: Sentence, named: Named, asked: str | None
) -> Stated:
    """The message's figures. A change such as "double it" starts from the member's own."""
    new = sentence.of("new")
    member = named.member or (None if new or named.unclear else before.member)
    given = before.figures if member == before.member and not new else {}
    present = {**(guide.figures_of(guide.member(member)) if member else {}), **given}
    return FigureReader(guide, sentence, given, present, asked).read()


def _in_scope(guide: Guide, sentence: Sentence) -> Sentence:
    """Refuses what the chat cannot answer. A word that is in scope only in some company takes that sense."""
    has = sentence.of
    if (
        has("elsewhere")
        or (has("needs_figures") and not has("figure", "double", "half"))
        or (has("far") and not has("up", "tier", "top"))
    ):
        raise NotUnderstood(guide.project.say("depot_out_of_scope"), recognised=True)
    for token in has("far", "needs_figures"):
        sentence = sentence.with_(token, kind="up" if token.kind == "far" else "filler")
    return sentence


def _is_a_name(sentence: Sentence, named: Named) -> bool:
    """Whether the strange words stand where a name would. They are then never passed over."""
    has = sentence.of
    if named.member or named.unclear:
        return False
    before, touching = (
        {sentence.kind_beside(token, step, skipping=()) for token in has("strange")} for step in (-1, 1)
    )
    if named.region:
        return "depot" in touching and "named" in before and not has("list", *OF_ALL)
    if has("column", "value") or any(token.value.unit for token in has("figure")):
        return ("depot" in touching or "suppose" in before) and not has("new", "it")
    if has("it", "this_class", "new"):
        return False
    if has(*OF_ALL):  # the classes of some other place's depots are not these
        return any(sentence.kind_beside(token, 1) in ("depot", *OF_ALL) for token in has("strange"))
    return not named.tiers or bool(has(*OF_MEMBERS, "list"))


def _narrowing(sentence: Sentence) -> str | None:
    """Strange words that say which depots are meant. An answer without them would be about others."""
    for token in sentence.of("strange"):
        before, after = sentence.beside(token, -1, skipping=()), sentence.beside(token, 1)
        which = after and (
            after.kind == "depot"
            or (after.kind == "it" and sentence.words(after)[0] in DEPOT_WORDS.keys("pointers"))
        )
        leads = token == sentence.tokens[0] and after and after.kind == "tier"
        if which or leads or (before and sentence.is_one_of(before, "before_places")):
            return sentence.words(token)
    return None


def _about_strange_name(guide: Guide, sentence: Sentence, named: Named, wanted: Topic) -> Request:
    """Offers the names that are like an unknown one, or says that there is none."""
    typed = strange_name(sentence)
    inquiry = Inquiry(wanted, tier=named.tier if wanted == "region" else None, unclear=typed)
    if question_back(guide, inquiry) and not sentence.of("not", "column"):
        return Request(inquiry, [], [])
    unknown = say("depot_no_such_name", typed=typed)
    raise NotUnderstood(say("depot_not_understood") if wanted == "classes" else unknown)


def _about_figures(
    guide: Guide, before: Inquiry, sentence: Sentence, named: Named, stated: Stated
) -> Inquiry:
    """The inquiry about a new member with these figures, or a known one with them in place of its own."""
    has = sentence.of
    if len(stated.loose) > 1 or (stated.loose and named.unclear):
        raise Refusal(say("depot_change_which", example=example_figure(guide)))
    if named.member or named.unclear:
        goes_on = named.member is not None and named.member == before.member
    elif has("new") or (has("depot") and not (has("it") or stated.relative)):
        goes_on = False
    else:
        goes_on = (
            before.topic == "new"
            or stated.relative
            or bool(has("it", "suppose", "to") or not has("which_class"))
        )
    return Inquiry(
        "new",
        member=before.member if goes_on else named.member,
        figures={
            **{k: v for k, v in before.figures.items() if goes_on and k not in stated.figures},
            **stated.figures,
        },
        unclear=named.unclear or next(iter(stated.loose), None),
    )
