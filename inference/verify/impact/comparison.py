"""Consults two versions side by side, and keeps what was tried and what differed."""

from collections.abc import Sequence

from ....knowledge.language.types import Value
from ....knowledge.pack.answers import show_answers
from ....knowledge.pack.model import Answers
from ....knowledge.pack.names import same_rows
from ....knowledge.wording import Text, listed, say
from ...advice.adviser import Adviser, BulkAdviser
from ...engine.screening import Memo, Screening
from .answer_search import Probe
from .differences import KINDS, Difference, Field, Outcome, difference
from .edits import edits_between
from .version_pair import Asker, sites_of, spread_of, typical_answers


class Comparison:
    def __init__(self, before: Adviser, after: Adviser) -> None:
        self.advisers, self.askers = (before, after), (Asker(before.pack), Asker(after.pack))
        self._reasoners = BulkAdviser(before), BulkAdviser(after)
        old, new = before.pack.varieties, after.pack.varieties
        self._earlier_names = same_rows(old.spec, new.keys, old.positions)
        self.edits = edits_between(before.pack, after.pack)
        self.sites = sites_of([before.pack, after.pack])
        self.typical = typical_answers(self.askers, self.sites)
        self.names: dict[str, Text] = {}
        for pack in (before.pack, after.pack):
            if pack.place_question and (scale := pack.questions[pack.place_question].type.scale):
                self.names |= scale.options
        #: For each set of answers, the sites tried; None where no changed rule comes into play.
        self.found: dict[frozenset[tuple[str, Value]], dict[str | None, Difference | None]] = {}
        self.tried: dict[frozenset[tuple[str, Value]], tuple[Answers, Text]] = {}
        self.screened = 0

    def _text(self, answers: Answers) -> Text:
        """Each answer is worded by the newer version that takes it."""

        def worded(id_: str) -> Text:
            one, askers = {id_: answers[id_]}, [a for a in self.askers[::-1] if id_ in a.pack.questions]
            return show_answers(next((a for a in askers if a.answers(None, one) == one), askers[0]).pack, one)

        return listed(map(worded, answers), en="; ", zh="；") if answers else say("impact_all_assumed")

    def consult(self, sites: Sequence[str | None], sets: Sequence[Answers]) -> None:
        for site in sites:
            memos = Memo(), Memo()
            for answers in sets:
                if (key := frozenset(answers.items())) not in self.tried:
                    self.tried[key], self.found[key] = (answers, self._text(answers)), {}
                if site not in self.found[key]:
                    self.found[key][site] = self._difference(self._field(site, *self.tried[key]), memos)

    def _field(self, site: str | None, answers: Answers, text: Text) -> Field:
        name = self.names.get(site or "", say("impact_any_field"))
        return Field(site, name, answers, text, answers in self.typical)

    def typical_fields(self) -> list[Field]:
        worded = [(answers, self._text(answers)) for answers in self.typical]
        return [self._field(site, *pair) for pair in worded for site in self.sites]

    def _difference(self, field: Field, memos: Sequence[Memo]) -> Difference | None:
        given = [asker.answers(field.site, field.answers) for asker in self.askers]
        old, new = (
            None if g is None else a.engine.run(g) for a, g in zip(self._reasoners, given, strict=True)
        )
        in_play = self.edits.in_play(old, new) if old and new else frozenset[str]()
        if old and new and not (in_play or self.edits.everywhere):
            return None
        self.screened += 1
        before, after = (
            Outcome(reasoning and Screening(adviser.catalogue, reasoning, memo), memo, respelt)
            for adviser, reasoning, memo, respelt in zip(
                self.advisers, (old, new), memos, (self._earlier_names, {}), strict=True
            )
        )
        found = difference(field, before, after, in_play)
        return None if found.kind == "same" else found

    def news(self, answers: Answers) -> list[Difference]:
        """The differences that these answers give, and that fewer of them do not."""

        def gist(each: Difference | None) -> object:
            return each and (each.kind, each.gained, each.lost, each.moves or each.reworded)

        def only_new_or_gone(each: Difference) -> bool:
            return None in (each.passed, each.passing) and not each.field.typical and not each.late

        key = frozenset(answers.items())
        fewer = [] if answers in self.typical else [found for k, found in self.found.items() if k < key]
        return [
            each
            for site, each in self.found[key].items()
            if each
            and not only_new_or_gone(each)
            and all(gist(found.get(site)) != gist(each) for found in fewer)
        ]

    def gravity(self, answers: Answers) -> int:
        return min((KINDS.index(each.kind) for each in self.news(answers)), default=len(KINDS))

    def fullest(self, answers: Answers) -> str | None:
        """A site at which many varieties pass, so that a change to any of them is likely to show."""

        def passing(site: str | None) -> int:
            given = self.askers[0].answers(site, answers)
            return 0 if given is None else int(self.advisers[0].screen(given).passes.sum())

        return max(spread_of(self.sites), key=passing)

    def sample(self, further: Sequence[Probe]) -> list[Answers]:
        """Tries each at a few sites, and with other typical answers. Those that did most come first."""
        first, *others = self.typical
        fullest, sets = list(map(self.fullest, self.typical)) if further else [], list[Answers]()
        for probe in further:
            self.consult([probe.site, fullest[0], self.sites[-1]], [probe.answers])
            sets.append(probe.answers)
            for usual, site in zip(others, fullest[1:], strict=True):
                if first.items() <= probe.answers.items() and self.gravity(probe.answers) > 0:
                    self.consult([site], [crossed := {**probe.answers, **usual}])
                    sets += [crossed] if self.gravity(crossed) < self.gravity(probe.answers) else []
        sets.sort(key=self.gravity)
        turns = [sum(answers.keys() == other.keys() for other in sets[:n]) for n, answers in enumerate(sets)]
        # Of equally grave ones the shortest lead, and each set of questions has a turn before any has two.
        order = sorted(range(len(sets)), key=lambda n: (self.gravity(sets[n]), len(sets[n]), turns[n]))
        return [sets[n] for n in order]
