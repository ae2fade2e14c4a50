"""The impact preview: two versions of a pack consulted side by side, at every site."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ....knowledge.pack.model import Answers
from ....knowledge.wording import Text, paragraph, say
from ...advice.adviser import Adviser
from ..where_offered import where_offered
from .comparison import FieldComparison
from .differences import KINDS, Admission, Difference, Field
from .version_pair import VersionPair

#: How many sets of further answers are tried at a few sites.
MAX_SEARCHED = 24
#: Those that did most are then tried at every site: this many, and more until so many fields were screened.
WIDENED, MAX_SCREENED = 2, 400
#: So many new varieties are named as never offered.
MAX_UNOFFERED = 20


@dataclass(frozen=True)
class Tried:
    """One set of answers, and at how many sites it was tried."""

    answers: Answers
    text: Text
    typical: bool
    sites: int


@dataclass(frozen=True)
class Unoffered:
    """A variety that the change adds, but that no farmer with typical answers would be offered."""

    name: str
    #: Where it comes nearest to passing, and what the rules that drop it there say.
    field: Field
    reasons: tuple[Text, ...]


@dataclass(frozen=True)
class Impact:
    """How the advice differs between two versions, and what was tried to find out."""

    #: The name of each site of either version; empty in a pack that has none.
    sites: dict[str, Text]
    tried: tuple[Tried, ...]
    #: Gravest first. One for further answers is left out if fewer answers give the same.
    differences: tuple[Difference, ...]
    #: How many sets of answers, or rules to find answers for, were past the limits.
    untried: int = 0
    unoffered: tuple[Unoffered, ...] = ()
    #: No late offer was found, but the solver could not rule one out.
    undecided: bool = False

    @property
    def may_be_late(self) -> bool:
        return bool(self.late) or self.undecided

    @cached_property
    def late(self) -> tuple[Admission, ...]:
        """What is newly offered though it was too late: each variety once a site, typical answers first."""
        return _once(admission for each in self.differences for admission in each.late)

    @cached_property
    def let_in(self) -> tuple[Admission, ...]:
        """What is newly offered though another safety rule dropped it."""
        return _once(admission for each in self.differences for admission in each.let_in)

    @property
    def emptied(self) -> tuple[Difference, ...]:
        return tuple(each for each in self.differences if each.emptied)

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The gravest kind of difference at each site."""
        found = {each.field.site: each.kind for each in reversed(self.differences)}
        return {site: found.get(site, "same") for site in self.sites}

    @property
    def summary(self) -> Text:
        def spread(fields: Iterable[Field]) -> Text:
            fields = list(fields)
            if self.sites:
                return say(
                    "impact_at_sites", count=len({field.site for field in fields}), all=len(self.sites)
                )
            return say("impact_at_fields", count=len({f.answers_text for f in fields}), all=len(self.tried))

        if moved := [each.field for each in self.differences if each.moves]:
            key = "impact_shortlists" if any(field.typical for field in moved) else "impact_shortlists_other"
            first = say(key, where=spread(moved))
        elif self.differences:
            first = say("impact_details", where=spread(each.field for each in self.differences))
        else:
            first = say("impact_none")
        if self.undecided:
            first = paragraph([first, say("impact_undecided")])
        for kind in ("late", "let_in"):
            if admitted := [one for each in self.differences for one in getattr(each, kind)]:
                count, where = len({each.name for each in admitted}), spread(each.field for each in admitted)
                return paragraph([first, say(f"impact_summary_{kind}", count=count, where=where)])
        if self.emptied:
            return paragraph(
                [first, say("impact_summary_emptied", where=spread(e.field for e in self.emptied))]
            )
        return first


def _once(admissions: Iterable[Admission]) -> tuple[Admission, ...]:
    found: dict[object, Admission] = {}
    for each in sorted(admissions, key=lambda each: (not each.field.typical, len(each.field.answers))):
        found.setdefault((each.field.site, each.name), each)
    return tuple(found.values())


def compare(before: Adviser, after: Adviser) -> Impact:
    """What changes for farmers if `after` replaces `before`.

    Both are consulted at every site on typical answers, then on answers that bring the changed rules into
    play. If none of those gives a late offer, the solver finds one or proves that there is none.
    """
    # Imported here, so that a consultation never loads the solver.
    from .answer_search import narrow_fields, search_answers
    from .loosening import Harm, HarmSearch, Undecided

    pair = VersionPair(before, after)
    both = FieldComparison(pair)
    both.consult(pair.sites, pair.typical)
    further, skipped = search_answers(pair, both.edits)
    searched = further[:MAX_SEARCHED]
    known = [*pair.typical, *(field.answers for field in searched)]
    solved = [field for field in narrow_fields(pair, both.edits) if field.answers not in known]
    for number, answers in enumerate(both.rank_by_effect([*searched, *solved])):
        if number < WIDENED or max(both.screened, number * len(pair.sites)) < MAX_SCREENED:
            both.consult(pair.sites, [answers])
    undecided = False
    if not any(each.late for each in both.differences()):
        try:
            if late := HarmSearch(pair, [Harm.LATE]).find(Harm.LATE):
                both.consult(list(dict.fromkeys([late.site, *pair.sites])), [late.answers])
        except Undecided:
            undecided = True
    differences = [each for answers, _ in both.tried.values() for each in both.new_differences(answers)]
    differences.sort(key=lambda each: (KINDS.index(each.kind), not each.field.typical, each.field.site or ""))
    tried = tuple(
        Tried(answers, text, answers in pair.typical, len(both.found[key]))
        for key, (answers, text) in both.tried.items()
    )
    untried = len(further) - len(searched) + skipped
    return Impact(both.site_names, tried, tuple(differences), untried, tuple(_unoffered(both)), undecided)


def _unoffered(both: FieldComparison) -> Iterator[Unoffered]:
    """The new varieties that passed in no field that was tried, and why."""
    old, new = both.pair.versions
    gained = {name for each in both.differences() for name in each.gained}
    added = (name for name in both.pair.varieties if name not in old.pack.varieties.positions)
    if not (names := [name for name in added if name not in gained][:MAX_UNOFFERED]):
        return
    screened = ((field, new.screen(field.site, field.answers)) for field in both.typical_fields())
    for each in where_offered(names, ((field, screening) for field, screening in screened if screening)):
        if each.obstacles:
            reasons = dict.fromkeys(obstacle.objection for obstacle in each.obstacles)
            yield Unoffered(each.name, each.nearest, tuple(reasons))
