"""Consults two versions side by side, and keeps what was tried and what differed."""

from collections.abc import Iterator, Sequence

from ....knowledge.language.types import Value
from ....knowledge.pack.answers import show_answers
from ....knowledge.pack.model import Answers
from ....knowledge.wording import Text, listed, say
from .differences import KINDS, Difference, Field, VersionAdvice, difference
from .edits import edits_between
from .version_pair import FieldAnswers, VersionPair


class FieldComparison:
    """The fields in which two versions have been consulted so far, and how the advice differed."""

    def __init__(self, pair: VersionPair) -> None:
        self.pair, self.edits = pair, edits_between(*pair.packs)
        self.site_names: dict[str, Text] = {}
        for pack in pair.packs:
            if pack.place_question and (scale := pack.questions[pack.place_question].type.scale):
                self.site_names |= scale.options
        #: For each set of answers, the sites tried; None where no changed rule comes into play.
        self.found: dict[frozenset[tuple[str, Value]], dict[str | None, Difference | None]] = {}
        self.tried: dict[frozenset[tuple[str, Value]], tuple[Answers, Text]] = {}
        self.screened = 0

    def _text(self, answers: Answers) -> Text:
        """The answers in words, each worded by the later version if that takes it."""

        def worded(id_: str) -> Text:
            one = {id_: answers[id_]}
            asking = [each for each in (self.pair.new, self.pair.old) if id_ in each.pack.questions]
            version = next((each for each in asking if each.accepted(None, one) == one), asking[0])
            return show_answers(version.pack, one)

        return listed(map(worded, answers), en="; ", zh="；") if answers else say("impact_all_assumed")

    def consult(self, sites: Sequence[str | None], sets: Sequence[Answers]) -> None:
        """Consults both versions on each set of answers at each site, unless that has been done."""
        for site in sites:
            for answers in sets:
                if (key := frozenset(answers.items())) not in self.tried:
                    self.tried[key], self.found[key] = (answers, self._text(answers)), {}
                if site not in self.found[key]:
                    self.found[key][site] = self._difference(self._field(site, *self.tried[key]))

    def _field(self, site: str | None, answers: Answers, text: Text) -> Field:
        name = self.site_names.get(site or "", say("impact_any_field"))
        return Field(site, name, answers, text, answers in self.pair.typical)

    def typical_fields(self) -> list[Field]:
        worded = [(answers, self._text(answers)) for answers in self.pair.typical]
        return [self._field(site, *pair) for pair in worded for site in self.pair.sites]

    def _difference(self, field: Field) -> Difference | None:
        old, new = self.pair.screen(field.site, field.answers)
        in_play = self.edits.in_play(old.reasoning, new.reasoning) if old and new else frozenset[str]()
        if old and new and not (in_play or self.edits.everywhere):
            return None
        self.screened += 1
        before, after = VersionAdvice(old, self.pair.old_names), VersionAdvice(new, {})
        found = difference(field, self.pair, before, after, in_play)
        return None if found.kind == "same" else found

    def differences(self) -> Iterator[Difference]:
        """All that have been found so far."""
        return (each for found in self.found.values() for each in found.values() if each)

    def new_differences(self, answers: Answers) -> list[Difference]:
        """The differences that these answers give, and that fewer of them do not."""

        def gist(each: Difference | None) -> object:
            return each and (each.kind, each.gained, each.lost, each.moves or each.reworded)

        def only_new_or_gone(each: Difference) -> bool:
            return None in (each.passed, each.passing) and not each.field.typical and not each.late

        key = frozenset(answers.items())
        fewer = [] if answers in self.pair.typical else [found for k, found in self.found.items() if k < key]
        return [
            each
            for site, each in self.found[key].items()
            if each
            and not only_new_or_gone(each)
            and all(gist(found.get(site)) != gist(each) for found in fewer)
        ]

    def gravity(self, answers: Answers) -> int:
        """The position in KINDS of the gravest new difference that these answers give."""
        return min((KINDS.index(each.kind) for each in self.new_differences(answers)), default=len(KINDS))

    def fullest_site(self, answers: Answers) -> str | None:
        """A site at which many varieties pass, so that a change to any of them is likely to show."""

        def passing(site: str | None) -> int:
            screening = self.pair.old.screen(site, answers)
            return int(screening.passes.sum()) if screening else 0

        return max(self.pair.few_sites, key=passing)

    def rank_by_effect(self, further: Sequence[FieldAnswers]) -> list[Answers]:
        """Tries each field at a few sites and with other typical answers, and sorts them gravest first."""
        first, *others = self.pair.typical
        fullest, sets = list(map(self.fullest_site, self.pair.typical)) if further else [], list[Answers]()
        for field in further:
            self.consult([field.site, fullest[0], self.pair.sites[-1]], [field.answers])
            sets.append(field.answers)
            for usual, site in zip(others, fullest[1:], strict=True):
                if first.items() <= field.answers.items() and self.gravity(field.answers) > 0:
                    self.consult([site], [crossed := {**field.answers, **usual}])
                    sets += [crossed] if self.gravity(crossed) < self.gravity(field.answers) else []
        sets.sort(key=self.gravity)
        turns = [sum(answers.keys() == other.keys() for other in sets[:n]) for n, answers in enumerate(sets)]
        # Of equally grave ones the shortest lead, and each set of questions has a turn before any has two.
        order = sorted(range(len(sets)), key=lambda n: (self.gravity(sets[n]), len(sets[n]), turns[n]))
        return [sets[n] for n in order]
