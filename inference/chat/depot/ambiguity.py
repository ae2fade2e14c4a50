"""The question back about a name or figure that could mean several things."""

from collections.abc import Iterator
from contextlib import suppress

from ....knowledge.depots.lookup import OFFERED
from ....knowledge.errors import Refusal
from ....knowledge.pack.answers import spell_answer
from ....knowledge.text.name_index import Closeness
from ....knowledge.text.spelling import name_key
from ....knowledge.wording import Text, paragraph, say
from ...depots.guide import Guide
from ...depots.inquiry import MEANING, Inquiry, figure_told, read_figure
from ...depots.reply import Ask
from .figures import columns_for, in_unit_of
from .quantities import Figure
from .sentence import read_sentence
from .subjects import is_province


def question_back(guide: Guide, inquiry: Inquiry) -> Ask | None:
    """None if nothing is unclear, or there is nothing to offer."""
    if not (typed := inquiry.unclear):
        return None
    tokens = read_sentence(guide, typed).tokens if inquiry.topic == "new" else ()
    if len(tokens) == 1 and tokens[0].kind == "figure":
        key, options, rest = "depot_which_figure", dict(_as_figures(guide, tokens[0].value)), 0
    elif inquiry.member or inquiry.region:
        return None
    else:
        key, options, rest = _as_names(guide, inquiry, typed)
    text = paragraph([say(key, typed=typed), *[say("more_not_shown", count=rest)] * bool(rest)])
    return Ask(MEANING, text, options, say("depot_type_again"), say("depot_why_which")) if options else None


def _as_figures(guide: Guide, figure: Figure) -> Iterator[tuple[str, Text]]:
    for id_ in columns_for(guide, figure)[:OFFERED]:
        with suppress(Refusal):
            value = read_figure(guide, id_, spell_answer(in_unit_of(guide, id_, figure)))
            yield f"{id_}={spell_answer(value)}", figure_told(guide.adviser.pack, id_, value)


def _as_names(guide: Guide, inquiry: Inquiry, typed: str) -> tuple[str, dict[str, Text], int]:
    project, text = guide.project, name_key(typed)
    of_places, of_members = inquiry.topic in ("classes", "region"), inquiry.topic != "region"
    whole = of_places and is_province(guide, text)
    places = guide.places.called(text) if of_places else []
    members = guide.members.exactly(typed) if of_members else []
    if not (exact := bool(places or members or whole)):
        least = Closeness.CLOSE if text.isascii() else Closeness.NEAR
        places = guide.places.near(typed, least) if of_places else []
        members = guide.members.near(typed, least) if of_members or not places else []
        if not of_members:
            members = members if guide.members.names.holds(text) else []
    options = {"topic=classes": project.say("depot_whole_project")} if whole else {}
    for place in places[:OFFERED]:
        label = project.place(place)
        if sum(project.place(other).en == label.en for other in places[:OFFERED]) > 1:
            label = Text(say("aside", main=label, aside=place).en, label.zh)
        options[f"region={place}"] = project.say("depot_all_in", place=label)
    options |= {f"depot={id_}": guide.offered(id_) for id_ in members[: OFFERED - len(options)]}
    return (
        "depot_which_name" if exact else "depot_near_name",
        options,
        whole + len(places) + len(members) - len(options),
    )
