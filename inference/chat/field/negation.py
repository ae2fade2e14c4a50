"""Negation: whether a clause states, denies or plays down each thing that it mentions.

To add a kind of negation:

- A new word or phrase, such as 压根没 (not at all), needs no code. Add it to the role `not` in
  `data/words/common.toml`, or to `slight` if it only plays a trouble down. One that may also follow
  what it denies, as in 大斑病没有 (leaf blight: none), goes in `replies.toml` as well: under `none` if it
  means "there is none", and else under `no`.
- A new place for a denial is a case of `_ModifierWord.attach_denial` if a mention follows it in the clause,
  and of `_ModifierWord.attach_final_denial` if none does.
- A new meaning is a role in `common.toml`, a member of `Modifier`, and a case of `_polarity` and of
  `_ModifierWord.attach`.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from ....knowledge.pack.words import Sense
from .clauses import Clause
from .context import Context
from .mentions import Mention


class Polarity(StrEnum):
    """What a clause makes of one thing that it mentions."""

    #: 大斑病 (leaf blight).
    STATED = auto()
    #: 大斑病挺重 (leaf blight was bad).
    STRESSED = auto()
    #: 没有大斑病 (no leaf blight).
    DENIED = auto()
    #: 大斑病不重 (leaf blight was not bad).
    SLIGHT = auto()
    #: 海拔不知道 (I do not know the height).
    UNKNOWN = auto()
    #: 不是没有大斑病 (it is not that there was no leaf blight).
    UNCLEAR = auto()


class Modifier(StrEnum):
    """What a word does to a mention. All but the last are roles; a word of several has the first."""

    DONT_KNOW = auto()
    SLIGHT = auto()
    NOT = auto()
    MUCH = auto()
    HAVE = auto()
    #: A denial that can end a clause.
    NO = auto()
    #: A denial that may be this mention's or another's.
    UNCLEAR = auto()


_ROLES = tuple(modifier.value for modifier in Modifier if modifier is not Modifier.UNCLEAR)
_STRESSING = {Modifier.MUCH, Modifier.HAVE}
_DENYING = {Modifier.NOT, Modifier.SLIGHT, Modifier.UNCLEAR}
#: After one of these roles, a clause has turned to the next thing.
_TURNS = ("and", "past", "plan", "now", "mine", "also")


def polarities_in(clause: Clause, mentions: list[Mention], context: Context) -> list[Polarity]:
    """The polarity of each mention.

    Each modifier goes to the mention before or after it. A mention with none shares those of its list.
    """
    scope = _NegationScope(clause, mentions, context)
    # From the right, since what follows a mention decides whether the denial before it is its own.
    for gap in reversed(range(len(mentions) + 1)):
        for at, modifier in reversed(list(scope.modifiers(gap))):
            to_last, to_next = _ModifierWord(scope, gap, at, modifier).attach()
            if to_last:
                scope.after[gap - 1].append(to_last)
            if to_next and gap < len(mentions):
                scope.before[gap].append(to_next)
    scope.share_within_lists()
    return [_polarity(before, after) for before, after in zip(scope.before, scope.after, strict=True)]


def _polarity(before: list[Modifier], after: list[Modifier]) -> Polarity:
    """The polarity of a mention with these modifiers on either side. Two denials are never cancelled."""
    modifiers = [*before, *after]
    if Modifier.DONT_KNOW in modifiers:
        return Polarity.UNKNOWN
    denials = modifiers.count(Modifier.NOT) + modifiers.count(Modifier.SLIGHT)
    if Modifier.UNCLEAR in modifiers or denials > 1 or (Modifier.NOT in before and _STRESSING & {*after}):
        return Polarity.UNCLEAR
    if denials:
        return Polarity.DENIED if Modifier.NOT in modifiers or Modifier.SLIGHT in before else Polarity.SLIGHT
    return Polarity.STRESSED if modifiers else Polarity.STATED


class _NegationScope:
    """A clause's mentions, with the modifiers that each has been given. Gap N lies before mention N."""

    def __init__(self, clause: Clause, mentions: list[Mention], context: Context) -> None:
        self.clause, self.mentions, self.context = clause, mentions, context
        self.before: list[list[Modifier]] = [[] for _ in mentions]
        self.after: list[list[Modifier]] = [[] for _ in mentions]

    def span(self, gap: int) -> range:
        """The tokens of a gap."""
        edges = [-1, *(mention.at for mention in self.mentions), len(self.clause.tokens)]
        return range(edges[gap] + 1, edges[gap + 1])

    def is_history(self, index: int) -> bool:
        """Whether there is such a mention, and it is of earlier seasons, as a disease is."""
        exists = 0 <= index < len(self.mentions)
        return exists and self.context.year(self.mentions[index].sense.question) == "history"

    def modifiers(self, gap: int) -> Iterator[tuple[int, Modifier]]:
        """Each modifier in a gap, with its token. 不太厉害 (not very bad) is one, and slight."""
        clause, span, skip = self.clause, self.span(gap), -1
        for at in span:
            sense = next(filter(None, map(clause.tokens[at].sense, _ROLES)), None)
            if sense is None or at <= skip or self._modifies_nothing(at, sense):
                continue
            if sense.role not in ("not", "no"):
                yield at, Modifier(sense.role)
            elif (much := clause.seek(at, 1, lambda token: token.plays("much"), "have")) in span:
                skip = much or 0
                yield skip, Modifier.SLIGHT
            elif not (gap == 0 and self._opens_a_correction(at)):
                yield at, Modifier(sense.role)

    def _modifies_nothing(self, at: int, sense: Sense) -> bool:
        """As in 不对 (that is wrong), 别的没有 (no others) and 适合岗地不 (does it suit hills?)."""
        clause = self.clause
        of_the_rest = sense.role in ("not", "no") and clause.beside(at, -1, "else")
        asks = clause.plays(at, "asking") and clause.has("can") and at == len(clause.tokens) - 1
        return clause.plays(at, "correct") or of_the_rest or asks

    def _opens_a_correction(self, at: int) -> bool:
        """As the first 不是 of 不是是德惠 (no, it is Dehui) does."""
        return self.clause.plays(at, "no") and self.clause.plays(at + 1, "be")

    def share_within_lists(self) -> None:
        """Spreads a modifier over its list.

        Forwards in 没有大斑病和乌米 (no blight or smut), and backwards in 大斑病乌米都没有 (neither).
        """
        for index in range(1, len(self.mentions)):
            if (link := self._link(index)) and not (self.before[index] or self.after[index]):
                doubtful = _DENYING & {*self.before[index - 1]} and link == "loose"
                self.before[index] = [Modifier.UNCLEAR] if doubtful else self.before[index - 1]
        for index in reversed(range(1, len(self.mentions))):
            if (link := self._link(index)) and not (self.before[index - 1] or self.after[index - 1]):
                all_of_them = self.clause.beside(self.mentions[index].at, 1, "both")
                sure = all_of_them or (link == "tight" and bool(self.span(index)))
                doubtful = _DENYING & {*self.after[index]} and not sure
                self.after[index - 1] = [Modifier.UNCLEAR] if doubtful else self.after[index]

    def _link(self, index: int) -> str | None:
        """How a mention is listed with the one before it: `tight`, `loose`, or not at all."""
        clause, span = self.clause, self.span(index)
        first, second = (mention.sense for mention in self.mentions[index - 1 : index + 1])
        if not all(clause.plays(at, "and") for at in span):
            return None
        if first.question == second.question:
            return "tight" if span or isinstance(first.value, tuple) else None
        if not (span and self.is_history(index - 1) and self.is_history(index)):
            return None
        return "loose" if any(clause.plays(at, "joins_clauses") for at in span) else "tight"


class _Attachment(NamedTuple):
    """What a modifier gives to the mention before it, and to the one after."""

    to_last: Modifier | None = None
    to_next: Modifier | None = None


class _ModifierWord:
    """One modifier in its gap, between the `last` mention and the `next`. Either may be missing."""

    def __init__(self, scope: _NegationScope, gap: int, at: int, modifier: Modifier) -> None:
        self.scope, self.clause, self.gap, self.at, self.modifier = scope, scope.clause, gap, at, modifier
        clause, span, mentions = scope.clause, scope.span(gap), scope.mentions
        self.last = mentions[gap - 1].sense if gap else None
        self.next = mentions[gap].sense if gap < len(mentions) else None
        self.ahead, behind = range(at + 1, span.stop), range(span.start, at)
        self.turns_behind = any(clause.plays(each, "and") for each in behind)
        self.turns_ahead = any(clause.plays(each, *_TURNS) for each in self.ahead)
        self.last_is_history = scope.is_history(gap - 1)
        #: Whether the last mention has no modifier yet, on either side.
        self.last_is_bare = gap > 0 and not any(
            clause.plays(each, *_ROLES) for each in (*scope.span(gap - 1), *behind)
        )
        #: The modifiers that follow the next mention, which then needs none from here.
        self.after_next = {*scope.after[gap]} if self.next else set[Modifier]()
        self.next_has_its_own = bool(self.after_next) and Modifier.DONT_KNOW not in self.after_next

    def attach(self) -> _Attachment:
        match self.modifier:
            case Modifier.DONT_KNOW:
                return self.attach_dont_know()
            case Modifier.HAVE:
                return self.attach_have()
            case Modifier.MUCH | Modifier.SLIGHT:
                return self.attach_degree()
        return self.attach_denial() if self.next else self.attach_final_denial()

    def attach_dont_know(self) -> _Attachment:
        """海拔不知道 (the height I do not know); but in 不知道种啥 (I do not know what to grow) it asks."""
        clause, roles = self.clause, ("topic",) if self.next else ("topic", "answer")
        asks = clause.has("recommend") or clause.beside(self.at, 1, "can")
        if self.last and self.last.role in roles and not (self.turns_behind or asks):
            return _Attachment(to_last=self.modifier)
        return _Attachment() if clause.beside(self.at, 1, "recommend") else _Attachment(to_next=self.modifier)

    def attach_have(self) -> _Attachment:
        """有乌米 (there is smut), or 乌米也有 (smut too)."""
        ends = not self.next or self.next_has_its_own or self.turns_ahead
        if self.last_is_history and self.last_is_bare and ends:
            return _Attachment(to_last=self.modifier)
        return _Attachment(to_next=self.modifier)

    def attach_degree(self) -> _Attachment:
        """大斑病挺重 (blight was bad) or "hardly any smut". Only a trouble can be stressed."""
        slight = self.modifier is Modifier.SLIGHT
        free = not (self.last_is_bare or self.next_has_its_own or self.turns_ahead)
        leads_on = self.next and (self.turns_behind or (slight and free))
        if self.last_is_history and not leads_on:
            return _Attachment(to_last=self.modifier)
        if self.scope.is_history(self.gap):
            return _Attachment(to_next=self.modifier)
        if slight and self.last and self.last.role == "topic":
            return _Attachment(to_last=self.modifier)
        return _Attachment(
            to_next=self.modifier if slight and self.next and self.next.role == "answer" else None
        )

    def attach_denial(self) -> _Attachment:
        """Attaches a denial that has a mention after it. It is that mention's, but for these cases."""
        assert self.next
        if self._contrasts_with_the_next or self._closes_the_last:
            return _Attachment(to_last=Modifier.NOT)
        if self._may_deny_either:
            return _Attachment(Modifier.UNCLEAR, Modifier.UNCLEAR)
        if any(map(self.clause.unknown, self.ahead)):  # the unknown words may be what is denied
            deniable = self.next.role in ("answer", "topic", "place")
            return _Attachment(to_next=Modifier.UNCLEAR if deniable else None)
        return _Attachment(to_next=Modifier.NOT if self.modifier is Modifier.NOT else None)

    def attach_final_denial(self) -> _Attachment:
        """Attaches a denial that has no mention after it: 大斑病没有 (leaf blight: none).

        In 倒了没收上来 (it lodged, and was not harvested) it denies something else, and so is unclear.
        """
        clause, last = self.clause, self.last
        if not last or last.role in ("place", "province", "variety") or clause.beside(self.at, -1, "other"):
            return _Attachment()
        ends = all(clause.plays(each, "have", "be", "closing", "past", "end") for each in self.ahead)
        if ends and self._last_is_deniable and self._last_is_free:
            return _Attachment(to_last=Modifier.NOT)
        if any(clause.plays(each, "unit") for each in self.ahead):  # 30 mu not hectares
            return _Attachment()
        mention = clause.tokens[self.scope.mentions[-1].at]
        close = clause.seek(self.at, -1, lambda token: token is mention, "grow", "have") is not None
        return _Attachment(to_last=Modifier.UNCLEAR if (close or ends) and last.role != "topic" else None)

    @property
    def _last_is_deniable(self) -> bool:
        return self.last is not None and self.last.role in ("answer", "topic", "unrated")

    @property
    def _last_is_free(self) -> bool:
        return self.last_is_bare and not self.turns_behind

    @property
    def _can_follow(self) -> bool:
        """Whether the word can come after what it denies, as 没有 can and "without" cannot."""
        return self.clause.plays(self.at, "no")

    @property
    def _contrasts_with_the_next(self) -> bool:
        """As in 大斑病没有乌米挺重 (no blight, but bad smut)."""
        stressed = bool(_STRESSING & self.after_next)
        return self._last_is_deniable and self._can_follow and self.last_is_history and stressed

    @property
    def _is_set_apart_from_the_next(self) -> bool:
        """Whether it follows a bare mention, with a space or a turn before the next one."""
        tokens = self.clause.tokens
        spaced = tokens[self.at + 1].after_space and not tokens[self.at].text.isascii()
        apart = self.next_has_its_own or self.turns_ahead or spaced or self.modifier is Modifier.NO
        return self._last_is_deniable and self._last_is_free and self._can_follow and apart

    @property
    def _closes_the_last(self) -> bool:
        """As in 大斑病没有今年想种甜玉米 (no blight; this year I want sweet corn)."""
        yes_or_no = self.scope.context.kind(self.last and self.last.question) == "yes_no"
        takes_it = self.last_is_history or not self.next_has_its_own or yes_or_no
        return self._is_set_apart_from_the_next and takes_it

    @property
    def _may_deny_either(self) -> bool:
        """As in 大斑病没有乌米, which is "no blight, smut" or "blight, no smut"."""
        listed = self.last is not None and isinstance(self.last.value, tuple)
        whole_word = len(self.clause.tokens[self.at].text) == 2
        between = listed and self._last_is_free and self._can_follow and whole_word
        return between and not self._is_set_apart_from_the_next
