"""Notices that a message may be about other land, though it has no words such as "another field"."""

from functools import cached_property

from ....knowledge.language.types import Value
from ....knowledge.pack.answers import is_another_place
from ....knowledge.pack.model import Answers, Pack
from .amounts import is_relative
from .claims import Claim, ParsedClause
from .clauses import Clause
from .context import Context
from .reading import Reading

LAND = ("plot", "plots", "piece", "ground", "field_at", "one_field")


def is_located(clause: Clause, at: int) -> bool:
    """Whether words say where a field is, as in 山上那块 (the one up the hill), and not only whose."""
    return clause.unknown(at - 1) or clause.plays(at - 1, "whereabouts", "place", "answer")


class OtherLand:
    """Holds a message against what is known of the present field."""

    def __init__(self, reading: Reading, context: Context, answers: Answers) -> None:
        self.reading, self.context, self.pack, self.answers = reading, context, context.pack, answers
        self.claims = [claim for part in reading.parts for claim in part.claims]
        #: What it tells of the land itself, each with the index of its clause.
        self.of_the_land = [
            (index, claim)
            for index, part in enumerate(reading.parts)
            for claim in part.claims
            if self.is_of_the_land(claim.question)
        ]

    def is_of_the_land(self, question: str) -> bool:
        """Whether it asks for the land's kind, height or size, and is not the open question."""
        spec, totals = self.pack.questions[question].spec, self.pack.settings.totals
        if spec.type not in ("choice", "number") or spec.confirms or self.context.is_open(question):
            return False
        return self.context.year(question) is None or bool(totals and question == totals.per)

    @cached_property
    def contradicted(self) -> list[Claim]:
        """The claims that are unlike an answer. A rough figure may be, unless it is a difference."""
        stated = (
            claim
            for index, claim in self.of_the_land
            if (claim.values and claim.kind != "is_not")
            or (claim.kind == "rough" and not is_relative(self.reading.clauses[index], claim.at))
        )
        return [claim for claim in stated if self.answers.get(claim.question) not in (None, *claim.values)]

    @cached_property
    def inherited(self) -> list[str]:
        """The questions whose answers another field in the same place would take over unseen."""
        told = {self.pack.place_question, *(claim.question for claim in self.claims)}
        return [id_ for id_, value in self.answers.items() if value is not None and id_ not in told]

    @property
    def may_be_meant(self) -> bool:
        """Whether to ask which field is meant. A word of correction settles that it is this one."""
        corrects = self.reading.has("correct", "remove") or any(
            claim.kind == "is_not" or "correct" in claim.marks for claim in self.claims
        )
        if corrects or not self.answers.keys() - {self.pack.place_question}:
            return False
        if self.is_pointed_at or self.is_added or self.is_singled_out:
            return True
        supposed = any(claim.marks & {"suppose", "asked"} for claim in self.claims)
        return bool(self.inherited) and not supposed and (self.is_unlike or self.is_named)

    @property
    def is_singled_out(self) -> bool:
        """Whether words pick out land of another kind: 剩下那两垧是盐碱地 (the other 2 ha are saline)."""
        for index, claim in self.of_the_land:
            clause = self.reading.clauses[index]
            if claim.kind != "is" or self.context.kind(claim.question) != "choice":
                continue
            if clause.under("suppose") and not clause.has("what_about"):
                continue
            turns = clause.has("what_about", "instead")
            the_one = turns and clause.plays(claim.at - 1, "definite")
            if the_one or ((turns or claim in self.contradicted) and self.follows_a_name(index, claim.at)):
                return True
        return False

    @property
    def is_pointed_at(self) -> bool:
        """Whether it points away: 比这块高 (higher than this one), 那块岗地 (that hill field)."""
        for clause in self.reading.clauses:
            for at, token in enumerate(clause.tokens):
                if token.plays("this_field") and clause.beside(at, -1, "than", "mine"):
                    return True
                described = clause.plays(at + 1, "answer", "attributive") and not token.plays("plot")
                that_one = token.plays("that_field") and (described or is_located(clause, at))
                turns = token.plays(*LAND) and clause.plays(at + 1, "instead") and not clause.under("suppose")
                if self.of_the_land and (that_one or turns):
                    return True
        return False

    @property
    def is_added(self) -> bool:
        """Whether land is added: 还有两垧岗地 (2 ha of hill too). Of a bare area, the total is asked."""
        clauses = self.reading.clauses
        added = any(clauses[index].beside(claim.at, -1, "one_more") for index, claim in self.of_the_land)
        return added and bool(self.inherited or len(self.claims) > 1)

    @property
    def is_unlike(self) -> bool:
        """Whether it contradicts an answer. A figure by itself, 海拔350米 (350 m high), only replaces it."""
        alone = len(self.claims) == 1 and all(part.only_tells() for part in self.reading.parts)
        return any(not (alone and self.context.kind(c.question) == "number") for c in self.contradicted)

    @property
    def is_named(self) -> bool:
        """Whether words that say which land come first, where a height or a heat sum would be inherited."""
        if not any(self.pack.questions[id_].spec.of_place for id_ in self.inherited):
            return False
        told = [(index, claim.at) for index, claim in self.of_the_land]
        asked = [  # 山顶的地种啥 (what for the land on the hilltop?)
            (index, at + 1)
            for index, clause in enumerate(self.reading.clauses)
            for at, token in enumerate(clause.tokens)
            if token.plays(*LAND) and clause.has("recommend")
        ]
        return any(self.follows_a_name(index, at) for index, at in (*told, *asked))

    def follows_a_name(self, index: int, at: int) -> bool:
        """Whether it follows 后山的 (the back hill's), 剩下的 (the rest), or unknown words."""
        *earlier, part = self.reading.parts[: index + 1]
        before = Clause(part.clause.tokens[:at])
        named = any(
            before.plays(word + 1, "attributive", "that", "that_field")
            and not part.only_tells(word, word + 1)
            for word in range(at)
        )
        unknown = before.noise or any(each.clause.noise and not each.mentions for each in earlier)
        return named or bool(unknown) or before.has("else", "another")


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
        """Whether it asks for someone's list: 儿子在敦化，他那种啥好 (what for my son in Dunhua?)."""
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
        """Whether it ends on the user's field: 德惠都种这个，我这能种不 (they do in Dehui: can I?)."""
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
        """Whether someone's land there is meant, as it is not in 儿子在长春打工 (he works in Changchun)."""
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
