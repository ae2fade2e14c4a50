"""Notices land at another place than the present field's, however the message brings it up."""

from ....knowledge.language.types import Value
from ....knowledge.pack.answers import is_another_place
from ....knowledge.pack.model import Pack
from .claims import Claim
from .other_land import LAND
from .parts import ParsedClause
from .reading import Reading


class OtherPlace:
    """Holds the first other place that a message names against the present one."""

    def __init__(self, reading: Reading, pack: Pack, place: Value) -> None:
        self.reading, self.pack = reading, pack
        named = (
            (index, mention.at)
            for index, part in enumerate(reading.parts)
            for mention in part.mentions
            if mention.sense.role == "place"
            and mention.sense.value
            and all(is_another_place(pack, place, site) for site in mention.sense.value)
        )
        #: Its clause and its token.
        self.where = next(named, None)

    @property
    def may_be_meant(self) -> bool:
        """Whether the talk may have turned to it. A correction, a what-if or a passing word does not."""
        if self.where is None or self.reading.has("correct", "remove"):
            return False
        index, at = self.where
        part = self.reading.parts[index]
        own = [claim for claim in part.claims if claim.question == self.pack.place_question]
        if not own:
            return bool(self.theirs) and self._is_farmed_or_asked_about(part)
        if any(claim.kind == "is_not" or claim.marks & {"correct", "suppose", "asked"} for claim in own):
            return False
        if any(map(self._names_one_plainly, self.reading.claims)):
            return False  # the field moves there, and the chat asks whether it is the same one
        # 开荒地在临江 (the cleared land is in Linjiang) says what lies there.
        described = len(part.claims) > 1 or not part.only_tells(0, at)
        lies_there = described and part.clause.plays(at - 1, "at") and part.only_tells(at)
        return lies_there or self._tells_of_the_land

    @property
    def is_advised_on(self) -> bool:
        """儿子在敦化，他那种啥好 (my son is in Dunhua: what should he grow?) asks for his list."""
        if self.where is None or self._turns_back or self.reading.has("variety", "off_topic", "seed_source"):
            return False
        asks = any(
            part.clause.has("recommend", "consults", "instead", "what_about")
            or (part.clause.has("asking") and part.clause.has("grow", "topic", "seed"))
            for part in self.theirs
        )
        return asks and not self.reading.has("tells")

    @property
    def theirs(self) -> list[ParsedClause]:
        """The clauses about someone else, if the place is in one of them."""
        parts = [part for part in self.reading.parts if part.clause.under("other")]
        return parts if self.where and self.reading.parts[self.where[0]] in parts else []

    @property
    def _turns_back(self) -> bool:
        """听说德惠都种这个，我这能种不 (they grow it in Dehui: can I here?) ends on the user's own field."""
        assert self.where
        index, at = self.where
        first, *later = self.reading.clauses[index:]
        tokens = [*first.tokens[at:], *(token for clause in later for token in clause.tokens)]
        owners = [token for token in tokens if token.plays("mine", "here", "this_field", "other")]
        return bool(owners) and not owners[-1].plays("other")

    @property
    def _tells_of_the_land(self) -> bool:
        """Whether it gives what holds only at one place, such as a height."""
        told = {claim.question for claim in self.reading.claims} - {self.pack.place_question}
        return any(self.pack.questions[id_].spec.of_place for id_ in told)

    def _names_one_plainly(self, claim: Claim) -> bool:
        one = claim.question == self.pack.place_question and claim.kind == "is" and len(claim.values) == 1
        return one and bool(claim.marks & {"plain", "field_at"})

    def _is_farmed_or_asked_about(self, part: ParsedClause) -> bool:
        """Not 儿子在长春打工 (my son works in Changchun), nor 邻居在德惠种958 (he grows 958 in Dehui)."""
        if self._turns_back or self.reading.has("off_topic"):
            return False
        asks = any(each.clause.asks for each in self.theirs)
        farms = any(
            each.clause.has(*LAND, "grow", "farms")
            or any(mention.sense.role in ("answer", "figure") for mention in each.mentions)
            for each in self.theirs
        )
        tokens = range(len(part.clause.tokens))  # 我哥那边是汪清 (my brother's is Wangqing) says nothing else
        bare = all(part.clause.links(at) or part.clause.plays(at, "other") for at in tokens)
        return self.is_advised_on or asks or bare or (farms and not part.clause.has("variety"))
