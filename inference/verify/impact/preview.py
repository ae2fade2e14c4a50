"""Two versions of a pack consulted side by side, at every site."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ....knowledge.pack.model import Answers
from ....knowledge.wording import Text, paragraph, say
from ...advice.adviser import Adviser
from .answer_search import probes
from .comparison import Comparison
from .differences import KINDS, Admission, Difference, Field
from .unoffered import Unoffered, unoffered

#: How many sets of further answers are tried at a few sites.
MAX_PROBES = 24
#: Those that did most are then tried at every site: this many, and more until so many fields were screened.
WIDENED, MAX_SCREENED = 2, 400


@dataclass(frozen=True)
class Tried:
    """One set of answers, and at how many sites it was tried."""

    answers: Answers
    text: Text
    typical: bool
    sites: int


@dataclass(frozen=True)
class Impact:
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
    # Here, so that a consultation never loads the solver.
    from .loosening import Harm, Search, Undecided, Versions
    from .narrow_ranges import Windows

    both = Comparison(before, after)
    both.consult(both.sites, both.typical)
    further, skipped = probes(both.askers, both.edits, both.sites, both.typical)
    searched = [probe.answers for probe in further[:MAX_PROBES]]
    solved = [probe for probe in Windows(both).probes() if probe.answers not in (*both.typical, *searched)]
    for number, answers in enumerate(both.sample([*further[:MAX_PROBES], *solved])):
        if number < WIDENED or max(both.screened, number * len(both.sites)) < MAX_SCREENED:
            both.consult(both.sites, [answers])
    undecided = False
    if not any(each and each.late for found in both.found.values() for each in found.values()):
        try:
            if place := Search(Versions(before, after), [Harm.LATE]).find(Harm.LATE):
                both.consult(list(dict.fromkeys([place[0], *both.sites])), [place[1]])
        except Undecided:
            undecided = True
    differences = [each for answers, _ in both.tried.values() for each in both.news(answers)]
    differences.sort(key=lambda each: (KINDS.index(each.kind), not each.field.typical, each.field.site or ""))
    tried = tuple(
        Tried(answers, text, answers in both.typical, len(both.found[key]))
        for key, (answers, text) in both.tried.items()
    )
    untried = len(further[MAX_PROBES:]) + skipped
    return Impact(both.names, tried, tuple(differences), untried, tuple(unoffered(both)), undecided)
