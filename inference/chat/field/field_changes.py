"""Finds where a message turns from one field to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ....knowledge.pack.answers import is_another_place
from ....knowledge.pack.model import Answers, Pack
from ....knowledge.pack.words import Sense, senses_of
from ..tokens import joined
from .claims import Claim, ParsedClause
from .clauses import Clause
from .context import Context
from .mentions import Mention
from .other_land import LAND, OtherLand, OtherPlace, is_located
from .reading import Reading


@dataclass(frozen=True, order=True)
class FieldChange:
    """The clause and token at which a message starts to speak of a field."""

    clause: int
    at: int
    #: False where it may be a patch of the same field, or only a remark on someone else's.
    sure: bool = True
    #: Whether it turns back to the field that was being advised on.
    back: bool = False
    #: Whether it lies at another place, and so is no patch of the same field.
    away: bool = False


def changes_in(reading: Reading, context: Context, answers: Answers) -> list[FieldChange]:
    """Each point at which the message turns to a field, in order."""
    finder = _FieldChangeFinder(reading, context, answers)
    for index, clause in enumerate(reading.clauses):
        for at in range(len(clause.tokens)):
            for find in (finder.another, finder.one_of_several, finder.back, finder.someones, finder.located):
                if change := find(index, at):
                    finder.found.append(change)
                    break
        if not finder.found and finder.adds_a_place(index):
            finder.found.append(FieldChange(finder.lead_in(index), 0))
    if not finder.found and (change := finder.for_someone() or finder.other_place() or finder.other_land()):
        finder.found.append(change)
    return sorted({*finder.found, *finder.second_places()})


def places_of(parts: list[ParsedClause]) -> list[Sense]:
    return [mention.sense for part in parts for mention in part.mentions if mention.sense.role == "place"]


def is_someones_field(clauses: list[Clause], at: int) -> bool:
    """Whether the token brings in another's field, as in 我哥家的地 (my brother's field).

    帮我哥问问 (I ask for him) does too, and 租的邻居的地 (rented from a neighbour) does not. `at` is in the
    first clause, which ends before the 地在 (field is in) of 我哥家的地在敦化.
    """
    clause = Clause((*clauses[0].tokens, *(c.tokens[0] for c in clauses[1:2] if c.plays(0, "field_at"))))
    if not clause.plays(at, "other") or any(token.plays("rented") for token in clause.tokens[:at]):
        return False
    owns = clause.seek(at, 1, lambda token: token.plays(*LAND), "other", "have") is not None
    helped = clause.beside(at, -1, "on_behalf", "mine") and clause.has("consults", "recommend")
    joins = clause.seek(at, 1, lambda token: token.plays("consults", "recommend"), "plan") is not None
    return owns or helped or (joins and clause.has("also"))  # 我弟也想问问


def _apart(pack: Pack, first: Claim, second: Claim) -> bool:
    return all(is_another_place(pack, one, other) for one in first.values for other in second.values)


class _FieldChangeFinder:
    """Looks for turns to a field. Each method that gives a `FieldChange` knows one way to say so."""

    def __init__(self, reading: Reading, context: Context, answers: Answers) -> None:
        self.reading, self.parts, self.pack, self.answers = reading, reading.parts, context.pack, answers
        self.context, question = context, self.pack.place_question
        #: The present field's place, unless that is being asked again.
        self.place = None if context.is_open(question) else answers.get(question or "")
        self.claims = [
            (FieldChange(index, c.at), c) for index, part in enumerate(self.parts) for c in part.claims
        ]
        self.land = OtherLand(reading, context, answers)
        self.found: list[FieldChange] = []

    def told(self, start: FieldChange, end: FieldChange | None = None) -> list[Claim]:
        """The claims between two points of the message."""
        return [claim for where, claim in self.claims if start <= where and (end is None or where < end)]

    def place_after(self, index: int, at: int) -> bool:
        mentions = self.parts[index].mentions
        return any(m.at > at and m.sense.role == "place" for m in mentions) or bool(
            places_of(self.parts[index + 1 :])
        )

    def is_elsewhere(self, part: ParsedClause) -> bool:
        sites = [site for sense in places_of([part]) if sense.strength != "vague" for site in sense.value]
        return bool(sites) and all(is_another_place(self.pack, self.place, site) for site in sites)

    def start(self, index: int, at: int) -> int:
        """The token at which the new field starts, since where it lies may come first.

        So it does in 敦化还有一块地 (in Dunhua I have another), unless another place follows.
        """
        earlier, follows = [m for m in self.parts[index].mentions if m.at < at], self.place_after(index, at)
        if earlier and self.says_where(self.parts[index].clause, earlier[-1]):
            at = earlier.pop().at
        while earlier and earlier[-1].sense.role in ("place", "province") and not follows:
            at = earlier.pop().at
        return at if earlier else 0

    def says_where(self, clause: Clause, mention: Mention) -> bool:
        """Whether it says where the new field is, as in 山上还有一块 (up the hill is another).

        A reply does not, nor does the 平地 of 这块是平地还有一块 (this one is flat; there is another).
        """
        question = mention.sense.question
        stated = Clause(clause.tokens[: mention.at]).has("be", "this_field") or self.context.is_open(question)
        lasting = mention.sense.role == "answer" and self.context.year(question) is None
        return lasting and bool(self.answers) and not stated

    def lead_in(self, index: int) -> int:
        """The first clause of the new field, as in 新包了十垧地，在敦化 (I rented 10 ha, in Dunhua)."""
        last = self.parts[max(index - 1, 0)]
        gained = last.clause.has("figure") and last.clause.has("rented", "also", "one_more")
        return max(index - 1, 0) if (gained and not places_of([last])) or self.places_land(index) else index

    def places_land(self, index: int) -> bool:
        """Whether it places the land of the clause before: 新包了块地，在大安 (a new plot, in Da'an)."""
        part, last = self.parts[index], self.parts[max(index - 1, 0)]
        land = last.clause.has(*LAND) and not (last.clause.has("this_field") or places_of([last]))
        return land and part.clause.plays(0, "at") and not part.clause.plays(0, "be")

    def first_of_someone(self) -> int:
        return next(i for i, clause in enumerate(self.reading.clauses) if clause.has("other"))

    def another(self, index: int, at: int) -> FieldChange | None:
        """Finds 另一块地, "my other field". 还有一块积水 (and a piece floods) may be a patch of this one."""
        clause = self.parts[index].clause
        if not (words := clause.tokens[at].sense("another_field")) or clause.beside(at, -1, "not", "have"):
            return None
        whole = (
            places_of(self.parts[index:]) or self.reading.has("recommend", "same_place") or not self.claims
        )
        return FieldChange(index, self.start(index, at), words.strength == "say" or bool(whole))

    def one_of_several(self, index: int, at: int) -> FieldChange | None:
        """Finds the second of 一块在蛟河，一块在敦化 (one is in Jiaohe, one in Dunhua)."""
        clause, here = self.parts[index].clause, FieldChange(index, at)
        if not (role := clause.tokens[at].sense("one_field", "that_field")) or self.reading.has("total"):
            return None
        if role.role == "that_field" and not is_located(clause, at):
            return None
        earlier = (
            FieldChange(i, j)
            for i, c in enumerate(self.reading.clauses)
            for j in range(len(c.tokens))
            if c.plays(j, role.role)
        )
        first = next(earlier)
        if not (first < here and self.told(FieldChange(first.clause, 0), here) and self.told(here)):
            return None
        return FieldChange(index, self.start(index, at))

    def back(self, index: int, at: int) -> FieldChange | None:
        """Finds the return in 另一块是岗地，这块是平地 (the other is hilly, this one is flat).

        After the new field's place, 这块 (this one) is the new one.
        """
        if not (self.found and self.parts[index].clause.plays(at, "this_field")):
            return None
        told = self.told(self.found[-1], FieldChange(index, 0))
        placed = any(claim.question == self.pack.place_question for claim in told)
        return FieldChange(index, at, back=True) if told and not placed else None

    def someones(self, index: int, at: int) -> FieldChange | None:
        """Finds another person's field. Beside the user's own it is only a remark."""
        if self.found or not is_someones_field(self.reading.clauses[index:], at):
            return None
        own = any(part.claims and part.clause.has("mine") for part in self.parts[index + 1 :])
        index = self.first_of_someone()
        if own or self.told(FieldChange(0, 0), FieldChange(index, 0)):
            return None
        asks = self.reading.has("recommend", "instead", "suppose", "on_behalf", "consults")
        bare = not any(part.mentions or part.clause.noise or part.clause.has("not") for part in self.parts)
        sure = asks or bare or self.place_after(index, at) or self.is_elsewhere(self.parts[index])
        return FieldChange(index, 0, sure) if sure or self.answers else None

    def located(self, index: int, at: int) -> FieldChange | None:
        """Finds 山上那块地种啥 (what for the one up the hill?), if that is unlike the present field."""
        part = self.parts[index]
        if self.found or not (part.clause.plays(at, "that_field") and is_located(part.clause, at)):
            return None
        placed = [self.parts[i] for i in range(len(self.parts))[index + 1 : index + 2] if self.places_land(i)]
        if self.reading.has("correct") or any(map(self.is_elsewhere, [part, *placed])) or not self.answers:
            return None
        unlike, asks = bool(self.land.contradicted), self.reading.has("recommend", "instead")
        return FieldChange(index, 0, unlike and asks) if unlike or (asks and not places_of([part])) else None

    def adds_a_place(self, index: int) -> bool:
        """Whether the clause tells of more land at another place, and neither corrects nor supposes."""
        part, clause = self.parts[index], self.parts[index].clause
        if clause.noise > 2 or self.corrects_or_supposes(clause) or not self.is_elsewhere(part):
            return False
        land = clause.has(*LAND) and not clause.has("this_field")
        if land and clause.has("have", "rented"):  # 我在敦化有块地 (I have a field in Dunhua)
            return True
        if clause.under("other"):
            return False
        if land and clause.has("instead", "what_about", "recommend"):  # 敦化的地呢 (and the land in Dunhua?)
            return True
        so_far = self.reading.clauses[: index + 1]
        land |= self.places_land(index) or any(each.has("figure") for each in so_far)
        rents = any(each.has("rented") for each in so_far) and (land or clause.has("also"))
        return rents or self.is_the_next_case(index, land=land) or self.is_one_more(index, land=land)

    def corrects_or_supposes(self, clause: Clause) -> bool:
        """不是蛟河，是敦化 (not Jiaohe but Dunhua), 要是在敦化呢 (what if it were in Dunhua?)."""
        denies = any(c.question == self.pack.place_question and c.kind == "is_not" for _, c in self.claims)
        supposes = clause.under("suppose") and not clause.has("what_about")
        return denies or supposes or self.reading.has("correct")

    def is_the_next_case(self, index: int, *, land: bool) -> bool:
        """再问一个，敦化的 (one more, in Dunhua); but not 粮卖到德惠 (the grain goes to Dehui)."""
        part, clause = self.parts[index], self.parts[index].clause
        plain = land or part.only_tells() or clause.plays(0, "place")
        asks = clause.has("can", "off_topic", "variety")
        return plain and not asks and any(map(self.turns_to_the_next, self.reading.clauses[: index + 1]))

    def is_one_more(self, index: int, *, land: bool) -> bool:
        """敦化也有 (I have some in Dunhua too)."""
        part, clause = self.parts[index], self.parts[index].clause
        goes_on = clause.plays(0, "field_at") or self.places_land(index)
        clauses = self.reading.clauses[max(index - goes_on, 0) : index + 1]
        more = any(c.has("also", "one_more", "another", "ordinal", "else", "that_field") for c in clauses)
        bare = len(part.mentions) == 1 and not clause.has("can", "asking", "off_topic")
        return more and (land or (bare and clause.has("grow", "have", "another", "ordinal", "else")))

    def turns_to_the_next(self, clause: Clause) -> bool:
        """Whether it opens as 再问一个 (one more), 剩下那两垧 (the other 2 ha) and "next one" do."""
        openings = (joined(clause.tokens[:length]) for length in (1, 2))
        senses = (sense for opening in openings for sense in senses_of(self.pack).get(opening, ()))
        corrects = clause.plays(0, "plan", "else")  # 换敦化; 其他都对 (all else is right)
        return any(sense.role in ("another", "one_more") for sense in senses) and not corrects

    def for_someone(self) -> FieldChange | None:
        """Finds 帮我二舅问一下 (I ask for my uncle) in the middle of a consultation."""
        if not self.answers:
            return None
        if self.reading.has("for_someone"):
            sure = self.land.contradicted or any(
                self.is_elsewhere(p) or p.clause.has("also") for p in self.parts
            )
            asks = self.land.inherited and (self.claims or self.reading.has("recommend"))
            return FieldChange(0, 0, bool(sure)) if sure or asks else None
        asks = any(
            (c.has("other") and c.has("recommend", "consults"))
            or (c.has("on_behalf") and c.has("consults") and c.noise)
            for c in self.reading.clauses
        )
        theirs = [part for part in self.parts if part.clause.under("other")]
        away = any(map(self.is_elsewhere, theirs))
        told = any(m.sense.role in ("answer", "figure") for part in theirs for m in part.mentions)
        return FieldChange(self.first_of_someone(), 0, away) if asks and (away or told) else None

    def other_place(self) -> FieldChange | None:
        """Finds land elsewhere, whatever the words. The present field is then left as it is."""
        other = OtherPlace(self.reading, self.pack, self.place)
        if not (other.where and other.may_be_meant):
            return None
        start = self.first_of_someone() if other.theirs else 0
        return FieldChange(start, 0, sure=other.is_advised_on, away=True)

    def other_land(self) -> FieldChange | None:
        """Finds other land at the same place. At another, the chat asks whether it is the same field."""
        placed = any(claim.question == self.pack.place_question for _, claim in self.claims)
        moves = placed and any(map(self.is_elsewhere, self.parts))
        return FieldChange(0, 0, sure=False) if self.land.may_be_meant and not moves else None

    def second_places(self) -> Iterator[FieldChange]:
        """Finds a second place with its own facts: 蛟河的是平地，敦化的是岗地 (one flat, one hilly)."""
        question = self.pack.place_question
        places = [(where, c) for where, c in self.claims if c.question == question and c.values]
        for (start, first), (where, second) in pairwise(places):
            stated = "is_not" not in (first.kind, second.kind)
            stated &= not second.marks & {"correct", "suppose", "needs_region"}
            lives = "field_at" in second.marks - first.marks  # I live in one; the land is in the other
            in_passing = Clause(self.parts[where.clause].clause.tokens[: where.at]).noise
            sides = (self.told(start, where), self.told(where))
            both_told = all(any(claim.question != question for claim in side) for side in sides)
            known = any(start < change <= where for change in self.found)
            if (
                _apart(self.pack, first, second)
                and stated
                and both_told
                and not (lives or in_passing or known)
            ):
                opening = FieldChange(where.clause, 0)
                yield where if self.told(opening, where) else opening
