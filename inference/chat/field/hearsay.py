"""Whether a mention is told of the user's field and the right year, or only asked, feared or overheard."""

from functools import cached_property

from .clauses import MODIFIERS, Clause
from .context import Context
from .mentions import Mention
from .negation import Polarity

#: With more unknown characters than this around it, a mention may mean anything. A place is surer.
_MOST_NOISE = 2
_MOST_NOISE_BY_A_PLACE = 8
_ASKING = ("asking", "why", "about")
#: The roles that leave a clause plain.
_PLAIN = (*MODIFIERS, "be", "at", "grow", "topic", "no", "slight", "closing", "but")
_LONGEST_TOWNSHIP = 5
_YEARS = ("past", "plan", "now")


class Hearsay:
    def __init__(
        self, clause: Clause, mentions: list[Mention], index: int, polarity: Polarity, context: Context
    ) -> None:
        self.clause, self.mentions, self.index = clause, mentions, index
        self.polarity, self.context = polarity, context
        self.at, self.sense = mentions[index].at, mentions[index].sense
        #: Which year the mention's question asks about.
        self.asks_about = context.year(self.sense.question)

    def directly(self, role: str) -> bool:
        """Since the last mention that is not listed with this one; or right after it, in English."""
        clause, index = self.clause, self.index
        while index and self.mentions[index - 1].sense.question == self.sense.question:
            index -= 1
        trailing = clause.plays(self.at + 1, role) and clause.tokens[self.at + 1].text.isascii()
        since = self.mentions[index - 1].at + 1 if index else 0
        return trailing or any(clause.plays(at, role) for at in range(since, self.at))

    @cached_property
    def _around(self) -> range:
        """The tokens up to the mentions on either side."""
        edges = [-1, *(mention.at for mention in self.mentions), len(self.clause.tokens)]
        return range(edges[self.index] + 1, edges[self.index + 2])

    def nearby(self, role: str) -> bool:
        return any(self.clause.plays(at, role) for at in self._around)

    @property
    def noise(self) -> int:
        """What follows a county's name is most often a township's, and does not count."""
        clause, around = self.clause, self._around
        tokens = clause.tokens[around.start : around.stop]
        if clause.plays(around.start - 1, "place"):
            ends = (token.plays("village") or token.text == "的" for token in tokens[:_LONGEST_TOWNSHIP])
            tokens = tokens[next((at + 1 for at, end in enumerate(ends) if end), 0) :]
        return Clause(tokens).noise

    @cached_property
    def _year_word(self) -> int | None:
        """去年 reaches as far as the first thing that is told of last year, or back from a clause's end."""
        clause, earlier = self.clause, self.mentions[: self.index]
        told = [
            m.at
            for m in earlier
            if m.sense.role == "variety" or self.context.year(m.sense.question) == "history"
        ]
        before = reversed(range(max(told, default=-1) + 1, self.at))
        ends = self.index == len(self.mentions) - 1 and self.at < len(clause.tokens) - 1
        after = [len(clause.tokens) - 1] if ends else []
        return next((at for at in (*before, *after) if clause.plays(at, *_YEARS)), None)

    @property
    def year(self) -> str | None:
        sense = None if self._year_word is None else self.clause.tokens[self._year_word].sense(*_YEARS)
        return sense and sense.role

    @property
    def long_ago(self) -> bool:
        return self._year_word is not None and self.clause.plays(self._year_word, "long_ago")

    @cached_property
    def owner(self) -> str | None:
        """`mine`, `other`, or `carried` where an earlier clause was about someone else."""
        clause = self.clause
        before = (clause.tokens[at].sense("other", "mine") for at in reversed(range(self.at)))
        own = next(filter(None, before), None)
        after = clause.tokens[self.at + 1 :] if self.index == len(self.mentions) - 1 else ()
        if any(token.plays("other") for token in after):
            return "other"
        return own.role if own else "carried" if "other" in clause.carried else None

    @cached_property
    def of_a_variety(self) -> bool:
        """335容易倒 and 这个128天 describe a variety, unless the user grew it."""
        clause = self.clause
        subjects = [m.at for m in self.mentions[: self.index] if m.sense.role == "variety"]
        pointers = [at for at in range(self.at) if clause.plays(at, "this", "these", "ordinal")]
        asks = clause.has("asking", "opens_question") and clause.plays(0, "asking", "opens_question", "why")
        subjects += [at for at in pointers if asks or not clause.plays(at, "filler")]
        if not subjects or self.sense.role in ("place", "province", "variety"):
            return False
        return not (
            clause.has("past", "grown")
            or any(clause.plays(at, "mine") for at in range(max(subjects), self.at))
        )

    @property
    def wonders(self) -> bool:
        """Whether the clause asks what would be so, rather than tells."""
        clause = self.clause
        asks = clause.has("instead") or (self.sense.role == "place" and self._is_question)
        return self.asks_about != "history" and (clause.has("can") or (asks and not clause.has("mine")))

    @property
    def _is_question(self) -> bool:
        return self.clause.has("asking", "recommend") or self.clause.plays(0, "opens_question")

    @property
    def only_asked(self) -> bool:
        """大斑病咋治, 958抗倒伏吗 and 榆树明天天气咋样 tell nothing of the field."""
        clause, at, sense, history = self.clause, self.at, self.sense, self.asks_about == "history"
        if clause.beside(at, -1, "about") or clause.beside(at, 1, "about") or clause.has("why_ask"):
            return True
        if self.of_a_variety:
            return history or sense.role not in ("answer", "date") or not clause.has("can")
        told = self.polarity == "stressed" or self.year == "past" or sense.role == "variety"
        told |= self.polarity == "denied" and clause.beside(at, 1, "not", "both")  # 啥病都没有
        if sense.role == "figure" and sense.strength == "say" and not clause.plays(at, "rate"):
            return self.nearby("too")
        of_another_crop = sense.role == "answer" and self.nearby("off_topic") and self._is_question
        if clause.is_off_topic or of_another_crop:
            told |= sense.role == "place" and any(m.sense.role == "figure" for m in self.mentions)
            return not (told or (self.owner == "mine" and not history))
        if (
            sense.role == "place"
            or self.polarity == "unknown"
            or (told and not clause.beside(at, -1, "whether"))
        ):
            return False
        if self.directly("wish") or (
            self.asks_about == "plan" and sense.role == "answer" and clause.has("whether")
        ):
            return False
        if clause.has("can", "recommend"):
            asking = clause.beside(at, -1, "asking") or clause.beside(at, 1, "asking")
            asking |= clause.beside(at, 1, "can") and not clause.has("mine", "place")  # 重茬好不好
            return asking and history and not self.directly("recommend")
        words = [other for other, t in enumerate(clause.tokens) if t.plays(*_ASKING) and t.text != "?"]
        listed = clause.plays(at + 1, "and")  # 岗地和洼地哪个打粮
        reaches = words and (words[0] < at or listed or any(map(self.nearby, _ASKING)))
        return bool(reaches) or clause.plays(0, "opens_question")

    @property
    def wished(self) -> bool:
        """怕倒伏 and 想要不倒的 say what is wanted, not what was."""
        clause, history = self.clause, self.asks_about == "history"
        planned = self.directly("plan") and self.year == "plan" and (history or self.sense.value is True)
        planned &= self.polarity == "denied" or not self.directly("have")
        describes = history and self.polarity == "denied" and clause.tokens[-1].text.endswith("的")  # 不倒的
        feared = self.directly("wish") and not self.nearby("much") and self.asks_about != "plan"
        return self.sense.role in ("answer", "topic") and (
            planned or feared or (describes and self.year != "past")
        )

    @property
    def _is_a_trouble(self) -> bool:
        """大斑病太重 and 倒得太厉害 are no less so for the complaint."""
        return self.asks_about == "history" and self.context.kind(self.sense.question) != "choice"

    @property
    def _measures_a_part(self) -> bool:
        """倒了两垧, 黄豆两垧."""
        clause = self.clause
        if self.nearby("off_topic") and not clause.is_off_topic:
            return True
        if not self.index or clause.tokens[self.at].text.endswith("地"):
            return False
        last = self.mentions[self.index - 1]
        adjoins = clause.seek(self.at, -1, lambda token: token is clause.tokens[last.at], "have") is not None
        return adjoins and last.sense.role == "answer" and self.context.year(last.sense.question) == "history"

    @property
    def is_plain(self) -> bool:
        """Whether the clause says little else. Only then, or with a correction, does it replace an answer."""
        clause = self.clause
        mentioned = {mention.at for mention in self.mentions}
        idle = [t for at, t in enumerate(clause.tokens) if at not in mentioned and not t.plays(*_PLAIN)]
        leads = self.sense.role == "place" and self.at == 0
        leads &= not any(self.context.year(m.sense.question) == "history" for m in self.mentions)
        mixed = (
            self.sense.role in ("figure", "place")
            and not leads
            and any(m.sense.role == "answer" for m in self.mentions)
        )
        of_another_year = self.long_ago or (self.asks_about == "history" and self.year in ("now", "plan"))
        most = 1 if self.sense.role == "place" else 2
        return not (
            clause.noise or mixed or of_another_year or clause.plays(self.at, "rate") or len(idle) > most
        )

    @property
    def in_doubt(self) -> bool:
        clause, at, sense = self.clause, self.at, self.sense
        if self.polarity == "unclear" or self.directly("maybe"):
            return True
        after = range(at + 1, self._around.stop)
        after = after[:1] if sense.role == "place" else after
        if any(clause.plays(other, "faults", "too") for other in after) and not self._is_a_trouble:
            return True
        if sense.role == "figure" and self._measures_a_part:
            return True
        if (
            self.nearby("undone")
            and sense.role != "place"
            and sense.value is not False
            and self.polarity != "denied"
        ):
            return True
        if isinstance(sense.value, tuple) and sense.role == "answer":
            either = self.polarity != "denied" and (clause.plays(at - 1, "or") or clause.plays(at + 1, "or"))
            if either or self.long_ago:
                return True
        elif clause.beside(at, -1, "except"):
            return True
        if sense.role == "place":
            return self.noise > _MOST_NOISE_BY_A_PLACE
        if self.noise > _MOST_NOISE or self.owner == "carried" or self.wished:
            return True
        if isinstance(sense.value, bool) and len(clause.tokens[at].text) <= 2 and clause.unknown(at - 1):
            return True  # 拱倒了
        if clause.tokens[-1].text == "?" and not (
            clause.has("can", "recommend", "instead") or clause.under("suppose")
        ):
            return True
        if self.asks_about is None and sense.role == "answer":
            in_general = clause.has("can") and not clause.has("mine", "place")  # 盐碱地能种苞米吗
            return self.long_ago or (in_general and sense.value is not True)
        return self.asks_about == "plan" and self.year == "past"
